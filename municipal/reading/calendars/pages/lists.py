"""Day rows and dated lists: which pieces each date belongs to.

A date belongs to the smallest box that holds both it and a name. Where that box holds several dates, it is
cut at each date if the dates come first, and otherwise at each name.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise

from municipal.reading.calendars.pages.blocks import SHORTEST_MONTH, Block
from municipal.reading.calendars.pages.pieces import HEADINGS, Box, Piece

_REACH = 8  # levels from a date up to its card
_LARGEST_CARD = 80  # pieces
_DAY_TAGS = HEADINGS | {"dt", "th", "caption"}
_NOT_CARDS = ("body", "main", "table", "tbody", "ul", "ol")


def read_lists(pieces: list[Piece], free: list[bool], *, linked: bool) -> list[Block]:
    """The blocks among the pieces that are still `free`. Unless `linked`, plain text counts as a name."""
    dates = _dates([piece for piece in pieces if piece.role == "date" and free[piece.index]])
    # How many names stand before each piece, which tells at once whether a box holds one.
    names = [0, *accumulate(free[piece.index] and _is_name(piece, linked=linked) for piece in pieces)]
    homes = _homes(dates, names)
    days = _day_marks(homes, pieces)
    free = list(free)
    blocks = list(_day_blocks(days, pieces, free))
    for home in sorted(homes, key=lambda box: -box.depth):
        if own := [piece for piece in homes[home] if free[piece.index]]:
            for block in _item_blocks(home, own, [p for p in pieces[home.start : home.end] if free[p.index]]):
                blocks.append(block)
                _claim(block, free)
    return sorted(blocks, key=lambda block: block.dates[0].index)


def _is_name(piece: Piece, *, linked: bool) -> bool:
    if linked:
        return piece.link is not None and (
            piece.role in ("text", "detail") or bool(piece.rest) or piece.is_image
        )
    return piece.role == "text" or bool(piece.rest)


def _dates(dates: list[Piece]) -> list[Piece]:
    """Without the bare numbers, unless they count through a month."""
    numbers = [piece for piece in dates if piece.mark and piece.mark.is_number]
    counted = {piece.mark.day for piece in numbers if piece.mark}
    if len(counted) >= SHORTEST_MONTH:
        return dates
    bare = {piece for piece in numbers if not piece.labelled and not _has_day_class(piece)}
    return [piece for piece in dates if piece not in bare]


def _has_day_class(piece: Piece) -> bool:
    return any("day" in box.names or "date" in box.names for box in piece.box.upwards(1))


def _homes(dates: list[Piece], names: list[int]) -> dict[Box, list[Piece]]:
    """The dates of each box. An empty day or an unlinked item keeps the box that its neighbours have."""

    def nearest(piece: Piece, like: set[tuple[str, int]]) -> Box | None:
        boxes = piece.box.upwards(_REACH)
        return next((b for b in boxes if names[b.end] > names[b.start] or (b.tag, b.depth) in like), None)

    found = {piece: nearest(piece, set()) for piece in dates}
    kinds: dict[int, set[tuple[str, int]]] = defaultdict(set)
    for piece, box in found.items():
        if box and box.tag not in _NOT_CARDS:
            kinds[piece.box.depth].add((box.tag, box.depth))
    homes = defaultdict(list)
    for piece in dates:
        depth = piece.box.depth
        like = kinds[depth] or kinds[depth - 1] | kinds[depth + 1]
        if box := nearest(piece, like):
            homes[box].append(piece)
    return homes


def _day_marks(homes: dict[Box, list[Piece]], pieces: list[Piece]) -> list[tuple[Piece, Box]]:
    """The days of a month view: marks that lead their box and either name no month or run in order."""
    leading = []
    for home, dates in homes.items():
        marks = [piece for piece in dates if piece.mark]
        if (
            marks
            and not _is_course(dates)
            and _dates_lead(marks, pieces[home.start : marks[0].index], home, pieces)
        ):
            leading += [(piece, home) for piece in marks if piece.box.depth <= marks[0].box.depth + 1]
    leading.sort(key=lambda pair: pair[0].index)
    kinds = defaultdict(list)
    for piece, home in leading:
        has_month = piece.mark is not None and piece.mark.month is not None
        kinds[(piece.box.tag, piece.box.depth) if has_month else None].append((piece, home))
    days = kinds.pop(None, [])
    for same in kinds.values():
        if _is_day_by_day([piece for piece, _ in same]):
            days += same
    return sorted(days, key=lambda pair: pair[0].index)


def _is_course(dates: list[Piece]) -> bool:
    """Whether later lines only add days to the first: 1月9日(土), then 16日(土), then 23日(土)."""
    stands_alone = [not p.mark or p.mark.is_number or p.mark.month is not None for p in dates]
    is_unbroken = dates[-1].index - dates[0].index == len(dates) - 1
    return is_unbroken and stands_alone[0] and not all(stands_alone)


def _heads(piece: Piece) -> bool:
    """Whether a date is written as the heading of a day."""
    has_no_month = piece.mark is not None and piece.mark.month is None
    return has_no_month or any(box.tag in _DAY_TAGS for box in piece.box.upwards(1))


def _is_day_by_day(marks: list[Piece]) -> bool:
    days = [(piece.mark.month, piece.mark.day) for piece in marks if piece.mark]
    steps = sum(a[0] == b[0] and b[1] == a[1] + 1 for a, b in pairwise(days))
    return steps >= 4 and steps > len(days) / 2


def _day_blocks(days: list[tuple[Piece, Box]], pieces: list[Piece], free: list[bool]) -> Iterator[Block]:
    starts = [piece.index for piece, _ in days]
    for piece, home in days:
        later = bisect_right(starts, piece.index)
        limit = starts[later] if later < len(starts) else len(pieces)
        under = _under(
            piece, home, (p for p in pieces[piece.index : min(limit, _reach(home))] if free[p.index])
        )
        block = Block([piece], under, home, is_day=True)
        _claim(block, free)
        yield block


def _reach(home: Box) -> int:
    """A table's date also serves the following rows that have none."""
    return home.parent.end if home.tag == "tr" and home.parent else home.end


