"""The facts of one section, cut into a run for each meeting where 日時 and 場所 come round again."""

from collections.abc import Sequence

from municipal.reading.dates import mentions_date
from municipal.reading.events.layout.sections import Fact, Facts
from municipal.reading.events.words.fields import DAY_FIELDS, PLACE_FIELDS, TIME_FIELDS, Field

_BEGIN_A_MEETING = frozenset({Field.WHEN, Field.VENUE, Field.NAME})
_COMPLETE_A_MEETING = frozenset({Field.VENUE, Field.NAME, Field.TIME})


def meetings_among(facts: Facts) -> list[Facts]:
    if len(facts.by_field) == len(facts) and len(facts.by_field.keys() & DAY_FIELDS) < 2:
        return [facts]  # no label comes twice
    runs = _completed(_runs(_without_posting_date(facts)))
    return _sharing(runs) if len(runs) > 1 else runs


def _without_posting_date(facts: Facts) -> list[Fact]:
    """Beside 日時, a label "Date" is a blog's stamp."""
    days = facts.of_any(DAY_FIELDS)
    stamps = {fact for fact in days if fact.label.word.isascii() and fact.label.word}
    return [fact for fact in facts if fact not in stamps] if len(stamps) < len(days) else facts


def _runs(facts: list[Fact]) -> list[Facts]:
    runs: list[list[Fact]] = [[]]
    seen: set[Field] = set()
    for fact in facts:
        if fact.field is not Field.WHEN or mentions_date(fact.text):
            repeats = fact.field in seen and fact.field in _BEGIN_A_MEETING
            if repeats and Field.WHEN in seen and seen & _COMPLETE_A_MEETING:
                runs.append([])
                seen.clear()
            seen.add(fact.field)
        runs[-1].append(fact)
    return list(map(Facts, runs))


def _completed(runs: list[Facts]) -> list[Facts]:
    """A run without days is a meeting, on the days before it, only if it has a venue and hours."""
    whole = runs[:1]
    for run in runs[1:]:
        if run.of_any(DAY_FIELDS):
            whole.append(run)
        elif not (run.of(Field.VENUE) and run.of_any(TIME_FIELDS)):
            whole[-1].take(run)
        elif any(letter.isdecimal() for fact in run.of_any(TIME_FIELDS) for letter in fact.text):
            whole.append(Facts([*whole[-1].of_any(DAY_FIELDS), *run]))
    return whole


def _sharing(runs: list[Facts]) -> list[Facts]:
    """A time or venue given once, among several dates, is for them all."""
    for fields in (TIME_FIELDS, PLACE_FIELDS):
        given: list[Sequence[Fact]] = [facts for run in runs if (facts := run.of_any(fields))]
        for run in runs if len(given) == 1 else ():
            if not run.of_any(fields):
                run.take(given[0])
    return runs
