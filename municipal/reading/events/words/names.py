"""An event's name out of the title, heading or cell that holds it."""

import re
from datetime import date

from municipal.folding import fold
from municipal.reading.dates import DateContext, find_spans, mentions_date
from municipal.reading.events.words.topics import ends_as_event, last_event_word
from municipal.reading.events.words.venues import is_only_place, is_place
from municipal.reading.events.words.vocabulary import (
    BRACKETED,
    BULLETS,
    LEADING_MARK,
    QUOTED,
    WordGroups,
    memoised,
    without_mark,
    without_start,
)
from municipal.reading.text.lexicons import Endings, Lexicons

MAX_NAME_LENGTH = 120
_PICTURES = re.compile("[\U0001f300-\U0001faff\u2700-\u2775]+")
# The number by which a newsletter's reader finds the article on the site
_PAGE_NUMBER = re.compile(r" ?[(\[【]?(?:ページ|記事|HP)?(?:ID|番号|検索)[ :\]】]{0,2}\d{4,8}[)\]】]?$")
_TERMS = re.compile(r"(?<=...)(?: (?:定員\d+[人名組]|先着順?|[\d,]+円|全\d+回))+$")
_PHONE = re.compile(r"(?:電話|TEL|☎)\W{0,2}\d[\d・-]{6,}$")
_LONG_TITLE = 45
_EDGES = " :=/|、,。.・…→-" + BULLETS
_WRAPPERS = dict(zip('「『【<《≪〈[“"(~', '」』】>》≫〉]”")~', strict=True))
# Only where the dates stand matters here, not which days they are.
_ANY_YEAR = DateContext(date(2024, 6, 1), month=1)
_DAY_OR_TIME = re.compile(
    r"[\d(正](?:(?<=\d)(?: ?[日時]|[/:]\d|\.\d+\.\d)|(?<=\()[月火水木金土日]|(?<=正)午)"
)
# 東地区で行われるパパママ学級
_RELATIVE_CLAUSE = re.compile(
    r".{2,30}?[でに](?:行われる|開催される|開催する|実施する|予定し(?:てい|ておりまし)た)(?=.{3})"
)
_OPENING_CALL = re.compile(
    r"[^「『]{2,60}?(?:ます|です|ませんか|ましょう|ください)(?:[!?。♪]+ ?| |(?=~))(?=...)"
)
_CLOSING_CALL = re.compile(r"[をにがへ][^をにがへ「」]{1,12}(?:ませんか|ます|ください|ましょう)[!?。♪]*$")
# 広報わかば 2026年10月号 はたちの集い
_MASTHEAD = re.compile(
    r"(?:広報|[市区町村]報)\S{0,15} (?:\S{0,12}[月\d])?号 (?=.{4})|\w{2,6}の(?:ご案内|お知らせ) ?(?=[「『])"
)
# 〔自然〕ホタル観察会, 【令和8年度】両親学級
_RUBRIC = re.compile(r"(?:〔(?:[^〕]{1,4}|[A-Za-z \d]+)〕|関連\S{2,4}\d? |【(?:令和)?\d+年度】) ?(?=.{5})")
# 保健課から 講演会, 若葉市で「親子教室」, 開館記念日に合わせ 演奏会
_PREAMBLE = re.compile(
    r"(?:\S{1,12}(?:[課係会館]|センター)から |[^「 ]{1,8}[市区町村]で(?=「)"
    r"|[^「]{3,20}(?:に合わせて?|にちなみ)[ 、])(?=...)"
)
# Each of the four patterns above holds one of these, and few names do.
_OPENING_HINT = re.compile(
    "号|ご案内|お知らせ|〔|関連|年度】|から |で「|合わせ|ちなみ|行われ|開催|実施|予定し"
)
_SIGN_OF_A_SENTENCE = re.compile("[をにがへで]|の..[者生]$|ます|ません|ましょう|ください|正午")
_CALL_HINT = re.compile("ます|です|ません|ましょう|ください")
# 3 工作教室, 2日目: 工作教室
_NUMBER = re.compile(r"(?:(?:その)?\d{1,2}|[ア-オA-E]) (?=[^\d月日年時回周歳 -~]...)")
_DAY_NUMBER = re.compile(r"\d日目 ?: ?(?=...)")
# …について(通知)
_KIND_OF_LETTER = re.compile(r"\((?<=について\()[^)]{1,3}\)$")
LEFT_BY_A_DATE = re.compile(r" ?(?:開催の?|いずれも|[にはの]|から|まで|[~、・])+(?![ぁ-ん]{3})")
_READING = re.compile(r"[一-鿿]\([ぁ-ん]+\)")  # 追悼式(ついとうしき)
# 市民会館で「健康フェア」
_AT_A_PLACE = re.compile(r"([^「『]{3,40}?)(?:で|にて)、?([「『][^「『]+[」』])$")
_DANGLING_AND = re.compile("(?<=開設|開催|案内|中止|延期)と$")
_STORY = re.compile("[、。]|ます|です")
_NOTICE_OR_PEOPLE = re.compile("中止|延期|[者生]$")
_ENDS_A_CLAUSE = re.compile("[!?。、ぁ-ん] ?$")
_EXCLAMATIONS = " !?。♪"
_AUDIENCE = re.compile(
    r"(?<=\S\S\S) ?\(([^()]*(?:\d歳|\dか月|向け|対象|[小中高]学?生|幼児|親子|どなた)[^()]*)\)$"
)
_SCHEDULE_NOTE = re.compile(
    r"(?:令和)?\d+年度(?:[前後]期|[前後]半|[上下]半?期)?|"
    r"全\d+[回日]間?(?:コース|講座)?|(?:(?:令和)?\d+年)?(?:\d{1,2}月?[・、~])*\d{1,2}月(?:分|~|から|開講|開始)?"
)


