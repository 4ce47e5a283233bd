"""The tree of lines as sections: which lines head one, which give a fact, and which are loose."""

import re

from municipal.reading.dates import mentions_date
from municipal.reading.events.layout.grids import Grid, find_grids
from municipal.reading.events.layout.lines import Line, read_lines
from municipal.reading.events.layout.regrouping import regroup
from municipal.reading.events.layout.sections import Fact, Section, Text
from municipal.reading.events.words.dated import starts_with_day
from municipal.reading.events.words.fields import CHANGE_FIELDS, CORE_FIELDS, DAY_FIELDS, Field, Label
from municipal.reading.events.words.topics import last_event_word
from municipal.reading.text.lexicons import Lexicons
from municipal.records import Document

_FOREIGN = frozenset({Field.APPLY, Field.CONTACT, Field.OTHER, Field.AUDIENCE, Field.FEE, Field.CLOSED})
_TAKE_DATES = DAY_FIELDS | _FOREIGN - {Field.FEE, Field.AUDIENCE}
_KEY_AND_VALUE = re.compile(r"[^\d:]{2,8}: ?\S")
_MAX_HEAD_LENGTH = 100


def read_sections(document: Document, lexicons: Lexicons) -> Section:
    """The page as one section under its title."""
    lines = read_lines(document, lexicons)
    title = next((line for line in lines if line.index == document.title_index), None)
    grids = find_grids(lines, lexicons)
    root = Section(Text(title.text, title.index) if title else Text(document.title, None))
    builder = _Builder(grids, lexicons)
    for top in regroup(lines, title, grids, lexicons):
        builder.visit(top, root, None, title)
    return root


def _strays_under(line: Line, fact: Fact) -> bool:
    """A dated line after `場所:郷土館` or `定員:20人` is no part of that value."""
    return (
        bool(fact.label.value)
        and fact.field not in _TAKE_DATES
        and not mentions_date(fact.label.value)
        and starts_with_day(line.text)
    )


def _is_header(line: Line) -> bool:
    return line.is_heading or line.cell is not None or "dt" in line.segment.layout.path[-2:]


class _Builder:
    def __init__(self, grids: dict[int, Grid], lexicons: Lexicons) -> None:
        self.grids, self.lexicons = grids, lexicons
        self.placed: set[int] = set()

    def visit(self, line: Line, section: Section, fact: Fact | None, title: Line | None) -> None:
        cell = line.cell
        if line is title:
            fact = None
        elif cell and cell.table in self.grids:
            if cell.table not in self.placed:
                self._place_grid(cell.table, section, fact)
        elif line.label and not (fact and fact.seals and self._can_be_sealed_in(line.label)):
            if "共通" in line.label.word and section.parent and section.mark and not line.is_heading:
                section = section.parent  # what all the notices share, hung under the last of them
            fact = self._add_fact(line, line.label, section, fact)
        elif not line.label and self._opens_section(line, fact):
            if fact and fact.label.value and section.parent and line.text[0] == section.mark:
                section = section.parent  # it bears the same mark, so it is the next notice
            section = section.add(Text(line.text, line.index))
            section.url, section.stands_out = line.url, line.stands_out
            fact = fact if fact and fact.field in CHANGE_FIELDS else None
        elif fact and not _strays_under(line, fact):
            fact.values.append(Text(line.text, line.index))
        else:
            section.loose.append(line)
        for child in line.children:
            self.visit(child, section, fact, title)

    def _place_grid(self, table: int, section: Section, fact: Fact | None) -> None:
        if not (fact and fact.seals and fact.field is not Field.OTHER):
            self.grids[table].under = fact.field if fact else None
            section.grids.append(self.grids[table])
        self.placed.add(table)

    def _can_be_sealed_in(self, label: Label) -> bool:
        is_core = label.field in CORE_FIELDS and not label.word.startswith("開催")
        return is_core or label.field is Field.WRAPPER

    def _add_fact(self, line: Line, label: Label, section: Section, above: Fact | None) -> Fact | None:
        if label.field is Field.WRAPPER:
            if label.value:
                section.loose.append(line.with_text(label.value))
            return None
        if above and above.field in CHANGE_FIELDS and label.field in DAY_FIELDS - CHANGE_FIELDS:
            label = label._replace(field=above.field)
        if above and above.field is Field.OLD_WHEN and label.field is Field.VENUE:
            label = label._replace(
                field=Field.MEETING_POINT
            )  # which counts only where no other place is given
        if above and above.field is Field.VENUE and label.field is Field.NAME and above.label.value == "":
            label = label._replace(field=Field.VENUE)  # 名称 under 場所 is the place's
        seals = (
            label.field in _FOREIGN and not label.value and (_is_header(line) or label.field is Field.APPLY)
        )
        values = [Text(label.value, line.index)] if label.value else []
        section.facts.append(fact := Fact(label, values, seals))
        return fact

    def _opens_section(self, line: Line, fact: Fact | None) -> bool:
        could_head = line.children and len(line.text) <= _MAX_HEAD_LENGTH and not line.text.endswith("。")
        if not (line.is_heading or could_head):
            return False
        if _KEY_AND_VALUE.match(line.text) and not (line.stands_out or self._names_event(line)):
            return False
        if line.children and (cell := line.children[0].cell) and cell.table in self.grids:
            return not (fact and fact.field is Field.APPLY)
        if fact is None and (line.is_heading or not line.is_sentence):
            return True
        has_facts = any(child.field in CORE_FIELDS for child in line.children)
        return self._ends_fact(line, fact, has_facts) if fact else has_facts

    def _ends_fact(self, line: Line, fact: Fact, has_facts: bool) -> bool:
        """Whether a line under a label heads something of its own, and is no part of the value."""
        is_complete = fact.label.value and fact.field not in (Field.CONTENT, Field.TOPIC, Field.VENUE)
        if is_complete and line.stands_out and not line.is_sentence and self._names_event(line):
            return True  # the next notice, which the hierarchy hung under the last value of this one
        if fact.seals:
            return has_facts and "抽選" not in line.text and self._names_event(line)
        if fact.field is Field.CONTENT:
            return has_facts or line.is_heading
        if fact.field in DAY_FIELDS and starts_with_day(line.text):
            return any(child.field in (Field.VENUE, Field.NAME) for child in line.children)
        if fact.field is Field.VENUE and not fact.values:
            return any(child.field in DAY_FIELDS for child in line.children)
        return has_facts and fact.field is not Field.NAME

    def _names_event(self, line: Line) -> bool:
        return last_event_word(line.text, self.lexicons) is not None
