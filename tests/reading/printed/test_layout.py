"""The layout step, on positioned text with no file behind it."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from municipal import PageRefused, load_lexicons
from municipal.reading import hierarchy
from municipal.reading.events import extract
from municipal.reading.printed.document import document_of
from municipal.reading.printed.pieces import Piece, PrintedPage, Rect, TextOrigin
from municipal.research.printed.paper import Paper, wrapped
from tests.support.printing import flyer, sheet

LEXICONS = load_lexicons()
TITLE = ("親子そば打ち教室", 80, 40, 50)
BODY = ("地元でとれたそば粉を使います。動きやすい服装でお越しください。", 60, 800, 14)


def document(*papers, by_ocr=False):
    pages = [paper.as_text() for paper in papers]
    if by_ocr:
        pages = [
            p._replace(origin=TextOrigin.OCR, pieces=[each._replace(font="") for each in p.pieces])
            for p in pages
        ]
    return document_of(pages, "https://town.example/a.pdf", LEXICONS)


def lines(*papers, **options):
    return [segment.folded for segment in document(*papers, **options).segments]


def events(*papers, **options):
    hierarchy.build(found := document(*papers, **options))
    page = extract(found, fetched=date(2026, 12, 25), lexicons=LEXICONS)
    return sorted((e.name, e.venue, [f"{o.start_date:%m-%d}" for o in e.occurrences]) for e in page.events)


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        (
            [
                ("2027", 60, 290, 16),
                ("1.9", 60, 310, 80),
                ("土", 205, 350, 30),
                ("10:00", 270, 315, 26),
                ("12:00", 270, 360, 26),
            ],
            "2027年 1/9土 10:00~12:00",
        ),
        (
            [
                ("1", 60, 300, 70),
                ("月", 100, 340, 28),
                ("9", 130, 300, 70),
                ("日", 172, 312, 26),
                ("(土)", 170, 342, 26),
            ],
            "1月9日 (土)",
        ),
        ([("1月", 90, 260, 36), ("9日", 80, 300, 70), ("土曜日", 80, 380, 24)], "1月9日 土曜日"),
        ([("1", 60, 290, 50), ("9", 110, 330, 56), ("Sat", 150, 360, 22)], "1/9 Sat"),
        ([("315Sun", 60, 300, 70)], "3/15Sun"),
        ([("112Sun", 60, 300, 70)], "112Sun"),
        ([("1月9日(士)", 60, 300, 50)], "1月9日(土)"),
        ([("1月9田", 60, 300, 50)], "1月9日"),
        ([("1/9(土)", 60, 300, 50), ("3/14(日)", 290, 300, 50)], "1/9(土)~3/14(日)"),
        ([("1/9(土)▶3/14(日)", 60, 300, 50)], "1/9(土)~3/14(日)"),
        ([("1/9(土)", 60, 300, 50), ("2/6(土)", 290, 300, 50)], "1/9(土) 2/6(土)"),
        ([("1/9土", 60, 300, 50), ("▼", 100, 360, 16), ("3/14日", 60, 385, 50)], "1/9土~3/14日"),
        ([("2027 1.9 sat", 60, 300, 50)], "2027年 1/9 sat"),
        ([("1|9", 60, 300, 70), ("土", 185, 330, 30)], "1/9土"),
        ([("1/10日・11月", 60, 300, 50)], "1/10日・11(月)"),
        ([("1月9日010日", 60, 300, 50)], "1月9日・10日"),
        ([("1.8ri.", 60, 300, 50)], "1/8"),
    ],
)
def test_a_date_set_as_a_picture(parts, said):
    assert lines(sheet(TITLE, BODY, *parts), by_ocr=True)[1] == said


def test_an_arrow_under_news_of_a_change_is_no_period():
    paper = sheet(TITLE, ("延期します", 60, 200, 40), ("1/9(土)→3/14(日)", 60, 300, 50), BODY)
    assert "1/9(土)→3/14(日)" in lines(paper)


def test_a_large_value_under_its_label_is_no_heading():
    paper = sheet(TITLE, ("会場", 60, 400, 15), ("みなもプラザ", 60, 425, 30), BODY)
    assert lines(paper)[1] == "会場:みなもプラザ"


@pytest.mark.parametrize(
    ("first", "second", "venue"),
    [
        (("市役所 12階", 24), ("大会議室", 18), "市役所 12階 大会議室"),
        (("老人ホーム", 14), ("ひだまり", 28), "老人ホーム ひだまり"),
    ],
)
def test_a_venue_that_goes_on_below(first, second, venue):
    below = (second[0], 140, 405 + first[1], second[1])
    paper = sheet(TITLE, ("会場", 60, 400, 16), (first[0], 140, 400, first[1]), below, BODY)
    assert lines(paper)[1] == f"会場:{venue}"


def test_a_large_date_is_no_part_of_the_prose_above_its_small_year():
    paper = sheet(TITLE, (BODY[0], 60, 270, 14), ("2027年", 60, 290, 14), ("1/9(土)", 60, 310, 70), BODY)
    assert lines(paper)[1:3] == [BODY[0], "2027年 1/9(土)"]


def test_vertical_lines_beside_level_ones_are_read_from_the_right():
    paper = Paper()
    paper.prose(BODY[0] * 3, 40, 100, 14, 280)
    for at, text in enumerate(["対象：どなたでも", "日時：1月9日", "場所：みどり公園"]):
        paper.down(text, 600 - 25 * at, 100, 14)
    assert lines(paper)[-3:] == ["対象:どなたでも", "日時:1月9日", "場所:みどり公園"]


def test_a_flyers_smaller_dates_are_no_days_of_its_event():
    facts = [("2027年1月9日（土）", 60, 300, 48), ("みどり文化会館", 60, 380, 28)]
    others = [("前売券", 60, 500, 18), ("12月27日（日）10:00～", 60, 530, 14)]
    assert events(sheet(TITLE, *facts, *others, BODY)) == [("親子そば打ち教室", "みどり文化会館", ["01-09"])]


def test_a_headline_that_ends_as_a_notice_outranks_what_its_prose_quotes():
    head = [("65歳以上の皆さんへ", 60, 30, 28), ("骨の健診のお知らせ", 60, 70, 50)]
    prose = ("この健診は「いきいき健康づくり講座」です。", 60, 140, 14)
    facts = [("日時：1月9日（土）", 60, 300, 20), ("場所：保健センター", 60, 340, 20)]
    assert events(sheet(*head, prose, *facts, BODY)) == [("骨の健診", "保健センター", ["01-09"])]


def test_the_hall_that_signs_a_flyer_completes_its_room():
    facts = [("日時：1月9日（土）", 60, 300, 20), ("場所：調理室", 60, 340, 20)]
    paper = sheet(TITLE, *facts, BODY, ("みどり公民館 TEL 0123-45-6789", 300, 900, 16))
    assert events(paper) == [("親子そば打ち教室", "みどり公民館 調理室", ["01-09"])]


def test_a_year_that_stands_apart_from_the_day():
    paper = sheet(TITLE, ("2027", 300, 120, 40), ("7月24日", 60, 400, 60), BODY)
    assert "2027年 7月24日" in lines(paper)


def test_facing_pages_are_read_one_after_the_other():
    paper = Paper()
    for left, name, size, day in (
        (20, "もちつき大会", 30, "9日（土）"),
        (520, "星空観察会", 50, "16日（土）"),
    ):
        paper.put(name, left, 40, size)
        paper.put(f"日時：1月{day}", left, 140, 14)
        paper.prose(BODY[0] * 4, left, 200, 14, 440)
    spread = paper.as_text()._replace(width=1000, height=707)
    found = [
        each.folded[:8] for each in document_of([spread], "", LEXICONS).segments if "。" not in each.text
    ]
    assert found == ["もちつき大会", "日時:1月9日(", "星空観察会", "日時:1月16日"]


def test_a_badge_beside_two_lines():
    badge = [("会場", 60, 412, 22), ("みどり文化会館", 140, 395, 26), ("小ホール", 140, 426, 20)]
    paper = sheet(TITLE, ("2027年1月9日（土）", 60, 300, 36), *badge, BODY)
    assert events(paper) == [("親子そば打ち教室", "みどり文化会館 小ホール", ["01-09"])]


def test_four_flyers_for_one_day_are_four_events():
    venues = ["中央公民館", "北公民館", "南公民館", "西公民館"]
    assert events(*(flyer(venue=venue) for venue in venues)) == [
        ("親子そば打ち教室", v, ["01-09"]) for v in sorted(venues)
    ]


def month(*masthead, misread=()):
    paper = sheet(*((text, 60, 30 + 50 * at, 30 - 16 * at) for at, text in enumerate(masthead)))
    xs, ys = [40 + 90 * at for at in range(8)], [200, *(230 + 90 * at for at in range(7))]
    paper.grid(xs, ys)
    for x, weekday in zip(xs, "日月火水木金土", strict=False):
        paper.put(weekday, x + 38, 208, 14)
    for day in range(1, 32):
        x, y = xs[(day + 4) % 7], ys[1 + (day + 4) // 7]
        if number := dict(misread).get(day, str(day)):
            paper.put(number, x + 5, y + 5, 14)
        names = {9: ["もちつき"], 11: ["成人の日"], 13: ["ひよこ", "クラブ"], 27: ["ひよこクラブ"]}
        for at, name in enumerate(names.get(day, ())):
            paper.put(name, x + 10, y + 35 + 16 * at, 12)
    return paper


MONTH = [("ひよこクラブ", "みどり児童館", ["01-13", "01-27"]), ("もちつき", "みどり児童館", ["01-09"])]


@pytest.mark.parametrize(
    "masthead",
    [
        ["みどり児童館だより 1月号"],
        ["ぽっぽ通信 1月号", "みどり児童館"],
        ["児童館だより 1月号", "みどり児童館"],
    ],
)
def test_a_month_grid_takes_its_month_and_venue_from_the_masthead(masthead):
    assert events(month(*masthead)) == MONTH


@pytest.mark.parametrize("misread", [{7: "17"}, {9: ""}, {9: "6", 13: "18"}, {9: "g"}, {9: "|9"}])
def test_the_other_days_of_a_grid_put_a_misread_number_right(misread):
    assert events(month("みどり児童館だより 1月号", misread=misread), by_ocr=True) == MONTH


def test_a_list_of_every_day_gives_only_those_with_an_event():
    paper = sheet(("みどり児童館 1月の予定", 60, 30, 30))
    held = {7: ["七草がゆの会", "11:00～", "調理室"], 9: ["こども囲碁教室", "10:00～", "和室"]}
    rows = [["日", "曜", "行事", "時間", "場所"]]
    rows += [[str(day), "木金土日月火水"[day % 7], *held.get(day, ())] for day in range(1, 15)]
    xs, ys = [40, 90, 140, 380, 520, 660], [100 + 30 * at for at in range(len(rows) + 1)]
    paper.grid(xs, ys)
    for y, row in zip(ys, rows, strict=False):
        for x, text in zip(xs, row, strict=False):
            paper.put(text, x + 8, y + 8, 14)
    assert [(name, days) for name, _, days in events(paper)] == [
        ("こども囲碁教室", ["01-09"]),
        ("七草がゆの会", ["01-07"]),
    ]


def test_labels_above_their_values_and_a_speaker_in_large_type():
    left = [("日時", 60, 500, 16), ("令和9年", 60, 530, 18), ("1月9日（土）", 60, 555, 34)]
    right = [("会場", 400, 500, 16), ("みどり文化会館", 400, 535, 26), ("小ホール", 400, 570, 20)]
    paper = sheet(TITLE, ("高橋 みどり さん", 400, 330, 32), *left, *right, BODY)
    assert events(paper) == [("親子そば打ち教室", "みどり文化会館 小ホール", ["01-09"])]


def test_an_article_in_smaller_type_is_no_part_of_the_one_before():
    first = [("しめ縄をつくろう", 60, 150, 30), ("日時：1月9日（土）10時～", 60, 200, 14)]
    second = [("まちの保健室", 60, 300, 20), ("日時：1月13日（水）13時～", 60, 340, 14)]
    paper = sheet(("みどり公民館だより", 60, 30, 48), *first, *second, BODY)
    assert [(name, days) for name, _, days in events(paper)] == [
        ("しめ縄をつくろう", ["01-09"]),
        ("まちの保健室", ["01-13"]),
    ]


@pytest.mark.parametrize(
    ("given", "said"),
    [
        (["ところ中央図書館"], ["ところ:中央図書館"]),
        (["(日時】1月9日(王)"], ["【日時】1月9日(土)"]),
        (["♥場所…中央図書館"], ["●場所...中央図書館"]),
        (["4会場：中央図書館"], ["会場:中央図書館"]),
        (["③開催日：今和9年1月9日"], ["開催日:令和9年1月9日"]),
        (["一名人に教わる一"], ["-名人に教わる-"]),
        (["一、日時 I月I9日"], ["日時 1月19日"]),
        (["敬 老会のご案 内"], ["敬老会のご案内"]),
        (["19:30 20:30"], ["19:30~20:30"]),
        (
            ["27日(土)9:00~17:00", "28日(日)9:00~15:00", "29日(月)9:00~12:00"],
            ["27日(土)9:00~17:00", "28日(日)9:00~15:00"],
        ),
    ],
)
def test_short_lines(given, said):
    paper = sheet(TITLE, *((text, 60, 300 + 20 * at, 14) for at, text in enumerate(given)), BODY)
    assert lines(paper, by_ocr=True)[1 : 1 + len(said)] == said


NOTICES = [
    (
        "親子で挑戦するミニ門松づくり教室",
        [
            "竹や松を使って、お正月に飾る小さな門松を作ります。",
            "とき　12月27日（日）午前10時～正午",
            "ところ　青葉生涯学習センター工作室",
        ],
    ),
    (
        "冬の星空観望会",
        [
            "大きな望遠鏡で木星やオリオン大星雲を観察します。",
            "とき　1月16日（土）午後7時～8時30分",
            "ところ　少年自然の家天体観測ドーム",
        ],
    ),
]


@pytest.mark.parametrize("is_vertical", [False, True])
def test_articles_flow_from_one_column_into_the_next(is_vertical):
    paper, at = Paper(), 0
    for heading, paragraphs in NOTICES:
        for text, weight in [(heading, 700), *((each, 400) for each in paragraphs)]:
            for line in wrapped(text, 13, 156):
                column, row = divmod(at, 6)
                if is_vertical:
                    paper.down(line, 600 - 20 * row, 100 + 185 * column, 13, weight=weight)
                else:
                    paper.put(line, 40 + 185 * column, 100 + 20 * row, 13, weight=weight)
                at += 1
    assert events(paper) == [
        ("冬の星空観望会", "少年自然の家天体観測ドーム", ["01-16"]),
        ("親子で挑戦するミニ門松づくり教室", "青葉生涯学習センター工作室", ["12-27"]),
    ]


def test_labels_drawn_as_icons_each_start_a_segment():
    paper = sheet(("盆踊り大会", 40, 70, 16))
    x = 40
    for text in ("日", "8月1日(土)", "時", "午後6時～9時", "所", "みどり公園"):
        x = paper.put(text, x, 100, 12, weight=700 if len(text) == 1 else 400) + 1
    assert lines(paper)[1:] == ["日:8月1日(土)", "時:午後6時~9時", "所:みどり公園"]


def test_a_label_on_its_own_line_does_not_take_the_next_column():
    left = ["会場", "みどり文化会館小ホール", "対象", "町内に住む小学生と保護者"]
    right = ["水道管が凍りやすい季節に", "なりました。夜は元栓を閉", "めて、管に布を巻いておき", "ましょう。"]
    paper = sheet(
        *(
            (text, x, 100 + 20 * at, 13)
            for x, column in ((40, left), (215, right))
            for at, text in enumerate(column)
        )
    )
    assert lines(paper)[:2] == left[:2]


def test_the_day_of_issue_is_the_pages_date_and_no_segment():
    found = document(
        sheet(
            ("北公民館だより", 60, 40, 40),
            ("令和8年", 560, 40, 11),
            ("12月5日", 560, 54, 11),
            ("378号", 560, 68, 11),
            BODY,
        )
    )
    assert (found.page_date, found.site_name) == (date(2026, 12, 5), "北公民館")
    assert [segment.text for segment in found.segments] == ["北公民館だより", BODY[0]]


def test_shadows_furigana_and_stamps_are_left_out():
    paper = sheet(("回覧", 10, 10, 24), ("おやこ", 90, 26, 12), TITLE, (TITLE[0], 82, 42, 50), BODY)
    assert lines(paper) == [TITLE[0], BODY[0]]


def test_a_title_in_two_sizes_is_one_name():
    paper = flyer(name="ふれあいボウリング")
    paper.put("大会", 280, 140, 38)
    assert events(paper) == [("ふれあいボウリング大会", "中央公民館", ["01-09"])]


@pytest.mark.parametrize(
    ("parts", "name"),
    [
        ([("はじめての", 80, 40, 40), ("水彩画", 80, 90, 90)], "はじめての水彩画"),
        (
            [("三世代", 60, 30, 44), ("ふれあい", 120, 85, 64), ("運動会", 200, 160, 96)],
            "三世代ふれあい運動会",
        ),
        ([("みんなで楽しもう！", 60, 30, 50), ("星まつり", 120, 100, 90)], "星まつり"),
    ],
)
def test_a_title_takes_its_parts_and_leaves_the_call(parts, name):
    facts = [("日時：2027年1月9日（土）", 60, 400, 24), ("会場：中央公民館", 60, 450, 24)]
    [(found, _, _)] = events(sheet(*parts, *facts, BODY), by_ocr=True)
    assert found.replace(" ", "") == name


def test_a_title_that_ocr_missed_is_taken_from_the_small_print():
    facts = [("2027年1月9日（土）", 60, 400, 30), ("会場：中央公民館", 60, 450, 24)]
    paper = sheet(*facts, BODY, ("主催：みどり雪まつり実行委員会", 60, 900, 14))
    assert events(paper, by_ocr=True) == [("みどり雪まつり", "中央公民館", ["01-09"])]


def test_labels_set_close_each_keep_their_own_value():
    rows = [("日時", "1月9日（土）"), ("場所", "中央公民館"), ("定員", "10名")]
    labels = [(label, 60, 300 + 15 * at, 13) for at, (label, _) in enumerate(rows)]
    values = [(value, 140, 303.5 + 15 * at, 13) for at, (_, value) in enumerate(rows)]
    assert lines(sheet(TITLE, *labels, *values, BODY))[1:4] == [
        "日時:1月9日(土)",
        "場所:中央公民館",
        "定員:10名",
    ]


def test_the_publisher_may_share_a_line_with_the_day_of_issue():
    found = document(
        sheet(("たんぽぽ", 60, 40, 40), ("第56号 令和8年12月5日発行 北公民館", 60, 100, 11), BODY)
    )
    assert (found.page_date, found.site_name) == (date(2026, 12, 5), "北公民館")


WORDS = [
    "日時",
    "会場",
    "日",
    "月",
    "火",
    "水",
    "木",
    "1",
    "9",
    "1月9日",
    "10:00",
    "祭",
    "(",
    "<b>",
    " ",
    "お知らせ",
    "公民館",
    "号",
    "。",
]
PLACES = st.integers(0, 40).map(lambda at: at * 12)
PIECES = st.builds(
    lambda text, x, y, size, way, weight: Piece(
        text, Rect(x, y, x + size * len(text), y + size), size, way, "", "", weight
    ),
    *(st.sampled_from(WORDS), PLACES, PLACES, st.sampled_from([0, 6, 12, 12, 40])),
    *(st.sampled_from([0, 0, 0, 1, 2, 3]), st.sampled_from([400, 700])),
)
RULES = st.builds(
    lambda a, b, c, way: Rect(a, b, a + c * way, b + c * (1 - way)), PLACES, PLACES, PLACES, st.integers(0, 1)
)


@given(st.lists(PIECES, max_size=40), st.lists(RULES, max_size=10))
def test_any_page_is_read_or_refused(pieces, rules):
    try:
        found = document_of([PrintedPage(707, 1000, TextOrigin.OCR, pieces, rules)], "", LEXICONS)
    except PageRefused as refusal:
        assert "no text" in str(refusal)
        return
    hierarchy.build(found)
    extract(found, fetched=date(2026, 12, 25), lexicons=LEXICONS)
    assert all(segment.print and segment.print.region.boxes for segment in found.segments)
