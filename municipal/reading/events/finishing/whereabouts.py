"""Where an event is when no label says: from a sentence, a heading or the site's own name."""

import re
from collections.abc import Iterator

from municipal.folding import fold
from municipal.reading.dates import mentions_date
from municipal.reading.events.drafting.drafts import Draft
from municipal.reading.events.drafting.reading import Reading
from municipal.reading.events.drafting.unlabelled import place_line
from municipal.reading.events.layout.lines import Line
from municipal.reading.events.layout.sections import Text
from municipal.reading.events.words.fields import Field
from municipal.reading.events.words.phrases import ProseWords, without_dates
from municipal.reading.events.words.prose_venues import host_of_sentence, new_venue, venue_in_sentence
from municipal.reading.events.words.titles import Title, TitleKind, read_title
from municipal.reading.events.words.venues import ONLINE, Venue, VenueWords, is_place, is_room
from municipal.reading.events.words.vocabulary import BRACKETED, memoised, sentences, without_brackets
from municipal.reading.text.lexicons import Lexicons

_OTHER_PURPOSE = re.compile("申|雨|場合|昨年|前回|配布|販売|展示し")
_LOCATIVE = re.compile("で|にて|において|会場|集合|を出発")
_HELD_AT = re.compile("で$|にて|会場|に集合|を出発")
_SAME_PLACE = re.compile("同(センター|[会図書公民体育]{0,2}館|ホール|公園|プラザ|[園校所])")
_NUMBER_OR_TOWN_HALL = re.compile(r"[\d:]|役[所場]|庁舎")
_BETWEEN_WORDS = re.compile("[ ()]")
_LINES_BACK = 12
_NEARBY_LINES = 8
_MAX_PAGE_LINES = 150


def complete_venue(draft: Draft, name: Title, reading: Reading) -> Venue | None:
    """Its venue. Where the page names none, or only a room, a heading or the site names the facility."""
    venue = (
        _changed_venue(draft, name, reading)
        or draft.venue
        or _online(draft, name, reading)
        or (None if draft.section.in_table else place_line(draft.section, reading))
        or _venue_in_prose(draft, name, reading)
        or _venue_in_address(draft, reading)
    )
    venue = venue and _spelt_out(venue, reading)
    if venue and not is_room(venue.name, reading.lexicons):
        return venue
    titles = [draft.own_title, *reading.titles(draft.section)]
    areas = reading.lexicons.derive(VenueWords).area
    places = [
        title.place
        for title in titles
        if title and title.place and not (title.is_topic and " " in title.name)
    ]
    places += [place for above in draft.section.lineage[1:2] if (place := place_line(above, reading))]
    facility = next((place for place in places if not place.name.endswith(areas)), None)
    facility = facility or _site_facility(reading.document.site_name, reading.lexicons)
    facility = facility or (_contact_facility(draft, reading) if venue else None)
    if facility is None or venue is None:
        return venue or facility
    if is_room(facility.name, reading.lexicons) or without_brackets(venue.name) != venue.name:
        return venue
    return venue._replace(name=f"{facility.name} {venue.name}")


def _changed_venue(draft: Draft, name: Title, reading: Reading) -> Venue | None:
    """A notice of a new venue is often added above facts that still give the old one."""
    for line in _nearby_lines(draft, name, reading):
        for sentence in sentences(line.text) if "変更" in line.text else ():
            if not mentions_date(sentence) and (venue := new_venue(sentence, line.index, reading.lexicons)):
                return venue
    return None


def _nearby_lines(draft: Draft, name: Title, reading: Reading) -> list[Line]:
    """The lead of its section, and of the page if that is titled after it."""
    section = draft.section
    lines = section.loose[:_NEARBY_LINES]
    if section.parent and not section.in_table and name.segment == reading.document.title_index:
        lines += section.lineage[-1].loose[:_NEARBY_LINES]
    return lines


