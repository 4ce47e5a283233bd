"""The range of ages that some words give: 3歳～小学2年生, 小・中学生, おおむね60歳以上."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import product
from string import digits

from municipal.reading.dates import DateContext, find_day, last_day
from municipal.reading.facets.passages import FacetWords
from municipal.reading.text.lexicons import Lexicons, any_of
from municipal.records.events import Ages

_SCHOOLS = ("6", "12", "15")
_OLDEST = 120
_MORE = r"(?:[~・、,-]|から)"
_NUMBERS = rf"(?<![\d,])(?<!\d\.)\d{{1,3}}(?:{_MORE}\d{{1,3}}){{0,5}}"
_GRADES = rf"[1-6](?:{_MORE}[1-6]){{0,5}}"
_MONTH_UNITS = [f"{counter}月" for counter in "かヶケカヵ箇"]
_MONTHS = any_of(_MONTH_UNITS)


class AgeWords:
    def __init__(self, lexicons: Lexicons) -> None:
        words = FacetWords(lexicons, "audience")
        self.born, self.later, self.below = words["born"], words["later"], words["below"]
        self.first_grade = {word: int(age) for age in _SCHOOLS for word in words.groups[age]}
        self.stages: dict[str, Ages] = {}
        for key, stages in lexicons.groups("facets/stages").items():
            youngest, _, oldest = key.partition("-")
            self.stages |= dict.fromkeys(stages, (int(youngest), int(oldest) if oldest else None))
        self.barred = re.compile(
            rf"([^、(]{{2,12}}?)[ のはご]*{words.any('entry')}[ はを]*{words.any('refused')}"
        )
        school = words.any(*_SCHOOLS)
        # Each age holds one of these. Plain words are quick to find, and `age` is slow.
        counted = product(digits, ("", " "), ("歳", "才", "代", "さい", "年生", *_MONTH_UNITS))
        graded = product(words.words(*_SCHOOLS), ("", " "), ("", "新"), digits)
        self.signs = [*self.stages, *map("".join, (*counted, *graded))]
        self.hint = re.compile(any_of(self.signs))
        # 1歳6か月, 3~5歳児; 5~8か月; 20代; 小学3~6年生, 小1; 4年生; 未就学児. Then 以上 or 以下.
        self.age = re.compile(
            rf"(?:(?P<years>{_NUMBERS}) ?(?:[歳才]|さい)(?!の[つ集])(?:\d{{1,2}}{_MONTHS}|半)?児?"
            rf"|(?<!妊娠)(?P<months>{_NUMBERS}){_MONTHS}(?![間前後以]内?[^上下降])児?"
            rf"|(?P<decades>[1-9]0(?:{_MORE}[1-9]0)?)歳?代"
            rf"|(?P<school>{school}) ?新?(?P<grades>{_GRADES})(?:年生?|(?<=[小中高].)(?![\d人名組]))"
            rf"|(?<![\d和成])(?P<more_grades>{_GRADES})年生"
            rf"|(?:{school}の?(?=.学年))?(?P<stage>{any_of(self.stages)})(?![\d(]?\d?[~・]?\d年))"
            rf"(?:世代|相当|程度|くらい|ぐらい|位|頃|ごろ|の方|[ )])*"
            rf"(?:(?P<upward>{words.any('upward')})|(?P<downward>{words.any('downward')}))?"
        )


def read_ages(text: str, today: date, lexicons: Lexicons) -> Ages | None:
    """All that a folded text names, as one range. Numbers beat stages: 3～5歳の幼児 is 3 to 5."""
    words = lexicons.derive(AgeWords)
    if words.born.search(text) and (born := _by_birthday(text, today, lexicons)):
        return born
    parts = list(_parts(text, words))
    if not parts:
        return None
    (first, _), (last, _) = parts[0], parts[-1]
    youngest = None if first["downward"] else min(low for _, (low, _) in parts if low is not None)
    ends = [high for _, (_, high) in parts]
    is_capped = last["downward"] or (last["stage"] and text[: last.start()].endswith("の"))  # 2歳以上の幼児
    lows = [low for found, (low, _) in parts if found["upward"] == "以上"]
    is_capped = is_capped and max(filter(None, lows), default=0) < (ends[-1] or 0)
    if is_capped and len(parts) > 1 and first["upward"] and not first["downward"]:
        youngest = parts[0][1][0]
    has_no_end = any(found["upward"] == "以上" for found, _ in parts) and not is_capped
    is_baby = last["months"] and last["upward"] == "~"  # 7か月~歩き始め
    ends += [1] if is_baby else []
    is_open = None in ends or (last["upward"] and not is_baby) or has_no_end
    oldest = None if is_open else max(filter(None, ends), default=0)
    if (not youngest and oldest is None) or max(youngest or 0, oldest or 0) > _OLDEST:
        return None
    return youngest, oldest


def _parts(text: str, words: AgeWords) -> Iterator[tuple[re.Match[str], Ages]]:
    first_grade, end, is_from = 6, None, None
    for found in words.age.finditer(text):
        first_grade = words.first_grade.get(found["school"] or found["stage"], first_grade)
        is_gloss = (
            found["stage"]
            and not is_from
            and end is not None
            and text[end : found.start()] in ("の", "までの")
        )
        end = found.end()
        if found["stage"]:
            low, high = words.stages[found["stage"]]
        else:
            kind = next(
                name for name in ("years", "months", "decades", "grades", "more_grades") if found[name]
            )
            numbers = list(map(int, re.findall(r"\d+", found[kind])))
            low, high = {
                "years": (min(numbers), max(numbers)),
                "months": (min(numbers) // 12, max(numbers) // 12),
                "decades": (min(numbers), max(numbers) + 9),
            }.get(kind, (first_grade + min(numbers) - 1, first_grade + max(numbers)))
        if low and words.below.fullmatch(found["downward"] or ""):
            low = high = low - bool(found["years"])
        if not is_gloss:
            yield found, (low, high)
        is_from = found["upward"]


def _by_birthday(text: str, today: date, lexicons: Lexicons) -> Ages | None:
    context = DateContext(today)
    first, last = find_day(text, context, lexicons), last_day(text, context, lexicons)
    if not (first and last and first <= last <= today):
        return None
    youngest, oldest = (int((today - day).days / 365.25) for day in (last, first))
    if first < last:
        return youngest, oldest
    return (0, oldest) if lexicons.derive(AgeWords).later.search(text) else (youngest, None)


def ages_admitted(sentence: str, today: date, lexicons: Lexicons) -> Ages | None:
    """By whom a hall keeps out: 未就学児入場不可 admits those from 6 on."""
    words = lexicons.derive(AgeWords)
    found = words.barred.search(sentence)
    kept_out = read_ages(found[1], today, lexicons) if found else None
    if not (found and kept_out and not kept_out[0] and kept_out[1] is not None):
        return None
    return kept_out[1] + ("歳" in found[1]), None
