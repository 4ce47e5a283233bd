"""What stands of a page's observations once it has been read anew."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from operator import attrgetter

from municipal.changes.selection import days_of
from municipal.reconcile.identity.matching import pair_off
from municipal.reconcile.identity.name_matching import NameMatch, series_of
from municipal.reconcile.identity.similarity import LONGEST_DELAY, DayMatch, LinkMatch, compare
from municipal.reconcile.observations import Observation, SourceKind, indexed
from municipal.records.occurrences import Status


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
    predecessors = pair_off(new, [each for each in old if each not in passed], _points)
    paired = set(predecessors.values())
    lost = [each for each in old if each not in paired and _still_matters(each, today)]
    # Absence is not cancellation, and neither does it take one back.
    standing = [each for each in lost if each in passed or each.is_notice]
    kept = standing if confirmed else lost
    # A page that drops its reinstatement and has the old words again has called the event off anew.
    withdrawn = {each.name_key: each.seen for each in sorted(lost, key=attrgetter("seen")) if each.reinstates}
    predecessors = {
        each: former
        for each, former in predecessors.items()
        if not (former.calls_off_in_prose and former.seen < withdrawn.get(former.name_key, date.min))
    }
    current = [
        _with_restored(_inheriting(each, former, today, run_id), former, each.seen)
        if (former := predecessors.get(each))
        else each
        for each in new
    ]
    return Succession(current, kept, in_doubt=len(kept) > len(standing))


def reread(old: Sequence[Observation], new: Sequence[Observation]) -> list[Observation]:
    """A better reading of the same page is no news from it, so each keeps its predecessor's standing."""
    predecessors = pair_off(new, old, _points)
    return [_reread(each, predecessors[each]) if each in predecessors else each for each in new]


def _reread(new: Observation, old: Observation) -> Observation:
    new = replace(new, restored=old.restored, restored_on=old.restored_on)
    return _as_old_as(replace(new, announced=old.announced, dropped=old.dropped - new.days), old)


def _as_old_as(new: Observation, old: Observation) -> Observation:
    """No later than now, should the old one have been read with the clock set ahead."""
    return replace(_revised_as(new, old), dated=min(old.dated, new.seen), seen=min(old.seen, new.seen))


def _revised_as(new: Observation, old: Observation) -> Observation:
    return replace(new, revision=old.revision, days_revised=old.days_revised, venue_revised=old.venue_revised)


def _points(new: Observation, old: Observation) -> int:
    if old.change:
        # The page now states that change otherwise, or announces the event after all.
        is_restated = new.change and (new.change.effect, new.change.sittings) == (
            old.change.effect,
            old.change.sittings,
        )
        is_announced = new.origin is SourceKind.PAGE and new.is_alone and bool(old.name_key)
        is_one = old.name_key == new.name_key and (
            is_announced or (is_restated and old.venue_key == new.venue_key)
        )
        return compare(new.traits, old.traits, LinkMatch.OWN_PAGE).score if is_one else 0
    is_own = new.is_alone and old.is_alone
    if new.origin is not old.origin or not (is_own or new.event_page == old.stated_event_page):
        return 0
    found = compare(
        new.traits, old.traits, LinkMatch.OWN_PAGE if is_own else LinkMatch.SHARED_PAGE, edited=True
    )
    # On a standing page, news of one event neither takes back nor continues what it said of another.
    is_of_another = found.name < NameMatch.PART and found.day is not DayMatch.SHARED
    return 0 if is_of_another and (old.is_notice or (new.is_notice and new.days)) else found.score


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
    if old.origin is SourceKind.NOT_EVENT:
        return False
    if old.last_day is None:
        return not old.is_notice or (today - old.dated).days <= LONGEST_DELAY
    return old.last_day >= today


def _inheriting(new: Observation, old: Observation, today: date, run_id: int) -> Observation:
    if _is_next_time(new, old, today):
        return new
    if old.change:
        return _as_old_as(new, old) if new.quote("status") == old.change.quote else new
    lacking = (old.dropped | old.days) - new.days if new.days else old.dropped
    new = replace(
        _revised_as(new, old),
        announced=new.changes_all and (old.announced or not old.changes_all),
        dropped=frozenset(day for day in lacking if day >= today),
    )
    # The page's own date may not have been put forward, but we have seen it change.
    promised = {each.when for each in old.event.occurrences if each.last_date >= today}
    names_days_off = new.is_separate_notice and new.event.status is not Status.SCHEDULED  # and no schedule
    if new.days and not names_days_off and not promised <= {each.when for each in new.event.occurrences}:
        new = replace(new, revision=run_id, days_revised=new.seen)
    if new.venue_key and old.venue_key and new.venue_key != old.venue_key:
        new = replace(new, revision=run_id, venue_revised=new.seen)
    is_news = new.revision != old.revision or old.event.status is not new.event.status
    return replace(new, dated=new.seen) if is_news else _as_old_as(new, old)


def _with_restored(new: Observation, old: Observation, seen: date) -> Observation:
    """The event's own page has dropped its 中止, or has begun to say that the event is on."""
    if not new.is_first_hand or not (old.is_notice or old.restored or new.says_it_is_on):
        return new
    on = _days_on(new)
    is_all_back = old.cancels or (new.says_it_is_on and not old.says_it_is_on)
    back = on if is_all_back else on.intersection(days_of(old.event.occurrences)) - _days_on(old)
    restored = on & (back | old.restored)
    return replace(new, restored=restored, restored_on=seen if back else old.restored_on) if restored else new


def _days_on(said: Observation) -> frozenset[date]:
    sittings = said.event.occurrences if said.event.status is Status.SCHEDULED else ()
    off = days_of(each for each in sittings if each.status is not Status.SCHEDULED)
    return frozenset(days_of(sittings)).difference(off)


def _is_next_time(new: Observation, old: Observation, today: date) -> bool:
    """The old days are over, and the page has no news of them."""
    is_over = (old.last_day or today) < today and not old.is_notice
    return is_over and (not new.changes_all or old.days.isdisjoint(new.days))
