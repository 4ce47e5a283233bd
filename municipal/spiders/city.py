"""The spider of every government. It asks for one page at a time, as its walk decides."""

from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, Self

from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DontCloseSpider
from scrapy.http import Response
from twisted.python.failure import Failure

from municipal.crawling.downloads.context import SITEMAPS, TIME_SPENT
from municipal.crawling.downloads.failures import Disallowed, Stopped
from municipal.crawling.jobs import clock_of
from municipal.discovery.addresses import page_address
from municipal.discovery.frontier import Lead
from municipal.discovery.links import Notes, Role
from municipal.discovery.scope import Scope
from municipal.discovery.tally import Tally
from municipal.discovery.walk import Walk
from municipal.errors import MunicipalError
from municipal.items import Answer, PageItem
from municipal.registry import Government
from municipal.spiders import options
from municipal.spiders.answers import item_for

if TYPE_CHECKING:
    from municipal.store import Run

_SAVE_EVERY = 100  # requests
_MOST_SITEMAPS = 20


class CitySpider(Spider):
    city: ClassVar[Government]

    def __init__(self, crawler: Crawler, arguments: dict[str, Any]) -> None:
        super().__init__()
        options.check_arguments(arguments)
        self.clock = clock_of(arguments)
        self.plan = options.plan_of(self.city, self.clock, arguments, crawler.settings)
        self.reader = options.reader_of(self.city, crawler.settings)
        self.lexicons = self.reader.lexicons
        self.site, self.start_url, self.scheduled = self.plan.site, self.plan.start_url, self.plan.scheduled
        self.scope = Scope(self.city, self.site, self.start_url)
        self.tally = Tally()
        self.run: Run | None = None  # set by the supervisor once the city is ours
        self._walk: Walk | None = None
        self.asked: Lead | None = None
        self._before = Notes()  # what the store knew of the page that was asked for
        self._meta: dict[str, Any] = {}  # of the last request
        self._has_ended = False

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = cls(crawler, kwargs)
        spider._set_crawler(crawler)
        crawler.signals.connect(spider._item_scraped, signals.item_scraped)
        for signal in (signals.item_dropped, signals.item_error, signals.spider_error):
            crawler.signals.connect(spider._page_lost, signal)
        crawler.signals.connect(spider._idle, signals.spider_idle)
        return spider

    async def start(self) -> AsyncIterator[Request]:
        if self.run is not None:
            self._walk = Walk(self.plan, self.scope, self.tally, self.run.memory(), self.run.links_of)
            self.save_progress()  # marks the walk as unfinished, in case the process is killed
            if request := self._next_request():
                yield request

    def parse(self, response: Response, **kwargs: Any) -> PageItem | None:
        if not (self._walk and (lead := self.asked)):
            return None
        self.tally.requests += 1
        self._meta = response.meta
        item = item_for(response, lead, self._walk.known_hash(lead), self.site.encoding)
        if item.answer is Answer.MOVED:
            return self._checked_move(item, lead)
        if item.answer in (Answer.NEW, Answer.SAME, Answer.NOT_MODIFIED):
            self._before = self._walk.remembered(lead)
        return item

    @property
    def ways_in(self) -> Iterable[str]:
        """The calendars and lists that have led to coming events."""
        return self._walk.trail.entry_points if self._walk else ()

    def held_events(self, url: str) -> bool:
        return self._walk is not None and self._walk.held_events(url)

    def save_progress(self) -> None:
        if self._walk and self.run:
            self.run.save_trail(self._walk.trail.to_json())

    def _checked_move(self, item: PageItem, lead: Lead) -> PageItem | None:
        if item.detail in (*lead.hops, lead.asked_as or lead.url) or len(lead.hops) >= self._most_hops:
            return PageItem(lead.url, Answer.FAILED, "it redirects for ever")
        if self._walk and page_address(item.detail) == lead.url:  # only to hand out a visitor id
            self._walk.redirected(lead, item.detail)
            self._advance()
            return None
        return item

    @property
    def _most_hops(self) -> int:
        return self.settings.getint("REDIRECT_MAX_TIMES")

    def _not_fetched(self, failure: Failure) -> PageItem | None:
        lead, error = self.asked, failure.value
        if lead is None or isinstance(error, Stopped):
            self._has_ended = True
            return None
        if isinstance(error, Disallowed):
            self.tally.blocked += 1
            self._advance()
            return None
        self.tally.requests += 1
        return PageItem(lead.url, Answer.FAILED, str(error) or type(error).__name__)

    def _item_scraped(self, item: PageItem) -> None:
        """The pipelines are through with the page, so the walk hears whether it held events."""
        if self._walk and self.asked:
            with self._reporting_errors():
                self._learn(self._walk, self.asked, item)
                self._advance()

    def _learn(self, walk: Walk, lead: Lead, item: PageItem) -> None:
        tally = self.tally
        if item.answer is Answer.GONE:
            tally.gone += 1
            walk.gone(lead)
        elif item.answer is Answer.FAILED:
            tally.failed += 1
            tally.failures[lead.url] = item.detail
            walk.failed(lead)
        elif item.answer is Answer.MOVED:
            if not walk.redirected(lead, item.detail):
                tally.not_read[lead.url] = f"it redirects out of scope, to {item.detail}"
        else:
            is_new = item.answer is Answer.NEW
            tally.read += is_new
            tally.unchanged += not is_new
            if lead.link.role is Role.START:
                walk.trail.sitemaps = list(self._meta.get(SITEMAPS, ()))[:_MOST_SITEMAPS]
            walk.visited(lead, item.notes if is_new else self._before, self._before)

    def _page_lost(self) -> None:
        if self._walk and self.asked and not self._has_ended:
            with self._reporting_errors():
                self._walk.lost(self.asked)
                self._advance()

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        """Scrapy only logs an error in a signal's receiver, and a walk cut short would pass for healthy."""
        try:
            yield
        except Exception as error:
            self._has_ended = True
            self.logger.debug("The walk failed", exc_info=True)
            is_explained = isinstance(error, MunicipalError)
            cause = error if is_explained else MunicipalError(f"the walk failed: {error!r}")
            failure = Failure(cause)  # type: ignore[no-untyped-call]
            self.crawler.signals.send_catch_log(
                signals.spider_error, failure=failure, response=None, spider=self
            )

    def _idle(self) -> None:
        """Should a user's middleware swallow a request or an item, the walk still goes on."""
        self._page_lost()
        if self.asked and not self._has_ended:
            raise DontCloseSpider

    def _advance(self) -> None:
        if self.tally.requests % _SAVE_EVERY == 0:
            self.save_progress()
        if request := self._next_request():
            self.crawler.engine.crawl(request)

    def _next_request(self) -> Request | None:
        while self._walk and not self._has_ended and (lead := self._walk.next()):
            self.asked = lead
            try:
                return self._request(lead, self._walk.headers(lead))
            except ValueError as error:
                self.tally.not_read[lead.url] = f"its address is malformed: {error}"
        self.asked, self._has_ended = None, True
        return None

    def _request(self, lead: Lead, headers: dict[str, str]) -> Request:
        # A chain of redirects has one time limit.
        spent = self._meta.get(TIME_SPENT, 0.0) if lead.hops else 0.0
        return Request(
            lead.asked_as or lead.url,
            self.parse,
            headers=headers,
            meta={"dont_redirect": True, TIME_SPENT: spent},
            dont_filter=True,
            errback=self._not_fetched,
        )
