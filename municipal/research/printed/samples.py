"""Generated documents with their labels. The same number always gives the same one."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, NamedTuple

from municipal.reading.printed.pieces import PrintedPage
from municipal.research.printed import flyers, newsletters
from municipal.research.printed.misreading import misread
from municipal.research.printed.paper import Paper
from municipal.research.printed.publisher import Publisher

Style = Callable[[Publisher], list[Paper]]

# Each as often as it is listed
STYLES: tuple[Style, ...] = (
    *[flyers.poster] * 14,
    *(newsletters.city_columns, newsletters.programme) * 2,
    *(flyers.bundle, newsletters.month_grid, newsletters.month_grid),
)


class Sample(NamedTuple):
    name: str
    pages: list[PrintedPage]
    fetched: date
    events: list[dict[str, Any]]


def sample(number: int, titles: Sequence[Sequence[str]] = (), *, scanned: float = 0.6) -> Sample:
    """`scanned` is the chance that it comes as OCR would give it."""
    style, who = STYLES[number % len(STYLES)], Publisher(f"printed {number}", titles)
    papers, is_scanned = style(who), who.chance(scanned)
    pages = [misread(paper.as_text(), who.random) if is_scanned else paper.as_text() for paper in papers]
    fetched = who.day(20, 90) if who.chance(0.2) else who.today  # a file stays up after its day
    return Sample(f"{style.__name__}-{number}", pages, fetched, who.events)
