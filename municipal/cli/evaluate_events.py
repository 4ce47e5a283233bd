"""`municipal evaluate events`."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from municipal.cli.options import FILE, FOLDER, lexicons_option, models_option, needing_extra
from municipal.cli.output import table_lines
from municipal.export.common import one_line

if TYPE_CHECKING:
    from municipal.research.events.evaluation import Report

_WHOLE_RECORDS = ("pages", "events", "page_f1", "f1", "precision", "recall")
_RECORD_FIELDS = ("name", "days", "venue", "time", "status")
_TRUST_COLUMNS = ("records", "precision", "confidence", "recall")
_CURVE_COLUMNS = ("real_pages", "page_f1", "precision", "recall")
_LINE_COLUMNS = ("accuracy", "name", "date", "place")

Rows = Mapping[str, Mapping[str, float]]


@click.command()
@click.argument("corpus", nargs=-1, required=True, type=FOLDER)
@models_option
@click.option("--only", type=FILE, help="A file of page names: score just those.")
@click.option("--without", type=FILE, help="A file of page names to leave out.")
@click.option("--documents", is_flag=True, help="Score the PDFs and pictures instead of the web pages.")
@click.option(
    "--folds", type=click.IntRange(3, 20), help="Cross-validate by site: train afresh for each fold."
)
@click.option("--curve", is_flag=True, help="With --folds, also train on fewer real pages.")
@click.option("--verbose", is_flag=True, help="List every error of our own method.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures and errors as JSON.")
@lexicons_option
def command(
    corpus: tuple[Path, ...],
    models: Path | None,
    only: Path | None,
    without: Path | None,
    documents: bool,
    folds: int | None,
    curve: bool,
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
    from municipal.research.corpus import load_corpus, read_names
    from municipal.research.events.evaluation import OURS, Report, evaluate
    from municipal.research.events.open_data import listed_pages

    if curve and not folds:
        raise click.UsageError("--curve needs --folds")
    lexicons = load_lexicons(folders=lexicon_folders)
    pages = [page for page in load_corpus(corpus, "events") if page.is_document == documents]
    for path, is_wanted in ((only, True), (without, False)):
        if path:
            names = read_names(path)
            pages = [page for page in pages if (page.name in names) == is_wanted]
    if not pages:
        kind = "PDF or picture" if documents else "web page (PDFs and pictures need --documents)"
        raise click.UsageError(f"CORPUS leaves no labelled {kind} to score")
    if folds:
        with needing_extra("train", "training"):
            from municipal.research.events.cross_validation import CrossValidation

        pages += listed_pages(corpus, lexicons)
        validation, report = CrossValidation(pages, folds, lexicons, models), Report()
        report.add(OURS, validation.scores())
        report.learning_curve = validation.learning_curve() if curve else {}
    else:
        phrases = [path for folder in corpus if (path := folder / "dates.jsonl").is_file() and not only]
        report = evaluate(pages, phrases, lexicons, models)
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
    yield from _table("Our records by confidence", report.trust, _TRUST_COLUMNS)
    if report.learning_curve:
        yield from _table("Learning curve", report.learning_curve, _CURVE_COLUMNS)
    if report.lines:
        yield from _paper_report(report)


def _paper_report(report: "Report") -> Iterator[str]:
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
    yield "Word lists are made afresh for each site from other sites' pages."
    yield "Our rules and models may have been tuned on these pages."


def _table(title: str, rows: Rows, columns: tuple[str, ...]) -> Iterator[str]:
    yield title
    yield from table_lines(
        ["", *columns], ([name, *(_cell(row, e) for e in columns)] for name, row in rows.items())
    )
    yield ""


def _cell(figures: Mapping[str, float], column: str) -> str:
    if column not in figures:
        return f"{figures[f'{column}_precision']:.3f} / {figures[f'{column}_recall']:.3f}"
    value = figures[column]
    return str(value) if isinstance(value, int) else f"{value:.3f}"
