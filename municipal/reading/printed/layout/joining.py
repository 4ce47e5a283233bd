"""Pieces straightened, rid of furigana and shadows, and joined into lines."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from municipal.reading.printed.layout.display_dates import is_date_part
from municipal.reading.printed.layout.layout_words import LayoutWords
from municipal.reading.printed.layout.mending import mended, plainly_marked
from municipal.reading.printed.layout.texts import OPENS, Index, Look, Text, joined, look_of
from municipal.reading.printed.pieces import Direction, Piece, PrintedPage, Rect, TextOrigin
from municipal.reading.text.tokens import katakana

# Distances are in letter heights.
_TOUCHING, _WORD_GAP, _SPACED_LETTERS, _SPACED_LABEL = 0.45, 1.3, 1.6, 7
_RUBY_SIZE = 0.68
_RUBY = re.compile("[ぁ-ゖァ-ヶー・ ]+")
_KANJI = re.compile("[一-鿿&A-Z]")
_ONE_LETTER = re.compile(r"(?:\W|[①-⑳]){0,2}[ぁ-ヶ一-鿿]\W?")
_LAST_LETTER = re.compile(r"[ぁ-ヶ一-鿿](?:$|[ :】\]>〉》)])")
_SHORT = 2  # letters, which may be set across a vertical line
_COLUMN_LINE = 8  # letters
_TITLE = 34  # units


def straightened(page: PrintedPage, words: LayoutWords) -> tuple[list[Text], list[Rect]]:
    """The page's texts and rules, as if it had been scanned square and the right way up."""
    letters = [sum(len(p.text) for p in page.pieces if p.direction == way) for way in Direction]
    turns = letters.index(max(letters))
    if turns == Direction.DOWN and letters[Direction.RIGHT] > 0.03 * sum(letters):
        turns = 0

    def straight(box: Rect) -> Rect:
        x, y = page.skew * (box.y - page.height / 2), -page.skew * (box.x - page.width / 2)
        return Rect(box.left + x, box.top + y, box.right + x, box.bottom + y).turned(turns)

    def is_vertical(piece: Piece) -> bool:
        return len(piece.text) > 1 and (piece.direction - turns) % 2 == 1

    texts = [
        Text([piece], straight(piece.box), is_vertical(piece), max(piece.size, 1)) for piece in page.pieces
    ]
    if page.origin == TextOrigin.OCR:
        texts = [mended(text, words) for text in texts]
    texts = [plainly_marked(text, words) for text in texts]
    index, dropped = Index(texts), set[Text]()
    for text in texts:
        near = [
            o for o in index.near(text.box.grown(text.size, text.size)) if o is not text and o not in dropped
        ]
        if (
            not text.folded
            or words.stamp.fullmatch(text.folded)
            or any(_is_extra(text, other) for other in near)
        ):
            dropped.add(text)
        elif len(text.folded) <= _SHORT and not text.is_vertical:
            text.is_vertical = _stands_in_column(text, index)
    return [text for text in texts if text not in dropped], list(map(straight, page.rules))


def _is_extra(text: Text, other: Text) -> bool:
    """Whether it is the other's shadow or furigana."""
    if text.folded in other.folded and text.box.covered_by(other.box) > 0.7:
        return True
    if text.size > _RUBY_SIZE * other.size or not _RUBY.fullmatch(text.folded):
        return False
    own, base = text.box.turned(other.is_vertical), other.frame
    is_close = own.y < base.top + 0.1 * other.size and base.top - own.bottom < 0.3 * other.size
    if (
        not is_close
        or own.across(base) <= 0.6 * own.width
        or len(text.folded) > 3 * len(_KANJI.findall(other.folded))
    ):
        return False
    if text.size < max(16, 0.36 * other.size) or is_date_part(other.folded):
        return True
    return (katakana(text.folded.replace(" ", "")) or "?") in (katakana(other.folded) or "")


