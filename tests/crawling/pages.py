"""Small pages for a fictional town."""

import threading
from itertools import pairwise

from tests.support.loopback import Answer

MAINTENANCE = (
    "<title>メンテナンス中</title><h1>メンテナンス中</h1><p>ただいまホームページはご覧いただけません。</p>"
)


def html(title, content):
    return f'<meta charset="utf-8"><title>{title}</title><main><h1>{title}</h1>{content}</main>'


def notice(name="工作教室", when="2027年1月9日（土）午前10時～正午", venue="中央公民館", more=""):
    return html(name, f"{more}<h2>日時</h2><p>{when}</p><h2>場所</h2><p>{venue}</p>")


def listing(*paths):
    links = "".join(f'<li><a href="{path}">イベントのご案内</a></li>' for path in paths)
    return html("イベント情報", f"<ul>{links}</ul>")


def publish(site, pages):
    """The site becomes these pages, and a home page that links to them."""
    site.pages = {"/": listing(*pages), **pages}


def workshops(count):
    return {
        f"/event/{number}.html": notice(f"第{number}回工作教室", f"2027年1月{number + 3}日 午前10時～正午")
        for number in range(1, count + 1)
    }


def robots(text, status=200, **headers):
    return Answer(text, status, {"Content-Type": "text/plain", **headers})


def gaps(*sites):
    times = sorted(visit.at for site in sites for visit in site.visits)
    return [later - earlier for earlier, later in pairwise(times)]


def pages_asked(site):
    return [path for path in site.paths if path != "/robots.txt" and "sitemap" not in path]


class Hold:
    """An answer that keeps the crawler waiting until the test lets it go."""

    def __init__(self, page):
        self.page, self.reached, self.released = page, threading.Event(), threading.Event()

    def __call__(self, visit):
        self.reached.set()
        self.released.wait(120)
        return self.page


def without_progress(lines):
    """A crawl that takes over 15 seconds, as on a busy machine, also says how far it has come."""
    return (line for line in lines if not line.startswith("crawling for"))
