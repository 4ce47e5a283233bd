"""The hours of days whose own line gives none."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import time

from municipal.reading.dates import Schedule, mentions_time
from municipal.reading.dates.patterns import WEEKDAYS
from municipal.reading.events.lines import Line
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.spans.date_span import DateSpan
from municipal.reading.events.stretches import EventStretches, Stretch
from municipal.reading.events.words.dated import starts_with_time
from municipal.reading.events.words.fields import DAY_FIELDS, PLACE_FIELDS, TIME_FIELDS, Field
from municipal.reading.events.words.kinds import PhraseKind
from municipal.reading.events.words.numbering import numbered_items
from municipal.records import Occurrence

_MAX_SLOTS = 12
_CLOSE = 5  # lines from the days
_NEAR = 20  # lines of a stretch
_PART = re.compile("(午前|午後|夜間)(?:の部)?")
_ONLY_PARTS = re.compile(rf"(?:{_PART.pattern}[・、/ \n]?){{1,3}}")
_FOR_ALL = re.compile(
    r"(?:各[回日]|いずれも|毎回|両日|全回)(?:とも)?[、 ]?(?:午[前後])?\d{1,2}(?:時(?!間)|:)"
)
_RULE = re.compile(rf"(?:毎週|[1-5の])([{WEEKDAYS}])曜日?")
_DOORS_AND_START = re.compile("(?:開場|OPEN)/(?:開演|START)")
# What heads the row of one sitting, and not of one item of a programme
A_SITTING = re.compile(r"午[前後]|夜|第?\d[回部]|.{1,4}(?:の[部回]|コース|公演)$")
_HOURS = r"(?:午[前後])?\d{1,2}[時:](?:[\d時分半:]|(?:~|から)(?:午[前後]|正午)?){0,20}"
# 午後:1時30分~3時, (午前の部)10時から正午まで
_LEGEND = re.compile(rf"{_PART.pattern}[は:=)】・. ]{{1,4}}({_HOURS})")

Slot = tuple[time, time | None]


def with_hours(date: DateSpan, stretches: EventStretches) -> list[Occurrence]:
    occurrences, sheet = list(date.occurrences), stretches.sheet
    if any(each.start_time for each in occurrences):
        return _at(occurrences, _slots(date.schedule)[:1])
    if date.words != date.line.value and (
        slots := _slots(sheet.schedule(date.line.value[date.start :], date.context))
    ):
        return _at(occurrences, slots[:1])  # (1)6日(2)20日、10時~
    for text in _candidates(date, stretches):
        if text:
            schedule = sheet.schedule(_by_legend(text, date, stretches), date.context)
            timed = [each for each in schedule.occurrences if each.start_time]
            if timed and {each.start_date for each in timed} == date.days:
                return timed
            return _at(occurrences, _slots(schedule))
    return occurrences


def _candidates(date: DateSpan, stretches: EventStretches) -> Iterator[str]:
    """What each stretch plainly gives as hours, the nearest first, and then what they say in passing."""
    nearest_first = []
    for stretch in stretches.around(date):
        nearest_first.append(_without_other_notices(stretch, date, stretches))
        yield _hours_in(nearest_first[-1], date, stretches.sheet)
    yield from (_hours_of_its_rule(stretch, date) for stretch in nearest_first)
    yield from (_hours_in_passing(stretch, date) for stretch in nearest_first)


def _hours_in(stretch: Stretch, date: DateSpan, sheet: Sheet) -> str:
    line = date.line
    near = [each for each in stretch.lines[:_NEAR] if not each.has_day and each.position > line.position - 2]
    bare = [
        each
        for each in near
        if starts_with_time(each.value) and (each.field in DAY_FIELDS or not each.is_value)
    ]
    bare += [each for each in stretch.lines[:_NEAR] if not each.has_day and _FOR_ALL.match(each.value)]
    meeting = [each for each in near if each.field in PLACE_FIELDS and mentions_time(each.value)]
    for lines in (stretch.values.get(Field.TIME), bare[:1], stretch.values.get(Field.RECEPTION), meeting):
        if lines:
            nearest = min(
                lines[:_NEAR],
                key=lambda each: (each.position < line.position, abs(each.position - line.position)),
            )
            alike = [
                each
                for each in lines[:_NEAR]
                if each.holder == nearest.holder
                or each.shares_row(nearest)
                or _is_doors(each)
                or (each.shares_column(nearest) and A_SITTING.match(sheet.row_of(each)[0].text))
            ]
            return _for_keys("\n".join(map(_with_label, alike)), date)
    return ""


def _is_doors(line: Line) -> bool:
    return bool(line.label and len(line.label.word) == 2 and line.label.word.startswith("開"))


def _with_label(line: Line) -> str:
    """The grammar needs the label to tell 開演 from 開場."""
    if line.label and _DOORS_AND_START.fullmatch(line.label.word):
        return line.value.rpartition("/")[2]
    if line.label and _is_doors(line):
        return f"{line.label.word} {line.value}"
    return line.value if line.tie == "own" else line.text


def _for_keys(text: str, date: DateSpan) -> str:
    own = [text[item.start : item.end] for item in numbered_items(text) if item.keys & date.keys]
    return "\n".join(own) or text


def _by_legend(text: str, date: DateSpan, stretches: EventStretches) -> str:
    """A table may give only 午前 or 午後, and a line beside it spell them out."""
    if not _ONLY_PARTS.fullmatch(text):
        return text
    lines = [line for stretch in stretches.around(date) for line in stretch.lines[:_NEAR]]
    legend = dict(_LEGEND.findall("\n".join(line.text for line in lines)))
    hours = [(part, legend.get(part, "")) for part in _PART.findall(text)]
    return "\n".join(
        each if part == "午前" or each.startswith("午") else f"午後{each}" for part, each in hours if each
    )


def _slots(schedule: Schedule) -> list[Slot]:
    return [(start, end) for start, end in schedule.slots if start]


def _at(occurrences: list[Occurrence], slots: list[Slot]) -> list[Occurrence]:
    """Each occurrence that has no time, once for each slot."""
    timed = []
    for each in occurrences:
        is_settled = each.start_time or not slots
        timed += (
            [each] if is_settled else [replace(each, start_time=a, end_time=b) for a, b in slots[:_MAX_SLOTS]]
        )
    return timed


def _without_other_notices(stretch: Stretch, date: DateSpan, stretches: EventStretches) -> Stretch:
    """A notice with no day, or an item of the programme, has hours of its own."""
    sheet, own = stretches.sheet, Stretch()

    named = {draft.name.line for draft in stretch.drafts[:_NEAR]}

    def heads_another(line: Line) -> bool:
        if line.label or line in named or line is date.line:
            return False
        is_own = line in date.line.ancestors or date.line in line.ancestors
        return not is_own and (bool(line.keys) or sheet.kind(line) is PhraseKind.EVENT)

    labelled = (line for name in TIME_FIELDS for line in stretch.values.get(name, ())[:_NEAR])
    for line in sorted({*stretch.lines[:_NEAR], *labelled}, key=lambda line: line.position):
        if not any(map(heads_another, line.ancestors)):
            own.add(line)
    return own


def _hours_of_its_rule(stretch: Stretch, date: DateSpan) -> str:
    """毎月第2水曜日 11時から, above a list of Wednesdays."""
    weekdays = {WEEKDAYS[day.weekday()] for day in date.days}
    for line in stretch.lines:
        is_above = line.position < date.line.position and line.field in (None, *DAY_FIELDS)
        rule = _RULE.search(line.value) if is_above and mentions_time(line.value) else None
        if rule and {rule[1]} == weekdays:
            return line.value[rule.end() :]
    return ""


def _hours_in_passing(stretch: Stretch, date: DateSpan) -> str:
    """式典:午前10時30分, or a sentence, close to the days and under no other label."""
    if date.is_news:  # its neighbours are other notices
        return ""
    at = date.line.position
    near = (each for each in stretch.lines if each.position - at <= _CLOSE and each.position > at - _CLOSE)
    plain = (each for each in near if not (each.has_day or each.text.startswith("※")))
    lines = (each for each in plain if each.field in (None, *DAY_FIELDS) and mentions_time(each.value))
    return next((each.value for each in lines), "")
