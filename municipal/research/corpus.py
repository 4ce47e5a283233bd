"""Labelled pages: a saved page with `NAME.labels.json` beside it. docs/training.md gives the format."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from municipal.errors import MunicipalError
from municipal.reading.printed.pieces import pages_from_json
from municipal.reading.text.decoding import decode
from municipal.reading.text.source import Source
from municipal.records import Relation

_SUFFIX = ".labels.json"
_PRINT = ".print"  # the positioned text of a PDF or a picture, which stands in for the file
_ADDED = "added-events.jsonl"


@dataclass(frozen=True, slots=True)
class OutlineLine:
    text: str
    parent: int | None
    relation: Relation | None  # None for a line that is not scored, such as the title


@dataclass(frozen=True, slots=True)
class LabelledPage:
    name: str
    path: Path
    url: str
    fetched: date
    site: str
    labels: dict[str, Any]  # the whole labels file
    outline: tuple[OutlineLine, ...] = ()
    made: bytes = b""  # the page itself, where it is in no file

    @property
    def body(self) -> bytes:
        return self.made or self.path.read_bytes()

    @property
    def is_real(self) -> bool:
        """False for a page that was written for the corpus, not saved from a site."""
        return not (self.labels.get("written") or "modelled_on" in self.labels or self.group == "rewritten")

    @property
    def group(self) -> str:
        return str(self.labels.get("group") or "")

    @property
    def is_news_article(self) -> bool:
        return self.group == "local media"

    @property
    def is_document(self) -> bool:
        """A PDF or a picture, and no web page."""
        return self.path.suffix.lower() in (".pdf", ".jpg", ".jpeg", ".png", ".webp", _PRINT)

    def source(self) -> Source:
        body = self.body
        return Source(body, self.url, pages=pages_from_json(body) if self.path.suffix == _PRINT else None)


def load_corpus(folders: Path | Iterable[Path], key: str = "file") -> list[LabelledPage]:
    """The pages at any depth, in a fixed order: all, or those labelled with a `key` such as "events"."""
    pages: dict[Path, LabelledPage] = {}
    folders = [folders] if isinstance(folders, Path) else list(folders)
    for folder in folders:
        if not folder.is_dir():
            raise MunicipalError(f"the corpus {folder} is not a folder")
        # macOS leaves a ._NAME beside each file on shared drives and in archives.
        paths = sorted(path for path in folder.rglob(f"*{_SUFFIX}") if not path.name.startswith("._"))
        found = {path.resolve(): _page(path, labels) for path in paths if key in (labels := _read(path))}
        if not found:
            raise MunicipalError(f"no NAME{_SUFFIX} in {folder} has {key!r}")
        pages |= found
    return [*pages.values(), *(page for page in _added(folders) if key in page.labels)]


def _added(folders: list[Path]) -> Iterator[LabelledPage]:
    """Labels that are kept apart from their pages, for the pages that one of the folders holds."""
    for path in (folder / _ADDED for folder in folders):
        for line in decode(path.read_bytes()).split("\n") if path.is_file() else ():
            labels = _parsed(line, path) if line.strip() else {}
            for folder in folders:
                if (folder / str(labels.get("file"))).is_file():
                    yield replace(_page(folder / _ADDED, labels), name=labels["file"])


def read_names(path: Path) -> frozenset[str]:
    """A list of pages: the NAME of one on each line, and comments after #."""
    return frozenset(line.partition("#")[0].strip() for line in decode(path.read_bytes()).splitlines()) - {""}


def _read(path: Path) -> dict[str, Any]:
    return _parsed(decode(path.read_bytes()), path)


def _parsed(text: str, path: Path) -> dict[str, Any]:
    try:
        labels = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise MunicipalError(f"{path} is not JSON: {error}") from error
    if not isinstance(labels, dict):
        raise MunicipalError(f"{path} should hold one JSON object")
    return labels


def _page(path: Path, labels: dict[str, Any]) -> LabelledPage:
    for key in ("file", "url", "fetched"):
        if not isinstance(labels.get(key), str):
            raise MunicipalError(f"{path} needs {key!r}, as text")
    page = path.parent / labels["file"]
    if not page.is_file():
        raise MunicipalError(f"{path} names the page {labels['file']}, which is not beside it")
    try:
        fetched = date.fromisoformat(labels["fetched"])
        site = str(labels.get("site") or urlsplit(labels["url"]).netloc)
    except ValueError as error:
        raise MunicipalError(f"{path} has a bad 'fetched' (YYYY-MM-DD) or 'url': {error}") from error
    outline = _outline(path, labels.get("outline", []))
    return LabelledPage(_name(path), page, labels["url"], fetched, site, labels, outline)


def _name(path: Path) -> str:
    """A case is a folder of its own, which names it."""
    name = path.name.removesuffix(_SUFFIX)
    return path.parent.name if name == "page" else name


def _outline(path: Path, lines: Any) -> tuple[OutlineLine, ...]:
    if not isinstance(lines, list):
        raise MunicipalError(f"{path}: 'outline' should be a list of lines")
    outline = []
    for index, line in enumerate(lines):
        where = f"{path}: outline line {index}"
        if not isinstance(line, dict) or not isinstance(line.get("text"), str):
            raise MunicipalError(f"{where} needs a 'text'")
        parent, relation = line.get("parent"), line.get("relation")
        if parent is not None and not (type(parent) is int and 0 <= parent < index):
            raise MunicipalError(f"{where}: 'parent' should be null or the index of an earlier line")
        if relation not in ("H", "I", None) or (parent is not None and relation is None):
            raise MunicipalError(f"{where}: 'relation' should be H or I")
        outline.append(OutlineLine(line["text"], parent, Relation(relation) if relation else None))
    return tuple(outline)
