"""Which venue, and which name, goes with which days when one notice gives several."""

import dataclasses
import re

from municipal.reading.dates import mentions_date
from municipal.reading.events.drafting.drafts import Draft, at_hours, days_of
from municipal.reading.events.drafting.reading import Reading
from municipal.reading.events.layout.sections import Text, joined
from municipal.reading.events.words.fields import Field
from municipal.reading.events.words.numbering import Numbered, may_be_numbered, read_numbered
from municipal.reading.events.words.phrases import read_remainder
from municipal.reading.events.words.titles import TitleKind, read_title
from municipal.reading.events.words.venues import (
    Venue,
    VenueWords,
    is_address,
    is_note,
    is_place,
    is_room,
    read_venue,
)
from municipal.reading.events.words.vocabulary import without_mark

# 2月9日は東公民館、3月9日は文化会館
_BEFORE_NEXT_DAY = re.compile(r"[、 ](?<=[^\d日)].)(?=\d{1,2}[月日])")
_LEADS_ON = re.compile("(?:次|以下)の|[、:]$")
_DAY_OR_HOUR = re.compile(r"\d[日時:/]|曜")
_NUMBER_AND_UNIT = re.compile(r"\d[日時:]")
_WEATHER = re.compile("雨天|荒天|場合")
_OTHER_WORD = re.compile(r"[^\W\d\s年月日時分午前後曜からまで]{2}")
_MAX_VENUES = 100
_MAX_SPLIT_LINES = 300


def read_venues(lines: list[Text], reading: Reading) -> list[Venue]:
    """The venue under a label, or each venue where the page says that the event is held at each."""
    lexicons = reading.lexicons
    if len(lines) > 1:
        lines = [line for line in lines[:_MAX_VENUES] if not is_note(line.words, lexicons)]
    venues = [venue for line in lines if (venue := read_venue(*line, lexicons))]
    if len(lines) < 2 or not venues:
        return venues
    places = [
        venue for venue in venues if is_place(venue.name, lexicons) and not is_room(venue.name, lexicons)
    ]
    each = _each_of(places, lines, reading) if len(places) > 1 else None
    return [_as_one(venues, places, lines, reading)] if each is None else each


def _each_of(places: list[Venue], lines: list[Text], reading: Reading) -> list[Venue] | None:
    """The places, if one is named for each district or the first line says that each is a venue."""
    districts = sum(line.words.endswith(("区", "地域", "会場")) and len(line.words) < 10 for line in lines)
    halls = [place for place in places if not place.name.endswith("会場")]
    if 1 < districts == len(halls):
        return halls
    lead = lines[0].words
    if reading.lexicons.derive(VenueWords).each.search(lead) and not is_place(lead, reading.lexicons):
        return [place for place in places if place.name not in lead]
    return None


def _as_one(venues: list[Venue], places: list[Venue], lines: list[Text], reading: Reading) -> Venue:
    """One venue from lines that give its building, room and address."""
    lexicons = reading.lexicons
    venue, *others = [venue for venue in venues if not is_address(venue.name, lexicons)] or venues
    if others and (is_room(others[0].name, lexicons) or _is_cut_short(venue, others[0], reading)):
        venue = venue._replace(name=f"{venue.name} {others[0].name}")
    elif places and not is_place(venue.name, lexicons) and _LEADS_ON.search(lines[0].words):
        venue = places[0]
    for street, _ in () if venue.address else lines[1:3]:
        if is_address(street.strip("()"), lexicons):
            return venue._replace(address=street[1:-1] if street[0] + street[-1] == "()" else street)
    return venue


def _is_cut_short(first: Venue, second: Venue, reading: Reading) -> bool:
    return (
        len(first.name) < 10
        and not is_place(first.name, reading.lexicons)
        and is_place(second.name, reading.lexicons)
    )


def split_by_number(draft: Draft, time_text: str, venue_lines: list[Text], reading: Reading) -> list[Draft]:
    """One draft for each number, where names or venues are numbered as the days or times are."""
    days = _with_list_numbers(draft.when, reading)
    if not may_be_numbered(days + time_text):
        return []
    when, times = read_numbered(days), read_numbered(time_text)
    items = when.items or times.items
    if len(items) < 2 or not all(map(_DAY_OR_HOUR.search, items.values())):
        return []
    numbers, places = sorted(items), read_numbered(_with_list_numbers(venue_lines, reading))
    names = _numbered_names(draft, numbers, reading)
    if not names and len(places.items) < 2:
        return []
    drafts = []
    for number in numbers:
        schedule = reading.schedule(f"{when.of(number)}\n{times.of(number)}", draft.section)
        part = draft.copy().take(schedule)
        if not part.occurrences and not part.unsettled:
            part.occurrences = [at_hours(o, None, None) for o in draft.occurrences[:1]]
        part.give_times(part.slots or draft.slots[-1:])
        if number in places.items:
            part.venue = read_venue(
                places.items[number].partition("\n")[0], venue_lines[0].segment, reading.lexicons
            )
        if names:
            part.own_title = read_title(names[0].items[number].partition("\n")[0], names[1], reading.lexicons)
        drafts.append(part)
    return drafts