def _spelt_out(venue: Venue, reading: Reading) -> Venue:
    """同センター is the last centre that the page named."""
    same = _SAME_PLACE.match(venue.name)
    if not same or venue.segment is None:
        return venue
    for segment in reversed(reading.document.segments[max(0, venue.segment - _LINES_BACK) : venue.segment]):
        for named in reversed(re.findall(rf"[一-鿿ァ-ヶー]{{2,20}}{same[1]}", segment.folded)):
            if not _SAME_PLACE.match(named):
                return venue._replace(name=named + venue.name[same.end() :])
    return venue


def _contact_facility(draft: Draft, reading: Reading) -> Venue | None:
    """A page that names only a room, and is signed by a library or hall, means that building's room."""
    signed = [
        *reading.document.contact[:3],
        *(v.words for s in draft.section.lineage for f in s.find(Field.CONTACT) for v in f.values[:1]),
    ]
    names = [
        word
        for line in signed
        for word in without_brackets(fold(line)).split()[-1:]
        if not _NUMBER_OR_TOWN_HALL.search(word)
    ]
    return next(
        (
            Venue(name, stated=False)
            for name in names
            if is_place(name, reading.lexicons) and not is_room(name, reading.lexicons)
        ),
        None,
    )


@memoised
def _site_facility(site_name: str, lexicons: Lexicons) -> Venue | None:
    """The site of a hall or museum holds its events there. A town hall's site says nothing."""
    name = lexicons.derive(VenueWords).site_end.sub("", fold(site_name))
    if name.endswith(("役所", "役場", "庁")):
        return None
    title = read_title(name, None, lexicons)
    holds_a_place = title.place is not None and title.kind is not TitleKind.PLACE
    is_facility = holds_a_place or is_place(name, lexicons) or is_place(name.rstrip(")"), lexicons)
    return Venue(name, stated=False) if is_facility else None


def _venue_in_prose(draft: Draft, name: Title, reading: Reading) -> Venue | None:
    lexicons = reading.lexicons
    for sentence, segment in _sentences_about(draft, name, reading):
        if _LOCATIVE.search(sentence) and not _OTHER_PURPOSE.search(sentence):
            rest = without_dates(sentence, reading.schedule(sentence, draft.section)).replace(name.name, "_")
            rest = rest.replace("では、", "で、") if name.name in sentence else rest
            if venue := venue_in_sentence(rest, segment, lexicons) or host_of_sentence(sentence, segment):
                return venue._replace(stated=False)
    return None


def _sentences_about(draft: Draft, name: Title, reading: Reading) -> Iterator[Text]:
    """Sentences near the days that speak of holding something, and then any that names the event."""
    section, segments = draft.section, reading.document.segments
    near = [Text(line.text, line.index) for line in _nearby_lines(draft, name, reading)]
    near += [value for fact in section.find(Field.CONTENT)[:1] for value in fact.values[:2]]
    hold = reading.lexicons.derive(ProseWords).hold
    for words, segment in near:
        for sentence in sentences(words):
            if name.name in sentence or hold.search(sentence) or _HELD_AT.search(sentence):
                yield Text(sentence, segment)
    for at, other in enumerate(segments if len(segments) <= _MAX_PAGE_LINES else ()):
        if name.name in other.folded:
            yield from (Text(sentence, at) for sentence in sentences(other.folded) if name.name in sentence)


def _venue_in_address(draft: Draft, reading: Reading) -> Venue | None:
    """所在地 next to the days, before any contact, may name the building."""
    for fact in draft.section.facts:
        if fact.field in (Field.CONTACT, Field.APPLY):
            break
        if fact.field is Field.ADDRESS and fact.values:
            words, segment = fact.values[0]
            places = [piece for piece in _BETWEEN_WORDS.split(words) if is_place(piece, reading.lexicons)]
            return Venue(places[0], words, segment, stated=False) if places else None
    return None


def _online(draft: Draft, name: Title, reading: Reading) -> Venue | None:
    online = reading.lexicons.derive(VenueWords).online
    texts = [fact.values[0] for section in draft.section.lineage for fact in section.find(Field.FORMAT)]
    texts += [Text(found[1], name.segment) for found in BRACKETED.finditer(name.text)]
    return next((Venue(ONLINE, segment=text.segment) for text in texts if online.match(text.words)), None)
