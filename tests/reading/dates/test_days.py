import pytest

from municipal import parse_dates
from tests.support.schedules import TODAY, cases, schedule, written


@pytest.mark.parametrize(
    ("text", "expected"),
    cases("""
        令和元年5月1日 | 2019-05-01
        R9.1.9 | 01-09
        Ｈ２７．１１．３ | 2015-11-03
        令和9（2027）年1月9日 | 01-09
        2027年（令和9年）1月9日 | 01-09
        令和8年度 2月6日 | 02-06
        9年1月9日 | 01-09
        令和九年一月九日（土） | 01-09
        二〇二七年一月二十三日 | 01-23
        2027/1/9 | 01-09
        2027-01-09T10:00:00+09:00 | 01-09@10:00
        2027.1.9 SAT 14:00 | 01-09@14:00
        1/9 | 01-09
        1.9(土) | 01-09
        2027年 1月 9日 （ 土 ） | 01-09
        1月9日㈯ | 01-09
        豆まき(2/3) | 02-03
        1月11日(祝日) | 01-11
        1月11日（月・成人の日） | 01-11
        1月⏎9日⏎土⏎10:00 | 01-09@10:00
        1月9日前夜祭 | 01-09
        2月末日 | 02-28
        元日 6時30分～ | 01-01@06:30
        千歳市で１月９日、千歳市民会館 | 01-09
    """),
)
def test_ways_of_writing_a_day(text, expected):
    assert written(parse_dates(text, reference=TODAY)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    cases("""
        1月14・28日 | 01-14 01-28
        1月①10日 ②17日 | 01-10 01-17
        1/9・16・23(土) | 01-09 01-16 01-23
        5/8、15、22 | 05-08 05-15 05-22
        5/8、15名 | 05-08
        12月26日、1月9・16日 | 2026-12-26 01-09 01-16
        1月9・10日(土・日) | 01-09 01-10
        12月28日～1月4日 | 2026-12-28/01-04
        1月9～11日 | 01-09/01-11
        自 令和9年1月9日 至 令和9年1月11日 | 01-09/01-11
        2027.01.09-01.11 | 01-09/01-11
        1.9(土)→2.6(土) | 01-09/02-06
        1月9日(土・開館記念日)～31日(日) | 01-09/01-31
        1月9、10の両日 | 01-09 01-10
        【1月】9日、23日【2月】6日 | 01-09 01-23 02-06
        1月30日(土)～2日(火) | 01-30/02-02
        12月5日から令和9年2月6日まで | 2026-12-05/02-06
        1月9日(土)～⏎2月6日(土) | 01-09/02-06
        1月20日～22日、25日～27日 | 01-20/01-22 01-25/01-27
        1月9日(土)から3日間 | 01-09/01-11
        1月9・16日(土曜)～、1泊2日 | 01-09/01-10 01-16/01-17
        2月5日・6日、26日・27日（1泊2日） | 02-05 02-06 02-26 02-27
        開始日：2027/1/9⏎終了日：2027/1/11 | 01-09/01-11
        1月9日～31日 会期を2月28日まで延長 | 01-09/02-28
    """),
)
def test_lists_and_periods_share_their_parts(text, expected):
    assert written(parse_dates(text, reference=TODAY)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    cases("""
        1月9日～30日の毎週土曜日 | 01-09 01-16 01-23 01-30
        毎週土曜日 1月9日～23日 | 01-09 01-16 01-23
        1月9日～23日⏎毎週土曜日⏎10時～ | 01-09@10:00 01-16@10:00 01-23@10:00
        1月9日～23日（いずれも土曜日） | 01-09 01-16 01-23
        1月9日(土)～23日(土) 全3回 | 01-09 01-16 01-23
        1月13日(水)から隔週水曜 全3回 | 01-13 01-27 02-10
        1月12日～、火・金曜9時30分～、市民体育館で。3回。 | 01-12@09:30 01-15@09:30 01-19@09:30
        1月～2月の第2・4土曜日 | 01-09 01-23 02-13 02-27
        1月最終日曜日 | 01-31
        1月7日(木)から3週連続 | 01-07 01-14 01-21
        1月7日～21日（毎週） | 01-07 01-14 01-21
        1月9日から毎週土曜日、23日まで | 01-09 01-16 01-23
        1月12日から毎週火曜 全3回（1月19日は休講） | 01-12 01-26 02-02
        1月～3月 毎月15日 | 01-15 02-15 03-15
        1月～4月の偶数月第1月曜 | 02-01 04-05
        令和8年7月～9月の毎月第1土曜日（8月を除く） | 2026-07-04 2026-09-05
        1月9日～16日の土・日曜、祝日 | 01-09 01-10 01-11 01-16
        1月8日～13日の平日 | 01-08 01-12 01-13
        1月4日～25日の毎週月曜日（祝日を除く） | 01-04 01-18 01-25
        1月4日～18日 毎週月曜日（祝日の場合は翌日） | 01-04 01-12 01-18
        1月12日から毎週火曜日（1月19日を除く）全3回 | 01-12 01-26 02-02
        12月22日～1月5日の毎週火曜（年末年始を除く） | 2026-12-22 01-05
        1月5日～9日（7日を除く） | 01-05/01-06 01-08/01-09
    """),
)
def test_rules_are_written_out(text, expected):
    assert written(parse_dates(text, reference=TODAY)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    cases("""
        1月9日～20日 毎日 | 01-09/01-20
        1月9日～20日 各日10時～ | 01-09/01-20@10:00
        1月9日～2月28日（土日祝も開館） | 01-09/02-28
        1月9日～2月28日 入場料 平日500円 | 01-09/02-28
        毎週日本語教室 1月9日～31日 | 01-09/01-31
    """),
)
def test_a_period_stays_whole(text, expected):
    assert written(parse_dates(text, reference=TODAY)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "市制70年記念 9:30～11:00",
        "電話 043-245-5111",
        "0438-12-3456",
        "本町1-2-3",
        "1/2サイズ",
        "参加者の2/3以上",
        "生後6か月から",
        "1日500円",
        "開催の3日前",
        "四日市市と十日町市",
        "12月のおはなし会",
        "13月1日",
        "2027年2月29日",
        "2月29日",
        "",
    ],
)
def test_what_only_looks_like_a_date(text):
    assert parse_dates(text, TODAY) == []


