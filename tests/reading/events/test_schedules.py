"""Days that take several lines or cells to give, and the doubt where they cannot be settled."""

import pytest

from municipal.records.events import CHECK_BELOW
from tests.support.notices import lines, only_event, read, table

PLACE = "<h2>場所</h2><p>中央公民館</p>"
YEAR = [(4, 9), (5, 14), (6, 11), (7, 9), (9, 10), (10, 8), (11, 12), (12, 10), (1, 14), (2, 4), (3, 11)]
NOTICES = ("親子料理教室", 8), ("もちつき大会", 16)
HALVES = YEAR[:5], YEAR[5:]


def course(body, title="はじめての陶芸教室"):
    return only_event(title, f"<h2>日程</h2>{body}{PLACE}")


def days(event):
    return " ".join(f"{each.start_date:%m-%d}" + "~" * bool(each.end_date) for each in event.occurrences)


def across(pairs, day="{}日"):
    return "|".join(f"{m}月" for m, _ in pairs), "|".join(day.format(d) for _, d in pairs)


@pytest.mark.parametrize(
    "body",
    [
        table(*across(YEAR, "{}")),
        table(*across(YEAR[:6]), *across(YEAR[6:])),
        "".join(table(*across(half)) for half in HALVES),
        table(
            "月|日|月|日",
            *(f"{a}月|{b}日|{c}月|{d}日" for (a, b), (c, d) in zip(*HALVES, strict=False)),
            "||3月|11日",
        ),
        table("対象|開催日", *(f"{(m + 5) % 12 + 1}月生まれ|{m}月{d}日" for m, d in YEAR)),
        lines(*(f"{m}月{d}日（申込：{(m - 2) % 12 + 1}月1日から）" for m, d in YEAR)),
    ],
    ids=["bare numbers", "second row of months", "two tables", "two halves", "birth months", "deadlines"],
)
def test_a_year_of_days_falls_in_one_fiscal_year(body):
    found = [each.start_date.timetuple()[:3] for each in course(body).occurrences]
    assert found == [(2026 + (month < 4), month, day) for month, day in YEAR]


@pytest.mark.parametrize(
    "body",
    [
        lines("1月7日から2月4日", "曜日：木曜日（1月21日を除く）"),
        lines("1月7日(木)から2月4日(木)", "回数：全4回", "お休み：1月21日"),
        lines("1月7日から2月4日の毎週木曜日", "（注意）1月21日は行いません。"),
        lines("1月7日から2月4日の木曜日") + table("回|日程", "1|1/7", "2|1/14", "3|1/28", "4|2/4"),
        lines("1月7日(木)から2月4日(木)")
        + "<h2>内容</h2>"
        + lines("1月7日、14日、28日、2月4日の4回で皿を作ります。"),
    ],
)
def test_a_course_has_only_the_days_on_which_it_meets(body):
    assert days(course(body)) == "01-07 01-14 01-28 02-04"


def test_a_period_takes_a_monthly_rule_from_its_label():
    assert days(course(lines("1月6日から2月17日", "曜日：第1・3水曜日"))) == "01-06 01-20 02-03 02-17"


def test_listed_days_take_the_hours_of_their_rule():
    event = course(lines("毎月第2木曜日 11時から") + table("1月|2月|3月", "14日|18日|11日"))
    assert {str(each.start_time) for each in event.occurrences} == {"11:00:00"}


def test_a_break_in_another_notice_cancels_nothing():
    notices = (
        f"<h2>{name}</h2>" + lines(f"日時：1月{day}日 17時", "場所：中央公民館") for name, day in NOTICES
    )
    page = read("こども食堂", "".join(notices) + "<h2>キッチンこすもす</h2>" + lines("1月はお休みです。"))
    assert [event.status for event in page.events] == ["scheduled"] * 2


def test_a_months_closing_days_do_not_close_the_month():
    body = lines("会期：1月9日～2月7日", "会場：市民ギャラリー", "1月の休館日：18日(月)・25日(月)")
    assert days(only_event("市民写真展", body)).startswith("01-09~")


@pytest.mark.parametrize(
    "heads", ["1回目|2回目|予約開始日", "1日目|2日目|予約開始日", "開催日（全2日）|開催日|申込期間"]
)
def test_a_header_row_of_plain_cells_keeps_the_days_for_applying_out(heads):
    body = table(heads, "1月14日|1月21日|12月1日", "2月4日|2月18日|1月4日", header=False)
    assert days(course(body)) == "01-14 01-21 02-04 02-18"


def test_a_line_is_parted_at_each_dated_item():
    page = read("うどん打ち教室", lines("日時・場所：■1月9日(土) 北公民館 ■1月16日(土) 南公民館"))
    assert [(event.venue, days(event)) for event in page.events] == [
        ("北公民館", "01-09"),
        ("南公民館", "01-16"),
    ]


def test_weekend_hours_do_not_narrow_an_exhibition():
    body = (
        lines("1月9日(土)から1月31日(日)")
        + "<h2>時間</h2>"
        + lines("土曜日・日曜日 10時～17時", "平日 9時～19時")
    )
    assert days(course(body, "市民写真展")) == "01-09~"


def test_a_break_in_place_of_a_day_cancels_no_other():
    event = course(table("1月|2月|3月", "14日|お休み|11日"))
    assert (days(event), {each.status for each in event.occurrences}) == ("01-14 03-11", {"scheduled"})


def test_a_rule_holds_through_the_months_of_its_heading():
    event = only_event("1月・2月のおはなし会", lines("日時：第2土曜日 14時", "場所：中央図書館"))
    assert days(event) == "01-09 02-13"


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (lines("1月7日(木)ほか 全4回"), "its count is 4, but its days add up to 1"),
        (lines("1月7日(木)から3月4日(木) 14時～16時"), "it may meet on only some days of its period"),
        (lines("1月21日(木)～2月5日(金)のうち1日"), "it may meet on only some days of its period"),
        (lines("初回：1月12日", "最終回：2月5日"), "it may meet on only some days of its period"),
        (lines("1月7日(木)、1月41日(木)"), "some of its days could not be read"),
        (
            lines("1月7日、14日、21日、28日", "※1月14日は窯を使う作業はありません"),
            "a note may take one of its days off",
        ),
        (
            table("回|開催日", "3|8月12日", "2|7月8日", "1|6月10日"),
            "the years of its days do not follow on",
        ),
    ],
)
def test_days_that_may_be_wrong_are_not_sure(body, reason):
    event = course(body)
    assert reason in event.reasons
    assert event.confidence < CHECK_BELOW


def test_a_first_and_a_last_meeting_with_one_between_are_three_days():
    body = lines("初回：1月12日（火）", "第2回：1月19日（火）", "最終回：1月26日（火）", "場所：中央公民館")
    assert days(only_event("書道教室", body)) == "01-12 01-19 01-26"


def test_the_same_day_states_no_year_that_the_page_left_out():
    body = "<h2>音楽会</h2>" + lines("日時：1月17日 14時", "場所：文化会館")
    body += "<h2>古本市</h2>" + lines("日時：同日10時", "場所：駅前広場")
    assert [each.occurrences[0].year_source for each in read("催し", body).events] == ["fetch_date"] * 2
