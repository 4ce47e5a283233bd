"""How much a link promises events, by its text, its address and its surroundings.

A score only sorts links into a few classes. What each class is worth on one site, the frontier learns there.
"""

import re
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from urllib.parse import unquote

from municipal.discovery.links.anchors import PageAnchor
from municipal.discovery.links.notes import LABEL, POOR, PROMISING, TELLING
from municipal.discovery.urls import host_of, is_runaway, path_of
from municipal.folding import fold
from municipal.reading.dates.date_words import DateWords
from municipal.reading.dates.patterns import WEEKDAYS
from municipal.reading.events.words.topics import last_event_word
from municipal.reading.text.lexicons import Lexicons, any_of

_PROMISES = {"listing": 6.0, "notice": 5.0, "event": 4.0, "invitation": TELLING}  # by group of words
_HUBS = dict.fromkeys(("news", "facility", "section"), 2.5)  # as a label, and not in one notice's title
_LABEL_PROMISES = _PROMISES | _HUBS
_ADDRESS_HINTS = {"business": -1.0, "listing": 2.0, "event": 2.0, "place": 0.5}  # the first that fits counts
_CONTEXT_HINT = 1.0
_LONGEST_LABEL = 14
_MONTHS_OF_NEWS = 3
_FIRST_WEB_YEAR = 2000  # an earlier one is a page's subject, and not its date

_NO_WORDS = r"(?:令和|平成)?\d+[年月日件]?|[\W_]+"
_ASCII_WORD = re.compile("life[-_]event|[a-z]+")
_PRINT_VIEW = re.compile(r"[/_.=-]print(?:\.[a-z]+)?(?:[?&]|$)")  # /print.php, /123_print.html, ?mode=print
_MONTH = re.compile(r"(?<!\d)(1[0-2]|0?[1-9])月")
# With a weekday, it is an event's day rather than a posting's.
_DAY = re.compile(rf"(?<!\d)\d{{1,2}}月\d{{1,2}}日 ?\([{WEEKDAYS}]")


@dataclass(slots=True, order=True)
class Score:
    value: float = 0.0
    why: str = ""

    def plus(self, value: float, why: str) -> "Score":
        return Score(self.value + value, f"{self.why}, {why}" if self.why else why) if value else self


_NO_SCORE, _A_LABEL = Score(), Score(LABEL, "a label")


@dataclass(slots=True)
class Wording:
    score: Score
    control: str | None = None  # a group of controls.txt, or "number" for a bare number or date
    year: int | None = None
    month: int | None = None
    groups: frozenset[str] = frozenset()  # those of texts.txt that it has a word of, and "event" for a name


@dataclass(slots=True)
class UrlScore:
    score: Score
    kind: str  # "page", "pdf", "data", or "never"
    is_copy: bool = False  # printed, translated or restyled


