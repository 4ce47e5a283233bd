"""Drafts from dates that have no label: alone on a line, beside a name, or in a sentence."""

import re

from municipal.reading.dates import Schedule, mentions_date, mentions_day, mentions_time
from municipal.reading.events.drafting.drafts import Basis, Draft, slots_in
from municipal.reading.events.drafting.labelled import drafts_from_facts
from municipal.reading.events.drafting.prose import drafts_from_prose
from municipal.reading.events.drafting.reading import Reading
from municipal.reading.events.layout.lines import Line
from municipal.reading.events.layout.sections import Fact, Facts, Section, Text, joined
from municipal.reading.events.words.dated import is_mere_date, starts_with_day, starts_with_time
from municipal.reading.events.words.fields import DAY_FIELDS, Field, Label
from municipal.reading.events.words.phrases import read_remainder
from municipal.reading.events.words.status import find_status
from municipal.reading.events.words.titles import NAMING_KINDS, Title, TitleKind, read_title
from municipal.reading.events.words.topics import last_event_word
from municipal.reading.events.words.venues import Venue, is_note, is_place, read_venue
from municipal.reading.events.words.vocabulary import (
    QUOTED,
    WEEKDAY,
    sentences,
    without_brackets,
    without_mark,
)

_POLITE = re.compile(
    r"ます|です|ません|ました|ください|ましょう|する$|される$|した$|ている$|ていた$|開催(?:[。!]|$)|実施(?:[。!]|$)"
)
_ISSUE_DATE = re.compile(r"日\)? ?(?:号|発行|放送|更新|掲載|現在|時点)")
_TRAILING_SENTENCE = re.compile(r" [^ ]{0,60}(?:ます|ください).*")
_REMARK_AFTER_ITEM = re.compile(r"(?:※(?<=.{11})| →(?<=.{12})(?!\s?[\d令])).*")
# 1月9日 10時~ 中央公園
_TERSE_HOURS = re.compile(r"[^ぁ-ん]*\d[時:][^ぁ-ん]* ")
_PARTICLE = re.compile("[をがはに]")
_MORE_THAN_A_PLACE = re.compile(r"\d[日時]|[、:をがは]|問|発信|担当|発行")
_MAX_ITEM_LENGTH = 200


def unlabelled_drafts(section: Section, reading: Reading) -> list[Draft]:
    if not section.loose and not (section.head and mentions_date(section.head.words)):
        return []
    bare: list[Text] = []
    drafts: list[Draft] = []
    after_date = bool(section.head and is_mere_date(section.head.words))
    for line in section.loose:
        if not mentions_date(line.text):
            continues = starts_with_time(line.text) or (after_date and is_place(line.text, reading.lexicons))
            if continues and drafts and not bare and drafts[-1].basis is Basis.ITEM and after_date:
                _complete_item(drafts[-1], Text(line.text, line.index), reading)
            elif continues and (bare or section.head):
                bare.append(Text(line.text, line.index))
            after_date = after_date and continues
        elif not mentions_day(line.text):
            after_date = False
        elif _is_prose(line, reading):
            drafts += drafts_from_prose(line, section, reading)
            after_date = False
        else:
            after_date = _read_dated_line(line, section, bare, drafts, reading)
    found = _from_bare(section, bare, reading)
    for draft in found:
        draft.own_title = draft.own_title or _name_under_date(section, reading)
        # A heading gives the day, and a sentence under it the hour and place.
        for spoken in (d for d in drafts if d.basis is Basis.SENTENCE and d.days() == draft.days()):
            draft.give_times(spoken.slots)
            draft.venue = draft.venue or spoken.venue
    return found + drafts


def _name_under_date(section: Section, reading: Reading) -> Title | None:
    """The quoted name that is all that follows a date."""
    if not (section.head and is_mere_date(section.head.words)) or len(section.children) > 1:
        return None
    first = Text(section.loose[0].text, section.loose[0].index) if section.loose else None
    name = first or (section.children[0].head if section.children else None)
    is_quoted = name and QUOTED.fullmatch(without_brackets(name.words))
    return read_title(*name, reading.lexicons) if name and is_quoted else None


def _is_prose(line: Line, reading: Reading) -> bool:
    """Whether its first date is in a full sentence, and not in a newsletter's clipped style."""
    if is_note(line.text, reading.lexicons):
        return True
    if starts_with_day(line.text) and _TERSE_HOURS.match(line.text):
        return False
    dated = next((sentence for sentence in sentences(line.text) if mentions_date(sentence)), line.text)
    dated = _REMARK_AFTER_ITEM.sub("", dated)
    return len(dated) > _MAX_ITEM_LENGTH or bool(_POLITE.search(dated) and _PARTICLE.search(dated))


