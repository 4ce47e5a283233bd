"""Bytes to text, whatever the page claims about itself.

Municipal servers often name the wrong encoding, so the bytes decide and a declaration only breaks ties.
"""

import codecs
import re
from typing import NamedTuple

from frostwork import encoding as whatwg

from municipal.errors import MunicipalError

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_JIS_ESCAPE = re.compile(rb"\x1b(?:\$[B@]|\(I)")
_CHARSET = re.compile(r"charset\s{0,8}=[\s\"']{0,8}([\w.:-]{1,40})", re.IGNORECASE)
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
_JAPANESE_CHARSETS = ("Shift_JIS", "EUC-JP")
_KANA = re.compile("[ぁ-んァ-ヶ]")
_SOME_KANA = re.compile("(?:[^ぁ-んァ-ヶ]*+.){8}")
_JAPANESE = re.compile("[\u3000-\u30ff\u4e00-\u9fff\uff01-\uff5e①-⑳]")
_JAPANESE_WORD = re.compile(f"{_JAPANESE.pattern}{{2}}")
_MARKUP_OR_KANA = re.compile("[\t\n\r -~\u3000-\u30ff]")
_BROKEN = "\ufffd"
_SAMPLE = 32_768


class Decoded(NamedTuple):
    text: str
    charset: str  # in which a browser would send this page's queries


def decode(body: bytes, content_type: str | None = None, encoding: str | None = None) -> str:
    """The text, with no byte order mark or NUL and with `\\n` for every line ending."""
    return decode_page(body, content_type, encoding).text


def decode_page(body: bytes, content_type: str | None = None, encoding: str | None = None) -> Decoded:
    """`encoding` is the user's word, and only a byte order mark beats it."""
    if encoding and not whatwg.resolve_label(encoding):
        raise MunicipalError(f"unknown encoding {encoding!r}: try utf-8, shift_jis, euc-jp or iso-2022-jp")
    if wide := wide_encoding(body):
        text, charset = body.decode(wide, "replace").replace("\x00", ""), "UTF-8"
    else:
        text, charset = _decode_narrow(body.replace(b"\x00", b""), content_type, encoding)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text.lstrip("\ufeff"), charset)


def wide_encoding(body: bytes) -> str | None:
    """The codec, if the body is UTF-16 or UTF-32."""
    for mark, codec in _WIDE_MARKS:
        if body.startswith(mark):
            return codec
    head = body[:1024]
    if b"\x00" not in head:
        return None
    # Stray NULs in an 8-bit page do not pair up with its other bytes into markup and kana.
    shares = {
        codec: _share(_MARKUP_OR_KANA, head.decode(codec, "replace")) for codec in ("utf-16-le", "utf-16-be")
    }
    best = max(shares, key=shares.__getitem__)
    stray = len(_MARKUP_OR_KANA.findall(head.replace(b"\x00", b"").decode("ascii", "replace")))
    return best if shares[best] > 0.4 and shares[best] * len(head) / 2 > 0.25 * stray else None


def _decode_narrow(body: bytes, content_type: str | None, encoding: str | None) -> Decoded:
    if body.startswith(codecs.BOM_UTF8):
        body, encoding = body[len(codecs.BOM_UTF8) :], None
    if encoding:
        return Decoded(whatwg.decode(body, encoding), encoding)
    if b"\x1b" in body and _is_jis(body):
        return Decoded(whatwg.decode(body, "ISO-2022-JP"), "ISO-2022-JP")
    try:
        return Decoded(body.decode("utf-8"), "UTF-8")
    except UnicodeDecodeError:
        return _decode_legacy(body, _declared(body, content_type))


def _is_jis(body: bytes) -> bool:
    escapes = len(_JIS_ESCAPE.findall(body))
    return escapes > 0 and (body.isascii() or escapes > len(_NOT_ASCII.findall(body)))


def _decode_legacy(body: bytes, declared: list[str]) -> Decoded:
    """A body that is not clean UTF-8. It is judged by a sample from where its ASCII ends."""
    start = found.start() if (found := _NOT_ASCII.search(body)) else 0
    for charset in sorted(_JAPANESE_CHARSETS, key=[*declared, *_JAPANESE_CHARSETS].index):
        text = whatwg.decode(body, charset)
        sample = text[start : start + _SAMPLE // 2]
        # A body that was cut short may end in the middle of a character.
        if _BROKEN not in sample[:-1] and _SOME_KANA.match(sample, 0, 4096):
            return Decoded(text, charset)
    charset = _likeliest(body, body[start : start + _SAMPLE], declared)
    return Decoded(whatwg.decode(body, charset), charset)


def _likeliest(body: bytes, sample: bytes, declared: list[str]) -> str:
    """The encoding of a body that is broken in places, or has few kana."""
    as_utf8 = body.decode("utf-8", "replace")
    if len(_JAPANESE.findall(as_utf8, 0, 64 * _SAMPLE)) > as_utf8.count(_BROKEN, 0, 64 * _SAMPLE):
        return "UTF-8"
    texts = {charset: whatwg.decode(sample, charset) for charset in _JAPANESE_CHARSETS}
    best = max(texts, key=lambda charset: _japanese_score(texts[charset]))
    if len(_KANA.findall(texts[best])) > 2 * texts[best].count(_BROKEN) + 2:
        return best
    # Too little kana to tell: a word list of kanji, or a page in another language.
    for charset in declared:
        is_western = charset.startswith(("windows-", "ISO-8859-"))  # many servers' default, so weak evidence
        if charset in texts or (is_western and _JAPANESE_WORD.search(texts[best])):
            continue
        if _BROKEN not in whatwg.decode(sample, charset)[:-1]:
            return charset
    guess = whatwg.autodetect_encoding(sample, url="https://example.jp/")
    return guess if guess in texts or _japanese_score(texts[best]) <= 0 else best


def _declared(body: bytes, content_type: str | None) -> list[str]:
    header = _CHARSET.search(content_type or "")
    names = [whatwg.declared_encoding(body[:_SAMPLE]), header and whatwg.resolve_label(header[1])]
    return [name for name in names if name and not name.startswith(("UTF-", "replacement"))]


def _japanese_score(text: str) -> int:
    return 2 * len(_KANA.findall(text)) + len(_JAPANESE.findall(text)) - 3 * text.count(_BROKEN)


def _share(pattern: re.Pattern[str], text: str) -> float:
    return len(pattern.findall(text)) / len(text) if text else 0.0
