"""Choose the event's hours among the times that a text gives."""

import re
from dataclasses import replace
from datetime import time

from municipal.reading.dates.clock_times import DAY, closing_after
from municipal.reading.dates.date_words import TimeRole
from municipal.reading.dates.phrases import Hours, clock_time

_LESSER_PURPOSES: dict[TimeRole | None, int] = {TimeRole.MEETING: 1, TimeRole.DOORS: 2}
_LONGEST_SLOT = DAY * 2 // 3
_LENGTH = (
    "(?=[0-9])(?:(?P<hours>[0-9])時間(?P<half>半)?)?(?:(?P<minutes>[0-9]{1,3})分間?)?(?<=[間半分])"
    "(?![前後程以おごく]|ほど)"  # not 30分前, nor a rough length
)
# 各回45分, 所要時間:1時間30分, 10時~(90分), 10時から2時間
_STATED_LENGTH = re.compile(
    r"[各所上(か](?:(?<=各)回? ?|(?:(?<=所)要|(?<=上)[演映])時間[:は ]{0,2}|(?<=[~分時0-9]\()(?=[^()]{2,7}\))"
    rf"|(?<=[分時]か)ら){_LENGTH}"
)

Slot = tuple[int | None, int | None]  # minutes from midnight


def choose_slots(times: list[Hours]) -> list[Slot]:
    """開演 beats 集合, which beats 開場 and 受付; and what is said in passing counts only where it is all."""
    if not times:
        return []
    joined = _join_ends([hours for hours in times if hours.purpose is not TimeRole.ASIDE])
    if len(joined) < 2:
        return [(hours.opens, hours.closes) for hours in joined]
    ranks = list(map(_rank, joined))
    best = min(ranks)
    slots: list[Slot] = []
    for hours, rank in zip(joined, ranks, strict=True):
        if rank == best and (not slots or _is_another_slot(hours, slots[-1])):
            slots.append((hours.opens, hours.closes))
    return slots


def end_by_length(times: list[Hours], text: str) -> None:
    """A stated length ends the times before it that have no end: 「10時~、14時~(各回45分)」."""
    if not (times and (lengths := list(_STATED_LENGTH.finditer(text)))):
        return
    waiting = [
        each for each in reversed(times) if each.closes is None and each.purpose in (None, TimeRole.START)
    ]
    for found in lengths:
        length = 60 * int(found["hours"] or 0) + 30 * bool(found["half"]) + int(found["minutes"] or 0)
        while waiting and waiting[-1].start <= found.start():
            hours = waiting.pop()
            is_meant = found[0][0] in "各所上" or hours.end >= found.start()
            if is_meant and hours.opens is not None and 0 < length < _LONGEST_SLOT:
                hours.closes = hours.opens + length


def as_times(slots: list[Slot]) -> tuple[tuple[time | None, time | None], ...]:
    return tuple([(clock_time(opens), clock_time(closes)) for opens, closes in slots])


def _rank(hours: Hours) -> tuple[bool, int, bool]:
    return hours.opens is None, _LESSER_PURPOSES.get(hours.purpose, 0), hours.aside


def _is_another_slot(hours: Hours, previous: Slot) -> bool:
    """A time inside the last slot is an item on its programme."""
    opens, closes = previous
    if hours.opens is None or opens is None or hours.opens <= opens:
        return False
    return closes is None or hours.opens >= closes or (hours.closes or 0) > closes


def _join_ends(times: list[Hours]) -> list[Hours]:
    """「10時開始 12時終了」 is one slot."""
    joined: list[Hours] = []
    for hours in times:
        end = _lone_end(hours)
        if end is None:
            joined.append(
                hours if hours.opens is not None else replace(hours, opens=hours.closes, closes=None)
            )
        elif not joined:
            joined.append(replace(hours, opens=None, closes=end))
        elif hours.purpose is TimeRole.END or not (hours.aside or hours.purpose):
            joined[-3:] = [_ended(each, end, hours.plain_hour) for each in joined[-3:]]
    return joined


def _lone_end(hours: Hours) -> int | None:
    if hours.is_range or hours.purpose is TimeRole.MEETING:  # 「9時までに集合」 is when it begins
        return None
    if hours.opens is None:
        return hours.closes
    return hours.opens if hours.purpose is TimeRole.END else None


def _ended(hours: Hours, end: int, plain: bool) -> Hours:
    if hours.opens is None or hours.closes is not None:
        return hours
    closes = closing_after(hours.opens, end, plain=plain)
    return replace(hours, closes=closes) if 0 < closes - hours.opens < _LONGEST_SLOT else hours
