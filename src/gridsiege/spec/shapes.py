"""The situations that follow from any format: shapes of the input and of the answer."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations
from operator import attrgetter
from typing import Any

from gridsiege.base.language import _
from gridsiege.base.text import is_integer
from gridsiege.spec.derived import format_of
from gridsiege.spec.domains import Int, OneOf
from gridsiege.spec.format import Format
from gridsiege.spec.parts.grid import Grid
from gridsiege.spec.problem import Problem
from gridsiege.spec.situation import Situation

_FEW_VALUES = 20
"""A value with up to this many options is compared with each, and others with round numbers."""
_FEW_KINDS = 12
"""A grid with more kinds of cell holds amounts, of which no single one is special."""
_ROUND_BOUNDS = 5, 10, 20, 50, 100, 200, 500, 1000, 10**4, 10**5
_ONE_DIGIT = 9
"""A program that reads a number as one character fails above this."""
_MOST_INT = 2**31 - 1
_MOST_DIGITS = 4000
"""Python refuses to read a much longer number."""


def shapes(problem: Problem, answer_to: Callable[[Any], str]) -> list[Situation]:
    """Particular values, the plainest first. Their texts are in the user's language already."""
    if problem.folder:
        return list(_of_answers(answer_to))
    format = format_of(problem)
    kinds = (one for grid in _first_grid(format) for one in _kinds_of_cell(grid))
    return [*_of_answers(answer_to), *_at_limits(format), *kinds]


def sizes(problem: Problem) -> list[Situation]:
    """Comparisons of values. Almost any mistake shows more often where these hold."""
    if problem.folder:
        return []
    format = format_of(problem)
    fillings = (one for grid in _first_grid(format) for one in _fillings(grid))
    return [*_comparisons(format), *fillings, *_thresholds(format)]


def _first_grid(format: Format) -> list[Grid]:
    return [part for part in format.parts if isinstance(part, Grid)][:1]


def _numbers(format: Format) -> dict[str, Int]:
    return {name: one for name, one in format.scalars.items() if isinstance(one, Int)}


def answers_beyond(bound: int, answer_to: Callable[[Any], str]) -> Iterator[Situation]:
    """For a program whose best answer starts at `bound`, which some right answers lie beyond."""
    shape, letters = partial(_of_answer, answer_to), str(bound).replace("-", "minus-")
    if bound != -1:  # which stands for no answer, so that any answer at all is above it
        text = _("the right answer is above {bound}").format(bound=bound)
        yield shape(f"answer-above-{letters}", text, lambda answer: answer > bound)
    text = _("the right answer is below {bound}").format(bound=bound)
    yield shape(f"answer-below-{letters}", text, lambda answer: answer < bound)


def _of_answers(answer_to: Callable[[Any], str]) -> Iterator[Situation]:
    shape = partial(_of_answer, answer_to)
    yield shape("answer-is-0", _("the right answer is 0"), lambda answer: answer == 0)
    yield shape("answer-is-minus-1", _("the right answer is -1"), lambda answer: answer == -1)
    yield shape("negative-answer", _("the right answer is negative"), lambda answer: answer < 0)
    text = _("the right answer does not fit in a 32-bit int")
    yield shape("answer-beyond-32-bits", text, lambda answer: abs(answer) > _MOST_INT)


def _of_answer(
    answer_to: Callable[[Any], str], id: str, text: str, test: Callable[[int], bool]
) -> Situation:
    def holds(case: Any) -> bool:
        answer = answer_to(case)
        return is_integer(answer) and len(answer) <= _MOST_DIGITS and test(int(answer))

    return Situation(id, text, holds)


def _at_limits(format: Format) -> Iterator[Situation]:
    def being(name: str, value: int) -> Situation:
        letter = format.letters[name]
        text = _("{name} is {value}").format(name=letter, value=value)
        return Situation(f"{letter}-is-{value}", text, lambda case: getattr(case, name) == value)

    for name, domain in _numbers(format).items():
        yield from (being(name, end({})) for end in (domain.least, domain.most) if not end.names)


def _comparisons(format: Format) -> Iterator[Situation]:
    def above(one: str, other: str) -> Situation:
        name, bound = format.letters[one], format.letters[other]
        return Situation(
            f"{name}-above-{bound}",
            _("{name} is above {bound}").format(name=name, bound=bound),
            lambda case: getattr(case, one) > getattr(case, other),
        )

    yield from (above(*pair) for pair in permutations(_numbers(format), 2))
    if grids := _first_grid(format):
        rows, text = attrgetter(grids[0].name), _("the board is not square")
        yield Situation("not-square", text, lambda c: any(len(r) != len(rows(c)) for r in rows(c)))


def _kinds_of_cell(grid: Grid) -> Iterator[Situation]:
    def holding(value: Any) -> Situation:
        text, rows = _("a cell is {value}").format(value=value), attrgetter(grid.name)
        return Situation(f"a-cell-is-{value}", text, lambda c: any(value in row for row in rows(c)))

    options = grid.cell.options({}) if _has_fixed_options(grid) else ()
    yield from map(holding, options) if options[2:] and not options[_FEW_KINDS:] else ()


def _fillings(grid: Grid) -> Iterator[Situation]:
    if not _has_fixed_options(grid):
        return
    blank = grid.cell.simplest({})

    def filled(case: Any) -> int:
        return sum(len(row) - row.count(blank) for row in getattr(case, grid.name))

    name = _("the number of cells that are not {value}").format(value=blank)
    yield from (_above("filled-cells", name, filled, bound) for bound in _ROUND_BOUNDS[1:6])


def _has_fixed_options(grid: Grid) -> bool:
    return not grid.cell.names and isinstance(grid.cell, Int | OneOf)


def _thresholds(format: Format) -> Iterator[Situation]:
    for name, domain in _numbers(format).items():
        is_few = not domain.names and not domain.options({})[_FEW_VALUES:]
        letter = format.letters[name]
        for bound in domain.options({})[:-1] if is_few else sorted([_ONE_DIGIT, *_ROUND_BOUNDS]):
            yield _above(letter, letter, attrgetter(name), bound)


def _above(id: str, name: str, measure: Callable[[Any], int], bound: int) -> Situation:
    text = _("{name} is above {bound}").format(name=name, bound=bound)
    return Situation(f"{id}-above-{bound}", text, lambda case: measure(case) > bound)
