"""Which lines may hold news, and which part of each is read."""

import re
from collections.abc import Iterator

from municipal.folding import fold
from municipal.reading.dates import mentions_date
from municipal.reading.events.lines import Line
from municipal.reading.events.news.revisions import is_no_sitting, labelled, struck, venues_by_sitting
from municipal.reading.events.news.scopes import Scopes
from municipal.reading.events.news.sentences import SentenceReader
from municipal.reading.events.news.sittings import SittingReader, names_sittings
from municipal.reading.events.news.statements import NewsWords, Statement
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.words.fields import CHANGE_FIELDS, CORE_FIELDS, DAY_FIELDS, PLACE_FIELDS, Field
from municipal.reading.events.words.vocabulary import CIRCLED
from municipal.records import Effect, Status

_KEYED = re.compile(f"(?:{CIRCLED}[・、と]?)+(?:[はを]|の[回み])")  # ③④は中止
_NOT_THE_EVENT = (Field.APPLY, Field.CONTACT, Field.FEE, Field.AUDIENCE, Field.CAPACITY)


def lines_with_news(sheet: Sheet) -> list[Line]:
    words = sheet.lexicons.derive(NewsWords)
    changed = {line for line in sheet.lines if line.field in CHANGE_FIELDS}  # labelled 変更前 or 変更後
    found: list[Line] = []
    for line in sheet.lines:
        if _may_be_news(line, changed, words) or (found and found[-1].index == line.index and line.label):
            found.append(line)
    return [line for line in found if not _is_under_a_rule(line, sheet)]


def _may_be_news(line: Line, changed: set[Line], words: NewsWords) -> bool:
    if line.segment.layout.struck or (line.cell and is_no_sitting(line, words)):
        return True
    if line.label and line.field in PLACE_FIELDS and names_sittings(line.text):
        return True
    if line.label and changed and not changed.isdisjoint((line, *line.ancestors[:2])):
        return True
    return words.may_be_news(line.text, is_sentence=line.is_sentence or "。" in line.segment.text)


def _is_under_a_rule(line: Line, sheet: Sheet) -> bool:
    """What stands under 雨天の場合, 昨年の様子, 申込 or 託児 is about that."""
    words = sheet.lexicons.derive(NewsWords)
    is_a_note = line.position > line.holder + 1 and (
        line.field is not Field.APPLY or words.aspect.search(line.text[:4])
    )
    is_its_own = line.is_sentence or is_a_note
    if line.field in _NOT_THE_EVENT and line.is_value and not is_its_own:
        return True
    heads = [each.text for each in line.ancestors if not (each.is_title or each.is_sentence or each.has_day)]
    heads += [line.label.word] if line.label and line.is_value else []
    if cell := line.cell:
        if cell.is_header and cell.in_grid and not line.has_day and not cell.row:
            return True
        heads += [*cell.column_headers, *(each.text for each in sheet.row_of(line)[:1] if not each.has_day)]
    return any(words.heads_a_rule.search(head) and not any(words.status.declared(head)) for head in heads)


def statements_in(lines: list[Line], sheet: Sheet, scopes: Scopes) -> Iterator[tuple[Statement, str | None]]:
    """Each with the address that it links to, if it is a link to another page."""
    words = sheet.lexicons.derive(NewsWords)
    days = SittingReader(sheet, scopes.by_day)
    reader = SentenceReader(sheet, days, scopes.names_in(lines))
    for line in lines:
        is_entry = line in scopes.at
        text = _text_of(line, is_entry=is_entry)
        if line.segment.layout.struck and (is_entry or line.field in CORE_FIELDS):
            is_name = any(draft.name.line is line for draft in scopes.at.get(line, ()))
            yield from ((each, None) for each in struck(line, sheet, days, is_name=is_name))
        elif line.field in PLACE_FIELDS:
            yield from ((each, None) for each in venues_by_sitting(line, sheet, days))
        for link in () if is_entry or line.is_title else line.segment.links:
            if words.status.news.search(label := fold(link.text)) and label in text:
                text = text.replace(label, "_", 1)
                yield from ((each, link.url) for each in reader.read(label, line))
        after = sheet.lines[line.position + 1 : line.position + 2]
        if after and after[0].index == line.index and _is_prose_with_label(after[0]):
            text += "、" * (not text.endswith("。")) + after[0].text  # 延期し、|振替日は2月6日です
        for each in reader.read(text, line, *(each.text for each in after if each.tie != "own")):
            is_of_days = each.change.effect not in (Effect.NEW_VENUE, Effect.NEW_HOURS)
            if not (is_of_days and _is_read_as_a_date(line, scopes)):
                yield each, None
    yield from ((each, None) for each in labelled(lines, sheet, days))


def _text_of(line: Line, *, is_entry: bool) -> str:
    """Without its label or bullet, and without what is struck through and replaced."""
    is_whole = _KEYED.match(line.text) or (line.field in PLACE_FIELDS and _is_prose_with_label(line))
    text = rest = line.text if is_whole else line.value or line.text
    for part in line.segment.layout.struck:
        rest = rest.replace(part, " ", 1)
    is_day_of_the_note = mentions_date(text) and not mentions_date(rest) and not line.is_value
    text = text if is_day_of_the_note else rest
    is_note = line.starts_with_day and not is_entry  # and is about that day
    return text[:1] + text[1:].replace("※", "は", 1) if is_note else text


def _is_prose_with_label(line: Line) -> bool:
    return bool(line.label and line.is_sentence and f"{line.label.word}は" in line.text)


def _is_read_as_a_date(line: Line, scopes: Scopes) -> bool:
    """The date grammar knows better which day of 「9日、16日(中止)、23日」 is off, and reads 休館日."""
    if line.field is Field.CLOSED and (line.is_value or not (line.value or line in scopes.at)):
        return True
    if line.is_sentence and not (line.is_value and line.field in DAY_FIELDS - CHANGE_FIELDS):
        return False
    if line in scopes.giving_days_off:
        return True
    dates = (span for spans in scopes.at.get(line, {}).values() for span in spans if span.line is line)
    return any(
        each.excluded or any(day.status is not Status.SCHEDULED for day in each.occurrences)
        for each in (span.schedule for span in dates)
    )
