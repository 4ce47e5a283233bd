"""What a label says that its value is."""

from enum import StrEnum
from typing import NamedTuple


class Field(StrEnum):
    """The groups of `lexicons/events/labels.txt`."""

    WHEN = "when"
    PERIOD = "period"
    OLD_WHEN = "old_when"
    NEW_WHEN = "new_when"
    TIME = "time"
    RECEPTION = "reception"
    CLOSED = "closed"
    VENUE = "venue"
    MEETING_POINT = "meeting_point"
    FORMAT = "format"
    ADDRESS = "address"
    NAME = "name"
    TOPIC = "topic"
    CONTENT = "content"
    AUDIENCE = "audience"
    FEE = "fee"
    CAPACITY = "capacity"
    ORGANISER = "organiser"
    CATEGORY = "category"
    CONTACT = "contact"
    APPLY = "apply"
    OTHER = "other"
    WRAPPER = "wrapper"


DAY_FIELDS = frozenset({Field.WHEN, Field.PERIOD, Field.OLD_WHEN, Field.NEW_WHEN})
CHANGE_FIELDS = frozenset({Field.OLD_WHEN, Field.NEW_WHEN})
TIME_FIELDS = frozenset({Field.TIME, Field.RECEPTION})
PLACE_FIELDS = frozenset({Field.VENUE, Field.MEETING_POINT})
CORE_FIELDS = DAY_FIELDS | TIME_FIELDS | PLACE_FIELDS


class Label(NamedTuple):
    field: Field
    word: str
    value: str = ""  # what follows it on the same line
