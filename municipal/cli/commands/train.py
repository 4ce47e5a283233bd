from pathlib import Path

import click

from municipal.cli.corpus_options import alone_option, check_alone, corpus_argument
from municipal.cli.options import lexicons_option


@click.command()
@corpus_argument
@alone_option
@click.option(
    "--models",
    default="models",
    show_default=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write.",
)
@lexicons_option
def command(corpus: tuple[Path, ...], alone: bool, models: Path, lexicon_folders: tuple[Path, ...]) -> None:
    """Train the hierarchy models on labelled pages.

    The pages in each CORPUS folder are added to the vectors of the pages that the bundled models saw.

    \b
    municipal train my-pages --models my-models
    """
    from municipal.reading.text.lexicons import load_lexicons
    from municipal.research.hierarchy.gathering import corpus_examples, with_bundled
    from municipal.research.hierarchy.training import train

    check_alone(alone, corpus)
    given = corpus_examples(corpus, load_lexicons(folders=lexicon_folders))
    for example in given:
        if lost := sum(label.home is None for label in example.labels):
            click.echo(
                f"{example.name!r}: {lost} of {len(example.labels)} labelled lines are no segments", err=True
            )
    record = train(given if alone else with_bundled(given), models)
    sites = len(record["pages_by_site"])
    click.echo(f"Trained on {record['links']:,} links of {record['pages']} pages from {sites} sites.")
    click.echo(f"Use the models with `extract --models {models}` or `crawl -s MODELS={models.absolute()}`.")
