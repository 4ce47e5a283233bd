"""What a heading, cell or line that stands over some dates is: a name, a place, one meeting, or a list."""

import re
from enum import Enum, auto
from typing import NamedTuple

from municipal.reading.events.words.names import MAX_NAME_LENGTH, clean_name
from municipal.reading.events.words.status import marked_status
from municipal.reading.events.words.topics import ends_as_event, last_event_word
from municipal.reading.events.words.venues import Venue, VenueWords, is_only_place, is_place, read_venue
from municipal.reading.events.words.vocabulary import (
    BRACKETED,
    WordGroups,
    memoised,
    without_brackets,
    without_mark,
    without_start,
)
from municipal.reading.text.lexicons import Endings, Lexicons
from municipal.records import Status


class TitleKind(Enum):
    EVENT = auto()  # holds an event word
    PLAIN = auto()  # may be a name, but nothing says so
    SLOGAN = auto()  # a sentence
    COLLECTION = auto()  # 11月の行事
    PLACE = auto()
    SESSION = auto()  # 第2回, 午後の部, 1月, or nothing at all


NAME_KINDS = (TitleKind.EVENT, TitleKind.PLAIN)
NAMING_KINDS = (*NAME_KINDS, TitleKind.SLOGAN)  # a slogan serves where there is no name

_ERA_YEAR = r"(?:令和|平成)?(?:\d{1,4}|元)年度?"
# 第2回, 2日目, Vol.3
SESSION_NUMBER = re.compile(
    r"[【(\[]?(?:第 ?(\d+|[一二三四五六七八九十]+) ?[回日部期弾講]目?|(\d+)[回日]目|[Vv][Oo][Ll]\.? ?(\d+))"
)
_SENTENCE_ENDS = ("ます", "です", "ません", "ませんか", "ましょう", "ください", "ました", "とは")
_VENUE_IN_BRACKETS = re.compile(r"\((?<=....)(?:会場|場所|於) ?: ?([^()]+)\)$")
_HELD_IN = re.compile(r"(?:in(?<![A-Za-z]in)|@) ?([^ A-Za-z]{3,20})$")
_OPEN_CLAUSE = re.compile(r".{20,}[^ぁ-ん](?:[をがに]|では)$")
_MONTHLY_ISSUE = re.compile(r"月号(?<=\d月号)")
# 婦人会館の講座, 中央図書館 1月の行事, 東山児童館 乳幼児のつどい
_AFTER_A_PLACE = re.compile(r"[の :]|\d{1,2}月|で(?![はもす])")
_ACRONYM = re.compile("[A-Z]{3}")
_ANNOUNCING = re.compile("を開催|参加者|受講[生者]")
_AT_A_PLACE = re.compile("in|@| at ")
_AFTER_A_NAME = re.compile("[ 「]")
_NO_SINGLE_PLACE = re.compile(r"[\d ・]")
_YEAR = re.compile(r"(?:令和|平成)?\d+年度? ?")


class Title(NamedTuple):
    name: str
    kind: TitleKind
    text: str
    segment: int | None = None
    status: Status = Status.SCHEDULED
    place: Venue | None = None  # the place that it names, alone or beside the name
    url: str | None = None
    ends_as_event: bool = False  # 親子ヨガ教室, but not 教室で待っています
    stands_out: bool = True  # False for a plain line, which may only describe the event
    is_topic: bool = False  # a theme, which names an event only where nothing else does


class TitleWords:
    def __init__(self, lexicons: Lexicons) -> None:
        words = WordGroups(lexicons, "name_parts")
        part = rf"{_ERA_YEAR}|\d{{1,2}}月|{SESSION_NUMBER.pattern}|{words.any('session')}|[\W_のA-Z\d]"
        self.session_part = re.compile(part)
        self.part_end = words.endings("part_end")
        self.collection = re.compile(rf"{words.any('collection')}(?:等|など| ?\d+面?|[ 第\d]+号)?$")
        self.kind_end = Endings([*words.words("kind"), "・", "、", "等", "など"])
        self.kinds = re.compile(rf"(?:^|[の・])(?:{words.any('kind')}[・、]?){{1,4}}(?:等|など)?$")


def read_title(text: str, segment: int | None, lexicons: Lexicons, *, url: str | None = None) -> Title:
    name, kind, status, place, is_event = _read(text, lexicons)
    place = place and Venue(place.name, place.address, segment, place.stated)
    return Title(name, kind, text, segment, status, place, url, is_event)


@memoised
def _read(text: str, lexicons: Lexicons) -> tuple[str, TitleKind, Status, Venue | None, bool]:
    name, status = clean_name(text, lexicons), marked_status(text, lexicons)
    if stated := _VENUE_IN_BRACKETS.search(name):
        name, kind, _, _, is_event = _read(name[: stated.start()], lexicons)
        return name, kind, status, read_venue(stated[1], None, lexicons), is_event
    kind = _kind(name, text, lexicons)
    place = _place_in(name, kind, lexicons)
    if (
        name.endswith("情報")
        and kind is TitleKind.COLLECTION
        and _kind(name[:-2], text, lexicons) is TitleKind.EVENT
    ):
        name, kind = name[:-2], TitleKind.EVENT
    if place and kind is not TitleKind.PLACE:
        name = name.removesuffix(f"({place.name})").removesuffix(f"【{place.name}】").strip()
        rest = name.removeprefix(f"{place.name}:").removeprefix(f"【{place.name}】").strip()
        name = rest if len(rest) > 5 else name
    return name, kind, status, place, ends_as_event(name, lexicons)


