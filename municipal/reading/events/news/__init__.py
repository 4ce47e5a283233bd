"""What a page says has changed: 中止, 延期, 変更. docs/reading.md has the rules.

`news_lines` picks the lines, and `sentences` and `revisions` turn them into statements. `scopes` finds the
events that each means, and `applying` changes those. What means no event of the page goes to `elsewhere`.
"""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from municipal.errors import PageRefused
from municipal.reading import limits
from municipal.reading.events.grouping import Draft
from municipal.reading.events.lines import Line
from municipal.reading.events.news.applying import with_news
from municipal.reading.events.news.elsewhere import Elsewhere
from municipal.reading.events.news.news_lines import lines_with_news, statements_in
from municipal.reading.events.news.scopes import Meant, Scopes
from municipal.reading.events.news.statements import OFF, Force, NewsWords, Statement
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.spans.date_span import days_of
from municipal.reading.events.stretches import EventStretches
from municipal.reading.events.words.fields import Field
from municipal.reading.events.words.vocabulary import is_sentence
from municipal.records import Change, Effect, Event, Quote, Status
from municipal.records.stored import in_time


class News(NamedTuple):
    records: list[tuple[Draft, Event]]  # the page's events, with its changes applied
    undated: list[Event]  # that it calls off without naming a day
    elsewhere: list[Change]  # to events that are not on the page


def apply_news(events: dict[Draft, Event], stretches: EventStretches) -> News:
    sheet = stretches.sheet
    words = sheet.lexicons.derive(NewsWords)
    if not (lines := lines_with_news(sheet)):
        return News(list(events.items()), [], [])
    announced = [draft for draft in events if not all(_tells(link.date.line, sheet) for link in draft.links)]
    names = {draft.name.text for draft in announced}
    if scraps := {draft for draft in events.keys() - announced if _is_no_event(draft, names, sheet)}:
        events = {draft: event for draft, event in events.items() if draft not in scraps}
        stretches = EventStretches(list(events), sheet)
    scopes, elsewhere = Scopes(stretches), Elsewhere(sheet, has_events=bool(announced))
    said: dict[Draft, list[Meant]] = defaultdict(list)
    forwarded: set[Line] = set()
    reach = 0
    for statement, url in statements_in(lines, sheet, scopes):
        meant = scopes.meant(statement) if not url or statement.names else []
        if (reach := reach + len(meant)) > limits.MAX_NOTICE_REACH:
            raise PageRefused(f"its changes mean more than {limits.MAX_NOTICE_REACH:,} events in all")
        for each in meant:
            # A link that names this event may lead to the news of another year.
            said[each.draft].append(each._replace(statement=statement.as_warning()) if url else each)
        if meant and _is_only_news(statement, meant, sheet):
            forwarded.update([statement.line] * elsewhere.add(statement, url, is_all_there_is=True))
        elif not meant:
            elsewhere.add(statement, url)
        elif statement.change.effect is Effect.REINSTATED and statement.force is Force.SAID and not url:
            for each in meant:  # it also undoes an older notice on another page
                elsewhere.add(replace(statement, names=(each.draft.name.text,), thing=""))
    records = [
        (draft, each)
        for draft, event in events.items()
        if not all(link.date.line in forwarded for link in draft.links)
        for each in with_news(_as_a_notice(event, draft, words), draft, said[draft], sheet)
    ]
    for draft, event in records:
        _pass_on_warnings(draft, event, said[draft], elsewhere)
    return News(_rejoined(records), *elsewhere.finish())


def _tells(line: Line, sheet: Sheet) -> bool:
    """Whether it gives its days only as news."""
    words = sheet.lexicons.derive(NewsWords)
    if not is_sentence(line.segment.text) or (line.is_value and line.field is not Field.OLD_WHEN):
        return line.field is Field.NEW_WHEN
    return (
        _is_a_notice(sheet) or bool(words.revising.search(line.text)) or any(words.status.declared(line.text))
    )


def _is_a_notice(sheet: Sheet) -> bool:
    return bool(sheet.lexicons.derive(NewsWords).status.tells.search(sheet.document.title))


