"""The pattern of each kind of token. Every repetition is bounded, so scanning takes linear time."""

import re

from municipal.reading.dates.numerals import KANJI, SMALL
from municipal.reading.text.lexicons import Lexicons, any_of

WEEKDAYS = "月火水木金土日"
ENGLISH_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
ENGLISH_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
ENGLISH_MONTH = (
    r"(?<![A-Za-z])(?=[A-Z])(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)(?![A-Za-z])\.?"
)
ENGLISH_WEEKDAY = rf"(?i:(?:{'|'.join(ENGLISH_WEEKDAYS)})(?:[a-z]{{0,3}}day|s|rs?)?)(?![A-Za-z])\.?"
KANA_UNIT = "ねん|がつ|にち|じはん|じ(?!かん|[ゃゅょ])|[ふぷ]ん"
RELATIVE_YEARS = {"今年": 0, "本年": 0, "来年": 1, "昨年": -1, "去年": -1}
EVERY_ONE = ("いずれも", "ともに", "共に", "すべて", "全て")
OPENING = "([【〈《<〔"
CLOSING = ")]】〉》>〕"

_OPEN = f"[{re.escape(OPENING)}]"
_CLOSE = f"[{re.escape(CLOSING)}]"
_ENCLOSED = "①-⑳❶-❿➀-➓"
_GAP = "[ \t]{0,2}"
_WHOLE = rf"(?<![0-9{KANJI}])"  # not the tail of a longer number
_DAY_NAME = f"[{WEEKDAYS}]"
_ARROWS = "→⇒▶▷►▸➡➔"
_HOLIDAY = r"(?>祝祭?日?|振替?休日?|休日?|振替|振|元日|[^\s()・、,0-9]{1,6}の日)"
_AND = "[・、,/ ]{0,3}"

# (土)  (土曜日)  (月・祝)  (祝・月)  (月曜日・スポーツの日)  (祝)  (Sat)
BRACKETED_WEEKDAY = (
    rf"{_OPEN}{_GAP}(?:{any_of(EVERY_ONE)}?(?:{_HOLIDAY}{_AND})?"
    rf"(?:(?P<day_name>{_DAY_NAME})(?:曜日?)?|(?P<english>{ENGLISH_WEEKDAY}))(?:{_AND}{_HOLIDAY}){{0,2}}"
    rf"|{_HOLIDAY}){_GAP}{_CLOSE}"
)
# 9日 土  1/9土  1.9 SAT
_BARE_WEEKDAY = (
    r"(?:(?<=[0-9]日)|(?<=[0-9]日\s)|(?<=[0-9]\s)|(?<=[0-9])(?![月日]))"
    rf"(?P<bare_name>{_DAY_NAME})(?:・?祝)?(?=\s|$|[~、{_ARROWS}]|[・,ー-][0-9])"
    rf"|(?:(?<=[0-9])|(?<=[0-9][\s.]))(?P<bare_english>{ENGLISH_WEEKDAY})(?![0-9])"
)

