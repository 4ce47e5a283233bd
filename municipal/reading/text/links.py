"""An `href` as the absolute address that a browser would ask for."""

import re
from functools import lru_cache
from urllib.parse import urljoin, urlsplit

from w3lib.url import safe_url_string

from municipal.reading.limits import MAX_URL_LENGTH

_IGNORED = re.compile(r"[\t\n\r\x00]")
_NEEDS_ESCAPING = re.compile(r"""[^!#-;=?-\[\]_a-z~|]""")
# Most links are a start and a rest that needs no parsing: https://example.jp/|a/12.html?m=1#top, ../|a.pdf
_NAME = r"[\w~+,=@-][\w~%+,=@.-]*+"
_FILE = rf"(?:{_NAME})?(?:\?[\w~%+,=@.&/:-]++)?(?:#[\w%.-]++)?"
_PLAIN_LINK = re.compile(
    rf"(https?://[a-z0-9.-]++/|/|(?:\./)?(?:\.\./)*+(?=\w))((?:{_NAME}/)*+{_FILE})", re.ASCII
)


def resolve_link(base: str, href: str | None, charset: str = "utf-8") -> str | None:
    """None unless it is a well-formed http(s) address. The fragment is kept.

    A path is escaped as UTF-8 and a query in the page's `charset`, which is what old CGI programs expect.
    """
    if href is None or len(href) > MAX_URL_LENGTH:
        return None
    if not (plain := _PLAIN_LINK.fullmatch(href)):
        return _join(base, href, charset)
    start, rest = plain.groups()
    folder = start if start.startswith("http") else _folder(base, start)
    return folder and folder + rest


@lru_cache(maxsize=16)  # a page's links start in a few ways
def _folder(base: str, start: str) -> str | None:
    return _join(base, start or "./", "utf-8")


def _join(base: str, href: str, charset: str) -> str | None:
    href = _IGNORED.sub("", href).strip()
    if "\\" in href:
        path, mark, query = href.partition("?")
        href = path.replace("\\", "/") + mark + query
    try:
        url = urljoin(base, href)
        if _NEEDS_ESCAPING.search(url):
            url = _escape(url, charset)
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            return None
    except ValueError:
        return None
    return None if " " in parts.netloc or "%" in parts.netloc else url


def _escape(url: str, charset: str) -> str:
    try:
        return safe_url_string(url, encoding=charset)
    except UnicodeEncodeError:
        return safe_url_string(url)
