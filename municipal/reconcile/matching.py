"""Which stored event each draft is. The surest signs are tried on all drafts before the next."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time
from itertools import islice, product

from municipal.reconcile.drafts import Draft
from municipal.reconcile.known import Known
from municipal.reconcile.likeness import MOST_RIVALS, SIMILAR, name_likeness, venues_agree
from municipal.reconcile.spans import LONGEST_DELAY, is_ahead, is_in_time
from municipal.records.events import Event
from municipal.records.occurrences import Status
from municipal.records.stored import StoredEvent, in_time

Side = Draft | Known


@dataclass(frozen=True)
class _Sign:
    keys: Callable[[Side], Iterable[Hashable]]  # both must have one of these
    holds: Callable[[Draft, Known], bool] = lambda draft, known: True
    alone: bool = False  # and no other draft or stored event may be left that has it


class Matcher:
    """`revisable` holds stored events whose days may change although they are past."""

    def __init__(self, known: Sequence[Known], today: date, revisable: Collection[Known]) -> None:
        self.today = today
        self.revisable = revisable
        self.matched: dict[Draft, Known] = {}
        # Of duplicates, the one that stays is the one that the user has worked on, or else the oldest.
        self.free = dict.fromkeys(sorted(known, key=_seniority))

    def match(self, drafts: Sequence[Draft]) -> None:
        signs = (
            _Sign(_home_name_day_venue_url),
            _Sign(_home_name_day_venue),
            _Sign(_home_name_day, _same_place),
            _SAME_SLOT,
            _Sign(_home_name_day),  # the venue was edited
            _Sign(_home_name_venue, self._may_move),
            _Sign(_home_day, _renamed),
            _Sign(_home_name, self._may_move),
            _Sign(_home_day, _retitled, alone=True),
            _Sign(lambda side: side.homes, self._renamed_and_moved, alone=True),
            _Sign(lambda side: side.names, self._is_notice_of, alone=True),
        )
        undated = [each for each in drafts if not each.days]
        coming = [each for each in drafts if each.days and not each.is_over]
        over = [each for each in drafts if each.is_over]
        unchanged = product([drafts], (_Sign(_same_in_every_way), _Sign(_unedited)))
        for some, sign in (*unchanged, *product((coming, over, undated), signs)):
            waiting = [each for each in some if each not in self.matched]
            for draft, candidates in _candidates(waiting, self.free, sign):
                if found := next((each for each in candidates if each in self.free), None):
                    self.matched[draft] = found
                    del self.free[found]

    def duplicates(self) -> dict[Known, Draft]:
        """The stored events that are left over and have turned out to be part of another."""
        found: dict[Known, Draft] = {}
        undated = _Sign(_home_name, lambda draft, known: not known.days)
        for sign in (_Sign(_home_name_day, _at_a_place_of), undated):
            for draft, candidates in _candidates(list(self.matched), self.free, sign):
                for each in candidates:
                    found.setdefault(each, draft)
        return found

    def repeats(self, drafts: Sequence[Draft]) -> set[Draft]:
        """Those that are left over and only tell again of days that a stored event has behind it."""
        over = [each for each in drafts if each not in self.matched and each.is_over]
        return {draft for draft, found in _candidates(over, self.matched.values(), _SAME_SLOT) if found}

    def _may_move(self, draft: Draft, known: Known) -> bool:
        """A new day is an edit only while the old one is to come, or was put off."""
        if known.is_open(self.today) or known in self.revisable or not draft.days:
            return True
        delay = min(draft.days) - max(known.days)
        return known.base.status is Status.POSTPONED and delay.days <= LONGEST_DELAY

    def _renamed_and_moved(self, draft: Draft, known: Known) -> bool:
        return self._may_move(draft, known) and _similar(draft, known) and _same_place(draft, known)

    def _is_notice_of(self, draft: Draft, known: Known) -> bool:
        """The event's own page has given way to a notice with no day, at another address."""
        notice = draft.sources[0]
        if draft.days or not notice.is_notice or not _same_place(draft, known):
            return False
        base = known.base
        return is_ahead(base.occurrences, notice.dated) and is_in_time(notice, base.first_seen.date())


