"""One event after all that its page says of it, the most particular first."""

import re
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from municipal.changes import apply, apply_to_all, overall_status, warned
from municipal.changes.selection import select, spans_of
from municipal.folding import identity_key
from municipal.reading.events.grouping import Draft
from municipal.reading.events.lines import Line
from municipal.reading.events.news.scopes import Meant
from municipal.reading.events.news.sittings import names_sittings
from municipal.reading.events.news.statements import OFF, Force, NewsWords, Statement
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.spans.date_span import days_of
from municipal.reading.events.words.vocabulary import overlap
from municipal.records import Change, Effect, Event, EventWarning, Quote, Sittings, Status

_RULE = re.compile(r"毎|曜(?!日?\))")
_ROUTINE = (Force.BESIDE, Force.BREAK)  # a break on days that are not the event's is no news


def with_news(event: Event, draft: Draft, said: list[Meant], sheet: Sheet) -> list[Event]:
    """The event, and then any sittings that have left it for another venue."""
    events, unplaced, placed = [event], list[Change](), {Sittings()}
    is_explained = bool(event.moved_from) or any(o.status is not Status.SCHEDULED for o in event.occurrences)
    goes_ahead = [each for each in said if _is_general(each, Effect.REINSTATED)]
    is_given = event.moved_from or any(
        e.statement.change.new_days or e.statement.change.new_start for e in said
    )
    for meant in sorted(said, key=_generality):
        statement = _by_day(meant.statement, event)
        statement = statement if is_given else _shifted(statement, event)
        is_unsure = statement.shift and not (is_given or statement.change.sittings.days)
        unplaced += [statement.change] if is_unsure else []  # the page's day may be the new one already
        change, force = statement.change, statement.force
        if force is Force.VAGUE:
            is_cleared = any(each.breadth < meant.breadth for each in goes_ahead)
            is_summary = is_explained and (change.sittings in placed or change.sittings.since)
            unplaced += [] if is_summary or is_cleared else [change]
        elif force is Force.ONLY:
            events, is_explained = [_only(each, change) for each in events], True
        elif force is Force.NO_SITTING or (force is Force.BREAK and _is_a_series(draft, event, change)):
            if _fills_a_cell(statement.line, sheet) or _is_a_series(draft, event, change):
                events = [kept for each in events for kept in _without(each, change.sittings)]
            elif change.subject.venue and select(event.occurrences, change.sittings).meant:
                unplaced.append(change)  # its hall is closed that day
        elif not events or (force is Force.IMPLIED and not _differs(event, statement, draft)):
            continue
        elif force is Force.UNTIL and (until := _until(events[0], change)):
            events[0] = until
        elif not _is_overruled(meant, events[0], goes_ahead, is_explained=is_explained):
            if changed := apply_to_all(events, partial(_applied, statement, sheet)):
                # A bare 予定どおり may be older than the 中止 that it undoes.
                is_unsure = change.effect is Effect.REINSTATED and force is Force.MARK
                unplaced += [change] * (is_unsure and events[0].status is not changed[0].status)
                events = changed
                placed.add(change.sittings)
                is_explained |= change.effect is not Effect.REINSTATED
            elif change.effect is not Effect.REINSTATED and not (force in _ROUTINE and change.sittings.days):
                unplaced.append(change)
    return _with_warnings(events, unplaced, sheet)


def _with_warnings(events: list[Event], unplaced: list[Change], sheet: Sheet) -> list[Event]:
    for change in unplaced if events else ():
        days = change.sittings.days
        is_dealt_with = days and all(
            last < sheet.base.anchor or last in events[0].moved_from for _, last in days
        )
        if not is_dealt_with and events[0].status is Status.SCHEDULED:
            events = [warned(each, EventWarning(change.quote, sheet.document.url)) for each in events]
    return events


def _by_day(statement: Statement, event: Event) -> Statement:
    """Sittings are numbered before any of them leaves for another venue."""
    change = statement.change
    is_numbered = change.effect is Effect.NEW_VENUE and change.sittings.numbers
    meant = select(event.occurrences, change.sittings).meant if is_numbered else []
    if not meant or len(spans_of(event.occurrences)) == 1:
        return statement
    return replace(statement, change=replace(change, sittings=Sittings(spans_of(meant))))


def _shifted(statement: Statement, event: Event) -> Statement:
    """1週間延期 counts from the one day that it means."""
    change, shift = statement.change, statement.shift
    meant = select(event.occurrences, change.sittings).meant if shift else []
    if not shift or len(meant) != 1 or meant[0].end_date:
        return statement
    [old] = meant
    if not shift.seconds:
        change = replace(
            change, effect=Effect.MOVED, new_days=(replace(old, start_date=old.start_date + shift),)
        )
    elif old.start_time:
        start = datetime.combine(old.start_date, old.start_time) + shift
        change = replace(change, effect=Effect.NEW_HOURS, new_start=start.time())
    else:
        return statement
    return replace(statement, change=change, force=Force.SAID)


def _only(event: Event, change: Change) -> Event:
    """2月10日は午前のみ開催 calls off the rest of that day, and 2月のみ開催 all other days."""
    sittings = change.sittings
    days = Sittings(sittings.days if sittings.hour or sittings.time_of_day else ())
    kept, others = select(select(event.occurrences, days).meant, sittings)
    for each in others if kept else ():
        off = replace(change, sittings=Sittings(spans_of([each]), hour=each.start_time))
        event = (apply(event, off) or [event])[0]
    return event


