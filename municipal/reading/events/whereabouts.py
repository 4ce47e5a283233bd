"""Where a page says that its venue is: by a map beside it, or as the page of the hall or park itself."""

import re
from collections.abc import Iterable

from municipal.folding import fold
from municipal.reading.events.lines import Line
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.words.fields import PLACE_FIELDS, Field
from municipal.reading.events.words.venues import is_only_place, is_room
from municipal.reading.events.words.vocabulary import WordGroups, without_brackets
from municipal.reading.text.lexicons import Lexicons
from municipal.reading.text.maps import point_in
from municipal.records import Quote
from municipal.records.places import Facility, Point

_ONE_PLACE = 0.5  # km between maps of the same venue
_LOOK_BACK = 12  # lines
_LONGEST_QUOTE = 300
_OFFICE = (Field.CONTACT, Field.APPLY, Field.ORGANISER)


class MapWords:
    def __init__(self, lexicons: Lexicons) -> None:
        words = WordGroups(lexicons, "maps")
        self.map, self.other_place = words.anywhere("map"), words.anywhere("other_place")
        self.about = re.compile(rf"[ の・]*{words.any('about')}+$|^{words.any('about')}+[ :]+")


def mapped_point(
    lines: Iterable[Line], sheet: Sheet, *, is_all_venue: bool = False
) -> tuple[Point, Quote] | None:
    """The one place that the maps among some lines show. The office's map and the car park's do not count."""
    found = [
        (point, Quote("point", source[:_LONGEST_QUOTE], line.index))
        for line in lines
        for source in _sources(line)
        if (point := point_in(source)) and _is_of_the_venue(line, sheet, is_all_venue)
    ]
    return found[0] if found and all(each.km_to(found[0][0]) <= _ONE_PLACE for each, _ in found) else None


def facility_of(sheet: Sheet) -> Facility | None:
    """A page titled with a facility's name, or its site's アクセス, that gives one address or one map."""
    lexicons, document = sheet.lexicons, sheet.document
    title = lexicons.derive(MapWords).about.sub("", without_brackets(fold(document.title)))
    name = title or (fold(document.site_name) if document.title else "")
    if not is_only_place(name, lexicons) or is_room(name, lexicons):
        return None
    stated = [line for line in sheet.lines if line.field is Field.ADDRESS and line.is_value]
    holders = {line.holder for line in stated if _is_of_the_venue(line, sheet, True)}
    if len(holders) > 1:
        return None  # a list of several
    address = " ".join([line.value for line in stated if line.holder in holders][:2]) or None
    mapped = mapped_point(sheet.lines, sheet, is_all_venue=True)
    return Facility(name, address, mapped[0] if mapped else None) if address or mapped else None


def _sources(line: Line) -> list[str]:
    links, frames = line.segment.links, line.segment.frames
    return [line.text, *[link.url for link in links], *frames] if links or frames else [line.text]


def _is_of_the_venue(line: Line, sheet: Sheet, otherwise: bool) -> bool:
    """By the nearest label above it that tells. 地図 or 住所 after 問い合わせ is still the office's."""
    words = sheet.lexicons.derive(MapWords)
    if line.cell and line.cell.in_grid:
        return line.field in PLACE_FIELDS or line.field is Field.ADDRESS or bool(words.map.search(line.text))
    for each in reversed(sheet.lines[max(0, line.position - _LOOK_BACK) : line.position + 1]):
        heading = each.label.word if each.label else each.text if each.stands_out or each is line else ""
        if each.field in _OFFICE or words.other_place.search(heading):
            return False
        if each.field in PLACE_FIELDS:
            return True
        otherwise = otherwise or bool(words.map.search(heading))
        if each.level and words.map.search(heading):
            break
    return otherwise
