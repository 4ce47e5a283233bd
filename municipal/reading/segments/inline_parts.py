"""Inline tags that touch in the markup, but that a style sheet sets apart."""

import re
from collections.abc import Container
from itertools import pairwise

from municipal.reading.segments.text_lines import Run

_PART_START = re.compile(r"(?![はをがのに])\w")
_PART_END = re.compile(r"(?!の)[^\W\d]|[」』）)】!！?？]")
_YEAR = re.compile(r"20\d\d")
_SHORTEST_SUBTITLE, _SHORTEST_BADGE = 3, 2


def set_parts_apart(runs: list[Run], labels: Container[str]) -> list[Run]:
    """With the space that a reader sees in `<span>会場</span>公民館`."""
    apart = runs.copy()
    for place, (run, following) in enumerate(pairwise(runs)):
        if _PART_START.match(following[0]) and (
            _are_parts(run, following) or (not place and _opens_line(run, following, labels))
        ):
            apart[place] = (f"{run[0]} ", run[1])
    return apart


def _opens_line(run: Run, following: Run, labels: Container[str]) -> bool:
    """A label, or a day before its link in a calendar's cell."""
    text, (box, look, link, names) = run
    if text.isdecimal():
        return bool(box.cell) and following[1][2] is not link
    return len(text) > 1 and text in labels and bool(names or (run[1] is not following[1] and not look.bold))


def _are_parts(run: Run, following: Run) -> bool:
    """The numbers of a date, the name and subtitle in a heading, or two tags that each have a class."""
    text, (box, look, _, names) = run
    next_text, (_, next_look, _, next_names) = following
    if text[-1:].isdigit():
        return next_text[0].isdigit() and (names != next_names or _YEAR.fullmatch(text) is not None)
    if run[1] is following[1] or not _PART_END.match(text[-1:]):
        return False
    length = min(len(text), len(next_text))
    is_twin = text.isascii() != next_text.isascii()  # the same in English
    if box.heading_level and (names != next_names or look.size != next_look.size or is_twin):
        return length >= _SHORTEST_SUBTITLE
    return bool(names and next_names) and length >= _SHORTEST_BADGE