def _with_list_numbers(texts: list[Text], reading: Reading) -> str:
    """The items of an <ol> are numbered too, though their numbers are not in the text."""
    for _, index in texts:
        if index is None or reading.document.segments[index].layout.path[-2:] != ("ol", "li"):
            return joined(texts)
    return "\n".join(f"({number}){text.words}" for number, text in enumerate(texts[:99], 1))


def _numbered_names(draft: Draft, numbers: list[int], reading: Reading) -> tuple[Numbered, int | None] | None:
    section = draft.section
    sources = [fact.values for fact in section.find(Field.NAME)] + [[section.head]] * bool(section.head)
    titles = [title for above in section.lineage[:2] if (title := reading.title(above)) and title.stands_out]
    if not titles or titles[0].kind is not TitleKind.EVENT:
        sources += [fact.values for fact in section.given.of_any((Field.CONTENT, Field.TOPIC))]
        sources += [[Text(line.text, line.index) for line in section.loose]]
    for texts in sources:
        names = read_numbered(_with_list_numbers([text for text in texts if text], reading))
        if sorted(names.items) == numbers and all(names.items.values()) and texts[0]:
            return names, texts[0].segment
    return None


def split_by_venue(draft: Draft, venue_lines: list[Text], reading: Reading) -> list[Draft]:
    """One draft for each venue, where venues stand among the dates or dates among the venues."""
    if mentions_date(joined(venue_lines)):
        parts = [
            Text(part, line.segment) for line in venue_lines for part in _BEFORE_NEXT_DAY.split(line.words)
        ]
        if sum(_is_dated(part, reading) for part in parts) > 1:
            return _venues_with_days(draft, parts[:_MAX_SPLIT_LINES], reading)
    if (draft.venue and len(draft.when) < 2) or not _OTHER_WORD.search(joined(draft.when)):
        return []
    groups = _groups(draft, reading)
    venues = [venue for venue, _ in groups if venue]
    if len({venue.name for venue in venues}) < 2:
        return [dataclasses.replace(draft, venue=venues[0])] if venues and not draft.venue else []
    drafts = []
    for venue, lines in groups:
        part = draft.copy().take(reading.schedule(joined(lines), draft.section))
        part.venue, part.when = venue or draft.venue, lines
        part.occurrences = part.occurrences or [at_hours(o, None, None) for o in draft.occurrences[:1]]
        part.give_times(part.slots or draft.slots[-1:])
        drafts.append(part)
    return drafts


def _is_dated(line: Text, reading: Reading) -> bool:
    return mentions_date(line.words) and not is_note(line.words, reading.lexicons)


def _groups(draft: Draft, reading: Reading) -> list[tuple[Venue | None, list[Text]]]:
    """The lines of a schedule, cut so that each group has one venue, which may come first or last."""
    groups: list[tuple[Venue | None, list[Text]]] = [(None, [])]
    venue_leads = None
    for line in draft.when[:_MAX_SPLIT_LINES]:
        venue = _venue_among_dates(line, draft, reading)
        is_dated = _is_dated(line, reading)
        if venue_leads is None and (venue or is_dated):
            venue_leads = not is_dated
        current = groups[-1][0]
        follows_a_district = venue_leads and current and current.name.endswith("会場")
        if follows_a_district and venue and not venue.name.endswith("会場"):
            groups[-1] = (venue, groups[-1][1])  # 北部会場, and then the hall's own name
        elif current and (bool(venue) if venue_leads else is_dated):
            groups.append((None, []))
        elif current and venue and not is_dated and not is_room(venue.name, reading.lexicons):
            groups.append((None, groups[-1][1][:-1]))  # a second venue on the same day
        groups[-1] = (groups[-1][0] or venue, [*groups[-1][1], line])
    return groups


def _venue_among_dates(line: Text, draft: Draft, reading: Reading) -> Venue | None:
    words, lexicons = line.words, reading.lexicons
    if not _OTHER_WORD.search(words) or is_note(words, lexicons) or _WEATHER.search(words):
        return None
    bare = without_mark(words).strip("【】<>")
    if not _NUMBER_AND_UNIT.search(bare) and is_place(bare, lexicons):
        return read_venue(bare, line.segment, lexicons)
    return read_remainder(words, reading.schedule(words, draft.section), line.segment, lexicons).venue


def _venues_with_days(draft: Draft, venue_lines: list[Text], reading: Reading) -> list[Draft]:
    drafts = []
    for line in venue_lines:
        schedule = reading.schedule(line.words, draft.section)
        remainder = read_remainder(line.words, schedule, line.segment, reading.lexicons)
        venue = remainder.venue or read_venue(remainder.name, line.segment, reading.lexicons)
        days = days_of(schedule.occurrences)
        if venue and days:
            own = [o for o in draft.occurrences if not o.end_date and o.start_date in days]
            part = dataclasses.replace(
                draft.copy(), venue=venue, occurrences=own or list(schedule.occurrences)
            )
            part.when = part.when or [line]
            drafts.append(part)
    return drafts
