"""Reading order: a page is cut into bands and columns, and those again, until lines are left."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise

from municipal.reading.printed.layout.display_dates import is_figure
from municipal.reading.printed.layout.layout_words import LayoutWords
from municipal.reading.printed.layout.texts import (
    OPENS,
    Part,
    Table,
    TableCell,
    Text,
    is_level,
    joined,
    rows_of,
)
from municipal.reading.printed.pieces import Rect, around

_DEEPEST = 12
_GUTTER, _APART, _FAR_APART = 0.3, 1.9, 3  # letter heights
_FEW_BANDS = 4
_LONGEST_CELL = 20  # letters
_MOSTLY = 0.6
_SAME_LINE = 4  # letter heights
_DAY = re.compile(r"\W{0,2}(?:(?:令和)?\d+年)?(?:\d\d?[月/] ?)?\d\d?(?:日| ?\(.\))|\d\d?/\d")

Stretches = list[tuple[float, float]]


def reading_order(
    parts: list[Part], rules: Sequence[Rect], usual: float, words: LayoutWords, *, is_cell: bool = False
) -> list[Part]:
    if len(parts) < 2:
        return parts
    cutter = _XYCut(parts, rules, usual, words)
    return list(cutter.lines(parts) if is_cell else cutter.ordered(0))


class _XYCut:
    """Works on one region. Where most of it is vertical writing, it is turned to read from the right."""

    def __init__(self, parts: list[Part], rules: Sequence[Rect], usual: float, words: LayoutWords) -> None:
        self.parts, self.usual, self.words = parts, usual, words
        texts = [part for part in parts if isinstance(part, Text)]
        self.turns = int(sum(len(text.folded) * (1 if text.is_vertical else -1) for text in texts) > 0)
        self.boxes = {part: _shrunk(part).turned(self.turns) for part in parts}
        region = around(part.box for part in parts)
        self.rules = [rule for rule in rules if rule.across(region) >= 0 and rule.down(region) >= 0]
        width = region.turned(self.turns).width
        self.walls = [
            wall for rule in self.rules if (wall := rule.turned(self.turns)).width > _MOSTLY * width
        ]

    def ordered(self, depth: int) -> Iterator[Part]:
        for group in self._groups():
            columns = self._columns(group) if depth < _DEEPEST else [[group]]
            for column in columns:
                own = list(chain(*column))
                if len(column) > 1:
                    yield from self._side_by_side(column)
                elif 1 < len(own) < len(self.parts) and depth < _DEEPEST:
                    yield from _XYCut(own, self.rules, self.usual, self.words).ordered(depth + 1)
                else:
                    yield from self.lines(own)

    def _bands(self) -> list[list[Part]]:
        bands: list[list[Part]] = []
        bottom = 0.0
        for part in sorted(self.parts, key=lambda part: self.boxes[part].top):
            if not bands or self.boxes[part].top > bottom:
                bands.append([])
                bottom = self.boxes[part].bottom
            bands[-1].append(part)
            bottom = max(bottom, self.boxes[part].bottom)
        return bands

    def _groups(self) -> list[list[Part]]:
        """The bands, with those that a gutter runs through taken together."""
        bands, groups = self._bands(), list[list[Part]]()
        done = at = 0
        while at < len(bands):
            if len(self._taken([], bands[at])) < 2:
                at += 1
                continue
            start, (end, taken) = at, self._run_of_columns(bands, at)
            while start > done and len(self._taken(taken, bands[start - 1])) >= len(taken):
                above, below = bands[start - 1 : start + 1]
                if self._gap(above, below) > _FAR_APART or self._is_parted(above, below, taken):
                    break
                start -= 1
            groups += [*bands[done:start], list(chain(*bands[start:end]))]
            done = at = end
        return groups + bands[done:]

    def _run_of_columns(self, bands: list[list[Part]], start: int) -> tuple[int, Stretches]:
        """Where the columns that start at a band end, and the stretches that they take."""
        taken, end = self._taken([], bands[start]), start + 1
        while end < len(bands) and len(more := self._taken(taken, bands[end])) > 1:
            above, below = bands[end - 1 : end + 1]
            is_afresh = end - start <= _FEW_BANDS and self._gap(above, below) > _APART
            if (is_afresh and len(self._taken([], below)) < 2) or self._is_parted(above, below, more):
                break
            taken, end = more, end + 1
        return end, taken

    def _taken(self, before: Stretches, band: list[Part]) -> Stretches:
        """The stretches of the width that text stands in."""
        taken: Stretches = []
        for left, right in sorted([*before, *((self.boxes[p].left, self.boxes[p].right) for p in band)]):
            if taken and left - taken[-1][1] < _GUTTER * self.usual:
                taken[-1] = taken[-1][0], max(taken[-1][1], right)
            else:
                taken.append((left, right))
        return taken

    def _reaches_past(self, band: list[Part], taken: Stretches) -> bool:
        return any(self.boxes[part].left > taken[0][1] for part in band)

    def _gap(self, above: list[Part], below: list[Part]) -> float:
        top, bottom = min(self.boxes[p].top for p in below), max(self.boxes[p].bottom for p in above)
        return (top - bottom) / self.usual

    def _is_parted(self, above: list[Part], below: list[Part], taken: Stretches) -> bool:
        """By a rule across the columns, or by a heading that starts afresh at the left."""
        top, bottom = min(self.boxes[p].top for p in below), max(self.boxes[p].bottom for p in above)
        gutters = [(one[1] + other[0]) / 2 for one, other in pairwise(taken)]
        if any(
            bottom < wall.y < top and all(wall.left < x < wall.right for x in gutters) for wall in self.walls
        ):
            return True
        is_heading = all(isinstance(part, Text) and part.size > 1.15 * self.usual for part in below)
        is_full = self._reaches_past(above, taken) and not self._reaches_past(below, taken)
        return is_heading and is_full and self._gap(above, below) > _APART

    def _columns(self, group: list[Part]) -> list[list[list[Part]]]:
        """Each column as its strips: more than one where their rows belong together."""
        starts = [left for left, _ in self._taken([], group)]
        strips: list[list[Part]] = [[] for _ in starts]
        for part in group:
            strips[bisect_right(starts, self.boxes[part].left) - 1].append(part)
        columns = [[strips[0]]]
        for strip in strips[1:]:
            if self._runs_across(columns[-1][-1]) and self._runs_across(strip):
                columns[-1][-1] += strip  # lines of the other direction, which have an order of their own
            elif self._shares_rows(columns[-1], strip):
                columns[-1].append(strip)
            else:
                columns.append([strip])
        return columns

    def _runs_across(self, strip: list[Part]) -> bool:
        return all(isinstance(part, Text) and part.is_vertical != self.turns for part in strip)

    def _shares_rows(self, column: list[list[Part]], strip: list[Part]) -> bool:
        before = list(chain(*column))
        if not all(isinstance(part, Text) and part.is_vertical == self.turns for part in (*before, *strip)):
            return False
        fewer, more = sorted((column[0], strip), key=len)
        level = sum(any(is_level(self.boxes[p], self.boxes[o]) for o in more[:200]) for p in fewer[:200])
        if level < _MOSTLY * len(fewer[:200]):
            return False
        if len(strip) == 1 == len(column[-1]):
            return _is_one_line(column[-1][0], strip[0])
        is_listed = any(_mostly(each, _DAY.match) for each in column)
        if is_listed and _mostly(strip, _DAY.match):
            return False
        if all(_mostly(each, is_figure) for each in column):
            return True
        is_prose = sum(len(_words(part)) > _LONGEST_CELL for part in column[-1]) > len(column[-1]) / 4
        return not is_prose and (
            _mostly(strip, is_figure) or (is_listed and _mostly(strip, self.words.is_place))
        )

    def _side_by_side(self, strips: list[list[Part]]) -> Iterator[Part]:
        """A list of days as a table with no header; anything else line by line."""
        column = {part: at for at, strip in enumerate(strips) for part in strip}
        rows = rows_of(part for part in column if isinstance(part, Text))
        is_dated = [any(_DAY.match(text.folded) for text in row) and len(row) > 1 for row in rows]
        is_named = not all(_mostly(strip, is_figure) for strip in strips)
        if sum(is_dated) < 3 or not is_named or self.turns:
            yield from chain(*map(self._as_lines, rows))
            return
        first = is_dated.index(True)
        yield from chain(*map(self._as_lines, rows[:first]))
        table = Table(around(text.box for row in rows[first:] for text in row), [])
        for row, starts in zip(rows[first:], is_dated[first:], strict=True):
            if starts:
                table.rows.append([TableCell() for _ in strips])
            for text in row:
                table.rows[-1][column[text]].texts.append(text)
                text.level = 0
        yield table

    def _as_lines(self, row: list[Text]) -> list[Text]:
        """One line, unless its texts differ much in size."""
        sizes = sorted(text.size for text in row)
        if len(row) == 1 or sizes[-1] > 1.5 * sizes[0]:
            return row
        line = joined(row, (OPENS if self.words.label(text.folded) else " " for text in row[1:]))
        line.level = min(text.level for text in row)
        return [line]

    def lines(self, parts: list[Part]) -> Iterator[Part]:
        """A region with no clear cut, row by row."""
        along = [part for part in parts if isinstance(part, Text) and part.is_vertical == self.turns]
        rows: list[list[Part]] = [[*row] for row in rows_of(along)]
        rows += [[part] for part in parts if not isinstance(part, Text) or part.is_vertical != self.turns]
        yield from chain(*sorted(rows, key=lambda row: min(self.boxes[part].top for part in row)))


def _is_one_line(one: Part, other: Part) -> bool:
    if not (isinstance(one, Text) and isinstance(other, Text)) or (
        one.level and other.level and len(one.folded) > 4
    ):
        return False
    smaller, larger = sorted((one.size, other.size))
    is_alike = larger < 1.4 * smaller and max(one.frame.height, other.frame.height) < 1.7 * larger
    return is_alike and other.frame.left - one.frame.right < _SAME_LINE * smaller


def _shrunk(part: Part) -> Rect:
    """Large letters lean into their neighbours."""
    if isinstance(part, Table):
        return part.box.grown(-min(4, part.box.width / 3), -min(4, part.box.height / 3))
    along, across = min(0.2 * part.size, part.frame.width / 3), min(0.15 * part.size, part.frame.height / 3)
    return part.frame.grown(-along, -across).turned(-part.is_vertical)


def _words(part: Part) -> str:
    return part.folded if isinstance(part, Text) else ""


def _mostly(strip: list[Part], holds: Callable[[str], object]) -> bool:
    return sum(bool(holds(_words(part))) for part in strip) >= _MOSTLY * len(strip)
