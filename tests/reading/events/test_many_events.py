import pytest

from tests.support.notices import lines, read, summaries, table

TWO = ["書き初め大会 | 01-09 10:00 | 中央公民館", "百人一首教室 | 01-16 14:00 | 北図書館"]
FIRST = "日時：1月9日（土）10時～<br>場所：中央公民館"
SECOND = "日時：1月16日（土）14時～<br>場所：北図書館"


@pytest.mark.parametrize(
    "body",
    [
        f"<h2>書き初め大会</h2><p>{FIRST}</p><h2>百人一首教室</h2><p>{SECOND}</p>",
        lines(f"■書き初め大会<br>筆は貸し出します。<br>{FIRST}<br>■百人一首教室<br>{SECOND}"),
        lines("書き初め大会", FIRST, "百人一首教室", SECOND),
        "<p>1月9日（土）10時</p><h2>書き初め大会</h2><p>場所：中央公民館</p>"
        "<p>1月16日（土）14時</p><h2>百人一首教室</h2><p>場所：北図書館</p>",
        "<h2>書き初め大会</h2>"
        + lines("(1) 日時 1月9日（土）10時", "(2) 場所 中央公民館")
        + "<h2>百人一首教室（会場：北図書館）</h2>"
        + lines("Date: 2026-12-01", "日時：1月16日（土）14時"),
        lines(
            "▽書き初め大会＝1月9日（土）10時、中央公民館", "▽百人一首教室＝1月16日（土）14時開講、北図書館"
        ),
        lines("書き初め大会")
        + table("日時|1月9日（土）10時", "場所|中央公民館", header=False)
        + lines("百人一首教室")
        + table("日時|1月16日（土）14時", "場所|北図書館", header=False),
        f"<h2>公民館から 書き初め大会</h2><p>{FIRST}</p><h2>百人一首教室（小学生向け）</h2><p>{SECOND}</p>",
        lines(
            "■書き初め大会",
            "1月9日、10~12時。中央公民館。無料。",
            "■百人一首教室",
            "1月16日、14~16時。北図書館。無料。",
        ),
        lines(
            "■書き初め大会<br>集合：1月9日（土）10時に中央公民館",
            "■百人一首教室<br>集合：1月16日（土）14時に北図書館",
        ),
        lines(f"名称：書き初め大会<br>{FIRST}", f"名称：百人一首教室<br>{SECOND}"),
        lines(
            "1月9日（土）10時～　書き初め大会（中央公民館）", "1月16日（土）14時～　百人一首教室（北図書館）"
        ),
        lines(
            "▼書き初め大会＝1月9日（土）10時、中央公民館で。無料▼百人一首教室＝1月16日（土）14時、北図書館で"
        ),
        lines(
            "1月9日（土）10時から中央公民館で「書き初め大会」を開催します。",
            "また、1月16日（土）14時からは、北図書館で百人一首教室を開きます。",
        ),
        lines(
            "内容：①書き初め大会②百人一首教室",
            "日時：①1月9日（土）10時②1月16日（土）14時",
            "場所：①中央公民館②北図書館",
        ),
        "<h2>1月9日（土）</h2><h3>書き初め大会</h3>"
        + lines("時間：10時～", "場所：中央公民館")
        + "<h2>1月16日（土）</h2><h3>百人一首教室</h3>"
        + lines("時間：14時～", "場所：北図書館"),
        "<h2>中央公民館</h2><h3>書き初め大会</h3><p>日時：1月9日（土）10時～</p>"
        "<h2>北図書館の催し</h2><h3>百人一首教室</h3><p>日時：1月16日（土）14時～</p>",
        table(
            "行事名|日時|会場|申込締切",
            "書き初め大会|1月9日（土）10時|中央公民館|1月5日",
            "百人一首教室|1月16日（土）14時|北図書館|1月8日",
        ),
        table(
            "1月9日（土）|10時|書き初め大会|中央公民館",
            "1月16日（土）|14時|百人一首教室|北図書館",
            header=False,
        ),
        table(
            "名称|書き初め大会|百人一首教室",
            "日時|1月9日（土）10時|1月16日（土）14時",
            "場所|中央公民館|北図書館",
            header=False,
        ),
        table(
            "|書き初め大会|百人一首教室",
            "日時|1月9日（土）10時|1月16日（土）14時",
            "場所|中央公民館|北図書館",
        ),
        table(
            "月|日|曜日|時間|内容|場所",
            "{rowspan=2}1|9|土|10:00|書き初め大会|中央公民館",
            "16|土|14:00|百人一首教室|北図書館",
        ),
        "<h2>令和9年1月</h2>"
        + table(
            "日|月|火|水|木|金|土",
            "3|4|5|6|7|8|9<br>書き初め大会<br>10:00～<br>（中央公民館）",
            "10|11<br>休館日|12|13|14|15|16<br>百人一首教室<br>14:00～<br>北図書館",
        ),
    ],
)
def test_every_layout_gives_both_events(body):
    assert summaries("冬の催し", body) == TWO


