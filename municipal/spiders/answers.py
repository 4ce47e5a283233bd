"""From an HTTP response to an item."""

from datetime import date

from scrapy.http import Response

from municipal.clock import JAPAN
from municipal.crawling.downloads.responses import header_moment, header_text
from municipal.discovery.frontier import Lead
from municipal.discovery.links import Role
from municipal.discovery.sitemaps import unpacked
from municipal.items import Answer, PageItem
from municipal.reading.text.links import resolve_link
from municipal.reading.text.source import Source
from municipal.records.crawls import content_hash

_REDIRECTS = (301, 302, 303, 307, 308)


def item_for(response: Response, lead: Lead, known_hash: str | None, encoding: str | None) -> PageItem:
    status = response.status
    if status == 304 and known_hash:
        return PageItem(lead.url, Answer.NOT_MODIFIED)
    if status in (404, 410):
        return PageItem(lead.url, Answer.GONE)
    if status in _REDIRECTS:
        if target := resolve_link(response.url, header_text(response, "Location", "utf-8") or None):
            return PageItem(lead.url, Answer.MOVED, target.partition("#")[0])
        return PageItem(lead.url, Answer.FAILED, "it redirects to no web address")
    if status not in (200, 203):
        return PageItem(lead.url, Answer.FAILED, f"the server answered HTTP {status}")
    body = unpacked(response.body) if lead.link.role is Role.SITEMAP else response.body
    item = PageItem(lead.url, Answer.SAME, etag=header_text(response, "ETag"))
    item.last_modified = header_text(response, "Last-Modified")
    if content_hash(body) != known_hash:
        item.answer, item.modified = Answer.NEW, _day_modified(response)
        item.source = Source(body, lead.url, header_text(response, "Content-Type"), encoding)
    return item


def _day_modified(response: Response) -> date | None:
    moment = header_moment(response, "Last-Modified")
    return moment.astimezone(JAPAN).date() if moment and moment.year < date.max.year else None
