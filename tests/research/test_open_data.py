import pytest

from municipal import load_lexicons
from municipal.errors import MunicipalError
from municipal.research.events.examples import Columns, make_examples
from municipal.research.events.open_data import listed_pages

ROWS = """開始日,名称,説明,集合場所
2027-01-09,親子ヨガ教室を開催します,"<b>初めての方</b>も歓迎です。
動きやすい服でどうぞ。",北公民館（北町1-1）
2027-01-16,親子ヨガ教室,,南公民館
2027-01-23,場所のない相談会,,
"""


def pages_of(folder, rows=ROWS):
    (folder / "opendata").mkdir()
    (folder / "opendata" / "999999.csv").write_text(rows, "utf-8-sig")
    return list(listed_pages([folder], load_lexicons()))


def test_each_title_with_a_venue_gives_one_page(tmp_path):
    (page,) = pages_of(tmp_path)
    (event,) = page.labels["events"]
    assert (event["name"], event["venue"], page.site) == (["親子ヨガ教室"], ["北公民館"], "999999")
    assert "&lt;b&gt;初めての方" in page.body.decode()


def test_such_a_page_teaches_names_and_is_neither_copied_nor_scored(tmp_path):
    (example,) = make_examples(pages_of(tmp_path), Columns(), load_lexicons())
    assert example.copy
    assert [case.name.teaches for case in example.dates] == [True]


def test_another_kind_of_table_is_refused_by_name(tmp_path):
    with pytest.raises(MunicipalError, match=r"999999\.csv is no national event list"):
        pages_of(tmp_path, "施設,住所\n北公民館,北町1-1\n")
