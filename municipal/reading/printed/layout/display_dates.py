"""A flyer's date, set as a picture: a large 6.13 with the year, the weekday and the hours around it."""

import re
from collections.abc import Callable

from municipal.reading.dates.patterns import WEEKDAYS
from municipal.reading.printed.layout.layout_words import LayoutWords
from municipal.reading.printed.layout.texts import Index, Text, is_level, joined, rows_of

_Respellings = tuple[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]], ...]

_WEEKDAY = rf"(?:[{WEEKDAYS}](?:曜日?)?|(?i:mon|tue|wed|thu|fri|sat|sun)[A-Za-z]{{0,6}})"
_DATE_WORD = re.compile(rf"令和|平成|午[前後]|正午|{_WEEKDAY}|[\d①-⑳R年時分半祝第号]|[^\w、。¥%]")
_MONTH, _DAY = r"1[0-2]|0?[1-9]", r"3[01]|[12]\d|0?[1-9]"
_HAS_DAY = re.compile(rf"(?<![\d.])(?:\d{{4}}[./])?(?:{_MONTH}) ?[月/.] ?(?:{_DAY})(?![\d:])")
_YEAR = re.compile(r"\W?(?:20\d\d年?|令和|(?:令和|R) ?\d\d?年?|\d\d?年)\W?")
_WHOLE_YEAR = re.compile(r"20\d\d年?|令和 ?\d\d?年")
_BARE_YEAR = re.compile(r"(20\d\d)\.? ")
_BARE_DAY = re.compile(r"\d\d?[月/]\d\d?日?")  # a weekday says more of its year than a title's 2027 does
_HOURS = re.compile(r"\W?(?:午[前後]|正午|\d\d? ?[:時])")
_BADGE = re.compile(r"\d\d?")  # a mere number, which may count the events
_ONE_HOUR = re.compile(r"\d\d?:\d\d")
_LOOSE_PART = re.compile(rf"\W?(?:{_WEEKDAY}|\d\d?[月日/]?\W?{_WEEKDAY}?)\W?")
# What OCR makes of a weekday in a circle, or of 日 over a weekday
_BLOT = re.compile(rf"(?<=\d) ?(?!{_WEEKDAY}|[年時分号])(?:[^\W\d]|[A-Za-z]{{2,4}}\.?)(?![^\W\d])")
_TWO_NUMBERS = re.compile(rf"({_MONTH})[ |]({_DAY})(?![\d:/.年月時])")
# 3/15 whose stroke OCR took for a drawing. 112 may be 1/12 or 11/2, and is left alone.
_UNDIVIDED = re.compile(rf"(?!1[012]\d(?!\d))(?=\d{{3}})({_MONTH})({_DAY})(?= ?\W?{_WEEKDAY}(?<!\d[月日]))")
_ARROW = re.compile(" ?[→▶►➡▼] ?")  # between the ends of a period, unless a heading tells of a change
_CLOSED_UP: _Respellings = (
    (re.compile(r"^(?:\S ){4,}\S$"), lambda found: found[0].replace(" ", "")),  # 1 0 月 8 日
    (re.compile(r"\|(\D)\|?"), r"(\1)"),  # 6.13|土|
    (re.compile(r"(?<=\d) ?([月/.]) (?=\d)|(?<=\d) (?=[月日](?!曜))(?<!\d[ |]\d )(?<!\d[ |]\d\d )"), r"\1"),
)
_SPELT_OUT: _Respellings = (
    (re.compile(r"(月\d\d?)(?![\d日])"), r"\1日"),
    (re.compile(r"(?<=\d) \.(?=\d)"), "・"),
    (re.compile(rf"(?<![\d.])({_MONTH}) ?[./] ?({_DAY})(?![\d:]|\.\d)"), r"\1/\2"),
    (re.compile(r"(/.*\d) ?月(?![\d曜])"), r"\1(月)"),  # Monday, in 6/21日・22月
    (re.compile(rf"(?<=\d日) ?(?:([{WEEKDAYS}])|0) ?(?=\d\d?日)"), r"\1・"),  # a circled weekday, or its ring
    (re.compile(r"((\d+)[/月]\d+日?\((.)\)) +(?!\2[/月])(?=\d+[/月]\d+日?\((?!\3))"), r"\1~"),  # a lost arrow
)
_DISPLAY = 1.35  # times the usual size
_MOST_PARTS = 14


def is_date_part(folded: str) -> bool:
    return len(folded) <= 40 and not _DATE_WORD.sub("", folded)


def is_figure(folded: str) -> bool:
    """Whether it makes sense only with the rest of its row: 9日(土), 10:00~, 500円, ①."""
    return len(folded) == 1 or (len(_DATE_WORD.sub("", folded[:60])) < 4 and any(map(str.isdigit, folded)))


