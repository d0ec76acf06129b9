"""What was found about drivers. It holds numbers and no wording, and needs no numpy."""

from dataclasses import dataclass, field
from typing import NamedTuple

LEAST_PEOPLE = 50  # For any effect at all.
LEAST_PEOPLE_OF_TERM = 10  # So many must have a term, and as many responses must lack it.


class DriverTerm(NamedTuple):
    """A theme with a stance."""

    theme: str
    stance: str


@dataclass(frozen=True)
class Driver:
    terms: tuple[DriverTerm, ...]  # More than one where they always go together.
    responses: int
    effect: float  # In the outcome's units, with the other terms held equal.
    low: float
    high: float

    @property
    def is_clear(self) -> bool:
        """Whether its interval leaves out 0."""
        return self.low > 0 or self.high < 0


@dataclass
class LeftOut:
    """The responses that were not fitted, by the reason."""

    no_outcome: int = 0
    uncoded: int = 0
    noise: int = 0
    bursts: int = 0  # These are records.


class Shortage(NamedTuple):
    """Why no effect is given."""

    reason: str  # "people", "terms", "variation" or "scales".
    needed: int | None = None  # About how many responses would do, where more would help.


@dataclass
class DriverFindings:
    responses: int
    people: int
    left_out: LeftOut
    mean: float | None = None
    is_yes_or_no: bool = False
    shortage: Shortage | None = None
    drivers: list[Driver] = field(default_factory=list)  # What lowers the mean most is first.
    rare: list[DriverTerm] = field(default_factory=list)
    inseparable: list[DriverTerm] = field(default_factory=list)
    baselines: int = 1
    has_subjects: bool = False
    rated: list[str] = field(default_factory=list)  # The subjects fitted, the commonest first.
    unplaced: int = 0  # The responses of which nothing tells what they rate.
    # The client's own subjects, where they have too little data for a fit of their own.
    own_too_few: list[str] = field(default_factory=list)
    has_other_subjects: bool = False
    is_against_average: bool = False
