"""How a program does on the inputs that have a situation, beside those that lack it."""

from collections.abc import Callable, Sequence
from math import comb, sqrt
from typing import NamedTuple

from gridsiege.check.trial import Trial


class Tally(NamedTuple):
    """How a program did on some inputs."""

    failed: int
    tried: int

    @classmethod
    def of(
        cls, trials: Sequence[Trial], fails: Callable[[Trial], bool] = lambda one: one.is_failure
    ) -> "Tally":
        return cls(sum(map(fails, trials)), len(trials))

    @property
    def passed(self) -> int:
        return self.tried - self.failed

    @property
    def rate(self) -> float:
        return self.failed / max(1, self.tried)


class Contrast(NamedTuple):
    """The two tallies."""

    having: Tally
    lacking: Tally

    @property
    def chance(self) -> float:
        """Fisher's exact test: that failures which fall anywhere give `having` so many, or more."""
        having, lacking = self
        ways = sum(
            comb(having.tried, having.failed + moved) * comb(lacking.tried, lacking.failed - moved)
            for moved in range(lacking.failed + 1)
        )
        return ways / comb(having.tried + lacking.tried, having.failed + lacking.failed)

    @property
    def agreement(self) -> float:
        """The phi coefficient: 1 if just the inputs that have it fail, and 0 if it is no guide."""
        having, lacking = self
        failed, passed = having.failed + lacking.failed, having.passed + lacking.passed
        margins = having.tried * lacking.tried * failed * passed
        excess = having.failed * lacking.passed - lacking.failed * having.passed
        return excess / sqrt(margins) if margins else 0
