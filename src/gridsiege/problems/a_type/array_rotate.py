"""BOJ 17406: order the rotations of an array's squares to make one row's sum as small as can be."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, combinations, permutations, product
from operator import itemgetter
from random import Random
from typing import Any

from gridsiege.base.language import N_, _
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Grid,
    Index,
    Int,
    Line,
    Mistake,
    Problem,
    Records,
    Situation,
    Size,
    Tile,
)

Cell = tuple[int, int]
"""Counted from 1."""
Array = Sequence[int]
"""Row after row, in one sequence."""
Order = tuple[int, ...]
"""Rotations, by their places in the input."""
Moves = dict[Cell, Cell]
"""For each cell that gets another number, the cell that it comes from."""
EVERY = slice(None)


def rings(row: int, column: int, reach: int) -> Iterator[list[Cell]]:
    """The cells of each ring round a centre, clockwise from its top left corner."""
    for distance in range(1, reach + 1):
        ring = [(row - distance, column - distance)]
        for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
            for _step in range(2 * distance):
                ring.append((ring[-1][0] + down, ring[-1][1] + right))
        yield ring[:-1]


def clockwise(ring: list[Cell]) -> Moves:
    return {cell: ring[step - 1] for step, cell in enumerate(ring)}


def moves(
    *rotation: int, turn: Callable[[list[Cell]], Moves] = clockwise, which: slice = EVERY
) -> Moves:
    return {to: start for ring in list(rings(*rotation))[which] for to, start in turn(ring).items()}


def sources(case: Case, moved: Moves) -> list[int]:
    """For each place of the array, the place whose number is brought there."""
    cells = product(range(1, case.rows + 1), range(1, case.columns + 1))
    starts = (moved.get(cell, cell) for cell in cells)
    return [(row - 1) * case.columns + column - 1 for row, column in starts]


def row_sums(case: Case, array: Array) -> list[int]:
    return [sum(array[at : at + case.columns]) for at in range(0, len(array), case.columns)]


def movers(case: Case, **changed_rules: Any) -> list[Callable[[Array], Array]]:
    return [itemgetter(*sources(case, moves(*one, **changed_rules))) for one in case.rotations]


def arrays(case: Case, **changed_rules: Any) -> Iterator[tuple[Order, Array]]:
    """The array after each order, finished or not. Orders that begin alike share that work."""
    rotate = movers(case, **changed_rules)
    waiting: list[tuple[Order, Array]] = [((), tuple(chain(*case.array)))]
    while waiting:
        done, array = waiting.pop()
        yield done, array
        waiting += [((*done, n), rotate[n](array)) for n in range(case.count) if n not in done]


def best_order(case: Case, **changed_rules: Any) -> tuple[int, Order]:
    """The least value, and an order that gives it."""
    finished = (one for one in arrays(case, **changed_rules) if len(one[0]) == case.count)
    return min((min(row_sums(case, array)), order) for order, array in finished)


def least(case: Case, **changed_rules: Any) -> int:
    return best_order(case, **changed_rules)[0]


@lru_cache(16)
def sums_after(case: Case) -> dict[Order, list[int]]:
    return {order: row_sums(case, array) for order, array in arrays(case)}


def final_sums(case: Case) -> list[list[int]]:
    return [sums for order, sums in sums_after(case).items() if len(order) == case.count]


def answer(case: Case, rows: slice = EVERY) -> int:
    return min(min(sums[rows]) for sums in final_sums(case))


def in_the_given_order(case: Case) -> int:
    return min(sums_after(case)[tuple(range(case.count))])


def stopping_early(fewest: int, case: Case) -> int:
    return min(min(sums) for order, sums in sums_after(case).items() if len(order) >= fewest)


def squares_overlap(case: Case) -> bool:
    return any(
        max(abs(one.row - other.row), abs(one.column - other.column)) <= one.reach + other.reach
        for one, other in combinations(case.rotations, 2)
    )


anticlockwise = partial(least, turn=lambda ring: clockwise(ring[::-1]))

SQUARES: tuple[tuple[str, str, Callable[[Case, int, int, int], bool]], ...] = (
    ("inner-ring", N_("a rotation has more than one ring"), lambda _case, _r, _c, s: s > 1),
    (
        "off-the-diagonal",
        N_("a rotation's r and c differ"),
        lambda _case, row, column, _reach: row != column,
    ),
    ("top-edge", N_("a rotation reaches the first row"), lambda _case, r, _c, s: r - s == 1),
    ("left-edge", N_("a rotation reaches the first column"), lambda _case, _r, c, s: c - s == 1),
    (
        "bottom-edge",
        N_("a rotation reaches the last row"),
        lambda case, row, _column, reach: row + reach == case.rows,
    ),
    (
        "right-edge",
        N_("a rotation reaches the last column"),
        lambda case, _row, column, reach: column + reach == case.columns,
    ),
)
"""The situations that one rotation makes alone."""


def has_rotation(has: Callable[[Case, int, int, int], bool], case: Case) -> bool:
    return any(has(case, *rotation) for rotation in case.rotations)


SITUATIONS = (
    Situation(
        "given-order-loses",
        N_("the order of the input is not the best order of the rotations"),
        lambda case: in_the_given_order(case) > answer(case),
    ),
    Situation(
        "order-matters",
        N_("different orders of the rotations give different values"),
        lambda case: len(set(map(min, final_sums(case)))) > 1,
    ),
    Situation(
        "same-rotation-twice",
        N_("the same rotation is given twice"),
        lambda case: len(set(case.rotations)) < case.count,
    ),
    Situation("squares-overlap", N_("the squares of two rotations overlap"), squares_overlap),
    Situation(
        "several-rotations", N_("there is more than one rotation"), lambda case: case.count > 1
    ),
    *(Situation(id, text, partial(has_rotation, has)) for id, text, has in SQUARES),
    Situation(
        "less-on-the-way",
        N_("a row's sum is less than the answer before all rotations are done"),
        lambda case: stopping_early(0, case) < answer(case),
    ),
    Situation(
        "first-row",
        N_("only the first row reaches the least sum"),
        lambda case: answer(case, slice(1, None)) > answer(case),
    ),
    Situation(
        "last-row",
        N_("only the last row reaches the least sum"),
        lambda case: answer(case, slice(-1)) > answer(case),
    ),
    Situation("three-digits", N_("the answer is above 100"), lambda case: answer(case) > 100),
)


def never_restoring(skipped: int, case: Case) -> int:
    """Each order goes on from the array that the last one left, but for the first few."""
    rotate, orders = movers(case), list(permutations(range(case.count)))
    array: Array = tuple(chain(*case.array))
    values = [min(sums_after(case)[order]) for order in orders[:skipped]]
    for order in orders[skipped:]:
        for one in order:
            array = rotate[one](array)
        values.append(min(row_sums(case, array)))
    return min(values)


def never_undoing(case: Case) -> int:
    """A search that rotates on its way down, and leaves the array so on its way back."""
    rotate, values = movers(case), []
    array: Array = tuple(chain(*case.array))
    for order in sorted(sums_after(case))[1:]:
        array = rotate[order[-1]](array)
        if len(order) == case.count:
            values.append(min(row_sums(case, array)))
    return min(values)


def slipping(corner: int, beyond: int, back: int, ring: list[Cell]) -> Moves:
    """The cell `beyond` steps past a corner takes the number from `back` cells behind, not 1."""
    step = corner * len(ring) // 4 + beyond
    return clockwise(ring) | {ring[step]: ring[step - back]}


MISTAKES = (
    Mistake(
        "given-order-only",
        N_("Only the order of the input is tried"),
        N_("The rotations may be done in any order. Try all K! orders, and keep the least value."),
        in_the_given_order,
        "3 4 2 / 9 1 8 7 / 2 6 5 1 / 1 7 9 4 / 2 2 1 / 2 3 1",
    ),
    Mistake(
        "array-not-restored",
        N_("The array is not restored between orders"),
        N_(
            "An order starts from the array that an earlier one has rotated. Start each from a"
            " fresh copy, and copy every row: a copy of the outer array alone shares its rows."
        ),
        [partial(never_restoring, 0), partial(never_restoring, 1), never_undoing],
        "3 3 3 / 1 1 1 / 1 2 2 / 2 1 1 / 2 2 1 / 2 2 1 / 2 2 1",
    ),
    Mistake(
        "turns-anticlockwise",
        N_("The rings turn anticlockwise"),
        N_(
            "Clockwise, the top side of a ring moves right, and its left side moves up. Often each"
            " cell takes the number of the next cell, where it should take that of the one before."
        ),
        anticlockwise,
        "3 4 2 / 9 1 8 7 / 2 6 5 1 / 1 7 9 4 / 2 2 1 / 2 3 1",
    ),
    Mistake(
        "some-rings-stay",
        N_("Some rings do not turn"),
        N_("A rotation turns s rings: every one from distance 1 to distance s round the centre."),
        [partial(least, which=which) for which in (slice(-1, None), slice(1, None), slice(-1))],
        "5 5 1 / 1 1 2 1 1 / 1 1 1 1 1 / 2 1 2 2 1 / 1 1 1 1 1 / 1 1 1 1 2 / 3 3 2",
    ),
    Mistake(
        "measures-too-early",
        N_("The value is taken before all rotations are done"),
        N_(
            "Row sums from the start or from midway count towards the answer. Every rotation must"
            " be done, so take the value only after the last."
        ),
        [
            partial(stopping_early, 0),
            partial(stopping_early, 1),
            lambda case: min(answer(case), *sums_after(case)[()]),
        ],
        "3 4 2 / 9 1 8 7 / 2 6 5 1 / 1 7 9 4 / 2 2 1 / 2 3 1",
    ),
    Mistake(
        "number-lost-at-a-corner",
        N_("A number is lost at a ring's corner"),
        N_(
            "At one corner of a ring, a number is overwritten before it has moved, and another"
            " appears twice. Save that corner first and put it in its new cell last, and check"
            " where the loop over each side ends."
        ),
        [
            partial(least, turn=partial(slipping, corner, beyond, back))
            for corner, (beyond, back) in product(range(4), ((0, 0), (1, 0), (1, 2)))
        ],
        [
            "3 3 1 / 1 1 2 / 2 1 1 / 1 1 2 / 2 2 1",
            "3 3 1 / 1 2 1 / 1 1 2 / 2 1 1 / 2 2 1",
            "3 3 1 / 2 1 1 / 1 2 1 / 1 1 2 / 2 2 1",
            "3 3 1 / 1 2 1 / 1 1 1 / 2 1 1 / 2 2 1",
        ],
    ),
)


def picture(case: Case, caption: str, array: Array, moved: Sequence[list[Cell]] = ()) -> Frame:
    rows, columns = range(1, case.rows + 1), range(1, case.columns + 1)
    tiles = dict(zip(product(rows, columns), map(Tile, array), strict=True))
    for cell in chain(*moved):
        tiles[cell] = tiles[cell]._replace(mark="reach")
    sums = row_sums(case, array)
    for row, total in zip(rows, sums, strict=True):
        tiles[row, case.columns + 1] = Tile(
            f"={total}", mark="chosen" if total == min(sums) else ""
        )
    return Frame(
        caption,
        tiles,
        (rows, columns),
        score=min(sums),
        marks={"chosen": _("least row sum"), "reach": _("just moved")},
    )


class ArrayRotate(Problem):
    name, title = "array-rotate", N_("Rotating an Array 4")
    judge = BOJ(17406, seconds=1)
    rules = (
        N_("The value of an array of N rows and M columns is the least of its rows' sums."),
        N_(
            "A rotation (r, c, s) takes the square from (r - s, c - s) to (r + s, c + s), and moves"
            " each of its rings one cell clockwise. The centre stays."
        ),
        N_("Each of the K rotations is done exactly once, in an order that you choose."),
        N_("The answer is the least value that the array can end with."),
    )
    format = (
        Line(rows=Int(3, 50, "N"), columns=Int(3, 50, "M"), count=Int(1, 6, "K")),
        Grid("array", "rows", "columns", Int(1, 100)),
        Records(
            "rotations",
            "count",
            row=Index("rows", "r", first=1, margin="reach"),
            column=Index("columns", "c", first=1, margin="reach"),
            reach=Int(1, "(min(rows, columns) - 1) // 2", "s"),
        ),
    )
    legend = (N_("Rows and columns are counted from 1."),)
    example = "3 4 2 / 9 1 8 7 / 2 6 5 1 / 1 7 9 4 / 2 2 1 / 2 3 1"
    traps = {
        "the-start-does-not-count": "3 3 1 / 1 1 1 / 9 9 9 / 9 9 9 / 2 2 1",
        "the-same-rotation-twice": "3 3 2 / 1 2 4 / 8 99 16 / 32 64 50 / 2 2 1 / 2 2 1",
        "inner-ring": "5 5 1 / 9 9 9 9 9 / 9 5 9 9 9 / 9 1 2 9 9 / 9 3 9 9 9 / 9 9 9 9 9 / 3 3 2",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Least row sum")

    def solve(self, case: Case) -> int:
        return best_order(case)[0]

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """The order matters where squares overlap, and shows only in a row that they cross."""
        if rng.random() < 0.15:
            return case
        wider = rng.choice((1, 1, 4))
        rows, columns = (min(50, n + rng.randint(0, wider)) for n in (case.rows, case.columns))
        widest, rotations = (min(rows, columns) - 1) // 2, []
        for _rotation in range(min(6, case.count + rng.randint(0, 1))):
            reach = rng.choice((widest, rng.randint(1, widest), 1))
            row, column = (rng.randint(1 + reach, side - reach) for side in (rows, columns))
            rotations.append((row, column, reach))
        crossed = {row + down for row, _c, reach in rotations for down in range(-reach, reach + 1)}
        most = rng.choice((9, 100))
        array = [
            [rng.randint(1, most) if row in crossed else most for _column in range(columns)]
            for row in range(1, rows + 1)
        ]
        return case.replace(array=array, rotations=rotations)

    def steps(self, case: Case) -> Iterator[Frame]:
        value, order = best_order(case)
        array = list(chain(*case.array))
        caption = _("The best order of the rotations is {order}. Beside each row is its sum.")
        had = {one.id for one in SITUATIONS if one.holds(case)}
        frame = picture(case, caption.format(order=", ".join(str(n + 1) for n in order)), array)
        yield frame._replace(situations=sorted(had & {"given-order-loses", "order-matters"}))
        for one in order:
            rotation = case.rotations[one]
            array = [array[place] for place in sources(case, moves(*rotation))]
            caption = _("Rotation {number}, {rotation}, moves the marked cells one step clockwise.")
            caption = caption.format(number=one + 1, rotation=tuple(rotation))
            frame = picture(case, caption, array, list(rings(*rotation)))
            shown = [id for id, _text, has in SQUARES if has(case, *rotation)]
            shown += ["less-on-the-way"] * (min(row_sums(case, array)) < value)
            yield frame._replace(situations=shown)
        caption = _("The least row sum is {answer}, and no order gives less.")
        frame = picture(case, caption.format(answer=value), array)
        yield frame._replace(situations=sorted(had & {"first-row", "last-row", "three-digits"}))
