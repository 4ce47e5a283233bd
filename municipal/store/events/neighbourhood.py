"""Derives events again around some observations, reading only those that they can concern."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime
from functools import cache, partial
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, exists, func, select, text

from municipal.reconcile.identity.name_matching import NameIndex
from municipal.reconcile.identity.similarity import LONGEST_DELAY
from municipal.reconcile.known import KnownEvent
from municipal.reconcile.observations import Observation, SourceKind
from municipal.reconcile.reconciling import Neighbourhood, Reconciled, reconcile
from municipal.store.events.known_events import load_known
from municipal.store.events.observation_delta import ObservationDelta
from municipal.store.events.observation_rows import find_observations
from municipal.store.schema import clues, events, observations, pages, snapshots
from municipal.store.sql import among


def derive(
    connection: Connection, city: str, now: datetime, delta: ObservationDelta, *, misread: bool = False
) -> list[Reconciled]:
    """After the table has gained some observations and lost others, which may have been `misread`."""
    arrived, departed = delta.arrived, delta.departed
    seeds = [*arrived, *departed]
    if not seeds:
        return []
    since = min([now.date(), *(day for each in seeds for day in each.days)])
    search = _Search(connection, city, since, delta.accepted)
    search.spread(seeds)
    touched = {(each.url, each.name_key) for each in arrived}
    moved_pages = {each.event_page for each in departed} if misread else set()
    found = [search.observations[each] for each in sorted(search.observations)]
    fresh = {each for each in found if (each.url, each.name_key) in touched or each.event_page in moved_pages}
    known = list(search.known.values())
    near = Neighbourhood(city, found, known, fresh, misread, departed if misread else ())
    return reconcile(near, now, partial(_taken_among, connection))


def _taken_among(connection: Connection, ids: Collection[str]) -> list[str]:
    return list(connection.scalars(select(events.c.id).where(among(events.c.id, ids))))


class _Search:
    """Follows addresses and names until they lead to nothing new, but not far back before `since`."""

    def __init__(
        self, connection: Connection, city: str, since: date, at_hand: Mapping[int, Observation]
    ) -> None:
        self.connection, self.city, self.since = connection, city, since
        self.at_hand = at_hand  # by id: these need not be read again
        self.observations: dict[int, Observation] = {}
        self.known: dict[str, KnownEvent] = {}

    def spread(self, seeds: Sequence[Observation]) -> None:
        table = observations.c
        recent = (table.city == self.city) & (table.last_day >= self.since)
        # As its partial index spells it.
        stored = find_observations(self.connection, recent, text("is_separate_notice"), table.settled)
        notices = {each.id: each.observation for each in stored if each.observation.change}
        is_open = (table.city == self.city) & (func.coalesce(table.last_day, self.since) >= self.since)
        all_names = set(self.connection.scalars(select(table.name_key).where(is_open).distinct()))
        indexed_names = all_names.union(*(each.traits.names for each in (*seeds, *notices.values())))
        index = cache(partial(NameIndex, indexed_names))
        seen_pages: set[str] = set()
        seen_names: set[str] = set()
        found = list(seeds)
        known: list[KnownEvent] = []
        while found or known:
            event_pages = set[str]().union(
                *(each.event_pages for each in found), *(each.event_pages for each in known)
            )
            event_pages |= {each.address for each in found if each.is_alone}
            names = set[str]().union(*(each.traits.names for each in found), *(each.names for each in known))
            if indexed_names - names - seen_names - {""}:  # none is left in a first crawl
                names = names.union(*map(index().related, names))
            names |= all_names if any(each.is_sweeping for each in seeds) else set()
            event_pages, names = event_pages - seen_pages, names - seen_names
            seen_pages |= event_pages
            seen_names |= names
            found, known = self._observations(event_pages, names), self._known(event_pages, names)
            for key, each in notices.items():
                is_near = (
                    each.is_sweeping
                    or each.event_pages & event_pages
                    or names.intersection(each.traits.names)
                )
                if is_near and key not in self.observations:
                    self.observations[key] = each
                    found.append(each)

    def _observations(self, event_pages: set[str], names: set[str]) -> list[Observation]:
        table = observations.c
        settled = select(table.id).where(table.settled)
        in_city = settled.where(table.city == self.city)
        # What a page says of its event counts even if that links on, to an event page elsewhere.
        on_page = settled.select_from(observations.join(snapshots).join(pages))
        on_page = on_page.where(pages.c.city == self.city, table.origin == SourceKind.PAGE)
        recent = func.coalesce(table.last_day, self.since) >= self.since
        ids = (
            self._matching(in_city, table.event_page, event_pages)
            | self._matching(on_page, pages.c.address, event_pages)
            | self._matching(in_city.where(recent), table.name_key, names)
        ) - self.observations.keys()
        found = {each: self.at_hand[each] for each in ids if each in self.at_hand}
        stored = find_observations(self.connection, among(table.id, ids - found.keys()))
        found |= {each.id: each.observation for each in stored}
        self.observations |= found
        return list(found.values())

    def _known(self, event_pages: set[str], names: set[str]) -> list[KnownEvent]:
        # A page may yet give a new day to an event that it put off some months ago.
        lately = date.fromordinal(max(1, self.since.toordinal() - LONGEST_DELAY))
        ids = self._matching(self._clued("home", lately), clues.c.clue, event_pages)
        ids |= self._matching(self._clued("name", self.since), clues.c.clue, names)
        found = load_known(self.connection, ids - self.known.keys())
        self.known |= {each.base.id: each for each in found}
        return found

    def _clued(self, kind: str, since: date) -> Select[Any]:
        """A corrected event counts whatever its days, as its pages may give it others."""
        is_recent = (func.coalesce(events.c.last_day, since) >= since) | events.c.uncorrected.is_not(None)
        recent = exists().where(events.c.id == clues.c.event_id, is_recent)
        return select(clues.c.event_id).where(clues.c.city == self.city, clues.c.kind == kind, recent)

    def _matching(self, query: Select[Any], column: ColumnElement[str], values: set[str]) -> set[Any]:
        return set(self.connection.scalars(query.where(among(column, values)))) if values else set()
