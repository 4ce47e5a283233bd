from datetime import date

import pytest

from municipal import load_lexicons
from municipal.reading.events.words.status import marked_status
from tests.support.notices import lines, only_event, read, summaries, table

FACTS = lines("日時：令和9年1月9日（土）10時～", "場所：中央公民館")


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("【中止】工作教室", "cancelled"),
        ("工作教室（中止）", "cancelled"),
        ("工作教室の中止について", "cancelled"),
        ("雨天のため中止します", "cancelled"),
        ("【延期】工作教室", "postponed"),
        ("工作教室（雨天中止）", "scheduled"),
        ("荒天時は翌日に順延", "scheduled"),
        ("中止する場合があります", "scheduled"),
        ("警報が出ていれば中止します", "scheduled"),
        ("中止の判断基準", "scheduled"),
        ("昨年は中止となりました", "scheduled"),
        ("延期していた工作教室を開催します", "scheduled"),
    ],
)
def test_marks_and_mere_conditions(text, status):
    assert marked_status(text, load_lexicons()) == status


@pytest.mark.parametrize(
    ("title", "body", "status"),
    [
        ("【中止】工作教室", FACTS, "cancelled"),
        ("工作教室", lines("この教室は、講師の都合により中止となりました。") + FACTS, "cancelled"),
        ("工作教室", lines("大雪が予想されるため、開催を中止します。") + FACTS, "cancelled"),
        ("工作教室", "<h2>中止のお知らせ</h2>" + FACTS, "cancelled"),
        ("工作教室", FACTS + lines("※中止になりました"), "cancelled"),
        ("工作教室", lines("警報が出たため、本日の教室は中止です。") + FACTS, "cancelled"),
        ("工作教室", lines('<img src="a.png" alt="開催中止">') + FACTS, "cancelled"),
        ("工作教室", lines("延期します（日程未定）") + FACTS, "postponed"),
        ("工作教室", FACTS + lines("雨天中止"), "scheduled"),
        ("工作教室", FACTS + lines("当日の託児は中止します。"), "scheduled"),
        ("工作教室", FACTS + "<h2>荒天の場合</h2>" + lines("中止します。"), "scheduled"),
        ("工作教室", FACTS + lines("同日の映画会は中止になりました。"), "scheduled"),
        ("【受付終了】工作教室", FACTS, "scheduled"),
    ],
)
def test_the_status_of_a_page(title, body, status):
    event = only_event(title, body)
    assert (event.name, event.status, event.occurrences[0].start_date) == (
        "工作教室",
        status,
        date(2027, 1, 9),
    )


@pytest.mark.parametrize(
    "notice",
    ["1月16日の回は中止", "※1月16日（土）は講師の都合により休講となりました。", "第2回は中止します。"],
)
def test_one_meeting_of_a_course_is_cancelled(notice):
    body = (
        lines("日時：1月9日～2月6日の毎週土曜日（全5回）", "場所：中央公民館")
        + "<h2>お知らせ</h2>"
        + lines(notice)
    )
    assert summaries("水彩画講座", body) == [
        "水彩画講座 | 01-09, 01-16 cancelled, 01-23, 01-30, 02-06 | 中央公民館"
    ]
    assert only_event("水彩画講座", body).status == "scheduled"


@pytest.mark.parametrize(
    "body",
    [
        lines("2月6日に延期します") + FACTS,
        lines("1月9日（土）に予定していた工作教室は、2月6日（土）に延期します。") + FACTS,
        lines("日時：1月9日（土）→2月6日（土）10時～", "場所：中央公民館"),
        lines("日時：<del>1月9日（土）</del> 2月6日（土）10時～", "場所：中央公民館"),
        lines("変更前：1月9日（土）10時～", "変更後：2月6日（土）", "場所：中央公民館"),
        "<h2>延期前</h2><p>日時：1月9日（土）10時</p><h2>延期後</h2><p>日時：2月6日（土）10時</p><h2>場所</h2><p>中央公民館</p>",
    ],
)
@pytest.mark.parametrize("title", ["工作教室", "【延期】工作教室"])
def test_a_new_day_replaces_the_old(title, body):
    assert summaries(title, body) == ["工作教室 | 02-06 10:00 | 中央公民館"]
    event = only_event(title, body)
    assert event.occurrences[0].year_source != "fetch_date"
    assert (event.status, event.moved_from) == ("scheduled", (date(2027, 1, 9),))


def test_a_separate_notice_gives_the_name_and_day():
    body = lines("1月9日（土）に予定していた工作教室は、講師の都合により中止します。")
    assert summaries("工作教室の中止について", body) == ["工作教室 | 01-09 cancelled | -"]


