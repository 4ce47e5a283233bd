"""Drafts from the labelled facts of one section: 日時, 時間, 場所 and their kin."""

import dataclasses
import re
from datetime import date

from municipal.reading.dates import mentions_date, mentions_day
from municipal.reading.events.drafting.drafts import Basis, Draft, Slot, days_of, slots_in
from municipal.reading.events.drafting.meetings import meetings_among
from municipal.reading.events.drafting.placing import read_venues, split_by_number, split_by_venue
from municipal.reading.events.drafting.reading import Reading
from municipal.reading.events.layout.sections import Fact, Facts, Section, Text, joined
from municipal.reading.events.words.dated import starts_with_day
from municipal.reading.events.words.fields import (
    CHANGE_FIELDS,
    CORE_FIELDS,
    DAY_FIELDS,
    PLACE_FIELDS,
    Field,
    Label,
)
from municipal.reading.events.words.status import marked_status
from municipal.reading.events.words.titles import read_title
from municipal.reading.events.words.venues import is_place
from municipal.reading.events.words.vocabulary import HOUR
from municipal.records import Kind, Status

_MONTH_RANGE = re.compile(
    r"(?:(?:令和)?\d{1,4}年)?\d{1,2}月?(?:~|から)(?:(?:令和)?\d{1,4}年)?\d{1,2}月(?!\d)"
)
_PROSE = re.compile("[ぁ-ん※]")
_DAY = re.compile(r"\d ?[日/]")
_ON_WEEKDAYS = re.compile("[の週].曜")
_OTHER_DAY_LABELS = {Field.PERIOD: Basis.PERIOD, Field.TIME: Basis.BARE, Field.MEETING_POINT: Basis.BARE}


def may_give_days(facts: Facts) -> bool:
    if not facts.by_field.keys().isdisjoint(DAY_FIELDS):
        return True
    return any(mentions_day(fact.text) for fact in facts.of_any(CORE_FIELDS))


def drafts_from_facts(
    section: Section, facts: Facts, reading: Reading, basis: Basis = Basis.LABEL
) -> list[Draft]:
    if facts.by_field.keys().isdisjoint(CORE_FIELDS):
        return []
    has_many_names = len(section.find(Field.NAME)) > 1
    drafts = []
    for run in meetings_among(facts):
        found = _read_run(section, run, reading, basis)
        if has_many_names and (names := run.of(Field.NAME)):
            for draft in found:
                draft.own_title = read_title(*names[0].values[0], reading.lexicons)
        drafts += found
    return drafts


def _read_run(section: Section, run: Facts, reading: Reading, basis: Basis) -> list[Draft]:
    if section.in_table and not run.of_any(PLACE_FIELDS) and run.of(Field.TIME):
        run = Facts(_as_days_with_place(fact, run, reading) for fact in run)
    draft = _dated(section, run, reading, basis)
    meeting_points = run.values(Field.MEETING_POINT)
    venue_lines = _new_places(run, reading) or run.values(Field.VENUE) or meeting_points
    time_text = _time_text(run)
    if not (draft.when or venue_lines or time_text):
        return []
    venues = read_venues(venue_lines, reading) or read_venues(meeting_points, reading)
    draft.venue = venues[0] if venues else None
    drafts = split_by_number(draft, time_text, venue_lines, reading) or split_by_venue(
        draft, venue_lines, reading
    )
    if not drafts:
        drafts = [draft]
        for venue in venues[1:]:
            drafts.append(dataclasses.replace(draft.copy(), venue=venue))
    for each in drafts:
        _give_times(each, time_text, reading)
    return drafts


def _new_places(run: Facts, reading: Reading) -> list[Text]:
    """変更後 may give a new venue as well as, or in place of, new days."""
    given = run.values(Field.NEW_WHEN)
    return given and [
        text for text in given if is_place(text.words, reading.lexicons) and not mentions_date(text.words)
    ]


def _time_text(run: Facts) -> str:
    if times := run.of(Field.TIME) or run.of(Field.RECEPTION):
        return "\n".join(map(_labelled_text, times))
    return "\n".join([text for fact in run.of_any(PLACE_FIELDS) if HOUR.search(text := fact.text)])


def _as_days_with_place(fact: Fact, run: Facts, reading: Reading) -> Fact:
    """A cell of hours that also names a hall, read with its row's days."""
    if fact.field is not Field.TIME or not is_place(fact.text.rpartition(" ")[2], reading.lexicons):
        return fact
    days = run.values(Field.WHEN)
    return Fact(
        Label(Field.WHEN, ""),
        [Text(f"{day.words} {hours.words}", day.segment) for day in days[:1] for hours in fact.values],
    )


def _labelled_text(fact: Fact) -> str:
    """Its text with the label, where the date grammar needs that to tell 開演 from 開場."""
    word = fact.label.word
    return f"{word} {fact.text}" if len(word) == 2 and word.startswith("開") else fact.text


