"""What the grid and list readers find: some days, and the pieces that stand under them."""

from dataclasses import dataclass, field

from municipal.reading.calendars.pages.pieces import Box, Piece
from municipal.records import Occurrence

SHORTEST_MONTH = 28


@dataclass(slots=True)
class Block:
    dates: list[Piece]
    pieces: list[Piece]
    box: Box  # the cell, row or card; or the list, where its items have no element of their own
    is_day: bool = False  # a day of a month view, and not one item of a list
    in_grid: bool = False
    holds_one: bool = False  # known to be about a single event
    occurrences: list[Occurrence] = field(default_factory=list)
