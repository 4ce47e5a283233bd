"""Records as JSON holds them, and back."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from datetime import date, time
from enum import Enum
from functools import cache, partial
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from municipal.records.events import Details

T = TypeVar("T")

DETAIL_NAMES = tuple(field.name for field in fields(Details))
_SCALARS, _SEQUENCES = (str, int, float), (tuple, list)


def plain(value: Any) -> Any:
    """Any of our records as lists, objects, text and numbers. A field at None is left out."""
    if value is None or isinstance(value, _SCALARS):
        return value
    if isinstance(value, dict):
        return {name: plain(each) for name, each in value.items()}
    return list(map(plain, value)) if isinstance(value, _SEQUENCES) else plain(shallow(value))


def shallow(value: Any) -> Any:
    """One step towards what JSON can hold, for an encoder that does the rest."""
    if names := getattr(value, "__dataclass_fields__", None):
        return {name: each for name in names if (each := getattr(value, name)) is not None}
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, time):
        return value.isoformat("minutes")
    if isinstance(value, frozenset):
        return sorted(value)
    raise TypeError(f"a {type(value).__name__} cannot be stored")


def from_plain(kind: type[T], said: Any) -> T:
    """Undoes `plain`. A field that is missing has its default, and a key that is no field is ignored."""
    found: T = _reader(kind)(said)  # type: ignore[arg-type]
    return found


@cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    if isinstance(kind, UnionType):  # with None, which `_as_record` leaves out
        return _reader(get_args(kind)[0])
    if get_origin(kind) is dict:  # of what JSON holds already
        return dict
    if collection := get_origin(kind):
        read = _reader(get_args(kind)[0])
        return lambda values: collection(map(read, values))
    if isinstance(kind, type) and is_dataclass(kind):
        return partial(_as_record, kind, {name: _reader(each) for name, each in get_type_hints(kind).items()})
    if issubclass(kind, date | time):
        return lambda value: kind.fromisoformat(value) if isinstance(value, str) else value
    return kind if issubclass(kind, Enum) else lambda value: value


def _as_record(kind: type, readers: dict[str, Callable[[Any], Any]], said: Mapping[str, Any]) -> Any:
    return kind(
        **{
            name: readers[name](value)
            for name, value in said.items()
            if value is not None and name in readers
        }
    )
