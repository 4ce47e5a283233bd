"""Knows an outage whatever its wording: pages that held different things have all become the same page."""

from typing import Any

from sqlalchemy import Connection, Row, delete, exists, func, select, update

from municipal.reconcile.observations import Origin, indexed
from municipal.store.pages import HOLDS_EVENTS, LATEST_SNAPSHOT, Answer
from municipal.store.schema import observations, pages, snapshots
from municipal.store.sql import batches

_NEARLY_ALL = 0.8


def discard_stand_ins(connection: Connection, city: str, run_id: int) -> str | None:
    """Forget such answers, and say so if they were nearly all of the run.

    A few, in a run that saw other pages too, are the site's way of saying that a page is no more.
    """
    by_body = indexed(_replacements(connection, city), lambda row: row.content_hash)
    stand_ins = [row for alike in by_body.values() if _were_different_pages(alike) for row in alike]
    if not stand_ins:
        return None
    answered = pages.c.answer.in_([Answer.READ, Answer.UNCHANGED])
    total = connection.execute(select(func.count()).where(pages.c.run_id == run_id, answered)).scalar_one()
    is_outage = len(stand_ins) > _NEARLY_ALL * total
    answer = {
        "answer": Answer.FAILED if is_outage else Answer.GONE,
        "failure": "the same body as other pages",
    }
    for batch in batches(row.id for row in stand_ins):
        connection.execute(delete(snapshots).where(snapshots.c.id.in_(batch)))
    for batch in batches(row.page_id for row in stand_ins):
        connection.execute(update(pages).where(pages.c.id.in_(batch)).values(answer))
    return (
        f"{len(stand_ins)} known pages now show one and the same page, as in an outage" if is_outage else None
    )


def discard_diversions(connection: Connection, run_id: int) -> str | None:
    """Forget the redirects of a run in which nearly all pages led to one, and say so.

    A site that was rebuilt may send its old addresses to its home page too, but it has other pages to show.
    """
    query = select(*pages.c["id", "address", "answer", "moved_to"], HOLDS_EVENTS)
    rows = connection.execute(query.where(pages.c.run_id == run_id)).all()
    shown = [row for row in rows if row.answer in (Answer.READ, Answer.UNCHANGED)]
    by_target = indexed((row for row in rows if row.answer == Answer.MOVED), lambda row: row.moved_to)
    diverted = max(by_target.values(), key=len, default=[])
    others = len(diverted) + len(shown) - 1  # all but the page that they lead to
    is_nearly_all = len({row.address for row in diverted}) > _NEARLY_ALL * others
    took_events = len({row.address for row in diverted if row.held_events}) > 1
    if not (is_nearly_all and took_events) or any(row.held_events for row in shown):
        return None
    answer = {"answer": Answer.FAILED, "failure": "the same redirect as other pages", "moved_to": None}
    for batch in batches(row.id for row in diverted):
        connection.execute(update(pages).where(pages.c.id.in_(batch)).values(answer))
    return f"{len(diverted)} pages now redirect to {diverted[0].moved_to}, as in an outage"


def _were_different_pages(alike: list[Row[Any]]) -> bool:
    """And not one page at two addresses, nor mere menus, with which no event is at stake."""
    addresses, bodies = {row.address for row in alike}, {row.former_hash for row in alike}
    return len(addresses) > 1 and len(bodies) > 1 and any(row.held_events for row in alike)


def _replacements(connection: Connection, city: str) -> list[Row[Any]]:
    """New snapshots of known pages, but for calendars and pages that still have one of their events."""
    before, said_before = snapshots.alias("before"), observations.alias("said_before")
    earlier = (before.c.page_id == snapshots.c.page_id) & (before.c.id < snapshots.c.id)
    former_hash = select(before.c.content_hash).where(earlier).order_by(before.c.id.desc()).limit(1)
    former_names = select(said_before.c.name_key).join(before).where(earlier).correlate(snapshots)
    is_genuine = exists().where(
        observations.c.snapshot_id == snapshots.c.id,
        observations.c.settled
        | (observations.c.origin == Origin.CALENDAR)
        | observations.c.name_key.in_(former_names),
    )
    query = (
        select(*snapshots.c["id", "page_id", "content_hash"], pages.c.address, HOLDS_EVENTS)
        .add_columns(former_hash.scalar_subquery().label("former_hash"))
        .join_from(snapshots, pages)
        .where(snapshots.c.city == city, snapshots.c.settled.is_(False), snapshots.c.id == LATEST_SNAPSHOT)
        .where(snapshots.c.month.is_(None), exists().where(earlier), ~is_genuine)
    )
    return list(connection.execute(query))
