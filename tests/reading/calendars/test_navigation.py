# ruff: noqa: E501  (a sample reads best on one line)
from datetime import date

import pytest

from municipal.reading.calendars import current_address
from tests.support.calendars import FETCHED, HOME, days_by_path, links, page, read

FEBRUARY = date(2027, 2, 1)
JANUARY_ROWS = "<h2>2027年1月</h2><table><tr><th>9日(土)<td><a href=/e/1.html>工作教室</a></table>"


@pytest.mark.parametrize(
    ("controls", "following"),
    [
        ("<a href=?m=prev>前の月</a><a href=?m=next>次の月 &gt;&gt;</a>", "/p/index.html?m=next"),
        (
            "<a href=202612.html>12月</a><a href=202702.html>2月</a><a href=202703.html>3月</a>",
            "/p/202702.html",
        ),
        ("<a href=dec.html>12月</a><a href=feb.html>2月</a>", "/p/feb.html"),
        ("<nav><a href=/c/2026/12/>«</a><a href=/c/2027/02/>»</a></nav>", "/c/2027/02/"),
        ("<a href=/c?id=77><img alt=翌月を見る></a>", "/c?id=77"),
        ("<map><area href=/c?id=78 alt=翌月></map>", "/c?id=78"),
        ("<a href=?d=2027-02-03>3</a><a href=?d=2027-02-01>令和9年2月</a>", "/p/index.html?d=2027-02-01"),
        ("<li class=next><a href=/c/b.html></a>", "/c/b.html"),
    ],
)
def test_the_next_month_as_linked(controls, following):
    found = read(page(controls + JANUARY_ROWS))
    assert (found.month, found.next_url) == (date(2027, 1, 1), HOME + following)
    assert links(found) == [("next_month", following, FEBRUARY)]


@pytest.mark.parametrize(
    ("path", "controls", "following"),
    [
        (
            "/calendar/",
            "<div class=cal_event_box></div><button>来月</button>",
            "/calendar/index.php?y=2027&m=2&d=1&dsp=1",
        ),
        ("/calendar/index.php?y=2027&m=1&d=9&dsp=1", "", "/calendar/index.php?y=2027&m=2&d=1&dsp=1"),
        ("/cal.php?mode=list&year=2027&month=1", "", "/cal.php?mode=list&year=2027&month=2"),
        (
            "/event2/event_list.php?ev=2&mon=202701&page=3",
            "",
            "/event2/event_list.php?ev=2&mon=202702&page=1",
        ),
        ("/cgi-evt/event.cgi", "", "/cgi-evt/event.cgi?year=2027&month=2"),
        ("/events/index.cfm/view.1.-.-.html", "", "/events/index.cfm/view.1.202702.-.html"),
        ("/event/2027/01/", "", "/event/2027/02/"),
        ("/calendar/202701/", "", "/calendar/202702/"),
        ("/c?ym=2027-01", "<button>翌月</button>", "/c?ym=2027-02"),
        ("/c", "<button onclick=\"location.href='/c?ym=202702'\">翌月</button>", "/c?ym=202702"),
        (
            "/c",
            "<select><option value=/c/202701.html>1月<option value=/c/202702.html>2月</select>",
            "/c/202702.html",
        ),
        (
            "/c",
            "<form><input type=hidden name=year value=2027><select name=month><option>1<option>2</select></form>",
            "/c?year=2027&month=2",
        ),
    ],
)
def test_the_next_month_is_computed_where_nothing_links_it(path, controls, following):
    found = read(page(controls + JANUARY_ROWS), path)
    assert found.next_url is None
    assert links(found) == [("next_month", following, FEBRUARY)]


def test_a_site_that_ignores_the_month_asked_for():
    found = read(page(JANUARY_ROWS), "/cal.php?year=2027&month=3")
    assert (found.month, days_by_path(found), found.links) == (date(2027, 1, 1), {"/e/1.html": ["01-09"]}, [])


def test_static_months_end_with_their_links():
    assert read(page(JANUARY_ROWS), "/event/calendar/list_calendar202701.html").links == []


def test_an_empty_month_still_leads_on():
    found = read(
        page("<h2>2027年1月</h2><p>イベントはありません。</p><a href=?ym=202702>次月</a>"), crawling=True
    )
    assert found.family and not found.entries
    assert links(found) == [("next_month", "/p/index.html?ym=202702", FEBRUARY)]


@pytest.mark.parametrize(
    "pager",
    [
        "<a href=?page=1>前へ</a><a href=?page=3>次へ</a>",
        "<a href=?page=1>1</a> 2 <a href=?page=3>3</a>",
        "<a href=?page=3>次の20件</a>",
    ],
)
def test_the_rest_of_a_month_comes_before_the_next(pager):
    found = read(page(f"{JANUARY_ROWS}{pager}<a href=?ym=202702>翌月</a>"), "/c?page=2")
    assert found.next_url == f"{HOME}/c?page=3"
    assert [link[:2] for link in links(found)] == [("next_page", "/c?page=3"), ("next_month", "/c?ym=202702")]


