"""A month laid out under the days of the week, with each event written in its day's cell."""

import re

from municipal.reading.dates.patterns import WEEKDAYS
from municipal.reading.events.layout.grids import Box, Grid
from municipal.reading.events.layout.lines import Line
from municipal.reading.events.layout.sections import Fact, Section, Text
from municipal.reading.events.words.dated import starts_with_time
from municipal.reading.events.words.fields import Field, Label
from municipal.reading.events.words.venues import is_note, is_place
from municipal.reading.events.words.vocabulary import HOUR
from municipal.reading.text.lexicons import Lexicons

_WEEKDAY = re.compile(rf"([{WEEKDAYS}])(?:曜日?)?")
_ONLY_HOURS = re.compile(r"[\W\d午前後正時分半からまで]+")
# 9, 9日 or 1/9, and then perhaps an event
_DAY = re.compile(r"((?:\d{1,2}[/月])?\d{1,2})日?(?:\([^)]{1,5}\))?(?: |$|(?![\d:時歳才か~]))")


def _weekday_row(grid: Grid) -> int | None:
    for number, row in enumerate(grid.rows[:3]):
        if len({box.text for box in row if box and _WEEKDAY.fullmatch(box.text)}) >= 5:
            return number
    return None


def is_month_grid(grid: Grid) -> bool:
    return _weekday_row(grid) is not None


def add_month_grid(grid: Grid, section: Section, lexicons: Lexicons) -> None:
    top = _weekday_row(grid) or 0
    if top and (caption := grid.rows[0][0]):
        section = section.add(Text(caption.text, caption.lines[0].index))
    days: dict[int, str] = {}
    for row in grid.rows[top + 1 :]:
        for column, (header, box) in enumerate(zip(grid.rows[top], row, strict=True)):
            weekday = _WEEKDAY.fullmatch(header.text) if header else None
            if not (weekday and box):
                continue
            first = _DAY.match(box.lines[0].text)
            if first:
                days[column] = f"{first[1].replace('/', '月')}日({weekday[1]})"
            if column in days:  # the day's number may have a row to itself
                _add_day(box, first.end() if first else 0, days[column], section, lexicons)


def _add_day(box: Box, skip: int, day: str, section: Section, lexicons: Lexicons) -> None:
    record: Section | None = None
    early: list[Fact] = []
    for line in box.lines:
        text = line.text[skip:].strip() if line is box.lines[0] else line.text
        if not text or is_note(text, lexicons):
            continue
        if fact := _detail(line, text, has_name=record is not None, lexicons=lexicons):
            (record.facts if record and not early else early).append(fact)
            continue
        record = section.add(Text(text, line.index))
        record.in_table, record.url = True, line.url
        record.facts += [Fact(Label(Field.WHEN, ""), [Text(day, box.lines[0].index)]), *early]
        early = []
        if HOUR.search(text):
            record.facts.append(Fact(Label(Field.TIME, ""), [Text(text, line.index)]))


def _detail(line: Line, text: str, *, has_name: bool, lexicons: Lexicons) -> Fact | None:
    if line.label and line.label.value:
        return Fact(line.label, [Text(line.label.value, line.index)])
    if starts_with_time(text) and _ONLY_HOURS.fullmatch(text):
        return Fact(Label(Field.TIME, ""), [Text(text, line.index)])
    place = text.strip("()@")
    if has_name and is_place(place, lexicons) and "の広場" not in place:
        return Fact(Label(Field.VENUE, ""), [Text(place, line.index)])
    return None