class NameWords:
    def __init__(self, lexicons: Lexicons) -> None:
        words = WordGroups(lexicons, "name_parts")
        self.remark = words.anywhere("remark")
        self.head = re.compile(rf"{words.any('head')}(?:[ :!/・]+|(?=[「『]))")
        mark, edge = rf"(?:開催を?)?{words.any('status')}(?:決定|[ぁ-ん]{{0,8}})", rf"[{BULLETS}※~!―]"
        self.mark = re.compile(rf"^{edge}*{mark}{edge}+ ?(?=...)|(?<=...){edge}+{mark}{edge}+$")
        verb = f"{words.any('announce')}(?:を|と|に)?{words.any('announce_end')}"
        # を開催します; の中止について; の参加者を募集します; に参加しませんか
        tails = [
            rf"(?:[をがはの]|について)? ?(?:{verb}|{words.any('announce_whole')})|をします",
            rf"(?:[のをがは]|及び|と)? ?{words.any('tail')}",
        ]
        self.tail = re.compile(rf"(?:{'|'.join(tails)})[ !?。♪]*$")
        self.tail_end = Endings([*words.words("tail", "announce_end", "announce_whole"), "をします"])
        self.invitation = re.compile(rf"[にへを](?:(?<=へ)の)? ?(?:ぜひ)?{words.any('invite')}[ !?。♪]*$")
        # 文化祭を開催します!~今年のテーマは空~
        self.announcement = re.compile(rf"[をが](?<=....){verb}[ !。♪~(]")
        # 清掃活動の参加者, under the rubric 募集
        self.participants = re.compile(rf"(?<=...)の{words.any('participants')}$")
        self.invited = re.compile(rf"[の・ ]?{words.any('invited')}(?:・{words.any('invited')})?$")


@memoised
def clean_name(text: str, lexicons: Lexicons) -> str:
    """The name without bullets, dates, status marks and tails such as を開催します; "" if nothing is left."""
    words = lexicons.derive(NameWords)
    name = fold(text[: 4 * MAX_NAME_LENGTH])
    if name.isalpha() and not (words.tail_end.end(name) or _SIGN_OF_A_SENTENCE.search(name)):
        return name  # nothing below applies to a name of only letters
    name = _TERMS.sub("", _PAGE_NUMBER.sub("", _PICTURES.sub("", name)))
    name = _without_numbering(words.mark.sub("", " ".join(name.split())))
    name = BRACKETED.sub(lambda found: _kept_bracket(found, words, lexicons), name)
    name = _without_dates(" ".join(name.split()).replace(" 」", "」"), lexicons)
    has_opening = _OPENING_HINT.search(name)
    for opening in (_MASTHEAD, _RUBRIC, _PREAMBLE) if has_opening else ():
        name = without_start(name, opening)
    name = _without_calls(without_start(_KIND_OF_LETTER.sub("", name), words.head), words, lexicons)
    name = _without_tails(without_start(name, _RELATIVE_CLAUSE) if has_opening else name, words)
    if "「" in name or "『" in name:
        name = _quoted_event(name, lexicons)
    name = _unwrapped(_without_tails(_unwrapped(name), words)).replace("~", "～")
    return name.removesuffix("～") if name.count("～") == 1 else name


def _without_numbering(name: str) -> str:
    """Without the marks and numbers before it, and the ※ note after it."""
    if mark := LEADING_MARK.match(name):
        name = without_mark(name[mark.end() :])
    name = name.partition("※")[0].rstrip("(") or name[1:]
    return without_start(without_start(name, _NUMBER), _DAY_NUMBER)


