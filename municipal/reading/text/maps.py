"""The point that a link to a map, an embedded map or a line of coordinates gives."""

import re
from typing import Any
from urllib.parse import unquote

from municipal.records.places import Point

_LAT, _LON = r"(?P<lat>[2-4]\d\.\d{3,})", r"(?P<lon>1[2-5]\d\.\d{3,})"
_CLOSE_ZOOM = r"(?:1[5-9]|2\d)(?:\.\d+)?"  # farther out, the middle of the view is no one place
_DEGREES = re.compile(r"\.\d{3}")
_LONGEST = 2000
# The surest first.
_WAYS = [
    re.compile(pattern)
    for pattern in (
        rf"!3d{_LAT}!4d{_LON}",  # a Google place's own pin
        rf"[?&#;](?:q|query|daddr|destination|markers?)=(?:loc:)?{_LAT},[ +]?{_LON}",
        rf"[?&#;]m?lat(?:itude)?={_LAT}.{{0,80}}?[&;]m?(?:lon|lng|longitude)={_LON}",
        rf"[?&#;]m?(?:lon|lng|longitude)={_LON}.{{0,80}}?[&;]m?lat(?:itude)?={_LAT}",
        rf"!1d\d{{1,4}}(?:\.\d+)?!2d{_LON}!3d{_LAT}",  # an embedded Google map under 10 km across
        rf"/@{_LAT},{_LON},{_CLOSE_ZOOM}z",
        rf"#(?:map=)?{_CLOSE_ZOOM}/{_LAT}/{_LON}",  # 地理院地図, OpenStreetMap
        rf"[?&;](?:ll|center)={_LAT},{_LON}",
        rf"(?:緯度|北緯)\D{{0,6}}{_LAT}\D{{1,12}}{_LON}",
    )
]


def point_in(text: str) -> Point | None:
    """In an address or a folded line."""
    if not _DEGREES.search(text):
        return None
    text = unquote(text[:_LONGEST])
    found = next(filter(None, (way.search(text) for way in _WAYS)), None)
    return point_at(found["lat"], found["lon"]) if found else None


def point_at(lat: Any, lon: Any) -> Point | None:
    """From the fields of a data file. None unless they are numbers, and in Japan."""
    try:
        point = Point(round(float(lat), 6), round(float(lon), 6))
    except (TypeError, ValueError, OverflowError):
        return None
    return point if point.is_in_japan else None
