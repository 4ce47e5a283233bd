import socket
import threading
from contextlib import contextmanager

import httpx
import pytest
import uvicorn

from municipal.records.events import Details, Quote
from municipal.records.occurrences import Kind, Status
from municipal.store.queries.catalog import Catalog
from municipal.web.app import create_app
from tests.support.crawls import TODAY, crawl
from tests.support.loopback import LoopbackSite
from tests.support.published import day, event, filled

MARKUP = """<img src=x onerror="window.ran=1"><script>window.ran=1</script>"""
NOTICE = """<title>親子工作教室</title><h1>親子工作教室</h1>
<p>材料は用意します。&lt;script&gt;window.ran=1&lt;/script&gt; <a href="javascript:window.ran=1">申込</a></p>
<h2>日時</h2><p>2026年12月26日（土）１０時～１２時</p><h2>場所</h2><p>{venue}</p>"""


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    """One event that was really crawled and then edited, among others put straight into the tables."""
    path = tmp_path_factory.mktemp("web") / "events.db"
    with LoopbackSite() as site:
        for venue in ("北公民館", "中央公民館"):
            site.pages["/"] = NOTICE.format(venue=venue)
            assert crawl(site.url(), path).exit_code == 0
        site.pages["/"] = site.fallback
        assert crawl(site.url(), path, city="kobe").exit_code != 0
    hostile = {
        "venue": MARKUP,
        "url": "javascript:window.ran=1",
        "sources": (" JavaScript:window.ran=1",),
        "details": Details(fee=MARKUP, category=MARKUP),
        "evidence": (Quote("name", MARKUP),),
    }
    return filled(
        path,
        event("冬の音楽会", day("2026-12-27", start="14:00"), id="concert", status=Status.CANCELLED),
        event("写真展", day("2026-12-01", "2027-01-10"), id="show", city="281000"),
        event("先週の講座", day("2026-12-18")),
        event(MARKUP + "W" * 90, day("2026-12-28"), id="hostile", **hostile),
        event(
            "市民祭",
            day("2026-12-01", "2027-03-31", kind=Kind.LISTED),
            doubtful=True,
            reasons=("no venue was found",),
        ),
        event("夏祭り", occurrences=(), date_text="8月上旬", doubtful=True),
        event("誤読", id="rejected", rejected=True),
        *(event(f"体操{number}", day("2027-02-01")) for number in range(60)),
    )


@contextmanager
def serving(database):
    with Catalog(database) as catalog, socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(create_app(catalog), log_config=None))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def origin(database):
    with pytest.MonkeyPatch.context() as patch, serving(database) as address:
        patch.setenv("MUNICIPAL_TODAY", TODAY)
        yield address


@pytest.fixture(scope="module")
def client(origin):
    with httpx.Client(base_url=origin, trust_env=False, timeout=60) as opened:
        yield opened
