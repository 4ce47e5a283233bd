"""The days of an iCalendar RRULE.

Each day of a bounded window is tested against the rule. dateutil searches for the next match instead,
which takes until the year 9999 for a rule that never matches, such as 30 February.
"""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import groupby
from typing import Any

from municipal.reading.calendars.days import each_day

Rule = dict[str, list[Any]]

_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_BYDAY = re.compile(r"([+-]?\d{1,2})?(MO|TU|WE|TH|FR|SA|SU)")
_FREQUENCIES = ("DAILY", "WEEKLY", "MONTHLY", "YEARLY")
_PARTS = {"FREQ", "INTERVAL", "COUNT", "UNTIL", "BYDAY", "BYMONTHDAY", "BYMONTH", "BYSETPOS", "WKST"}


class Recurrence:
    def __init__(self, rule: Rule, start: date) -> None:
        self.start = start
        self.frequency = str(rule.get("FREQ", [""])[0]).upper()
        self.is_understood = self.frequency in _FREQUENCIES and rule.keys() <= _PARTS
        self.interval = max(int(rule.get("INTERVAL", [1])[0]), 1)
        self.count = int(rule["COUNT"][0]) if "COUNT" in rule else None
        self.week_start = _WEEKDAYS.index(str(rule.get("WKST", ["MO"])[0]).upper())
        self.positions = set(map(int, rule.get("BYSETPOS", ())))
        # BYSETPOS counts within a whole period, which may reach beyond the days that are wanted.
        self.margin = timedelta((366 if self.frequency == "YEARLY" else 31) if self.positions else 0)
        self.months = set(map(int, rule.get("BYMONTH", ())))
        self.month_days = set(map(int, rule.get("BYMONTHDAY", ())))
        found = filter(None, (_BYDAY.fullmatch(str(day).upper()) for day in rule.get("BYDAY", ())))
        self.weekdays = {(int(day[1] or 0), _WEEKDAYS.index(day[2])) for day in found}
        if not self.weekdays and not self.month_days:
            self._repeat_the_start()

    def _repeat_the_start(self) -> None:
        if self.frequency == "WEEKLY":
            self.weekdays = {(0, self.start.weekday())}
        elif self.frequency != "DAILY":
            self.month_days = {self.start.day}
        if self.frequency == "YEARLY":
            self.months = self.months or {self.start.month}

    def days(self, first: date, last: date) -> Iterator[date]:
        """Its days from `first` to `last`. With a COUNT, `first` must be the rule's start."""
        given = 0
        for period, days in groupby(each_day(first - self.margin, last + self.margin), self._period):
            if (period - self._period(self.start)) % self.interval:
                continue
            for day in self._chosen([day for day in days if self._matches(day)]):
                if max(first, self.start) <= day <= last:
                    yield day
                    given += 1
                    if given == self.count:
                        return

    def _period(self, day: date) -> int:
        if self.frequency == "DAILY":
            return day.toordinal()
        if self.frequency == "WEEKLY":
            return (day.toordinal() - 1 - self.week_start) // 7
        return day.year * 12 + day.month if self.frequency == "MONTHLY" else day.year

    def _chosen(self, days: list[date]) -> list[date]:
        if not self.positions:
            return days
        return [day for n, day in enumerate(days) if not self.positions.isdisjoint((n + 1, n - len(days)))]

    def _matches(self, day: date) -> bool:
        if self.months and day.month not in self.months:
            return False
        if self.month_days and self.month_days.isdisjoint(_from_both_ends(day, in_year=False)):
            return False
        if not self.weekdays or (0, day.weekday()) in self.weekdays:
            return True
        forwards, backwards = _from_both_ends(day, in_year=self.frequency == "YEARLY" and not self.months)
        return not self.weekdays.isdisjoint((n, day.weekday()) for n in ((forwards + 6) // 7, backwards // 7))


def _from_both_ends(day: date, *, in_year: bool) -> tuple[int, int]:
    """The day's number in its month or year: 1 is the first and -1 the last."""
    if in_year:
        return day.timetuple().tm_yday, (day - date(day.year + 1, 1, 1)).days
    return day.day, day.day - monthrange(day.year, day.month)[1] - 1
