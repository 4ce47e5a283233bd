"""A user's additions to lexicons/dates/ hold in calendars too."""

import json
from datetime import date, time

import pytest

import municipal
from tests.support.calendars import FETCHED, HOME, page


@pytest.fixture(scope="module")
def own_words(tmp_path_factory):
    folder = tmp_path_factory.mktemp("words")
    (folder / "dates").mkdir()
    additions = {"eras": "2027: 光文", "words": "night: 宵", "before": "deadline: 〆日"}
    for name, line in additions.items():
        (folder / f"dates/{name}.txt").write_text(line, encoding="utf-8")
    return folder


def starts(body, lexicons):
    calendar = municipal.read_calendar(body.encode(), url=f"{HOME}/p/", fetched=FETCHED, lexicons=lexicons)
    return [(day.start_date, day.start_time) for entry in calendar.entries for day in entry.occurrences]


@pytest.mark.parametrize(
    "body",
    [
        page("<h2>光文3年1月</h2><table><tr><th>9日<td>宵7時 <a href=/e/1.html>星空観察会</a></table>"),
        page("<ul><li>光文3年1月9日 宵7時<br><a href=/e/1.html>星空観察会</a></ul>"),
        "イベント名,開始日,開始時間\n星空観察会,光文3.1.9,宵7時",
        json.dumps([{"title": "星空観察会", "event_date": "光文3年1月9日 宵7時 〆日:光文3年1月5日"}]),
        "<rss><item><title>星空会</title><description>日時:光文3年1月9日 宵7時</description></item></rss>",
    ],
)
def test_an_era_a_time_of_day_and_a_word_for_deadlines(body, own_words):
    assert starts(body, own_words) == [(date(2029, 1, 9), time(19))]
    assert starts(body, None) != starts(body, own_words)
