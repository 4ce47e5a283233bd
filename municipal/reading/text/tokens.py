"""Words and their parts of speech, from fugashi with the IPA dictionary.

MeCab crashes on very long input, is quadratic on runs of one kind of character and stops at NUL,
so text reaches it only in short, clean pieces. The dictionary is loaded on first use.
"""

import re
import threading
from collections.abc import Iterator
from itertools import starmap
from typing import Any, NamedTuple

from municipal.folding import fold

_READING = 7  # among a word's features
_KANJI = re.compile("[々〆㐀-鿿\U00020000-\U0003ffff]")
_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_CHUNK = 400
_TAIL = 6
_UNSAFE = re.compile("[\x00\ud800-\udfff]")
_BREAKS = "。、 　"
# A line of MeCab's output: the word, a tab and its features. It is quicker to read than MeCab's nodes.
_WORD = re.compile(r"([^\t\n]+)\t([^,]*),([^,]*),.*")
_local = threading.local()


class Morpheme(NamedTuple):
    surface: str
    pos: str  # 名詞
    detail: str  # 固有名詞


def tokenize(text: str) -> list[Morpheme]:
    """Every word of a text of any length. Spaces are no words."""
    output = "\n".join(map(_tagger().parse, _chunks(_UNSAFE.sub(" ", text))))
    return list(starmap(Morpheme, _WORD.findall(output)))


def katakana(text: str) -> str | None:
    """The dictionary's reading. None if it lacks a word that has kanji; letters and digits stay."""
    readings = []
    for chunk in _chunks(_UNSAFE.sub(" ", fold(text))):
        for node in _tagger()(chunk):
            features = node.feature_raw.split(",")
            is_read = len(features) > _READING and _KANJI.search(node.surface)
            readings += [node.white_space, features[_READING] if is_read else node.surface]
    reading = "".join(readings).translate(_KATAKANA)
    return None if _KANJI.search(reading) else reading


def last_token(text: str) -> Morpheme | None:
    """The final word, judged from the last few characters alone."""
    words = tokenize(text[-_TAIL:])
    return words[-1] if words else None


def _chunks(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > _CHUNK:
        last_break = max(text.rfind(mark, start + _CHUNK // 2, start + _CHUNK) for mark in _BREAKS)
        end = last_break + 1 if last_break >= 0 else start + _CHUNK
        yield text[start:end]
        start = end
    yield text[start:]


def _tagger() -> Any:
    if not hasattr(_local, "tagger"):
        import fugashi
        import ipadic

        _local.tagger = fugashi.GenericTagger(ipadic.MECAB_ARGS)
    return _local.tagger
