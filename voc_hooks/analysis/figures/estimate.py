"""A share that is not simply counted."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Estimate:
    """A share with its 95% interval, which allows for a sample and for what a review found.

    All three are fractions from 0 to 1.
    """

    share: float
    low: float
    high: float
