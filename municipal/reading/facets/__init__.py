"""Whom an event is for, whether it is free and whether one must sign up, each with the words that say so."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from municipal.folding import fold
from municipal.reading.facets.ages import AgeWords
from municipal.reading.facets.audience import audience_by_name, read_audience
from municipal.reading.facets.passages import Finding, Findings, Passage, PassageRole
from municipal.reading.facets.terms import TermWords, read_booking, read_cost
from municipal.reading.text.lexicons import Lexicons, any_of
from municipal.records import Details, Event, Quote

__all__ = [
    "Finding",
    "Findings",
    "Passage",
    "PassageRole",
    "decide",
    "facet_hint",
    "read_passages",
    "with_facets",
]

_LABELLED = (PassageRole.AUDIENCE, PassageRole.FEE, PassageRole.APPLY)


def facet_hint(lexicons: Lexicons) -> re.Pattern[str]:
    """What an unlabelled passage must hold to give any facet."""
    terms = lexicons.derive(TermWords).words("free", "applying", "walk_in", "sign_up")
    return re.compile(any_of([*"円¥\\", *terms, *lexicons.derive(AgeWords).signs]))


def read_passages(passages: Sequence[Passage], today: date, lexicons: Lexicons) -> Findings:
    """What one stretch of a page says."""
    hint = lexicons.derive(facet_hint)
    if not (passages := [each for each in passages if each.role in _LABELLED or hint.search(each.text)]):
        return {}
    found = read_audience(passages, today, lexicons)
    terms = {"free": read_cost(passages, lexicons), "booking": read_booking(passages, lexicons)}
    return found | {facet: finding for facet, finding in terms.items() if finding}


def decide(
    name: Passage, stretches: Sequence[Findings], setting: Sequence[Passage], today: date, lexicons: Lexicons
) -> tuple[dict[str, Any], list[Quote]]:
    """The facets of an event. Its `stretches` come the most particular first; `setting` is where it stands.

    Only what stands under a label of its own beats what its name says.
    """
    chosen: dict[str, Finding] = {}
    own = {facet: each for findings in stretches[:1] for facet, each in findings.items() if each.is_labelled}
    for findings in (own, read_passages([name], today, lexicons), *stretches):
        chosen = findings | chosen
    if "children" not in chosen and (implied := audience_by_name(name, setting, lexicons)):
        chosen["children"] = implied
    stated = {facet: each for facet, each in sorted(chosen.items()) if each.value is not None}
    quotes = [Quote(facet, each.words, each.passage.segment) for facet, each in stated.items()]
    return {facet: each.value for facet, each in stated.items()}, quotes


def with_facets(event: Event, today: date, lexicons: Lexicons) -> Event:
    """For a record that has only its fields to go by, such as a calendar's entry. What it has, it keeps."""
    said = event.details
    texts = {
        PassageRole.AUDIENCE: said.audience,
        PassageRole.FEE: said.fee,
        PassageRole.CAPACITY: said.capacity,
    }
    passages = [Passage(role, fold(text)) for role, text in texts.items() if text]
    setting = [Passage(PassageRole.TEXT, fold(text)) for text in (event.venue, said.category) if text]
    name = Passage(PassageRole.NAME, fold(event.name))
    values, quotes = decide(name, [read_passages(passages, today, lexicons)], setting, today, lexicons)
    new = {facet: value for facet, value in values.items() if getattr(said, facet) is None}
    details: Details = replace(said, **new)
    return replace(event, details=details, evidence=(*event.evidence, *(q for q in quotes if q.field in new)))