def day_row(day, count, more=""):
    events = "".join(f"<li><a href=/e/{day}-{n}.html>第{n}教室</a>" for n in range(count))
    return f"<tr><td><a href=?type=3&year=2027&month=1&day={day}>{day}日</a><td><ul>{events}</ul>{more.format(day)}"


@pytest.mark.parametrize(
    ("count", "more"),
    [(2, "<a href=?type=3&year=2027&month=1&day={}>他3件</a>"), (5, "")],
    ids=["is", "may be"],
)
def test_only_a_day_that_is_cut_short_needs_its_page(count, more):
    rows = f"<h2>2027年1月</h2><table>{day_row(8, 1)}{day_row(9, count, more)}</table>"
    found = read(page(rows), "/cgi-bin/event_cal_multi/calendar.cgi?type=2")
    assert [link.day for link in found.links if link.kind == "day_page"] == [date(2027, 1, 9)]
    assert len(found.entries) == count + 1


def test_a_grid_of_bare_day_links():
    head = "".join(f"<th>{name}" for name in "日月火水木金土")
    cells = (
        "<td>3<td>4<td><a href=/d/20270105.html>5</a><td>6<td>7<td>8<td>9<br><a href=/d/9><img alt=あり></a>"
    )
    found = read(page(f"<h2>2027年1月</h2><table><tr>{head}<tr>{cells}</table>"))
    assert links(found) == [
        ("day_page", "/d/20270105.html", date(2027, 1, 5)),
        ("day_page", "/d/9", date(2027, 1, 9)),
    ]


def test_a_day_page_keeps_the_ranges_that_it_states():
    items = "<li><a href=/e/1.html>写真展 2026年12月1日（火曜日） ～ 2027年1月31日（日曜日）</a><li><a href=/e/2.html#ev2>朝市</a>"
    found = read(page(f"<h2>2026年12月25日（金曜日）のイベント</h2><ul>{items}</ul>"))
    assert days_by_path(found) == {"/e/1.html": ["12-01/01-31"], "/e/2.html#ev2": ["12-25"]}


@pytest.mark.parametrize(
    ("content", "family", "file"),
    [
        ("<script>event_data_files.push('./event_d.js');</script>", "event_js", "/p/event_d.js"),
        ("<script src=/event.js></script><script src=/js/event.js></script>", "event_js", "/event.js"),
        ("<script>$.getJSON('/calendar.json', draw)</script>", "calendar_json", "/calendar.json"),
        ("<div id=calendar data-url=/api/events.json></div>", "script", "/api/events.json"),
        ("<div id=calendar></div><script src=a.js></script><a href=/all.ics>iCal</a>", "script", "/all.ics"),
    ],
)
def test_a_script_calendar_names_its_data_file(content, family, file):
    found = read(page(content))
    assert (found.family, found.unread, links(found)) == (family, None, [("data_file", file, None)])


def test_data_inside_the_page():
    script = "new Calendar(el, {events: [{title: '写真展', start: '2027-01-09', end: '2027-01-12', url: '/e/1.html'},], go() {}})"
    assert days_by_path(read(page(f"<script>{script}</script>"))) == {"/e/1.html": ["01-09/01-11"]}


@pytest.mark.parametrize(
    "content",
    [
        "<div id=app></div><script src=/app.js></script>",
        "<div id=calendar>読み込み中…</div><script src=/main.js></script>",
        "<noscript>JavaScriptを有効にしてください</noscript><script src=/main.js></script>",
        "<iframe src='https://calendar.google.com/calendar/embed?src=x'></iframe>",
    ],
)
def test_a_calendar_that_needs_javascript_says_so(content):
    assert "JavaScript" in read(page(content)).unread


@pytest.mark.parametrize(
    ("hint", "current"),
    [
        ("/event2/202610.html", "/event2/202612.html"),
        ("/event/2026/09/", "/event/2026/12/"),
        ("/c.php?ev=1&mon=202610", "/c.php?ev=1&mon=202612"),
        ("/calendar.cgi?year=2025&month=3&day=9&type=3", "/calendar.cgi?year=2026&month=12&day=1&type=2"),
        ("/view.1.202610.-.html", "/view.1.202612.-.html"),
        ("/2026/10/festival.html", None),
        ("/0000202610.html", None),
        ("/calendar.aspx?c_id=3&mst=5001", None),
    ],
)
def test_current_address(hint, current):
    assert current_address(HOME + hint, FETCHED) == HOME + (current or hint)