@pytest.mark.parametrize(
    "words", ["8月上旬", "毎週火曜日", "令和9年秋ごろ", "2027年1月", "1月下旬~2月5日", "未定"]
)
def test_what_cannot_be_settled_is_kept_as_text(words):
    found = schedule(f"日程 {words}")
    assert (found.occurrences, found.unsettled) == ((), words)


def test_a_series_with_no_end_gives_only_its_first_day():
    found = schedule("1月12日から毎週火曜日")
    assert (written(found.occurrences), found.unsettled) == ("01-12", "1月12日から毎週火曜日")


def test_a_lone_end_is_no_occurrence():
    found = schedule("1月31日(日)まで")
    assert (found.occurrences, str(found.until)) == ((), "2027-01-31")


def test_a_count_that_disagrees_with_its_rule_is_doubted():
    assert schedule("1月9日～30日の毎週土曜 全3回").doubts == ("its rule gives 4 days, but it says 3",)


@pytest.mark.parametrize(
    "text", ["2020年1月1日~2090年1月1日の毎週火曜", "2026年1月1日~2028年1月1日の平日 9時、11時、13時"]
)
def test_too_many_days_are_kept_as_text(text):
    found = schedule(text)
    assert found.occurrences == ()
    assert text.startswith(found.unsettled)
    assert found.doubts == ("it names too many days to list",)


def test_spans_cover_each_expression_in_the_folded_text():
    text = "そば打ち 1月9日(土)10時~12時 公民館で。締切は12月20日"
    assert [text[a:b] for a, b in schedule(text).spans] == ["1月9日(土)10時~12時", "12月20日"]