_ORDINAL = "[1-5一二三四五]"
# 第2  第1・3  第2、第4  最終週の
_NTH = rf"(?:第{_GAP}{_ORDINAL}|最終)(?:週目?)?(?:[・、,と~]{_GAP}(?:第?{_ORDINAL}|最終)(?:週目?)?){{0,4}}の?"
_EVERY = f"(?:毎週|隔週|毎月|各月|偶数月|奇数月|[毎各]回?(?={_DAY_NAME}(?:[・、]?{_DAY_NAME}){{0,6}}曜))"
_ONE_DAY = f"(?:平日|週末|祝休日|祝祭日|祝日|休日|祝|{_DAY_NAME}(?:曜日?)?)"
_DAY_LIST = f"{_ONE_DAY}(?:(?:[・、,と~-]|から|および|及び)?{_ONE_DAY}){{0,7}}"
# Without 毎週 or 第2, a lone 火 or 日 is part of some other word.
_PLAINLY_DAYS = (
    f"(?={_DAY_NAME}(?:[・、,~]?{_DAY_NAME}){{0,6}}曜|土[・、]?日|平日|週末|祝休?日|祝祭日|休日|日・?祝"
    f"|{_DAY_NAME}[・~]{_DAY_NAME}(?![一-鿿]))"
)
# 毎週火・木曜日  毎月第1・3土曜  毎週(火)  土日祝  月~金  毎月1・15日  毎日  年末年始  第5週
_RULE = (
    rf"毎月{_GAP}(?P<month_days>[0-9]{{1,2}}日?(?:[・、,と][0-9]{{1,2}}日?){{0,9}})(?<=日)"
    # 祝日のため gives a reason, and names no days.
    rf"|(?!祝休?日(?:のため|の為|につき|なので))(?:(?P<every>{_EVERY})[の、]?{_GAP})?(?:(?P<nth>{_NTH}){_GAP})?"
    rf"(?(every)|(?(nth)|{_PLAINLY_DAYS}))(?P<names>{_DAY_LIST}|\({_DAY_LIST}\))"
    # 最終日 and 毎週日本語教室 name no Sunday.
    r"(?<![終0-9一二三四五]日)(?:(?<=[曜祝末)])|(?<=[曜土祝平休祭・、]日)|(?![一-鿿])|(?=午[前後]|開催))"
    r"|(?P<weekly>[毎隔]週)|毎日|年末年始|第(?P<week>[1-5])週目?"
)
_IF = "(?:(?:の|に[あ当]たる|と重な(?:る|った))(?:場合|時|とき|際|[日月週])は?|なら)"
_OPENS = "開[館園所室場]"
_INSTEAD = (
    "(?:翌|翌日以降の|次の|直後の)平日|[翌前][週日]|[前次]の[週日](?!曜)|1週間[前後]"
    f"|(?:翌|第[1-5])(?={_DAY_NAME}曜)"
)
# 祝日の場合は翌日  月曜日が祝休日のときは開館し、翌平日休館  祝日と重なる場合はお休み
_PROVISO = (
    rf"(?:(?:第[1-5])?{_DAY_NAME}曜日?が)?(?:祝[休祭]?日|休日)(?:・[^\s()は]{{1,8}}?|等)?(?:(?P<supposed>{_IF})|は)、?"
    rf"(?:(?:{_OPENS}し?て?[、・]?)?(?:その)?(?P<instead>{_INSTEAD})(?:の?{_DAY_NAME}曜日?)?"
    r"(?:[がをに]?(?:休[館園所室場み]|振替))?"
    rf"|(?(supposed)(?:{_OPENS}|お?休[み講止]|中止|除く)|(?!)))"
)

# 1/9  1.9
_SLASHED = (
    r"(?:(?<![0-9A-Za-z/.])|(?<=[)\]][/.]))"
    r"(?P<s_month>[0-9]{1,2})(?P<s_mark>[/.])(?P<s_day>[0-9]{1,2})(?![0-9:時]|[/.月][0-9])日?"
)
# 全5回  4回  3日間  1泊2日; but not 第4回, 週1回 or 1回300円
_COUNT = (
    rf"(?:全|計|合計|連続|各){_GAP}(?P<times>{SMALL}){_GAP}(?:回|日間?)|(?P<nights>[0-9]{{1,2}})泊(?:[0-9]{{1,2}}日)?"
    rf"|(?<![第週月年])(?<![^曜]日){_WHOLE}(?P<run>{SMALL})"
    r"(?:回(?:連続|コース|講座|シリーズ|(?![一-鿿ァ-ヶ0-9]))|週連続|週間|日間)"
)
# ②  (2)  第2回  2日目
_ITEM = rf"[{_ENCLOSED}]|[(【\[][0-9]{{1,2}}[)】\]]|第{SMALL}[回部日]目?|{_WHOLE}{SMALL}[回日]目"
_MARKS = {
    "range": f"[~{_ARROWS}]|[─━-]{{1,2}}|(?<= )>{{1,3}}(?= [0-9])"
    r"|(?<=[日)])(?:\.{2,6}|・{2,6})(?=令和|[0-9]{1,4}[年月日/])"  # 1月9日…1月20日
    "|から|より|ー(?<![ぁ-ー]ー)|至(?= ?[0-9令平RH])",
    "until": "まで|迄",
    "separator": r"[、,・/&]|および|及び|ならびに|並びに|または|又は"
    r"|[とやか](?= ?[0-9令第翌午])|(?<=[日)])\.(?=[0-9])",
    "note": r"[※*]|\(注[0-9意釈記]?\)|注[0-9意釈記]?[:)]",
    "open": _OPEN,
    "close": _CLOSE,
    "stop": r"[。!?\n]",
}
# The first characters of the tokens whose words are not in the word lists.
_NUMERAL_STARTS = f"0-9{KANJI}今本来昨去翌同毎例旧正元【"
_CALENDAR_STARTS = (
    f"0-9{KANJI}{WEEKDAYS}{re.escape(OPENING)}{_ENCLOSED}毎隔各偶奇第最平週祝休年全計合連初MTWFSmtwfs"
)
_MARK_STARTS = re.escape(f"{OPENING}{CLOSING}{_ARROWS}~─━-かよー至ま迄、,・/&.やお及な並又と※*注。!?\n")


