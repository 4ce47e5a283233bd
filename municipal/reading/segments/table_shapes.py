"""The headers of a table, found from its tags where it has them and from its wording where it has not."""

from dataclasses import dataclass
from itertools import chain
from operator import attrgetter

from municipal.reading.segments.segment_words import DATE_OR_TIME, SegmentWords
from municipal.reading.segments.text_lines import TextLine
from municipal.records import Cell

_LONGEST_LABEL = 16
_MOST_HEADERS = 4
_LONGEST_HEADER = 200
_lines_of = attrgetter("lines")


@dataclass(eq=False, slots=True)
class TableSlot:
    number: int  # of its box
    row: int
    column: int
    down: int
    across: int
    tagged: bool  # <th>, or in <thead>
    lines: list[TextLine]
    text: str
    is_header: bool = False


Rows = list[dict[int, TableSlot]]  # by column; a spanning slot is in every place that it covers


def text_of(lines: list[TextLine]) -> str:
    """As much of a cell's text as a header may have."""
    if len(lines) == 1:
        return lines[0].segment.folded[:_LONGEST_HEADER]
    return " ".join([line.segment.folded for line in lines[:_MOST_HEADERS]])[:_LONGEST_HEADER]


def describe_cells(rows: Rows, table: int, words: SegmentWords) -> bool:
    """Set `cell` on the table's segments. False, with nothing set, if it only lays things out."""
    distinct = [list({row[column]: None for column in sorted(row)}) for row in rows]
    wide = [row for row in distinct if len(row) > 1 and any(map(_lines_of, row))]
    if not wide or _is_layout(wide):
        return False
    header_rows = _header_rows(wide, words)
    in_grid = not _mark_labels(wide, header_rows, words)
    if in_grid and len(wide) == 1 and not header_rows and len(wide[0]) == 2:
        return False
    if in_grid:
        _mark_grid_headers(wide, header_rows)
    heads = {id(row) for row in header_rows} if in_grid else set()
    above: dict[int, tuple[str, ...]] = {}  # the headers of each column
    after_data = False
    for number, row in enumerate(distinct):
        is_head = id(row) in heads
        if is_head and after_data:
            above = {}
        _describe_row(row, number, table, in_grid, above if len(row) > 1 else {})
        if is_head:
            _add_headers(above, rows[number])
        after_data = not is_head
    return True


def _add_headers(above: dict[int, tuple[str, ...]], row: dict[int, TableSlot]) -> None:
    for column, slot in row.items():
        if slot.text and slot.text not in (headers := above.get(column, ())):
            above[column] = (*headers[1 - _MOST_HEADERS :], slot.text)


def _is_layout(rows: list[list[TableSlot]]) -> bool:
    """No header cell, and either nothing side by side, or whole sections in a cell."""
    if any(slot.tagged for row in rows for slot in row):
        return False
    if all(sum(bool(slot.lines) for slot in row) < 2 for row in rows):
        return True
    slots = [slot for row in rows for slot in row]
    has_sections = any(
        len(slot.lines) > 2 and line.box.heading_level for slot in slots for line in slot.lines
    )
    return has_sections or (len(rows) == 1 and any(len(slot.lines) > 5 for slot in slots))


def _header_rows(rows: list[list[TableSlot]], words: SegmentWords) -> list[list[TableSlot]]:
    """The rows that name columns: at the top, and repeated further down."""
    if len(rows) < 2:
        return []
    found: list[list[TableSlot]] = []
    for row in rows[:-1]:
        # 開催日 over two rows, and beside it 時間 over 開始 and 終了
        continues = bool(found) and row[0] is found[0][0] and len(found) < _MOST_HEADERS
        continues |= len(found) == 1 and len(row) > 2 and all(words.label_kind(slot.text) for slot in row)
        if not (_all_tagged(row) or continues or (not found and _names_columns(row, rows, words))):
            break
        found.append(row)
    if found:
        names = [slot.text for slot in found[0]]
        found += [
            row for row in rows[len(found) :] if row[0].text == names[0] and [s.text for s in row] == names
        ]
    return found


def _all_tagged(row: list[TableSlot]) -> bool:
    return all(slot.tagged or not slot.lines for slot in row) and sum(bool(slot.lines) for slot in row) > 1


