"""From a page's positioned text to its paragraphs and tables, in reading order."""

from municipal.errors import PageRefused
from municipal.reading import limits
from municipal.reading.printed.layout.aligned_tables import aligned_tables
from municipal.reading.printed.layout.badges import bind_labels
from municipal.reading.printed.layout.cells import tidy
from municipal.reading.printed.layout.display_dates import compose_dates
from municipal.reading.printed.layout.headings import mark_headings, mark_plain_headings
from municipal.reading.printed.layout.joining import join_rows, join_touching, straightened
from municipal.reading.printed.layout.layout_words import LayoutWords
from municipal.reading.printed.layout.mending import plainly_marked
from municipal.reading.printed.layout.order import reading_order
from municipal.reading.printed.layout.paragraphs import paragraphs
from municipal.reading.printed.layout.ruled_tables import ruled_tables
from municipal.reading.printed.layout.texts import Part, Table, Text, usual_look, usual_size
from municipal.reading.printed.pieces import PrintedPage


def lay_out(page: PrintedPage, words: LayoutWords) -> list[Part]:
    if len(page.pieces) > limits.MAX_PIECES:
        raise PageRefused(f"a page has more than {limits.MAX_PIECES:,} separate pieces of text")
    texts, rules = straightened(page, words)
    if not texts:
        return []
    usual, body = usual_size(texts), usual_look(texts)
    texts = join_touching(texts, rules, body, words)
    ruled, texts = ruled_tables(texts, rules, words)
    aligned, texts = aligned_tables(texts, words)
    texts = join_rows(bind_labels(compose_dates(texts, usual, words), rules, words), rules, words)
    texts = [
        text for text in texts if not (_is_page_number(text, page) or words.stamp.fullmatch(text.folded))
    ]
    texts = [plainly_marked(text, words) for text in texts]
    texts = mark_headings(texts, usual, body, words)
    parts = paragraphs(reading_order([*texts, *ruled, *aligned], rules, usual, words), words)
    mark_plain_headings(parts, words)
    for table in (part for part in parts if isinstance(part, Table)):
        for cell in (cell for row in table.rows for cell in row):
            lines = reading_order([*join_rows(cell.texts, [], words)], [], usual, words, is_cell=True)
            cell.texts = [each for each in paragraphs(lines, words, cell.right) if isinstance(each, Text)]
        tidy(table, words)
    return parts


def _is_page_number(text: Text, page: PrintedPage) -> bool:
    is_at_edge = not 0.06 < text.pieces[0].box.y / max(page.height, 1) < 0.94
    return is_at_edge and text.folded.strip("-() ").isdecimal() and len(text.folded) < 7
