"""Which of a page's lines an event's audience, cost and booking are read from."""

from typing import Any

from municipal.folding import fold
from municipal.reading.events.grouping import Draft
from municipal.reading.events.lines import Line
from municipal.reading.events.stretches import EventStretches, Stretch
from municipal.reading.events.words.fields import PLACE_FIELDS, Field
from municipal.reading.events.words.kinds import PhraseKind
from municipal.reading.events.words.numbering import Keys, numbered_items
from municipal.reading.events.words.vocabulary import key_of, overlap
from municipal.reading.facets import (
    Finding,
    Findings,
    Passage,
    PassageRole,
    decide,
    facet_hint,
    read_passages,
)
from municipal.reading.facets.terms import TermWords
from municipal.records import Quote

_TERMS = ("free", "booking")
_MAX_READ = 300  # lines of a stretch, for its facets
_FEW = 8  # events that share a sentence
_MARKS = 24  # characters beside a name on its line, such as 【無料】(3歳から)
_ROLES = {
    Field.AUDIENCE: PassageRole.AUDIENCE,
    Field.FEE: PassageRole.FEE,
    Field.CAPACITY: PassageRole.CAPACITY,
    Field.APPLY: PassageRole.APPLY,
}


class FacetReader:
    def __init__(self, stretches: EventStretches) -> None:
        self.stretches, self.sheet = stretches, stretches.sheet
        self._facets_in: dict[tuple[Stretch, Keys], Findings] = {}
        self._hint = self.sheet.lexicons.derive(facet_hint)
        self._words = self.sheet.lexicons.derive(TermWords)
        drafts = stretches.page.drafts
        self._heads = {above for each in drafts for link in each.links for above in link.date.line.ancestors}
        links = sorted(
            (link for each in drafts for link in each.links), key=lambda link: link.date.line.position
        )
        self._last_under = {link.names[0].span.line: link.date for link in links}
        self._heads.update(each.name.line for each in drafts if each.name.line)

    def read(self, draft: Draft, heads: list[Line]) -> tuple[dict[str, Any], list[Quote]]:
        line, document = draft.name.line, self.sheet.document
        is_own_line = line and not line.is_sentence and len(line.text) < 2 * len(draft.name.text) + _MARKS
        name = Passage(
            PassageRole.NAME,
            line.text if line and is_own_line else draft.name.text,
            segment=line.index if line else None,
        )
        setting = [Passage(PassageRole.TEXT, each.text, segment=each.index) for each in heads]
        setting += [
            Passage(PassageRole.TEXT, fold(text)) for text in (draft.venue.text, document.site_name) if text
        ]
        span, page = draft.links[0].date, self.stretches.page
        nearest_first = [page] if len(page.drafts) == 1 else list(self.stretches.around(span))
        if (
            line
            and not line.cell
            and not line.is_title
            and (last := self._last_under.get(line, span)) is not span
        ):
            # The details follow the last of its days.
            nearest_first.insert(1, next(self.stretches.around(last)))
        found = [self._findings(stretch, span.keys or draft.name.keys) for stretch in nearest_first]
        today, lexicons = self.sheet.base.reference, self.sheet.lexicons
        above = read_passages(setting[: len(heads)], today, lexicons)  # such as 小学生向け
        return decide(name, [*found, above], setting, today, lexicons)

    def _findings(self, stretch: Stretch, keys: Keys) -> Findings:
        if (stretch, keys) not in self._facets_in:
            lines = filter(self.is_own, filter(self._may_tell, stretch.lines[:_MAX_READ]))
            passages = [_passage(line, keys) for line in lines]
            found = read_passages(passages, self.sheet.base.reference, self.sheet.lexicons)
            if stretch.is_shared and not self.stretches.is_of_one_event:
                found = {name: each for name, each in found.items() if self._is_for_all(name, each, stretch)}
            self._facets_in[stretch, keys] = found
        return self._facets_in[stretch, keys]

    def _is_for_all(self, facet: str, found: Finding, stretch: Stretch) -> bool:
        """A sentence that several events stand under seldom gives their audience, or the terms of many."""
        is_meant = len(stretch.drafts) <= _FEW or self._words["every_one"].search(found.passage.text)
        return found.is_labelled or bool(is_meant and (facet in _TERMS or "が対象" in found.words))

    def _may_tell(self, line: Line) -> bool:
        return bool((line.label and line.field in _ROLES) or self._hint.search(line.text))

    def is_own(self, line: Line) -> bool:
        """What stands under 託児 is the crèche's, and under another notice's heading that notice's."""
        heads = [each.text for each in line.ancestors if not (each in self._heads or each.is_sentence)]
        if any(map(self._words["side"].match, (*heads[:2], line.label.word if line.label else ""))):
            return False
        if any(map(self._words["side_heading"].search, heads)):
            return False
        if self.stretches.is_of_one_event:
            return not (self._is_an_item(line) or any(map(self._heads_an_item, line.ancestors)))
        if not self.stretches.stretch_of(line).is_shared:
            return True
        others = (each for each in line.ancestors if each.stands_out and each not in self._heads)
        return all(self._words["for_all"].search(each.text) for each in others)

    def _is_an_item(self, line: Line) -> bool:
        """・自転車シミュレーター(小学生以上), in a festival's programme."""
        is_listed = line.mark and line.text.endswith(")") and not (line.tie == "own" or line.is_sentence)
        return bool(is_listed and line.field not in _ROLES and not (line.has_day or line in self._heads))

    def _heads_an_item(self, line: Line) -> bool:
        """A stall or a class within the page's one event has terms of its own."""
        if line in self._heads or line.label or not line.stands_out:
            return False
        name = self.stretches.page.drafts[0].name_key
        return self.sheet.kind(line) in (PhraseKind.EVENT, PhraseKind.EVENT_INSIDE) and not overlap(
            key_of(line.value), name
        )


def _passage(line: Line, keys: Keys) -> Passage:
    text, field = line.value if line.is_value else line.text, line.field
    if keys:
        text = "。".join(_numbered_part(sentence, keys) for sentence in text.split("。"))
    if not (line.label and field and line.is_value):
        above = line.label.word if line.label and line.tie == "under" else ""
        return Passage(PassageRole.TEXT, text if line.value else "", above, line.index)
    is_other = field in (*PLACE_FIELDS, Field.CONTACT, Field.ORGANISER, Field.ADDRESS, Field.CATEGORY)
    return Passage(
        _ROLES.get(field, PassageRole.OTHER if is_other else PassageRole.TEXT),
        text,
        line.label.word,
        line.index,
    )


def _numbered_part(sentence: str, keys: Keys) -> str:
    """Of 「(1)無料(2)500円」, an event with a number gets its own part."""
    if len(items := numbered_items(sentence)) < 2:
        return sentence
    return " ".join(sentence[item.start : item.end] for item in items if item.keys & keys)
