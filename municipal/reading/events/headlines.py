"""The names that only print has: one set in several sizes, and one that the small print repeats."""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import combinations

from municipal.reading.events.features.words import step
from municipal.reading.events.lines import Line
from municipal.reading.events.spans.phrases import Span
from municipal.reading.events.typesetting import Typesetting
from municipal.reading.events.words.kinds import PhraseKind, kind_of
from municipal.reading.events.words.names import clean_name
from municipal.reading.events.words.vocabulary import QUOTED, key_of
from municipal.reading.printed.layout.headings import joint_between
from municipal.reading.printed.layout.layout_words import LayoutWords
from municipal.reading.text.tokens import tokenize

_MOST_ADDED, _MOST_MENTIONS, _SEARCHED = 3, 6, 150  # lines, names, and lines
_SHARES = (0.3, 0.5, 0.8, 1.3)  # of the main line's size
_GAPS, _LENGTHS = (0.5, 1.2), (2, 7, 14)  # times its own size, and letters
_ALIKE, _LIKENESSES = 0.6, (0.7, 0.85)
_MISREAD, _GARBLED = 0.95, 0.6  # OCR's score, below which a line may be misread, and likely is
_SHORT_NAME = 4  # letters; 納涼 and 体験会 are seldom all of one
_SET_OFF, _AT = re.compile("[~―─「『(<-]"), re.compile("in ?[^ -~]")
_CLAUSE = re.compile("[^ぁ-ん][をはがもにへで].|[^ぁ-ん][ぁ-ん]{0,6}[うてねよかにはへも]$")
_GOES_ON = re.compile("[をっ]|[のがにで][^ぁ-ん]")  # をつくろう, の夕べ
_JOINS = re.compile("[のとでを&・な]$|[^まで][るいくぶむた]$")  # 親子で, 名人に教わる
_CALLS = re.compile("[!?♪。、…~]$|、|ませ|ます|です|ください|ましょ")

Wording = tuple[Span, list[str]]  # with the features of how it came about


def role_of(text: str, words: LayoutWords) -> str:
    """What a line of a headline is, by its grammar alone, as its words may be any."""
    text = text[:60]
    tokens, kind = tokenize(text), kind_of(text, words.lexicons)
    is_noun = bool(tokens) and (tokens[-1].pos == "名詞" or kind is PhraseKind.EVENT)
    roles = {
        "tail": words.is_kind_of_event(text),
        "rubric": words.is_rubric(text) or words.heads_an_issue(text),
        "rest": _GOES_ON.match(text),
        "edition": kind is PhraseKind.SESSION,
        "subtitle": _SET_OFF.match(text),
        "place": _AT.match(text),
        "call": _CALLS.search(text),
        "credit": words.credit.search(text) or words.badge.fullmatch(text),
        "venue": kind is PhraseKind.PLACE,
        "latin": text.isascii(),
        "event": kind is PhraseKind.EVENT and len(text) > _SHORT_NAME,
        "joins": _JOINS.search(text) and not is_noun,
        "clause": _CLAUSE.search(text),
    }
    return next((role for role, holds in roles.items() if holds), "noun")


class Headlines:
    def __init__(self, setting: Typesetting) -> None:
        self._setting, words = setting, setting.words
        lines = setting.lines[:_SEARCHED]
        # Its committee and its application form bear an event's name, in type that OCR reads well.
        named = [(line, found[1]) for line in lines if (found := words.named_after.search(line.value[:80]))]
        quoted = [
            (line, found[0]) for line in lines if not line.level for found in QUOTED.finditer(line.value)
        ]
        self.mentions, self._quotes = (
            [
                Span(name, "mention", line)
                for line, text in found[:_MOST_MENTIONS]
                if len(name := clean_name(text, words.lexicons)) > 2
            ]
            for found in (named, quoted)
        )

    def wordings(self, phrase: Span) -> tuple[list[str], list[Wording]]:
        """The features of leaving a heading as it is, and the other names that it may stand for."""
        line, lexicons = phrase.line, self._setting.words.lexicons
        if not (line and line.level and phrase.source == "line"):
            return [], []
        (_, alone), *stacks = _stacks(line, self._setting)
        others = [(replace(phrase, text=text, source="stack", notes=[]), facts) for text, facts in stacks]
        is_doubtful = bool(line.segment.print and line.segment.print.score < _MISREAD)
        quotes = (
            each for each in self._quotes if is_doubtful or kind_of(each.text, lexicons) is PhraseKind.EVENT
        )
        for mention in (*self.mentions, *quotes):
            matcher = SequenceMatcher(None, key_of(phrase.text), key_of(mention.text))
            if matcher.ratio() >= _ALIKE:
                edits = " ".join(sorted({edit for edit, *_ in matcher.get_opcodes()}))
                facts = [f"mention={edits}", f"mention={edits} {is_doubtful}"]
                facts += [f"likeness={step(matcher.ratio(), _LIKENESSES)}", f"touched={bool(stacks)}"]
                others.append((replace(phrase, text=mention.text, source="mention", notes=[]), facts))
        return alone, others


def _stacks(line: Line, setting: Typesetting) -> Iterator[tuple[str, list[str]]]:
    """A heading with each choice of those that touch it, and first with none."""
    parts = setting.stacked_on(line)
    facts = {part: _of_part(part, near, line, setting) for part, near in parts.items()}
    order = setting.in_order([line, *parts])
    for count in range(min(len(parts), _MOST_ADDED) + 1):
        for added in combinations(parts, count):
            lines = [line, *added]
            if all(parts[part] in lines for part in added) and not _skips(lines, order, setting):
                left = (part for part in parts if part not in added and parts[part] in lines)
                said = [f"takes.{fact}" for part in added for fact in facts[part]]
                said += [f"leaves.{fact}" for part in left for fact in facts[part]]
                yield clean_name(_joined(setting.in_order(lines)), setting.words.lexicons), said


def _skips(taken: list[Line], order: list[Line], setting: Typesetting) -> bool:
    """Whether a line between them is left out, though it is larger than one that is taken."""
    places, least = sorted(map(order.index, taken)), min(setting.place(each).size for each in taken)
    return any(
        each not in taken and setting.place(each).size > least for each in order[places[0] : places[-1]]
    )


def _joined(lines: list[Line]) -> str:
    name = lines[0].value
    for line in lines[1:]:
        name += joint_between(name, line.value) + line.value
    return name


def _of_part(part: Line, near: Line, line: Line, setting: Typesetting) -> list[str]:
    """`near` is the line that it touches, and `line` the heading."""
    pair, size = setting.in_order([line, part]), setting.place(line).size
    side = "before" if pair[0] is part else "after"
    role, main = (role_of(each.value, setting.words) for each in (part, line))
    share = step(setting.place(part).size / size, _SHARES)
    gap = step(setting.distance(part, near) / setting.place(part).size, _GAPS)
    facts = [role, f"{role} {main}", f"{role} size={share}", f"size={share} gap={gap}"]
    facts += [f"length={step(len(part.value), _LENGTHS)}", f"main={main} {step(len(line.value), _LENGTHS)}"]
    facts += [f"lies={setting.direction(near, part)} size={share}"]
    facts += ["misread"] * bool(part.segment.print and part.segment.print.score < _GARBLED)
    is_repeated = setting.in_small_print(key_of(pair[0].value + pair[1].value))
    # Thrice, so that its weight is held back less.
    return [*["repeated"] * 3 * is_repeated, *(f"{side} {fact}" for fact in facts)]
