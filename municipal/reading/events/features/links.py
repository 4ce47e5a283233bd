"""What tells a date's own name and venue from the other phrases around it."""

import re
from collections import Counter
from collections.abc import Sequence

from municipal.reading.events.features.dates import shape_of
from municipal.reading.events.features.paths import Path, place_in_line
from municipal.reading.events.features.words import bucket, kanji_features, step, word_features, wording
from municipal.reading.events.lines import Line
from municipal.reading.events.sheet import Sheet, states_a_day
from municipal.reading.events.spans.date_span import DateSpan
from municipal.reading.events.spans.names import GENERIC, IN_PROSE
from municipal.reading.events.spans.phrases import Span
from municipal.reading.events.words.fields import DAY_FIELDS
from municipal.reading.events.words.kinds import SESSION_NUMBER, PhraseKind, kind_of
from municipal.reading.events.words.names import NameWords, without_audience
from municipal.reading.events.words.numbering import IN_ALL
from municipal.reading.events.words.topics import category_of
from municipal.reading.events.words.venues import VenueWords, is_address, is_place, is_room
from municipal.reading.events.words.vocabulary import key_of, overlap

_PEERS, _MEETINGS = 30, 12
_EARLY = re.compile(r"(?<![\d十])[1-8一二三四五] ?[回日部期講]")  # and no 第38回
_MEETING = re.compile(r"\d回|日目")
_TOO_PARTICULAR = ("before.word", "after.word", "rule.pieces")


def look_of(line: Line | None) -> str:
    if line is None or line.is_title:
        return "title"
    if line.is_value:
        return f"{line.field}"
    if line.level:
        return "heading"
    if line.is_field:
        return "field"
    if line.stands_out:
        return "marked"
    return "sentence" if line.is_sentence else "dated" if line.has_day else "plain"


def _of_the_line(span: Span, sheet: Sheet) -> list[str]:
    line, source = span.line, span.source
    found = ["bias", f"source={source}", f"source.look={source} {look_of(line)}", *wording(span.text)]
    found += [*span.notes, *(f"{note} {source}" for note in span.notes)]
    if line is None:
        return found
    layout = line.segment.layout
    found += [f"label={line.field} {line.tie}", f"tag={layout.path[-1:]} {layout.is_link}"]
    if line.is_value:
        found.append(f"value.first={line.position - line.holder <= 1} {line.field}")
    if layout.struck:
        found.append("struck")
    if sheet.title and line.position < sheet.title.position:
        found.append("above-title")
    return found


def describe_name(span: Span, sheet: Sheet, announced: Sequence[str] = ()) -> list[str]:
    """The features that hold whichever date it is weighed for. Sets its `role`."""
    name, line, look = span.text, span.line, look_of(span.line)
    kind = span.kind = kind_of(name, sheet.lexicons)
    is_prose = span.source in IN_PROSE
    span.role = "prose" if is_prose and look not in ("title", "heading") else look
    span.role = "qualified" if span.source == "qualified" else span.role
    found = [
        *_of_the_line(span, sheet),
        *word_features(name),
        *(f"{each} {span.role}" for each in wording(name) if each.startswith(("last.pos", "has="))),
        f"title.kind={sheet.title and sheet.kind(sheet.title)} {span.role} {kind} {sheet.dates[-1] < 2}",
        f"rule.kind={kind}",
        f"size.role={step(len(name), (5, 14, 25))} {kind is PhraseKind.EVENT} {span.role}",
    ]
    key = key_of(name)
    found += [
        f"repeats={bucket(sheet.repeats(key))} {min(len(key) // 5, 2)} {span.role == 'title'}",
        f"category={category_of(name, sheet.lexicons)}",
    ]
    if announced:
        found += _against_the_lead(span, announced, sheet)
    if numbered := SESSION_NUMBER.match(name):
        is_early = bool(_EARLY.search(numbered[0]))
        found.append(f"rule.numbered={is_early} {span.role == 'title'} {sheet.dates[-1] < 2}")
    if sheet.quoted[name]:
        found.append("quoted")
    if line:
        found += ["rule.counted"] * bool(not line.has_day and IN_ALL.search(line.text))
        peers = sheet.alike.get(line.look, [])
        if span.role in ("heading", "marked", "plain") and len(peers) > 1:
            kinds = Counter(sheet.kind(sheet.lines[at]) for at in peers[:8])
            found.append(f"peers.kind={kinds.most_common(1)[0][0]} {kind}")
    return found


