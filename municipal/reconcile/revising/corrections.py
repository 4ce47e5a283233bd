"""The user's word, laid over what the pages say until they say something new."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from municipal.changes import overall_status
from municipal.changes.selection import Selection, select
from municipal.errors import MunicipalError
from municipal.reconcile.known import KnownEvent
from municipal.reconcile.merging.doubt import has_a_day, with_doubt
from municipal.reconcile.revising.approvals import approval_of, facts_of
from municipal.reconcile.revising.editions import identified
from municipal.records.changes import EventWarning, Sittings, WarningKind
from municipal.records.codec import DETAIL_NAMES, from_plain, plain
from municipal.records.events import Details
from municipal.records.occurrences import Occurrence, Status
from municipal.records.stored import StoredEvent, StoredOccurrence, in_time

Days = tuple[Occurrence, ...]

_INFERRED = ("category", "other_categories")  # by us, so a change in them is no news
_QUOTED_AS = {"occurrences": "date"}


def amended(known: KnownEvent, values: Mapping[str, Any], undo: Collection[str], today: date) -> KnownEvent:
    """With more corrections, less those in `undo`. To approve is to confirm, and to keep the result."""
    if not values.get("approved"):
        return _amended(known, values, undo)
    after = _amended(known, {**values, "confirmed": True}, undo)
    said = {name: value for name, value in after.corrections.items() if name != "approved"}
    facts = facts_of(corrected(replace(after, corrections=said), known.shown, today))
    return replace(after, corrections=said | {"approved": facts})


def _amended(known: KnownEvent, values: Mapping[str, Any], undo: Collection[str]) -> KnownEvent:
    """Confirming, or setting the status, ends warnings."""
    if undo and known.corrections.keys().isdisjoint(undo):
        raise MunicipalError(f"event {known.base.id} has no such correction to undo")
    given = dict(values)
    if "confirmed" in given and not (
        "occurrences" in given or known.shown.warnings or has_a_day(known.shown)
    ):
        raise MunicipalError(
            "the event has no settled day, so no list could show it; give its day with --date"
        )
    if "called_off" in given and "occurrences" not in given:
        for marked in from_plain(Days, given["called_off"]):
            if not _named(known.shown, marked).meant:
                raise MunicipalError(f"the event has no such sitting on {marked.start_date}")
        earlier = () if "called_off" in undo else known.corrections.get("called_off", ())
        given["called_off"] = [*earlier, *given["called_off"]]
    if given.keys() & {"confirmed", "status"} and (seen := _warnings(known.base, known.corrections | given)):
        given["dismissed"] = plain(seen)
    dropped = {*undo, *(known.overtaken if "confirmed" in given else ())}
    dropped |= {"called_off"} if given.keys() & {"occurrences", "status"} else set()
    said = {name: value for name, value in known.corrections.items() if name not in dropped}
    overtaken = {name: each for name, each in known.overtaken.items() if name in said.keys() - given}
    return replace(known, corrections=said | given, overtaken=overtaken)


def corrected(known: KnownEvent, shown: StoredEvent, today: date) -> StoredEvent:
    """`shown` is the last result, whose ids are kept."""
    base = known.base
    if not known.corrections:
        return base
    said = {name: value for name, value in known.corrections.items() if name not in known.overtaken}
    details = plain(base.details) | {name: said[name] for name in DETAIL_NAMES if name in said}
    simple = {name: said[name] for name in ("name", "venue", "url", "rejected", "confirmed") if name in said}
    dismissed = from_plain(tuple[EventWarning, ...], said.get("dismissed", ()))
    warnings = [each for each in dict.fromkeys(_warnings(base, said)) if each not in dismissed]
    warnings += dict.fromkeys(known.overtaken[name] for name in sorted(known.overtaken))
    cells = tuple(said.get("cells", {}).items())
    event = replace(
        base, details=from_plain(Details, details), cells=cells, warnings=tuple(warnings), **simple
    )
    if "occurrences" in said:
        days = sorted(set(from_plain(Days, said["occurrences"])), key=in_time)
        event = replace(event, date_text=None, confidence=1.0, reasons=())
        event = with_doubt(_on_days(event, [_as_pages_mark(each, base) for each in days], shown))
    if "status" in said:
        status = Status(said["status"])
        event = replace(event, status=status, occurrences=_set_status(event, status, shown, today))
    for marked in from_plain(Days, said.get("called_off", ())):
        meant, others = _named(event, marked)
        if meant:
            days = sorted([*others, *(replace(each, status=marked.status) for each in meant)], key=in_time)
            event = replace(_on_days(event, days, shown), status=overall_status(days))
    event = replace(event, doubtful=False) if event.confirmed and has_a_day(event) else event
    return replace(event, approval=approval_of(event, said["approved"])) if "approved" in said else event


def _named(event: StoredEvent, day: Occurrence) -> Selection:
    sittings = Sittings(((day.start_date, day.last_date),), hour=day.start_time)
    return select(event.occurrences, sittings)


def overtaken(known: KnownEvent, base: StoredEvent, today: date) -> dict[str, EventWarning]:
    """The corrections of fields on which the pages, in `base`, now say something new and something else."""
    if not known.corrections or base.status is Status.UNLISTED:
        return {}
    old, new, shown = (_claims(each, today) for each in (known.base, base, known.shown))
    url = next((each for each in base.sources if each not in known.base.sources), base.url)
    return {
        name: _newer_word(base, _QUOTED_AS.get(name, name), url)
        for name in known.corrections.keys() & new.keys()
        if new[name] not in (None, [], old.get(name), shown.get(name))
    }


def news_for_original(before: StoredEvent, after: StoredEvent, original: StoredEvent) -> dict[str, Any]:
    """A duplicate that the user merged away keeps its own pages, whose news must reach the original."""
    old = set(map(in_time, before.occurrences))
    off = [each for each in after.occurrences if each.status.is_off and in_time(each) not in old]
    dropped = {each.when for each in before.occurrences} - {each.when for each in after.occurrences}
    is_moved = before.venue != after.venue or dropped
    warnings = [each for each in after.warnings if each not in before.warnings]
    if off or is_moved:
        field = "status" if off else "date" if before.venue == after.venue else "venue"
        warnings.append(replace(_newer_word(after, field, after.url), kind=WarningKind.UNPLACED))
    called_off = [each for each in off if _named(original, each).meant]
    news = {
        "news_of_duplicates": (*original.warnings, *warnings) if warnings else (),
        "called_off": called_off,
    }
    return {name: plain(tuple(value)) for name, value in news.items() if value}


def _warnings(base: StoredEvent, said: Mapping[str, Any]) -> tuple[EventWarning, ...]:
    """Days that the user gave stay when the pages call the event off, but need another look."""
    is_off = "occurrences" in said and base.status.is_off
    warnings = (*base.warnings, *from_plain(tuple[EventWarning, ...], said.get("news_of_duplicates", ())))
    return (*warnings, _newer_word(base, "status", base.url)) if is_off else warnings


def _newer_word(base: StoredEvent, field: str, url: str) -> EventWarning:
    quotes = {quote.field: quote.text for quote in base.evidence}
    return EventWarning(quotes.get(field, base.name), url, WarningKind.OVERTAKEN)


def _claims(event: StoredEvent, today: date) -> dict[str, Any]:
    coming = [each for each in event.occurrences if each.last_date >= today]
    # To be unlisted, and to be back, is no news of the event's state.
    states = {(day.start_date, day.status.replace(Status.UNLISTED, Status.SCHEDULED)) for day in coming}
    return {name: getattr(event.details, name) for name in DETAIL_NAMES if name not in _INFERRED} | {
        "name": event.name,
        "venue": event.venue,
        "occurrences": [each.when for each in coming],
        "status": sorted(states) or (None if event.occurrences else event.status),
    }


def _on_days(event: StoredEvent, days: list[Occurrence], shown: StoredEvent) -> StoredEvent:
    return replace(event, occurrences=tuple(identified(event.id, days, shown.occurrences)))


def _as_pages_mark(day: Occurrence, base: StoredEvent) -> Occurrence:
    """A page can still cancel an event whose days the user gave."""
    of_day = [each for each in base.occurrences if each.start_date == day.start_date]
    same = [each for each in of_day if each.start_time == day.start_time] or of_day
    status = overall_status(same) if same else base.status
    return replace(day, status=status, full=same[0].full if same else None)


def _set_status(
    event: StoredEvent, status: Status, shown: StoredEvent, today: date
) -> tuple[StoredOccurrence, ...]:
    """Days that are past keep the status that they were shown with, unless the event is over altogether."""
    past = {each.id: each.status for each in shown.occurrences if each.last_date < today}
    if len(past) == len(shown.occurrences) and shown.status is not status:
        past = {}
    return tuple(replace(each, status=past.get(each.id, status)) for each in event.occurrences)
