"""A section is a heading over labelled facts, loose lines, tables and subsections."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from municipal.reading.events.layout.grids import Grid
from municipal.reading.events.layout.lines import Line
from municipal.reading.events.words.fields import Field, Label


class Text(NamedTuple):
    words: str
    segment: int | None


def joined(texts: Sequence[Text]) -> str:
    return texts[0].words if len(texts) == 1 else "\n".join([text.words for text in texts])


class Fact:
    __slots__ = ("field", "label", "seals", "values")

    def __init__(self, label: Label, values: list[Text], seals: bool = False) -> None:
        self.label, self.field, self.values = label, label.field, values
        self.seals = seals  # labels below it are its own: 場所 under 申込 is where to apply

    @property
    def text(self) -> str:
        return joined(self.values)


class Facts(list[Fact]):
    """Facts that have values, in order and by field."""

    __slots__ = ("by_field",)

    def __init__(self, facts: Iterable[Fact]) -> None:
        self.by_field: dict[Field, list[Fact]] = {}
        self.take(facts)

    def take(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            if fact.values:
                self.append(fact)
                self.by_field.setdefault(fact.field, []).append(fact)

    def of(self, field: Field) -> Sequence[Fact]:
        return self.by_field.get(field, ())

    def of_any(self, fields: Collection[Field]) -> Sequence[Fact]:
        return (
            () if self.by_field.keys().isdisjoint(fields) else [fact for fact in self if fact.field in fields]
        )

    def values(self, field: Field) -> list[Text]:
        values: list[Text] = []
        for fact in self.by_field.get(field, ()):
            values += fact.values
        return values


class Section:
    def __init__(self, head: Text | None, parent: "Section | None" = None) -> None:
        self.head, self.parent = head, parent
        # This section and those above it, innermost first.
        self.lineage: tuple[Section, ...] = (self, *parent.lineage) if parent else (self,)
        self.url: str | None = None
        self.is_topic = self.in_table = False
        self.stands_out = True
        self.facts: list[Fact] = []
        self.loose: list[Line] = []
        self.grids: list[Grid] = []
        self.children: list[Section] = []
        self._given: Facts | None = None

    @property
    def mark(self) -> str | None:
        """The bullet or bracket that its heading starts with."""
        first = self.head.words[:1] if self.head else ""
        return first if first and not first.isalnum() else None

    def add(self, head: Text | None) -> "Section":
        self.children.append(child := Section(head, self))
        return child

    @property
    def given(self) -> Facts:
        """Its facts that have a value. Ask only once the tree is built, as the answer is kept."""
        if self._given is None:
            self._given = Facts(self.facts)
        return self._given

    def find(self, field: Field) -> Sequence[Fact]:
        return self.given.by_field.get(field, ())

    def release(self) -> None:
        """Take the tree apart, so that it is freed at once and costs the collector nothing."""
        for child in self.children:
            child.release()
        self.parent, self.lineage = None, ()

    def all(self) -> list["Section"]:
        sections = [self]
        for child in self.children:
            sections += child.all()
        return sections
