"""Joins a separate notice that shortens its event's name, or gives another venue, to the event.

Neither is as sure a sign as the same name and venue, so it takes just one event that fits on that day.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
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
    if not notices:
        return
    timetables = _timetables(ShortNames({each.name_key for each in notices}), observations)
    stored: dict[str, list[Known]] = defaultdict(list)
    for event in known:
        for name in event.names:
            stored[name].append(event)
    # A later notice may know the event only by its new venue.
    for notice in sorted(notices, key=lambda each: (not each.moves_venue, each.seen)):
        ours = groups.of(notice)
        if not all(each.is_notice and not each.announced for each in ours.members):
            continue  # it has found its event, or is that event's own page
        near = timetables[notice.name_key].beside(notice, MOST_RIVALS)
        others = [group for group in groups.distinct(near or ()) if group is not ours]
        if meant := _meant(notice, ours, others, stored[notice.name_key]):
            _apply(groups, ours, meant)


def _timetables(short_names: ShortNames, observations: Sequence[Observation]) -> dict[str, Timetable]:
    """For each notice's name, all that it could stand for."""
    found: dict[str, list[Observation]] = defaultdict(list)
    for name, namesakes in indexed(observations, lambda each: each.name_key).items():
        for short in short_names.within(name):
            found[short] += namesakes
    return {short: Timetable(holders) for short, holders in found.items()}


def _meant(notice: Observation, ours: Group, others: list[Group], stored: list[Known]) -> Group | None:
    """`stored` holds the events that have had the notice's name, such as one that it joined before."""
    fitting = [group for group in others if not _contradicts(ours, group)]
    joined_before = [event for event in stored if notice.home in event.homes]
    if held := [group for group in fitting if any(_is_of(group, event) for event in joined_before)]:
        fitting = held
    else:
        homes = {each.home for each in ours.members}
        rivals = (event for event in stored if not event.homes <= homes and _is_on_its_day(event, notice))
        if any(not any(_is_of(group, event) for group in others) for event in rivals):
            return None  # it is about an event whose page has gone
    return fitting[0] if len(fitting) == 1 else None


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