def test_a_venue_and_month_given_once_reach_all_below():
    body = (
        lines("会場：北図書館")
        + "<h2>1月の行事</h2>"
        + table("日にち|行事名", "9日（土）|おはなし会", "16日（土）|映画会", "23日（土）|おはなし会")
    )
    assert summaries("図書館だより", body) == [
        "おはなし会 | 01-09, 01-23 | 北図書館",
        "映画会 | 01-16 | 北図書館",
    ]


COURSE = ["古文書講座 | 01-09 10:00, 01-16 10:00 | 郷土館"]


@pytest.mark.parametrize(
    "body",
    [
        lines("場所：郷土館", "時間：午前10時から")
        + table("回|開催日|内容", "1|1月9日（土）|くずし字の基本", "2|1月16日（土）|村の日記を読む"),
        lines("場所：郷土館")
        + "<h2>第1回 くずし字の基本</h2><p>日時：1月9日（土）10時</p>"
        + "<h2>第2回 村の日記を読む</h2><p>日時：1月16日（土）10時</p>",
        lines("期間：1月9日（土）～1月16日（土）", "場所：郷土館")
        + table("日時|テーマ", "1月9日（土）10時|基本", "1月16日（土）10時|日記"),
        lines(
            "場所：郷土館",
            "第1回　1月9日（土）10時　くずし字の基本",
            "第2回　1月16日（土）10時　村の日記を読む",
        ),
    ],
)
def test_the_meetings_of_a_course_are_one_record(body):
    assert summaries("古文書講座", body) == COURSE


@pytest.mark.parametrize(
    "body",
    [
        table("開催日|会場", "1月9日（土）10時|東公民館", "1月16日（土）10時|西公民館"),
        table("会場|1月", "東公民館|9日（土）10時", "西公民館|16日（土）10時"),
        table("月|東公民館|西公民館", "1月|9日（土）10時|16日（土）10時"),
        "<h2>東公民館</h2><p>日時：1月9日（土）10時</p><h2>西公民館</h2><p>日時：1月16日（土）10時</p>",
        lines("日時：1月9日（土）10時", "場所：東公民館", "日時：1月16日（土）10時", "場所：西公民館"),
        lines("日時：①1月9日（土）②1月16日（土）いずれも10時から", "場所：①東公民館 ②西公民館"),
        "<h2>日時・会場</h2>" + lines("1月9日（土）10時　東公民館", "1月16日（土）10時　西公民館"),
        lines("日時：1月9日（土）、16日（土）10時")
        + "<h2>会場</h2>"
        + lines("1月9日：東公民館", "1月16日：西公民館"),
    ],
)
def test_one_class_at_two_venues_is_two_records(body):
    assert summaries("スマホ教室", body) == [
        "スマホ教室 | 01-09 10:00 | 東公民館",
        "スマホ教室 | 01-16 10:00 | 西公民館",
    ]


def test_the_programme_of_a_festival_gives_no_events():
    body = (
        lines("日時：1月9日（土）10時～15時", "会場：中央公園")
        + "<h2>ステージ発表会</h2>"
        + lines("時間：11時～", "場所：野外ステージ")
        + "<h2>たこ作り教室</h2>"
        + lines("日時：1月9日（土）13時～")
        + table("時間|内容", "10:00|開会式", "14:00|もちつき大会")
    )
    assert summaries("若葉冬まつり", body) == ["若葉冬まつり | 01-09 10:00 | 中央公園"]


def test_a_talk_during_an_exhibition_is_an_event_of_its_own():
    body = (
        lines("会期：1月9日（土）～2月28日（日）", "会場：郷土館")
        + "<h2>記念講演会</h2>"
        + lines("日時：1月23日（土）14時")
    )
    assert summaries("企画展「川と舟」", body) == [
        "企画展「川と舟」 | 01-09/02-28 | 郷土館",
        "記念講演会 | 01-23 14:00 | 郷土館",
    ]


def test_a_row_keeps_the_link_to_its_own_page():
    body = table(
        "行事名|日時", '<a href="../soba.html">そば打ち教室</a>|1月9日（土）10時', "映画会|1月16日（土）14時"
    )
    assert [event.url for event in read("冬の催し", body).events] == [
        "https://www.city.example.lg.jp/soba.html",
        None,
    ]


