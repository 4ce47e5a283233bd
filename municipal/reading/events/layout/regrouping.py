"""Corrections to the hierarchy that only knowledge of events can make."""

import re
from collections import defaultdict
from collections.abc import Container

from municipal.reading.dates import mentions_date
from municipal.reading.events.layout.lines import MAX_DEPTH, Line, ancestors
from municipal.reading.events.layout.missed_titles import adopt_under_missed_titles
from municipal.reading.events.words.dated import is_mere_date, starts_with_day, starts_with_time
from municipal.reading.events.words.fields import CORE_FIELDS, PLACE_FIELDS, TIME_FIELDS, Field
from municipal.reading.events.words.topics import last_event_word
from municipal.reading.events.words.venues import is_address, is_note, is_place, is_room
from municipal.reading.events.words.vocabulary import WEEKDAY
from municipal.reading.text.lexicons import Lexicons

_MAX_DATE_LINE = 40
_MIN_COLUMN = 3
_YEAR_OR_END = re.compile(r"(?:令和|平成)?\d+年|[~→].*")
_KEYED = re.compile(r"\(\d+\)|[①-⑳]")


def regroup(lines: list[Line], title: Line | None, grids: Container[int], lexicons: Lexicons) -> list[Line]:
    """Mend the parents, turn them into lists of children, and return the top-level lines."""
    _attach_values(lines, lexicons)
    _pair_columns(lines)
    bare_dates = [line for line in lines if not (line.label or line.cell) and is_mere_date(line.text)]
    _lower_flyer_headings(lines, bare_dates, lexicons)
    _level_leading_dates(lines, bare_dates)
    _hang_dates_over_headings(lines)
    adopt_under_missed_titles(lines, set(bare_dates), title, grids, lexicons)
    tops: list[Line] = []
    depth: dict[Line | None, int] = {None: 0}
    for line in lines:
        while line.parent and depth[line.parent] >= MAX_DEPTH:
            line.parent = line.parent.parent
        depth[line] = depth[line.parent] + 1
        (line.parent.children if line.parent else tops).append(line)
    for line in lines:
        line.parent = None  # with no cycles, the lines are freed at once and cost the collector nothing
    return tops


def _attach_values(lines: list[Line], lexicons: Lexicons) -> None:
    label: Line | None = None
    previous: Line | None = None
    for line in lines:
        if line.label:
            label = line if line.field is not Field.WRAPPER else None
        elif label and previous and not line.is_heading and _continues(label, previous, line, lexicons):
            if label not in ancestors(line):
                line.parent = label
        else:
            label = None
        previous = line


def _pair_columns(lines: list[Line]) -> None:
    """Two columns set side by side come as all the labels, and then all the values."""
    start = 0
    for at, line in enumerate(lines):
        if line.label and line.awaits_value and not (line.is_heading or line.cell):
            continue
        if at - start >= _MIN_COLUMN:
            labels, values = lines[start:at], lines[at : 2 * at - start]
            if len(values) == len(labels) and not any(value.label or value.is_heading for value in values):
                for label, value in zip(labels, values, strict=True):
                    label.parent, value.parent = labels[0].parent, label
        start = at + 1


def _continues(label: Line, previous: Line, line: Line, lexicons: Lexicons) -> bool:
    if previous is label and label.awaits_value:
        return True
    cell, last_cell, text = line.cell, previous.cell, line.text
    if cell or last_cell:
        return bool(cell and last_cell and (cell.table, cell.row) == (last_cell.table, last_cell.row))
    if is_note(text, lexicons) or (text.startswith("(") and text.endswith(")") and not _KEYED.match(text)):
        return True
    if label.field in PLACE_FIELDS:
        keyed = _KEYED.match(text) and _KEYED.search(previous.text) and is_place(text, lexicons)
        return bool(keyed) or is_room(text, lexicons) or is_address(text, lexicons)
    return label.field in CORE_FIELDS and _continues_the_date(label, line, lexicons)


def _continues_the_date(label: Line, line: Line, lexicons: Lexicons) -> bool:
    if not (starts_with_time(line.text) or starts_with_day(line.text) or _YEAR_OR_END.fullmatch(line.text)):
        return False
    if label.awaits_value or not line.stands_out:
        return True
    follows_hours = label.field in TIME_FIELDS and not label.text[-1].isdigit()
    is_next_notice = (follows_hours and starts_with_day(line.text)) or last_event_word(line.text, lexicons)
    return not is_next_notice


def _lower_flyer_headings(lines: list[Line], bare_dates: list[Line], lexicons: Lexicons) -> None:
    """A flyer sets its one date and its venue as headings. They head nothing: what follows is the event's."""
    dates: dict[Line | None, list[Line]] = defaultdict(list)
    for line in bare_dates:
        if line.is_heading:
            dates[line.parent].append(line)
    lowered = set()
    for date, *others in dates.values():
        if not others and date.parent and not date.parent.label:
            after = lines[date.position + 1 : date.position + 2]
            lowered |= {date, *(line for line in after if line.is_heading and is_place(line.text, lexicons))}
    for line in lines if lowered else ():
        while line.parent in lowered:
            assert line.parent
            line.parent = line.parent.parent
        line.is_heading = line.is_heading and line not in lowered


def _level_leading_dates(lines: list[Line], bare_dates: list[Line]) -> None:
    """In a list that gives each date before its name, the next date is a peer and no part of that name."""
    lead: Line | None = None
    for line in bare_dates:
        if line is lines[-1]:
            break
        after = lines[line.position + 1]
        if after.label or after.is_heading or after.is_sentence or mentions_date(after.text):
            continue
        if lead and lead in ancestors(line) and _look_alike(lead, line):
            line.parent, after.parent = lead.parent, line
        lead = line if after.parent is line else None


def _hang_dates_over_headings(lines: list[Line]) -> None:
    """Where a date stands just above each heading, from the first on, it is that heading's."""
    peers: dict[Line | None, list[Line]] = defaultdict(list)
    for line in lines[1:]:
        if line.is_heading:
            peers[line.parent].append(line)
    for headings in peers.values():
        dates = [lines[heading.position - 1] for heading in headings]
        if len(dates) > 1 and all(map(_is_date_line, dates)) and not any(each.label for each in headings):
            for date, heading in zip(dates, headings, strict=True):
                lines[date.position], lines[heading.position] = heading, date
                date.position, heading.position, date.parent = heading.position, date.position, heading


def _is_date_line(line: Line) -> bool:
    is_value = line.parent and line.parent.awaits_value
    is_plain = not (is_value or line.is_heading or line.label or line.is_sentence or line.cell)
    return is_plain and len(line.text) < _MAX_DATE_LINE and bool(WEEKDAY.search(line.text))


def _look_alike(line: Line, other: Line) -> bool:
    is_marked_alike = line.text[0] == other.text[0] or (line.text[0].isalnum() and other.text[0].isalnum())
    return is_marked_alike and line.segment.layout.path == other.segment.layout.path
