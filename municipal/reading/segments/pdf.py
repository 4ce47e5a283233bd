"""Text PDFs. Their layout is written out as plain HTML, which is then cut up like any page."""

import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from municipal.errors import PageRefused
from municipal.folding import fold
from municipal.reading import limits
from municipal.reading.dates.patterns import WEEKDAYS
from municipal.reading.segments.html import segment_html
from municipal.reading.segments.pdf_lines import (
    Glyph,
    Line,
    Run,
    as_one,
    is_label,
    lines_of,
    paragraphs,
    runs_of,
)
from municipal.reading.segments.pdf_tables import (
    Rule,
    Table,
    TableCell,
    aligned_table,
    ruled_tables,
    without_frames,
)
from municipal.reading.segments.vocabulary import DATE_OR_TIME, Vocabulary
from municipal.reading.text.lexicons import Lexicons
from municipal.reading.text.source import Source
from municipal.records import Document

_WORKER = Path(__file__).with_name("pdf_worker.py")
_PATIENCE = 5  # times the limit on processor time, for a busy machine
_FEWEST_LETTERS = 8  # a scan may still carry a page number
_UNREADABLE = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_DATE_PARTS = re.compile(rf"[\W\d年時分{WEEKDAYS}]")
_TITLE_SIZE, _HEADING_SIZE = 1.12, 1.3  # against ordinary text
_SHORTEST_WRAPPED = 22
_LONGEST_PLAIN_TITLE = 40

Part = Run | Table


def segment_pdf(source: Source, lexicons: Lexicons) -> Document:
    source.check_size()
    words = lexicons.derive(Vocabulary)
    pages = _read_pages(source.body)
    _check_text("".join(glyph[0] for page in pages for glyph in page["glyphs"]))
    html = _as_html([list(_parts(page, words)) for page in pages], words)
    # PDFium gives a character outside the basic plane as two halves.
    body = html.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()
    return segment_html(Source(body, source.url, encoding="utf-8"), lexicons)


