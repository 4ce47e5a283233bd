"""Puts all that an event's pages and notices say has changed through the resolver, the oldest first."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from municipal.changes import apply, apply_to_all, warned
from municipal.changes.selection import days_of, select, spans_of
from municipal.reconcile.identity.clustering import Group
from municipal.reconcile.identity.name_matching import ordinal
from municipal.reconcile.observations import Observation, SourceKind, indexed
from municipal.records.changes import Change, Effect, EventWarning, Sittings
from municipal.records.events import Event
from municipal.records.occurrences import Status

_EFFECTS = {Status.CANCELLED: Effect.CANCELLED, Status.POSTPONED: Effect.POSTPONED}


def with_news(event: Event, group: Group, today: date) -> list[Event]:
    """The event, and then any sittings that have left it for another venue."""
    events, unplaced = [event], []
    said = [each for each in (*group.members, *group.shared_mentions, *group.notices) if each.is_notice]
    on_page = indexed(said, lambda each: each.address)
    for notice in sorted(said, key=_in_turn):
        linked = _linked_news(notice, on_page)
        for change in _changes(notice, events[0], is_separate=notice in group.notices):
            if _is_outdated(change, notice, group) or any(_is_headline(change, e, event) for e in linked):
                continue
            # A summary leaves out its notice's days. One that comes later may mean the rest too.
            fuller = [each for each in linked if _lacks_days_of(change, each, event)]
            if any(each.seen >= notice.seen for each in fuller):
                continue
            is_in_doubt = _is_of_one_session(change, notice, event) or _is_taken_back(change, notice, group)
            placeable = [] if fuller or is_in_doubt else events
            if changed := apply_to_all(placeable, partial(_applied, change, notice)):
                events = changed
            elif (notice.last_day or today) >= today and not _is_revised_since(notice, group.members):
                unplaced.append(notice)
    warnings = [
        warning for each in (*group.members, *group.shared_mentions) for warning in each.event.warnings
    ]
    is_off = any(each.status is not Status.SCHEDULED for each in events[0].occurrences)
    unplaced += (each for each in group.possible_notices if is_off or not each.reinstates)
    if events[0].status is not Status.SCHEDULED:
        unplaced += _insisting(group.members, said)
    elif said:
        unplaced += _dissenting(group, events[0])
    doubts = (
        EventWarning(each.quote("status"), each.url, fits_several=each in group.contested_notices or None)
        for each in unplaced
    )
    warnings += sorted(doubts, key=lambda each: (each.url, each.text))
    for alike in indexed(warnings, lambda each: each.text).values():
        events = [warned(each, alike[0]) for each in events]
    return events


def _dissenting(group: Group, event: Event) -> Iterator[Observation]:
    """What says that the event is off, and may be the later word although other news has overruled it."""
    said = (*group.members, *group.notices)
    is_unannounced = all(each.changes_all for each in group.members)
    own = [each for each in group.members if each.is_first_hand and (each.announced or is_unannounced)]
    notice_pages = {each.address for each in said if each.is_separate_notice and each not in own}
    # A list's 【中止】 that leads to a notice is only its headline. Any other speaks for itself.
    marks = [
        each
        for each in (*said, *group.shared_mentions)
        if each.is_listed_as_off
        and notice_pages.isdisjoint(each.event_pages - {each.address})
        and _would_call_off(each, event)
    ]
    if any(each.reinstates for each in group.notices):
        # Its own page or a list may be behind, or may have called it off again without changing a word.
        yield from (each for each in own if each.event.status in _EFFECTS)
        yield from marks
    elif moves := [(each.dated, each.seen) for each in said if each.gives_new_days]:
        # Nothing tells whether a 中止 came before a move of the same date, or what a later mark refers to.
        dated, seen = max(moves)
        for each in (each for each in said if each.cancels):
            is_beside = not each.days and (each.dated, each.seen) == (dated, seen)
            if is_beside or (each in marks and (each.seen > seen or (each.seen == seen and not each.days))):
                yield each


def _insisting(members: Sequence[Observation], news: Sequence[Observation]) -> Iterator[Observation]:
    """The event is off, but its own page has it on, and nothing tells which is the later word."""
    for page in members:
        since = page.restored_on or (page.says_it_is_on and page.seen)
        if since and all(since >= each.seen for each in news):
            yield page


def _would_call_off(mark: Observation, event: Event) -> bool:
    outcomes = (_applied(change, mark, event) for change in _changes(mark, event, is_separate=False))
    return any(each.occurrences != event.occurrences for found in outcomes for each in found or ())


def _changes(notice: Observation, event: Event, *, is_separate: bool) -> Iterator[Change]:
    """A record that is marked as off, or moved, states changes too."""
    said = notice.event
    if notice.change:
        yield replace(notice.change, segment=None)  # its number is of another page
        return
    if said.moved_from and is_separate:  # else the event's schedule has it
        new_days = tuple(replace(each, status=Status.SCHEDULED) for each in said.occurrences)
        old_days = Sittings(tuple((day, day) for day in said.moved_from))
        yield Change(Effect.MOVED, notice.quote("date"), old_days, new_days=new_days)
    if notice.moves_venue and not notice.announced:
        days = Sittings(spans_of(said.occurrences))
        change = Change(Effect.NEW_VENUE, notice.quote("venue"), days, new_venue=said.venue)
        yield replace(change, new_address=said.details.address)
    if said.status in _EFFECTS and not said.occurrences:
        yield Change(_EFFECTS[said.status], notice.quote("status"))
    held = indexed(event.occurrences, lambda each: each.start_date)
    named = []
    for each in said.occurrences:
        status = said.status if each.status is Status.SCHEDULED else each.status
        of_day = held.get(each.start_date, [])
        # A whole period may be named by its first day, and only one of several sittings needs its hour.
        last = max(day.last_date for day in (each, *of_day)) if said.status is status else each.last_date
        named.append((status, each.start_time if len(of_day) > 1 else None, (each.start_date, last)))
    for (status, hour), spans in indexed(named, lambda each: each[:2]).items():
        if status in _EFFECTS:
            sittings = Sittings(tuple(span for *_, span in spans), hour=hour)
            yield Change(_EFFECTS[status], notice.quote("status"), sittings)


def _applied(change: Change, notice: Observation, event: Event) -> list[Event] | None:
    """News of no particular day leaves alone the days that were over by then."""
    is_under_way = any(each.start_date < notice.dated for each in event.occurrences)
    if change.sittings == Sittings() and change.effect in _EFFECTS.values() and is_under_way:
        change = replace(change, sittings=Sittings(since=notice.dated))
    return apply(event, change)


def _is_of_one_session(change: Change, notice: Observation, event: Event) -> bool:
    """「第3回 切り絵講座は中止」, with no day, may be about one of the course's."""
    is_numbered = bool(ordinal(notice.name_key)) and ordinal(notice.name_key) not in ordinal(event.name)
    return is_numbered and change.sittings == Sittings() and len(event.occurrences) > 1