def _candidates(
    drafts: Sequence[Draft], known: Iterable[Known], sign: _Sign
) -> Iterator[tuple[Draft, list[Known]]]:
    """Each draft with the stored events that have the sign, in the order of `known`."""
    if not drafts:
        return
    order = {each: place for place, each in enumerate(known)}
    stored: dict[Hashable, list[Known]] = defaultdict(list)
    for each in order:
        for key in sign.keys(each):
            stored[key].append(each)
    if not stored:
        return
    rivals = Counter(key for draft in drafts for key in sign.keys(draft)) if sign.alone else Counter()
    for draft in drafts:
        keys = (key for key in sign.keys(draft) if key in stored and rivals[key] <= 1)
        near = {each for key in keys for each in islice(stored[key], MOST_RIVALS)}
        found = sorted((each for each in near if sign.holds(draft, each)), key=order.__getitem__)
        yield draft, [] if sign.alone and len(found) > 1 else found


def _seniority(known: Known) -> tuple[object, ...]:
    base = known.base
    return not known.corrections, base.status is Status.UNLISTED, not known.days, base.first_seen, base.id


def _few(keys: Collection[str]) -> list[str]:
    return sorted(keys)[:MOST_RIVALS]


def _home_name(side: Side) -> Iterable[Hashable]:
    return product(_few(side.homes), _few(side.names))


def _same_in_every_way(side: Side) -> Iterable[Hashable]:
    """Events with no day may differ in nothing but these."""
    event = _event(side)
    return product(_unedited(side), [(event.name, event.status, event.date_text)])


def _unedited(side: Side) -> Iterable[Hashable]:
    event = _event(side)
    return product(_home_name_venue(side), [(event.url, tuple(map(in_time, event.occurrences)))])


def _home_name_venue(side: Side) -> Iterable[Hashable]:
    return product(_home_name(side), [side.venue_key])


def _home_name_day(side: Side) -> Iterable[Hashable]:
    return product(_home_name(side), side.days)


def _home_name_day_venue(side: Side) -> Iterable[Hashable]:
    return product(_home_name_day(side), [side.venue_key])


def _home_name_day_venue_url(side: Side) -> Iterable[Hashable]:
    """Where a stored event has split in two, its id stays with the part that has its page."""
    return product(_home_name_day_venue(side), [_event(side).url])


def _home_day(side: Side) -> Iterable[Hashable]:
    return product(_few(side.homes), side.days)


def _same_place(draft: Draft, known: Known) -> bool:
    return venues_agree(draft.venue_key, known.venue_key)


def _similar(draft: Draft, known: Known) -> bool:
    return any(name_likeness(*pair) >= SIMILAR for pair in product(_few(draft.names), _few(known.names)))


def _renamed(draft: Draft, known: Known) -> bool:
    return _similar(draft, known) and _same_place(draft, known)


def _retitled(draft: Draft, known: Known) -> bool:
    """A wholly new name, on a page that is about one event or at the very same place and hour."""
    at_same_place = bool(draft.venue_key) and draft.venue_key == known.venue_key
    return draft.sources[0].is_alone or (at_same_place and _hours(draft) == _hours(known))


def _hours(side: Side) -> set[time]:
    return {each.start_time for each in _event(side).occurrences if each.start_time}


def _event(side: Side) -> Event | StoredEvent:
    return side.event if isinstance(side, Draft) else side.base


def _at_a_place_of(draft: Draft, known: Known) -> bool:
    return any(venues_agree(each.venue_key, known.venue_key) for each in draft.sources[:MOST_RIVALS])


def _same_slot(draft: Draft, known: Known) -> bool:
    """On another page, an event is the same only at the same hour."""
    ours, theirs = _hours(draft), _hours(known)
    same_page = not draft.homes.isdisjoint(known.homes)
    return _same_place(draft, known) and (same_page or not ours or not theirs or not ours.isdisjoint(theirs))


_SAME_SLOT = _Sign(lambda side: product(_few(side.names), side.days), _same_slot)
