"""Keeps count of what one file has had read, and refuses it past a limit."""

from dataclasses import dataclass

from municipal.errors import PageRefused


@dataclass(slots=True)
class Allowance:
    limit: int
    of_what: str
    spent: int = 0

    def spend(self, amount: int = 1) -> None:
        self.spent += amount
        if self.spent > self.limit:
            raise PageRefused(f"it has more than {self.limit:,} {self.of_what}")
