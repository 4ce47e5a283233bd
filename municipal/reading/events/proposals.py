"""A page's candidates with their features: all that the models are shown, in reading and in training."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from municipal.errors import PageRefused
from municipal.reading import limits
from municipal.reading.events import reach
from municipal.reading.events.features.dates import date_features, page_features, shape_of
from municipal.reading.events.features.links import Linker, describe_cut, describe_name, describe_venue
from municipal.reading.events.features.paths import IN_ITS_ROW, NOWHERE, Path, by_keys
from municipal.reading.events.lines import Line
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.spans.date_span import DateSpan
from municipal.reading.events.spans.dates import propose_dates
from municipal.reading.events.spans.names import announced_names, propose_cuts, propose_names, title_names
from municipal.reading.events.spans.phrases import Span
from municipal.reading.events.spans.venues import propose_venues, site_venues

Lines = Sequence[tuple[Line | None, Path]]  # None for the page itself: its <title> and its site


class Option(NamedTuple):
    span: Span  # with the features that hold for any date
    path: Path
    features: list[str]  # of its link to this date


class Proposals:
    def __init__(self, sheet: Sheet, skip: frozenset[int] = frozenset()) -> None:
        self.sheet = sheet
        self.dates = propose_dates(sheet, skip)
        if len(self.dates) > limits.MAX_RECORDS:
            raise PageRefused(
                f"the page has more than {limits.MAX_RECORDS:,} notices and table rows with dates"
            )
        self._names: dict[Line | None, list[Span]] = {}
        self._venues: dict[Line | None, list[Span]] = {}
        self._no_venue = Span("", "none", features=[], role="none")

    @cached_property
    def page_features(self) -> list[str]:
        return page_features(self.sheet)

    def date_features(self, at: int) -> list[str]:
        return date_features(self.dates[at], self.dates, at, self.page_features, self.sheet)

    def options(self, date: DateSpan) -> tuple[list[Option], list[Option]]:
        """Its candidate names, and its candidate venues, of which the first is "none"."""
        sheet = self.sheet
        reached = self._reached(date)
        linker = Linker(date, self._first_labelled, sheet)
        named = _each(date, [*reach.for_names(reached, date, sheet), (None, NOWHERE)], self._names_in, sheet)
        places = [(date.place, IN_ITS_ROW)] if date.place else self._placing(self._may_place(reached, date))
        placed = _each(date, places, self._venues_in, sheet)
        names = [Option(*pair, linker.name(*pair)) for pair in named]
        venues = [
            Option(self._no_venue, NOWHERE, linker.no_venue()),
            *(Option(*pair, linker.venue(*pair)) for pair in placed),
        ]
        return names, venues

    @cached_property
    def _first_labelled(self) -> DateSpan | None:
        return next((each for each in self.dates if shape_of(each) == "label"), None)

    def _reached(self, date: DateSpan) -> reach.Reached:
        return reach.lines_in_reach(date, self.sheet)

    def _may_place(self, reached: reach.Reached, date: DateSpan) -> reach.Reached:
        return reach.outside_other_notices(reached, date, self.sheet)

    def _placing(self, reached: reach.Reached) -> Lines:
        """Where a label right beside the date gives a venue, only other labels can compete."""
        own = [
            span for line, path in reached if reach.is_own_label(line, path) for span in self._venues_in(line)
        ]
        if not any(span.source == "label" for span in own):
            return [*reach.for_venues(reached), (None, NOWHERE)]
        labelled = reach.labelled_places(reached)
        if any(span.kind.startswith("room") for span in own):
            return [*labelled, *reach.hosts(reached), (None, NOWHERE)]
        return labelled

    def cuts(self, name: Span) -> list[Option]:
        """The ways to cut a name out of a phrase, of which the first is the phrase itself."""
        return [
            Option(cut, NOWHERE, describe_cut(cut, name, self.sheet))
            for cut in propose_cuts(name, self.sheet)
        ]

    def _names_in(self, line: Line | None) -> list[Span]:
        if line not in self._names:
            self._names[line] = self._proposed_names(line) if line else title_names(self.sheet)
            for span in self._names[line]:
                span.features = describe_name(span, self.sheet, self._announced)
        return self._names[line]

    @cached_property
    def _announced(self) -> list[str]:
        return announced_names(self.sheet)

    def _proposed_names(self, line: Line) -> list[Span]:
        return propose_names(line, self.sheet)

    def _venues_in(self, line: Line | None) -> list[Span]:
        if line not in self._venues:
            self._venues[line] = propose_venues(line, self.sheet) if line else site_venues(self.sheet)
            for span in self._venues[line]:
                span.features = describe_venue(span, self.sheet)
        return self._venues[line]


def _each(
    date: DateSpan, paths: Lines, spans_in: Callable[[Line | None], list[Span]], sheet: Sheet
) -> Iterator[tuple[Span, Path]]:
    pairs = ((span, by_keys(date, span, path, sheet)) for line, path in paths for span in spans_in(line))
    return (pair for pair in pairs if pair[1].standing != "other-key" or pair[0].role == "label")
