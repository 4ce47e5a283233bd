"""Changes that a page states about events that are not on it."""

from dataclasses import replace
from datetime import time

import pytest

from municipal.records.changes import Effect, EventWarning, TimeOfDay
from municipal.records.events import Page, Quote
from municipal.records.occurrences import Status
from tests.support.notices import lines, read
from tests.support.stores import GONE, HOST, as_link, calendar, change, day, days_of, entry, event, notice, on

NAME = "親子工作教室"
CLASS = event(NAME, "01-16 10:00", venue="中央公民館")
COURSE = event(NAME, "01-09", "01-16", "01-23", venue="中央公民館")
WARNING = (EventWarning("お知らせの文", f"{HOST}/notice"),)
ORDERS = pytest.mark.parametrize("order", [["/a", "/notice"], ["/notice", "/a"], ["/a /notice"]])


def off(*days, name=NAME, **more):
    return change(Effect.CANCELLED, *days, name=name, **more)


def crawl_in(order, town, site):
    for paths in order:
        town.crawl({path: site[path] for path in paths.split()})


def states(town):
    return [(each.venue, days_of(each), each.warnings) for each in town.events()]


@ORDERS
@pytest.mark.parametrize(
    ("stated", "venue", "days"),
    [
        (off("01-16"), "中央公民館", ["01-16 10:00 cancelled"]),
        (off(name="工作教室"), "中央公民館", ["01-16 10:00 cancelled"]),
        (off(name=f"令和8年度 公民館講座「{NAME}」"), "中央公民館", ["01-16 10:00 cancelled"]),
        (off(name=None, link="/a"), "中央公民館", ["01-16 10:00 cancelled"]),
        (off("01-16", name=None, venue="中央公民館"), "中央公民館", ["01-16 10:00 cancelled"]),
        (change(Effect.POSTPONED, name=NAME), "中央公民館", ["01-16 10:00 postponed"]),
        (change(Effect.MOVED, "01-16", name=NAME, new_days=(on("02-06"),)), "中央公民館", ["02-06 10:00"]),
        (change(Effect.MOVED, name=NAME, new_days=(on("02-06"),)), "中央公民館", ["02-06 10:00"]),
        (
            change(Effect.NEW_VENUE, name=NAME, venue="中央公民館", new_venue="体育館"),
            "体育館",
            ["01-16 10:00"],
        ),
        (
            change(Effect.NEW_HOURS, "01-16", name=NAME, sittings={"hour": time(10)}, new_start=time(13)),
            "中央公民館",
            ["01-16 13:00"],
        ),
    ],
)
def test_a_change_reaches_its_event_whichever_page_comes_first(town, order, stated, venue, days):
    crawl_in(order, town, {"/a": CLASS, "/notice": notice(stated)})
    found = town.only()
    assert states(town) == [(venue, days, ())]
    assert (found.name, found.url, found.sources) == (NAME, f"{HOST}/a", (f"{HOST}/a", f"{HOST}/notice"))
    town.news()
    for _ in range(3):
        town.crawl({"/a": [CLASS], "/notice": GONE}, today="12-26")
    assert (town.only(), town.news()) == (found, [])


@ORDERS
@pytest.mark.parametrize(
    ("title", "body"),
    [
        (
            f"令和8年度 公民館講座「{NAME}」の中止について",
            ["1月16日（土）の講座は、講師の都合により中止します。"],
        ),
        (
            f"公民館講座「{NAME}」の中止について",
            [f"1月16日（土）の<a href='{HOST}/a'>{NAME}</a>は中止します。"],
        ),
        ("工作教室の中止について", ["講師の都合により、工作教室は中止します。"]),
        (f"{NAME}の中止について", [f"1月16日（土）の{NAME}は中止します。", "払い戻しは市民会館で行います。"]),
    ],
)
def test_notices_as_the_reader_gives_them(town, order, title, body):
    crawl_in(order, town, {"/a": CLASS, "/notice": read(title, lines(*body))})
    assert (states(town), town.only().name) == ([("中央公民館", ["01-16 10:00 cancelled"], ())], NAME)