def _names_columns(row: list[TableSlot], rows: list[list[TableSlot]], words: SegmentWords) -> bool:
    """A first row of plain `<td>` that reads, or is styled, as headers."""
    slots = [slot for slot in row if slot.lines]
    if len(slots) < 2 or any(DATE_OR_TIME.search(slot.text) for slot in slots):
        return False
    if slots[0].tagged and not slots[-1].tagged:
        return False
    known = [bool(words.label_kind(slot.text)) for slot in slots]
    if all(known) or (any(known[1::2]) and 2 * sum(known) >= len(slots) > 2):
        return True
    if not all(map(_is_short, slots)):
        return False
    if all(map(_is_bold, slots)) and not all(_is_bold(slot) for slot in rows[1] if slot.lines):
        return True
    labels_below = sum(bool(words.label_kind(other[0].text)) for other in rows[1:6])
    dates_below = sum(DATE_OR_TIME.search(slot.text) is not None for slot in rows[1])
    if dates_below > 2:  # 1回目 | 2回目 | 予約開始日
        return True
    is_wordy = (any(known) or len(slots) > 2) and not any(slot.text[0].isdigit() for slot in slots)
    return not labels_below and (is_wordy or (dates_below > 1 and len(slots) > 2))


def _mark_labels(
    rows: list[list[TableSlot]], header_rows: list[list[TableSlot]], words: SegmentWords
) -> bool:
    """Whether each row is a label and its value, or two such pairs. If so, the labels become headers."""
    body = rows[len(header_rows) :]
    if not body or (header_rows and len(header_rows[0]) != 2):
        return False
    labels = [_row_labels(row, words) for row in body]
    if not all(labels):
        return False
    kinds = [words.label_kind(row[0].text) for row in body]
    if header_rows and set(kinds) - {""} == {words.label_kind(header_rows[0][0].text)}:
        return False  # 北会場 and 南会場 under 会場
    known = sum(map(bool, kinds))
    explains = _explains_terms(body, header_rows, words)
    if header_rows and not (2 * known > len(body) or explains):  # unlike 項目 | 内容, it heads records
        return False
    firsts = [row[0] for row in body if row[0].lines]
    tagged = 2 * sum(slot.tagged or _is_bold(slot) for slot in firsts) > len(firsts)
    dated = 2 * sum(DATE_OR_TIME.search(slot.text) is not None for slot in firsts) > len(firsts)
    if dated or not (tagged or explains or 3 * known >= len(body)):
        return False
    for slot in chain(*labels, *header_rows):
        slot.is_header = bool(slot.lines)
    return True


def _explains_terms(
    body: list[list[TableSlot]], header_rows: list[list[TableSlot]], words: SegmentWords
) -> bool:
    """Two columns with wordy values and no time or place: cases and what applies in each, not records."""
    if any(len(row) != 2 or DATE_OR_TIME.search(f"{row[0].text}|{row[1].text[:20]}") for row in body):
        return False
    if any(words.label_kind(slot.text) in ("when", "where") for row in header_rows for slot in row):
        return False
    return sum(len(row[1].text) for row in body) > _LONGEST_LABEL * len(body)


def _row_labels(row: list[TableSlot], words: SegmentWords) -> list[TableSlot]:
    """The labels of `label value`, `label sub-label value` or `label value label value`; else none."""
    filled = [slot for slot in row[1:] if slot.lines]
    if len(filled) < 2:
        return row[:1]
    if len(row) % 2 == 0 and all(slot.tagged or words.label_kind(slot.text) for slot in row[::2]):
        return row[::2]
    if all(slot.tagged for slot in row[:-1]) or (len(row) == 3 and row[0].down > 1 and _is_short(row[1])):
        return row[:-1]
    return []


def _mark_grid_headers(rows: list[list[TableSlot]], header_rows: list[list[TableSlot]]) -> None:
    for slot in chain.from_iterable(rows):
        slot.is_header = slot.tagged
    for slot in chain.from_iterable(header_rows):
        slot.is_header = True


def _describe_row(
    row: list[TableSlot], number: int, table: int, in_grid: bool, above: dict[int, tuple[str, ...]]
) -> None:
    headers: tuple[str, ...] = ()
    after_value = False
    for slot in row:
        if slot.is_header and after_value and not in_grid:
            headers = ()
        if slot.row == number and slot.lines:
            columns = above.get(slot.column, ())
            is_header = slot.is_header or (slot.tagged and len(row) == 1)
            cell = Cell(
                table, number, slot.column, slot.down, slot.across, is_header, in_grid, headers, columns
            )
            for line in slot.lines:
                line.segment.cell = cell
        after_value = not slot.is_header
        if slot.is_header and slot.text and len(headers) < _MOST_HEADERS:
            headers = (*headers, slot.text)


def _is_short(slot: TableSlot) -> bool:
    return len(slot.text) <= _LONGEST_LABEL and not slot.text.endswith("。")


def _is_bold(slot: TableSlot) -> bool:
    return bool(slot.lines) and slot.lines[0].segment.layout.bold