def _stands_in_column(text: Text, index: Index) -> bool:
    """Whether a letter or two go on from a vertical line, or have only such lines around them."""
    near = [o for o in index.near(text.box.grown(1.4 * text.size, 1.4 * text.size)) if o is not text]
    if text.size > _TITLE and _ONE_LETTER.fullmatch(text.folded):  # OCR finds a title's letters one by one
        peers = [o for o in near if _ONE_LETTER.fullmatch(o.folded) and 0.8 < text.size / o.size < 1.25]
        if peers and all(abs(text.box.x - o.box.x) < 0.3 * o.size < abs(text.box.y - o.box.y) for o in peers):
            return True
    near = [o for o in near if len(o.folded) > _SHORT or o.is_vertical]
    alike = [other for other in near if other.is_vertical and 0.75 < text.size / other.size < 1.3]
    is_in_line = any(
        abs(text.box.x - o.box.x) < 0.45 * o.size and text.box.down(o.box) > -0.7 * o.size for o in alike
    )
    return is_in_line or (bool(alike) and all(other.is_vertical for other in near))


def join_touching(texts: list[Text], rules: Sequence[Rect], body: Look, words: LayoutWords) -> list[Text]:
    """Also the letters of 日　時 and of 文　化　祭, and a label that is drawn as an icon."""
    index = Index(texts)
    icons = {text for text in texts if text.look != body and _is_icon(text, index, words)}
    looks = Counter(text.look for text in icons)  # one at the end of a line has no value after it
    icons.update(
        t
        for t in texts
        if words.is_icon(t.folded) and t.look[0] and looks[t.look] > 3 and not index.ahead(t, t.size)
    )
    texts = [text.rewritten(f"{OPENS}{text.folded}：") if text in icons else text for text in texts]

    def touches(text: Text, other: Text, gap: float, _: Index) -> str | None:
        smaller, larger = sorted((text.size, other.size))
        is_date = is_date_part(text.folded) and is_date_part(other.folded)
        if gap > _TOUCHING * smaller and other.folded[0] != ":":
            return None
        if larger > (3.5 if is_date else 2.6) * smaller or (
            is_date and text.folded[-1].isdigit() == other.folded[0].isdigit() and larger > 1.3 * smaller
        ):
            return None
        if (
            look_of(text.pieces[0]) != look_of(other.pieces[0])
            and words.is_bare_label(text.folded)
            and len(other.folded) > 1
        ):
            return " " if gap > 0.15 * smaller or other.folded[0] > "ん" else ""
        is_two_words = (
            text.folded[-1].isalnum()
            and other.folded[0].isalnum()
            and (text.folded[-1] + other.folded[0]).isascii()
        )
        return " " if is_two_words and gap > 0.2 * smaller else ""

    texts = _chained(texts, rules, _TOUCHING + 1, touches)
    return _spaced_letters(texts, rules, words)


def _is_icon(text: Text, index: Index, words: LayoutWords) -> bool:
    """日 or 所, in a font or colour of its own before a value."""
    if not words.is_icon(text.folded) or not (after := index.ahead(text, text.size)):
        return False
    before = [
        o
        for o in index.near(text.box.grown(text.size / 2, 0))
        if o.frame.x < text.frame.left and o.frame.down(text.frame) > text.size / 2
    ]
    is_unit = any(other.folded[-1].isdigit() for other in before)
    is_apart = look_of(text.pieces[0]) != after[0].look and 0.6 < text.size / after[0].size < 1.4
    return is_apart and not is_unit


def _spaced_letters(texts: list[Text], rules: Sequence[Rect], words: LayoutWords) -> list[Text]:
    index, taken, whole = Index(texts), set[Text](), []
    for text in sorted(texts, key=lambda text: text.frame.left):
        if text in taken:
            continue
        chain = [text]
        while _ONE_LETTER.fullmatch(chain[-1].folded) and len(chain) < 30:
            ahead = index.ahead(chain[-1], _SPACED_LABEL * text.size)[:1]
            if (
                not ahead
                or ahead[0] in taken
                or not 0.75 < ahead[0].size / text.size < 1.33
                or is_parted(chain[-1], ahead[0], rules)
            ):
                break
            chain += ahead
        chain = chain[: _word_length(chain, words)]
        taken.update(chain)
        whole.append(joined(chain, [""] * len(chain)))
    return whole


