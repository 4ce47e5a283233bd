"""Labels such as 日時 and 【会場】, in all the ways that pages write them."""

import re

from municipal.reading.dates import mentions_date
from municipal.reading.events.words.fields import CORE_FIELDS, DAY_FIELDS, PLACE_FIELDS, Field, Label
from municipal.reading.events.words.vocabulary import (
    BULLETS,
    CLOSE,
    OPEN,
    OPENING_BRACKETS,
    UNBRACKETED,
    WordGroups,
    without_brackets,
    without_mark,
)
from municipal.reading.text.lexicons import Endings, Lexicons, any_of

_ENDS = {
    "when_end": Field.WHEN,
    "period_end": Field.PERIOD,
    "time_end": Field.TIME,
    "venue_end": Field.VENUE,
    "wrapper_end": Field.WRAPPER,
}
_MAX_LABEL = 24
_AFTER_A_LABEL = BULLETS + ": "
_IN_BRACKETS = re.compile(rf"{OPEN}({UNBRACKETED}{{1,20}}){CLOSE} ?[:=]? ?")
# 日時:, 日時=, 日時...  but not the colon of 10:00
_BEFORE_SEPARATOR = re.compile(
    rf"(.[^:=/|→⇒▶。【]{{0,{_MAX_LABEL}}}?) ?(?:[:;=/|→⇒▶】?](?<!\d[:/])|\.{{2,}}|・{{2,}}|-{{2,}}) ?"
)
_SEPARATOR_HINT = re.compile("[:;=/|→⇒▶】?.・-]")
_JOINERS = re.compile(r"及び|および|並びに|[・、/&]|(?<=[一-鿿])と(?=[一-鿿])")
_QUALIFIER = re.compile("[一-鿿][一-鿿ぁ-ん]{1,3}|[ァ-ー]{3,7}")
# A label with an unknown word before it, such as 打ち上げ時間, counts only where the page has no plainer one.
_WEAKER = {Field.WHEN: Field.PERIOD, Field.TIME: Field.RECEPTION, Field.VENUE: Field.MEETING_POINT}
_ENGLISH_TWIN = re.compile("^[A-Za-z]{3,}(?=[一-鿿ァ-ヶ])|(?<=[一-鿿ァ-ヶ])[A-Za-z]{4,}$")
_NUMBERING = re.compile(r"^\d{1,2}(?: (?=\D)|(?=[^\d月日年時回]))")
_STARTS_WITH_NUMBER = re.compile(r"\d|令和|平成|第\d|午[前後]")
_VERB = re.compile("(?<!となり)ま[すせ]|ください")
_HAS_VALUE = re.compile(r"[:=]\s*\S")
_DATE_OR_NAME = re.compile(r"\d[日時]|[」!]")
_MAX_COMPOUND = 12
_STARTS_WITH_HOUR = re.compile(r"午[前後]|\d+[時:]")
# 申込不要, 予約制, 申請相談会
_NOT_A_WAY_TO_APPLY = re.compile("^要|[会制中要]$|不要|なし$")
_HOLDING = re.compile("の?(?:開催|実施)$")


