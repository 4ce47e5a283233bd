"""Every place where a page gives days that might be an event's."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from municipal.reading.dates import DateContext, mentions_date, mentions_day
from municipal.reading.dates.date_words import APPLYING, DateWords, Role
from municipal.reading.events.lines import Line
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.spans.date_span import DateSpan, days_of
from municipal.reading.events.spans.date_terms import read_with_terms
from municipal.reading.events.spans.day_headings import pass_days_down
from municipal.reading.events.spans.shared_days import NAMED_DAY, share_out
from municipal.reading.events.words.dated import ends_in_name, is_mere_date, starts_with_time
from municipal.reading.events.words.fields import DAY_FIELDS, Field
from municipal.reading.events.words.labels import LabelWords
from municipal.reading.events.words.numbering import NO_KEYS, Keys, numbered_items
from municipal.reading.events.words.status import StatusWords
from municipal.reading.events.words.topics import REPORT, ends_as_event, last_event_word, not_event_topic
from municipal.reading.events.words.venues import is_note, is_place
from municipal.reading.events.words.vocabulary import QUOTED, masked
from municipal.records import Occurrence, Status, YearSource

_MAX_LINES = 60  # that continue one date
_NEAR = 12
_SHORT_HEAD = 5  # 参加者募集 names no event
_BARE_NUMBERS = re.compile(r"\d{1,2}(?:[・、,~]\d{1,2})*")
_DAY_OR_HOURS = re.compile(r"[\W\d日午前後正時分半からまで]+")
_ONLY_A_YEAR = re.compile(r"(?:令和|平成)?\d+年(?:\(\w+\))?")
_STANDING = re.compile("毎[週月]|第[1-5][^曜]{0,8}曜")
_OF_DAYS = re.compile("日程|日時|予定|[催施動診談]日|カレンダー|スケジュール")
_BREAKS_OFF = re.compile(r"(?:[、年→]|(?<![時分半])(?<!:\d\d)(?<!:\d\d )(?:~|から))$")  # 10:30~ is whole
_DAY_MARK = re.compile(r"\d[日/.(]")
_NEVER_ITS_DAYS = (Field.APPLY, Field.CONTACT, Field.AUDIENCE, Field.FEE, Field.CLOSED)
_OFF_MARK = re.compile(r" ?(?:[(【](?:中止|休講)|[(【]?終了)")
_MONTH_BEFORE_ITEM = re.compile(r"(\d{1,2}月)\W?[^月日]{1,4}$")
_OF_A_PICTURE = re.compile("写真|画像|動画|チラシ|様子")
_BULLET = re.compile("[▼▽■□◆◇●○◎]")
_BETWEEN = re.compile(rf"[、。,/:=]|\.{{2,}}|{_BULLET.pattern}")
_ITEM_WORDS = re.compile(r"(?<![\d一-鿿])[一-鿿ァ-ー]{4}")  # a name or a place, but not 3歳以上向け
_SAME_DAY = "同日"
_COUNT_OF_EACH = re.compile(r"。各(\d{1,2}回)")  # after the last of several courses
GUESSED_YEARS = (YearSource.PAGE_DATE, YearSource.FETCH_DATE)


def propose_dates(sheet: Sheet, skip: frozenset[int]) -> list[DateSpan]:
    spans: list[DateSpan] = []
    taken, sittings, past = -1, pass_days_down(sheet), _said_to_be_past(sheet)
    for line in sheet.lines:
        if (
            line.position <= taken
            or line in sittings
            or line.index in skip
            or not _may_give_days(line, sheet)
        ):
            continue
        parts = list(_parts(line, sheet))
        if len(parts) == 1:
            parts[0].more = _continuation(line, sheet)
        for span in parts:
            _read(span, spans[-1] if spans else None, sheet)
            if _is_last_years(span, past, sheet):
                continue
            if span.occurrences or (span.schedule.unsettled and _may_be_unsettled(line)):
                span.keys = span.keys or line.keys or _keys_above(line, sheet)
                spans += (shares := share_out(span, sheet))
                sittings.update(filter(None, (share.place for share in shares)))
                taken = span.last.position
    labelled = (span for span in spans if span.line.field in DAY_FIELDS and span.days)
    announces = any(max(span.days) >= sheet.base.reference for span in labelled)
    return [span for span in spans if not _is_reported(span, sheet, announces=announces)]


def _may_be_unsettled(line: Line) -> bool:
    """8月上旬 needs a label to be an event's time, and 毎週土曜日 only has to start its line."""
    if line.label:
        return line.is_value and (line.field is Field.WHEN or (line.field is Field.PERIOD and _is_rule(line)))
    return _is_rule(line)


