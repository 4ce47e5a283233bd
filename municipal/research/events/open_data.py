"""Real titles and descriptions, from the event lists that governments publish, set as plain notices.

Written pages favour awkward titles, and alone they teach the models to cut up real ones.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from html import escape
from pathlib import Path

from municipal.folding import fold
from municipal.reading.events.words.names import clean_name
from municipal.reading.events.words.venues import read_venue
from municipal.reading.events.words.vocabulary import masked
from municipal.reading.text.decoding import decode
from municipal.reading.text.lexicons import Lexicons
from municipal.research.corpus import LabelledPage

LISTED = "open data"  # their group
_FOLDER = "opendata"
_CALL = re.compile("[!?♪。].")  # readers differ on whether it is part of the name
_DAY = date(2026, 5, 16)


def listed_pages(corpora: Iterable[Path], lexicons: Lexicons) -> Iterator[LabelledPage]:
    """One for each title. They teach names and venues only, so all are held on one day."""
    columns = lexicons.groups("calendars/columns")
    for path in sorted(path for corpus in corpora for path in (corpus / _FOLDER).glob("*.csv")):
        seen = {""}
        for row in csv.DictReader(io.StringIO(decode(path.read_bytes()), newline="")):
            title, place = (next(filter(None, map(row.get, columns[key])), "") for key in ("name", "venue"))
            name, venue = clean_name(title, lexicons), read_venue(" ".join(fold(place).split()), lexicons)
            if name in seen or not venue or _CALL.search(masked(name)):
                continue
            seen.add(name)
            event = {"name": [name], "days": [_DAY.isoformat()], "venue": [venue.name]}
            labels = {"group": LISTED, "events": [event]}
            body = _notice(title, row.get("説明") or "", place)
            fetched = _DAY - timedelta(weeks=3)
            yield LabelledPage(f"{path.stem} {name}", path, "", fetched, path.stem, labels, made=body)


def _notice(title: str, description: str, place: str) -> bytes:
    lead = "".join(f"<p>{escape(line)}</p>" for line in description.splitlines())
    fields = f"<h2>日時</h2><p>{_DAY.month}月{_DAY.day}日(土)10時</p><h2>場所</h2><p>{escape(place)}</p>"
    return f"<meta charset=utf-8><h1>{escape(title)}</h1>{lead}{fields}".encode()