def test_a_news_list_gives_no_events():
    items = '<li>12月1日 <a href="/1.html">そば打ち教室を開催します</a></li>'
    items += '<li>2026年12月2日（水） <a href="/2.html">映画会</a></li>'
    assert summaries("お知らせ", f"<ul>{items}</ul>") == []


def test_a_date_that_leads_its_name_is_not_given_to_the_name_before():
    body = "<h2>企画展</h2>" + lines(
        "・1月5日（火）～2月7日（日）<br>「凧と羽子板」<br>正月の遊び道具を並べます。",
        "・2月16日（火）～3月21日（日）<br>「渡し船の記憶」<br>川を渡った人々の写真です。",
    )
    assert summaries("今年の予定", body) == [
        "凧と羽子板 | 01-05/02-07 | -",
        "渡し船の記憶 | 02-16/03-21 | -",
    ]


def test_the_same_centre_is_spelt_out():
    body = "<h2>若葉交流センターの催し</h2><h3>凧づくり教室</h3>" + lines(
        "日時：1月9日（土）10時", "場所：同センター"
    )
    assert summaries("催し", body) == ["凧づくり教室 | 01-09 10:00 | 若葉交流センター"]


def test_an_entry_that_goes_ahead_is_not_called_off_with_its_list():
    body = lines(
        "・1月9日（土）10時 書き初め大会（中央公民館）",
        "・1月16日（土）14時 百人一首教室（北図書館） ※予定どおり行います。",
    )
    assert summaries("大雪によるイベントの中止について", body) == [
        "書き初め大会 | 01-09 10:00 cancelled | 中央公民館",
        "百人一首教室 | 01-16 14:00 | 北図書館",
    ]


@pytest.mark.parametrize(
    ("lead", "count"), [("表彰式を行い、3団体に賞状を贈りました。", 0), ("表彰式を行います。", 1)]
)
def test_a_page_that_recounts_its_event_afterwards_gives_none(lead, count):
    body = lines("更新日：2026年12月21日", lead, "日時：12月18日（金）10時", "場所：中央公民館")
    assert len(read("緑化功労者の表彰式", body).events) == count


def test_an_audience_stays_in_names_that_it_tells_apart():
    body = f"<h2>親子体操（1歳児向け）</h2><p>{FIRST}</p><h2>親子体操（2歳児向け）</h2><p>{SECOND}</p>"
    assert [event.name for event in read("催し", body).events] == [
        "親子体操(1歳児向け)",
        "親子体操(2歳児向け)",
    ]


def test_one_sentence_calls_off_two_events():
    body = lines(
        "1月9日（土）に予定していた「書き初め大会」及び1月16日（土）の「百人一首教室」は、中止します。"
    )
    assert summaries("行事の中止について", body) == [
        "書き初め大会 | 01-09 cancelled | -",
        "百人一首教室 | 01-16 cancelled | -",
    ]


def test_a_deadline_in_text_for_reading_aloud_is_no_day_of_the_event():
    body = lines(
        "日時は、1月9日、土曜日、午前10時から、会場は、中央公民館です。",
        "定員は20名で、1月5日、火曜日までに、お申込みください。",
    )
    assert summaries("書き初め大会", body) == ["書き初め大会 | 01-09 10:00 | 中央公民館"]


HALF_DAYS = table("開催日|時間|会場", "1月9日（土）|午前|中央公民館", "1月16日（土）|夜間|北公民館")


@pytest.mark.parametrize(
    "body",
    [
        lines("午前：10時～正午　夜間：6時30分～8時") + HALF_DAYS,
        HALF_DAYS + lines("※午前の部は10時から11時30分まで、夜間の部は午後6時30分から8時まで"),
    ],
)
def test_a_legend_gives_each_half_of_the_day_its_hours(body):
    assert summaries("健康相談", body) == [
        "健康相談 | 01-09 10:00 | 中央公民館",
        "健康相談 | 01-16 18:30 | 北公民館",
    ]


def test_a_half_that_the_legend_leaves_out_has_no_hours():
    assert summaries("健康相談", lines("午前：10時～正午") + HALF_DAYS) == [
        "健康相談 | 01-09 10:00 | 中央公民館",
        "健康相談 | 01-16 | 北公民館",
    ]


def test_a_dash_divides_a_name_from_its_place():
    body = lines("1月9日（土）10時 親子ヨガ教室－中央公民館", "1月16日（土）10時 工作教室 ― 文化会館")
    assert summaries("1月の講座", body) == [
        "工作教室 | 01-16 10:00 | 文化会館",
        "親子ヨガ教室 | 01-09 10:00 | 中央公民館",
    ]
