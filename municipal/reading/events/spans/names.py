"""Every piece of a line that might be an event's name."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, pairwise

from municipal.reading.events.features.words import bucket, keywords, step
from municipal.reading.events.lines import Line
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.spans.phrases import Span, chunks, noun_phrases
from municipal.reading.events.words.fields import DAY_FIELDS, TIME_FIELDS, Field
from municipal.reading.events.words.kinds import SESSION_NUMBER, PhraseKind, is_session, kind_of
from municipal.reading.events.words.names import MAX_NAME_LENGTH, clean_name
from municipal.reading.events.words.numbering import numbered_items
from municipal.reading.events.words.topics import ends_as_event, last_event_word
from municipal.reading.events.words.vocabulary import (
    BRACKETED,
    QUOTED,
    WordGroups,
    is_balanced,
    key_of,
    masked,
    overlap,
)
from municipal.reading.text.lexicons import Lexicons

_MAY_NAME = frozenset(
    {None, Field.NAME, Field.TOPIC, Field.CONTENT, Field.CATEGORY, Field.WRAPPER, *DAY_FIELDS, *TIME_FIELDS}
)
IN_PROSE = ("held", "mention", "quote")
_MAX_LINE = 90
_MAX_SENTENCES = 400
_JOINT = re.compile(
    r"(?!(?<=\d)[/:]\d|(?<=[A-Za-z]) [A-Za-z])[ !?。♪、|/:&]+|及び|および|(?=～)"
    r"|(?<=[】」』〕》>\]～])(?![ぁ-ん])|(?=[「『<])"
)
_TOPIC_MARK = re.compile("(?<=[^ぁ-ん])[はを]$")  # 文化祭は1月9日
_PARTICLE = re.compile("[のをがはにへと]")
# 今年の|節分祭, 子どもを対象にした|工作教室
_BEFORE_THE_HEAD = re.compile("(?<=[^ぁ-ん])(?:の|も|による|にした)(?=[^の ]{3,}$)")
GENERIC = 6  # letters, within which even an event's name may say too little: 現地説明会
_TELLING = 4  # letters; 寄席 alone is likely the end of a longer name
_MAX_PARTS, _MAX_PATTERN = 5, 3
_MAX_DROPPED, _MAX_WORD = 30, 10
_CLOSING_BRACKET = re.compile(r" ?\([^()]*\)$")


class AnnouncingWords:
    def __init__(self, lexicons: Lexicons) -> None:
        words = WordGroups(lexicons, "prose_words")
        # 市民マラソンを…開催, 文化祭が開かれ, 工作教室は…中止
        self.held = re.compile(
            rf"(?:[をが]|は(?![ぁ-ん]{{2}}))(?=[^。を]{{0,60}}?({words.any('hold', 'called_off')}))"
        )


def propose_names(line: Line, sheet: Sheet) -> list[Span]:
    if (
        line.is_only_days
        or not line.value
        or (line.field not in _MAY_NAME and line.tie in ("own", "column", "row") and not line.has_day)
    ):
        return []
    found: dict[tuple[str, object], Span] = {}
    for span in _spans(line, sheet):
        is_name = 1 < len(span.text) <= MAX_NAME_LENGTH and not is_session(span.text, sheet.lexicons)
        if is_name and not _is_cut_of_title(span, sheet):
            found.setdefault((span.text, span.keys), span)
    return [*found.values(), *_qualified(list(found.values()), line, sheet)]


def _qualified(own: list[Span], line: Line, sheet: Sheet) -> Iterator[Span]:
    """講演会 or 初級コース over a date is named by the heading above it too."""
    head = next((above for above in line.ancestors if above.tie != "own"), None)
    if not (head and own) or head.has_day or sheet.kind(head) not in (PhraseKind.EVENT, PhraseKind.PLAIN):
        return
    item = own[0]
    leads_its_days = line.has_day and "rank=-1" in item.notes
    if line.is_sentence or not (leads_its_days or (item.source == "line" and sheet.dates_under(line) == 1)):
        return
    series, kind = clean_name(head.value, sheet.lexicons), kind_of(item.text, sheet.lexicons)
    says_enough = kind in (PhraseKind.EVENT, PhraseKind.EVENT_INSIDE) and len(item.text) > GENERIC
    says_enough |= len(series) + len(item.text) >= MAX_NAME_LENGTH
    if not (says_enough or SESSION_NUMBER.match(item.text) or overlap(item.text, series)):
        size, others = step(len(item.text), (4, 7, 12)), bucket(sheet.dates_under(head) - 1)
        notes = [f"item={kind} {sheet.kind(head)}", f"item.size={size} {kind}", f"items={others} {kind}"]
        notes += [f"item.keys={bool(line.keys)} {others}", f"series={head.is_title} {others}"]
        yield replace(item, text=f"{series} {item.text}", source="qualified", notes=notes)


def _is_cut_of_title(span: Span, sheet: Sheet) -> bool:
    """Which part of a title is the name is for the cut to say."""
    title = sheet.title
    if span.source not in IN_PROSE or not title or span.text not in title.text:
        return False
    is_quoted = any(span.text in quote[0] for quote in QUOTED.finditer(title.text))
    return is_quoted or sheet.kind(title) is PhraseKind.EVENT


def announces(line: Line, sheet: Sheet) -> bool:
    return bool(sheet.lexicons.derive(AnnouncingWords).held.search(line.value, 0, _MAX_SENTENCES))


def announced_names(sheet: Sheet) -> list[str]:
    """What the page's opening says will be held, or quotes as an event."""
    spans = (span for line in sheet.lead for span in _in_sentences(line, sheet))
    named = (span for span in spans if span.source != "quote" or ends_as_event(span.text, sheet.lexicons))
    return [span.text for span in named if len(key_of(span.text)) > 1]


