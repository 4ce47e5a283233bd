"""Linked dates as drafts: one for each name and venue."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

from municipal.reading.events.features.dates import shape_of
from municipal.reading.events.linking import DateLink
from municipal.reading.events.sheet import states_a_day
from municipal.reading.events.spans.phrases import Span
from municipal.reading.events.words.fields import DAY_FIELDS, Field
from municipal.reading.events.words.vocabulary import key_of, overlap, without_brackets

_MAX_RIVALS = 12
_WEEK = 7
_A_YEAR = 360  # days, for which a site keeps a page on its calendar


@dataclass(eq=False)
class Draft:
    name: Span
    venue: Span
    links: list[DateLink]  # those that give its days, the surest first
    echoes: list[DateLink] = field(default_factory=list)  # that mention some of them again
    left_out: list[DateLink] = field(default_factory=list)  # less likely ones, with other days
    rivals: list["Draft"] = field(default_factory=list)  # other drafts that share a day with it
    days: frozenset[date] = frozenset()

    @cached_property
    def name_key(self) -> str:
        return key_of(self.name.text)

    @cached_property
    def venue_key(self) -> str:
        return _venue_key(self.venue)

    @cached_property
    def strength(self) -> float:
        return _strength(self.links[0])


def _strength(link: DateLink) -> float:
    return (
        link.chance
        * (1 + link.names[0].share)
        * (1 + link.venues[0].share)
        * (1.2 if link.venues[0].span.text else 1)
    )


def group(links: list[DateLink]) -> list[Draft]:
    """In the order of the page."""
    groups: dict[tuple[str, str], Draft] = {}
    for link in sorted(links, key=lambda link: (link.date.is_news, -_strength(link))):
        name, venue = link.names[0].span, link.venues[0].span
        groups.setdefault((key_of(name.text), _venue_key(venue)), Draft(name, venue, [])).links.append(link)
    kept: list[Draft] = []
    by_day: dict[date, list[Draft]] = defaultdict(list)
    by_name: dict[str, list[Draft]] = defaultdict(list)
    for draft in _joined_by_facility(list(groups.values())):
        _settle_days(draft)
        rivals = list(
            dict.fromkeys(other for day in sorted(draft.days) for other in by_day[day][:_MAX_RIVALS])
        )[:_MAX_RIVALS]
        namesakes = by_name[draft.name_key]
        if same := next(
            (other for other in (*rivals, *namesakes[:_MAX_RIVALS]) if _repeats(draft, other)), None
        ):
            same.echoes += draft.links
            continue
        kept.append(draft)
        namesakes += [draft] if draft.days else []
        draft.rivals = rivals
        for other in rivals:
            if len(other.rivals) < _MAX_RIVALS:
                other.rivals.append(draft)
        for day in draft.days:
            by_day[day].append(draft)
    return sorted(
        kept, key=lambda draft: min((link.date.line.position, link.date.start) for link in draft.links)
    )


def _joined_by_facility(drafts: list[Draft]) -> list[Draft]:
    """A course is one event, though it meets in several rooms of one facility."""
    namesakes = defaultdict(list)
    for draft in drafts:
        if draft.venue_key and _likely_days(draft):
            namesakes[draft.name_key].append(draft)
    replaced: dict[Draft, Draft | None] = {}
    for course in (each for each in namesakes.values() if 1 < len(each) <= _MAX_RIVALS):
        first, *others = sorted(course, key=lambda draft: len(draft.venue_key))
        facility = replace(first.venue, text=first.venue.facility or first.venue.text)
        is_one = all(each.venue.facility == facility.text for each in others)
        is_within = len(others) == 1 and others[0].venue_key.startswith(first.venue_key)
        if (is_one or is_within) and all(_likely_days(first) - _likely_days(each) for each in others):
            links = [link for each in (first, *others) for link in each.links]
            replaced[first] = Draft(first.name, first.venue if is_within else facility, links)
            replaced |= dict.fromkeys(others)
    return [each for draft in drafts if (each := replaced.get(draft, draft))]


def _likely_days(draft: Draft) -> set[date]:
    likely = (link.date for link in draft.links if link.chance > 0.5 and not link.date.is_news)
    return {day for each in likely for day in each.days}


def _venue_key(venue: Span) -> str:
    return key_of(without_brackets(venue.text) or venue.text)


def _settle_days(draft: Draft) -> None:
    """The surest dates, and the likely ones that add days. A list of meetings replaces their period."""
    links = sorted(draft.links, key=lambda link: (not link.date.days, -link.chance * link.names[0].share))
    # News is about the days that the page gives elsewhere.
    given = [link for link in links if link.date.days and not link.date.is_news] or links
    likely = [
        link for link in given if link.date.days and link.chance >= _least_beside(link, given[0])
    ] or given[:1]
    meetings = _meetings(given)
    if any(_opens(link, {day for each in meetings for day in each.date.days}) for link in likely):
        likely += [link for link in meetings if link not in likely]
    likely = [link for link in likely if not any(_leads_up_to(link, other) for other in likely[:_MAX_RIVALS])]
    draft.left_out = [link for link in links if link not in likely]
    finer = [
        {day for each in likely if _coarseness(each) < level for day in each.date.days} for level in range(3)
    ]
    draft.links, days = [], set[date]()
    for link in sorted(likely, key=lambda link: not _has_period(link)):
        own = link.date.days
        listed = own & finer[_coarseness(link)]
        is_mostly_listed = link.date.schedule.is_by_rule and 2 * len(listed) > len(own)
        is_mostly_listed |= len(own) >= _A_YEAR and len({day.month for day in listed}) > 2
        is_outline = listed and (is_mostly_listed or {min(own), max(own)} <= listed) and own != listed
        adds_hours = not any(_has_period(other) for other in draft.links[:1]) and link.date.schedule.slots
        if is_outline or (own and own <= days and not adds_hours):
            draft.echoes.append(link)
        else:
            draft.links.append(link)
            days |= own
    draft.links.sort(key=lambda link: -link.chance)
    draft.days = frozenset(days)
    draft.echoes += [link for link in draft.left_out if link.date.days <= days]
    draft.left_out = [link for link in draft.left_out if not link.date.days <= days]


def _meetings(links: list[DateLink]) -> list[DateLink]:
    """The days of a course are numbered, or else all fall on one weekday."""
    single = [link for link in links if not _has_period(link)]
    listed = [
        link
        for link in single
        if not (_coarseness(link) or (link.date.line.is_sentence and len(link.date.days) < 2))
    ]
    days = {day for link in listed for day in link.date.days}
    is_weekly = len(days) > 2 and len({day.weekday() for day in days}) == 1
    return listed if is_weekly else [link for link in single if link.date.keys]


def _opens(link: DateLink, meetings: set[date]) -> bool:
    """Whether it gives a course's first and last meeting, or only its first."""
    ends = {min(link.date.days), max(link.date.days)} if link.date.days else set()
    return bool(ends) and ends <= meetings and (_has_period(link) or ends == {min(meetings)})


