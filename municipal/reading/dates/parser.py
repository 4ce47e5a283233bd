"""Tokens into phrases. What is no part of a phrase stays a token, for the roles to be read from."""

import re

from municipal.reading.dates.days import DayReader, item_number
from municipal.reading.dates.hours import read_hours, uses_24_hours
from municipal.reading.dates.patterns import EVERY_ONE
from municipal.reading.dates.phrases import Days, Hours, Phrase, Piece, Rule
from municipal.reading.dates.points import STARTS, weekday_of
from municipal.reading.dates.rules import read_rule
from municipal.reading.dates.tokens import Cursor, Token, tokenise
from municipal.reading.dates.vocabulary import Vocabulary

_HOUR_STARTS = frozenset({"clock", "range", "number"})
_PHRASE_STARTS = STARTS | _HOUR_STARTS
_AFTER_A_NUMBER = frozenset({"separator", "range", "weekday", "rule"})
_HOLIDAY_SHIFT = re.compile(
    "(?:の場合|の時|のとき|にあたる場合|に当たる場合|と重なる場合)?は、?(?:その)?(翌日|翌週|前日|前週)"
)
_SHIFTS = {"翌日": 1, "翌週": 7, "前日": -1, "前週": -7}


def parse(text: str, vocabulary: Vocabulary) -> list[Piece]:
    cursor = Cursor(tokenise(text, vocabulary.token))
    whole_day_clock = uses_24_hours(cursor.tokens)
    days = DayReader(cursor, vocabulary)
    pieces: list[Piece] = []
    item = None
    while (token := cursor.peek()).kind != "end":
        phrase: Phrase | None = None
        if token.kind == "rule":
            phrase = _rule(cursor, text)
        elif token.kind in _PHRASE_STARTS and not _opens_nothing(token, cursor):
            phrase = read_hours(cursor, vocabulary, whole_day_clock) if token.kind in _HOUR_STARTS else None
            phrase = phrase or days.read(item)
        if phrase is None:
            cursor.index += 1
            item = item_number(token) if token.kind == "item" else None if token.kind == "stop" else item
        elif isinstance(phrase, Hours):
            phrase.item = item
        pieces.append(phrase or token)
        if isinstance(phrase, Days) and (rule := _weekday_of_period(cursor, phrase)):
            pieces.append(rule)
    return pieces


def _opens_nothing(token: Token, cursor: Cursor) -> bool:
    if token.kind == "number":  # a price, an address or a telephone number, unless a unit or list follows
        following = cursor.peek(1)
        return following.kind not in _AFTER_A_NUMBER and following.text != "年"
    if token.kind != "range":
        return False
    # Only a ~ can open a phrase, as in 「~16時」, and not straight after a day: 「9日~ 10時」.
    return token.text != "~" or (
        cursor.peek(-1).kind in ("day", "weekday", "slashed") and cursor.peek(1).kind == "clock"
    )


def _rule(cursor: Cursor, text: str) -> Rule:
    rule = read_rule(cursor.peek())
    cursor.index += 1
    if rule.holidays and not rule.weekdays and (shift := _HOLIDAY_SHIFT.match(text, rule.end)):
        rule.holiday_shift = _SHIFTS[shift[1]]
    return rule


def _weekday_of_period(cursor: Cursor, days: Days) -> Rule | None:
    """「9月~3月(木曜日)」 and 「1月9日~30日(いずれも土曜日)」 are weekly."""
    stretch = days.stretches[-1]
    token = cursor.take("weekday") if stretch.first.day is None else cursor.peek(-1)
    if token is None or token.kind != "weekday" or (weekday := weekday_of(token)) is None:
        return None
    if stretch.first.day is None or (stretch.last and token.text[1:].startswith(EVERY_ONE)):
        return Rule(
            start=max(token.start, days.end), end=token.end, weekdays=frozenset({weekday}), every="毎週"
        )
    return None
