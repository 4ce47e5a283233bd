"""The tables of a PDF page: those that ruled lines draw, and those that only alignment shows."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import NamedTuple

from municipal.folding import fold
from municipal.reading.dates.patterns import WEEKDAYS
from municipal.reading.segments.pdf_lines import Glyph, Line, Run, is_label
from municipal.reading.segments.vocabulary import DATE_OR_TIME, Vocabulary

_SLACK = 3.0  # points by which lines may miss each other
_MOST_TABLES = 24  # of one page; the text of any others is read as lines
_WEEKDAY = re.compile(f"[{WEEKDAYS}](?:曜日?)?")
_DAY_NUMBER = re.compile(r"(?:\d\d?/)?\d\d?日?(?: |$)")


class Rule(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


@dataclass(slots=True)
class TableCell:
    rows: int = 1
    columns: int = 1
    right: float = float("inf")
    glyphs: list[Glyph] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)


@dataclass(slots=True)
class Table:
    top: float
    rows: list[list[TableCell]]


def ruled_tables(rules: list[Rule], glyphs: list[Glyph]) -> tuple[list[Table], list[Glyph]]:
    """The tables, and the characters outside them."""
    tables = []
    grids = (_Grid(side) for band in _apart(rules, 1) for side in _apart(band, 0))
    for grid in islice((grid for grid in grids if len(grid.xs) > 2 and len(grid.ys) > 2), _MOST_TABLES):
        inside = [glyph for glyph in glyphs if grid.holds(glyph)]
        # With many more cells than letters, it is a drawing or a form to fill in.
        if 2 * len(inside) >= (len(grid.xs) - 1) * (len(grid.ys) - 1):
            table = grid.fill(inside)
            if sum(bool(cell.glyphs) for row in table.rows for cell in row) >= 4:
                tables.append(table)
                glyphs = [glyph for glyph in glyphs if not grid.holds(glyph)]
    return tables, glyphs


def _apart(rules: list[Rule], axis: int) -> Iterator[list[Rule]]:
    """Groups of rules with clear space between them along an axis."""
    group: list[Rule] = []
    reach = float("-inf")
    for rule in sorted(rules, key=lambda rule: rule[axis]):
        if group and rule[axis] > reach + _SLACK:
            yield group
            group = []
        group.append(rule)
        reach = max(reach, rule[axis + 2])
    if group:
        yield group


def without_frames(rules: list[Rule]) -> list[Rule]:
    """Without the upright lines that nothing crosses or ends on midway, such as a border around the page."""
    level = [rule for rule in rules if _is_level(rule)]
    if not level or len(rules) > 400:
        return rules

    def is_met(rule: Rule) -> bool:
        between = [other for other in level if rule.top + _SLACK < other.top < rule.bottom - _SLACK]
        return not between or any(o.left - _SLACK <= rule.left <= o.right + _SLACK for o in between)

    return [rule for rule in rules if _is_level(rule) or is_met(rule)]


def _is_level(rule: Rule) -> bool:
    return rule.right - rule.left > rule.bottom - rule.top


def _distinct(places: list[float]) -> list[float]:
    distinct: list[float] = []
    for place in sorted(places):
        if not distinct or place - distinct[-1] > _SLACK:
            distinct.append(place)
    return distinct


class _Grid:
    def __init__(self, rules: list[Rule]) -> None:
        self.level = [rule for rule in rules if _is_level(rule)]
        self.upright = [rule for rule in rules if not _is_level(rule)]
        # The ends of the rules count too, as a table may have no outer border.
        self.xs = _distinct(
            [min(r.left for r in rules), max(r.right for r in rules), *(r.left for r in self.upright)]
        )
        self.ys = _distinct(
            [min(r.top for r in rules), max(r.bottom for r in rules), *(r.top for r in self.level)]
        )

    def holds(self, glyph: Glyph) -> bool:
        x, y = _centre(glyph)
        return self.xs[0] <= x < self.xs[-1] and self.ys[0] <= y < self.ys[-1]

    def fill(self, glyphs: list[Glyph]) -> Table:
        table, cells = self._cells()
        for glyph in glyphs:
            x, y = _centre(glyph)
            cells[_nearest(self.ys, y), _nearest(self.xs, x)].glyphs.append(glyph)
        return table

    def _cells(self) -> tuple[Table, dict[tuple[int, int], TableCell]]:
        """A cell spreads to the right and downwards until a rule stops it."""
        left_of = {
            (n, _nearest(self.xs, r.left)) for r in self.upright for n in _covered(self.ys, r.top, r.bottom)
        }
        above = {
            (_nearest(self.ys, r.top), n) for r in self.level for n in _covered(self.xs, r.left, r.right)
        }
        height, width = len(self.ys) - 1, len(self.xs) - 1
        table = Table(self.ys[0], [[] for _ in range(height)])
        cells: dict[tuple[int, int], TableCell] = {}
        for row, column in ((row, column) for row in range(height) for column in range(width)):
            if (row, column) not in cells:
                end = next(
                    (n for n in range(column + 1, width) if (row, n) in left_of or (row, n) in cells), width
                )
                below = next((n for n in range(row + 1, height) if (n, column) in above), height)
                cell = TableCell(below - row, end - column, self.xs[end])
                table.rows[row].append(cell)
                cells.update({(r, c): cell for r in range(row, below) for c in range(column, end)})
        return table, cells


def _centre(glyph: Glyph) -> tuple[float, float]:
    return (glyph.left + glyph.right) / 2, (glyph.top + glyph.bottom) / 2


def _nearest(places: list[float], place: float) -> int:
    return bisect_right(places, place) - 1


def _covered(places: list[float], start: float, end: float) -> range:
    return range(bisect_left(places, start - 2 * _SLACK), bisect_right(places, end + _SLACK) - 1)


def aligned_table(lines: list[Line], start: int, words: Vocabulary) -> tuple[Table, int] | None:
    """The table under a line of column names or weekdays, and the number of lines that it takes."""
    header = lines[start]
    is_month = sum(bool(_WEEKDAY.fullmatch(run.text)) for run in header) >= 5
    if not is_month and not _names_columns(header, words):
        return None
    borders = [_border(one, other, lines[start + 1 : start + 40]) for one, other in pairwise(header)]
    rows = [[TableCell(runs=[run]) for run in header]]
    end = start + 1
    while end < len(lines) and _belongs(lines[end], lines[end - 1], borders, is_month=is_month):
        placed = [(bisect_right(borders, run.left + run.size / 2), run) for run in lines[end]]
        if len(rows) == 1 or _starts_row(placed, is_month=is_month):
            rows.append([TableCell() for _ in header])
        for column, run in placed:
            rows[-1][column].runs.append(run)
        end += 1
    return (Table(header[0].top, rows), end - start) if len(rows) > 1 else None


def _names_columns(line: Line, words: Vocabulary) -> bool:
    labels = sum(is_label(run, words) for run in line)
    return (
        2 <= len(line) <= 20
        and labels > len(line) / 2
        and not any(DATE_OR_TIME.search(fold(r.text)) for r in line)
    )


def _border(one: Run, other: Run, below: list[Line]) -> float:
    """Between two headers, the place that the fewest texts cross: the rightmost, as texts align left."""
    runs = [run for line in below if len(line) > 1 for run in line]
    places = [other.left - 1, *(run.left - 1 for run in runs if one.right < run.left < other.left)]
    return min(places[:50], key=lambda place: (sum(run.left < place < run.right for run in runs), -place))


def _belongs(line: Line, before: Line, borders: list[float], *, is_month: bool) -> bool:
    first = line[0]
    if first.top - before[0].bottom > (12 if is_month else 3) * first.size or first.text.startswith("※"):
        return False
    crosses = any(first.left + first.size < border < first.right - 2 * first.size for border in borders)
    return len(line) > 1 or not (crosses or (first.left < borders[0] and not is_month))


def _starts_row(placed: list[tuple[int, Run]], *, is_month: bool) -> bool:
    if is_month:
        return all(_DAY_NUMBER.match(fold(run.text)) for _, run in placed)
    return len(placed) > 1
