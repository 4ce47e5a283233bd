"""A correction stands until a page has newer word, and hides no news."""

from dataclasses import replace

import pytest

from municipal.records.changes import Effect
from municipal.records.events import Details
from municipal.records.occurrences import Kind, Status
from tests.store.test_commands import reread, run
from tests.support.stores import GONE, HOST, calendar, change, day, days_of, entry, event, notice, on

CLASS = event("工作教室", "01-16 10:00", venue="公民館")
COURSE = event("講座", "01-09 10:00", "01-16 10:00", "01-16 14:00", "01-23 10:00")
END_TIME = ("--date", "2027-01-16 10:00-12:00")


def correct(town, *words, **options):
    return run(town, "correct", town.only().id, *words, **options)


def in_review(town):
    return town.only().id in run(town, "events", "--review")


@pytest.mark.parametrize(
    ("words", "news", "expected"),
    [
        (END_TIME, {"/a": event("工作教室", "02-06 10:00", venue="公民館")}, ("公民館", "02-06 10:00")),
        (
            END_TIME,
            {"/a": event("工作教室", "02-06", moved_from=(day("01-16"),), venue="公民館")},
            ("公民館", "02-06 10:00"),
        ),
        (
            END_TIME,
            {"/n": notice(change(Effect.MOVED, name="工作教室", new_days=(on("02-06"),)))},
            ("公民館", "02-06 10:00"),
        ),
        (("--venue", "東公民館"), {"/a": replace(CLASS, venue="体育館")}, ("体育館", "01-16 10:00")),
        (
            ("--status", "scheduled"),
            {"/a": replace(CLASS, status=Status.CANCELLED)},
            ("公民館", "01-16 10:00 cancelled"),
        ),
    ],
)
def test_a_pages_later_word_wins_and_the_event_stays_listed_and_goes_to_review(town, words, news, expected):
    town.crawl({"/a": CLASS})
    correct(town, *words)
    assert not in_review(town)
    assert town.crawl(news, today="12-26").changed == 1
    town.crawl({"/cal": calendar(entry("工作教室", "01-16", link="/a"))}, today="12-27")
    found = town.only()
    assert (found.venue, *days_of(found)) == expected
    assert [(each.kind, each.url) for each in found.warnings] == [("overtaken", HOST + min(news))]
    assert in_review(town)
    assert found.id in run(town, "events")
    assert "overtaken" in run(town, "correct", "--list")
    correct(town, "--confirm")
    assert (town.only().venue, *days_of(town.only())) == expected
    assert not in_review(town)


def test_a_page_that_puts_off_a_corrected_day_is_believed_and_the_hours_stay(town):
    town.crawl({"/a": CLASS})
    correct(town, *END_TIME)
    town.crawl({"/a": replace(CLASS, status=Status.POSTPONED)})
    assert (town.only().status, days_of(town.only())) == ("postponed", ["01-16 10:00-12:00 postponed"])
    assert in_review(town)
    correct(town, "--confirm")
    assert not in_review(town)


def test_correcting_it_again_ends_the_warning(town):
    town.crawl({"/a": CLASS})
    correct(town, "--venue", "東公民館")
    town.crawl({"/a": replace(CLASS, venue="体育館")})
    correct(town, "--venue", "東公民館")
    town.crawl({"/a": replace(CLASS, venue="体育館", details=Details(fee="無料"))})
    assert (town.only().venue, town.only().warnings) == ("東公民館", ())


def test_what_is_no_news_overtakes_nothing(town):
    town.crawl({"/a": CLASS})
    correct(town, "--venue", "東公民館", "--status", "cancelled", *END_TIME)
    reread(town, {"/a": replace(CLASS, venue="公民館 和室")}, "12-25")
    for content in (
        replace(CLASS, venue=None),
        replace(CLASS, venue="東公民館"),
        GONE,
        GONE,
        replace(CLASS, venue="東公民館"),
    ):
        town.crawl({"/a": content})
        assert (town.only().venue, town.only().warnings) == ("東公民館", ())
    assert days_of(town.only()) == ["01-16 10:00-12:00 cancelled"]


