"""One event, as a group of observations has it now."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from operator import attrgetter
from typing import Any

from municipal.folding import identity_key
from municipal.reconcile.doubt import LOW_CONFIDENCE
from municipal.reconcile.groups import Group
from municipal.reconcile.notices import at_new_venue, gravest, overall, with_notices
from municipal.reconcile.observations import Observation, Origin
from municipal.reconcile.schedule import in_order, schedule
from municipal.reconcile.spans import is_among, share_a_day
from municipal.reconcile.statements import DETAIL_NAMES
from municipal.records.events import Details, Event, Quote
from municipal.records.occurrences import Occurrence

_detail_values = attrgetter(*DETAIL_NAMES)


@dataclass(frozen=True, eq=False)
class Draft:
    event: Event
    sources: tuple[Observation, ...]  # the one that speaks for the event first
    equals: tuple[Observation, ...]  # those with as good a claim to give its name and URL
    names: frozenset[str]
    homes: frozenset[str]
    days: frozenset[date]  # by which a stored event may know it
    is_over: bool

    @cached_property
    def venue_key(self) -> str:
        return identity_key(self.event.venue or "")


def draft(group: Group, today: date) -> Draft:
    if len(group.members) == 1 and not (group.echoes or group.moved_out or group.members[0].is_notice):
        return _as_said(group.members[0], today)
    linked = {each.home for each in group.members if each.points_elsewhere}
    standing = {each: _standing(each, linked, group) for each in group.members}
    ranked = sorted(group.members, key=lambda each: (standing[each], each.order))
    dated = sorted(ranked, key=_doubt_of_days)
    sources = (*ranked, *sorted(set(group.echoes) - set(ranked), key=lambda each: each.order))
    held = [each for each in schedule(dated, today) if not is_among(each, group.moved_out)]
    occurrences = with_notices(_without_deadline(held, dated), sources)
    face = ranked[0]
    witnesses = [each for each in dated if each is dated[0] or share_a_day(each, dated[0])]
    surest = max(witnesses, key=lambda each: each.event.confidence).event
    event = Event(
        name=face.event.name,
        occurrences=tuple(occurrences),
        venue=next((each.event.venue for each in ranked if each.event.venue), None),
        status=overall(occurrences) if occurrences else gravest(each.event.status for each in sources),
        date_text=None if occurrences else next(filter(None, (e.event.date_text for e in dated)), None),
        moved_from=tuple(sorted({day for each in ranked for day in each.event.moved_from})),
        url=face.own_url,
        details=_details([*ranked, *(each for each in sources[len(ranked) :] if each.is_first_hand)]),
        evidence=_evidence(sources),
        confidence=surest.confidence,
        reasons=surest.reasons,
    )
    # A day that the page overrules still identifies the event while it is to come.
    days = {day for each in ranked for day in each.days if day >= today}
    return Draft(
        at_new_venue(event, ranked),
        sources,
        equals=tuple(each for each in ranked if standing[each][0] == standing[face][0]),
        names=frozenset(each.name_key for each in ranked),
        homes=frozenset(home for each in sources for home in (each.home, each.stated_home)),
        days=frozenset((*days, *event.moved_from, *(each.start_date for each in occurrences))),
        is_over=max((each.last_date for each in occurrences), default=today) < today,
    )


def _as_said(only: Observation, today: date) -> Draft:
    """Most events have one source, and nothing to weigh."""
    event = only.event
    occurrences = tuple(in_order(event.occurrences))
    date_text = None if occurrences else event.date_text
    return Draft(
        replace(event, occurrences=occurrences, date_text=date_text, url=only.own_url),
        sources=(only,),
        equals=(only,),
        names=frozenset([only.name_key]),
        homes=frozenset([only.home, only.stated_home]),
        days=only.days,
        is_over=(only.last_day or today) < today,
    )


def _without_deadline(days: list[Occurrence], dated: Sequence[Observation]) -> list[Occurrence]:
    """Where the page names only the last day to apply, a calendar's entry that ends then is that deadline."""
    if dated[0].is_first_hand:
        return days
    deadlines = {each.event.details.deadline for each in dated if each.is_first_hand and not each.days}
    return [each for each in days if each.last_date not in deadlines]


def _standing(
    each: Observation, linked: set[str], group: Group
) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """Lower is better. First its authority: the event's own page, the latest news. Then what breaks a tie."""
    event = each.event
    authority = (
        each in group.attached,
        event.confidence < LOW_CONFIDENCE,
        not each.is_first_hand,
        -each.revision,
    )
    return authority, (
        each.address not in linked,
        each.is_notice,
        not each.points_elsewhere and each.origin is Origin.CALENDAR,
        not event.venue,
        _detail_values(event.details).count(None),
        -event.confidence,
    )


def _doubt_of_days(each: Observation) -> tuple[bool, ...]:
    """Days that a page states beat a calendar's range, even if their year is a guess."""
    return not each.event.occurrences, each.is_only_listed, not each.is_sure_of_its_days


def _details(ranked: Sequence[Observation]) -> Details:
    if len(ranked) == 1:
        return ranked[0].event.details
    by_field = zip(*(_detail_values(each.event.details) for each in ranked), strict=True)
    firsts: list[Any] = [next((value for value in values if value is not None), None) for values in by_field]
    return Details(*firsts)


def _evidence(sources: Sequence[Observation]) -> tuple[Quote, ...]:
    """Segments are numbered in the first source, so quotes from the others carry no number."""
    quotes = list(sources[0].event.evidence)
    for other in sources[1:]:
        quoted = {quote.field for quote in quotes}
        quotes += [
            replace(quote, segment=None) for quote in other.event.evidence if quote.field not in quoted
        ]
    return tuple(quotes)
