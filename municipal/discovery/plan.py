"""What one crawl sets out to do."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from functools import cached_property
from zlib import crc32

from municipal import registry
from municipal.discovery.frontier.guess_budget import USUAL_BUDGET
from municipal.discovery.links.notes import CERTAIN, LinkRole, ScoredLink
from municipal.discovery.sites import Site
from municipal.discovery.urls import folder_of, page_address, path_of
from municipal.month_arithmetic import add_months, month_end
from municipal.reading.calendars.month_urls import current_address
from municipal.registry import Government


class RunMode(StrEnum):
    """How far a run's pages can be taken for the site as it is now."""

    LIVE = "live"
    SET_DAY = "set_day"  # from the network, but read as of another day than the clock's
    REPLAY = "replay"


@dataclass(frozen=True)
class CrawlPlan:
    city: Government
    now: datetime
    site: Site = Site()  # noqa: RUF009 (it is frozen)
    start_url: str | None = None
    budget: int = USUAL_BUDGET
    months: int = 3
    ocr_budget: int = 0  # pages; none where OCR is not installed
    scheduled: bool = False  # by `recrawl`
    only_due: bool = False  # of the known pages
    mode: RunMode = RunMode.LIVE
    spider: str | None = None  # the user's subclass, and a checksum of its code

    @cached_property
    def today(self) -> date:
        return self.now.date()

    @cached_property
    def horizon(self) -> date:
        """The end of the last month whose calendar is read."""
        return month_end(add_months(self.today, self.months))

    @property
    def way_of_reading(self) -> tuple[str | None, bool, str | None]:
        """When any of these changes, every page has to be read again."""
        return self.site.encoding, self.site.render, self.spider

    @property
    def home_url(self) -> str:
        return self.start_url or self.site.home or self.city.home_url

    @cached_property
    def chosen_folders(self) -> tuple[str, ...]:
        """The parts of the site that the user pointed at, whose pages need no other recommendation."""
        folders = map(folder_of, [self.start_url] if self.start_url else self.site.entry_points)
        return tuple(folder for folder in folders if path_of(folder) != "/")

    def seeds(self) -> list[ScoredLink]:
        """The home page comes last but always: hints go stale, and cancellations are posted there."""
        home = ScoredLink(page_address(self.home_url), LinkRole.START, CERTAIN)
        if self.start_url:
            return [home]
        hints = [] if self.site.home else [point.url for point in registry.entry_points(self.city)]
        return [*map(self.entry_point, [*self.site.entry_points, *hints]), home]

    def entry_point(self, url: str) -> ScoredLink:
        return ScoredLink(page_address(current_address(url, self.today)), LinkRole.ENTRY_POINT, CERTAIN)

    def checksum(self) -> str:
        """Of all that decides which links are followed. A smaller budget only makes a walk take more runs."""
        site = self.site
        choices = (self.home_url, site.entry_points, site.hosts, site.skip_hosts, site.exclude)
        return f"{crc32(repr((choices, max(self.budget, USUAL_BUDGET), self.months)).encode()):08x}"