def title_names(sheet: Sheet) -> list[Span]:
    """From the page's <title>, where no line shows it."""
    name = clean_name(sheet.document.title, sheet.lexicons)
    return [Span(name, "line")] if name and sheet.title is None else []


def _spans(line: Line, sheet: Sheet) -> Iterator[Span]:
    text, lexicons = line.value, sheet.lexicons
    is_head = line.level or line.is_title or (line.field is Field.NAME and line.is_value)
    has_items = len(numbered_items(line.text)) > 1
    is_mixed = line.has_day or line.segment.day or "=" in text or has_items
    pieces = list(chunks(line, sheet)) if is_mixed else []
    # 工作教室 4日(土)14時 小学生 is no name with a date inside
    is_parted = any(each.after == "date" for each in pieces) and any(each.rank > 0 for each in pieces)
    is_phrase = len(text) <= _MAX_LINE and "。" not in text[:-1] and not (is_mixed and line.is_sentence)
    if is_head or (is_phrase and not (line.starts_with_day or is_parted or (has_items and line.keys))):
        whole = Span(clean_name(text, lexicons), "line", line, 0, line.keys, ["rule.items"] * has_items)
        yield whole
        yield from _joined(whole, line, sheet)
    for chunk in pieces:
        if chunk.rank <= 2:
            notes = [f"between={chunk.before} {chunk.after}", f"rank={chunk.rank}"]
            yield Span(
                clean_name(_TOPIC_MARK.sub("", chunk.text), lexicons),
                "chunk",
                line,
                chunk.start,
                chunk.keys,
                notes,
            )
    if line.is_sentence or len(text) > _MAX_LINE or (is_head and sheet.kind(line) is not PhraseKind.EVENT):
        yield from _in_sentences(line, sheet)


def propose_cuts(whole: Span, sheet: Sheet) -> list[Span]:
    """A headline may set a call before the name, or a subtitle or remark after it."""
    if whole.source == "qualified":
        return [whole]
    found = {whole.text: whole}
    for size, phrase in enumerate(whole.longer):
        found.setdefault(phrase, replace(whole, text=phrase, source="longer", notes=[f"longer={size}"]))
    name = whole.text
    joints = [m.span() for m in _JOINT.finditer(_open_ended(name)) if m.start() > 0 and m.end() < len(name)]
    if bracket := _CLOSING_BRACKET.search(name):
        joints.append((bracket.start(), len(name)))
    cuts = [(0, 0), *joints[:_MAX_PARTS], (len(name), len(name))]
    event = last_event_word(name, sheet.lexicons)
    goes_on = event and (len(name) - event[0] > _TELLING or _PARTICLE.match(name, event[0]))
    ends = {(0, event[0])} if event and goes_on else set()  # 花火大会|開催の可否, 清掃|の参加者
    if event and event[0] == len(name):
        ends |= {(found.end(), len(name)) for found in _BEFORE_THE_HEAD.finditer(_open_ended(name))}
    stretches = {(start, end) for (_, start), (end, _) in combinations(cuts, 2)}
    between = pairwise(cuts) if 1 < len(cuts) - 1 <= _MAX_PATTERN else ()
    pieces = [(start, end, _shape(name, start, end, sheet)) for (_, start), (end, _) in between]

    def pattern(first: int, last: int) -> list[str]:
        """What is kept and dropped, as in `other! [event]`."""
        shown = (f"[{shape}]" if first <= start and end <= last else shape for start, end, shape in pieces)
        return [f"rule.pieces={' '.join(shown)}"] if pieces else []

    found[name] = replace(whole, notes=[*whole.notes, *pattern(0, len(name))])
    for start, end in sorted(stretches | ends | {quote.span() for quote in QUOTED.finditer(name)}):
        part = clean_name(name[start:end], sheet.lexicons)
        if len(part) > 1 and part not in found and (is_balanced(part) or not is_balanced(name)):
            notes = [*_dropped("before", name[:start], sheet), *_dropped("after", name[end:], sheet)]
            notes += [f"keeps={4 * (end - start) // len(name)}", *pattern(start, end)]
            found[part] = replace(whole, text=part, source="part", notes=notes)
    return list(found.values())


