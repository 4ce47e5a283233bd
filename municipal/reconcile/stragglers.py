"""Joins what the name, day and place cannot: a page that lags behind an edit, and one that gives no day."""

from collections.abc import Sequence
from datetime import date
from itertools import product

from municipal.reconcile.groups import Groups
from municipal.reconcile.known import Known
from municipal.reconcile.likeness import MOST_RIVALS, venues_agree
from municipal.reconcile.observations import Observation, indexed
from municipal.reconcile.spans import is_ahead, is_in_time


def join_as_before(
    groups: Groups, observations: Sequence[Observation], known: Sequence[Known], today: date
) -> None:
    """When one of an event's pages changes its day or venue, those that lag behind do not become another."""
    revised = {each.home for each in observations if each.revision}
    if not revised:
        return
    at_home = indexed(observations, lambda each: (each.home, each.name_key))
    claimed = {home for event in known for home in event.homes}
    for event in (event for event in known if not revised.isdisjoint(event.homes)):
        places = (at_home.get(key, []) for key in product(sorted(event.homes), sorted(event.names)))
        found = [each for place in places if len(groups.distinct(place)) == 1 for each in place]
        ahead = [each for each in found if each.revision and (event.is_open(today) or each.days & event.days)]
        # A list that has turned to next month's sitting does not overrule the page of this month's.
        if any(each.is_alone for each in found):
            ahead = [each for each in ahead if each.is_alone]
        # Nor does a page that now speaks of another stored event bring this one with it.
        if ahead and all(
            each.home in event.homes or each.home not in claimed for each in groups.of(ahead[0]).members
        ):
            for each in found:
                groups.join(each, ahead[0])


def join_undated(groups: Groups, observations: Sequence[Observation]) -> None:
    """What names no day is about a dated event only if there is just one that it can mean."""
    for namesakes in indexed(observations, lambda each: each.name_key).values():
        dateless = {
            group for group in groups.distinct(namesakes) if not any(each.days for each in group.members)
        }
        undated = [each for each in namesakes if groups.of(each) in dateless]
        alone = undated[MOST_RIVALS:]
        for each in undated[:MOST_RIVALS]:
            near = groups.distinct(other for other in namesakes if _may_mean(each, other))
            meant = [group for group in near if venues_agree(group.venue_key, each.venue_key)]
            if len(meant) == 1:
                groups.join(each, meant[0].members[0])
            else:
                alone.append(each)
        for repeated in indexed(alone, lambda each: (each.venue_key, each.event.status)).values():
            for each in repeated[1:]:
                groups.join(each, repeated[0])


def _may_mean(undated: Observation, other: Observation) -> bool:
    """It cannot be about an event that was over by then, or that was announced only well after it."""
    return is_ahead(other.event.occurrences, undated.dated) and is_in_time(undated, other.seen, other.dated)
