"""The six models of the event reader. The last two learn from how the others read unseen sites."""

import random
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from scipy import sparse  # type: ignore[import-untyped]

from municipal.errors import MunicipalError
from municipal.reading.events.extraction import accept, finish, with_confidence
from municipal.reading.events.features.events import confidence_features, event_features
from municipal.reading.events.grouping import Draft, group
from municipal.reading.events.linking import LEAST_DATE, NameCutter, choose
from municipal.reading.events.models import Models, probability
from municipal.reading.events.news import News
from municipal.reading.events.parallels import Weighed
from municipal.reading.hierarchy.linear import LinearModel
from municipal.records import Event
from municipal.research.events.alignment import name_fit, venue_fit
from municipal.research.events.examples import Columns, Example, PageOrigin
from municipal.research.events.fitting import SEED, Fitter
from municipal.research.events.labels import LabelledEvent
from municipal.research.events.measures import has_days, records_of, score_page
from municipal.research.events.open_data import LISTED

T = TypeVar("T")
FOLDS = 5
COSTS = {"date": 0.12, "name": 0.15, "cut": 0.15, "venue": 0.1, "event": 0.1, "confidence": 0.05}
# Cases from one page, so that a long table does not outweigh the rest
_MOST = {"date": 12, "name": 10, "cut": 6, "venue": 10, "event": 8, "confidence": 2}
_LINKERS = ("date", "name", "cut", "venue")
_WEIGHT = 2
_INSISTENCE, _MOST_EMPHASIS = 10, 81  # rounds of fitting, and how much one test case may come to weigh


@dataclass
class Reading:
    """What some models make of a page: as a rule, those of the other folds."""

    example: Example
    drafts: list[Draft]
    chances: dict[Draft, float] = field(default_factory=dict)
    news: News = field(default_factory=lambda: News([], [], []))
    events: list[Event] = field(default_factory=list)


class Trainer:
    def __init__(self, columns: Columns, folds: int = FOLDS) -> None:
        self.columns, self.folds = columns, folds

    def train(self, examples: Sequence[Example]) -> Models:
        """A test case that comes out wrong is given more weight, and the models are fitted again."""
        pages = self.cross_validate(examples)
        confidence = self._confidence_model(pages)
        others = [page for page in pages if not page.example.is_case]
        for _ in range(_INSISTENCE):
            weights = self._linkers(examples)
            linkers = self._named(weights)
            cases = [
                Reading(each, drafts_of(each, weights, linkers["cut"])) for each in examples if each.is_case
            ]
            event = self._event_model([*others, *cases])
            failed = [case.example for case in cases if not _passes(case, event)]
            if not (failed := [example for example in failed if example.emphasis < _MOST_EMPHASIS]):
                break
            for example in failed:
                example.emphasis *= 3
        return Models(**linkers, event=event, confidence=confidence)

    def adjust(self, models: Models, examples: Sequence[Example]) -> Models:
        """Earlier models, moved towards some more pages. A few pages cannot calibrate, so that stays."""
        return models._replace(**self._named(self._linkers(examples, models), models))

    def cross_validate(
        self, examples: Sequence[Example], teaches: Callable[[Example], bool] = bool
    ) -> list[Reading]:
        """Every page as the other folds' models read it. They learn from those that `teaches` accepts."""
        pages = []
        for fold in self._folds(examples):
            weights = self._linkers(
                [each for each in examples if self.fold_of(each) != fold and teaches(each)]
            )
            cut = self._fitter("cut").model(weights["cut"])
            held_out = (each for each in examples if self.fold_of(each) == fold and not each.copy)
            pages += [Reading(each, drafts_of(each, weights, cut)) for each in held_out]
        for model, page in self._in_turn(pages, self._event_model, teaches):
            page.chances = accept(page.drafts, page.example.proposals.sheet, model)
            page.news = finish(page.chances, page.example.proposals.sheet)
        for model, page in self._in_turn(pages, self._confidence_model, teaches):
            page.events = with_confidence(page.news, page.chances, page.example.proposals.sheet, model)
        return pages

    def fold_of(self, example: Example) -> int:
        return zlib.crc32(example.page.site.encode()) % self.folds

    def _folds(self, examples: Sequence[Example]) -> list[int]:
        folds = sorted(set(map(self.fold_of, examples)))
        if len(folds) < 2:
            raise MunicipalError("calibrating the event models needs pages from more sites")
        return folds

    def _in_turn(
        self,
        pages: list[Reading],
        fit: Callable[[list[Reading]], LinearModel],
        teaches: Callable[[Example], bool],
    ) -> Iterator[tuple[LinearModel, Reading]]:
        for fold in self._folds([page.example for page in pages]):
            model = fit(
                [page for page in pages if self.fold_of(page.example) != fold and teaches(page.example)]
            )
            yield from ((model, page) for page in pages if self.fold_of(page.example) == fold)

    def _fitter(self, name: str, start: Models | None = None) -> Fitter:
        return Fitter(self.columns, COSTS[name], getattr(start, name, None))

    def _named(self, weights: dict[str, Any], start: Models | None = None) -> dict[str, LinearModel]:
        return {name: self._fitter(name, start).model(each) for name, each in weights.items()}

    def _linkers(self, examples: Sequence[Example], start: Models | None = None) -> dict[str, Any]:
        weights = {}
        for name in _LINKERS:
            cases = [(each, case) for each in examples for case in sampled(_cases(each, name), each, name)]
            if not cases and start:
                continue
            if not cases:
                raise MunicipalError(f"the labelled pages hold too few events to train the {name} model")
            pages, chosen = zip(*cases, strict=True)
            fitter = self._fitter(name, start)
            if name == "date":
                rows = sparse.vstack([case.row for case in chosen], format="csr")
                weights[name] = fitter.classifier(rows, [case.is_right for case in chosen], pages)
            else:
                weights[name] = fitter.ranker(chosen, pages)
        return weights

    def _event_model(self, pages: list[Reading]) -> LinearModel:
        return _classifier("event", [(page.example, event_cases(page)) for page in pages])

    def _confidence_model(self, pages: list[Reading]) -> LinearModel:
        return _classifier("confidence", [(page.example, confidence_cases(page)) for page in pages])


