"""Each record of a table as a section of its own, so that it is read like any other notice."""

import re

from municipal.reading.dates import mentions_date
from municipal.reading.events.layout.columns import MONTH, Column
from municipal.reading.events.layout.grids import Box
from municipal.reading.events.layout.sections import Fact, Section, Text
from municipal.reading.events.words.fields import CORE_FIELDS, DAY_FIELDS, Field, Label
from municipal.reading.events.words.titles import SESSION_NUMBER
from municipal.reading.events.words.topics import last_event_word
from municipal.reading.events.words.vocabulary import HOUR
from municipal.reading.text.lexicons import Lexicons

# 9, 9・16日 or 9(土): days whose month stands elsewhere
_DAYS = re.compile(r"\d{1,2}(?:[・,、 ]+\d{1,2})*(?: ?[日(]|(?P<bare>$))")
_DAY_AND_WEEKDAY = re.compile(r"^(\d+) ?\(")
_MAX_SHARED_CELLS = 20  # of a row, that each of its columns of days takes its facts from

Cells = list[tuple[Column, Box]]


class RowReader:
    def __init__(self, columns: list[Column], lexicons: Lexicons) -> None:
        self.columns, self.lexicons = columns, lexicons
        self.has_date_parts = any(column.is_month or column.is_weekday for column in columns)
        self.named_days = {column for column in columns if _names_its_days(column)}

    def add(self, row: list[Box | None], group: Section) -> None:
        cells: Cells = []
        seen: set[Box | None] = {None}
        for column, box in zip(self.columns, row, strict=True):
            if box and box not in seen:
                seen.add(box)
                cells.append((column, box))
        dated = [cell for cell in cells if cell[0].field in DAY_FIELDS]
        month, weekday = _date_parts(cells) if self.has_date_parts else ("", "")
        if len(self.named_days) < 2:
            _add_days(self._record(cells, group), dated, month, weekday)
            return
        # Columns of days under the names of classes or halls: each cell is a record.
        named = [cell for cell in dated if cell[0] in self.named_days]
        if len(named) > 1:
            cells = [cell for cell in cells if cell[0].field not in DAY_FIELDS][:_MAX_SHARED_CELLS]
        for cell in named:
            _add_days(self._record(cells, group.add(Text(cell[0].header, None))), [cell], month, weekday)

    def _record(self, cells: Cells, group: Section) -> Section:
        first_of = {column.field: box for column, box in reversed(cells)}
        name = first_of.get(Field.NAME)
        title = name or next((box for column, box in cells if column.is_heading), None)
        record = group.add(_title(title, self.lexicons) if title else None)
        record.in_table, record.is_topic = True, name is None
        if title:
            record.url = title.lines[0].url
            if Field.TIME not in first_of and HOUR.search(title.text):
                record.facts.append(Fact(Label(Field.TIME, ""), [Text(title.text, title.lines[0].index)]))
        for column, box in cells:
            _add_cell(record, column, box, is_title=box is title)
        return record


def _names_its_days(column: Column) -> bool:
    """Whether it holds days under a header such as 火曜クラス, which is no label, month or number."""
    header = column.header
    if column.field is not Field.WHEN or not header or (column.label and column.label.word):
        return False
    return not (
        MONTH.fullmatch(header) or SESSION_NUMBER.match(header) or header.endswith(("日", "時", "期間"))
    )


def _date_parts(cells: Cells) -> tuple[str, str]:
    month = "".join(box.text + "月" * box.text.isdigit() for column, box in cells if column.is_month)
    weekday = "".join(f"({box.text.strip('()')})" for column, box in cells if column.is_weekday)
    return month, weekday


def _add_cell(record: Section, column: Column, box: Box, *, is_title: bool) -> None:
    is_read_elsewhere = is_title or column.field in DAY_FIELDS
    fact = None
    if column.label and not is_read_elsewhere:
        record.facts.append(fact := Fact(column.label, []))
    for line in box.lines:
        if line.label and line.label.value and (column.field not in CORE_FIELDS or line.field is Field.VENUE):
            record.facts.append(Fact(line.label, [Text(line.label.value, line.index)]))
        elif fact:
            fact.values.append(Text(line.text, line.index))
        elif not (is_read_elsewhere or column.is_weekday or mentions_date(line.text)):
            record.loose.append(line)


def _title(box: Box, lexicons: Lexicons) -> Text:
    """A name may wrap over lines, but what describes it is left out."""
    if len(box.lines) == 1 and not box.lines[0].label:
        return Text(box.text, box.lines[0].index)
    lines = [line for line in box.lines if not line.awaits_value] or box.lines
    bracketed = [
        line for line in lines[:8] if line.text.startswith("(") and last_event_word(line.text, lexicons)
    ]
    if bracketed and bracketed[0] is not lines[0]:
        # Who holds it, and then (its name).
        return Text(lines[0].text + bracketed[0].text, bracketed[0].index)
    words = [lines[0].label.value or lines[0].text if lines[0].label else lines[0].text]
    for line in lines[1:3]:
        if line.label or line.is_sentence or line.text.startswith(("※", "(")) or len(words[0]) > 20:
            break
        words.append(line.text)
    return Text(" ".join(words), lines[0].index)


def _add_days(record: Section, dated: Cells, month: str, weekday: str) -> None:
    for column, box in dated:
        assert column.label
        days = _days(box, column.header if MONTH.fullmatch(column.header) else month, weekday)
        record.facts.insert(0, Fact(column.label, days))
    # Several columns of days are one schedule.
    whens = [fact for fact in reversed(record.facts) if fact.field is Field.WHEN]
    for fact in whens[1:]:
        whens[0].values += fact.values
        record.facts.remove(fact)


def _days(box: Box, month: str, weekday: str) -> list[Text]:
    values = []
    for line in box.lines:
        text = line.text
        if days := _DAYS.match(text):
            text = month + _DAY_AND_WEEKDAY.sub(r"\1日(", text) + "日" * (days["bare"] is not None)
        values.append(Text(text + weekday * (len(box.lines) == 1), line.index))
    return values
