"""Which of a page's events a statement means."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, time
from itertools import pairwise
from typing import NamedTuple

from municipal.changes.selection import spans_of
from municipal.folding import fold, identity_key
from municipal.reading.events.grouping import Draft
from municipal.reading.events.hours import A_SITTING
from municipal.reading.events.lines import Line
from municipal.reading.events.news.statements import OFF, Force, NewsWords, Statement
from municipal.reading.events.spans.date_span import DateSpan
from municipal.reading.events.stretches import EventStretches
from municipal.reading.events.words.fields import CHANGE_FIELDS
from municipal.reading.events.words.kinds import PhraseKind
from municipal.reading.events.words.topics import ends_as_event
from municipal.reading.events.words.venues import is_place
from municipal.reading.events.words.vocabulary import QUOTED, without_brackets
from municipal.records import Effect, Sittings

Dates = dict[Draft, list[DateSpan]]
_SEVERAL = 6  # events that are all warned of a 中止 that names none
_FEW = 40  # names with which a shortened one is compared


class Meant(NamedTuple):
    draft: Draft
    statement: Statement  # narrowed to the sittings that it stands beside
    breadth: int  # how many events it means


class Scopes:
    def __init__(self, stretches: EventStretches) -> None:
        self._stretches, self._sheet = stretches, stretches.sheet
        self._words = self._sheet.lexicons.derive(NewsWords)
        self.by_name: dict[str, list[Draft]] = defaultdict(list)
        self.by_day: dict[date, list[Draft]] = defaultdict(list)
        self.at: dict[Line, Dates] = {}  # whose days or name a line gives
        self.giving_days_off: set[Line] = set()  # that the grammar has read with the days above them
        self._under: dict[Line | None, Dates] = {}
        self._columns: dict[tuple[int, int], Dates] = {}  # of tables in which the days run across
        named = (draft.name.line for draft in stretches.page.drafts if not stretches.is_of_one_event)
        self._looks_of_names = {line.look for line in named if line and not line.is_title}
        is_news = self._words.status.tells.search
        dated = {_column_of(link.date.line) for draft in stretches.page.drafts for link in draft.links}
        for draft in stretches.page.drafts:
            for form in _forms(draft.name.text, self._words):
                self.by_name[form].append(draft)
            for day in draft.days:
                self.by_day[day].append(draft)
            for link in draft.links:
                span = link.date
                if span.schedule.excluded or span.schedule.excluded_months:
                    self.giving_days_off.update(each for each in span.more if not is_news(each.text))
                cells = self._sheet.row_of(span.line) if _is_in_grid(span.line) else []
                row = cells if span.line.tie != "row" and not span.line.segment.day else []
                row = [
                    each
                    for each in row
                    if each.shares_column(span.line) or not self._is_for_a_day(each, dated)
                ]
                for line in {span.line, link.names[0].span.line or span.line, *row}:
                    self.at.setdefault(line, {}).setdefault(draft, []).append(span)
                runs_across = any(each.has_day and not each.shares_column(span.line) for each in cells)
                if (cell := span.line.cell) and span.line.tie == "row" and runs_across:
                    self._columns.setdefault((cell.table, cell.column), {}).setdefault(draft, []).append(span)
                for above in (*span.line.ancestors, None):
                    self._under.setdefault(above, {}).setdefault(draft, []).append(span)

    def _is_for_a_day(self, line: Line, dated: set[tuple[int, int] | None]) -> bool:
        """お休み in place of a day says nothing of the other days in its row."""
        return _column_of(line) in dated or self._sheet.headings.months.is_under_a_month(line)

    def names_in(self, lines: Sequence[Line]) -> list[str]:
        """The names that may stand in some lines. A pattern for all of a page's would be slow to compile."""
        text = "".join(line.text for line in lines).replace(" ", "")
        pairs = set(pairwise(text))
        return [name for name in self.by_name if pairs.issuperset(pairwise(name))]

    def meant(self, statement: Statement) -> list[Meant]:
        line = statement.line
        if statement.change.sittings == Sittings() and (hour := self._hour_of_row(line)):
            statement = replace(statement, change=replace(statement.change, sittings=Sittings(hour=hour)))
        sittings, dates = statement.change.sittings, self._around(line)
        drafts = [draft for name in statement.names for draft in self.by_name.get(name, ())]
        if statement.thing:
            drafts, statement = self._called(statement, dates)
        elif drafts and (line in self.at or line in self._under):
            drafts = [draft for draft in drafts if draft in dates] or drafts
        elif not drafts:
            is_beside = self._beside(line) or sittings != Sittings()
            if statement.force in (Force.BESIDE, Force.BREAK, Force.NO_SITTING):
                if not is_beside:
                    return []
                if not self._beside(line) and self._is_in_an_undated_notice(line):
                    statement = statement.as_warning()
            drafts = self._unnamed(statement, dates)
            if not drafts and line.is_sentence and _is_plainly_off(statement) and len(dates) <= _SEVERAL:
                drafts, statement = list(dates), statement.as_warning()
        if sittings.days and len(drafts) > 1:
            on_them = [draft for draft in drafts if _is_on(draft, sittings)]
            drafts = drafts[:_FEW] if statement.names and not on_them else on_them
        drafts = list(dict.fromkeys(drafts))
        if statement.force is Force.IMPLIED and len(drafts) > 1:
            return []
        return [Meant(each, _narrowed(statement, each, dates.get(each, [])), len(drafts)) for each in drafts]

    def _hour_of_row(self, line: Line) -> time | None:
        """午前の部 | 10:00~11:30 | 中止"""
        row = self._sheet.row_of(line) if _is_in_grid(line) and line not in self.at else []
        if not (row and A_SITTING.match(row[0].text)):
            return None
        slots = self._sheet.schedule(" ".join(each.text for each in row), self._sheet.base).slots
        return slots[0][0] if slots else None

    def _beside(self, line: Line) -> Dates | None:
        """The days in its own line, row or column, or in the heading that it stands straight under."""
        head = next((each for each in line.ancestors[:1] if each.starts_with_day and not each.is_title), None)
        if head and not (head.level or head.segment.layout.path[-1:] == ("dt",)):
            head = None
        cell = line.cell
        column = self._columns.get((cell.table, cell.column)) if cell and cell.column_span == 1 else None
        return self.at.get(line) or column or (self.at.get(head) if head else None)

    def _around(self, line: Line) -> Dates:
        """The days in its own line or row, or else under it, in its stretch or in its section."""
        if found := self._beside(line) or (self._under.get(line) if line.tie != "own" else None):
            return found
        is_a_row = _is_in_grid(line) and line.tie != "row" and line.field not in CHANGE_FIELDS
        if is_a_row and not self._hour_of_row(line):
            return {}  # it is of something that is no event
        stretch = self._stretches.stretch_of(line)
        if len(stretch.drafts) == 1 and not self._stretches.is_of_one_event and not line.level:
            return {stretch.drafts[0]: []}
        for above in line.ancestors:
            if above.tie != "own" and above in self._under and not above.is_title:
                return self._under[above]
            if above.stands_out and not above.is_title and self._is_another(above):
                return {}
        return self._under.get(None, {})

    def _is_another(self, heading: Line) -> bool:
        key = identity_key(heading.value)
        is_own = heading in self.at or (self._sheet.title_key and self._sheet.title_key in key)
        return self._sheet.kind(heading) in (PhraseKind.EVENT, PhraseKind.OFF_TOPIC) and not is_own

    def _is_in_an_undated_notice(self, line: Line) -> bool:
        """Under a heading that looks like the names of the page's events, and heads none of them."""
        head = next((each for each in line.ancestors if each.stands_out), None)
        return head is not None and head not in self._under and head.look in self._looks_of_names

    def _unnamed(self, statement: Statement, dates: Dates) -> list[Draft]:
        line, change = statement.line, statement.change
        if len(change.sittings.days) == 1 and len(dates) > 1 and len(set(change.sittings.days[0])) == 1:
            drafts = [draft for draft in self.by_day.get(change.sittings.days[0][0], ()) if draft in dates]
        else:
            drafts = list(dates)
        if place := change.subject.venue:
            return [each for each in drafts if not each.venue.text or place in fold(each.venue.text)]
        is_over_them = line.is_title or line in self._under or line in self.at or line.level
        means_all = is_over_them or change.sittings.days or change.sittings.since
        if means_all or self._words.all.search(change.quote) or len({d.name.text for d in drafts}) == 1:
            return drafts
        return []

    def _called(self, statement: Statement, dates: Dates) -> tuple[list[Draft], Statement]:
        """The events that go by other words than the page's name for them: 観察会 for 磯の生きもの観察会."""
        key = identity_key(self._words.sitting.sub("", statement.thing))
        near = list(dates)[:_FEW] if not self._words.another.search(statement.thing) else []
        found = [draft for draft in near if len(key) > 1 and _shortens(key, identity_key(draft.name.text))]
        if not (found or statement.names) and self._is_of_the_entry(statement, key):
            return list(dates), statement
        if not found and self._may_be_meant(statement):
            return near, statement.as_warning()
        is_clear = len({draft.name.text for draft in found}) == 1 or statement.change.sittings.days
        return found, statement if is_clear else statement.as_warning()

    def _may_be_meant(self, statement: Statement) -> bool:
        """On the page of one event, something that is no other event is off or has moved: a part, or all."""
        thing, change, words, lexicons = statement.thing, statement.change, self._words, self._sheet.lexicons
        is_other = words.arrangements.search(thing) or ends_as_event(thing, lexicons)
        is_rule = any(word in change.quote for word in words.breaks)  # 撮影は行いません
        if is_other or is_rule or not self._stretches.is_of_one_event:
            return False
        if change.effect not in (*OFF, Effect.REINSTATED):
            is_coming = all(each.start_date >= self._sheet.base.anchor for each in change.new_days)
            return is_coming and not statement.line.is_value
        if statement.force is Force.VAGUE and (
            words.when_or_where.search(thing) or is_place(thing, lexicons)
        ):
            return True
        return statement.line.is_sentence and bool(_is_plainly_off(statement) or words.partly.search(thing))

    def _is_of_the_entry(self, statement: Statement, key: str) -> bool:
        """A mark among the other words of an entry, or the title's own words for the page's one event."""
        line = statement.line
        is_titled = key in self._sheet.title_key and ends_as_event(statement.thing, self._sheet.lexicons)
        if is_titled and self._stretches.is_of_one_event:
            return True
        return statement.force is Force.MARK and line in self.at and not (line.is_title or line.is_sentence)


