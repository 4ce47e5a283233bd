"""The word lists of `lexicons/segments/`, compiled."""

import re
from collections.abc import Iterable

from municipal.reading.text.lexicons import Lexicons, any_of

_WORD = re.compile("[A-Z]+[a-z]*|[a-z]+")
_NOT_LETTERS = re.compile(r"[\W・]")
_GOVERNMENT = re.compile(r"(?:[^\W\d]{2,3}[都道府県])?[^\W\d]{1,6}[都道府県市区町村](?:公式)?")
_LONGEST_NAMES = 200
_LONGEST_LABEL = 8
_ONLY_IN_CONTEXT = ("site", "footer", "status", "attachments")
_AROUND_LABELS = "■□◆◇●○◎▼▽★☆・*【】[]<>〈〉《》〔〕():"
_LABEL_JOINS = re.compile(any_of(["・", "/", "、", "(", "および", "及び"]))

# 1月9日, 2027/1/9, 10時, 10:00: enough to tell data from a header, with no parsing.
DATE_OR_TIME = re.compile(r"\d ?(?:月 ?\d|(?<!全\d)日(?![目間制])|時(?!間)|:\d\d|/\d)|\d\.\d\d?\.\d")
# 1月9日, 1/9(土), 1.9 SAT, 2027.1.9
MONTH_AND_DAY = re.compile(
    r"\d(?: ?月 ?\d|[/.]\d\d?\.? ?(?:\[|[月火水木金土日]|(?i:mon|tue|wed|thu|fri|sat|sun))|/\d\d? ?\(|"
    r"\d{3}[./ -] ?\d\d?[./-]\d|\.\d\d? ?\([月火水木金土日])"
)


class SegmentWords:
    """Get it with `lexicons.derive(SegmentWords)`."""

    def __init__(self, lexicons: Lexicons) -> None:
        furniture = lexicons.groups("segments/furniture")
        labels = lexicons.groups("segments/labels")
        self.label_kinds = {word: kind for kind, words in labels.items() for word in words}
        self.furniture = {kind: _phrases(words) for kind, words in furniture.items()}
        cues = (word for kind, words in furniture.items() if kind not in _ONLY_IN_CONTEXT for word in words)
        # Finds every line that may be furniture, with its spaces still in it.
        self.any_furniture = re.compile(any_of((cue.partition("...")[0].rstrip("$") for cue in cues), " ?"))
        titles = lexicons.groups("calendars/titles")
        self.list_title = re.compile(any_of([*titles["calendar"], *titles["list"]]), re.IGNORECASE)
        names = lexicons.groups("segments/site_names")
        self.offices = names["office"]
        self.site_name = re.compile(f"{any_of(names['site'] + self.offices)}$")
        self.market = re.compile(f"{any_of(names['market'])}$")
        self.facility = re.compile(any_of(names["facility"]), re.IGNORECASE)
        self.facility_end = re.compile(f"{self.facility.pattern}$", re.IGNORECASE)
        self.operator = re.compile(any_of(names["operator"]))
        home = any_of(furniture["home"])
        self.to_home = re.compile(
            rf"(?:(?:^|[\W_の]|(?<=[都道府県市区町村館園])){home}|{home}へ|{any_of(names['logo'])})(?:[へに](?:戻る|もどる)?)?$"
        )
        section, tail = any_of(names["section"]), any_of(names["section tail"])
        self._section_name = re.compile(f"(?:.{{1,12}}からの(?=[おご]))?(?:{section}{tail}{{0,2}}){{1,4}}")
        self._section_end = re.compile(f"(?:{section}|{tail})$")
        facts = any_of(word for kind in ("when", "where") for word in labels[kind] if len(word) > 1)
        self._fact = re.compile(rf"\W{{0,2}}({facts})(?:\W|\d|$|令和)")
        self._label_end = re.compile(f"{any_of(word for word in self.label_kinds if len(word) > 1)}$")
        self._marks = _NameWords(lexicons.groups("segments/marks"))
        self.looks_of = _NameWords(lexicons.groups("segments/looks")).kinds_in

    def label_kind(self, folded: str) -> str:
        """What a label such as `■日 時:` or `開催場所(予定)` names, or "" for other text."""
        if len(folded) > 3 * _LONGEST_LABEL:
            return ""
        first = _LABEL_JOINS.split(folded.replace(" ", "").strip(_AROUND_LABELS), 1)[0]
        if kind := self.label_kinds.get(first):
            return kind
        found = self._label_end.search(first) if len(first) <= _LONGEST_LABEL else None
        return self.label_kinds[found[0]] if found and not DATE_OR_TIME.search(first) else ""

    def is_section_name(self, folded: str) -> bool:
        """Such as `EVENTS イベント情報` or `図書館からのお知らせ`."""
        return self._section_name.fullmatch(_NOT_LETTERS.sub("", folded[:_LONGEST_NAMES]).lower()) is not None

    def is_government(self, folded: str) -> bool:
        """みどり市 and 函館市, but not シアター京都."""
        return bool(_GOVERNMENT.fullmatch(folded)) and all(
            len(word) < 3 for word in self.facility.findall(folded)
        )

    def is_facility(self, folded: str) -> bool:
        """Such as みどり会館 or プラザ若葉, but not 大ホール, 公園だより or みどり公園協会."""
        found = self.facility.search(folded)
        is_named = found is not None and len(folded) > len(found[0]) + 1
        return is_named and not (self._section_end.search(folded) or self.operator.search(folded))

    def fact_kind(self, folded: str) -> str:
        """The kind of time or place label that a line starts with, as in `【開催日時】1月9日`, if any."""
        found = self._fact.match(folded[: 3 * _LONGEST_LABEL].replace(" ", ""))
        return self.label_kinds[found[1]] if found else ""

    def mark_of(self, names: str) -> str:
        """The kind of page furniture that class names or an id suggest."""
        return next(iter(self._marks.kinds_in(names)), "")


class _NameWords:
    """Words to find in names such as `sideNavi2` or `post_date`."""

    def __init__(self, groups: dict[str, tuple[str, ...]]) -> None:
        self._kinds = {kind: _between_hyphens(words) for kind, words in groups.items()}
        self._any = _between_hyphens(word for words in groups.values() for word in words)

    def kinds_in(self, names: str) -> list[str]:
        """In the order of the word list."""
        words = f"-{'-'.join(_WORD.findall(names, 0, _LONGEST_NAMES))}-".lower()
        if not self._any.search(words):
            return []
        return [kind for kind, pattern in self._kinds.items() if pattern.search(words)]


def _between_hyphens(words: Iterable[str]) -> re.Pattern[str]:
    bounded = (f"-{word}-".removeprefix("-*").removesuffix("*-") for word in words)
    return re.compile(any_of(bounded).replace(re.escape("*"), "[a-z]*"))


def _phrases(words: Iterable[str]) -> re.Pattern[str]:
    return re.compile(any_of(words).replace(re.escape("..."), ".{0,40}").replace(re.escape("$"), "$"))