def _is_rule(line: Line) -> bool:
    return bool(_STANDING.match(line.value))


def _said_to_be_past(sheet: Sheet) -> range:
    """The lines of which the page says 以下は昨年度の内容です or この情報は前回のものです."""
    said = sheet.lexicons.derive(StatusWords).is_of_the_past
    for line in sheet.lines if said.search(sheet.text) else ():
        if (found := said.search(line.text)) and not _OF_A_PICTURE.search(found[0]):
            section = next((above for above in line.ancestors if above.level), None)
            end = sheet.ends[section.position] if section else len(sheet.lines)
            return range(line.position + 1 if found[1] else section.position if section else 0, end)
    return range(0)


def _is_last_years(span: DateSpan, past: range, sheet: Sheet) -> bool:
    """Such days give no year, and would be taken for coming ones."""
    unstated = (*GUESSED_YEARS, YearSource.HEADING)
    if not any(o.year_source in unstated and o.start_date >= sheet.base.anchor for o in span.occurrences):
        return False
    line, heading = span.line, sheet.lexicons.derive(StatusWords).heads_the_past
    heads = [
        each.text for each in line.ancestors[:2] if not each.is_title and (each.stands_out or each.label)
    ]
    heads += [line.text.partition(":")[0]] if ":" in line.text[:12] else []
    heads += [each.text for each in sheet.lines[line.holder - 1 : line.holder] if "参考" in each.text[:3]]
    return line.position in past or any(
        heading.match(head) and not ends_as_event(head, sheet.lexicons) for head in heads
    )


def _is_reported(span: DateSpan, sheet: Sheet, *, announces: bool) -> bool:
    """A report keeps the 日時 and 会場 of the announcement, and only its tense tells them apart."""
    if not span.days or max(span.days) >= sheet.base.reference:
        return False
    heads = (each.text for each in span.line.ancestors if each.level or each.is_title)
    told, invited = sheet.tense
    return (told > 0 and not invited and not announces) or any(
        not_event_topic(head, sheet.lexicons) == REPORT for head in heads
    )


def _keys_above(line: Line, sheet: Sheet) -> Keys:
    """The number of the one item that it stands under."""
    return next(
        (above.keys for above in line.ancestors[:2] if above.keys and sheet.dates_under(above) < 2), NO_KEYS
    )


def _may_give_days(line: Line, sheet: Sheet) -> bool:
    if line.segment.day:
        return not (line.label or _DAY_OR_HOURS.fullmatch(line.text) or line.text[0] in "(※")
    if line.tie == "column" and _is_in_a_row_of_other_dates(line, sheet):
        return False
    if _is_bare_day(line, sheet):
        return True
    if line.field in DAY_FIELDS and line.is_value:
        return mentions_date(line.value) or bool(_ONLY_A_YEAR.fullmatch(line.value))
    is_closed = line.field is Field.CLOSED and line.position == line.holder + 1
    is_foreign = is_closed or (line.tie in ("own", "column") and line.field in _NEVER_ITS_DAYS)
    return line.has_day and bool(line.value) and not is_foreign


def _is_in_a_row_of_other_dates(line: Line, sheet: Sheet) -> bool:
    """申込締切 or 予備日 heads its row, in a table whose column says only 日時."""
    head, cues = sheet.row_of(line)[0].text, sheet.lexicons.derive(DateWords).cues
    whole, end = cues.get(head), cues.get(head[-2:]) if len(head) <= _SHORT_HEAD else None
    is_other = whole is not None and whole.before in (*APPLYING, Role.OTHER, Role.CONDITION)
    return is_other or (end is not None and end.after in APPLYING)


