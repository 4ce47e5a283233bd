"""Numbered items that match across fields: ①書道 ②茶道, 日時 ①1月9日 ②1月16日, 場所 ①②中央公民館."""

import re
import unicodedata
from typing import NamedTuple

from municipal.reading.events.words.vocabulary import CIRCLED, memoised

_KANA = "アイウエオカキクケコ"
_KEY = (
    rf"{CIRCLED}|\((?:\d{{1,2}}|[a-hA-H{_KANA}])\)|\[\d\]"
    r"|第?\d(?=[・、~]\d回)|(?<=\d[・、~])\d回目?|[【(]?第\d{1,2}回目?[】)]?|[【(]?\d{1,2}[回日]目(?![をとの])[】)]?"
)
_HINT = re.compile(rf"{CIRCLED}|[(\[].{{1,2}}[)\]]|\d[回日]目|第\d")
_ONE_KEY = re.compile(_KEY)
_CORE = re.compile(rf"\d+|[a-hA-H{_KANA}]")
# ①, ①②, ①・③, ①~④
_KEYS = re.compile(rf"(?:{_KEY})(?:[~・、,と]?(?:{_KEY})){{0,20}}(?:は|とも)?")

IN_ALL = re.compile(r"全(\d{1,2})[回日]")  # 全3回

Keys = frozenset[str]
NO_KEYS: Keys = frozenset()


class Item(NamedTuple):
    keys: Keys
    mark: int  # where its number starts
    start: int
    end: int


def leading_keys(text: str) -> Keys:
    found = None if text[0].isalpha() and text[0] != "第" else _KEYS.match(text)
    return _keys(found[0]) if found else NO_KEYS


@memoised
def numbered_items(text: str) -> tuple[Item, ...]:
    marks = list(_KEYS.finditer(text)) if _HINT.search(text) else []
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    return tuple(Item(_keys(m[0]), m.start(), m.end(), end) for m, end in zip(marks, ends, strict=False))


def _keys(marks: str) -> Keys:
    keys: list[str] = []
    for mark in _ONE_KEY.finditer(marks):
        core = _CORE.search(mark[0])
        key = core[0].lower() if core else str(int(unicodedata.numeric(mark[0])))
        if keys and marks[mark.start() - 1] == "~" and (keys[-1] + key).isdecimal():
            keys += map(str, range(int(keys[-1]) + 1, int(key)))
        keys.append(key)
    return frozenset(keys)
