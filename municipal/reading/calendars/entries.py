"""What every reader finds, made into entries: one for each address, name and venue, with all of its days."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, time
from functools import cache
from pathlib import Path

from municipal.folding import fold
from municipal.reading.calendars.calendar_words import CalendarWords
from municipal.reading.calendars.days import DateReader, trimmed
from municipal.reading.calendars.named_days import NamedDays
from municipal.reading.events.words.names import clean_name
from municipal.reading.events.words.status import marked_status, says_full
from municipal.reading.events.words.topics import not_event_topic
from municipal.reading.events.words.venues import Venue, read_venue
from municipal.reading.limits import (
    MAX_ENTRIES,
    MAX_ENTRY_CHARACTERS,
    MAX_LISTINGS,
    MAX_PAGE_OCCURRENCES,
    Quota,
)
from municipal.reading.text.lexicons import Lexicons
from municipal.reading.text.links import resolve_link
from municipal.records import Calendar, Details, Entry, Occurrence, Status
from municipal.records.stored import in_time

LONGEST_TITLE = 400
_CONTROL = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f]")


@dataclass(slots=True)
class Listing:
    """One mention of an event, in the calendar's own words."""

    name: str
    url: str | None
    occurrences: list[Occurrence]
    venue: str = ""
    marks: str = ""  # badges and notes beside the name, which may cancel it
    status: Status | None = None  # where the format has a field for it
    details: Details = field(default_factory=Details)
    chance: float = 1.0  # that a page's layout was read rightly


class Entries:
    """One file's reading: its address and day, word lists and models, and what is left of its limits."""

    def __init__(self, url: str, fetched: date, lexicons: Lexicons, models: str | Path | None = None) -> None:
        self.url = url
        self.models = models
        self.fetched = fetched
        self.lexicons = lexicons
        self.words = lexicons.derive(CalendarWords)
        self.dates = DateReader(lexicons, fetched)
        self.characters = Quota(MAX_ENTRY_CHARACTERS, "characters of names, venues and descriptions")
        self._distinct = Quota(MAX_ENTRIES, "entries")

    def calendar(self, family: str, listings: Iterable[Listing], *, keep_undated: bool = False) -> Calendar:
        return Calendar(self.url, family, entries=self.merge(listings, keep_undated=keep_undated))

    def table(self, family: str, listings: Iterable[Listing]) -> Calendar:
        """For a format in which every entry has dates: if none can be read, the file is not merely empty."""
        entries = self.merge(listings, keep_undated=True)
        if entries and not any(entry.occurrences for entry in entries):
            return Calendar(self.url, family, unread="none of its dates is written year first, as 2027-01-09")
        return Calendar(self.url, family, entries=[entry for entry in entries if entry.occurrences])

    def merge(self, listings: Iterable[Listing], *, keep_undated: bool = False) -> list[Entry]:
        named_days = self.lexicons.derive(NamedDays)
        describe = cache(self._describe)  # a month view repeats each event on each of its days
        found: dict[tuple[str | None, ...], tuple[Entry, list[Occurrence]]] = {}
        chances: dict[tuple[str | None, ...], float] = {}
        rows = Quota(MAX_LISTINGS, "rows or items")
        occurrences = Quota(MAX_PAGE_OCCURRENCES, "occurrences")
        for listing in listings:
            rows.spend()
            days = trimmed(listing.occurrences, self.fetched)
            occurrences.spend(len(days))
            if not days and not (keep_undated and listing.url):
                continue
            title = _CONTROL.sub("", fold(listing.name[:LONGEST_TITLE]))
            marks = fold(listing.marks[:LONGEST_TITLE])
            place = fold(listing.venue[:LONGEST_TITLE])
            self.characters.spend(len(title) + len(marks) + len(place))
            entry = describe(title, listing.url, place, marks, listing.details)
            if listing.status:
                entry = replace(entry, status=listing.status)
            if not entry.not_event and named_days.end_on_deadline(days, title, self.dates):
                entry = replace(entry, not_event="application")
            if entry.status is not Status.SCHEDULED:
                words = "" if listing.status else f"{title} {marks}"
                days = named_days.with_status(days, entry.status, words, self.dates)
            if entry.name:
                key = (entry.url, entry.name, entry.venue, entry.not_event)
                found.setdefault(key, (entry, []))[1].extend(days)
                chances[key] = min(chances.get(key, 1), listing.chance)
        entries = [_finish(*found[key], chances[key], self.fetched) for key in found]
        # A calendar may list an event on its own days and again on the days for applying.
        real = {entry.url for entry in entries if entry.url and not entry.not_event}
        return [entry for entry in entries if entry.not_event != "application" or entry.url not in real]

    def _describe(self, title: str, url: str | None, place: str, marks: str, details: Details) -> Entry:
        self._distinct.spend()
        venue = self._venue(place)
        status = marked_status(title, self.lexicons)
        topic = "rubbish" if self.words.is_rubbish(title) else not_event_topic(title, self.lexicons)
        if topic is None and marks and not_event_topic(marks, self.lexicons) == "application":
            topic = "application"
        is_full = details.full or says_full(f"{title} {marks}", self.lexicons) or None
        return Entry(
            name=clean_name(title, self.lexicons) or (" ".join(title.split()) if url else ""),
            url=resolve_link(self.url, url) if url else None,
            venue=venue.name if venue else None,
            status=marked_status(marks, self.lexicons) if status is Status.SCHEDULED else status,
            details=replace(
                details, address=details.address or (venue.address if venue else None), full=is_full
            ),
            not_event=topic,
        )

    def _venue(self, folded: str) -> Venue | None:
        line = " ".join(next(iter(folded.strip().splitlines()), "").split())
        if "。" in line:  # data files run the place into its notes: 市民相談室相談室での相談です。
            ends = [line.find(word) + len(word) for word in self.words.places["venue"] if word in line]
            rooms = [end for end in ends if end < line.index("。") and end - min(ends) < 16]
            line = line[: max(rooms)] if rooms else line
        return read_venue(line, self.lexicons) if line else None


def _finish(entry: Entry, occurrences: list[Occurrence], chance: float, fetched: date) -> Entry:
    distinct: dict[tuple[date, date, time | None], Occurrence] = {}
    for occurrence in occurrences:
        key = (occurrence.start_date, occurrence.last_date, occurrence.start_time)
        if key not in distinct or occurrence.status is not Status.SCHEDULED:
            distinct[key] = occurrence
    timed = {key[:2] for key in distinct if key[2]}
    kept = [
        o for key, o in distinct.items() if key[2] or key[:2] not in timed or o.status is not Status.SCHEDULED
    ]
    kept = trimmed(sorted(kept, key=in_time), fetched)
    statuses = {occurrence.status for occurrence in kept} or {entry.status}
    status = statuses.pop() if len(statuses) == 1 else Status.SCHEDULED
    return replace(entry, occurrences=tuple(kept), status=status, confidence=chance)
