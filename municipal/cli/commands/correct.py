from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Any

import click

from municipal.cli.options import database_option
from municipal.clock import Clock, parse_day
from municipal.export.common import one_line, web_link
from municipal.export.jsonl import json_text
from municipal.records.occurrences import Status, YearSource

_TEXT_FIELDS = ("name", "venue", "url", "address", "audience", "fee", "capacity", "organiser", "category")
_STATUSES = [str(each) for each in Status if each is not Status.UNLISTED]
# What --undo calls each field, where the database calls it otherwise.
_FIELD_OF = {"date": "occurrences", "reject": "rejected", "confirm": "confirmed"}
_UNDOABLE = (*_TEXT_FIELDS, "status", "deadline", "full", *_FIELD_OF)


def _text_options(function: Callable[..., None]) -> Callable[..., None]:
    for name in reversed(_TEXT_FIELDS):
        function = click.option(f"--{name}", metavar="TEXT", help=f"The right {name}.")(function)
    return function


@click.command()
@click.argument("event_id", metavar="[ID]", required=False)
@database_option
@_text_options
@click.option(
    "--date", "dates", multiple=True, metavar="TEXT", help="A day or period, with its hours. May be repeated."
)
@click.option("--status", type=click.Choice(_STATUSES))
@click.option("--deadline", metavar="YYYY-MM-DD", help="The last day to apply.")
@click.option("--full/--not-full", default=None, help="Whether every place is taken.")
@click.option("--confirm", is_flag=True, help="It is right as it stands, so no longer doubtful.")
@click.option("--reject", is_flag=True, help="It is no event: hide it everywhere.")
@click.option("--note", metavar="TEXT", help="Why, for whoever reads the list later.")
@click.option("--undo", is_flag=True, help="Drop all of the event's corrections.")
@click.option(
    "--undo-field",
    multiple=True,
    type=click.Choice(_UNDOABLE),
    metavar="OPTION",
    help="Drop one, such as venue.",
)
@click.option("--list", "only_list", is_flag=True, help="List the corrections of the event, or of all.")
def command(
    event_id: str | None,
    db: str,
    note: str | None,
    undo: bool,
    undo_field: tuple[str, ...],
    only_list: bool,
    **given: Any,
) -> None:
    """Correct or reject an event. What you set stays, whatever later crawls find.

    An empty text leaves a field blank.

    \b
    municipal correct ID --venue 中央公民館 --date "2027-01-09 14:00-16:00"
    municipal correct ID --reject --note "a closure"
    municipal correct ID --undo
    municipal correct --list
    """
    from municipal.store import Database
    from municipal.store.correcting import correct

    now = Clock().now()
    values = _values(given, now.date())
    dropped = [_FIELD_OF.get(name, name) for name in (_UNDOABLE if undo else undo_field)]
    if only_list:
        if values or dropped:
            raise click.UsageError("--list changes nothing, so give it alone or with an ID.")
        _list(db, event_id)
        return
    if not event_id or not (values or dropped):
        raise click.UsageError("Give an event's ID and what to correct, such as --venue TEXT or --reject.")
    with Database(db) as database:
        result = correct(database, event_id, values, now, undo=dropped, note=note)
    changed = (
        f"{result.change}: {', '.join(result.fields)}" if result.change else "saved; it shows no difference"
    )
    click.echo(f"{event_id} {changed}")


def _values(given: dict[str, Any], today: date) -> dict[str, Any]:
    """As JSON holds them."""
    values: dict[str, Any] = {
        name: one_line(given[name]) or None for name in _TEXT_FIELDS if given[name] is not None
    }
    if values.get("name", "given") is None:
        raise click.BadParameter("an event must have a name", param_hint="--name")
    if "url" in values and not web_link(values["url"]):
        raise click.BadParameter("it must start with http:// or https://", param_hint="--url")
    if (deadline := given["deadline"]) is not None:
        values["deadline"] = parse_day(deadline, "--deadline").isoformat() if deadline else None
    if given["dates"]:
        values["occurrences"] = [day for text in given["dates"] for day in _occurrences(text, today)]
    values |= {name: given[name] for name in ("status", "full") if given[name] is not None}
    return values | {_FIELD_OF[flag]: True for flag in ("confirm", "reject") if given[flag]}


def _occurrences(text: str, today: date) -> list[Any]:
    from municipal.reading.dates import parse_dates
    from municipal.reconcile.statements import plain

    days = parse_dates(text.replace("..", "~"), reference=today)
    if not days:
        hint = (
            "write it like 2027-01-09, '2027-01-09 14:00-16:00', 2027-01-09..2027-01-11 or 1月9日(土)午後2時"
        )
        raise click.BadParameter(f"{text!r} holds no day; {hint}", param_hint="--date")
    if any(day.year_source is YearSource.FETCH_DATE for day in days):
        raise click.BadParameter(f"{text!r} needs its year, or a weekday that fits", param_hint="--date")
    return [plain(replace(day, year_source=YearSource.STATED)) for day in days]


def _list(db: str, event_id: str | None) -> None:
    from municipal.store import Database
    from municipal.store.correcting import corrections_of

    with Database(db, read_only=True) as database, database.read() as connection:
        found = corrections_of(connection, event_id)
    for each in found:
        note = f"  # {one_line(each.note)}" if each.note else ""
        click.echo(
            f"{each.event_id}  {each.made_at:%Y-%m-%d %H:%M}  {each.field} = {json_text(each.value)}{note}"
        )
    if not found:
        click.echo("No corrections.", err=True)
