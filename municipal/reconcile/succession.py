"""What stands of a page's observations once it has been read anew."""

from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from operator import attrgetter

from municipal.reconcile.likeness import series_of
from municipal.reconcile.observations import Observation, Origin, indexed
from municipal.reconcile.spans import LONGEST_DELAY

_when = attrgetter("start_date", "last_date", "start_time", "end_time")
# How a page's new observation is known for one of its old ones, the surest first.
_LIKENESSES: tuple[Callable[[Observation], Iterable[Hashable]], ...] = (
    lambda each: [(each.name_key, each.home, each.venue_key, day) for day in sorted(each.days)],
    lambda each: [(each.name_key, each.home, day) for day in sorted(each.days)],
    lambda each: [(each.name_key, each.home, each.venue_key)],
    lambda each: [(each.name_key, each.home)],
    lambda each: [(each.home, each.days, each.venue_key)] if each.days else [],  # renamed
    lambda each: sorted(each.days) if each.is_alone else [],
)


@dataclass(frozen=True)
class Succession:
    current: list[Observation]  # the new ones, in order, each with what it inherits
    kept: list[Observation]  # old ones that the page no longer has, but that still stand
    in_doubt: bool  # some stand only until a healthy run confirms that they are gone


def succeed(
    old: Sequence[Observation],
    new: Sequence[Observation],
    today: date,
    run_id: int,
    *,
    confirmed: bool,
    out_of_view: Collection[Observation] = (),
) -> Succession:
    """`out_of_view` holds the old entries of a month that the page has turned away from."""
    passed = {*out_of_view, *_with_sequels(old, new)}
    forebears = _pair([each for each in old if each not in passed], new)
    paired = set(forebears.values())
    lost = [each for each in old if each not in paired and _still_matters(each, today)]
    # Absence is not cancellation, and neither does it take one back.
    standing = [each for each in lost if each in passed or each.is_notice]
    kept = standing if confirmed else lost
    current = [_inheriting(each, forebears.get(each), today, run_id) for each in new]
    return Succession(current, kept, in_doubt=len(kept) > len(standing))


def reread(old: Sequence[Observation], new: Sequence[Observation]) -> list[Observation]:
    """A better reading of the same page is no news from it, so each keeps its forebear's standing."""
    forebears = _pair(old, new)
    return [_reread(each, forebears[each]) if each in forebears else each for each in new]


def _reread(new: Observation, old: Observation) -> Observation:
    return _as_old_as(replace(new, announced=old.announced, dropped=old.dropped - new.days), old)


def _as_old_as(new: Observation, old: Observation) -> Observation:
    return replace(new, revision=old.revision, dated=old.dated, seen=old.seen)


def _pair(old: Sequence[Observation], new: Sequence[Observation]) -> dict[Observation, Observation]:
    forebears: dict[Observation, Observation] = {}
    free = dict.fromkeys(old)
    for likeness in _LIKENESSES:
        waiting: dict[Hashable, deque[Observation]] = {}
        for each in free:
            for key in likeness(each):
                waiting.setdefault((each.origin, key), deque()).append(each)
        for each in (each for each in new if waiting and each not in forebears):
            if found := _first_free((waiting.get((each.origin, key)) for key in likeness(each)), free):
                forebears[each] = found
                del free[found]
    return forebears


def _first_free(
    queues: Iterable[deque[Observation] | None], free: Collection[Observation]
) -> Observation | None:
    for queue in queues:
        while queue:
            if (found := queue.popleft()) in free:
                return found
    return None


def _with_sequels(old: Sequence[Observation], new: Sequence[Observation]) -> Iterator[Observation]:
    """12月のおはなし会 has given way to 1月のおはなし会, which says nothing against December."""
    names = {each.name_key for each in new}
    starts = {
        series: min(min(each.days, default=date.min) for each in instalments)
        for series, instalments in indexed(new, lambda each: series_of(each.name_key)).items()
    }
    for each in old:
        sequel_starts = starts.get(series_of(each.name_key), date.min)
        if each.name_key not in names and each.last_day and each.last_day < sequel_starts:
            yield each


def _still_matters(old: Observation, today: date) -> bool:
    if old.origin is Origin.NOT_EVENT:
        return False
    if old.last_day is None:
        return not old.is_notice or (today - old.dated).days <= LONGEST_DELAY
    return old.last_day >= today


def _inheriting(new: Observation, old: Observation | None, today: date, run_id: int) -> Observation:
    if old is None or _is_next_time(new, old, today):
        return new
    lacking = (old.dropped | old.days) - new.days if new.days else old.dropped
    new = replace(
        new,
        announced=new.changes_all and (old.announced or not old.changes_all),
        dropped=frozenset(day for day in lacking if day >= today),
    )
    # The page's own date may not have been put forward, but we have seen it change.
    if _has_moved(new, old, today):
        return replace(new, revision=run_id, dated=new.seen)
    if old.event.status is not new.event.status:
        return replace(new, revision=old.revision, dated=new.seen)
    return _as_old_as(new, old)


def _is_next_time(new: Observation, old: Observation, today: date) -> bool:
    """The old days are over, and the page has no news of them."""
    is_over = (old.last_day or today) < today and not old.is_notice
    return is_over and (not new.changes_all or old.days.isdisjoint(new.days))


def _has_moved(new: Observation, old: Observation, today: date) -> bool:
    if new.venue_key and old.venue_key and new.venue_key != old.venue_key:
        return True
    promised = {_when(each) for each in old.event.occurrences if each.last_date >= today}
    return bool(new.days) and not promised <= set(map(_when, new.event.occurrences))
