"""Labels give an event's values, not where the page says them. This finds the candidates that they mean."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from municipal.reading.events.features.paths import Path
from municipal.reading.events.proposals import Option, Proposals
from municipal.reading.events.sheet import states_a_day
from municipal.reading.events.spans.date_span import DateSpan
from municipal.reading.events.spans.phrases import Span
from municipal.reading.events.words.fields import DAY_FIELDS, Field
from municipal.reading.events.words.status import StatusWords
from municipal.research.events.labels import LabelledEvent, letters, venue_letters
from municipal.research.events.measures import has_days, is_accepted

# How well a candidate fits. One that is UNCLEAR teaches nothing.
UNCLEAR, WRONG, NEARLY, ACCEPTED, BEST = -1, 0, 1, 2, 3

_BY_TREE = {"foreign": 6, "beside-many": 2, "above-many": 1.5, "beside-one": 0.5}
_BY_ORDER = {"claimed": 4, "far": 2, "further": 2, "free": 1}
_BY_PLACE = {"other-key": 12, "other-cell": 12, "same-earlier": 3, "same-later": 3, "page": 3}
_FAR, _TOO_FAR = 12, 20
_AS_NEAR = 3


class Alignment:
    def __init__(self, proposals: Proposals, events: list[LabelledEvent]) -> None:
        self.events, self.sheet = _told_apart(events), proposals.sheet
        self.options = {date: proposals.options(date) for date in proposals.dates}
        self.cuts = cache(proposals.cuts)
        self._phrase_fit = cache(self._fit_of_phrase)
        self._owners = self._find_owners()
        self._outdated = self._find_outdated()
        if self._outdated:
            self._owners = dict.fromkeys(self._outdated, self.events)

    def verdict(self, date: DateSpan) -> bool | None:
        """Whether these are an event's days; None where the labels do not tell."""
        if self._outdated and (date in self._outdated or date.is_news):
            return date in self._outdated
        if date in self._owners:
            return any(date.days & event.when.days for event in self._owners[date]) or not date.days or None
        shares_a_day = any(date.days & event.when.days for event in self.events)
        if shares_a_day and not states_a_day(date.line):
            # A title or sentence that repeats the day adds nothing.
            is_echo = any(states_a_day(other.line) and other.days & date.days for other in self._owners)
            return False if is_echo else None
        may_be_old = self.sheet.lexicons.derive(StatusWords).moved.search(self.sheet.text) or not date.days
        is_labelled = date.line.field in DAY_FIELDS and date.line.is_value
        return None if shares_a_day or (is_labelled and self.events and may_be_old) else False

    def meant(self, date: DateSpan) -> list[LabelledEvent]:
        """The events of a date. The one event of a page owns every plain statement of its days."""
        required = [event for event in self.events if not event.optional]
        is_repeat = len(required) == 1 and date.days == required[0].when.days and self.verdict(date) is None
        return self._owners.get(date, required if is_repeat else [])

    def name_fits(self, date: DateSpan) -> list[int]:
        names, meant = self.options[date][0], self.meant(date)
        fits = [max((self._phrase_fit(each.span, event) for event in meant), default=WRONG) for each in names]
        return _nearest(
            names,
            fits,
            [
                0 if fit > NEARLY or each.span.role == "title" else _AS_NEAR
                for each, fit in zip(names, fits, strict=True)
            ],
        )

    def venue_fits(self, date: DateSpan) -> list[int]:
        venues, meant = self.options[date][1], self.meant(date)
        fits = [venue_fit(each.span, meant) for each in venues]
        return _nearest(venues, fits, [0] * len(venues))

    def _fit_of_phrase(self, span: Span, event: LabelledEvent) -> int:
        """A phrase from which the name must first be cut fits only nearly."""
        text = letters(span.text + "".join(span.longer))
        if not any(
            text[:2] in form or form[:2] in text or form[-2:] in text for form in map(letters, event.names)
        ):
            return WRONG
        if span.source == "qualified":  # a short tail on the heading's name would pass for that name
            return ACCEPTED if name_fit(span, [event]) >= ACCEPTED else WRONG
        if whole := name_fit(span, [event]):
            return max(whole, ACCEPTED)
        return NEARLY if any(name_fit(cut.span, [event]) for cut in self.cuts(span)) else WRONG

    def _find_owners(self) -> dict[DateSpan, list[LabelledEvent]]:
        """For each date, the events whose days the labels most likely took from it."""
        costs = {
            (date, event): self._cost(date, event)
            for date in self.options
            for event in self.events
            if _may_give(date, event)
        }
        least: dict[tuple[LabelledEvent, object], float] = {}
        for (date, event), cost in costs.items():
            for day in _in_any_year(date) or [None]:
                least[event, day] = min(cost, least.get((event, day), cost))
        claims = defaultdict(list)
        for (date, event), cost in sorted(costs.items(), key=lambda pair: pair[1]):
            if cost < _TOO_FAR and any(cost <= least[event, day] + 1 for day in _in_any_year(date) or [None]):
                claims[date].append(event)
        return {
            date: [each for each in events if each.names == events[0].names]
            for date, events in claims.items()
        }

    def _find_outdated(self) -> list[DateSpan]:
        """An event that a notice has moved is still read from its outdated 日時."""
        if len(self.events) != 1 or not self._owners or not all(date.is_news for date in self._owners):
            return []
        return [date for date in self.options if date.line.field is Field.WHEN and date.line.is_value]

    def _cost(self, date: DateSpan, event: LabelledEvent) -> float:
        names, venues = self.options[date]
        name = min(
            (_remoteness(each.path) for each in names if self._phrase_fit(each.span, event)), default=_FAR
        )
        placed = (each for each in venues if venue_fit(each.span, [event]))
        venue = min((_remoteness(each.path) for each in placed), default=_FAR / 2)
        line = date.line
        look = (
            0
            if line.field in DAY_FIELDS and line.is_value
            else 2
            if states_a_day(line)
            else 7
            if line.is_value
            else 4
        )
        is_whole = len(date.days) == len(event.when.days) or has_days(event.when, date.days)
        return name + venue + look + (0 if is_whole else 6 if event.when.has_period else 1)


