"""BOJ 14890: count the rows and columns of a terrain that ramps can make passable."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from random import Random

from gridsiege.base.language import N_
from gridsiege.problems.common.terrain import LOWEST, MISTAKES, RULES, Terrain, lay_ramps, lines_of
from gridsiege.spec import BOJ, Case, Grid, Int, Line, Mistake, Size


def marks_left(line: Sequence[int], length: int, marks_as_it_checks: bool) -> set[int]:
    """The places that a program has marked when it is done with a line, passable or not."""
    covered, stuck = lay_ramps(line, length)
    if stuck is None or not marks_as_it_checks or abs(line[stuck] - line[stuck - 1]) > 1:
        return covered
    low = min(line[stuck - 1], line[stuck])
    outwards = range(stuck, len(line)) if line[stuck] == low else range(stuck - 1, -1, -1)
    return covered.union(takewhile(lambda place: line[place] == low, outwards[:length]))


def keeping_marks(case: Case, rows_first: bool, marks_as_it_checks: bool) -> int:
    """The lines of the second direction find the marks that those of the first have left."""
    rows, columns = lines_of(case)[: case.side], lines_of(case)[case.side :]
    first, second = (rows, columns) if rows_first else (columns, rows)
    marks = [marks_left(line, case.length, marks_as_it_checks) for line in first]
    count = sum(lay_ramps(line, case.length)[1] is None for line in first)
    for number, line in enumerate(second):
        taken = (place for place, marked in enumerate(marks) if number in marked)
        count += lay_ramps(line, case.length, taken)[1] is None
    return count


KEPT_MARKS = Mistake(
    "marks-are-kept",
    N_("Ramps of one direction block the other"),
    N_(
        "A cell that got a ramp in its row can get none in its column, or the reverse. Each line"
        " is judged on its own, so clear the marks before every line."
    ),
    [
        partial(keeping_marks, rows_first=rows_first, marks_as_it_checks=early)
        for rows_first in (True, False)
        for early in (False, True)
    ],
    "2 1 / 1 2 / 2 2",
)


class Ramps(Terrain):
    name, title = "ramps", N_("Ramps")
    judge = BOJ(14890, seconds=2)
    rules = (
        N_("A terrain has N by N cells, each with a height. Ramps are 1 high and L cells long."),
        *RULES,
    )
    highest = 10
    format = (
        Line(side=Int(2, 100, "N"), length=Int(1, "side", "L")),
        Grid("heights", "side", "side", Int(LOWEST, highest)),
    )
    traps = {
        **Terrain.traps,
        "one-cell-dip": "3 1" + " / 2 1 2" * 3,
        "two-cell-dip": "4 1" + " / 2 1 1 2" * 4,
        "one-cell-stairs": "3 1 / 8 9 10 / 9 10 9 / 10 9 8",
        "ramp-as-long-as-the-side": "3 3 / 1 1 2 / 1 1 1 / 2 1 1",
        "longest-ramp-that-fits": "100 99" + (" /" + " 9" * 99 + " 10") * 100,
    }
    mistakes = (*MISTAKES, KEPT_MARKS)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """The smallest terrains have no room for a dip, and a long ramp seldom fits anywhere."""
        side = case.side + (rng.randint(0, 3) if size <= Size.MEDIUM else 0)
        length = rng.choice((1, 1, 2, 2, min(3, side), rng.randint(1, side // 2), case.length))
        return super().shaped(rng, case.replace(side=side, length=length), size)
