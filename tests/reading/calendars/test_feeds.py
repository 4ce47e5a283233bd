# ruff: noqa: E501  (a sample reads best on one line)
import json
from datetime import date, time

import pytest

from municipal.reading.calendars.feeds.literals import parse_literal
from municipal.records import Kind
from tests.support.calendars import HOME, days, days_by_path, links, read


def test_calendar_json():
    applying = {"event_place": "中央公民館", "event_apply_end_datetime": "2027-01-04 23:59:00"}
    pages = [
        {
            "page_name": "工作教室",
            "url": "/e/1.html",
            "date_list": [["2027-01-09", "2027-01-09"]],
            "event": applying,
        },
        {
            "page_name": "雪まつり",
            "url": "/e/2.html",
            "date_list": [["2027-02-06", "2027-02-07"]],
            "event": None,
        },
        {
            "page_name": "環境フェア",
            "url": "javascript:x",
            "date_list": [["2026-06-01", "2026-11-30"], [], [None]],
        },
        {"page_name": "日付なし", "url": "/e/4.html", "date_list": None},
    ]
    found = read(json.dumps(pages), "/any")
    assert found.family == "calendar_json"
    assert days_by_path(found) == {
        "/e/1.html": ["01-09"],
        "/e/2.html": ["02-06/02-07"],
        "環境フェア": ["06-01/11-30"],
    }
    assert [entry.occurrences[0].kind for entry in found.entries] == [Kind.DAY, Kind.PERIOD, Kind.LISTED]
    assert (found.entries[0].venue, found.entries[0].details.deadline) == ("中央公民館", date(2027, 1, 4))


def event_js(**fields):
    event = json.dumps({"eventtitle": "健康体操", "url": "/e/1.html"} | fields)
    [entry] = read(
        f"// made by a program\nvar event_data = {{\nevents: [{event},],\nplaces: {{'2': '北体育館'}}\n}};"
    ).entries
    return entry


WHOLE_PERIOD = {
    "opendays": [f"2027/01/{day:02}" for day in range(4, 20)],
    "kikandays": [{"from": "2027/01/04", "to": "2027/01/19"}],
}


def test_event_js_days():
    assert days(event_js(opendays=["2027/01/16", "2027/01/09"])) == ["01-09", "01-16"]
    assert event_js(**WHOLE_PERIOD).occurrences[0].kind is Kind.LISTED
    assert days(event_js(**WHOLE_PERIOD, regularweek=["1", "3"])) == [
        "01-05",
        "01-10",
        "01-12",
        "01-17",
        "01-19",
    ]
    assert days(event_js(**WHOLE_PERIOD | {"opendays": ["2027/01/04", "2027/01/19"]})) == ["01-04", "01-19"]


def test_event_js_times_and_places():
    entry = event_js(
        opendays=["2027/01/09"], times=["午後1時00分から午後4時00分まで"], place="2", place2="別"
    )
    assert (entry.venue, entry.occurrences[0].start_time, entry.occurrences[0].end_time) == (
        "北体育館",
        time(13),
        time(16),
    )
    assert (
        event_js(opendays=["2027/01/09"], place2="町役場2階　会議室予約が必要です。").venue
        == "町役場2階 会議室"
    )


def test_literals():
    text = r"""{a: 'it\'s "x"\x21', /* b: 1, */ "c": [1, -2.5e3, undefined, true,], 7: "http://x//y", // end
    } and more"""
    assert parse_literal(text) == {"a": 'it\'s "x"!', "c": [1, -2500, None, True], "7": "http://x//y"}


@pytest.mark.parametrize(
    "text",
    [
        "var event_data = {events: [{eventtitle: fetch('/x')}]}",
        '[{"page_name": "工作教室", "date_list": [["2027-01',
        "var event_data = {events: " + "[" * 100_000,
        "<rss><channel><item><title>工作教室</title></item><item>",
        "BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:工作教室\n",
    ],
    ids=["code", "json cut short", "nested", "rss cut short", "icalendar cut short"],
)
def test_a_broken_file_is_unread_not_empty(text):
    found = read(text)
    assert found.family and found.unread and not found.entries


