"""A fictional publisher, with its places, its days and its ways of writing them."""

import re
import tomllib
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from municipal.reading.dates.patterns import WEEKDAYS
from municipal.reading.text.tokens import tokenize

T = TypeVar("T")
_ENGLISH = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_FIELD = re.compile(r"\$(town|area|hall|day|name)")
_APART = re.compile(r" (?![ -~])|(?<![ -~]) |「|[～~](?=....)")


@cache
def phrases() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("phrases.toml").read_text("utf-8"))


class Publisher:
    def __init__(self, seed: str, titles: Sequence[Sequence[str]] = ()) -> None:
        """`titles` are names to draw on besides its own, each in its accepted forms."""
        self.titles = titles
        self.random = Random(seed)
        self.today = date(2026, 1, 1) + timedelta(self.random.randrange(365))
        self.events: list[dict[str, Any]] = []  # as a labels file has them
        self._fields = {name: self.random.choice(phrases()[f"{name}s"]) for name in ("town", "area")}
        self._fields["hall"] = self.hall = self.phrase("halls")
        self._left: dict[str, list[Any]] = {}

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def one_of(self, *choices: T) -> T:
        return self.random.choice(choices)

    def between(self, low: float, high: float) -> float:
        return self.random.uniform(low, high)

    def fill(self, text: str, **fields: str) -> str:
        known = self._fields | fields
        return _FIELD.sub(lambda found: known.get(found[1]) or self.written(self.day()), text)

    def phrase(self, kind: str, **fields: str) -> str:
        return self.fill(self.random.choice(phrases()[kind]), **fields)

    def fresh(self, kind: str) -> Any:
        """One that it has not used yet."""
        if not self._left.get(kind):
            self._left[kind] = self.random.sample(phrases()[kind], len(phrases()[kind]))
        found = self._left[kind].pop()
        return self.fill(found) if isinstance(found, str) else list(map(self.fill, found))

    def names(self) -> list[str]:
        """The accepted forms of a new event's name."""
        return (
            [*self.random.choice(self.titles)] if self.titles and self.chance(0.5) else [self.fresh("names")]
        )

    def broken(self, name: str, most: int) -> list[str]:
        """In lines, as a designer might set it: at its spaces and brackets, and between some words."""
        breaks, at = [], 0
        for before, token in pairwise(tokenize(name)):
            at = name.find(token.surface, at + len(before.surface))
            is_word = len(token.surface) > 1 and token.pos not in ("助詞", "助動詞", "記号")
            may_start = (is_word and before.pos != "接頭詞") or (token.surface in "のを" and self.chance(0.3))
            if may_start and before.surface.isalpha() and 1 < at < len(name) - 1:
                breaks.append(at)
        chosen = self.random.sample(breaks, min(len(breaks), self.random.randint(0, most)))
        cuts = sorted({0, len(name), *chosen, *(found.start() for found in _APART.finditer(name))})
        return [part for start, end in pairwise(cuts) if (part := name[start:end].strip())]

    def day(self, first: int = 8, last: int = 60) -> date:
        return self.today + timedelta(self.random.randint(first, last))

    def written(self, day: date, form: str = "{m}月{d}日（{w}）") -> str:
        at = day.weekday()
        return form.format(
            y=day.year, r=day.year - 2018, m=day.month, d=day.day, w=WEEKDAYS[at], e=_ENGLISH[at]
        )

    def hours(self) -> str:
        return self.phrase("hours")

    def venue(self) -> list[str]:
        """Its accepted forms, the fullest first."""
        place = self.fresh("odd_venues" if self.chance(0.3) else "venues")
        if place.endswith(("館", "センター")) and " " not in place and self.chance(0.4):
            return [f"{place} {self.phrase('rooms')}", place]
        return list(
            dict.fromkeys(
                [place, place.split()[0] if place.endswith(("館", "庭", "ド", "内", "室")) else place]
            )
        )

    def label(self, names: list[str], days: list[date], venues: list[str]) -> None:
        self.events.append({"name": names, "days": [day.isoformat() for day in days], "venue": venues})