def _against_the_lead(span: Span, announced: Sequence[str], sheet: Sheet) -> list[str]:
    """A title that is a mere call yields to a name that the opening sentences announce."""
    keys = list(map(key_of, announced))
    is_it, is_titled = (
        any(overlap(each, key) for each in keys) for key in (key_of(span.text), sheet.title_key)
    )
    has_name = any(
        len(each) > GENERIC and kind_of(each, sheet.lexicons) is PhraseKind.EVENT for each in announced
    )
    is_title_one = sheet.title is not None and sheet.kind(sheet.title) is PhraseKind.EVENT
    return [
        f"announced={is_it} {span.role} {is_titled}",
        f"rule.announced={is_it} {span.role in ('title', 'heading')} {is_titled or is_title_one} {has_name}",
    ]


def describe_cut(cut: Span, whole: Span, sheet: Sheet) -> list[str]:
    """What tells the name from the other ways of cutting one phrase."""
    kind, source = kind_of(cut.text, sheet.lexicons), cut.source
    key = key_of(cut.text)
    found = ["bias", f"source={source}", f"kind={kind} {source}", *wording(cut.text), *cut.notes]
    found += [
        f"{note} {kind is PhraseKind.EVENT}" for note in cut.notes if not note.startswith(_TOO_PARTICULAR)
    ]
    found += word_features(cut.text)
    *pieces, last = cut.text.split()
    if pieces and sheet.lexicons.derive(NameWords).remark.search(last):  # 夕涼みコンサート 先着順
        found.append(f"rule.remark={kind_of(last, sheet.lexicons) is PhraseKind.EVENT}")
    found.append(f"repeats={bucket(sheet.repeats(key))} {step(len(key), (5, 8))} {source}")
    is_whole = cut.text == whole.text
    if is_whole:
        found.append("rule.whole")
        found += ["rule.with-audience"] * (without_audience(cut.text, sheet.lexicons) != cut.text)
    else:
        found += [f"whole.{each}" for each in wording(whole.text) if each.startswith(("has=", "size"))]
        found += [
            f"whole.kind={kind_of(whole.text, sheet.lexicons)} {kind}",
            f"whole.role={whole.role} {source}",
            f"more-often={min(2, sheet.repeats(key) - sheet.repeats(key_of(whole.text)))} {kind}",
        ]
    if sheet.quoted[cut.text] > (cut.text in whole.text and "「" in whole.text):
        found.append("quoted")
    peers = sheet.alike.get(whole.line.look, [])[:_PEERS] if whole.line and not is_whole else []
    others = (sheet.lines[at].value for at in peers if sheet.lines[at] is not whole.line)
    if any(cut.text in other and whole.text not in other for other in others):
        found.append("rule.ambiguous")
    elif not is_whole and cut.text == without_audience(whole.text, sheet.lexicons):
        found.append("rule.audience")
    if key == sheet.title_key and whole.role != "title":
        found.append("title")
    return found