def _dated(section: Section, run: Facts, reading: Reading, basis: Basis) -> Draft:
    when, struck = _apart_from_struck(run.values(Field.WHEN), reading)
    draft = _scheduled(section, when, reading, basis)
    _narrow_to_listed_days(draft, reading)
    for field, weaker in _OTHER_DAY_LABELS.items():
        if draft.occurrences:
            break
        more = run.values(field)
        if more and (field is Field.PERIOD or starts_with_day(more[0].words)):
            draft = _scheduled(section, more + when, reading, basis if when else min(basis, weaker))
    if draft.unsettled and not draft.occurrences and (bounds := _bounds_above(section, reading)):
        bounded = _scheduled(section, [bounds, *when], reading, basis)
        draft = bounded if bounded.occurrences and not any(o.end_date for o in bounded.occurrences) else draft
    if not (struck or run.of_any(CHANGE_FIELDS)):
        return draft
    old, new = struck + run.values(Field.OLD_WHEN), run.values(Field.NEW_WHEN)
    return _moved(draft, _scheduled(section, old, reading, basis), _scheduled(section, new, reading, basis))


def _narrow_to_listed_days(draft: Draft, reading: Reading) -> None:
    """Under 1月~3月の火曜日, a list of some of those Tuesdays is the schedule."""
    if len(draft.when) < 2 or not _ON_WEEKDAYS.search(draft.when[0].words) or draft.is_called_off:
        return
    rest = joined(draft.when[1:])
    listed = {(day.month, day.day) for day in days_of(reading.schedule(rest, draft.section).occurrences)}
    kept = [o for o in draft.occurrences if (o.start_date.month, o.start_date.day) in listed]
    if len(listed) > 1 and kept and not _PROSE.search(rest):
        rule = days_of(reading.schedule(draft.when[0].words, draft.section).occurrences)
        draft.occurrences = kept if days_of(kept) < rule else draft.occurrences


def _moved(draft: Draft, old: Draft, new: Draft) -> Draft:
    """The days of a notice that gives 変更前 or 変更後."""
    if new.occurrences:
        whole, old_days = draft if draft.occurrences else old, old.days()
        moved = [o for o in whole.occurrences if not old_days or o.start_date in old_days]
        whole.slots = whole.slots or old.slots
        whole.move(new.occurrences, list(dict.fromkeys(moved + old.occurrences)))
        whole.when = new.when
        return whole
    if old.occurrences and draft.occurrences:
        draft.moved_from += sorted(old.days() - draft.days())
    return old if old.occurrences and not draft.occurrences else draft


def _bounds_above(section: Section, reading: Reading) -> Text | None:
    """The months or period, given higher up, within which a weekly or monthly rule holds."""
    for above in section.lineage:
        if above is not section and (periods := above.find(Field.PERIOD)):
            return periods[0].values[0]
        if above.head and (months := _MONTH_RANGE.search(above.head.words)):
            return Text(months[0], above.head.segment)
    return None


def _scheduled(section: Section, when: list[Text], reading: Reading, basis: Basis) -> Draft:
    draft = Draft(section, basis, when)
    return draft.take(reading.schedule(joined(when), section)) if when else draft


def _apart_from_struck(when: list[Text], reading: Reading) -> tuple[list[Text], list[Text]]:
    """Dates that are struck out are old ones, if others stand beside them."""
    if not reading.struck:
        return when, []
    kept, struck = [], []
    for words, segment in when:
        for piece in reading.struck.get(segment, ()):
            if piece in words and marked_status(words, reading.lexicons) is not Status.CANCELLED:
                struck.append(Text(piece, segment))
                words = words.replace(piece, " ", 1).strip(" →⇒")
        kept.append(Text(words, segment))
    return (kept, struck) if struck and any(_DAY.search(text.words) for text in kept) else (when, [])


def _give_times(draft: Draft, time_text: str, reading: Reading) -> None:
    if time_text and not draft.has_time:
        schedule = reading.schedule(time_text, draft.section)
        own_days = schedule.occurrences and days_of(schedule.occurrences) == draft.days()
        if own_days and all(o.start_time for o in schedule.occurrences):
            draft.occurrences = list(schedule.occurrences)
        draft.give_times(slots_in(schedule))
    draft.give_times(draft.slots[:1])
    head = draft.section.head
    if draft.section.in_table and head and "~" in head.words and len(draft.occurrences) == 1:
        _run_until(draft, reading.schedule(head.words, draft.section).until)


def _run_until(draft: Draft, last: date | None) -> None:
    """A list by day gives an event under its first day, with the last beside the name: 古本市(~9日)."""
    first = draft.occurrences[0]
    if last and last > first.last_date:
        draft.occurrences = [dataclasses.replace(first, end_date=last, kind=Kind.PERIOD)]


def slots_of(text: str, section: Section, reading: Reading) -> list[Slot]:
    return slots_in(reading.schedule(text, section))
