"""The levels of a printed document's headings, by the size of their type, and its title."""

import re
from collections.abc import Sequence
from itertools import pairwise

from municipal.reading.printed.layout.layout_words import LayoutWords
from municipal.reading.printed.layout.texts import Part, Text, usual_size
from municipal.reading.printed.pieces import SIDE, around

_SAME_LEVEL = 0.84  # of the size
_LETTER = re.compile(r"[^\W\d]")
_LONGEST_PLAIN_TITLE, _OPENING = 40, 8  # letters, and lines


def rank_headings(pages: Sequence[list[Part]], words: LayoutWords) -> Text | None:
    """Sets their levels. Returns the title, unless the largest headings are those of separate notices."""
    parts = [part for page in pages for part in page]
    headings = [part for part in parts if isinstance(part, Text) and part.level]
    first = next(filter(None, pages), [])
    title = _largest(first, words)
    if title and title.level and _has_peers(title, pages, words):
        title = None
    level, size = 1, float("inf")
    for text in sorted(headings, key=lambda text: -text.size):
        if text is not title and text.size < _SAME_LEVEL * size:
            level, size = min(level + 1, 6), text.size
        text.level = level
    dated = [text for page in pages for text in _dated(page, words, 0) if text is not title]
    places = {part: at for at, part in enumerate(headings)}
    for before, text in pairwise(dated):  # the articles of a newsletter are equals, whatever their type
        if places[text] == places[before] + 1:
            text.level = min(text.level, before.level)
    if title:
        title.level = 1
        if (
            title.is_vertical or first.index(title) > _OPENING // 2
        ):  # as it heads what stands beside and above it
            first.insert(0, first.pop(first.index(title)))
    return title


def _largest(page: list[Part], words: LayoutWords) -> Text | None:
    texts = [part for part in page if isinstance(part, Text)]
    named = [
        t
        for t in texts
        if t.level and len(_LETTER.findall(t.folded)) > 1 and not words.badge.fullmatch(t.folded)
    ]
    if not texts:
        return None
    if not named:
        short = [
            t for t in texts[:_OPENING] if 3 < len(t.folded) <= _LONGEST_PLAIN_TITLE and "。" not in t.folded
        ]
        middle = around(part.box for part in page).x
        centred = [
            t
            for t in short
            if abs(t.box.x - middle) < 2 * t.size and t.box.left > min(o.box.left for o in texts) + 2 * t.size
        ]
        return next((t for t in centred or short[:1] if not words.is_fact(t.folded)), None)
    largest = max(named, key=lambda text: round(text.size) * (1 if len(text.folded) > 2 else 0.6))
    top = min(part.box.top for part in page)
    return largest if largest.box.top - top < SIDE / 4 or largest.size > 2 * usual_size(texts) else None


def _has_peers(title: Text, pages: Sequence[list[Part]], words: LayoutWords) -> bool:
    """Whether two headings of its size each have a date after them on their page."""
    return sum(len(_dated(page, words, _SAME_LEVEL * title.size)) for page in pages) > 1


def _dated(page: list[Part], words: LayoutWords, least: float) -> list[Text]:
    """The headings larger than `least` that a date follows before the next such heading."""
    heading, dated = None, dict[Text, None]()
    for text in (part for part in page if isinstance(part, Text)):
        label = words.label(text.folded)
        if text.level and text.size > least:
            heading = text
        elif heading and words.is_dated(label.value if label else text.folded):
            dated[heading] = None
    return list(dated)