def test_a_closed_hall_cancels_its_events_of_that_day_and_no_others(town):
    show = event("写真展", "01-15~01-17", venue="中央公民館 ロビー")
    town.crawl({"/a": COURSE, "/b": show, "/c": event("映画会", "01-16", venue="北公民館")})
    closure = Page("", "臨時休館", not_event="closure", changes=[off("01-16", name=None, venue="中央公民館")])
    town.crawl({"/notice": closure})
    town.crawl({"/d": event("落語会", "01-16", venue="中央公民館")})
    assert {each.name: days_of(each) for each in town.events()} == {
        NAME: ["01-09", "01-16 cancelled", "01-23"],
        "写真展": ["01-15", "01-16 cancelled", "01-17"],
        "映画会": ["01-16"],
        "落語会": ["01-16 cancelled"],
    }


@ORDERS
@pytest.mark.parametrize(
    "stated",
    [
        off("01-17"),
        off("01-16", venue="市民会館"),
        off("01-16", sittings={"time_of_day": TimeOfDay.AFTERNOON}),
        off("01-16", name=f"{NAME}の作品発表"),
        off("01-16", name="たこあげ", link="/a"),
        off("01-16", name=None),
        off(name=None, venue="中央公民館"),
        off("01-16", name=None, venue="中央公民館 調理室"),
        change(Effect.NEW_HOURS, name=NAME),
    ],
)
def test_what_cannot_be_placed_is_a_warning_on_a_listed_event(town, order, stated):
    crawl_in(order, town, {"/a": CLASS, "/notice": notice(stated)})
    assert states(town) == [("中央公民館", ["01-16 10:00"], WARNING)]
    assert not town.only().doubtful


@pytest.mark.parametrize(
    "page",
    [
        notice(off("01-16", name="親子料理教室")),
        notice(off("12-19")),
        notice(off("01-17", name=None, venue="中央公民館")),
        notice(change(Effect.REINSTATED, "01-16", venue="中央公民館")),
        replace(notice(off(link="/a")), page_date=day("2025-12-01")),
        event(NAME, "01-16 10:00", venue="北公民館", status=Status.CANCELLED),
    ],
)
def test_news_of_something_else_leaves_the_event_alone(town, page):
    town.crawl({"/a": CLASS, "/notice": page})
    assert ("中央公民館", ["01-16 10:00"], ()) in states(town)


@pytest.mark.parametrize("days", [["01-16"], []])
def test_two_that_it_may_mean_are_both_warned_until_it_is_clear(town, days):
    town.crawl({"/a": CLASS, "/b": replace(CLASS, venue="北公民館")})
    town.news()
    town.crawl({"/notice": notice(off(*days))})
    assert states(town) == [(venue, ["01-16 10:00"], WARNING) for venue in ("中央公民館", "北公民館")]
    assert [list(each.fields) for each in town.news()] == [["warnings"]] * 2


def test_it_may_name_several_days_of_a_series_that_are_stored_apart(town):
    town.crawl(
        {f"/{each}": event("おはなし会", each, venue="図書館") for each in ("01-09", "01-16", "01-23")}
    )
    town.crawl({"/notice": notice(off("01-09", "01-23", name="おはなし会"))})
    assert [each.status for each in town.events()] == ["cancelled", "scheduled", "cancelled"]


def test_a_numbered_name_does_not_cancel_a_whole_course(town):
    town.crawl({"/a": COURSE, "/notice": notice(off(name=f"第2回 {NAME}"))})
    assert states(town) == [("中央公民館", ["01-09", "01-16", "01-23"], WARNING)]


def test_news_of_no_day_spares_the_days_that_were_over(town):
    town.crawl({"/a": COURSE})
    town.crawl({"/notice": notice(off())}, today="01-12")
    assert days_of(town.only()) == ["01-09", "01-16 cancelled", "01-23 cancelled"]


