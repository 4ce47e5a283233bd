"""Whether two names, or two venues, may be one. Both come as keys: folded, with letters and digits only."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from rapidfuzz import fuzz

_NUMBER = re.compile(r"\d+|[①-⑳]|(?<=第)[一二三四五六七八九十百]+")  # 第2回, 12月, 講座②, 第二回
_ORDINAL = re.compile(r"第(?:\d+|[一二三四五六七八九十百]+)[回期弾]?")  # 第2回
_OWNER = re.compile(r"[都道府県市区町村立営]$")  # what may come before a venue's name: みほん市立|中央図書館
_BRANCH = re.compile(r"分[館室校所]")  # and what makes another place of it: 中央図書館|北分館

_SHORTEST_PART = 3  # characters: 講演会 may stand for a longer name, but 教室 says too little

SIMILAR = 0.6
MOST_RIVALS = 50  # things compared pair by pair; past this, only exact keys match, so that time stays linear


def name_likeness(one: str, other: str) -> float:
    """From 0 to 1. Numbers that differ rule a match out, however alike the rest is: 第1回 is not 第2回."""
    if one == other:
        return 1.0
    if numbers_differ(one, other):
        return 0.0
    ratio = fuzz.ratio(one, other) / 100
    shorter, longer = sorted((one, other), key=len)
    return SIMILAR + (1 - SIMILAR) * ratio if len(shorter) > 1 and shorter in longer else ratio


def numbers_differ(one: str, other: str) -> bool:
    """Each has a number that the other lacks. Only adding one, such as a year, is no difference."""
    ours, theirs = Counter(_NUMBER.findall(one)), Counter(_NUMBER.findall(other))
    return bool(ours - theirs and theirs - ours)


def series_of(name: str) -> str:
    """What 12月のおはなし会 and 1月のおはなし会 share."""
    return _NUMBER.sub("#", name)


class ShortNames:
    """Finds which of some names another name holds, ordinals aside: 第2回親子工作教室 holds 第2回工作教室."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_stem: dict[str, list[str]] = defaultdict(list)
        for name in names:
            self._by_stem[_stem(name)].append(name)
        self._lengths = {len(stem) for stem in self._by_stem if len(stem) >= _SHORTEST_PART}

    def within(self, name: str) -> set[str]:
        if not self._by_stem:
            return set()
        stem = _stem(name)
        parts = (stem[at : at + size] for size in self._lengths for at in range(len(stem) - size + 1))
        found = (short for part in {stem, *parts} for short in self._by_stem.get(part, ()))
        return {short for short in found if not numbers_differ(short, name)}


def _stem(name: str) -> str:
    return _ORDINAL.sub("", name) or name


def venues_agree(one: str, other: str) -> bool:
    """One is unknown, or is the other with its owner before it or a room after it."""
    shorter, longer = sorted((one, other), key=len)
    if not shorter:
        return True
    before, found, after = longer.partition(shorter)
    return bool(found) and (not before or bool(_OWNER.search(before))) and not _BRANCH.search(after)
