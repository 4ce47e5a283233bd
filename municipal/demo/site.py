"""The town's pages as they stand on a given day."""

import json
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

from municipal.demo.flyer import flyer
from municipal.month_arithmetic import add_months, month_end
from municipal.places.place_files import INDEX, shelter_files, towns_file
from municipal.registry import DEMO

HOST = "www.mihon.example"

_HERE = Path(__file__).parent
_CYCLE = timedelta(weeks=4)
_WEEKDAYS = "月火水木金土日"


@dataclass(frozen=True)
class _Notice:
    path: str
    title: str
    days: list[date]
    content: str


@cache
def _town() -> dict[str, Any]:
    return tomllib.loads((_HERE / "town.toml").read_text(encoding="utf-8"))


def place_files() -> dict[str, bytes]:
    """JSON by path, laid out like the open data of real towns."""
    towns = [{"town": name, "lat": lat, "lng": lon} for name, (lat, lon) in _town()["towns"].items()]
    shelters = [
        {"geometry": {"coordinates": [lon, lat]}, "properties": {"施設・場所名": name, "住所": address}}
        for name, (address, lat, lon) in _town()["shelters"].items()
    ]
    files = {
        INDEX: {DEMO.prefecture: [DEMO.name]},
        towns_file(DEMO.prefecture, DEMO.name): towns,
        shelter_files(DEMO)[0]: {"features": shelters},
    }
    return {path: json.dumps(value).encode() for path, value in files.items()}


def pages(today: date) -> dict[str, bytes]:
    """Its files by path."""
    town = _town()
    notices = [_notice(entry, days, today) for entry in town["notices"] for days in _rounds(entry, today)]
    facilities = list(map(_facility, town["facilities"]))
    festival, flyers = _festival(town["flyer"], today)
    notices.append(festival)
    undated = [each for each in notices if not each.days]
    links = _links("催しのご案内", undated) + _links("施設案内", facilities)
    contents = {
        "index.html": ("みほん町へようこそ", f"<p>山と川のある、小さな町です。</p>{links}"),
        "garbage.html": ("ごみの出し方", "<p>燃えるごみは、毎週月曜日の午前8時までに出してください。</p>"),
        "classes.html": ("講座・教室のご案内", _classes(town["classes"]["rows"], today)),
        **{each.path: (each.title, each.content) for each in (*notices, *facilities)},
        **dict(_calendars([each for each in notices if each.days], today)),
    }
    frame = Template((_HERE / "page.html").read_text(encoding="utf-8"))
    files = {
        path: frame.substitute(title=title, content=html).encode() for path, (title, html) in contents.items()
    }
    return files | flyers


def _festival(entry: dict[str, Any], today: date) -> tuple[_Notice, dict[str, bytes]]:
    """A page that gives no day, and its flyer."""
    ([day],) = _rounds(entry, today)
    page, file = (f"event/{entry['page']}-{day:%Y%m%d}.{ending}" for ending in ("html", "pdf"))
    parts = {"year": day.year, "month": day.month, "date": day.day, "weekday": _WEEKDAYS[day.weekday()]}
    lines = [line | {"text": Template(line["text"]).substitute(parts)} for line in entry["lines"]]
    content = Template(entry["text"]).substitute(file=f"/{file}")
    return _Notice(page, entry["name"], [], content), {file: flyer(lines)}


def _rounds(entry: dict[str, Any], today: date) -> Iterator[list[date]]:
    """The days of the next round, and of one that is still running."""
    if "day" not in entry:
        yield []
        return
    coming = today + timedelta(days=(entry["day"] - (today - date.min).days) % _CYCLE.days)
    for first in (coming - _CYCLE, coming):
        days = [first + timedelta(weeks=week) for week in range(entry.get("weeks", 1))]
        days += [first + timedelta(days=later) for later in range(1, entry.get("length", 1))]
        if days[-1] >= today:
            yield days


def _notice(entry: dict[str, Any], days: list[date], today: date) -> _Notice:
    style = _town()["styles"][entry.get("style", "headings")]
    facts = style["frame"].format("".join(style["row"].format(*each) for each in entry["facts"].items()))
    about, note = (f"<p>{entry[part]}</p>" if part in entry else "" for part in ("about", "note"))
    first, written = min(days, default=today), list(map(_written, days or [today]))
    content = Template(about + facts + note).substitute(
        days=f"{written[0]}～{written[-1]}" if "length" in entry else "、".join(written),
        first=written[0],
        second=_written(first + timedelta(weeks=1)),
        old=_written(first - timedelta(weeks=1)),
        deadline=_written(first - timedelta(days=5)),
        month=f"{(today.month + 1) % 12 + 1}月",
    )
    path = f"event/{entry['page']}{f'-{first:%Y%m%d}' if days else ''}.html"
    return _Notice(path, entry["name"], days, content)


def _facility(entry: dict[str, str]) -> _Notice:
    content = f"<dl><dt>所在地</dt><dd>{entry['address']}</dd><dt>休館日</dt><dd>月曜日</dd></dl>"
    if "map" in entry:
        content += f'<p><a href="https://maps.mihon.example/map?ll={entry["map"]}">地図を見る</a></p>'
    return _Notice(f"shisetsu/{entry['page']}.html", entry["name"], [], content)


def _links(heading: str, listed: list[_Notice]) -> str:
    items = "".join(f'<li><a href="/{each.path}">{each.title}</a></li>' for each in listed)
    return f"<h2>{heading}</h2><ul>{items}</ul>"


def _classes(entries: list[list[Any]], today: date) -> str:
    rows = [("教室名", "日時", "場所", "対象", "費用", "申込締切")] + [
        (name, f"{_written(day)} {hours}", venue, audience, fee, _written(day - timedelta(days=3)))
        for number, name, hours, venue, audience, fee in entries
        for (day,) in _rounds({"day": number}, today)
    ]
    cells = (
        "".join(f"<td>{cell}</td>" if n else f"<th>{cell}</th>" for cell in row) for n, row in enumerate(rows)
    )
    return f"<table><tr>{'</tr><tr>'.join(cells)}</tr></table>"


def _calendars(notices: list[_Notice], today: date) -> Iterator[tuple[str, tuple[str, str]]]:
    """A page for each month up to the last event's, each linking to the next."""
    last = max(notice.days[-1] for notice in notices)
    month, path = today.replace(day=1), "calendar/index.html"
    while month <= last:
        length, following = month_end(month).day, add_months(month, 1)
        next_path = f"calendar/{following:%Y%m}.html"
        rows = "".join(_day_row(month + timedelta(days=number), notices) for number in range(length))
        link = f'<p><a href="/{next_path}">翌月</a></p>' if following <= last else ""
        yield (
            path,
            ("イベントカレンダー", f"<h2>{month.year}年{month.month}月</h2>{link}<table>{rows}</table>"),
        )
        month, path = following, next_path


def _day_row(day: date, notices: list[_Notice]) -> str:
    links = "".join(f'<p><a href="/{each.path}">{each.title}</a></p>' for each in notices if day in each.days)
    return f"<tr><th>{day.day}日（{_WEEKDAYS[day.weekday()]}曜日）</th><td>{links}</td></tr>\n"


def _written(day: date) -> str:
    return f"{day.year}年{day.month}月{day.day}日（{_WEEKDAYS[day.weekday()]}）"