@pytest.mark.parametrize(
    "data",
    [
        {
            "event_data": [
                {
                    "title": "朝市",
                    "url": "/e/1.html",
                    "date_list": [{"date": "2027-01-09", "time_from": "00:00:00"}],
                }
            ]
        },
        [{"title": "朝市", "pageurl": "/e/1.html", "eventday": "2027/01/09", "facility": "駅前広場"}],
        {"events": [{"event_name": "朝市", "url": "/e/1.html", "event_date": ["2027-01-09"]}]},
        {"events": [{"event_name": "朝市", "url": "/e/1.html", "event_date": "令和9年1月9日（土）"}]},
        {
            "events": [
                {
                    "title": "朝市",
                    "url": "/e/1.html",
                    "date": "2026-12-01",
                    "start_date": "2027-01-09 00:00:00",
                    "end_date": "2027-01-09 23:59:59",
                    "venue": [],
                }
            ]
        },
        [{"@type": "Event", "name": "朝市", "url": "/e/1.html", "startDate": "2027-01-08T15:00:00Z"}],
    ],
)
def test_json_feeds_are_known_by_their_shape(data):
    [entry] = read(json.dumps(data), "/data").entries
    assert (entry.name, entry.url, days(entry), entry.occurrences[0].start_time) == (
        "朝市",
        f"{HOME}/e/1.html",
        ["01-09"],
        None,
    )


def test_a_json_list_of_news_is_no_calendar():
    assert (
        read(json.dumps([{"title": "除雪", "url": "/n/1.html", "date": "2026-12-01"}]), "/news.json").family
        is None
    )


def test_a_paged_api_goes_on_until_it_is_empty():
    day = {"date": "2027-01-09", "time_from": "10:00:00", "time_to": "12:00:00"}
    found = read(
        json.dumps({"event_data": [{"title": "朝市", "date_list": [day]}]}), "/events?page=1&format=JSON"
    )
    assert found.entries[0].occurrences[0].end_time == time(12)
    assert links(found) == [("next_page", "/events?page=2&format=JSON", None)]
    assert read('{"event_data": []}', "/events?page=2&format=JSON").links == []


def test_the_root_of_a_wordpress_api():
    found = read('{"routes": {}}', "/wp-json/tribe/events/v1/")
    assert links(found) == [("data_file", "/wp-json/tribe/events/v1/events", None)]


RSS = """<?xml version="1.0" encoding="Shift_JIS"?>
<rdf:RDF xmlns="http://purl.org/rss/1.0/" xmlns:rdf="urn:r" xmlns:dc="urn:d" xmlns:nc="urn:n">
<item><title>写真展 &amp; 講演&nbsp;会</title><link>/e/1.html?a=1&b=2</link><dc:date>2026-12-01T09:00:00+09:00</dc:date>
<nc:event_sdate>2027-01-09</nc:event_sdate><nc:event_edate>2027-01-20</nc:event_edate></item>
<item><title>工作教室</title><link>/e/2.html</link><dc:date>2026-12-02</dc:date></item>
<item><title>朝市</title><link>/e/3.html</link><pubDate>Tue, 01 Dec 2026 09:00:00 +0900</pubDate>
<description><![CDATA[<p>申込締切：1月4日</p><p>日時：1月16日 午前7時から　場所：駅前広場</p>]]></description></item>
<item><title>【1月23日開催】句会</title><link>/e/4.html</link></item>
<item><title>料理教室の申込みは1月5日まで</title><link>/e/5.html</link></item>
</rdf:RDF>"""


