"""Whether a run saw the site as it is. Only such a run may conclude that an event has gone."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from scrapy.http import Response

from municipal.crawling.downloads.failures import Banned, Disallowed, NotFetched, PutOff, Stopped, Unreachable
from municipal.discovery.scope import CrawlScope
from municipal.discovery.tally import Tally
from municipal.records.crawls import Outcome

_FEWEST_FAILURES = 3  # fewer are dead links, whatever their share
_ASKED_OF_US = (Disallowed, Banned, PutOff)
_ONLY_REDIRECTS = "no page was fetched: each address redirects away or for ever"


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: Outcome
    reason: str | None = None


@dataclass
class _Host:
    pages: int = 0
    errors: Counter[str] = field(default_factory=Counter)
    given_up: Verdict | None = None
    asked_wait: float = 0.0
    is_home: bool = False
    is_guest: bool = False  # the city's pages link to it, and its troubles are not the city's


class Answers:
    """How the requests of one run ended."""

    def __init__(self, scope: CrawlScope) -> None:
        self.bytes = 0
        self.forbidden: dict[str, str] = {}  # by robots.txt, and why
        self.tripped: dict[str, str] = {}  # pages on which a reader raised, and what
        self._scope = scope
        self._hosts: defaultdict[str, _Host] = defaultdict(_Host)
        self._miss: Verdict | None = None  # the run's, should no page come at all
        self._turned_away: Verdict | None = None

    @property
    def pages(self) -> int:
        return sum(host.pages for host in self._hosts.values())

    @property
    def asked_wait(self) -> float:
        return max((host.asked_wait for host in self._deciding().values()), default=0.0)

    def add(self, url: str, result: Response | NotFetched) -> None:
        host = self._hosts[urlsplit(url).netloc]
        is_first_answer = not (host.is_home or host.pages)
        host.is_home, host.is_guest = self._scope.is_home(url), not self._scope.allows(url)
        if isinstance(result, Response) and (200 <= result.status < 300 or result.status == 304):
            host.pages += 1
            self.bytes += len(result.body)
        elif why := _failure(result):
            if isinstance(why, Disallowed):
                self.forbidden[url] = str(why)
            if isinstance(result, PutOff) and is_first_answer and host.is_home:
                self._turned_away = _verdict(url, why)
            # What the site asked of us comes before an address that has merely gone stale.
            if self._miss is None or (self._miss.outcome is Outcome.FAILED and isinstance(why, _ASKED_OF_US)):
                self._miss = _verdict(url, why)
            if isinstance(why, Unreachable | PutOff):
                host.errors[str(why)] += 1

    def give_up(self, host: str, why: NotFetched, wait: float | None) -> None:
        self._hosts[host].given_up = _verdict(host, why)
        self._hosts[host].asked_wait = wait or 0.0

    def verdict(self, tally: Tally) -> Verdict:
        if self.tripped and 2 * len(self.tripped) >= self.pages:  # fewer are odd pages, and only reported
            return Verdict(Outcome.FAILED, ": ".join(next(iter(self.tripped.items()))))
        deciding = self._deciding()
        for host in deciding.values():
            if host.given_up:
                return host.given_up
        if self._turned_away:  # at the first page, whatever a cache or another host went on to serve
            return self._turned_away
        pages = sum(host.pages for host in deciding.values())
        if not pages:
            return self._miss or Verdict(Outcome.FAILED, _ONLY_REDIRECTS)
        errors = sum((host.errors for host in deciding.values() if host.pages), Counter[str]())
        if errors.total() >= _FEWEST_FAILURES and errors.total() > pages:
            asked, [(cause, _)] = errors.total() + pages, errors.most_common(1)
            return Verdict(Outcome.FAILED, f"{errors.total()} of {asked} pages failed: {cause}")
        return _nothing_read(tally) or Verdict(Outcome.HEALTHY)

    def _deciding(self) -> dict[str, _Host]:
        """Another host that never answered is a dead link or a stale hint. One that stopped is an outage."""
        own = {name: host for name, host in self._hosts.items() if not host.is_guest}
        return {name: host for name, host in own.items() if host.pages or host.is_home} or own


def _nothing_read(tally: Tally) -> Verdict | None:
    """Pages came, and none showed anything: each needs JavaScript, is a scan, or only leads elsewhere."""
    if not tally.blank or tally.blank < tally.read + tally.unchanged or tally.budget_spent:
        return None
    causes = (f"{url}: {why}" for url, why in (tally.not_read | tally.failures).items())
    cause = next(causes, "the start page only leads to a page that is missing or forbidden")
    return Verdict(Outcome.FAILED, f"nothing could be read: {cause}")


def _failure(result: Response | NotFetched) -> NotFetched | None:
    """An error status counts as the failure that it amounts to."""
    if not isinstance(result, Response):
        return None if isinstance(result, Stopped) else result
    kind = PutOff if result.status == 429 else Unreachable if result.status >= 500 else NotFetched
    return kind(f"the server answered HTTP {result.status}") if result.status >= 400 else None


def _verdict(where: str, why: NotFetched) -> Verdict:
    """What the run would come to if every request ended so."""
    if isinstance(why, Disallowed | Banned):
        return Verdict(Outcome.BLOCKED, f"{where}: {why}")
    return Verdict(Outcome.PUT_OFF if isinstance(why, PutOff) else Outcome.FAILED, f"{where}: {why}")
