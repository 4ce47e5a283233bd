"""An approval is a copy of an event's facts. It stands until they change, and a sitting until it is off."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from municipal.folding import identity_key
from municipal.records.codec import from_plain, plain
from municipal.records.stored import Approval, StoredEvent, in_time

Facts = Mapping[str, Any]  # as JSON holds them

_FACTS = ("name", "venue", "status", "url", "occurrences", "details", "cells", "evidence")


def facts_of(event: StoredEvent) -> dict[str, Any]:
    return {name: plain(getattr(event, name)) for name in _FACTS}


def with_facts(event: StoredEvent, facts: Facts) -> StoredEvent:
    return replace(from_plain(StoredEvent, plain(event) | dict(facts)), distance_km=event.distance_km)


def approval_of(event: StoredEvent, facts: Facts) -> Approval:
    is_same = _compared(event) == _compared(with_facts(event, facts))
    return Approval.CURRENT if is_same and not event.warnings else Approval.OUTDATED


def as_approved(event: StoredEvent, facts: Facts) -> StoredEvent | None:
    """Less each sitting that has since been called off or moved. None if that leaves nothing."""
    approved = with_facts(event, facts)
    standing = {in_time(each) for each in approved.occurrences}
    days = {in_time(each): each.id for each in event.occurrences if in_time(each) in standing}
    if not days or _has_moved(approved, event):
        return None
    kept = (replace(each, id=days[in_time(each)]) for each in approved.occurrences if in_time(each) in days)
    return replace(approved, occurrences=tuple(kept), doubtful=False, confirmed=True)


def held_against_rereading(shown: StoredEvent, reread: StoredEvent) -> dict[str, Any]:
    """Corrections that keep the approved days and venue: the user saw the very page that was read again."""
    if shown.approval is not Approval.CURRENT:
        return {}
    held: dict[str, Any] = {"venue": shown.venue} if shown.venue != reread.venue else {}
    if shown.occurrences and _times(shown) != _times(reread):
        held["occurrences"] = plain(shown.occurrences)
    return held


def _has_moved(approved: StoredEvent, event: StoredEvent) -> bool:
    pairs = (approved.venue, event.venue), (approved.details.address, event.details.address)
    return any(old and new and identity_key(old) != identity_key(new) for old, new in pairs)


def _times(event: StoredEvent) -> list[object]:
    return [each.when for each in event.occurrences]


def _compared(event: StoredEvent) -> dict[str, Any]:
    """Other evidence for the same facts is no change, nor is a sitting's id or what its year rests on."""
    days = [(in_time(each), each.full) for each in event.occurrences]
    return facts_of(event) | {"occurrences": days, "evidence": None}
