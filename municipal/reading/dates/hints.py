"""Quick looks at a folded text, which spare most lines the grammar. True means only that it may be so."""

import re

from municipal.reading.dates.numerals import KANJI
from municipal.reading.dates.patterns import ENGLISH_WEEKDAYS, OPENING, WEEKDAYS

_ENGLISH = f"(?i:{'|'.join(ENGLISH_WEEKDAYS)})"
_WEEKDAY = rf"(?:[(\[【{WEEKDAYS}]|{_ENGLISH})"
_DAY_AFTER_A_DIGIT = (
    r"\s{0,2}日|/[0-9 ]"  # 9日  1/9
    rf"|\. ?[0-9]{{1,2}}(?:\. ?[0-9]| ?{_WEEKDAY})"  # R9.1.9  1.9(土)
    r"|-[0-9]{1,2}-[0-9]{1,2}(?![0-9])"  # 2027-01-09
    rf"| ?\([{WEEKDAYS}]"  # 9(土)
)
_TIME_AFTER_A_DIGIT = r"\s{0,2}時|: ?[0-9]"
_DAY_WORDS = ["曜", "毎[週月日]", "元[日旦]", "土・?日"]
_VAGUE_WORDS = ["未定", "調整中", "随時", "通年", "後日", "次第", "年度?[春夏秋冬]"]


def _hint(after_a_digit: str, words: list[str]) -> re.Pattern[str]:
    """`re` skips ahead quickly only to a set of first characters, so the pattern starts with one."""
    rests = "|".join(f"(?<={word[0]}){word[1:]}" for word in words)
    initials = "".join(word[0] for word in words)
    return re.compile(
        f"[0-9{KANJI}{initials}](?:(?<![{initials}])(?:{after_a_digit})|(?<=[{initials}])(?:{rests}))"
    )


_DATE = _hint(
    rf"\s{{0,2}}月|{_TIME_AFTER_A_DIGIT}|{_DAY_AFTER_A_DIGIT}", [*_DAY_WORDS, *_VAGUE_WORDS, "正午"]
)
# 1月末, 2027年1.9, and a number before any form of weekday: 9 土, 9(祝), 9【いずれも土】
_RARER_DAY = (
    r"\s{0,2}月(?:末|最終日)|\.[0-9]"
    rf"|\s{{0,3}}(?:[{re.escape(OPENING)}][^0-9]|[{WEEKDAYS}](?<![0-9]月)|{_ENGLISH})"
)
_DAY = _hint(f"{_DAY_AFTER_A_DIGIT}|{_RARER_DAY}", ["元[日旦]"])
# 1月の土日 and 令和8年度の第2週 name days too.
_MONTH_OR_YEAR = _hint(r"\s{0,2}月", ["年度"])
_PART_OF_A_RULE = re.compile(rf"[{WEEKDAYS}週祝末A-Za-z](?<![0-9{KANJI}]月)")
_TIME = _hint(_TIME_AFTER_A_DIGIT, ["正午"])


def mentions_date(folded: str) -> bool:
    """A day, a month, a time, a weekday, or words such as 未定."""
    return _DATE.search(folded) is not None


def mentions_day(folded: str) -> bool:
    """Without this a text has no occurrences."""
    return bool(_DAY.search(folded) or (_MONTH_OR_YEAR.search(folded) and _PART_OF_A_RULE.search(folded)))


def mentions_time(folded: str) -> bool:
    return _TIME.search(folded) is not None
