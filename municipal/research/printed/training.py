"""Teaches the event models what type and place mean. No weight that a web page uses is changed."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from municipal.errors import MunicipalError, PageRefused
from municipal.reading.events.features.print import PRINT
from municipal.reading.events.models import Models, probability
from municipal.reading.hierarchy.linear import LinearModel
from municipal.reading.printed.document import document_of
from municipal.reading.printed.pieces import TextOrigin
from municipal.reading.segments import segment
from municipal.reading.text.lexicons import Lexicons
from municipal.research.corpus import LabelledPage
from municipal.research.events.alignment import BEST, WRONG
from municipal.research.events.examples import Columns, Example, PageOrigin, Ranking, make_example
from municipal.research.events.fitting import Fitter
from municipal.research.events.labels import events_of
from municipal.research.events.measures import records_of, score_page
from municipal.research.events.training import (
    Reading,
    Trainer,
    confidence_cases,
    event_cases,
    sampled,
)
from municipal.research.printed.samples import sample

SAMPLES = 700
COSTS = {"date": 0.08, "name": 0.1, "cut": 0.06, "venue": 0.08, "event": 0.04, "confidence": 0.03}
_BY_OCR = f"{PRINT}all date.ocr<2"  # which every record has that OCR read
_MISREAD = "misread"  # the group of the generated sheets that come as OCR would give them
_LISTED_RIGHT = 0.87  # of the listed records of misread sheets; above our aim, as real scans are harder still
_CAUTIONS = [step / 10 for step in range(21)]  # in log odds
_LONGEST_TITLE = 32  # letters


class _PrintFitter(Fitter):
    def _solve(self, rows: Any, labels: Any, pages: Sequence[Example], apart: dict[PageOrigin, float]) -> Any:
        """Generated documents get no weights of their own, or the few real ones would decide all the rest."""
        return super()._solve(rows, labels, pages, {})

    def _usable(self, rows: Any, sites: Any) -> Any:
        usable, names = super()._usable(rows, sites), list(self.columns.numbers)
        return usable[[names[at].startswith(PRINT) for at in usable]]


class _CutFitter(_PrintFitter):
    def ranker(self, rankings: Sequence[Ranking], pages: Sequence[Example]) -> Any:
        """Most ways to join a title's parts are wrong, which alone would teach it to join none."""
        return super().ranker([*rankings, *map(_in_pairs, rankings)], [*pages, *pages])


def _in_pairs(ranking: Ranking) -> Ranking:
    """What sets each right candidate apart from the two wrong ones that are most like it.

    The best wording is also set apart from shorter ones, which a reader accepts less often.
    """
    rows, fits, lengths = ranking.rows, ranking.fits, np.array([len(span.text) for span in ranking.spans])
    wrong, pairs = np.flatnonzero(fits == WRONG), []
    for right in np.flatnonzero(fits > WRONG):
        differences = abs(rows[wrong] - rows[np.full(len(wrong), right)]).sum(axis=1).A1
        is_shorter = (fits[right] == BEST) & (fits > WRONG) & (fits < BEST) & (lengths < lengths[right])
        others = [*wrong[differences.argsort(kind="stable")[:2]], *np.flatnonzero(is_shorter)]
        pairs += [(right, other) for other in others]
    better, worse = np.array(pairs * 2, int).reshape(-1, 2).T
    return Ranking([ranking.spans[at] for at in better], rows[better] - rows[worse], fits[better])


class PrintTrainer(Trainer):
    _start: Models  # with the weights of web pages alone

    def teach(self, models: Models, examples: Sequence[Example]) -> Models:
        """The last two models learn from what the others make of documents that they have not seen."""
        self._start = Models(*map(_without_print, models))
        readings = self.cross_validate(examples)
        event, confidence = self._event_model(readings), self._confidence_model(readings)
        weights = confidence.columns[0]
        weights[_BY_OCR] = round(weights.get(_BY_OCR, 0) - caution_for(readings), 3)
        return self.adjust(self._start, examples)._replace(event=event, confidence=confidence)

    def _fitter(self, name: str, start: Models | None = None) -> Fitter:
        fitter = _CutFitter if name == "cut" else _PrintFitter
        return fitter(self.columns, COSTS[name], getattr(start or self._start, name))

    def _event_model(self, pages: list[Reading]) -> LinearModel:
        return _fitted("event", self._start, [(page.example, event_cases(page)) for page in pages])

    def _confidence_model(self, pages: list[Reading]) -> LinearModel:
        return _fitted("confidence", self._start, [(page.example, confidence_cases(page)) for page in pages])


def caution_for(readings: Sequence[Reading]) -> float:
    """The least to take off the log odds of scans, so that lists are right enough even for the hardest.

    Those are the misread generated sheets. Each weighs the same, however many records it has.
    """
    hard = (each for each in readings if each.example.page.group == _MISREAD)
    pages = [score_page(each.example.events, records_of(each.events)).verdicts for each in hard]
    for caution in _CAUTIONS:
        least = probability(caution)
        listed = [(ok, 1 / len(own)) for own in pages for each, ok in own if each.event.confidence >= least]
        if sum(weight * (ok - _LISTED_RIGHT) for ok, weight in listed) >= 0:
            break
    return caution


def _without_print(model: LinearModel) -> LinearModel:
    weights = {name: weight for name, weight in model.columns[0].items() if not name.startswith(PRINT)}
    return LinearModel(model.labels, (weights,))


def _fitted(
    name: str, start: Models, pages: list[tuple[Example, list[tuple[list[str], bool]]]]
) -> LinearModel:
    cases = [(example, *case) for example, own in pages for case in sampled(own, example, name)]
    fitter = _PrintFitter(Columns(), COSTS[name], getattr(start, name))
    examples, features, labels = zip(*cases, strict=True)
    return fitter.model(fitter.classifier(fitter.columns.rows(features), labels, examples))


def printed_examples(
    pages: Sequence[LabelledPage], samples: int, columns: Columns, lexicons: Lexicons, models: Path | None
) -> Iterator[Example]:
    """The labelled documents, and so many generated ones. These draw on the names in the web pages."""
    for page in (page for page in pages if page.is_document):
        try:
            example = make_example(
                page, segment(page.source(), lexicons), events_of(page), columns, lexicons, models
            )
        except PageRefused as error:
            raise MunicipalError(f"{page.path} cannot be read: {error}") from error
        yield example
    labelled = (event.names for page in pages if not page.is_document for event in events_of(page))
    titles = sorted({tuple(names) for names in labelled if 3 < max(map(len, names)) <= _LONGEST_TITLE})
    for name, sheets, fetched, events in (sample(number, titles) for number in range(samples)):
        labels = {"events": events, "written": True, "group": _MISREAD * (sheets[0].origin == TextOrigin.OCR)}
        page = LabelledPage(name, Path(name), "", fetched, name, labels)
        yield make_example(
            page, document_of(sheets, "", lexicons), events_of(page), columns, lexicons, models
        )