def _kind(name: str, text: str, lexicons: Lexicons) -> TitleKind:
    words = lexicons.derive(TitleWords)
    stem = (without_brackets(name) or name).rstrip("!?♪") or name
    if _is_session(stem, words, lexicons):
        return TitleKind.SESSION
    if len(name) > MAX_NAME_LENGTH:
        return TitleKind.SLOGAN
    event = last_event_word(stem, lexicons)
    is_event = event is not None and event[0] >= len(stem.rstrip("」』!会"))
    if words.kind_end.end(stem) and words.kinds.search(stem) and _is_bare_kind(stem, lexicons):
        return TitleKind.COLLECTION
    if not is_event and (words.collection.search(stem) or _MONTHLY_ISSUE.search(stem)):
        return TitleKind.COLLECTION
    has_event_word = last_event_word(name, lexicons) is not None
    if not has_event_word and len(stem) <= 12 and stem.endswith(lexicons.derive(VenueWords).area):
        return TitleKind.PLACE
    is_announced = text != name and _ANNOUNCING.search(without_mark(text).replace(name, ""))
    if not (is_announced or is_event) and _names_only_a_place(stem, event, lexicons):
        return TitleKind.PLACE
    if _is_slogan(name):
        return TitleKind.SLOGAN
    return TitleKind.EVENT if is_announced or has_event_word else TitleKind.PLAIN


def _is_session(stem: str, words: TitleWords, lexicons: Lexicons) -> bool:
    """第2回(午後の部), or a short heading such as 火曜コース."""
    at = 0
    while part := words.session_part.match(stem, at):
        at = part.end()
    if at == len(stem) and not _ACRONYM.search(stem):
        return True
    return (
        len(stem) <= 10 and words.part_end.end(stem) and not ends_as_event(stem.rpartition(" ")[0], lexicons)
    )


def _is_slogan(name: str) -> bool:
    is_sentence = name.rstrip("!?。♪").endswith(_SENTENCE_ENDS) or "。" in name[:-1]
    is_subtitle = name.startswith("～") and "～" not in name[1:-1]
    return is_sentence or is_subtitle or bool(_OPEN_CLAUSE.match(name))


def _names_only_a_place(stem: str, event: tuple[int, str] | None, lexicons: Lexicons) -> bool:
    """工作教室 中央公民館 and 講演会「まちの図書館」 are events; 体験学習センター is a place."""
    if not is_place(stem, lexicons) or _AT_A_PLACE.search(stem) or ends_as_event(stem, lexicons):
        return False
    return not (event and _AFTER_A_NAME.search(stem, event[0]))


def _is_bare_kind(stem: str, lexicons: Lexicons) -> bool:
    """講座 and 図書館の講座 head lists; 親子の講座 is a name."""
    owner = stem.rpartition("の")[0]
    return not owner or is_place(owner, lexicons) or owner.endswith("月")


def _place_in(name: str, kind: TitleKind, lexicons: Lexicons) -> Venue | None:
    if kind is TitleKind.COLLECTION and _is_facility(owner := name.rpartition("の")[0], lexicons):
        return Venue(owner, stated=False)  # みなとスタジアム若葉の催し
    if kind is TitleKind.PLACE:
        name = BRACKETED.sub(lambda found: "" if last_event_word(found[1], lexicons) else found[0], name)
        candidates = [name.removesuffix("会場") if is_place(name.removesuffix("会場"), lexicons) else name]
    else:
        candidates = _parts_that_may_be_places(name, lexicons)
    for candidate in candidates:
        if len(candidate) > 2 - candidate.endswith("館") and is_only_place(candidate, lexicons):
            venue = read_venue(candidate, None, lexicons)
            return venue and Venue(venue.name, venue.address, stated=False)
    return None


def _is_facility(owner: str, lexicons: Lexicons) -> bool:
    is_one_name = len(owner) < 20 and not _NO_SINGLE_PLACE.search(owner)
    return is_one_name and bool(lexicons.derive(VenueWords).long_facility.search(owner))


def _parts_that_may_be_places(name: str, lexicons: Lexicons) -> list[str]:
    parts: list[str] = BRACKETED.findall(name) + _HELD_IN.findall(name)
    if museum := lexicons.derive(VenueWords).museum.match(name):
        parts.append(museum[0])
    if name.endswith(")"):
        parts.append(without_brackets(name))
    for found in _AFTER_A_PLACE.finditer(name.partition("「")[0][:40]):
        parts.append(without_start(name[: found.start()], _YEAR))
    return parts
