"""A user's additions and corrections to a government's site, kept in TOML outside the package."""

import json
import math
import re
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any

from municipal import registry
from municipal.discovery.urls import checked_url, host_of
from municipal.errors import MunicipalError
from municipal.export.national import checked_cell
from municipal.reading.text.decoding import decode
from municipal.reading.text.lexicons import Lexicons, load_lexicons
from municipal.registry import Government

TLS_MODES = ("verify", "unverified", "legacy")


@dataclass(frozen=True, slots=True)
class Site:
    home: str | None = None  # replaces the registry's home page, and its entry points with it
    entry_points: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()
    skip_hosts: tuple[str, ...] = ()  # with their sub-domains; * for every host that is not the city's
    exclude: tuple[str, ...] = ()  # beginnings of paths or whole addresses; * stands for anything
    delay: float | None = None
    encoding: str | None = None
    tls: tuple[str, ...] = ()  # what is accepted besides what a browser accepts
    render: bool = False
    opendata: tuple[tuple[str, str], ...] = ()  # columns of the national list, with the city's constants


def site_of(government: Government, path: str | Path | None) -> Site:
    return load_sites(path).get(government.code, Site())


def lexicons_of(slug: str | None, folders: Iterable[str | Path]) -> Lexicons:
    return load_lexicons(slug, map(_checked_folder, folders))


@lru_cache(maxsize=64)  # every spider of a national pass asks
def _checked_folder(folder: str | Path) -> str | Path:
    """No crawl would read a `local/` folder that is not named by a government's slug."""
    for path in Path(folder).expanduser().glob("local/[!.]*/"):
        try:
            meant = registry.find(path.name).slug
        except MunicipalError as error:
            raise MunicipalError(f"{path} would never be read: {error}") from None
        if meant != path.name:
            raise MunicipalError(f"{path} would never be read. Did you mean local/{meant}?")
    return folder


def load_sites(path: str | Path | None) -> dict[str, Site]:
    """The sites of a TOML file, or of a folder of them, by government code."""
    if not path:
        return {}
    path = Path(path).expanduser()
    if not path.exists():
        raise MunicipalError(f"the sites file {path} does not exist")
    sites: dict[str, Site] = {}
    for file in sorted(path.glob("*.toml")) if path.is_dir() else [path]:
        try:
            for government, site in _parse(file.read_bytes()):
                if government.code in sites:
                    raise MunicipalError(f"{government.slug} is described twice")
                sites[government.code] = site
        except (MunicipalError, tomllib.TOMLDecodeError, OSError, RecursionError) as error:
            raise MunicipalError(f"{file}: {error}") from None
    return sites


def as_toml(slug: str, site: Site) -> str:
    """The site's table, without the keys that have their default."""
    defaults = asdict(Site())
    lines = [
        f"{key} = {json.dumps(value, ensure_ascii=False)}"
        for key, value in asdict(site).items()
        if value != defaults[key] and key != "opendata"
    ]
    lines += [
        f'opendata."{column}" = {json.dumps(text, ensure_ascii=False)}' for column, text in site.opendata
    ]
    return "\n".join([f"[{slug}]", *lines, ""])


@lru_cache(maxsize=2048)  # every spider of a national pass reads the same files
def _parse(body: bytes) -> list[tuple[Government, Site]]:
    text = decode(body)
    try:
        return [_site(name, table) for name, table in tomllib.loads(text).items()]
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        if not line or text.split("\n")[int(line[1]) - 1].isascii():
            raise
        raise MunicipalError(
            f"{error}; use half-width spaces and signs, and quotes around Japanese"
        ) from None


def _site(name: str, table: Any) -> tuple[Government, Site]:
    if not isinstance(table, dict):
        raise MunicipalError(f"{name!r} must stand under the name of a government, such as [chiba]")
    government = registry.find(name)
    values = {}
    for key, value in table.items():
        if key not in _CHECKS:
            known = get_close_matches(key, _CHECKS, n=1) or _CHECKS
            raise MunicipalError(f"[{name}] has no setting {key!r}. Did you mean {' or '.join(known)}?")
        values[key] = _CHECKS[key](value, f"[{name}] {key}")
    return government, Site(**values)


def _text(value: Any, where: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise MunicipalError(f"{where} must be text in quotes, not {value!r}")
    return value.strip()


def _list_of(check: Callable[[Any, str], str]) -> Callable[[Any, str], tuple[str, ...]]:
    return lambda value, where: tuple(
        check(v, where) for v in (value if isinstance(value, list) else [value])
    )


def _url(value: Any, where: str) -> str:
    return checked_url(_text(value, where), where)


def _host(value: Any, where: str) -> str:
    text = _text(value, where).removeprefix("*.")
    return host_of(checked_url(text if "://" in text else f"https://{text}", where))


def _path(value: Any, where: str) -> str:
    if not _text(value, where).startswith(("/", "*", "http://", "https://")):
        raise MunicipalError(f"{where} must begin with /, * or https://, and {value!r} does not")
    return _text(value, where)


def _delay(value: Any, where: str) -> float:
    if type(value) not in (int, float) or not 0 <= value < math.inf:
        raise MunicipalError(f"{where} must be a number of seconds with no quotes, not {value!r}")
    return float(value)


def _encoding(value: Any, where: str) -> str:
    try:
        decode(b"\xa4\xa2", encoding=_text(value, where))
    except (MunicipalError, LookupError):
        raise MunicipalError(f"{where} must be an encoding such as shift_jis, not {value!r}") from None
    return _text(value, where)


def _tls(value: Any, where: str) -> tuple[str, ...]:
    modes = value if isinstance(value, list) else [value]
    if any(mode not in TLS_MODES for mode in modes):
        raise MunicipalError(
            f"{where} must be one of {', '.join(TLS_MODES)} or a list of them, not {value!r}"
        )
    return tuple(mode for mode in modes if mode != "verify")


def _switch(value: Any, where: str) -> bool:
    if not isinstance(value, bool):
        raise MunicipalError(f"{where} must be true or false, not {value!r}")
    return value


def _constants(value: Any, where: str) -> tuple[tuple[str, str], ...]:
    if not isinstance(value, dict) or not all(type(each) in (str, int, float) for each in value.values()):
        raise MunicipalError(f'{where} must be a table of columns, such as {{ "法人番号" = "…" }}')
    return tuple(checked_cell(column, str(text)) for column, text in value.items())


_CHECKS: dict[str, Callable[[Any, str], Any]] = {
    "home": _url,
    "entry_points": _list_of(_url),
    "hosts": _list_of(_host),
    "skip_hosts": _list_of(lambda value, where: "*" if value == "*" else _host(value, where)),
    "exclude": _list_of(_path),
    "delay": _delay,
    "encoding": _encoding,
    "tls": _tls,
    "render": _switch,
    "opendata": _constants,
}
