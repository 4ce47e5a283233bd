import pytest

from municipal.records import Link
from tests.support.documents import document_of, texts, titled


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("<p>一行目<br>二<b>行</b>目</p>三行目<div>四行目</div>", ["一行目", "二行目", "三行目", "四行目"]),
        ("<P>日　時<BR>１月９日</P>", ["日　時", "１月９日"]),
        ("<p><ruby>餅<rp>(</rp><rt>もち</rt><rp>)</rp></ruby>つき</p>", ["餅つき"]),
        ("<p>前<!-- 注 -->後<script>x()</script>ろ</p>", ["前後ろ"]),
        ("<pre>一行目\n二行目</pre><p>続く\n行</p>", ["一行目", "二行目", "続く 行"]),
        ('<p hidden>隠</p><p style="DISPLAY: none">隠</p><p class="hidden">隠</p><p>見える</p>', ["見える"]),
        ('<div role="tabpanel" hidden>二日目の催し</div>', ["二日目の催し"]),
        ('<h2><img src="a.gif" alt="餅つき"></h2><h2><img alt="飾り">凧あげ</h2>', ["餅つき", "凧あげ"]),
        ('<p><img src="img/midashi01.gif" alt="餅つき"></p><p><img src="a.png" alt="臼"></p>', ["餅つき"]),
        ('<p><img src="i.gif" alt="会場">公民館</p><p><img src="p.jpg" alt="会場"></p>', ["会場 公民館"]),
        ('<p><span class="tag">会場</span>公民館</p><p><b>会場</b>変更</p>', ["会場 公民館", "会場変更"]),
        ('<p><span style="font-family:Wingdings">l<span>&nbsp;</span></span>場所</p>', ["● 場所"]),
    ],
)
def test_lines(body, lines):
    assert texts(titled(body))[1:] == lines


def test_plain_text_and_fragments_are_pages_too():
    assert texts("餅つき大会\r\n\r\n日時：1月9日\r\n") == ["餅つき大会", "日時：1月9日"]
    assert texts("餅つき大会<br>日時：1月9日") == ["餅つき大会", "日時：1月9日"]
    assert texts("") == []


def test_looks_are_kept():
    body = (
        '<center><font size="5" color="red"><b>餅つき</b></font></center>'
        "<p><b>日時</b>は<s>１月９日</s>1月16日<br><br>　　午前中</p><hr><ul><li>杵</li></ul>"
    )
    heading, day, hour, item = (found.layout for found in document_of(titled(body)).segments[1:])
    assert (heading.bold, heading.size, heading.align) == (True, 2, "center")
    assert (day.bold, day.struck) == (False, ("1月9日",))
    assert (hour.block, hour.gap, hour.indent) == (day.block, 1, 4)
    assert (item.gap, item.indent, item.path[-2:]) == (2, 4, ("ul", "li"))


def test_links_are_absolute_and_only_for_the_web():
    body = (
        '<p><a href="../map.html">地<b>図</b></a></p><p>お申し込みは<a href="javascript:go()">こちら</a></p>'
    )
    link, prose = document_of(titled(body)).segments[1:]
    assert link.links == (Link("地図", "https://www.mihon.example/map.html"),)
    assert (link.layout.is_link, prose.layout.is_link, prose.links) == (True, False, ())
