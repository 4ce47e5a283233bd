"""Sending a request: it waits its turn, and has a time limit.

This is the last middleware and answers by itself, because Scrapy's download slots behind it know
neither Crawl-delay nor servers that cities share.
"""

import asyncio
import time
from collections import defaultdict
from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http import Response
from scrapy.settings import BaseSettings
from scrapy.signals import spider_closed
from scrapy.utils.httpobj import urlparse_cached

from municipal.crawling import signals
from municipal.crawling.configuration import given_by_user
from municipal.crawling.downloads.addresses import CheckedResolver
from municipal.crawling.downloads.backoff import Backoff
from municipal.crawling.downloads.client import Client
from municipal.crawling.downloads.context import CRAWL_DELAY, IS_ROBOTS, TIME_SPENT, TURNS_FOLDER, spider_of
from municipal.crawling.downloads.failures import PutOff, Refused, Stopped, Unreachable
from municipal.crawling.downloads.gates import turn
from municipal.crawling.downloads.responses import build_response


class NetworkMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._signals = crawler.signals
        settings, spider = crawler.settings, spider_of(crawler)
        self._delay = _delay(settings, spider.site.delay)
        self._size_limit = settings.getint("DOWNLOAD_MAXSIZE")
        self._time_limit = settings.getfloat("DOWNLOAD_TIMEOUT")
        self._shared_folder = Path(folder) if (folder := settings[TURNS_FOLDER]) else None
        if self._shared_folder:
            self._shared_folder.mkdir(exist_ok=True)
        self._resolver = CheckedResolver(spider.scope.is_trusted, settings.getfloat("DNS_TIMEOUT"))
        verify = spider.site.tls != "unverified" and settings.getbool("DOWNLOAD_VERIFY_CERTIFICATES")
        self._client = Client(
            self._resolver, spider.city.slug, verify=verify, legacy_tls=spider.site.tls == "legacy"
        )
        self._backoffs: defaultdict[str, Backoff] = defaultdict(Backoff)
        self._queues: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._downloads: set[asyncio.Task[Response]] = set()
        self._stopping = False
        crawler.signals.connect(self._stop, signals.run_stopping)
        crawler.signals.connect(self._close, spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if crawler.settings["REPLAY"]:
            raise NotConfigured
        return cls(crawler)

    async def process_request(self, request: Request) -> Response:
        if urlparse_cached(request).scheme not in ("http", "https"):
            raise Refused("only http and https addresses are fetched")
        if self._stopping:
            raise Stopped
        download = asyncio.create_task(self._download(request))
        self._downloads.add(download)
        try:
            return await download
        except asyncio.CancelledError:
            if self._stopping:
                raise Stopped from None
            raise
        finally:
            self._downloads.discard(download)

    async def _close(self) -> None:
        await self._client.close()

    def _stop(self) -> None:
        self._stopping = True
        for download in self._downloads:
            download.cancel()

    async def _download(self, request: Request) -> Response:
        host = urlparse_cached(request).netloc.rpartition("@")[2].lower()
        backoff = self._backoffs[host]
        address = await self._address(request)
        # The gap depends on how the request before ended, so it is reckoned only at the head of the queue.
        async with self._queues[host]:
            if backoff.given_up:
                raise PutOff(backoff.given_up)
            await asyncio.sleep(backoff.pause_left())
            gap = backoff.gap(max(self._delay, request.meta.get(CRAWL_DELAY, 0)))
            try:
                async with turn(f"host {host}", gap, self._shared_folder), self._turn_at(address):
                    return await self._exchange(request, backoff)
            finally:
                self._heed(backoff, request, host)

    async def _address(self, request: Request) -> str | None:
        try:
            return await self._resolver.check(urlparse_cached(request).hostname or "")
        except Unreachable:
            if request.meta.get("proxy"):
                return None  # behind a proxy, only the proxy may be able to look names up
            raise

    def _turn_at(self, address: str | None) -> AbstractAsyncContextManager[None]:
        if address is None or not self._delay:
            return nullcontext()
        return turn(f"address {address}", self._delay, self._shared_folder)

    async def _exchange(self, request: Request, backoff: Backoff) -> Response:
        spent = request.meta.get(TIME_SPENT, 0.0)
        started = time.monotonic()
        try:
            async with asyncio.timeout(self._time_limit - spent if self._time_limit else None):
                answer = await self._client.fetch(request, self._size_limit)
        except TimeoutError:
            cause = f"it took longer than the time limit of {self._time_limit:g} seconds"
            backoff.failed(request.url, cause)
            raise Unreachable(cause) from None
        except Unreachable as error:
            backoff.failed(request.url, str(error))
            raise
        finally:
            duration = time.monotonic() - started
            request.meta[TIME_SPENT] = spent + duration
        response = build_response(request.url, answer)
        backoff.answered(response, duration)
        return response

    def _heed(self, backoff: Backoff, request: Request, host: str) -> None:
        if not backoff.worth_retrying:
            request.meta["dont_retry"] = True
        # Without its robots.txt a host is not asked again in this run, however short the wait.
        if backoff.given_up or (request.meta.get(IS_ROBOTS) and backoff.pause_left()):
            wait = backoff.asked_wait
            reason = backoff.given_up or f"robots.txt came with a Retry-After of {wait:g} seconds"
            self._signals.send_catch_log(signals.host_given_up, host=host, reason=reason, wait=wait)


def _delay(settings: BaseSettings, site_delay: float | None) -> float:
    """A city's own delay replaces the default. Where the user gave both, the longer holds."""
    delay = settings.getfloat("DOWNLOAD_DELAY")
    if site_delay is None:
        return delay
    return max(delay, site_delay) if given_by_user(settings, "DOWNLOAD_DELAY") else site_delay
