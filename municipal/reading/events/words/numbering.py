"""Numbered items that match across fields: ①書道 ②茶道, 日時 ①1月9日 ②1月16日, 場所 ①②中央公民館."""

import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

from municipal.reading.events.words.vocabulary import CIRCLED

_KEY = rf"{CIRCLED}|\(\d{{1,2}}\)|[【(]?第\d{{1,2}}回目?[】)]?|[【(]?\d{{1,2}}[回日]目[】)]?"
_HINT = re.compile(rf"[{CIRCLED[1:-1]}(回目](?:(?<!\()|\d)")
_ONE_KEY = re.compile(_KEY)
# ①, ①②, ①・③, ①~④
_KEYS = re.compile(rf"(?:{_KEY})(?:[~・、,と]?(?:{_KEY})){{0,20}}(?:は|とも)?")


class Numbered(NamedTuple):
    shared: str  # what stands before the first number
    items: dict[int, str]

    def of(self, number: int) -> str:
        return f"{self.shared}\n{self.items.get(number, '')}".strip()


def may_be_numbered(text: str) -> bool:
    return _HINT.search(text) is not None


def read_numbered(text: str) -> Numbered:
    marks = list(_KEYS.finditer(text))
    items: dict[int, list[str]] = defaultdict(list)
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        line_start = text.rfind("\n", max(0, mark.start() - 200), mark.start()) + 1
        if not text.startswith("※", line_start):
            for number in _numbers(mark[0]):
                items[number].append(
                    text[mark.end() : following.start() if following else None].strip(" 、,・:\n")
                )
    shared = text[: marks[0].start()] if marks else text
    return Numbered(shared.strip(), {number: "\n".join(parts) for number, parts in items.items()})


def _numbers(marks: str) -> list[int]:
    numbers: list[int] = []
    for key in _ONE_KEY.finditer(marks):
        digits = re.search(r"\d+", key[0])
        number = int(digits[0]) if digits else int(unicodedata.numeric(key[0]))
        if numbers and marks[key.start() - 1] == "~":
            numbers.extend(range(numbers[-1] + 1, number))
        numbers.append(number)
    return numbers
