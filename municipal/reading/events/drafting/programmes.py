"""Days under other days: the meetings of a course, the programme of a festival, or events of their own."""

from collections.abc import Callable
from datetime import date

from municipal.reading.events.drafting.drafts import Basis, Draft, at_hours, with_slots
from municipal.reading.events.drafting.reading import Reading, names_below
from municipal.reading.events.layout.sections import Section
from municipal.reading.events.words.titles import NAMING_KINDS, TitleKind

# An event this short has a programme; a longer one has related events of their own.
_FESTIVAL_DAYS = 4


def combine(section: Section, own: list[Draft], below: list[Draft], reading: Reading) -> list[Draft]:
    """The events of a section that has days of its own, and drafts below it."""
    days = set[date]().union(*(draft.days() for draft in own))
    undated = [draft for draft in below if not draft.occurrences and not draft.unsettled]
    dated = [draft for draft in below if draft.occurrences]
    if _is_faint(section, own, reading):
        elsewhen = {draft.own_title or draft.section for draft in dated if not draft.days() & days}
        if len(elsewhen) > 1:
            return below
    if not _is_one_event(section, own[0], reading):
        return _under_a_date(section, own, undated, dated, reading)
    inside, outside = _partition(dated, lambda draft: draft.days() <= days)
    strong = min(own[0].basis, Basis.PERIOD)
    outside = [draft for draft in outside if draft.basis >= strong or _is_announced(draft, section, reading)]
    meetings = [draft for draft in inside + outside if _is_unnamed(draft, section, reading)]
    if _meetings_say_more(meetings, own, days):
        for draft in meetings:
            draft.give_times(own[0].slots[:1])
        return meetings + [draft for draft in outside if not _is_unnamed(draft, section, reading)]
    labelled = [draft for draft in inside if draft.basis is Basis.LABEL]
    if labelled and own[0].is_called_off and all(names_below(d, section, reading) for d in labelled):
        return own + labelled + outside  # what goes ahead though the festival does not
    if labelled and _only_sums_up(section, own[0], inside, reading):
        return dated
    same_day, parts = _partition(undated, lambda d: bool(d.section.head and "同日" in d.section.head.words))
    outside += _on_days_of(own[0], same_day)
    _learn_from_programme(own, parts + inside, section, reading)
    has_related = len(days) > _FESTIVAL_DAYS and _is_period(own)
    related = [
        draft
        for draft in inside
        if has_related and draft.basis >= Basis.BARE and draft.days() != days
        if not _is_unnamed(draft, section, reading)
    ]
    return _at_each_venue(own, undated, section, reading) + related + outside


def _partition(drafts: list[Draft], test: Callable[[Draft], bool]) -> tuple[list[Draft], list[Draft]]:
    passed: list[Draft] = []
    failed: list[Draft] = []
    for draft in drafts:
        (passed if test(draft) else failed).append(draft)
    return passed, failed


def _is_unnamed(draft: Draft, section: Section, reading: Reading) -> bool:
    return all(title.is_topic for title in names_below(draft, section, reading))


def _only_sums_up(section: Section, lead: Draft, inside: list[Draft], reading: Reading) -> bool:
    """Whether unlabelled days at the top merely repeat the labelled ones below."""
    if lead.basis >= Basis.PERIOD or (lead.venue and lead.has_time and len(inside) > 1):
        return False
    days = lead.days()
    if (
        _is_long(lead)
        and lead.basis is Basis.BARE
        and all(names_below(d, section, reading) and d.days() != days for d in inside)
    ):
        return False  # an exhibition, with its talks below
    return not _has_parts(section, lead, [draft for draft in inside if draft.basis is Basis.LABEL], reading)


def _is_announced(draft: Draft, section: Section, reading: Reading) -> bool:
    """Whether unlabelled days come with an event's name, and with an hour or a place."""
    names = names_below(draft, section, reading)
    return bool(
        names
        and names[0].ends_as_event
        and (draft.has_time or draft.venue)
        and (draft.venue or not draft.own_title)
    )