def test_a_story_of_notices_is_followed_in_order(town):
    town.crawl({"/a": CLASS, "/cal": calendar(entry(NAME, "01-16", link="/a"))})
    before = town.only().occurrences[0].id
    story = [
        (change(Effect.POSTPONED, "01-16", name=NAME), "01-16 10:00 postponed"),
        (change(Effect.MOVED, "01-16", name=NAME, new_days=(on("02-06"),)), "02-06 10:00"),
        (off("02-06"), "02-06 10:00 cancelled"),
        (change(Effect.REINSTATED, "02-06", name=NAME), "02-06 10:00"),
    ]
    for number, (stated, expected) in enumerate(story, 1):
        town.crawl({f"/notice{number}": notice(stated)}, today=f"01-0{number}")
        assert (states(town), town.only().occurrences[0].id) == ([("中央公民館", [expected], ())], before)


def test_a_page_that_changes_its_hours_does_not_undo_a_new_venue(town):
    town.crawl({"/a": CLASS, "/notice": notice(change(Effect.NEW_VENUE, name=NAME, new_venue="体育館"))})
    town.crawl({"/a": event(NAME, "01-16 11:00", venue="中央公民館")}, today="12-27")
    assert states(town) == [("体育館", ["01-16 11:00"], ())]


def test_a_page_that_catches_up_with_a_notice_changes_nothing(town):
    moved = change(Effect.MOVED, "01-16", name=NAME, new_days=(on("02-06"),))
    town.crawl({"/a": CLASS, "/notice": notice(moved)})
    town.news()
    town.crawl({"/a": event(NAME, "02-06 10:00", venue="中央公民館")}, today="12-27")
    assert (states(town), town.news()) == ([("中央公民館", ["02-06 10:00"], ())], [])


@pytest.mark.parametrize("path", ["/a", "/notice"])
def test_a_notice_in_place_of_the_page_cancels_the_event(town, path):
    town.crawl({"/a": CLASS})
    for _ in range(3):
        town.crawl({"/a": GONE, path: notice(off())})
        assert states(town) == [("中央公民館", ["01-16 10:00 cancelled"], ())]
    town.crawl({path: CLASS}, today="12-27")
    assert town.only().status == "scheduled"


def test_a_standing_page_of_notices_takes_none_back(town):
    town.crawl({"/a": COURSE, "/notice": notice(off("01-09"))})
    town.crawl({"/notice": notice(off("01-23"))}, today="12-27")
    assert days_of(town.only()) == ["01-09 cancelled", "01-16", "01-23 cancelled"]


def test_a_change_in_every_side_bar_counts_once_and_spares_the_pages_own_events(town):
    others = {
        f"/{name}": Page("", events=[event(name, "01-16")], changes=[off()])
        for name in ("映画会", "大人の親子工作教室")
    }
    town.crawl({"/a": CLASS} | others)
    assert [(each.name, len(each.sources)) for each in town.events() if each.status != "scheduled"] == [
        (NAME, 2)
    ]
    assert not any(each.warnings for each in town.events())


def test_a_warning_from_the_events_own_page_is_kept_and_goes_with_its_words(town):
    town.crawl({"/a": replace(CLASS, warnings=WARNING), "/cal": calendar(entry(NAME, "01-16", link="/a"))})
    assert town.only().warnings == WARNING
    town.crawl({"/a": CLASS})
    assert town.only().warnings == ()


def test_the_notices_words_join_the_evidence(town):
    town.crawl({"/a": CLASS, "/notice": notice(off(segment=7))})
    assert town.only().evidence == (Quote("status", "お知らせの文"),)


def test_a_page_that_changed_one_event_does_not_tip_its_next_notice_that_way(town):
    first = off("01-09", venue="中央公民館")
    town.crawl({"/a": COURSE, "/b": replace(COURSE, venue="北公民館"), "/notice": notice(first)})
    town.crawl({"/notice": notice(first, off("01-23"))}, today="12-27")
    assert states(town) == [
        ("中央公民館", ["01-09 cancelled", "01-16", "01-23"], WARNING),
        ("北公民館", ["01-09", "01-16", "01-23"], WARNING),
    ]


def test_an_event_that_turns_up_after_its_hall_called_off_the_day_is_only_warned(town):
    town.crawl({"/notice": notice(change(Effect.CANCELLED, "01-16", venue="中央公民館"))})
    town.crawl({"/a": CLASS}, today="12-28")
    assert (town.only().status, len(town.only().warnings)) == ("scheduled", 1)


