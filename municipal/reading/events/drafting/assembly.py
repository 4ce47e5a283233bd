"""Drafts from the whole tree, section by section from the leaves up."""

from municipal.reading.events.drafting.drafts import Basis, Draft
from municipal.reading.events.drafting.inheriting import gather_strays, inherit
from municipal.reading.events.drafting.labelled import drafts_from_facts, may_give_days
from municipal.reading.events.drafting.programmes import combine
from municipal.reading.events.drafting.reading import Reading
from municipal.reading.events.drafting.unlabelled import unlabelled_drafts
from municipal.reading.events.layout.sections import Section
from municipal.reading.events.words.titles import TitleKind


def collect_drafts(root: Section, reading: Reading) -> list[Draft]:
    drafts = [draft for draft in _collect(root, reading) if draft.occurrences or draft.unsettled]
    if vague := [draft for draft in drafts if _may_only_introduce(draft)]:
        labelled = {day for draft in drafts if draft.basis is Basis.LABEL for day in draft.days()}
        introductions = {draft for draft in vague if draft.days() <= labelled}
        drafts = [draft for draft in drafts if draft not in introductions]
    for draft in drafts:
        inherit(draft, reading)
    if len({draft.section for draft in drafts}) == 1:
        gather_strays(drafts, root, reading)
    return drafts


def _may_only_introduce(draft: Draft) -> bool:
    """「13日に講演と演奏を行います」 may lead up to the labelled facts of that day."""
    if not draft.own_title or draft.basis is not Basis.SENTENCE:
        return False
    return not (draft.own_title.stands_out or draft.venue or draft.has_time or draft.is_called_off)


def _collect(section: Section, reading: Reading, is_under_days: bool = False) -> list[Draft]:
    loose = unlabelled_drafts(section, reading)
    # A place or hours with no days matter only where days stand beside or above them.
    has_use = section.facts and (is_under_days or loose or may_give_days(section.given))
    own = drafts_from_facts(section, section.given, reading) if has_use else []
    below: list[Draft] = []
    for child in section.children:
        below += _collect(child, reading, is_under_days or bool(own or loose))
    if not (own or loose):
        return below
    if loose and not any(draft.occurrences for draft in own):
        own = _best_unlabelled(own, loose, section, reading)
        taken = set(own)
        below = [draft for draft in loose if draft.own_title and draft not in taken] + below
    elif loose:
        below = [draft for draft in loose if _stands_apart(draft)] + below
    dated = [draft for draft in own if draft.occurrences]
    if not dated:
        return below if any(draft.occurrences for draft in below) else own + below
    return combine(section, dated, below, reading) if below else dated


def _best_unlabelled(own: list[Draft], loose: list[Draft], section: Section, reading: Reading) -> list[Draft]:
    """For a section with no labelled days: its bare dates, else the first sentence that speaks of it."""
    bare = [draft for draft in loose if draft.basis is Basis.BARE]
    if any(draft.occurrences for draft in bare):
        return bare + [d for d in loose if d.basis is Basis.SENTENCE and d.when[0].words.startswith("次回")]
    spoken = next((d for d in loose if d.basis is Basis.SENTENCE and _speaks_of(d, section, reading)), None)
    if spoken is None:
        return own or bare
    for given in own[:1] or bare[:1]:
        spoken.venue = given.venue or spoken.venue
        spoken.give_times(given.slots)
    paragraph = spoken.when[0].segment
    return [spoken] + [
        d for d in loose if d is not spoken and d.when[0].segment == paragraph and d.venue and not d.own_title
    ]


def _speaks_of(draft: Draft, section: Section, reading: Reading) -> bool:
    title = reading.title(section)
    named = draft.own_title
    return named is None or (
        title is not None and bool(title.name) and (named.name in title.name or title.name in named.name)
    )


def _stands_apart(draft: Draft) -> bool:
    """Beside labelled days, an unlabelled date is an event only with a name, and an hour or place."""
    named = draft.own_title is not None and draft.own_title.kind is TitleKind.EVENT
    return named and (draft.has_time or draft.venue is not None) and draft.basis is Basis.SENTENCE
