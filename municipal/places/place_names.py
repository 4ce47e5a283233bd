"""One form for the names and addresses of places, as pages and the open data spell them differently."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from municipal import registry
from municipal.folding import fold, identity_key, search_key
from municipal.reading.dates.numerals import number
from municipal.reading.text.lexicons import any_of, resolve_lexicons
from municipal.registry import Government

_LONGEST = 200
_LONGEST_ROOM = 14
_LONGEST_KIND_OF_ROOM = 4  # 多目的 in 多目的室; with more, it has a name of its own
_BRACKETED = re.compile(r"[(【\[〈《]([^(【\[〈《)】\]〉》]*)(?:[)】\]〉》]|$)")
_FLOOR = re.compile(r"(?:地下|b)?(?:\d+[・,~])?[\d一二三四五六七八九]+ ?(?:階|f(?![a-z])).*", re.IGNORECASE)
_LAST_WORD = re.compile(r"(.+?)[ ・]+([^ ・]+)")
_ORDINAL = re.compile(r"第?\d+|[a-z]", re.IGNORECASE)
_NUMERAL = "[一二三四五六七八九十]{1,3}"
# 大島四丁目, 北一条, 第三小学校; but not 三田 or 八番町's 町
_COUNTED = re.compile(rf"{_NUMERAL}(?=丁|条|線|番|号|地割)|(?<=第){_NUMERAL}")
_LINKING_KANA = re.compile("(?<=[一-鿿])[ゖゕけがか](?=[一-鿿])")  # 緑ヶ丘, 緑が丘
_LINKING_NO = re.compile("(?<=[一-鿿])[之乃](?=[一-鿿])")
_POSTCODE = re.compile(r"〒?\d{3}-\d{4}|〒\d{7}")
_UNSPELT = re.compile("大字|(?<![十文])字(?=[^\\d])")
_BETWEEN_NUMBERS = re.compile(r"(?<=\d)(?:丁目?|番地?の?|号(?=\d)|[のー])(?![町条])")
_NUMBERS = re.compile(r"\d{1,6}(?:-\d{1,6}){0,3}")
_DISTRICT = re.compile(r"^[^\d市区]{1,5}郡(?=[^\d]{1,6}[町村])")
_WARD = re.compile(r"^[^\d]{1,4}区(?=[^\d])")


class _PlaceWords:
    def __init__(self) -> None:
        lexicons = resolve_lexicons(None)  # the bundled lists alone decide, so that stored keys stay put
        names = lexicons.groups("places/names")
        self.building = re.compile(any_of(names["building"]))
        self.room, self.branch, self.vague = names["room"], names["branch"], names["vague"]
        self.part, self.seat = names["room"] + names["part"], names["seat"]
        self.inside, self.park = names["inside"], names["park"]
        self.local = re.compile(f"(.{{2,}}?){any_of(names['local'])}")
        self.not_a_town = frozenset(names["not_a_town"])
        self.tail = re.compile(rf"(?<=..) ?{any_of(names['tail'])}$")
        self.nowhere = re.compile(any_of(names["nowhere"]), re.IGNORECASE)
        self.and_also = re.compile(any_of(names["joining"]))
        self.joining = re.compile(f"[ 、,・/+&]|{any_of(names['joining'])}")
        self.run_by, self.joined = any_of(names["run_by"]), any_of(names["joined"])
        spellings = lexicons.groups("places/spellings").items()
        self.usual = {search_key(each): search_key(usual) for usual, others in spellings for each in others}
        self.unusual = re.compile(any_of(self.usual))


words = cache(_PlaceWords)


def spelled(text: str) -> str:
    """With one width, kana and kind of numeral, and no spaces."""
    text = words().unusual.sub(lambda found: words().usual[found[0]], search_key(text[:_LONGEST]))
    text = _COUNTED.sub(lambda found: str(number(found[0])), re.sub(r"(?<!\d) | (?!\d)", "", text))
    return _LINKING_NO.sub("の", _LINKING_KANA.sub("け", text))


def address_key(address: str) -> str:
    """〒136-0072 大島四丁目5番1号 as 大島4-5-1号."""
    return _BETWEEN_NUMBERS.sub("-", _UNSPELT.sub("", spelled(_POSTCODE.sub("", fold(address[:_LONGEST])))))


def house_numbers(text: str) -> tuple[int, ...]:
    """Those with which a part of an address key begins."""
    found = _NUMBERS.match(text)
    return tuple(map(int, found[0].split("-"))) if found else ()


def area_of(address: str, government: Government) -> str:
    """An address up to its first number, without its city: what two ways to write it have in common."""
    if not address:
        return ""
    key = _DISTRICT.sub("", address_key(address).removeprefix(address_key(government.prefecture)))
    key = _WARD.sub("", key.removeprefix(address_key(government.name)))
    return identity_key(re.split(r"(?<=\d)(?![\d条線])", key, maxsplit=1)[0])


class Name(NamedTuple):
    facility: str  # as written, without its room
    key: str  # empty for a bare room, which could be in any building


@lru_cache(maxsize=8192)
def name_of(venue: str, government: Government) -> Name | None:
    """None for what is no one place, such as オンライン."""
    text = " ".join(fold(venue[:_LONGEST]).split())
    bare = _BRACKETED.sub(" ", text).strip() or text
    if words().nowhere.search(bare):  # 市民会館またはオンライン is at the hall
        parts = words().joining.split(bare)
        bare = next((each for each in parts if each and not words().nowhere.search(each)), "")
        if not words().building.search(bare):
            return None
    if bare.startswith(words().vague):
        return None
    facility = _without_room(_FLOOR.sub("", bare).strip(" ・") or bare)
    kind = min((_ORDINAL.sub("", facility).removesuffix(room) for room in words().room), key=len)
    is_room = facility.endswith(words().room) and len(kind) <= _LONGEST_KIND_OF_ROOM
    return Name(facility, "" if is_room or facility in words().part else name_key(facility, government))


def aliases(venue: str) -> list[str]:
    """What its brackets hold: often its former name, or its address."""
    return [part.strip() for each in _BRACKETED.findall(fold(venue[:_LONGEST])) for part in each.split("/")]


def town_in(name: Name, government: Government) -> str | None:
    """The town that a neighbourhood's hall is named after: 南六郷 of 区立南六郷児童館."""
    own = re.sub(
        f"^(?:{government.name}|{government.name[-1]}(?={words().run_by})){words().run_by}?",
        "",
        name.facility,
    )
    found = words().local.fullmatch(own.replace(" ", ""))
    return found[1] if found and found[1] not in words().not_a_town else None