def test_a_notice_with_no_day_still_cancels():
    event = only_event("工作教室は中止になりました", lines("ご理解をお願いします。"))
    assert (event.name, event.status, event.occurrences) == ("工作教室", "cancelled", ())


@pytest.mark.parametrize(
    "body",
    [
        table("行事名|日時|備考", "映画会|1月9日（土）|中止", "落語会|1月16日（土）|"),
        table("行事名|日時", "【中止】映画会|1月9日（土）", "落語会|1月16日（土）"),
        lines("映画会は中止します。") + table("行事名|日時", "映画会|1月9日（土）", "落語会|1月16日（土）"),
        "<h2>映画会</h2>"
        + lines("中止になりました。", "日時：1月9日（土）")
        + "<h2>落語会</h2>"
        + lines("日時：1月16日（土）"),
    ],
)
def test_only_the_event_that_is_meant_is_cancelled(body):
    assert summaries("冬の催し", body) == ["映画会 | 01-09 cancelled | -", "落語会 | 01-16 | -"]


def test_a_list_of_cancelled_events():
    body = lines("次の催しは中止します。") + table(
        "行事名|開催日", "映画会|1月9日（土）", "落語会|1月16日（土）"
    )
    assert summaries("催しの中止について", body) == [
        "映画会 | 01-09 cancelled | -",
        "落語会 | 01-16 cancelled | -",
    ]


@pytest.mark.parametrize(
    ("notice", "venue"),
    [
        ("会場を中央公民館から北図書館に変更しました。", "北図書館"),
        ("雨天の場合は、会場を北図書館に変更します。", "中央公民館"),
        ("受付場所を北図書館に変更しました。", "中央公民館"),
    ],
)
def test_a_new_venue_beats_the_old_one_below_it(notice, venue):
    assert only_event("工作教室", lines(notice) + FACTS).venue == venue


def test_a_notice_above_labelled_headings_takes_no_date():
    body = (
        lines("延期します（日程未定）") + "<h2>日時</h2><p>1月9日（土）10時</p><h2>場所</h2><p>中央公民館</p>"
    )
    assert summaries("工作教室", body) == ["工作教室 | 01-09 10:00 postponed | 中央公民館"]


def test_a_nearer_heading_beats_the_title_of_a_list():
    body = "<h2>中止する行事</h2>" + table("行事名|日時|場所", "工作教室|1月9日（土）|中央公民館")
    body += "<h2>延期する行事</h2>" + table("行事名|日時|場所", "映画会|1月16日（土）|北図書館")
    assert summaries("行事の中止について", body) == [
        "工作教室 | 01-09 cancelled | 中央公民館",
        "映画会 | 01-16 postponed | 北図書館",
    ]


@pytest.mark.parametrize(
    ("title", "notice", "expected"),
    [
        ("工作教室", "このイベントは中止になりました。", [("工作教室", "cancelled")]),
        ("本の福袋", "このイベントは延期します。", [("本の福袋", "postponed")]),
        (
            "開催中止のお知らせ",
            "1月9日（土）に予定していた工作教室は、開催を見合わせます。",
            [("工作教室", "cancelled")],
        ),
        ("工作教室", "雨天の場合は中止します。", []),
        ("路線バス", "運行を中止します。", []),
    ],
)
def test_a_page_cut_down_to_its_notice_still_calls_the_event_off(title, notice, expected):
    assert [(event.name, event.status) for event in read(title, lines(notice)).events] == expected


@pytest.mark.parametrize(
    "body",
    [
        lines("1月9日（土）に開催する親子工作教室の会場を、中央公民館から北図書館に変更します。"),
        lines("1月9日（土）の親子工作教室は、会場を北図書館に変更します。"),
        lines("日時：1月9日（土）", "変更前：中央公民館", "変更後：北図書館"),
        lines("日時：1月9日（土）", "変更前の会場：中央公民館", "変更後の会場：北図書館"),
        lines("日時：1月9日（土）") + "<h2>変更前</h2><p>会場：中央公民館<h2>変更後</h2><p>会場：北図書館",
        lines("日時：1月9日（土）", "会場：北図書館（中央公民館から変更）"),
    ],
)
def test_a_notice_of_a_new_venue_gives_that_one(body):
    assert summaries("親子工作教室の会場変更について", body) == ["親子工作教室 | 01-09 | 北図書館"]


def test_a_venue_for_a_rainy_day_is_no_change():
    body = lines("日時：1月9日（土）", "会場：中央公園", "雨天の場合は、会場を北体育館に変更します。")
    assert summaries("親子工作教室", body) == ["親子工作教室 | 01-09 | 中央公園"]
