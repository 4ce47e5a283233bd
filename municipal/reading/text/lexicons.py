"""Word lists: the bundled ones, a region's additions, and folders of the user's own."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from municipal.errors import MunicipalError
from municipal.folding import fold
from municipal.reading.text.decoding import decode
from municipal.resources import LEXICONS

T = TypeVar("T")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_NEVER = "(?!)"
_CITY_FOLDER = re.compile(r"^local/[a-z][a-z0-9_-]*/")
_NO_LIST = re.compile(r"(?:^|/)(?:\.|readme|licen[cs]e)", re.IGNORECASE)


class Lexicons:
    """The lists in some folders. A list is named by its path without `.txt`, as in `events/venue_words`."""

    def __init__(self, folders: Iterable[Path]) -> None:
        self.folders = tuple(folders)
        self._made: dict[Any, Any] = {}

    def words(self, name: str) -> tuple[str, ...]:
        """The folded entries, in order. A line `-word` takes back a word of an earlier folder."""
        if name not in self._made:
            paths = [path for folder in self.folders if (path := folder / f"{name}.txt").is_file()]
            if not paths:
                raise MunicipalError(f"there is no word list {name}.txt in {self.folders[0]}")
            words: dict[str, None] = {}
            for line in (line for path in paths for line in _lines(path)):
                if line.startswith("-") and len(line) > 1:
                    words.pop(line[1:], None)
                else:
                    words[line] = None
            self._made[name] = tuple(words)
        found: tuple[str, ...] = self._made[name]
        return found

    def groups(self, name: str) -> dict[str, tuple[str, ...]]:
        """A list whose lines are `key: word word …`. Lines with one key add up; `-word` takes one back."""
        if (name, "groups") not in self._made:
            groups: dict[str, tuple[str, ...]] = {}
            for line in self.words(name):
                key, colon, words = line.partition(":")
                if not colon:
                    raise MunicipalError(f"word list {name}.txt: {line!r} should be 'key: word word …'")
                listed = (*groups.get(key.strip(), ()), *words.split())
                dropped = {word[1:] for word in listed if word.startswith("-") and len(word) > 1}
                groups[key.strip()] = tuple(w for w in listed if w.removeprefix("-") not in dropped)
            self._made[name, "groups"] = groups
        found: dict[str, tuple[str, ...]] = self._made[name, "groups"]
        return found

    def alternation(self, name: str) -> str:
        """A pattern for any word of a list."""
        return any_of(self.words(name))

    def derive(self, make: Callable[["Lexicons"], T]) -> T:
        """`make(self)`, computed once: for patterns and tables built from the lists."""
        made: T | None = self._made.get(make)
        if made is None:
            made = self._made[make] = make(self)
        return made


def any_of(words: Iterable[str], gap: str = "") -> str:
    """A pattern without capturing groups for any of the words, the longest first.

    `gap` is a pattern for what may stand between the letters of a word.
    """
    rests: dict[str, list[str]] = defaultdict(list)
    for word in sorted(set(words), key=lambda word: (-len(word), word)):
        # `re` tries alternatives one by one, so words share their first letter. Latin ones have two cases.
        shared = len(word) if word[:1].isascii() and word[:1].isalpha() else 1
        first = gap.join(map(re.escape, word[:shared]))
        rests[first].append("".join(gap + re.escape(letter) for letter in word[shared:]))
    branches = (f"{first}(?:{'|'.join(rest)})" for first, rest in rests.items())
    return f"(?:{'|'.join(branches) or _NEVER})"


class Endings:
    """Words that a text may end in. `str.endswith` alone would try each of some hundreds."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_last_letter: dict[str, tuple[str, ...]] = {}
        for word in words:
            self._by_last_letter[word[-1]] = (*self._by_last_letter.get(word[-1], ()), word)

    def end(self, text: str) -> bool:
        return text.endswith(self._by_last_letter.get(text[-1:], ()))


def load_lexicons(city: str | None = None, folders: Iterable[str | Path] = ()) -> Lexicons:
    """The bundled lists, then each of `folders`, each with its `local/<city>/` (a spider's name)."""
    roots = [LEXICONS, *(Path(folder).expanduser().resolve() for folder in folders)]
    found = []
    for root in roots:
        if root != LEXICONS:
            _check_folder(root)
        found.append(root)
        if city and (root / "local" / city).is_dir():
            found.append(root / "local" / city)
    return _shared(tuple(found))


@lru_cache(maxsize=64)
def _check_folder(root: Path) -> None:
    """A file in the wrong place would never be read, and its words would seem to make no difference."""
    if not root.is_dir():
        raise MunicipalError(f"the folder of word lists {root} does not exist")
    lists = {path.relative_to(LEXICONS).as_posix() for path in LEXICONS.glob("*/*.txt")}
    for path in root.rglob("*.[tT][xX][tT]"):
        name = _CITY_FOLDER.sub("", path.relative_to(root).as_posix())
        if name not in lists and not _NO_LIST.search(name):
            namesakes = sorted(each for each in lists if each.endswith(f"/{path.name}"))
            meant = namesakes or get_close_matches(name.lower(), lists, n=1, cutoff=0)
            raise MunicipalError(
                f"{path} would never be read, as no word list has that path. Did you mean "
                f"{' or '.join(meant)}, in {root} or in its local/<spider name>/?"
            )


def resolve_lexicons(given: Lexicons | str | Path | None) -> Lexicons:
    """What a caller may pass as `lexicons`: loaded lists, a folder of additions, or nothing."""
    if isinstance(given, Lexicons):
        return given
    return _shared((LEXICONS,)) if given is None else load_lexicons(folders=[given])


@lru_cache(maxsize=64)
def _shared(folders: tuple[Path, ...]) -> Lexicons:
    """Cities with no words of their own share one set of compiled patterns."""
    return Lexicons(folders)


def _lines(path: Path) -> list[str]:
    lines = (_COMMENT.sub("", fold(line)).strip() for line in decode(path.read_bytes()).splitlines())
    return [line for line in lines if line]
