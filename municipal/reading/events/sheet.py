"""One page's lines, with what every step asks of them worked out once."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate, pairwise

from municipal.folding import identity_key
from municipal.reading.dates import DateContext, Schedule, read_schedule
from municipal.reading.events.date_headings import DateHeadings
from municipal.reading.events.lines import Line, read_lines
from municipal.reading.events.typesetting import Typesetting
from municipal.reading.events.words.dated import is_mere_date
from municipal.reading.events.words.fields import DAY_FIELDS, PLACE_FIELDS, Field
from municipal.reading.events.words.kinds import PhraseKind, kind_of
from municipal.reading.events.words.names import clean_name
from municipal.reading.events.words.numbering import IN_ALL
from municipal.reading.events.words.topics import TenseWords
from municipal.reading.events.words.venues import is_place, read_venue
from municipal.reading.events.words.vocabulary import QUOTED, WEEKDAY
from municipal.reading.text.lexicons import Lexicons
from municipal.records import Document

_MAX_HEADING = 80
_AROUND, _LEAD = 12, 4  # lines
_MAX_SEARCHED = 6000  # characters
_MAX_ROW = 60  # lines of a table's row that are looked at
_MAX_REPEATED = 4
_ADDRESS_OR_PHONE = re.compile(r"\W?(?:〒|郵便番号|住所|所在地|電話|TEL|☎)")
_POSTING_DAY = re.compile(r"\d{4}[年./-]\d{1,2}[月./-]\d{1,2}日?")
_MONTH_AND_DAY = re.compile(r"(?<!\d)0?(\d{1,2}) ?[月./] ?0?(\d{1,2})(?![\d.])")


class Sheet:
    def __init__(self, document: Document, context: DateContext, lexicons: Lexicons, months: int = 3) -> None:
        self.document, self.lexicons = document, lexicons
        self.months = months  # after this one, to which a rule with no end is written out
        self.lines = read_lines(document, lexicons)
        self.title = next((line for line in self.lines if line.is_title), None)
        self.setting = Typesetting(self.lines, lexicons) if document.is_printed else None
        self.base = context.under(document.title, lexicons)
        self.text = "\n".join([line.text for line in self.lines])
        self._schedules: dict[tuple[str, DateContext], Schedule] = {}
        self.headings = DateHeadings(self.lines, self.base, lexicons)

    def kind(self, line: Line) -> PhraseKind:
        if line.is_only_days:
            return PhraseKind.SESSION
        if line.kind is None:
            is_prose = (len(line.text) > _MAX_HEADING or "。" in line.text) and not (
                line.level or line.is_title
            )
            line.kind = (
                PhraseKind.SENTENCE
                if is_prose
                else kind_of(clean_name(line.value, self.lexicons), self.lexicons)
            )
        return line.kind

    def repeats(self, key: str) -> int:
        """How often a phrase comes again near the top of the page."""
        return max(self._keys.count(key) - 1, 0) if key else 0

    @cached_property
    def _keys(self) -> str:
        return identity_key(self.text[:_MAX_SEARCHED])

    @cached_property
    def tense(self) -> tuple[int, int]:
        """How often, up to twice, the page tells how something went, and invites to something."""
        words, text = self.lexicons.derive(TenseWords), self.text[: _MAX_SEARCHED // 2]
        return min(len(words.past.findall(text)), 2), min(len(words.inviting.findall(text)), 2)

    @cached_property
    def quoted(self) -> Counter[str]:
        """How often each phrase stands in quotes."""
        return Counter(found[0][1:-1] for found in QUOTED.finditer(self.text))

    @cached_property
    def title_key(self) -> str:
        return identity_key(clean_name(self.document.title, self.lexicons))

    @cached_property
    def lead(self) -> list[Line]:
        """The sentences that open the page, where it says what is to be held."""
        start = self.title.position + 1 if self.title else 0
        opening = self.lines[start : start + _LEAD]
        return [line for line in opening if line.is_sentence and not (line.is_value or line.level)][:2]

    @cached_property
    def repeats_details(self) -> bool:
        """Whether it gives a fee, audience or capacity more than once, as separate events do."""
        counts = Counter(line.field for line in self.lines if line.tie in ("own", "column", "row"))
        return any(counts[field] > 1 for field in (Field.FEE, Field.AUDIENCE, Field.CAPACITY))

    @cached_property
    def stated_count(self) -> int:
        """The 3 of 全3回, on the page of one course."""
        counts = set(IN_ALL.findall(self.text, 0, _MAX_SEARCHED))
        return int(counts.pop()) if len(counts) == 1 else 0

    @cached_property
    def venue_leads(self) -> bool:
        """Whether this page gives a venue before its days."""
        return self.venues[-1] > 0 and self.dates[self.venues.index(1)] == 0

    def schedule(self, text: str, context: DateContext) -> Schedule:
        if (schedule := self._schedules.get((text, context))) is None:
            schedule = self._schedules[text, context] = read_schedule(text, context, self.lexicons)
        return schedule

    def context(self, line: Line) -> DateContext:
        return self.headings.context(line, self.row_of(line))

    def row_of(self, line: Line) -> list[Line]:
        return self._rows.get((line.cell.table, line.cell.row), [])[:_MAX_ROW] if line.cell else []

    @cached_property
    def _rows(self) -> dict[tuple[int, int], list[Line]]:
        rows = defaultdict(list)
        for line in self.lines:
            if cell := line.cell:
                for row in range(cell.row, cell.row + cell.row_span):
                    rows[cell.table, row].append(line)
        return rows

    def table_surroundings(self, line: Line) -> list[Line]:
        """The headers over a cell, and the lines just above and below its table."""
        assert line.cell
        first, last = self.tables[line.cell.table]
        top = self.lines[first : first + _MAX_ROW]
        headers = [other for other in top if other.cell and line.shares_column(other) and other.cell.row < 8]
        return [
            *self.lines[max(0, first - _AROUND) : first],
            *headers,
            *self.lines[last + 1 : last + _AROUND],
        ]

    @cached_property
    def tables(self) -> dict[int, tuple[int, int]]:
        found: dict[int, tuple[int, int]] = {}
        for line in self.lines:
            if line.cell:
                found[line.cell.table] = found.get(line.cell.table, (line.position,))[0], line.position
        return found

    def far_reaching(self, line: Line) -> list[Line]:
        """The nearest lines that give a name or a place for many, however far off they are."""
        at = bisect_left(self._far_reaching, line.position, key=lambda other: other.position)
        return self._far_reaching[max(0, at - 3) : at + 3]

    @cached_property
    def _far_reaching(self) -> list[Line]:
        fields = (*PLACE_FIELDS, Field.NAME, Field.CONTACT)
        return [
            line
            for line in self.lines
            if line.is_shared or (line.field in fields and line.is_value and line.tie != "column")
        ]

    def letterhead_above(self, line: Line) -> Line | None:
        """A newsletter opens each facility's notices with its name, and then its address or telephone."""
        at = bisect_left(self.letterheads, line.position, key=lambda other: other.position)
        return self.letterheads[at - 1] if at else None

    def is_letterhead(self, line: Line) -> bool:
        return line is not self.lines[-1] and self.letterhead_above(self.lines[line.position + 1]) is line

    @cached_property
    def letterheads(self) -> list[Line]:
        last_day = next((line.position for line in reversed(self.lines) if line.has_day), 0)
        return [
            line
            for line, after in pairwise(self.lines)
            if _ADDRESS_OR_PHONE.match(after.text) or _names_and_phones(line, self.lexicons)
            if not (line.is_value or line.is_sentence or line.has_day or _ADDRESS_OR_PHONE.match(line.text))
            if line.tie != "own" and line.field not in (Field.CONTACT, *PLACE_FIELDS)
            if line.position < last_day
        ]

    def _running(self, counts: Callable[[Line], object]) -> list[int]:
        return list(accumulate((bool(counts(line)) for line in self.lines), initial=0))

    @cached_property
    def dates(self) -> list[int]:
        """How many plain statements of a day stand before each line. A run of them counts once."""
        lines = self.lines
        plain = [states_a_day(line) for line in lines]

        def runs_on(at: int) -> bool:
            is_same_place = lines[at].cell is None or lines[at].shares_row(lines[at - 1])
            return at > 0 and plain[at - 1] and is_same_place and is_mere_date(lines[at].text)

        firsts = [line for line in lines if plain[line.position] and not runs_on(line.position)]
        counted = set(_without_repeats(firsts))
        return self._running(counted.__contains__)

    @cached_property
    def runs(self) -> list[int]:
        """For each line, the number of the stretch between two heads that it stands in."""
        runs = self.heads[1:]
        leading = [
            line.position
            for line, after in pairwise(self.lines)
            if after.level and not (line.label or line.level or after.label) and line.starts_with_day
            if line.ancestors == after.ancestors
        ]
        for at in leading if len(leading) > 1 else ():
            runs[at] = runs[at + 1]  # each day stands just above its heading
        return runs

    @cached_property
    def dated_runs(self) -> set[int]:
        return {run for at, run in enumerate(self.runs) if self.dates[at + 1] > self.dates[at]}

    def dates_under(self, line: Line) -> int:
        return self.dates[self.ends[line.position]] - self.dates[line.position]

    @cached_property
    def scopes(self) -> list[Line | None]:
        """For each line, the smallest section that holds it and a date."""
        scopes: list[Line | None] = []
        for line in self.lines:
            above = scopes[line.ancestors[0].position] if line.ancestors else None
            is_section = line.tie != "own" and not (line.is_value and line.field is not Field.NAME)
            scopes.append(
                line if is_section and self.dates_under(line) and not is_mere_date(line.text) else above
            )
        return scopes

    @cached_property
    def venues(self) -> list[int]:
        return self._running(lambda line: line.field in PLACE_FIELDS and line.tie == "own")

    @cached_property
    def heads(self) -> list[int]:
        return self._running(lambda line: line.stands_out and not line.is_value and not line.is_field)

    @cached_property
    def ends(self) -> list[int]:
        """For each line, where the lines that hang under it end."""
        ends = [line.position + 1 for line in self.lines]
        for line in reversed(self.lines):
            if line.ancestors:
                parent = line.ancestors[0].position
                ends[parent] = max(ends[parent], ends[line.position])
        return ends

    @cached_property
    def alike(self) -> dict[object, list[int]]:
        """The positions of the unlabelled lines of each look."""
        found: dict[object, list[int]] = defaultdict(list)
        for line in self.lines:
            if not (line.tie == "own" or line.is_value or line.starts_with_day):
                found[line.look].append(line.position)
        return found


