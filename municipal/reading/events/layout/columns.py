"""What each column of a table holds, from its header and its cells."""

import re
from collections.abc import Callable

from municipal.reading.dates.patterns import WEEKDAYS
from municipal.reading.events.layout.grids import Box
from municipal.reading.events.words.dated import starts_with_day, starts_with_time
from municipal.reading.events.words.fields import DAY_FIELDS, Field, Label
from municipal.reading.events.words.titles import SESSION_NUMBER
from municipal.reading.events.words.topics import last_event_word
from municipal.reading.events.words.venues import is_place
from municipal.reading.events.words.vocabulary import QUOTED
from municipal.reading.text.lexicons import Lexicons

MONTH = re.compile(r"(?:(?:令和|平成)? ?\d+年度? ?)?\d{1,2} ?月")
_WEEKDAY = re.compile(rf"\(?[{WEEKDAYS}](?:曜日?)?(?:[・,、]?[祝休]日?)?\)?")
_PUNCTUATION = re.compile("[、?!~]")
_DESCRIPTION = re.compile("[。、]|ほか|など")


class Column:
    def __init__(
        self,
        header: str = "",
        label: Label | None = None,
        *,
        is_month: bool = False,
        is_weekday: bool = False,
    ) -> None:
        self.header, self.is_month, self.is_weekday = header, is_month, is_weekday
        self.label, self.field = label, label.field if label else None
        self.is_heading = False  # its cells stand over their row: a district or a school

    def relabel(self, field: Field, word: str = "") -> None:
        self.label, self.field = Label(field, word), field


def read_columns(
    headers: list[Column], rows: list[list[Box | None]], under: Field | None, lexicons: Lexicons
) -> list[Column]:
    texts = [
        [box.text for row in rows if (box := row[at]) and row[0] is not row[-1]] for at in range(len(headers))
    ]
    columns = [_read_column(header, cells, lexicons) for header, cells in zip(headers, texts, strict=True)]
    fields = {column.field for column in columns}
    has_days, has_venues = bool(fields & DAY_FIELDS), Field.VENUE in fields
    for column, cells in zip(columns, texts, strict=True):
        if column.field is Field.RECEPTION and has_venues and not has_days:
            if _mostly(starts_with_day, cells):
                column.relabel(Field.WHEN, column.header)
        elif column.field is None and not has_venues:
            may_be_venues = has_days or under is Field.VENUE or not column.header
            if may_be_venues and _mostly(lambda cell: _is_plain_place(cell, lexicons), cells):
                column.relabel(Field.VENUE)
    if Field.NAME not in fields:
        _choose_name_column(columns, texts, lexicons)
    return columns


def _mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    """Whether more than half of the cells pass. Few columns do, so it stops as soon as half have failed."""
    to_spare = (len(cells) - 1) // 2
    for cell in cells:
        if not test(cell) and (to_spare := to_spare - 1) < 0:
            return False
    return bool(cells)


def _is_plain_place(cell: str, lexicons: Lexicons) -> bool:
    return cell.count(" ") < 2 and not _PUNCTUATION.search(cell) and is_place(cell, lexicons)


def _read_column(header: Column, cells: list[str], lexicons: Lexicons) -> Column:
    column = Column(header.header, header.label)
    cells = [cell for cell in cells if cell.strip("-ー/× ")]
    if column.field is Field.APPLY and header.header == "受付" and _mostly(starts_with_time, cells):
        return Column(header.header, Label(Field.RECEPTION, header.header))
    if _mostly(_WEEKDAY.fullmatch, cells):
        return Column(header.header, is_weekday=True)
    if header.header == "月" or _mostly(MONTH.fullmatch, cells):
        return Column(header.header, is_month=True)
    if column.field in (None, Field.TIME, Field.MEETING_POINT):
        under_month = MONTH.fullmatch(header.header) and any(cell[:1].isdecimal() for cell in cells)
        if under_month or _mostly(starts_with_day, cells):
            column.relabel(Field.WHEN)
        elif column.field is None and _mostly(starts_with_time, cells):
            column.relabel(Field.TIME)
    return column


def _is_more_than_a_number(cell: str) -> bool:
    return len(cell) > 1 and not cell.isdigit() and not SESSION_NUMBER.fullmatch(cell)


def _is_name(cell: str, lexicons: Lexicons) -> bool:
    has_sign = len(cell) < 60 and (last_event_word(cell, lexicons) or QUOTED.fullmatch(cell))
    return bool(has_sign) and not _DESCRIPTION.search(cell)


def _choose_name_column(columns: list[Column], texts: list[list[str]], lexicons: Lexicons) -> None:
    free = [
        at
        for at, column in enumerate(columns)
        if column.field in (None, Field.TOPIC, Field.CONTENT, Field.WRAPPER)
        and not (column.is_month or column.is_weekday)
        if _mostly(_is_more_than_a_number, texts[at])
    ]
    if free:
        named = {
            at: round(sum(_is_name(cell, lexicons) for cell in texts[at]) / len(texts[at]), 1) for at in free
        }
        best = max(free, key=lambda at: (named[at], columns[at].field is not None, -at))
        header = columns[best].header
        heads_names = header in lexicons.groups("events/label_parts")["name_header"]
        has_venues = any(column.field is Field.VENUE for column in columns)
        is_name = heads_names or (
            named[best] > 0.5 and (columns[best].field in (None, Field.WRAPPER) or has_venues)
        )
        columns[best].relabel(Field.NAME if is_name else Field.TOPIC, header)
        columns[best].is_heading = True