def _is_plainly_off(statement: Statement) -> bool:
    is_off = statement.change.effect in OFF
    is_all_but = statement.force is Force.ONLY and "中止" in statement.change.quote
    return is_all_but or (is_off and statement.force in (Force.SAID, Force.MARK))


def _shortens(short: str, name: str) -> bool:
    """書道 or 教室 for 書道教室, and 磯の観察会 for 磯の生きもの観察会."""
    letters = iter(name)
    if len(short) > 3:
        return all(letter in letters for letter in short)
    return name.endswith(short) or (name.startswith(short) and len(name) - len(short) < 4)


def _forms(name: str, words: NewsWords) -> Iterable[str]:
    name = fold(name).replace("～", "~")
    forms = {name, without_brackets(name), *(found[0][1:-1] for found in QUOTED.finditer(name))}
    forms = {each for each in forms if not (words.status.tells.search(each) or each in words.status.group_of)}
    return {form.replace(" ", "") for form in forms if len(form) > 1}


def _is_in_grid(line: Line) -> bool:
    return bool(line.cell and line.cell.in_grid)


def _column_of(line: Line) -> tuple[int, int] | None:
    return (line.cell.table, line.cell.column) if line.cell else None


def _is_on(draft: Draft, sittings: Sittings) -> bool:
    return any(
        first in draft.days if first == last else any(first <= day <= last for day in draft.days)
        for first, last in sittings.days
    )


def _narrowed(statement: Statement, draft: Draft, spans: list[DateSpan]) -> Statement:
    """In the row or section of some of an event's days, it means those."""
    change, sittings = statement.change, statement.change.sittings
    if sittings.days or sittings.since or (statement.force is Force.IMPLIED and sittings.numbers):
        return statement
    new = {each.start_date for each in change.new_days}
    if new and any(link.date.line is statement.line for link in draft.links) and sittings == Sittings():
        # Its own new day was taken for one more of the event's.
        own = [each for link in draft.links for each in link.date.occurrences if each.start_date not in new]
        if len(spans_of(own)) == len(new):
            return replace(statement, change=replace(change, sittings=Sittings(spans_of(own))))
    own = [each for span in spans for each in span.occurrences if each.start_date not in new]
    if not own or len(spans) == len(draft.links):
        return statement
    hour = own[0].start_time if len(own) == 1 else None
    sittings = Sittings(spans_of(own), hour=sittings.hour or hour, time_of_day=sittings.time_of_day)
    return replace(statement, change=replace(change, sittings=sittings))
