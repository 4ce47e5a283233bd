"""How a line stands to a date: in the hierarchy, in a table, and by what lies between them."""

from bisect import bisect_right
from typing import NamedTuple

from municipal.reading.events.features.words import step
from municipal.reading.events.lines import Line
from municipal.reading.events.sheet import Sheet, states_a_day
from municipal.reading.events.spans.date_span import DateSpan
from municipal.reading.events.spans.phrases import Span


class Path(NamedTuple):
    relation: str  # in the hierarchy or the table
    side: str = ""  # "before" or "after", unless it is the date's own line
    standing: str = ""  # whose the line is, by the tree and by the order: this date's, another's or free
    dates: int = 0  # the other dates between them, and so on
    venues: int = 0
    heads: int = 0
    distance: int = 0
    is_closed: bool = False  # a line just like it stands between them


NOWHERE = Path("page", "", "page")
IN_ITS_ROW = Path("record", "after", "record")


def path_between(date: DateSpan, other: Line, sheet: Sheet) -> Path:
    line = date.line
    if other is line:
        return Path("same", "", "same")
    side = "before" if other.position < line.position else "after"
    if side == "before":
        start, end = other.position + 1, max(line.holder, other.position + 1)
    else:
        end = max(other.holder, line.position + 1)
        start = min(date.last.position + 1, end)
    relation = _relation(line, other)
    if relation in ("record", "cell", "column-head", "other-cell"):
        return Path(relation, side, relation, distance=step(end - start, (1, 2, 4)))
    if line.cell and line.cell.in_grid:  # the table's other rows do not stand between
        first, last = sheet.tables[line.cell.table]
        start, end = (
            (start, max(start, min(end, first)))
            if side == "before"
            else (min(end, max(start, last + 1)), end)
        )
    dates = min(2, sheet.dates[end] - sheet.dates[start])
    venues = min(2, sheet.venues[end] - sheet.venues[start])
    heads = min(2, sheet.heads[end] - sheet.heads[start])
    alike = sheet.alike.get(other.look, [])
    after = bisect_right(alike, start - 1)
    is_closed = other.stands_out and after < len(alike) and alike[after] < end
    distance = step(end - start, (1, 2, 4, 8, 16))
    standing = f"{_by_tree(line, other, sheet)} {_by_order(line, other, dates, sheet)}"
    return Path(relation, side, standing, dates, venues, heads, distance, is_closed)


def is_foreign(line: Line, other: Line, sheet: Sheet) -> bool:
    """Whether the other line is in a section that has a date of its own, and does not hold this one."""
    scope = sheet.scopes[other.position]
    return not (scope is None or scope is line or scope in line.ancestors)


def _by_tree(line: Line, other: Line, sheet: Sheet) -> str:
    if is_foreign(line, other, sheet):
        return "foreign"
    scope = sheet.scopes[other.position]
    count = sheet.dates_under(scope) if scope else sheet.dates[-1]
    return f"{'above' if other in line.ancestors else 'beside'}-{'one' if count < 2 else 'many'}"


def _by_order(line: Line, other: Line, dates: int, sheet: Sheet) -> str:
    run = sheet.runs[other.position]
    if run == sheet.runs[line.position] and not states_a_day(other):
        return "further" if dates else "next"
    return "claimed" if run in sheet.dated_runs else "far" if dates else "free"


def _relation(line: Line, other: Line) -> str:
    if line.cell and other.cell and line.cell.table == other.cell.table:
        if line.shares_row(other) and line.shares_column(other):
            return "cell"
        if line.shares_record(other):
            return "record"
        if line.cell.in_grid:
            is_head = (other.cell.is_header or not other.cell.row) and not line.segment.day
            return "column-head" if is_head and line.shares_column(other) else "other-cell"
    if other in line.ancestors:
        return "title" if other.is_title else "ancestor"
    if line in other.ancestors:
        return "child"
    own, theirs = _parent(line), _parent(other)
    if own is theirs:
        return "sibling"
    if theirs is None or theirs in line.ancestors:
        return "uncle"
    return "nephew" if own is None or own in other.ancestors else "cousin"


def _parent(line: Line) -> Line | None:
    """The nearest line above it that is no label or value."""
    return next((above for above in line.ancestors if above.tie != "own" and not above.is_value), None)


def place_in_line(date: DateSpan, span: Span) -> str:
    """On the date's own line, whether a phrase is in the date's own part of it."""
    if date.keys and date.keys < span.keys:
        return "own"
    return "earlier" if span.start < date.start else "own" if span.start < date.end else "later"


def by_keys(date: DateSpan, span: Span, path: Path, sheet: Sheet) -> Path:
    """Numbers such as ① pair what stands apart, and part what stands together."""
    if path.relation == "same":
        return path._replace(standing=f"same-{place_in_line(date, span)}")
    is_elsewhere = path.standing.startswith("foreign") and path.dates > 1 and len(span.keys) < 2
    # but not ①書道 ②茶道, on one line or on two
    is_heading = (
        path.relation in ("ancestor", "title") and span.source != "chunk" and not _ends_a_list(span, sheet)
    )
    if not (date.keys and span.keys) or is_elsewhere or is_heading or path.relation == "other-cell":
        return path
    return path._replace(
        standing="other-key"
        if date.keys.isdisjoint(span.keys)
        else f"same-key-{path.standing.startswith('foreign')}"
    )


def _ends_a_list(span: Span, sheet: Sheet) -> bool:
    before = sheet.lines[span.line.position - 1] if span.line else None
    return bool(before and span.line and before.keys and before.look == span.line.look)
