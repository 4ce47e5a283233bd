"""The national event list (イベント一覧) as CSV. Its three layouts are matched by column name."""

import csv
import io
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from municipal.folding import fold
from municipal.reading.calendars.days import DateReader, with_times
from municipal.reading.calendars.entries import Entries, Listing
from municipal.reading.text.lexicons import Lexicons
from municipal.reading.text.maps import point_at
from municipal.reading.text.source import Source
from municipal.records import Calendar, Details, Kind, Occurrence

if TYPE_CHECKING:
    from _csv import Reader

_DELIMITERS = ",\t;"
_ROWS_ABOVE_HEADER = 10
_LONGEST_HEADING = 100
_DETAILS = ("address", "audience", "fee", "capacity", "organiser", "category")
_FORMULA_GUARDS = ("'=", "'+", "'-", "'@")

Columns = dict[str, list[int]]
Row = dict[str, str]  # by the keys of `lexicons/calendars/columns.txt`


def read(source: Source, entries: Entries) -> Calendar | None:
    rows = rows_of(source.text, entries.lexicons)
    try:
        return None if rows is None else entries.table("opendata", _listings(rows, entries))
    except csv.Error as error:
        return Calendar(source.url, "opendata", unread=str(error))


def rows_of(text: str, lexicons: Lexicons) -> Iterator[Row] | None:
    """None for text that is no such list. Raises `csv.Error` at a row that cannot be read."""
    names = lexicons.groups("calendars/columns")
    for delimiter in _DELIMITERS:
        rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        with suppress(csv.Error):
            for row in islice(rows, _ROWS_ABOVE_HEADER):
                if columns := _columns(row, names):
                    return _by_field(rows, columns)
    return None


def _by_field(rows: "Reader", columns: Columns) -> Iterator[Row]:
    try:
        for row in filter(any, rows):
            yield {field: _cell(row, places) for field, places in columns.items()}
    except csv.Error as error:
        raise csv.Error(f"line {rows.line_num} is not CSV: {error}") from error


def _columns(header: list[str], names: Mapping[str, tuple[str, ...]]) -> Columns | None:
    places = {_key(name): place for place, name in reversed(list(enumerate(header[:1_000])))}
    columns = {field: [places[_key(n)] for n in known if _key(n) in places] for field, known in names.items()}
    return columns if columns["name"] and columns["first_day"] else None


def _key(name: str) -> str:
    return "".join(fold(name[:_LONGEST_HEADING]).split()).lower()


def _listings(rows: Iterator[Row], entries: Entries) -> Iterator[Listing]:
    for cells in rows:
        yield Listing(
            name=cells["name"],
            url=next(iter(cells["url"].split()), None) if "/" in cells["url"] else None,
            occurrences=_occurrences(cells, entries.dates),
            venue=cells["venue"],
            marks=cells["status"],
            details=Details(
                deadline=entries.dates.stamp(cells["deadline"])[0],
                point=point_at(cells["lat"], cells["lon"]),
                **{field: " ".join(cells[field].split()) or None for field in _DETAILS},  # type: ignore[arg-type]
            ),
        )


def _cell(row: list[str], places: list[int]) -> str:
    text = next(filter(None, (row[place].strip() for place in places if place < len(row))), "")
    return text[1:] if text.startswith(_FORMULA_GUARDS) else text


def _occurrences(cells: Row, dates: DateReader) -> list[Occurrence]:
    times = dates.hours(cells["start_time"], cells["end_time"])
    found = dates.between(cells["first_day"], cells["last_day"], times)
    if not found:
        return dates.stated(cells["first_day"])
    whole = found[0]
    if whole.kind is Kind.LISTED and cells["date_note"]:
        # The note often has the days as first written. They count if they run from the first day to the last.
        noted = dates.stated(cells["date_note"], whole.start_date)
        ends = whole.start_date, whole.last_date
        if len(noted) > 1 and (noted[0].start_date, noted[-1].last_date) == ends:
            return with_times(noted, (whole.start_time, whole.end_time))
    return found
