"""Which of the titles above some days names their event."""

import re
from collections import defaultdict

from municipal.folding import identity_key
from municipal.reading.dates import mentions_date
from municipal.reading.events.drafting.drafts import Basis, Draft
from municipal.reading.events.drafting.reading import Reading
from municipal.reading.events.layout.sections import Section
from municipal.reading.events.words.phrases import ProseWords, name_in_sentence, without_dates
from municipal.reading.events.words.titles import (
    NAME_KINDS,
    NAMING_KINDS,
    SESSION_NUMBER,
    Title,
    TitleKind,
    read_title,
)
from municipal.reading.events.words.venues import Venue, is_place, is_room
from municipal.reading.events.words.vocabulary import QUOTED, sentences

_ENDS_AS_EVENT = 4
_LONG_TITLE = 45
_LEAD_LINES = 5
_BETWEEN_PARTS = re.compile("[～「」]")
_CALL_END = re.compile(r"(?:[おこごそとのぼもよろ]う|[にをへでもはが]|など|[!?])$")

Chain = list[tuple[Title, Section | None]]


def choose_titles(drafts: list[Draft], reading: Reading) -> dict[Draft, Title]:
    chains = {draft: _chain(draft, reading) for draft in drafts}
    names_under: dict[Section | None, set[str]] = defaultdict(set)
    for draft, chain in chains.items():
        if chain:
            for section in draft.section.lineage:
                names_under[section].add(chain[0][0].name)
    _give_page_title(chains)
    titles = {}
    for draft, chain in chains.items():
        title = _choose(chain, names_under, reading) if chain else _last_resort(draft, reading)
        if title and not draft.section.in_table and (title.kind not in NAME_KINDS or _is_call(title)):
            title = _announced(draft, title, reading) or title
        if title:
            titles[draft] = title
    return titles


def _give_page_title(chains: dict[Draft, Chain]) -> None:
    """Where no days go by the event in the page's title, those under a heading that names none are its."""
    firsts = [chain for chain in chains.values() if chain]
    if any(len(chain) == 1 for chain in firsts) or len(firsts) < 2:
        return
    (first, _), (page_title, top) = firsts[0][0], firsts[0][-1]
    is_page_event = page_title.ends_as_event and top and not top.parent
    if is_page_event and len(first.name) < 6 and _overlap(first.name, page_title.name) > 0.5:
        for chain in firsts:
            if chain[0][0] is first:
                del chain[0]  # 慰霊式典 under the title 大火犠牲者慰霊式
        return
    unnamed = [chain for chain in firsts if chain[0][0].kind is not TitleKind.EVENT]
    if len({chain[0][0].name for chain in unnamed}) == 1 and unnamed[0] is firsts[0] and len(unnamed[0]) == 2:
        page_title, section = unnamed[0][-1]
        is_long = any(
            o.end_date for draft, chain in chains.items() if chain is unnamed[0] for o in draft.occurrences
        )
        if page_title.ends_as_event and section and not section.parent and is_long:
            for chain in unnamed:
                del chain[0]


def _chain(draft: Draft, reading: Reading) -> Chain:
    """The titles that could name it, innermost first, each with its section."""
    chain: Chain = []
    for section in (None, *draft.section.lineage):
        title = reading.title(section) if section else draft.own_title
        if title is None or not title.name:
            continue
        if title.kind in NAMING_KINDS:
            chain.append((title, section))
        elif section in (None, draft.section) and _is_a_name_after_all(title, draft, reading):
            chain.append((title._replace(kind=TitleKind.PLAIN, place=None), section))
    return chain


def _is_a_name_after_all(title: Title, draft: Draft, reading: Reading) -> bool:
    """子育てイベント or おはなしの家 is one, directly over its own 日時 and 場所."""
    if draft.basis < Basis.PERIOD or title.is_topic:
        return False
    if title.kind is TitleKind.COLLECTION:
        return len(title.name) > 5 and draft.section.parent is not None
    return title.kind is TitleKind.PLACE and bool(
        draft.venue and not _same_place(title.name, draft.venue, reading)
    )


def _same_place(name: str, venue: Venue, reading: Reading) -> bool:
    key, venue_key = identity_key(name), identity_key(venue.name)
    return (
        key in venue_key
        or venue_key in key
        or is_room(venue.name, reading.lexicons)
        or not is_place(name, reading.lexicons)
        or name.endswith("会場")
    )


