"""The pieces of text that facets are read from, and what is found in them."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from municipal.reading.text.lexicons import Lexicons, any_of

_LONGEST = 600  # characters of a passage that are read
_LONGEST_QUOTE = 120
_SENTENCE = re.compile(r"(?:\([^()]{0,120}\)|[^。※])+")
BRACKETS = re.compile(r"\([^()]*\)")


class PassageRole(Enum):
    NAME = auto()
    AUDIENCE = auto()
    FEE = auto()
    CAPACITY = auto()
    APPLY = auto()
    TEXT = auto()
    OTHER = auto()  # a venue, a speaker or the like, whose 小学校 or 65歳 is no audience


class Passage(NamedTuple):
    role: PassageRole  # by its label
    text: str  # folded, and without the label
    label: str = ""
    segment: int | None = None

    def sentences(self) -> Iterator[str]:
        return filter(None, map(str.strip, _SENTENCE.findall(self.text[:_LONGEST])))


class Finding(NamedTuple):
    value: Any  # None where the page says that it is mixed, or for anyone
    passage: Passage
    sentence: str = ""
    is_labelled: bool = False

    @property
    def words(self) -> str:
        return (self.sentence or self.passage.text or self.passage.label)[:_LONGEST_QUOTE]


Findings = dict[str, Finding]  # by facet


class FacetWords(dict[str, re.Pattern[str]]):
    """A pattern for each group of a list in `lexicons/facets/`."""

    def __init__(self, lexicons: Lexicons, name: str) -> None:
        self.groups = lexicons.groups(f"facets/{name}")
        super().__init__({key: re.compile(any_of(words)) for key, words in self.groups.items()})

    def words(self, *keys: str) -> list[str]:
        return [word for key in keys for word in self.groups[key]]

    def any(self, *keys: str) -> str:
        return any_of(self.words(*keys))
