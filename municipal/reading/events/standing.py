"""Days for events that meet by a rule with no end, such as 毎週土曜日."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import takewhile

from municipal.month_arithmetic import add_months, month_end
from municipal.reading.dates import DateContext
from municipal.reading.events.grouping import Draft
from municipal.reading.events.lines import Line
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.spans.date_span import DateSpan, days_of
from municipal.reading.events.spans.date_terms import RuleWords, without_days_off
from municipal.reading.events.words.fields import Field
from municipal.reading.events.words.topics import last_event_word
from municipal.records import Occurrence

STALE_AFTER = timedelta(days=456)  # a page that is renewed each fiscal year is never 15 months old
_TERMS = (Field.AUDIENCE, Field.FEE, Field.CAPACITY)
_NEAR = 20  # lines below a rule that may state its exceptions


def give_days(drafts: list[Draft], sheet: Sheet) -> list[Draft]:
    """From the day of reading to the horizon, while the page is current.

    Returns the drafts, less those that rest on a rule with no label, and get no days from it.
    """
    for draft in drafts:
        for span in (link.date for link in draft.links if link.date.schedule.unsettled):
            if not span.is_standing and _is_an_event(draft, span, sheet) and (days := _days(span, sheet)):
                span.occurrences, span.days, span.is_standing = days, days_of(days), True
            draft.days |= span.days
    return [each for each in drafts if each.days or each.links[0].date.line.field is Field.WHEN]


def _is_an_event(draft: Draft, span: DateSpan, sheet: Sheet) -> bool:
    """Rubbish days and opening hours follow such rules too, and no model has learned to tell them apart."""
    has_terms = any(line.field in _TERMS for line in _below(span, sheet))
    return has_terms or last_event_word(draft.name.text, sheet.lexicons) is not None


def _days(span: DateSpan, sheet: Sheet) -> tuple[Occurrence, ...]:
    words = sheet.lexicons.derive(RuleWords)
    rule, below = words.rule.search(span.text), _below(span, sheet)
    if not rule or len(span.days) > 1 or words.unsure.search(span.text):
        return ()
    if any(
        words.suspended.search(line.text) for line in (*span.line.ancestors, *_above(span, sheet), *below)
    ):
        return ()
    first, last = _bounds(span.context, sheet.months)
    first = max([first, *span.days])  # 5月8日から毎週土曜日
    if first > last:
        return ()
    context = replace(span.context, month=None, year=None, fiscal_year=None)
    text = (
        f"{first:%Y年%m月%d日}~{last:%Y年%m月%d日}\n{span.text[rule.start() :] if span.days else span.text}"
    )
    schedule = sheet.schedule(text, context)
    if schedule.unsettled or any(each.end_date for each in schedule.occurrences):
        return ()
    schedule = without_days_off(schedule, text, below, context, sheet)
    return tuple(each for each in schedule.occurrences if first <= each.start_date <= last)


def _bounds(context: DateContext, months: int) -> tuple[date, date]:
    """A heading's year or fiscal year limits them, and a stale page leaves none."""
    first, last = context.reference, month_end(add_months(context.reference, months))
    if context.reference - context.anchor > STALE_AFTER:
        return first, date.min
    if context.fiscal_year:
        return max(first, date(context.fiscal_year, 4, 1)), min(last, date(context.fiscal_year + 1, 3, 31))
    if context.year:
        return max(first, date(context.year, 1, 1)), min(last, date(context.year, 12, 31))
    return first, last


def _above(span: DateSpan, sheet: Sheet) -> list[Line]:
    """Its own line, and those back to its heading."""
    line = span.line
    if line.cell and line.cell.in_grid:
        return [line]
    near = reversed(sheet.lines[max(0, line.position - _NEAR) : line.position + 1])
    return list(takewhile(lambda each: each.label or not each.level, near))


def _below(span: DateSpan, sheet: Sheet) -> list[Line]:
    """The rest of its row, or the lines down to the next statement of days."""
    line, end = span.line, span.last.position + 1
    if line.cell and line.cell.in_grid:
        around = [each for each in sheet.table_surroundings(line) if not each.cell and not each.has_day]
        return [*(each for each in sheet.row_of(line) if each is not line), *around]
    near = sheet.lines[end : end + _NEAR]
    return list(takewhile(lambda each: not (each.field is Field.WHEN and each.tie == "own"), near))
