"""The faults of OCR and the ornaments that would hide a date, a label or a title."""

import re

from municipal.reading.dates.numerals import KANJI
from municipal.reading.events.words.fields import Field
from municipal.reading.printed.layout.layout_words import LayoutWords
from municipal.reading.printed.layout.texts import Text

_AFTER_A_DAY = rf"(?<=[\d{KANJI}]日)|(?<=[/.]\d)|(?<=[/.]\d\d)"
_IN_BRACKETS = re.compile(rf"(?:{_AFTER_A_DAY}|^(?=...$)) ?[(|\[]([^\d])(?:[)|\]]|$)")
_PLUS_MINUS = re.compile(rf"(?:{_AFTER_A_DAY})[±士]")  # a small 土
_BRACKETED_WORD = re.compile(r"[【〈<(\[]{0,2}([^\W\d][^\W\d]? ?[^\W\d]{1,3})[】〉>\]]")  # (日時】, 内容〉
_RULE = re.compile(r"^[|{}!](?=\d\d?$)")  # that stood before a day's number
_LOST_BAR = re.compile("(?<=[ァ-ヶ]) (?=[ァ-ヶ])")  # an upright ー passes for a rule
_LONE_LETTER = re.compile("(?<![^ ])[ぁ-ヶ一-鿿](?![^ ])")  # 敬 老会のご案 内
_LOST_ARROW = re.compile(r"^(\d\d?:\d\d) (?=\d\d:\d\d$)")
# 4会場, 一、日時
_NUMBER = re.compile(rf"(?:\d\d?\.? ?|[①-⑳] ?|[{KANJI}][ 、]+)(?=[^\W\d] ?[^\W\d])")
_STROKE_FOR_ONE = re.compile(
    r"(?<![A-Za-z])[Il]{1,2}(?=\d?[月日時]|\d?:\d\d)|(?<=[前後月])\|(?=\d?[日時])|(?<=\d)[Il](?![A-Za-z])"
)
_ERA = re.compile(rf"[今合命冷]和(?= ?[\d{KANJI}])")  # the dictionary is older than 令和
_DASHES = re.compile("^[一ー](.{4,})(?:一|(?<![ァ-ヶ])ー)$")  # around a subtitle
_FANCY_BULLET = re.compile("^[♡♥♠♣♤♧♢✿❀❁✽✻✤✦✧❖➤➢➡☞☀☘◈⦿❤✔✓☑]\ufe0f?")


def mended(text: Text, words: LayoutWords) -> Text:
    """A line that OCR read."""
    said = _IN_BRACKETS.sub(lambda found: f"({words.weekdays.get(found[1], found[1])})", text.folded)
    said = _STROKE_FOR_ONE.sub(lambda found: "1" * len(found[0]), said)  # school type draws it so
    said = _PLUS_MINUS.sub("(土)", said)
    said = _LOST_ARROW.sub(r"\1~", _RULE.sub("", said))
    said = _DASHES.sub(r"―\1―", _ERA.sub("令和", said))
    if text.is_vertical:
        said = _LOST_BAR.sub("ー", said)
    if (found := _BRACKETED_WORD.match(said)) and words.is_bare_label(word := found[1].replace(" ", "")):
        said = f"【{word}】{said[found.end() :]}"
    for end in (4, 3, 2):  # ところ図書館
        label = words.label(said[:end]) if said[end:] and said[end - 1 : end + 1].isalpha() else None
        if label and label.field is Field.VENUE and not label.value and words.is_place(said[end:]):
            said = f"{said[:end]}：{said[end:]}"
            break
    return text if said == text.folded else text.rewritten(said)


def plainly_marked(text: Text, words: LayoutWords) -> Text:
    """With a common bullet for a fancy one, no number before a label, and no spaces between letters."""
    if len(_LONE_LETTER.findall(text.folded)) > 1 and (word := text.folded.replace(" ", "")).isalpha():
        return text if words.label(text.folded) else text.rewritten(word)
    if _FANCY_BULLET.match(text.text):
        return text.rewritten(_FANCY_BULLET.sub("●", text.text))
    number = _NUMBER.match(text.folded)
    label = words.label(rest := text.folded[number.end() :]) if number else None
    return text.rewritten(rest) if label and len(label.word) > 1 else text
