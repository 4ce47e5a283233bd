"""The page's own title, as against the site's name and logo."""

import re
from dataclasses import dataclass
from itertools import islice

from lxml.html import HtmlElement

from municipal.folding import fold, identity_key
from municipal.reading.segments.elements import leading_text
from municipal.reading.segments.lines import Line
from municipal.reading.segments.vocabulary import Vocabulary
from municipal.reading.text.source import Source

_LONGEST_TITLE = 300
_MOST_HEADINGS = 40
_NAME_LENGTH = 12  # more than this before a separator is a title with the site's name behind it
_SEPARATOR = re.compile(r"[|｜│]|\s[-–—－:»>＞/]\s")
# These also occur inside titles, so they divide only where a site's name stands on one side.
_WEAK_SEPARATOR = re.compile(r"[／/：:　 ]")
_GOVERNMENT = re.compile(r"(?:[^\W\d]{2,3}[都道府県])?[^\W\d]{1,6}[都道府県市区町村](?:公式)?")
_HOME_LINK = re.compile(r"(?:https?://[^/]*)?[./]*(?:index\.\w+)?")
_LEVEL_SCORES = {"h1": 2.0, "h2": 0.6, "h3": 0.3}
_GOOD_SCORE = 1.5


@dataclass(frozen=True, slots=True)
class Head:
    """What `<title>` and the meta tags say."""

    title: str
    site_name: str
    whole: str  # all of it, as a key
    metas: dict[str, str]


def read_head(source: Source, words: Vocabulary) -> Head:
    metas = {
        name.lower(): meta.get("content", "").strip()[:_LONGEST_TITLE]
        for meta in source.landmarks["meta"]
        if (name := meta.get("property") or meta.get("name") or meta.get("itemprop"))
    }
    tags = source.landmarks["title"]
    written = (tags[0].text or "").strip()[:_LONGEST_TITLE].replace("\n", " ") if tags else ""
    shared, site_name = metas.get("og:title", ""), metas.get("og:site_name", "")
    title, site = _split_title(written, site_name, words)
    title = title or _split_title(shared, site_name or site, words)[0]
    return Head(title, site_name or site, identity_key(written + shared), metas)


def find_title(source: Source, head: Head, words: Vocabulary) -> HtmlElement | None:
    """The heading that best agrees with `<title>`; failing that, an `<h1>` that is no logo."""
    best, best_score, title = None, _GOOD_SCORE, identity_key(head.title)
    for tag, score_of_level in _LEVEL_SCORES.items():
        if best_score > score_of_level + 2.5:
            break
        for heading in source.landmarks[tag][:_MOST_HEADINGS]:
            text = _heading_text(heading)
            key = identity_key(text)
            if not key or (key != title and _is_site_name(text, head.site_name, words)):
                continue
            score = score_of_level + _agreement(key, title, head.whole)
            if score > best_score and (score := score - _doubt(heading, words)) > best_score:
                best, best_score = heading, score
    return best


def find_title_line(lines: list[Line], head: Head, words: Vocabulary) -> int | None:
    """On a page with no title heading: the line that repeats `<title>`, or a first line that stands out."""
    title = identity_key(head.title)
    plain = [(index, line) for index, line in enumerate(lines) if not line.link_length and not line.box.zone]
    for index, line in plain[:_MOST_HEADINGS] if title else ():
        if identity_key(line.segment.text[:_LONGEST_TITLE]) == title:
            return index
    early = [
        pair
        for pair in plain[:3]
        if not _is_site_name(pair[1].segment.text[:_LONGEST_TITLE], head.site_name, words)
    ]
    if not early:
        return None
    index, best = max(early, key=lambda pair: _prominence(pair[1]))
    rank = _prominence(best)
    stands_out = rank > (0, 0, False) and all(
        _prominence(line) < rank for place, line in plain if place > index
    )
    return index if stands_out and (best is early[0][1] or head.site_name) else None


def _prominence(line: Line) -> tuple[int, int, bool]:
    layout = line.segment.layout
    if layout.heading_level:
        return 7 - layout.heading_level, 0, False
    return 0, max(0, layout.size), layout.bold


def _split_title(text: str, site_name: str, words: Vocabulary) -> tuple[str, str]:
    """The title and the site of `親子教室｜子育て課｜みどり市` or `みどり市：親子教室`."""
    parts = [part.strip() for part in _SEPARATOR.split(text) if part.strip()]
    sites = [part for part in parts if _is_site_name(part, site_name, words)]
    title = next((part for part in parts if part not in sites), "")
    if len(parts) > 1:
        return title or parts[0], sites[-1] if sites else parts[-1]
    pieces = _WEAK_SEPARATOR.split(text)
    if len(pieces) > 1 and _is_site_name(pieces[-1], site_name, words):
        return text[: -len(pieces[-1]) - 1].strip(), pieces[-1]
    if len(pieces) > 1 and _is_site_name(pieces[0], site_name, words):
        return text[len(pieces[0]) + 1 :].strip(), pieces[0]
    return title, "".join(sites)


def _is_site_name(text: str, site_name: str, words: Vocabulary) -> bool:
    folded = fold(text).strip()
    if folded == fold(site_name):
        return bool(folded)
    if _GOVERNMENT.fullmatch(folded):
        return folded in site_name if site_name else not words.market.search(folded)
    return words.site_name.search(folded) is not None and not _WEAK_SEPARATOR.search(folded[:-_NAME_LENGTH])


def _heading_text(heading: HtmlElement) -> str:
    if text := leading_text(heading, _LONGEST_TITLE):
        return text
    alts = (image.get("alt", "") for image in islice(heading.iter("img"), _MOST_HEADINGS))
    return "".join(alts)[:_LONGEST_TITLE]


def _agreement(key: str, title: str, whole: str) -> float:
    shorter, longer = sorted((key, title), key=len)
    if shorter in longer and 2 * len(shorter) >= len(longer):
        return 2.5
    return 1.0 if len(key) > 3 and (key in whole or (len(title) > 3 and title in key)) else 0.0


def _doubt(heading: HtmlElement, words: Vocabulary) -> float:
    """How much the heading's place says that it is a logo, or belongs to a menu."""
    near = [heading, *islice(heading.iterancestors(), 2), *islice(heading.iter("a", "img"), 2)]
    names = [f"{element.get('class', '')} {element.get('id', '')}" for element in near]
    if any("logo" in name.lower() for name in names):
        return 3.0
    if any(element.tag == "a" and _HOME_LINK.fullmatch(element.get("href", "#")[:200]) for element in near):
        return 3.0
    around = next(heading.iterancestors("main", "article", "nav", "aside", "footer"), None)
    if around is not None:
        return -0.2 if around.tag in ("main", "article") else 2.0
    if words.named(names[1])[0] in ("menu", "side", "related", "notice"):
        return 2.0
    return 0.3 if next(heading.iterancestors("header"), None) is not None else 0.0
