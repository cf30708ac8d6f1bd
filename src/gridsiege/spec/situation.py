"""What happens in some cases of a problem and not in others, and the usual ways to declare it."""

from collections.abc import Callable, Container, Iterable
from typing import Any, NamedTuple, TypeVar

_Plan = TypeVar("_Plan")


class Situation(NamedTuple):
    """An event in the true run, a need of the best answer, a tie, an edge or a shape of input."""

    id: str
    text: str
    """Completes "It fails only when ..."."""
    holds: Callable[[Any], object]
    """Whether a case has it."""


def events_in(happenings: Callable[[Any], Container[str]]) -> Callable[[str, str], Situation]:
    """Makes situations that a case has if their IDs are among its `happenings`."""
    return lambda id, text: Situation(id, text, lambda case: id in happenings(case))


def events_in_steps(
    steps: Callable[[Any], Iterable[Container[str]]],
) -> Callable[[str, str], Situation]:
    """Makes situations that a case has if their IDs are among the happenings of some step."""
    return lambda id, text: Situation(id, text, lambda case: any(id in one for one in steps(case)))


def needs_of(
    best_plans: Callable[[Any], Iterable[_Plan]],
) -> Callable[[str, str, Callable[[Any, _Plan], object]], Situation]:
    """Makes situations that a case has if it has a best plan, and each of them has a feature."""

    def need(id: str, text: str, has: Callable[[Any, _Plan], object]) -> Situation:
        return Situation(
            id, text, lambda case: {bool(has(case, one)) for one in best_plans(case)} == {True}
        )

    return need


def changes_to(
    answer: Callable[[Any], object],
) -> Callable[[str, str, Callable[[Any], object]], Situation]:
    """Makes situations that a case has if solving it by a changed rule gives another answer."""
    return lambda id, text, changed: Situation(id, text, lambda case: changed(case) != answer(case))
