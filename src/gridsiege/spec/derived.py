"""What follows directly from a problem's declaration: its cases, their text and their answers."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from gridsiege.spec.case import Cases, Values, answer_text
from gridsiege.spec.domains import Unfit
from gridsiege.spec.format import Format
from gridsiege.spec.problem import Problem


@cache
def format_of(problem: Problem) -> Format:
    return Format(problem.format)


def answer_of(problem: Problem, case: Any) -> str:
    """The right answer as it is printed, by the problem's fastest method."""
    return answer_text(problem.answer_quickly(case))


def input_text(problem: Problem, cases: Sequence[Any]) -> str:
    count = f"{len(cases)}\n" if problem.judge.cases > 1 else ""
    return count + "".join(map(format_of(problem).text, cases))


def on_one_line(text: str) -> str:
    return " / ".join(text.splitlines())


def is_empty(problem: Problem, cases: Cases) -> bool:
    """Whether a game's board has no piece. The limits allow it, but the judge may not test it."""
    return 0 in map(problem.count_pieces, cases)


def size_of(problem: Problem, cases: Cases) -> tuple[int, ...]:
    """The one order in which an input is smaller than another."""
    return len(cases), *map(sum, zip(*map(format_of(problem).size, cases), strict=True))


def finished(problem: Problem, values: Values) -> Any:
    """The case of these drawn or edited values, mended where that is easy. Raises `Unfit`."""
    format = format_of(problem)
    format.freeze(values)
    if reason := format.out_of_range(values, refit=True):
        raise Unfit(reason)
    case = problem.mended(unmended := problem.case_from(values))
    if case is not unmended:
        format.freeze(values := format.values(case))
        case, reason = problem.case_from(values), format.out_of_range(values)
    reason = reason or format.broken(values) or problem.broken_promise(case)
    if reason := reason or problem.ambiguity(case):
        raise Unfit(reason)
    return case
