"""Lines as paragraphs: wrapping undone, and each label at the start of its own."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from municipal.reading.events.words.kinds import PhraseKind, kind_of
from municipal.reading.printed.layout.layout_words import STARTS_ITEM, LayoutWords
from municipal.reading.printed.layout.texts import OPENS, Part, Text, joined, look_of

_STARTS_DATE = re.compile(r"(?:令和\d+年)?\d\d?[月/] ?\d|\d\d?:\d\d|\d\d?日?\(.\)")
_OWN_LABEL = re.compile(r"[^\W\d]{2,8} ?:(?!/)")
_ENDS_IN_HOUR = re.compile(r"\d:\d\d$")
_ENDS_ITEM = ("。", "!", "?", "♪")
_RUNS_ON = ("、", "~", "・", "(", "「")
_SEEN = 16  # lines each way, in which a margin must show
_LONG_LINE, _SHORTEST_WRAPPED = 20, 7  # letters


def paragraphs(parts: list[Part], words: LayoutWords, right: float | None = None) -> list[Part]:
    """`right` is the margin, where a cell's border shows it."""
    runs: list[list[Part]] = []
    for at, part in enumerate(parts):
        before = parts[at - 1] if at else None
        is_alike = isinstance(before, Text) and isinstance(part, Text) and _continues(before, part, words)
        if is_alike and isinstance(before, Text) and _is_full(before, parts, at - 1, right):
            runs[-1].append(part)
        else:
            runs.append([part])
    return [part for run in runs for part in _whole(run)]


def _continues(before: Text, line: Text, words: LayoutWords) -> bool:
    one, other = before.frame, line.frame
    last, first = before.pieces[-1], line.pieces[0]
    is_below = (
        one.y < other.top and other.top - one.bottom < 1.15 * line.size and one.across(other) > -4 * line.size
    )
    is_below = is_below and other.left < one.right
    is_next_column = other.left > one.right and other.bottom < one.top - 4 * line.size
    if not (is_below or is_next_column) or not 0.8 < last.size / max(first.size, 1) < 1.25:
        return False
    if (
        before.is_vertical != line.is_vertical
        or line.size > 1.5 * before.size  # a large date, under its small year
        or line.level
        or (before.level and look_of(last) != look_of(first))
    ):
        return False
    if line.folded[0] in ")」』】、。":
        return True
    if before.folded.endswith(_ENDS_ITEM) or first.text.startswith(OPENS) or words.label(line.folded):
        return False
    if (
        _ENDS_IN_HOUR.search(before.folded)
        and line.folded[0].isalnum()
        and not "ぁ" <= line.folded[0] <= "ん"
    ):
        return False
    if line.folded[0] in "「『" and words.is_dated(before.folded):
        return False
    label = words.label(before.folded)
    if label and words.is_place(label.value) and kind_of(line.folded, words.lexicons) is PhraseKind.EVENT:
        return False  # a venue that happens to fill its line, and the next event
    if _OWN_LABEL.match(before.folded) and _OWN_LABEL.match(line.folded):
        return False
    is_open = before.folded.endswith(_RUNS_ON) or before.folded.count("(") > before.folded.count(")")
    is_icon = last.text.startswith(OPENS) and last.text.endswith("：")
    if STARTS_ITEM.match(line.folded):
        return is_open and line.folded[0] in "・(0123456789"
    return is_open or is_icon or not _STARTS_DATE.match(line.folded)


def _is_full(line: Text, parts: list[Part], at: int, right: float | None) -> bool:
    """Whether a line reaches a margin at which others end too."""
    frame, size = line.frame, line.size
    if right is not None:
        return not line.is_vertical and right - frame.right < 1.5 * size and len(line.folded) >= 4
    above, below = parts[max(0, at - _SEEN) : at], parts[at + 1 : at + _SEEN]
    is_long = len(line.folded) >= _LONG_LINE
    near = [*takewhile(_is_body, above[::-1]), *takewhile(_is_body, below)] if is_long else [*above, *below]
    frames = [
        other.frame
        for other in near
        if isinstance(other, Text)
        and other.is_vertical == line.is_vertical
        and abs(other.size - size) < size / 4
    ]
    own = [each for each in frames if each.across(frame) > 0 and abs(each.left - frame.left) < 6 * size]
    alike = sum(abs(each.right - frame.right) < 1.05 * size for each in own)
    longer = sum(each.right - frame.right > 1.6 * size for each in own)
    if is_long:
        return longer <= alike
    alike += sum(
        abs(each.width - frame.width) < size for each in frames if each.across(frame) < 0
    )  # other columns
    return frame.width >= _SHORTEST_WRAPPED * size and alike >= 2 + longer


def _is_body(part: Part) -> bool:
    return isinstance(part, Text) and not part.level


def _whole(run: list[Part]) -> Iterator[Part]:
    lines = [part for part in run if isinstance(part, Text)]
    if not lines:
        yield from run
        return
    whole = joined(lines, [""] * len(lines))
    starts = [at for at, piece in enumerate(whole.pieces) if at and piece.text.startswith(OPENS)]
    if not starts:
        yield whole
        return
    for start, end in pairwise([0, *starts, len(whole.pieces)]):
        yield Text(whole.pieces[start:end], whole.box, whole.is_vertical)