class LabelWords:
    def __init__(self, lexicons: Lexicons) -> None:
        labels, parts = WordGroups(lexicons, "labels"), WordGroups(lexicons, "label_parts")
        self.field = {word: Field(key) for word, key in labels.group_of().items()}
        self.long = [word for word in self.field if len(word) > 1]
        self.plain = {word: Label(self.field[word], word) for word in self.long if word.isalpha()}
        self.icons = any_of(word for word in self.field if len(word) == 1)
        self.spaced = any_of(self.long, gap=" ?")
        # 日 時 1月9日; 場所は中央公民館; 日時1月9日
        self.leading = re.compile(rf"({self.spaced})(?:[ 、]|は、?|(?=\d|令和|平成)|(?<=^. .)|(?<= . .))")
        # 日場 and 所問 are two labels in one.
        self.icon = re.compile(rf"({self.icons})(?:[場所](?=\d)|(?<=[場所申])問)? ?")
        self.apply, self.contact = parts.anywhere("apply"), parts.anywhere("contact")
        self.deadline, self.foreign = parts.anywhere("deadline"), parts.anywhere("foreign")
        self.first, self.last = parts.words("first"), parts.words("last")
        self.dittos = frozenset(parts.words("ditto"))
        self.name_headers = frozenset(parts.words("name_header"))
        self.venue_headers = frozenset(parts.words("venue_header"))
        self.ending = re.compile(f"{parts.any('ending')}$")
        self.end_field = {word: _ENDS[key] for word, key in parts.group_of(_ENDS).items()}
        self.compound = re.compile(rf"(?P<qualifier>.+?)の?(?P<end>{parts.any(*_ENDS)})")
        self.harmless = Endings(
            [*parts.words("same"), *WordGroups(lexicons, "event_words").words(), "会", "式"]
        )
        # Every label holds one of these, and most other lines hold none.
        stems = [*self.field, *parts.words("apply", "contact", *_ENDS)]
        self._long_hint = re.compile(any_of((word for word in stems if len(word) > 1), gap=" ?"))
        letters = any_of(word for word in stems if len(word) == 1)
        self._letter_hint = re.compile(rf"{letters}(?:(?<![^\W①-⑳].)|(?<=[^\d曜]日))")
        # And a label that is not listed whole holds one of these.
        self.part = re.compile(any_of(parts.words("apply", "contact", "ending", *_ENDS)))

    def may_occur_in(self, text: str) -> bool:
        """Whether a label may start the text."""
        return bool(
            self._long_hint.search(text, 0, _MAX_LABEL) or self._letter_hint.search(text, 0, _MAX_LABEL)
        )


def read_label(
    text: str, lexicons: Lexicons, *, is_header: bool = False, is_icon: bool = False
) -> Label | None:
    """The label that a folded line starts with or consists of. In a header it may be a single letter."""
    words = lexicons.derive(LabelWords)
    if text in words.plain:
        return words.plain[text]
    text = without_mark(text)
    if not text:
        return None
    icon = words.icon.match(text) if text[0] in words.field else None
    if icon and (is_icon or not icon[1].isalnum()):
        return _icon_label(icon, words)
    label = (
        (_whole_label(text, words, is_header) if len(text) <= 2 * _MAX_LABEL else None)
        or _set_off_label(text, words)
        or _leading_label(_unnumbered(text), words)
    )
    if not label and icon and icon[0].endswith(" ") and len(text) > 3:
        return _icon_label(icon, words)
    return label


def _unnumbered(text: str) -> str:
    return _NUMBERING.sub("", text) if text[0].isdigit() else text


def _set_off_label(text: str, words: LabelWords) -> Label | None:
    """A label in brackets, or before a colon or the like."""
    found = _IN_BRACKETS.match(text) if text[0] in OPENING_BRACKETS else None
    if found and (label := _lookup(found[1], words, text[found.end() :])):
        return label
    found = _BEFORE_SEPARATOR.match(text) if _SEPARATOR_HINT.search(text, 1, _MAX_LABEL + 2) else None
    return _lookup(found[1], words, text[found.end() :]) if found else None


def _icon_label(icon: re.Match[str], words: LabelWords) -> Label:
    value, field = icon.string[icon.end() :].lstrip(": "), words.field[icon[1]]
    gives_days = field in (Field.TIME, Field.PERIOD) and mentions_date(value)
    return Label(Field.WHEN if gives_days else field, icon[1], value)


def _leading_label(text: str, words: LabelWords) -> Label | None:
    """A label that only a space, a comma or は divides from its value."""
    if found := words.leading.match(text):
        value = text[found.end() :].strip()
        # 会場は大変混み合います is a sentence about the venue, not its name.
        is_sentence = found[0].rstrip("、").endswith("は") and _VERB.search(value.partition("。")[0])
        return None if is_sentence else _lookup(found[1], words, value)
    word, _, value = text.partition(" ")
    if not value or len(word) > _MAX_LABEL:
        return None
    fits = _STARTS_WITH_NUMBER.match(value) or word.endswith("場所")
    label = _lookup(word, words, value) if fits and len(word) <= _MAX_COMPOUND else None
    return label if label and label.field in CORE_FIELDS else None


