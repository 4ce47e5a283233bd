"""For each date that may be an event's, its likeliest name and venue."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from municipal.reading.events.hosts import in_facility
from municipal.reading.events.models import Models, probability
from municipal.reading.events.parallels import Scores, Weighed, in_parallel
from municipal.reading.events.proposals import Option, Proposals
from municipal.reading.events.spans.date_span import DateSpan
from municipal.reading.events.spans.phrases import Span
from municipal.reading.events.words.vocabulary import key_of
from municipal.reading.hierarchy.linear import LinearModel

LEAST_DATE = 0.2  # the chance of being an event's day, below which a date is not linked
_KEPT = 6
_HOPELESS = 0.05  # of the best phrase's chance, below which one is not worth cutting
_CERTAIN = 0.999

Chances = list[tuple[Span, float]]


class Choice(NamedTuple):
    span: Span
    chance: float  # that it is right; several wordings of one name may all be
    share: float  # of the odds of all the candidates, for those with these words


class DateLink(NamedTuple):
    date: DateSpan
    chance: float  # that these are an event's days
    names: list[Choice]  # the best first
    venues: list[Choice]


class NameCutter:
    """Cuts each phrase once."""

    def __init__(self, proposals: Proposals, model: LinearModel) -> None:
        self.proposals, self.model = proposals, model
        self._cut: dict[Span, tuple[Span, float]] = {}

    def cut(self, phrase: Span, chance: float) -> tuple[Span, float]:
        """The likeliest name in a phrase that holds one with this chance."""
        if phrase not in self._cut:
            cuts = ((each.span, self.model.score(each.features)) for each in self.proposals.cuts(phrase))
            self._cut[phrase] = max(cuts, key=lambda pair: pair[1])
        name, score = self._cut[phrase]
        return name, chance * probability(score)


def link_dates(proposals: Proposals, models: Models) -> list[DateLink]:
    weighed = []
    for at, date in enumerate(proposals.dates):
        chance = probability(models.date.score(proposals.date_features(at)))
        if chance >= LEAST_DATE:
            names, venues = proposals.options(date)
            weighed.append(Weighed(date, chance, _scores(names, models.name), _scores(venues, models.venue)))
    return choose(weighed, NameCutter(proposals, models.cut))


def _scores(options: list[Option], model: LinearModel) -> Scores:
    for span, _, _ in options:
        if span.score is None:
            span.score = model.score(span.features)
    return [(span, (span.score or 0) + model.score(features)) for span, _, features in options]


def choose(dates: list[Weighed], cutter: NameCutter) -> list[DateLink]:
    """A date with no candidate name is left out."""
    return [_link(each, cutter) for each in in_parallel(dates) if each.names]


def _link(weighed: Weighed, cutter: NameCutter) -> DateLink:
    """An event's name is never its venue too."""
    names = [(span, probability(score)) for span, score in weighed.names]
    venues = [(span, probability(score)) for span, score in weighed.venues]
    best = sorted(names, key=lambda pair: -pair[1])[:_KEPT]
    named = _ranked([cutter.cut(*pair) for pair in best if pair[1] >= best[0][1] * _HOPELESS])
    taken = key_of(named[0].span.text)
    others = [pair for pair in venues if key_of(pair[0].text) != taken or not taken]
    placed = _ranked(others)
    named[0] = named[0]._replace(span=_without_venue(named[0].span, placed[0].span))
    placed[0] = placed[0]._replace(span=in_facility(placed[0].span, others))
    return DateLink(weighed.date, weighed.chance, named, placed)


def _without_venue(name: Span, venue: Span) -> Span:
    """工作教室(北児童館), where that is where it is held."""
    stem = name.text.removesuffix(f"({venue.text})").removesuffix(f"/{venue.text}").rstrip()
    return replace(name, text=stem) if venue.line is name.line and 1 < len(stem) < len(name.text) else name


def _ranked(chances: Chances) -> list[Choice]:
    """Candidates with the same words pool their odds.

    The title is then quoted rather than a sentence, as its words tell whether the page is news of a change.
    """
    best: dict[str, tuple[Span, float]] = {}
    odds: dict[str, float] = defaultdict(float)
    for span, chance in sorted(chances, key=lambda pair: -pair[1])[: 2 * _KEPT]:
        key = key_of(span.text)
        first, most = best.setdefault(key, (span, chance))
        if span.role == "title" and first.line and first.line.is_sentence:
            best[key] = span, most
        odds[key] += chance / (1 - min(chance, _CERTAIN))
    total = sum(odds.values())
    choices = [Choice(span, chance, odds[key] / total) for key, (span, chance) in best.items()]
    return sorted(choices, key=lambda choice: -choice.share)[:_KEPT]