def _told_apart(events: list[LabelledEvent]) -> list[LabelledEvent]:
    """A name that two events at one venue both accept would make them one record."""
    uses = Counter((name, each.venues[:1], each.status) for each in events for name in set(each.names))
    own = ([name for name in each.names if uses[name, each.venues[:1], each.status] < 2] for each in events)
    return [replace(each, names=tuple(names) or each.names) for each, names in zip(events, own, strict=True)]


def _in_any_year(date: DateSpan) -> set[tuple[int, int]]:
    return {(day.month, day.day) for day in date.days}


def _may_give(date: DateSpan, event: LabelledEvent) -> bool:
    """The year is left out, as a page that is joined to another may lose it."""
    own, labelled = date.days, event.when.days
    if not (own and labelled):
        return not own and not labelled
    has_same_ends = (min(own), max(own)) == (min(labelled), max(labelled))
    return has_same_ends or _in_any_year(date) <= {(day.month, day.day) for day in labelled}


def _remoteness(path: Path) -> float:
    tree, _, order = path.standing.partition(" ")
    if not order:
        return _BY_PLACE.get(tree, 0)
    by_order = 0 if tree.startswith("above") else _BY_ORDER.get(order, 0)
    return _BY_TREE.get(tree, 0) + by_order + 0.2 * path.distance


def _nearest(options: Sequence[Option], fits: list[int], handicaps: Sequence[float]) -> list[int]:
    """The right words in another event's notice are right only by chance."""
    costs = [_remoteness(each.path) + extra for each, extra in zip(options, handicaps, strict=True)]
    least = min((cost for cost, fit in zip(costs, fits, strict=True) if fit), default=0)
    return [
        UNCLEAR if fit and cost >= least + _AS_NEAR else fit for cost, fit in zip(costs, fits, strict=True)
    ]


def name_fit(span: Span, events: Sequence[LabelledEvent]) -> int:
    return max((_fit(letters(span.text), list(map(letters, each.names))) for each in events), default=WRONG)


def venue_fit(span: Span, events: Sequence[LabelledEvent]) -> int:
    forms = (list(map(venue_letters, each.venues or [""])) for each in events)
    text = venue_letters(span.text)
    fits = (
        _fit(text, accepted) or (NEARLY if span.kind == "room" and accepted[0].endswith(text) else WRONG)
        for accepted in forms  # the facility is put before a room afterwards
    )
    return max(fits, default=WRONG)


def _fit(text: str, forms: list[str]) -> int:
    if text in forms:
        return BEST if text == forms[0] else ACCEPTED
    return NEARLY if text and is_accepted(text, forms) else WRONG
