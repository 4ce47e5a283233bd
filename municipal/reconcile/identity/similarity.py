"""The one score for whether two records are of one event: points for name, day, hour, venue and links.

It groups the pages of an event, follows an event from one crawl to the next, and places a notice.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from enum import IntEnum
from functools import cached_property
from itertools import product
from typing import NamedTuple

from municipal.changes.selection import DOORS_OPEN, minutes_between
from municipal.reconcile.identity.name_matching import NameMatch, compare_names, venues_agree
from municipal.records.occurrences import Occurrence

ONE_EVENT = 20  # points
MOST_RIVALS = 24  # things that each is compared with, so that time stays linear
LONGEST_DELAY = 240  # days between a notice and its event, or an old day and the new


class DayMatch(IntEnum):
    SHARED = 6
    UNKNOWN = 4
    EDITED = 0  # they differ, as they would if a page had been edited
    OTHER = -6
    OTHER_SEASON = -30


class HourMatch(IntEnum):
    SAME = 3
    NEAR = 1  # they overlap, or one may be when the doors open
    UNKNOWN = 0
    EDITED = -2
    OTHER = -8


class VenueMatch(IntEnum):
    SAME = 4
    WITHIN = 3  # 中央図書館 and 市立中央図書館 2階
    UNKNOWN = 0
    EDITED = -2
    OTHER = -13


class LinkMatch(IntEnum):
    OWN_PAGE = 21  # one leads to a page that is about the other alone
    SHARED_PAGE = 10  # to a page that is about others too
    SAME_PLACE = 1  # they stand on one page, or lead to one
    NONE = 0
    LISTED_APART = -4  # one page has them as two things


class Likeness(NamedTuple):
    name: NameMatch
    day: DayMatch
    hour: HourMatch
    venue: VenueMatch
    link: LinkMatch

    @property
    def score(self) -> int:
        return sum(self)


@dataclass(frozen=True, eq=False)
class EventTraits:
    """What a record is known by. One that was merged or edited has several names and venues."""

    names: Collection[str]
    venues: Collection[str]
    sittings: Sequence[Occurrence]
    old_days: Collection[date] = ()

    @cached_property
    def on_day(self) -> dict[date, list[Occurrence]]:
        """By the first day of each sitting, in order. The days that it was moved from are there too."""
        found: dict[date, list[Occurrence]] = {day: [] for day in self.old_days}
        for each in self.sittings:
            found.setdefault(each.start_date, []).append(each)
        return dict(sorted(found.items()))


def compare(
    one: EventTraits, other: EventTraits, link: LinkMatch = LinkMatch.NONE, *, edited: bool = False
) -> Likeness:
    """`edited`: one is a later word of the other's page, so a new day or venue says little against it."""
    names = product(sorted(one.names)[:MOST_RIVALS], sorted(other.names)[:MOST_RIVALS])
    name = max((compare_names(*pair) for pair in names), default=NameMatch.OTHER)
    shared = one.on_day.keys() & other.on_day.keys()
    if shared or _spans_a_day(one, other) or _spans_a_day(other, one):
        day = DayMatch.SHARED
    elif one.on_day and other.on_day:
        day = DayMatch.EDITED if edited else DayMatch.OTHER
    else:
        day = DayMatch.UNKNOWN
    timed = (
        [[each for each in side.on_day[day] if each.start_time] for side in (one, other)] for day in shared
    )
    pairs = (pair for ours, theirs in timed for pair in product(ours[:MOST_RIVALS], theirs[:MOST_RIVALS]))
    hour = max((_compare_hours(*pair) for pair in pairs), default=HourMatch.UNKNOWN)
    venues = product(filter(None, one.venues), filter(None, other.venues))
    venue = max((_compare_venues(*pair) for pair in venues), default=VenueMatch.UNKNOWN)
    # One page may give an event's sittings in separate rows.
    hour = HourMatch.EDITED if hour is HourMatch.OTHER and link > LinkMatch.NONE else hour
    return Likeness(
        name, day, hour, VenueMatch.EDITED if venue is VenueMatch.OTHER and edited else venue, link
    )


def within(days: Sequence[date], sitting: Occurrence) -> Sequence[date]:
    """Those of the sorted days that the sitting covers."""
    return days[bisect_left(days, sitting.start_date) : bisect_right(days, sitting.last_date)]


def _spans_a_day(one: EventTraits, other: EventTraits) -> bool:
    ranges = [each for each in one.sittings if each.end_date]
    days = list(other.on_day) if ranges else []
    return any(within(days, each) for each in ranges)


def _compare_hours(one: Occurrence, other: Occurrence) -> HourMatch:
    assert one.start_time
    assert other.start_time
    minutes = minutes_between(one.start_time, other.start_time)
    early_end = (one if one.start_time < other.start_time else other).end_time
    if minutes <= DOORS_OPEN or (early_end and max(one.start_time, other.start_time) < early_end):
        return HourMatch.NEAR if minutes else HourMatch.SAME
    return HourMatch.OTHER


def _compare_venues(one: str, other: str) -> VenueMatch:
    if one == other:
        return VenueMatch.SAME
    return VenueMatch.WITHIN if venues_agree(one, other) else VenueMatch.OTHER
