"""The days, hours and numbers by which a statement names sittings."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from itertools import zip_longest
from unicodedata import numeric

from municipal.changes.selection import spans_of
from municipal.month_arithmetic import month_end
from municipal.reading.dates import Schedule
from municipal.reading.dates.date_words import DateWords
from municipal.reading.events.lines import Line
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.spans.date_span import days_of
from municipal.reading.events.spans.dates import GUESSED_YEARS
from municipal.reading.events.words.fields import DAY_FIELDS, Field
from municipal.reading.events.words.names import date_spans
from municipal.reading.events.words.vocabulary import CIRCLED
from municipal.records import Change, Effect, Occurrence, Sittings, TimeOfDay, Unit

# 第2回, 2・3回目, 2日目, 第1部
NUMBERED = re.compile(
    r"第(\d{1,2}(?:[・、,~]第?\d{1,2})*)([回部日])目?|(\d{1,2}(?:[・、,~]\d{1,2})*)([回日])目"
)
# 最終回, 初日, 前半の2回
AT_AN_END = re.compile(r"(?:(最[終後]|(?:後半|残り)(?=の?\d))|最?初|前半(?=の?\d))の?(\d?)([回日])間?")
# 1週間, 30分, 翌日
DISTANCE = re.compile(r"(?<![\d時:第])(\d{1,2})(週間?|日間|時間|分)(?!半)|[翌前]([週日])(?!の[おご連告案])")
# 第1・2回, 最終回; 1・2月, 1/13(水)
ONE_SITTING = (
    r"第?\d(?:[・、,~]第?\d){0,12}(?:回目?|日目)|最終[回日]|初[回日]"
    r"|(?:\d{1,2}[・、]){0,12}(?:\d{1,2}月(?:\d{1,2}日)?|\d{1,2}/\d{1,2}|\d{1,2}日)(?:\(.(?:曜日?)?\))?"
)
# Or by a tag of the page's own: 前編:, B
names_sittings = re.compile(rf"{ONE_SITTING}|{CIRCLED}|^\W?\w{{1,6}}[】:]|^\w |\)、").search
_UNITS = {"回": Unit.SESSION, "日": Unit.DAY, "部": Unit.PART}
_ONWARD = re.compile("以[降後]|から[後先はの]|残り|回目?(?:から|より)(?![第\\d後])")
_AFTER = re.compile("をも[っち]|(?<!に)限り|より[後先]")
_NEXT_YEAR = re.compile("年明け|来年(?!度)")
_REST = re.compile("残り|今後|以[降後]")
_TIME_OF_DAY = re.compile(r"(午前|午後|夜間?|昼)中?(?:の[部回]|公演|コース|[はをの]|$)")
_TIMES_OF_DAY = {"午前": TimeOfDay.MORNING, "午後": TimeOfDay.AFTERNOON, "昼": TimeOfDay.AFTERNOON}
_MONTH = re.compile(r"(?<!\d)(1[0-2]|[1-9])月(?![\d上下末号]| \d|中旬)")
_TAG = re.compile(
    r"(?:^|(?<=[\W日]))[【(]?(?![月火水木金土日祝](?:曜日?)?\))([^\W\d]{1,6})[】): ]+(?=(?:令和|午[前後])?\d)"
)
_MAX_TAGGED = 12
_WEEK = timedelta(7)
_ONE_DAY = re.compile(r"初日|最終日|\d{1,2}月\d{1,2}日(?:\([^()]{1,5}\))?")
_BARE_DAY = re.compile(r"\D{0,2}(\d{1,2})[日(]")


class SittingReader:
    """Reads dates as the page's own where they leave out the year or month."""

    def __init__(self, sheet: Sheet, days: Iterable[date]) -> None:
        self._sheet = sheet
        self._all = latest_first = sorted(set(days), reverse=True)
        self._by_day = {(each.month, each.day): each for each in latest_first}
        self._by_number = {each.day: each for each in latest_first}
        self._by_month = {each.month: each for each in latest_first}

    def read(self, text: str, line: Line, after: Sequence[Occurrence] = ()) -> Schedule:
        if not text:
            return Schedule()
        context = self._sheet.context(line)
        if after and text.startswith(("第", "最終")):  # 2月は|第3木曜日
            text = f"{after[-1].start_date.year}年{after[-1].start_date.month}月の{text}"
        if (bare := _BARE_DAY.match(text)) and (after or not (line.cell and context.month)):
            near = self._by_number.get(int(bare[1])) or min(self._by_month.values(), default=None)
            if near := after[-1].start_date if after else near:
                context = replace(context, year=near.year, month=near.month)
        schedule = self._sheet.schedule(text, context)
        return schedule._replace(occurrences=tuple(map(self._in_own_year, schedule.occurrences)))

    def _in_own_year(self, each: Occurrence) -> Occurrence:
        own = self._by_day.get((each.start_date.month, each.start_date.day))
        if not own or each.year_source not in GUESSED_YEARS:
            return each
        return replace(
            each, start_date=own, end_date=each.end_date and each.end_date + (own - each.start_date)
        )

    def by_rule(self, texts: Iterable[str], line: Line) -> Schedule:
        """The page's days that are 祝日, 月曜日 or 第5週, as the grammar would leave them out of a period."""
        if not self._all:
            return Schedule()
        period = f"{self._all[-1] - _WEEK}~{self._all[0] + _WEEK}\n休館日:{'、'.join(texts)}"
        stays_open = self._sheet.lexicons.derive(DateWords).stays_open
        edges = {"初日": self._all[-1], "最終日": self._all[0]}
        for day in _ONE_DAY.finditer(line.text):  # 月曜日は休館しますが、最終日は開館します
            if stays_open.match(line.text, day.end()):
                period += f"\n{edges.get(day[0], day[0])}は開館"
        kept = days_of(self._sheet.schedule(period, self._sheet.context(line)).occurrences)
        lost = (day for day in reversed(self._all) if kept and day < max(kept) + _WEEK and day not in kept)
        return Schedule(tuple(Occurrence(day) for day in lost))

    @cached_property
    def tagged(self) -> dict[str, Sittings]:
        """The sittings that the page gives names of its own: 前編:2月6日, B 13時30分."""
        found: list[tuple[str, Sittings]] = []
        dated = [
            each for each in self._sheet.lines if each.is_value and each.field in (*DAY_FIELDS, Field.TIME)
        ]
        for line in dated if len(dated) <= _MAX_TAGGED else ():
            tags = [
                each for each in _TAG.finditer(line.value) if not date_spans(each[1], self._sheet.lexicons)
            ]
            for tag, after in zip_longest(tags[:_MAX_TAGGED], tags[1:_MAX_TAGGED]):
                sittings = sittings_of(self.read(line.value[tag.end() : after and after.start()], line))
                found += [(tag[1], sittings)] * (sittings != Sittings())
        return dict(found) if 1 < len(found) == len(dict(found)) else {}

    def month_in(self, words: str, line: Line) -> list[Occurrence]:
        return [Occurrence(self._month(int(n), line)[0]) for n in _MONTH.findall(words)]

    def has(self, text: str, line: Line) -> bool:
        days = (each.start_date for each in self.read(text, line).occurrences)
        return any((day.month, day.day) in self._by_day for day in days)

    def sittings(self, words: str, old: Schedule, line: Line) -> Sittings:
        """Those that some words name, whose dates are `old`."""
        found = sittings_of(old)
        if not found.days:
            found = replace(found, days=tuple(self._month(int(n), line) for n in _MONTH.findall(words)))
        if "年内" in words and not found.days:
            today = self._sheet.base.anchor
            found = replace(found, days=((today, date(today.year, 12, 31)),))
        if part := _TIME_OF_DAY.search(words):
            found = replace(found, time_of_day=_TIMES_OF_DAY.get(part[1], TimeOfDay.EVENING))
        numbers, unit = _numbers(words)
        if _ONWARD.search(words) and found.days:
            return Sittings(since=found.days[0][0])
        if _AFTER.search(words) and len(old.occurrences) == 1:
            return Sittings(since=found.days[0][1] + timedelta(1))
        if numbers and "より後" in words:
            return Sittings(numbers=(numbers[-1] + 1,), unit=unit, onward=True)
        if _NEXT_YEAR.search(words) and not (found.days or numbers):
            return Sittings(since=date(self._sheet.base.anchor.year + 1, 1, 1))
        if len(found.days) == len(numbers) == 1 and not old.occurrences and "月の" in words:  # 2月の1回目
            days = [day for day in reversed(self._all) if found.days[0][0] <= day <= found.days[0][1]]
            if nth := days[numbers[0] - (numbers[0] > 0) :][:1]:
                return Sittings(((nth[0], nth[0]),))
        if _REST.search(words) and not numbers:
            return replace(found, since=self._sheet.base.anchor)
        if found.days and unit is not Unit.PART:
            return found  # 第36回 may count the years, and the day is enough
        return replace(found, numbers=numbers, unit=unit, onward=bool(numbers and _ONWARD.search(words)))

    def _month(self, month: int, line: Line) -> tuple[date, date]:
        known = self._by_month.get(month) or self.read(f"{month}月1日", line).occurrences[0].start_date
        return known.replace(day=1), month_end(known)