@pytest.mark.parametrize(
    ("text", "expected"),
    cases("""
        1月9日～15日、12日は休館 | 01-09/01-11 01-13/01-15
        1月9日～15日、月曜休館 | 01-09/01-10 01-12/01-15
        1月9日～2月28日、2月12日は休館 | 01-09/02-11 02-13/02-28
        1月9日～24日 月曜休館 | 01-09/01-10 01-12/01-17 01-19/01-24
        12月26日～1月10日⏎休館日 毎週月曜日、12月29日～1月3日 | 2026-12-26/2026-12-27 01-05/01-10
        12月26日～1月10日⏎休館日 年末年始（12月31日～1月1日） | 2026-12-26/2026-12-30 01-02/01-10
        1月9日～11日 月曜休館 | 01-09/01-11
        1月11日⏎休館日 月曜日 | 01-11
        12月26日～1月14日⏎休館日 1月12日、12月28日～1月4日 | 2026-12-26/2026-12-27 01-05/01-11 01-13/01-14
        1月5日～17日（土日祝を除く） | 01-05/01-08 01-12/01-15
        1月5日～24日⏎休館日：月曜日（祝日の場合は翌日） | 01-05/01-11 01-13/01-17 01-19/01-24
        1月5日～24日⏎休館日：月曜日（祝日の場合、翌日） | 01-05/01-11 01-13/01-17 01-19/01-24
        1月5日～24日⏎月曜休館（月曜日が祝日の場合は開館、翌平日休館） | 01-05/01-11 01-13/01-17 01-19/01-24
        1月5日～24日⏎休館日：月曜日（ただし1月11日は開館）、12日 | 01-05/01-11 01-13/01-17 01-19/01-24
        1月5日～24日⏎休館日：月曜日（祝日を除く）、祝日の翌日 | 01-05/01-11 01-13/01-17 01-19/01-24
        1月5日～24日⏎休館日 月曜日・祝日の翌日 | 01-05/01-10 01-13/01-17 01-19/01-24
        1月5日～24日⏎休館日：月曜日（祝日の場合は開館） | 01-05/01-17 01-19/01-24
        1月5日～24日⏎休館日：祝日を除く月曜日 | 01-05/01-17 01-19/01-24
        1月5日～24日⏎休館 月曜日 ※1月11日(月)成人の日は開館 | 01-05/01-17 01-19/01-24
        2027.1.5 tue - 1.24 sun⏎休館日 月曜(1.11は開館)、1.12 | 01-05/01-11 01-13/01-17 01-19/01-24
        5月1日～9日 月曜休館（祝日の場合は翌平日） | 05-01/05-05 05-07/05-09
    """),
)
def test_a_period_is_cut_around_its_closing_days(text, expected):
    assert written(parse_dates(text, reference=TODAY)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    cases("""
        1月5日～24日⏎申込 12月1日～20日（土日祝を除く） | 01-05/01-24
        1月5日～24日⏎申込は電話で（土日祝を除く） | 01-05/01-24
        1月5日～24日⏎問い合わせ 9時～17時（土日祝を除く） | 01-05/01-24
        1月5日～24日⏎※月曜日はカフェが休みです | 01-05/01-24
        1月5日～24日⏎※土日の送迎はありません | 01-05/01-24
        1月5日～24日⏎※受付は1月10日で終了 | 01-05/01-24
    """),
)
def test_another_things_days_off_do_not_cut_a_period(text, expected):
    assert written(parse_dates(text, reference=TODAY)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    cases("""
        1月の毎週火曜日⏎お休みの日⏎1月5日、19日 | 01-12 01-26
        1月の毎週月曜日（祝日の場合は休み） | 01-04 01-18 01-25
        1月の毎週火曜日⏎休館日 月曜（祝日の場合は翌日） | 01-05 01-19 01-26
        1月9日⏎1月16日⏎1月23日 予備日 | 01-09 01-16
        1月5日～24日⏎故障のため、1月11日をもって終了します。 | 01-05/01-11
        1月9日、16日、23日⏎1月16日で終了します | 01-09 01-16
    """),
)
def test_days_off_and_early_ends(text, expected):
    assert written(parse_dates(text, reference=TODAY)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    cases("""
        1月～3月の第2木曜日 10時（2月は第3木曜日） | 01-14@10:00 02-18@10:00 03-11@10:00
        1月～3月の毎月第4火曜日（2月は16日に実施）10時 | 01-26@10:00 02-16@10:00 03-23@10:00
        1月～3月の第2木曜 10時（2月のみ第3木曜14時） | 01-14@10:00 02-18@14:00 03-11@10:00
        1月～3月の第2木曜（1月は第3木曜、2月は休み） | 01-21 03-11
    """),
)
def test_one_month_may_depart_from_the_rule(text, expected):
    assert written(parse_dates(text, reference=TODAY)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    cases("""
        令和9年1月の第2月曜日の前日 | 01-10
        2月第1土曜日とその翌日 | 02-06 02-07
        3月の第1日曜日と前日の土曜日 | 03-06 03-07
        2月の最終日曜日とその翌日 | 02-28 03-01
        1月9日とその翌日 10時 | 01-09@10:00 01-10@10:00
        1月15日に最も近い日曜日 | 01-17
        毎年、成人の日の前の土曜日 | 01-09
        令和9年の海の日 | 07-19
        文化の日コンサート |
    """),
)
def test_a_day_named_from_another(text, expected):
    assert written(parse_dates(text, reference=TODAY)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    cases("""
        例年1月15日に行っていますが、今回は1月17日（日）に行います。 | 01-17
        2月14日（例年の2月11日から変更しています） | 02-14
        例年2月の第1日曜日ですが、今年は2月14日 | 02-14
        毎年1月15日 | 01-15
        令和9年 旧暦1月15日（2月20日） | 02-20
        旧暦1月15日 |
        昨年は2月7日（土）に開催し、今年は2月6日（土）に開催します。 | 02-06
    """),
)
def test_usual_lunar_and_last_years_days_yield(text, expected):
    assert written(parse_dates(text, reference=TODAY)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    cases("""
        1がつ23にち（どようび） ごご2じ～3じ | 01-23@14:00-15:00
        2がつ 3にち（すい） ごぜん10じはん から 11じ まで | 02-03@10:30-11:00
        1月（がつ）16日（にち）土曜日（どようび） 午前（ごぜん）10時（じ）から | 01-16@10:00
        1月(がつ)16日(にち)から1月(がつ)18日(にち)まで | 01-16/01-18
        Sat, 9 Jan 2027 11am-7pm | 01-09@11:00-19:00
        Jan. 9 - 11, 2027 | 01-09/01-11
        May J. コンサート |
        2026.12/06(日) | 2026-12-06
        2028⏎01.09⏎SUN | 2028-01-09
        ➀2/4➁2/18 | 02-04 02-18
        2月27日、3月6・13(全3回) | 02-27 03-06 03-13
        1月9日 OPEN/START 17:00/18:00 | 01-09@18:00
        1月9日 午後6時半開場、7時開演(8時半ごろ終了) | 01-09@19:00-20:30
        1月9日、(1)9時30分~(2)10時45分~(各回45分) | 01-09@09:30-10:15 01-09@10:45-11:30
        1月9日 10時～（約90分） | 01-09@10:00
    """),
)
def test_easy_japanese_english_and_posters(text, expected):
    assert written(parse_dates(text, reference=TODAY)) == expected


def test_a_heading_with_a_month_bounds_a_rule():
    assert written(parse_dates("毎週土曜日", TODAY, heading="2月のおはなし会")) == "02-06 02-13 02-20 02-27"
    assert parse_dates("休館日 毎週月曜日", TODAY, heading="2月のおはなし会") == []


def test_spans_are_places_in_the_text_as_it_was_written():
    text = "日時(にちじ):1がつ9にち です"
    [(start, end)] = schedule(text).spans
    assert text[start:end] == "1がつ9にち"


def test_a_count_with_no_days_stays_a_doubt_whatever_is_closed():
    doubts = schedule("1月9日～3月20日 全5回\n休館日 月曜日").doubts
    assert doubts == ("it meets 5 times in the period, on days that are not given",)
