"""Venues: which words name a place, and the place apart from its address and directions."""

import re
from typing import NamedTuple

from municipal.reading.events.words.topics import last_event_word
from municipal.reading.events.words.vocabulary import (
    BRACKETED,
    QUOTED,
    WordGroups,
    memoised,
    without_brackets,
    without_mark,
    without_start,
)
from municipal.reading.text.lexicons import Lexicons, any_of

ONLINE = "オンライン"
MAX_VENUE_LENGTH = 80
_NUMBER = r"[\d一二三四五六七八九十]+"
# 大橋二丁目16番21号, 柳沢町812-3, 大字鏡218, 中央区磯上通6
_ADDRESS = re.compile(
    rf"〒|{_NUMBER}丁目|\d番地?(?![教会研])|\d-\d|\dの\d|大字|"
    r"[町村字通台条]\d+(?![\d階号Ff・])|^\S{1,6}[市区郡]\S{1,10}[町村]$"
)
_LOT = re.compile(r"[一-鿿]{2,6}(?<![館場棟])(?!20\d\d)\d{2,4}")  # 汐郷1180
_PHONE_OR_NOTE = re.compile(
    r"[※*]|\(注[意記釈]?\d?\)|☎|℡|https?:|。|"
    + "|".join(rf"{word}[ :番\d]" for word in ("電話", "TEL", "Tel", "郵便番号", "住所", "所在地"))
)
# 3階, 第2, ホールA: what may follow the word that ends a place's name
_TRAILING = re.compile(r"(?:[ A-Z\d・]|内|前|ほか|他|など|等|[東西南北]側|付近|隣|横){1,8}$")
_TRAILING_END = re.compile(r"[ A-Z\d・内前か他ど等側近隣横]")
_OPENING = re.compile(
    "(?:【[^】]{0,3}[問申][^】]{0,4}】|全て|すべて|いずれも|各回とも|両日とも|全回|会場は|場所は|於 ?)+、?"
    "|.{0,6}記載[がの]ない.{1,6}?は、?"
    "|(?i:in|at) ?(?![ -~])|[にはでの](?![ぁ-ん])"
)
_LEADING_TIME = re.compile(
    r"(?:[\d月]{1,5}日(?:\([^)]{1,5}\))? ?)?"
    r"(?:午[前後])?\d{1,2}(?:時(?:\d{1,2}分|半)?|:\d\d)(?:に|までに)?[ 、]*"
)
_OF_A_PART = re.compile(r"([^:(.]{2,6}?)(?:会場)?(?::|\.\.\.) ?")  # 第1会場:, 展示の部...
_BREAKING_UP = re.compile("、[^、]*解散$")
_TRAILING_SCHEDULE = re.compile(
    r"[ 、,](?:いずれも|¥|[\d,]+円|毎[週月]|午[前後]\d|\d{1,2}(?:時|:\d\d)"
    r"|\w{0,3}無料|\w{2,3}不要|駐車場(?:あり|なし|[有無\d])).*"
)
_ANY_PLACE = "同(?:所|会場|上|$)|.{0,5}と同じ(?:です)?$"
_LETTERS = re.compile(r"(?<=[^ -~])[ A-Z\d・,]+$")
_PARTICLE = re.compile("[をがはでに、]|の[ァ-ヶ一-鿿]{2,}$")
_BUILDING_AND_FLOOR = re.compile(r"(?!本館|地下)\D{3,}\d階")
_PHONE_END = re.compile(r"\d{3}$")
# 公民館で, 駅前に集合, 文化会館にて開催します
_PREDICATE = re.compile(
    r"(?:で|にて|です|となります|(?: |(?<=\)))スタート(?:・ゴール|・フィニッシュ)?"
    r"| に?集合(?:・(?:出発|解散))?|に集合"
    r"|[へに](?:直接)?お越しください|集合|で(?:開催|実施|行い)\S*|にて(?:開催|実施|行い)\S*)$"
)
_AND_OTHERS = re.compile("(?<=...)(?:ほか(?:.{1,2}内各所)?|など|(?<!の)他|(?<![高中初])等)$")
_TERMS = re.compile(r"無料|\d[円人名組歳]|定員|先着|抽選|生まれ")
_POLITE = re.compile("ま[すせ]|ました|ください")


