"""A table's cells put in order: its days rightly numbered, no row of a mere day, and names made whole."""

import re
from collections import Counter
from itertools import pairwise

from municipal.reading.events.words.kinds import PhraseKind, kind_of
from municipal.reading.printed.layout.aligned_tables import is_month_header
from municipal.reading.printed.layout.display_dates import is_date_part
from municipal.reading.printed.layout.headings import is_split
from municipal.reading.printed.layout.layout_words import STARTS_ITEM, LayoutWords
from municipal.reading.printed.layout.texts import Table, TableCell, Text, joined

_NUMBER = re.compile(r"\d\d?")
_WEEK, _FEWEST_NUMBERS = 7, 8


def tidy(table: Table, words: LayoutWords) -> None:
    header = next(
        (at for at, row in enumerate(table.rows[:3]) if is_month_header(list(map(_words, row)))), None
    )
    if header is not None:
        _renumber(table.rows[header + 1 :])
        for cell in (cell for row in table.rows for cell in row):
            cell.texts = [text for text in cell.texts if not words.is_holiday(text.folded)]
    else:
        _clear_empty_days(table.rows)
    titles = list(map(_words, table.rows[0]))
    for row in table.rows[1:]:
        for cell, title in zip(row, titles if len(row) == len(titles) else [""] * len(row), strict=True):
            cell.texts = _whole_names(cell.texts, words, is_name=words.heads_names(title))


def _words(cell: TableCell) -> str:
    return "".join(text.folded for text in cell.texts)


def _renumber(weeks: list[list[TableCell]]) -> None:
    """OCR drops a lone digit, or takes a rule for a 1. The other days of the month say what it was."""
    if any(len(week) != _WEEK for week in weeks):
        return
    cells = [cell for week in weeks for cell in week]
    read = {
        at: int(cell.texts[0].folded)
        for at, cell in enumerate(cells)
        if cell.texts and _NUMBER.fullmatch(cell.texts[0].folded)
    }
    offset, votes = [*Counter(at - number for at, number in read.items()).most_common(1), (0, 0)][0]
    if votes < max(_FEWEST_NUMBERS, 0.6 * len(read)):
        return
    last = max(28, *(number for at, number in read.items() if at - number == offset))
    for at, cell in enumerate(cells):
        number, first = at - offset, cell.texts[0] if cell.texts else None
        if first and not first.look[0] and 1 <= number <= last and read.get(at) != number:
            if at in read or (len(first.folded) == 1 and not first.folded.isdigit()):
                cell.texts[0] = first.rewritten(str(number))
            elif not first.folded.startswith(str(number)):
                cell.texts.insert(0, first.rewritten(str(number)))


def _clear_empty_days(rows: list[list[TableCell]]) -> None:
    """A month's list has a row for every day, also where nothing is held."""
    if any(cell.rows > 1 for row in rows for cell in row):
        return
    is_empty = [
        all(is_date_part(_words(cell)) for cell in row[:2]) and not any(c.texts for c in row[2:])
        for row in rows
    ]
    if (
        sum(len(row) > 1 and not row[-1].texts and empty for row, empty in zip(rows, is_empty, strict=True))
        > 2
    ):
        # One that names its month stays, as those below it may not.
        rows[:] = [
            row
            for row, empty in zip(rows, is_empty, strict=True)
            if not empty or re.match(r"\d+[月/]", _words(row[0]) if row else "")
        ] or rows


def _whole_names(lines: list[Text], words: LayoutWords, *, is_name: bool) -> list[Text]:
    """A narrow cell breaks a name where its writer likes."""
    whole = lines[:1]
    for before, line in pairwise(lines):
        if _goes_on(before.folded, line.folded, words, is_name=is_name) and before.look[:2] == line.look[:2]:
            whole[-1] = joined([whole[-1], line], [""])
        else:
            whole.append(line)
    return whole


def _goes_on(before: str, after: str, words: LayoutWords, *, is_name: bool) -> bool:
    if STARTS_ITEM.match(after) or not (before[-1].isalpha() and after[0].isalpha()):
        return False
    if any(words.is_fact(each) or is_date_part(each) for each in (before, after)):
        return False
    if words.is_place(after) or (words.is_place(before) and not is_name):
        return False
    if kind_of(before, words.lexicons) is PhraseKind.EVENT:
        return False
    return is_name or words.is_kind_of_event(after) or is_split(before, after)
