"""What a draft takes from the sections above it: a venue or hours given once for all."""

import re

from municipal.reading.events.drafting.drafts import Draft, Slot
from municipal.reading.events.drafting.labelled import slots_of
from municipal.reading.events.drafting.legends import hours_by_legend, parts_of_day
from municipal.reading.events.drafting.placing import read_venues
from municipal.reading.events.drafting.reading import Reading, names_below
from municipal.reading.events.drafting.unlabelled import place_line
from municipal.reading.events.layout.sections import Fact, Section
from municipal.reading.events.words.dated import starts_with_time
from municipal.reading.events.words.fields import DAY_FIELDS, PLACE_FIELDS, TIME_FIELDS, Field
from municipal.reading.events.words.phrases import ProseWords
from municipal.reading.events.words.venues import Venue, is_place
from municipal.reading.events.words.vocabulary import BRACKETED, without_mark

_MAY_GIVE_HOURS = TIME_FIELDS | {Field.WHEN, Field.VENUE}
_OTHER_HOURS = re.compile("申|受付|場合")
_STRAYS = PLACE_FIELDS | {Field.TIME}
_SETTING_OUT = re.compile("に集合|を出発")


def inherit(draft: Draft, reading: Reading) -> None:
    needs_hours = bool(draft.occurrences) and not draft.has_time
    if needs_hours and (parts := parts_of_day(draft.section)):
        draft.give_times(hours_by_legend(parts, draft.section, reading))
        needs_hours = False  # any other hours on the page may be the other half's
    for section in draft.section.lineage:
        if not draft.venue and section.facts:
            draft.venue = _venue_of(section, reading)
        if needs_hours and (hours := _hours_of(section, draft, reading)):
            draft.give_times(hours)
            needs_hours = False


def gather_strays(drafts: list[Draft], root: Section, reading: Reading) -> None:
    """On a page of one event, its only 場所 or 時間 is the event's, wherever the hierarchy hung it."""
    if all(draft.venue and draft.has_time for draft in drafts):
        return
    sections = [section for section in root.all() if _may_hold_strays(section, reading)]
    venues = [venue for section in sections if (venue := _venue_of(section, reading))]
    # 神楽宿 is no label that we know, but a place is all that stands under it.
    venues = venues or [
        v
        for s in sections
        if s.parent and len(s.loose) == 1 and not s.facts and (v := place_line(s, reading))
    ]
    hours = [(fact, section) for section in sections for fact in section.find(Field.TIME)]
    for draft in drafts:
        draft.venue = draft.venue or (venues[0] if len(venues) == 1 else None)
        if len(hours) == 1 and not draft.has_time:
            draft.give_times(slots_of(hours[0][0].text, hours[0][1], reading))


def _may_hold_strays(section: Section, reading: Reading) -> bool:
    """It has a place or hours but no days, and no heading under the page's title changes the subject."""
    has_place = len(section.loose) == 1 and is_place(without_mark(section.loose[0].text), reading.lexicons)
    if not (has_place or section.given.of_any(_STRAYS)) or section.given.of_any(DAY_FIELDS):
        return False
    return not any(title and reading.topic(title.text) for title in map(reading.title, section.lineage[:-1]))


def _venue_of(section: Section, reading: Reading) -> Venue | None:
    facts = section.find(Field.VENUE) or section.given.of_any(PLACE_FIELDS)
    venues = read_venues(facts[0].values, reading) if len(facts) == 1 else []
    return venues[0] if venues else None


def _lines_for(draft: Draft, fact: Fact, reading: Reading) -> str:
    """Of hours given class by class or hall by hall, the ones for this draft."""
    names = [title.name for title in names_below(draft, None, reading)[:1]] + (
        [draft.venue.name] if draft.venue else []
    )
    own = [value.words for value in fact.values[:50] if any(name in value.words for name in names)]
    return "\n".join(own) if own and len(fact.values) > 1 else fact.text


def _hours_of(section: Section, draft: Draft, reading: Reading) -> list[Slot]:
    if section is not draft.section:
        for fact in section.given.of_any(_MAY_GIVE_HOURS):
            if slots := slots_of(_lines_for(draft, fact, reading), section, reading):
                return slots
    if section is not draft.section and not (draft.section.in_table and section in draft.section.lineage[:4]):
        return []
    texts = [line.text for line in section.loose[:8] if _tells_the_hour(line.text, reading)]
    texts += [
        value.words
        for fact in section.find(Field.CONTENT)
        for value in fact.values[:1]
        if starts_with_time(value.words)
    ]
    return next((slots[:1] for text in texts if (slots := slots_of(text, section, reading))), [])


def _tells_the_hour(text: str, reading: Reading) -> bool:
    is_announced = "時" in text and (
        reading.lexicons.derive(ProseWords).hold.search(text) or _SETTING_OUT.search(text)
    )
    return bool(is_announced and not _OTHER_HOURS.search(text)) or starts_with_time(BRACKETED.sub("", text))
