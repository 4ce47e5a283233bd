"""Each segment in brief, with how it fits the pattern of the lines around it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from municipal.reading.hierarchy.roles import role_of
from municipal.reading.hierarchy.traits import AFTER_GRID, LABEL_TAGS, Traits

_NOT_LIST_MARKS = ("", "quote", "quote-first", "aside-first")


@dataclass(slots=True)
class Kind:
    role: str
    rank: str
    likeness: Hashable  # equal for lines that look parallel
    start: str  # what divides it from the line before
    peer: str  # where the next line like it is: next, later, pattern (later, with a like follower) or none
    ahead: str  # what follows it


def kinds_of(lines: Sequence[Traits]) -> list[Kind]:
    """Made from the last line up, as each looks at what is below it in its section."""
    kinds: list[Kind] = []
    below: dict[Hashable, int] = {}  # the nearest line of each likeness, as a place in `kinds`
    following: Traits | None = None
    for line in reversed(lines):
        role, rank = role_of(line)
        likeness = _likeness(line, role, rank)
        place = below.get(likeness)
        if place is None or (line.number and lines[-1 - place].number != line.number + 1):
            peer = "none"
        elif place == len(kinds) - 1:
            peer = "next"
        else:
            peer = "pattern" if place and kinds[place - 1].likeness == kinds[-1].likeness else "later"
        if following is None or following.level or following.tag in LABEL_TAGS:
            ahead = "end"
        else:
            ahead = "grid" if following.gap == AFTER_GRID else "alike" if peer == "next" else kinds[-1].rank
        if line.level or line.tag in LABEL_TAGS:
            below = {}
        below[likeness] = len(kinds)
        start = f"gap{line.gap}" if line.gap else "br" if line.same_block else "block"
        kinds.append(Kind(role, rank, likeness, start, peer, ahead))
        following = line
    return kinds[::-1]


def _likeness(line: Traits, role: str, rank: str) -> Hashable:
    if line.level:
        return line.level
    if line.mark not in _NOT_LIST_MARKS:
        return line.mark_form, line.tag, line.bold, line.is_field and line.mark in ("square", "round")
    if line.tag == "li" and not line.same_block:
        return "li", line.depth
    return rank if rank in ("field", "sentence") else role, line.tag, line.bold, line.size, line.indent
