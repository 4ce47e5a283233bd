"""The word lists of `lexicons/events/` as patterns, compiled once for each set of lists."""

import re
from collections.abc import Iterable
from functools import lru_cache

from municipal.folding import identity_key
from municipal.reading.text.lexicons import Endings, Lexicons, any_of

BULLETS = "■□◆◇●○〇◎▼▽▲△▶▷►★☆・♦♪◉*"
OPENING_BRACKETS = "([【〔〈《≪<〖"
CLOSING_BRACKETS = ")]】〕〉》≫>〗"
OPEN = f"[{re.escape(OPENING_BRACKETS)}]"
CLOSE = f"[{re.escape(CLOSING_BRACKETS)}]"
UNBRACKETED = f"[^{re.escape(OPENING_BRACKETS + CLOSING_BRACKETS)}]"
CIRCLED = "[①-⑳❶-❿➀-➓]"

# ■, (1), ①, 1. and the like, at the start of a line
LEADING_MARK = re.compile(
    rf"(?:[{BULLETS}]+|\(\d{{1,2}}\)|\d{{1,2}}[.)](?!\d)|{CIRCLED}|\([ア-ン]\)|- )\s*(?:[{BULLETS}]+\s*)?"
)
# 【中止】, or (1月9日(土)開催) with one more bracket inside
_RUN = f"{UNBRACKETED}{{0,80}}+"
BRACKETED = re.compile(rf"{OPEN}({_RUN}(?:{OPEN}{UNBRACKETED}{{0,20}}+{CLOSE}{_RUN}){{0,8}}){CLOSE}")
WEEKDAY = re.compile(r"\([月火水木金土日][)・、,/祝 ]|曜")
# 「親子ヨガ」
QUOTED = re.compile(r"「([^「」]{2,80})」|『([^『』]{2,80})』")
_OPENS, _CLOSES = re.compile("[(「【『]"), re.compile("[)」】』]")
_POLITE_ENDINGS = ("ます", "です", "ません", "ました", "ください", "ましょう", "ませんか")

# Several stages ask the same of one line, and a site's pages repeat their labels and venues.
memoised = lru_cache(maxsize=2048)
key_of = memoised(identity_key)


class WordGroups:
    """One grouped word list, giving a pattern for any word of some of its groups."""

    def __init__(self, lexicons: Lexicons, name: str) -> None:
        self.groups = lexicons.groups(f"events/{name}")

    def words(self, *keys: str) -> tuple[str, ...]:
        return tuple(word for key in keys or self.groups for word in self.groups.get(key, ()))

    def any(self, *keys: str) -> str:
        return any_of(self.words(*keys))

    def anywhere(self, *keys: str) -> re.Pattern[str]:
        return re.compile(self.any(*keys))

    def endings(self, *keys: str) -> Endings:
        return Endings(self.words(*keys))

    def group_of(self, keys: Iterable[str] = ()) -> dict[str, str]:
        return {word: key for key in keys or self.groups for word in self.groups[key]}


def without_mark(text: str) -> str:
    mark = LEADING_MARK.match(text)
    return text[mark.end() :] if mark else text


def without_start(text: str, pattern: re.Pattern[str]) -> str:
    """`sub` would look for even an anchored pattern at every position."""
    found = pattern.match(text)
    return text[found.end() :] if found else text


def without_brackets(text: str) -> str:
    return text if text.isalnum() else BRACKETED.sub("", text).strip()


def overlap(one: str, other: str) -> bool:
    return bool(one and other) and (one in other or other in one)


def is_balanced(text: str) -> bool:
    """Whether it closes as many brackets and quotes as it opens."""
    return len(_OPENS.findall(text)) == len(_CLOSES.findall(text))


def is_sentence(text: str) -> bool:
    return "。" in text or text.rstrip("!?♪)").endswith(_POLITE_ENDINGS)


def sentences(text: str) -> list[str]:
    return [sentence for part in text.split("。") if (sentence := part.strip())]


def masked(text: str) -> str:
    """The text with what stands in brackets and quotes hidden, and every position kept."""
    return text if text.isalnum() else BRACKETED.sub(blank, QUOTED.sub(blank, text))


def blank(found: re.Match[str]) -> str:
    """A replacement that hides a match and keeps every position."""
    return "_" * len(found[0])