def token_pattern(lexicons: Lexicons, cues: list[str]) -> re.Pattern[str]:
    """Each token is a named group. Kinds are tried in order, but only where their first character stands."""
    words = lexicons.groups("dates/words")
    half_days = [*words["morning"], *words["afternoon"], *words["night"]]
    numerals = {
        "month": _month(any_of(words["part_of_month"])),
        "day": _day(any_of(words["length"])),
        "clock": _clock(any_of(half_days)),
        "year": year_pattern(lexicons),
        "numeric": _numeric(_era(lexicons)),
        "relative_year": rf"(?:{any_of(RELATIVE_YEARS)}|翌年|同年)の?(?={_GAP}{SMALL}[月/])"
        rf"|(?:毎年|例年|旧暦)[のは、]?(?={_GAP}{SMALL}[月/])",
        "slashed": _SLASHED,
    }
    calendar = {
        "weekday": f"{BRACKETED_WEEKDAY}|{_BARE_WEEKDAY}",
        "proviso": _PROVISO,
        "rule": _RULE,
        "count": _COUNT,
        "item": _ITEM,
        "edge": "初日|最終日",
        "number": r"[0-9]+(?:,[0-9]{3})*",
    }
    second_letter = f".[{_initials([cue[1:] for cue in cues])}]" if all(cue[1:] for cue in cues) else ""
    wordings = {
        "cue": rf"(?P<bracketed>{_OPEN})?(?={second_letter})(?P<word>{any_of(cues)})(?(bracketed){_CLOSE})",
        "vague": rf"(?<=[年度]){any_of(words['season'])}|{any_of(words['undecided'])}",
    }
    families = [
        (_NUMERAL_STARTS + _initials([*half_days, *_eras(lexicons)]), numerals),
        (_CALENDAR_STARTS, calendar),
        (_initials([*cues, *words["season"], *words["undecided"], *OPENING]), wordings),
        (_MARK_STARTS, _MARKS),
    ]
    body = "|".join(f"(?=[{starts}])(?:{_named(kinds)})" for starts, kinds in families)
    any_start = "".join(starts for starts, _ in families)
    return re.compile(f"(?=[{any_start}])(?:{body})")


def _named(kinds: dict[str, str]) -> str:
    return "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())


def _initials(words: list[str]) -> str:
    return re.escape("".join(sorted({word[0] for word in words})))


