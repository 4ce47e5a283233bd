import pytest

from municipal.reading.events.hosts import in_facility
from municipal.reading.events.lines import read_lines
from municipal.reading.events.spans.phrases import Span
from municipal.reading.events.words.venues import bare_room, read_venue
from municipal.reading.text.lexicons import load_lexicons
from tests.support.documents import document_of, titled
from tests.support.notices import lines, summaries


@pytest.mark.parametrize(
    ("venue", "room"),
    [
        ("3階 わくわくラボ", "3階 わくわくラボ"),
        ("当館1階 特別展示室", "1階 特別展示室"),
        ("展示室A・B", "展示室A・B"),
        ("小ホール(地下1階)", "小ホール(地下1階)"),
        ("小ホール(みほん会館)", ""),
        ("2階 みほん図書館", ""),
        ("みほん会館 小ホール", ""),
        ("地下鉄みほん駅", ""),
        ("新庁舎", ""),
    ],
)
def test_a_bare_room(venue, room):
    assert bare_room(venue, load_lexicons()) == room


@pytest.mark.parametrize(
    "text",
    ["《みほん会館》☎123-4567", "おとなりのみほん会館です", "みほん会館 いずれも10時", "みほん会館,500円"],
)
def test_a_venue_apart_from_what_stands_beside_it(text):
    assert read_venue(text, load_lexicons()).name == "みほん会館"


def test_only_a_facility_completes_a_room():
    room = Span("当館講堂", "label", room="講堂")
    heading = Span("プロフィール", "line", role="line", kind="unknown")
    site = Span("ルミエみほん", "site", role="site", kind="unknown")
    assert in_facility(room, [(heading, 0.6), (site, 0.3)]).text == "ルミエみほん 講堂"
    assert in_facility(room, [(heading, 0.6), (site, 0.01)]).text == "当館講堂"


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("【展示の部】会場／みほん会館", [(None, "【展示の部】"), ("venue", "みほん会館")]),
        (
            "定番の遊びです。期1月9日 所みほん会館",
            [(None, "定番の遊びです。"), ("when", "1月9日"), ("venue", "みほん会館")],
        ),
        (
            "工作の会 時1月9日 所みほん会館",
            [(None, "工作の会"), ("when", "1月9日"), ("venue", "みほん会館")],
        ),
        ("▼問合せ 住民課", [("contact", "住民課")]),
        ("期1月9日 所問みほん会館", [("when", "1月9日"), ("venue", "みほん会館")]),
        ("受付 1月31日[日] 9:00から", [("apply", "1月31日[日] 9:00から")]),
        ("開催日 時間 場所", [("when", "")]),
        ("要予約", [(None, "要予約")]),
    ],
)
def test_the_labelled_pieces_of_a_line(text, pieces):
    lines = read_lines(document_of(titled(f"<p>{text}</p>")), load_lexicons())
    assert [(line.field, line.value) for line in lines[1:]] == pieces


def test_two_buildings_whose_names_start_alike_stay_two_events():
    rows = ("<tr><td>1月9日（土）10時<td>若葉市立 北小学校", "<tr><td>1月16日（土）10時<td>若葉市立 南小学校")
    assert summaries("学校公開講座", f"<table><tr><th>日時<th>会場{''.join(rows)}</table>") == [
        "学校公開講座 | 01-09 10:00 | 若葉市立 北小学校",
        "学校公開講座 | 01-16 10:00 | 若葉市立 南小学校",
    ]


def test_a_day_is_shared_out_to_every_place_of_a_long_table():
    rows = "".join(f"<tr><td>第{number}地区<td>第{number}集会所" for number in range(1, 121))
    body = lines("日時：1月9日（土）10時") + f"<table><tr><th>地区<th>会場{rows}</table>"
    assert len(summaries("地区防災訓練", body)) == 120
