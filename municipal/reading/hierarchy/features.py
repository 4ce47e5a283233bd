"""The default model's features, named `group.template:values`. An ablation drops one group at a time.

A line is compared with each open segment above it. The comparison counts under one of three uses:
the line becomes that segment's `first` child, its next `sibling`, or goes on to `close` its children.
A comparison is a few facets, each a function with its arguments, so that their scores can be remembered.
"""

from collections.abc import Callable, Sequence
from typing import Any

from municipal.reading.hierarchy.ancestors import Open
from municipal.reading.hierarchy.kinds import kinds_of
from municipal.reading.hierarchy.roles import HEADING_RANKS
from municipal.reading.hierarchy.traits import Traits

GROUPS = ("role", "markup", "looks", "indent", "marks", "wording", "repeats", "next")
USES = ("first", "sibling", "close")
Facet = tuple[Any, ...]


class Page:
    """A page's segments, ready to be compared."""

    def __init__(self, lines: Sequence[Traits]) -> None:
        self.lines = lines
        self.kinds = kinds_of(lines)

    def own_facets(self, index: int) -> tuple[Facet, Facet]:
        """Of the line that is being placed, whatever it is compared with."""
        line, kind = self.lines[index], self.kinds[index]
        return (
            (_own_place, kind.rank, kind.start, kind.peer, kind.ahead),
            (_own_wording, line.length, line.label, line.opening, "first" if line.number == 1 else line.mark),
        )

    def pair_facets(self, node: Open, index: int) -> tuple[Facet, ...]:
        lines, kinds = self.lines, self.kinds
        above, line, a, b = lines[node.index], lines[index], kinds[node.index], kinds[index]
        rank, alike = a.rank, a.likeness == b.likeness
        boxes = _boxes(above.depth - node.shared, line.depth - node.shared, node.shared_tag)
        leaves = node.shared < lines[node.index + 1].shared  # the box that holds it with its first follower
        elder = node.elder and (kinds[node.elder.index].likeness == a.likeness, node.elder.children > 0)
        weight = _order(line.bold + line.size, above.bold + above.size)
        indent, bold = _order(line.indent, above.indent), above.bold + above.starts_bold
        same_style = above.path == line.path and above.style == line.style
        return (
            (_markup, rank, a.start, b.start, above.tag, line.tag, boxes, leaves, same_style),
            (_looks, rank, weight, bold, above.size, above.coloured, indent, _marks(above, line)),
            (_repeats, rank, b.rank, alike, a.peer, elder),
            (_roles, a.role, b.role, rank, above.label != "", line.label != "", line.holds),
            (_wording, b.rank, above.length, above.ending, above.forward),
        )

    def relation_facet(self, parent: int, index: int) -> Facet:
        above, a, b = self.lines[parent], self.kinds[parent], self.kinds[index]
        return (
            _relation,
            a.role,
            a.rank,
            a.peer,
            b.role,
            b.rank,
            above.length,
            above.ending,
            above.mark,
            above.bold,
        )


def names_of(facet: Facet) -> list[str]:
    function: Callable[..., list[str]] = facet[0]
    return function(*facet[1:])


def choice_features(page: Page, stack: list[Open], index: int, place: int) -> list[str]:
    """All that counts if the line goes under `stack[place]`."""
    last = len(stack) - 1
    uses = [("first", last)] if place == last else [("sibling", place + 1)]
    uses += [("close", closed) for closed in range(place + 1, last)]
    return [
        f"{name}/{use}"
        for use, at in uses
        if at
        for facet in (*page.own_facets(index), *page.pair_facets(stack[at], index))
        for name in names_of(facet)
    ]


def _own_place(rank: str, start: str, peer: str, ahead: str) -> list[str]:
    return [
        f"markup.own-start:{rank},{start}",
        f"repeats.own-peer:{rank},{peer}",
        f"next.rank:{rank},{ahead}",
    ]


