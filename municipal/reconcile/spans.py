"""How the days of two observations lie to each other."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import accumulate, islice

from municipal.reconcile.observations import Observation
from municipal.records.occurrences import Occurrence
from municipal.records.stored import StoredOccurrence

SEASON = 120  # days; a longer pause ends a series, and what follows is another year's or term's
LONGEST_DELAY = 2 * SEASON  # days between a notice and its event, or an old day and the new
_GRACE = 14  # days by which a notice may seem to come before its announcement


class Timetable:
    """Finds which of many observations share a day with another."""

    def __init__(self, observations: Iterable[Observation]) -> None:
        spans = ((*span, each) for each in observations for span in _spans(each))
        self._spans = sorted(spans, key=lambda span: span[0])
        self._latest_end = list(accumulate((last for _, last, _ in self._spans), max))

    def beside(self, observation: Observation, most: int) -> list[Observation] | None:
        """None if one of its days has more than `most`."""
        found: list[Observation] = []
        for first, last in _spans(observation):
            overlapping = list(islice(self._overlapping(first, last), most + 1))
            if len(overlapping) > most:
                return None
            found += overlapping
        return found

    def _overlapping(self, first: date, last: date) -> Iterator[Observation]:
        begun = bisect_right(self._spans, last, key=lambda span: span[0])
        for place in range(bisect_left(self._latest_end, first), begun):
            _, end, observation = self._spans[place]
            if end >= first:
                yield observation


def _spans(observation: Observation) -> list[tuple[date, date]]:
    event = observation.event
    return [(each.start_date, each.last_date) for each in event.occurrences] + [
        (day, day) for day in event.moved_from
    ]


def within(days: Sequence[date], occurrence: Occurrence) -> Sequence[date]:
    """Those of the sorted days that the occurrence covers."""
    return days[bisect_left(days, occurrence.start_date) : bisect_right(days, occurrence.last_date)]


def is_among(day: Occurrence, named: Iterable[Occurrence]) -> bool:
    """One of them covers all of it, and starts at no other hour."""
    return any(
        each.start_date <= day.start_date
        and day.last_date <= each.last_date
        and len({each.start_time, day.start_time} - {None}) < 2
        for each in named
    )


def share_a_day(one: Observation, other: Observation) -> bool:
    return not one.days.isdisjoint(other.days) or _spans_a_day(one, other) or _spans_a_day(other, one)


def seasons_apart(one: Observation, other: Observation, today: date) -> bool:
    """One is over, and the other begins long after it."""
    return any(
        early.last_day
        and late.days
        and early.last_day < today
        and (min(late.days) - early.last_day).days > SEASON
        for early, late in ((one, other), (other, one))
    )


def is_ahead(occurrences: Iterable[Occurrence | StoredOccurrence], day: date) -> bool:
    """One of them is to come, and not so far off that it is next year's."""
    return any(
        day <= each.last_date and (each.start_date - day).days <= LONGEST_DELAY for each in occurrences
    )


def is_in_time(notice: Observation, seen: date, dated: date | None = None) -> bool:
    """A notice follows the announcement that it is about, though a crawl may reach it first.

    The pages' own dates are compared if the announcement has one, and else the days that we first read them.
    """
    lead = dated - notice.dated if dated and dated != seen else seen - notice.seen
    return lead.days <= _GRACE


def hours_agree(one: Occurrence, other: Occurrence) -> bool:
    """They overlap, or start so close together that one may be when the doors open."""
    if one.start_time is None or other.start_time is None:
        return True
    (early_start, early), (late_start, _) = sorted(
        ((one.start_time, one), (other.start_time, other)), key=lambda pair: pair[0]
    )
    minutes = (late_start.hour - early_start.hour) * 60 + late_start.minute - early_start.minute
    return minutes <= 30 or (early.end_time is not None and late_start < early.end_time)


def _spans_a_day(one: Observation, other: Observation) -> bool:
    ranges = [each for each in one.event.occurrences if each.end_date]
    days = sorted(other.days) if ranges else []
    return any(within(days, each) for each in ranges)
