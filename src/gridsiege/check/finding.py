"""A situation that a program fails in, as plain data."""

from typing import Literal, NamedTuple

from gridsiege.check.contrast import Contrast
from gridsiege.check.trial import Trial
from gridsiege.spec.situation import Situation

Claim = Literal["only", "only-alone", "crash", "too-high", "too-low", "more-often", "nearly-always"]
"""It fails `only` in the situation. With two mistakes, that may hold just of single cases, or of
one way of failing. Failing that, it may fail far `more-often` in the situation, or
`nearly-always`."""

WEAKER_CLAIMS: tuple[Claim, ...] = "more-often", "nearly-always"


class Finding(NamedTuple):
    """What is claimed of a situation, with the counts that back it."""

    situation: Situation
    claim: Claim
    counts: Contrast
    """Of failures of any kind."""
    claimed: int
    """The inputs that have it, and fail in the way that the claim is about."""
    example: Trial
    """A failure in the situation. It is the one that the report shows, if that has it."""


def way_of_failing(trial: Trial) -> Claim | None:
    """None unless it is a crash, or a wrong answer that is a number."""
    if trial.verdict != "wrong-answer":
        return "crash" if trial.verdict == "runtime-error" else None
    try:
        is_high = int(trial.printed[0] or "") > int(trial.question.answers[0])
    except ValueError:
        return None
    return "too-high" if is_high else "too-low"
