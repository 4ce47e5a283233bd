"""A page as a flat run of pieces, with the parts of each date joined."""

import re
from itertools import islice

from lxml.html import HtmlElement

from municipal.folding import fold
from municipal.reading.calendars.allowance import Allowance
from municipal.reading.calendars.labels import split_at_labels
from municipal.reading.calendars.pages.pieces import Box, Piece
from municipal.reading.calendars.phrases import WEEKDAY, Phrases
from municipal.reading.limits import MAX_CALENDAR_PIECES, MAX_CHARACTERS
from municipal.reading.text.source import Source

_STYLE_TAGS = {"b", "strong", "em", "i", "u", "font", "small", "big", "mark", "s", "del", "strike", "ins"}
_INLINE = {"a", "span", "time", "label", "abbr", "ruby", "rb", "wbr", *_STYLE_TAGS}
_UNSEEN = {"script", "style", "template", "select", "textarea", "button", "rt", "rp", "svg", "iframe"}
_FURNITURE_TAGS = frozenset({"nav", "aside", "header", "footer"})
_FURNITURE = re.compile(
    r"(?:^| )(?:(?:site|global|page|main|tmp|l)[-_])?"
    r"(?:header|footer|side|side[-_]?(?:bar|menu|navi?|area|col)"
    r"|gnavi?|breadcrumbs?|pankuzu|topicpath)(?: |$)"
)
# Maps, share buttons and enlarged pictures are nobody's own page.
_NO_PAGE = re.compile(
    r"//(?:www\.)?map|/maps/|/maps?\?|/(?:sharer?|intent|lineit|R/msg)[./?]|\.(?:jpe?g|png|gif)$",
    re.IGNORECASE,
)
_UNIT = re.compile(r"(?<![a-z])(?:(year)|month)(?![a-z])")
_WEEKDAY_CLASS = re.compile(r"week|day|yo+u?bi|dow|\bw\b")
_ISO_DAY = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_OPEN_END = re.compile(r"(?:\d ?[年月./]|~|から)$")
_YEAR_SO_FAR = re.compile(r"\d{4}(?:\.\d\d?)?")  # 2027 or 2027.1
_CLOSE = 3  # levels between two parts of one date


