import gc

import pytest

import municipal
from tests.support.garbage import garbage_of
from tests.support.notices import TODAY, URL, read, table


@pytest.mark.parametrize("enabled", [True, False])
def test_a_refused_page_leaves_the_collector_as_it_was(enabled):
    (gc.enable if enabled else gc.disable)()
    try:
        with pytest.raises(municipal.PageRefused):
            municipal.read(b"\x89PNG\r\n\x1a\n" + bytes(100), url=URL, fetched=TODAY)
        assert gc.isenabled() is enabled
    finally:
        gc.enable()


def test_finding_events_leaves_no_cycles_to_collect():
    body = table("名称|日時|場所", *(f"第{n}回工作教室|1月9日 10時|中央公民館" for n in range(100)))
    assert len(read("催し", body).events) == 100
    assert garbage_of(lambda: read("催し", body)) == set()
