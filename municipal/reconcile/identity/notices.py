"""Finds the event that a separate notice means. If that is not certain, each that it might mean is warned."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import combinations, product

from municipal.folding import identity_key
from municipal.reconcile.identity.clustering import Group, contested_warnings
from municipal.reconcile.identity.name_matching import NameIndex, NameMatch, stem
from municipal.reconcile.identity.similarity import (
    DayMatch,
    EventTraits,
    HourMatch,
    Likeness,
    LinkMatch,
    VenueMatch,
    compare,
)
from municipal.reconcile.observations import Observation, SourceKind

_CLEAR_LEAD = 3  # points by which the best must beat the next
_TELLING_DETAILS = ("audience", "fee", "capacity")


def place(notices: Sequence[Group], events: Sequence[Group], today: date) -> set[Group]:
    """Fills each event's `notices` and `possible_notices`. Returns those that are no event themselves.

    A record that fits no event is one, first seen already moved or off, and other notices may mean it.
    """
    # A later notice may know the event only by its new day or venue.
    notices = sorted(notices, key=lambda each: min(member.recency for member in each.members))
    placer = _Placer(notices, events, today)
    left = placer.place_all(notices)
    unannounced: set[Group] = set()
    # Moves go first, as they give the days by which the other records know an event.
    for notice in sorted(left, key=lambda each: (not _moves(each), not _is_a_record(each))):
        if placer.place_all([notice]) and _is_a_record(notice):
            placer.add(notice)
            unannounced.add(notice)
    if unannounced:  # they have as good a claim to each notice as the other events, so start again
        for event in (*events, *unannounced):
            event.notices, event.possible_notices, event.contested_notices = [], [], set()
        left = placer.place_all([each for each in notices if each not in unannounced])
    left = placer.place_all(left)  # their day may be one that a notice with a later date gave
    for notice in (*left, *unannounced):
        for event, found in placer.near(notice).items():
            if _might_fit(notice, found) and not {notice, event} <= unannounced:
                placer.warn(event, notice)
    return set(notices).difference(left, unannounced)


class _Placer:
    def __init__(self, notices: Sequence[Group], events: Sequence[Group], today: date) -> None:
        self._today = today
        self._index = NameIndex(name for each in (*notices, *events) for name in _names(each))
        self._on_page = Counter(member.url for each in (*notices, *events) for member in each.members)
        self._events: list[Group] = []
        self._by_clue: dict[str, list[Group]] = defaultdict(list)
        for event in events:
            self.add(event)

    def add(self, event: Group) -> None:
        self._events.append(event)
        for clue in {*_names(event), *(each.event_page for each in event.members)}:
            self._by_clue[clue].append(event)

    def near(self, notice: Group) -> dict[Group, Likeness]:
        """The events that share a name or a page with it."""
        clues = set[str]().union(
            *map(self._index.related, _names(notice)), *(each.event_pages for each in notice.members)
        )
        near = dict.fromkeys(event for clue in sorted(clues) for event in self._by_clue.get(clue, ()))
        return {event: _likeness(notice, event) for event in near}

    def best(self, notice: Group) -> dict[Group, Likeness]:
        fitting = {event: found for event, found in self.near(notice).items() if _fits(notice, event, found)}
        top = max((found.score for found in fitting.values()), default=0)
        best = [event for event, found in fitting.items() if top - found.score < _CLEAR_LEAD]
        # An event that turns up later must not make a notice that was applied uncertain.
        is_sole = all(self._on_page[each.url] == 1 for each in notice.members)
        best = [event for event in best if _was_there(event, notice.members, is_sole=is_sole)] or best
        return {event: fitting[event] for event in best}

    def place_all(self, notices: Sequence[Group]) -> list[Group]:
        """Returns those that fit no event."""
        left = []
        for notice in notices:
            said = notice.members
            if said[0].is_sweeping:
                _sweep(said[0], self._events)
            elif not (best := self.best(notice)):
                left.append(notice)
            elif _means_all(notice, best) and not any(_was_uncertain(e, said, best[e]) for e in best):
                for event in best:
                    event.notices += said
            else:
                for event in best:
                    self.warn(event, notice)
                    event.contested_notices.update(said)
        return left

    def warn(self, event: Group, notice: Group) -> None:
        if any((each.last_day or self._today) >= self._today for each in notice.members):
            event.possible_notices += notice.members


def _is_a_record(notice: Group) -> bool:
    return any(each.days and not each.change for each in notice.members)


def _moves(notice: Group) -> bool:
    return any(each.event.moved_from for each in notice.members)


def _was_there(event: Group, said: Sequence[Observation], *, is_sole: bool) -> bool:
    """A page that says several things may be among an event's sources for another of them."""
    if is_sole:
        return any(each.url in event.stored.sources for each in said if event.stored)
    return min(each.seen for each in event.members) <= min(each.seen for each in said)


def _was_uncertain(event: Group, said: Sequence[Observation], found: Likeness) -> bool:
    """A notice that fitted two events does not come to mean this one when the other is over."""
    warned = contested_warnings([event.stored] if event.stored else [])
    is_by_name = found.day is not DayMatch.SHARED and found.link is not LinkMatch.OWN_PAGE
    return is_by_name and all((each.quote("status"), each.url) in warned for each in said)


