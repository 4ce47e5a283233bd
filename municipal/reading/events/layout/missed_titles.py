"""In a flat run of notices, each date belongs to the name before it."""

import re
from collections.abc import Container

from municipal.reading.events.layout.lines import Line, ancestors
from municipal.reading.events.words.dated import starts_with_day, starts_with_time
from municipal.reading.events.words.fields import Field
from municipal.reading.events.words.titles import SESSION_NUMBER
from municipal.reading.events.words.topics import last_event_word
from municipal.reading.events.words.venues import is_address, is_note
from municipal.reading.text.lexicons import Lexicons

# A date opens the facts of a notice, and a contact closes them.
_LANDMARKS = frozenset({Field.WHEN, Field.PERIOD, Field.CONTACT})
_ANNOUNCES = re.compile("開催します|を募集")
_TELEPHONE = re.compile(r"\d{3}-\d{4}")
_MAX_TITLE_LENGTH = 70
_TITLE_REACH = 12  # lines back from a date


def adopt_under_missed_titles(
    lines: list[Line], bare_dates: set[Line], title: Line | None, grids: Container[int], lexicons: Lexicons
) -> None:
    landmarks = [
        line
        for line in lines
        if line.field in _LANDMARKS or (line in bare_dates and not _is_in_label(line))
        if not (line.cell and line.cell.table in grids) or line.field is Field.CONTACT
    ]
    if titles := _missed_titles(lines, landmarks, title, lexicons):
        _adopt(lines, titles)


def _missed_titles(
    lines: list[Line], landmarks: list[Line], title: Line | None, lexicons: Lexicons
) -> dict[Line, Line | None]:
    """Lines that the hierarchy made leaves though they name the dates after them, with their parents."""
    found: dict[Line, Line | None] = {}
    hesitant: dict[Line | None, Line] = {}
    last_date = last_contact = -1
    for line in landmarks:
        if line.field is Field.CONTACT:
            last_contact = line.position
            continue
        owner = next((above for above in ancestors(line) if not above.label and not above.is_sentence), None)
        if owner and not owner.stands_out and (first := hesitant.pop(owner.parent, None)):
            found[first] = owner.parent  # the next name is a plain line too
        since = max(last_date, owner.position if owner else -1)
        is_first = since != last_date or last_date < 0
        last_date = line.position
        has_its_title = (
            is_first and owner and owner is not title and not owner.is_heading and owner.stands_out
        )
        if line.is_heading or has_its_title:
            continue
        start = max(since + 1, last_contact + 1, line.position - _TITLE_REACH)
        scored = [
            (_title_score(other, lexicons), -other.position, other) for other in lines[start : line.position]
        ]
        score, _, best = max(scored, default=(0, 0, line), key=lambda entry: entry[:2])
        if score <= 0:
            continue
        container = owner.parent if owner and not is_first and _is_peer(owner, best, title) else owner
        if is_first and not best.stands_out and (score < 3 or line.label):
            hesitant[container] = best  # a lone plain line is more often a catchphrase than a name
            continue
        found[best] = container
        if first := hesitant.pop(container, None):
            found[first] = container
    return found


def _is_value(line: Line) -> bool:
    return any(above.awaits_value and above.field is not Field.WRAPPER for above in ancestors(line))


def _is_in_label(line: Line) -> bool:
    parent = line.parent
    return bool(parent and parent.label and parent.field is not Field.WRAPPER) or _is_value(line)


def _is_peer(owner: Line, best: Line, title: Line | None) -> bool:
    return owner is not title and (
        not owner.is_heading or owner.segment.layout.heading_level == best.segment.layout.heading_level
    )


def _title_score(line: Line, lexicons: Lexicons) -> int:
    if not _may_be_title(line, lexicons):
        return 0
    stands_out = line.stands_out or SESSION_NUMBER.match(line.text)
    if line.text.startswith("(") and not stands_out:
        return 0
    return 1 + 2 * bool(stands_out) + 2 * bool(last_event_word(line.text, lexicons))


def _may_be_title(line: Line, lexicons: Lexicons) -> bool:
    text, parent = line.text, line.parent
    if line.label or line.cell or len(text) > _MAX_TITLE_LENGTH or is_note(text, lexicons) or _is_value(line):
        return False
    if text.endswith(("。", "、")) or (line.is_sentence and not _ANNOUNCES.search(text)):
        return False
    if (
        starts_with_time(text)
        or starts_with_day(text)
        or is_address(text, lexicons)
        or _TELEPHONE.search(text)
    ):
        return False
    # Where the date comes first, this line is under its own.
    return not (parent and not parent.label and not parent.is_heading and starts_with_day(parent.text))


def _adopt(lines: list[Line], titles: dict[Line, Line | None]) -> None:
    current: Line | None = None
    for line in lines:
        if line in titles:
            current, line.parent = line, titles[line]
        elif current:
            above = line.parent.position if line.parent else -1
            container = current.parent.position if current.parent else -1
            if above < container or (line.is_heading and above < current.position):
                current = None
            elif above < current.position:
                line.parent = current
