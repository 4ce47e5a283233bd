"""One form for width, kana and dashes, shared by reading, identity and search."""

import re
import unicodedata

# NFKC would run these into the digits beside them: 1月①10日 must not become 1月110日.
_ENCLOSED_NUMBERS = "①-⑳㉑-㉟㊱-㊿❶-❿➀-➓⓫-⓴⓵-⓾"
_ORDINARY_RUN = re.compile(f"[^{_ENCLOSED_NUMBERS}]+")

_REPLACEMENTS = {
    **dict.fromkeys("〜〰∼∾⁓", "~"),
    **dict.fromkeys("‐‑‒–—―−⁃", "-"),
    **dict.fromkeys("\x00\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0e\ufe0f", ""),
    **{mark: f"({day})" for mark, day in zip("㊊㊋㊌㊍㊎㊏㊐", "月火水木金土日", strict=True)},
    "･": "・",
    "•": "・",
    # NFKC does the same to these, but it is slow, and most text needs nothing else.
    **{chr(code): chr(code - ord("！") + ord("!")) for code in range(ord("！"), ord("～") + 1)},
    **dict.fromkeys("\u3000\xa0", " "),
    "…": "...",
}
_REPLACED = re.compile(f"[{''.join(_REPLACEMENTS)}]")
# All but the characters that stay as they are, and of which nearly all text is made.
_UNCOMMON = re.compile(f"[^\x01-\x7f一-鿿ぁ-ゖァ-ー、-】〒-〛■-◿★☆※←-↓⇒♪×“”{_ENCLOSED_NUMBERS}]")
_KATAKANA = re.compile("[ァ-ヶ][ァ-ヶ]*")  # `re` skips ahead to a set, but not to a repeated one
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_NOT_ALPHANUMERIC = re.compile(r"[\W_]")


def fold(text: str) -> str:
    """NFKC that keeps ① and has one wave dash (~) and one hyphen (-). Folding twice changes nothing."""
    found = _UNCOMMON.search(text)
    while found and found[0] in _REPLACEMENTS:
        text = text.replace(found[0], _REPLACEMENTS[found[0]])
        found = _UNCOMMON.search(text, found.start())
    if found is None:
        return text
    return _replace(_ORDINARY_RUN.sub(lambda run: unicodedata.normalize("NFKC", run[0]), _replace(text)))


def _replace(text: str) -> str:
    return _REPLACED.sub(lambda found: _REPLACEMENTS[found[0]], text)


def _in_one_case(text: str) -> str:
    """`translate` is slow over the characters that it leaves alone, so it is given only the katakana."""
    return _KATAKANA.sub(lambda run: run[0].translate(_HIRAGANA), fold(text).casefold())


def search_key(text: str) -> str:
    """Text as a search compares it: one width, case and kana, with single spaces. Punctuation stays."""
    return " ".join(_in_one_case(text).split())


def identity_key(text: str) -> str:
    """Text as names are compared: its search key with only the letters and digits left."""
    key = _in_one_case(text)
    return key if key.isalnum() else _NOT_ALPHANUMERIC.sub("", key)
