"""Settle the years and months that a text leaves out."""

from calendar import monthrange
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from municipal.reading.dates.context import OLDEST_PAGE, DateContext
from municipal.reading.dates.date_words import CLOSINGS, Role
from municipal.reading.dates.phrases import MONTH_END, DatePoint, Days
from municipal.records.occurrences import YearSource

UNREAD = "some of its days could not be read"
_GUESSED = (YearSource.PAGE_DATE, YearSource.FETCH_DATE, YearSource.WEEKDAY)
_PAST_WEIGHT = 1.5  # notices look ahead: five months back is as likely as seven ahead
_DAYS_AHEAD = 366  # further off than this, a notice states the year
_DAYS_BEHIND_PAGE = 400
_DAYS_BEHIND_FETCH = 3 * 366  # a page with no date of its own may be years old
_OUT_OF_ORDER = 2  # months by which a list may step back without entering the next year

Month = tuple[int, int]
Points = list[tuple[DatePoint, bool]]  # each with whether it ends a range


class Previous(NamedTuple):
    """The days that the text gave last."""

    first: date
    last: date
    source: YearSource
    role: Role
    in_series: bool = False  # the days being settled continue them


def settle(phrases: list[Days], context: DateContext) -> list[str]:
    """Give each point its date where it has one, and return the doubts."""
    doubts: list[str] = []
    previous: Previous | None = None
    period: Previous | None = None  # the event's last
    for phrase in phrases:
        points = _points_of(phrase)
        if not points:  # 「令和8年度」 holds for the dates after it
            first = phrase.stretches[0].first
            if first.fiscal and phrase.role is Role.EVENT and not phrase.aside:
                context = replace(context, fiscal_year=first.year)
            continue
        in_series = previous is not None and previous.role is phrase.role and not phrase.aside
        before = previous._replace(in_series=True) if previous and in_series else previous
        wrong = []
        if period and phrase.role in CLOSINGS:
            for run in _by_month(points):
                _settle_run(run, period if run[0][0].month else before, context)
        else:
            wrong = _settle_run(points, before, context)
        if wrong and phrase.role in (Role.EVENT, Role.MOVED):
            doubts += wrong
        point = points[0][0]
        if phrase is phrases[-1] or phrase.role is Role.OTHER:  # a birthday says nothing of the event's year
            continue
        if point.settled and context.anchor.year - point.settled.year < OLDEST_PAGE:
            last = points[-1][0].settled or point.settled
            previous = Previous(point.settled, last, point.source, phrase.role)
            period = previous if phrase.role is Role.EVENT and point.settled < last else period
    return doubts


def _points_of(days: Days) -> Points:
    """Those that are more than a year."""
    return [
        (point, point is stretch.last)
        for stretch in days.stretches
        for point in stretch.points
        if point.month is not None or point.day is not None
    ]


def _by_month(points: Points) -> list[Points]:
    """A period's closing days may come in any order: 1月12日、12月28日~1月4日."""
    runs: list[Points] = []
    for point, ends_range in points:
        if not runs or (point.month is not None and not ends_range):
            runs.append([])
        runs[-1].append((point, ends_range))
    return runs


def _settle_run(points: Points, previous: Previous | None, context: DateContext) -> list[str]:
    """Try each month in which the run could begin, likeliest first, for one that suits all that is stated."""
    best: tuple[list[date | None], list[date | None], YearSource] | None = None
    weekdays = len([point for point, _ in points if point.weekday is not None])
    for month, source in _beginnings(points, previous, context):
        dates = _unroll(points, month)
        faults = [day for (point, _), day in zip(points, dates, strict=True) if not _fits(point, day)]
        if best is None or len(faults) < len(best[0]):
            best = faults, dates, source
        if not (faults and weekdays):
            break
    if best is None:
        return []
    faults, dates, source = best
    doubts = [f"the weekday given for {day} does not fit it" for day in faults if day]
    if any(point.year is not None for point, _ in points):
        source = YearSource.STATED
    elif source in _GUESSED:
        source = YearSource.WEEKDAY if weekdays > len(doubts) else YearSource.FETCH_DATE if doubts else source
    for (point, _), day in zip(points, dates, strict=True):
        point.settled, point.source = day, source
    return [*doubts, UNREAD] if None in faults and any(dates) else doubts  # 1月9日、41日


def _fits(point: DatePoint, day: date | None) -> bool:
    return day is not None and point.weekday in (None, day.weekday())


def _beginnings(
    points: Points, previous: Previous | None, context: DateContext
) -> Iterator[tuple[Month, YearSource]]:
    first = points[0][0]
    if first.month is None:
        yield from _months_of_bare_day(first, previous, context)
    elif not 1 <= first.month <= 12:
        return
    elif (year := _stated_year(points)) is not None:
        yield (year, first.month), YearSource.STATED
    else:
        for year, source in _years(first.month, first, previous, context):
            yield (year, first.month), source


def _stated_year(points: Points) -> int | None:
    """The year of the first point, counted back from the first that states one: 12月5日~令和9年2月6日."""
    turns, month = 0, points[0][0].month or 0
    for point, ends_range in points:
        turns += _turns_the_year(month, point.month or month, ends_range)
        month = point.month or month
        if point.year is not None:
            return _calendar_year(point.year, month, point.fiscal) - turns
    return None


