"""Separate notices, from their HTML through the reader and into the store."""

import pytest

from tests.crawling.pages import html, notice, publish

PAGE, OTHER, NEWS = "/event/1.html", "/event/2.html", "/event/news.html"
WHEN = "2027年1月16日（土）午前10時～正午"
CLASS = notice("親子工作教室", WHEN)


def after(town, title, text, *, together, more=()):
    """The events once the notice is up, which the first crawl saw already if they are `together`."""
    pages = {PAGE: CLASS, **dict(more)}
    if not together:
        publish(town.site, pages)
        town.crawl()
    publish(town.site, pages | {NEWS: html(title, f"<p>{text}</p>")})
    town.crawl(today="2026-12-26")
    return sorted(town.rows("events", "--doubtful"), key=lambda row: row["url"])


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize(
    ("title", "text"),
    [
        (
            "令和8年度 公民館講座「親子工作教室」の中止について",
            "1月16日（土）の講座は、都合により中止します。",
        ),
        (
            "令和8年度 公民館講座「親子工作教室」の中止について",
            f'<a href="{PAGE}">この講座</a>は中止します。',
        ),
        ("工作教室の中止について", "工作教室は、講師の都合により中止します。"),
        ("親子工作教室の中止について", "1月16日の親子工作教室は中止します。払い戻しは市民会館で行います。"),
    ],
    ids=["longer name", "link", "shorter name and no day", "refund desk"],
)
def test_a_notice_cancels_the_one_event_that_it_means(town, title, text, together):
    [row] = after(town, title, text, together=together)
    assert (row["name"], row["venue"], row["status"]) == ("親子工作教室", "中央公民館", "cancelled")


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ("親子工作教室について", "会場を中央公民館から体育館に変更します。", ("体育館", "10:00")),
        (
            "親子工作教室の時間変更について",
            "親子工作教室は、10時から13時に変更します。",
            ("中央公民館", "13:00"),
        ),
        (
            "親子工作教室の時間変更",
            "1月16日の開始時刻を10時から13時に変更します。",
            ("中央公民館", "13:00"),
        ),
    ],
    ids=["venue", "hour", "hour and day"],
)
def test_a_notice_in_prose_gives_a_new_venue_or_hour(town, title, text, expected, together):
    [row] = after(town, title, text, together=together)
    [day] = row["occurrences"]
    assert (row["venue"], day["start_time"][:5], day["status"]) == (*expected, "scheduled")


def test_a_closed_hall_cancels_its_events_of_that_day(town):
    more = {OTHER: notice("映画会", WHEN, "文化ホール"), "/event/3.html": notice("落語会")}
    text = "中央公民館は1月16日を臨時休館とし、催しはすべて中止します。"
    rows = after(town, "臨時休館のお知らせ", text, together=False, more=more)
    assert [row["status"] for row in rows] == ["cancelled", "scheduled", "scheduled"]


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        ("親子工作教室は中止します。", 2),
        ("中央公民館の親子工作教室は、一部の回を中止します。", 1),
    ],
    ids=["two events", "no sitting"],
)
def test_news_that_cannot_be_placed_is_a_warning_with_its_link(town, site, text, warned):
    more = {OTHER: notice("親子工作教室", "2027年1月23日（土）午前10時～正午", "北公民館")}
    rows = after(town, "親子工作教室について", text, together=False, more=more)
    assert [row["status"] for row in rows] == ["scheduled"] * 2
    assert [[each["url"] for each in row["warnings"]] for row in rows[:warned]] == [[site.url(NEWS)]] * warned
    assert len(town.rows("events", "--review")) >= warned
    assert len(town.rows("events")) == 2


@pytest.mark.parametrize(
    ("link", "status"), [(f'<a href="{PAGE}">親子工作教室</a>', "scheduled"), ("", "cancelled")]
)
def test_a_mark_on_a_link_is_taken_back_only_by_a_link_without_it(town, site, link, status):
    found = []
    for line in (f'<a href="{PAGE}">【中止】親子工作教室</a>', link):
        publish(site, {PAGE: CLASS, NEWS: html("中央公民館", f"<h2>催し</h2><ul><li>{line}</li></ul>")})
        town.crawl()
        found += [row["status"] for row in town.rows("events")]
    assert found == ["cancelled", status]


@pytest.mark.parametrize(
    ("meanwhile", "again"),
    [
        (notice("【中止】親子工作教室", WHEN), CLASS),
        (CLASS, notice("親子工作教室", WHEN, more="<p>予定どおり開催します。</p>")),
    ],
    ids=["mark dropped", "words added"],
)
def test_a_mark_left_on_a_list_only_warns_once_the_page_is_on_again(town, site, meanwhile, again):
    marked = html("中央公民館", f'<h2>催し</h2><ul><li><a href="{PAGE}">【中止】親子工作教室</a></li></ul>')
    found = []
    for today, page in (("2026-12-25", meanwhile), ("2026-12-26", again)):
        publish(site, {PAGE: page, NEWS: marked})
        town.crawl(today=today)
        found += [(row["status"], [each["url"] for each in row["warnings"]]) for row in town.rows("events")]
    assert found == [("cancelled", []), ("scheduled", [site.url(NEWS)])]