def _whole_label(text: str, words: LabelWords, is_header: bool) -> Label | None:
    if "。" in text or _HAS_VALUE.search(text) or (text[0] in OPENING_BRACKETS and _IN_BRACKETS.match(text)):
        return None
    bare = without_brackets(text.partition("※")[0]).rstrip(_AFTER_A_LABEL)
    if len(bare) < (1 if is_header else 2) or _DATE_OR_NAME.search(bare := _unnumbered(bare)):
        return None
    first, *others = bare.split(" ")
    if others and first in words.plain and bare.replace(" ", "") not in words.field:
        # 開催日 時間 場所 heads a table, but in 問合せ 住民課 the second word is the value.
        return _lookup(first, words, "") if all(each in words.plain for each in others) else None
    label = _lookup(bare, words, "")
    may_be_heading = label and (label.field in CORE_FIELDS or label.field is Field.WRAPPER)
    return None if label and may_be_heading and _holds_a_name(label.word, words) else label


def _lookup(text: str, words: LabelWords, value: str) -> Label | None:
    word = (without_brackets(text) or text).replace(" ", "").removesuffix("※")
    if word in words.field and word != "受付":
        return Label(words.field[word], word, value.strip())
    if word[:1].isascii() or word[-1:].isascii():
        word = _ENGLISH_TWIN.sub("", word)
    if len(word) > _MAX_LABEL:
        return None
    field = words.field.get(word) or _field_of_parts(word, words) or _field_of(word, words)
    if word == "受付" and _STARTS_WITH_HOUR.match(value):
        field = Field.RECEPTION
    return Label(field, word, value.strip()) if field else None


def _field_of_parts(word: str, words: LabelWords) -> Field | None:
    """Of a label such as 日時・場所, the part that matters most."""
    if not _JOINERS.search(word):
        return None
    parts = [(part, _field_of(part, words)) for part in _JOINERS.split(word) if part]
    strangers = [part for part, field in parts if not field]
    # 日時・講座回数 is a label, but in 会場/市民会館 the second part is the value.
    if not (parts and parts[0][1]) or (
        strangers and (re.search("[/、]", word) or len("".join(strangers)) > 5)
    ):
        return None
    fields = [field for _, field in parts if field]
    return min(fields, key=lambda f: (f not in DAY_FIELDS, f not in PLACE_FIELDS, f not in CORE_FIELDS))


def _field_of(word: str, words: LabelWords) -> Field | None:
    if word in words.field or not words.part.search(word):
        return words.field.get(word)
    if field := words.field.get(words.ending.sub("", word)):
        return field
    applying = words.apply.search(word) if len(word) <= _MAX_COMPOUND else None
    if applying and applying.end() >= len(word) - 6:
        return None if _NOT_A_WAY_TO_APPLY.search(word) else Field.APPLY
    if (found := words.contact.search(word)) and found.end() >= len(word) - 4:
        return Field.CONTACT
    compound = words.compound.fullmatch(word) if len(word) <= _MAX_COMPOUND else None
    return _field_of_compound(compound, words) if compound else None


def _field_of_compound(compound: re.Match[str], words: LabelWords) -> Field | None:
    """講演日時 is a 日時, but 更新日時 is some other thing's."""
    qualifier, field = compound["qualifier"], words.end_field[compound["end"]]
    if words.foreign.search(qualifier):
        return Field.OTHER
    if words.harmless.end(qualifier):
        return field
    # 中央会場 and 敬老の日 are no labels at all.
    if compound["end"] in ("会場", "日") or field is Field.WRAPPER or not _QUALIFIER.fullmatch(qualifier):
        return None
    return _WEAKER.get(field, Field.OTHER) if compound["end"] != "期間" else Field.OTHER


def _holds_a_name(word: str, words: LabelWords) -> bool:
    """入園説明会の日程 is a heading with the event's name in it; イベント開催日時 is only a label."""
    compound = words.compound.fullmatch(word) if word not in words.field else None
    name = compound and _HOLDING.sub("", compound["qualifier"])
    return bool(name and len(name) > 4 and not _JOINERS.search(name))