class Venue(NamedTuple):
    name: str
    address: str | None = None


class VenueWords:
    def __init__(self, lexicons: Lexicons) -> None:
        words = WordGroups(lexicons, "venue_words")
        facility = words.words("facility", "public")
        self.common_nouns = frozenset(words.words("facility", "public", "room"))
        self.place, self.room = words.endings("facility", "public", "room"), words.endings("room")
        self.hall = re.compile(rf"(?:第\d)?{words.any('hall_kind')}?{words.any('hall')}")
        # 3階 わくわくラボ, 本館2階 ホール, 当館講堂, 展示室A・B
        self.own = re.compile(f"{words.any('own')}の? ?(?!および|及び|周辺|[、・])")
        self.floor = re.compile(rf"{words.any('own', 'wing')}|(?:(?:B|地下)?\d{{1,2}} ?[階F]|B\d)(?![a-z])")
        self.not_place = words.endings("not_place")
        self.site_end = re.compile(rf"[ の]?{words.any('site_end')}+$")
        self.nearby = re.compile(rf"[^(「]{{0,20}}?{words.any('nearby')}(?=...)")
        # 同センター; 同 and 同所 are any place
        self.same = re.compile(f"[同当]({any_of(self.common_nouns - {'所', '場', '会場'})})|{_ANY_PLACE}")
        self.leading = words.words("leading")
        self.vague, self.shared = words.words("vague"), words.words("shared")
        self.government = re.compile(f"{words.any('government')}$")
        self.heads_a_place = words.words("before_name")
        self.area = words.words("area")
        self.facility_anywhere = re.compile(any_of(word for word in facility if word not in "場所林浜池庫"))
        self.long_facility = re.compile(
            any_of(
                [*words.words("public"), *(word for word in facility if len(word) > 3 or word[2:] == "館")]
            )
        )
        self.public = words.anywhere("public")
        self.online = re.compile(rf"(?:自宅\W?)?{words.any('online')}")
        self.held_online = re.compile(
            rf"{words.any('online')}[ )】]?[一-鿿]{{0,4}}{words.any('held_online')}"
        )
        self.or_online = re.compile(rf"(?:[ 、/]|または|及び|および|もしくは)+[【(]?{words.any('online')}.*")
        self.none, self.remark = words.anywhere("none"), words.anywhere("remark")
        self.note = WordGroups(lexicons, "prose_words").words("note")


@memoised
def is_place(text: str, lexicons: Lexicons) -> bool:
    """Whether a folded phrase ends as the name of a facility or room does."""
    if len(text) > MAX_VENUE_LENGTH or "。" in text:
        return False
    words = lexicons.derive(VenueWords)
    text = without_brackets(text)
    if _ends_as_place(text, words):
        return True
    if _TRAILING_END.match(text[-1:]) and _ends_as_place(_TRAILING.sub("", text), words):
        return True
    if text.endswith("」") and _ends_as_place(text.partition("「")[0].strip(), words):  # 市民会館「さくら」
        return True
    if len(text) < 16 and text.startswith(words.leading) and not _PARTICLE.search(text, 2):
        return not last_event_word(text, lexicons)
    return bool(words.online.fullmatch(text))


def _ends_as_place(stem: str, words: VenueWords) -> bool:
    if len(stem) < 2 or not words.place.end(stem) or words.not_place.end(stem):
        return False
    return not stem.endswith("教室") or any(map(str.isdecimal, stem[-5:]))  # 第2教室, but not 工作教室


def is_only_place(text: str, lexicons: Lexicons) -> bool:
    """A place, and not also the name of an event, as 子育て広場 is."""
    if not is_place(text, lexicons):
        return False
    event = last_event_word(text, lexicons)
    return not (event and event[0] >= len(text))