def _is_bare_day(line: Line, sheet: Sheet) -> bool:
    """9, in a column headed 日, or beside its month in a table of 日程."""
    if not (line.cell and _BARE_NUMBERS.fullmatch(line.value)):
        return False
    if line.tie in ("column", "row"):
        return line.field in DAY_FIELDS
    is_schedule = any(_OF_DAYS.search(above.text) for above in line.ancestors[:3])
    return is_schedule and sheet.headings.months.may_be_a_day(line, line.cell, sheet.row_of(line))


def _parts(line: Line, sheet: Sheet) -> Iterator[DateSpan]:
    """A line may give the days of several things: by number, by sentence, or each beside a place."""
    text = line.value
    items = [item for item in numbered_items(line.text) if mentions_day(line.text[item.start : item.end])]
    if len(items) > 1 and "※" not in line.text[: items[1].mark]:
        shift = line.text.rfind(text)
        for item, after in zip(items, [*items[1:], None], strict=True):
            end = after.mark if after else len(line.text)
            yield DateSpan(line, max(item.start - shift, 0), max(end - shift, 0), item.keys)
        return
    cuts = [0, len(text)]
    if len(_DAY_MARK.findall(text)) > 1 and not line.segment.day and not is_mere_date(text):
        cuts[1:1] = _cuts(text, line, sheet)
    yield from (DateSpan(line, start, end) for start, end in pairwise(cuts))


def _cuts(text: str, line: Line, sheet: Sheet) -> list[int]:
    hidden, schedule = masked(text), sheet.schedule(text, sheet.context(line))
    days = [(a, b) for a, b in schedule.spans if hidden[a] != "_" and mentions_day(text[a:b])]
    is_news = "中止" in text or "延期" in text or "変更" in text
    # Only where every date is one of the event's can no word be parted from the date that it speaks of.
    is_plain = not (is_news or schedule.is_by_rule or schedule.excluded or line.is_sentence)
    starts = {str(each.start_date.day) for each in schedule.occurrences} if is_plain else set()
    cuts = []
    for (_, end), (start, _) in pairwise(days):
        between = text[end:start]
        stop = hidden.rfind("。", end, start)
        if "※" in between or (is_news and not (QUOTED.search(between) and QUOTED.search(text, start))):
            continue
        day = NAMED_DAY.search(text, start)
        is_item = day and day[2] in starts and _ITEM_WORDS.search(hidden, end, start)
        places = (each.strip(" ()で") for each in _BETWEEN.split(between))
        if stop >= 0 and not (line.is_value and line.field in DAY_FIELDS):
            cuts.append(stop + 1)
        elif is_item or QUOTED.search(between) or any(is_place(each, sheet.lexicons) for each in places):
            # Dates may lead their places.
            is_led = _BULLET.match(text, start - 1) or not text[: days[0][0]].strip()
            breaks = [mark.end() for mark in _BETWEEN.finditer(hidden, end, start)]
            commas = [at for at in breaks if text[at - 1] == "、"]  # 体操…9日、|ヨガ…16日
            cuts.append(start if is_led else max(commas or breaks, default=start))
    return cuts


def _ends_what_starts(end: Line, start: Line, sheet: Sheet) -> bool:
    """終了日 after 開始日, or 最終回 after 初回."""
    if not (start.label and start.is_value and end.label and end.is_value):
        return False
    words = sheet.lexicons.derive(LabelWords)
    return start.label.word.startswith(words.first) and end.label.word.startswith(words.last)