def _names_and_phones(line: Line, lexicons: Lexicons) -> bool:
    """中央図書館 電話123-4567"""
    found = _ADDRESS_OR_PHONE.search(line.text, 1, _MAX_HEADING)
    venue = read_venue(line.text[: found.start()].rstrip("("), lexicons) if found else None
    return venue is not None and is_place(venue.name, lexicons)


def _without_repeats(dated: list[Line]) -> list[Line]:
    """The page of one event often shows the day of its posting, and its own days once more above its 日時."""
    if not 1 < len(dated) <= _MAX_REPEATED:
        return dated
    if not dated[0].label and _POSTING_DAY.fullmatch(dated[0].text):
        dated = dated if any(_POSTING_DAY.fullmatch(line.text) for line in dated[1:]) else dated[1:]
    days = {found and found.groups() for found in (_MONTH_AND_DAY.search(line.value) for line in dated)}
    labels = {line.label.word if line.label else None for line in dated}
    is_one = len(days) == 1 and None not in days and len(labels) == len(dated)
    return [max(reversed(dated), key=lambda line: line.is_value)] if is_one else dated


def states_a_day(line: Line) -> bool:
    if line.segment.day and not line.cell:
        return True
    if line.is_value or line.tie == "under":
        return (
            line.has_day
            and line.field in DAY_FIELDS | {Field.CONTENT}
            and (line.is_value or line.starts_with_day)
        )
    return line.starts_with_day or (
        line.has_day
        and not line.is_sentence
        and line.tie != "under"
        and bool(WEEKDAY.search(line.text))
        and not line.is_title
    )
