import io
from datetime import date, time

import pytest
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Table

import municipal
from municipal.folding import identity_key
from municipal.reading import limits
from municipal.reading.printed.document import document_of
from municipal.research.printed.samples import sample
from tests.support.printing import pdf_of

FONT = "HeiseiKakuGo-W5"
pdfmetrics.registerFont(UnicodeCIDFont(FONT))


def pdf(*drawings, **options):
    file = io.BytesIO()
    canvas = Canvas(file, **options)
    for draw in drawings:
        draw(canvas)
    canvas.showPage()
    canvas.save()
    return file.getvalue()


def text(x, y, words, size=11):
    def draw(canvas):
        canvas.setFont(FONT, size)
        canvas.drawString(x, y, words)

    return draw


def table(rows, widths, *style, ruled=True):
    def draw(canvas):
        lines = [("GRID", (0, 0), (-1, -1), 0.5, "black")] if ruled else []
        drawn = Table(
            rows,
            widths,
            style=[("FONT", (0, 0), (-1, -1), FONT, 9), ("VALIGN", (0, 0), (-1, -1), "TOP"), *lines, *style],
        )
        drawn.drawOn(canvas, 40, 740 - drawn.wrapOn(canvas, 500, 700)[1])

    return draw


def read(body):
    return municipal.read(body, url="https://www.town.example.jp/a.pdf", fetched=date(2026, 12, 25))


def summary(body):
    return sorted(
        (e.name, e.venue, [f"{o.start_date:%m-%d}" for o in e.occurrences]) for e in read(body).events
    )


TITLE = text(60, 770, "親子そば打ち教室", 26)
FACTS = [
    ("日時", "令和9年1月9日（土）午前10時～正午"),
    ("場所", "中央公民館 調理室"),
    ("申込締切", "1月4日（月）"),
]
LINES = [text(60, 700 - 24 * n, f"{label}：{value}") for n, (label, value) in enumerate(FACTS)]
VALUES = [text(160, 700 - 24 * n, value) for n, (_, value) in enumerate(FACTS)]
LETTERS = [
    text(60 + 66 * i / (len(label) - 1), 700 - 24 * n, c)
    for n, (label, _) in enumerate(FACTS)
    for i, c in enumerate(label)
]
FLYERS = {
    "colons": [text(60, 810, "みほん町教育委員会", 9), TITLE, *LINES],
    "spaces": [
        TITLE,
        *(text(60, 700 - 24 * n, f"{'　'.join(label)}　　{value}") for n, (label, value) in enumerate(FACTS)),
    ],
    "spaced letters, drawn in any order": [*VALUES[::-1], *LETTERS, TITLE],
    "ruled, in a frame": [lambda c: c.rect(20, 20, 555, 800), TITLE, table(FACTS, [80, 300])],
    "title on two lines, with ruby": [
        text(60, 800, "おやこ", 6),
        text(60, 775, "親子そば打ち", 26),
        text(60, 742, "教室", 26),
        *LINES,
    ],
    "turned page": [lambda c: (c.translate(830, 0), c.rotate(90)), TITLE, *LINES],
    "vertical title": [*(text(520, 780 - 26 * n, c, 26) for n, c in enumerate("親子そば打ち教室")), *LINES],
}


@pytest.mark.parametrize("name", FLYERS)
def test_a_flyer(name):
    [event] = read(pdf(*FLYERS[name])).events
    [day] = event.occurrences
    assert (event.name, event.venue) == ("親子そば打ち教室", "中央公民館 調理室")
    assert (day.start_date, day.start_time, day.end_time) == (date(2027, 1, 9), time(10), time(12))


def test_two_columns_are_read_one_after_the_other():
    left = ["新春コンサート", "日時：1月9日（土）午後2時", "場所：文化ホール"]
    right = ["工作教室", "日時：1月16日（土）午前10時", "場所：北児童館"]
    columns = [
        text(x, 700 - 22 * n, line, 11 if n else 15)
        for x, lines in ((50, left), (320, right))
        for n, line in enumerate(lines)
    ]
    assert summary(pdf(text(50, 770, "冬の催しのご案内", 22), *columns)) == [
        ("工作教室", "北児童館", ["01-16"]),
        ("新春コンサート", "文化ホール", ["01-09"]),
    ]