def sittings_of(schedule: Schedule) -> Sittings:
    hours = {each.start_time for each in schedule.occurrences} or {start for start, _ in schedule.slots}
    return Sittings(spans_of(schedule.occurrences), hour=hours.pop() if len(hours) == 1 else None)


def rescheduled(change: Change, new: Schedule) -> Change | None:
    """The change to the days, or else the hours, of `new`."""
    if new.occurrences and spans_of(new.occurrences) != change.sittings.days:
        return replace(change, effect=Effect.MOVED, new_days=new.occurrences)
    if len(new.slots) == 1:
        return replace(change, effect=Effect.NEW_HOURS, new_start=new.slots[0][0], new_end=new.slots[0][1])
    return None


def _numbers(words: str) -> tuple[tuple[int, ...], Unit]:
    numbers: list[int] = []
    unit = Unit.SESSION
    last = 0
    for found in NUMBERED.finditer(words):
        unit = _UNITS[found[2] or found[4]]
        listed = [int(each) for each in re.findall(r"\d+", found[0])]
        if numbers and words[last : found.start()] in ("~", "から"):
            numbers += range(numbers[-1] + 1, listed[0])
        numbers += range(listed[0], listed[-1] + 1) if "~" in found[0] else listed
        last = found.end()
    numbers += (int(numeric(each)) for each in re.findall(CIRCLED, words))
    for is_last, count, counter in AT_AN_END.findall(words):
        numbers += range(-int(count or 1), 0) if is_last else range(1, int(count or 1) + 1)
        unit = _UNITS[counter]
    return tuple(numbers), unit