def test_rss_never_takes_a_posting_date_or_deadline_for_the_day():
    found = read(RSS.encode("cp932"))
    assert days_by_path(found) == {
        "/e/1.html?a=1&b=2": ["01-09/01-20"],
        "/e/2.html": [],
        "/e/3.html": ["01-16"],
        "/e/4.html": ["01-23"],
        "/e/5.html": [],
    }
    assert (found.entries[0].name, found.entries[2].venue) == ("写真展 & 講演 会", "駅前広場")


def test_atom():
    found = read(
        '<feed xmlns="http://www.w3.org/2005/Atom"><link rel="next" href="?p=2"/><entry><title>朝市</title>'
        '<link rel="edit" href="/x"/><link href="/e/1.html"/><updated>2026-12-01T00:00:00Z</updated>'
        "<summary>開催日：2027年1月9日</summary></entry></feed>",
        "/atom",
    )
    assert (found.family, days_by_path(found), found.next_url) == (
        "atom",
        {"/e/1.html": ["01-09"]},
        f"{HOME}/atom?p=2",
    )


def test_a_feed_cannot_pull_in_a_file(tmp_path):
    (tmp_path / "private").write_text("秘密")
    entity = f'<!DOCTYPE rss [<!ENTITY x SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    [entry] = read(f"{entity}<rss><item><title>朝市&x;</title><link>/e/1.html</link></item></rss>").entries
    assert "秘密" not in entry.name


@pytest.mark.parametrize(
    ("header", "row", "codec"),
    [
        (
            "ID,イベント名,コンテンツURL,状態,開始日,終了日,開始時間,料金(基本),場所名称,URL",
            "1,朝市,{},,2027/01/09,,09:00,無料,駅前広場,/top",
            "utf-8-sig",
        ),
        (
            "NO,イベント名,開始日,終了日,開始時間,料金（基本）,場所名称,URL",
            "1,朝市,2027-01-09,2027-01-09,9:00,無料,駅前広場,{}",
            "cp932",
        ),
        (
            "名称,URL,開始日,開始時刻,場所名称,集合場所,料金(基本)",
            '"朝市",{},2027/1/9,09:00:00,,"駅前広場\n雨天決行",無料',
            "utf-8",
        ),
        (
            "みほん町の一覧\n\nイベント名\t開始日\t開始時間\t場所名称\tURL\t料金(基本)",
            "朝市\t令和9年1月9日\t午前9時\t駅前広場\t{}\t無料",
            "utf-16",
        ),
    ],
)
def test_the_national_csv(header, row, codec):
    found = read(f"{header}\r\n{row.format(HOME + '/e/1.html')}\r\n,,\r\n".encode(codec))
    [entry] = found.entries
    assert (found.family, days_by_path(found)) == ("opendata", {"/e/1.html": ["01-09"]})
    assert (entry.venue, entry.occurrences[0].start_time, entry.details.fee) == ("駅前広場", time(9), "無料")


def test_csv_rows_of_one_event_join_and_keep_their_status():
    rows = "イベント名,状態,開始日,終了日,開始日時特記事項\n朝市,,2027-01-09\n朝市,中止,2027-01-16\n句会,,2027-01-09,2027-01-23,1月9日・23日"
    market, haiku = read(rows).entries
    assert [o.status for o in market.occurrences] == ["scheduled", "cancelled"]
    assert days(haiku) == ["01-09", "01-23"]


def test_csv_dates_that_a_spreadsheet_has_changed():
    assert days_by_path(read("イベント名,URL,開始日\n朝市,/e/1.html,46396")) == {"/e/1.html": ["01-09"]}
    assert "year first" in read("イベント名,URL,開始日\n朝市,/e/1.html,16.01.2027").unread


def test_an_empty_data_file_is_not_an_empty_calendar():
    assert read("", "/calendar.json").unread
    assert (read("[]", "/calendar.json").family, read("[]", "/calendar.json").unread) == (
        "calendar_json",
        None,
    )


def test_a_start_with_no_year_gets_none_from_a_number_beside_it():
    [entry] = read("イベント名,開始日\n朝市,1月9日(土) 1000円").entries
    assert entry.occurrences[0].start_date.year == 2027
