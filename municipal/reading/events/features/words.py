"""Numbers in a few steps, and the words of a phrase."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from municipal.reading.events.words.vocabulary import memoised
from municipal.reading.text.tokens import tokenize

_SCRIPTS = (
    ("hiragana", "[ぁ-ん]"),
    ("katakana", "[ァ-ヶー]"),
    ("kanji", "[一-鿿]"),
    ("latin", "[A-Za-z]"),
    ("digit", r"\d"),
)
_SCRIPT = re.compile("|".join(f"(?P<{name}>{letters})" for name, letters in _SCRIPTS))
_KANJI = re.compile(dict(_SCRIPTS)["kanji"])
_MAX_PHRASE = 60


def bucket(count: int) -> int:
    """0, 1, a few or many."""
    return count if count < 2 else 2 if count < 5 else 3


def step(value: float, bounds: Sequence[float]) -> int:
    return bisect_right(bounds, value)


_words = memoised(tokenize)


@memoised
def keywords(text: str) -> tuple[str, ...]:
    """Its common nouns and verbs. Names of people and places would tie a model to a site."""
    kept = (
        t for t in _words(text) if t.pos in ("名詞", "動詞") and t.detail not in ("数", "固有名詞", "非自立")
    )
    return tuple(dict.fromkeys(token.surface for token in kept if token.surface.isalpha()))


def word_features(phrase: str) -> list[str]:
    return [f"word={word}" for word in keywords(phrase[-_MAX_PHRASE:])]


def kanji_features(phrase: str) -> list[str]:
    """寺 or 浜 tells of a place even in a word that no page has shown."""
    return [f"kanji={letter}" for letter in dict.fromkeys(_KANJI.findall(phrase, 0, _MAX_PHRASE))]


@memoised
def wording(phrase: str) -> tuple[str, ...]:
    """How a phrase is built: its head noun, its first word, and whether it reads as a sentence."""
    tokens = _words(phrase[-_MAX_PHRASE:])
    words = [token for token in tokens if token.pos != "記号" and token.surface.isalnum()] or tokens
    if not words:
        return ()
    first, last = words[0], words[-1]
    found = [f"last.pos={last.pos} {last.detail}", f"first.pos={first.pos} {first.detail}"]
    found += [
        f"{end}.word={t.surface}"
        for end, t in (("last", last), ("first", first))
        if t.detail not in ("固有名詞", "数")
    ]
    found += {f"has={t.surface}" for t in tokens if t.pos == "助詞" or not t.surface.isalnum()}
    found += {f"has.pos={t.pos}" for t in words} | {
        f"has.pos={t.detail}" for t in words if t.detail in ("人名", "地域", "数")
    }
    script = _SCRIPT.match(phrase[-1])
    found.append(f"last.script={script.lastgroup if script else phrase[-1]}")
    found += [f"last.letter={phrase[-1]}", f"last.letters={phrase[-2:]}"]
    found.append(f"size={step(len(phrase), (3, 5, 8, 14, 22, 32, 45, 65))}")
    return tuple(sorted(found))