def _differs(event: Event, statement: Statement, draft: Draft) -> bool:
    """Whether it does more than repeat what the page gives."""
    change = statement.change
    if not select(event.occurrences, change.sittings).meant:
        return False
    if change.effect is Effect.NEW_VENUE:
        if names_sittings(event.venue or "") or statement.line is draft.venue.line:
            return True  # the whole list or sentence was taken for one venue
        old, new = identity_key(event.venue or ""), identity_key(change.new_venue or "")
        return new not in old and (change.sittings != Sittings() or not overlap(old, new))
    # Its own new day may have been taken for one more of the event's.
    is_own = change.sittings.days and any(link.date.line is statement.line for link in draft.links)
    return bool(is_own or not change.new_days or not days_of(change.new_days) <= days_of(event.occurrences))


def _until(event: Event, change: Change) -> Event | None:
    """The event with its period drawn out. None if it ends early, which calls days off."""
    if not (event.occurrences and change.sittings.since):
        return event
    *before, final = event.occurrences
    last = change.sittings.since - timedelta(1)
    if event.occurrences[0].start_date <= last < final.last_date:
        return None
    if not (final.end_date and final.end_date < last):
        return event  # a day before it starts is the end of something else
    quote = Quote("date", change.quote, change.segment)
    return replace(
        event, occurrences=(*before, replace(final, end_date=last)), evidence=(*event.evidence, quote)
    )


def _is_general(meant: Meant, *effects: Effect) -> bool:
    change = meant.statement.change
    return change.effect in effects and change.sittings == Sittings()


def _generality(meant: Meant) -> tuple[object, ...]:
    """Days are called off before they move, and a title may only sum up the rest."""
    force, effect = meant.statement.force, meant.statement.change.effect
    is_last = force is Force.VAGUE, _is_general(meant, *OFF), force is Force.BESIDE and effect in OFF
    return *is_last, list(Effect).index(effect) if effect not in OFF else 0, meant.breadth, force.value


def _is_overruled(meant: Meant, event: Event, goes_ahead: list[Meant], *, is_explained: bool) -> bool:
    statement = meant.statement
    change = statement.change
    if change.effect not in OFF:
        return False
    if change.sittings.days and all(first in event.moved_from for first, _ in change.sittings.days):
        return True
    if any(each.breadth < meant.breadth or each.statement.force is Force.SAID for each in goes_ahead):
        return True
    if statement.force is Force.BESIDE and event.status is not Status.SCHEDULED:
        return True
    if change.sittings != Sittings() or not is_explained:
        return False
    if change.effect is Effect.POSTPONED and event.moved_from:
        return True
    is_partly_off = len({each.status for each in event.occurrences}) > 1
    if meant.breadth > 1:
        return bool(is_partly_off or event.status is not Status.SCHEDULED or event.moved_from)
    return is_partly_off and statement.force is not Force.SAID


def _applied(statement: Statement, sheet: Sheet, event: Event) -> list[Event] | None:
    change = statement.change
    days, is_of_all = {each.start_date for each in event.occurrences}, change.sittings == Sittings()
    if change.effect in OFF and is_of_all and "本日" in change.quote and len(days) > 1:
        today = sheet.document.page_date
        return apply(event, replace(change, sittings=Sittings(((today, today),)))) if today else None
    if change.sittings.numbers and len(event.occurrences) == 1 and event.occurrences[0].end_date is None:
        is_own_number = max(change.sittings.numbers) > 2 and statement.names  # 第36回 counts the years
        change = replace(change, sittings=Sittings()) if is_own_number else change
    if len(new := days_of(change.new_days)) == 1 and is_of_all and new < days_of(event.occurrences[:1]):
        # One day within a period can only be its new start.
        first, new_first = event.occurrences[0].start_date, change.new_days[0].start_date
        is_its_start = first < new_first and sheet.lexicons.derive(NewsWords).start.search(change.quote)
        return _without(event, Sittings(((first, new_first - timedelta(1)),))) if is_its_start else None
    named = change.sittings.days
    if change.effect is Effect.POSTPONED and len(named) == len(days) == 1 and named[0][1] < min(days):
        change = replace(change, effect=Effect.MOVED, new_days=event.occurrences)  # the page has its new day
    return apply(event, change)


def _is_a_series(draft: Draft, event: Event, change: Change) -> bool:
    """Whether its days come from a rule or a period, and were not listed one by one."""
    has_rule = any(_RULE.search(link.date.text) for link in draft.links)
    return bool(change.sittings.days) and (has_rule or any(each.end_date for each in event.occurrences))


def _fills_a_cell(line: Line, sheet: Sheet) -> bool:
    is_alone = not any(each.shares_column(line) for each in sheet.row_of(line) if each is not line)
    return bool(line.cell and line.cell.in_grid and is_alone and not line.has_day)


def _without(event: Event, sittings: Sittings) -> list[Event]:
    kept = sorted(select(event.occurrences, sittings).others, key=lambda each: each.start_date)
    if kept:
        return [replace(event, occurrences=tuple(kept), status=overall_status(kept))]
    return [event] if len(days_of(event.occurrences)) > 1 else []
