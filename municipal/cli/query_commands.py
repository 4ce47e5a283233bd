"""Commands that read events. They must start quickly, so import nothing here that a crawl needs."""

from collections.abc import Iterable, Iterator
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any

import click

from municipal.cli.filter_options import filter_from, filter_options
from municipal.cli.options import cities_option, contacts_option, database_option, format_option, sites_option
from municipal.cli.output import print_exactly, print_json, print_table, terminal_width
from municipal.clock import JAPAN, Clock, parse_day
from municipal.errors import MunicipalError
from municipal.export.common import one_line
from municipal.export.contacts import masked
from municipal.export.formats import FORMATS, format_for
from municipal.export.jsonl import stored_event_json
from municipal.export.logged_changes import change_json
from municipal.export.replacing import replace_file
from municipal.folding import fold
from municipal.records.history import LoggedChange
from municipal.records.stored import StoredEvent, typed_id
from municipal.registry import stored_as
from municipal.store.connection.database import Database
from municipal.store.events.loading import load_changes, load_events
from municipal.store.queries.catalog import Catalog
from municipal.store.queries.filters import Filter

_IDS_SHOWN = 5
_LAST_CURSOR = 2**63 - 1
_AT_ONCE = 200


@click.command()
@database_option
@filter_options
@contacts_option
@sites_option
@click.option("--check", is_flag=True, help="Write nothing; list the faults and gaps of the national list.")
@click.option("--limit", type=click.IntRange(0, 2**31), metavar="N", help="At most so many events.")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="[default: by the suffix of --output, else table]",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="Write this file, replacing it in one step.",
)
def events_command(
    db: str,
    contacts: bool,
    sites: Path | None,
    check: bool,
    limit: int | None,
    format_name: str | None,
    output: Path | None,
    **criteria: Any,
) -> None:
    """List or export the coming events.

    \b
    municipal events --city chiba --weekend --search 親子
    municipal events --children --age 4 --free --near 35.6729,139.8174 --within 2
    municipal events --prefecture 千葉県 --format ics --output chiba.ics
    """
    wanted = filter_from(criteria)
    format_name = format_name or format_for(output)
    with Catalog(db, contacts=contacts, sites=sites) as catalog:
        if check:
            _check(catalog, wanted, "opendata32" if format_name == "opendata32" else "opendata")
        elif output and output != Path("-"):
            _refuse_to_replace(catalog.location.path, output)
            replace_file(output, catalog.export(wanted, format_name, limit))
        elif format_name != "table":
            print_exactly(catalog.export(wanted, format_name, limit))
        elif not print_exactly(catalog.export(wanted, format_name, limit, width=terminal_width())):
            click.echo(_no_match(wanted, catalog.cities()), err=True)


def _check(catalog: Catalog, wanted: Filter, layout: str) -> None:
    from municipal.export.opendata import check

    findings = check(catalog.national_rows(wanted, layout), layout)
    for each in findings:
        ids = " ".join(event.id for event in each.events[:_IDS_SHOWN])
        more = f" and {len(each.events) - _IDS_SHOWN:,} more" if each.events[_IDS_SHOWN:] else ""
        click.echo(f"{'fault' if each.is_fault else 'gap'}: {each.text}: {ids}{more}")
    if any(each.is_fault for each in findings):
        raise click.ClickException("the list cannot be written until its faults are corrected")
    click.echo("No faults.", err=True)


def _refuse_to_replace(database: Path | None, output: Path) -> None:
    if database and output.exists() and output.samefile(database):
        raise click.UsageError(f"--output would replace the database, {database}.")


def _no_match(wanted: Filter, stored: list[str]) -> str:
    if wanted.cities and set(wanted.cities).isdisjoint(stored):
        return "The database has no events from there. `municipal crawl CITY` fetches them."
    if wanted.near:
        return "No located events match. `municipal venues --unlocated` lists the venues not on the map."
    if wanted.approved:
        return (
            "No approved events match. `municipal serve --edit` or `municipal correct ID --approve` approves."
        )
    more = "" if wanted.doubtful is not False else ", and --doubtful adds unsure events"
    return f"No events match from {wanted.start} on. --from takes an earlier day{more}."