def name_key(name: str, government: Government) -> str:
    """青梅市立総合体育館 is the 総合体育館, but a 県立図書館 is not the city's."""
    key = identity_key(spelled(name))
    for pattern, replacement in _owners(government):
        key = pattern.sub(replacement, key)
    return key.replace("ー", "")


@lru_cache(maxsize=64)
def _owners(government: Government) -> list[tuple[re.Pattern[str], str]]:
    prefecture, own = (identity_key(spelled(each)) for each in (government.prefecture, government.name))
    run_by, joined = words().run_by, words().joined
    return [
        (re.compile(f"^{prefecture}(?={own})"), ""),
        (re.compile(f"^{prefecture}(?={run_by})"), prefecture[-1:]),
        (re.compile(f"^(?:{own}{run_by}?(?!{joined})|{own[-1]}{run_by})(?=.)"), ""),
        (re.compile(f"^{own}(?={joined})"), own[-1]),
    ]


def _without_room(text: str) -> str:
    while True:
        ends = [found.end() for found in words().building.finditer(text) if found.start() > 0]
        end = max((each for each in ends if each < len(text)), default=0)
        head, last = found.groups() if (found := _LAST_WORD.fullmatch(text)) else ("", text)
        is_in_building = 0 < end <= len(head)
        if (
            head
            and _is_part(last, words().part if is_in_building else words().room)
            and not _is_government(head)
        ):
            text = head
        elif end and (_is_part(text[end:], words().part) or text.startswith(words().inside, end)):
            text = text[:end]
        elif (shorter := words().tail.sub("", text)) != text and not text.endswith(words().part):
            text = shorter
        else:
            return text


def _is_part(text: str, endings: tuple[str, ...]) -> bool:
    bare = text.rstrip("0123456789ABCDEF・,、 ")
    is_branch = any(word in text for word in words().branch)
    return len(text) <= _LONGEST_ROOM and bare.endswith(endings) and not is_branch


def _is_government(name: str) -> bool:
    return name in _government_names()


@cache
def _government_names() -> frozenset[str]:
    return frozenset(name for each in registry.governments() for name in (each.name, each.full_name))
