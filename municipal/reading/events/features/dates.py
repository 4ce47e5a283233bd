"""What tells an event's own days from all the other dates on a page."""

from collections.abc import Iterator
from datetime import date

from municipal.reading.dates.date_words import DateWords
from municipal.reading.events.features.words import bucket, keywords, step
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.spans.date_span import DateSpan
from municipal.reading.events.words.dated import is_mere_date, starts_with_day
from municipal.reading.events.words.fields import DAY_FIELDS, PLACE_FIELDS, TIME_FIELDS, Field
from municipal.reading.events.words.kinds import PhraseKind
from municipal.reading.events.words.topics import last_event_word, not_event_topic

_NEAR = 5
_MAX_OTHERS = 20  # dates on each side that one is compared with
_FOREIGN = frozenset({Field.APPLY, Field.CONTACT, Field.OTHER, Field.AUDIENCE, Field.FEE, Field.CLOSED})
_AROUND = 14  # characters on each side of a date


def shape_of(span: DateSpan) -> str:
    """How the days are presented, in a few classes."""
    line = span.line
    if line.segment.day:
        return "month"
    if line.cell and line.cell.in_grid:
        return "grid"
    is_plain = line.starts_with_day or not (line.is_sentence and span.days)  # 決まり次第お知らせします
    if line.field in DAY_FIELDS and line.is_value and is_plain:
        return "label"
    if line.is_title:
        return "title"
    if is_mere_date(span.words):
        return "bare"
    if (starts_with_day(span.words) if span.start else line.starts_with_day) or (span.start and span.keys):
        return "item"
    return "sentence" if line.is_sentence else "named"


def page_features(sheet: Sheet) -> list[str]:
    title = sheet.title.text if sheet.title else sheet.document.title
    kind = sheet.kind(sheet.title) if sheet.title else ""
    topic = not_event_topic(title, sheet.lexicons)
    found = [
        f"page.kind={kind}",
        f"page.topic={topic}",
        f"rule.title={topic is not None}",
        f"page.tense={sheet.tense}",
    ]
    found += [f"page.word={word}" for word in keywords(title[-60:])]
    found += [f"page.has={field}" for field in sorted({line.field for line in sheet.lines if line.field})]
    return found


def date_features(span: DateSpan, spans: list[DateSpan], at: int, page: list[str], sheet: Sheet) -> list[str]:
    line, shape = span.line, shape_of(span)
    tie = "value" if line.is_value else line.tie
    label = f"{line.field} {tie}"
    found = ["bias", f"shape={shape}", f"label={label}", f"shape.label={shape} {label}"]
    if line.label:
        found.append(f"label.word={line.label.word} {line.is_value}")
    last = _last_day(span, spans[max(0, at - _MAX_OTHERS) : at + _MAX_OTHERS])
    for fact in (
        *_of_the_days(span, last, sheet),
        *_of_the_neighbours(span, spans, at, sheet),
        *_of_the_heads(span, sheet),
    ):
        found += [fact, f"{fact} {shape}"]
    found += [*_of_the_words(span, sheet), *page]
    if last and last <= sheet.base.anchor:
        found += [
            f"rule.over={bool(sheet.base.page_date)} {each}"
            for each in page
            if each.startswith(("page.tense", "page.topic"))
        ]
    if shape == "grid":
        row = [other for other in sheet.row_of(line) if not other.shares_column(line)]
        if line.field not in DAY_FIELDS and any(each.field is Field.WHEN and each.has_day for each in row):
            found.append("rule.other-column")
        is_empty = not any(each.value and not each.has_day for each in row)
        if is_empty and line.tie != "row" and is_mere_date(line.text):
            found.append(f"rule.empty-row={line.field in DAY_FIELDS} {bucket(len(spans) // 5)}")
    if line.field in _FOREIGN or any(
        above.field in _FOREIGN and above.tie == "own" for above in line.ancestors
    ):
        found.append(f"rule.foreign={line.is_value and line.field not in DAY_FIELDS}")
    return found


def _last_day(span: DateSpan, others: list[DateSpan]) -> date | None:
    """Of its whole schedule: a course is not over because its first meetings are."""
    line = span.line
    is_listed = (
        line.field in DAY_FIELDS or span.keys or line.is_only_days or (line.cell and line.cell.in_grid)
    )
    peers = (
        other
        for other in (others if is_listed else [span])
        if other.line.field is line.field and (other.line.shares_column(line) or other.line.look == line.look)
    )
    return max((max(other.days) for other in peers if other.days), default=None) if span.days else None