@memoised
def is_room(text: str, lexicons: Lexicons) -> bool:
    """Whether it names only a room, such as 2階会議室 or 大ホール, and no building."""
    words = lexicons.derive(VenueWords)
    text = _LETTERS.sub("", without_brackets(text))
    if words.hall.fullmatch(text) or (words.floor.match(text) and not words.public.search(text, 1)):
        return True
    if len(text) > 12 or not words.room.end(text):
        return False
    return not (_BUILDING_AND_FLOOR.match(text) or words.facility_anywhere.search(text[:-1]))


def bare_room(text: str, lexicons: Lexicons) -> str:
    """A room as it follows its facility's name, without 当館; "" if it is none, or names its building."""
    words = lexicons.derive(VenueWords)
    if not is_room(text, lexicons) or any(map(words.facility_anywhere.search, BRACKETED.findall(text))):
        return ""
    return without_start(text, words.own) or text


def is_note(text: str, lexicons: Lexicons) -> bool:
    return text.startswith(lexicons.derive(VenueWords).note)


def read_venue(text: str, lexicons: Lexicons) -> Venue | None:
    """The venue that one folded line names, with the address that it gives beside it."""
    found = _name_and_address(text[: 4 * MAX_VENUE_LENGTH], lexicons)
    return Venue(*found) if found else None


@memoised
def _name_and_address(text: str, lexicons: Lexicons) -> tuple[str, str | None] | None:
    words = lexicons.derive(VenueWords)
    text = without_start(without_mark(text), words.nearby)
    if text.startswith(words.note):
        return None
    if words.online.match(text):
        return ONLINE, None
    text = without_start(words.or_online.sub("", without_start(text, _OPENING)), _LEADING_TIME)
    if (
        (part := _OF_A_PART.match(text))
        and is_place(text[part.end() :], lexicons)
        and not is_place(part[1], lexicons)
    ):
        text = text[part.end() :]
    text = _TRAILING_SCHEDULE.sub("", _BREAKING_UP.sub("", text))
    addresses: list[str] = []

    def kept(found: re.Match[str]) -> str:
        street = found[1].partition(" ")[0]  # a building may follow it
        if any(_ADDRESS.search(part) and not is_place(part, lexicons) for part in (found[1], street)):
            addresses.append(_PHONE_OR_NOTE.split(found[1].removeprefix("住所:"))[0].strip(" 、"))
            return " "
        return " " if words.remark.search(found[1]) or _PHONE_END.search(found[1]) else found[0]

    name = _PHONE_OR_NOTE.split(text, maxsplit=1)[0]
    if name.count("(") > name.count(")"):
        name = _PHONE_OR_NOTE.split(BRACKETED.sub(kept, text))[0].partition("(")[0]
    name = _without_address(BRACKETED.sub(kept, name), addresses, lexicons)
    name = _AND_OTHERS.sub("", _PREDICATE.sub("", name)).strip(" 、:,")
    while _names_nothing(name, words, lexicons):  # 体育館 地図はこちら
        name = name.rpartition(" ")[0]
        if not words.facility_anywhere.search(name):
            return None
    name = name[1:-1] if QUOTED.fullmatch(name) or (name[0] != "(" and BRACKETED.fullmatch(name)) else name
    return name.replace("~", "～"), addresses[0] if addresses else None


def _names_nothing(name: str, words: VenueWords, lexicons: Lexicons) -> bool:
    """A dash, a sentence, or words such as 未定 and 下記のとおり."""
    bare = without_brackets(name)
    is_vague = words.none.search(bare) and not is_place(words.none.sub("_", name), lexicons)
    is_empty = name == "なし" or not name.strip("-ー ") or len(name) > MAX_VENUE_LENGTH
    return bool(is_empty or is_vague or _POLITE.search(name) or _TERMS.search(bare))


def is_address(text: str, lexicons: Lexicons) -> bool:
    return bool(_ADDRESS.search(without_brackets(text) or text)) and not is_place(text, lexicons)


def _without_address(text: str, addresses: list[str], lexicons: Lexicons) -> str:
    pieces = text.split()
    street = [piece for piece in pieces if is_address(piece, lexicons) or _LOT.fullmatch(piece)]
    if street and len(street) < len(pieces):
        addresses.append(" ".join(street))
        pieces = [piece for piece in pieces if piece not in street]
    return " ".join(pieces)
