"""What one page or calendar said about one event, at one time."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from municipal.folding import identity_key
from municipal.reconcile.addresses import address_of
from municipal.records.events import Event
from municipal.records.occurrences import Kind, Occurrence, Status, YearSource

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


class Origin(StrEnum):
    PAGE = "page"
    CALENDAR = "calendar"
    NOT_EVENT = "not_event"  # the page is plainly something else, whatever a calendar calls it


@dataclass(frozen=True, eq=False)
class Observation:
    url: str  # of the page that said it
    origin: Origin
    event: Event
    name_key: str  # the name as names are compared
    home: str  # the address of the event's own page: the one that it links to, else this one
    dated: date  # when the page says that it was written, else `seen`
    seen: date  # when we first read it there
    revision: int = 0  # the run in which the page changed its days or venue; 0 if it never did
    is_alone: bool = False  # the page holds no other event
    moves_venue: bool = False  # its title says that the venue has changed
    announced: bool = False  # it is a notice now, but we saw the page announce the event before that
    dropped: frozenset[date] = frozenset()  # coming days that the page once gave, and gives no longer

    @cached_property
    def address(self) -> str:
        return address_of(self.url)

    @cached_property
    def stated_home(self) -> str:
        """`home`, before any redirect was followed."""
        return address_of(self.event.url) if self.event.url else self.address

    @cached_property
    def venue_key(self) -> str:
        return identity_key(self.event.venue or "")

    @cached_property
    def days(self) -> frozenset[date]:
        """The first day of each occurrence, and the days that it was moved from."""
        return frozenset((*(each.start_date for each in self.event.occurrences), *self.event.moved_from))

    @cached_property
    def on_day(self) -> dict[date, list[Occurrence]]:
        return indexed(self.event.occurrences, lambda each: each.start_date)

    @cached_property
    def last_day(self) -> date | None:
        return max((*(each.last_date for each in self.event.occurrences), *self.days), default=None)

    @property
    def points_elsewhere(self) -> bool:
        return self.home != self.address

    @cached_property
    def is_notice(self) -> bool:
        """It cancels, postpones or moves something."""
        statuses = {self.event.status, *(each.status for each in self.event.occurrences)}
        relocates = self.moves_venue and not self.announced
        return statuses != {Status.SCHEDULED} or bool(self.event.moved_from) or relocates

    @property
    def changes_all(self) -> bool:
        """It cancels, postpones or moves the event that it names, and not just one of the days it gives."""
        return self.event.status is not Status.SCHEDULED or bool(self.event.moved_from) or self.moves_venue

    @property
    def is_separate_notice(self) -> bool:
        """For all we know, its page exists only to change some days of an event that another announced."""
        return self.changes_all and self.is_first_hand and bool(self.days) and not self.announced

    @property
    def is_first_hand(self) -> bool:
        """It is from the page that announces the event, and not from a calendar or a row that links on."""
        return self.origin is Origin.PAGE and not self.points_elsewhere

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
        return (
            self.address,
            self.url,
            self.origin,
            self.name_key,
            sorted(self.days),
            self.venue_key,
            self.home,
        )


def indexed(things: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    found: dict[K, list[T]] = {}
    for thing in things:
        found.setdefault(key(thing), []).append(thing)
    return found
