"""A plan's sessions as occurrences."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from municipal.reading.dates.clock_times import DAY, closing_after
from municipal.reading.dates.date_words import STATUSES, Role
from municipal.reading.dates.expansion import (
    LONGEST_RULE,
    Exceptions,
    Run,
    TooManyDays,
    bounds,
    counted_series,
    cut,
    days_of,
    each_day,
    names_a_day,
    series,
)
from municipal.reading.dates.phrases import Days, Hours, Piece, Rule, Stretch, clock_time
from municipal.reading.dates.rules import falls_on, shifted
from municipal.reading.dates.sessions import Plan, Remark, Session
from municipal.reading.dates.slots import Slot, choose_slots
from municipal.reading.limits import MAX_OCCURRENCES
from municipal.records.occurrences import Kind, Occurrence

_MAX_LISTED = 40
_NEW_YEAR, _HOLIDAYS = Rule(new_year=True), Rule(holidays=True)


@dataclass(slots=True)
class WrittenOut:
    by_role: dict[Role, list[Occurrence]] = field(default_factory=lambda: defaultdict(list))
    unsettled: list[Piece] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def write_out(plan: Plan, exceptions: Exceptions) -> WrittenOut:
    found = WrittenOut()
    items = {stretch.item for session in plan.sessions for stretch in session.days.stretches}
    chosen: dict[int, dict[int | None, list[Slot]]] = {}  # many sessions may share one list of hours
    for session in plan.sessions:
        by_item = chosen.get(id(session.hours)) or _slots_by_item(session.hours, items)
        chosen[id(session.hours)] = by_item
        for stretch in session.days.stretches:
            runs = _runs_of(session, stretch, exceptions)
            if session.months_apart:
                runs = [run for run in runs if run[0].month not in session.months_apart]
            slots = by_item.get(stretch.item, by_item[None]) or [(None, None)]
            role = stretch.role or session.days.role
            exceptions.spend(len(runs) * len(slots))
            if role in STATUSES:  # these are matched day by day
                exceptions.spend(sum(min((last - first).days, LONGEST_RULE) for first, last in runs))
            found.by_role[role] += [occurrence_of(run, slot, stretch) for run in runs for slot in slots]
            if _is_unsettled(session, stretch, len(runs)):
                found.unsettled += [session.days, *session.rules[-1:], *session.rules[:1]]
            elif session.count and len(plan.sessions) == len(session.days.stretches) == 1:
                found.doubts += _miscounts(session, runs)
    own = found.by_role[Role.EVENT]
    if len(own) > MAX_OCCURRENCES and len(set(own)) > MAX_OCCURRENCES:
        raise TooManyDays
    return found


def _miscounts(session: Session, runs: list[Run]) -> Iterator[str]:
    days = sum((last - first).days + 1 for first, last in runs)
    if session.count and session.rules and 1 < days != session.count:
        yield f"its rule gives {days} days, but it says {session.count}"
    elif session.count and 1 < session.count < days / 2:
        yield f"it meets {session.count} times in the period, on days that are not given"


def _is_unsettled(session: Session, stretch: Stretch, runs: int) -> bool:
    if stretch.first.vague or (stretch.last and stretch.last.vague):
        return True
    if runs == 0:
        return stretch.first.settled is not None
    return runs == 1 and session.days.since and bool(session.rules) and stretch.last is None


def _runs_of(session: Session, stretch: Stretch, exceptions: Exceptions) -> list[Run]:
    """The days and periods that one item of a session stands for; none where it cannot be settled."""
    run = bounds(stretch)
    first = stretch.first.settled if names_a_day(stretch.first) else None
    if run is None:
        has_open_end = stretch.last is not None and stretch.last.vague
        return [(first, first)] if first and has_open_end else []
    if first and stretch.last is None:
        return _from_one_day(session, first, exceptions)
    ends_agree = first is not None and run[0].weekday() == run[1].weekday()
    rules = [rule for rule in session.rules if ends_agree or not rule.lacks_weekday]
    if rules := rules or (_implied_rule(session, run, exceptions) if ends_agree else []):
        days = _to_its_count(series(run, rules, exceptions), session.count)
        if len(days) <= (run[1] - run[0]).days and (days or not first):
            return [(day, day) for day in days]
    if first is None:
        return []
    return [run] if names_a_day(stretch.last or stretch.first) else [(first, first)]


def _from_one_day(session: Session, first: date, exceptions: Exceptions) -> list[Run]:
    days = session.days
    if days.until and days.single:
        return []  # 「1月31日まで」 does not say when it begins
    if days.shift and first == days.stretches[-1].first.settled:
        return [(day, day) for day in shifted(first, days.shift)]
    if not (session.rules or session.length):
        return [(first, first)]
    is_alone = len(days.stretches) == 1
    listed = (each.first.settled for each in days.stretches[:_MAX_LISTED]) if session.overnight else ()
    if any(day and abs((day - first).days) == 1 for day in listed) and not days.since:
        return [(first, first)]  # 「9日・10日(1泊2日)」 lists them all
    is_start = days.since or (is_alone and any(rule.every for rule in session.rules))
    if is_start and session.rules and session.count and session.count > 0:
        return [(day, day) for day in counted_series(first, session.count, session.rules, exceptions)]
    length = session.length or 0
    if (days.since or session.overnight) and length > 0 and first.year < date.max.year - 2:
        last = first + timedelta(length - 1)
        if session.rules:
            return [(day, day) for day in series((first, last), session.rules, exceptions)]
        return [(first, last)]
    return [(first, first)]


def _implied_rule(session: Session, run: Run, exceptions: Exceptions) -> list[Rule]:
    """「1月9日(土)~1月30日(土) 全4回」 can only be weekly."""
    if session.count and session.count > 1 and len(session.days.stretches) == 1:
        for rules in ([Rule(every="毎週")], [Rule(every="隔週")]):
            days = _to_its_count(series(run, rules, exceptions), session.count)
            if len(days) == session.count and days[-1] == run[1]:
                return rules
    return []


def _to_its_count(days: list[date], count: int | None) -> list[date]:
    """A course takes the New Year or the holidays off without a word, if just that gives its stated count."""
    if count and count < len(days):
        for breaks in ([_NEW_YEAR], [_HOLIDAYS], [_NEW_YEAR, _HOLIDAYS]):
            kept = [day for day in days if not any(falls_on(rule, day) for rule in breaks)]
            if len(kept) == count and (kept[0], kept[-1]) == (days[0], days[-1]):
                return kept
    return days


def _slots_by_item(hours: list[Hours], items: set[int | None]) -> dict[int | None, list[Slot]]:
    """「①9日 ②16日」 with 「①10時 ②14時」 pairs off; the key None holds the slots of any other day."""
    slots: dict[int | None, list[Slot]] = {None: choose_slots(hours)}
    numbered = {each.item for each in hours} - {None} if len(items) > 1 else set()
    if len(numbered) > 1 and numbered <= items:
        slots.update((item, choose_slots([each for each in hours if each.item == item])) for item in numbered)
    return slots


def occurrence_of(run: Run, slot: Slot, stretch: Stretch) -> Occurrence:
    first, last = run
    opens, closes = slot
    if opens is not None and opens >= DAY and last < date.max:  # 25時 is one o'clock on the next day
        first, last = first + timedelta(1), last + timedelta(1)
    start, end = stretch.hours or (clock_time(opens), clock_time(closes))
    if first == last:
        return Occurrence(first, None, start, end, year_source=stretch.first.source)
    return Occurrence(first, last, start, end, Kind.PERIOD, year_source=stretch.first.source)


def over(run: Run, model: Occurrence) -> Occurrence:
    """An occurrence like `model`, on other days."""
    first, last = run
    if first == last:
        return replace(model, start_date=first, end_date=None, kind=Kind.DAY)
    return replace(model, start_date=first, end_date=last, kind=Kind.PERIOD)


def without(occurrences: list[Occurrence], days: set[date]) -> Iterator[Occurrence]:
    for each in occurrences:
        if each.end_date and days:
            yield from (over(run, each) for run in cut((each.start_date, each.end_date), days))
        elif each.start_date not in days:
            yield each


def open_days(occurrences: list[Occurrence], exceptions: Exceptions) -> Iterator[Occurrence]:
    """A day that is named, or that begins or ends a period, is open whatever weekday is closed."""
    for each in occurrences:
        if each.end_date is None:
            closed = exceptions.days
        else:
            exceptions.spend(min((each.end_date - each.start_date).days, LONGEST_RULE) // 4)
            is_firm = any(rule.role is Role.EXCEPT for rule in exceptions.rules)
            ends = set() if is_firm else {each.start_date, each.end_date} - exceptions.days
            closed = exceptions.within((each.start_date, each.end_date)) - ends
        yield from without([each], closed)


def _with_slot(each: Occurrence, slot: Slot) -> Occurrence:
    """A remark that gives only one end keeps the other."""
    opens, closes = slot
    if opens is None and closes is not None and each.start_time:
        opens = each.start_time.hour * 60 + each.start_time.minute
        closes = closing_after(opens, closes, plain=True)
    start, end = clock_time(opens), clock_time(closes)
    if end is None and start and each.end_time and start < each.end_time:
        end = each.end_time
    return replace(each, start_time=start, end_time=end)


def apply_remark(occurrences: list[Occurrence], remark: Remark, exceptions: Exceptions) -> list[Occurrence]:
    slots = choose_slots(remark.hours)
    if not slots or not occurrences:
        return occurrences
    days = days_meant(remark, occurrences, exceptions)
    exceptions.spend(len(days) * len(slots) * (1 + len(occurrences) // 20))
    changed = [
        _with_slot(over((day, day), each), slot)
        for each in occurrences
        for day in days
        if each.start_date <= day <= each.last_date
        for slot in slots
    ]
    return [*without(occurrences, days), *changed]


def days_meant(remark: Remark, occurrences: list[Occurrence], exceptions: Exceptions) -> set[date]:
    subject = remark.subject
    if isinstance(subject, Days):
        return days_of(subject, exceptions)
    if isinstance(subject, Rule):  # a long period is not cut into pieces for its late Fridays
        short = [each for each in occurrences if (each.last_date - each.start_date).days < 7]
        days = (day for each in short for day in each_day(each.start_date, each.last_date))
        return {day for day in days if falls_on(subject, day)}
    if subject.text == "初日":
        return {min(each.start_date for each in occurrences)}
    return {max(each.last_date for each in occurrences)}
