"""From a day to the ends of its month, and of the months around it."""

from calendar import monthrange
from datetime import date


def add_months(day: date, count: int) -> date:
    """The first day of the month that is so many after the day's."""
    year, index = divmod(day.year * 12 + day.month - 1 + count, 12)
    return date(year, index + 1, 1)


def month_end(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])