@pytest.mark.parametrize("days", [(), ("01-16",)])
@pytest.mark.parametrize("stated", [False, True])
def test_a_later_link_to_the_notice_of_a_new_day_postpones_nothing(town, days, stated):
    record = event(NAME, "02-06", moved_from=(day("01-16"),))
    moved = notice(change(Effect.MOVED, "01-16", name=NAME, new_days=(on("02-06"),))) if stated else record
    site = {"/a": CLASS, "/notice": moved}
    town.crawl(site)
    headline = as_link(change(Effect.POSTPONED, *days, name=NAME, link="/notice"))
    town.crawl(site | {"/": notice(headline)}, today="12-27")
    assert states(town) == [("中央公民館", ["02-06 10:00"], ())]


@pytest.mark.parametrize("days", [(), ("01-16",)])
@pytest.mark.parametrize(
    "called_off",
    [notice(off("01-16")), event(NAME, status=Status.CANCELLED), replace(CLASS, status=Status.CANCELLED)],
)
def test_a_later_link_to_a_cancellation_does_not_undo_its_withdrawal(town, days, called_off):
    town.crawl({"/a": CLASS})
    town.crawl({"/notice": called_off}, today="12-26")
    town.crawl({"/again": notice(change(Effect.REINSTATED, "01-16", name=NAME))}, today="12-27")
    town.crawl({"/": notice(as_link(off(*days, link="/notice")))}, today="12-28")
    assert states(town) == [("中央公民館", ["01-16 10:00"], ())]


def test_a_later_link_to_a_withdrawal_does_not_undo_a_cancellation(town):
    back = change(Effect.REINSTATED, "01-16", name=NAME)
    town.crawl({"/a": CLASS, "/again": notice(back)})
    town.crawl({"/notice": notice(off("01-16"))}, today="12-27")
    town.crawl({"/": notice(as_link(change(Effect.REINSTATED, name=NAME, link="/again")))}, today="12-28")
    assert town.only().status == "cancelled"


@pytest.mark.parametrize("stated", [off(link="/notice"), as_link(off(link="/notice"))])
def test_a_link_to_the_notice_of_one_day_does_not_cancel_the_course(town, stated):
    town.crawl({"/a": COURSE, "/notice": notice(off("01-16")), "/": notice(stated)})
    assert days_of(town.only()) == ["01-09", "01-16 cancelled", "01-23"]


@pytest.mark.parametrize(
    ("site", "link"),
    [
        ({"/a": CLASS}, "/a"),
        ({"/a": CLASS}, "/unread"),
        ({"/a": event(NAME, "01-16", moved_from=(day("01-09"),))}, "/a"),
        ({"/a": event(NAME, on("01-09", status=Status.CANCELLED), "01-16")}, "/a"),
        ({"/a": CLASS, "/notice": notice(change(Effect.POSTPONED, name=NAME))}, "/notice"),
        (
            {"/a": CLASS, "/notice": notice(change(Effect.NEW_VENUE, name=NAME, new_venue="体育館"))},
            "/notice",
        ),
    ],
)
def test_a_link_marked_as_off_cancels_while_its_page_does_not_say_so(town, site, link):
    town.crawl({"/a": CLASS})
    town.crawl(site, today="12-26")
    town.crawl({"/": notice(as_link(off(link=link, quote=f"【中止】{NAME}")))}, today="12-27")
    assert town.only().status == "cancelled"


@pytest.mark.parametrize(
    ("days", "last", "warnings"), [(["01-23"], "01-23 cancelled", ()), ([], "01-23", ("お知らせの文",))]
)
def test_later_news_beyond_the_notice_that_it_links_to_is_not_lost(town, days, last, warnings):
    town.crawl({"/a": COURSE, "/notice": notice(off("01-16"))})
    town.crawl({"/later": notice(off(*days, link="/notice"))}, today="12-27")
    for _ in range(2):
        assert days_of(town.only()) == ["01-09", "01-16 cancelled", last]
        assert tuple(each.text for each in town.only().warnings) == warnings
        town.crawl({"/cal": calendar(entry(NAME, "01-09", link="/a"))}, today="12-28")


