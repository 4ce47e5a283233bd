from dataclasses import asdict

import click

from municipal import registry
from municipal.cli.options import format_option
from municipal.cli.output import print_exactly, print_table
from municipal.export.jsonl import json_text
from municipal.registry import Government


@click.command()
@click.argument("text", required=False)
@click.option("--prefecture", metavar="NAME", help="Only this prefecture: 千葉県, chiba or 12.")
@format_option()
def command(text: str | None, prefecture: str | None, format_name: str) -> None:
    """List the governments that can be crawled, or those with TEXT in a name or code.

    \b
    municipal cities 府中
    municipal cities --prefecture 千葉県
    """
    cities = registry.search(text) if text else list(registry.governments())
    if text and not cities:
        cities = [registry.find(text)]  # which fails, with suggestions
    if prefecture is not None:
        wanted = set(registry.in_prefecture(prefecture))
        cities = [city for city in cities if city in wanted]
    if format_name == "jsonl":
        print_exactly(json_text(_as_json(city)) + "\n" for city in cities)
    else:
        print_table(("City", "Code", "Prefecture", "Name", "Calendar", "Home page"), map(_row, cities))


def _row(city: Government) -> tuple[str, ...]:
    family = next((point.family for point in registry.entry_points(city)), "-")
    return city.slug, city.code, city.prefecture, city.name, family, city.home_url


def _as_json(city: Government) -> dict[str, object]:
    return asdict(city) | {"entry_points": [asdict(point) for point in registry.entry_points(city)]}
