"""What tells an event from a repeat or a programme item, and a right record from a wrong one."""

import math
from collections.abc import Iterator, Sequence

from municipal.reading.events.features.dates import shape_of
from municipal.reading.events.features.print import printed_record
from municipal.reading.events.features.words import bucket, step, wording
from municipal.reading.events.grouping import Draft
from municipal.reading.events.linking import Choice
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.words.kinds import kind_of
from municipal.reading.events.words.topics import not_event_topic
from municipal.reading.events.words.venues import is_place
from municipal.reading.events.words.vocabulary import key_of, overlap
from municipal.records import Event

_COMPARED = 12
_SUREST, _STEPS = 5, 3  # the log odds beyond which more says nothing, and the steps in each unit


def _doubt(name: str, chance: float) -> list[str]:
    """Log odds as one feature, once for each step that they fall short. Its weight is then their slope."""
    odds = math.log(max(chance, 0.01) / max(1 - chance, 0.001))
    return [f"doubt.{name}"] * round(_STEPS * max(_SUREST - odds, 0))


def _above(name: str, value: float, bounds: Sequence[float]) -> list[str]:
    """A number as one feature for each bound that it passes."""
    return [f"{name}>{bound}" for bound in bounds if value > bound]


def agreement(choices: list[Choice]) -> float:
    """The probability of the best candidate, and of those that are only a little longer or shorter."""
    best = key_of(choices[0].span.text)
    alike = (each for each in choices[1:] if overlap(best, key_of(each.span.text)))
    return choices[0].share + sum(each.share for each in alike) / 2


def _margins(draft: Draft, sheet: Sheet) -> list[str]:
    best = draft.links[0]
    return [
        "bias",
        *_doubt("date", best.chance),
        *_doubt("name", best.names[0].chance),
        *_doubt("name.rivals", min(agreement(link.names) for link in draft.links)),
        f"shape={shape_of(best.date)}",
        f"name.role={draft.name.role}",
        f"name.kind={kind_of(draft.name.text, sheet.lexicons)}",
        f"venue.role={draft.venue.role}",
    ]


def event_features(draft: Draft, drafts: list[Draft], sheet: Sheet) -> list[str]:
    date, name = draft.links[0].date, draft.name
    found = _margins(draft, sheet)
    found += [f"name.{each}" for each in wording(name.text) if each.startswith(("last", "has.pos"))]
    found += [
        f"rule.name={bool(not_event_topic(name.text, sheet.lexicons))}",
        f"drafts={bucket(len(drafts) - 1)} {name.role}",
    ]
    found += [f"hours={bool(date.schedule.slots)}", f"days={step(len(draft.days), (1, 2, 5, 40))}"]
    found += [f"name.source={name.source}", f"echoes={bucket(len(draft.echoes))}"]
    found += _doubt("venue", draft.links[0].venues[0].chance)
    relations = {each for other in draft.rivals for each in _beside(draft, other)}
    found += sorted(relations) or ["rivals=none"]
    if any(
        draft.days <= other.days and other.name.role == "title" and len(other.days) <= 4
        for other in draft.rivals
    ):
        found.append(f"rule.programme={name.role == 'title'} {draft.venue.line is not None}")
    backing = (
        each.share
        for other in draft.rivals
        if draft.days <= other.days and other.strength > draft.strength
        for each in draft.links[0].names
        if overlap(each.span.text, other.name.text)
    )
    found += _above("rule.backs-rival", max(backing, default=0), (0.05, 0.2))
    title = key_of(sheet.document.title)
    is_titled = overlap(key_of(name.text), title)
    others = [other for other in drafts[:_COMPARED] if other is not draft]
    found.append(f"titled={is_titled} {any(overlap(other.name_key, title) for other in others)}")
    namesakes = [other for other in others if other.name_key == draft.name_key]
    is_best = all(_likelihood(other) <= _likelihood(draft) for other in others)
    alike = sum(shape_of(other.links[0].date) == shape_of(date) for other in others)
    found += [
        f"best={is_best} {bucket(len(others))}",
        f"best.namesakes={is_best} {bucket(len(namesakes))}",
        f"best.alike={is_best} {bucket(alike)}",
    ]
    if surest := max((other.links[0].chance for other in namesakes), default=0):  # 当選発表, after the 日時
        found += _above("rule.weaker-namesake", surest - draft.links[0].chance, (0.1, 0.25, 0.5))
    found += _above(
        "weaker",
        max((other.links[0].chance for other in others), default=0) - draft.links[0].chance,
        (0, 0.1, 0.3, 0.5),
    )
    return _with_print(found, draft, sheet)


def _likelihood(draft: Draft) -> float:
    return draft.links[0].chance * draft.links[0].names[0].chance


def _beside(draft: Draft, other: Draft) -> Iterator[str]:
    days = (
        "same"
        if draft.days == other.days
        else "within"
        if draft.days < other.days
        else "around"
        if draft.days > other.days
        else "some"
    )
    if days == "within":
        days += "-short" if len(other.days) <= 4 else "-long"
    is_namesake = overlap(draft.name_key, other.name_key)
    venue = overlap(draft.venue_key, other.venue_key)
    is_stronger = other.strength > draft.strength
    heads_it = other.name.line in draft.links[0].date.line.ancestors or other.name.role == "title"
    yield f"rival={days} {is_namesake} {is_stronger}"
    yield f"rival.heads={days} {is_namesake} {heads_it} {other.name.role == 'title'}"
    yield f"rival.venue={days} {is_namesake} {venue} {is_stronger} {draft.venue.role == 'label'}"
    if draft.links[0].date is other.links[0].date:
        yield "rival.shares-date"


def confidence_features(draft: Draft, event: Event, chances: dict[Draft, float], sheet: Sheet) -> list[str]:
    """`chances` holds that of each of the page's events being one."""
    links, chance = draft.links, chances.get(draft, 0)
    found = _margins(draft, sheet)
    fields = (
        min(link.chance for link in links),
        min(link.names[0].chance for link in links),
        min(link.venues[0].chance for link in links),
    )
    found += [
        *_doubt("all", chance * math.prod(fields)),
        *_doubt("event", chance),
        *_doubt("venue", fields[2]),
    ]
    found += _doubt("venue.rivals", min(agreement(link.venues) for link in links))
    found.append(f"venue.place={is_place(draft.venue.text, sheet.lexicons)} {bool(draft.venue.text)}")
    if event.moved_from or event.warnings or any(each.status != "scheduled" for each in event.occurrences):
        found.append("changed")
    if draft.left_out:
        found.append("left-out")
    if any(link.date.schedule.unsettled for link in links):
        found.append("unsettled")
    if any(overlap(draft.name_key, other.name_key) for other in draft.rivals):
        found.append("namesake")
    if any(link.date.schedule.doubts for link in links):
        found.append("doubt")
    return _with_print(found, draft, sheet)


def _with_print(found: list[str], draft: Draft, sheet: Sheet) -> list[str]:
    if sheet.setting:
        found += printed_record(draft.links[0].date.line, draft.name, draft.venue, found, sheet.setting)
    return found
