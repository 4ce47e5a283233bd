"""A page's segments as lines: one for each labelled piece, knowing the label that it stands under."""

import re
from collections.abc import Iterator
from dataclasses import replace

from municipal.reading.dates import mentions_date, mentions_day
from municipal.reading.events.words.dated import is_only_days, starts_with_day
from municipal.reading.events.words.fields import DAY_FIELDS, PLACE_FIELDS, Field, Label
from municipal.reading.events.words.kinds import PhraseKind
from municipal.reading.events.words.labels import LabelWords, read_label
from municipal.reading.events.words.numbering import leading_keys
from municipal.reading.events.words.run_on import RunOnWords, first_icon_in, split_run_on
from municipal.reading.events.words.venues import VenueWords
from municipal.reading.events.words.vocabulary import (
    LEADING_MARK,
    is_sentence,
    key_of,
    memoised,
)
from municipal.reading.segments.segment_words import SegmentWords
from municipal.reading.text.lexicons import Lexicons
from municipal.records import Cell, Document, Segment

MAX_DEPTH = 14
_MAX_ROW = 40
_MAX_HEAD = 70
_LETTER_SPACED = re.compile(r"(?:[^\x00-\x7f] ){2,}[^\x00-\x7f]")
_SETS_OFF_A_LABEL = re.compile(r"[:】\]]")
_KEY_AND_VALUE = re.compile(r"\W?(?:[^\d:「]{2,6}(?::|\.\.\.) ?\S|【[^】]{2,6}】 ?\d)")
_NUMBERS = re.compile(r"\d+|[①-⑳]")
_TAKE_DAYS = DAY_FIELDS | PLACE_FIELDS | {Field.APPLY, Field.CLOSED}
_HEADER_TAGS = (("th",), ("dt",))
_BRACKET_MARKS = ("【", "《", "<", "〈", "「", "『", "[", "〔", "≪")


class Line:
    """`label` is its own or the one that it stands under, and `tie` says how it came by it."""

    def __init__(
        self,
        text: str,
        segment: Segment,
        index: int,
        position: int,
        label: Label | None,
        is_titled: bool = False,
    ) -> None:
        """It `is_titled` by its class, as in `<p class="card-title">`."""
        self.text, self.segment, self.cell = text, segment, segment.cell
        self.index = index  # of the segment; the pieces of a run-on line share it
        self.position = position  # among the lines
        mark = LEADING_MARK.match(text)
        self.value = label.value if label else text[mark.end() :] if mark else text
        self.tie_to(label, "own" if label else "", position)
        self.ancestors: tuple[Line, ...] = ()  # the nearest first
        self.keys = leading_keys(text)
        self.is_title = False
        self.is_shared = False  # it holds for several notices: いずれも保健センター
        self.kind: PhraseKind | None = None  # `Sheet.kind` works it out
        layout = segment.layout
        self.level = layout.heading_level
        self.mark = _NUMBERS.sub("1", mark[0].strip()) if mark else text[0] * text.startswith(_BRACKET_MARKS)
        self.look = (self.level, self.mark, layout.bold, layout.path[-2:], layout.is_link, layout.style)
        self.is_sentence = is_sentence(text)
        self.has_day = mentions_day(text)
        self.starts_with_day = self.has_day and starts_with_day(self.value)
        self.is_only_days = self.starts_with_day and is_only_days(self.value)
        is_set_off = (
            self.mark
            or is_titled
            or layout.bold
            or layout.size > 0
            or layout.path[-1:] in (("dt",), ("caption",))
        )
        is_short = len(text) <= _MAX_HEAD and "。" not in text and not self.starts_with_day
        # 推奨年齢:小学生, with a label that the lists do not know
        self.is_field = not (label or self.level) and bool(_KEY_AND_VALUE.match(text))
        self.stands_out = not label and bool(self.level or (is_set_off and is_short))

    def tie_to(self, label: Label | None, tie: str, holder: int) -> None:
        self.label, self.tie = label, tie
        self.holder = holder  # the line that bears its label
        self.field = label.field if label else None
        # It gives its label's value, and does not merely follow it.
        self.is_value = tie in ("own", "value", "column", "row") and bool(self.value)

    def shares_record(self, other: "Line") -> bool:
        """Whether they are in one row, or in one column where the labels run down the side."""
        if self.segment.day:
            return self.shares_column(other) and self.segment.day == other.segment.day
        return self.shares_column(other) if self.tie == "row" else self.shares_row(other)

    def shares_row(self, other: "Line") -> bool:
        a, b = self.cell, other.cell
        return bool(a and b and a.table == b.table and -a.row_span < a.row - b.row < b.row_span)

    def shares_column(self, other: "Line") -> bool:
        a, b = self.cell, other.cell
        return bool(a and b and a.table == b.table and -a.column_span < a.column - b.column < b.column_span)


