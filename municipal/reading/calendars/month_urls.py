"""The month and day that a calendar's address asks for, and the same address for another month."""

import re
from datetime import date

_YEAR = r"(?P<year>20(?<!\d20)\d\d)"  # with the literal first, a search skips straight to it
_MONTH = r"(?P<month>1[0-2]|0?[1-9])"
_PADDED_MONTH = r"(?P<month>1[0-2]|0[1-9])"
_DAY = r"(?P<day>[12]\d|3[01]|0?[1-9])"
_PADDED_DAY = r"(?P<day>[12]\d|3[01]|0[1-9])"
_VALUE_END = r"(?=[&;]|$)"
_SEPARATOR = r"(?:[-/_.]|%2[fF])"


def _parameter(names: str, value: str) -> re.Pattern[str]:
    return re.compile(
        rf"[?&;](?:\w{{1,12}}_|sel|cal|target)?(?:{names})(?:_[a-z]{{1,12}})?={value}{_VALUE_END}",
        re.IGNORECASE,
    )


_YEAR_PARAMETER = _parameter("year|yyyy|yy|yr|y|nen", _YEAR)  # ?year=2026
_MONTH_PARAMETER = _parameter("month|mon|mm|mo|m|tsuki|tuki", _MONTH)
_DAY_PARAMETER = _parameter("day|dd|d|hi", _DAY)
_DATE_NAMES = r"ym|ymd|yyyymm|yyyymmdd|yearmonth|month|mon|m|date|day|d|dt|cal|start|from|tribe-bar-date"
_JOINED = f"{_YEAR}{_PADDED_MONTH}{_PADDED_DAY}?"  # 202610, 20261003
_SEPARATED = f"{_YEAR}{_SEPARATOR}{_MONTH}(?:{_SEPARATOR}{_DAY})?"  # 2026-10, 2026/10/3
# Only at the end of a path: /2026/10/festival.html is an article, not a month.
_PATH_END = r"(?:[_.][-\d]{1,3})?(?:/(?:index|list|table|calendar))?(?:\.[a-z]{3,4})?/?(?=\?|$)"
_IN_QUERY = [_parameter(_DATE_NAMES, form) for form in (_JOINED, _SEPARATED)]
_IN_PATH = [re.compile(rf"{form}{_PATH_END}") for form in (_JOINED, _SEPARATED)]
_FILE = re.compile(r"\.(?:pdf|docx?|xlsx?|zip|ics)(?:[?#]|$)", re.IGNORECASE)
_CGI_DAY_VIEW = re.compile(r"(?<=[?&])type=3(?=&|$)")

_Fields = dict[str, tuple[int, int]]


def month_in(url: str) -> date | None:
    fields = _fields(url)
    return date(_value(url, fields, "year"), _value(url, fields, "month"), 1) if fields else None


def day_in(url: str) -> date | None:
    fields = _fields(url)
    if "day" not in fields:
        return None
    try:
        return date(*(_value(url, fields, name) for name in ("year", "month", "day")))
    except ValueError:
        return None


def with_month(url: str, month: date) -> str:
    """The address for the start of another month; unchanged if it names none."""
    fields = _fields(url)
    if not fields:
        return url
    start, end = fields["month"]
    is_own_parameter = url[start - 1] == "="
    padded = url[start] == "0" or (end - start == 2 and not is_own_parameter)
    values = {"year": month.year, "month": month.month, "day": 1}
    for name, (start, end) in sorted(fields.items(), key=lambda field: field[1], reverse=True):
        url = f"{url[:start]}{values[name]:0{2 if padded else 1}}{url[end:]}"
    return url


def current_address(url: str, today: date) -> str:
    """An entry point that was noted in another month, as it would be written today."""
    month = month_in(url)
    if month is None or month == today.replace(day=1):
        return url
    # A day view of the 1st would show a past day; the same program's list view shows the month.
    return with_month(_CGI_DAY_VIEW.sub("type=2", url) if ".cgi?" in url else url, today)


def is_file(url: str | None) -> bool:
    """Whether it is an attachment, such as a flyer, and no page."""
    return bool(url and _FILE.search(url))


def shape(url: str) -> str:
    """The address without its date, alike for all months of one view."""
    for start, end in sorted(_fields(url).values(), reverse=True):
        url = url[:start] + url[end:]
    return url.partition("#")[0]


def _fields(url: str) -> _Fields:
    url = url.partition("#")[0]
    if "20" not in url:
        return {}
    has_query = "=" in url
    if has_query and (year := _YEAR_PARAMETER.search(url)) and (month := _MONTH_PARAMETER.search(url)):
        day = _DAY_PARAMETER.search(url)
        return {"year": year.span(1), "month": month.span(1)} | ({"day": day.span(1)} if day else {})
    for pattern in _IN_QUERY + _IN_PATH if has_query else _IN_PATH:
        if found := pattern.search(url):
            return {name: found.span(name) for name, value in found.groupdict().items() if value}
    return {}


def _value(url: str, fields: _Fields, name: str) -> int:
    return int(url[slice(*fields[name])])
