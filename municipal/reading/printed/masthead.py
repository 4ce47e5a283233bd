"""What a newsletter says of itself: when it came out, and who publishes it."""

import re
from collections.abc import Sequence
from datetime import date

from municipal.reading.events.words.fields import Field
from municipal.reading.printed.layout.layout_words import ISSUE_NUMBER, LayoutWords
from municipal.reading.printed.layout.texts import Part, Table, Text, usual_size
from municipal.reading.printed.pieces import SIDE
from municipal.reading.segments.page_dates import Stamps
from municipal.reading.segments.segment_words import SegmentWords
from municipal.reading.text.lexicons import Lexicons

_LONGEST_STAMP = 50
_HEAD, _FOOT = 0.2 * SIDE, 0.06 * SIDE
_MONTH_ISSUE = re.compile(r"(?<=年)(\d\d?)月(?=号)")
_DAY = re.compile(r"\d ?[月/.] ?\d")
_MONTH = re.compile(r"(?<!\d)(1[0-2]|0?[1-9]) ?(?:月|がつ)(?! ?\d)")
_HOURS = re.compile(r"\d[時:]")
_OWNER = re.compile(".*[市区町村立]|")
_WORD_BREAK = re.compile(r"[ :/|【】()]|発行|TEL|[\d号日]{2,}")


def take_issue_date(pages: list[list[Part]], lexicons: Lexicons) -> tuple[date | None, list[list[Part]]]:
    """The day of issue, and the pages without the lines that give it, as it is no event's day."""
    stamps, words = lexicons.derive(Stamps), lexicons.derive(LayoutWords)
    days, kept = [], []
    for page in pages:
        texts = [part for part in page if isinstance(part, Text)]
        usual, dated = usual_size(texts), sum(bool(_DAY.search(text.folded)) for text in texts)
        taken = set()
        for text in _in_margins(texts, page):
            line = text.folded.replace(" ", "")
            bare = stamps.bare_day.fullmatch(line)
            is_dateline = (
                bare and not bare["weekday"] and text.size < 1.1 * usual and (dated > 1 or len(texts) > 40)
            )
            is_issue = len(line) < _LONGEST_STAMP and words.issue.search(line) and not _HOURS.search(line)
            is_small = text.size < usual and not 0.05 * SIDE < text.pieces[0].box.y < 0.95 * SIDE
            is_issue = is_issue or (
                is_small and stamps.day.search(line) and not re.search(r"\(.\)|まで", line)
            )
            if is_dateline or is_issue or stamps.find_alone(line):
                days.append(stamps.read(text.folded) or stamps.read(_MONTH_ISSUE.sub(r"\1月1日", line)))
                if (
                    _DAY.search(line)
                    and (days[-1] or len(line) < 12)
                    and not (text.level and words.masthead.match(line))
                ):
                    taken.add(text)
        kept.append([part for part in page if part not in taken])
    return next(filter(None, days), None), kept


def _in_margins(texts: list[Text], page: list[Part]) -> list[Text]:
    if not page:
        return []
    top, bottom = min(part.box.top for part in page), max(part.box.bottom for part in page)
    return [text for text in texts if text.box.top < top + _HEAD or text.box.bottom > bottom - _FOOT]


def halls_of(pages: Sequence[list[Part]], words: LayoutWords) -> list[str]:
    """Those that are named at the head or the foot of the first page, and as no venue. The largest first."""
    facility = words.lexicons.derive(SegmentWords).facility_end
    own = (
        text.folded
        for text in _margins_of_first(pages)
        if not (label := words.label(text.folded)) or label.field in (Field.CONTACT, Field.ORGANISER)
        if words.issue.search(text.folded) or not (_HOURS.search(text.folded) or words.is_dated(text.folded))
    )
    names = (word for text in own for word in _WORD_BREAK.split(text) if 3 < len(word) < 25)
    return list(dict.fromkeys(name for name in names if words.is_place(name) and facility.search(name)))


def _margins_of_first(pages: Sequence[list[Part]]) -> list[Text]:
    page = next(filter(None, pages), [])
    return sorted(_in_margins([part for part in page if isinstance(part, Text)], page), key=lambda t: -t.size)


def publisher(pages: Sequence[list[Part]], halls: list[str], words: LayoutWords) -> str:
    """The hall whose own newsletter or monthly programme this is."""
    texts = _margins_of_first(pages)
    mastheads = [found for text in texts if text.level and (found := words.masthead.match(text.folded))]
    for owner in (found["owner"].strip() for found in mastheads):
        if words.is_place(owner):  # 児童館だより does not say which
            fuller = (hall for hall in halls if hall.endswith(owner))
            return next((hall for hall in fuller if not _OWNER.fullmatch(hall.removesuffix(owner))), owner)
    is_issue = mastheads or any(ISSUE_NUMBER.search(text.folded) for text in texts)
    is_programme = any(
        isinstance(part, Table) and len(part.rows) > 4 for part in next(filter(None, pages), [])
    )
    return halls[0] if halls and (is_issue or is_programme) else ""


def month_of(page: list[Part]) -> int | None:
    """That of its largest words that name a month and no day, such as 1月号."""
    texts = sorted((part for part in page if isinstance(part, Text)), key=lambda text: -text.size)
    return next((int(found[1]) for text in texts if (found := _MONTH.search(text.folded))), None)