def _under(date: Piece, home: Box, following: Iterator[Piece]) -> list[Piece]:
    """The pieces up to the next month, or the next heading that outranks the date."""
    own = date.heading()
    rank = own.tag if own else "h2"
    under = []
    for piece in following:
        heading = piece.heading() if piece is not date and not piece.link else None
        outranks = heading is not None and heading is not own and heading.tag <= rank
        if outranks or (piece.role == "month" and not piece.link):
            break
        if not home.holds(piece) and (piece.role == "date" or _spans_columns(piece)):
            break
        under.append(piece)
    return under


def _spans_columns(piece: Piece) -> bool:
    cell = next((box for box in piece.box.upwards(4) if box.tag in ("td", "th")), None)
    return cell is not None and cell.element.get("colspan", "1") != "1"


def _claim(block: Block, free: list[bool]) -> None:
    for piece in block.pieces:
        free[piece.index] = False


def _dates_lead(dates: list[Piece], before: list[Piece], home: Box, pieces: list[Piece]) -> bool:
    names = [piece for piece in before if _starts_item(piece)]
    if not names:
        return True
    if _heads(dates[0]):
        return len(dates) > 1 or not any(piece.link for piece in names) or home.tag in _NOT_CARDS
    if any(piece.labelled for piece in dates) or (names[-1].titled and names[-1].link):
        return False
    return len(dates) > 1 and any(_starts_item(piece) for piece in pieces[dates[-1].index : home.end])


def _starts_item(piece: Piece) -> bool:
    return piece.role == "text" and (piece.link is not None or piece.titled)


def _item_blocks(home: Box, dates: list[Piece], inside: list[Piece]) -> Iterator[Block]:
    if any(piece.labelled for piece in dates):
        dates = _labelled_only(dates)
    before = [piece for piece in inside if piece.index < dates[0].index]
    groups = _groups(dates, home, inside)
    has_names_after = any(_starts_item(p) or p.rest for p in inside if p.index >= dates[0].index)
    is_card = home.tag not in _NOT_CARDS and len(inside) <= _LARGEST_CARD
    if len(inside) < home.end - home.start and len(groups) == 1 and not dates[0].mark:
        return  # a range over a list of items with dates of their own, such as the period searched for
    if _heads(dates[0]) and not dates[0].labelled and has_names_after:
        yield from _cut_at_dates(groups, home, inside)
    elif is_card and len(groups) == 2 and sum(_starts_item(p) or bool(p.rest) for p in inside) == 1:
        yield Block(dates, inside, home, holds_one=True)
    elif is_card and len(groups) == 1:
        leads = not any(map(_starts_item, before))
        yield Block(dates, inside, home, holds_one=not leads)
    elif _lead_among(dates, before, inside):
        yield from _cut_at_dates(groups, home, inside)
    else:
        yield from _cut_at_names(set(dates), home, inside)


def _labelled_only(dates: list[Piece]) -> list[Piece]:
    """With the lines that go on from one. Any other date says something else, such as when it was posted."""
    kept: list[Piece] = []
    for piece in dates:
        if piece.labelled or (kept and piece.index == kept[-1].index + 1 and piece.box is kept[-1].box):
            kept.append(piece)
    return kept


def _lead_among(dates: list[Piece], before: list[Piece], inside: list[Piece]) -> bool:
    names = [piece for piece in before if _starts_item(piece)]
    if not names:
        return True
    if any(piece.labelled for piece in dates) or names[-1].line == dates[0].line:
        return False
    after = [piece for piece in inside if piece.index >= dates[-1].index]
    return not (names[-1].titled and names[-1].link) and any(_starts_item(p) or p.rest for p in after)


def _groups(dates: list[Piece], home: Box, inside: list[Piece]) -> list[list[Piece]]:
    """Dates with no name between them, such as the days of a course; but each heading is a day of its own."""
    if _is_course(dates):
        return [dates]
    wanted = set(dates)
    number = 0
    numbers = {}
    for piece in inside:
        if piece in wanted:
            number += _heads(piece) and not piece.labelled
            numbers[piece] = number
        ends_item = piece.role == "detail" and home.tag in _NOT_CARDS
        number += _starts_item(piece) or bool(piece.rest) or ends_item
    return [list(group) for _, group in groupby(dates, numbers.get)]


def _cut_at_dates(groups: list[list[Piece]], home: Box, inside: list[Piece]) -> Iterator[Block]:
    places = {piece: place for place, piece in enumerate(inside)}
    starts = [places[group[0]] for group in groups]
    for group, start, end in zip(groups, starts, [*starts[1:], len(inside)], strict=True):
        yield Block(group, _under(group[0], home, iter(inside[start:end])), home)


def _cut_at_names(dates: set[Piece], home: Box, inside: list[Piece]) -> Iterator[Block]:
    links = [piece for piece in inside if piece.link]
    has_titles = any(link.titled for link in links) or not any(link.role == "text" for link in links)
    item: list[Piece] = []
    for piece in [*inside, None]:
        starts = piece is None or (_starts_item(piece) and (piece.titled or not has_titles))
        if starts and item and (piece is None or piece.line != item[-1].line or item[-1] in dates):
            if own := [piece for piece in item if piece in dates]:
                yield Block(own, item, home, holds_one=True)
            item = []
        if piece:
            item.append(piece)
