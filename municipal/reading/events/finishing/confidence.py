"""Whether a draft is an event at all, and how sure its record is."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from municipal.reading.events.drafting.drafts import Basis, Draft
from municipal.reading.events.drafting.reading import Reading
from municipal.reading.events.layout.sections import Section, joined
from municipal.reading.events.words.fields import Field
from municipal.reading.events.words.phrases import ProseWords
from municipal.reading.events.words.titles import NAME_KINDS, NAMING_KINDS, Title, TitleKind
from municipal.reading.events.words.topics import REPORT, category_of
from municipal.reading.events.words.venues import Venue
from municipal.reading.events.words.vocabulary import QUOTED, WEEKDAY, without_mark
from municipal.records import YearSource

_ENOUGH_SIGNS = 3
_LEAD_LINES = 6
_HEAD_LENGTH = 6
_HELD_LIKE_EVENTS = ("job", "tender", "press")  # they too have an hour, a room and seats
_RECOUNTED = re.compile("ました|(?:われ|かれ|され)た。")
_INVITING = re.compile(
    "(?:開催|実施|募集)(?:いた)?します|行います|開きます|ください|ませんか|ましょう|終了|中止|延期"
)
_VISITOR_FIELDS = (Field.FEE, Field.CAPACITY, Field.ORGANISER)

_BY_FETCH_DATE = "the year rests on the fetch date alone"
_BY_PAGE_DATE = "the year is inferred from the page's date"
_FROM_A_SENTENCE = "its days are taken from a sentence"
GUESSED_DAYS = frozenset({_BY_FETCH_DATE, _BY_PAGE_DATE, _FROM_A_SENTENCE})


def is_event(draft: Draft, title: Title, reading: Reading) -> bool:
    """Dates are everywhere; an event needs several signs together, and no heading that says otherwise."""
    titles = [title, *reading.titles(draft.section)]
    for above in titles:
        topic = reading.topic(above.text)
        if topic == REPORT and _is_over(draft, reading):
            return False
        if topic and topic != REPORT and _is_off_topic(draft, title, above, topic, reading):
            return False
    if _is_recounted(draft, reading):
        return False
    if not draft.occurrences:
        return title.kind is TitleKind.EVENT and draft.basis is Basis.LABEL
    return len(list(islice(filter(None, _signs(draft, titles, reading)), _ENOUGH_SIGNS))) == _ENOUGH_SIGNS


def _signs(draft: Draft, titles: list[Title], reading: Reading) -> Iterator[object]:
    """Each sign of an event, true or false, the cheapest first."""
    title, section, is_labelled = titles[0], draft.section, draft.basis is Basis.LABEL
    yield is_labelled
    yield is_labelled and not section.in_table and title.kind in NAMING_KINDS
    yield draft.has_time
    yield draft.venue or any(other.place for other in titles)
    # 「はかる道具」 under the heading 企画展
    is_named = title.kind is TitleKind.EVENT or (
        QUOTED.match(without_mark(title.text)) and any(other.ends_as_event for other in titles)
    )
    yield is_named
    yield any(other.kind in (TitleKind.EVENT, TitleKind.COLLECTION) for other in titles)
    may_be_applying = (
        draft.basis is Basis.PERIOD and category_of(title.name, reading.lexicons) != "exhibition"
    )
    yield is_named and not may_be_applying and WEEKDAY.search(joined(draft.when))
    yield any(each.given.of_any(_VISITOR_FIELDS) for each in section.lineage[:2]) or _invites_visitors(
        draft, reading
    )
    yield draft.is_called_off or draft.moved_from


def _invites_visitors(draft: Draft, reading: Reading) -> bool:
    visitor = reading.lexicons.derive(ProseWords).visitor
    return draft.has_time and any(
        visitor.search(line.text) for line in draft.section.loose[:4] if draft.basis is Basis.BARE
    )


def _is_over(draft: Draft, reading: Reading) -> bool:
    return all(o.last_date <= reading.base.anchor for o in draft.occurrences)


def _is_recounted(draft: Draft, reading: Reading) -> bool:
    """Whether the page was written after the event, and tells how it went."""
    written = reading.base.page_date
    if not (written and draft.occurrences and draft.occurrences[0].start_date < written):
        return False
    is_past = _is_over(draft, reading) and all(o.last_date < written for o in draft.occurrences)
    return is_past and not draft.is_called_off and _tells_what_happened(draft.section)


def _is_off_topic(draft: Draft, title: Title, above: Title, topic: str, reading: Reading) -> bool:
    """Whether a title over the days, or their own, says that they are a closure, a tender or the like."""
    if draft.basis is Basis.LABEL and draft.has_time and topic not in _HELD_LIKE_EVENTS:
        if topic == "observance" or (draft.venue and draft.section.find(Field.CAPACITY)):
            return False
        # With an hour and a place, only the head of the title counts: 点検商法の断り方 is no 点検.
        if draft.venue and not reading.topic(above.name[-_HEAD_LENGTH:]):
            return False
    if reading.topic(title.name):
        return True
    # The events of a campaign week are events; the week itself is none.
    return title.kind is not TitleKind.EVENT and (topic != "observance" or above is title)


def _tells_what_happened(section: Section) -> bool:
    texts = [line.text for part in (section, *section.children[:1]) for line in part.loose[:_LEAD_LINES]]
    prose = "".join(texts + [fact.text for fact in section.facts if fact.field is not Field.CONTACT])
    return bool(_RECOUNTED.search(prose)) and not _INVITING.search(prose)


def weigh(draft: Draft, title: Title, venue: Venue | None) -> tuple[float, tuple[str, ...]]:
    """A confidence from 0 to 1, with each reason that lowered it. It only ranks; it is no probability."""
    years = frozenset([o.year_source for o in draft.occurrences])
    return _weigh(years, draft.basis, title.kind, venue.stated if venue else None, tuple(draft.doubts))


@lru_cache(maxsize=512)
def _weigh(
    years: frozenset[YearSource],
    basis: Basis,
    kind: TitleKind,
    is_venue_stated: bool | None,
    others: tuple[str, ...],
) -> tuple[float, tuple[str, ...]]:
    doubts = [
        (not years, 0.55, "its days are not settled"),
        (YearSource.FETCH_DATE in years, 0.2, _BY_FETCH_DATE),
        (YearSource.PAGE_DATE in years, 0.05, _BY_PAGE_DATE),
        (basis is Basis.PERIOD, 0.1, "its days are labelled only as a period"),
        (basis in (Basis.BARE, Basis.ITEM), 0.15, "its days have no label"),
        (basis is Basis.SENTENCE, 0.2, _FROM_A_SENTENCE),
        (kind is TitleKind.PLAIN, 0.1, "its name has no event word"),
        (kind not in NAME_KINDS, 0.25, "its name is a general heading"),
        (is_venue_stated is None, 0.1, "no venue was found"),
        (is_venue_stated is False, 0.05, "the venue is inferred"),
        *((True, 0.3, doubt) for doubt in dict.fromkeys(others)),
    ]
    confidence = 1.0
    for applies, cost, _ in doubts:
        confidence *= 1 - cost * applies
    return round(confidence, 2), tuple(reason for applies, _, reason in doubts if applies)
