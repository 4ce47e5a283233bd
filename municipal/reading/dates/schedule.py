"""All that a text says about when an event takes place."""

from datetime import date, time
from typing import NamedTuple

from municipal.reading.dates.called_off import mark_breaks, mark_old_days, with_status
from municipal.reading.dates.date_words import APPLYING, CLOSINGS, Role
from municipal.reading.dates.expansion import Exceptions, TooManyDays, days_of, names_a_day
from municipal.reading.dates.lexer import Token
from municipal.reading.dates.phrases import Days, Phrase, Piece, Rule
from municipal.reading.dates.sessions import Plan, Session, make_plan
from municipal.reading.dates.slots import as_times, choose_slots, end_by_length
from municipal.reading.dates.writing_out import WrittenOut, apply_remark, days_meant, open_days, write_out
from municipal.records.occurrences import Occurrence, Status
from municipal.records.stored import in_time

_EXCEPTIONS = (*CLOSINGS, Role.OPEN)
_CONNECTORS = ("", "の", "、", "・", "~")

Spans = tuple[tuple[int, int], ...]


class Schedule(NamedTuple):
    occurrences: tuple[Occurrence, ...] = ()  # the event's own days, in order
    slots: tuple[tuple[time | None, time | None], ...] = ()  # its hours, even where there is no day
    unsettled: str | None = None  # words such as 8月上旬, which name no day
    deadline: date | None = None
    moved_to: tuple[Occurrence, ...] = ()  # the new days; the old ones are postponed occurrences
    excluded: tuple[date, ...] = ()  # closing days and exceptions
    excluded_months: frozenset[int] = frozenset()
    spans: Spans = ()  # every date or time expression in the folded text
    doubts: tuple[str, ...] = ()
    until: date | None = None  # the day in 「1月31日まで」, where nothing says what ends then
    is_by_rule: bool = False  # its days were written out from 毎週 or the like

    def standing(self) -> list[Occurrence]:
        """Its days, with the new ones in place of any that were moved."""
        if not self.moved_to:
            return list(self.occurrences)
        kept = [each for each in self.occurrences if each.status is Status.SCHEDULED]
        return sorted(dict.fromkeys([*kept, *self.moved_to]), key=in_time)


def assemble(
    pieces: list[Piece], phrases: list[Phrase], dated: list[Days], text: str, doubts: list[str]
) -> Schedule:
    """`phrases` are those of the pieces, and `dated` those of the phrases that are days."""
    if dated:
        mark_breaks(phrases)
        mark_old_days(dated)
    plan = make_plan(pieces, text)
    end_by_length(plan.hours, text)
    try:
        exceptions = _exceptions(phrases)
        found = write_out(plan, exceptions) if plan.sessions else WrittenOut()
        own = _own_days(plan, found, exceptions) if plan.sessions else []
    except TooManyDays:
        exceptions, found, own = Exceptions(), WrittenOut(unsettled=list(dated)), []
        doubts = [*doubts, "it names too many days to list"]
    unsettled = found.unsettled
    for rule in plan.rules:
        if rule.every or rule.nths or "曜" in text[rule.start : rule.end]:
            unsettled.append(rule)
    if not own:
        unsettled += [piece for piece in pieces if isinstance(piece, Token) and piece.kind == "vague"]
    deadlines = [day for days in dated if days.role in APPLYING and (day := _deadline(days))]
    return Schedule(
        occurrences=in_order(own),
        slots=as_times(choose_slots(plan.hours)),
        unsettled=_words(unsettled, text) if unsettled else None,
        deadline=max(deadlines) if deadlines else None,
        moved_to=in_order(found.by_role[Role.MOVED]),
        excluded=tuple(sorted(exceptions.days)),
        excluded_months=frozenset(exceptions.months),
        spans=spans_of(phrases, text),
        doubts=tuple(dict.fromkeys(doubts + found.doubts)),
        until=next(filter(None, map(_lone_end, plan.sessions)), None),
        is_by_rule=len(own) > 1 and _is_by_rule(plan.sessions, own),
    )


def _is_by_rule(sessions: list[Session], own: list[Occurrence]) -> bool:
    has_more_days = len(own) > sum(len(session.days.stretches) for session in sessions)
    return has_more_days and any(session.rules or session.count for session in sessions)


def _own_days(plan: Plan, found: WrittenOut, exceptions: Exceptions) -> list[Occurrence]:
    own = found.by_role[Role.EVENT]
    if len(found.by_role) == 1 and not (plan.remarks or exceptions.has_days):
        return own
    for remark in plan.remarks:
        exceptions.spend(len(own))
        if own and isinstance(remark.subject, Token) and remark.subject.kind == "open_edge":
            exceptions.open_days |= days_meant(remark, own, exceptions)
        own = apply_remark(own, remark, exceptions)
    if exceptions.has_days:
        own = list(open_days(own, exceptions))
    own = with_status(own, found.by_role[Role.CANCELLED], Status.CANCELLED)
    return with_status(own, found.by_role[Role.POSTPONED], Status.POSTPONED)


def _exceptions(phrases: list[Phrase]) -> Exceptions:
    exceptions = Exceptions()
    for phrase in phrases:
        if phrase.role not in _EXCEPTIONS:
            continue
        is_open = phrase.role is Role.OPEN
        if isinstance(phrase, Rule):
            (exceptions.open_rules if is_open else exceptions.rules).append(phrase)
        elif isinstance(phrase, Days):
            days = days_of(phrase, exceptions)
            if is_open:
                exceptions.open_days |= days
            elif phrase.stretches[0].first.day is None:  # 「8月を除く」, in whichever year
                exceptions.months.update(day.month for day in days)
            else:
                exceptions.days |= days
    return exceptions


def _words(pieces: list[Piece], text: str) -> str:
    words = text[min(piece.start for piece in pieces) : max(piece.end for piece in pieces)]
    return words.rpartition("(")[0] if words.count("(") > words.count(")") else words


def _deadline(days: Days) -> date | None:
    """The end of an application period; 「12月1日から」 has none."""
    stretch = days.stretches[-1]
    is_end = stretch.last or days.until or (days.role is Role.DEADLINE and not days.since)
    last = stretch.last or stretch.first
    return last.settled if is_end and names_a_day(last) else None


def _lone_end(session: Session) -> date | None:
    days = session.days
    return days.single.settled if days.until and days.single else None


def _is_real(phrase: Phrase) -> bool:
    """13月5日 is no expression of a date."""
    if not isinstance(phrase, Days) or phrase.stretches[0].first.settled:
        return True
    return any(p.vague or p.settled or p.fiscal for stretch in phrase.stretches for p in stretch.points)


def spans_of(phrases: list[Phrase], text: str) -> Spans:
    spans: list[tuple[int, int]] = []
    for phrase in filter(_is_real, phrases):
        if spans and text[spans[-1][1] : phrase.start].strip(" ") in _CONNECTORS:
            spans[-1] = (spans[-1][0], phrase.end)
        else:
            spans.append((phrase.start, phrase.end))
    return tuple(spans)


def in_order(occurrences: list[Occurrence]) -> tuple[Occurrence, ...]:
    """A day that is mentioned twice counts once, with its hours if either mention has them."""
    if len(occurrences) < 2:
        return tuple(occurrences)
    timed = {(each.start_date, each.end_date) for each in occurrences if each.start_time}
    distinct = {
        (each.start_date, each.start_time or time.min, each.last_date, each.status): each
        for each in reversed(occurrences)
        if each.start_time or (each.start_date, each.end_date) not in timed
    }
    return tuple(distinct[key] for key in sorted(distinct))