def _is_no_event(notice: Draft, announced: set[str], sheet: Sheet) -> bool:
    """Its name is a scrap of its sentence or is another sentence's, or the page announces it elsewhere."""
    name, lines, words = (
        notice.name,
        {link.date.line for link in notice.links},
        sheet.lexicons.derive(NewsWords),
    )
    heads_it = name.line and (name.line.level or all(each.ancestors[:1] == (name.line,) for each in lines))
    is_borrowed = name.line and not heads_it and _tells(name.line, sheet) and lines != {name.line}
    is_repeated = name.text in announced and all(
        e.is_value or words.status.tells.search(e.text) for e in lines
    )
    is_no_name = words.no_name.search(name.text) or not words.filler.sub("", name.text)  # イベント
    return bool(is_borrowed or is_repeated or is_no_name)


def _is_only_news(statement: Statement, meant: list[Meant], sheet: Sheet) -> bool:
    """A record can tell another page's event that its days are off, or that it has left them, and no more."""
    change, line = statement.change, statement.line
    if change.subject.venue:
        return True
    if not all(link.date.line is line for each in meant for link in each.draft.links):
        return False
    if change.effect in OFF and statement.force is not Force.VAGUE:
        return bool(change.sittings.since or change.sittings.numbers or change.sittings.time_of_day)
    is_prose = line.is_sentence and (not line.is_value or line.field is Field.NEW_WHEN)
    draft = meant[0].draft
    if not is_prose or (change.new_days and change.sittings.days and draft.venue.text):
        return False
    # With a venue, or under a title that names it, it may be the only announcement that the event has.
    if statement.force is Force.VAGUE:
        return draft.name_key not in sheet.title_key
    if change.effect is Effect.NEW_VENUE:
        return not (draft.name_key in sheet.title_key and _is_a_notice(sheet))
    return not change.new_days or _is_a_notice(sheet) or not draft.venue.text


def _pass_on_warnings(draft: Draft, event: Event, said: list[Meant], elsewhere: Elsewhere) -> None:
    """An event that is only mentioned in prose is likely to have a page of its own, which needs them too."""
    for each in said if all(link.date.line.is_sentence for link in draft.links) else ():
        change = each.statement.change
        is_untold = change.effect is Effect.NEW_HOURS  # its record shows only the new ones
        if is_untold or any(warning.text == change.quote for warning in event.warnings):
            named = replace(each.statement.as_warning(), names=(draft.name.text,), thing="")
            elsewhere.add(named, is_all_there_is=True)


def _as_a_notice(event: Event, draft: Draft, words: NewsWords) -> Event:
    """It quotes a mark that its dates bear, and 「払い戻しは市民会館で行います」 gives no venue."""
    for link in draft.links:
        if any(each.status is not Status.SCHEDULED for each in link.date.occurrences):
            mark = Quote("status", link.date.line.segment.text, link.date.line.index)
            event = replace(event, evidence=(*event.evidence, mark))
            break
    if (line := draft.venue.line) and not line.is_value and words.desk.search(line.text):
        return replace(event, venue=None, evidence=tuple(e for e in event.evidence if e.field != "venue"))
    return event


def _rejoined(records: list[tuple[Draft, Event]]) -> list[tuple[Draft, Event]]:
    """The row of a day that is off gives no venue, and is still a sitting of the course."""
    courses = {event.name: at for at, (_, event) in reversed(list(enumerate(records))) if event.venue}
    joined = dict(enumerate(records))
    for at, (_, event) in enumerate(records):
        if not event.venue and event.status is not Status.SCHEDULED and event.name in courses:
            draft, course = joined[courses[event.name]]
            if not days_of(course.occurrences) & days_of(event.occurrences):
                sittings = tuple(sorted((*course.occurrences, *event.occurrences), key=in_time))
                quotes = (*course.evidence, *(each for each in event.evidence if each.field != "name"))
                joined[courses[event.name]] = draft, replace(course, occurrences=sittings, evidence=quotes)
                del joined[at]
    return list(joined.values())
