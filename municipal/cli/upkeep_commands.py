"""Commands that keep a database up to date."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from municipal import registry
from municipal.cli import crawl_tables
from municipal.cli.crawl_options import arguments_option, settings_option, with_database
from municipal.cli.options import (
    cities_option,
    database_option,
    format_option,
    lexicons_option,
    models_option,
)
from municipal.cli.output import print_json
from municipal.clock import Clock
from municipal.export.common import one_line
from municipal.registry import stored_as
from municipal.store.connection.database import Database
from municipal.store.crawls.crawl_log import CrawlLog
from municipal.store.crawls.pruning import prune

if TYPE_CHECKING:
    from municipal.store.crawls.rereading import Rereading


@click.command()
@click.argument("cities", metavar="[CITY]...", nargs=-1)
@click.option("--prefecture", "prefectures", multiple=True, help="A prefecture and all its municipalities.")
@click.option("--all", "everywhere", is_flag=True, help="Every government in Japan.")
@click.option("--remove", is_flag=True, help="Stop following them. Their events are kept.")
@click.option("--list", "listing", is_flag=True, help="List the followed cities, as with no city at all.")
@arguments_option
@settings_option
@database_option
def follow_command(
    cities: tuple[str, ...],
    prefectures: tuple[str, ...],
    everywhere: bool,
    remove: bool,
    listing: bool,
    arguments: dict[str, str],
    given: dict[str, str],
    db: str,
) -> None:
    """Choose the cities that `municipal recrawl` keeps up to date.

    -a start_url and -s are remembered for them, beside what was remembered before.

    \b
    municipal follow chiba 生駒市
    municipal follow --prefecture 千葉県
    municipal follow --remove chiba
    """

    from municipal.store.crawl_store import Store

    chosen = [
        *map(registry.find, cities),
        *(city for name in prefectures for city in registry.in_prefecture(name)),
    ]
    codes = {city.code for city in (registry.governments() if everywhere else chosen)}
    if not codes and (remove or arguments or given):
        raise click.UsageError("name a city, or give --prefecture or --all")
    if remove and (arguments or given):
        raise click.UsageError("--remove takes neither -a nor -s")
    options = _options(arguments, given, len(codes))
    with Store(db, create=bool(codes) and not remove) as store:
        if remove:
            store.unfollow(store.plans() if everywhere else codes)
        elif codes:
            store.follow(codes)
            for code in codes if options else ():
                store.set_options(code, store.plan(code).options | options)
        followed = [plan for plan in store.plans().values() if plan.followed]
    if listing or not codes:
        crawl_tables.print_followed(followed)
    if not followed:
        click.echo("0 followed; `municipal follow CITY` adds one.", err=True)
    elif codes:
        click.echo(f"{len(followed):,} followed; `municipal recrawl` crawls those that are due.", err=True)


def _options(arguments: dict[str, str], given: dict[str, str], cities: int) -> dict[str, str]:
    if not arguments and not given:
        return {}
    if "start_url" in arguments and cities > 1:
        raise click.UsageError("start_url belongs to one city")
    from municipal.crawling.options.remembered import options_to_follow

    return options_to_follow(arguments, given)


@click.command()
@database_option
@arguments_option
@settings_option
@click.option("--watch", is_flag=True, help="Keep running, and crawl each city when it comes due.")
@click.option("-q", "--quiet", is_flag=True, help="Show only what is broken.")
@click.option("--workers", type=click.IntRange(1), help="Processes to use.  [default: the cores, up to 4]")
@click.option("--scrapyd", multiple=True, metavar="URL...", help="Hand the cities to these Scrapyd nodes.")
@click.argument("more_nodes", nargs=-1, metavar="")
def recrawl_command(
    db: str,
    arguments: dict[str, str],
    given: dict[str, str],
    watch: bool,
    quiet: bool,
    workers: int | None,
    scrapyd: tuple[str, ...],
    more_nodes: tuple[str, ...],
) -> None:
    """Crawl the followed cities that are due, and exit.

    The exit code is 1 if a followed city is broken.

    \b
    municipal recrawl --db events.db
    """
    from municipal.crawling.options.configuration import load_settings
    from municipal.crawling.scheduling.scheduler import Recrawl

    if more_nodes and not scrapyd:
        raise click.UsageError(f"recrawl takes no city; `municipal crawl {more_nodes[0]}` crawls one now")
    settings = load_settings(with_database(given, db))
    recrawl = Recrawl(settings, arguments, (*scrapyd, *more_nodes), workers, quiet)
    if watch:
        recrawl.watch()
    else:
        sys.exit(recrawl.once())


@click.command()
@click.argument("cities", metavar="[CITY]...", nargs=-1)
@format_option()
@database_option
def status_command(cities: tuple[str, ...], format_name: str, db: str) -> None:
    """Show each city's last run, and whether it is healthy, quiet, overdue or broken.

    For cities that are named, the pages that the run could not read are listed too,
    and the other hosts that it followed and skipped.
    The exit code is 1 if a followed city is broken or overdue.

    \b
    municipal status
    municipal status chiba --format jsonl
    """
    named = {city.code: city for city in map(registry.find, cities)}
    with CrawlLog(db, read_only=True) as log:
        shown = [each for each in log.health() if not named or each.city in named]
    if unknown := named.keys() - {each.city for each in shown}:
        raise click.ClickException(f"{named[min(unknown)].slug} has been neither crawled nor followed")
    if format_name == "jsonl":
        print_json(map(crawl_tables.health_json, shown))
    elif shown:
        crawl_tables.print_health(shown, with_unread=bool(named))
    else:
        click.echo("No city has been crawled or followed yet.", err=True)
    sys.exit(int(any(each.needs_attention for each in shown)))


@click.command()
@database_option
@cities_option
@lexicons_option
@click.option("--method", metavar="NAME", help="How the hierarchy is built.")
@click.option("--extractor", metavar="NAME", help="How events are found in it.")
@models_option
@click.option("--places", metavar="FOLDER", help="Place data, in place of the cached.")
def reextract_command(
    db: str,
    cities: tuple[str, ...],
    lexicon_folders: tuple[Path, ...],
    places: str | None,
    method: str | None,
    extractor: str | None,
    models: Path | None,
) -> None:
    """Read the stored pages again, with no network, and update the events.

    What is not given here is as the city was last crawled.

    \b
    municipal reextract
    municipal reextract --city chiba --lexicons my-words
    """
    from municipal.crawling.options.configuration import load_settings
    from municipal.places import PlaceFiles
    from municipal.spiders.arguments import reader_of
    from municipal.store.crawl_store import Store
    from municipal.store.crawls.rereading import cities_with_pages, reextract

    chosen = {
        "LEXICONS": lexicon_folders,
        "HIERARCHY_METHOD": method,
        "EXTRACTOR": extractor,
        "MODELS": models,
    }
    given = {name: value for name, value in chosen.items() if value}
    files = PlaceFiles.at(places) if places else None
    with Store(db, create=False) as store:
        with store.read() as connection:
            stored = cities_with_pages(connection)
        if missing := set(cities) - set(stored):
            raise click.ClickException(f"{store.name} has no pages of {stored_as(min(missing)).slug}")
        for city in map(stored_as, cities or stored):
            remembered = {
                name: value for name, value in store.plan(city.code).options.items() if name.isupper()
            }
            reader = reader_of(city, load_settings(remembered | given))
            _report_rereading(city.slug, reextract(store, city.code, reader.read, Clock().now(), files))
    if not stored:
        click.echo("No pages are stored yet.", err=True)


def _report_rereading(slug: str, done: "Rereading") -> None:
    pages = f"pages read {done.read:,}" + (f", pruned {done.pruned:,}" if done.pruned else "")
    changes = ", ".join(f"{kind} {count:,}" for kind, count in sorted(done.changes.items()))
    click.echo(f"{slug}: {pages}; {f'events {changes}' if changes else 'no change'}")
    for url, why in done.refused.items():
        click.echo(one_line(f"not read: {url}: {why}"), err=True)


@click.command()
@database_option
@click.option(
    "--older-than",
    "days",
    type=click.IntRange(0, 36_500),
    default=90,
    show_default=True,
    metavar="DAYS",
    help="How long a page must have been the same.",
)
@cities_option
@click.option("--dry-run", is_flag=True, help="Only say what would go.")
def prune_command(db: str, days: int, cities: tuple[str, ...], dry_run: bool) -> None:
    """Delete the stored copies of old pages. Every event and its history stays.

    The pages of coming events are kept, however old.

    \b
    municipal prune --older-than 30
    """
    with Database(db) as database:
        pruned = prune(database, Clock().now(), days, cities, dry_run=dry_run)
    click.echo(
        f"{'Would prune' if dry_run else 'Pruned'}: copies of pages {pruned.bodies:,} "
        f"({pruned.bytes / 1e6:.1f} MB), addresses no longer visited {pruned.pages:,}."
    )
