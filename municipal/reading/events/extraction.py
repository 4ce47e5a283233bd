"""Our own method, step by step: sections, drafts, names, notices, records."""

from datetime import date

from municipal.errors import PageRefused
from municipal.reading import limits
from municipal.reading.dates import DateContext, mentions_date
from municipal.reading.events.drafting.assembly import collect_drafts
from municipal.reading.events.drafting.drafts import Basis, Draft
from municipal.reading.events.drafting.reading import Reading
from municipal.reading.events.finishing.calling_off import apply_notices
from municipal.reading.events.finishing.confidence import is_event
from municipal.reading.events.finishing.naming import choose_titles
from municipal.reading.events.finishing.notices import find_notices
from municipal.reading.events.finishing.records import finish
from municipal.reading.events.layout.nesting import read_sections
from municipal.reading.events.layout.sections import Section
from municipal.reading.events.layout.tables import add_tables
from municipal.reading.events.structured import with_structured
from municipal.reading.events.words.titles import NAME_KINDS, TitleKind
from municipal.reading.text.lexicons import Lexicons
from municipal.records import Document, Event


def extract_events(
    document: Document, fetched: date, page_date: date | None, lexicons: Lexicons
) -> list[Event]:
    reading = Reading(document, DateContext(fetched, page_date), lexicons)
    is_dated = mentions_date(reading.text) or reading.speaks_of_calling_off
    # A table may give its days as bare numbers.
    if not is_dated and not any(segment.cell for segment in document.segments):
        return with_structured([], document, lexicons)
    root = read_sections(document, lexicons)
    add_tables(root, lexicons)
    events = with_structured(_events_under(root, reading), document, lexicons)
    events = events or _called_off_without_a_day(root, reading)
    root.release()
    return events


def _events_under(root: Section, reading: Reading) -> list[Event]:
    if sum(bool(section.facts) for section in root.all()) > limits.MAX_RECORDS:
        raise PageRefused(f"the page has more than {limits.MAX_RECORDS:,} notices and table rows")
    titles = choose_titles(collect_drafts(root, reading), reading)
    apply_notices(find_notices(root, titles, reading), titles)
    kept = [draft for draft, title in titles.items() if is_event(draft, title, reading)]
    # Named again without the rest: a page's only event may take the page's title.
    return finish(choose_titles(kept, reading) if len(kept) < len(titles) else titles, reading)


def _called_off_without_a_day(root: Section, reading: Reading) -> list[Event]:
    """A page may be cut down to 「中止になりました」; what was stored from it must still be cancelled."""
    title = reading.title(root) if reading.speaks_of_calling_off else None
    if not title or title.kind not in NAME_KINDS or reading.topic(title.name):
        return []
    draft = Draft(root, Basis.BARE)
    notices = find_notices(root, {draft: title}, reading)
    apply_notices([pair for pair in notices if not pair[0].schedule.moved_to], {draft: title})
    if draft.status_quote is None:
        return []
    said = draft.status_quote.words
    is_about_an_event = title.kind is TitleKind.EVENT or "イベント" in said or "開催" in said
    return finish({draft: title}, reading) if is_about_an_event else []