def test_a_second_move_counts_though_it_links_to_the_first(town):
    town.crawl({"/a": CLASS, "/notice": notice(change(Effect.MOVED, name=NAME, new_days=(on("02-06"),)))})
    again = change(Effect.MOVED, name=NAME, link="/notice", new_days=(on("02-13"),))
    town.crawl({"/later": notice(again)}, today="12-27")
    assert days_of(town.only()) == ["02-13 10:00"]


def test_two_notices_that_link_to_each_other_still_cancel(town):
    town.crawl({"/a": CLASS, "/b": notice(off(link="/c")), "/c": notice(off(link="/b"))})
    assert town.only().status == "cancelled"


MOVED = event(NAME, "02-06 10:00", venue="中央公民館", moved_from=(day("01-16"),))
BACK = change(Effect.REINSTATED, "01-16", name=NAME)


def crawl_daily(town, *sites):
    for number, site in enumerate(sites, 1):
        town.crawl(site, today=f"01-0{number}")


@ORDERS
@pytest.mark.parametrize("stated", [off("02-06"), off("02-06", name=None, venue="中央公民館")])
def test_a_cancellation_reaches_an_event_that_was_first_seen_moved(town, order, stated):
    crawl_in(order, town, {"/a": MOVED, "/notice": notice(stated)})
    assert states(town) == [("中央公民館", ["02-06 10:00 cancelled"], ())]


@pytest.mark.parametrize("stated", [off(), as_link(off(link="/a"))])
@pytest.mark.parametrize(
    ("today", "expected", "warnings"),
    [("12-26", "02-06 10:00 cancelled", ()), ("12-25", "02-06 10:00", WARNING)],
)
def test_a_cancellation_of_no_day_counts_after_a_move_and_warns_beside_it(
    town, stated, today, expected, warnings
):
    town.crawl({"/a": MOVED})
    town.crawl({"/notice": notice(stated)}, today=today)
    assert states(town) == [("中央公民館", [expected], warnings)]


def test_an_event_that_was_first_seen_moved_follows_its_notices_under_one_id(town):
    town.crawl({"/a": MOVED})
    before = town.only().id
    story = [
        (notice(change(Effect.MOVED, "02-06", name=NAME, new_days=(on("02-13"),))), "02-13 10:00"),
        (event("工作教室", "02-13", status=Status.CANCELLED), "02-13 10:00 cancelled"),
        (notice(change(Effect.REINSTATED, "02-13", name=NAME)), "02-13 10:00"),
    ]
    for number, (page, expected) in enumerate(story, 1):
        town.crawl({f"/notice{number}": page}, today=f"01-0{number}")
        assert (states(town), town.only().id) == ([("中央公民館", [expected], ())], before)


def test_an_event_that_was_first_seen_cancelled_can_be_reinstated(town):
    crawl_daily(town, {"/a": replace(CLASS, status=Status.CANCELLED)}, {"/again": notice(BACK)})
    assert (days_of(town.only()), [each.url for each in town.only().warnings]) == (
        ["01-16 10:00"],
        [f"{HOST}/a"],
    )


def test_an_event_that_was_first_seen_moved_is_as_likely_meant_as_its_namesake(town):
    crawl_daily(town, {"/a": MOVED, "/b": event(NAME, "02-06", venue="北公民館")}, {"/notice": notice(off())})
    assert [(each.status, each.warnings) for each in town.events()] == [("scheduled", WARNING)] * 2


def test_an_event_that_was_first_seen_moved_stays_cancelled_when_a_namesake_turns_up(town):
    crawl_daily(
        town, {"/a": MOVED}, {"/notice": notice(off())}, {"/b": event(NAME, "02-06", venue="北公民館")}
    )
    assert {each.venue: each.status for each in town.events()} == {
        "中央公民館": "cancelled",
        "北公民館": "scheduled",
    }


