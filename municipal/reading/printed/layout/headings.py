"""Which lines are headings, by their type. One that is set on several lines is made whole."""

import re
from itertools import accumulate

from municipal.reading.events.words.fields import DAY_FIELDS
from municipal.reading.events.words.kinds import PhraseKind, kind_of
from municipal.reading.printed.layout.display_dates import is_date_part
from municipal.reading.printed.layout.layout_words import STARTS_ITEM, LayoutWords
from municipal.reading.printed.layout.texts import OPENS, Index, Look, Part, Text, joined
from municipal.reading.text.tokens import tokenize

_LARGER, _LONGEST_LINE, _LONGEST, _MOST_LINES = 1.17, 45, 100, 8
_LONGEST_PLAIN, _BULLETS = 25, "●◆■★◎☆◇○"
_LONGEST_WORD = 9  # letters; a scrap beside a longer line is no part of it
_DISPLAY_TYPE = 30  # units; such a heading often changes its colour from line to line
_LETTER = re.compile(r"[^\W\d]")
_EDITION = re.compile(r"第 ?(?:[7-9]|\d\d+) ?回")  # lower numbers mostly count the meetings of a course
_NUMBERED = re.compile(r"\d ?(?:回|年度)$")
_JOINS_UP = re.compile("[のとでをがに・&、]$|[^まで]した$|する$")
_SENTENCE = re.compile("。.|(?:ます|です|ください|ました)。")


def mark_headings(texts: list[Text], usual: float, body: Look, words: LayoutWords) -> list[Text]:
    """They get a level of 1."""
    marked = {text: None for text in texts if _stands_out(text, usual, body)}
    index, taken, whole = Index(texts), set[Text](), []
    for first in sorted(marked, key=lambda text: text.frame.top):
        if first in taken:
            continue
        lines, joints = [first], list[str]()
        while len(lines) < _MOST_LINES and not words.label(first.folded):
            near = index.near(lines[-1].box.grown(lines[-1].size, lines[-1].size))
            below = [
                text for text in near if text in marked and text not in taken and _is_under(lines[-1], text)
            ]
            # A title that goes on to the right is put together later, by the cut model.
            goes_on = first.size > _DISPLAY_TYPE and any(
                t in marked for t in index.ahead(lines[-1], first.size)
            )
            if goes_on or len(below) != 1 or (joint := _joint(lines, below[0], words)) is None:
                break
            lines += below
            joints.append(joint)
        taken.update(lines)
        text = joined(lines, joints)
        text.level, text.size = int(_may_head(text.folded, words)), max(line.size for line in lines)
        whole.append(text)
    return [*(text for text in texts if text not in taken), *whole]


def mark_plain_headings(parts: list[Part], words: LayoutWords) -> None:
    """A name in the body's type heads the day below it. Over a label, OCR may have lost its bullet."""
    for before, text, after in zip(parts, parts[1:], parts[2:], strict=False):
        if not (isinstance(before, Text) and isinstance(text, Text) and isinstance(after, Text)):
            continue
        label, has_bullet = words.label(after.folded), text.folded[0] in _BULLETS
        if label and label.field in DAY_FIELDS:
            is_name = has_bullet or (
                not before.level and kind_of(text.folded, words.lexicons) is PhraseKind.EVENT
            )
        else:
            is_name = has_bullet and words.is_dated(after.folded)
        if is_name and len(text.folded) < _LONGEST_PLAIN and not words.is_bare_label(before.folded):
            text.level = text.level or int(_may_head(text.folded, words))


def _stands_out(text: Text, usual: float, body: Look) -> bool:
    if len(text.folded) > _LONGEST_LINE or OPENS in text.text or text.folded[0] in "※*(":
        return False
    font, colour, weight = body
    is_set_off = text.look != body and all(
        piece.weight > weight
        or (piece.weight == weight and piece.font != font and not piece.text.isascii())
        or piece.colour not in ("", "yellow", colour)  # OCR takes dark ink on yellow paper for yellow
        for piece in text.pieces
        if len(piece.text) > 1 or len(text.pieces) == 1
    )
    return text.size >= _LARGER * usual or (is_set_off and text.size > 0.9 * usual)


def _may_head(text: str, words: LayoutWords) -> bool:
    is_fact = words.is_fact(text) or (is_date_part(text) and not _EDITION.fullmatch(text))
    return (
        len(_LETTER.findall(text)) > 1 and len(text) <= _LONGEST and not (is_fact or _SENTENCE.search(text))
    )


def _is_under(before: Text, line: Text) -> bool:
    one, other = before.frame, line.frame
    smaller, larger = sorted((before.size, line.size))
    leading = 1 if larger < _DISPLAY_TYPE and abs(one.left - other.left) < smaller / 2 else 0.8
    is_below = (
        one.y < other.top and other.top - one.bottom < leading * smaller and one.across(other) > -smaller / 2
    )
    is_same_type = before.is_vertical == line.is_vertical and (
        before.look[:2] == line.look[:2] or smaller > _DISPLAY_TYPE
    )
    return is_below and is_same_type and smaller > 0.78 * larger


def _joint(lines: list[Text], line: Text, words: LayoutWords) -> str | None:
    """None where the line does not go on with the heading."""
    last, after, above = lines[-1].folded, line.folded, "".join(each.folded for each in lines)
    is_open = any(above.count(pair[0]) > above.count(pair[1]) for pair in ("「」", "『』", "()", "【】"))
    if is_open:
        return " " * (last[-1] + after[0]).isascii()
    is_badge = [bool(words.badge.fullmatch(text)) for text in (last, after)]
    if any(is_badge):
        return "" if all(is_badge) else None
    is_fact = words.is_dated(after) or any(
        words.is_fact(text) or is_date_part(text) for text in (last, after)
    )
    # Under a title it stands by itself, but みどり over 文化ホール is one name.
    is_venue = words.is_place(after) and len(after) > 3
    is_venue &= (
        len(last) > 4
        or line.size < 0.92 * lines[-1].size
        or kind_of(last, words.lexicons) is PhraseKind.EVENT
    )
    is_apart = STARTS_ITEM.match(after) or last.endswith(("!", "?", "♪", "。", *_BULLETS))
    return None if is_fact or is_apart or is_venue else joint_between(last, after)


def joint_between(last: str, after: str) -> str:
    """A heading broken inside a phrase closes up. Between two phrases, a space lets the reader choose."""
    if (last[-1] + after[0]).isascii() or _NUMBERED.search(last):
        return " "
    shorter, longer = sorted((len(last), len(after)))
    return "" if (shorter <= 3 and longer <= _LONGEST_WORD) or is_split(last, after) else " "


def is_split(last: str, after: str) -> bool:
    """Whether a break falls inside a word, or before a particle."""
    tail, tokens = last[-6:], tokenize(last[-6:] + after[:6])
    starts = dict(zip(accumulate((len(token.surface) for token in tokens), initial=0), tokens, strict=False))
    token = starts.get(len(tail.replace(" ", "")))
    return (
        token is None
        or token.pos in ("助詞", "助動詞")
        or token.detail == "接尾"
        or (token.pos == "動詞" and token.surface[0] in "しすさで")
        or bool(_JOINS_UP.search(last))
    )
