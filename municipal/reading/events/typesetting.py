"""How the lines of a PDF or a picture are set: their sizes, and where they stand to one another."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, cmp_to_key
from statistics import median_low
from typing import NamedTuple

from municipal.folding import identity_key
from municipal.reading.events.lines import Line
from municipal.reading.events.words.fields import DAY_FIELDS, PLACE_FIELDS, Field
from municipal.reading.events.words.kinds import PhraseKind, kind_of
from municipal.reading.printed.layout.layout_words import LayoutWords
from municipal.reading.printed.layout.texts import is_level
from municipal.reading.printed.pieces import Rect, around
from municipal.reading.text.lexicons import Lexicons

_LARGEST, _NEAREST = 4, 8  # lines of its page that are weighed for every date
_MOST_LINES = 80  # of a page that is searched by place; a fuller one has columns, and its order holds
_FEW_DAYS = 5
_MOST_STACKED, _MOST_SEARCHED = 4, 6000  # lines, and letters
_DISPLAY, _LONGEST_PART = 1.7, 14  # times the usual size, and letters
_BACK, _CREDIT, _AS_LARGE, _LABELLED = 0.7, 0.75, 0.9, 1.4  # times the size of other type
_LONG_LINE = 40  # letters; a line counts for its length, up to this
_POSTER_TYPE = 38  # units
_TELLING = 6  # letters
_MOST_ON_A_POSTER = 700  # letters


class Placement(NamedTuple):
    page: int
    box: Rect
    size: float


class Typesetting:
    def __init__(self, lines: Sequence[Line], lexicons: Lexicons) -> None:
        self.lines, self.words = lines, lexicons.derive(LayoutWords)
        self._places = {
            line.position: Placement(
                each.leaf, around(Rect(*box) for box in each.region.boxes), max(each.size, 1)
            )
            for line in lines
            if (each := line.segment.print)
        }
        self.pages: dict[int, list[Line]] = defaultdict(list)
        for line in lines:
            self.pages[self.place(line).page].append(line)
        self.usual = {
            page: median_low(self.place(each).size for each in own for _ in each.text[:_LONG_LINE])
            for page, own in self.pages.items()
        }
        self.headings = {
            page: sorted(filter(self._may_name, own), key=lambda line: -self.place(line).size)
            for page, own in self.pages.items()
        }
        self._venues = {page: self._venues_of(page) for page in self.pages}
        self._venue_counts = {
            page: len({each.value for each in own if each.field is Field.VENUE and each.is_value})
            for page, own in self.pages.items()
        }
        self.forms: dict[int, str] = {}
        for page in self.pages:
            self.forms[page] = self._form(page)
        self._over: dict[Line, Line | None] = {}

    def place(self, line: Line) -> Placement:
        return self._places[line.position]

    def _may_name(self, line: Line) -> bool:
        """In a poster's type, even 健康講座 is a name and no rubric."""
        if not line.level or self.words.badge.fullmatch(line.text):
            return False
        return self.place(line).size > _POSTER_TYPE or not self.words.is_rubric(line.text)

    def _venues_of(self, page: int) -> list[Line]:
        """Under a label, or else in large type."""
        labelled = [
            each
            for each in self.pages[page]
            if each.field in PLACE_FIELDS and each.tie == "own" and each.value
        ]
        return labelled or [
            each
            for each in self.headings[page][1:]
            if kind_of(each.text, self.words.lexicons) is PhraseKind.PLACE
        ]

    def _form(self, page: int) -> str:
        """A poster has one headline far above the rest, and its back has only smaller type."""
        first, *others = [self.place(line).size for line in self.headings[page]] or [0]
        large = (line.text for line in self.pages[page] if self.place(line).size > 0.6 * first)
        if first and any(map(self.words.heads_an_issue, large)):
            return "paper"
        front = next(iter(self.forms), page)
        if self.forms.get(front) == "poster" and first < _BACK * self.place(self.headings[front][0]).size:
            return "back"
        is_full = sum(len(line.text) for line in self.pages[page]) > _MOST_ON_A_POSTER
        is_alone = sum(size > _AS_LARGE * first for size in others) < 2
        if is_alone and first >= (2.6 if is_full else _DISPLAY) * self.usual[page]:
            return "poster"
        return "plain" if sum(line.has_day for line in self.pages[page]) <= _FEW_DAYS else "paper"

    def prominence(self, line: Line) -> float:
        """Of a date, which a label makes as plain as larger type would."""
        return self.place(line).size * (_LABELLED if line.field in DAY_FIELDS and line.is_value else 1)

    @cached_property
    def main_date(self) -> Line | None:
        """The first of the most prominent, on the first page that has any."""
        dated = [
            line
            for line in self.lines
            if line.starts_with_day and not (line.tie == "own" and line.field not in DAY_FIELDS)
        ]
        own = [line for line in dated if self.place(line).page == self.place(dated[0]).page]
        most = max(map(self.prominence, own), default=0)
        return next((line for line in own if self.prominence(line) > _AS_LARGE * most), None)

    def heading_over(self, line: Line) -> Line | None:
        """The nearest above it that is no smaller, whatever the reading order."""
        if line not in self._over:
            page, box, size = self.place(line)
            above = [
                each
                for each in self.headings[page][:_MOST_LINES]
                if (other := self.place(each)).box.bottom < box.y and other.box.across(box) > -other.size
                if other.size > _AS_LARGE * size
            ]
            self._over[line] = max(above, key=lambda each: self.place(each).box.bottom, default=None)
        return self._over[line]

    def is_display(self, line: Line) -> bool:
        """Beside such type, even a heading may look small."""
        return self.place(line).size > _DISPLAY * self.usual[self.place(line).page]

    def form_at(self, line: Line) -> str:
        return self.forms[self.place(line).page]

    def around(self, line: Line) -> list[Line]:
        """The largest headings of its page and the lines nearest to it, whatever the reading order."""
        page = self.place(line).page
        if len(self.pages[page]) > _MOST_LINES:
            return []
        nearest = sorted(self.pages[page], key=lambda other: self.distance(line, other))
        return [
            *self.headings[page][:_LARGEST],
            *nearest[:_NEAREST],
            *filter(None, [self.heading_over(line)]),
        ]

    def for_all_days(self, line: Line) -> list[Line]:
        """The headline and the venues of a flyer."""
        page = self.place(line).page
        own = [*self.headings[page][:2], *self._venues[page][:_LARGEST]]
        return [] if self.forms[page] == "paper" else list(dict.fromkeys(own))

    def is_only_venue(self, line: Line) -> bool:
        return self._venues[self.place(line).page] == [line]

    def distance(self, one: Line, other: Line) -> float:
        first, second = self.place(one).box, self.place(other).box
        return max(0, -first.across(second)) + max(0, -first.down(second))

    def direction(self, one: Line, other: Line) -> str:
        """In which the other lies."""
        first, second = self.place(one), self.place(other)
        if one is other or first.page != second.page:
            return "same" if one is other else "earlier-page" if second.page < first.page else "later-page"
        if first.box.down(second.box) > 0.3 * min(first.size, second.size):
            return "left" if second.box.x < first.box.x else "right"
        side = "above" if second.box.y < first.box.y else "below"
        return side if first.box.across(second.box) > 0 else f"{side}-aside"

    def stacked_on(self, line: Line) -> dict[Line, Line]:
        """The lines that may be other parts of its name, each with the one that it touches."""
        place, found = self.place(line), dict[Line, Line]()
        near = self.pages[place.page][:_MOST_LINES] if self.is_display(line) else []
        near += self.lines[max(0, line.position - 3) : line.position + 4]
        others = [
            each
            for each in dict.fromkeys([*self.headings[place.page][: 3 * _LARGEST], *near])
            if (each.level or (self.is_display(line) and self._is_phrase(each)))
            and not self.words.badge.fullmatch(each.text)
            if not (self.words.credit.search(each.text) and self.place(each).size < _CREDIT * place.size)
            if each.value
            if each is not line and self.place(each).page == place.page
        ]
        while line.level and line.value and len(found) < _MOST_STACKED:
            pairs = [
                (gap, part, each)
                for part in (line, *found)
                for each in others
                if each not in found
                if (gap := self.distance(part, each)) < 0.6 * (self.place(part).size + self.place(each).size)
            ]
            if not pairs:
                break
            _, part, nearest = min(pairs, key=lambda pair: pair[0])
            found[nearest] = part
        return found

    def _is_phrase(self, line: Line) -> bool:
        is_fact = line.label or line.has_day or line.is_sentence or line.cell
        is_small = self.place(line).size < _AS_LARGE * self.usual[self.place(line).page]
        return len(line.text) <= _LONGEST_PART and not (is_fact or is_small)

    def in_order(self, lines: list[Line]) -> list[Line]:
        """Row by row, or in columns from the right, as the largest of them is written."""
        main = max(map(self.place, lines), key=lambda place: place.size).box
        boxes = {line: self.place(line).box.turned(main.height > 1.5 * main.width) for line in lines}

        def order(one: Line, other: Line) -> int:
            first, second = boxes[one], boxes[other]
            is_beside = is_level(first, second) and first.across(second) < first.height / 2
            return -1 if (first.x < second.x if is_beside else first.y < second.y) else 1

        return sorted(lines, key=cmp_to_key(order))

    def venue_count(self, line: Line) -> int:
        """Of its page. With several, a headline only gathers events."""
        return self._venue_counts[self.place(line).page]

    def in_small_print(self, key: str) -> bool:
        """A word or two may stand there by chance."""
        return len(key) >= _TELLING and key in self._small_print

    @cached_property
    def _small_print(self) -> str:
        small = (
            each for each in self.lines if self.place(each).size < 1.6 * self.usual[self.place(each).page]
        )
        return "\n".join(
            identity_key(each.text)
            for each in small
            if not each.level or self.words.named_after.search(each.text)
        )[:_MOST_SEARCHED]
