"""Laid-out pages as a document. They are written as plain HTML, and cut up as a web page's content is."""

from collections.abc import Iterator, Sequence
from html import escape

from municipal.errors import PageRefused
from municipal.reading import limits
from municipal.reading.printed import masthead
from municipal.reading.printed.heading_levels import rank_headings
from municipal.reading.printed.layout import lay_out
from municipal.reading.printed.layout.layout_words import LayoutWords
from municipal.reading.printed.layout.spreads import leaves
from municipal.reading.printed.layout.texts import Part, Text
from municipal.reading.printed.pieces import HAD_OCR, PrintedPage, Rect, TextOrigin, around
from municipal.reading.segments.segment_words import SegmentWords
from municipal.reading.segments.tables import mark_cells
from municipal.reading.segments.walk import Walk
from municipal.reading.text.lexicons import Lexicons
from municipal.reading.text.source import Source
from municipal.records import Document, Print, Region

OCR_ADVICE = "to read it, run `pip install '.[ocr]'` in the project's folder"
_BLANK_LINE = 1.3  # letter heights
_MOST_BOXES = 12


def document_of(pages: Sequence[PrintedPage], url: str, lexicons: Lexicons, file: str = "") -> Document:
    """`file` is the hash of the file's content."""
    words = lexicons.derive(LayoutWords)
    scans = sum(page.origin == TextOrigin.UNREAD for page in pages)
    if scans and scans == len(pages):
        raise PageRefused(f"it is a picture or a scanned PDF; {OCR_ADVICE}")
    sheets = [
        (at, leaf)
        for at, page in enumerate(pages)
        if page.origin != TextOrigin.UNREAD
        for leaf in leaves(page)
    ]
    laid: list[list[Part]] = []
    for _, leaf in sheets:
        laid.append(lay_out(leaf, words))
        if sum(map(len, laid)) > limits.MAX_SEGMENTS:
            raise PageRefused(f"the PDF has more than {limits.MAX_SEGMENTS:,} lines")
    halls = masthead.halls_of(laid, words)  # which may share a line with the day of issue
    publisher = masthead.publisher(laid, halls, words)
    page_date, laid = masthead.take_issue_date(laid, lexicons)
    title = rank_headings(laid, words)
    writer = _Writer(pages, file)
    html = "".join(
        html for leaf, parts in enumerate(laid) for html in writer.page(sheets[leaf][0], leaf, parts)
    )
    if not writer.texts and not scans:
        raise PageRefused("it has no text")
    walk = Walk(
        Source(f"<html><body>{html}".encode(), url, encoding="utf-8"),
        None,
        lexicons.derive(SegmentWords),
        skipping=False,
    )
    texts = [writer.texts[int(line.box.element.get("id", ""))] for line in walk.lines]
    for at, (line, (text, printed)) in enumerate(zip(walk.lines, texts, strict=True)):
        line.segment.print = printed
        if at and not line.box.cell and _is_apart(texts[at - 1][0], text):
            line.segment.layout.gap = 2 if printed.leaf != texts[at - 1][1].leaf else 1
        elif at and line.box.cell and line.box.cell == walk.lines[at - 1].box.cell:
            line.segment.layout.block = walk.lines[at - 1].segment.layout.block
    title_index = next((at for at, (text, _) in enumerate(texts) if text is title), None)
    title_line = None if title_index is None else walk.lines[title_index]
    months = set(filter(None, map(masthead.month_of, laid)))
    month = months.pop() if len(months) == 1 else None
    mark_cells(walk.lines, walk.cells, title_line, lexicons.derive(SegmentWords), month)
    return Document(
        url,
        [line.segment for line in walk.lines],
        title_line.segment.text if title_line else "",
        title_index,
        publisher,
        page_date=page_date,
        contact=() if publisher else tuple(halls),
        unread=f"{scans} of its {len(pages)} pages are scanned; {OCR_ADVICE}" if scans else None,
    )


def _is_apart(before: Text, text: Text) -> bool:
    one, other = before.box.turned(text.is_vertical), text.frame
    return other.top - one.bottom > _BLANK_LINE * min(before.size, text.size) or other.bottom < one.top


class _Writer:
    def __init__(self, pages: Sequence[PrintedPage], file: str) -> None:
        self.pages, self.file = pages, file
        self.texts: list[tuple[Text, Print]] = []

    def page(self, number: int, leaf: int, parts: list[Part]) -> Iterator[str]:
        for part in parts:
            if isinstance(part, Text):
                yield self._text(part, number, leaf)
                continue
            yield "<table border=1>"
            for row in part.rows:
                yield "<tr>"
                for cell in row:
                    yield f'<td rowspan="{cell.rows}" colspan="{cell.columns}">'
                    yield from (self._text(text, number, leaf) for text in cell.texts)
            yield "</table>"

    def _text(self, text: Text, number: int, leaf: int) -> str:
        page = self.pages[number]
        boxes = tuple(tuple(map(round, box)) for box in _lines(text, page.skew))
        region = Region(self.file, number, boxes, 0 if text.is_vertical else text.pieces[0].direction)
        score = min(piece.score for piece in text.pieces)
        self.texts.append(
            (text, Print(region, text.size, page.origin in HAD_OCR and not text.look[0], score, leaf))
        )
        tag = f"h{text.level}" if text.level else "p"
        return f'<{tag} id="{len(self.texts) - 1}">{escape(text.text.strip())}</{tag}>'


def _lines(text: Text, skew: float) -> list[Rect]:
    """The boxes of its pieces, one for each line."""
    lines: list[Rect] = []
    for piece in text.pieces:
        box = piece.box.grown(abs(skew) * piece.box.height / 2, abs(skew) * piece.box.width / 2)
        if lines and box.turned(piece.direction).down(lines[-1].turned(piece.direction)) > piece.size / 2:
            lines[-1] = around([lines[-1], box])
        else:
            lines.append(box)
    return lines[:_MOST_BOXES]