def test_a_cancellation_of_the_new_day_may_be_read_before_the_move(town):
    moved = change(Effect.MOVED, "01-16", name=NAME, new_days=(on("02-06"),))
    called_off = Page("", page_date=day("12-20"), events=[event(NAME, "02-06", status=Status.CANCELLED)])
    town.crawl({"/a": CLASS, "/off": called_off, "/notice": notice(moved)})
    assert town.only().status == "cancelled" or town.only().warnings


@pytest.mark.parametrize("days", [(), ("01-16",)])
def test_a_second_cancellation_counts_though_its_sentence_links_to_the_first(town, days):
    first, second = notice(off("01-16")), notice(off(*days, link="/notice"))
    crawl_daily(town, {"/a": CLASS}, {"/notice": first}, {"/again": notice(BACK)}, {"/second": second})
    assert states(town) == [("中央公民館", ["01-16 10:00 cancelled"], ())]


@pytest.mark.parametrize(
    ("days", "expected", "warnings"),
    [(["02-06"], "02-06 10:00 postponed", 0), (["01-16"], "02-06 10:00", 0), ([], "02-06 10:00", 1)],
)
def test_a_sentence_that_links_to_a_move_postpones_only_the_new_day(town, days, expected, warnings):
    later = notice(change(Effect.POSTPONED, *days, name=NAME, link="/notice"))
    crawl_daily(town, {"/a": CLASS}, {"/notice": MOVED}, {"/later": later})
    assert (days_of(town.only()), len(town.only().warnings)) == ([expected], warnings)


def test_a_standing_page_may_cancel_again_in_the_same_words(town):
    called_off = {"/notice": notice(off("01-16"))}
    crawl_daily(town, {"/a": CLASS}, called_off, {"/notice": notice(BACK)}, called_off)
    assert states(town) == [("中央公民館", ["01-16 10:00 cancelled"], ())]


def test_the_same_words_on_a_new_page_after_a_reinstatement_are_a_warning(town):
    called_off = notice(off("01-16"))
    crawl_daily(
        town, {"/a": CLASS}, {"/first": called_off}, {"/again": notice(BACK)}, {"/notice": called_off}
    )
    assert states(town) == [("中央公民館", ["01-16 10:00"], WARNING)]


def test_a_reinstated_event_is_warned_while_its_own_page_says_that_it_is_off(town):
    crawl_daily(
        town, {"/a": CLASS}, {"/a": replace(CLASS, status=Status.CANCELLED)}, {"/again": notice(BACK)}
    )
    assert (town.only().status, [each.url for each in town.only().warnings]) == ("scheduled", [f"{HOST}/a"])
    town.crawl({"/a": CLASS}, today="01-05")
    assert states(town) == [("中央公民館", ["01-16 10:00"], ())]


def test_a_record_of_no_day_beside_a_move_stays_with_the_event_that_it_warns(town):
    town.crawl({"/a": MOVED, "/notice": event(NAME, status=Status.CANCELLED)})
    before = town.only()
    town.crawl({"/b": event(NAME, "01-30", venue="北公民館")}, today="12-26")
    assert [each.url for each in before.warnings] == [f"{HOST}/notice"]
    assert [each.warnings for each in town.events() if each.id == before.id] == [before.warnings]


MARKED = f"【中止】{NAME}"
LINK_MARK = notice(as_link(off(link="/a", quote=MARKED)))
_OFF_AND_ON = (Status.CANCELLED, Status.SCHEDULED)


@pytest.mark.parametrize(
    ("marked", "unmarked"),
    [
        (LINK_MARK, f"<a href='/a'>{NAME}</a>".encode()),
        [calendar(entry(NAME, "01-16", link="/a", status=each)) for each in _OFF_AND_ON],
        [event(NAME, "01-16", link="/a", status=each) for each in _OFF_AND_ON],
    ],
    ids=["link", "calendar", "row"],
)
def test_a_reinstated_event_is_warned_while_a_list_marks_it_as_off(town, marked, unmarked):
    crawl_daily(town, {"/a": CLASS}, {"/list": marked}, {"/again": notice(BACK)})
    assert (town.only().status, [each.url for each in town.only().warnings]) == (
        "scheduled",
        [f"{HOST}/list"],
    )
    town.crawl({"/list": unmarked}, today="01-05")
    assert states(town) == [("中央公民館", ["01-16 10:00"], ())]