def _read_dated_line(
    line: Line, section: Section, bare: list[Text], drafts: list[Draft], reading: Reading
) -> bool:
    if starts_with_day(line.text) and not find_status(line.text, reading.lexicons):
        line = line.with_text(_TRAILING_SENTENCE.sub("", line.text))
    if _is_link_to_news(line) and not mentions_time(line.text):
        return False
    schedule = reading.schedule(line.text, section)
    if not schedule.occurrences or _is_posting_date(line, schedule, reading):
        return False
    remainder = read_remainder(_REMARK_AFTER_ITEM.sub("", line.text), schedule, line.index, reading.lexicons)
    title = read_title(remainder.name, line.index, reading.lexicons, url=line.url)
    heading = reading.title(section)
    # Under a name of its own, what follows the only date describes it: 4月29日 9時 小学生4人
    describes = (
        heading
        and heading.kind in NAMING_KINDS
        and not title.ends_as_event
        and starts_with_day(line.text)
        and sum(mentions_date(other.text) for other in section.loose[:10]) == 1
    )
    if title.kind is TitleKind.SESSION or not title.name or describes:
        bare.append(Text(line.text, line.index))
    elif title.kind is not TitleKind.SLOGAN:
        draft = Draft(
            section, Basis.ITEM, [Text(line.text, line.index)], venue=remainder.venue, own_title=title
        )
        drafts.append(draft.take(schedule))
    return True


def _is_posting_date(line: Line, schedule: Schedule, reading: Reading) -> bool:
    if schedule.slots or _says_it_is_held(line):
        return False
    is_page_date = [o.start_date for o in schedule.occurrences] == [reading.base.page_date]
    return _is_link_to_news(line) or (is_page_date and not WEEKDAY.search(line.text))


def _is_link_to_news(line: Line) -> bool:
    """News lists date each link by when it was posted."""
    if not line.segment.links or _says_it_is_held(line):
        return False
    return line.segment.layout.is_link or not WEEKDAY.search(line.text) or starts_with_day(line.text)


def _says_it_is_held(line: Line) -> bool:
    return "開催" in line.text[:24] and not line.segment.layout.is_link


def _complete_item(draft: Draft, text: Text, reading: Reading) -> None:
    schedule = reading.schedule(text.words, draft.section)
    draft.give_times(slots_in(schedule))
    draft.venue = draft.venue or read_remainder(text.words, schedule, text.segment, reading.lexicons).venue


def _from_bare(section: Section, bare: list[Text], reading: Reading) -> list[Draft]:
    if section.head and not (bare and mentions_date(joined(bare))):
        before, after = _dates_in_heading(section, section.head, reading)
        bare = [*before, *bare, *after]
    if not bare:
        return []
    undated = [fact for fact in section.facts if fact.field not in DAY_FIELDS or not mentions_date(fact.text)]
    return drafts_from_facts(
        section, Facts([Fact(Label(Field.WHEN, ""), bare), *undated]), reading, Basis.BARE
    )


def _dates_in_heading(section: Section, head: Text, reading: Reading) -> tuple[list[Text], list[Text]]:
    """The days that a heading gives, and the place beside them."""
    if not mentions_day(head.words) or _ISSUE_DATE.search(head.words):
        return [], []
    schedule = reading.schedule(head.words, section)
    if not schedule.occurrences:
        return [], []
    is_announced = schedule.slots or WEEKDAY.search(head.words) or "開催" in head.words
    if not is_announced and schedule.occurrences[-1].last_date <= reading.written:
        return [], []  # a dateline
    if schedule.moved_to or schedule.deadline or schedule.excluded:
        return [head], []
    place = read_remainder(head.words, schedule, head.segment, reading.lexicons).venue
    days = " ".join(head.words[start:end] for start, end in schedule.spans)
    return [Text(days, head.segment)], [Text(place.name, head.segment)] if place else []


def place_line(section: Section, reading: Reading) -> Venue | None:
    """A line near the top of a section that holds only a place."""
    for line in section.loose[:4]:
        text = without_mark(line.text)
        if line.segment.layout.is_link or not is_place(text, reading.lexicons):
            continue
        if not (last_event_word(text, reading.lexicons) or _MORE_THAN_A_PLACE.search(text)):
            venue = read_venue(text, line.index, reading.lexicons)
            return venue and venue._replace(stated=False)
    return None
