"""Easy Japanese, English and holidays' names, respelt in the forms that the grammar reads."""

import re
from collections.abc import Callable

from municipal.reading.dates.patterns import (
    ENGLISH_MONTH,
    ENGLISH_MONTHS,
    ENGLISH_WEEKDAY,
    KANA_UNIT,
    WEEKDAYS,
)
from municipal.reading.text.lexicons import Lexicons, any_of

_KANA_WEEKDAYS = dict(zip(("げつ", "か", "すい", "もく", "きん", "ど", "にち"), WEEKDAYS, strict=True))
_UNITS = {"ねん": "年", "がつ": "月", "にち": "日", "じ": "時", "じはん": "時半", "ふん": "分", "ぷん": "分"}
_WEEKDAY = any_of(_KANA_WEEKDAYS)
_DAY = "(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?(?![0-9:])"
_DAYS = rf"{_DAY}(?: ?[~-] ?(?P<last>[0-9]{{1,2}})(?:st|nd|rd|th)?(?![0-9:]))?"
_LEADING_WEEKDAY = rf"(?:(?<![A-Za-z])(?=[A-Z])(?P<leading>{ENGLISH_WEEKDAY}),? )?"
_YEAR = rf"(?: ?\((?P<weekday>{ENGLISH_WEEKDAY})\))?(?:,? (?P<year>20[0-9]{{2}})(?![0-9年]))?"
_CLOCK = "[0-9]{1,2}:[0-9]{2}"
_HOUR = "(?:午[前後])?[0-9]{1,2}(?:時(?:半|[0-9]{1,2}分)?|:[0-9]{2})"
_DATE = r"[0-9]{1,2}[月/][0-9]{1,2}日?(?:\([^()]{1,5}\))?"
_MARK = "[★☆◎●○◆◇■□▲△]"
_BECAUSE = r"[^0-9。()\n]{0,12}(?:ため|により|ので|都合で)、?"

Respelling = tuple[str, Callable[[re.Match[str]], str]]


def _english_day(found: re.Match[str]) -> str:
    year = f"{found['year']}年" if found["year"] else ""
    month = ENGLISH_MONTHS.index(found["month"][:3].lower()) + 1
    first = f"({found['leading']})" if found["leading"] else ""
    last = f"~{found['last']}日" if found["last"] else ""
    weekday = f"({found['weekday']})" if found["weekday"] else ""
    return f"{year}{month}月{found['day']}日{first}{last}{weekday}"


def _weekly(found: re.Match[str]) -> str:
    return "毎週 " if found[0][0] == "週" else "隔週 "


def _weekdays(found: re.Match[str]) -> str:
    names = "・".join(name for name in found[2] if name in WEEKDAYS)
    return f"{'の' if found[1] == 'の' else '毎週'}{names}曜日"