def _kept_bracket(found: re.Match[str], words: NameWords, lexicons: Lexicons) -> str:
    inside = found[1].strip()
    is_date = _DAY_OR_TIME.search(inside) and mentions_date(inside)
    is_reading = _READING.match(found.string, max(found.start() - 1, 0))
    is_remark = bool(words.remark.search(inside) or _SCHEDULE_NOTE.fullmatch(inside) or _PHONE.search(inside))
    if is_reading and not is_remark:
        return ""
    is_at_an_end = found.start() == 0 or found.end() == len(found.string)
    is_remark = is_remark or (is_at_an_end and is_only_place(inside, lexicons))  # 【北児童館】工作教室
    is_whole_name = len(found[0]) > 0.7 * len(found.string) and (
        last_event_word(inside, lexicons) or is_place(inside, lexicons)
    )
    return " " if (is_date or is_remark) and not is_whole_name else found[0]


def date_spans(text: str, lexicons: Lexicons) -> list[tuple[int, int]]:
    """Where a folded text names days or times. A year or month alone may be part of a name."""
    if not _DAY_OR_TIME.search(text):
        return []
    spans = find_spans(text, _ANY_YEAR, lexicons)
    return [(start, end) for start, end in spans if _DAY_OR_TIME.search(text[start:end])]


def _without_dates(name: str, lexicons: Lexicons) -> str:
    for start, end in reversed(date_spans(name, lexicons)):
        if name.count("「", 0, start) == name.count("」", 0, start):
            after = without_start(name[end:], LEFT_BY_A_DATE)
            name = f"{name[:start].rstrip().removesuffix('いずれも')} {after.lstrip()}"
    return name.strip(_EDGES)


def _without_calls(name: str, words: NameWords, lexicons: Lexicons) -> str:
    """Drop the sentences that a headline puts before or after a name."""
    if announcement := words.announcement.search(name):
        before, after = name[: announcement.end() - 1], name[announcement.end() :]
        name = before if last_event_word(before, lexicons) or not last_event_word(after, lexicons) else name
    if (invitation := words.invitation.search(name)) and ends_as_event(name[: invitation.start()], lexicons):
        name = name[: invitation.start()]
    if not _CALL_HINT.search(name):
        return name
    if call := _OPENING_CALL.match(name):
        rest = _without_tails(name[call.end() :].strip("~ "), words)
        if ends_as_event(rest, lexicons) or (QUOTED.fullmatch(rest) and not ends_as_event(call[0], lexicons)):
            return rest
    # 救命講習を受けてみませんか
    verb = _CLOSING_CALL.search(name)
    if verb and "、" not in (before := name[: verb.start()]) and ends_as_event(before, lexicons):
        event = last_event_word(before, lexicons)
        return before if event and event[0] >= len(before) - 2 else name
    return name


def _without_tails(name: str, words: NameWords) -> str:
    name = name.strip(_EDGES)
    while words.tail_end.end(name.rstrip(_EXCLAMATIONS)):
        tail = words.tail.search(name, max(0, len(name) - 30))
        if not tail:
            break
        name = name[: tail.start()].rstrip(_EDGES)
        if "募集" in tail[0] or "受付" in tail[0]:
            name = _DANGLING_AND.sub("", words.invited.sub("", name)).rstrip(_EDGES)
    return words.participants.sub("", name)


def _quoted_event(name: str, lexicons: Lexicons) -> str:
    """Of a headline that tells a story around a quoted name, the name."""
    if (at := _AT_A_PLACE.match(name)) and is_place(at[1], lexicons):
        return at[2]
    quoted = next((found for found in QUOTED.finditer(name) if ends_as_event(found[0][1:-1], lexicons)), None)
    if not quoted:
        return name
    before, after = name[: quoted.start()], name[quoted.end() :].strip()
    follows_a_call = before.rstrip().endswith(("!", "?", "♪"))
    if follows_a_call and not after and not ends_as_event(before.rstrip("!?♪ "), lexicons):
        return quoted[0]
    goes_on = after and not after.startswith(("~", "(", "-", "「", "in", "第")) and not after[0].isdigit()
    is_story = len(name) > _LONG_TITLE and _STORY.search(before + after)
    if is_story and not last_event_word(QUOTED.sub("", name), lexicons):
        return quoted[0]
    if goes_on and (_NOTICE_OR_PEOPLE.search(after) or not last_event_word(after, lexicons)):
        return quoted[0] if _ENDS_A_CLAUSE.search(before) else before + quoted[0]
    return name


def _unwrapped(name: str) -> str:
    closing = _WRAPPERS.get(name[:1])
    return name[1:-1].strip() if closing and name.find(closing, 1) == len(name) - 1 else name


def without_audience(name: str, lexicons: Lexicons) -> str:
    """親子体操, of 親子体操(2~3歳児向け)."""
    found = _AUDIENCE.search(name) if name.endswith(")") else None
    return name[: found.start()] if found and not ends_as_event(found[1], lexicons) else name
