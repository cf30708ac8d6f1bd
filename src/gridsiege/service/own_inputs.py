"""Read the inputs that a user gives to be tried first."""

from typing import NamedTuple

from gridsiege.base.errors import InputError, ProblemError, RefusedInput
from gridsiege.base.language import _
from gridsiege.spec.case import Cases
from gridsiege.spec.derived import answer_of, input_text
from gridsiege.spec.notices import sentences
from gridsiege.spec.problem import Problem
from gridsiege.spec.reading import Input


class Own(NamedTuple):
    """What a user's text gives to a check."""

    usable: dict[str, Cases]
    """The inputs to try, by the names that the report gives them."""
    remarks: list[str]
    """What the user should know about how the text was read, in sentences."""


def read_own(problem: Problem, label: str, text: str) -> Own:
    """`label` is what the user calls the text. Raises InputError if it cannot be read.

    A correct program may fail outside the judge's limits, so such an input is not usable.
    """
    try:
        if problem.folder:
            return Own({label: (problem.folder.valid(text),)}, [])
        return _of_input(Input(problem, text), label)
    except RefusedInput as error:
        return Own({}, [_not_tried(label, error.cause)])
    except ProblemError:
        raise
    except InputError as error:
        error.file = error.file or label
        raise


def is_answer(problem: Problem, cases: Cases, output: str) -> bool:
    """Whether the judge would take this output for a usable input."""
    if folder := problem.folder:
        (text,) = cases
        return folder.accepts(text, folder.solved(text).answer, output)
    answers = [answer_of(problem, case) for case in cases]
    return output.split() == problem.judge.output_text(answers).split()


def _of_input(given: Input, name: str) -> Own:
    problem, remarks = given.problem, given.remarks(name)
    if reason := _objection(given):
        return Own({}, [*remarks, _not_tried(name, reason)])
    if any(map(problem.ambiguity, given.cases)):
        return Own({}, remarks)
    answers = [answer_of(problem, case) for case in given.cases]
    remarks += sentences(given.disagreements(answers), name)
    return Own({name: tuple(given.cases)}, remarks)


def _objection(given: Input) -> str | None:
    try:
        Input(given.problem, input_text(given.problem, given.cases), strict=True)
    except ProblemError:
        raise
    except InputError as error:
        return error.cause
    return None


def _not_tried(name: str, reason: str) -> str:
    text = _("{file}: not tried, as the judge could not give it: {reason}")
    return text.format(file=name, reason=reason)
