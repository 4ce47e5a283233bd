"""An event's sittings as a user types them, and as we write them to be edited."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any

from municipal.errors import MunicipalError
from municipal.export.common import MARKS, hours_text
from municipal.folding import fold
from municipal.reading.dates import DateContext, Schedule, parse_dates, read_schedule
from municipal.reading.dates.date_words import DateWords
from municipal.reading.dates.lexer import tokenise
from municipal.reading.text.lexicons import resolve_lexicons
from municipal.reconcile.known import KnownEvent
from municipal.records.codec import from_plain, plain
from municipal.records.occurrences import Occurrence, Status, YearSource
from municipal.records.stored import in_time

Days = tuple[Occurrence, ...]

_HINT = "write it like 2027-01-09, '2027-01-09 14:00-16:00', 2027-01-09..2027-01-11 or 1月9日(土)午後2時"
_BETWEEN = re.compile("[;\n]")
_SECONDS = re.compile(r"(?<=\d:\d\d):00(?![\d:])")
_COMPACT = re.compile(r"^(20\d\d)(\d\d)(\d\d)(?!\d)")  # 20270109
_SERIAL, _FIRST_SERIAL = re.compile(r"[3-6]\d{4}(?:\.\d+)?"), datetime(1899, 12, 30)  # how Excel counts days


def write_days(days: list[Any]) -> str:
    lines = []
    for day in sorted(from_plain(Days, days), key=in_time):
        period = "～".join(map(str, dict.fromkeys((day.start_date, day.last_date))))
        mark = MARKS[day.status] if day.status.is_off else None
        lines.append(" ".join(filter(None, (period, hours_text(day, "～"), mark))))
    return "\n".join(lines)


def read_days(text: str, today: date) -> list[Any]:
    """As JSON holds them. Several stand on lines of their own, or with semicolons between."""
    parts = filter(None, map(str.strip, _BETWEEN.split(text.replace("；", ";"))))
    return [day for part in parts for day in _read(part, today)]


def corrections_for(known: KnownEvent, wanted: list[Any]) -> tuple[dict[str, Any], list[str]]:
    """What to set and what to undo, for the event to have just these sittings. Its pages keep all else."""
    days, shown = from_plain(Days, wanted), known.shown.occurrences
    is_same = {day.when for day in days} == {day.when for day in shown}
    values: dict[str, Any] = {} if is_same and known.shown.doubtful is False else {"occurrences": wanted}
    off_on_pages = {day.when[:2] for day in known.base.occurrences if day.status.is_off}
    if any(day.when[:2] in off_on_pages for day in days if not day.status.is_off) or (
        known.shown.status.is_off and any(not day.status.is_off for day in days)
    ):
        values["status"] = Status.SCHEDULED
    if called_off := [plain(day) for day in days if day.status.is_off]:
        values["called_off"] = called_off
    return values, [name for name in ("called_off",) if name in known.corrections]


def _read(text: str, today: date) -> list[Any]:
    written = _SECONDS.sub("", fold(text).replace("..", "~"))
    if _SERIAL.fullmatch(written):
        moment = _FIRST_SERIAL + timedelta(minutes=round(float(written) * 24 * 60))
        written = f"{moment:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
    written = _COMPACT.sub(r"\1-\2-\3", written)
    schedule = read_schedule(written, DateContext(today))
    days = schedule.occurrences
    if not days:
        raise MunicipalError(f"{text!r} holds no day; {_HINT}")
    if schedule.doubts or schedule.moved_to:
        raise MunicipalError(
            f"{text!r}: {schedule.doubts[0] if schedule.doubts else 'give only the new day'}"
        )
    if rest := _unread(written, schedule, today):
        raise MunicipalError(f"{rest!r} in {text!r} is not understood; {_HINT}")
    if any(day.year_source is YearSource.FETCH_DATE for day in days):
        raise MunicipalError(f"{text!r} needs its year, or a weekday that fits")
    return [plain(replace(day, year_source=YearSource.STATED)) for day in days]


def _unread(text: str, schedule: Schedule, today: date) -> str:
    """A page's other words are passed over, but all that the user typed was meant."""
    days = schedule.occurrences
    is_read: dict[str, Callable[[str], object]] = {
        "text": lambda words: words == "の" or not any(map(str.isalnum, words)),
        "number": lambda words: False,
        "numeric": lambda words: parse_dates(words.removesuffix("T"), reference=today),
        "clock": lambda words: any(day.start_time or day.end_time for day in days),
        "cue": lambda words: schedule.excluded or any(day.status is not Status.SCHEDULED for day in days),
    }
    tokens = tokenise(text, resolve_lexicons(None).derive(DateWords).token)
    return "".join(each.text for each in tokens if each.kind in is_read and not is_read[each.kind](each.text))
