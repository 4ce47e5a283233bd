"""The characters of a PDF page, gathered into runs, lines and paragraphs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from municipal.folding import fold
from municipal.reading.segments.vocabulary import Vocabulary

# Distances are in character heights.
_SPACE = 0.3
_COLUMN_GAP = 0.9
_PARAGRAPH_GAP = 1.0
_RUBY_SIZE = 0.62
_RUBY = re.compile("[ぁ-ゖー ]+")
_STARTS_ITEM = re.compile(r"[■□◆◇●○◎★☆▼・※*【〈《(（①-⑳]|[\d０-９]+[.．:：/月日時)）]|午[前後]|令和")
_ENDS_ITEM = ("。", "!", "！", ")", "）", "】")


class Glyph(NamedTuple):
    character: str
    left: float
    top: float
    right: float
    bottom: float
    is_bold: bool


@dataclass(slots=True)
class Run:
    """Characters that follow one another with no wide gap."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float
    order: int  # in which the file draws it
    is_bold: bool = False
    is_vertical: bool = False

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def absorb(self, other: "Run | Glyph", text: str) -> None:
        self.text += text
        self.is_bold &= other.is_bold
        self.left, self.right = min(self.left, other.left), max(self.right, other.right)
        self.top, self.bottom = min(self.top, other.top), max(self.bottom, other.bottom)


Line = list[Run]


def runs_of(glyphs: Iterable[Glyph]) -> list[Run]:
    runs: list[Run] = []
    spaces = ""
    for glyph in glyphs:
        if glyph.character.isspace():
            spaces = spaces.strip("\t") or glyph.character
            continue
        if not (runs and _extend(runs[-1], glyph, spaces)):
            height = max(glyph.bottom - glyph.top, 0.1)
            runs.append(Run(glyph.character, *glyph[1:5], height, len(runs), glyph.is_bold))
        spaces = ""
    usual = median(run.size for run in runs) if runs else 0
    largest = max((run.size for run in runs), default=0)
    small = _RUBY_SIZE * (usual if len(runs) > 8 else min(largest, 2 * usual))
    return [run for run in runs if not (run.size < min(small, 9) and _RUBY.fullmatch(run.text))]


def _extend(run: Run, glyph: Glyph, spaces: str) -> bool:
    height = glyph.bottom - glyph.top
    size = max(run.size, height)
    gap = (glyph.left - run.right) / size
    is_beside = run.top <= (glyph.top + glyph.bottom) / 2 <= run.bottom and -0.7 < gap < _COLUMN_GAP
    if is_beside and not run.is_vertical:
        is_latin = run.text[-1].isascii() and glyph.character.isascii()
        has_space = (
            spaces.strip("\t")
            or (is_latin and spaces)
            or (gap > 2 * _SPACE and len(run.text) > 1 and run.text[-1].isascii())
        )
        run.absorb(glyph, f" {glyph.character}" if has_space else glyph.character)
        run.size = size
        return True
    is_below = (
        abs(glyph.left + glyph.right - run.left - run.right) < size
        and abs(glyph.top - run.bottom) < 0.12 * size
    )
    if is_below and (run.is_vertical or (len(run.text) == 1 and not run.text.isascii())):
        run.absorb(glyph, glyph.character)
        run.is_vertical = True
        return True
    return False


def lines_of(runs: list[Run], words: Vocabulary) -> list[Line]:
    """From the top; vertical writing comes from the right."""
    lines: list[Line] = []
    for run in sorted((run for run in runs if not run.is_vertical), key=lambda run: run.middle):
        if lines and abs(run.middle - lines[-1][0].middle) < 0.45 * max(run.size, lines[-1][0].size):
            lines[-1].append(run)
        else:
            lines.append([run])
    level = [_joined(sorted(line, key=lambda run: run.left), words) for line in lines]
    upright = [
        [run] for run in sorted((r for r in runs if r.is_vertical), key=lambda r: (-round(r.right), r.top))
    ]
    top = min((line[0].top for line in upright), default=0)
    above = sum(line[0].bottom <= top for line in level)
    return level[:above] + upright + level[above:]


def _joined(line: Line, words: Vocabulary) -> Line:
    """Join runs that touch, and the letters of a spaced label such as 日　時."""
    joined: Line = []
    place = 0
    while place < len(line):
        count = _spaced_label(line[place : place + 5], words)
        run = line[place]
        for other in line[place + 1 : place + count]:
            run.absorb(other, other.text)
        if joined and (run.left - joined[-1].right < _SPACE * run.size or run.text[0] in ":："):
            joined[-1].absorb(run, run.text)
        else:
            joined.append(run)
        place += count
    return joined


def _spaced_label(runs: Line, words: Vocabulary) -> int:
    """How many of these runs spell one label."""
    for count in range(len(runs), 1, -1):
        letters = [re.sub(r"\W", "", re.split("[:：】]", run.text)[0]) for run in runs[:count]]
        if all(len(letter) == 1 for letter in letters) and fold("".join(letters)) in words.label_kinds:
            return count
    return 1


def is_label(run: Run, words: Vocabulary) -> bool:
    return re.sub(r"\W", "", fold(run.text[:24])) in words.label_kinds


def as_one(line: Line, words: Vocabulary) -> Run:
    """A line as one text. A gap after a label is as good as a colon."""
    whole = replace(line[0], size=max(run.size for run in line), is_vertical=False)
    for before, run in pairwise(line):
        needs_colon = before.text[-1].isalpha() and is_label(before, words)
        whole.absorb(run, ("：" if needs_colon else " ") + run.text)
    return whole


def paragraphs(lines: list[Run], right: float, words: Vocabulary, *, shortest: int) -> list[Run]:
    """Undo the wrapping of lines that reach the margin at `right` with at least `shortest` characters."""
    whole: list[Run] = []
    wraps = False
    for line in lines:
        if wraps and _continues(whole[-1], line, words):
            whole[-1].absorb(line, line.text)
        else:
            whole.append(line)
        wraps = right - line.right < (1.5 + len(line.text) / 30) * line.size and len(line.text) >= shortest
    return whole


def _continues(before: Run, line: Run, words: Vocabulary) -> bool:
    is_alike = abs(before.size - line.size) < 0.1 * line.size and line.middle - before.bottom >= 0
    if not is_alike or line.top - before.bottom > _PARAGRAPH_GAP * line.size:
        return False
    if before.text.endswith(_ENDS_ITEM) or _STARTS_ITEM.match(line.text) or before.text[-1].isdigit():
        return False
    return not words.label_kind(fold(re.split("[:： ]", line.text[:12])[0]))
