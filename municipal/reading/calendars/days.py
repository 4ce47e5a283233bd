"""Days and times as calendars and feeds give them."""

import re
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from municipal.folding import fold
from municipal.reading.dates import DateContext, Schedule, read_schedule
from municipal.reading.limits import MAX_DATE_CHARACTERS, MAX_DATES, MAX_OCCURRENCES, Quota
from municipal.reading.text.lexicons import Lexicons
from municipal.reading.timezone import JAPAN
from municipal.records import Kind, Occurrence, YearSource
from municipal.records.stored import in_time

_YEARS = range(1900, 2200)  # outside these, a date is a placeholder such as 9999-12-31
_STAMP = re.compile(r"(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d))(?:[T ]+(\d\d?:\d\d.*))?")
_SERIAL = re.compile(r"[45]\d{4}")  # a day as Excel counts it, in a cell that lost its format
_SERIAL_ORIGIN = date(1899, 12, 30)
_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?")
_NAMES_A_DAY = re.compile(r"\d日|曜|\d/\d")
_MAY_NAME_A_YEAR = re.compile(r"\d{4}|年|^[^\W\d]{1,4}\d")  # or an era: R9.1.9
_MONTH_AND_DAY = re.compile(r"\d月\s?\d{1,2}日|(?<![\d/])\d{1,2}/\d{1,2}\s?[(開】]|\d{4}/\d\d?/\d")
# In a title, these make a date something other than the event's own. The grammar knows the other such words.
OTHER_DAY = re.compile(
    r"締|〆|期限|号|ました|(?:申込|受付|募集|応募)\S{0,3}(?:開始|期間)|から(?!.{0,8}\d日)|より"
)
_ANY_DAY = DateContext(date(2000, 1, 1))  # for text whose year is stated, or does not matter
_LONGEST_PHRASE = 1_000
BEHIND, AHEAD = timedelta(31), timedelta(400)  # of the fetch date: what is kept of a very long series

Times = tuple[time | None, time | None]
NO_TIMES: Times = (None, None)