def _is_taken_back(change: Change, notice: Observation, group: Group) -> bool:
    """The event's own page has since put those days on again. A notice of just some of them still holds."""
    for page in group.members if change.effect in _EFFECTS.values() else ():
        if page.restored_on and page.restored_on > notice.seen and page is not notice:
            meant = set(days_of(select(page.event.occurrences, change.sittings).meant))
            if meant == page.restored or (meant and meant < page.restored and notice.is_listed_as_off):
                return True
    return False


def _is_outdated(change: Change, notice: Observation, group: Group) -> bool:
    """Another of the event's pages has had the later word."""
    others = [each for each in group.members if each is not notice]
    if change.effect is Effect.NEW_VENUE:
        return any(each.venue_revised and each.venue_revised >= notice.seen for each in others)
    days = {first for first, _ in change.sittings.days}
    is_vague = not days and change.effect in (Effect.POSTPONED, Effect.MOVED)
    if (is_vague or change.effect is Effect.NEW_HOURS) and _is_revised_since(notice, others):
        return True
    movers = (each for each in (*others, *group.notices) if each is not notice and each.event.moved_from)
    moves = [each.recency for each in movers if days.issubset(each.event.moved_from)]
    if not moves or change.effect not in _EFFECTS.values():
        return False
    # A calendar's 中止 on the old day says only that nothing is on then.
    is_own_word = notice.is_first_hand or notice.origin is SourceKind.NOTICE
    return not is_own_word or notice.recency < max(moves)


def _linked_news(notice: Observation, on_page: Mapping[str, list[Observation]]) -> list[Observation]:
    """The news on the pages that a change links to. Of notices that link in a ring, the first stands."""

    def targets(link: Observation) -> list[Observation]:
        addresses = link.event_pages - {link.address} if link.change else ()
        return [each for address in addresses for each in on_page.get(address, ())]

    return [each for each in targets(notice) if _in_turn(each) < _in_turn(notice) or not targets(each)]


def _is_headline(link: Change, page: Observation, event: Event) -> bool:
    """「工作教室の中止について」 as a link is only its page's headline, however late the list was read.

    A sentence may cancel a second time and link to the first, but cannot put off a day that was left.
    """
    if _tells_of_move(link, page):
        return link.subject.is_link_text or bool(link.sittings.days)
    return link.subject.is_link_text and _repeats(link, page, event)


def _tells_of_move(link: Change, page: Observation) -> bool:
    left = page.event.moved_from
    names_no_other = all(any(first <= day <= last for day in left) for first, last in link.sittings.days)
    return link.effect is Effect.POSTPONED and bool(left) and names_no_other


def _repeats(link: Change, page: Observation, event: Event) -> bool:
    meant = set(select(event.occurrences, link.sittings).meant)
    return any(
        link.sittings == told.sittings
        or (meant and meant.issubset(select(event.occurrences, told.sittings).meant))
        for told in _alike(link, page, event)
    )


def _lacks_days_of(link: Change, page: Observation, event: Event) -> bool:
    """A day struck off on the event's own page is no reason to doubt a link that calls off all of it."""
    is_vaguer = link.sittings == Sittings() and page.is_separate_notice and any(_alike(link, page, event))
    return _tells_of_move(link, page) or (is_vaguer and not _repeats(link, page, event))


def _alike(link: Change, page: Observation, event: Event) -> Iterator[Change]:
    """The page's changes to the same effect, unless the link gives some other day, hour or venue."""
    for told in _changes(page, event, is_separate=True):
        pairs = zip(_outcome(link), _outcome(told), strict=True)
        if all(not ours or ours == theirs for ours, theirs in pairs):
            yield told


def _outcome(change: Change) -> tuple[object, ...]:
    return change.effect, spans_of(change.new_days), change.new_venue, change.new_start, change.new_end


def _in_turn(notice: Observation) -> tuple[object, ...]:
    return notice.recency, notice.order


def _is_revised_since(notice: Observation, members: Sequence[Observation]) -> bool:
    return any(each.days_revised and each.days_revised >= notice.seen for each in members)
