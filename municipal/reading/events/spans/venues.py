"""Every piece of a page that might be a venue."""

import re
from collections.abc import Iterator

from municipal.folding import fold
from municipal.reading.dates import mentions_time
from municipal.reading.events.lines import Line
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.spans.phrases import Span, chunks, noun_phrases
from municipal.reading.events.words.fields import CORE_FIELDS, PLACE_FIELDS, Field
from municipal.reading.events.words.kinds import PhraseKind, kind_of
from municipal.reading.events.words.labels import read_label
from municipal.reading.events.words.names import clean_name
from municipal.reading.events.words.numbering import Keys, numbered_items
from municipal.reading.events.words.topics import last_event_word
from municipal.reading.events.words.venues import (
    ONLINE,
    VenueWords,
    bare_room,
    is_address,
    is_only_place,
    is_place,
    is_room,
    read_venue,
)
from municipal.reading.events.words.vocabulary import (
    BRACKETED,
    CLOSE,
    OPEN,
    is_balanced,
    masked,
    without_brackets,
)
from municipal.reading.segments.segment_words import SegmentWords

_MAX_LINE = 45
_MAX_SENTENCES = 400
_MAY_HOLD_ONE = frozenset({None, Field.CONTENT, Field.NAME, Field.WRAPPER, Field.ADDRESS, *CORE_FIELDS})
# 公民館で, 駅前に集合, 文化会館を会場に, 会場は文化会館です
_AT = re.compile(
    r"にて|において|におきまして|を(?:会場|舞台|出発|中心|お?借り)|では?(?![もすきし])|に?、?集合|発着|[にへ](?:直接)?お[越こ集]"
)
_CLAUSE = re.compile("[^ぁ-ん ](?:を|は(?![ぁ-ん]{2})|では|[にへ]$)|^を|→.*→")
_DITTO = re.compile("[/、 =]同$")
# The same in English, after it or before it; the town of みどり市立みどり市民会館; -a catch phrase-
_BESIDE_THE_NAME = re.compile(
    r"(?<=[^ -~]{3}) [A-Z][ -~]* [ -~]+$|^[A-Z][ -~]* [ -~]+ (?=[^ -~]{3}.*館$)|^(.{2,4})[市区町村]立(?=\1)"
    r"|(?<=[^ -~]{3}) ?([-~])[^-~]{4,}\2$"
)
# 子育て支援センター「ひなた」, 交流センター ぽかぽか
_NICKNAME = re.compile(
    r"(?<=センター)(?:「[^「」]{2,10}」|(?: |(?![でにのへをはがとかまだ]))[ぁ-んー]{3,8}(?= |$))"
)
# ルミエさくらの催し
_OF_A_HOST = re.compile(r"(\D[^\d()、!]{1,20}[^\d月])の([^の ]{2,8})(?: |\(|$)")
_LISTED_BEFORE = re.compile("(?:[^ぁ-ん、。 ]{2,}[、や])+$")
_LINES_BACK = 12
_MARKS = re.compile(rf"[|:/=~※「」、。]|{OPEN}|{CLOSE}")
_WORD_BREAK = re.compile(
    rf"{_MARKS.pattern}|[ @の・!]|[はをがにでへ](?<=[^ぁ-ん ].)|\d{{1,2}}月|in(?![A-Za-z])|直接|$"
)


def propose_venues(line: Line, sheet: Sheet) -> list[Span]:
    found: dict[tuple[str, Keys], Span] = {}
    for span in _spans(line, sheet) if line.value and not line.is_only_days else ():
        found.setdefault((span.text, span.keys), span)
    return list(found.values())


