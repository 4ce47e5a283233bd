"""One row for each venue: a hall's rooms and spellings share it, and all that is known of the place."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, Row, bindparam, delete, select, text, update

from municipal.places.place_names import Name, address_key, aliases, area_of, name_of
from municipal.reconcile.observations import indexed
from municipal.records.places import Point, Precision
from municipal.registry import Government, stored_as
from municipal.store.queries.nearest import in_space
from municipal.store.schema import UNPLACED, events, venues
from municipal.store.sql import among, insert_all

T = TypeVar("T")

_MOST_PAGES = 0.75  # the share that must agree on an address, for it to serve the events that state none
_SAME_PLACE = 1.0  # km
_SAID = select(*events.c["id", "venue_id", "venue", "address", "stated_lat", "stated_lon"])
_SAID = _SAID.add_columns(events.c.rejected, events.c.uncorrected)
_SAID_AT = _SAID.where(among(events.c.venue_id))
_SET_VENUE = update(events).where(events.c.id == bindparam("event_id"))
NOWHERE: dict[str, Any] = dict.fromkeys(("lat", "lon", "x", "y", "z", "precision", "source"))


class PointSource(StrEnum):
    """Who gave a venue's point, the most trusted first."""

    USER = "user"
    PAGE = "page"
    FACILITY_PAGE = "facility_page"
    OPEN_DATA = "open_data"


class _VenueMention(NamedTuple):
    event_id: str
    venue_id: int | None
    written: str | None
    name: Name
    address: str | None
    point: Point | None


def at(point: Point, source: PointSource, precision: Precision = Precision.EXACT) -> dict[str, Any]:
    return {"lat": point.lat, "lon": point.lon, "precision": precision, "source": source} | in_space(point)


def assign_venues(connection: Connection, city: str) -> None:
    """Give each new or rewritten event its venue, and settle again the venues of those names."""
    government = stored_as(city)
    unplaced = connection.execute(_SAID.where(events.c.city == city, text(UNPLACED)))
    by_key = indexed(_mentions(unplaced, government), lambda each: each.name.key)
    ours = select(venues).where(venues.c.city == city, among(venues.c.name_key, by_key))
    rows = indexed(connection.execute(ours), lambda row: row.name_key)
    housed: dict[tuple[str, str], list[_VenueMention]] = {}  # by the name and area of their venue
    added = []
    for key, mentions in sorted(by_key.items()):
        held = {row.area: row for row in rows.get(key, ())}
        ids = [row.id for row in held.values()]
        if len(ids) == 1 and all(_only_repeats(each, rows[key][0]) for each in mentions):
            housed[key, rows[key][0].area] = mentions
            continue
        mentions += _mentions(connection.execute(_SAID_AT, {"ids": ids}) if ids else (), government)
        groups = _by_area(sorted(mentions, key=lambda each: each.event_id), held, government)
        added += [values | {"city": city} for values in _settle(connection, groups, held)]
        housed |= {(key, area): alike for area, alike in groups.items()}
    insert_all(connection, venues, added)
    moves = [
        {"event_id": each.event_id, "venue_id": row.id}
        for row in connection.execute(ours)
        for each in housed.get((row.name_key, row.area), ())
        if each.venue_id != row.id
    ]
    if moves:
        connection.execute(_SET_VENUE, moves)


def _mentions(rows: Iterable[Sequence[Any]], government: Government) -> Iterable[_VenueMention]:
    for event_id, venue_id, written, address, lat, lon, is_rejected, before in rows:
        name, point = name_of(written or "", government), None if lat is None else Point(lat, lon)
        if before:  # what the page says of the place is void if the user has moved it
            was = name_of(before.get("venue") or "", government)
            is_moved = bool(was and was.key and name and was.key != name.key)
            is_readdressed = address != before["details"].get("address")
            address = None if is_rejected or (is_moved and not is_readdressed) else address
            point = None if is_rejected or is_moved or is_readdressed else point
        if name and (name.key or address or point):
            yield _VenueMention(event_id, venue_id, written, name, address, point)


def _only_repeats(mention: _VenueMention, venue: Row[Any]) -> bool:
    """Then it changes no vote, and the venue's other events, of all the years, need not be read."""
    point = Point(venue.lat, venue.lon) if venue.source == PointSource.PAGE else None
    said = mention.written, mention.name.facility, mention.address, mention.point
    return said == (venue.written, venue.name, venue.stated_address, point)


def _by_area(
    mentions: Sequence[_VenueMention], held: dict[str, Row[Any]], government: Government
) -> dict[str, list[_VenueMention]]:
    """Namesakes are told apart by their addresses, and then by their maps."""
    if not mentions[0].name.key:
        return indexed(mentions, lambda each: address_key(each.address or "") or _area_at(each.point))
    areas = {address: area_of(address or "", government) for address in {each.address for each in mentions}}
    votes = Counter(filter(None, (areas[each.address] for each in mentions)))
    agreed = [area for area, count in votes.items() if count >= _MOST_PAGES * votes.total()]
    corrected = [area for area, row in held.items() if row.source == PointSource.USER]
    main = next(iter(agreed or corrected), "")
    found: dict[str, list[_VenueMention]] = {}
    for area, alike in indexed(mentions, lambda each: areas[each.address] or main).items():
        usual = _commonest(each.point for each in alike)
        for each in alike:
            is_apart = usual and each.point and each.point.km_to(usual) > _SAME_PLACE
            found.setdefault(area + _area_at(each.point) if is_apart else area, []).append(each)
    return found


def _area_at(point: Point | None) -> str:
    return f"@{point.lat:.3f},{point.lon:.3f}" if point else ""


def _settle(
    connection: Connection, groups: dict[str, list[_VenueMention]], held: dict[str, Row[Any]]
) -> list[dict[str, Any]]:
    """Updates and deletes the venues of one name. Returns the rows that are to be added."""
    new, spare = groups.keys() - held.keys(), held.keys() - groups.keys()
    if len(new) == len(spare) == 1 and "" in new | spare:  # it has gained or lost its address
        held[new.pop()] = held.pop(spare.pop())
    for area in spare:
        if held[area].source != PointSource.USER:
            connection.execute(delete(venues).filter_by(id=held[area].id))
    added = []
    for area, mentions in groups.items():
        row = held.get(area)
        values = {"area": area, "name_key": mentions[0].name.key, **_learned(mentions, row)}
        if row is None:
            added.append(values)
        elif not values.items() <= row._mapping.items():
            connection.execute(update(venues).filter_by(id=row.id), values)
    return added


def _learned(mentions: Sequence[_VenueMention], row: Row[Any] | None) -> dict[str, Any]:
    address, point = _commonest(each.address for each in mentions), _commonest(m.point for m in mentions)
    values: dict[str, Any] = {"name": _commonest(each.name.facility for each in mentions) or ""}
    spellings = [text for text, _ in Counter(each.written for each in mentions).most_common() if text]
    values["written"] = next(filter(aliases, spellings), "".join(spellings[:1]))  # brackets may locate it
    is_readdressed = row is None or row.stated_address != address
    if is_readdressed:
        values |= {"stated_address": address, "address": address}
    if row and row.source == PointSource.USER:
        return values
    if point:
        return values | at(point, PointSource.PAGE)
    return values | NOWHERE if row is None or is_readdressed or row.source == PointSource.PAGE else values


def _commonest(values: Iterable[T | None]) -> T | None:
    return next((value for value, _ in Counter(filter(None, values)).most_common(1)), None)
