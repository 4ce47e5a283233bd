"""Joins observations on unrelated pages that give one name, day and place."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import partial
from heapq import heappop, heappush
from itertools import product
from operator import itemgetter

from municipal.reconcile.groups import Group, Groups
from municipal.reconcile.likeness import MOST_RIVALS, venues_agree
from municipal.reconcile.observations import Observation, indexed
from municipal.reconcile.spans import hours_agree


def join_by_name(groups: Groups, observations: Sequence[Observation]) -> None:
    for namesakes in indexed(observations, lambda each: each.name_key).values():
        if len(groups.distinct(namesakes)) > 1:
            _join_namesakes(groups, namesakes)


class _Running:
    """The periods that began before a day and last until it. One of each group stands for the rest."""

    def __init__(self, groups: Groups) -> None:
        self._groups = groups
        self._by_venue: dict[str, list[tuple[date, Observation]]] = {}
        self._endings: list[tuple[date, str]] = []  # a heap

    def add(self, observation: Observation, day: date) -> None:
        last = max((each.last_date for each in observation.on_day.get(day, [])), default=day)
        if last > day:
            venue = self._groups.of(observation).venue_key
            periods = sorted([*self._by_venue.get(venue, []), (last, observation)], key=itemgetter(0))
            longest = {self._groups.of(period[1]): period for period in periods}
            self._by_venue[venue] = list(longest.values())[-MOST_RIVALS:]
            heappush(self._endings, (last, venue))

    def on(self, day: date, starting: list[Observation]) -> list[Observation]:
        """Days must come in order. Of very many venues, only those of the `starting` count."""
        while self._endings and self._endings[0][0] < day:
            _, venue = heappop(self._endings)
            if lasting := [period for period in self._by_venue.pop(venue, []) if period[0] >= day]:
                self._by_venue[venue] = lasting
        venues = set(self._by_venue) if len(self._by_venue) <= MOST_RIVALS else set()
        venues |= {self._groups.of(each).venue_key for each in starting}
        return [each for venue in sorted(venues) for _, each in self._by_venue.get(venue, [])]


def _join_namesakes(groups: Groups, namesakes: list[Observation]) -> None:
    """Two that overlap meet on the day that the later one starts."""
    by_day = defaultdict(list)
    for each in namesakes:
        for day in each.days:
            by_day[day].append(each)
    running = _Running(groups)
    for day, starting in sorted(by_day.items()):
        _join_on_day(groups, list(dict.fromkeys([*running.on(day, starting), *starting])), day)
        for each in starting:
            running.add(each, day)


def _join_on_day(groups: Groups, present: list[Observation], day: date) -> None:
    """The most definite go first, so that a vague one sees all that it might mean."""
    placed: list[Observation] = []
    started: list[Observation] = []
    by_venue: dict[str, list[Observation]] = defaultdict(list)
    for each in sorted(present, key=partial(_vagueness, groups)):
        venue = groups.of(each).venue_key
        if day in each.days or any(_alike(groups, each, other, day) for other in started[:MOST_RIVALS]):
            rivals = placed if len(placed) <= MOST_RIVALS else by_venue[venue][:MOST_RIVALS]
            _join_to_rival(groups, each, [other for other in rivals if _alike(groups, each, other, day)])
        if day in each.days:
            started.append(each)
        placed.append(each)
        by_venue[venue].append(each)


def _join_to_rival(groups: Groups, observation: Observation, alike: list[Observation]) -> None:
    ours = groups.of(observation)
    same_venue = [other for other in alike if ours.venue_key and groups.of(other).venue_key == ours.venue_key]
    meant = groups.distinct(same_venue or alike)
    if len(meant) == 1:
        groups.join(observation, meant[0].members[0])
    elif same_venue:
        groups.echo(observation, of=[group.members[0] for group in meant if group is not ours])


def _vagueness(groups: Groups, observation: Observation) -> tuple[object, ...]:
    has_hours = any(each.start_time for each in observation.event.occurrences)
    return -len(groups.of(observation).venue_key), not has_hours, observation.order


def _alike(groups: Groups, one: Observation, other: Observation, day: date) -> bool:
    ours, theirs = groups.of(one), groups.of(other)
    if not venues_agree(ours.venue_key, theirs.venue_key):
        return False
    if one.home == other.home or ours is theirs:
        return True
    if not (ours.venue_key and theirs.venue_key) and _listed_apart(ours, theirs):
        return False
    hours = [each.on_day.get(day, [])[:MOST_RIVALS] for each in (one, other)]
    return not all(hours) or any(hours_agree(*pair) for pair in product(*hours))


def _listed_apart(one: Group, other: Group) -> bool:
    """One list links to both, and so takes them for two events; unless one is the notice about the other."""
    ours, theirs = (
        {each.address for each in group.members[:MOST_RIVALS] if each.points_elsewhere and not each.is_notice}
        for group in (one, other)
    )
    return not ours.isdisjoint(theirs)
