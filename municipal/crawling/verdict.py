"""Whether a run saw the site as it is. Only such a run may conclude that an event has gone."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from scrapy.http import Response

from municipal.crawling.downloads import failures
from municipal.records.crawls import Outcome

_FEWEST_FAILURES = 3  # fewer are dead links, whatever their share


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: Outcome
    reason: str | None = None


@dataclass
class _Host:
    pages: int = 0
    errors: Counter[str] = field(default_factory=Counter)
    given_up: str | None = None


class Answers:
    """How the requests of one run ended."""

    def __init__(self) -> None:
        self.bytes = 0
        self.asked_wait = 0.0
        self._hosts: defaultdict[str, _Host] = defaultdict(_Host)
        self._misses: dict[Verdict, str] = {}  # each cause, and the first address that it struck
        self._turned_away: Verdict | None = None

    @property
    def pages(self) -> int:
        return sum(host.pages for host in self._hosts.values())

    def add(self, url: str, result: Response | failures.NotFetched) -> None:
        host = self._hosts[urlsplit(url).netloc]
        if isinstance(result, Response) and (200 <= result.status < 300 or result.status == 304):
            host.pages += 1
            self.bytes += len(result.body)
        elif miss := _miss(result):
            is_first_answer = not (self._misses or self.pages)
            if is_first_answer and isinstance(result, failures.PutOff | failures.Maintenance):
                self._turned_away = Verdict(miss.outcome, f"{url}: {miss.reason}")
            self._misses.setdefault(miss, url)
            if _is_outage(result):
                host.errors[miss.reason or ""] += 1

    def give_up(self, host: str, reason: str, wait: float | None) -> None:
        self._hosts[host].given_up = reason
        self.asked_wait = max(self.asked_wait, wait or 0)

    def verdict(self) -> Verdict:
        # A host that never answered is a dead link or a stale hint. One that stopped is an outage.
        live = {name: host for name, host in self._hosts.items() if host.pages}
        for name, host in (live or self._hosts).items():
            if host.given_up:
                outcome = Outcome.PUT_OFF if self.asked_wait else Outcome.FAILED
                return Verdict(outcome, f"{name}: {host.given_up}")
        if self._turned_away:  # at the first page, whatever a cache or another host went on to serve
            return self._turned_away
        if not live:
            return self._why_nothing()
        errors = sum((host.errors for host in live.values()), Counter[str]())
        if errors.total() >= _FEWEST_FAILURES and errors.total() > self.pages:
            asked = errors.total() + self.pages
            return Verdict(Outcome.FAILED, f"{errors.total()} of {asked} pages failed: {_commonest(errors)}")
        return Verdict(Outcome.HEALTHY)

    def _why_nothing(self) -> Verdict:
        if not self._misses:
            return Verdict(Outcome.FAILED, "no page was fetched: each address redirects away or for ever")
        # What the site asked of us comes before an address that has merely gone stale.
        miss = min(self._misses, key=lambda each: each.outcome is Outcome.FAILED)
        return Verdict(miss.outcome, f"{self._misses[miss]}: {miss.reason}")


def _miss(result: Response | failures.NotFetched) -> Verdict | None:
    """What the run would come to if every request ended so."""
    if isinstance(result, Response):
        if result.status < 400:
            return None
        outcome = Outcome.PUT_OFF if result.status == 429 else Outcome.FAILED
        return Verdict(outcome, f"the server answered HTTP {result.status}")
    if isinstance(result, failures.Stopped):
        return None
    if isinstance(result, failures.Disallowed):
        return Verdict(Outcome.BLOCKED, str(result))
    return Verdict(Outcome.PUT_OFF if isinstance(result, failures.PutOff) else Outcome.FAILED, str(result))


def _is_outage(result: Response | failures.NotFetched) -> bool:
    if isinstance(result, Response):
        return result.status == 429 or result.status >= 500
    return isinstance(result, failures.Unreachable | failures.PutOff)


def _commonest(causes: Counter[str]) -> str:
    return causes.most_common(1)[0][0]
