"""Signs that an event's days, as they were read, are not all that the page means."""

import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import pairwise

from municipal.reading.dates.years import UNREAD
from municipal.reading.events.grouping import Draft
from municipal.reading.events.lines import Line
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.spans.date_span import DateSpan, days_of
from municipal.reading.events.spans.date_terms import COUNT, LONGEST_TERM, SHORTEST_COURSE, RuleWords
from municipal.reading.events.spans.dates import GUESSED_YEARS
from municipal.reading.events.words.dated import is_mere_date
from municipal.reading.events.words.fields import DAY_FIELDS, Field
from municipal.records import Event, Occurrence, Status

_LONGEST_CLASS = timedelta(hours=3)
_STEPS = range(-350, 270)  # days from one date to the next, which may start the year's schedule again
_NEAR = 8  # lines below its days that may qualify them
_COMPARED = 12  # of an event's dates
_A_DAY = re.compile(r"(?<![\d/.])(?:(\d{1,2}) ?[月/] ?(\d{1,2})(?![\d月])|(\d{1,2})日? ?\([月火水木金土日])")
_CLAUSE = re.compile(r"(?:[^。※(]|\([月火水木金土日祝])+")
_OF_A_FRAME = re.compile(r"^初回|(?:のうち|の間の?|の中で)、?(?:\d+[日回]|いずれか|希望)")
_NOT_ITS_OWN = (Field.APPLY, Field.CONTACT, Field.FEE, Field.AUDIENCE)


def day_doubts(event: Event, draft: Draft, sheet: Sheet) -> Iterator[str]:
    dates = [link.date for link in draft.links]
    yield from (doubt for each in dates for doubt in each.schedule.doubts)
    labelled = (f"{each.line.label.word if each.line.label else ''}{each.words}" for each in dates)
    is_a_frame = any(map(_OF_A_FRAME.search, labelled))
    if any(_is_a_course(each) or (is_a_frame and each.end_date) for each in event.occurrences):
        yield "it may meet on only some days of its period"
    if draft.days and (count := _stated_count(draft)):
        # Several courses of that length are in order, and so are several meetings on one day.
        found = len(days_of(event.occurrences))
        if all(each % count for each in (found, len(event.occurrences), len(draft.days))):
            yield f"its count is {count}, but its days add up to {found}"
    left_out = (link.date.line for link in draft.left_out if link.date.days and not link.date.is_news)
    if any(map(_has_unread_days, dates)) or any(_is_listed_with(each, dates[0].line) for each in left_out):
        yield UNREAD
    if _leaps_a_year(dates):
        yield "the years of its days do not follow on"
    held = {(o.start_date.month, o.start_date.day) for o in event.occurrences if o.status is Status.SCHEDULED}
    if len(held) > 2 and any(held & _days_off(each, sheet) for each in dates[:_COMPARED]):
        yield "a note may take one of its days off"


def _is_a_course(period: Occurrence) -> bool:
    """Whole weeks from its first day to its last, with the hours of a class."""
    length = (period.last_date - period.start_date).days
    if length < SHORTEST_COURSE or length % 7 or not (period.start_time and period.end_time):
        return False
    opens, closes = (datetime.combine(date.min, each) for each in (period.start_time, period.end_time))
    return timedelta() < closes - opens <= _LONGEST_CLASS


def _is_listed_with(one: Line, other: Line) -> bool:
    if one.cell and one.cell.in_grid:
        return one.shares_column(other)
    return one.field in DAY_FIELDS and one.holder == other.holder and is_mere_date(one.value)


def _leaps_a_year(dates: list[DateSpan]) -> bool:
    """From one date of the page to the next, where neither gives its year."""
    in_order = sorted(dates, key=lambda each: (each.line.position, each.start))
    guessed = [o for each in in_order for o in each.occurrences if o.year_source in GUESSED_YEARS]
    return any((b.start_date - a.start_date).days not in _STEPS for a, b in pairwise(guessed))


def _stated_count(draft: Draft) -> int | None:
    """全6回, with its days or its name."""
    lines = [link.date.text for link in draft.links[:_COMPARED] if link.date.line.field in DAY_FIELDS]
    lines += [draft.name.line.text] if draft.name.line else []
    return next((int(found[1] or found[2]) for found in map(COUNT.search, lines) if found), None)


def _has_unread_days(span: DateSpan) -> bool:
    edges = [0, *(edge for read in span.schedule.spans for edge in read), len(span.text)]
    return any(_A_DAY.search(span.text, *gap) for gap in zip(edges[::2], edges[1::2], strict=True))


def _days_off(span: DateSpan, sheet: Sheet) -> set[tuple[int, int]]:
    """The months and days that the notes under some days give just before お休み or the like."""
    exception = sheet.lexicons.derive(RuleWords).exception
    lines = sheet.lines[span.line.position + 1 : span.last.position + _NEAR]
    notes = (line.value[:LONGEST_TERM] for line in lines if line.has_day and line.field not in _NOT_ITS_OWN)
    return {
        (int(day[1]), int(day[2]))
        for note in notes
        for clause in _CLAUSE.findall(note)
        if (word := exception.search(clause))
        for day in _A_DAY.finditer(clause, 0, word.start())
        if day[1]
    }