def site_venues(sheet: Sheet) -> list[Span]:
    """The site of a hall or museum holds its events there, and a library signs its own pages."""
    document, lexicons = sheet.document, sheet.lexicons
    words = lexicons.derive(VenueWords)
    name = _plain_name(document.site_name, words)
    others = [_plain_name(each, words) for each in document.frame_names]
    support = f"named={min(sum(name in each for each in others), 2)}"
    spans = [Span(name, "site", notes=[support])] if name else []
    spans += [
        Span(part, "site-part")
        for part in _places_in(name, sheet)
        if part != name and not name.partition(part)[2][:1].isalnum()
    ]
    is_town = f"town={_is_body(name, sheet)}"
    spans += [
        Span(each, "site-section", notes=[is_town])
        for each in dict.fromkeys(others)
        if name not in each and each not in name and is_only_place(each, lexicons)
    ]
    for text in document.contact[:3]:
        spans += [Span(part, "signature") for part in _places_in(fold(text)[:80], sheet)]
    if online := words.held_online.search(sheet.text):
        spans.append(Span(ONLINE, "online", notes=[f"in-title={online[0] in fold(document.title)}"]))
    return [span for span in spans if not _is_body(span.text, sheet)]


def _is_body(name: str, sheet: Sheet) -> bool:
    """A town or an office, which is no place to go to."""
    is_office = sheet.lexicons.derive(VenueWords).government.search(name)
    return bool(is_office) or sheet.lexicons.derive(SegmentWords).is_government(name.rpartition(" ")[2])


def _plain_name(site: str, words: VenueWords) -> str:
    """みどり美術館, of みどり美術館 MIDORI ART MUSEUM 公式サイト."""
    return _BESIDE_THE_NAME.sub("", words.site_end.sub("", fold(site))).strip()


def _span(text: str, source: str, line: Line, sheet: Sheet, start: int = 0, *notes: str) -> list[Span]:
    label = read_label(text, sheet.lexicons) if " " in text[:8] else None
    venue = read_venue(label.value if label and label.field in PLACE_FIELDS else text, sheet.lexicons)
    if not venue or len(name := _spelt_out(venue.name, line, sheet)) < 2 or not without_brackets(name):
        return []
    if source != "label" and _is_no_place(name, sheet):
        return []
    room = bare_room(name, sheet.lexicons)
    first, _, rest = name.partition(" ")
    facility = first if not room and is_room(rest, sheet.lexicons) and is_place(first, sheet.lexicons) else ""
    return [Span(name, source, line, start, line.keys, [*notes], venue.address, room, facility)]


def _is_no_place(name: str, sheet: Sheet) -> bool:
    """A clause, or an event whose name holds that of its place: 北公民館まつり."""
    if _CLAUSE.search(masked(name)) or not is_balanced(name):
        return True
    if is_place(name, sheet.lexicons) or not sheet.lexicons.derive(VenueWords).long_facility.search(name):
        return False
    return (event := last_event_word(name, sheet.lexicons)) is not None and event[0] == len(name)


def _spans(line: Line, sheet: Sheet) -> Iterator[Span]:
    text = line.value
    is_foreign = line.field not in _MAY_HOLD_ONE and line.is_value and not line.has_day
    if line.field is Field.FORMAT and sheet.lexicons.derive(VenueWords).online.search(text):
        yield Span(ONLINE, "format", line)
    if is_foreign:
        if line.field in (Field.CONTACT, Field.APPLY, Field.ORGANISER):
            for place in _places_in(text[:60], sheet)[:2]:
                yield from _span(place, "office", line, sheet)
        return
    is_labelled = line.field in PLACE_FIELDS and line.tie != "after"
    is_timed = line.has_day or mentions_time(text) or line.segment.day
    if is_labelled and len(numbered_items(line.text)) < 2 and not line.starts_with_day:
        yield from _labelled(line, sheet)
    elif not (is_timed or is_labelled or line.is_sentence or line.is_field) and len(text) <= _MAX_LINE:
        is_name = (line.stands_out or line.is_title) and sheet.kind(line) is PhraseKind.EVENT
        if not is_name or is_place(text, sheet.lexicons):
            yield from _span(text.removeprefix("@"), "line", line, sheet)
    if is_timed or is_labelled or line.is_field or text.startswith(sheet.lexicons.derive(VenueWords).shared):
        yield from _in_chunks(line, sheet)
    if line.is_sentence or ((is_timed or line.level) and not is_labelled):
        yield from _in_sentences(line, sheet)
    if not is_labelled:
        yield from _mentioned(line, sheet)


