"""Leases, what is remembered between runs, and many processes at once."""

import multiprocessing
import subprocess
import sys
from datetime import timedelta

import pytest

from municipal.clock import Clock
from municipal.records.crawls import CityPlan, Fetch, Outcome
from municipal.records.events import Page
from municipal.store.connection.database import Database
from municipal.store.connection.diagnosis import CityBusy, StoreError
from municipal.store.crawl_store import Store
from municipal.store.crawls import leases, runs
from municipal.store.crawls.snapshots import load_page
from municipal.store.events.loading import load_changes
from tests.support.crawls import PROJECT
from tests.support.stores import CITY, FAILS, GONE, HOST, Crawler, Moved, calendar, day, entry, event, reading

CRAWL = """
import sys
from tests.store.test_runs import crawl_twenty_pages

crawl_twenty_pages(*sys.argv[1:], before_the_end=lambda: input("fetched\\n"))
"""


def crawl_twenty_pages(target, city, at_the_start=lambda: None, before_the_end=lambda: None):
    at_the_start()
    with Store(target) as store:
        run = store.start_run(city)
        for number in range(20):
            page, _ = reading("", event(f"講座{number}", "2099-01-09"))
            run.save_page(Fetch(f"http://a.example/{number}", b"x"), page)
        before_the_end()
        run.finish(Outcome.HEALTHY)


def test_five_processes_start_at_once_on_a_new_database_with_a_reader(database_url):
    forks = multiprocessing.get_context("fork")
    together = forks.Barrier(5)
    processes = [
        forks.Process(target=crawl_twenty_pages, args=(database_url, f"00000{number}", together.wait))
        for number in range(5)
    ]
    for each in processes:
        each.start()
    counts = set()
    while any(each.is_alive() for each in processes):
        try:
            with Database(database_url, read_only=True) as database, database.read() as connection:
                counts.add(len(list(load_changes(connection))))
        except StoreError as error:
            assert "`municipal crawl CITY`" in str(error)  # it is not there yet
    assert [each.exitcode for each in processes] == [0] * 5
    assert counts <= {0, 20, 40, 60, 80, 100}  # a reader never sees part of a run
    town = Crawler(database_url)
    assert len(town.events()) == 100
    town.store.close()


def test_a_killed_run_is_taken_over_at_once_and_its_pages_count(town):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", CRAWL, town.target, CITY], cwd=PROJECT, **pipes) as process:
        assert process.stdout.readline() == "fetched\n"
        with pytest.raises(CityBusy, match="already crawling"):
            town.store.start_run(CITY)
        process.kill()
    assert [run.outcome for run in town.store.runs(CITY)] == ["interrupted"]
    assert town.crawl({}).added == 20
    assert [run.outcome for run in town.store.runs(CITY)] == ["healthy", "interrupted"]


def test_a_silent_holder_loses_the_city_and_cannot_finish(town, monkeypatch):
    with Store(town.target) as other:
        silent = other.start_run(CITY)
        assert town.store.busy_cities() == {CITY}
        with monkeypatch.context() as patch:
            patch.setattr(leases, "TERM", timedelta(seconds=-1))
            silent.heartbeat()
        run = town.store.start_run(CITY)
        for late in (silent.heartbeat, lambda: silent.finish(Outcome.HEALTHY)):
            with pytest.raises(CityBusy, match="lost its hold"):
                late()
    assert run.finish(Outcome.HEALTHY).outcome == "healthy"
    assert town.store.busy_cities() == set()


def test_what_is_remembered_of_pages(town):
    site = {
        "/cal": calendar(entry("写真展", "12-01~01-31")),
        "/a": event("講座", "12-12", "01-09"),
        "/past": event("映画会", "12-12"),
        "/menu": b"menu",
        "/gone": GONE,
        "/down": FAILS,
        "/old": Moved("/a"),
    }
    town.crawl(site, today="12-20")
    town.crawl(site)
    pages = {url.removeprefix(HOST): page for url, page in town.fetch({}).memory().pages.items()}
    assert {path: page.next_day for path, page in pages.items() if page.held_events} == {
        "/cal": day("12-25"),
        "/a": day("01-09"),
        "/past": None,
    }
    menu = pages["/menu"]
    assert (menu.changed_at.day, menu.downloaded_at.day, menu.fetched_at.day) == (20, 20, 25)
    assert (pages["/gone"].times_gone, pages["/down"].failure, pages["/old"].moved_to) == (
        2,
        "HTTP 503",
        f"{HOST}/a",
    )


def test_bodies_links_and_the_trail_come_back_as_they_went_in(town):
    body = "<p>催し</p>".encode("cp932") * 1000
    run = town.store.start_run(CITY, Clock(day("12-25")))
    run.save_page(Fetch(HOST, body, "text/html", "cp932", etag="1", links={"links": [["/a", 0.5]]}))
    run.page_unchanged(HOST, downloaded=True, etag="2")
    run.save_trail({"frontier": ["/b"]})
    run.finish(Outcome.INTERRUPTED, "stopped", counts={"pages": 1}, unread={"/c": "scanned"})
    run = town.fetch({})
    assert (run.links_of(HOST), run.memory().trail) == ({"links": [["/a", 0.5]]}, {"frontier": ["/b"]})
    assert run.memory().pages[HOST].etag == "2"
    with town.store.read() as connection:
        assert load_page(connection, CITY, HOST) == Fetch(HOST, body, "text/html", "cp932")
        assert connection.exec_driver_sql("SELECT length(body) FROM snapshots").scalar() < len(body) / 10
    record = town.store.runs(CITY)[1]
    assert (record.reason, record.counts, record.unread) == ("stopped", {"pages": 1}, {"/c": "scanned"})


def test_text_that_a_database_refuses_is_mended(town):
    run = town.store.start_run(CITY, Clock(day("12-25")))
    odd = event("講座\x00'); --\ud800" + "".join(map(chr, range(0x4E00, 0x5E00))), "01-09", venue="\udfff")
    run.save_page(Fetch(HOST, b"x", etag="\x00"), Page(HOST, events=[odd]))
    run.finish(Outcome.HEALTHY, unread={"\ud800": "\x00"})
    assert town.only().name.startswith("講座\ufffd'); --\ufffd")


def test_plans(town):
    due = Clock(day("12-26")).now().replace(microsecond=0)
    town.store.follow([CITY, "281000"], {"start_url": HOST})
    town.store.unfollow(["281000"])
    town.store.follow([CITY])
    town.fetch({}).finish(Outcome.HEALTHY, due_at=due)
    assert town.store.plan(CITY) == CityPlan(
        CITY, True, due, {"start_url": HOST}, town.store.runs(CITY)[0].started_at
    )
    assert [plan.followed for plan in town.store.plans().values()] == [True, False]


def test_observations_that_are_read_back_count_as_those_kept_in_memory(town, monkeypatch):
    monkeypatch.setattr(runs, "_MOST_AT_HAND", 3)
    site = {f"/{page}": [event(f"講座{page}", "01-09"), event(f"教室{page}", "01-10")] for page in range(3)}
    town.crawl(site)
    assert {(each.name, each.url) for each in town.events()} == {
        (each.name, HOST + path) for path, events in site.items() for each in events
    }
