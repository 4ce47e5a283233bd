"""Records as JSON holds them, and back."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from datetime import date, datetime, time
from functools import cache, partial
from operator import methodcaller
from typing import Any

from municipal.records.events import Details, Event, Quote
from municipal.records.occurrences import Kind, Occurrence, Status, YearSource
from municipal.records.stored import StoredEvent, StoredOccurrence

DETAIL_NAMES = tuple(field.name for field in fields(Details))
_SCALARS = (str, int, float)


def plain(value: Any) -> Any:
    """Any of our records as lists, objects, text and numbers. A field at None is left out."""
    kind: type = type(value)
    return _converter(kind)(value)


@cache
def _converter(kind: type) -> Callable[[Any], Any]:
    if is_dataclass(kind):
        return partial(_as_object, [field.name for field in fields(kind)])
    if issubclass(kind, tuple):
        return lambda values: list(map(plain, values))
    if issubclass(kind, frozenset):
        return lambda values: list(map(plain, sorted(values)))
    if issubclass(kind, time):
        return methodcaller("isoformat", "minutes")
    return methodcaller("isoformat") if issubclass(kind, date) else lambda value: value


def _as_object(names: list[str], record: object) -> dict[str, Any]:
    said = {}
    for name in names:
        if (value := getattr(record, name)) is not None:
            said[name] = value if isinstance(value, _SCALARS) else plain(value)
    return said


def event_from(said: dict[str, Any]) -> Event:
    return Event(
        name=said["name"],
        occurrences=tuple(map(occurrence_from, said.get("occurrences", ()))),
        venue=said.get("venue"),
        status=Status(said["status"]),
        date_text=said.get("date_text"),
        moved_from=tuple(map(date.fromisoformat, said.get("moved_from", ()))),
        url=said.get("url"),
        details=details_from(said["details"]),
        evidence=tuple(Quote(**quote) for quote in said.get("evidence", ())),
        confidence=said["confidence"],
        reasons=tuple(said.get("reasons", ())),
    )


def details_from(said: dict[str, Any]) -> Details:
    values: dict[str, Any] = said | {"deadline": _day(said.get("deadline"))}
    return Details(**values)


def occurrence_from(said: dict[str, Any]) -> Occurrence:
    return Occurrence(
        date.fromisoformat(said["start_date"]),
        _day(said.get("end_date")),
        _time(said.get("start_time")),
        _time(said.get("end_time")),
        Kind(said["kind"]),
        Status(said["status"]),
        YearSource(said["year_source"]),
    )


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None


def _time(text: str | None) -> time | None:
    return time.fromisoformat(text) if text else None


def stored_event_from(said: dict[str, Any]) -> StoredEvent:
    event = event_from(said)
    shared = ("name", "venue", "status", "date_text", "details", "evidence", "confidence", "reasons")
    days = zip(said.get("occurrences", ()), event.occurrences, strict=True)
    return StoredEvent(
        **{name: getattr(event, name) for name in shared},
        **{name: said[name] for name in ("id", "city", "url", "doubtful", "sequence")},
        first_seen=datetime.fromisoformat(said["first_seen"]),
        updated_at=datetime.fromisoformat(said["updated_at"]),
        occurrences=tuple(stored_occurrence(held["id"], day) for held, day in days),
        sources=tuple(said.get("sources", ())),
    )


def stored_occurrence(occurrence_id: str, day: Occurrence) -> StoredOccurrence:
    when = (day.start_date, day.end_date, day.start_time, day.end_time)
    return StoredOccurrence(occurrence_id, *when, day.kind, day.status, day.year_source)
