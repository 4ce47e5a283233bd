import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from municipal.folding import fold, identity_key, search_key


def test_width_and_dashes_have_one_form():
    assert {fold(text) for text in ("１０時〜１２時", "10時～12時", "10時~12時")} == {"10時~12時"}
    assert fold("ｾﾝﾀｰ ﾎﾞｰﾙ㈯") == "センター ボール(土)"


@given(st.text("ａＺ０（）＼＾～！　\xa0…ｶﾞがe\u0301㈱日"))
def test_it_is_nfkc_for_ordinary_text(text):
    assert fold(text) == unicodedata.normalize("NFKC", text)


def test_no_character_is_passed_over_that_nfkc_would_change():
    changed = {
        letter for code in range(0x10000) if unicodedata.normalize("NFKC", letter := chr(code)) != letter
    }
    assert {unicodedata.category(letter) for letter in changed if fold(letter) == letter} == {"No"}  # ①


def test_enclosed_numbers_stay_apart_from_digits():
    assert fold("１月①10日 ②17日") == "1月①10日 ②17日"


def test_search_key_ignores_kana_and_case_but_keeps_punctuation():
    assert search_key("ｵﾊﾅｼ　ＡＢＣ 100%") == "おはなし abc 100%"


def test_identity_key_keeps_numbers():
    assert (
        identity_key("「第１回」 マルシェ！")
        == identity_key("第1回まるしぇ")
        != identity_key("第2回まるしぇ")
    )


@given(st.text(st.characters(max_codepoint=0xFFFF, exclude_categories=["Cs"])))
def test_folding_twice_changes_nothing(text):
    assert fold(fold(text)) == fold(text)
