"""What else a visitor needs: address and map, audience, fee, capacity, deadline, organiser, categories."""

import re
from datetime import date
from typing import NamedTuple

from municipal.reading.dates import last_day, mentions_date
from municipal.reading.events.enquiries import enquiries_in, nearest_office, office_in
from municipal.reading.events.facets import FacetReader
from municipal.reading.events.grouping import Draft
from municipal.reading.events.lines import Line
from municipal.reading.events.stretches import EventStretches, Stretch
from municipal.reading.events.whereabouts import mapped_point
from municipal.reading.events.words.fields import PLACE_FIELDS, Field
from municipal.reading.events.words.labels import LabelWords
from municipal.reading.events.words.status import StatusWords
from municipal.reading.events.words.topics import categories_in, category_of
from municipal.reading.events.words.venues import is_note
from municipal.reading.facets.terms import TermWords
from municipal.records import Details, Quote
from municipal.records.places import Point

_MAX_LENGTH = 200
_MAX_LINES = 4
_MAX_SEARCHED = 40  # lines about applying
_HEAD_COUNT = re.compile(r"(?:先着|各回)?\d[\d,]*[人名組](?:程度)?(?:\([^)]*\))?")
# Labels about applying whose day is not the last one to apply
_NO_CLOSING = re.compile("抽選|発売|販売|開始|整理券|当選")
_OPEN_ENDED = re.compile(r"(?:から|~)\D*$")
_FIELDS = (Field.AUDIENCE, Field.FEE, Field.CAPACITY, Field.ORGANISER, Field.ADDRESS, Field.CATEGORY)


class _Said(NamedTuple):
    quotes: dict[str, Quote]
    deadline: date | None
    point: Point | None
    full: list[Line]


class DetailReader:
    """Reads each stretch once, however many events share it."""

    def __init__(self, stretches: EventStretches) -> None:
        self.stretches, self.sheet = stretches, stretches.sheet
        self._said: dict[Stretch, _Said] = {}
        self._footer = {e.field: e for e in office_in(self.sheet.document.contact, self.sheet.lexicons)}
        self._facets = FacetReader(stretches)

    def read(self, draft: Draft) -> tuple[Details, list[Quote]]:
        span, lexicons = draft.links[0].date, self.sheet.lexicons
        nearest_first = list(map(self._in, self.stretches.around(span)))
        quotes = {name: quote for said in reversed(nearest_first) for name, quote in said.quotes.items()}
        quotes = nearest_office(quotes, [*(said.quotes for said in nearest_first), self._footer])
        deadline = next((said.deadline for said in nearest_first if said.deadline), span.schedule.deadline)
        if deadline and draft.days and deadline > max(draft.days):
            deadline = None  # it is some other event's
            quotes.pop("deadline", None)
        words = {name: quote.text for name, quote in quotes.items()}
        heads = [above for above in span.line.ancestors if above.stands_out or above.is_title]
        named = (draft.name.text, words.get("category", ""), *(each.text for each in heads))
        category = next(filter(None, (category_of(text, lexicons) for text in named)), None)
        others = dict.fromkeys(each for text in named[:2] for each in categories_in(text, lexicons))
        facets, facet_quotes = self._facets.read(draft, heads)
        details = Details(
            address=draft.venue.address or words.get("address"),
            deadline=deadline,
            category=category,
            other_categories=tuple(each for each in others if each != category) or None,
            audience=words.get("audience"),
            fee=words.get("fee"),
            capacity=words.get("capacity"),
            organiser=words.get("organiser"),
            summary=words.get("summary"),
            application=words.get("application"),
            office=words.get("office"),
            phone=words.get("phone"),
            regular=any(link.date.is_standing for link in draft.links) or None,
            point=next((said.point for said in nearest_first if said.point), None),
            **facets,
        )
        return details, [*quotes.values(), *facet_quotes]

    def lines_saying_full(self, draft: Draft) -> list[Line]:
        """In the stretches of all its days. One above several events must say which it means."""
        around = dict.fromkeys(each for link in draft.links for each in self.stretches.around(link.date))
        for_all = self.sheet.lexicons.derive(TermWords)["every_one"]
        found = (
            line
            for stretch in around
            for line in self._in(stretch).full
            if not (stretch.is_shared and _names_several(stretch.drafts))
            or draft.name.text in line.text
            or for_all.search(line.text)
        )
        return list(dict.fromkeys(found))

    def _in(self, stretch: Stretch) -> _Said:
        if stretch not in self._said:
            lexicons = self.sheet.lexicons
            found = {each.field: each for each in enquiries_in(stretch, lexicons)}
            is_one_venue = len({draft.venue.text for draft in stretch.drafts}) == 1
            for field in filter(stretch.values.get, _FIELDS):
                lines = filter(self._facets.is_own, stretch.values[field][:_MAX_SEARCHED])
                if field is Field.ADDRESS:
                    lines = filter(self._follows_venue, lines if is_one_venue else ())
                if own := list(lines):
                    found[field.value] = Quote(field.value, self._value(own), own[0].index)
            audience = found.get("audience")
            if audience and "capacity" not in found and (count := _HEAD_COUNT.search(audience.text)):
                found["capacity"] = Quote("capacity", count[0], audience.segment)
            if deadline := self._deadline(stretch):
                found["deadline"] = Quote("deadline", deadline[1].value, deadline[1].index)
            if mapped := mapped_point(stretch.lines, self.sheet) if is_one_venue else None:
                found["point"] = mapped[1]
            says_full = lexicons.derive(StatusWords).full.search
            self._said[stretch] = _Said(
                found,
                deadline[0] if deadline else None,
                mapped[0] if mapped else None,
                [line for line in stretch.lines if says_full(line.text)][:_MAX_SEARCHED],
            )
        return self._said[stretch]

    def _follows_venue(self, line: Line) -> bool:
        """An address after 問い合わせ or 申込 is the office's."""
        before = self.sheet.lines[max(0, line.holder - _MAX_LINES) : line.holder]
        labelled = [other for other in before if other.label and other.field is not Field.NAME]
        return bool(labelled) and labelled[-1].field in PLACE_FIELDS

    def _value(self, lines: list[Line]) -> str:
        first = lines[0]
        more = [line for line in lines[1:_MAX_LINES] if line.holder == first.holder or line.shares_row(first)]
        words = " ".join(
            [first.value, *(line.text for line in more if not is_note(line.text, self.sheet.lexicons))]
        )
        return (words if len(words) <= _MAX_LENGTH else words[: _MAX_LENGTH - 1] + "…").replace("~", "～")

    def _deadline(self, stretch: Stretch) -> tuple[date, Line] | None:
        dated = [
            line
            for line in stretch.lines
            if line.has_day and (line.field is Field.APPLY or "申" in line.text)
        ]
        for line in sorted(dated[:_MAX_SEARCHED], key=lambda line: line.field is not Field.APPLY):
            word = line.label.word if line.label and line.field is Field.APPLY else ""
            if _NO_CLOSING.search(word):
                continue
            context = self.sheet.context(line)
            # The sentences that only say how to apply are long, and full of numbers.
            text = "。".join(filter(mentions_date, line.value.split("。")))
            day = self.sheet.schedule(f"申込 {text}" if word else text, context).deadline
            if (
                not day
                and self.sheet.lexicons.derive(LabelWords).deadline.search(word)
                and not _OPEN_ENDED.search(text)
            ):
                day = last_day(text, context, self.sheet.lexicons)
            if day:
                return day, line
        return None


def _names_several(drafts: list[Draft]) -> bool:
    return any(each.name.text != drafts[0].name.text for each in drafts[:_MAX_SEARCHED])
