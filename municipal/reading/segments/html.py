"""An HTML page, or plain text, as a document."""

from lxml.html import HtmlElement

from municipal.reading.segments import content, furniture
from municipal.reading.segments.lines import Line
from municipal.reading.segments.page_dates import take_page_date
from municipal.reading.segments.structured import structured_items
from municipal.reading.segments.tables import mark_cells
from municipal.reading.segments.titles import find_title, find_title_line, read_head
from municipal.reading.segments.vocabulary import Vocabulary
from municipal.reading.segments.walk import Walk
from municipal.reading.text.lexicons import Lexicons
from municipal.reading.text.source import Source
from municipal.records import Document, Link

_NEARLY_EMPTY = 20
_LONGEST_MARGIN = 200


def segment_html(source: Source, lexicons: Lexicons) -> Document:
    words = lexicons.derive(Vocabulary)
    head = read_head(source, words)
    walk = _walk(source, find_title(source, head, words), words)
    index = walk.title_index if walk.title_index is not None else find_title_line(walk.lines, head, words)
    title = walk.lines[index] if index is not None and index < len(walk.lines) else None
    if title:
        title.zone = None
    margins = [text for text in walk.skipped if len(text) < _LONGEST_MARGIN]
    lines, page_date = take_page_date(walk.lines, title, margins, head.metas, lexicons)
    lines = furniture.sift(lines, title, words)
    main = content.select(lines, title, words)
    mark_cells(main.lines, walk.cells, title, words)
    for line in main.lines:
        if line.anchors:
            line.segment.links = tuple(
                [Link(text, url) for text, href in line.anchors if (url := source.resolve(href))]
            )
    return Document(
        url=source.url,
        segments=[line.segment for line in main.lines],
        title=_title_text(main.lines, title) or head.title,
        title_index=main.lines.index(title) if title else None,
        site_name=head.site_name,
        page_date=page_date,
        contact=tuple(line.segment.text for line in main.contact),
        structured=structured_items(source.root, source.text),
    )


def _walk(source: Source, title: HtmlElement | None, words: Vocabulary) -> Walk:
    """If the marks leave next to nothing, they were misread, and the page is read again without them."""
    walk = Walk(source, title, words, skipping=True)
    below_title = walk.lines if walk.title_index is None else walk.lines[walk.title_index + 1 :]
    if walk.skipped and sum(len(line.segment.text) for line in below_title[:_NEARLY_EMPTY]) < _NEARLY_EMPTY:
        return Walk(source, title, words, skipping=False)
    return walk


def _title_text(lines: list[Line], title: Line | None) -> str:
    """A heading may run over several lines."""
    if title is None or not title.box.heading_level:
        return title.segment.text if title else ""
    return " ".join([line.segment.text for line in lines if line.box is title.box])