def _shape(name: str, start: int, end: int, sheet: Sheet) -> str:
    text = name[start:end]
    is_event = ends_as_event(text.strip("「」『』"), sheet.lexicons)
    opening = text[:1] if text.startswith(tuple("「『～(")) else ""
    return f"{opening}{'event' if is_event else 'other'}{'!' * name.startswith(tuple('!?。♪'), end)}"


def _dropped(side: str, rest: str, sheet: Sheet) -> list[str]:
    if not (rest := rest.strip()):
        return []
    edge = rest[-1] if side == "before" else rest[0]
    kind = kind_of(clean_name(rest, sheet.lexicons), sheet.lexicons)
    edge = "" if edge.isalnum() else edge
    return [
        f"{side}.at={edge}",
        f"{side}.kind.at={kind} {edge}",
        f"{side}.quotes={'「' in rest or '『' in rest} {kind}",
        *(f"{side}.word={word}" for word in keywords(rest[:_MAX_DROPPED])),
        f"{side}.ending={rest.rstrip(')】')[-2:]}",
    ]


def _open_ended(name: str) -> str:
    """The name with the insides of its brackets and quotes hidden."""
    return BRACKETED.sub(_inside_hidden, QUOTED.sub(_inside_hidden, name))


def _inside_hidden(found: re.Match[str]) -> str:
    return found[0][0] + "_" * (len(found[0]) - 2) + found[0][-1]


def _joined(whole: Span, line: Line, sheet: Sheet) -> Iterator[Span]:
    """A name may be set on two lines."""
    for after in sheet.lines[line.position + 1 : line.position + 2]:
        is_one_block = after.segment.layout.block == line.segment.layout.block and after.look == line.look
        is_plain = after.tie != "own" and not (after.has_day or after.is_sentence or after.keys)
        is_subheading = (
            line.level
            and after.level
            and (after.level == line.level or len(sheet.alike.get(after.look, ())) < 2)
        )
        if is_plain and whole.text and (is_one_block or is_subheading) and len(after.text) < 60:
            if after.value in line.value:
                return
            second = clean_name(after.value, sheet.lexicons)
            notes = [f"joins={kind_of(whole.text, sheet.lexicons)} {kind_of(second, sheet.lexicons)}"]
            name = clean_name(f"{line.value} {after.value}", sheet.lexicons)
            yield Span(name, "two-lines", line, 0, line.keys, notes)


def _in_sentences(line: Line, sheet: Sheet) -> Iterator[Span]:
    text, lexicons = line.value[:_MAX_SENTENCES], sheet.lexicons
    hidden = masked(text)
    ends = {found.start(): "held" for found in lexicons.derive(AnnouncingWords).held.finditer(hidden)}
    for found in _PARTICLE.finditer(hidden) if line in sheet.lead else ():  # 消防出初式に臨みます
        before = hidden[max(0, found.start() - _MAX_WORD) : found.start()]
        if (event := last_event_word(before, lexicons)) and event[0] == len(before):
            ends.setdefault(found.start(), "mention")
    for end, source in ends.items():
        if phrases := noun_phrases(text[:end].removesuffix("の開催")):
            names = [clean_name(phrase, lexicons) for phrase in phrases]
            first, *longer = sorted(names, key=lambda name: len(name) < _TELLING)
            yield Span(first, source, line, end - 1, line.keys, longer=tuple(filter(None, longer)))
    for quote in () if line.level else QUOTED.finditer(text):  # a heading's is for the cut to take
        notes = [f"then={text[quote.end() : quote.end() + 1]}"]
        yield Span(clean_name(quote[0], lexicons), "quote", line, quote.start(), line.keys, notes)