def _of_the_days(span: DateSpan, last: date | None, sheet: Sheet) -> Iterator[str]:
    line, schedule, layout = span.line, span.schedule, span.line.segment.layout
    yield f"look={min(line.level, 1)} {layout.is_link} {line.mark[:1] == '※' or line.text[0] == '※'}"
    yield f"hours={bool(schedule.slots)} {any(end for _, end in schedule.slots)}"
    if sheet.title and line.position < sheet.title.position:
        yield f"above-title={sheet.title.position - line.position > 2} {sheet.dates[-1] > 1}"
    if line.is_field:
        yield "unknown-label"
    if schedule.deadline:
        yield "deadline"
    if schedule.moved_to or any(each.status != "scheduled" for each in span.occurrences):
        yield "changed"
    if span.is_news:
        yield "news"
    if layout.struck:
        yield "struck"
    if not last:
        yield "unsettled"
        return
    first = span.occurrences[0]
    yield f"days={first.kind} {step(len(span.days), (2, 4, 12, 45, 200))}"
    yield f"year={first.year_source}"
    # An announced event counts after its day too, so only the page's own date tells a report.
    written = sheet.base.page_date
    ahead = (last - (written or sheet.base.reference)).days
    yield f"ahead={bool(written)} {step(ahead, (-700, -150, 0, 1, 300))}"


def _of_the_neighbours(span: DateSpan, spans: list[DateSpan], at: int, sheet: Sheet) -> Iterator[str]:
    line = span.line
    is_row = line.cell and line.cell.in_grid
    near = sheet.row_of(line) if is_row else sheet.lines[max(0, line.holder - 2) : span.last.position + _NEAR]
    fields = {other.field for other in near if other is not line and other.is_value}
    yield from (f"near={field}" for field in sorted(filter(None, fields)))
    has_hours = bool(span.schedule.slots or fields & TIME_FIELDS)
    yield f"near.place={not fields.isdisjoint(PLACE_FIELDS)} {has_hours}"
    for side, place in (("before", line.holder - 1), ("after", span.last.position + 1)):
        other = sheet.lines[place] if 0 <= place < len(sheet.lines) else None
        if other:
            what = other.field if other.tie == "own" or other.is_value else sheet.kind(other)
            yield f"{side}={what} {other.segment.layout.is_link} {bool(other.level)}"
    if at and spans[at - 1].line is line:
        yield f"second-in-line={bool(span.keys)}"
    others = [other for other in spans[max(0, at - _MAX_OTHERS) : at + _MAX_OTHERS] if other is not span]
    labelled = [other for other in others if other.line.field in DAY_FIELDS and other.line.is_value]
    yield f"others={bucket(len(others))} {bucket(len(labelled))}"
    for name, group in (("labelled", labelled), ("any", others)):
        if span.days and any(span.days == other.days for other in group):
            yield f"repeats={name}"
        elif span.days and any(span.days < other.days for other in group):
            yield f"within={name}"
        elif any(other.days and span.days > other.days for other in group):
            yield f"around={name}"
        elif span.days and group:
            is_earlier = all(other.days and max(span.days) < min(other.days) for other in group)
            yield f"apart={name} {is_earlier}"


def _of_the_heads(span: DateSpan, sheet: Sheet) -> Iterator[str]:
    line, lexicons = span.line, sheet.lexicons
    heads = [above for above in line.ancestors if above.tie != "own" and not above.is_title]
    yield from {
        f"inside={above.field}"
        for above in line.ancestors
        if above.tie == "own" and above.position != line.holder
    }
    kinds = [sheet.kind(above) for above in heads[:3]]
    title = sheet.kind(sheet.title) if sheet.title else ""
    yield f"head={kinds[0] if kinds else 'title'} {title}"
    yield f"head.event={PhraseKind.EVENT in (*kinds, title)}"
    for above in heads[:3]:
        if not above.is_sentence and (topic := not_event_topic(above.text, lexicons)):
            yield f"head.topic={topic}"
            yield "rule.head"
    if heads and not heads[0].is_sentence:  # 整理券の配布 or 作品の受付, over a 日時 of its own
        yield from (f"head.cue={role}" for role in lexicons.derive(DateWords).roles_at_end(heads[0].text))
    own = span.words[:120]
    yield f"own={bool(last_event_word(own, lexicons))} {bool(not_event_topic(own, lexicons))}"


def _of_the_words(span: DateSpan, sheet: Sheet) -> Iterator[str]:
    text, found = span.text, span.schedule.spans
    if found:
        before, after = text[: found[0][0]], text[found[0][1] :].partition("\n")[0]
        yield f"just.before={before.rstrip(' :、=')[-2:]}"
        yield f"just.after={after.lstrip(' 、')[:2]}"
        yield from (f"word.before={word}" for word in keywords(before[-_AROUND:]))
        sentence = after.partition("。")[0]
        yield from (f"word.after={word}" for word in keywords(sentence[:60]))
        if len(after) > 8:
            yield f"ends={sentence.rstrip('!♪)')[-3:]}"
    heads = [
        above for above in span.line.ancestors if not above.is_title and above.position != span.line.holder
    ]
    if span.line.cell:
        row = [other.text[:20] for other in sheet.row_of(span.line)[:8] if other is not span.line]
        yield from {f"word.row={word}" for text in row for word in keywords(text)}
        yield from (
            f"word.column={word}"
            for header in span.line.cell.column_headers
            for word in keywords(header[:30])
        )
    for above in heads[:2]:
        if len(above.text) < 60:
            yield from (f"word.head={word}" for word in keywords(above.text))
