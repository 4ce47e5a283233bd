"""A page's segments as labelled lines in a tree."""

import re
from collections.abc import Iterator

from municipal.reading.events.words.dated import is_mere_date
from municipal.reading.events.words.fields import Label
from municipal.reading.events.words.labels import LabelWords, read_label
from municipal.reading.events.words.run_on import has_icons, may_have_items, split_run_on
from municipal.reading.events.words.vocabulary import LEADING_MARK, memoised
from municipal.reading.text.lexicons import Lexicons
from municipal.records import Document, Segment

MAX_DEPTH = 14
_MAX_WRAPPED = 80
_MAX_BOLD_NAME = 30
_LETTER_SPACED = re.compile(r"(?:[^\x00-\x7f] ){2,}[^\x00-\x7f]")
_POLITE_ENDINGS = ("ます", "です", "ません", "ました", "ください", "ましょう", "ませんか")
_NO_NAME = re.compile(r"[\d:。!]")
_SETS_OFF_A_LABEL = re.compile(r"[:】\]]")

Pieces = tuple[tuple[str, Label | None], ...]


class Line:
    __slots__ = (
        "cell",
        "children",
        "field",
        "index",
        "is_heading",
        "label",
        "parent",
        "position",
        "segment",
        "text",
    )

    def __init__(
        self,
        text: str,
        segment: Segment,
        index: int,
        position: int = 0,
        label: Label | None = None,
        parent: "Line | None" = None,
    ) -> None:
        self.text, self.segment, self.cell = text, segment, segment.cell
        self.index = index  # of the segment; the pieces of a run-on line share it
        self.position = position  # among the lines
        self.label, self.field = label, label.field if label else None
        self.parent, self.is_heading = parent, segment.layout.heading_level > 0
        self.children: list[Line] = []

    def relabel(self, label: Label) -> None:
        self.label, self.field = label, label.field

    def with_text(self, text: str) -> "Line":
        return Line(text, self.segment, self.index, self.position)

    @property
    def stands_out(self) -> bool:
        layout = self.segment.layout
        is_marked = LEADING_MARK.match(self.text) or self.text.startswith(("【", "《", "<", "〈", "「"))
        return (
            self.is_heading or layout.bold or bool(is_marked) or layout.path[-1:] in (("dt",), ("caption",))
        )

    @property
    def awaits_value(self) -> bool:
        return self.label is not None and not self.label.value

    @property
    def is_sentence(self) -> bool:
        return _is_sentence(self.text)

    @property
    def url(self) -> str | None:
        return self.segment.links[0].url if self.segment.layout.is_link and self.segment.links else None


def _is_sentence(text: str) -> bool:
    return "。" in text or text.rstrip("!?♪)").endswith(_POLITE_ENDINGS)


def ancestors(line: Line) -> Iterator[Line]:
    for _ in range(MAX_DEPTH):
        if line.parent is None:
            return
        line = line.parent
        yield line


def _wraps_heading(before: Line, segment: Segment) -> bool:
    """Whether a segment is the second line of a heading that <br> has broken."""
    if before.segment.layout.block != segment.layout.block or len(before.text) > _MAX_WRAPPED:
        return False
    return is_mere_date(before.text) == is_mere_date(segment.folded)


def _wraps_bold_name(before: Line, segment: Segment) -> bool:
    first, second = before.segment.layout, segment.layout
    if not (first.bold and second.bold and first.block == second.block):
        return False
    both = before.text + segment.folded
    return len(both) < _MAX_BOLD_NAME and not _NO_NAME.search(both)


def _wraps_sentence(before: Line, segment: Segment) -> bool:
    """Whether the writer broke the line in the middle of a sentence."""
    if not before.text.endswith(("、", "は")) or len(before.text) > _MAX_WRAPPED or before.cell:
        return False
    return not segment.layout.heading_level and _is_sentence(segment.folded)


def read_lines(document: Document, lexicons: Lexicons) -> list[Line]:
    """One line for each segment, or for each labelled piece of it, with the hierarchy's parents."""
    lines: list[Line] = []
    first_of_segment: list[Line] = []
    may_have_label = lexicons.derive(LabelWords).may_occur_in
    for index, segment in enumerate(document.segments):
        text, position, is_title = segment.folded, len(lines), index == document.title_index
        if lines and not (is_title or lines[-1].label) and _wraps(lines[-1], segment, lexicons):
            lines[-1].text += " " * lines[-1].is_heading + text
            first_of_segment.append(lines[-1])
            continue
        parent = None if segment.parent is None else first_of_segment[segment.parent]
        if is_title or not (may_have_label(text) or may_have_items(text)):
            lines.append(Line(_closed_up(text), segment, index, position, None, parent))
        else:
            _add_pieces(lines, segment, index, parent, lexicons)
        first_of_segment.append(lines[position])
    return lines


def _add_pieces(
    lines: list[Line], segment: Segment, index: int, parent: Line | None, lexicons: Lexicons
) -> None:
    layout = segment.layout
    is_header = layout.heading_level > 0 or layout.path[-1:] in (("th",), ("dt",))
    pieces = _labelled_pieces(segment.folded, is_header, lexicons)
    may_head_the_rest = len(pieces) > 1
    for text, label in pieces:
        if label and _only_looks_like_label(label, text, segment, is_header):
            label = None
        lines.append(Line(text, segment, index, len(lines), label, parent))
        if may_head_the_rest and not (label or "=" in text or _is_sentence(text)):
            parent = lines[-1]  # 工作教室 ▼日時=… ▼場所=…
        may_head_the_rest = False


@memoised
def _labelled_pieces(text: str, is_header: bool, lexicons: Lexicons) -> Pieces:
    pieces = split_run_on(text, lexicons)
    if len(pieces) == 1:
        return ((_closed_up(pieces[0]), read_label(pieces[0], lexicons, is_header=is_header)),)
    is_icon = has_icons(text)
    return tuple(
        (_closed_up(piece), read_label(piece, lexicons, is_header=is_header, is_icon=is_icon))
        for piece in pieces
    )


def _closed_up(text: str) -> str:
    """文 化 祭 as 文化祭."""
    return text.replace(" ", "") if text[1:2] == " " and _LETTER_SPACED.fullmatch(text) else text


def _wraps(before: Line, segment: Segment, lexicons: Lexicons) -> bool:
    if before.is_heading:
        is_wrapped = _wraps_heading(before, segment)
    else:
        is_wrapped = not segment.cell and (
            _wraps_bold_name(before, segment) or _wraps_sentence(before, segment)
        )
    return is_wrapped and not (LEADING_MARK.match(segment.folded) or read_label(segment.folded, lexicons))


def _only_looks_like_label(label: Label, text: str, segment: Segment, is_header: bool) -> bool:
    """日 in a calendar's cell is Sunday, and a link 日時 is an entry in a table of contents."""
    if label.value:
        return len(label.word) == 1 and segment.cell is not None and not _SETS_OFF_A_LABEL.search(text)
    return segment.layout.is_link and not is_header