def _continuation(line: Line, sheet: Sheet) -> list[Line]:
    """The lines below that give more of the same days: further dates, their hours, a note."""
    following = sheet.lines[line.position + 1 : line.position + 3]
    end = next((each for each in following if each.has_day), None)
    if end and _ends_what_starts(end, line, sheet):
        return [end]
    if line.cell and [each.text for each in following[:1]] == ["~"] and all(map(line.shares_row, following)):
        return following  # 1月9日 | ~ | 1月20日
    more: list[Line] = []
    is_list = (line.is_value and line.field in DAY_FIELDS) or is_mere_date(line.value)
    if line.is_title or (line.is_sentence and not is_list):
        return more
    for after in sheet.lines[line.position + 1 : line.position + _MAX_LINES]:
        is_same_cell = line.shares_row(after) and line.shares_column(after)
        if after.segment.day and not after.cell:
            break
        text = after.text
        is_labelled = after.tie == "own" and not (after.value and is_note(text, sheet.lexicons))
        if is_labelled or after.level > line.level or ((line.cell or after.cell) and not is_same_cell):
            break
        is_aside = is_note(text, sheet.lexicons) or (text[0] == "(" and not after.keys and text[-1] == ")")
        is_listed = (
            is_mere_date(text)
            and not (is_place(text[-4:], sheet.lexicons) or last_event_word(text, sheet.lexicons))
            and not after.keys
            and not after.stands_out
            and after.look == line.look
            and not (line.segment.print and ends_in_name(text) and ends_in_name(line.text))
        )
        is_joint = text in ("~", "から", "より")
        is_broken = text[0] in "~→⇒" or bool(_BREAKS_OFF.search((more[-1] if more else line).text))
        is_hours = not after.has_day and starts_with_time(text) and not after.is_sentence
        goes_on = is_joint or (is_broken and mentions_date(text))
        if not (is_hours or (is_list and (is_aside or is_listed or goes_on))):
            break
        more.append(after)
    return more


def _read(span: DateSpan, before: DateSpan | None, sheet: Sheet) -> None:
    line = span.line
    context = sheet.context(line)
    if span.start:
        context = context.under(line.value[: span.start], sheet.lexicons)
    if before and before.occurrences and _follows(before, line) and not _is_rule(line):
        context = _after(before.occurrences[-1], context, is_same_line=before.line is line)
    if month := _MONTH_BEFORE_ITEM.search(
        line.value, max(span.start - 8, 0), span.start
    ):  # 1月①22日、2月②5日
        context = context.under(month[1], sheet.lexicons)
    text = f"{span.words}日" if _is_bare_day(line, sheet) else span.words
    if line.segment.day:
        text = f"{line.segment.day} {text}"
    elif text.startswith(_SAME_DAY) and before and len(before.days) == 1:
        day = before.occurrences[0]
        year = f"{day.start_date.year}年" * (day.year_source is YearSource.STATED)
        text = f"{year}{day.start_date.month}月{day.start_date.day}日 {text.removeprefix(_SAME_DAY)}"
    if span.keys and (count := _COUNT_OF_EACH.search(line.value, span.end)):
        text = f"{text}。{count[1]}"
    span.text = "\n".join([text, *(each.text for each in span.more)])
    if span.more and _ends_what_starts(span.last, line, sheet):
        span.text = f"{text}~{span.last.value}"
    for each in (line, *span.more):
        for struck in each.segment.layout.struck:
            is_marked = _OFF_MARK.match(span.text.partition(struck)[2])  # the grammar reads that
            if (
                mentions_day(rest := span.text.replace(struck, " ", 1))
                and mentions_day(struck)
                and not is_marked
            ):
                span.text = rest.strip(" →⇒\n")
    span.text, schedule = read_with_terms(span.text, line, span.last, context, sheet)
    standing = [
        each for each in schedule.occurrences if not schedule.moved_to or each.status is Status.SCHEDULED
    ]
    span.schedule, span.context, span.occurrences = schedule, context, (*standing, *schedule.moved_to)
    span.days = days_of(span.occurrences)
    tells = line.is_sentence and sheet.lexicons.derive(StatusWords).tells.search(line.text)
    is_remark = schedule.moved_to or (tells and not line.starts_with_day)
    is_only_new = tells and schedule.moved_to and not schedule.occurrences  # 開催日は2月6日に変更です
    span.is_news = bool(line.field is Field.NEW_WHEN or is_only_new or (is_remark and not line.is_value))


def _follows(before: DateSpan, line: Line) -> bool:
    """Whether they are neighbours in one line, list or column."""
    other = before.line
    if other.cell or line.cell:
        return other is line or (other.shares_column(line) and not line.segment.day)
    return other is line or (line.position - other.position <= _NEAR and other.field is line.field)


def _after(last: Occurrence, context: DateContext, *, is_same_line: bool) -> DateContext:
    """A list leaves out the year, and even the month, of the date before."""
    day = last.start_date
    if context.month and not is_same_line:
        return context
    if last.year_source in GUESSED_YEARS or context.fiscal_year:
        return replace(context, month=day.month)
    return replace(context, year=day.year, month=day.month)