def _sweep(notice: Observation, events: Sequence[Group]) -> None:
    """「公民館の16日の催しはすべて中止」. It warns if vague, about a room, or older than the event."""
    for event in (each for each in events if _may_overlap(notice, each)):
        found = compare(notice.traits, traits := _traits(event))
        is_there, is_then = found.venue > VenueMatch.UNKNOWN, found.day is DayMatch.SHARED
        is_a_room = found.venue is VenueMatch.WITHIN and all(map(notice.venue_key.startswith, traits.venues))
        is_ahead = not notice.days and any(map(notice.may_mean, event.kinds))
        came_later = min(each.seen for each in event.members) > notice.seen
        if is_there and is_then and not (is_a_room or came_later or notice.reinstates):
            event.notices.append(notice)
        elif (is_there and (is_then or is_ahead)) or (is_then and not notice.venue_key):
            event.possible_notices.append(notice)


def _may_overlap(notice: Observation, event: Group) -> bool:
    if not notice.last_day:
        return True
    first, said = min(notice.days), (*event.members, *event.notices)
    days = [day for each in said if each.last_day for day in (each.last_day, *each.days, *each.dropped)]
    return bool(days) and min(days) <= notice.last_day and first <= max(days)


def _names(group: Group) -> set[str]:
    return {name for each in group.members for name in each.traits.names}


def _traits(group: Group) -> EventTraits:
    said = (*group.members, *group.notices)
    new_venues = {identity_key(each.change.new_venue or "") for each in group.notices if each.change}
    old_days = {day for each in group.members for day in (*each.dropped, *each.event.moved_from)}
    return EventTraits(
        _names(group),
        {*(each.venue_key for each in said), *new_venues} - {""},
        [day for each in group.members for day in each.event.occurrences],
        old_days.union(*(each.days for each in group.notices if each.event.moved_from)),
    )


def _likeness(notice: Group, event: Group) -> Likeness:
    ours, theirs = _traits(notice), _traits(event)
    if any(each.moves_venue for each in notice.members):
        ours = replace(ours, venues=())
    found = compare(ours, theirs)
    pairs = list(product(notice.kinds, event.kinds))
    if theirs.on_day and not ours.on_day and not any(one.may_mean(other) for one, other in pairs):
        return found._replace(day=DayMatch.OTHER_SEASON)
    if any(one.address == other.address and other.origin is not SourceKind.MEMORY for one, other in pairs):
        return found if found.name is NameMatch.SAME else found._replace(link=LinkMatch.LISTED_APART)
    if linked := [other for one, other in pairs if other.event_page in one.event_pages]:
        is_own = any(each.is_alone or each.points_elsewhere for each in linked)
        return found._replace(link=LinkMatch.OWN_PAGE if is_own else LinkMatch.SHARED_PAGE)
    return found


def _fits(notice: Group, event: Group, found: Likeness) -> bool:
    """Something names it, and nothing contradicts it."""
    ours, theirs = ([stem(name) for name in _names(each)] for each in (notice, event))
    if _contradictions(found) or found.link is LinkMatch.LISTED_APART:
        return False
    if found.name >= NameMatch.SAME_STEM or (found.link is LinkMatch.OWN_PAGE and not ours):
        return True
    # What follows an event's name may be one item of its programme: 冬まつり|の花火.
    is_an_item = found.hour is not HourMatch.SAME and all(name.startswith(tuple(theirs)) for name in ours)
    is_named = found.name >= (NameMatch.SIMILAR if found.link is LinkMatch.OWN_PAGE else NameMatch.PART)
    return is_named and not (is_an_item or found.hour is HourMatch.NEAR or _is_for_others(notice, event))


def _might_fit(notice: Group, found: Likeness) -> bool:
    """For a notice that fits nothing. A whole record, with its own hour and venue, is just another event."""
    traits = _traits(notice)
    is_whole = bool(traits.venues) and any(day.start_time for day in traits.sittings)
    is_bare = any(each.change or (each.is_first_hand and not is_whole) for each in notice.members)
    least = NameMatch.SAME if found.day is DayMatch.OTHER else NameMatch.PART
    is_named = found.link is LinkMatch.OWN_PAGE or (
        found.name >= least and found.link is not LinkMatch.LISTED_APART
    )
    return is_named and found.day is not DayMatch.OTHER_SEASON and _contradictions(found) <= is_bare


def _contradictions(found: Likeness) -> int:
    return (
        (found.day < DayMatch.UNKNOWN) + (found.venue is VenueMatch.OTHER) + (found.hour is HourMatch.OTHER)
    )


def _is_for_others(notice: Group, event: Group) -> bool:
    details = product((each.event.details for each in notice.kinds), (e.event.details for e in event.kinds))
    values = (
        (getattr(one, name), getattr(other, name)) for one, other in details for name in _TELLING_DETAILS
    )
    return any(one and other and identity_key(one) != identity_key(other) for one, other in values)


def _means_all(notice: Group, best: dict[Group, Likeness]) -> bool:
    """Several are meant if it is their own page, or if they are the days that it names of one series."""
    pages = {each.address for each in notice.members if each.is_alone}
    if len(best) == 1 or all(any(each.event_page in pages for each in event.members) for event in best):
        return True
    pairs = (compare(*pair) for pair in combinations(map(_traits, best), 2))
    in_series = (
        each.name >= NameMatch.SAME_STEM and each.day is DayMatch.OTHER and each.venue is not VenueMatch.OTHER
        for each in pairs
    )
    return all(found.day is DayMatch.SHARED for found in best.values()) and all(in_series)
