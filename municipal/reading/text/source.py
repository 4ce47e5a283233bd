"""A fetched body, decoded and parsed at most once however many readers look at it."""

import re
from dataclasses import dataclass
from functools import cached_property

from lxml.html import HtmlElement

from municipal.errors import PageRefused
from municipal.reading.limits import MAX_BYTES
from municipal.reading.printed.pieces import HAD_OCR, PrintedPage, pages_as_json
from municipal.reading.text.decoding import Decoded, decode_page
from municipal.reading.text.filetypes import PICTURE, refuse_binary, unpack_saved_page
from municipal.reading.text.links import resolve_link
from municipal.reading.text.markup import parse_html

_LANDMARKS = ("base", "meta", "title", "body", "main", "h1", "h2", "h3", "a", "footer")
# JSON, iCalendar, or a script such as `var events = …`
_DATA_START = re.compile(r"[{\[]|BEGIN:VCALENDAR|/[/*]|(?:var|let|const)\s|[\w.]{1,64}\s?=")
_HTML_ROOT = re.compile("<(?:html|!doctype html)", re.IGNORECASE)
_XML_ROOT = re.compile("<(?:rss|rdf:rdf|feed|urlset|sitemapindex)", re.IGNORECASE)


@dataclass
class Source:
    """Making one never fails. `text` and `root` raise PageRefused for a binary file or one past a limit."""

    body: bytes
    url: str
    content_type: str | None = None
    encoding: str | None = None  # the user's word on it, which beats every sign but a byte order mark
    flyer_of: str | None = None  # the address of the event's page that left its day or venue to this file
    pages: list[PrintedPage] | None = None  # the positioned text of a PDF or a picture, once it is known

    @property
    def text(self) -> str:
        return self._decoded.text

    @cached_property
    def root(self) -> HtmlElement:
        """The HTML tree, which always has a body. Readers share it, so none may change it."""
        return parse_html(self.text)

    @cached_property
    def landmarks(self) -> dict[str, list[HtmlElement]]:
        """The elements that speak for the whole page, by tag. One search finds them all."""
        found: dict[str, list[HtmlElement]] = {tag: [] for tag in _LANDMARKS}
        for element in self.root.iter(*_LANDMARKS):
            found[element.tag].append(element)
        return found

    @property
    def is_pdf(self) -> bool:
        start = self.body.find(b"%PDF-", 0, 1024)
        return start >= 0 and b"<" not in self.body[:start]

    @property
    def is_printed(self) -> bool:
        """Whether it is a PDF or a picture, whose text has a place on a page and no markup."""
        return bool(self.pages) or self.is_pdf or PICTURE.match(self.body) is not None

    @property
    def scan(self) -> bytes | None:
        """Its positioned text to be saved, if that took OCR."""
        return (
            pages_as_json(self.pages) if self.pages and any(p.origin in HAD_OCR for p in self.pages) else None
        )

    @cached_property
    def base_url(self) -> str:
        """What relative links start from: the page's `<base href>`, else its own address."""
        hrefs = (base.get("href") for base in self.landmarks["base"])
        return resolve_link(self.url, next(filter(None, hrefs), None)) or self.url

    def resolve(self, href: str | None) -> str | None:
        """A link of this HTML page as an absolute http(s) address, or None if it is not one."""
        return resolve_link(self.base_url, href, self._decoded.charset)

    def check_size(self) -> None:
        if len(self.body) > MAX_BYTES:
            raise PageRefused(f"it is larger than {MAX_BYTES // 2**20} MiB")

    @cached_property
    def _decoded(self) -> Decoded:
        self.check_size()
        refuse_binary(self.body)
        return decode_page(unpack_saved_page(self.body), self.content_type, self.encoding)


def is_html(source: Source) -> bool:
    """Judged by content, as servers label files carelessly."""
    if source.is_printed:
        return False
    head = source.text[:2048].lstrip()
    if _DATA_START.match(head):
        return False
    if _HTML_ROOT.search(head):
        return True
    if head.startswith("<"):
        return not _XML_ROOT.search(head)
    return "html" in (source.content_type or "") and "<" in head
