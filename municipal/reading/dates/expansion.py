"""Settled phrases into runs of days: periods stay whole, and rules are written out day by day."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from municipal.month_arithmetic import month_end
from municipal.reading.dates.phrases import DatePoint, Days, Rule, Stretch
from municipal.reading.dates.rules import days_by
from municipal.reading.limits import MAX_OCCURRENCES

LONGEST_RULE = 3 * 366  # days over which a rule is written out
_BUDGET = 10 * MAX_OCCURRENCES  # days that one text may make us look at

Run = tuple[date, date]


class TooManyDays(Exception):
    pass


@dataclass(slots=True)
class Exceptions:
    """The days off of a series or a period, and a bound on the work of writing it out."""

    days: set[date] = field(default_factory=set)
    months: set[int] = field(default_factory=set)
    rules: list[Rule] = field(default_factory=list)
    open_days: set[date] = field(default_factory=set)  # 「月曜休館(1月11日は開館)」
    open_rules: list[Rule] = field(default_factory=list)  # 「月曜休館(祝日を除く)」
    spent: int = 0

    def spend(self, days: int) -> None:
        self.spent += days
        if self.spent > _BUDGET:
            raise TooManyDays

    def within(self, run: Run) -> set[date]:
        days = list(each_day(date.fromordinal(max(run[0].toordinal() - 7, 1)), run[1]))  # a rule may shift
        self.spend(len(days) * (len(self.rules) + len(self.open_rules)) // 4)
        by_rule = {day for rule in self.rules for day in days_by(rule, days)}
        for rule in self.open_rules:
            by_rule -= days_by(rule, by_rule)
        stated = (day for day in days if day in self.days or day.month in self.months)
        return by_rule.union(stated) - self.open_days

    @property
    def has_days(self) -> bool:
        return bool(self.days or self.months or self.rules)


def each_day(first: date, last: date) -> Iterator[date]:
    return map(
        date.fromordinal,
        range(first.toordinal(), min(last.toordinal(), first.toordinal() + LONGEST_RULE) + 1),
    )


def bounds(stretch: Stretch) -> Run | None:
    """The first and last day that a stretch covers; whole months and fiscal years too."""
    first, last = stretch.first, stretch.last or stretch.first
    if first.vague or last.vague:
        return None
    if first.fiscal and first.month is None and first.year is not None:
        return date(first.year, 4, 1), date(first.year + 1, 3, 31)
    if first.settled is None or last.settled is None:
        return None
    end = last.settled if last.day else month_end(last.settled)
    return (first.settled, end) if first.settled <= end else None


def days_of(days: Days, exceptions: Exceptions) -> set[date]:
    runs = list(filter(None, map(bounds, days.stretches)))
    exceptions.spend(sum(min((last - first).days, LONGEST_RULE) + 1 for first, last in runs))
    return {day for run in runs for day in each_day(*run)}


def names_a_day(point: DatePoint) -> bool:
    return point.day is not None and point.settled is not None


def series(run: Run, rules: list[Rule], exceptions: Exceptions) -> list[date]:
    length = (run[1] - run[0]).days + 1
    if length > LONGEST_RULE:
        raise TooManyDays
    exceptions.spend(length * (1 + len(rules) // 4))
    rules = [replace(r, weekdays=frozenset({run[0].weekday()})) if r.lacks_weekday else r for r in rules]
    days = sorted({day for rule in rules for day in days_by(rule, each_day(*run))})
    if days and any(rule.every == "隔週" and not rule.nths for rule in rules):
        monday = days[0].toordinal() - days[0].weekday()
        days = [day for day in days if (day.toordinal() - monday) // 7 % 2 == 0]
    closed = exceptions.within((run[0], max([run[1], *days[-1:]]))) if exceptions.has_days else ()
    return [day for day in days if day not in closed]


def counted_series(first: date, count: int, rules: list[Rule], exceptions: Exceptions) -> list[date]:
    """「5月8日から毎週土曜日 全4回」."""
    monthly = any(rule.nths or rule.month_days for rule in rules)
    reach = min((count + 4) * (62 if monthly else 14), LONGEST_RULE - 1, (date.max - first).days - 7)
    return series((first, first + timedelta(reach)), rules, exceptions)[:count]


def cut(run: Run, days: set[date]) -> list[Run]:
    """What is left of a period without some days."""
    first, last = run[0].toordinal(), run[1].toordinal()
    holes = sorted(number for day in days if first <= (number := day.toordinal()) <= last)
    edges = zip([first - 1, *holes], [*holes, last + 1], strict=True)
    return [(date.fromordinal(a + 1), date.fromordinal(b - 1)) for a, b in edges if b - a > 1]


def within(run: Run, days: set[date]) -> list[Run]:
    """The parts of a day or period that fall on some days."""
    if run[0] == run[1]:
        return [run] if run[0] in days else []
    runs: list[Run] = []
    for day in sorted(day for day in days if run[0] <= day <= run[1]):
        if runs and (day - runs[-1][1]).days == 1:
            runs[-1] = (runs[-1][0], day)
        else:
            runs.append((day, day))
    return runs
