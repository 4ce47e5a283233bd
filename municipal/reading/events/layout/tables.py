"""A table as subsections: which of its rows are headers, which head a group, and which are records."""

from municipal.reading.dates import mentions_date
from municipal.reading.events.layout.columns import MONTH, Column, read_columns
from municipal.reading.events.layout.grids import Box, Grid, boxes_in
from municipal.reading.events.layout.month_grids import add_month_grid, is_month_grid
from municipal.reading.events.layout.rows import RowReader
from municipal.reading.events.layout.sections import Section, Text
from municipal.reading.events.words.dated import starts_with_day, starts_with_time
from municipal.reading.events.words.fields import CORE_FIELDS, Field
from municipal.reading.events.words.venues import is_note
from municipal.reading.text.lexicons import Lexicons

_SAME_AS_ABOVE = ("〃", "同上", "同", "↑")
_SAMPLED_ROWS = 30


def add_tables(section: Section, lexicons: Lexicons) -> None:
    """Turn the tables of a section, and of those below it, into subsections."""
    for child in section.children:
        add_tables(child, lexicons)
    for grid in section.grids:
        if is_month_grid(grid):
            add_month_grid(grid, section, lexicons)
        elif _may_tell_when_or_where(grid):
            _add_rows(grid.transposed() if _runs_by_column(grid) else grid, section, lexicons)


def _may_tell_when_or_where(grid: Grid) -> bool:
    """A table of fees or telephone numbers has nothing for any event."""
    if grid.under in CORE_FIELDS or not any(box and box.cell.is_header for box in grid.rows[0]):
        return True
    for row in grid.rows:
        for box in filter(None, row):
            if box.lines[0].field in CORE_FIELDS or (box.label and box.label.field in CORE_FIELDS):
                return True
        if mentions_date(" ".join([box.text for box in row if box])):
            return True
    return False


def _runs_by_column(grid: Grid) -> bool:
    across = {box for box in grid.rows[0] if box and box.label}
    down = {row[0] for row in grid.rows if row[0] and row[0].label}
    return len(down) > len(across)


def _add_rows(grid: Grid, section: Section, lexicons: Lexicons) -> None:
    group, reader, above = section, None, None
    headers = [Column() for _ in grid.rows[0]]
    for number, row in enumerate(grid.rows):
        boxes = boxes_in(row)
        if len(boxes) == 1 and row[0] is row[-1] and not boxes[0].label:
            if is_note(boxes[0].text, lexicons):
                section.loose += boxes[0].lines
            else:
                group = section.add(Text(boxes[0].text, boxes[0].lines[0].index))
        elif _is_header_row(boxes, is_first=reader is None):
            headers = [
                _header(box, Column() if reader else old) for box, old in zip(row, headers, strict=True)
            ]
            reader = None
        else:
            if reader is None:
                sample = grid.rows[number : number + _SAMPLED_ROWS]
                reader = RowReader(read_columns(headers, sample, grid.under, lexicons), lexicons)
            row = [
                up if box and box.text in _SAME_AS_ABOVE else box
                for box, up in zip(row, above or row, strict=True)
            ]
            reader.add(row, group)
            above = row


def _is_header_row(boxes: list[Box], *, is_first: bool) -> bool:
    labels = len([box for box in boxes if box.label])
    looks_so = labels * 2 > len(boxes)
    if is_first and not looks_so:
        months = sum(bool(MONTH.fullmatch(box.text)) for box in boxes)
        looks_so = labels > 0 or months > 1 or all(box.cell.is_header for box in boxes)
    return looks_so and not any(starts_with_day(box.text) or starts_with_time(box.text) for box in boxes)


def _header(box: Box | None, upper: Column) -> Column:
    if box is None or upper.field is Field.APPLY:
        return upper
    return Column(box.text.replace(" ", ""), box.label or upper.label)
