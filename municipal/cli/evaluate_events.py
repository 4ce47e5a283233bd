"""`municipal evaluate events`."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from municipal.cli.options import lexicons_option
from municipal.export.common import one_line

if TYPE_CHECKING:
    from municipal.research.events.evaluation import Report

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_WHOLE_RECORDS = ("pages", "events", "page_f1", "f1", "precision", "recall")
_RECORD_FIELDS = ("name", "days", "venue", "time", "status")
_LINE_COLUMNS = ("accuracy", "name", "date", "place")

Rows = Mapping[str, Mapping[str, float]]


@click.command()
@click.argument("corpus", nargs=-1, required=True, type=_FOLDER)
@click.option("--models", type=_FOLDER, help="A folder of retrained hierarchy models.")
@click.option("--verbose", is_flag=True, help="List every error of our own method.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures and errors as JSON.")
@lexicons_option
def command(
    corpus: tuple[Path, ...],
    models: Path | None,
    verbose: bool,
    as_json: bool,
    lexicon_folders: tuple[Path, ...],
) -> None:
    """Score our extractor beside the event paper's word lists and wrappers.

    CORPUS is a folder of pages labelled with their events.

    \b
    municipal evaluate events my-pages --verbose
    """
    from municipal.reading.text.lexicons import load_lexicons
    from municipal.research.events.evaluation import evaluate

    report = evaluate(list(corpus), load_lexicons(folders=lexicon_folders), models)
    if as_json:
        click.echo(json.dumps(asdict(report), ensure_ascii=False, indent=1))
    else:
        click.echo("\n".join([*map(one_line, report.errors if verbose else []), *_report(report)]))


def _report(report: "Report") -> Iterator[str]:
    groups = {
        f"{method}: {group}": figures
        for method, table in report.records.items()
        for group, figures in table.items()
    }
    scored = {name: figures for name, figures in groups.items() if "f1" in figures}
    yield from _table("Whole records (name, days, venue and status)", scored, _WHOLE_RECORDS)
    overall = {method: table["all"] for method, table in report.records.items()}
    yield from _table("Fields of records, precision / recall", overall, _RECORD_FIELDS)
    empty = {method: table["no events"] for method, table in report.records.items()}
    yield from _table("Pages with no event", empty, ("pages", "false_alarms"))
    yield from _table("The paper's accuracy, and precision / recall of lines", report.lines, _LINE_COLUMNS)
    if report.wrapper_sites:
        yield from _table(
            "The same on the sites with several real pages", report.wrapper_lines, _LINE_COLUMNS
        )
        sites = ", ".join(f"{one_line(site)} ({pages})" for site, pages in report.wrapper_sites.items())
        yield f"Sites: {sites}\n"
    else:
        yield "The LR, Tree and PLR wrappers were not run: no site has two real pages with events.\n"
    if report.dates:
        yield from _table("Date phrases", {"ours": report.dates}, tuple(report.dates))
    yield "Word lists are made afresh for each site from the other sites' pages."
    yield "Our rules and models may have been tuned on these pages."


def _table(title: str, rows: Rows, columns: tuple[str, ...]) -> Iterator[str]:
    lines = [["", *columns]]
    lines += (
        [one_line(name), *(_cell(figures, column) for column in columns)] for name, figures in rows.items()
    )
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    yield title
    for name, *cells in lines:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
    yield ""


def _cell(figures: Mapping[str, float], column: str) -> str:
    if column not in figures:
        return f"{figures[f'{column}_precision']:.3f} / {figures[f'{column}_recall']:.3f}"
    value = figures[column]
    return str(value) if isinstance(value, int) else f"{value:.3f}"
