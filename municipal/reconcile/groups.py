"""Observations that are taken to be of one event."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from municipal.reconcile.observations import Observation
from municipal.records.occurrences import Occurrence


@dataclass(eq=False)
class Group:
    members: list[Observation]
    venue_key: str  # the fullest that is known
    echoes: list[Observation] = field(default_factory=list)  # speak of this and other events at once
    attached: list[Observation] = field(default_factory=list)  # members that may not give its name or link
    moved_out: list[Occurrence] = field(default_factory=list)  # days that a notice took to another venue


class Groups:
    """Starts with each observation alone."""

    def __init__(self, observations: Iterable[Observation]) -> None:
        self._of = {each: Group([each], each.venue_key) for each in observations}

    def of(self, observation: Observation) -> Group:
        return self._of[observation]

    def join(self, one: Observation, other: Observation) -> None:
        smaller, larger = sorted((self._of[one], self._of[other]), key=lambda group: len(group.members))
        if smaller is not larger:
            larger.members += smaller.members
            larger.echoes += smaller.echoes
            larger.attached += smaller.attached
            larger.moved_out += smaller.moved_out
            larger.venue_key = max(larger.venue_key, smaller.venue_key, key=len)
            self._of.update(dict.fromkeys(smaller.members, larger))

    def echo(self, observation: Observation, of: Iterable[Observation]) -> None:
        """It is a source of each of these and can cancel them, but joins none to another."""
        for each in of:
            self._of[each].echoes.append(observation)

    def distinct(self, observations: Iterable[Observation]) -> list[Group]:
        return list(dict.fromkeys(self._of[each] for each in observations))

    def finished(self) -> list[Group]:
        """Less those that are nothing but echoes of others."""
        groups = self.distinct(self._of)
        echoing = {echo for group in groups for echo in group.echoes}
        return [group for group in groups if group.echoes or not echoing.issuperset(group.members)]
