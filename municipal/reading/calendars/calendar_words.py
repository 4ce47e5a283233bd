"""What the word lists of `lexicons/calendars/` say of a label, a link or a title. All text here is folded."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain

from municipal.reading.dates.date_words import DateWords
from municipal.reading.events.words.vocabulary import without_brackets
from municipal.reading.segments.segment_words import SegmentWords
from municipal.reading.text.lexicons import Lexicons, any_of

_LINK_ENDING = (
    "(?:の(?:イベント|カレンダー|予定))?(?:を(?:見る|みる|表示(?:する)?)|へ(?:移動|進む)?|に(?:移動|進む))$"
)
_LONGEST_LINK = 23
_LONGEST_LABEL = 16
_LONGEST_HEADING = 20
_DECORATION = re.compile(r"[\W_]")
_AROUND_A_TITLE = re.compile(r"\d+[年月]|一覧")  # 1月行事一覧


def bare(text: str) -> str:
    """Without the arrows, brackets and spaces that pages put around a word: 【日 時】 is 日時."""
    return _DECORATION.sub("", text).lower()


class CalendarWords:
    def __init__(self, lexicons: Lexicons) -> None:
        titles = lexicons.groups("calendars/titles")
        self.titles = {kind: re.compile(any_of(words), re.IGNORECASE) for kind, words in titles.items()}
        self.list_title = lexicons.derive(SegmentWords).list_title
        labels = lexicons.groups("calendars/labels")
        self._labels = _by_word({words[0]: words[1:] for words in labels.values() if words})
        self.places = lexicons.groups("calendars/places")
        self._no_entry = frozenset(map(bare, lexicons.words("calendars/no_entry")))
        self._no_entry_ends = tuple(word for word in self._no_entry if word.endswith("ません"))
        self.tags = re.compile(f"{lexicons.alternation('calendars/tags')}{{1,5}}")
        era = any_of(lexicons.derive(DateWords).eras)
        self.month_heading = re.compile(rf"{era}?\d{{1,4}}[年./] ?\d\d?月?\D{{0,12}}|\d\d?月")
        self.month_words = re.compile(rf"{era}(?=\d|元)|[\W\d元年度月分の]")
        self._links = _by_word(lexicons.groups("calendars/links"))
        self._link_filler = re.compile(rf"{era}?\d+[年月日]?|{_LINK_ENDING}")
        self._rubbish = lexicons.words("calendars/rubbish")
        self._routines = tuple(chain.from_iterable(lexicons.groups("calendars/routines").values()))

    def names_a_list(self, title: str) -> bool:
        is_bare = self.titles["bare"].fullmatch(bare(_AROUND_A_TITLE.sub("", title)))
        return bool(is_bare or self.list_title.search(title))

    def names_only(self, kind: str, title: str) -> bool:
        """Whether it is of that kind, such as "news", and does not speak of events too."""
        return bool(self.titles[kind].search(title)) and not self.titles["bare"].search(title)

    def section_kind(self, heading: str) -> str:
        """What a short heading says that the list under it is, if that is not the page's events."""
        if len(heading) > _LONGEST_HEADING:
            return ""
        kinds = (kind for kind in ("related", "deadlines", "other") if self.titles[kind].search(heading))
        return next(kinds, "news" if self.names_only("news", heading) else "")

    def is_rubbish(self, text: str) -> bool:
        return len(text) <= 12 and bare(text).endswith(self._rubbish)

    def is_routine(self, name: str) -> bool:
        """Such as 山田医院 or 固定資産税(第3期)."""
        return bare(without_brackets(name)).endswith(self._routines)

    def is_no_entry(self, text: str) -> bool:
        """Such as 休館日, or a mere sign."""
        key = bare(text)
        return not key or key in self._no_entry or key.endswith(self._no_entry_ends)

    def link_kind(self, text: str) -> str | None:
        """What a link's whole text says that it is, such as "next_month" for 翌月(12月)を見る."""
        key = bare(text)
        if len(key) > _LONGEST_LINK:
            return None
        return self._links.get(key) or self._links.get(self._link_filler.sub("", key))

    def relabelled(self, text: str) -> str:
        """With a label that only calendars use, such as 登録日, changed to one that every page does."""
        word, colon, value = text.partition(":")
        label = self._labels.get(bare(word)) if len(word) <= _LONGEST_LABEL else None
        return label + colon + value if label else text


def _by_word(groups: Mapping[str, Iterable[str]]) -> dict[str, str]:
    return {bare(word): key for key, words in groups.items() for word in words}
