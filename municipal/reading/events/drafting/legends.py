"""Hours that a table gives only as 午前 or 午後, and a line beside it spells out."""

import re

from municipal.reading.events.drafting.drafts import Slot
from municipal.reading.events.drafting.labelled import slots_of
from municipal.reading.events.drafting.reading import Reading
from municipal.reading.events.layout.sections import Section
from municipal.reading.events.words.fields import Field

_PART = re.compile("(午前|午後|夜間)(?:の部)?")
_ONLY_PARTS = re.compile(rf"(?:{_PART.pattern}[・、/ \n]?){{1,3}}")
_HOURS = r"(?:午[前後])?\d{1,2}[時:](?:[\d時分半:]|(?:~|から)(?:午[前後]|正午)?){0,20}"
# 午後:1時30分~3時, (午前の部)10時から正午まで
_ENTRY = re.compile(rf"{_PART.pattern}[は:=)】・. ]{{1,4}}({_HOURS})")
_NEAR = 20  # lines or facts of a section


def parts_of_day(section: Section) -> list[str]:
    """The halves of the day that stand in the place of its hours."""
    times = section.find(Field.TIME)
    return _PART.findall(times[0].text) if len(times) == 1 and _ONLY_PARTS.fullmatch(times[0].text) else []


def hours_by_legend(parts: list[str], section: Section, reading: Reading) -> list[Slot]:
    for above in section.lineage[1:]:
        texts = [line.text for line in above.loose[:_NEAR]] + [fact.text for fact in above.facts[:_NEAR]]
        legend = dict(_ENTRY.findall("\n".join(texts)))
        if all(part in legend for part in parts):
            return [slot for part in parts for slot in slots_of(_in_half(part, legend[part]), above, reading)]
    return []


def _in_half(part: str, hours: str) -> str:
    """The 6時 of 夜間 is in the evening."""
    return hours if part == "午前" or hours.startswith("午") else f"午後{hours}"