def _cases(example: Example, model: str) -> list[Any]:
    if model == "date":
        is_whole_page = example.copy not in ("joined", LISTED)
        return [case for case in example.dates if case.is_right is not None and is_whole_page]
    rankings = example.cuts if model == "cut" else [getattr(case, model) for case in example.dates]
    return [each for each in rankings if each.teaches]


def sampled(cases: list[T], example: Example, model: str) -> list[T]:
    """A page like those that are crawled counts more than a copy, or one of another origin."""
    if len(cases) > _MOST[model]:
        cases = random.Random(f"{SEED} {example.page.name}").sample(cases, _MOST[model])
    is_typical = example.origin is PageOrigin.CRAWLED and not example.copy
    return cases * example.emphasis * (_WEIGHT if is_typical else 1)


def drafts_of(example: Example, weights: dict[str, Any], cut: LinearModel) -> list[Draft]:
    """As `link_dates` would give them, from the rows that are at hand."""
    weighed = []
    for case in example.dates:
        chance = probability(float((case.row @ weights["date"])[0]))
        if chance >= LEAST_DATE:
            names, venues = case.name.scores(weights["name"]), case.venue.scores(weights["venue"])
            weighed.append(Weighed(case.date, chance, names, venues))
    return group(choose(weighed, NameCutter(example.proposals, cut)))


def _passes(case: Reading, model: LinearModel) -> bool:
    sheet = case.example.proposals.sheet
    events = [event for _, event in finish(accept(case.drafts, sheet, model), sheet).records]
    counts = score_page([each for each in case.example.events if each.when.days], records_of(events)).counts
    return counts["whole"] == counts["labelled"] == counts["found"]


def _classifier(name: str, pages: list[tuple[Example, list[tuple[list[str], bool]]]]) -> LinearModel:
    cases = [(example, *case) for example, own in pages for case in sampled(own, example, name)]
    if len({is_right for _, _, is_right in cases}) < 2:
        raise MunicipalError(f"the labelled pages hold too few events to train the {name} model")
    fitter = Fitter(Columns(), COSTS[name])
    examples, features, labels = zip(*cases, strict=True)
    return fitter.model(fitter.classifier(fitter.columns.rows(features), labels, examples))


def event_cases(page: Reading) -> list[tuple[list[str], bool]]:
    """Of the drafts that could be a labelled event, the closest is it, and the others repeat it."""
    pairs = [
        (closeness + draft.strength / 10 - event.optional / 2, draft, event)
        for draft in page.drafts
        for event in page.example.events
        if (closeness := _closeness(draft, event))
    ]
    matched: dict[LabelledEvent, Draft] = {}
    for _, draft, event in sorted(pairs, key=lambda pair: -pair[0]):
        if event not in matched and draft not in matched.values():
            matched[event] = draft
    right, free = set(matched.values()), {draft for _, draft, event in pairs if event.optional}
    proposals = page.example.proposals
    return [
        (event_features(each, page.drafts, proposals.sheet), each in right)
        for each in page.drafts
        if each in right or each not in free
    ]


def _closeness(draft: Draft, event: LabelledEvent) -> int:
    has_name, has_all_days = bool(name_fit(draft.name, [event])), has_days(event.when, draft.days)
    if not (has_name or (has_all_days and draft.days)):
        return 0
    shares_a_day = not draft.days.isdisjoint(event.when.days)
    return 2 * has_name + 2 * has_all_days + shares_a_day + bool(venue_fit(draft.venue, [event]))


def confidence_cases(page: Reading) -> list[tuple[list[str], bool]]:
    verdicts = score_page(page.example.events, records_of(event for _, event in page.news.records)).verdicts
    sheet = page.example.proposals.sheet
    return [
        (confidence_features(draft, event, page.chances, sheet), all(own))
        for draft, event in page.news.records
        if (own := [is_right for record, is_right in verdicts if record.event is event])
    ]