_RESPELLINGS: list[Respelling] = [
    # どようび, and the (ど) of 9にち(ど)
    (
        rf"({_WEEKDAY})(?:(?<!曜日\(.)(?<!曜日\(..)ようび|(?:(?<=にち\(.)|(?<=にち\(..))(?=\)))",
        lambda m: f"{_KANA_WEEKDAYS[m[1]]}曜日",
    ),
    (rf"(?<=[0-9])(?<!:[0-9]{{2}}) ?({KANA_UNIT})", lambda m: _UNITS[m[1]]),  # 1がつ23にち 2じはん
    (r"(月 ?[0-9]{1,2})か(?!ら)", lambda m: f"{m[1]}日"),  # 2がつ3か
    (rf"(?=[A-Z]){_LEADING_WEEKDAY}(?P<month>{ENGLISH_MONTH}) ?{_DAYS}{_YEAR}", _english_day),  # Nov. 3-5
    (rf"(?=[A-Z0-9]){_LEADING_WEEKDAY}(?<![0-9:./]){_DAYS} (?P<month>{ENGLISH_MONTH}){_YEAR}", _english_day),
    (r" (?<=[日)] )(to|through|until|and) (?=[0-9])", lambda m: "、" if m[1] == "and" else "~"),
    (
        rf"(?<![0-9./])([0-9]{{1,2}}\.[0-9]{{1,2}} ?{ENGLISH_WEEKDAY}) (20[0-9]{{2}})(?![\w./]| [0-9])",
        lambda m: f"{m[2]}.{m[1]}",
    ),
    (rf"[{{|「『≪](?<=[0-9日].)([{WEEKDAYS}](?:・?祝)?)[}}|」』≫]", lambda m: f"({m[1]})"),  # 1.9|土|
    (r"['’](?=[0-9]{2}[./][0-9]{1,2}[./][0-9])", lambda m: "20"),  # '27.1.9
    (r"~\((20[0-9]{2}年)\)", lambda m: f"~{m[1]}"),
    # The end of R8.12.8~9.2.14 is in the same era.
    (r"(令和|R)[0-9.]{5,8}(?:\(.\))? ?[~-] ?(?=[0-9]{1,2}\.[0-9]{1,2}\.[0-9])", lambda m: m[0] + m[1]),
    (r"([~-] ?[0-9]{1,2}\.) (?=[0-9]{1,2} ?\()", lambda m: m[1]),  # - 2. 14 (日)
    # 1月9.16.23日 is a list.
    (
        r"[月/](?<=[0-9].)(?<![0-9.][0-9]{2}/)(?<!\.[0-9]/)[0-9]{1,2}(?:\.[0-9]{1,2}){1,9}(?=[日(\s]|$)",
        lambda m: m[0].replace(".", "・"),
    ),
    (r"([0-9](?<![0-9:.].)[0-9]?)(?= ?[AaPp]\.?[Mm](?![A-Za-z0-9]))", lambda m: f"{m[1]}:00"),  # 7pm
    (r"(20(?<![0-9/.]20)(?<![0-9]-20)[0-9]{2})\s(?=[0-9]{1,2}[./][0-9])", lambda m: f"{m[1]}年"),  # 2027 1.9
    ("週[1一]回(?!以[上下]|程度|ほど)|(?:2週間?(?:ごと|に1[回度])|1週間?おき)に?", _weekly),
    (r"(第[1-5][^()]{1,8}曜日?)\(([偶奇]数月)(?:のみ)?\)", lambda m: m[2] + m[1]),
    ("閉庁日(?=[をは]?除)|(?<=[の(])開庁日", lambda m: "平日" if m[0][0] == "開" else "土日祝・年末年始"),
    # Its own days say more than the word: 年末年始(12月28日~1月4日)
    (
        rf"年末年始 ?\(((?:[^()]{{0,8}}年)?{_DATE} ?(?:[~-]|から)(?:[^()]|\([^()]{{1,5}}\)){{2,24}})\)",
        lambda m: m[1],
    ),
    # Too short to be looked for as words: おはなし会 holds なし.
    (r"[休な無](?:(?<=[0-9日曜)].)|(?<=[日)催施]は.))(?:(?<=休)|し)(?!\w)", lambda m: "休み"),
    # The marks of a legend, in a list of days
    (rf"{_MARK}(?:(?<=[0-9]月.)|(?<=[日)]、.))(?=[0-9])", lambda m: ""),
    (rf"(?<=[日)])(?:{_MARK}|[※*][0-9]?|\(注[0-9]?\))(?=[、・])", lambda m: ""),
    # の(月)(木), 週2回(月・木)
    (rf"(の|毎週|週[2-6]回)((?:\([{WEEKDAYS}・、]{{1,7}}\)[・、]?){{1,3}})(?<=\))", _weekdays),
    (r"([1-5])回目の(?=.曜)", lambda m: f"第{m[1]}"),
    ("(?<=月)の?最([初後])の(?=.曜)", lambda m: "第1" if m[1] == "初" else "最終"),
    (
        r"\(([0-9]{1,2}月[0-9]{1,2}日)\)(?=の[前翌]々?日|の?直[前後])",
        lambda m: f" {m[1]}",
    ),  # 立春(2月4日)の前日
    # The old hours of 10時→14時 and 10:00~12:00→14:00~16:00; a poster writes a range as 10:00→17:00.
    (
        rf"(?=[0-9午])(?:{_HOUR}(?:~|から)(?:{_HOUR})?|(?![0-9]+:)(?<![0-9]){_HOUR}) ?[→⇒] ?(?={_HOUR})",
        lambda m: "",
    ),
    (rf"({_DATE})は(?=祝){_BECAUSE}(?=[0-9]{{1,2}}[月/日])", lambda m: f"{m[1]}→"),  # 2/11は祝日のため2/18
    # 2月に限り第3木曜日, 2月は祝日のため18日, 2月のみ2月18日
    (
        r"([0-9]{1,2}月)(?:のみ|だけ|に限り|は){1,2}、?"
        rf"(?:{_BECAUSE}|[1-3]週間?(?:遅れ|遅い|早い)の?)?\1?"
        r"(?=第[1-5][^回]|[0-9]{1,2}日)",
        lambda m: f"{m[1]}は",
    ),
    # OPEN/START 17:00/18:00
    (rf"(?i:開場|open) ?/ ?(?i:開演|start)[:\s]{{0,3}}{_CLOCK} ?/ ?(?={_CLOCK})", lambda m: "開演"),
]


class Speller:
    def __init__(self, lexicons: Lexicons, cues: list[str]) -> None:
        holidays = {name: day for day, names in lexicons.groups("dates/holidays").items() for name in names}
        holiday = any_of(holidays)
        respellings: list[Respelling] = [
            *_RESPELLINGS,
            (rf"[(\[《](?<=[一-鿿].)(?!{any_of(cues)}\W)[ぁ-ゖ ]{{1,16}}[)\]》]", lambda m: ""),  # 1月(がつ)
            # 令和9年の海の日 and 成人の日の前日 name days; 文化の日コンサート does not.
            (
                rf"(?:(?<=[0-9]年)|(?<=[0-9]年[の ])){holiday}(?![ぁ-鿿])"
                rf"|{holiday}(?=の(?:[前翌]々?日|[前次]の日|[1-9](?:日|週間)[前後]|直?[前後次]の.曜)|とその[前翌]日)",
                lambda m: holidays[m[0]],
            ),
        ]
        self._respellings = [(re.compile(pattern), spell) for pattern, spell in respellings]

    def respell(self, text: str) -> tuple[str, list[int] | None]:
        """The new text, and the old place of each place in it; None where nothing has changed."""
        places: list[int] | None = None
        for pattern, spell in self._respellings:
            if pattern.search(text):
                text, places = _replace(pattern, spell, text, places or list(range(len(text) + 1)))
        return text, places


def _replace(
    pattern: re.Pattern[str], spell: Callable[[re.Match[str]], str], text: str, old: list[int]
) -> tuple[str, list[int]]:
    places: list[int] = []
    position = 0
    for found in pattern.finditer(text):
        places += old[position : found.start()] + [old[found.start()]] * len(spell(found))
        position = found.end()
    return pattern.sub(spell, text), places + old[position:]
