"""A share that is not simply counted."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Estimate:
    """A share with its 95% interval, which allows for a sample and for what a review found.

    All three are fractions from 0 to 1.
    """

    share: float
    low: float
    high: float


# Why a share is as labelled: the rows are too few, taught its labels, predate its records, or
# were left without stances.
Obstacle = Literal["few", "taught", "later", "stances"]
