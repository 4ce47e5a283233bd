"""Which lines are worth weighing as a date's name or venue. This narrows the choice, and makes none."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from municipal.reading.events.features.paths import Path, is_foreign, path_between
from municipal.reading.events.lines import Line
from municipal.reading.events.sheet import Sheet, states_a_day
from municipal.reading.events.spans.date_span import DateSpan
from municipal.reading.events.spans.names import announces
from municipal.reading.events.words.fields import DAY_FIELDS, PLACE_FIELDS, Field
from municipal.reading.events.words.kinds import PhraseKind
from municipal.reading.events.words.numbering import numbered_items

_BEFORE, _AFTER, _TOP = 24, 12, 5
_MAY_NAME = frozenset({Field.NAME, Field.TOPIC, Field.CONTENT, *DAY_FIELDS})
_TERMS = frozenset({Field.FEE, Field.AUDIENCE, Field.CAPACITY, Field.CLOSED, Field.CATEGORY, Field.OTHER})
_OUT_OF_REACH = ("beside-many far", "foreign far")
_OWN = ("same", "cell", "record")

Reached = list[tuple[Line, Path]]


def lines_in_reach(date: DateSpan, sheet: Sheet, more: Iterable[Line] = ()) -> Reached:
    """The nearest first. They end at the second date on either side, unless numbers pair them."""
    line, lines, dates = date.line, sheet.lines, sheet.dates
    at, end = line.position, date.last.position
    near = {line, *line.ancestors, *sheet.row_of(line), *sheet.far_reaching(line), *more}
    if line.cell and line.cell.in_grid:
        near.update(sheet.table_surroundings(line))
    else:
        first = 0 if date.keys else bisect_left(dates, dates[at] - 1)
        last = len(lines) if date.keys else bisect_right(dates, dates[end + 1] + 1)
        near.update(lines[max(first, at - _BEFORE) : min(last, end + _AFTER)])
    top = sheet.title.position if sheet.title else 0
    near.update(lines[max(0, top - 2) : top + _TOP])
    near = {other for other in near if _may_name_or_place(other)}
    if not (date.keys or line.segment.print):
        near = {other for other in near if not _is_beyond_another(date, other, sheet)}
    letterhead = sheet.letterhead_above(line)
    near.update(filter(None, [letterhead]))
    in_order = sorted(near, key=lambda other: (abs(other.position - at), other.position))
    paths = ((other, path_between(date, other, sheet)) for other in in_order)
    return [
        (other, path)
        for other, path in paths
        if other is letterhead or not _is_anothers(date, other, path, sheet)
    ]


def _may_name_or_place(line: Line) -> bool:
    is_term = line.field in _TERMS and line.is_value and not line.has_day
    is_term &= (line.field, line.tie) != (Field.CATEGORY, "column")
    return bool(line.value) and not (line.is_only_days or is_term)


def _is_beyond_another(date: DateSpan, other: Line, sheet: Sheet) -> bool:
    """Whether a line is in another dated section, with a date between. No path to it need be traced."""
    line, dates = date.line, sheet.dates
    if line.cell or not is_foreign(line, other, sheet):
        return False
    is_apart = (
        dates[other.position + 1] < dates[line.holder]
        or dates[other.position] > dates[date.last.position + 1]
    )
    return is_apart and not other.is_shared


def _is_anothers(date: DateSpan, other: Line, path: Path, sheet: Sheet) -> bool:
    """Whether both the tree and the order put a line in another date's notice."""
    if path.relation == "other-cell":
        return True
    if (other.keys and date.keys) or _is_for_several(other, date):
        return False
    is_apart = path.dates or (path.side == "after" and path.heads)
    return bool(path.standing == "foreign claimed" and is_apart and states_a_day(date.line))


def outside_other_notices(reached: Reached, date: DateSpan, sheet: Sheet) -> Reached:
    """On a web page the tree is sure enough: a venue under another dated heading is that one's."""
    letterhead = sheet.letterhead_above(date.line)
    do_lead = letterhead and sheet.dates[sheet.letterheads[0].position] < 2
    return [
        (line, path)
        for line, path in reached
        if not path.standing.startswith("foreign") or line is letterhead or _is_for_several(line, date)
        if not (do_lead and line is not letterhead and sheet.is_letterhead(line))
    ]


def _is_for_several(line: Line, date: DateSpan) -> bool:
    """いずれも保健センター, or 場所:①~③保健センター under the third."""
    if line.is_shared:
        return True
    return bool(date.keys) and any(date.keys < item.keys for item in numbered_items(line.text))


def for_names(reached: Reached, date: DateSpan, sheet: Sheet) -> Reached:
    """Under a heading that ends as an event's name does, only a sentence that says what is held competes."""
    heads = [above for above in date.line.ancestors if above.tie != "own"]
    is_named = any(sheet.kind(head) is PhraseKind.EVENT for head in heads[:2])

    labelled = [path for line, path in reached if line.field is Field.NAME and line.is_value]
    has_own_label = any(path.side == "before" and not path.dates for path in labelled)

    def may_name(line: Line, path: Path) -> bool:
        if has_own_label and line.field is Field.NAME and path.dates and path.relation != "ancestor":
            return False  # it is the 名称 of another notice
        if (
            path.relation in (*_OWN, "title", "ancestor", "column-head")
            or line.field is Field.NAME
            or line.is_title
        ):
            return True
        if line.keys and date.keys:
            return True
        if line in sheet.lead and not path.standing.startswith("foreign"):
            return path.standing != "beside-many far" or announces(line, sheet)
        if path.side == "before" and path.standing in _OUT_OF_REACH and not line.segment.print:
            return False
        if (line.is_value and line.field not in _MAY_NAME) or (
            path.dates and line.position > _TOP and not line.level
        ):
            return False
        if line.is_sentence and not line.level:
            is_near = path.side == "before" or path.distance < 3
            return is_near and line.text[0] != "※" and (not is_named or announces(line, sheet))
        return path.side == "before" or path.distance < 3 or line.level > 0

    return [pair for pair in reached if may_name(*pair)]


def labelled_places(reached: Reached) -> Reached:
    return [pair for pair in reached if pair[0].field in PLACE_FIELDS or pair[1].relation == "same"]


def is_own_label(line: Line, path: Path) -> bool:
    """Whether a line gives a venue under its label, with no heading or other date between."""
    is_near = path.relation in _OWN or path.standing.endswith("next")
    return line.field is Field.VENUE and line.is_value and is_near


def for_venues(reached: Reached) -> Reached:
    return [
        (line, path)
        for line, path in reached
        if not path.dates
        or line.label
        or line.keys
        or not line.is_sentence
        or path.relation in ("ancestor", "title")
        or line.position <= _TOP
        or path.side == "after"
    ]


def hosts(reached: Reached) -> Reached:
    """The lines that may name the building of a room."""
    return [
        pair for pair in reached if pair[1].relation in ("title", "ancestor", "record") and not pair[0].label
    ]
