"""`municipal.read` against trafilatura, which finds only the main text, and against a bare parsel parse.

All three get the bytes of each served page in turn. Times are CPU times, the median of several passes.
Models, word lists and patterns are loaded beforehand. What a reader memoised is dropped before each pass.
"""

import gc
import json
import statistics
import time
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

import click
import parsel
import trafilatura

import municipal


class Saved(NamedTuple):
    body: bytes
    url: str
    fetched: date


NOTICE = Saved(
    "<h1>親子そば打ち教室</h1><h2>日時</h2><p>1月9日</p><h2>場所</h2><p>公民館</p>".encode(),
    "https://town.example/",
    date(2026, 12, 25),
)
LEXICONS = municipal.load_lexicons()  # held here, so that its compiled patterns outlive `forget_pages`


def read(page):
    return municipal.read(page.body, url=page.url, fetched=page.fetched, lexicons=LEXICONS)


READERS = {
    "municipal.read": read,
    "trafilatura.extract": lambda page: trafilatura.extract(page.body, url=page.url),
    "parsel parse": lambda page: parsel.Selector(body=page.body, type="html"),
}


def forget_pages():
    """Empty every functools cache. The models sit in one, so a short notice loads them again."""
    memoised = type(cache(print))
    for each in gc.get_objects():
        if type(each) is memoised:
            each.cache_clear()
    for reader in READERS.values():
        reader(NOTICE)
    gc.collect()


def cpu_seconds(reader, page):
    """Each reader pays for freeing its result and collecting what it left behind."""
    started = time.process_time()
    reader(page)
    gc.collect(1)
    return time.process_time() - started


def saved_pages(folder):
    for path in sorted(folder.glob("*.labels.json")):
        labels = json.loads(path.read_bytes())
        yield Saved(
            (folder / labels["file"]).read_bytes(), labels["url"], date.fromisoformat(labels["fetched"])
        )


def one_pass(pages, turn):
    """Each reader's seconds for each page. They take turns to go first."""
    forget_pages()
    names = list(READERS)
    seconds = {name: [] for name in names}
    for number, page in enumerate(pages, turn):
        first = number % len(names)
        for name in names[first:] + names[:first]:
            seconds[name].append(cpu_seconds(READERS[name], page))
    return seconds


def ratio(results, name, other):
    """Taken within each pass, as the machine's speed drifts between passes."""
    ratios = [sum(result[name]) / sum(result[other]) for result in results]
    return f"{statistics.median(ratios):.2f} times ({min(ratios):.2f} to {max(ratios):.2f})"


@click.command(help=__doc__)
@click.option("--corpus", required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--passes", type=click.IntRange(1), default=9, show_default=True)
def main(corpus, passes):
    pages = list(saved_pages(corpus / "served"))
    if not pages:
        raise click.ClickException(f"there are no labelled pages in {corpus / 'served'}")
    _, *results = [one_pass(pages, turn) for turn in range(passes + 1)]  # the first one loads
    size = statistics.mean(len(page.body) for page in pages) / 1000
    print(f"{len(pages)} pages of {size:.0f} KB on average; CPU ms a page")
    print(f"{'':<22}{'mean':>8}{'median':>8}")
    for name in READERS:
        mean, median = (
            1000 * statistics.median(average(result[name]) for result in results)
            for average in (statistics.mean, statistics.median)
        )
        print(f"{name:<22}{mean:8.2f}{median:8.2f}")
    ours, theirs, floor = READERS
    print(f"speed against trafilatura: {ratio(results, theirs, ours)}; target: at least 2")
    print(f"time against a bare parse: {ratio(results, ours, floor)}")
    print(f"trafilatura's time against it: {ratio(results, theirs, floor)}")


if __name__ == "__main__":
    main()
