import re
import tomllib

from municipal.web.language import Language
from tests.support.crawls import PROJECT


def test_the_reasons_for_doubt_are_in_the_pages_language(client):
    assert "会場が見つかりません" in client.get("/review?lang=ja").text
    assert "no venue was found" in client.get("/review?lang=en").text


def test_a_reason_keeps_its_numbers_and_an_unknown_one_stays_in_english():
    said = Language("ja").reasons(["its rule gives 4 days, but it says 5", "a {new} reason"])
    assert said == "日程から数えると4回ですが、5回と書かれています／a {new} reason"


def test_every_translated_reason_is_one_that_the_code_gives():
    package = PROJECT / "municipal"
    code = "".join(path.read_text(encoding="utf-8") for path in package.rglob("*.py"))
    code = re.sub(r"\{[\w.]+\}", "{}", code)
    reasons = tomllib.loads((package / "web/strings/reasons.ja.toml").read_text(encoding="utf-8"))
    assert [each for each in reasons if f'"{each}"' not in code] == []
