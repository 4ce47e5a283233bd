"""Month grids: a column for each weekday, with events in a day's own cell or in rows below it."""

import re
from dataclasses import replace
from itertools import pairwise

from municipal.reading.calendars.days import first_to_last
from municipal.reading.calendars.pages.blocks import Block
from municipal.reading.calendars.pages.flat import Flat
from municipal.reading.calendars.pages.months import Months
from municipal.reading.calendars.pages.pieces import Box, Piece
from municipal.reading.calendars.pages.tables import PlacedCell, placed_rows
from municipal.reading.calendars.phrases import Mark, weekday_of

_FEWEST_COLUMNS = 5
_NUMBER_THEN_TEXT = re.compile(r"([12]\d|3[01]|0?[1-9])(?:日|(?![\d:時月/.歳回])) ?(.+)")  # 5 工作教室


def read_grid(table: Box, flat: Flat, months: Months) -> list[Block] | None:
    """None if the table is no month grid."""
    rows = placed_rows(table)
    for number, row in enumerate(rows[:4]):
        if weekdays := _weekdays(row, flat.pieces):
            blocks = _cells(rows[number + 1 :], weekdays, flat.pieces)
            _date(blocks, months)
            return blocks or None
    return None


def _weekdays(row: list[PlacedCell], pieces: list[Piece]) -> dict[int, int]:
    """The weekday of each column, if this is the grid's header."""
    found = {}
    for cell in row:
        if cell.box.end > cell.box.start and (day := weekday_of(pieces[cell.box.start].text)) is not None:
            found.update(dict.fromkeys(range(cell.column, cell.column + cell.span), day))
    return found if len(set(found.values())) >= _FEWEST_COLUMNS else {}


def _cells(rows: list[list[PlacedCell]], weekdays: dict[int, int], pieces: list[Piece]) -> list[Block]:
    blocks = []
    week: dict[int, Piece] = {}
    for row in rows:
        cells = [cell for cell in row if cell.column in weekdays]
        days = {cell.column: day for cell in cells if (day := _day_piece(cell, weekdays, pieces))}
        if _is_new_week(days, week):
            week = days
            for column, day in days.items():
                _take_as_day(day, weekdays[column])
        for cell in cells:
            spanned = [week[c] for c in range(cell.column, cell.column + cell.span) if c in week]
            is_footer = len(spanned) < cell.span and cell.span >= len(weekdays)
            if spanned and cell.box.end > cell.box.start and not is_footer:
                blocks.append(
                    Block(spanned, pieces[cell.box.start : cell.box.end], cell.box, is_day=True, in_grid=True)
                )
    return blocks


def _day_piece(cell: PlacedCell, weekdays: dict[int, int], pieces: list[Piece]) -> Piece | None:
    for piece in pieces[cell.box.start : min(cell.box.end, cell.box.start + 3)]:
        if piece.mark or (not piece.link and _NUMBER_THEN_TEXT.fullmatch(piece.text)):
            return piece
        if piece.role not in ("tag", "month"):
            break
    return None


def _is_new_week(days: dict[int, Piece], week: dict[int, Piece]) -> bool:
    """Names can begin with a number too, but a row of those does not count up along the columns."""
    numbers = [(column, _number(piece)) for column, piece in days.items()]
    if len(numbers) == 1:
        return (
            not week
            or _number(week[max(week)]) + 1 == numbers[0][1]
            or next(iter(days.values())).mark is not None
        )
    return bool(numbers) and all(b > a or b <= 7 for (_, a), (_, b) in pairwise(numbers))


def _number(piece: Piece) -> int:
    found = _NUMBER_THEN_TEXT.fullmatch(piece.text)
    return piece.mark.day if piece.mark else int(found[1]) if found else 0


def _take_as_day(piece: Piece, weekday: int) -> None:
    if not piece.mark and (found := _NUMBER_THEN_TEXT.fullmatch(piece.text)):
        piece.mark, piece.text, piece.rest = Mark(int(found[1])), found[1], found[2]
    if piece.mark:
        piece.role, piece.mark = "date", replace(piece.mark, weekday=weekday, is_number=False)


def _date(blocks: list[Block], months: Months) -> None:
    days = sorted({piece for block in blocks for piece in block.dates}, key=lambda piece: piece.index)
    dated = dict(zip(days, months.dates([(p.index, p.mark) for p in days if p.mark]), strict=True))
    for block in blocks:
        first, last = dated[block.dates[0]], dated[block.dates[-1]]
        if first and last:
            block.occurrences = [replace(first_to_last(first[0], last[0]), year_source=first[1])]