def _word_length(chain: list[Text], words: LayoutWords) -> int:
    """How many of some letters in a row make one word. The days of the week do not."""
    letters = [text.folded for text in chain]
    if len(chain) > 1 and not _LAST_LETTER.match(letters[-1]):
        is_label = len(chain) < 5 and words.label("".join(letters)) and len(letters[-1]) < 4
        letters = letters if is_label else letters[:-1]
    if is_date_part("".join(letters[:3])) and len(letters) > 2:
        return 1
    for count in range(min(len(letters), 5), 1, -1):
        word = "".join(letters[:count])
        if (label := words.label(word)) and len(label.word) >= count:
            return count
    is_close = [
        other.frame.left - one.frame.right < _SPACED_LETTERS * one.size
        for one, other in pairwise(chain[: len(letters)])
    ]
    return [*is_close, False].index(False) + 1


def join_rows(texts: list[Text], rules: Sequence[Rect], words: LayoutWords) -> list[Text]:
    """The words of a line, which a space or so divides."""

    def goes_on(text: Text, other: Text, gap: float, index: Index) -> str | None:
        smaller, larger = sorted((text.size, other.size))
        if gap > _WORD_GAP * smaller or larger > 1.5 * smaller or _is_gutter(text, other, index):
            return None
        if max(text.frame.height, other.frame.height) > 1.9 * larger or (
            words.badge.fullmatch(other.folded) and larger > 1.15 * smaller
        ):
            return None
        if text.folded.endswith(("!", "?")) and words.is_dated(other.folded):
            return None
        label = words.label(other.folded)
        return OPENS if label and label.value and not words.is_bare_label(text.folded) else " "

    return _chained(texts, rules, _WORD_GAP, goes_on)


def _is_gutter(text: Text, other: Text, index: Index) -> bool:
    """Whether the lines above and below break at the same place, as those of two columns do."""
    left, size = other.frame.left, other.size
    strip = Rect(left - 0.7 * size, other.frame.top - 4 * size, left + size, other.frame.bottom + 4 * size)
    near = index.near(strip.grown(size, 0).turned(-other.is_vertical))
    is_clear = not any(each.frame.left < strip.left and each.frame.right > left for each in near)
    is_column = any(len(each.folded) >= _COLUMN_LINE for each in (text, *near) if each.frame.right < left)
    return is_clear and is_column and sum(each.frame.right > left for each in near) > 3


def is_parted(text: Text, other: Text, rules: Sequence[Rect]) -> bool:
    """Whether a ruled line runs between two texts of a row."""
    one, two = text.frame, other.frame
    between = Rect(one.right - 1, one.y, max(two.left, one.right) + 1, one.y).turned(-text.is_vertical)
    least = 1.6 * max(text.size, other.size)
    return any(
        (rule.width if text.is_vertical else rule.height) > least
        for rule in rules
        if rule.left <= between.right
        and rule.right >= between.left
        and rule.top <= between.bottom
        and rule.bottom >= between.top
    )


def _chained(
    texts: list[Text],
    rules: Sequence[Rect],
    reach: float,
    joint_of: Callable[[Text, Text, float, Index], str | None],
) -> list[Text]:
    """Joins each text to the next in its row where `joint_of` allows, unless two lines stand against one."""
    index = Index(texts)
    follower: dict[Text, tuple[Text, str]] = {}
    leaders: dict[Text, list[Text]] = {}
    for text in texts:
        first, *others = index.ahead(text, reach * text.size)[:2] or [text]
        if first is text or (
            others
            and others[0].frame.across(first.frame) > 0.6 * first.size
            and others[0].frame.down(first.frame) < first.size / 2
        ):
            continue
        joint = joint_of(text, first, first.frame.left - text.frame.right, index)
        if joint is not None and not is_parted(text, first, rules):
            follower[text] = first, joint
            leaders.setdefault(first, []).append(text)
    for rivals in (each for each in leaders.values() if len(each) > 1):
        for text in rivals:
            del follower[text]
    followers, lines = {text for text, _ in follower.values()}, []
    for text in (text for text in texts if text not in followers):
        chain, joints = [text], []
        while chain[-1] in follower:
            after, joint = follower[chain[-1]]
            chain.append(after)
            joints.append(joint)
        lines.append(joined(chain, joints))
    return lines
