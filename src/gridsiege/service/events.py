"""What a check tells its listener while it runs. Their texts are in the user's language."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from gridsiege.check.result import Report, Result


class Notice(NamedTuple):
    """Something that the user should know before any program runs."""

    text: str


class Progress(NamedTuple):
    """What is going on. Each replaces the one before."""

    text: str
    done: int | None = None
    total: int | None = None


class Assigned(NamedTuple):
    """Every file has its problem and its person. No result has a verdict yet."""

    report: Report


Stage = Literal["own-inputs", "verdict", "cause", "fix", "model", "end"]


class Found(NamedTuple):
    """A stage has ended for one program. The stages come in their order, and any may be left out.
    The result replaces the one with this number in the report."""

    stage: Stage
    number: int
    result: Result


Event = Notice | Progress | Assigned | Found
Emit = Callable[[Event], None]
"""Is called from any thread, but never twice at once. What it raises ends the check."""
Cancel = Callable[[], bool]
"""Is asked many times a second. Once it is true, the check ends with what it has found."""
