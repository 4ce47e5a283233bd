"""Masks mobile numbers and personal e-mail addresses, which a club prints for its members, not for reuse."""

import re
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from functools import cache
from typing import Any, TypeVar

from municipal.records.events import Quote

MASK = "***"

_GAP = r"[\s\-‐-―−－ー・.．()（）]{0,3}"
_JAPAN = rf"(?:[0０]|[+＋][8８][1１]{_GAP}[0０]?{_GAP})"
# 090-1234-5678, but not the toll-free 0800-123-4567
_MOBILE = rf"(?<!\d)(?![0０][8８][0０][0０]){_JAPAN}[6-9６-９][0０](?:{_GAP}\d){{8}}(?!\d)"
_LETTER = r"A-Za-z0-9Ａ-Ｚａ-ｚ０-９_＿\-－"
_AT = r" ?(?:[@＠★☆●]|[(（\[【](?:at|あっと|アット(?:マーク)?)[)）\]】]) ?"
_HOST = rf"(?:[{_LETTER}]{{1,63}}[.．]){{1,6}}[A-Za-zＡ-Ｚａ-ｚ]{{2,24}}"
_MAIL = rf"(?<![{_LETTER}.．+])[{_LETTER}.．+]{{1,64}}{_AT}(?P<host>{_HOST})"  # name(at)example.com
_CONTACT = re.compile(f"{_MAIL}|{_MOBILE}", re.IGNORECASE)
# A government's or a school's: city.chiba.lg.jp, and the older city.chiba.jp
_OFFICIAL = re.compile(r"\.(?:lg|go|ed)\.jp$|(?:^|\.)(?:city|town|vill|pref|metro)\..+\.jp$", re.IGNORECASE)
# Not a page's prose. An address or a hash may look like a number, and the user's cells are meant as typed.
_LEFT_ALONE = {"id", "city", "url", "sources", "occurrences", "reasons", "field", "region", "cells"}

T = TypeVar("T")


def masked(value: T) -> T:
    """A text, or a record or collection with every text in it."""
    found: T = _masked(value)
    return found


def _masked(value: Any) -> Any:
    kind: type = type(value)
    if isinstance(value, str) and not isinstance(value, Enum):
        return _CONTACT.sub(_unless_official, value)
    if kind is tuple or kind is list:
        return kind(map(_masked, value))
    if kind is dict:
        return {key: each if key in _LEFT_ALONE else _masked(each) for key, each in value.items()}
    for name in _searched_fields(kind):
        if (said := getattr(value, name)) and (hidden := _masked(said)) != said:
            # A picture of a quote's place in a flyer would show what is masked.
            value = replace(value, **{name: hidden}, **({"region": None} if kind is Quote else {}))
    return value


def _unless_official(contact: re.Match[str]) -> str:
    return contact[0] if _OFFICIAL.search(contact["host"] or "") else MASK


@cache
def _searched_fields(kind: type) -> list[str]:
    return [each.name for each in fields(kind) if each.name not in _LEFT_ALONE] if is_dataclass(kind) else []