def _own_wording(length: int, label: str, opening: str, mark: str) -> list[str]:
    return [
        f"wording.own-length:{length}",
        f"wording.own-label:{label}",
        f"wording.own-opening:{opening}",
        f"marks.own:{mark}",
    ]


def _markup(
    rank: str, start: str, own_start: str, tag: str, own_tag: str, boxes: str, leaves: bool, same_style: bool
) -> list[str]:
    return [
        f"markup.starts:{start},{own_start}",
        f"markup.start:{rank},{own_start}",
        f"markup.tags:{tag},{own_tag}",
        f"markup.boxes:{rank},{boxes}",
        f"markup.leaves:{leaves}",
        f"markup.rank-leaves:{rank},{leaves}",
        f"markup.style:{same_style}",
    ]


def _looks(
    rank: str, weight: str, bold: int, size: int, coloured: bool, indent: str, marks: str
) -> list[str]:
    return [
        f"looks.weight:{weight}",
        f"looks.heading-weight:{rank in HEADING_RANKS},{weight}",
        f"looks.above:{bold},{size},{coloured}",
        f"indent.change:{indent}",
        f"indent.rank:{rank},{indent}",
        f"marks.change:{marks}",
        f"marks.rank:{rank},{marks}",
    ]


def _repeats(rank: str, own_rank: str, alike: bool, peer: str, elder: tuple[bool, bool] | None) -> list[str]:
    """`elder`: whether the sibling before the open segment is like it, and whether it had children."""
    return [
        f"repeats.alike:{alike}",
        f"repeats.rank:{rank},{alike}",
        f"repeats.peer:{alike},{peer}",
        f"repeats.rank-peer:{rank},{alike},{peer}",
        f"repeats.elder:{alike},{elder}",
        f"repeats.rank-elder:{own_rank},{elder}",
    ]


def _roles(role: str, own_role: str, rank: str, is_label: bool, own_is_label: bool, holds: str) -> list[str]:
    """No pairs of two roles: they learn the habits of single sites, and cost accuracy on others."""
    heads = rank in HEADING_RANKS
    return [
        "role.bias",
        f"role.above:{role}",
        f"role.above-rank:{rank}",
        f"role.under-heading:{heads},{own_role}",
        f"wording.labels:{heads},{is_label},{own_is_label}",
        f"wording.holds:{rank},{holds}",
    ]


def _wording(own_rank: str, length: int, ending: str, forward: str) -> list[str]:
    return [
        f"wording.length:{length}",
        f"wording.ending:{ending}",
        f"wording.ending-rank:{ending},{own_rank}",
        f"wording.forward:{forward},{own_rank}",
    ]


def _relation(
    role: str,
    rank: str,
    peer: str,
    own_role: str,
    own_rank: str,
    length: int,
    ending: str,
    mark: str,
    bold: bool,
) -> list[str]:
    return [
        "role.bias",
        f"role.parent:{role}",
        f"role.child:{own_role}",
        f"role.ranks:{rank},{own_rank}",
        f"repeats.peer:{rank},{peer}",
        f"wording.length:{rank},{length}",
        f"wording.ending:{ending}",
        f"marks.parent:{mark}",
        f"looks.bold:{bold}",
    ]


def _order(value: int, other: int) -> str:
    return "same" if value == other else "more" if value > other else "less"


def _boxes(up: int, down: int, tag: str) -> str:
    """The way from one line to another: so many boxes up to the one that they share, so many down."""
    if not up:
        return "inside" if down else "block"
    if tag in ("ul", "ol", "li"):
        return "item" if tag == "li" else "list"
    return "table" if tag in ("tr", "tbody", "table", "dl") else _order(down, up)


def _marks(above: Traits, line: Traits) -> str:
    if above.mark_form != line.mark_form:
        return "other" if above.mark and line.mark else "lost" if above.mark else "gained"
    if line.number:
        return "next" if line.number == above.number + 1 else "renumbered"
    return "same" if line.mark else "none"
