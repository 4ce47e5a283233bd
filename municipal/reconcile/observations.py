"""What one page or calendar said about one event, at one time."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from municipal.folding import identity_key
from municipal.reconcile.identity.page_keys import address_of
from municipal.reconcile.identity.similarity import LONGEST_DELAY, EventTraits
from municipal.records.changes import Change, Effect
from municipal.records.events import Event
from municipal.records.occurrences import Kind, Status, YearSource

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

_OFF = (Effect.CANCELLED, Effect.POSTPONED)
_GRACE = 14  # days by which a notice may seem to come before its announcement


class SourceKind(StrEnum):
    PAGE = "page"
    CALENDAR = "calendar"
    NOT_EVENT = "not_event"  # the page is plainly something else, whatever a calendar calls it
    NOTICE = "notice"  # a `Change` to an event that is not on the page; `event` has what it is known by
    MEMORY = "memory"  # a stored event that has lost its pages, which a notice may still mean; never stored


@dataclass(frozen=True, eq=False)
class Observation:
    url: str  # of the page that said it
    origin: SourceKind
    event: Event
    name_key: str  # the name as names are compared
    event_page: str  # the address of the event's own page: the one that it links to, else this one
    dated: date  # when the page says that it was written, else `seen`
    seen: date  # when we first read it there
    revision: int = 0  # the run in which the page changed its days or venue; 0 if it never did
    is_alone: bool = False  # the page holds no other event
    moves_venue: bool = False  # its title says that the venue has changed
    announced: bool = False  # it is a notice now, but we saw the page announce the event before that
    dropped: frozenset[date] = frozenset()  # coming days that the page once gave, and gives no longer
    days_revised: date | None = None  # when we last saw the page change its days or hours
    venue_revised: date | None = None
    restored: frozenset[date] = frozenset()  # days that its own page has put on again
    restored_on: date | None = None  # when we last saw it do so
    change: Change | None = None
    other_names: tuple[str, ...] = ()  # as keys

    @cached_property
    def address(self) -> str:
        return address_of(self.url)

    @cached_property
    def stated_event_page(self) -> str:
        """`event_page`, before any redirect was followed."""
        return address_of(self.event.url) if self.event.url else self.address

    @cached_property
    def venue_key(self) -> str:
        return identity_key(self.event.venue or "")

    @cached_property
    def days(self) -> frozenset[date]:
        """The first day of each occurrence, and the days that it was moved from."""
        return frozenset((*(each.start_date for each in self.event.occurrences), *self.event.moved_from))

    @cached_property
    def traits(self) -> EventTraits:
        names = {self.name_key, *self.other_names} - {""}
        return EventTraits(names, (self.venue_key,), self.event.occurrences, self.event.moved_from)

    @property
    def event_pages(self) -> set[str]:
        return {
            self.event_page,
            self.stated_event_page,
            *map(address_of, self.change.subject.urls if self.change else ()),
        }

    @property
    def fingerprint(self) -> Hashable:
        said = self.event
        return self.origin, self.event_page, said.name, said.venue, said.occurrences, said.status, self.change

    @cached_property
    def last_day(self) -> date | None:
        return max((*(each.last_date for each in self.event.occurrences), *self.days), default=None)

    @property
    def points_elsewhere(self) -> bool:
        return self.event_page != self.address

    @cached_property
    def is_notice(self) -> bool:
        """It cancels, postpones or moves something."""
        is_off = any(each.status is not Status.SCHEDULED for each in self.event.occurrences)
        is_off |= self.event.status is not Status.SCHEDULED or bool(self.event.moved_from)
        return self.is_separate_notice or (is_off and self.origin is not SourceKind.MEMORY)

    @property
    def changes_all(self) -> bool:
        """It cancels, postpones or moves the event that it names, and not just one of the days it gives."""
        return self.event.status is not Status.SCHEDULED or bool(self.event.moved_from) or self.moves_venue

    @property
    def is_separate_notice(self) -> bool:
        """For all we know, its page exists only to change an event that another announced."""
        is_unannounced = self.changes_all and not self.announced and self.origin is not SourceKind.MEMORY
        return bool(self.change) or is_unannounced

    @property
    def reinstates(self) -> bool:
        return bool(self.change and self.change.effect is Effect.REINSTATED)

    @property
    def gives_new_days(self) -> bool:
        return bool(self.event.moved_from or (self.change and self.change.new_days))

    @property
    def cancels(self) -> bool:
        return (
            self.change.effect is Effect.CANCELLED if self.change else self.event.status is Status.CANCELLED
        )

    @property
    def calls_off_in_prose(self) -> bool:
        """It states a cancellation or postponement, and is more than the headline of a page that does."""
        return bool(self.change and self.change.effect in _OFF and not self.change.subject.is_link_text)

    @property
    def is_listed_as_off(self) -> bool:
        """It is a link, a row or a calendar's entry with a mark such as 【中止】."""
        if self.change:
            return self.change.effect in _OFF and self.change.subject.is_link_text
        return not self.is_first_hand and self.event.status.is_off

    @property
    def says_it_is_on(self) -> bool:
        """The event's own page has such words as 予定どおり開催します, and calls nothing off."""
        has_words = any(each.field == "status" for each in self.event.evidence)
        return has_words and self.is_first_hand and not self.is_notice

    @property
    def is_sweeping(self) -> bool:
        """It names no event, and so is about all those of some venue or day."""
        return bool(self.change and not self.name_key and not self.change.subject.urls)

    @property
    def recency(self) -> tuple[date, date, bool, int]:
        effect = Effect.MOVED if self.event.moved_from else Effect.CANCELLED
        effect = self.change.effect if self.change else Effect.NEW_VENUE if self.moves_venue else effect
        return self.dated, self.seen, self.announced, list(Effect).index(effect)

    def quote(self, field: str) -> str:
        """Its words on a field, or else its title."""
        quotes = {each.field: each.text for each in reversed(self.event.evidence)}
        return self.change.quote if self.change else quotes.get(field, quotes.get("name", self.event.name))

    def may_mean(self, other: "Observation") -> bool:
        """With no day, it is not about what was over by then, is next year's, or was announced well after."""
        ahead = [day.start_date for day in other.event.occurrences if day.last_date >= self.dated]
        # The pages' own dates count if the announcement has one, and else the days that we first read them.
        lead = other.dated - self.dated if other.dated != other.seen else other.seen - self.seen
        return bool(ahead) and (min(ahead) - self.dated).days <= LONGEST_DELAY and lead.days <= _GRACE

    @property
    def is_first_hand(self) -> bool:
        """It is from the page that announces the event, and not from a calendar or a row that links on."""
        return self.origin is SourceKind.PAGE and not self.points_elsewhere

    @property
    def own_url(self) -> str:
        return self.url if self.is_first_hand else self.event.url or self.url

    @cached_property
    def is_only_listed(self) -> bool:
        return all(each.kind is Kind.LISTED for each in self.event.occurrences)

    @cached_property
    def is_sure_of_its_days(self) -> bool:
        return any(each.year_source is not YearSource.FETCH_DATE for each in self.event.occurrences)

    @cached_property
    def order(self) -> tuple[object, ...]:
        """Sorts observations by what they say, so that nothing depends on which page came first."""
        said = self.name_key, sorted(self.days), self.venue_key, self.event_page, self.quote("status")
        return self.address, self.url, self.origin, *said


def indexed(things: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    found: dict[K, list[T]] = {}
    for thing in things:
        found.setdefault(key(thing), []).append(thing)
    return found