def _calendar_year(year: int, month: int, fiscal: bool) -> int:
    return year + (fiscal and month < 4)


def _turns_the_year(month: int, following: int, ends_range: bool) -> bool:
    return following < month - (0 if ends_range else _OUT_OF_ORDER)


def _years(
    month: int, point: DatePoint, previous: Previous | None, context: DateContext
) -> Iterator[tuple[int, YearSource]]:
    anchor, day = context.anchor, min(max(point.day or 28, 1), 28)
    plain = YearSource.PAGE_DATE if context.page_date else YearSource.FETCH_DATE
    if point.possible_years:
        yield _nearest(point.possible_years, anchor.year), YearSource.STATED
    if point.years_ahead is not None:
        yield anchor.year + point.years_ahead, plain
    if not (previous and previous.source is YearSource.STATED):
        for year, source in ((context.fiscal_year, YearSource.HEADING), (context.likely_fiscal_year, plain)):
            if year is not None:
                yield _calendar_year(year, month, True), source
    if previous and (inside := _year_inside(month, previous)):
        yield inside, previous.source
    elif previous and previous.in_series and 0 <= (month - previous.first.month) % 12 < 12 - _OUT_OF_ORDER:
        yield previous.first.year + (month < previous.first.month), previous.source
    elif previous:
        yield nearest_year(month, day, previous.first), previous.source
    elif context.year is not None:
        yield context.year + round(((context.month or month) - month) / 12.5), YearSource.HEADING
    yield nearest_year(month, day, anchor), plain
    behind = _DAYS_BEHIND_PAGE if context.page_date else _DAYS_BEHIND_FETCH
    nearby = (date(anchor.year + step, month, day) for step in range(-3, 2))
    for other in sorted(nearby, key=lambda other: _distance(other, anchor)):
        if -behind <= (other - anchor).days <= _DAYS_AHEAD:
            yield other.year, plain
    yield nearest_year(month, day, context.reference), plain  # a page may be newer than it says


def _year_inside(month: int, period: Previous) -> int | None:
    """The year in which a month falls in the period before it: 「4月~3月(1月は休み)」."""
    year = period.first.year + (month < period.first.month)
    return year if (year, month) <= (period.last.year, period.last.month) else None


def _nearest(years: tuple[int, ...], to: int) -> int:
    return min(years, key=lambda year: abs(year - to), default=to)


def nearest_year(month: int, day: int, anchor: date) -> int:
    here = date(anchor.year, month, day)
    other = date(anchor.year + (1 if here < anchor else -1), month, day)
    return here.year if _distance(here, anchor) <= _distance(other, anchor) else other.year


def _distance(day: date, anchor: date) -> float:
    days = (day - anchor).days
    return days if days >= 0 else -days * _PAST_WEIGHT


def _months_of_bare_day(
    point: DatePoint, previous: Previous | None, context: DateContext
) -> Iterator[tuple[Month, YearSource]]:
    if previous:
        # After 「1月28日~2月3日」 a bare 30日 is in January, and a bare 2日 in February.
        day = point.day or 0
        start = previous.first if previous.last.day < previous.first.day <= day else previous.last
        month, source = (start.year, start.month), previous.source
        steps = [0, 1, -1, -12, 12] if point.weekday is not None else [0]
    elif context.month is not None and 1 <= context.month <= 12:
        year, source = next(_years(context.month, DatePoint(), None, context))
        month, steps = (year, context.month), [0, 1, -1, -12] if point.weekday is not None else [0]
    elif point.weekday is not None:
        anchor = context.anchor
        for step in (0, 1, 2, -1):
            month = _add((anchor.year, anchor.month), step)
            if _fits(point, _day_in(month, point.day)):
                yield month, YearSource.WEEKDAY
        return
    else:
        return
    for step in steps:
        yield _add(month, step), source


def _add(month: Month, step: int) -> Month:
    year, index = divmod(month[0] * 12 + month[1] - 1 + step, 12)
    return year, index + 1


def _unroll(points: Points, month: Month) -> list[date | None]:
    """Each point takes what it lacks from the one before, moving forward in time."""
    dates: list[date | None] = []
    day = 0
    for index, (point, ends_range) in enumerate(points):
        if index and point.month is not None:
            year = month[0] + _turns_the_year(month[1], point.month, ends_range)
            year = _nearest(point.possible_years, year)
            month = (
                year if point.year is None else _calendar_year(point.year, point.month, point.fiscal),
                point.month,
            )
        elif index and point.day is not None and point.day < day and _enters_next_month(point, month, day):
            month = _add(month, 1)
        day = point.day or 0
        dates.append(_day_in(month, point.day))
    return dates


def _enters_next_month(point: DatePoint, month: Month, after: int) -> bool:
    """「30日(土)~2日(火)」 does; 「16日、9日」 is only out of order."""
    if point.weekday is not None:
        return not _fits(point, _day_in(month, point.day))
    return after - (point.day or 0) >= 20


def _day_in(month: Month, day: int | None) -> date | None:
    try:
        return date(*month, monthrange(*month)[1] if day == MONTH_END else 1 if day is None else day)
    except ValueError:
        return None
