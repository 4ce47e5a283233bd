"""Finding what a page says about 中止 and 延期, and which events each such notice means."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from municipal.errors import PageRefused
from municipal.folding import identity_key
from municipal.reading import limits
from municipal.reading.dates import Schedule
from municipal.reading.events.drafting.drafts import Draft, days_of
from municipal.reading.events.drafting.reading import Reading
from municipal.reading.events.layout.sections import Fact, Section, Text
from municipal.reading.events.words.fields import Field
from municipal.reading.events.words.phrases import without_dates
from municipal.reading.events.words.status import StatusWords, find_status
from municipal.reading.events.words.titles import Title
from municipal.reading.events.words.topics import last_event_word
from municipal.reading.events.words.vocabulary import QUOTED, sentences, without_brackets, without_mark
from municipal.records import Status

_MAX_NOTICE_LENGTH = 400
_NEAR = 20  # facts or lines of an event
# The thing that a sentence is about: 託児は、, 花火を, 駐車場については
_TOPIC = re.compile(
    r"([^、 ]{1,40}?)(?:の開催)?(?:につきましては|については|につきまして|(?<![でにと])は|を)(?![ぁ-ん]{2})"
)
_NOUN_BEFORE_STATUS = re.compile(r"([^、 ]{2,40}?)の?(?:開催)?の?$")
_THIS_ONE = re.compile(
    "(?:[本今明]日の|本年度?の|今年度の|本|この|当|今年の|今回の|次の|以下の|下記の|標記の?|予定し.{2,6}た|予定の)[^の]{1,8}$"
)
_SUBJECT = re.compile("([^、 ]{2,40})は、")
# 「文化祭」の花火
_PART_OF_IT = re.compile("[」場]の[^の]+$")
# 第2回, 午前の分, or what is left of a date
_ONLY_A_DAY = re.compile(r"[回分日]目?$|^[\W\dの]*$")
_ALL_OF_THEM = re.compile("すべて|全て|以下|下記|次の")


@dataclass(frozen=True, slots=True)
class Notice:
    text: Text
    status: Status
    schedule: Schedule
    before: str  # the words before 中止
    is_title: bool

    @property
    def days(self) -> set[date]:
        return days_of(self.schedule.occurrences) | set(self.schedule.excluded)


def find_notices(
    root: Section, titles: dict[Draft, Title], reading: Reading
) -> list[tuple[Notice, list[Draft]]]:
    """Each notice with the events that it means."""
    if not (titles and reading.speaks_of_calling_off):
        return []
    under: dict[Section, list[Draft]] = defaultdict(list)
    for draft in titles:
        for section in draft.section.lineage:
            under[section].append(draft)
    found, reach = [], 0
    scopes: dict[Section, _Scope] = {}
    for section, text in _candidates(root, reading):
        top = _top_of_scope(section, under, reading)
        if top and (declared := find_status(text.words, reading.lexicons)):
            if top not in scopes:
                scopes[top] = _Scope(under[top], titles, reading)
            is_title = text is section.head and section in under
            schedule = reading.schedule(text.words, section)
            before = without_dates(text.words[: declared[1]], schedule)
            notice = Notice(text, declared[0], schedule, before, is_title)
            found.append((notice, meant := _meant(notice, scopes[top], titles, reading)))
            if (reach := reach + len(meant)) > limits.MAX_NOTICE_REACH:
                raise PageRefused(
                    f"its cancellations mean more than {limits.MAX_NOTICE_REACH:,} events in all"
                )
    return found


class _Scope:
    """The events that a notice can mean, indexed so that no notice is compared with each of them."""

    def __init__(self, drafts: list[Draft], titles: dict[Draft, Title], reading: Reading) -> None:
        self.names = {titles[draft].name for draft in drafts}
        self.name_keys = " ".join(map(identity_key, self.names))
        self.unexempted = [d for d in drafts if len(self.names) == 1 or not _goes_ahead(d, reading)]
        self.by_day: dict[date, list[Draft]] = defaultdict(list)
        self.by_key: dict[str, list[Draft]] = defaultdict(list)
        for draft in drafts:
            for day in draft.days():
                self.by_day[day].append(draft)
            name = titles[draft].name
            for form in {name, without_brackets(name), *(found[0] for found in QUOTED.finditer(name))}:
                self.by_key[identity_key(form)].append(draft)
        self.key_lengths = sorted({len(key) for key in self.by_key if len(key) > 2})

    def named_in(self, sentence: str) -> list[Draft]:
        key = identity_key(sentence[:_MAX_NOTICE_LENGTH])
        parts = (key[at : at + size] for size in self.key_lengths for at in range(len(key) - size + 1))
        return list(dict.fromkeys(draft for part in parts for draft in self.by_key.get(part, ())))

    def on(self, days: set[date]) -> list[Draft]:
        return list(dict.fromkeys(draft for day in sorted(days) for draft in self.by_day.get(day, ())))


def _candidates(section: Section, reading: Reading) -> Iterator[tuple[Section, Text]]:
    words = reading.lexicons.derive(StatusWords)
    head = section.head
    if head and find_status(head.words, reading.lexicons):
        yield section, head
    elif head and section.parent and not section.facts and words.heads_a_rule.search(head.words):
        return  # all that stands under 雨天の場合 is a rule, not news
    texts = [Text(line.text, line.index) for line in section.loose if words.status.search(line.text)]
    for fact in section.facts:
        if words.status.search(fact.text) and _may_hold_news(fact, words):
            texts += [value for value in fact.values if words.status.search(value.words)]
    for text in texts:
        yield from ((section, Text(sentence, text.segment)) for sentence in sentences(text.words))
    for child in section.children:
        yield from _candidates(child, reading)


def _may_hold_news(fact: Fact, words: StatusWords) -> bool:
    """中止 under 申込, 雨天時 or 託児 is about that."""
    if fact.field in (Field.APPLY, Field.CONTACT) or words.heads_a_rule.search(fact.label.word):
        return False
    return not (fact.field is Field.OTHER and fact.label.word in words.side_services)


def _top_of_scope(section: Section, under: dict[Section, list[Draft]], reading: Reading) -> Section | None:
    """The nearest section with events. A notice in another event's row or section means only that event."""
    for above in section.lineage:
        if above in under:
            return above
        title = reading.title(above)
        if above.in_table or (title and title.ends_as_event and title.status is Status.SCHEDULED):
            break
    return None


