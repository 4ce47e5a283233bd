"""Weekly and monthly rules: 毎週火・木曜日, 毎月第2土曜日, 土日祝."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from municipal.month_arithmetic import month_end
from municipal.reading.dates.lexer import Token
from municipal.reading.dates.numerals import number
from municipal.reading.dates.patterns import WEEKDAYS
from municipal.reading.dates.phrases import Rule, Shift

_SUNDAY = 6
_WHOLE_WEEK = frozenset(range(7))
_HOLIDAY = re.compile("祝[休祭]?日?|休日")
_WEEKDAY_RANGE = re.compile(f"([{WEEKDAYS}])(?:(?:[~-]|から)([{WEEKDAYS}]))?")
_NTH = re.compile("([1-5一二三四五])(?:~第?([1-5]))?")
_MONTH_PARITY = {"偶数月": 0, "奇数月": 1}
_STEPS = {"前々日": -2, "前日": -1, "前の日": -1, "次の日": 1, "翌日": 1, "翌々日": 2, "前週": -7, "翌週": 7}
_STEPS |= {"前の週": -7, "次の週": 7, "1週間前": -7, "1週間後": 7}
_STEP = "[前翌]々?日|[前次]の日(?!曜)|[1-9]日[前後]|1週間[前後]"
_SHIFT = re.compile(
    # の前日, とその翌日, と前日の土曜日, の前々日と前日; but not の前日まで or と前日の準備
    r"(?:の|(?P<both>(?:と|および|及び)、?|・|、(?=そ))(?:その|それに)?)"
    rf"(?:(?P<step>{_STEP})(?:[と・](?P<second>{_STEP}))?(?:の?.曜日?|(?!まで|から|[のは一-鿿]))"
    rf"|(?:続く|翌)(?P<next>[{WEEKDAYS}])曜日?)"
    # の前の土曜日, に最も近い日曜日, 以降の最初の月曜日, の直前の土・日曜日
    rf"|(?:の?(?P<side>直?[前後]|次|以[降後]の?最初)の|に(?:最も|一番|いちばん)?近い)"
    rf"(?P<weekdays>[{WEEKDAYS}](?:・?[{WEEKDAYS}])?)曜日?"
    r"|から(?P<length>[2-7])日間"
)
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


def read_shift(text: str, position: int) -> tuple[Shift, int] | None:
    """The shift that is written at a place, and where it ends."""
    found = _SHIFT.match(text, position)
    if found is None:
        return None
    both = bool(found["both"])
    if found["step"]:
        steps = sorted(_step(word) for word in found.group("step", "second") if word)
        return Shift(range(steps[0], steps[-1] + 1), both=both), found.end()
    if found["length"]:
        return Shift(range(int(found["length"]))), found.end()
    side = found["side"] or ("次" if found["next"] else "")
    first = -3 if not side else -7 if "前" in side else 0 if "以" in side else 1
    return Shift(range(first, first + 7), _weekdays(found["next"] or found["weekdays"]), both), found.end()


def _step(word: str) -> int:
    return _STEPS.get(word) or int(word[0]) * (-1 if "前" in word else 1)


def shifted(day: date, shift: Shift | None) -> list[date]:
    if shift is None or not date.min.year < day.year < date.max.year:
        return [day]
    days = (day + timedelta(step) for step in shift.steps)
    kept = [each for each in days if not shift.weekdays or each.weekday() in shift.weekdays]
    return sorted(kept + [day] * shift.both)


def days_by(rule: Rule, days: Iterable[date]) -> set[date]:
    """The days that a rule gives for a run of days, which its shifts may carry outside the run."""
    if not (rule.holidays or rule.month_days or rule.new_year):
        days = [day for day in days if day.weekday() in rule.weekdays]
    found = {day for day in days if falls_on(rule, day)}
    if rule.on_holidays is not None:
        holidays = set(filter(is_holiday, found))
        found = found - holidays | {
            _off_holiday(day, rule.on_holidays) for day in holidays if rule.on_holidays
        }
    if rule.shift is None:
        return found
    # 「月曜日・祝日の翌日」 shifts only the holidays, but 「日曜・祝日の翌日」 both.
    fixed = rule.weekdays if rule.holidays and _SUNDAY not in rule.weekdays else ()
    moved = (day for day in found if day.weekday() not in fixed or is_holiday(day))
    return {day for day in found if day.weekday() in fixed}.union(
        *(shifted(day, rule.shift) for day in moved)
    )


def _off_holiday(day: date, instead: str) -> date:
    if instead.startswith("第"):
        return day + timedelta(weeks=int(instead[1]) - (day.day + 6) // 7)
    day += timedelta(_STEPS.get(instead, 1))
    while instead.endswith("平日") and (day.weekday() > 4 or is_holiday(day)):
        day += timedelta(1)
    return day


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
    return -1 in rule.nths and day.day + 7 > month_end(day).day


def is_holiday(day: date) -> bool:
    import jpholiday  # few pages need it

    return bool(jpholiday.is_holiday(day))