def _mentioned(line: Line, sheet: Sheet) -> Iterator[Span]:
    text = line.value
    words = sheet.lexicons.derive(VenueWords)
    for bracket in BRACKETED.finditer(text) if line.stands_out or line.is_title else ():
        if words.facility_anywhere.search(bracket[1]):  # 【プラザ若葉】工作教室
            yield from _span(bracket[1], "inside", line, sheet, bracket.start(), "in-brackets")
    is_head = line.stands_out and "の" in text and sheet.dates_under(line)
    if is_head and (host := _OF_A_HOST.match(clean_name(text, sheet.lexicons))):
        rest = kind_of(host[2], sheet.lexicons)
        if rest in (PhraseKind.COLLECTION, PhraseKind.GENRE) or words.facility_anywhere.search(host[1]):
            yield from _span(host[1], "inside", line, sheet, 0, f"host-of={rest}")
    source = "mention" if line.is_sentence and not line.level else "inside"
    places = _places_in(text[:120], sheet)
    for place in places:
        is_part = any(place != other and place in other for other in places)
        if is_part and is_room(place, sheet.lexicons):  # 福祉センター・4階研修室
            continue
        notes = f"leads={text.startswith(place)}", f"then={_follower(text, place)}", f"part={is_part}"
        yield from _span(place, source, line, sheet, text.find(place), *notes)


def _spelt_out(name: str, line: Line, sheet: Sheet) -> str:
    """同センター is the last centre that the page named. 当館 may be the site's own."""
    is_same = sheet.lexicons.derive(VenueWords).same.match
    if not (same := is_same(name)) or (name[0] == "当" and same[1] in sheet.document.site_name):
        return name
    kind = same[1] or ""
    above = sheet.lines[max(0, line.position - _LINES_BACK) : line.position]
    for before in (*reversed(above), *line.ancestors):
        for place in reversed(_places_in(before.value[: _MAX_LINE * 2], sheet)):
            if kind in place and not is_same(place):
                return place[: place.rfind(kind)] + kind + name[same.end() :]
    return name


def _follower(text: str, place: str) -> str:
    letter = text.partition(place)[2][:1]
    return "word" if letter.isalnum() and letter not in "ので" else letter


def _labelled(line: Line, sheet: Sheet) -> list[Span]:
    """A label's value, with the room or the address that the next lines give."""
    items = numbered_items(line.text)
    is_numbered = items and (line.keys or line.text[items[0].mark :] == line.value)  # 場所:①~③保健センター
    text = line.text[items[0].start :].lstrip(" :") if is_numbered else line.value
    text = text.replace("⇒", "→")
    text = text.rpartition("→")[2].strip() if text.count("→") == 1 else text
    for struck in line.segment.layout.struck:
        text = text.replace(struck, "").strip() or text
    for link in reversed(line.segment.links):  # 大ホール 座席表
        if not is_place(words := fold(link.text), sheet.lexicons):
            text = text.removesuffix(f" {words}")
    whole = _span(text, "label", line, sheet)
    for after in sheet.lines[line.position + 1 : line.position + 3] if whole else ():
        is_beside = line.shares_row(after) and line.shares_column(after)
        if after.label is not line.label or not (is_beside if line.cell else after.holder == line.holder):
            break
        if is_address(after.text, sheet.lexicons):
            whole[0].address = whole[0].address or after.text.strip("()")
        elif is_room(after.value, sheet.lexicons) and not (is_room(text, sheet.lexicons) or after.mark):
            whole = _span(f"{whole[0].text} {after.value}", "label", line, sheet, 0, "with-room") or whole
    return whole