def _least_beside(link: DateLink, surest: DateLink) -> float:
    """The dates of one list stand or fall together. Another must be plainly stated, and very likely."""
    one, other = link.date.line, surest.date.line
    shapes = shape_of(link.date), shape_of(surest.date)
    if link is surest:
        return 0
    if shapes[0] == shapes[1] and one.field is other.field and one.look == other.look:
        return surest.chance * (0.2 if link.date.keys and surest.date.keys else 0.4)  # 第1回, 第2回
    if (
        one.field in DAY_FIELDS
        and one.holder == other.holder
        and not (one.is_sentence or one.text[0] in "※(")
        and (len(link.date.days) > 1 or one.is_only_days)
    ):
        return surest.chance * 0.6  # under 令和9年 or 2期, below the same label
    if shapes == ("label", "label") and link.date.days > surest.date.days:
        return 0.5  # the whole of a festival, and the day of one of its items
    if (one.field, other.field) == (Field.PERIOD, Field.WHEN):
        return 1
    if shapes == ("grid", "grid") and other.label and not one.label:
        return 1
    is_remark = shapes[0] not in ("label", "grid") and (shapes[1] == "label" or not states_a_day(one))
    return 1 if is_remark else 0.8


def _leads_up_to(link: DateLink, other: DateLink) -> bool:
    """Sites put the weeks before an event under 開催日, for their calendar, and the day under 日時."""
    own, later = link.date, other.date
    if not (own.line.label and later.line.label and _has_period(link)) or _has_period(other):
        return False
    word = own.line.label.word
    is_untimed = bool(later.schedule.slots) and not own.schedule.slots
    if not (is_untimed and later.days and word != later.line.label.word):
        return False
    runs_to_its_end = word.startswith("開催") and max(own.days) == max(later.days) and len(own.days) > _WEEK
    return runs_to_its_end or (word.endswith("日") and max(own.days) < min(later.days))


def _coarseness(link: DateLink) -> int:
    """A list says more than a rule, and a rule more than a period."""
    return 2 if _has_period(link) else int(link.date.schedule.is_by_rule)


def _has_period(link: DateLink) -> bool:
    return any(each.end_date for each in link.date.occurrences)


def _repeats(draft: Draft, other: Draft) -> bool:
    """An event mentioned again, with a part of its name, without its venue, or in a notice."""
    names, venues = (draft.name_key, other.name_key), (draft.venue_key, other.venue_key)
    if not (names[0] == names[1] or (overlap(*names) and draft.days == other.days)):
        return False
    is_inferred = (draft.venue.line is None) != (other.venue.line is None)  # from the site's name
    is_placed = all(venues) and not (
        is_inferred or draft.links[0].date.is_news or _is_small_print(draft, other)
    )
    return draft.days <= other.days and (overlap(*venues) or not is_placed)


def _is_small_print(draft: Draft, other: Draft) -> bool:
    """A poster's programme gives its days again with a room for each item, and a month grid with no venue."""
    own, main = (each.links[0].date.line.segment.print for each in (draft, other))
    if not (own and main):
        return False
    return draft.venue.source == "site" or own.size < 0.75 * main.size
