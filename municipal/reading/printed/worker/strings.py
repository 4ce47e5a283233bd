"""A string of placed letters, cut into pieces at wide gaps and at ruled lines."""

import colorsys
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from municipal.reading.printed.pieces import Piece, Rect, around

_SPACE, _WIDE_GAP = 0.5, 0.95  # in letter heights
_HUES = ("red", "yellow", "green", "cyan", "blue", "magenta")


class Letter(NamedTuple):
    text: str  # with a space before it, where the file has one
    box: Rect
    score: float = 1.0


def cut(letters: Sequence[Letter], style: Piece, rules: Sequence[Rect]) -> Iterator[Piece]:
    """`style` gives all but the text and the box."""
    turns = style.direction
    boxes = [each.box.turned(turns) if turns else each.box for each in letters]
    whole = around(each.box for each in letters)
    middle = whole.turned(turns).y
    left, top, right, bottom = whole.grown(1, 1)
    near = (
        r.turned(turns)
        for r in rules
        if r.left < right and r.right > left and r.top < bottom and r.bottom > top
    )
    walls = sorted(r.x for r in near if r.top < middle < r.bottom and r.height > 1.5 * style.size > r.width)
    starts, texts = [0], [letters[0].text]
    gaps = [(box.left - before.right) / style.size for before, box in pairwise(boxes)]
    usual = max(sorted(gaps)[len(gaps) // 2], 0) if gaps else 0
    for at, (before, box) in enumerate(pairwise(boxes), 1):
        gap, text = gaps[at - 1], letters[at].text
        if gap > _WIDE_GAP or (walls and bisect(walls, before.x) != bisect(walls, box.x)):
            starts.append(at)
        texts.append(
            f" {text}" if gap - usual > _SPACE and text[0].isalnum() and texts[-1][-1].isalnum() else text
        )
    for start, end in pairwise([*starts, len(letters)]):
        own = letters[start:end]
        box = Rect(*(round(side, 1) for side in around(each.box for each in own)))
        score = round(min(each.score for each in own), 2)
        yield style._replace(text="".join(texts[start:end]).strip(), box=box, score=score)


def colour_name(red: float, green: float, blue: float) -> str:
    hue, _, value = colorsys.rgb_to_hsv(red, green, blue)
    if value - min(red, green, blue) > 70:
        return _HUES[round(hue * 6) % 6]
    return "light" if value > 200 else ""
