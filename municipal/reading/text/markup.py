"""HTML to a tree that holds all of its text, or a refusal."""

import re
from itertools import islice
from typing import cast

from lxml import etree
from lxml.html import HtmlElement
from parsel import Selector

from municipal.errors import PageRefused
from municipal.reading.limits import MAX_ATTRIBUTES, MAX_ELEMENTS, MAX_NESTING

# libxml2 leaves what follows these outside the body, or drops it; browsers read on.
_PAGE_END = re.compile(rb"</(?:[bB][oO][dD][yY]|[hH][tT][mM][lL])\s{0,20}>")
_TITLE = re.compile(rb"<title(?:\s[^<>]{0,200})?>[^<]*+", re.IGNORECASE)
_TITLE_END = re.compile(rb"</title", re.IGNORECASE)
_HEAD_TAGS = frozenset({"title", "meta", "link", "base", "style", "script", "noscript", "template", "xml"})
# libxml2 takes quadratic time over the attributes of one tag. This reads as far as the first crowded one.
_ATTRIBUTE = rb"""[\s/]*+[^\s/>][^\s/>=]*+(?:\s*+=\s*+(?:"[^"]*+"?|'[^']*+'?|[^\s>]*+))?+"""
_ORDINARY_TAG = rb"<[a-z](?:%s){0,%d}+(?![\s/]*+[^>])" % (_ATTRIBUTE, MAX_ATTRIBUTES)
_NOT_MARKUP = rb"<script[^>]{0,2000}+(?<!/)>.*?(?:</script|\Z)|<!--.*?(?:-->|\Z)"
_UNTIL_CROWDED_TAG = re.compile(
    rb"(?:[^<]++|%s|%s|<(?![a-z]))*+" % (_NOT_MARKUP, _ORDINARY_TAG), re.IGNORECASE | re.DOTALL
)
_SMALL_PAGE = 150_000  # too small to reach a limit, or to be slow
_ONE_CLASS = etree.ElementDefaultClassLookup(HtmlElement)  # the usual lookup runs Python for each element
_NAMING_ATTRIBUTES = ("alt", "title", "aria-label", "value")
_MOST_PIECES = 12  # of one link's text: unclosed tags can make a link hold the rest of the page
LONGEST_LINK_TEXT = 120


def parse_html(text: str) -> HtmlElement:
    """The `html` element, which always has a `body`. Comments are left out."""
    data = _close_open_ends(_PAGE_END.sub(b"", text.encode("utf-8", "replace")))
    if len(data) > _SMALL_PAGE:
        _check_size(data)
    root: HtmlElement = Selector(body=data or b"<html/>", type="html").root
    parser = cast("etree.HTMLParser", root.getroottree().parser)
    for error in parser.error_log.filter_from_fatals():
        if "depth" in error.message:
            raise PageRefused(f"its elements are nested more than {MAX_NESTING:,} deep")
        raise PageRefused(f"its HTML cannot be read to the end: {error.message.strip()}")
    parser.set_element_class_lookup(_ONE_CLASS)
    etree.strip_tags(root, etree.Comment, etree.ProcessingInstruction)
    _move_content_to_body(root)
    return root


def link_words(element: HtmlElement) -> str:
    """What a link, a button or the like says, in text, in images or else in an attribute."""
    text = element.text or ""
    if len(element):
        for inner in islice(element.iterdescendants(), _MOST_PIECES - 1):
            text += (inner.text or inner.get("alt") or "") + (inner.tail or "")
    text = text.strip() or next(filter(None, map(element.get, _NAMING_ATTRIBUTES)), "")
    return " ".join(text[: 4 * LONGEST_LINK_TEXT].split())[:LONGEST_LINK_TEXT]


def _check_size(data: bytes) -> None:
    ends = data.count(b"</")
    if max(data.count(b"<") - ends, ends) > MAX_ELEMENTS:
        raise PageRefused(f"it has more than {MAX_ELEMENTS:,} elements")
    if (read := _UNTIL_CROWDED_TAG.match(data)) and read.end() < len(data):
        raise PageRefused(f"one of its tags has more than {MAX_ATTRIBUTES:,} attributes")


def _close_open_ends(data: bytes) -> bytes:
    """A title or comment that is never closed would swallow the rest of the page."""
    if (title := _TITLE.search(data, 0, _SMALL_PAGE)) and not _TITLE_END.search(data, title.end()):
        data = b"%s</title>%s" % (data[: title.end()], data[title.end() :])
    last_end = max(data.rfind(b"-->"), 0)
    if data.find(b"<!--", last_end) >= 0:
        data = data[:last_end] + data[last_end:].replace(b"<!--", b"<!-")
    return data


def _move_content_to_body(root: HtmlElement) -> None:
    """With no `</head>` or `<body>`, libxml2 keeps `<main>` and other newer elements in the head."""
    parts = {part.tag: part for part in reversed(root)}
    body = parts["body"] if "body" in parts else etree.SubElement(root, "body")
    head = parts.get("head", ())
    strays = [child for child in head if child.tag not in _HEAD_TAGS]
    if strays:
        if body.text:
            lead = etree.Element("span")
            lead.text, body.text = re.sub(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]", " ", body.text), None
            strays.append(lead)
        body[:0] = strays