def _numeric(era: str) -> str:
    """2027/1/9, 2027-01-09, R9.1.9, 2027.1/9; but not a telephone number."""
    of_era = rf"(?P<n_era>{era})\.?{_GAP}(?P<n_era_year>[0-9]{{1,2}}|元)"
    # After a hyphen or a slash it may be part of a number or a URL, or the second date of two.
    apart = (
        rf"(?:(?<![0-9/.-])|(?<=[^0-9A-Za-z]-)|(?<=[)\]]/)|(?<=(?i:{'|'.join(ENGLISH_WEEKDAYS)}|day)-)"
        r"|(?<=[0-9]-)(?=20..[./])|(?<=[0-9]/)(?=20..\.))"
    )
    year = rf"{of_era}|{apart}(?P<n_year>(?:19|20)?[0-9]{{2}})"
    month = rf"{_GAP}(?P<mark>[/.-]){_GAP}(?P<n_month>[0-9]{{1,2}})"
    second_mark = r"(?:(?P=mark)|(?:(?<=[0-9]{4}\.[0-9])|(?<=[0-9]{4}\.[0-9]{2}))/)"
    day = rf"{_GAP}{second_mark}{_GAP}(?P<n_day>[0-9]{{1,2}})(?![0-9]|[/.-][0-9]{{3}}(?![0-9]))"
    return rf"(?:{year}){month}{day}(?:日|T(?=[0-9]))?"


def _clock(half: str) -> str:
    """午後2時30分, 2時半, 14:30, 1:30PM, 正午, 翌朝6時, and the 午後2 of 午後2~3時; but not 2時間."""
    minutes = rf"(?P<thirty>半)|{_GAP}(?P<minute>{SMALL}){_GAP}分|(?P<bare_minute>[0-5][0-9])(?![0-9/:一-鿿])"
    spoken = rf"{_GAP}時(?![間限代期的]|点(?![灯火]))(?:{minutes})?"
    digital = r": ?(?P<digital>[0-5][0-9])(?![0-9時月])(?::[0-5][0-9](?:\+09:?00)?)?分?"
    late_half = r"(?: ?(?P<late_half>[AaPp])\.?[Mm]\.?(?![A-Za-z0-9]))?"
    bare = rf"(?(half)(?P<bare_hour>[0-9]{{1,2}})(?={_GAP}[~・、-]{_GAP}{half}?[0-9]{{1,2}}時(?!間))|(?!))"
    return (
        rf"(?P<next_day>(?<![のと])翌日?の?{_GAP})?(?:(?P<half>{half})(?:の部:?|の)?{_GAP})?"
        rf"(?:(?P<noon>正午)|{_WHOLE}(?P<hour>{SMALL})(?:{spoken}|{digital}{late_half})|{bare})(?:頃|ごろ|ころ)?"
    )


def _month(part: str) -> str:
    """1月, 1月末, 8月上旬, and the 【1月】 of 【1月】9日."""
    ending = rf"(?P<month_end>末日?|最終日(?!曜))|の?(?P<part>{part})(?!止)(?:頃|ごろ)?"
    month = rf"{_WHOLE}(?P<month_number>{SMALL}){_GAP}月(?!曜)"
    return rf"(?P<boxed>【)?{month}(?(boxed)】(?= ?[0-9])|(?:{ending})?)"


def _day(length: str) -> str:
    """9日, 元日; but not 3日前 or 週3日. Straight after a month, 1月9日前夜祭 is a day all the same."""
    number = rf"(?<![泊第週約])(?P<after_month>(?<=月))?{_WHOLE}(?P<day_number>{SMALL}){_GAP}(?:の両)?日"
    return rf"{number}(?!曜)(?(after_month)|(?!{length}))|元日|元旦"


def year_pattern(lexicons: Lexicons) -> str:
    """令和9年, 令和9(2027)年, 2027年(令和9年), 令和8年度, 二〇二七年."""
    era = _era(lexicons)
    western = "(?:(?:19|20)[0-9]{2}|二〇[〇一二三四五六七八九]{2})"
    gloss = rf"(?:{_GAP}\((?:{era}{_GAP}(?:{SMALL}|元)|{western})(?:年度?)?\))?"
    return (
        rf"(?:(?P<era>{era}){_GAP}(?P<era_year>{SMALL}|元)|{_WHOLE}(?P<western>{western}))"
        rf"{gloss}{_GAP}年(?P<fiscal>度)?{gloss}"
    )


def _eras(lexicons: Lexicons) -> list[str]:
    return [name for names in lexicons.groups("dates/eras").values() for name in names]


def _era(lexicons: Lexicons) -> str:
    return f"(?<![A-Za-z]){any_of(_eras(lexicons))}"