def describe_venue(span: Span, sheet: Sheet) -> list[str]:
    name, line, lexicons = span.text, span.line, sheet.lexicons
    words = lexicons.derive(VenueWords)
    what = "room" if is_room(name, lexicons) else "place" if is_place(name, lexicons) else "unknown"
    if is_address(name, lexicons):
        what = "address"
    elif what == "unknown" and words.facility_anywhere.search(name):
        what = "place-inside"
    if name in words.common_nouns or name.startswith(words.vague):
        what += "-vague"
    span.kind = what
    is_labelled = span.source == "label" or (
        span.source == "chunk" and look_of(line) in ("venue", "meeting_point")
    )
    span.role = "label" if is_labelled else span.source.partition("-")[0]
    found = [
        *_of_the_line(span, sheet),
        *kanji_features(name),
        f"what={what}",
        f"what.source={what} {span.source}",
    ]
    found += [f"{each} {is_labelled}" for each in wording(name) if each.startswith(("last.pos", "has="))]
    found += [f"kind={kind_of(name, lexicons)} {span.role}", f"address={bool(span.address)}"]
    if name.count("～") > 1:
        found.append("rule.route")
    if line and f"{name}集合" in line.text.replace("に", ""):
        found.append("rule.meeting-point")
    if line and line.is_field:
        found.append(f"rule.other-field={span.role}")
    if line and line.label and line.field in DAY_FIELDS and "場" in line.label.word:  # 日時・場所
        found.append(f"rule.joint-label={what}")
    if line and not is_labelled:
        found.append(
            f"line.kind={sheet.kind(line)} {span.role} {step(len(name) / len(line.text), (0.4, 0.8))}"
        )
    if line is None:
        found += [f"{each} {span.role}" for each in wording(name) if each.startswith("last")]
    elif line.is_shared or "共通" in line.text:
        span.role = "shared"
    return found


