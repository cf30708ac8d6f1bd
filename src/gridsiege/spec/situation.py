"""What happens in some cases of a problem and not in others."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Situation(NamedTuple):
    """An event in the true run, a need of the best answer, a tie, an edge or a shape of input."""

    id: str
    text: str
    """Completes "It fails only when ..."."""
    holds: Callable[[Any], object]
    """Whether a case has it."""
