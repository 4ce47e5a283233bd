import pytest
from hypothesis import given
from hypothesis import strategies as st

from municipal import load_lexicons
from municipal.reading.events.words.names import clean_name
from tests.support.notices import lines, only_event, summaries


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("「親子ヨガ教室」を開催します！", "親子ヨガ教室"),
        ("■親子ヨガ教室の参加者を募集します", "親子ヨガ教室"),
        ("参加者募集　親子ヨガ教室", "親子ヨガ教室"),
        ("【1月9日（土曜日）開催】親子ヨガ教室のお知らせ", "親子ヨガ教室"),
        ("1月9日（土）親子ヨガ教室", "親子ヨガ教室"),
        ("親子ヨガ教室（全5回）【満員】※要申込", "親子ヨガ教室"),
        ("親子ヨガ教室の開催中止について", "親子ヨガ教室"),
        ("親子ヨガ教室に参加しませんか？", "親子ヨガ教室"),
        ("第２回　ｷｯｽﾞﾀﾞﾝｽ〜冬編〜", "第2回 キッズダンス～冬編～"),
        ("12月のおはなし会", "12月のおはなし会"),
        ("硬式テニス（夜間B）", "硬式テニス(夜間B)"),
        ("夕涼みコンサート 定員80人 先着順", "夕涼みコンサート"),
        ("開催延期のお知らせ", ""),
    ],
)
def test_clean_name(title, name):
    assert clean_name(title, load_lexicons()) == name


@given(st.text("【】「」()（）中止延期を開催します1月9日(土)~ ※第回教室募集:", max_size=60))
def test_a_name_never_grows_or_keeps_blank_edges(title):
    name = clean_name(title, load_lexicons())
    assert name == name.strip()
    assert len(name) <= len(title) + title.count("(") + title.count("（") + title.count("日")


def test_a_heading_names_the_event_where_the_title_does_not():
    body = "<h2>骨の健康講演会</h2>" + lines("日時：1月9日（土）14時", "場所：保健センター")
    assert only_event("1月は骨の健康月間です", body).name == "骨の健康講演会"


def test_a_users_words_reach_the_extractor(tmp_path):
    (tmp_path / "events").mkdir()
    (tmp_path / "events" / "labels.txt").write_text("venue: あつまるばしょ\n", "utf-8")
    body = lines("日時：1月9日（土）14時", "あつまるばしょ ゆんたく")
    assert only_event("三線教室", body).venue != "ゆんたく"
    assert summaries("三線教室", body, lexicons=tmp_path) == ["三線教室 | 01-09 14:00 | ゆんたく"]