class Flat:
    """The pieces of a page, without its menus, side bars and footer."""

    def __init__(self, source: Source, phrases: Phrases) -> None:
        self.source = source
        self.phrases = phrases
        self.pieces: list[Piece] = []
        self.tables: list[Box] = []
        body = source.root.find("body")
        assert body is not None
        self._box = Box(body, "body", "", None, 0, 0)
        self._link: Box | None = None
        self._line = 0
        self._characters = Allowance(MAX_CHARACTERS, "characters of text")
        self._count = Allowance(MAX_CALENDAR_PIECES, "pieces of text")
        self._texts: list[str] = []
        self._own_address = source.url.partition("#")[0]
        self._content = {up for tag in body.iter("main", "h1") for up in islice(tag.iterancestors(), 30)}
        self._walk(body)

    def _walk(self, body: HtmlElement) -> None:
        self._texts.append(body.text or "")
        stack = [(body, iter(body))]  # pages can be nested too deeply for recursion
        while stack:
            element = next(stack[-1][1], None)
            if element is None:
                element = stack.pop()[0]
                if element is self._box.element:
                    self._leave()
            elif isinstance(element.tag, str) and self._enter(element):
                self._texts.append(element.text or "")
                stack.append((element, iter(element)))
                continue
            self._texts.append(element.tail or "")

    def _enter(self, element: HtmlElement) -> bool:
        tag = element.tag
        if tag in _UNSEEN:
            return False
        names = f"{element.get('class', '')} {element.get('id', '')}".strip().lower()[:200]
        if tag in _INLINE and not names and tag not in ("a", "time"):
            if self._starts_apart(element.text or ""):
                self._flush()
            return True
        self._flush()
        if tag == "img":
            self._add(self._folded(element.get("alt", "")), is_image=True)
            return False
        self._line += tag not in _INLINE
        if tag == "br" or self._is_furniture(element, names):
            return False
        self._open(element, names)
        return True

    def _starts_apart(self, text: str) -> bool:
        """Plain inline markup does not cut text, except between numbers and before a whole date."""
        before = "".join(self._texts[-2:])[-1:]
        if not (before and text[:1].isdigit()):
            return False
        return before.isdigit() or (
            before.isalpha() and len(text) > 5 and bool(self.phrases.leading_date.match(fold(text[:60])))
        )

    def _is_furniture(self, element: HtmlElement, names: str) -> bool:
        if element.tag not in _FURNITURE_TAGS and not (names and _FURNITURE.search(names)):
            return False
        in_card = any(box.tag in ("article", "li", "a", "td") for box in self._box.upwards(2))
        return element not in self._content and not (in_card and "side" not in names + element.tag)

    def _open(self, element: HtmlElement, names: str) -> None:
        box = Box(element, element.tag, names, self._box, self._box.depth + 1, len(self.pieces))
        self._box.children.append(box)
        self._box = box
        if box.tag == "a":
            href = element.get("href", "#").strip()
            url = None if href.startswith("#") else self.source.resolve(href)
            if url and url != self._own_address and not _NO_PAGE.search(url):
                box.url, self._link = url, box
        elif box.tag == "table":
            self.tables.append(box)
        if day := _ISO_DAY.match(element.get("data-date") or element.get("datetime") or ""):
            shown = fold(" ".join((element.text or "").split())[:60]) if box.tag == "time" else ""
            if not self.phrases.leading_date.match(shown):
                self._append(f"{day[1]}年{day[2]}月{day[3]}日")
                self._line += 1

    def _leave(self) -> None:
        self._flush()
        box = self._box
        box.end = len(self.pieces)
        self._line += box.tag not in _INLINE
        if box is self._link:
            self._link = None
        self._box = box.parent or box

    def _flush(self) -> None:
        text = "".join(self._texts)
        self._texts.clear()
        if text and not text.isspace():
            text = self._folded(text)
            for part in split_at_labels(text) if ":" in text and not self._link else [text]:
                self._add(part)

    def _folded(self, text: str) -> str:
        """Counted before it is folded too, as folding is slow and can make it many times longer."""
        text = " ".join(text.split())
        self._characters.spend(len(text))
        folded = " ".join(fold(text).split())
        self._characters.spend(len(folded) - len(text))
        return folded

    def _add(self, text: str, *, is_image: bool = False) -> None:
        if text.isdecimal() and (unit := _UNIT.search(self._box.names)) and self._box.tag not in ("td", "li"):
            text += "年" if unit[1] else "月" if "day" not in self._box.names else ""
        if text and not (self.pieces and self._continues_date(self.pieces[-1], text)):
            self._append(text, is_image=is_image)

    def _append(self, text: str, *, is_image: bool = False) -> None:
        self._count.spend()
        self.pieces.append(Piece(text, len(self.pieces), self._line, self._box, self._link, is_image))

    def _continues_date(self, last: Piece, text: str) -> bool:
        """Join the parts of a date that markup has set apart, such as a day and its weekday's cell."""
        if len(text) > 60 or len(last.text) > 200 or not self.phrases.fragment.fullmatch(text):
            return False
        ending = last.text[-12:].lstrip("曜祝前後和らで")  # the cut may go through a word
        if not (self.phrases.fragment.fullmatch(ending) and re.search(r"\d", last.text)):
            return False
        shared = next((box for box in self._box.upwards(_CLOSE) if box.start <= last.index), None)
        if shared is None or shared.tag in ("table", "tbody") or last.box.depth - shared.depth > _CLOSE:
            return False
        if _are_like_rows(last.box, self._box, shared):
            return False
        joined = self._joined(last, text)
        if joined:
            last.text, last.line = joined, self._line
        return bool(joined)

    def _joined(self, last: Piece, text: str) -> str | None:
        same_line = last.line == self._line
        if WEEKDAY.fullmatch(text):
            is_unit = same_line and text in "月日" and last.text[-1].isdigit()
            if is_unit and (self._box.start <= last.index or not _WEEKDAY_CLASS.search(self._box.names)):
                return last.text + text
            is_number = last.text[-1].isdigit() and not self.phrases.month_name(last.text)
            return f"{last.text}({text.strip('()[] ')})" if is_number or last.text.endswith("日") else None
        if last.link is not self._link:
            return None
        if last.text[-1].isdigit() and text[0].isdigit():
            return f"{last.text}.{text}" if _YEAR_SO_FAR.fullmatch(last.text) and ":" not in text else None
        is_next_line = (
            last.box.depth == self._box.depth
            and last.box.tag not in ("li", "td", "th")
            and last.heading() is None
        )
        if same_line or text.startswith(("~", "から")) or (_OPEN_END.search(last.text) and is_next_line):
            return last.text + text
        return None


def _are_like_rows(one: Box, other: Box, shared: Box) -> bool:
    """Whether two boxes lie inside two items of one list, and so belong to different dates."""
    rows = [next((up for up in box.upwards(_CLOSE) if up.parent is shared), box) for box in (one, other)]
    is_inside = rows[0] is not one and rows[1] is not other and rows[0].tag not in ("td", "span")
    return is_inside and (rows[0].tag, rows[0].names) == (rows[1].tag, rows[1].names)
