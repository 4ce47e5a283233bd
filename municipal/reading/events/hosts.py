"""The facility that a mere room is in."""

from dataclasses import replace

from municipal.reading.events.spans.phrases import Span
from municipal.reading.events.words.vocabulary import overlap

_ROLES = ("site", "signature", "inside", "line", "office")
_LEAST_CHANCE = 0.1
_LONGEST_KIND = 3  # letters of 公民館 or 図書館


def in_facility(venue: Span, candidates: list[tuple[Span, float]]) -> Span:
    """The likeliest facility completes a room, or 公民館 on the site of 東公民館."""
    hosts = [
        (span, chance + _is_beside(span, venue)) for span, chance in candidates if _may_host(span, venue)
    ]
    hosts.sort(key=lambda pair: -pair[1])
    if not venue.room:
        kind = venue.text.partition(" ")[0]
        is_bare = venue.kind == "place-vague" or (kind != venue.text and len(kind) <= _LONGEST_KIND)
        name = next((span.text for span, _ in hosts if is_bare and span.text.endswith(kind)), kind)
        return replace(venue, text=name + venue.text.removeprefix(kind))
    host = next(
        (span for span, chance in hosts if chance >= _LEAST_CHANCE and not overlap(venue.text, span.text)),
        None,
    )
    if host is None:
        return venue
    # A title may give only the end of the name that the site has in full.
    full = (
        span for span, _ in candidates if span.role == "site" != host.role and span.text.endswith(host.text)
    )
    facility = next(full, host).text
    return replace(venue, text=f"{facility} {venue.room}", facility=facility)


def _is_beside(host: Span, venue: Span) -> bool:
    """A table may give the building and the room a column each."""
    own, other = venue.line, host.line
    return bool(venue.room and own and other and other is not own and other.shares_row(own))


def _may_host(span: Span, venue: Span) -> bool:
    """A site may have any name, but a line must read as a facility's."""
    is_named = span.kind == "place" or (span.role == "site" and span.kind in ("place-inside", "unknown"))
    return is_named and (span.role in _ROLES or _is_beside(span, venue))