def compose_dates(texts: list[Text], usual: float, words: LayoutWords) -> list[Text]:
    parts = {text: part for text in texts if not text.is_vertical and (part := _as_part(text, words))}
    index, taken, composed = Index(parts), set[Text](), []
    years = {part for text, part in parts.items() if _WHOLE_YEAR.fullmatch(part) and text.size > usual}
    year = years.pop() if len(years) == 1 else ""  # a poster may set it apart from the day
    is_moved = any(words.tells_of_change.search(text.folded) for text in texts if text.size > usual)
    for seed in sorted(parts, key=lambda text: -text.size):
        is_seed = seed.size >= _DISPLAY * usual or words.issue.search(seed.folded)
        if seed in taken or not (is_seed and any(map(str.isdigit, seed.folded))):
            continue
        group = {seed: parts[seed]}
        for text in (waiting := [seed]):
            near = index.near(text.box.grown(1.1 * seed.size, 0.75 * seed.size))
            for other in near + [
                each for each in index.ahead(text, 2 * seed.size) if each.size > 0.9 * seed.size > usual * 2
            ]:
                # A whole date on another line stands by itself, as in a list of days.
                is_whole = any(map(_HAS_DAY.search, group.values())) or _BADGE.fullmatch(seed.folded)
                is_rival = bool(_HAS_DAY.search(parts[other]) and is_whole)
                is_joined = is_level(other.box, seed.box) or "▼" in group.values()
                is_rival = is_rival and not (is_joined and other.size > 0.8 * seed.size)
                if not (other in taken or other in group or is_rival) and len(group) <= _MOST_PARTS:
                    group[other] = parts[other]
                    waiting.append(other)
        if len(group) <= _MOST_PARTS and (date := _composed(group, seed, year, is_moved)):
            taken.update(date[1])
            composed.append(date[0])
    return [*(text for text in texts if text not in taken), *composed]


def _as_part(text: Text, words: LayoutWords) -> str | None:
    part = text.folded
    if not text.look[0]:  # by OCR
        part = words.weekdays.get(part, part)
        part = _BLOT.sub(" ", part).strip() if _HAS_DAY.match(part) else part
    return part if is_date_part(part) else None


def _composed(
    group: dict[Text, str], seed: Text, year: str, is_moved: bool
) -> tuple[Text, list[Text]] | None:
    """The date, and the parts that went into it."""
    years = [text for row in rows_of(t for t in group if _YEAR.fullmatch(group[t])) for text in row]
    hours = [text for row in rows_of(t for t in group if _HOURS.match(group[t])) for text in row]
    is_issue = any("号" in part for part in group.values())
    rest = [
        text
        for text, part in group.items()
        if text not in years and text not in hours and re.search(r"[\w~/・→▶▼-]", part)
        if is_issue
        or text.box.down(seed.box) > 0
        or _LOOSE_PART.fullmatch(part)
        or part == "▼"
        or _HAS_DAY.search(part)
    ]

    def place(text: Text) -> tuple[float, float]:
        """What is above the large figures comes first. Beside them, 日 may stand over the weekday."""
        is_level = text.box.down(seed.box) > 0.3 * min(text.size, seed.size)
        return 0 if is_level else text.box.y - seed.box.y, text.box.left + text.size * (
            group[text] != "日"
        ) / 2

    rest.sort(key=place)
    if not _HAS_DAY.search(day := _plain(" ".join(group[text] for text in rest))):
        return None
    day = day if is_moved else _ARROW.sub("~", day)
    if years or not _BARE_DAY.fullmatch(day):
        year = " ".join(group[text] for text in years).replace("令和 ", "令和")
    between = "~" if len(hours) == 2 and all(_ONE_HOUR.fullmatch(group[text]) for text in hours) else " "
    said = [year, day, between.join(group[text] for text in hours)]
    whole = joined([*years, *rest, *hours], [" "] * len(group))
    whole.size, words = seed.size, _BARE_YEAR.sub(r"\1年 ", " ".join(filter(None, said)))
    return whole if words == whole.folded else whole.rewritten(words), [*years, *rest, *hours]


def _plain(day: str) -> str:
    """As the date grammar knows it."""
    for pattern, plain in _CLOSED_UP:
        day = pattern.sub(plain, day)
    if not _HAS_DAY.search(day) and (found := _TWO_NUMBERS.match(day) or _UNDIVIDED.match(day)):
        day = f"{found[1]}/{found[2]}{day[found.end() :]}"
    for pattern, plain in _SPELT_OUT:
        day = pattern.sub(plain, day)
    return day
