"""Weekly and monthly rules: 毎週火・木曜日, 毎月第2土曜日, 土日祝."""

import re
from calendar import monthrange
from datetime import date
from functools import lru_cache

from municipal.reading.dates.numerals import number
from municipal.reading.dates.patterns import WEEKDAYS
from municipal.reading.dates.phrases import Rule
from municipal.reading.dates.tokens import Token

_WHOLE_WEEK = frozenset(range(7))
_HOLIDAY = re.compile("祝[休祭]?日?|休日")
_WEEKDAY_RANGE = re.compile(f"([{WEEKDAYS}])(?:(?:[~-]|から)([{WEEKDAYS}]))?")
_NTH = re.compile("([1-5一二三四五])(?:~第?([1-5]))?")
_MONTH_PARITY = {"偶数月": 0, "奇数月": 1}
_NEW_YEAR_CLOSING = ((12, 29), (1, 3))  # the days on which government offices close


def read_rule(token: Token) -> Rule:
    found = token.found
    rule = Rule(start=token.start, end=token.end, every=found["every"] or "")
    if found["month_days"]:
        rule.every, rule.month_days = "毎月", frozenset(map(int, re.findall("[0-9]+", found["month_days"])))
    elif found["weekly"]:
        rule.every = found["weekly"]
    elif found["week"]:
        rule.weekdays, rule.nths = _WHOLE_WEEK, _nths(found["week"])
    elif names := found["names"]:
        rule.nths = _nths(found["nth"] or "")
        rule.holidays, rule.workdays = bool(_HOLIDAY.search(names)), "平日" in names
        rule.weekdays = _weekdays(names)
    elif token.text == "毎日":
        rule.every, rule.weekdays = token.text, _WHOLE_WEEK
    else:
        rule.new_year = True
    return rule


def _nths(text: str) -> frozenset[int]:
    nths = {n for a, b in _NTH.findall(text) for n in range(number(a), number(b or a) + 1)}
    return frozenset(nths | {-1} if "最終" in text else nths)


def _weekdays(names: str) -> frozenset[int]:
    names = _HOLIDAY.sub("", names).replace("平日", "月~金").replace("週末", "土日")
    weekdays: set[int] = set()
    for first, last in _WEEKDAY_RANGE.findall(re.sub("曜日?", "", names)):
        start = WEEKDAYS.index(first)
        length = (WEEKDAYS.index(last or first) - start) % 7 + 1
        weekdays.update((start + step) % 7 for step in range(length))
    return frozenset(weekdays)


def falls_on(rule: Rule, day: date) -> bool:
    if rule.new_year:
        return not _NEW_YEAR_CLOSING[1] < (day.month, day.day) < _NEW_YEAR_CLOSING[0]
    if rule.every in _MONTH_PARITY and _MONTH_PARITY[rule.every] != day.month % 2:
        return False
    if day.day in rule.month_days or (rule.holidays and is_holiday(day)):
        return True
    if day.weekday() not in rule.weekdays or (rule.workdays and day.weekday() < 5 and is_holiday(day)):
        return False
    if not rule.nths or (day.day + 6) // 7 in rule.nths:
        return True
    return -1 in rule.nths and day.day + 7 > monthrange(day.year, day.month)[1]


@lru_cache(maxsize=4096)
def is_holiday(day: date) -> bool:
    import jpholiday  # few pages need it

    return bool(jpholiday.is_holiday(day))