def _meant(notice: Notice, scope: _Scope, titles: dict[Draft, Title], reading: Reading) -> list[Draft]:
    named, days = scope.named_in(notice.text.words), notice.days
    keys = " ".join(identity_key(titles[draft].name) for draft in named) or scope.name_keys
    if not notice.is_title and _is_about_something_else(notice, keys, reading):
        return []
    if on_day := [draft for draft in named if draft.days() & days] if named else scope.on(days):
        return on_day
    if "一部" in notice.before:
        return []
    means_all = len(scope.names) == 1 or notice.is_title or _ALL_OF_THEM.search(notice.before)
    return named or (scope.unexempted if means_all else [])


def _goes_ahead(draft: Draft, reading: Reading) -> bool:
    """In a list of what is called off, one entry may say that it is held as planned."""
    texts = [reading.document.segments[at].folded for _, at in draft.when if at is not None]
    if draft.section.parent and not draft.own_title:
        texts += [fact.text for fact in draft.section.facts[:_NEAR]] + [
            line.text for line in draft.section.loose[:_NEAR]
        ]
    return any(map(reading.lexicons.derive(StatusWords).as_planned.search, texts))


def _is_about_something_else(notice: Notice, name_keys: str, reading: Reading) -> bool:
    """Whether the sentence calls off the car park or the fireworks, and not the event."""
    words = reading.lexicons.derive(StatusWords)
    before = without_mark(without_brackets(notice.before).lstrip("※"))
    # What a reason is about does not count: 講師が体調を崩したため、中止します
    *reasons, clause = words.reason_end.split(before)
    things = _TOPIC.findall(clause) or [thing for part in reasons[:1] for thing in _SUBJECT.findall(part)]
    if not things and not reasons and (noun := _NOUN_BEFORE_STATUS.search(clause)):
        things = [noun[1]]
    is_whole = things and things[0].endswith(words.whole) and not _PART_OF_IT.search(things[0])
    if not things or is_whole or _ONLY_A_DAY.search(things[0]):
        return False
    thing = things[0]
    if last_event_word(thing, reading.lexicons) and _THIS_ONE.search(thing):
        return False
    return identity_key(thing)[-3:] not in name_keys