def read_lines(document: Document, lexicons: Lexicons) -> list[Line]:
    lines: list[Line] = []
    heads: list[Line] = []  # the first line of each segment
    head_looks: set[object] = set()  # of the marked lines that stood just above a day's label
    labels = lexicons.derive(LabelWords)
    shared = lexicons.derive(VenueWords).shared
    looks_of = lexicons.derive(SegmentWords).looks_of
    may_run_on = lexicons.derive(RunOnWords).hint.search
    for index, segment in enumerate(_without_dittos(document.segments, lexicons)):
        text, is_title = segment.folded or " ", index == document.title_index
        if lines and lines[-1].is_title and _goes_on(lines[-1], text, document.title):
            before = lines.pop()
            line = Line(f"{before.text} {text}", before.segment, before.index, before.position, None)
            line.ancestors, line.is_title = before.ancestors, True
            heads[before.index :] = [line] * (index + 1 - before.index)
            lines.append(line)
            continue
        parent = None if segment.parent is None else heads[segment.parent]
        is_plain = is_title or not (labels.may_occur_in(text) or may_run_on(text, 1))
        first, style = len(lines), segment.layout.style
        pieces: list[tuple[str, Label | None]]
        pieces = [(_closed_up(text), None)] if is_plain else _pieces(segment, lexicons)
        if text in labels.venue_headers and segment.layout.path[-1:] in _HEADER_TAGS:
            pieces = [(text, Label(Field.VENUE, text))]
        for piece, label in pieces:
            line = Line(
                piece, segment, index, len(lines), label, bool(style) and "heading" in looks_of(style)
            )
            line.is_title, line.is_shared = is_title, piece.startswith(shared)
            line.ancestors = (parent, *parent.ancestors[-MAX_DEPTH:]) if parent else ()
            if not label and len(lines) == first and not (is_plain or "=" in piece or line.is_sentence):
                parent = line  # 工作教室 ▼日時=… ▼場所=…
            if (
                line.field in DAY_FIELDS
                and lines
                and not lines[-1].label
                and lines[-1].mark not in ("", "・")
            ):
                head_looks.add(lines[-1].look)
            if not (label or is_title or (line.look in head_looks and _follows_a_value(line, lines[-1]))):
                _find_label(line, lines, lexicons)
            lines.append(line)
        heads.append(lines[first])
    return lines


def _follows_a_value(line: Line, last: Line) -> bool:
    """It then heads the next notice, and is no further value."""
    return line.stands_out and last.is_value and last.look != line.look and not line.cell


def _without_dittos(segments: list[Segment], lexicons: Lexicons) -> Iterator[Segment]:
    """A cell that says 同上 has the text of the one above it."""
    dittos = lexicons.derive(LabelWords).dittos
    above: dict[tuple[int, int], str] = {}  # the last text of each column
    for segment in segments:
        if (cell := segment.cell) and cell.in_grid:
            column = cell.table, cell.column
            if segment.folded.strip("()") in dittos and column in above:
                segment = replace(segment, folded=above[column])
            above[column] = segment.folded
        yield segment


def _goes_on(title_line: Line, text: str, title: str) -> bool:
    """Whether the title is set on several lines, of which this is the next."""
    return bool(key_of(text)) and key_of(title).startswith(key_of(title_line.text) + key_of(text))


