"""One statement of days that holds for several rows or places is proposed once for each."""

import re
from bisect import bisect_right
from copy import copy
from dataclasses import replace

from municipal.reading.dates import mentions_time
from municipal.reading.events.lines import Line
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.spans.date_span import DateSpan, days_of
from municipal.reading.events.words.dated import is_mere_date
from municipal.reading.events.words.fields import CORE_FIELDS, PLACE_FIELDS, Field
from municipal.reading.events.words.venues import is_only_place, is_room

_MAX_ROWS, _NEAR = 60, 12
_LEAST_LISTED = 5  # fewer places under one label are more often the grounds of one festival
NAMED_DAY = re.compile(r"(?:(\d{1,2})[月/])?(\d{1,2})(?=[日(・、])")
_OF_A_PROGRAMME = (Field.NAME, Field.TOPIC, Field.CONTENT)


def share_out(span: DateSpan, sheet: Sheet) -> list[DateSpan]:
    return _by_named_day(span, sheet) or _by_place(span, sheet) or _by_row(span)


def _by_row(span: DateSpan) -> list[DateSpan]:
    """A day in a cell that spans several rows is the day of each."""
    cell = span.line.cell
    if not (cell and cell.in_grid and 1 < cell.row_span <= _MAX_ROWS) or span.line.segment.day:
        return [span]
    spans = []
    for row in range(cell.row, cell.row + cell.row_span):
        line = copy(span.line)
        line.cell = replace(cell, row=row, row_span=1)
        spans.append(replace(span, line=line))
    return spans


def _by_named_day(span: DateSpan, sheet: Sheet) -> list[DateSpan]:
    """Under 会場, lines such as 14日:北公民館 share its days out."""
    parts = []
    for line in sheet.lines[span.last.position + 1 : span.last.position + _NEAR]:
        if line.field in PLACE_FIELDS and line.is_value and line.starts_with_day and not line.keys:
            named = {(int(month or 0), int(day)) for month, day in NAMED_DAY.findall(line.value)}
            own = tuple(
                each
                for each in span.occurrences
                if {(0, each.start_date.day), (each.start_date.month, each.start_date.day)} & named
            )
            parts += [replace(span, place=line, occurrences=own, days=days_of(own))] if own else []
    is_whole = len(parts) > 1 and frozenset().union(*(part.days for part in parts)) == span.days
    return parts if is_whole else []


def _by_place(span: DateSpan, sheet: Sheet) -> list[DateSpan]:
    """A check-up or a ceremony is held in several buildings, which a table or list gives after its day."""
    at, dates = span.line.position, sheet.dates
    segment = span.line.segment
    is_laid_out = segment.day or segment.print or (segment.cell and segment.cell.in_grid)
    is_an_item = span.keys or span.start or dates[at + 1] == dates[at]
    if is_laid_out or is_an_item or not (span.days and is_mere_date(span.words)):
        return []
    section = next((above for above in span.line.ancestors if above.level and not above.label), None)
    end = sheet.ends[section.position] if section else len(sheet.lines)
    below = sheet.lines[at + 1 : min(end, bisect_right(dates, dates[at + 1]) - 1)]  # down to the next day
    places = _in_a_column(below, sheet) or _with_hours(below, span, sheet) or _under_a_label(below, sheet)
    others = {*sheet.lines[max(0, at - _NEAR) : at], *below}.difference(places)
    labelled = (line for line in others if line.field in PLACE_FIELDS and line.is_value and not line.cell)
    if len(places) < 2 or any(_is_a_building(line.value, sheet) for line in labelled):
        return []
    days = span.text if set(span.more).isdisjoint(places) else span.words
    return [_at(place, span, days, sheet) for place in places]


def _is_a_building(text: str, sheet: Sheet) -> bool:
    return is_only_place(text, sheet.lexicons) and not is_room(text, sheet.lexicons)


def _in_a_column(below: list[Line], sheet: Sheet) -> list[Line]:
    cells = [line for line in below if line.tie == "column"]
    places = (line for line in reversed(cells) if line.field is Field.VENUE)
    firsts = {(line.cell.table, line.cell.row): line for line in places if line.cell}
    buildings = sum(_is_a_building(line.value, sheet) for line in firsts.values())
    is_programme = any(line.field in _OF_A_PROGRAMME for line in cells) or 2 * buildings < len(firsts)
    return [] if is_programme else list(firsts.values())[::-1]


def _with_hours(below: list[Line], span: DateSpan, sheet: Sheet) -> list[Line]:
    """9時~11時 北公民館, or 北公民館…9時~11時"""
    timed = [
        line
        for line in below[:_NEAR]
        if (not line.label or line.field in CORE_FIELDS)
        and not line.is_sentence
        and mentions_time(line.value)
    ]
    if len(timed) < 2:
        return []
    hours = ((line.value, sheet.schedule(line.value, span.context).spans) for line in timed)
    rests = ((text[: at[0][0]] + text[at[-1][1] :]).strip(" .:・") if at else "" for text, at in hours)
    return timed if all(" " not in rest and _is_a_building(rest, sheet) for rest in rests) else []


def _under_a_label(below: list[Line], sheet: Sheet) -> list[Line]:
    listed = [
        line
        for line in below
        if line.field is Field.VENUE and line.tie in ("value", "under") and _is_a_building(line.value, sheet)
    ]
    is_list = len(listed) >= _LEAST_LISTED and len({(line.look, line.holder) for line in listed}) == 1
    return listed if is_list else []


def _at(place: Line, span: DateSpan, days: str, sheet: Sheet) -> DateSpan:
    """With the hours that stand beside the place, if the days have none of their own."""
    hours = [line.value for line in sheet.row_of(place) or [place] if mentions_time(line.value)][:1]
    if not hours or sheet.schedule(days, span.context).slots:
        return replace(span, place=place)
    schedule = sheet.schedule(f"{days}\n{hours[0]}", span.context)
    if days_of(schedule.occurrences) != span.days:
        return replace(span, place=place)
    return replace(span, place=place, schedule=schedule, occurrences=schedule.occurrences)
