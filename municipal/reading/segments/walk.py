"""One pass over the HTML tree, which cuts its visible text into lines at blocks and `<br>`.

Parts that are plainly not content are stepped over unread, which is most of a real page.
"""

import re

from lxml.html import HtmlElement

from municipal.errors import PageRefused
from municipal.folding import fold
from municipal.reading import limits
from municipal.reading.segments import elements
from municipal.reading.segments.elements import BLOCKS, HEADING_LEVELS, UNSEEN, ClaimReader
from municipal.reading.segments.inline_parts import set_parts_apart
from municipal.reading.segments.month_grids import WEEKDAY_NAME
from municipal.reading.segments.segment_words import SegmentWords
from municipal.reading.segments.styles import PLAIN, Look, nest
from municipal.reading.segments.text_lines import (
    HIDDEN,
    IMAGE,
    STAMP,
    Box,
    Context,
    Run,
    TextLine,
    Zone,
    make_line,
)
from municipal.reading.text.source import Source

_PAGE_PARTS = BLOCKS.difference(HEADING_LEVELS, elements.TABLE_PARTS, elements.LIST_ITEMS)
_EMPTY_TAGS = UNSEEN | {"br", "hr", "img"}
_DEEPEST_PATH = 48  # deeper boxes take turns at the last step, so that paths stay short on any page
_GRAPHIC = Look(is_graphic=True)
# 1月17日(日)10時: a photograph's caption gives no hour.
_FLYER = re.compile(r"(?:\d ?月 ?\d{1,2} ?日|\d/\d{1,2} ?\().{0,16}?(?:\d ?(?:時|:\d\d)|(?:会場|場所)[:は ])")
_A_FILE = re.compile(r"\.(?:pdf|jpe?g|png|gif|webp)$", re.IGNORECASE)  # the flyer itself, not another page
_LINE_END = re.compile(r"\r\n?|\n")
# A marked part is furniture without a doubt if it has at most so many characters, or is a list of links.
_SURE_LENGTHS = {"breadcrumb": 400, "share": 100, "skip": 20, "header": 0}
_SURE_LENGTH_ABOVE_TITLE = 150
_MOST_FRAMES = 4
_MENU_LINKS = 4
_TEXT_PER_MENU_LINK = 40
# Measuring a part reads all of it, so nested parts are measured only so often.
_DEEPEST_ZONE = 3
_DEEPEST_TRAIL = 20


