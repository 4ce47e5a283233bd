"""What the readers of one page share."""

from datetime import date

from municipal.reading.dates import DateContext, Schedule, read_schedule
from municipal.reading.events.drafting.drafts import Draft
from municipal.reading.events.layout.sections import Section
from municipal.reading.events.words.fields import Field
from municipal.reading.events.words.status import StatusWords
from municipal.reading.events.words.titles import NAME_KINDS, Title, TitleKind, read_title
from municipal.reading.events.words.topics import not_event_topic
from municipal.reading.events.words.venues import is_place
from municipal.reading.text.lexicons import Lexicons
from municipal.records import Document

_PEERS = 12


class Reading:
    """One page's document and word lists, with each title, date context and schedule worked out once."""

    def __init__(self, document: Document, context: DateContext, lexicons: Lexicons) -> None:
        self.document, self.base, self.lexicons = document, context, lexicons
        self.text = "\n".join([document.title, *[segment.folded for segment in document.segments]])
        self.speaks_of_calling_off = bool(lexicons.derive(StatusWords).hint.search(self.text))
        self.struck: dict[int | None, tuple[str, ...]] = {
            index: segment.layout.struck
            for index, segment in enumerate(document.segments)
            if segment.layout.struck
        }
        self._titles: dict[Section, Title | None] = {}
        self._titles_above: dict[Section, list[Title]] = {}
        self._contexts: dict[Section, DateContext] = {}
        self._schedules: dict[tuple[str, int], Schedule] = {}

    @property
    def written(self) -> date:
        """When the page was written, as well as can be told."""
        return self.base.page_date or self.base.reference

    def topic(self, title: str) -> str | None:
        return not_event_topic(title, self.lexicons)

    def title(self, section: Section) -> Title | None:
        if section not in self._titles:
            self._titles[section] = self._read_title(section)
        return self._titles[section]

    def titles(self, section: Section) -> list[Title]:
        """Its title and those above it, innermost first."""
        if section not in self._titles_above:
            title, above = self.title(section), self.titles(section.parent) if section.parent else []
            self._titles_above[section] = [title, *above] if title else above
        return self._titles_above[section]

    def _read_title(self, section: Section) -> Title | None:
        names = section.find(Field.NAME)
        is_named = len(names) == 1 and "①" not in names[0].text and not is_place(names[0].text, self.lexicons)
        head = names[0].values[0] if is_named else section.head
        if head is None:
            return None
        title = read_title(head.words, head.segment, self.lexicons, url=section.url)
        if title.kind is TitleKind.PLACE and self._stands_among_names(section):
            title = title._replace(kind=TitleKind.PLAIN, place=None)
        stands_out = section.stands_out or is_named
        if section.is_topic or not stands_out:
            return title._replace(is_topic=section.is_topic, stands_out=stands_out)
        return title

    def _stands_among_names(self, section: Section) -> bool:
        """ぬいぐるみ病院 names an event where the notices beside it are headed by names, not places."""
        if not (section.parent and section.find(Field.WHEN)) or section.in_table:
            return False
        heads = [
            peer.head.words
            for peer in section.parent.children[:_PEERS]
            if peer.head and peer.find(Field.WHEN)
        ]
        return sum(is_place(head, self.lexicons) for head in heads) * 2 < len(heads)

    def context(self, section: Section) -> DateContext:
        if section not in self._contexts:
            above = self.context(section.parent) if section.parent else self.base
            head = None if section.in_table else section.head
            self._contexts[section] = above.under(head.words, self.lexicons) if head else above
        return self._contexts[section]

    def schedule(self, text: str, section: Section) -> Schedule:
        context = self.context(section)
        key = text, id(context)  # sections share the very object, which is slow to hash
        if (schedule := self._schedules.get(key)) is None:
            schedule = self._schedules[key] = read_schedule(text, context, self.lexicons)
        return schedule


def names_below(draft: Draft, section: Section | None, reading: Reading) -> list[Title]:
    """The titles between a draft and a section above it that could name it, innermost first."""
    titles = [draft.own_title]
    for step in draft.section.lineage:
        if step is section:
            break
        titles.append(reading.title(step))
    return [title for title in titles if title and title.kind in NAME_KINDS]