@click.command()
@click.argument("event_id", metavar="ID", type=typed_id)
@database_option
@contacts_option
@format_option("text")
def show_command(event_id: str, db: str, contacts: bool, format_name: str) -> None:
    """Show one event with its sources, evidence and history."""
    from municipal.export.record import write_record

    with Catalog(db, contacts=contacts) as catalog:
        event = catalog.event(event_id)
        if event is None:
            raise MunicipalError(f"no event has the id {event_id!r}; `municipal events` lists the ids")
        history = catalog.history(event.id)
    if format_name == "text":
        print_exactly(write_record(event, history))
    else:
        more = {"rejected": event.rejected, "history": list(map(change_json, history))}
        print_json([stored_event_json(event) | more])


def _since(ctx: click.Context, param: click.Parameter, text: str | None) -> dict[str, Any]:
    if text is None:
        return {}
    try:
        if text.strip().isdecimal():
            return {"after": min(int(text), _LAST_CURSOR)}
        day, _, hour = fold(text).strip().replace("T", " ").partition(" ")
        at = time.fromisoformat(hour.zfill(len(hour) + (hour[1:2] == ":")) or "00:00")
        moment = datetime.combine(parse_day(day, "it"), at)
        return {"since": moment.astimezone(JAPAN) if moment.tzinfo else moment.replace(tzinfo=JAPAN)}
    except (ValueError, OverflowError, MunicipalError):
        raise click.BadParameter(
            f"it must be a change's id, a day (2026-12-25) or a time (2026-12-25T09:00), not {text!r}"
        ) from None


@click.command()
@database_option
@click.option(
    "--since",
    callback=_since,
    metavar="ID|DAY|TIME",
    help="After the change with this id, or from this day or time on (Japan time).  [default: all]",
)
@cities_option
@contacts_option
@format_option()
def changes_command(
    db: str, since: dict[str, Any], cities: tuple[str, ...], contacts: bool, format_name: str
) -> None:
    """List what happened to events, the oldest first.

    A program that syncs keeps the id of the last line, and gives it to --since the next time.

    \b
    municipal changes --since 2026-12-25
    municipal changes --since 1041 --format jsonl
    """
    printed = False
    with Database(db, read_only=True) as database, database.read() as connection:
        changes = load_changes(connection, cities=list(cities), **since)
        changes = changes if contacts else map(masked, changes)
        while batch := list(islice(changes, _AT_ONCE)):
            if format_name == "jsonl":
                events = load_events(connection, [each.event_id for each in batch])
                print_json(_with_events(batch, events if contacts else map(masked, events)))
            else:
                printed = print_exactly(map(_change_line, batch))
    if format_name == "table" and not printed:
        click.echo("No changes.", err=True)


def _change_line(change: LoggedChange) -> str:
    fields = f"  ({', '.join(change.fields)})" if change.fields else ""
    when = f"{change.changed_at:%Y-%m-%d %H:%M}"
    return f"{change.id:>6}  {when}  {change.kind:9}  {change.event_id}  {one_line(change.name)}{fields}\n"


def _with_events(changes: Iterable[LoggedChange], events: Iterable[StoredEvent]) -> Iterator[object]:
    current = {each.id: stored_event_json(each) for each in events if not each.rejected}
    for change in changes:
        subject = {"id": change.id, "event_id": change.event_id, "city": change.city, "name": change.name}
        yield subject | change_json(change) | {"event": current.get(change.event_id)}


@click.command()
@database_option
@cities_option
@click.option("--unlocated", is_flag=True, help="Only those that are not on the map.")
@format_option()
def venues_command(db: str, cities: tuple[str, ...], unlocated: bool, format_name: str) -> None:
    """List the venues of coming events, the busiest first, with where they are and who says so.

    `municipal correct EVENT --place LAT,LON` moves an event's venue.
    """
    with Catalog(db) as catalog:
        found = catalog.venues(cities, Clock().today())
    found = [each for each in found if not unlocated or each["lat"] is None]
    if format_name == "jsonl":
        print_json(found)
    elif not found:
        click.echo("No venues match.", err=True)
    else:
        print_table(
            ["City", "Venue", "Events", "Event", "Place", "Precision", "Source", "Address"],
            map(_venue_row, found),
        )


def _venue_row(venue: dict[str, Any]) -> list[object]:
    said = venue | {
        "city": stored_as(venue["city"]).name,
        "place": venue["lat"] and "{lat},{lon}".format_map(venue),
    }
    return [
        said[key] for key in ("city", "name", "events", "event", "place", "precision", "source", "address")
    ]