class Walk:
    """Reads a page into `lines`. The `anchor`, as a rule the title, and all around it are content.

    If it `is_listing`, no block below the title is stepped over: a calendar hides its other months, and its
    lists look like menus.
    """

    def __init__(
        self,
        source: Source,
        anchor: HtmlElement | None,
        words: SegmentWords,
        *,
        skipping: bool,
        is_listing: bool = False,
    ) -> None:
        self.lines: list[TextLine] = []
        self.cells: dict[int, Box] = {}  # by number
        self.unshown: list[tuple[int, int, Run]] = []  # icons and stamps, by line and place among its runs
        self.skipped: list[str] = []  # the text of each part that was stepped over
        self.anchor_index: int | None = None  # of its first line
        self._anchor = anchor
        root = source.root
        anchor = anchor if anchor is not None else (source.landmarks["main"] or source.landmarks["body"])[0]
        self._tabs: dict[str, str] = {}  # the month that a tab gives, by the id of the part that it opens
        self._spine = {anchor, *anchor.iterancestors()}
        self._words = words
        self._skipping = skipping
        self._is_listing = is_listing
        self._claims = ClaimReader(words)
        self._runs: list[Run] = []
        self._image: Run | None = None
        self._gap = 0
        self._boxes = 0
        self._characters = 0
        look = Look(keeps_lines=_is_plain_text(source))
        self._read(root, (Box(root, "", 0, None, (), (), "", 0, 0, None), look, None, ""))

    @property
    def anchor_line(self) -> TextLine | None:
        index = self.anchor_index
        return self.lines[index] if index is not None and index < len(self.lines) else None

    @property
    def _in_body(self) -> bool:
        return self.anchor_index is not None or self._anchor is None

    def _read(self, root: HtmlElement, context: Context) -> None:
        """Without recursion, as trees may be thousands deep."""
        stack: list[tuple[HtmlElement, Context]] = []
        element = root
        while True:
            if inner := self._enter(element, context):
                if (text := element.text) and (self._runs or text.strip(" \t\n")):
                    self._add(text, inner)
                if len(element):
                    stack.append((element, context))
                    element, context = element[0], inner
                    continue
            # Leave the element, and each one around it of which it is the end.
            while stack:
                if (self._runs or self._image) and inner and inner[0] is not context[0]:  # its box ends
                    self._end_line()
                if (text := element.tail) and (self._runs or text.strip(" \t\n")):
                    self._add(text, context)
                if (following := element.getnext()) is not None:
                    element = following
                    break
                inner, (element, context) = context, stack.pop()
            else:
                self._end_line()
                return

    def _enter(self, element: HtmlElement, context: Context) -> Context | None:
        """The context of an element's text, or None if there is none to read."""
        tag = element.tag
        is_block = tag in BLOCKS
        if is_block:
            if self._runs or self._image:
                self._end_line()
        elif tag in _EMPTY_TAGS:
            self._pass(element, tag, context)
            return None
        claims = self._claims.read(element, tag)
        box, look, link, names = context
        mark = claims.mark
        if mark or claims.look.hidden:
            is_hidden = claims.is_hidden and element.get("id") not in self._tabs
            mark = "" if element in self._spine else HIDDEN if is_hidden else mark
            if mark and self._skips(element, tag, mark, box):
                return None
        look = look if claims.look is PLAIN else nest(look, claims.look)
        box = self._open_box(element, tag, claims.names, mark, box) if is_block else box
        href = element.get("href") if tag == "a" else None
        if href is not None:
            link = element
        if claims.day:
            self._note_unshown(claims.day, (box, PLAIN, link, STAMP))
        if is_block:
            context = box, look, link, ""
            return self._under_its_tab(element, context) if self._tabs else context
        if tag == "button" or (href and href[0] == "#"):
            self._note_tab(element)
        return box, look, link, f" {claims.names}" if claims.names else names

    def _pass(self, element: HtmlElement, tag: str, context: Context) -> None:
        if tag == "br":
            self._end_line()
        elif tag == "hr":
            self._end_line()
            self._gap = 2
        elif tag == "iframe" and (source := element.get("src") or element.get("data-src")):
            if self._runs:
                self._end_line()
            above = self.lines[-1] if self.lines else None
            if above and above.zone is context[0].zone:
                above.segment.frames = (*above.segment.frames[:_MOST_FRAMES], source)
        elif tag == "img" and (alt := element.get("alt", "").strip()):
            self._add_image(element, alt, context)

    def _note_unshown(self, text: str, context: Context) -> None:
        self.unshown.append((len(self.lines), len(self._runs), (f" {text} ", context)))

    def _under_its_tab(self, element: HtmlElement, context: Context) -> Context:
        if month := self._tabs.pop(element.get("id", ""), None):
            self._runs.append((month, context))
            self._end_line()
        return context

    def _note_tab(self, element: HtmlElement) -> None:
        if month := elements.month_named(element):
            self._tabs.update((value.lstrip("#"), month) for value in element.attrib.values())

    def _skips(self, element: HtmlElement, tag: str, mark: str, box: Box) -> bool:
        """Whether a marked element is surely furniture. If not it is read, into a zone."""
        # A footer above the anchor is a card's.
        if self._is_listing and (self._in_body or mark == "footer") and tag in BLOCKS:
            return False
        if mark == HIDDEN:
            return True
        if not self._skipping or mark == "contact" or (box.zone and box.zone.depth >= _DEEPEST_ZONE):
            return False
        is_trail = mark == "breadcrumb" and tag in BLOCKS and len(box.path) < _DEEPEST_TRAIL
        is_skip_link = mark == "skip" and len(element) < 2 and not any(map(len, element))
        if not (_may_be_zone(tag, box) or is_trail or is_skip_link):
            return False
        if self._in_body and mark in ("header", "side", "related"):
            return False
        text = elements.visible_text(element)
        is_short = len(text) <= _SURE_LENGTHS.get(mark, 0 if self._in_body else _SURE_LENGTH_ABOVE_TITLE)
        if is_short or elements.count_links(element) >= max(_MENU_LINKS, len(text) / _TEXT_PER_MENU_LINK):
            self.skipped.append(text)
            for tab in element.iter("a", "button") if "月" in text else ():
                self._note_tab(tab)
            return True
        return False

    def _open_box(self, element: HtmlElement, tag: str, names: str, mark: str, parent: Box) -> Box:
        number = self._boxes = self._boxes + 1
        path, ids = parent.path, parent.ids
        if len(path) > _DEEPEST_PATH:
            path, ids = path[:-1], ids[:-1]
        level = HEADING_LEVELS.get(tag, parent.heading_level)
        # Adding tuples is quicker than unpacking them.
        path, ids = path + (tag,), ids + (number,)  # noqa: RUF005
        box = Box(element, tag, number, parent, path, ids, names, level, parent.cell, parent.zone)
        if tag in ("td", "th"):
            box.cell = number
            self.cells[number] = box
        if element is self._anchor:
            self.anchor_index = len(self.lines)
        elif mark == HIDDEN:
            box.zone = Zone(mark, 0, parent.zone)
        elif mark and _may_be_zone(tag, parent):
            outer = parent.zone
            if outer and outer.kind in (mark, HIDDEN, "contact", "survey", "footer"):
                outer.depth += 1
            else:
                box.zone = Zone(mark, outer.depth + 1 if outer else 0, outer, parent.path)
        return box

    def _add(self, text: str, context: Context) -> None:
        look = context[1]
        if look.symbols and len(text.strip()) == 1 and not self._runs:
            text = "●"
        elif look.keeps_lines:
            *whole, text = _LINE_END.split(text.replace(" ", "\xa0"))
            for part in whole:
                self._runs.append((part, context))
                self._end_line()
        self._runs.append((text, context))

    def _add_image(self, image: HtmlElement, alt: str, context: Context) -> None:
        """An image's `alt` is text where the image is a label, a status, a heading or a flyer."""
        box, look, link, names = context
        self._note_unshown(alt, (box, PLAIN, link, IMAGE))
        folded, look = fold(alt), nest(look, _GRAPHIC)
        context = box, look, link, names
        is_word = folded in self._words.label_kinds or self._words.furniture["status"].fullmatch(folded)
        is_weekday = box.tag == "td" and WEEKDAY_NAME.fullmatch(folded)
        if is_word and not elements.is_photograph(image):
            self._runs.append((f" {alt} ", context))
        elif _FLYER.search(folded) and (link is None or _A_FILE.search(link.get("href", "")[-8:])):
            self._end_line()
            self._runs.append((alt, (box, look, None, names)))
            self._end_line()
        elif box.heading_level or box.tag in ("th", "dt", "caption") or is_weekday:
            self._image = (alt, context)
        elif link is None and elements.is_heading_image(image):
            self._image = (alt, (box, nest(look, Look(bold=True, size=1)), link, names))

    def _end_line(self) -> None:
        """With nothing to show, it is a blank line."""
        runs, image, number = self._runs, self._image, len(self.lines)
        self._runs, self._image = [], None
        shown = set_parts_apart(runs, self._words.label_kinds) if len(runs) > 1 else runs
        line = (runs and make_line(shown, self._gap, number)) or (
            image and make_line([image], self._gap, number)
        )
        if not line:
            self._gap = self._gap or 1
            return
        line.runs, self._gap = runs, 0
        self.lines.append(line)
        if len(self.lines) > limits.MAX_SEGMENTS:
            raise PageRefused(f"the page has more than {limits.MAX_SEGMENTS:,} lines of text")
        self._characters += len(line.segment.folded)
        if self._characters > limits.MAX_CHARACTERS:
            raise PageRefused(f"the page has more than {limits.MAX_CHARACTERS:,} characters of text")


def _may_be_zone(tag: str, parent: Box) -> bool:
    """In a table, list or heading, class names describe the author's text: `<td class="contact">`."""
    return tag == "nav" or (tag in _PAGE_PARTS and not parent.cell)


def _is_plain_text(source: Source) -> bool:
    blocks = ("br", "div", "table", "li", "h1", "h2")
    return "</" not in source.text and next(source.root.iter(*blocks), None) is None