def test_confirming_ends_the_warnings_so_far_and_not_later_ones(town):
    def unplaced(when):
        return {f"/{when}": notice(change(Effect.CANCELLED, when, name="工作教室", quote=when))}

    town.crawl({"/a": CLASS} | unplaced("01-17"))
    correct(town, "--confirm")
    assert not in_review(town)
    town.crawl(unplaced("01-18"))
    assert [each.text for each in town.only().warnings] == ["01-18"]
    correct(town, "--undo")
    assert len(town.only().warnings) == 2


@pytest.mark.parametrize("words", [["--reject"], ["--fee", "300円"]])
@pytest.mark.parametrize("listed", [False, True])
def test_an_event_that_is_renamed_and_moved_at_once_on_its_page_keeps_its_id(town, words, listed):
    town.crawl({"/a": CLASS} | ({"/cal": calendar(entry("工作教室", "01-16", link="/a"))} if listed else {}))
    correct(town, *words)
    before = town.only()
    town.crawl({"/a": event("木のおもちゃづくり", "02-06 13:00", venue="公民館")})
    after = town.only()
    assert (after.name, days_of(after)) == ("木のおもちゃづくり", ["02-06 13:00"])
    assert (after.id, after.rejected, after.details) == (before.id, before.rejected, before.details)


@pytest.mark.parametrize(
    "said", [event("花見", date_text="3月下旬"), calendar(entry("花見", on("03-01~04-30", kind=Kind.LISTED)))]
)
def test_an_event_with_no_day_is_confirmed_only_with_one(town, said):
    town.crawl({"/a": said})
    assert "--date" in correct(town, "--confirm", fails=True)
    correct(town, "--confirm", "--date", "2027-03-27")
    assert town.only().id in run(town, "events")
    correct(town, "--undo-field", "date")
    assert in_review(town)


def test_single_sittings_can_be_called_off_by_hand(town):
    town.crawl({"/a": COURSE})
    before = town.only().occurrences
    correct(town, "--date", "2027-01-16 10:00 中止")
    correct(town, "--date", "2027-01-23 延期")
    town.crawl({"/a": replace(COURSE, venue="公民館")})
    assert days_of(town.only()) == [
        "01-09 10:00",
        "01-16 10:00 cancelled",
        "01-16 14:00",
        "01-23 10:00 postponed",
    ]
    assert [each.id for each in town.only().occurrences] == [each.id for each in before]
    correct(town, "--undo-field", "date")
    assert town.only().occurrences == before


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        (["2027-01-16 10:00 中止"], ["01-16 10:00 cancelled"]),
        (["2027-01-16 中止", "2027-01-30T14:00"], ["01-16 cancelled", "01-30 14:00"]),
        (["１月９日（土）午後２時から４時まで"], ["01-09 14:00-16:00"]),
        (["2027年2月の第1・第3土曜日 10時"], ["02-06 10:00", "02-20 10:00"]),
    ],
)
def test_all_of_a_typed_date_is_understood(town, dates, expected):
    town.crawl({"/a": CLASS})
    correct(town, *(word for each in dates for word in ("--date", each)))
    assert days_of(town.only()) == expected


def test_events_that_turn_out_to_be_one_keep_the_corrections_of_both_with_their_notes(town):
    site = {"/cal": calendar(entry("親子で作ろう", "01-16", link="/a")), "/news": CLASS}
    town.crawl(site)
    for each, option in zip(town.events(), ("--office", "--organiser"), strict=True):
        run(town, "correct", each.id, option, "文化課", "--note", f"why {option}")
    before = sorted(line.partition(" ")[2] for line in run(town, "correct", "--list").splitlines())
    town.crawl(site | {"/a": CLASS}, today="12-26")
    after = run(town, "correct", town.only().id, "--list").splitlines()
    assert len(before) == 2
    assert sorted(line.partition(" ")[2] for line in after) == before
