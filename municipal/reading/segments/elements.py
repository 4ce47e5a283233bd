"""What an element's tag and attributes say about it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from typing import cast

from lxml import etree
from lxml.html import HtmlElement

from municipal.reading.segments.segment_words import SegmentWords
from municipal.reading.segments.styles import PLAIN, TAG_LOOKS, Look, attribute_look, named_look, nest

HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}
TABLE_PARTS = frozenset({"caption", "tbody", "td", "tfoot", "th", "thead", "tr"})
LIST_ITEMS = frozenset({"dd", "dt", "li"})
BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "body", "center", "details", "div", "dl", "fieldset"}
    | {"figcaption", "figure", "footer", "form", "header", "legend", "main", "nav", "ol", "p", "pre"}
    | {"section", "summary", "table", "ul", *HEADING_LEVELS, *TABLE_PARTS, *LIST_ITEMS}
)
UNSEEN = frozenset(
    {"head", "script", "style", "noscript", "noframes", "template", "title", "meta", "link", "rt", "rp"}
    | {"select", "datalist", "textarea", "input", "svg", "canvas", "iframe", "video", "audio"}
)
_TAG_MARKS = {"nav": "menu", "footer": "footer", "header": "header", "aside": "side"}
_ROLE_MARKS = {
    "navigation": "menu",
    "search": "menu",
    "banner": "header",
    "contentinfo": "footer",
    "complementary": "side",
}
_LOOK_ATTRIBUTES = frozenset({"style", "align", "size", "face", "hidden"})
_TELLING_ATTRIBUTES = _LOOK_ATTRIBUTES | {"class", "id", "role", "datetime", "data-date"}
_ISO_DAY = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_MONTH = re.compile(r"(?:(?:令和)?\d{1,4}年)?\d{1,2}月(?:の\D{2,4}|分)?")
_HIDING_CLASSES = frozenset({"hide", "hidden", "is-hidden", "d-none"})
_HEADING_IMAGE = re.compile(r"(?:^|[/_-])(?:title|ttl|tit|midashi|heading|h[1-6])[^/a-z]", re.IGNORECASE)
LONGEST_TITLE = 300
_MOST_CLAIMS = 20_000  # each new class, id or style takes time, so any after so many say nothing
_MOST_IMAGES = 40
_LONGEST_NAMES = 80
_LONGEST_STYLE = 600
_MOST_PIECES = 50
_TALLEST_LABEL = 80  # pixels

visible_text = cast(
    Callable[[HtmlElement], str], etree.XPath("normalize-space()", regexp=False, smart_strings=False)
)
count_links = cast(Callable[[HtmlElement], float], etree.XPath("count(descendant::a)", regexp=False))


@dataclass(eq=False, slots=True)
class Claims:
    """Shared by all elements that say the same, so none may be changed."""

    look: Look = PLAIN
    names: str = ""  # of its classes
    mark: str = ""  # the kind of page furniture that it says it is
    is_panel: bool = False  # a script opens it, so it is content even while hidden
    day: str = ""  # that an attribute gives, as 2027年01月09日

    @property
    def is_hidden(self) -> bool:
        return self.look.hidden and not self.is_panel


_NO_CLAIMS = Claims()
_TAG_CLAIMS = {
    tag: Claims(TAG_LOOKS.get(tag, PLAIN), mark=_TAG_MARKS.get(tag, "")) for tag in (*TAG_LOOKS, *_TAG_MARKS)
}


class ClaimReader:
    """Reads each of one page's classes, ids and styles once."""

    def __init__(self, words: SegmentWords) -> None:
        self._words = words
        self._known: dict[tuple[Claims, str, str], Claims] = {}

    def read(self, element: HtmlElement, tag: str) -> Claims:
        claims, known = _TAG_CLAIMS.get(tag, _NO_CLAIMS), self._known
        for name, value in element.items():
            if name in _TELLING_ATTRIBUTES:
                key = claims, name, value[:_LONGEST_STYLE]
                if key not in known and len(known) < _MOST_CLAIMS:
                    known[key] = _with_attribute(*key, self._words)
                claims = known.get(key, claims)
        return claims


def _with_attribute(claims: Claims, name: str, value: str, words: SegmentWords) -> Claims:
    look, names, mark, is_panel, day = claims.look, claims.names, claims.mark, claims.is_panel, claims.day
    if name in ("datetime", "data-date"):
        found = _ISO_DAY.match(value)
        return Claims(look, names, mark, is_panel, found.expand(r"\1年\2月\3日") if found else day)
    if name in _LOOK_ATTRIBUTES:
        return Claims(nest(look, attribute_look(name, value)), names, mark, is_panel, day)
    if name == "role":
        return Claims(look, names, mark or _ROLE_MARKS.get(value, ""), is_panel or value == "tabpanel", day)
    value = value[:_LONGEST_NAMES]
    looks = words.looks_of(value)
    if looks:
        look = nest(look, named_look(looks))
    if name == "class":
        names = value
        look = replace(look, hidden=True) if names in _HIDING_CLASSES or "icon" in looks else look
    return Claims(look, names, words.mark_of(value) or mark, is_panel or "panel" in looks, day)


def leading_text(element: HtmlElement, length: int) -> str:
    """The start of an element's text, at a cost that does not grow with the element."""
    pieces = islice(element.itertext(), _MOST_PIECES) if len(element) else [element.text or ""]
    return " ".join("".join([str(piece)[:length] for piece in pieces]).split())[:length]


def heading_text(heading: HtmlElement) -> str:
    """Its words, or else those of its images, of which a page may have one for each size of screen."""
    if text := leading_text(heading, LONGEST_TITLE):
        return text
    alts = dict.fromkeys(image.get("alt", "") for image in islice(heading.iter("img"), _MOST_IMAGES))
    return "".join(alts)[:LONGEST_TITLE]


def month_named(element: HtmlElement) -> str | None:
    """The text of a tab such as 9月 or 10月の予定."""
    text = leading_text(element, _LONGEST_NAMES)
    return text if _MONTH.fullmatch(text) else None


def is_heading_image(image: HtmlElement) -> bool:
    """By its file's name, as in `img/midashi_02.gif`."""
    return _HEADING_IMAGE.search(image.get("src", "")[-_LONGEST_NAMES:]) is not None


def is_photograph(image: HtmlElement) -> bool:
    """A picture of a 会場 is no label for what follows it."""
    height = image.get("height", "")[:5]
    is_tall = height.isdecimal() and int(height) > _TALLEST_LABEL
    return is_tall or (not height and image.get("src", "").lower().endswith((".jpg", ".jpeg", ".webp")))
