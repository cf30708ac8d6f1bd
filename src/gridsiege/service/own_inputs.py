"""Read the inputs that a user gives to be tried first."""

from typing import NamedTuple

from gridsiege.base.errors import InputError, ProblemError, RefusedInput
from gridsiege.base.language import _
from gridsiege.spec.case import Cases
from gridsiege.spec.derived import answer_of, input_text
from gridsiege.spec.notices import sentences
from gridsiege.spec.problem import Problem
from gridsiege.spec.reading import Input, each_input


class Own(NamedTuple):
    """What a user's text gives to a check."""

    usable: dict[str, Cases]
    """The inputs to try, by the names that the report gives them."""
    remarks: list[str]
    """What the user should know about how the text was read, in sentences."""


def read_own(problem: Problem, label: str, text: str) -> Own:
    """The text may hold several inputs, each with its answer. `label` is what the user calls it.
    Raises InputError if it cannot be read.

    A correct program may fail outside the judge's limits, so such an input is not usable.
    """
    try:
        if problem.folder:
            return Own({label: (problem.folder.valid(text),)}, [])
        return _of_inputs(list(each_input(problem, text)), label)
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


def _of_inputs(inputs: list[Input], label: str) -> Own:
    usable: dict[str, Cases] = {}
    passed_over = (one for given in inputs for one in given.notices_of_text(but_answers=True))
    remarks = sentences(passed_over, label)
    for number, given in enumerate(inputs, 1):
        problem, name = given.problem, label
        if len(inputs) > 1:
            text = _("{file}, input {number} (line {line})")
            name = text.format(file=label, number=number, line=given.starts[0])
        remarks += sentences(given.warnings, label)
        if reason := _objection(given):
            remarks.append(_not_tried(name, reason))
        elif not any(map(problem.ambiguity, given.cases)):
            usable[name] = tuple(given.cases)
            answers = [answer_of(problem, case) for case in given.cases]
            remarks += sentences(given.disagreements(answers), label)
    return Own(usable, remarks)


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