def _pieces(segment: Segment, lexicons: Lexicons) -> list[tuple[str, Label | None]]:
    layout = segment.layout
    is_header = layout.heading_level > 0 or layout.path[-1:] in _HEADER_TAGS
    return [
        (text, None if label and _only_looks_like_label(label, text, segment, is_header) else label)
        for text, label in _labelled_pieces(segment.folded, is_header, lexicons)
    ]


@memoised
def _labelled_pieces(text: str, is_header: bool, lexicons: Lexicons) -> tuple[tuple[str, Label | None], ...]:
    pieces = split_run_on(text, lexicons)
    first_icon = first_icon_in(text) if len(pieces) > 1 else None
    is_icon = (first_icon is not None and text.find(piece) >= first_icon for piece in pieces)
    return tuple(
        (_closed_up(piece), read_label(piece, lexicons, is_header=is_header, is_icon=each))
        for piece, each in zip(pieces, is_icon, strict=True)
    )


def _closed_up(text: str) -> str:
    """文 化 祭 as 文化祭."""
    return text.replace(" ", "") if text[1:2] == " " and _LETTER_SPACED.fullmatch(text) else text


def _only_looks_like_label(label: Label, text: str, segment: Segment, is_header: bool) -> bool:
    """日 in a calendar's cell is Sunday, and a link 日時 is an entry in a table of contents."""
    if mentions_day(label.word):
        return True
    if label.value:
        return len(label.word) == 1 and segment.cell is not None and not _SETS_OFF_A_LABEL.search(text)
    return segment.layout.is_link and not is_header


def _find_label(line: Line, before: list[Line], lexicons: Lexicons) -> None:
    """The label that a line with none of its own stands under."""
    last = before[-1] if before else None
    if line.cell and line.cell.in_grid:
        _find_header(line, line.cell, before, lexicons)
        return
    if last and last.tie == "own" and not last.value and not line.level:
        source, tie = last, "value"
    elif owner := next((above for above in line.ancestors[:3] if above.tie == "own"), None):
        is_next_notice = owner.value and line.mark and line.has_day and owner.field not in DAY_FIELDS
        is_phone = owner.field is Field.CONTACT and owner.value[:1].isdigit()
        if (line.level and not owner.level) or is_next_notice or is_phone:
            return
        is_value = owner is line.ancestors[0] and not (owner.value or line.level or line.is_sentence)
        source, tie = owner, "value" if is_value else "under"
    elif last and last.is_value and _runs_on(last, line):
        source, tie = before[last.holder], "after"
    else:
        return
    if source.field is not Field.WRAPPER:
        line.tie_to(source.label, tie, source.position)


def _runs_on(last: Line, line: Line) -> bool:
    """A day that follows a lecturer or a fee starts the next notice."""
    is_apart = line.level or line.stands_out or last.cell or line.segment.layout.gap
    return not (is_apart or (line.has_day and last.field not in _TAKE_DAYS and not last.has_day))


def _find_header(line: Line, cell: Cell, before: list[Line], lexicons: Lexicons) -> None:
    """The label over a cell's column, or else at the start of its row."""
    if line.segment.day or (cell.is_header and not cell.row):
        return
    for header in reversed(cell.column_headers):
        if label := _header_label(header, lexicons):
            line.tie_to(label, "column", line.position)
            return
    own = (each for each in reversed(before[-_MAX_ROW:]) if each.tie == "own" and line.shares_row(each))
    if (first := next(own, None)) and first.cell and first.cell.column == 0 and not first.value:
        line.tie_to(first.label, "row", line.position)


@memoised
def _header_label(header: str, lexicons: Lexicons) -> Label | None:
    label = read_label(header, lexicons, is_header=True)
    words = lexicons.derive(LabelWords)
    if label is None and header in words.name_headers:
        return Label(Field.NAME, header)
    if label is None and header in words.venue_headers:
        return Label(Field.VENUE, header)
    return label if label and not mentions_date(label.value) else None
