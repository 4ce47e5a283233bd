"""The one function from observations and corrections to events and changes."""

from base64 import b32encode
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from hashlib import blake2b
from typing import Any

from municipal.reconcile.corrections import corrected
from municipal.reconcile.differences import differences, kind_of_change
from municipal.reconcile.drafts import Draft, draft
from municipal.reconcile.editions import next_edition, unlisted
from municipal.reconcile.groups import Groups
from municipal.reconcile.known import Known
from municipal.reconcile.links import join_by_link, without_non_events
from municipal.reconcile.matching import Matcher
from municipal.reconcile.namesakes import join_by_name
from municipal.reconcile.observations import Observation, indexed
from municipal.reconcile.separate_notices import join_separate_notices
from municipal.reconcile.stragglers import join_as_before, join_undated
from municipal.reconcile.years import with_confirmed_years
from municipal.records.history import ChangeKind
from municipal.records.stored import StoredEvent

TakenAmong = Callable[[Collection[str]], Collection[str]]


@dataclass(frozen=True)
class Neighbourhood:
    """Observations and stored events of one city, with all others that could be the same event as any."""

    city: str
    observations: Sequence[Observation]
    known: Sequence[Known] = ()
    fresh: Collection[Observation] = ()  # only these can add an event with no day to come
    retracted: Sequence[Observation] = ()  # misreadings, which reading the same page again has undone


@dataclass(frozen=True)
class Result:
    """What becomes of one event: `before` is None if it is new, and `after` if it is no more."""

    before: Known | None
    after: Known | None
    change: ChangeKind | None = None  # None where nothing that people see has changed
    fields: dict[str, dict[str, Any]] = field(default_factory=dict)


def reconcile(near: Neighbourhood, now: datetime, taken_among: TakenAmong = lambda ids: ()) -> list[Result]:
    """The same for any order of the observations. `taken_among` knows the ids in use outside `near`."""
    today = now.date()
    drafts = _drafts(near, today)
    misread = _misread_days(near)
    matcher = Matcher(near.known, today, revisable=misread)
    matcher.match(drafts)
    duplicates = matcher.duplicates()
    heirs = indexed(duplicates, duplicates.__getitem__)
    results = []
    for each, known in matcher.matched.items():
        thawed = misread[known].union(*(source.days for source in each.sources)) if known in misread else ()
        absorbed = [other for other in heirs.get(each, []) if other.is_open(today) or other in misread]
        results += _continued(known, each, absorbed, now, thawed)
    gone = {result.before for result in results}
    results += [_bereft(known, misread.get(known), now) for known in matcher.free if known not in gone]
    repeats = matcher.repeats(drafts)
    unmatched = [each for each in drafts if each not in matcher.matched and each not in repeats]
    new = [each for each in unmatched if _is_news(each, near.fresh)]
    ids = _new_ids(near, new, taken_among)
    return results + [_added(ids[each], near.city, each, now) for each in new]


def revised(before: Known, after: Known, now: datetime) -> Result:
    """With `after`'s corrections applied to its base, and any difference from what was shown recorded."""
    old = before.shown
    new = corrected(after.base, after.corrections, old, now.date())
    fields = {} if new == old else differences(old, new)
    new = replace(new, sequence=old.sequence + bool(fields), updated_at=now if fields else old.updated_at)
    after = replace(after, shown=new, base=after.base if after.corrections else new)
    return Result(before, after, kind_of_change(old, new) if fields else None, fields)


def _is_news(each: Draft, fresh: Collection[Observation]) -> bool:
    """Anything else may be of a stored event that is too long past to be in the neighbourhood."""
    return (bool(each.days) and not each.is_over) or any(source in fresh for source in each.sources)


def _drafts(near: Neighbourhood, today: date) -> list[Draft]:
    observations = sorted(without_non_events(near.observations), key=lambda each: each.order)
    observations = with_confirmed_years(observations)
    groups = Groups(observations)
    join_by_link(groups, observations, today)
    join_by_name(groups, observations)
    if any(each.is_separate_notice for each in observations):
        join_undated(groups, observations)  # a page with no day may show that a notice has its own event
        join_separate_notices(groups, observations, near.known)
    join_as_before(groups, observations, sorted(near.known, key=lambda known: known.base.id), today)
    join_undated(groups, observations)
    return [draft(group, today) for group in groups.finished()]


def _misread_days(near: Neighbourhood) -> dict[Known, set[date]]:
    """The stored events that rest on a retracted observation, with the days that it gave."""
    if not near.retracted:
        return {}
    retracted = indexed(near.retracted, lambda each: (each.home, each.name_key))
    found = {}
    for known in near.known:
        ours = [
            each for home in known.homes for name in known.names for each in retracted.get((home, name), [])
        ]
        ours = [each for each in ours if each.days & known.days or not (each.days and known.days)]
        if ours:
            found[known] = {day for each in ours for day in each.days}
    return found


def _continued(
    known: Known, each: Draft, absorbed: list[Known], now: datetime, thawed: Collection[date]
) -> list[Result]:
    corrections = {name: value for one in (*absorbed, known) for name, value in one.corrections.items()}
    after = Known(
        known.shown,
        next_edition(known.base, each, now.date(), thawed),
        known.names.union(each.names, *(other.names for other in absorbed)),
        known.homes.union(each.homes, *(other.homes for other in absorbed)),
        corrections,
    )
    merges = [
        Result(other, None, ChangeKind.MERGED, {"id": {"old": other.base.id, "new": known.base.id}})
        for other in absorbed
    ]
    return [revised(known, after, now), *merges]


def _bereft(known: Known, misread: set[date] | None, now: datetime) -> Result:
    """No page speaks of it any more."""
    if misread is not None and misread >= known.days and not known.corrections:
        return Result(known, None, ChangeKind.REMOVED)
    base = unlisted(known.base, now.date()) if known.is_open(now.date()) else known.base
    return revised(known, replace(known, base=base), now)


def _added(event_id: str, city: str, each: Draft, now: datetime) -> Result:
    event = next_edition(StoredEvent(event_id, city, "", "", now, now), each, now.date())
    return Result(None, Known(event, event, each.names, each.homes), ChangeKind.ADDED)


def _new_ids(near: Neighbourhood, drafts: Sequence[Draft], taken_among: TakenAmong) -> dict[Draft, str]:
    """Made from each event as first seen, so that two crawls of one site agree."""
    used = {known.base.id for known in near.known}
    attempts: Counter[str] = Counter()
    ids: dict[Draft, str] = {}
    while waiting := [each for each in drafts if each not in ids]:
        offered = {}
        for each in waiting:
            first_day = min((day.start_date for day in each.event.occurrences), default=None)
            seed = f"{near.city} {each.sources[0].name_key} {each.venue_key} {first_day}"
            attempts[seed] += 1
            digest = blake2b(f"{seed} {attempts[seed]}".encode(), digest_size=10).digest()
            offered[b32encode(digest)[:12].decode().lower()] = each
        used.update(taken_among(offered))
        ids |= {each: event_id for event_id, each in offered.items() if event_id not in used}
    return ids
