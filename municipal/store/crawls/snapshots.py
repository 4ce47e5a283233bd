"""Pages, and a snapshot of each content that they have had."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, Row, bindparam, case, exists, func, select

from municipal.folding import identity_key
from municipal.reconcile.observations import SourceKind
from municipal.records.crawls import Fetch, KnownPage, content_hash
from municipal.records.occurrences import Status
from municipal.store.schema import events, observations, occurrences, pages, snapshots, sources

_SPEED = 1  # zlib's level: a third of the time of its default, for a sixth more bytes


class LastAnswer(StrEnum):
    """What the last request for a page came to."""

    READ = "read"
    UNCHANGED = "unchanged"
    GONE = "gone"
    MOVED = "moved"
    FAILED = "failed"


_versions = snapshots.alias("versions")
LATEST_SNAPSHOT = (
    select(func.max(_versions.c.id))
    .where(_versions.c.page_id == pages.c.id)
    .correlate(pages)
    .scalar_subquery()
)
NEWEST_FIRST = select(snapshots, pages.c.url).join(pages).order_by(snapshots.c.id.desc())  # for `fetch_from`
WITH_LATEST = pages.outerjoin(snapshots, snapshots.c.id == LATEST_SNAPSHOT)
AT_URL = (pages.c.url == bindparam("url")) & (pages.c.city == bindparam("city"))
_HOLDS_EVENTS = (
    exists()
    .where(observations.c.snapshot_id == _versions.c.id, _versions.c.page_id == pages.c.id)
    .where(observations.c.origin != SourceKind.NOT_EVENT)
    .correlate(pages)
    .label("held_events")
)
_LATEST = select(LATEST_SNAPSHOT).select_from(pages).where(AT_URL)


def latest_snapshot(connection: Connection, city: str, url: str) -> int | None:
    found: int | None = connection.scalar(_LATEST, {"city": city, "url": url})
    return found


def snapshot_row(fetch: Fetch, now: datetime, month: date | None) -> dict[str, Any]:
    return {
        "fetched_at": now,
        "settled": False,
        "month": month,
        "content_hash": content_hash(fetch.body),
        "content_type": fetch.content_type,
        "encoding": fetch.encoding,
        "etag": fetch.etag,
        "last_modified": fetch.last_modified,
        "modified": fetch.modified,
        "links": zlib.compress(json.dumps(fetch.links, separators=(",", ":")).encode(), _SPEED),
        "body": zlib.compress(fetch.body, _SPEED),
    }


def known_pages(connection: Connection, city: str, today: date) -> dict[str, KnownPage]:
    next_days = _next_days(connection, city, today)
    latest = snapshots.c
    query = (
        select(*pages.c["url", "fetched_at", "downloaded_at", "times_gone", "failure", "moved_to"])
        .add_columns(*latest["etag", "last_modified", "content_hash"], latest.fetched_at.label("changed_at"))
        .add_columns(_HOLDS_EVENTS, latest.settled.is_(False).label("unsettled"))
        .select_from(WITH_LATEST)
        .where(pages.c.city == city)
        .order_by(pages.c.id)
    )
    rows = connection.execute(query).mappings()
    known = {row["url"]: KnownPage(**row, next_day=next_days.get(row["url"])) for row in rows}
    # The horizon moves on each month, and a rule with no end gives more days only when it is read again.
    for url in connection.scalars(
        select(sources.c.url).join(events).where(events.c.city == city, events.c.regular)
    ):
        page = known.get(url)
        if page and page.changed_at and page.changed_at.date() < today.replace(day=1):
            known[url] = replace(page, content_hash="", etag=None, last_modified=None)
    return known


def coming_venues(connection: Connection, city: str, today: date) -> frozenset[str]:
    is_coming = (events.c.city == city) & (events.c.last_day >= today) & (events.c.status != Status.UNLISTED)
    venues = connection.scalars(select(events.c.venue).where(is_coming).distinct())
    return frozenset(map(identity_key, filter(None, venues)))


def _next_days(connection: Connection, city: str, today: date) -> dict[str, date]:
    day = case((occurrences.c.start_date < today, today), else_=occurrences.c.start_date)
    query = (
        select(sources.c.url, func.min(day))
        .select_from(events.join(sources).join(occurrences))
        .where(events.c.city == city, events.c.last_day >= today, occurrences.c.status != Status.UNLISTED)
        .where(func.coalesce(occurrences.c.end_date, occurrences.c.start_date) >= today)
        .group_by(sources.c.url)
    )
    return dict(connection.execute(query).all())


def load_page(connection: Connection, city: str, url: str) -> Fetch | None:
    """The body that the page's events were read from, unless it was pruned."""
    row = connection.execute(NEWEST_FIRST.where(AT_URL).limit(1), {"city": city, "url": url}).first()
    return fetch_from(row) if row and row.body is not None else None


def load_file(connection: Connection, city: str, urls: Sequence[str], content_hash: str) -> Fetch | None:
    """The body with this hash that one of the addresses gave, unless it was pruned."""
    query = NEWEST_FIRST.where(pages.c.url.in_(urls), pages.c.city == city)
    query = query.where(snapshots.c.content_hash == content_hash, snapshots.c.body.is_not(None))
    row = connection.execute(query.limit(1)).first()
    return fetch_from(row) if row else None


def fetch_from(snapshot: Row[Any]) -> Fetch:
    """From a row of `snapshots` that has a body, with its page's URL."""
    body = zlib.decompress(snapshot.body)
    return Fetch(snapshot.url, body, snapshot.content_type, snapshot.encoding, modified=snapshot.modified)
