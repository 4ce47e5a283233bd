"""Real titles and descriptions, from the event lists that governments publish, set as plain notices.

Written pages favour awkward titles, and alone they teach the models to cut up real ones.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from datetime import date
from html import escape
from pathlib import Path

from municipal.errors import MunicipalError
from municipal.folding import fold
from municipal.reading.calendars.feeds.national_csv import Row, rows_of
from municipal.reading.events.words.names import clean_name
from municipal.reading.events.words.venues import read_venue
from municipal.reading.events.words.vocabulary import masked
from municipal.reading.text.decoding import decode
from municipal.reading.text.lexicons import Lexicons
from municipal.research.corpus import LabelledPage

LISTED = "open data"  # their group
_FOLDER = "opendata"
_CALL = re.compile("[!?♪。].")  # readers differ on whether it is part of the name
_DAY, _FETCHED = date(2026, 5, 16), date(2026, 4, 25)


def listed_pages(corpora: Iterable[Path], lexicons: Lexicons) -> Iterator[LabelledPage]:
    """One for each title. They teach names and venues only, so all are held on one day."""
    for path in sorted(path for corpus in corpora for path in (corpus / _FOLDER).glob("*.csv")):
        seen = {""}
        for row in _rows(path, lexicons):
            name = clean_name(row["name"], lexicons)
            venue = read_venue(" ".join(fold(row["venue"]).split()), lexicons)
            if name in seen or not venue or _CALL.search(masked(name)):
                continue
            seen.add(name)
            event = {"name": [name], "days": [_DAY.isoformat()], "venue": [venue.name]}
            labels = {"group": LISTED, "events": [event]}
            yield LabelledPage(
                f"{path.stem} {name}", path, "", _FETCHED, path.stem, labels, made=_notice(row)
            )


def _rows(path: Path, lexicons: Lexicons) -> list[Row]:
    rows = rows_of(decode(path.read_bytes()), lexicons)
    if rows is None:
        raise MunicipalError(
            f"{path} is no national event list: it has no columns for a name and a first day"
        )
    try:
        return list(rows)
    except csv.Error as error:
        raise MunicipalError(f"{path}: {error}") from error


def _notice(row: Row) -> bytes:
    lead = "".join(f"<p>{escape(line)}</p>" for line in row["description"].splitlines())
    fields = (
        f"<h2>日時</h2><p>{_DAY.month}月{_DAY.day}日(土)10時</p><h2>場所</h2><p>{escape(row['venue'])}</p>"
    )
    return f"<meta charset=utf-8><h1>{escape(row['name'])}</h1>{lead}{fields}".encode()
