"""Promises and lengths of a format, through drawing, reading and shrinking."""

from itertools import islice
from random import Random

import pytest

from gridsiege.base.errors import InputError
from gridsiege.spec import Grid, Int, Judge, Line, OneOf, Problem, Records, Row, Size, Word
from gridsiege.spec.derived import finished, format_of, input_text
from gridsiege.spec.editing import nearby, smaller
from gridsiege.spec.reading import Input, written_cases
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


def parts_that_hold(sign):
    cell = OneOf(0, 1, sign)
    return (
        Grid("cells", 2, 2, cell, packed=True),
        Grid("cells", 2, 3, cell),
        Grid("cells", 3, 3, Int(0, 1), diagonal=sign),
        Grid("cells", 1, 1, Int(0, 1), diagonal=sign),
        Grid("cells", 2, 4, OneOf(0, sign, ")"), packed=True),
        Row("cells", 3, OneOf(-1, 1, sign)),
        Row("cells", 2, Word(f"1{sign}", 1, 2)),
        Line(kind=cell, count=Int(0, 1), other=cell),
    )


@pytest.mark.parametrize("sign", "#*>/,(")
@pytest.mark.parametrize("cases", [1, 3])
def test_a_valid_line_is_data_whatever_its_signs_mean_elsewhere(sign, cases):
    rng = Random(0)
    for part in parts_that_hold(sign):
        for parts in (part,), (Line(n=Int(1, 9)), part):
            problem = problem_of(*parts)
            problem.judge = Judge(cases=cases, tagged=cases > 1)
            for _try in range(12):
                drawn = [random_case(problem, rng, Size.MEDIUM) for _case in range(cases)]
                given = Input(problem, text := input_text(problem, drawn))
                assert given.cases == drawn and not given.passed_over, text


def test_marks_and_answers_are_still_told_from_rows_with_the_same_sign():
    problem = problem_of(Line(n=Int(1, 9)), Grid("cells", 2, 2, OneOf(0, "#"), packed=True))
    problem.judge = Judge(cases=3, tagged=True)
    for text in "# input\n1\n7\n#0\n0#\n#1 0\n", "// 1\n// 7\n// #0\n// 0#\n":
        (case,) = Input(problem, text).cases
        assert case.cells == (("#", 0), (0, "#"))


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