def _read_pages(body: bytes) -> list[dict[str, Any]]:
    bounds = (limits.MAX_PDF_PAGES, limits.MAX_PDF_CHARACTERS, limits.MAX_PDF_SECONDS, limits.MAX_PDF_MEMORY)
    command = [sys.executable, "-P", str(_WORKER), *map(str, bounds)]
    too_costly = f"the PDF needs more than {limits.MAX_PDF_SECONDS} seconds or too much memory to read"
    try:
        done = subprocess.run(
            command, input=body, capture_output=True, timeout=_PATIENCE * limits.MAX_PDF_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise PageRefused(too_costly) from None
    if done.returncode < 0:
        raise PageRefused(f"{too_costly}, or is broken")
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise PageRefused(f"the PDF could not be read: {cause[:200]}")
    answer = json.loads(done.stdout)
    if "refused" in answer:
        raise PageRefused(f"the PDF cannot be read: {answer['refused']}")
    return list(answer["pages"])


def _check_text(text: str) -> None:
    if len(_UNREADABLE.findall(text)) > len(text) / 3:
        raise PageRefused("the PDF's fonts do not say which characters they draw")
    if sum(map(str.isalpha, text)) < _FEWEST_LETTERS:
        raise PageRefused("the PDF has no text: it is probably a scanned image")


def _parts(page: dict[str, Any], words: Vocabulary) -> Iterator[Part]:
    """A page's paragraphs and tables in reading order."""
    glyphs = [Glyph(*glyph) for glyph in page["glyphs"] if not _UNREADABLE.match(glyph[0])]
    tables, outside = ruled_tables(without_frames([Rule(*rule) for rule in page["rules"]]), glyphs)
    lines = lines_of(runs_of(outside), words)
    for table in sorted(tables, key=lambda table: table.top):
        above = next((n for n, line in enumerate(lines) if line[0].middle > table.top), len(lines))
        yield from _flow(lines[:above], words)
        yield table
        lines = lines[above:]
    yield from _flow(lines, words)


def _flow(lines: list[Line], words: Vocabulary) -> Iterator[Part]:
    start = place = 0
    while place < len(lines):
        if found := aligned_table(lines, place, words):
            yield from _prose(lines[start:place], words)
            yield found[0]
            start = place = place + found[1]
        else:
            place += 1
    yield from _prose(lines[start:], words)


def _prose(lines: list[Line], words: Vocabulary) -> Iterator[Run]:
    for column in _columns(lines, words):
        texts = [as_one(line, words) for line in column]
        right = max((text.right for text in texts), default=0)
        yield from paragraphs(texts, right, words, shortest=_SHORTEST_WRAPPED)


def _columns(lines: list[Line], words: Vocabulary) -> list[list[Line]]:
    """Side-by-side blocks, which show in the file's drawing all of one before it returns up to the other."""
    drawn = sorted((run for line in lines for run in line), key=lambda run: run.order)
    for place, run in enumerate(drawn[3:200], 3):
        if run.bottom < drawn[place - 1].top and run.left > drawn[place - 1].left:
            beside = [other for other in drawn[:place] if other.bottom > run.top]
            is_column = len(beside) >= 3 and all(other.right < run.left for other in beside)
            if is_column and sum(is_label(other, words) for other in beside) <= 0.6 * len(beside):
                halves = (
                    [[r for r in line if (r.order >= run.order) == is_later] for line in lines]
                    for is_later in (False, True)
                )
                return [[line for line in half if line] for half in halves]
    return [lines]


def _as_html(pages: list[list[Part]], words: Vocabulary) -> str:
    parts = [part for page in pages for part in page]
    usual = _usual_size(parts)
    title = _find_title(next(filter(None, pages), []), usual)
    html = [f"<h1>{escape(''.join(run.text for run in title))}</h1>"] if title else []
    for part in parts:
        if isinstance(part, Table):
            html.append(_table_html(part, words))
        elif not any(part is run for run in title):
            html.append(_paragraph_html(part, usual))
    return f"<html><body><main>{''.join(html)}</main></body></html>"


def _usual_size(parts: list[Part]) -> int:
    """That of the most characters."""
    sizes: Counter[int] = Counter()
    for part in parts:
        cells = [cell for row in part.rows for cell in row] if isinstance(part, Table) else []
        sizes.update(round(glyph.bottom - glyph.top) for cell in cells for glyph in cell.glyphs)
        for run in [part] if isinstance(part, Run) else [run for cell in cells for run in cell.runs]:
            sizes[round(run.size)] += len(run.text)
    return max(sizes.most_common(1)[0][0], 1) if sizes else 1


def _find_title(parts: list[Part], usual: float) -> list[Run]:
    """The largest words of the first page, on up to three lines. A flyer's date can be larger still."""
    runs = [part for part in parts if isinstance(part, Run) and len(_DATE_PARTS.sub("", part.text)) > 1]
    if not runs:
        return []
    largest = max(runs, key=lambda run: round(run.size))
    if largest.size < _TITLE_SIZE * usual:
        opens_page = runs[0] is parts[0] and len(runs[0].text) <= _LONGEST_PLAIN_TITLE
        return [runs[0]] if opens_page and "：" not in runs[0].text else []
    title = [largest]
    for run in runs[runs.index(largest) + 1 :][:2]:
        if abs(run.size - largest.size) > 1 or not 0 < run.middle - title[-1].middle < 1.7 * run.size:
            break
        title.append(run)
    return title


def _paragraph_html(run: Run, usual: float) -> str:
    text, size = escape(run.text), run.size / usual
    if size > _TITLE_SIZE and not _is_fact(run):
        return f"<h2>{text}</h2>" if size > _HEADING_SIZE else f"<h3>{text}</h3>"
    return f"<p><b>{text}</b></p>" if run.is_bold else f"<p>{text}</p>"


def _is_fact(run: Run) -> bool:
    """A flyer sets its date and place large, but they head nothing."""
    folded = fold(run.text)
    return bool(DATE_OR_TIME.search(folded)) or ":" in folded.rstrip(":")


def _table_html(table: Table, words: Vocabulary) -> str:
    rows = ("".join(_cell_html(cell, words) for cell in row) for row in table.rows)
    return f"<table border=1>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _cell_html(cell: TableCell, words: Vocabulary) -> str:
    lines = [as_one(line, words) for line in lines_of(cell.runs or runs_of(cell.glyphs), words)]
    text = "<br>".join(escape(line.text) for line in paragraphs(lines, cell.right, words, shortest=5))
    return f'<td rowspan="{cell.rows}" colspan="{cell.columns}">{text}</td>'
