"""What a line says beside its dates: a name, a place, or nothing."""

import re
from typing import NamedTuple

from municipal.reading.dates import Schedule
from municipal.reading.events.words.prose_venues import venue_in_sentence
from municipal.reading.events.words.topics import ends_as_event, last_event_word
from municipal.reading.events.words.venues import Venue, is_address, is_only_place, is_place, read_venue
from municipal.reading.events.words.vocabulary import (
    BRACKETED,
    QUOTED,
    WordGroups,
    blank,
    without_mark,
    without_start,
)
from municipal.reading.text.lexicons import Lexicons

_GAP = "、"
_AT_VENUE = re.compile("(?:で|にて|集合|発着)$")
# 10時、みどり農園で
_TERSE_VENUE = re.compile(rf"{_GAP}([^{_GAP}=をがは]{{2,30}}?){_AT_VENUE.pattern}")
_NAME_BEFORE_EQUALS = re.compile(rf"([^={_GAP}。]{{2,40}})=")
# 9日に予定していた工作教室は
_PLANNED = re.compile(
    "予定(?:していた|しておりました|していました|の)([^、。]{3,40}?)(?:は、|は中止|は延期|につ[いき]|を中止)"
)
_PLANNED_IN_QUOTES = re.compile("予定[しのさ][^「。]{0,8}(「[^」]+」)")
# What is left before a name once the date is taken out
_PARTICLE = re.compile("(?:は|に|から|まで)(?![ぁ-ん])")
_PARTICLES = re.compile("(?:に|から|まで|の)+(?![ぁ-ん])")
_BEFORE_AN_OBJECT = re.compile("(?<=[^ぁ-ん])(?:では|にて|において|で|は)|(?<=.)から")
_VENUE_LABEL = re.compile("(?:会場|場所|於)[: ]?")
_PIECE_BREAK = re.compile(r"[、。=:/|@◇◆]|\.{2,}|・{2,}")


class ProseWords:
    def __init__(self, lexicons: Lexicons) -> None:
        words = WordGroups(lexicons, "prose_words")
        self.hold, self.held = words.anywhere("hold"), words.anywhere("held")
        self.visitor = words.anywhere("visitor")
        self.filler = re.compile(rf"{words.any('filler')}|全?\d+[回日]間?|[\W_]|[はにのと]")
        self.opening = re.compile(rf"^(?:{words.any('opening')}、?)+")
        # 市民マラソンを開催, 文化祭が開かれ
        self.object_end = re.compile(rf"(?:を|が)(?:[^。を]{{0,80}}?[、でに])?{words.any('hold')}")


class Remainder(NamedTuple):
    name: str = ""
    venue: Venue | None = None


def without_dates(text: str, schedule: Schedule) -> str:
    pieces, at = [], 0
    for start, end in schedule.spans:
        if start >= len(text):
            break
        pieces.append(text[at:start])
        at = max(at, end)
    return _GAP.join([*pieces, text[at:]])


def read_remainder(text: str, schedule: Schedule, segment: int | None, lexicons: Lexicons) -> Remainder:
    """The name and place on a terse dated line, such as `1月9日(土) 書き初め大会(中央公民館)`."""
    rest = without_mark(without_dates(text, schedule)).partition("※")[0]
    parts = rest.split("。")
    dated = text.count("。", 0, schedule.spans[0][0]) if schedule.spans else 0
    clause = parts[min(dated, len(parts) - 1)]
    venue = venue_in_sentence("。".join(parts[dated : dated + 2]).partition("申")[0], segment, lexicons)
    if not venue and (terse := _TERSE_VENUE.search(clause)):
        venue = read_venue(terse[1], segment, lexicons)
    if not venue and dated + 1 < len(parts) and is_only_place(parts[dated + 1], lexicons):
        venue = read_venue(parts[dated + 1], segment, lexicons)  # 10時。中央公園。
    if headed := _NAME_BEFORE_EQUALS.match(rest):
        name, place = _name_and_place(headed[1], lexicons)
        after = _pieces(parts[0][headed.end() :])
        place = place or next((piece for piece in after if is_only_place(piece, lexicons)), None)
        return Remainder(name, venue or (read_venue(place, segment, lexicons) if place else None))
    names = [BRACKETED.sub("", part, count=1) for part in parts[:dated] if last_event_word(part, lexicons)]
    filler = lexicons.derive(ProseWords).filler
    for piece in _pieces(BRACKETED.sub(_opened_if_dated, clause)):
        piece = without_start(piece, _PARTICLE)
        if (
            piece
            and filler.sub("", piece)
            and not (venue and venue.name[:3] in piece and _AT_VENUE.search(piece))
        ):
            name, place = _name_and_place(piece, lexicons)
            venue = venue or (read_venue(place, segment, lexicons) if place else None)
            names += [name.removesuffix("いずれも").strip()] if name else []
    named = [name for name in names if last_event_word(name, lexicons)]
    return Remainder((named or names or [""])[0], venue)