def _choose(chain: Chain, names_under: dict[Section | None, set[str]], reading: Reading) -> Title:
    best = chain[0][0]
    for title, section in chain[1:]:
        if reading.topic(title.name):
            break
        names_the_series = title.kind is TitleKind.EVENT and _is_one_meeting(best)
        has_one_event, is_top = len(names_under[section]) == 1, not (section and section.parent)
        if names_the_series or (has_one_event and _outer_is_better(best, title, is_page_title=is_top)):
            best = title
    return best


def _is_one_meeting(title: Title) -> bool:
    """A theme, a slogan or 第2回…, which a course's name above it would replace."""
    if title.is_topic or title.kind is TitleKind.SLOGAN:
        return True
    return bool(SESSION_NUMBER.match(title.name)) and _merit(title) < _ENDS_AS_EVENT


def _outer_is_better(inner: Title, outer: Title, *, is_page_title: bool) -> bool:
    """Which of two titles over one and the same event is its name."""
    if outer.kind is TitleKind.SLOGAN:
        return False
    inner_key, outer_key = identity_key(inner.name), identity_key(outer.name)
    if inner_key in outer_key:
        return not inner.ends_as_event or (len(inner_key) < 12 and len(outer.name) < _LONG_TITLE)
    if not inner.stands_out and outer.stands_out:
        return outer.kind is TitleKind.EVENT or not is_page_title or not inner.ends_as_event
    if not is_page_title:
        return _merit(outer) > _merit(inner) and outer_key not in inner_key
    # A page about one event is nearly always titled after it.
    if _merit(inner) == _ENDS_AS_EVENT:
        is_same_thing = outer_key in inner_key or len(inner_key) < 8 or _overlap(inner_key, outer_key) > 0.3
        return _merit(outer) == _ENDS_AS_EVENT and is_same_thing and len(outer.name) < _LONG_TITLE
    return outer.kind is TitleKind.EVENT or _merit(outer) >= _merit(inner)


def _overlap(name: str, other: str) -> float:
    """The share of a name's pairs of characters that the other has too."""
    pairs = [name[at : at + 2] for at in range(len(name) - 1)]
    return sum(pair in other for pair in pairs) / max(len(pairs), 1)


def _is_call(title: Title) -> bool:
    parts = [part for part in _BETWEEN_PARTS.split(title.name) if len(part) > 2]
    return bool(parts) and all(_CALL_END.search(part, len(part) - 2) for part in parts)


def _merit(title: Title) -> int:
    """A noun phrase beats a call such as 冬を楽しもう!, and one that ends in an event word beats all."""
    if title.kind is TitleKind.SLOGAN:
        return 0
    is_call = _is_call(title)
    if title.kind is not TitleKind.EVENT:
        return 1 if is_call else 2
    return 2 if is_call else _ENDS_AS_EVENT - (not title.ends_as_event)


def _announced(draft: Draft, named: Title | None, reading: Reading) -> Title | None:
    """Under a title that is only a call or a rubric, the name in a sentence such as 「…」を開催します."""
    for line in draft.section.loose[:_LEAD_LINES] if draft.section.parent else ():
        if not line.is_sentence and len(line.text) < _LONG_TITLE and not mentions_date(line.text):
            title = read_title(line.text, line.index, reading.lexicons)
            if title.ends_as_event or (title.kind in NAMING_KINDS and QUOTED.fullmatch(line.text)):
                return title if not named or named.kind not in NAMING_KINDS else None
    for section in draft.section.lineage[: 1 if draft.section.mark else 2]:
        for line in section.loose[:_LEAD_LINES]:
            for sentence in filter(
                reading.lexicons.derive(ProseWords).object_end.search, sentences(line.text)
            ):
                rest = without_dates(sentence, reading.schedule(sentence, section))
                title = read_title(
                    name_in_sentence(rest, reading.lexicons) or "", line.index, reading.lexicons
                )
                if title.ends_as_event and len(title.name) > 4:
                    return title
    return None


def _last_resort(draft: Draft, reading: Reading) -> Title | None:
    titles = [title for title in reading.titles(draft.section) if title.name]
    return next((title for title in titles if title.kind is TitleKind.COLLECTION), None) or next(
        (title for title in titles if title.kind is TitleKind.PLACE), None
    )