class Linker:
    """The features that tie each candidate to one date. Candidates must come the nearest first."""

    def __init__(self, date: DateSpan, first: DateSpan | None, sheet: Sheet) -> None:
        """`first` is the page's first labelled date, whose days a table or programme may give again."""
        self.date, self.shape, self.sheet = date, shape_of(date), sheet
        is_later = (
            first and first.line.position < date.line.position and first.line.holder != date.line.holder
        )
        self.repeats_first = bool(
            is_later and first and date.days <= first.days and len(first.days) <= _MEETINGS
        )
        self.page = f"{bucket(sheet.dates[-1])} {min(2, sheet.venues[-1])}"
        self.is_plain = states_a_day(date.line)
        self.numbers_meetings = bool(date.keys and _MEETING.search(date.line.text))
        self.letterhead = sheet.letterhead_above(date.line)
        self.looks = {each.look for each in date.line.ancestors if not each.label}
        self.seen: dict[str, set[Line | None]] = {}

    def _order(self, group: str, line: Line | None) -> int:
        """How many nearer lines had a candidate of this group."""
        lines = self.seen.setdefault(group, set())
        lines.add(line)
        return min(len(lines) - 1, 2)

    def _where(self, span: Span, path: Path) -> str:
        return (
            f"same {place_in_line(self.date, span)}"
            if path.relation == "same"
            else f"{path.relation} {path.side}"
        )

    def _common(self, span: Span, path: Path, where: str) -> list[str]:
        role, side, standing = span.role, path.side, path.standing or where
        found = [
            f"where={where}",
            f"standing={standing}",
            f"standing.role={standing} {role} {self.is_plain}",
            f"standing.page={standing} {self.page}",
            f"standing.shape={standing} {self.shape}",
            f"shape={self.shape} {role}",
        ]
        if self.repeats_first:
            found.append(f"rule.given-again={self.shape} {role} {path.relation in ('record', 'same')}")
        if self.date.keys:  # ① more often numbers events, and 第1回 the meetings of one
            found.append(f"rule.keys={standing.startswith('same-key')} {self.numbers_meetings} {role}")
        if standing.startswith(("foreign", "other-key")):
            found += [f"rule.foreign={role} {standing.partition(' ')[2]}", f"rule.foreign={role}"]
        if " " in path.standing and path.relation != "title":
            is_above = path.relation == "ancestor"
            found += [
                f"tree={standing.partition(' ')[0]} {self.is_plain}",
                f"order={standing.partition(' ')[2]} {is_above} {self.is_plain}",
                f"between={side} {is_above} {path.dates} {path.heads}",
                f"distance={side} {is_above} {path.distance}",
                f"closed={path.is_closed} {side}",
            ]
        return found

    def name(self, span: Span, path: Path) -> list[str]:
        sheet, line, where = self.sheet, span.line, self._where(span, path)
        kind = span.kind
        found = self._common(span, path, where)
        found.append(f"standing.kind={path.standing} {kind}")
        is_open = path.relation in ("ancestor", "title") or (
            path.side == "before" and not (path.dates or path.is_closed)
        )
        if path.relation in ("record", "cell", "same") or (
            is_open and span.role not in ("prose", "sentence")
        ):
            group = "event" if kind == PhraseKind.EVENT else "other"
            order = (
                self._order(group, line)
                if span.source in ("line", "chunk")
                else min(len(self.seen.get(group, set()) - {line}), 2)
            )
            found.append(f"order={group} {order} {path.relation}")
        if line and path.relation not in ("title", "ancestor") and path.side and not line.cell:
            found.append(f"habit={self._habit(line)} {path.side} {min(path.distance, 2)} {self.shape}")
        if path.relation in ("title", "ancestor", "record"):
            found.append(f"details={sheet.repeats_details} {path.standing.partition(' ')[0]} {span.role}")
        if line and path.relation in ("title", "ancestor") and (count := sheet.stated_count):
            found.append(f"rule.course={count == sheet.dates_under(line)} {sheet.dates_under(line) > 1}")
        if span.role == "title":
            found.append(f"title.dates={kind} {self.page} {self.shape}")
        if path.relation == "same":
            found += [f"{note} {self.shape}" for note in span.notes if note.startswith(("rank", "between"))]
        return found

    def _habit(self, line: Line) -> str:
        """Whether the first line like this one follows a date, and the last comes before one."""
        sheet = self.sheet
        alike = sheet.alike.get(line.look, [])
        if len(alike) < 2 or not (line.stands_out or line.segment.layout.is_link):
            return "alone"
        first, last, dates = alike[0], alike[-1], sheet.dates
        leads = dates[first] > dates[max(0, first - 3)]
        return f"{leads} {dates[min(last + 5, len(dates) - 1)] > dates[last]}"

    def venue(self, span: Span, path: Path) -> list[str]:
        where = self._where(span, path)
        found = self._common(span, path, where)
        found += [
            f"where.source={where} {span.source}",
            f"standing.what={path.standing or where} {span.kind} {span.role == 'label'}",
            f"tree.role={path.standing.partition(' ')[0]} {span.role} {span.kind}",
        ]
        found.append(f"order={span.role} {path.side} {self._order(span.role + path.side, span.line)}")
        if span.line and self._is_under_another(span.line):
            found.append("rule.under-peer")
        if self.letterhead and span.source in ("line", "site", "site-section"):
            is_other = span.line is None or self.sheet.is_letterhead(span.line)
            found.append(f"rule.letterhead={span.line is self.letterhead} {is_other}")
        if span.role == "label" and path.side:
            between = f"{min(path.dates, 1)} {min(path.heads, 1)} {path.venues}"
            found.append(f"rule.own-label={path.side} {self.sheet.venue_leads} {between}")
        if path.relation == "same":
            found += [f"{note} {where} {span.source}" for note in span.notes if note.startswith("between")]
            found += [
                f"{note} {where} {self.shape}" for note in span.notes if note.startswith(("rank", "opens"))
            ]
        return found

    def _is_under_another(self, line: Line) -> bool:
        """Whether a heading over the line looks like one over the date, but is another."""
        own = self.date.line.ancestors
        return any(not each.label and each not in own and each.look in self.looks for each in line.ancestors)

    def no_venue(self) -> list[str]:
        return ["none", f"none.page={self.page}"]
