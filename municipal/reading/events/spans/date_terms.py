"""What other lines add to a statement of days: its bounds, its weekdays and count, and its days off."""

import re
from itertools import islice, takewhile

from municipal.reading.dates import DateContext, Schedule
from municipal.reading.dates.patterns import WEEKDAYS
from municipal.reading.events.lines import Line
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.words.fields import DAY_FIELDS, Field
from municipal.reading.events.words.labels import LabelWords
from municipal.reading.events.words.status import StatusWords
from municipal.reading.events.words.vocabulary import WordGroups, sentences
from municipal.reading.text.lexicons import Lexicons

_NEAR = 12  # lines
LONGEST_TERM = 200  # characters of a line that are read
_TO = re.compile(r"[日月)\d] ?(?:~|から) ?(?:令和|\d{1,4}[年月/])")
_NTH = "(?:毎月)?第[1-5](?:[・、]第?[1-5]){0,3}"
_ONLY_WEEKDAYS = re.compile(rf"(?:[毎隔]週|{_NTH})?(?:\(?[{WEEKDAYS}祝](?:曜?日|曜)?\)?[・、~]?){{1,8}}")
# 毎週水曜日, 火曜日と木曜日, 火曜コース, 第2水曜日; but not the weekday of a date
_WEEKDAYS = re.compile(
    rf"(?<![\d(])(?P<every>[毎隔]週|{_NTH})?(?P<names>(?:[{WEEKDAYS}](?:曜日?)?[・、と]){{0,2}}[{WEEKDAYS}]曜日?)"
    r"(?P<of_a_class>コース|クラス|教室)?"
)
_START = re.compile(r"\d{1,2}月\d{1,2}日(?:\(\w{1,3}\))?(?:から|より)(?=.{0,40}(?:始ま|はじま|開催|開幕))")
COUNT = re.compile(r"(?:全|^|。)(\d{1,2})回(?![目まの以中])|(\d{1,2})回(?:連続|コース|講座|シリーズ)")
_TERMS = DAY_FIELDS | {Field.TIME, Field.OTHER}
_MAY_GIVE_WEEKDAYS = _TERMS | {Field.CONTENT, Field.NAME, None}
SHORTEST_COURSE = 14  # days
_CLOSED = "休館日:"


class RuleWords:
    def __init__(self, lexicons: Lexicons) -> None:
        words = WordGroups(lexicons, "standing")
        self.rule = re.compile(rf"{words.any('every')}|第[1-5一二三四五][^曜]{{0,12}}曜")
        self.unsure, self.suspended = words.anywhere("unsure"), words.anywhere("suspended")
        self.exception = words.anywhere("exception")


def read_with_terms(
    text: str, line: Line, last: Line, context: DateContext, sheet: Sheet
) -> tuple[str, Schedule]:
    """The text of the lines from `line` to `last` with its terms, and their schedule."""
    text, schedule = _with_bounds(text, line, context, sheet)
    is_first_day = line.label is not None and line.label.word.startswith(
        sheet.lexicons.derive(LabelWords).first
    )
    if len(schedule.occurrences) < 3 and not (_has_period(schedule) or is_first_day):
        return text, schedule
    beside = _beside(line, last, sheet)
    if is_first_day:  # 開始日: 1月6日, and then 回数: 毎週水曜日、全8回
        counted = (each.value for each in beside if each.field in _TERMS and COUNT.search(each.value))
        text = " ".join([text, *islice(counted, 1)])
    if _has_period(schedule):
        text = f"{text}\n{_weekdays(schedule, line, beside, sheet)} {_count(line, beside, sheet)}".rstrip()
    closed = "、".join(each.value for each in beside if each.field is Field.CLOSED and each.is_value)
    schedule = sheet.schedule(f"{text}\n{_CLOSED}{closed}" if closed else text, context)
    if schedule.is_by_rule and not _has_period(schedule):
        is_news = sheet.lexicons.derive(StatusWords).off.search  # 休講となりました calls a sitting off
        notes = [
            each
            for each in beside
            if each.has_day and len(each.text) < LONGEST_TERM and not is_news(each.text)
        ]
        schedule = without_days_off(schedule, text, notes, context, sheet)
    return text, schedule


def _with_bounds(text: str, line: Line, context: DateContext, sheet: Sheet) -> tuple[str, Schedule]:
    """A lone last day needs a first, and a rule needs a period."""
    schedule = sheet.schedule(text, context)
    if schedule.occurrences:
        return text, schedule
    if schedule.until and (start := _start(line, sheet)):
        text = f"{start}{text[schedule.spans[0][0] :]}"
        return text, sheet.schedule(text, context)
    is_header = line.cell and line.cell.is_header and line.cell.in_grid  # 土曜コース heads days of its own
    if schedule.unsettled and not is_header and (bounds := _bounds(line, sheet)):
        bounded = sheet.schedule(f"{bounds}\n{text}", context)
        if bounded.occurrences and not _has_period(bounded):
            return f"{bounds}\n{text}", bounded
    return text, schedule


