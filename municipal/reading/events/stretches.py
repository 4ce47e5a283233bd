"""Which lines speak of which event: its own stretch or row of the page, and what several share."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from municipal.reading.events.grouping import Draft
from municipal.reading.events.lines import Line
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.spans.date_span import DateSpan
from municipal.reading.events.words.fields import Field


@dataclass(eq=False)
class Stretch:
    lines: list[Line] = field(default_factory=list)
    drafts: list[Draft] = field(default_factory=list)  # that it speaks of
    is_shared: bool = False  # it is no one event's own stretch
    values: dict[Field | None, list[Line]] = field(default_factory=lambda: defaultdict(list))

    def add(self, line: Line) -> None:
        self.lines.append(line)
        if line.is_value:
            self.values[line.field].append(line)


class EventStretches:
    def __init__(self, drafts: list[Draft], sheet: Sheet) -> None:
        self.sheet = sheet
        self.page = Stretch(drafts=drafts)
        self.is_of_one_event = len({draft.name.text for draft in drafts}) == 1
        self._own: dict[DateSpan, Stretch] = {}
        self._shared: dict[Line | None, Stretch] = defaultdict(lambda: Stretch(is_shared=True))
        self._stretch_of: list[Stretch] = []
        starts: dict[object, Stretch] = defaultdict(Stretch)
        for draft in drafts:
            for link in draft.links:
                start = self._start(link.date, link.names[0].span.line)
                self._own[link.date] = stretch = starts[_place(start)]
                stretch.drafts += [] if draft in stretch.drafts[-8:] else [draft]
            for above in {None, *(above for link in draft.links for above in link.date.line.ancestors)}:
                self._shared[above].drafts.append(draft)
        self._divide(dict(starts))

    def _start(self, date: DateSpan, name: Line | None) -> Line:
        """An event's stretch starts at its name, unless another's days stand between the two."""
        holder, dates = self.sheet.lines[date.line.holder], self.sheet.dates
        if name is None or name.is_title or name.position >= holder.position or _is_in_grid(date.line):
            return date.line if _is_in_grid(date.line) else holder
        return name if dates[holder.position] == dates[name.position + 1] else holder

    def _divide(self, starts: dict[object, Stretch]) -> None:
        current: Stretch | None = None
        head: Line | None = None
        for line in self.sheet.lines:
            if _place(line) in starts:
                current, head = starts[_place(line)], line
            elif head and (_ends(head, line) or line.is_shared):
                current = head = None
            above = next(
                (each for each in line.ancestors if each.tie != "own" and each in self._shared), None
            )
            stretch = current or self._shared[above]
            stretch.add(line)
            self.page.add(line)
            self._stretch_of.append(stretch)

    def around(self, date: DateSpan) -> Iterator[Stretch]:
        """Where to look for the hours and details of some days, the most particular first."""
        yield self._own[date]
        yield from (self._shared[above] for above in (*date.line.ancestors, None) if above in self._shared)
        if self.is_of_one_event:
            yield self.page

    def stretch_of(self, line: Line) -> Stretch:
        return self._stretch_of[line.position]


def _is_in_grid(line: Line) -> bool:
    return bool(line.cell and line.cell.in_grid and not line.segment.day)


def _place(line: Line) -> object:
    """A table's row is one place, or its column where the labels run down the side."""
    cell = line.cell
    if not (cell and _is_in_grid(line)):
        return line
    return (cell.table, "column", cell.column) if line.tie == "row" else (cell.table, cell.row)


def _ends(head: Line, line: Line) -> bool:
    if _is_in_grid(head) or (head.segment.day and line.segment.day != head.segment.day):
        return True
    if line.tie == "own" or line.is_value:
        return "共通" in line.text
    if line.level:
        return line.level <= (head.level or 6) and head not in line.ancestors
    return head.stands_out and line.look == head.look and not head.level
