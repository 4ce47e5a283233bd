"""What the layout must know of words: which are labels, dates and places."""

import re
from functools import lru_cache
from itertools import chain

from municipal.reading.dates.numerals import KANJI
from municipal.reading.dates.patterns import WEEKDAYS
from municipal.reading.events.words.dated import is_mere_date, starts_with_day, starts_with_time
from municipal.reading.events.words.fields import Field, Label
from municipal.reading.events.words.kinds import PhraseKind, kind_of
from municipal.reading.events.words.labels import LabelWords, read_label
from municipal.reading.events.words.names import clean_name
from municipal.reading.events.words.status import StatusWords
from municipal.reading.events.words.topics import last_event_word
from municipal.reading.events.words.venues import is_address, is_only_place, is_room
from municipal.reading.segments.segment_words import SegmentWords
from municipal.reading.text.lexicons import Lexicons, any_of
from municipal.reading.text.tokens import tokenize

STARTS_ITEM = re.compile(r"[■□◆◇●○〇◎★☆▼▽▶▷・※*【〈《<①-⑳]|\d\d?[.)](?!\d)|\(\d\d?\)")
ISSUE_NUMBER = re.compile(r"(?:\d月|第 ?\d+ ?)号")
_LONGEST_LABEL, _LONGEST_MASTHEAD = 14, 20
_AROUND_LABELS = re.compile(r"\W")
_IN_KANJI = re.compile(f"[{KANJI}]+(?=[年月日時分])")
_SET_OFF = re.compile(r"[:】\]〉》>]")
_NUMBERS = re.compile(r"\d{2,4}[-(] ?\d{2,4}[-)] ?\d{3,4}|〒|[a-z\d]@[a-z]|https?:|www\.")


class LayoutWords:
    """Get it with `lexicons.derive(LayoutWords)`. All texts are folded."""

    def __init__(self, lexicons: Lexicons) -> None:
        self.lexicons, groups = lexicons, lexicons.groups("printed/words")
        self.stamp = re.compile(rf"\W*{any_of(groups['stamp'], gap=' ?')}\W*")
        self.masthead = re.compile(rf"(?P<owner>.*?) ?(?:からのお)?{any_of(groups['masthead'])}(?![ぁ-ん])")
        self.issue = re.compile(any_of(groups["issue"]))
        self.badge = re.compile(rf"(?:{any_of(groups['badge'])}|\W|[要制中])+")
        self.named_after = re.compile(rf"([^:/、。()]{{3,40}}?) ?{any_of(groups['named_after'])}")
        self.credit = re.compile(f"{any_of(groups['credit'])}$")
        self._rubric = re.compile(rf"(?:{any_of(groups['rubric'])}|[\W\dの])+", re.IGNORECASE)
        self._tails, self._honorifics = frozenset(groups["tail"]), tuple(groups["honorific"])
        self._holidays = frozenset(chain(groups["holiday"], *lexicons.groups("dates/holidays").values()))
        self.weekdays = {wrong: day for day in WEEKDAYS for wrong in groups[day]}
        self.tells_of_change = lexicons.derive(StatusWords).tells
        self._labels = lexicons.derive(LabelWords)
        self.label = lru_cache(maxsize=4096)(self._label)

    def _label(self, text: str) -> Label | None:
        """The label that a text is or starts with."""
        label = read_label(text[:60], self.lexicons) if self._labels.may_occur_in(text[:20]) else None
        is_letter = (
            label and len(label.word) == 1 and not _SET_OFF.search(text[:4])
        )  # 日(土), after a wrapped 9
        is_other = label and (
            label.field is Field.WRAPPER
            or (last_event_word(label.word[-3:], self.lexicons) and label.field is Field.APPLY)
        )
        return None if is_letter or is_other else label

    def is_bare_label(self, text: str) -> bool:
        label = self.label(text) if len(text) <= _LONGEST_LABEL else None
        return label is not None and not label.value

    def is_icon(self, text: str) -> bool:
        return len(text) == 1 and text in self._labels.field

    def names_column(self, text: str) -> bool:
        bare = _AROUND_LABELS.sub("", text)
        return bare in self._labels.field or bare in self._labels.name_headers or self.is_bare_label(text)

    def heads_names(self, text: str) -> bool:
        bare = _AROUND_LABELS.sub("", text)
        return bare in self._labels.name_headers or self._labels.field.get(bare) is Field.NAME

    def is_kind_of_event(self, text: str) -> bool:
        """Such as 教室, which ends a name and is none."""
        return text in self._tails or kind_of(text, self.lexicons) is PhraseKind.GENRE

    def is_holiday(self, text: str) -> bool:
        return text.strip("()") in self._holidays

    def is_place(self, text: str) -> bool:
        return is_only_place(text, self.lexicons)

    def is_room(self, text: str) -> bool:
        return is_room(text, self.lexicons)

    def is_fact(self, text: str) -> bool:
        """A flyer sets its date, place and speaker large, but they head nothing."""
        figures = _IN_KANJI.sub("1", text)
        is_dated = is_mere_date(figures) or starts_with_time(figures)
        is_street = re.search(r"\d-\d|\d丁目|\d番", text) and is_address(text, self.lexicons)
        is_person = text.endswith(self._honorifics) and any(
            each.detail == "固有名詞" for each in tokenize(text[-12:])
        )
        return bool(is_dated or is_street or is_person or self.label(text) or _NUMBERS.search(text))

    def is_rubric(self, text: str) -> bool:
        """Such as 催し or 情報ひろば, which heads a page or a part of it and names nothing."""
        text = clean_name(text, self.lexicons) or text  # 住民健診のお知らせ does name something
        is_kind = kind_of(text, self.lexicons) in (PhraseKind.GENRE, PhraseKind.COLLECTION)
        return (
            is_kind
            or self.lexicons.derive(SegmentWords).is_section_name(text)
            or bool(self._rubric.fullmatch(text))
        )

    def heads_an_issue(self, text: str) -> bool:
        """公民館だより, 6月号"""
        return len(text) <= _LONGEST_MASTHEAD and bool(self.masthead.match(text) or ISSUE_NUMBER.search(text))

    def is_dated(self, text: str) -> bool:
        return starts_with_day(text)
