"""Joins a separate notice that shortens its event's name, or gives another venue, to the event.

Neither is as sure a sign as the same name and venue, so it takes just one event that fits on that day.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from municipal.folding import identity_key
from municipal.reconcile.groups import Group, Groups
from municipal.reconcile.known import Known
from municipal.reconcile.likeness import MOST_RIVALS, ShortNames, venues_agree
from municipal.reconcile.observations import Observation, indexed
from municipal.reconcile.spans import Timetable, is_among, share_a_day

_TELLING_DETAILS = attrgetter("audience", "fee", "capacity")


def join_separate_notices(
    groups: Groups, observations: Sequence[Observation], known: Sequence[Known]
) -> None:
    notices = [each for each in observations if each.is_separate_notice]
    timetables = _timetables(ShortNames({each.name_key for each in notices}), observations)
    history = _History(groups, observations, known)
    # A later notice may know the event only by its new venue.
    for notice in sorted(notices, key=lambda each: (not each.moves_venue, each.seen)):
        ours = groups.of(notice)
        if not all(each.is_notice and not each.announced for each in ours.members):
            continue  # it has found its event, or is that event's own page
        near = timetables[notice.name_key].beside(notice, MOST_RIVALS)
        others = [group for group in groups.distinct(near or ()) if group is not ours]
        fitting = [group for group in others if not _contradicts(ours, group)]
        if joined := history.joined_before(notice, fitting):
            fitting = joined
        elif history.has_lost_its_event(notice, others):
            continue
        if len(fitting) == 1 and _is_shorter_or_elsewhere(notice, fitting[0]):
            _apply(groups, ours, fitting[0])


class _History:
    """What earlier crawls tell of a notice."""

    def __init__(self, groups: Groups, observations: Sequence[Observation], known: Sequence[Known]) -> None:
        self._groups = groups
        self._at_url = indexed(observations, lambda each: (each.own_url, each.name_key))
        self._said = {
            (home, each.name_key) for each in observations for home in (each.home, each.stated_home)
        }
        self._dropped = {(each.name_key, day) for each in observations for day in each.dropped}
        self._by_name: dict[str, list[Known]] = defaultdict(list)
        for event in known:
            for name in event.names:
                self._by_name[name].append(event)

    def joined_before(self, notice: Observation, fitting: list[Group]) -> list[Group]:
        """An event that turns up later must not make a notice that was applied ambiguous."""
        if self._only_at(notice.url, [notice.name_key]) is None:
            return []
        events = (event for event in self._by_name[notice.name_key] if notice.url in event.base.sources)
        found = {self._only_at(event.base.url, event.names) for event in events}
        return [group for group in fitting if group in found]

    def has_lost_its_event(self, notice: Observation, others: list[Group]) -> bool:
        """An event of its very name was on that day, until its page went or gave another day."""
        if any((notice.name_key, day) in self._dropped for day in notice.days):
            return True
        return any(
            _is_on_its_day(event, notice) and not any(_is_of(group, event) for group in others)
            for event in self._by_name[notice.name_key]
            if self._has_lost_a_page(event)
        )

    def _has_lost_a_page(self, event: Known) -> bool:
        return any(self._said.isdisjoint((home, name) for name in event.names) for home in event.homes)

    def _only_at(self, url: str, names: Iterable[str]) -> Group | None:
        """A stored event knows its sources only by page and name, which must leave no doubt."""
        groups = self._groups.distinct(each for name in names for each in self._at_url.get((url, name), []))
        return groups[0] if len(groups) == 1 else None


def _timetables(short_names: ShortNames, observations: Sequence[Observation]) -> dict[str, Timetable]:
    """For each notice's name, all that it could stand for."""
    found: dict[str, list[Observation]] = defaultdict(list)
    for name, namesakes in indexed(observations, lambda each: each.name_key).items():
        for short in short_names.within(name):
            found[short] += namesakes
    return {short: Timetable(holders) for short, holders in found.items()}


def _is_shorter_or_elsewhere(notice: Observation, event: Group) -> bool:
    """Otherwise they are namesakes, which were left apart for a reason."""
    is_relocated = any(each.moves_venue for each in (notice, *event.members))
    return is_relocated or any(each.name_key != notice.name_key for each in event.members)


def _apply(groups: Groups, notices: Group, event: Group) -> None:
    """An event has one venue, so a notice that gives another to only some days takes those days with it."""
    named = [day for each in notices.members if each.moves_venue for day in each.event.occurrences]
    since = min(each.dated for each in notices.members)
    moved = {day for each in event.members for day in (*each.event.moved_from, *each.dropped)}
    days = (day for each in event.members if not each.is_only_listed for day in each.event.occurrences)
    coming = (day for day in days if day.last_date >= since and day.start_date not in moved)
    if named and not all(is_among(day, named) for day in coming):
        event.moved_out += named
    else:
        notices.attached = list(notices.members)
        groups.join(notices.members[0], event.members[0])


def _is_on_its_day(event: Known, notice: Observation) -> bool:
    same_place = notice.moves_venue or venues_agree(event.venue_key, notice.venue_key)
    return same_place and not event.days.isdisjoint(notice.days)


def _is_of(group: Group, event: Known) -> bool:
    return any(each.home in event.homes and each.name_key in event.names for each in group.members)


def _contradicts(ours: Group, theirs: Group) -> bool:
    if not {each.address for each in ours.members}.isdisjoint(each.address for each in theirs.members):
        return True  # one page or list has them side by side
    venues = {each.venue_key for each in theirs.members if each.venue_key} or {""}
    same_place = any(venues_agree(ours.venue_key, venue) for venue in venues)
    if not same_place and not any(each.moves_venue for each in ours.members):
        return True
    return any(
        one and other and one.isdisjoint(other)
        for one, other in zip(_marks(ours, theirs), _marks(theirs, ours), strict=True)
    )


def _marks(group: Group, other: Group) -> Iterator[set[object]]:
    """What tells two events of one day and hall apart: when each starts, for whom it is, and the like."""
    members = group.members[:MOST_RIVALS]
    rivals = other.members[:MOST_RIVALS]
    on_the_day = (each for each in members if any(share_a_day(each, rival) for rival in rivals))
    # A notice of a move gives the hour of the new day.
    days = (day for each in on_the_day if not each.event.moved_from for day in each.event.occurrences)
    yield {day.start_time for day in days if day.start_time}
    for values in zip(*(_TELLING_DETAILS(each.event.details) for each in members), strict=True):
        yield {identity_key(value) for value in values if value}