class Scorer:
    """Shared by all the cities that share their word lists. Menus repeat, so verdicts are shared too."""

    def __init__(self, lexicons: Lexicons) -> None:
        self._lexicons = lexicons
        self._dates = lexicons.derive(DateWords)
        self._text_groups = _group_of(lexicons, "links/texts")
        self._text_word = re.compile(any_of(self._text_groups))
        controls = _group_of(lexicons, "links/controls")
        fillers = [word for word, group in controls.items() if group == "filler"]
        self._filler = re.compile(f"{_NO_WORDS}|{any_of(fillers)}")
        self._controls = {self._filler.sub("", word): group for word, group in controls.items()}
        self._particle = re.compile(f"(?<![ぁ-ん])(?:{any_of(lexicons.words('links/particles'))})")
        self._address_words = {name: set(words) for name, words in lexicons.groups("links/addresses").items()}
        known = self._address_words
        keys, languages = any_of(known["copy_keys"]), any_of(known["language_keys"])
        self._copy_query = re.compile(rf"[?&](?:{keys}(?:[=&]|$)|{languages}=(?!j[ap])[a-z])")
        # Two letters mean a language only in the first folder: a deeper /es/ may be a school.
        self._deep_copy_folders = {each for each in known["copy_folders"] if len(each) > 2}
        self.wording = lru_cache(maxsize=8192)(self._wording)
        self.address = lru_cache(maxsize=8192)(self._address)

    def score(self, anchor: PageAnchor, url: str, today: date) -> Score:
        wording, address = self.wording(anchor.text), self.address(url)
        if wording.year and _is_old(wording.year, wording.month, today):
            return Score(POOR, "an old date")
        score = wording.score
        if address.kind == "pdf" and "flyer" in wording.groups:
            score = score.plus(_CONTEXT_HINT, "a flyer")
        if anchor.beside and 0 <= score.value < PROMISING:  # 親子教室は<a>こちら</a>
            beside = self.wording(anchor.beside).score
            score = score if 0 <= beside.value <= score.value else Score(beside.value, f"beside {beside.why}")
        # /event/ lifts a link that says little, but not one that says it is about tax.
        if 0 <= score.value < TELLING:
            score = score.plus(address.score.value, address.score.why)
            if (heading := self.wording(anchor.heading).score).value >= TELLING:
                score = score.plus(_CONTEXT_HINT, f"under {heading.why}")
        return score

    def _wording(self, text: str) -> Wording:
        text = fold(text)
        lower = text.lower()
        bare = self._filler.sub("", lower)
        control = self._controls.get(bare) if bare else "number" if text else None
        found = {self._text_groups[word]: word for word in self._text_word.findall(lower)}
        if last_event_word(text, self._lexicons):
            found["event"] = "an event's name"
        year = month = None
        if "月" in text:
            if _DAY.search(text):
                found.setdefault("invitation", "a day")
            month = int(named[1]) if "年度" not in text and (named := _MONTH.search(text)) else None
        if "年" in text:
            years = map(self._dates.year_of, self._dates.year.finditer(text))
            year = max((each for each in years if each >= _FIRST_WEB_YEAR), default=None)
        return Wording(self._text_score(text, found), control, year, month, frozenset(found))

    def _text_score(self, text: str, found: dict[str, str]) -> Score:
        """`found` has a word of each group that the text has one of."""
        if "past" in found:
            return Score(POOR, found["past"])
        # 「公園の点検の一覧」 is as short as a label, but has two particles.
        is_label = len(text) <= _LONGEST_LABEL and len(self._particle.findall(text)) < 2
        is_label &= "notice_title" not in found
        if "business" in found and not (is_label and "way_in" in found):  # くらし・手続き
            # 税の相談会 is an event, but ごみ収集カレンダー is no list of events.
            is_event = not found.keys().isdisjoint({"event", "invitation", "notice"})
            return Score(PROMISING, "an event about business") if is_event else Score(POOR, found["business"])
        worth = _LABEL_PROMISES if is_label else _PROMISES
        if groups := found.keys() & worth:
            return max([Score(worth[group], found[group]) for group in groups])
        return _A_LABEL if is_label else _NO_SCORE

    def _address(self, url: str) -> UrlScore:
        known = self._address_words
        path = unquote(path_of(url)).lower()
        file_type = path.partition("?")[0].rpartition(".")[2]
        if file_type in known["other_files"] or is_runaway(url):
            return UrlScore(_NO_SCORE, "never")
        kind = "pdf" if file_type == "pdf" else "data" if file_type in known["data_files"] else "page"
        words = [*_ASCII_WORD.findall(path), host_of(url).partition(".")[0]]
        for group, hint in _ADDRESS_HINTS.items():
            if shared := known[group].intersection(words):
                return UrlScore(Score(hint, f"{min(shared)} in the address"), kind, self._is_copy(path))
        return UrlScore(_NO_SCORE, kind, self._is_copy(path))

    def _is_copy(self, path: str) -> bool:
        folders = path.split("/")[1:-1]
        return bool(
            (folders and folders[0] in self._address_words["copy_folders"])
            or not self._deep_copy_folders.isdisjoint(folders)
            or _PRINT_VIEW.search(path)
            or self._copy_query.search(path)
        )


def _is_old(year: int, month: int | None, today: date) -> bool:
    if month is None:
        return year < today.year - (today.month <= 3)  # a fiscal year runs to March
    return (today.year - year) * 12 + today.month - month > _MONTHS_OF_NEWS


def _group_of(lexicons: Lexicons, name: str) -> dict[str, str]:
    return {word.lower(): group for group, words in lexicons.groups(name).items() for word in words}
