"""The form of a problem's answers. No problem declares it, so some small cases are solved."""

from enum import Enum, auto
from functools import cache
from random import Random
from typing import NamedTuple

from gridsiege.spec.case import Size
from gridsiege.spec.derived import answer_of, format_of
from gridsiege.spec.parts.table import Table
from gridsiege.spec.problem import Problem
from gridsiege.spec.sampling import random_case, traps
from gridsiege.starters.kinds import Kind, kind_of_numbers, landmarks, outcomes, scope_of

_SIZES = [Size.TINY] * 8 + [Size.SMALL] * 4
_MOST_DIGITS = 20


class Layout(Enum):
    """How the values of one answer are printed."""

    SINGLE = auto()
    ONE_LINE = auto()
    LINES = auto()


class AnswerForm(NamedTuple):
    """What `solve` returns: one value of this kind, or a list of them."""

    kind: Kind
    layout: Layout


@cache
def answer_form(problem: Problem) -> AnswerForm:
    rng = Random(0)
    cases = [*traps(problem).values(), *(random_case(problem, rng, size) for size in _SIZES)]
    answers = [answer_of(problem, case) for case in cases]
    if any("\n" in answer for answer in answers):
        layout, values = Layout.LINES, [line for one in answers for line in one.splitlines()]
    else:
        layout = Layout.SINGLE if all(len(one.split()) == 1 for one in answers) else Layout.ONE_LINE
        values = [word for answer in answers for word in answer.split()]
    if not all(map(_is_number, values)):
        return AnswerForm(Kind.WORD, layout)
    kind = kind_of_numbers(map(int, values))
    return AnswerForm(Kind.LONG if kind is Kind.INT and _may_be_long(problem) else kind, layout)


def _is_number(text: str) -> bool:
    """Whether a number is printed just so. 007 is not."""
    digits = text.removeprefix("-")
    return digits.isdecimal() and len(digits) <= _MOST_DIGITS and str(int(text)) == text


def _may_be_long(problem: Problem) -> bool:
    """Small cases cannot show it. Of our own problems, the tests hold that it is so only where the
    values of a list can add up to more than an int."""
    if problem.file:
        return True
    parts = format_of(problem).parts
    scope = scope_of(parts)
    sums = [
        max(outcomes(part.height, scope)) * max(outcomes(part.width, scope)) * one
        for part in parts
        if isinstance(part, Table) and part.is_uniform
        for one in landmarks(part.domains[0], scope)
        if isinstance(one, int)
    ]
    return kind_of_numbers(sums) is not Kind.INT
