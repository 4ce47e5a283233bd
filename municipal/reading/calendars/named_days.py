"""The days of which an entry's own words speak: those that are called off, and a deadline."""

import re
from dataclasses import replace

from municipal.reading.calendars.days import Dates
from municipal.reading.text.lexicons import Lexicons, any_of
from municipal.records import Occurrence, Status

_DAYS = r"((?:\d\d?[月/])?\d\d?(?:[\d月日/・、,~ ]|\([^()]{1,5}\)){0,40}+)"  # 1月9日(土)・16日
_WHOLE_DAYS = rf"(?<![\d/月]){_DAYS}"
_PARTICLES = "(?:開催)?(?:の回|の部|分|のみ|は|の|を){0,3} ?(?:開催)?"


class _Patterns:
    def __init__(self, lexicons: Lexicons) -> None:
        after, status = lexicons.groups("dates/after"), lexicons.groups("events/status_words")
        postponed = any_of([*after["postponed"], *status["postponed"]])
        cancelled = any_of([*after["cancelled"], *status["cancelled"]])
        # 1月16日の回は中止, 16日(土)のみ中止, 【1/16中止】
        self.called_off = re.compile(f"{_WHOLE_DAYS}{_PARTICLES}(?:{cancelled}|{postponed})")
        self.moved_to = re.compile(rf"{_WHOLE_DAYS}[にへ] ?{postponed}")  # 2月6日に延期
        # 参加者募集(1月13日まで), 申込は1/13(水)必着
        self.apply_by = re.compile(
            rf"(?:募集|申込|申し込|受付|応募)\D{{0,4}}{_DAYS}(?:まで|{any_of(after['deadline'])})"
        )


class NamedDays:
    def __init__(self, lexicons: Lexicons, dates: Dates) -> None:
        self._lexicons = lexicons
        self._dates = dates

    def end_on_deadline(self, occurrences: list[Occurrence], title: str) -> bool:
        """It is listed on, or up to, the day that its own title gives as the last for applying."""
        found = self._lexicons.derive(_Patterns).apply_by.search(title)
        if not found or not occurrences:
            return False
        last = max(occurrence.last_date for occurrence in occurrences)
        return self._is_among(Occurrence(last), found[1])

    def with_status(self, occurrences: list[Occurrence], status: Status, words: str) -> list[Occurrence]:
        """A mark that names days holds for those days only. A move holds for all but the new day."""
        if status is Status.SCHEDULED:
            return occurrences
        patterns = self._lexicons.derive(_Patterns)
        moved_to, called_off = patterns.moved_to.search(words), patterns.called_off.search(words)

        def is_meant(day: Occurrence) -> bool:
            if moved_to:
                return not self._is_among(day, moved_to[1])
            return not called_off or self._is_among(day, called_off[1])

        return [replace(day, status=status) if is_meant(day) else day for day in occurrences]

    def _is_among(self, occurrence: Occurrence, text: str) -> bool:
        day = occurrence.start_date
        with_month = text if re.search("[月/]", text[:3]) else f"{day.month}月{text}"
        days = self._dates.stated(with_month, day.replace(day=15))
        ends = (day, occurrence.last_date)
        return all(any(o.start_date <= end <= o.last_date for o in days) for end in ends)
