"""What a page knows that a line leaves out."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime

from municipal.folding import fold
from municipal.reading.dates.date_words import DateWords
from municipal.reading.dates.numerals import KANJI, SMALL, number
from municipal.reading.text.lexicons import Lexicons, resolve_lexicons

_MONTH = re.compile(rf"(?<![0-9{KANJI}])(?P<shared>[0-9]{{1,2}}[・、,~-])?(?P<month>{SMALL}) ?月(?![曜生])")
_THROUGH = re.compile("[0-9月](?:~|から)")
OLDEST_PAGE = 15  # years


@dataclass(frozen=True, slots=True)
class DateContext:
    reference: date  # the day on which the page was fetched
    page_date: date | None = None
    year: int | None = None
    fiscal_year: int | None = None
    month: int | None = None
    last_month: int | None = None  # of a heading such as 1月~3月
    likely_fiscal_year: int | None = None  # of the schedule that the date is in, which does not say

    def __post_init__(self) -> None:
        if isinstance(self.reference, datetime):
            object.__setattr__(self, "reference", self.reference.date())

    @property
    def anchor(self) -> date:
        """The day on which the text was written, as nearly as is known."""
        return self.page_date if self.page_date and self.page_date < self.reference else self.reference

    def under(self, heading: str, lexicons: Lexicons | None = None) -> "DateContext":
        """The context below a heading or title such as 令和8年度講座, 2027年1月 or 11月号."""
        if "年" not in heading and "月" not in heading:
            return self
        heading = fold(heading)
        if "年" not in heading:
            return self._under_month(heading)
        return self._under_year(heading, resolve_lexicons(lexicons).derive(DateWords))._under_month(heading)

    def _under_year(self, heading: str, vocabulary: DateWords) -> "DateContext":
        for found in vocabulary.year.finditer(heading):
            year = vocabulary.year_of(found)
            # 「1964年の東京」 and 「令和5年生まれ」 name a subject, not the year of what follows.
            if year < self.anchor.year - OLDEST_PAGE or year > self.reference.year + 2:
                continue
            if vocabulary.subject.match(heading, found.end()):
                continue
            if found["fiscal"]:
                return replace(self, year=None, fiscal_year=year, month=None)
            return replace(self, year=year, fiscal_year=None, month=None)
        return self

    def _under_month(self, heading: str) -> "DateContext":
        found = list(_MONTH.finditer(heading))
        months = {number(each["month"]) for each in found}
        if not months or not months <= set(range(1, 13)):
            return self
        first = number(found[0]["shared"][:-1] if found[0]["shared"] else found[0]["month"])
        if not 1 <= first <= 12:
            return self
        year = self.year
        if year is not None and self.month is not None:
            year += round((self.month - first) / 12.5)  # 1月 under 2026年12月号 is in 2027
        last = number(found[-1]["month"])
        is_unbroken = (last - first) % 12 < max(len(found), 2) or _THROUGH.search(heading, found[0].start())
        return replace(
            self, year=year, month=first, last_month=last if is_unbroken and last != first else None
        )
