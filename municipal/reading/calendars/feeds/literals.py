"""JavaScript object and array literals, rewritten as JSON and parsed by the standard library."""

import json
import re
from collections.abc import Callable
from typing import Any

from municipal.errors import PageRefused
from municipal.reading.limits import MAX_DATA_VALUES

_DECODER = json.JSONDecoder(strict=False)
# A closing quote or comment mark is optional, so that an open one is passed over once, not again and again.
_COMMENT = r"//[^\n]*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?"
_TOKEN = re.compile(
    r"""(?P<string>"(?:[^"\\]++|\\.)*+"?)
    |'(?P<single>(?:[^'\\]++|\\.)*+)'?
    |(?<![\w$])(?:(?P<key>[\w$]++)\s*+:|(?P<undefined>undefined))
    |(?P<comma>,)(?=\s*+[\]}])""",
    re.VERBOSE | re.DOTALL,
)
_COMMENT_OR_STRING = re.compile(rf"""("(?:[^"\\]++|\\.)*+"?|'(?:[^'\\]++|\\.)*+'?)|{_COMMENT}""", re.DOTALL)
_ESCAPE = re.compile(r'\\(?:x([0-9a-fA-F]{2})|(u[0-9a-fA-F]{4}|["\\/bfnrt])|(.))|"', re.DOTALL)


def parse_literal(text: str, start: int = 0) -> Any:
    """The value at `start`; what follows is ignored. ValueError if it is anything but plain data."""
    _check_size(text.count(",", start))
    try:
        try:
            return _DECODER.raw_decode(text, start)[0]
        except ValueError:
            plain = _rewritten(text[start:], _COMMENT_OR_STRING, lambda found: found[1] or " ")
            return _DECODER.raw_decode(_rewritten(plain, _TOKEN, _as_json))[0]
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _rewritten(text: str, pattern: re.Pattern[str], rewrite: Callable[[re.Match[str]], str]) -> str:
    text, count = pattern.subn(rewrite, text, MAX_DATA_VALUES + 1)
    _check_size(count)
    return text


def _check_size(values: int) -> None:
    if values > MAX_DATA_VALUES:
        raise PageRefused(f"its data has more than {MAX_DATA_VALUES:,} values")


def _as_json(token: re.Match[str]) -> str:
    if string := token["string"]:
        return f'"{_ESCAPE.sub(_json_escape, string[1:-1])}{string[-1]}' if "\\" in string else string
    if token["single"] is not None:
        return f'"{_ESCAPE.sub(_json_escape, token["single"])}"'
    if token["key"]:
        return f'"{token["key"]}":'
    return "null" if token["undefined"] else ""


def _json_escape(found: re.Match[str]) -> str:
    if found[1]:
        return f"\\u00{found[1]}"
    if found[3]:
        return found[3].strip("\n")
    return found[0] if found[2] else '\\"'
