"""A page sets its notices alike, so what is plain for some of its dates decides for the others."""

import math
from collections import defaultdict
from typing import NamedTuple

from municipal.reading.events.features.dates import shape_of
from municipal.reading.events.spans.date_span import DateSpan
from municipal.reading.events.spans.phrases import Span

Scores = list[tuple[Span, float]]  # log odds


class Weighed(NamedTuple):
    date: DateSpan
    chance: float  # that these are an event's days
    names: Scores
    venues: Scores


class _Pull(NamedTuple):
    """The log odds that a candidate gains if all the other dates choose thus. Fitted on held-out sites."""

    parallel: float  # each its own, placed as this one is
    same: float  # this very one, above them all


_NAMES, _VENUES = _Pull(5.0, 2.0), _Pull(2.5, 0.0)
_CAUTION = 0.5  # dates that say nothing, so that one alone says less than many
_LEAST_SHARE = 0.01


def in_parallel(dates: list[Weighed]) -> list[Weighed]:
    """Dates that look alike pull one another's candidates."""
    peers: dict[object, list[Weighed]] = defaultdict(list)
    for each in dates:
        peers[shape_of(each.date), each.date.line.field, each.date.line.look].append(each)
    pulled = {}
    for alike in (each for each in peers.values() if len(each) > 1):
        names = _pulled(alike, [each.names for each in alike], _NAMES)
        venues = _pulled(alike, [each.venues for each in alike], _VENUES)
        for each, named, placed in zip(alike, names, venues, strict=True):
            pulled[each.date] = each._replace(names=named, venues=placed)
    return [pulled.get(each.date, each) for each in dates]


def _pulled(alike: list[Weighed], choices: list[Scores], pull: _Pull) -> list[Scores]:
    votes = [_votes(each, scores) for each, scores in zip(alike, choices, strict=True)]
    total: dict[object, float] = defaultdict(float)
    for own in votes:
        for key, vote in own.items():
            total[key] += vote
    voters = sum(each.chance for each in alike) + _CAUTION
    pulled = []
    for each, scores, own in zip(alike, choices, votes, strict=True):
        rescored = []
        for span, score in scores:
            place = _place(each.date, span)
            for_place, for_it = (
                (total.get(key, 0) - own.get(key, 0)) / (voters - each.chance)
                for key in (place, (place, span))
            )
            gain = pull.parallel * (for_place - for_it) + pull.same * for_it * place.is_above
            rescored.append((span, score + gain))
        pulled.append(rescored)
    return pulled


class _Place(NamedTuple):
    """How a candidate stands to its date, whatever its words."""

    looks: tuple[object, ...]
    side: int = 0
    is_above: bool = True


def _place(date: DateSpan, span: Span) -> _Place:
    line, at = span.line, date.line.position
    if line is None:
        return _Place((span.source,))
    column = line.cell.column if line.cell and line.cell.in_grid else None
    looks = span.role, span.source == "chunk", line.look, column
    side = (line.position > at) - (line.position < at)
    return _Place(looks, side, line.is_title or line in date.line.ancestors)


def _votes(voter: Weighed, scores: Scores) -> dict[object, float]:
    """A date's chance, shared out among its candidates and their places."""
    best = max((score for _, score in scores), default=0)
    odds = [math.exp(score - best) for _, score in scores]
    whole = sum(odds)
    votes: dict[object, float] = defaultdict(float)
    for (span, _), own in zip(scores, odds, strict=True):
        if own > _LEAST_SHARE:
            place = _place(voter.date, span)
            votes[place] += voter.chance * own / whole
            votes[place, span] += voter.chance * own / whole
    return votes
