"""The links of an HTML page, each with its words and surroundings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from lxml.html import HtmlElement

from municipal.discovery.links.hidden_links import (
    PRESSABLE,
    data_addresses,
    loaded_addresses,
    pressed_address,
    search_address,
)
from municipal.reading.text.markup import LONGEST_LINK_TEXT, link_words

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_FRAMES = frozenset({"frame", "iframe"})
FURNITURE = frozenset({"header", "footer", "nav", "aside"})
_BOXES = frozenset({"tr", "li", "div", "button", "input"})  # links only where a script makes them so
_TAGS = ("a", "area", "link", "option", "meta", "form", "script", *_BOXES, *_FRAMES, *_HEADINGS, *FURNITURE)
_NO_PAGE = ("#", "javascript:")
_MOST_SIBLINGS = 12
_SHORT_TEXT = 10
_REFRESH = re.compile(r"\s*\d{1,3}[\d.]{0,4}\s*[;,]\s*(?:url\s*=\s*)?['\"]?([^'\"]+)", re.IGNORECASE)
# location.href = "/top/", location.replace('/top/'), window.open("/top/")
_GOES_TO = r"location(?:\.href)?\s{0,9}=|location\.(?:replace|assign)\s?\(|window\.open\("
_SCRIPTED = re.compile(rf"""(?:{_GOES_TO})\s{{0,9}}\\?['"]([^'"\\]{{1,500}})\\?['"]""")
_OPENER = re.compile(r"[\w :.]{0,40}?(?:open|popup|jump)", re.IGNORECASE)  # javascript:subWinOpen(…)
_SHOWN_TEXT = "//body//text()[not(ancestor::script or ancestor::style or ancestor::noscript)]"
_SPLASH_TEXT = 300  # characters
_SPLASH_TARGETS = 4  # one for each kind of device, say
_FEED_TYPE = re.compile("rss|atom|rdf|calendar")


@dataclass(slots=True)
class PageAnchor:
    href: str
    text: str
    heading: str = ""  # the nearest one before it
    beside: str = ""  # the rest of its line, where its own text is short: 「親子教室は<a>こちら</a>」
    tag: str = "a"  # or "frame", "refresh", "form", "script" or "button"


def find_anchors(root: HtmlElement) -> Iterator[PageAnchor]:
    heading, unread_heading = "", None  # most headings have no link under them, and need not be read
    for element in root.iter(*_TAGS):
        tag = element.tag
        if tag in _BOXES and PRESSABLE.isdisjoint(element.keys()):
            continue
        if tag in _HEADINGS:
            unread_heading = element
        elif tag in FURNITURE:
            heading, unread_heading = "", None
        else:
            if unread_heading is not None:
                heading, unread_heading = link_words(unread_heading), None
            href = element.get("href") if tag == "a" else None
            if href and not href.startswith(_NO_PAGE):
                text = link_words(element)
                yield PageAnchor(href, text, heading, _beside(element, text))
            else:
                yield from _other_anchors(element, heading)


def _other_anchors(element: HtmlElement, heading: str) -> Iterator[PageAnchor]:
    """Ways on that are no plain link. Those with no words of their own go by their heading's."""
    if element.tag in _FRAMES:
        if source := element.get("src"):
            yield PageAnchor(source, "", tag="frame")
    elif element.tag == "meta":
        if element.get("http-equiv", "").lower() == "refresh":
            yield from refresh_anchors(element.get("content"))
    elif element.tag == "script":
        yield from (PageAnchor(href, heading, tag="script") for href in data_addresses(element))
        yield from (PageAnchor(href, heading, tag="frame") for href in loaded_addresses(element))
    elif element.tag == "form":
        if search := search_address(element):
            yield PageAnchor(search[0], heading, beside=search[1], tag="form")
    elif href := (target := _target(element)) or pressed_address(element):
        text = link_words(element)
        is_link = target or _OPENER.match(element.get("onclick") or element.get("href", ""))
        yield PageAnchor(href, text, heading, _beside(element, text), "a" if is_link else "button")


def refresh_anchors(content: str | None) -> Iterator[PageAnchor]:
    """For a Refresh header, or the meta element that stands for one: `0; url=/top/`."""
    if found := _REFRESH.match((content or "")[:2000]):
        yield PageAnchor(found[1], "", tag="refresh")


def shown_length(root: HtmlElement) -> int:
    """The characters that a visitor without JavaScript sees."""
    return sum(len(text.strip()) for text in root.xpath(_SHOWN_TEXT))


def scripted_anchors(root: HtmlElement) -> Iterator[PageAnchor]:
    """Where the script of a splash page sends its visitors. On a full page, it waits for a click."""
    code = " ".join(root.xpath("//script/text() | //body/@onload"))
    if (targets := _SCRIPTED.findall(code)) and shown_length(root) <= _SPLASH_TEXT:
        yield from (PageAnchor(target, "", tag="refresh") for target in targets[:_SPLASH_TARGETS])


def _target(element: HtmlElement) -> str | None:
    if element.tag == "link":
        is_feed = "alternate" in element.get("rel", "") and _FEED_TYPE.search(element.get("type", ""))
        return element.get("href") if is_feed else None
    if element.tag == "option":  # a menu that jumps to its choice
        value = element.get("value", "")
        return value if value.startswith(("/", "./", "../", "http")) or value.endswith(".html") else None
    href: str = element.get("href", "")
    if href and not href.startswith(_NO_PAGE):
        return href
    code = element.get("onclick", "") + href
    scripted = code and _SCRIPTED.search(code)
    return scripted[1] if scripted else None


def _beside(element: HtmlElement, text: str) -> str:
    is_address = text.startswith(("http://", "https://"))
    if (len(text) > _SHORT_TEXT and not is_address) or (parent := element.getparent()) is None:
        return ""
    if is_address:
        return _line_before(element, parent)
    previous = element.getprevious()
    if previous is None:
        before = parent.text or ""
        if not before.strip() and parent.tag in ("td", "dd") and (cell := parent.getprevious()) is not None:
            before = "" if cell.find("a") is not None else link_words(cell)
    else:
        before = ("" if previous.tag in ("a", "br") else link_words(previous)) + (previous.tail or "")
    return f"{before.strip()[-LONGEST_LINK_TEXT:]} {(element.tail or '').strip()[:LONGEST_LINK_TEXT]}".strip()


def _line_before(element: HtmlElement, parent: HtmlElement) -> str:
    """An address that is written out follows its title, on the same line or on the one above."""
    for sibling in islice(element.itersiblings(preceding=True), _MOST_SIBLINGS):
        if text := (sibling.tail or "").strip() or (sibling.tag != "a" and link_words(sibling)):
            return text[-LONGEST_LINK_TEXT:]
        if sibling.tag == "a":
            return ""
    above = parent.getprevious()
    return (parent.text or "").strip()[-LONGEST_LINK_TEXT:] or ("" if above is None else link_words(above))
