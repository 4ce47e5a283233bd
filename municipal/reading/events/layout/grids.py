"""Tables whose rows or columns are records, apart from those that only pair labels with values."""

import re
from collections import defaultdict
from dataclasses import dataclass

from municipal.errors import PageRefused
from municipal.reading import limits
from municipal.reading.events.layout.lines import Line
from municipal.reading.events.words.fields import DAY_FIELDS, Field, Label
from municipal.reading.events.words.labels import LabelWords, read_label
from municipal.reading.text.lexicons import Lexicons
from municipal.records import Cell

# A span is cut here, as it only repeats its cell.
_MAX_SPAN = 64
_ONE_LETTER = re.compile(r"\W{0,2}[一-鿿](?!\w)")


@dataclass(eq=False, slots=True)
class Box:
    """One cell, which appears at every place that it spans."""

    cell: Cell
    lines: list[Line]
    text: str
    label: Label | None = None  # if the whole cell is a label


@dataclass(eq=False, slots=True)
class Grid:
    rows: list[list[Box | None]]
    under: Field | None = None

    def transposed(self) -> "Grid":
        return Grid([list(column) for column in zip(*self.rows, strict=True)], self.under)


def boxes_in(row: list[Box | None]) -> list[Box]:
    """Each cell of a row once."""
    return list(filter(None, dict.fromkeys(row)))


def find_grids(lines: list[Line], lexicons: Lexicons) -> dict[int, Grid]:
    """The tables of records by their number. In the other tables, each value is hung under its label."""
    tables: dict[int, dict[tuple[int, int], Box]] = defaultdict(dict)
    for line in lines:
        if cell := line.cell:
            if box := tables[cell.table].get((cell.row, cell.column)):
                box.lines.append(line)
            else:
                tables[cell.table][cell.row, cell.column] = Box(cell, [line], line.text)
    grids = {}
    for number, table in tables.items():
        boxes = list(table.values())
        for box in boxes:
            if len(box.lines) > 1:
                box.text = " ".join([line.text for line in box.lines])
            label = _label_of(box, lexicons)
            if label and not label.value:
                box.label = label
        grid = _spread(boxes)
        if _pairs_labels_with_values(grid):
            _hang_values(boxes)
        elif len(grid.rows[0]) > 1:
            grids[number] = grid
    return grids


def _label_of(box: Box, lexicons: Lexicons) -> Label | None:
    """As in a header, even a link or a single letter such as 日 may be one."""
    first = box.lines[0]
    if len(box.lines) == 1 and not (first.segment.layout.is_link or _ONE_LETTER.match(first.text)):
        return first.label
    may_be_one = len(box.lines) < 4 and lexicons.derive(LabelWords).may_occur_in(box.text)
    return read_label(box.text, lexicons, is_header=True) if may_be_one else None


def _spread(boxes: list[Box]) -> Grid:
    places: dict[int, dict[int, Box]] = {box.cell.row: {} for box in boxes}
    for box in boxes:
        cell = box.cell
        if cell.row_span == cell.column_span == 1:
            places[cell.row][cell.column] = box
            continue
        spanned = dict.fromkeys(range(cell.column, cell.column + min(cell.column_span, _MAX_SPAN)), box)
        for row in range(cell.row, cell.row + cell.row_span):
            if row in places:
                places[row].update(spanned)
    width = 1 + max(map(max, places.values()))
    if width * len(places) > limits.MAX_TABLE_CELLS:
        raise PageRefused(f"a table has more than {limits.MAX_TABLE_CELLS:,} cells")
    return Grid([list(map(places[row].get, range(width))) for row in sorted(places)])


def _pairs_labels_with_values(grid: Grid) -> bool:
    rows = list(map(boxes_in, grid.rows))
    # A name may stand in a tall cell before its labels.
    rows = [row[1:] if len(row) == 3 and row[1].label and not row[0].label else row for row in rows]
    labelled = [row for row in rows if row and row[0].label]
    if not labelled or len(labelled) * 3 < len(rows):
        return False
    is_header_row = [len(row) > 1 and all(box.label for box in row) for row in labelled]
    if any(is_header_row[1:]) or (is_header_row[0] and not (len(labelled) > 2 and len(labelled[0]) == 2)):
        return False
    if len(labelled) == 1 and len(rows) > 1 and all(box.cell.is_header for box in rows[0]):
        return False
    dated = [row for row in labelled if row[0].label and row[0].label.field in DAY_FIELDS | {Field.NAME}]
    side_by_side = any(len(row) > 2 and not any(box.label for box in row[1:]) for row in dated)
    return not side_by_side and (len(labelled) > 1 or len(rows[0]) <= 2)


def _hang_values(boxes: list[Box]) -> None:
    """Each value under its label, and each label under the last cell that named an event, if any did."""
    outer = owner = boxes[0].lines[0].parent
    label: Line | None = None
    for box, following in zip(boxes, [*boxes[1:], None], strict=True):
        first = box.lines[0]
        if box.label:
            first.relabel(box.label)
            label, first.parent = first, owner
        elif label and label.cell and (box.cell.row == label.cell.row or box.cell.column > label.cell.column):
            inside = set(box.lines)
            for line in box.lines:
                line.parent = line.parent if line.parent in inside else label
        else:
            label = None
            if following and following.label and not first.is_sentence:
                owner, first.parent = first, outer
