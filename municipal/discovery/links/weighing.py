"""From an anchor to a scored link, by its own words and address."""

from dataclasses import replace
from datetime import date

from municipal.discovery.links.anchors import PageAnchor
from municipal.discovery.links.notes import PROMISING, LinkRole, ScoredLink
from municipal.discovery.links.scorer import Scorer, Wording
from municipal.month_arithmetic import add_months, month_end
from municipal.reading.calendars.month_urls import day_in, month_in

_SURE_WAY_ON = PROMISING + 1
_WAYS_ON = (LinkRole.FRAME, LinkRole.REFRESH)
_ROLES = {"page": LinkRole.LINK, "pdf": LinkRole.PDF, "data": LinkRole.DATA_FILE}
_ONLY_SHOWS = frozenset({"event", "listing", "notice", "more", "next_page", "next_month"})
_SHORT_DATE = 12  # characters: 「2027年1月」 pages through a list, 「2027年1月9日 親子工作教室」 does not


def weigh(anchor: PageAnchor, url: str, scorer: Scorer, site: str, today: date) -> ScoredLink | None:
    """None for a link that is never followed. `site` is the page's origin and a slash."""
    wording, kind = scorer.wording(anchor.text), scorer.address(url).kind
    if wording.control in ("copy", "back") or kind == "never":
        return None
    if anchor.tag in _WAYS_ON:
        return ScoredLink(url, LinkRole(anchor.tag), _SURE_WAY_ON)
    if anchor.tag == "button" and "way_in" in wording.groups:  # もっと見る lengthens its list
        wording = replace(wording, control="next_page")
    if anchor.tag in ("form", "button") and not _only_shows(anchor, wording, scorer):
        return None
    text = anchor.text
    # 「<a>こちら</a>」 and 「ダウンロード（CSV）」 go by the rest of their line, or else by their heading.
    if wording.groups <= {"more"} and (wording.groups or kind == "data" or text.startswith("http")):
        anchor = replace(anchor, beside=anchor.beside or anchor.heading)
        text = f"{text} {anchor.beside}"
    if url.startswith(site) and wording.groups.isdisjoint(("event", "facility")):
        text = ""
    score = scorer.score(anchor, url, today)
    link = ScoredLink(url, _ROLES[kind], score.value, None, None, score.why, text)
    return _as_paging(link, anchor.text, wording, today) if wording.control and kind == "page" else link


def _only_shows(anchor: PageAnchor, wording: Wording, scorer: Scorer) -> bool:
    """A button may vote, share or apply. So may a form, or else it may search the whole site."""
    if anchor.tag == "form":
        is_about_events = bool({"listing", "event"} & wording.groups)
        return is_about_events and "search" in scorer.wording(anchor.beside).groups
    return not _ONLY_SHOWS.isdisjoint({wording.control, *wording.groups})


def _as_paging(link: ScoredLink, text: str, wording: Wording, today: date) -> ScoredLink:
    month = month_in(link.url)
    if not month and wording.month and len(text) <= _SHORT_DATE:
        nearest = add_months(today, (wording.month - today.month + 5) % 12 - 5)
        month = date(wording.year, wording.month, 1) if wording.year else nearest
    day = day_in(link.url) if wording.control != "next_month" else None
    link = link._replace(first=day or month, last=day or (month and month_end(month)))
    if wording.control == "next_month":
        return link._replace(role=LinkRole.NEXT_MONTH, score=_SURE_WAY_ON)
    return link._replace(role=LinkRole.MONTH if month and wording.control == "number" else LinkRole.NEXT_PAGE)
