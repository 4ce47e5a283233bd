"""What else a visitor needs: address, audience, fee, capacity, deadline, organiser and category."""

import re
from collections.abc import Iterable
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from municipal.reading.dates import last_day, mentions_date
from municipal.reading.events.drafting.drafts import Draft
from municipal.reading.events.drafting.reading import Reading
from municipal.reading.events.layout.sections import Fact, Section, Text
from municipal.reading.events.words.fields import PLACE_FIELDS, Field
from municipal.reading.events.words.labels import LabelWords
from municipal.reading.events.words.status import StatusWords
from municipal.reading.events.words.titles import Title
from municipal.reading.events.words.topics import category_of
from municipal.reading.events.words.venues import Venue, is_note
from municipal.records import Details, Quote

_MAX_DETAIL_LENGTH = 200
_MAX_DETAIL_LINES = 4
_HEAD_COUNT = re.compile(r"(?:先着|各回)?\d[\d,]*[人名組](?:程度)?(?:\([^)]*\))?")
_DAY = re.compile(r"\d ?[日(]|\d[/.]\d")
# Labels about applying whose day is not the last one to apply
_NO_CLOSING = re.compile("抽選|発売|販売|開始|整理券|当選")
_OPEN_ENDED = re.compile(r"(?:から|~)\D*$")
_FIELDS = {
    "audience": Field.AUDIENCE,
    "fee": Field.FEE,
    "capacity": Field.CAPACITY,
    "organiser": Field.ORGANISER,
    "address": Field.ADDRESS,
    "category": Field.CATEGORY,
}


class _Said(NamedTuple):
    """What a section and those above it say."""

    quotes: dict[str, Quote]
    deadline: date | None = None
    category: str | None = None  # of the innermost title that has one


class DetailReader:
    """Reads each section once, however many events stand under it."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self._mentions_full = reading.lexicons.derive(StatusWords).full.search(reading.text)
        self._said: dict[Section | None, _Said] = {None: _Said({})}

    def read(self, draft: Draft, title: Title, venue: Venue | None) -> tuple[Details, Iterable[Quote]]:
        quotes, deadline, category = self._down_to(draft.section)
        deadline = deadline or draft.deadline
        if deadline and draft.occurrences and deadline > max(o.last_date for o in draft.occurrences):
            deadline = None  # it is some other event's
            quotes = {name: quote for name, quote in quotes.items() if name != "deadline"}
        words = {name: quote.text for name, quote in quotes.items()}
        lexicons = self.reading.lexicons
        details = Details(
            address=(venue and venue.address) or words.get("address"),
            deadline=deadline,
            full=True if "full" in words else None,
            category=category_of(title.name, lexicons)
            or category_of(words.get("category", ""), lexicons)
            or category,
            audience=words.get("audience"),
            fee=words.get("fee"),
            capacity=words.get("capacity"),
            organiser=words.get("organiser"),
        )
        return details, quotes.values()

    def _down_to(self, section: Section | None) -> _Said:
        if section and section not in self._said:
            quotes, deadline, category = self._down_to(section.parent)
            found = self._labelled(section)
            if self._mentions_full and (full := self._full(section)):
                found["full"] = full
            if own_deadline := self._deadline(section):
                deadline, found["deadline"] = own_deadline
            if found:
                quotes = quotes | {name: Quote(name, *text) for name, text in found.items()}
            if title := self.reading.title(section):
                category = category_of(title.name, self.reading.lexicons) or category
            self._said[section] = _Said(quotes, deadline, category)
        return self._said[section]

    def _labelled(self, section: Section) -> dict[str, Text]:
        found = {}
        present = section.given.by_field
        for name, field in _FIELDS.items():
            if field in present and (facts := _addresses(section) if name == "address" else present[field]):
                found[name] = self._value(facts[0])
        audience = found.get("audience")
        if audience and "capacity" not in found and (count := _HEAD_COUNT.search(audience.words)):
            found["capacity"] = Text(count[0], audience.segment)
        return found

    def _value(self, fact: Fact) -> Text:
        words, segment = fact.values[0]
        for line in fact.values[1:_MAX_DETAIL_LINES]:
            if not is_note(line.words, self.reading.lexicons):
                words += f" {line.words}"
        if len(words) > _MAX_DETAIL_LENGTH:
            words = words[: _MAX_DETAIL_LENGTH - 1] + "…"
        return Text(words.replace("~", "～"), segment)

    def _full(self, section: Section) -> Text | None:
        says_full = self.reading.lexicons.derive(StatusWords).full.search
        if section.head and says_full(section.head.words):
            return section.head
        for line in section.loose:
            if says_full(line.text):
                return Text(line.text, line.index)
        for fact in section.facts:
            for value in fact.values:
                if says_full(value.words):
                    return value
        return None

    def _deadline(self, section: Section) -> tuple[date, Text] | None:
        for fact in section.find(Field.APPLY):
            for value in () if _NO_CLOSING.search(fact.label.word) else fact.values[:12]:
                if _DAY.search(value.words) and (day := self._closing_day(fact, value.words, section)):
                    return day, value
        for line in section.loose[:40]:
            if (
                "申" in line.text
                and _DAY.search(line.text)
                and (day := self._deadline_in(line.text, section))
            ):
                return day, Text(line.text, line.index)
        return None

    def _closing_day(self, fact: Fact, value: str, section: Section) -> date | None:
        day = self._deadline_in(f"申込 {value}", section)
        names_deadline = self.reading.lexicons.derive(LabelWords).deadline.search
        if not day and names_deadline(fact.label.word) and not _OPEN_ENDED.search(value):
            return last_day(value, self.reading.context(section))
        return day

    def _deadline_in(self, text: str, section: Section) -> date | None:
        """The sentences that only say how to apply are long, and full of numbers, so they are left out."""
        return self.reading.schedule("。".join(filter(mentions_date, text.split("。"))), section).deadline


def _addresses(section: Section) -> list[Fact]:
    """An address after 問い合わせ or 申込 is the office's, not the venue's."""
    return [
        fact
        for before, fact in pairwise(section.facts)
        if fact.field is Field.ADDRESS and fact.values and before.field in PLACE_FIELDS
    ]
