"""Finds the sittings that a change names. A period is cut where only some of its days are meant."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, time, timedelta
from itertools import groupby
from typing import NamedTuple, TypeVar

from municipal.records.changes import Sittings, TimeOfDay, Unit
from municipal.records.occurrences import Kind, Occurrence
from municipal.records.stored import in_time

T = TypeVar("T")
Span = tuple[date, date]

_DAY = timedelta(days=1)
DOORS_OPEN = 30  # minutes by which two pages may differ on when one sitting starts
_NOON, _LUNCH_ENDS, _DUSK = time(12), time(13), time(17)


class Selection(NamedTuple):
    meant: list[Occurrence]
    others: list[Occurrence]


def select(occurrences: Iterable[Occurrence], sittings: Sittings) -> Selection:
    whole = sorted(occurrences, key=in_time)
    found = Selection(whole, [])
    if sittings.days:
        found = _narrowed(found, sittings.days)
    if sittings.since:
        found = _narrowed(found, [(sittings.since, date.max)])
    counts_days = sittings.unit is Unit.DAY or (sittings.unit is Unit.SESSION and _has_several_days(whole))
    if sittings.numbers and counts_days:
        numbered = _narrowed(found, _numbered_days(whole, sittings))
        # In 「第3回（2月20日）」 the day is the surer: a page may have dropped the sittings that are over.
        found = found if sittings.days and not sittings.onward and not numbered.meant else numbered
    meant: list[Occurrence] = []
    for _, group in groupby(sorted(found.meant, key=in_time), lambda each: each.start_date):
        of_day = list(group)
        if sittings.numbers and not counts_days:
            of_day = _numbered(of_day, sittings) if len(of_day) > 1 else []
        meant += _at_hour(_at_time_of_day(of_day, sittings.time_of_day), sittings.hour)
    chosen = set(meant)
    return Selection(meant, found.others + [each for each in found.meant if each not in chosen])


def days_of(occurrences: Iterable[Occurrence]) -> list[date]:
    ordinals = {
        ordinal
        for each in occurrences
        for ordinal in range(each.start_date.toordinal(), each.last_date.toordinal() + 1)
    }
    return list(map(date.fromordinal, sorted(ordinals)))


def spans_of(occurrences: Iterable[Occurrence]) -> tuple[Span, ...]:
    return tuple(dict.fromkeys((each.start_date, each.last_date) for each in occurrences))


def _has_several_days(whole: Sequence[Occurrence]) -> bool:
    return bool(whole) and whole[0].start_date != whole[-1].last_date


def _numbered_days(whole: Sequence[Occurrence], sittings: Sittings) -> list[Span]:
    if any(each.kind is Kind.LISTED for each in whole):
        return []
    days = days_of(whole)
    # A period of weeks does not tell on which of its days the second session is.
    if sittings.unit is Unit.SESSION and any(each.end_date for each in whole):
        return []
    return [(day, day) for day in _numbered(days, sittings)]


def _numbered(things: Sequence[T], sittings: Sittings) -> list[T]:
    numbers = {len(things) + 1 + number if number < 0 else number for number in sittings.numbers}
    if max(numbers) > len(things) or min(numbers) < 1:
        return []  # the page counts in some other way
    first = min(numbers)
    return [each for n, each in enumerate(things, 1) if n in numbers or (sittings.onward and n > first)]


def _narrowed(found: Selection, spans: Iterable[Span]) -> Selection:
    joined = _joined(spans)
    narrowed = Selection([], list(found.others))
    for each in found.meant:
        for piece, is_meant in _pieces(each, joined):
            (narrowed.meant if is_meant else narrowed.others).append(piece)
    return narrowed


def _joined(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for first, last in sorted(spans):
        if joined and (first - joined[-1][1]).days <= 1:
            joined[-1] = joined[-1][0], max(last, joined[-1][1])
        else:
            joined.append((first, last))
    return joined


def _pieces(whole: Occurrence, spans: Sequence[Span]) -> Iterator[tuple[Occurrence, bool]]:
    start, end = whole.start_date, whole.last_date
    inside = [(max(first, start), min(last, end)) for first, last in spans if first <= end and start <= last]
    # A listed range says nothing of the days between its ends, so it cannot be cut.
    if not inside or inside == [(start, end)] or whole.kind is Kind.LISTED:
        yield whole, inside == [(start, end)]
        return
    for first, last in inside:
        if start < first:
            yield _cut(whole, start, first - _DAY), False
        yield _cut(whole, first, last), True
        start = last + _DAY
    if start <= end:
        yield _cut(whole, start, end), False


def _cut(period: Occurrence, first: date, last: date) -> Occurrence:
    if first == last:
        return replace(period, start_date=first, end_date=None, kind=Kind.DAY)
    return replace(period, start_date=first, end_date=last)


def _at_time_of_day(of_day: list[Occurrence], wanted: TimeOfDay | None) -> list[Occurrence]:
    if wanted is None:
        return of_day
    found = [each for each in of_day if _time_of_day(each) is wanted]
    if not found and wanted is TimeOfDay.AFTERNOON:  # 午後 lasts until midnight
        return _at_time_of_day(of_day, TimeOfDay.EVENING)
    return found


def _time_of_day(sitting: Occurrence) -> TimeOfDay | None:
    """None for one that runs through midday, of which 午前の部 is only a part."""
    if sitting.start_time is None:
        return None
    if sitting.start_time < _NOON:
        return TimeOfDay.MORNING if (sitting.end_time or _NOON) <= _LUNCH_ENDS else None
    return TimeOfDay.AFTERNOON if sitting.start_time < _DUSK else TimeOfDay.EVENING


def _at_hour(of_day: list[Occurrence], hour: time | None) -> list[Occurrence]:
    if hour is None:
        return of_day
    gaps = [minutes_between(each.start_time or hour, hour) for each in of_day]
    nearest = min(DOORS_OPEN, min(gaps, default=0))
    return [each for each, gap in zip(of_day, gaps, strict=True) if gap == nearest]


def minutes_between(one: time, other: time) -> int:
    return abs((one.hour - other.hour) * 60 + one.minute - other.minute)