def test_wrapped_lines_are_joined():
    sentence = "地元でとれたそば粉を使って、名人といっしょに年明けのそばを打ち、みんなで味わいます。"
    page = read(pdf(TITLE, text(60, 700, sentence[:30]), text(60, 685, sentence[30:])))
    assert [segment.text for segment in page.segments] == ["親子そば打ち教室", sentence]


HEADING = text(40, 770, "2027年1月の行事予定", 18)
SCHEDULE = [
    ("日にち", "行事名", "時　間", "場所"),
    ("9日（土）", "おはなし会", "10:30～11:00", "中央図書館"),
    ("16日（土）", "工作教室", "14:00～15:00", "北児童館"),
]


@pytest.mark.parametrize("ruled", [True, False])
def test_a_schedule_in_rows(ruled):
    assert summary(pdf(HEADING, table(SCHEDULE, [80, 150, 100, 100], ruled=ruled))) == [
        ("おはなし会", "中央図書館", ["01-09"]),
        ("工作教室", "北児童館", ["01-16"]),
    ]


def test_a_day_that_spans_two_rows():
    rows = [*SCHEDULE, ("", "映画会", "18:00～", "文化ホール")]
    assert ("映画会", "文化ホール", ["01-16"]) in summary(
        pdf(HEADING, table(rows, [80, 150, 100, 100], ("SPAN", (0, 2), (0, 3))))
    )


@pytest.mark.parametrize("ruled", [True, False])
def test_a_month_grid(ruled):
    events = {9: "おはなし会", 12: "健康体操", 23: "おはなし会"}
    cells = [""] * 5 + [f"{day}\n{events.get(day, '')}" for day in range(1, 32)] + [""] * 6
    weeks = [list("日月火水木金土"), *(cells[n : n + 7] for n in range(0, 42, 7))]
    assert summary(pdf(HEADING, table(weeks, [72] * 7, ruled=ruled))) == [
        ("おはなし会", None, ["01-09", "01-23"]),
        ("健康体操", None, ["01-12"]),
    ]


def test_numbers_set_across_a_vertical_line():
    cells = ["と", "き", "", "1", "月", "16", "日", "（", "土", "）", "午", "前", "10", "時"]
    column = [
        text(300 + 3 * (len(cell.encode()) == 1), 700 - 12 * n, cell, 12)
        for n, cell in enumerate(cells)
        if cell
    ]
    assert "とき:1月16日(土)午前10時" in [
        each.folded.replace(" ", ":") for each in read(pdf(TITLE, *column)).segments
    ]


def test_a_book_bound_on_the_right_keeps_its_brackets():
    body = pdf(
        lambda canvas: canvas.setViewerPreference("Direction", "R2L"),
        TITLE,
        text(60, 700, "場所：中央公民館（調理室）"),
    )
    assert read(body).segments[1].text == "場所：中央公民館（調理室）"


def test_a_long_newsletter_is_read():
    sentence = "地元でとれたそば粉を使って、名人とそばを打ちます。" * 2
    page = [*(text(30, 800 - 16 * n, sentence, 10) for n in range(48)), Canvas.showPage]
    assert sum(len(each.text) for each in read(pdf(*page * 42)).segments) > 100_000


@pytest.mark.parametrize("number", [0, 1, 2, 14, 15, 16, 18, 19])
def test_a_generated_document_loses_no_letter_in_its_pdf(number):
    pages = sample(number, scanned=0).pages
    drawn, placed = read(pdf_of(*pages)).segments, document_of(pages, "", municipal.load_lexicons()).segments
    assert sorted(identity_key("".join(each.text for each in drawn))) == sorted(
        identity_key("".join(each.text for each in placed))
    )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pdf(lambda canvas: canvas.rect(0, 0, 500, 800, fill=1)), "no text"),
        (lambda: pdf(TITLE, encrypt="secret"), "encrypted"),
        (lambda: pdf(TITLE)[:300], "broken"),
        (lambda: pdf(*[Canvas.showPage] * limits.MAX_PDF_PAGES, TITLE), "more than 100 pages"),
    ],
)
def test_refusals_name_their_cause(make, cause):
    with pytest.raises(municipal.PageRefused, match=cause):
        read(make())
