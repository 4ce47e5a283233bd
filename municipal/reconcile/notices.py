"""Cancellation, postponement and a new venue: what any source says holds against all that say nothing."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import product

from municipal.folding import identity_key
from municipal.reconcile.likeness import MOST_RIVALS
from municipal.reconcile.observations import Observation
from municipal.reconcile.spans import hours_agree
from municipal.records.events import Event
from municipal.records.occurrences import Kind, Occurrence, Status
from municipal.records.stored import in_time

_GRAVITY = (Status.SCHEDULED, Status.POSTPONED, Status.CANCELLED)
_PLACE_FIELDS = ("venue", "address")


def gravest(statuses: Iterable[Status]) -> Status:
    return max(statuses, key=_GRAVITY.index, default=Status.SCHEDULED)


def overall(occurrences: Iterable[Occurrence]) -> Status:
    """An event stands while any of its days does."""
    return min((each.status for each in occurrences), key=_GRAVITY.index, default=Status.SCHEDULED)


def with_notices(days: list[Occurrence], sources: Sequence[Observation]) -> list[Occurrence]:
    """`days` come in order, and so does the result."""
    notices = [each for each in sources if each.is_notice]
    if not notices:
        return days
    days = _on_named_days(days, notices)
    if called_off := _cancelled_after_moving(notices):
        days = [_marked(each, Status.CANCELLED) if each.start_date in called_off else each for each in days]
    for status, since in _undated(notices, sources):
        days = [_marked(each, status) if each.last_date >= since else each for each in days]
    return sorted(set(days), key=in_time)


def at_new_venue(event: Event, ranked: Sequence[Observation]) -> Event:
    """A notice of a new venue holds until we see a page change after it."""
    news = [each for each in ranked if each.venue_key and (each.moves_venue or each.revision)]
    if not any(each.moves_venue for each in news):
        return event
    latest = max(news, key=lambda each: (each.seen, each.moves_venue, each.dated))
    if latest.venue_key == identity_key(event.venue or ""):
        return event
    quotes = [quote for quote in event.evidence if quote.field not in _PLACE_FIELDS]
    quotes += [
        replace(quote, segment=None) for quote in latest.event.evidence if quote.field in _PLACE_FIELDS
    ]
    details = replace(event.details, address=latest.event.details.address)
    return replace(event, venue=latest.event.venue, details=details, evidence=tuple(quotes))


def _cancelled_after_moving(notices: Sequence[Observation]) -> set[date]:
    """The new days of a move, where a page that still gives the old day has since cancelled the event.

    A calendar's 中止 on the old day says only that nothing is on then.
    """
    moves = [each for each in notices if each.event.moved_from]
    cancellations = [each for each in notices if each.is_first_hand and each.event.status is Status.CANCELLED]
    return {
        day
        for move, cancellation in product(moves[:MOST_RIVALS], cancellations[:MOST_RIVALS])
        if _recency(cancellation) > _recency(move) and cancellation.days.issuperset(move.event.moved_from)
        for day in move.days
    }


def _recency(notice: Observation) -> tuple[date, date, bool]:
    return notice.dated, notice.seen, notice.announced


def _undated(notices: Sequence[Observation], sources: Sequence[Observation]) -> Iterator[tuple[Status, date]]:
    """What notices that name no day declare, and from when."""
    undated = [each for each in notices if not each.event.occurrences]
    if cancelled := [each.dated for each in undated if each.event.status is Status.CANCELLED]:
        yield Status.CANCELLED, min(cancelled)
    # 「延期します」 is done with once a page has given the new day.
    dated = [each for each in sources if each.event.occurrences]
    moves = [
        date.max if each.event.moved_from else each.dated
        for each in dated
        if each.event.moved_from or each.revision
    ]
    postponed = [each.dated for each in undated if each.event.status is Status.POSTPONED]
    if postponed and max(postponed) > max(moves, default=date.min):
        yield Status.POSTPONED, max(postponed)


def _on_named_days(days: list[Occurrence], notices: Sequence[Observation]) -> list[Occurrence]:
    days = list(days)
    starts = [each.start_date for each in days]
    periods = [each for each in days if each.kind is Kind.PERIOD][:MOST_RIVALS]
    closed_days = []
    for notice, named in ((each, day) for each in notices for day in each.event.occurrences):
        status = gravest((named.status, notice.event.status))
        if status is Status.SCHEDULED:
            continue
        # One day of a period is struck off alone, unless the whole event is.
        whole = notice.event.status is not Status.SCHEDULED or named.end_date is not None
        covered = range(bisect_left(starts, named.start_date), bisect_right(starts, named.last_date))
        places = [place for place in covered if whole or days[place].end_date is None]
        for place in _at_its_hour(places, days, named):
            days[place] = _marked(days[place], status)
        if not places and any(each.start_date <= named.start_date <= each.last_date for each in periods):
            closed_days.append(replace(named, status=status))
    return days + closed_days


def _at_its_hour(places: list[int], days: list[Occurrence], named: Occurrence) -> list[int]:
    """Of several sittings, the one that is named; all of them if none is."""
    exact = [place for place in places if named.start_time and days[place].start_time == named.start_time]
    return exact or [place for place in places if hours_agree(days[place], named)] or places


def _marked(occurrence: Occurrence, status: Status) -> Occurrence:
    graver = gravest((occurrence.status, status))
    return occurrence if graver is occurrence.status else replace(occurrence, status=graver)
