import pytest
from hypothesis import given
from hypothesis import strategies as st

from municipal.errors import PageRefused
from municipal.reading import limits
from municipal.reading.hierarchy import METHODS
from tests.support.documents import document_of, texts
from tests.support.garbage import garbage_of
from tests.support.trees import assert_well_formed

TAGS = ["h1", "h2", "h3", "p", "div", "ul", "li", "dl", "dt", "dd", "table", "caption", "thead", "tr", "th"]
TAGS += ["td", "b", "a", "pre", "form", "br", "hr", "img", "span"]
STYLES = [
    "",
    " rowspan=0",
    " rowspan=3",
    " colspan=2",
    " colspan=²",
    " size=+9",
    " align=right",
    " href=/",
    " alt=会場",
]
FURNITURE = [
    "<nav>",
    "<aside>",
    "<footer>",
    "<main>",
    "<title>",
    "</title>",
    "<p class=contact>",
    "<b hidden>",
]
FURNITURE += [
    "<div class=pankuzu>",
    "更新日",
    "2026年1月9日",
    "関連イベント",
    "このページの担当",
    "令和0年0月0日更新",
]
WORDS = ["日時", "会場：館", "■催し", "(1)", "②", "※注", "1月9日", "次のとおり。", "　", "\n", "【", "〇 "]
OPENINGS = st.builds("<{}{}>".format, st.sampled_from(TAGS), st.sampled_from(STYLES))
PIECES = OPENINGS | st.sampled_from([f"</{tag}>" for tag in TAGS]) | st.sampled_from(WORDS)


@given(
    st.lists(PIECES | st.sampled_from(FURNITURE) | st.text(max_size=3), max_size=80), st.sampled_from(METHODS)
)
def test_any_markup_gives_a_tree(pieces, method):
    try:
        document = document_of("<body>" + "".join(pieces), method)
    except PageRefused:  # control characters may make it a binary file
        return
    assert_well_formed([(found.parent, found.relation) for found in document.segments])
    assert all(found.text and found.folded for found in document.segments)


@given(st.lists(PIECES.filter(lambda piece: not piece.startswith("<a")), max_size=60))
def test_unmarked_text_is_never_lost(pieces):
    numbered = "".join(f"{piece}語{number}。" for number, piece in enumerate(pieces))
    kept = "".join(texts(f"<title>題</title><h1>題</h1>{numbered}"))
    assert [number for number in range(len(pieces)) if f"語{number}。" not in kept] == []


def test_a_page_leaves_no_cycles_to_collect():
    page = "<h1>題</h1><nav>目次</nav><table><tr><th>日時<td><a href=a>1月9日</a></table><p>甲<p>乙です"
    document_of(page, "default")  # loads the word lists and models
    assert garbage_of(lambda: document_of(page * 100, "default")) == set()


def test_text_is_kept_after_more_styles_than_are_read():
    icons = "".join(f'<i style="width:{number}px"></i>' for number in range(20_000))
    first, last = document_of(f'<p class="bold">前</p><p>{icons}</p><p class="strong">後</p>').segments
    assert (first.layout.bold, last.layout.bold, last.text) == (True, False, "後")


def test_deep_nesting_needs_no_recursion():
    assert len(document_of("<div>行" * 2_000, "default").segments) == 2_000


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ("<p>行" * (limits.MAX_SEGMENTS + 1), "lines of text"),
        ("<p>" + "字" * (limits.MAX_LINE_LENGTH + 1), "longer than"),
        ("<table>" + "<tr><td colspan=1000>行" * (limits.MAX_TABLE_CELLS // 1000 + 1), "cells"),
        (("<p>" + "字" * 1000) * (limits.MAX_CHARACTERS // 1000 + 1), "characters of text"),
    ],
    ids=["segments", "line", "cells", "characters"],
)
def test_a_page_past_a_limit_is_refused(page, cause):
    with pytest.raises(PageRefused, match=cause):
        document_of(page)
