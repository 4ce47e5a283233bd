"""The general reader: a page's grids, day rows and dated lists, as listings."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta

from municipal.reading.calendars.addresses import day_in
from municipal.reading.calendars.allowance import Allowance
from municipal.reading.calendars.entries import Entries, Listing
from municipal.reading.calendars.labels import days_in_title
from municipal.reading.calendars.pages import roles
from municipal.reading.calendars.pages.blocks import SHORTEST_MONTH, Block
from municipal.reading.calendars.pages.dating import date_blocks, without_posting_dates
from municipal.reading.calendars.pages.flat import Flat
from municipal.reading.calendars.pages.grids import read_grid
from municipal.reading.calendars.pages.items import Item, Items
from municipal.reading.calendars.pages.lists import read_lists
from municipal.reading.calendars.pages.months import Months
from municipal.reading.calendars.pages.pieces import Piece
from municipal.reading.calendars.pages.sections import set_aside
from municipal.reading.calendars.pages.spans import with_bars_joined, with_stated_days
from municipal.reading.calendars.pages.titles import Title
from municipal.reading.limits import MAX_CALENDAR_LINKS
from municipal.reading.text.source import Source

_Found = list[tuple[Block, list[Item]]]


@dataclass(slots=True)
class Content:
    length: int  # of the page's text
    share: float = 0.0  # of that text which stands under the dates
    shape: str = "dated_list"  # or month_grid, or day_rows
    month: date | None = None
    listings: list[Listing] = field(default_factory=list)
    day_counts: Counter[date] = field(default_factory=Counter)  # the events on each day of a month view
    day_pages: dict[date, str] = field(default_factory=dict)  # where a day's own number links to
    more_pages: dict[date, str] = field(default_factory=dict)  # where a day that is cut short goes on
    is_regular: bool = False  # its dated links are a list's items, not a date and a link that happen to meet
    has_own_date: bool = False  # a labelled date outside every item: the page is about one event

    @property
    def is_month_view(self) -> bool:
        return self.shape != "dated_list"


def read_content(source: Source, title: Title, entries: Entries) -> Content:
    Allowance(MAX_CALENDAR_LINKS, "links").spend(sum(1 for _ in source.root.iter("a", "area", "link")))
    flat = Flat(source, entries.words.phrases)
    roles.assign(flat, entries.words)
    set_aside(flat.pieces, entries.words)
    months = Months(flat, title.text, entries.fetched)
    found = _find(flat, months, entries)
    content = _describe(found, flat.pieces)
    content.month = _month_shown(content, months)
    items = with_bars_joined([item for _, items in found for item in items])
    whole_days = {block.occurrences[0].start_date for block, _ in found if block.is_day and not block.in_grid}
    content.listings += with_stated_days(items, whole_days - content.more_pages.keys())
    if title.is_list:
        by_title = list(_dated_by_title(flat.pieces, content, entries))
        content.listings += by_title
        content.is_regular |= bool(by_title)
    return content


def _find(flat: Flat, months: Months, entries: Entries) -> _Found:
    """With links as the names; failing that, with any text."""
    free = [True] * len(flat.pieces)
    grids = list(_grids(flat, months, free))
    for linked in (True, False):
        lists = read_lists(flat.pieces, free, linked=linked)
        date_blocks(lists, months, entries)
        blocks = grids + without_posting_dates(lists, months, flat.source.url)
        texts = {(p.rest or p.text, p.url) for b in blocks for p in b.pieces if p.role == "text" or p.rest}
        reader = Items(entries, linked=4 * sum(url is not None for _, url in texts) > len(texts))
        found = [(block, list(reader.read(block))) for block in blocks if block.occurrences]
        if any(item.url for _, items in found for item in items):
            break
    return found


def _grids(flat: Flat, months: Months, free: list[bool]) -> Iterator[Block]:
    for table in flat.tables:
        if table.end > table.start and free[table.start] and (blocks := read_grid(table, flat, months)):
            free[table.start : table.end] = [False] * (table.end - table.start)
            yield from blocks


def _describe(found: _Found, pieces: list[Piece]) -> Content:
    content = Content(_length(pieces))
    for block, items in found:
        if block.is_day:
            _note_day(content, block, len(items))
    under_dates = (piece for block, items in found if items or block.is_day for piece in block.pieces)
    content.share = _length(under_dates) / max(content.length, 1)
    # A small grid for choosing a day may stand beside the list that has the events.
    telling = [block for block, items in found if items] or [block for block, _ in found]
    if day := next((block for block in telling if block.is_day), None):
        content.shape = "month_grid" if day.in_grid else "day_rows"
    with_links = [block for block, items in found if any(item.url for item in items)]
    content.is_regular = len(with_links) > 1 or any(map(_is_item, with_links))
    listed = [block for block, _ in found if block.is_day] + (with_links if content.is_regular else [])
    used = {piece for block in listed for piece in block.pieces}
    content.has_own_date = any(p.role == "date" and p.labelled and p not in used for p in pieces)
    return content


def _length(pieces: Iterable[Piece]) -> int:
    return sum(len(piece.text) + len(piece.rest) for piece in pieces)


def _is_item(block: Block) -> bool:
    if block.is_day or block.dates[0].heading() or block.box.tag in ("li", "tr", "dl", "a"):
        return True
    return any(piece.titled and piece.link for piece in block.pieces)


def _note_day(content: Content, block: Block, count: int) -> None:
    day = block.occurrences[0].start_date
    for step in range(len(block.dates)):
        content.day_counts[day + timedelta(step)] += count
    for piece in block.pieces:
        if piece.url and (piece.role == "more" or (piece.role == "detail" and day_in(piece.url))):
            content.more_pages[day] = piece.url
        elif piece.url and (piece is block.dates[0] or (piece.role in ("tag", "detail") and not count)):
            content.day_pages.setdefault(day, piece.url)


def _month_shown(content: Content, months: Months) -> date | None:
    """The first whole month of a month view, which may begin with a few days of the month before."""
    counts = Counter(day.replace(day=1) for day in content.day_counts)
    whole = min((month for month, count in counts.items() if count >= SHORTEST_MONTH), default=None)
    named = months.of_page()
    return whole or (named.first if named else None)


def _dated_by_title(pieces: list[Piece], content: Content, entries: Entries) -> Iterator[Listing]:
    """Links that have no date but the one in their own words: 【1月9日開催】そば打ち教室."""
    known = {listing.url for listing in content.listings}
    for piece in pieces:
        if piece.role == "text" and piece.url and piece.url not in known:
            name, phrase = entries.words.phrases.split_trailing_date(piece.text)
            if content.is_month_view and not phrase:
                continue
            if days := days_in_title(phrase or name, entries.fetched, entries.dates):
                yield Listing(name, piece.url, days)
