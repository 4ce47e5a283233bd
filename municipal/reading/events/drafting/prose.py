"""Drafts from sentences that say an event is held, or called off."""

import dataclasses
import re

from municipal.reading.dates import Schedule, mentions_day
from municipal.reading.events.drafting.drafts import Basis, Draft
from municipal.reading.events.drafting.reading import Reading
from municipal.reading.events.layout.lines import Line
from municipal.reading.events.layout.sections import Section, Text
from municipal.reading.events.words.phrases import ProseWords, name_in_sentence, without_dates
from municipal.reading.events.words.prose_venues import new_venue, venue_in_sentence
from municipal.reading.events.words.status import find_status
from municipal.reading.events.words.titles import read_title
from municipal.reading.events.words.topics import last_event_word
from municipal.reading.events.words.vocabulary import QUOTED, sentences, without_brackets, without_mark
from municipal.records import Status

_CLAUSE_END = re.compile("(?:ますが|ましたが|ので|ため|ており)、|てから|に開設|に開館|に開始")
# 15日に本祭、14日に前夜祭を
_ANOTHER_THING = re.compile(r"に[^、。\d]{2,20}、(?=[\d月日()]{2,12}に)")
# 9日の「A」及び16日の「B」は中止します
_JOINED_SUBJECTS = re.compile(r"(?<=」)(?:及び|および|並びに|と)、?(?=[\d令])")
_CLAUSE_BREAK = re.compile(f"(?<=[で」])、|{_JOINED_SUBJECTS.pattern}")
_MAX_CLAUSES = 20
_NEXT_TIME = re.compile(
    r"(?:(?:次回|今回|今月|今年|今年度|本年度|開催日|日時|日程)(?:の[^\d、]{1,12})?"
    r"|[^。]{0,40}[会祭展」])は、? ?(?=\d|令和)"
)
# 1月22日の実行委員会で中止を決定
_DECISION_DAY = re.compile(
    r"(?<=[、は])[\d令和年月日]{3,12}(?:\([^)]{1,6}\))?(?=[のに付][^、\d]{0,20}(?:決[定め]|判断|協議|[会議](?:で|において)))"
)
_PAST_TENSE = re.compile("(?<!なり)(?<!とし)(?<!にし)(?<!決定し)(?<!決まり)(?<!いたし)ました$")


def drafts_from_prose(line: Line, section: Section, reading: Reading) -> list[Draft]:
    dated = filter(mentions_day, sentences(line.text))
    return [draft for sentence in dated for draft in _from_sentence(sentence, line.index, section, reading)]


def _from_sentence(sentence: str, segment: int, section: Section, reading: Reading) -> list[Draft]:
    lexicons = reading.lexicons
    status = find_status(sentence, lexicons)
    moved_to = new_venue(sentence, segment, lexicons) if "変更" in sentence else None
    if status or moved_to:
        sentence = _DECISION_DAY.sub("", sentence)
    elif not (lexicons.derive(ProseWords).hold.search(sentence) or _NEXT_TIME.match(sentence)):
        return []
    schedule = reading.schedule(sentence, section)
    if not (schedule.occurrences or schedule.moved_to):
        return []
    if not (status or moved_to) and (
        _is_history(schedule, reading) or not _announces(sentence, schedule, reading)
    ):
        return []
    if other := _ANOTHER_THING.search(sentence, schedule.spans[0][1]):
        schedule = reading.schedule(sentence[: other.end()], section)
    rest = without_dates(sentence, schedule)
    draft = Draft(section, Basis.SENTENCE, [Text(sentence, segment)]).take(schedule)
    draft.venue = moved_to or venue_in_sentence(rest, segment, lexicons)
    if name := name_in_sentence(without_mark(rest.lstrip("※")), lexicons):
        title = read_title(name, segment, lexicons)
        draft.own_title = title._replace(stands_out=name.endswith(("」", "』")))
    elif not status and _holds_something_else(rest, reading):
        return []
    if status and not schedule.moved_to and all(o.status is Status.SCHEDULED for o in draft.occurrences):
        draft.status, draft.status_quote = status[0], draft.when[0]
    parts = _by_clause(draft, sentence, reading)
    if status and not schedule.moved_to and _JOINED_SUBJECTS.search(sentence):
        for part in parts:
            part.status, part.status_quote = status[0], draft.when[0]
    return parts or [draft]


def _is_history(schedule: Schedule, reading: Reading) -> bool:
    return bool(schedule.occurrences) and schedule.occurrences[-1].last_date.year < reading.written.year - 1


def _holds_something_else(sentence: str, reading: Reading) -> bool:
    """立入検査を行います has a date and the verb, but its object is no event."""
    held = reading.lexicons.derive(ProseWords).object_end.search(sentence)
    if not held or not held[0].startswith("を") or "予定" in held[0]:
        return False
    thing = without_brackets(sentence[: held.start()])[-12:]
    return not (
        last_event_word(thing, reading.lexicons) or thing.endswith(("イベント", "催し", "行事", "事業", "」"))
    )


def _by_clause(draft: Draft, sentence: str, reading: Reading) -> list[Draft]:
    """One draft for each clause with its own day and its own place or quoted name, if there are several."""
    parts = []
    for clause in _CLAUSE_BREAK.split(sentence)[:_MAX_CLAUSES]:
        schedule = reading.schedule(clause, draft.section)
        rest, segment = without_dates(clause, schedule), draft.when[0].segment
        venue, quoted = venue_in_sentence(rest, segment, reading.lexicons), QUOTED.search(rest)
        if schedule.occurrences and (venue or quoted):
            part = dataclasses.replace(draft.copy().take(schedule), venue=venue or draft.venue)
            part.own_title = read_title(quoted[0], segment, reading.lexicons) if quoted else draft.own_title
            part.give_times(draft.slots[-1:])
            parts.append(part)
    return parts if len(parts) > 1 else []


def _announces(sentence: str, schedule: Schedule, reading: Reading) -> bool:
    """Whether the first date shares its clause with a verb such as 開催します, not in the past tense."""
    words = reading.lexicons.derive(ProseWords)
    date_end = schedule.spans[0][1]
    if _NEXT_TIME.match(sentence):
        return True
    verb = words.hold.search(sentence, date_end)
    return bool(
        verb
        and not words.held.search(sentence)
        and not _PAST_TENSE.search(sentence)
        and not _CLAUSE_END.search(sentence, date_end, verb.start())
    )