def without_days_off(
    schedule: Schedule, text: str, lines: list[Line], context: DateContext, sheet: Sheet
) -> Schedule:
    """The days of a rule in `text`, less those that some lines take off. No line can add one."""
    exception, kept = sheet.lexicons.derive(RuleWords).exception, schedule.occurrences
    for line in lines:
        is_closing = line.field is Field.CLOSED and line.is_value
        for sentence in sentences(line.value) if line.field not in (Field.APPLY, Field.CONTACT) else ():
            if is_closing or exception.search(sentence):
                noted = sheet.schedule(f"{text}\n{_CLOSED * is_closing}{sentence}", context)
                days = {each.start_date for each in noted.occurrences}
                kept = tuple(each for each in kept if each.start_date in days)
    return schedule._replace(occurrences=kept)


def _has_period(schedule: Schedule) -> bool:
    return any(each.end_date for each in schedule.occurrences)


def _start(line: Line, sheet: Sheet) -> str | None:
    """1月10日より始まりました, shortly before 会期は3月22日まで."""
    above = sheet.lines[max(0, line.position - 3) : line.position] if line.field in DAY_FIELDS else []
    return next((found[0] for each in above if (found := _START.search(each.text, 0, LONGEST_TERM))), None)


def _bounds(line: Line, sheet: Sheet) -> str | None:
    """The period or months, given nearby, within which a weekly or monthly rule holds."""
    near = sheet.lines[max(0, line.position - _NEAR) : line.position + 3]
    for other in sorted(
        near, key=lambda each: (not each.shares_row(line), abs(each.position - line.position))
    ):
        is_period = other.field is Field.WHEN and _TO.search(other.value) and other is not line
        is_last_day = other.label and other.label.word.startswith(sheet.lexicons.derive(LabelWords).last)
        if (other.is_value and other.field is Field.PERIOD and not is_last_day) or (
            is_period and not other.is_sentence
        ):
            return other.value
    return None


def _beside(line: Line, last: Line, sheet: Sheet) -> list[Line]:
    """Its row, or else the lines down to the next days."""
    end = last.position + 1
    below = takewhile(
        lambda each: sheet.dates[each.position] == sheet.dates[end], sheet.lines[end : end + _NEAR]
    )
    # Above the page's first days, they can be of no others.
    above = [] if sheet.dates[line.holder] else sheet.lines[max(0, line.holder - _NEAR) : line.holder]
    row = sheet.row_of(line) if line.cell and line.cell.in_grid else []
    return [*row, *(each for each in (*(() if row else below), *above) if each.tie != "column")]


def _weekdays(period: Schedule, line: Line, beside: list[Line], sheet: Sheet) -> str:
    """曜日: 土・日・祝, or a mention of just the weekdays on which the period begins and ends."""
    for each in beside:
        if each.is_value and each.field in _TERMS and _ONLY_WEEKDAYS.fullmatch(each.value):
            return each.value if each.value[0] in "毎隔第" else f"毎週{each.value}"
    first, last = period.occurrences[0].start_date, period.occurrences[-1].last_date
    ends = {WEEKDAYS[first.weekday()], WEEKDAYS[last.weekday()]}
    if (last - first).days < SHORTEST_COURSE or ends == {"土", "日"}:  # as most exhibitions do
        return ""
    for each in (*beside, *_heads(line, sheet)):
        found = (
            list(_WEEKDAYS.finditer(each.text, 0, LONGEST_TERM)) if each.field in _MAY_GIVE_WEEKDAYS else []
        )
        if len(found) == 1 and ends <= set(found[0]["names"].replace("曜日", "")):
            is_plain = found[0]["every"] or found[0]["of_a_class"] or each.value.startswith(found[0][0])
            is_spoken_of = each.text.startswith(("は", "には", "のみ", "休"), found[0].end())
            return (
                f"{found[0]['every'] or '毎週'}{found[0]['names']}" if is_plain and not is_spoken_of else ""
            )
    return ""


def _count(line: Line, beside: list[Line], sheet: Sheet) -> str:
    """回数: 4回 beside a period, or 全4回 in a heading over it."""
    values = (each.value for each in beside if each.is_value and each.field in _TERMS and not each.has_day)
    counts = (
        COUNT.search(text, 0, LONGEST_TERM)
        for text in (*values, *(each.text for each in _heads(line, sheet)))
    )
    return next((f"全{found[1] or found[2]}回" for found in counts if found), "")


def _heads(line: Line, sheet: Sheet) -> list[Line]:
    return [each for each in (*line.ancestors[:3], *sheet.row_of(line)[:1]) if not each.is_sentence]
