"""Commands that train and measure the reader. numpy and liblinear are loaded only where needed."""

from pathlib import Path

import click

from municipal.cli import evaluate_events, evaluate_hierarchy
from municipal.cli.corpus_options import alone_option, check_alone, corpus_argument
from municipal.cli.options import FILE, NEW_FOLDER, lexicons_option, needing_extra
from municipal.clock import Clock
from municipal.reading.text.lexicons import load_lexicons
from municipal.reading.wordlist import PaperField

_FIELDS = ("name", "date", "place", "exclusion")


@click.command()
@corpus_argument
@alone_option
@click.option(
    "--models",
    default="models",
    show_default=True,
    type=NEW_FOLDER,
    help="The folder to write.",
)
@click.option(
    "--without", type=FILE, help="A file of page names to leave out, so that they can test the models."
)
@lexicons_option
def train_command(
    corpus: tuple[Path, ...],
    alone: bool,
    models: Path,
    without: Path | None,
    lexicon_folders: tuple[Path, ...],
) -> None:
    """Train the models on labelled pages.

    What the bundled models know is kept, and the pages in each CORPUS folder add to it.
    The gain on your events is measured on pages that are held back.

    \b
    municipal train my-pages --models my-models
    """
    from municipal.research.corpus import load_corpus, read_names
    from municipal.research.events.open_data import listed_pages
    from municipal.research.hierarchy.gathering import corpus_examples

    with needing_extra("train", "training"):
        from municipal.research.training import train

    check_alone(alone, corpus)
    lexicons = load_lexicons(folders=lexicon_folders)
    left_out = read_names(without) if without else frozenset()
    outlines = corpus_examples(corpus, lexicons, left_out)
    for example in outlines:
        if lost := sum(label.home is None for label in example.labels):
            click.echo(
                f"{example.name!r}: {lost} of {len(example.labels)} labelled lines are no segments", err=True
            )
    labelled = [page for page in load_corpus(corpus) if page.name not in left_out]
    pages, calendars = ([page for page in labelled if key in page.labels] for key in ("events", "entries"))
    if corpus and not (outlines or pages or calendars):
        raise click.UsageError("no page in CORPUS is labelled with an 'outline', 'events' or 'entries'")
    pages += listed_pages(corpus, lexicons) if alone and pages else ()
    click.echo("\n".join(train(outlines, pages, models, lexicons, alone=alone, calendars=calendars)))
    click.echo(f"Use the models with `extract --models {models}` or `crawl -s MODELS={models.absolute()}`.")


@click.group()
def evaluate_command() -> None:
    """Measure the methods on labelled pages, as the two papers did."""


evaluate_command.add_command(evaluate_hierarchy.command, "hierarchy")
evaluate_command.add_command(evaluate_events.command, "events")


@click.command()
@click.argument("sources", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--field", "fields", multiple=True, type=click.Choice(_FIELDS), help="One list only; may be repeated."
)
@click.option("--top", default=30, show_default=True, type=click.IntRange(min=1), help="Words for each list.")
@click.option("--endings", is_flag=True, help="Count only the last word of each name or place.")
@click.option("--known", is_flag=True, help="Also show the words that the lists already have.")
@click.option("--key", metavar="KEY", help="Print 'KEY: word', for a list that is grouped by key.")
@lexicons_option
def lexicon_command(
    sources: tuple[Path, ...],
    fields: tuple[str, ...],
    top: int,
    endings: bool,
    known: bool,
    key: str | None,
    lexicon_folders: tuple[Path, ...],
) -> None:
    """Propose words for the word lists, by frequency.

    SOURCES are open-data CSV files, folders of them, or folders of labelled pages.
    The output can be pasted into a list: each count is a comment.

    \b
    municipal lexicon events.csv --field place --endings --top 10
    """
    from municipal.research.events.word_counts import count_words, is_known

    lexicons = load_lexicons(folders=lexicon_folders)
    frequencies = count_words(sources, Clock().today(), lexicons, endings=endings)
    for field in map(PaperField, fields or _FIELDS):
        words = [
            each for each in frequencies.ranked(field) if known or not is_known(each[0], field, lexicons)
        ]
        if words or fields:
            click.echo(f"# {field}: {min(top, len(words))} of {len(words)} words, with their counts")
        for word, count in words[:top]:
            click.echo(f"{f'{key}: ' if key else ''}{word}  # {count}")
    if known and frequencies.counts[PaperField.DATE]:
        click.echo(f"# the longest name, date or place line has {frequencies.longest_line} tokens")