def _opened_if_dated(bracket: re.Match[str]) -> str:
    """A bracket that held a date is only a divider: 講演会(2月6日、文化会館)."""
    inside = bracket[1].strip()
    return f"{_GAP}{bracket[1]}{_GAP}" if inside.startswith(_GAP) or inside.endswith(_GAP) else bracket[0]


def _pieces(text: str) -> list[str]:
    """Cut at punctuation, but not inside brackets or quotes."""
    masked = QUOTED.sub(blank, text)
    masked = BRACKETED.sub(blank, masked)
    if masked == text:
        return [piece.strip() for piece in _PIECE_BREAK.split(text)]
    cuts = [(0, 0), *(found.span() for found in _PIECE_BREAK.finditer(masked)), (len(text), 0)]
    return [text[cuts[n][1] : cuts[n + 1][0]].strip() for n in range(len(cuts) - 1)]


def _name_and_place(piece: str, lexicons: Lexicons) -> tuple[str, str | None]:
    for bracket in BRACKETED.finditer(piece):
        inside = without_start(bracket[1], _VENUE_LABEL)
        outside = (piece[: bracket.start()] + piece[bracket.end() :]).strip()
        if is_place(inside, lexicons) and not is_only_place(outside, lexicons):
            return outside, inside
        if (
            piece.endswith(bracket[0])
            and is_address(inside, lexicons)
            and not ends_as_event(outside, lexicons)
        ):
            return "", piece  # whatever has a street address is a place
    name, dash, place = piece.rpartition("-")
    if dash and ends_as_event(name.strip(), lexicons) and is_only_place(place, lexicons):
        return name.strip(), place.strip()
    words = piece.split()
    for at in range(min(len(words), 8)):
        if is_only_place(" ".join(words[at:]), lexicons) and is_place(words[at], lexicons):
            return " ".join(words[:at]), " ".join(words[at:])
    return piece, None


def name_in_sentence(sentence: str, lexicons: Lexicons) -> str | None:
    """What a sentence, with its dates blanked, says is held."""
    words = lexicons.derive(ProseWords)
    quoted = [found[0] for found in QUOTED.finditer(sentence)]
    if end := words.object_end.search(sentence):
        before = sentence[: end.start()]
        phrase = (
            _BEFORE_AN_OBJECT.split(_pieces(before)[-1])[-1]
            if not before.endswith(("」", "』"))
            else _quoted_ending(before)
        )
        phrase = words.opening.sub("", without_start(phrase, _PARTICLES)).strip()
        if phrase and (phrase.endswith(("」", "』")) or last_event_word(phrase, lexicons)):
            return phrase
    planned = _PLANNED_IN_QUOTES.search(sentence)
    if not quoted and (bare := _PLANNED.search(sentence)) and last_event_word(bare[1], lexicons):
        return bare[1]
    return next(
        (name for name in quoted if last_event_word(name[1:-1], lexicons)), planned[1] if planned else None
    )


def _quoted_ending(text: str) -> str:
    start = text.rfind("「" if text.endswith("」") else "『")
    return text[max(start, 0) :]