def _is_faint(section: Section, own: list[Draft], reading: Reading) -> bool:
    """A date in a heading that names no event, with no hour or place: a newsletter's day of issue, say."""
    title = reading.title(section)
    return own[0].basis < Basis.PERIOD and not (
        own[0].venue or own[0].has_time or (title and title.ends_as_event)
    )


def _has_parts(section: Section, whole: Draft, parts: list[Draft], reading: Reading) -> bool:
    """Whether labelled drafts are items of the event that a lead sentence announces, and not it again."""
    title = reading.title(section)
    if not (title and title.ends_as_event and whole.venue):
        return False
    names = [names_below(part, section, reading) for part in parts]
    return all(
        named
        and named[0].ends_as_event
        and named[0].name not in title.name
        and title.name not in named[0].name
        for named in names
    )


def _is_period(drafts: list[Draft]) -> bool:
    return any(o.end_date for draft in drafts for o in draft.occurrences)


def _is_one_event(section: Section, draft: Draft, reading: Reading) -> bool:
    """Whether a section with days is an event, and not a day or a list that has events under it."""
    title = reading.title(section)
    if draft.own_title or (title and title.kind in NAMING_KINDS):
        return True
    return draft.basis >= Basis.PERIOD and draft.venue is not None


def _under_a_date(
    section: Section, own: list[Draft], undated: list[Draft], dated: list[Draft], reading: Reading
) -> list[Draft]:
    titles = map(reading.title, section.lineage[1:])
    above = next((title for title in titles if title and title.kind is not TitleKind.SESSION), None)
    if above and above.kind is TitleKind.EVENT and not any(draft.basis is Basis.LABEL for draft in dated):
        _learn_from_programme(own, undated + dated, section, reading)
        return _at_each_venue(own, undated, section, reading)
    title = reading.title(section)
    if title and title.kind is TitleKind.PLACE and not above:
        return dated or own
    return _on_days_of(own[0], undated) + dated or own


def _on_days_of(dated: Draft, undated: list[Draft]) -> list[Draft]:
    """Give the days of one draft to others, which keep any hours of their own."""
    untimed = list(dict.fromkeys(at_hours(o, None, None) for o in dated.occurrences))
    for draft in undated:
        draft.occurrences = with_slots(untimed, draft.slots) if draft.slots else list(dated.occurrences)
        draft.when, draft.basis = dated.when, dated.basis
    return undated


def _meetings_say_more(meetings: list[Draft], own: list[Draft], days: set[date]) -> bool:
    """A table of meetings under a course's first and last day is its real schedule."""
    if not meetings or max(draft.basis for draft in meetings) < min(own[0].basis, Basis.LABEL):
        return False
    covered = set().union(*(draft.days() for draft in meetings))
    return min(covered) <= min(days) and max(covered) >= max(days)


def _learn_from_programme(own: list[Draft], parts: list[Draft], section: Section, reading: Reading) -> None:
    slots = [part.slots[0] for part in parts if part.slots]
    places = [part.venue for part in parts if part.venue]
    for draft in own:
        if slots and not draft.has_time and not _is_long(draft):
            ends = [end for _, end in slots if end]
            is_one_programme = all(names_below(part, section, reading) for part in parts if part.slots)
            first = min(slots, key=lambda slot: slot[0])
            draft.give_times(
                [(first[0], max(ends, default=None) if first[1] else None)] if is_one_programme else slots
            )
        if places and not draft.venue and not _is_long(draft) and not _venue_rows(parts, section, reading):
            draft.venue = places[0]._replace(stated=False)


def _is_long(draft: Draft) -> bool:
    return _is_period([draft]) and len(draft.days()) > _FESTIVAL_DAYS


def _venue_rows(parts: list[Draft], section: Section, reading: Reading) -> list[Draft]:
    """Rows or subsections that give only another venue for the same event."""
    rows = [
        part for part in parts if part.venue and not part.occurrences and _is_unnamed(part, section, reading)
    ]
    return rows if len({row.venue.name for row in rows if row.venue}) > 1 else []


def _at_each_venue(own: list[Draft], undated: list[Draft], section: Section, reading: Reading) -> list[Draft]:
    rows = [] if own[0].venue else _venue_rows(undated, section, reading)
    return _on_days_of(own[0], rows) or own
