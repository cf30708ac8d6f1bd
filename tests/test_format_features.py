"""Promises and lengths of a format, through drawing, reading and shrinking."""

from itertools import islice
from random import Random

import pytest

from gridsiege.base.errors import InputError
from gridsiege.spec import Grid, Int, Judge, Line, OneOf, Problem, Records, Row, Size
from gridsiege.spec.derived import finished, format_of
from gridsiege.spec.editing import nearby, smaller
from gridsiege.spec.reading import written_cases
from gridsiege.spec.sampling import random_case


def problem_of(*parts):
    return type("Made", (Problem,), {"name": "made", "judge": Judge(), "format": parts})()


def drawn_nudged_and_shrunk(problem):
    rng = Random(0)
    for size in [Size.TINY, Size.SMALL, Size.MEDIUM] * 5:
        yield (case := random_case(problem, rng, size))
        yield nearby(problem, rng, case)
        yield from (less for _place, less in islice(smaller(problem, case), 10))


def test_a_border_stays():
    maze = Grid("maze", "n", "n", OneOf(".", "#", "R"), border="#", counts={"R": 1})
    problem = problem_of(Line(n=Int(3, 9)), maze)
    for case in drawn_nudged_and_shrunk(problem):
        assert {*case.maze[0], *case.maze[-1], *(row[n] for row in case.maze for n in (0, -1))} == {
            "#"
        }
    with pytest.raises(InputError, match="must be #"):
        written_cases(problem, "3 / # # # / . R # / # # #")


def test_values_of_a_line_differ():
    values = {name: Int(1, 3) for name in "abcd"}
    trips = Records("trips", "n", **values, differ=[("a", "b"), ("c", "d")])
    problem = problem_of(Line(n=Int(1, 30)), trips)
    assert all(one[:2] != one[2:] for c in drawn_nudged_and_shrunk(problem) for one in c.trips)
    written_cases(problem, "1 / 1 1 1 2")
    with pytest.raises(InputError, match="must all differ"):
        written_cases(problem, "1 / 1 2 1 2")


def test_a_value_may_be_called_differ():
    problem = problem_of(Records("pairs", 1, same=Int(0, 9), differ=Int(0, 9)))
    assert written_cases(problem, "3 4")[0].pairs[0].differ == 4


@pytest.mark.parametrize(("length", "n"), [("2**n", 4), ("n*n", 4), ("2*n", 8)])
def test_a_length_follows_from_its_list(length, n):
    problem = problem_of(Line(n=Int(2, 9)), Row("row", length, Int(0, 99)))
    case = finished(problem, {"n": 2, "row": range(16)})
    assert case.n == n
    assert any(less.n < n for _place, less in smaller(problem, case))


def test_shrinking_takes_out_whole_blocks():
    problem = problem_of(Line(n=Int(1, 9)), Grid("rows", "2*n", 1, Int(0, 9)))
    (case,) = written_cases(problem, "3 / 1 / 2 / 3 / 4 / 5 / 6")
    texts = {format_of(problem).text(less) for _place, less in smaller(problem, case)}
    assert "2\n1\n2\n5\n6\n" in texts