@pytest.mark.parametrize("old_days", [(), ("01-16",)])
@pytest.mark.parametrize(("marked_first", "warnings"), [(True, []), (False, [MARKED])])
def test_a_list_that_is_marked_after_a_move_warns_though_the_page_had_said_so(
    town, old_days, marked_first, warnings
):
    moved = notice(change(Effect.MOVED, *old_days, name=NAME, new_days=(on("02-06"),)))
    news = [{"/list": LINK_MARK}, {"/notice": moved}][:: 1 if marked_first else -1]
    crawl_daily(town, {"/a": CLASS}, {"/a": replace(CLASS, status=Status.CANCELLED)}, *news)
    assert (days_of(town.only()), [each.text for each in town.only().warnings]) == (["02-06 10:00"], warnings)


@pytest.mark.parametrize(("today", "warnings"), [("12-26", 0), ("12-27", 1)])
def test_a_calendar_that_marks_the_old_day_warns_only_if_it_does_so_after_the_move(town, today, warnings):
    town.crawl({"/a": CLASS})
    town.crawl({"/notice": MOVED}, today="12-26")
    town.crawl({"/cal": calendar(entry(NAME, "01-16", link="/a", status=Status.CANCELLED))}, today=today)
    assert (days_of(town.only()), len(town.only().warnings)) == (["02-06 10:00"], warnings)


CALLED_OFF = replace(CLASS, status=Status.CANCELLED)
AS_PLANNED = replace(CLASS, evidence=(Quote("status", "予定どおり開催します"),))
STALE_NEWS = pytest.mark.parametrize(
    "stale",
    [
        LINK_MARK,
        calendar(entry(NAME, "01-16", link="/a", status=Status.CANCELLED)),
        event(NAME, "01-16", link="/a", status=Status.CANCELLED),
        notice(off("01-16")),
    ],
    ids=["link", "calendar", "row", "notice"],
)


def warned_by(town):
    return days_of(town.only()), [each.url.removeprefix(HOST) for each in town.only().warnings]


@STALE_NEWS
@pytest.mark.parametrize(("meanwhile", "again"), [(CALLED_OFF, CLASS), (CLASS, AS_PLANNED)])
def test_an_event_that_its_own_page_puts_on_again_is_only_warned_by_older_news(town, stale, meanwhile, again):
    crawl_daily(town, {"/a": CLASS}, {"/a": meanwhile, "/list": stale}, {"/a": again})
    assert warned_by(town) == (["01-16 10:00"], ["/list"])
    town.crawl({"/a": replace(again, confidence=0.9)}, today="01-04")
    assert warned_by(town) == (["01-16 10:00"], ["/list"])
    town.crawl({"/a": CALLED_OFF}, today="01-05")
    assert warned_by(town) == (["01-16 10:00 cancelled"], [])


@STALE_NEWS
def test_news_after_a_page_has_put_its_event_on_again_cancels_it(town, stale):
    crawl_daily(town, {"/a": CALLED_OFF}, {"/a": AS_PLANNED}, {"/list": stale})
    assert warned_by(town) == (["01-16 10:00 cancelled"], [])


@STALE_NEWS
def test_a_page_that_says_it_is_on_beside_a_cancellation_is_its_warning(town, stale):
    town.crawl({"/a": AS_PLANNED, "/list": stale})
    assert warned_by(town) == (["01-16 10:00 cancelled"], ["/a"])


def test_a_course_that_puts_one_day_on_again_takes_back_no_other(town):
    marked = event(NAME, "01-09", on("01-16", status=Status.CANCELLED), "01-23", venue="中央公民館")
    listed = calendar(entry(NAME, "01-16", link="/a", status=Status.CANCELLED))
    crawl_daily(town, {"/a": marked, "/list": listed, "/notice": notice(off("01-23"))}, {"/a": COURSE})
    assert warned_by(town) == (["01-09", "01-16", "01-23 cancelled"], ["/list"])
