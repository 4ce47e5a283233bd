"""Labelled pages as cases for the date, name, cut and venue models: rows of features, and which are right."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse  # type: ignore[import-untyped]

from municipal.errors import MunicipalError, PageRefused
from municipal.reading import hierarchy
from municipal.reading.dates import DateContext
from municipal.reading.events.printed import propose
from municipal.reading.events.proposals import Option, Proposals
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.spans.date_span import DateSpan
from municipal.reading.events.spans.phrases import Span
from municipal.reading.segments import segment
from municipal.reading.text.lexicons import Lexicons
from municipal.records import Document
from municipal.research.corpus import LabelledPage
from municipal.research.events.alignment import WRONG, Alignment, name_fit
from municipal.research.events.labels import LabelledEvent, events_of
from municipal.research.events.open_data import LISTED
from municipal.research.events.variation import join_pages, read_later, vary

WIDTH = 2**19  # more columns than any model has
_MAX_VARIED = 200  # segments of a page that is copied
_MAX_JOINED = 45  # and of one that is joined to others
_JOINED = 3
_LIKE_REAL = ("case", "ordinary", "modelled")  # how the names of such groups start


class Columns:
    """Numbers the features as they are met."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def rows(self, cases: Iterable[Sequence[str]]) -> Any:
        numbers = self.numbers
        columns: list[int] = []
        ends = [0]
        for features in cases:
            columns += [numbers.setdefault(name, len(numbers)) for name in features]
            ends.append(len(columns))
        if len(numbers) > WIDTH:
            raise MunicipalError(f"the pages have more than {WIDTH:,} features; train on fewer")
        values = np.ones(len(columns), np.float32)
        return sparse.csr_matrix((values, np.array(columns, np.int32), ends), shape=(len(ends) - 1, WIDTH))


@dataclass(eq=False)
class Ranking:
    """The candidates for one choice."""

    spans: list[Span]
    rows: Any
    fits: Any  # of each, as `alignment` grades them

    def scores(self, weights: Any) -> list[tuple[Span, float]]:
        return list(zip(self.spans, (self.rows @ weights).tolist(), strict=True))

    @property
    def teaches(self) -> bool:
        return bool((self.fits > WRONG).any())


@dataclass(eq=False)
class DateCase:
    date: DateSpan
    row: Any
    is_right: bool | None
    name: Ranking
    venue: Ranking


class PageOrigin(Enum):
    """Pages that differ from those that are crawled share the models' weights, and have some of their own."""

    CRAWLED = auto()  # or a test case, or written to be just like such a page
    WRITTEN = auto()
    NEWS = auto()


@dataclass(eq=False)
class Example:
    page: LabelledPage
    events: list[LabelledEvent]
    proposals: Proposals
    dates: list[DateCase]
    cuts: list[Ranking]
    copy: str = ""  # how it was made from the page, unless it is the page itself
    emphasis: int = 1

    @property
    def is_case(self) -> bool:
        return self.page.group == "case" and not self.copy

    @property
    def origin(self) -> PageOrigin:
        if self.page.is_news_article:
            return PageOrigin.NEWS
        is_like_real = self.page.is_real or self.page.group.startswith(_LIKE_REAL)
        return PageOrigin.CRAWLED if is_like_real else PageOrigin.WRITTEN


def make_examples(
    pages: Sequence[LabelledPage], columns: Columns, lexicons: Lexicons, models: Path | None = None
) -> Iterator[Example]:
    """Each page, a varied copy of it, and pages that join a site's short notices into one list."""

    def example(
        page: LabelledPage, document: Document, events: list[LabelledEvent], copy: str = ""
    ) -> Example:
        return replace(make_example(page, document, events, columns, lexicons, models), copy=copy)

    short = defaultdict(list)
    for page in sorted(pages, key=lambda page: (page.site, page.name, page.url)):
        events = events_of(page)
        try:
            document = segment(page.source(), lexicons)
            yield example(page, document, events, LISTED * (page.group == LISTED))
        except PageRefused as error:
            raise MunicipalError(f"{page.path} cannot be read: {error}") from error
        if page.group == LISTED:
            continue
        if events and _JOINED * 2 < len(document.segments) <= _MAX_VARIED:
            varied, renamed = vary(document, events, page.name, lexicons)
            yield example(*read_later(page, varied, events), renamed, "varied")
        if len(events) == 1 and document.title_index is not None and len(document.segments) <= _MAX_JOINED:
            short[page.site].append((page, document, events))
    for notices in short.values():
        for start in range(0, len(notices) - 1, _JOINED):
            joined = notices[start : start + _JOINED]
            page = joined[0][0]
            document = join_pages([document for _, document, _ in joined], page.name, lexicons)
            events = [event for _, _, events in joined for event in events]
            yield example(page, *vary(document, events, f"{page.name} joined", lexicons), "joined")


def make_example(
    page: LabelledPage,
    document: Document,
    events: list[LabelledEvent],
    columns: Columns,
    lexicons: Lexicons,
    models: Path | None,
) -> Example:
    hierarchy.build(document, lexicons=lexicons, models=models)
    proposals = propose(Sheet(document, DateContext(page.fetched, document.page_date), lexicons))
    return Example(page, events, proposals, *_cases(proposals, events, columns))


def _cases(
    proposals: Proposals, events: list[LabelledEvent], columns: Columns
) -> tuple[list[DateCase], list[Ranking]]:
    alignment = Alignment(proposals, events)
    dates, cuts = [], {}
    for at, (date, (names, venues)) in enumerate(alignment.options.items()):
        name = _ranking(names, alignment.name_fits(date), columns)
        venue = _ranking(venues, alignment.venue_fits(date), columns)
        dates.append(
            DateCase(date, columns.rows([proposals.date_features(at)]), alignment.verdict(date), name, venue)
        )
        for span, fit in zip(name.spans, name.fits, strict=True):
            if fit > WRONG and span not in cuts:
                options = alignment.cuts(span)
                fits = [name_fit(each.span, alignment.meant(date)) for each in options]
                rows = columns.rows(each.features for each in options)
                cuts[span] = Ranking([each.span for each in options], rows, np.array(fits))
    return dates, list(cuts.values())


def _ranking(options: list[Option], fits: list[int], columns: Columns) -> Ranking:
    rows = columns.rows([*each.span.features, *each.features] for each in options)
    return Ranking([each.span for each in options], rows, np.array(fits))