class DateReader:
    """Reads the days and times of one file, with the user's date words and within the limits."""

    def __init__(self, lexicons: Lexicons, fetched: date) -> None:
        self.fetched = fetched
        self._lexicons = lexicons
        self._texts = Quota(MAX_DATES, "dates and times")
        self._characters = Quota(MAX_DATE_CHARACTERS, "characters of dates")
        self._parsed: dict[tuple[str, DateContext], Schedule] = {}

    def stamp(self, text: str) -> tuple[date | None, time | None]:
        """`2027/1/9 10:00`, `2027-01-09T01:00:00Z` or 令和9年1月9日, in Japan time. Midnight is no time."""
        self._texts.spend()
        text = fold(text[:100]).strip()
        if _SERIAL.fullmatch(text):
            return _SERIAL_ORIGIN + timedelta(int(text)), None
        found = _STAMP.fullmatch(text)
        if not found:
            return self._stamp_in_words(text)
        try:
            day = date(*(int(part) for part in found.groups()[:5] if part))
            if day.year not in _YEARS:
                return None, None
            if (clock := _CLOCK.fullmatch(found[6] or "")) and clock[3]:
                zoned = datetime.fromisoformat(f"{day}T{clock[1]:0>2}:{clock[2]}{clock[3]}")
                moment = zoned.astimezone(JAPAN)
                return moment.date(), _unless_midnight(moment.time())
        except ValueError:
            return None, None
        return day, self.times(found[6] or "")[0]

    def between(self, first: str, last: str = "", times: Times = NO_TIMES) -> list[Occurrence]:
        """From one stamp to another."""
        first_day, start = self.stamp(first)
        last_day, end = self.stamp(last) if last else (None, None)
        return [first_to_last(first_day, last_day, (times[0] or start, times[1] or end))] if first_day else []

    def times(self, text: str) -> Times:
        """The start and end in `09:30:00` or 午前10時から正午. None if it names days: they may differ."""
        if not text:
            return NO_TIMES
        self._texts.spend()
        text = fold(text[:200]).strip()
        if clock := _CLOCK.fullmatch(text):
            hour, minute = int(clock[1]), int(clock[2])
            return (_unless_midnight(time(hour, minute)), None) if hour < 24 and minute < 60 else NO_TIMES
        found = (
            () if _NAMES_A_DAY.search(text) else self.schedule(f"2000年1月5日 {text}", _ANY_DAY).occurrences
        )
        return (found[0].start_time, found[0].end_time) if found else NO_TIMES

    def hours(self, start: str, end: str) -> Times:
        """From a field for each."""
        opens, closes = self.times(start)
        return (opens, closes or self.times(end)[0]) if opens else NO_TIMES

    def stated(self, text: str, reference: date | None = None) -> list[Occurrence]:
        return list(self.schedule(text, DateContext(reference or self.fetched)).occurrences) if text else []

    def schedule(self, text: str, context: DateContext) -> Schedule:
        """As a calendar means it: a period is only its first and last day, and a move gives the new days."""
        self._texts.spend()
        if (key := (text[:_LONGEST_PHRASE], context)) not in self._parsed:
            self._characters.spend(len(fold(key[0])))
            read = read_schedule(*key, self._lexicons)
            days = (
                replace(o, kind=Kind.LISTED) if (o.last_date - o.start_date).days > 1 else o
                for o in read.standing()
            )
            self._parsed[key] = read._replace(occurrences=tuple(days))
        return self._parsed[key]

    def in_title(self, folded: str, posted: date | None = None) -> list[Occurrence]:
        """The days in 【1月9日開催】そば打ち教室, but not those in そば打ち教室(1月9日まで受付)."""
        is_dated = _MONTH_AND_DAY.search(folded) and not OTHER_DAY.search(folded)
        days = self.stated(folded, posted) if is_dated else []
        # A lone day that has come, as in 2026年12月3日 そば打ち教室, is when the link was posted.
        has_come = len(days) == 1 and not days[0].end_date and days[0].start_date <= (posted or self.fetched)
        return [] if has_come and "開催" not in folded else days

    def _stamp_in_words(self, text: str) -> tuple[date | None, time | None]:
        stated = self.schedule(text, _ANY_DAY).occurrences if _MAY_NAME_A_YEAR.search(text) else ()
        if not stated or stated[0].year_source in (YearSource.FETCH_DATE, YearSource.WEEKDAY):
            return None, None
        return stated[0].start_date, stated[0].start_time


def _unless_midnight(moment: time) -> time | None:
    return None if moment == time() else moment


def first_to_last(first: date, last: date | None = None, times: Times = NO_TIMES) -> Occurrence:
    """A bare range says nothing of the days between its ends, unless there are none."""
    start, end = times
    end = end if start and end != start and end != time(23, 59) else None
    if last is None or last <= first:
        return Occurrence(first, None, start, end)
    if last - first > timedelta(1):
        return Occurrence(first, last, start, end, Kind.LISTED)
    if start and end and end < start:
        return Occurrence(first, None, start, end)  # overnight
    return Occurrence(first, last, start, end, Kind.PERIOD)


def with_times(occurrences: list[Occurrence], times: Times) -> list[Occurrence]:
    if times[0] is None:
        return occurrences
    return [o if o.start_time else replace(o, start_time=times[0], end_time=times[1]) for o in occurrences]


def trimmed(occurrences: list[Occurrence], fetched: date) -> list[Occurrence]:
    """A standing exhibition may list every day of ten years. Those around the fetch date are enough."""
    if len(occurrences) <= MAX_OCCURRENCES:
        return occurrences
    near = [o for o in occurrences if fetched - o.last_date <= BEHIND and o.start_date - fetched <= AHEAD]
    ranked = sorted(near or occurrences, key=lambda o: (o.last_date < fetched, abs(o.start_date - fetched)))
    return sorted(ranked[:MAX_OCCURRENCES], key=in_time)
