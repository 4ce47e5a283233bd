"""A label that stands apart, in a badge or a column of labels, joined to its value."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from municipal.reading.events.words.fields import PLACE_FIELDS
from municipal.reading.printed.layout.joining import is_parted
from municipal.reading.printed.layout.layout_words import LayoutWords
from municipal.reading.printed.layout.texts import OPENS, Index, Text, is_level, joined
from municipal.reading.printed.pieces import Rect

_REACH, _ROW = 9, 25  # letter heights
_MOST_LINES, _LARGER = 3, 1.3


def bind_labels(texts: list[Text], rules: Sequence[Rect], words: LayoutWords) -> list[Text]:
    labels = {text: None for text in texts if words.is_bare_label(text.folded)}
    index, taken, bound = Index(texts), set[Text](), []
    for label in labels:
        values = [text for text in _beside(label, labels, index) if text not in taken]
        if (
            not values
            or any(text in labels for text in values)
            or _is_other_column(label, values[0], index, rules, words)
        ):
            values = list(takewhile(lambda text: text not in taken, _below(label, labels, index, words)))
        if values:
            values += _rest_of_venue(label, values[-1], index, taken, words)
            taken.update([label, *values])
            joint = "：" if label.folded[-1].isalpha() and values[0].folded[0] != ":" else ""
            bound.append(joined([label, *values], [joint, *map(_joint, values, values[1:])]))
    return [*(text for text in texts if text not in taken), *bound]


def _rest_of_venue(
    label: Text, value: Text, index: Index, taken: set[Text], words: LayoutWords
) -> list[Text]:
    """The line under a venue that gives its room, or the rest of its name."""
    box = value.box
    under = index.near(Rect(box.left, box.bottom, box.left + value.size, box.bottom + value.size))
    found = words.label(label.folded)
    return [
        text
        for text in under
        if found and found.field in PLACE_FIELDS and text not in taken and not words.is_fact(text.folded)
        if text.box.top > box.y and abs(text.box.left - box.left) < value.size
        if _joint(value, text) != OPENS or words.is_room(text.folded)
    ][:1]


def _joint(line: Text, below: Text) -> str:
    """A floor leads on to its room, and 老人ホーム in small type to its name in large."""
    return " " if line.folded.endswith(("階", "F")) or below.size > _LARGER * line.size else OPENS


def _below(label: Text, labels: Collection[Text], index: Index, words: LayoutWords) -> list[Text]:
    """The lines under one of several labels in a row, which reading order would shuffle, or a large one."""
    row = index.near(label.box.grown(_ROW * label.size, 0))
    has_peers = any(o in labels and o is not label and is_level(o.box, label.box) for o in row)
    stack = [label]
    while len(stack) <= (_MOST_LINES if has_peers else 1) and not label.is_vertical:
        box, gap = stack[-1].box, (2 if len(stack) == 1 else 1.1) * label.size
        under = index.near(
            Rect(min(box.left, label.box.left), box.bottom, max(box.right, label.box.right), box.bottom + gap)
        )
        under = [text for text in under if text.box.top > box.y and not text.is_vertical]
        if (
            len(under) != 1
            or words.label(under[0].folded)
            or under[0].box.left < label.box.left - 8 * label.size
        ):
            break
        stack += under
    return [text for text in stack[1:] if has_peers or text.size > _LARGER * label.size]


def _is_other_column(
    label: Text, value: Text, index: Index, rules: Sequence[Rect], words: LayoutWords
) -> bool:
    """The label's own value is then on the next line."""
    frame, size, start = label.frame, label.size, value.frame.left
    if start - frame.right < 1.2 * size:
        return False
    strip = Rect(frame.left, frame.top - 3 * size, start - size, frame.bottom + 4 * size)
    fill_the_gap = any(
        frame.right + size < other.frame.right < start and other.frame.left < frame.right
        for other in index.near(strip.turned(-label.is_vertical))
        if other.size < 1.3 * size and not words.is_bare_label(other.folded) and len(other.folded) > 5
    )
    long_rules = [rule for rule in rules if max(rule.width, rule.height) > 15 * size]
    return fill_the_gap or label.text.startswith(OPENS) or is_parted(label, value, long_rules)


def _beside(label: Text, labels: Collection[Text], index: Index) -> list[Text]:
    """The line after it, or the two or three against whose middle it is set."""
    frame, size = label.frame, label.size
    strip = Rect(frame.right - size / 2, frame.top, frame.right + _REACH * size, frame.bottom).grown(
        0, 0.2 * size
    )
    near = [
        text
        for text in index.near(strip.turned(-label.is_vertical))
        if text is not label
        and text.frame.left > frame.right - size
        and text.is_vertical == label.is_vertical
    ]
    # Where lines are set close, each is the value of the label that it is most level with.
    rivals = [each.frame for each in index.near(label.box.grown(size, size)) if each in labels]
    near = [t for t in near if all(t.frame.down(each) <= t.frame.down(frame) + 0.1 * size for each in rivals)]
    if label.is_vertical and not near and len(label.folded) < 4:  # an upright badge before level lines
        strip = Rect(label.box.right, label.box.top, label.box.right + 3 * size, label.box.bottom)
        return sorted((t for t in index.near(strip) if not t.is_vertical), key=lambda t: t.box.top)[
            :_MOST_LINES
        ]
    if not near:
        return []
    first = min(near, key=lambda text: text.frame.left)
    stack = [
        text for text in near if text.frame.left < min(first.frame.right, first.frame.left + 3 * size) - 1
    ]
    level = [text for text in stack if text.frame.down(frame) > 0.8 * min(frame.height, text.frame.height)]
    is_centred = len(stack) > 1 and all(text.frame.down(frame) > -0.2 * size for text in stack)
    stack.sort(key=lambda text: text.frame.top)
    if level and level[0] is stack[0]:
        return level[:1]
    return stack[:_MOST_LINES] if is_centred or first.frame.down(frame) > 0.2 * size else []