def _in_chunks(line: Line, sheet: Sheet) -> Iterator[Span]:
    """10時、みどり農園。: a venue by its place in the line, whatever its name."""
    if ditto := _DITTO.search(line.value):
        yield from _span(
            "同", "chunk", line, sheet, ditto.end() - 1, "between=date+ $", "opens=date+", "rank=1"
        )
    for chunk in chunks(line, sheet):
        if chunk.rank > 2 or len(chunk.text) > _MAX_LINE:
            continue
        notes = (f"between={chunk.before} {chunk.after}", f"opens={chunk.before}", f"rank={chunk.rank}")
        found = _span(chunk.text, "chunk", line, sheet, chunk.start, *notes)
        for bracket in BRACKETED.finditer(chunk.text):
            inside = bracket[1].rpartition(":")[2]
            if not is_address(inside, sheet.lexicons):
                found += _span(inside, "bracket", line, sheet, chunk.start + bracket.start(), notes[2])
        first, space, last = without_brackets(chunk.text).partition(" ")
        if space and line.field not in PLACE_FIELDS:
            rest = f"rest={kind_of(last, sheet.lexicons)}"
            found += _span(first, "chunk-start", line, sheet, chunk.start, *notes, rest)
        for span in found:
            span.keys = chunk.keys
        yield from found


def _in_sentences(line: Line, sheet: Sheet) -> Iterator[Span]:
    text = line.value[:_MAX_SENTENCES]
    if line.has_day or mentions_time(text):
        for start, end in sheet.schedule(text, sheet.context(line)).spans:
            text = text[:start] + "、" * (end - start) + text[end:]
    for found in _AT.finditer(masked(text)):
        then = text[found.end() : found.end() + 2].lstrip("、")[:1]
        for size, phrase in enumerate(noun_phrases(text[: found.start()])):
            start = found.start() - len(phrase)
            if _is_cut_at_no(text, start, sheet):
                continue
            notes = (
                f"particle={found[0]}",
                f"then={then}",
                f"phrase={size}",
                f"opens={text[start - 1 : start]}",
            )
            yield from _span(phrase.removeprefix("※"), "at", line, sheet, start, *notes)
            if not size and (others := _LISTED_BEFORE.search(text, max(0, start - _MAX_LINE), start)):
                is_list = is_place(others[0].partition("、")[0], sheet.lexicons)
                if is_list:  # 北公園、駅前、市民会館で
                    yield from _span(others[0] + phrase, "at", line, sheet, others.start(), *notes, "list")


def _is_cut_at_no(text: str, start: int, sheet: Sheet) -> bool:
    """森ホール is no more than the end of まなびの森ホール."""
    place = sheet.lexicons.derive(VenueWords).place
    return (
        start > 0
        and text[start - 1] == "の"
        and place.end(text[start - 1 : start + 1]) > place.end(text[start])
    )


def _places_in(text: str, sheet: Sheet) -> list[str]:
    """The stretches that end as a facility's name does: 中央図書館 in 【中央図書館】1月の行事."""
    words = sheet.lexicons.derive(VenueWords)
    starts = [0, *(found.end() for found in _WORD_BREAK.finditer(text) if found[0] != "の")]
    ends = {found.start() for found in _WORD_BREAK.finditer(text)}
    ends |= {found.end() for found in words.long_facility.finditer(text)}
    places = []
    for end in sorted(ends):
        if words.place.end(text[:end]):
            for start in [at for at in starts if at < end - 1][:-3:-1]:
                place = text[start:end].strip().removeprefix("の")
                if " " in place and place.partition(" ")[0].endswith(words.heads_a_place):
                    continue
                if is_place(place, sheet.lexicons) and not _MARKS.search(place):
                    nickname = _NICKNAME.match(text, end)
                    places += [place + nickname[0]] if nickname else []
                    places += [] if nickname and "「" in nickname[0] else [place]
    return list(dict.fromkeys(places))[:4]
