"""A piece of text that might be a name or a venue, and the ways of cutting such pieces out of a line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from municipal.reading.dates import mentions_date
from municipal.reading.events.lines import Line
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.words.names import LEFT_BY_A_DATE
from municipal.reading.events.words.numbering import NO_KEYS, Item, Keys, numbered_items
from municipal.reading.events.words.vocabulary import BRACKETED, is_balanced, masked
from municipal.reading.text.tokens import tokenize

_DATE = "\0"
_BREAK = re.compile(r"\0+|[、。=:/|@◇◆▼▽※→]|\.{2,}|・{2,}|(?<=[^\x00-\x7f]) ?- ?(?=[^\x00-\x7f])")
_HIRAGANA = re.compile("[ぁ-ん]{2}")
_MAX_CHUNKS = 12
_MAX_PHRASE = 40
_NOMINAL = ("名詞", "接頭詞", "記号")
_NO_PART_OF_A_NAME = ("句点", "読点", "非自立", "代名詞")


@dataclass(eq=False, slots=True)
class Span:
    text: str  # "" for "none"
    source: str  # the rule that proposed it
    line: Line | None = None
    start: int = 0  # in the line's value
    keys: Keys = NO_KEYS
    notes: list[str] = field(default_factory=list)  # what the rule saw, as features
    address: str | None = None
    room: str = ""  # where it names only a room, that as it would follow its facility's name
    facility: str = ""  # where it names a room and its facility, the latter
    features: list[str] = field(default_factory=list)
    role: str = ""
    kind: str = ""
    longer: tuple[str, ...] = ()  # other phrases that end where it does
    score: float | None = None


class Chunk(NamedTuple):
    text: str
    start: int
    before: str  # the mark that opens it: "date", "^" or punctuation
    after: str
    rank: int  # 1 for the first after a date, -1 for those before any
    keys: Keys


def chunks(line: Line, sheet: Sheet) -> Iterator[Chunk]:
    """What lies between a line's dates, numbers and punctuation. Brackets stay with what they follow."""
    text = line.value[:600]
    hidden = list(masked(text))
    found = sheet.schedule(text, sheet.context(line)).spans if mentions_date(text) else ()
    for start, end in found:
        if text[start : end + 1].isalpha() and end < len(text):  # 週末マルシェ
            continue
        if not any(start > a and text[a] in "「『" for a in _openings(hidden, start)):
            bracket = next((b for b in BRACKETED.finditer(text) if b.start() < start < b.end()), None)
            if bracket and bracket.start() and len(bracket[1]) > end - start + 2 and bracket[0][0] == "(":
                hidden[bracket.start() : bracket.end()] = (
                    f"、{masked(bracket[1])}、"  # 講演会(2月6日、文化会館)
                )
            elif bracket:
                start, end = bracket.span()
            hidden[start:end] = _DATE * (end - start)
    items = [item for item in numbered_items(text) if not _is_part_of_a_name(item, text)]
    for item in items:
        hidden[item.mark : item.start] = "、" * (item.start - item.mark)
    shown = "".join(hidden)
    if len(items) > 1 and (stop := text.find("。", items[0].start)) > items[-1].start:
        # ①9日②16日。北公民館。 gives its venue for both.
        items.insert(0, Item(frozenset().union(*(item.keys for item in items)), stop, stop, len(text)))
    at, before, rank, count = 0, "^", -1, 0
    for mark in (*_BREAK.finditer(shown), None):
        end = mark.start() if mark else len(text)
        after = "$" if not mark else "date" if mark[0][0] == _DATE else mark[0].strip()[0]
        piece = text[at:end].strip(" ・~,")
        if before == "date" and (left := LEFT_BY_A_DATE.match(piece)):
            piece = piece[left.end() :].strip()
        if len(piece) > 1 and (count := count + 1) <= _MAX_CHUNKS:
            keys = next((item.keys for item in items if item.start <= at < item.end), line.keys)
            rank += rank >= 0
            yield Chunk(piece, at, before, after, rank, keys)
        if mark:
            is_bare = not piece and before.startswith("date") and after != "date"
            at, before = mark.end(), "date+" if is_bare else after
            rank = 0 if after == "date" else rank


def _is_part_of_a_name(item: Item, text: str) -> bool:
    """「第5回 秋まつり」, or 第21回作品展."""
    is_quoted = not is_balanced(text[: item.mark])
    is_edition = text[item.mark] == "第" and text.count("第") == 1 and text[item.start :][:1].isalpha()
    return is_quoted or is_edition


def _openings(hidden: list[str], at: int) -> list[int]:
    """Where the hidden run that holds a position starts, if it is in one."""
    start = at
    while start and hidden[start - 1] == "_" == hidden[at]:
        start -= 1
    return [start] if start < at else []


def noun_phrases(text: str) -> list[str]:
    """The noun phrases that a text ends in, from the shortest: 芝生広場, 中央公園の芝生広場."""
    text = text[-_MAX_PHRASE:]
    shown = masked(text).replace("_", "ア")
    for mark in "、。:=\0!":
        text, shown = text[shown.rfind(mark) + 1 :], shown[shown.rfind(mark) + 1 :]
    starts, at, was_nominal = [], len(shown), False
    for token in reversed(tokenize(shown)):
        is_nominal = token.pos in _NOMINAL and token.detail not in _NO_PART_OF_A_NAME
        is_within_a_word = token.pos not in ("助詞", "助動詞") and _HIRAGANA.fullmatch(shown[at - 1 : at + 1])
        if not is_nominal and was_nominal and not is_within_a_word:
            starts.append(at)
        # Verbs and adjectives are taken in too, as a name in hiragana is often read as one.
        if (
            token.pos in ("助詞", "助動詞")
            and token.surface not in "のと"
            and was_nominal
            and len(starts) > 1
        ):
            break
        at, was_nominal = shown.rfind(token.surface, 0, at), is_nominal
    else:
        starts.append(0)
    return list(dict.fromkeys(phrase for start in starts[:3] if len(phrase := text[start:].strip()) > 1))
