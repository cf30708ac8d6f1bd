"""BOJ 15685: dragon curves are drawn on a grid, and squares with all four corners on them count."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import accumulate, pairwise
from random import Random
from typing import Any

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import EAST, NORTH, SOUTH, WEST, Cell, moved
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Int,
    Line,
    Mistake,
    Piece,
    Problem,
    Records,
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.situation import changes_to, events_in

LAST, LAST_GENERATION = 100, 10
HEADINGS = EAST, NORTH, WEST, SOUTH
"""By their numbers in the input. A point is (y, x), like a row and a column."""

MOST_LINKED = 1000
"""With more points than this, earlier curves are drawn without their lines."""
OLD_POINT = Piece(N_("point of a curve"), "o", "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0z", "grey")
NEW_POINT = Piece(N_("point of the new curve"), "*", "M0-9 9 0 0 9-9 0z", "blue")

Growth = Callable[[Sequence[int]], list[int]]
"""From the directions of a curve's steps, those that its next generation adds."""


def turned_copy(directions: Sequence[int]) -> list[int]:
    """The copy is turned clockwise about the curve's end, and so is walked from its own end.

    Turning takes 1 from each direction, and walking backwards adds 2.
    """
    return [(direction + 1) % 4 for direction in reversed(directions)]


@cache
def shape(direction: int, generation: int, growth: Growth = turned_copy) -> list[Cell]:
    """The points of a curve that starts at (0, 0), in order."""
    directions = [direction]
    for _generation in range(generation):
        directions += growth(directions)
    return list(accumulate((HEADINGS[one] for one in directions), moved, initial=(0, 0)))


@lru_cache(128)
def curves(case: Case, growth: Growth = turned_copy) -> list[list[Cell]]:
    return [
        [(y + down, x + right) for down, right in shape(direction, generation, growth)]
        for x, y, direction, generation in case.curves
    ]


def corners(square: Cell) -> tuple[Cell, ...]:
    """A square goes by its top left corner. The others follow clockwise."""
    y, x = square
    return square, (y, x + 1), (y + 1, x + 1), (y + 1, x)


def squares(drawn: Iterable[Iterable[Cell]]) -> set[Cell]:
    points = set[Cell]().union(*drawn)
    return {point for point in points if points.issuperset(corners(point))}


@lru_cache(128)
def counted(case: Case) -> set[Cell]:
    return squares(curves(case))


@cache
def starts_that_fit(direction: int, generation: int) -> tuple[range, ...]:
    """The values of y, and of x, from which such a curve stays on the grid."""
    axes = zip(*shape(direction, generation), strict=True)
    return tuple(range(-min(axis), LAST - max(axis) + 1) for axis in axes)


def fitted(x: int, y: int, direction: int, generation: int) -> tuple[int, int, int, int]:
    """The nearest such curve that stays on the grid."""
    ys, xs = starts_that_fit(direction, generation)
    return min(max(x, xs[0]), xs[-1]), min(max(y, ys[0]), ys[-1]), direction, generation


@lru_cache(128)
def outlined(case: Case) -> int:
    """How many squares have all four sides drawn."""
    sides = {side for curve in curves(case) for side in pairwise(curve)}
    sides |= {(end, start) for start, end in sides}
    return sum(sides.issuperset(pairwise((*corners(one), one))) for one in counted(case))


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    drawn, found = curves(case), counted(case)
    rows, columns = {y for y, _x in found}, {x for _y, x in found}
    points = set[Cell]().union(*drawn)
    happens = {
        "last-column": LAST - 1 in columns,
        "last-row": LAST - 1 in rows,
        "last-line": LAST - 1 in rows | columns,
        "first-line": 0 in rows | columns,
        "reaches-100": any(LAST in point for point in points),
        "shared-square": found != set[Cell]().union(*(squares([curve]) for curve in drawn)),
        "curves-meet": len(points) < sum(len(set(curve)) for curve in drawn),
        "open-square": outlined(case) < len(found),
    }
    return {id for id in happens if happens[id]}


def without_point(place: int, case: Case) -> int:
    """Each curve lacks its first point, or its last."""
    return len(squares(curve[:place] if place else curve[1:] for curve in curves(case)))


def some_curve(id: str, text: str, is_so: Callable[[Any], bool]) -> Situation:
    return Situation(id, text, lambda case: any(map(is_so, case.curves)))


event, change = events_in(all_events), changes_to(lambda case: len(counted(case)))

SITUATIONS = (
    event("last-column", N_("a square that counts touches x = 100")),
    event("last-row", N_("a square that counts touches y = 100")),
    event("last-line", N_("a square that counts touches x = 100 or y = 100")),
    event("reaches-100", N_("a curve reaches x = 100 or y = 100")),
    event("first-line", N_("a square that counts touches x = 0 or y = 0")),
    change(
        "first-point", N_("a square needs the first point of a curve"), partial(without_point, 0)
    ),
    change(
        "last-point", N_("a square needs the last point of a curve"), partial(without_point, -1)
    ),
    event("shared-square", N_("a square has its corners on curves, but not all on one")),
    event("curves-meet", N_("two curves share a point")),
    some_curve(
        "generation-0", N_("a curve is of generation 0"), lambda curve: curve.generation == 0
    ),
    some_curve(
        "generation-10",
        N_("a curve is of generation 10"),
        lambda curve: curve.generation == LAST_GENERATION,
    ),
    some_curve(
        "generation-3-up",
        N_("a curve is of generation 3 or later"),
        lambda curve: curve.generation >= 3,
    ),
    some_curve(
        "generation-2-up",
        N_("a curve is of generation 2 or later"),
        lambda curve: curve.generation >= 2,
    ),
    some_curve(
        "starts-right",
        N_("a curve starts in direction 0, to the right"),
        lambda curve: curve.direction == 0,
    ),
    some_curve(
        "starts-up",
        N_("a curve starts in direction 1, upwards"),
        lambda curve: curve.direction == 1,
    ),
    some_curve(
        "starts-left",
        N_("a curve starts in direction 2, to the left"),
        lambda curve: curve.direction == 2,
    ),
    some_curve(
        "starts-down",
        N_("a curve starts in direction 3, downwards"),
        lambda curve: curve.direction == 3,
    ),
    event("open-square", N_("a square has all four corners on curves, but not all four sides")),
)


def with_curves(draw: Callable[[Case], list[list[Cell]]]) -> list[Callable[[Case], int | None]]:
    """Wrong curves may leave the grid. A program drops those points, wraps round, or crashes."""

    def count(case: Case, outside: str) -> int | None:
        points = set[Cell]().union(*draw(case))
        inside = {point for point in points if min(point) >= 0 and max(point) <= LAST}
        if outside == "wrap" and max(map(max, points)) <= LAST:  # as Python's negative indexes do
            return len(squares([{(y % (LAST + 1), x % (LAST + 1)) for y, x in points}]))
        return len(squares([inside])) if outside == "drop" or inside == points else None

    return [partial(count, outside=outside) for outside in ("drop", "wrap", "crash")]


def from_swapped_starts(case: Case) -> list[list[Cell]]:
    return curves(case.replace(curves=tuple((y, x, *rest) for x, y, *rest in case.curves)))


def upside_down(case: Case) -> list[list[Cell]]:
    return [[(2 * curve[0][0] - y, x) for y, x in curve] for curve in curves(case)]


def short_of_the_edge(case: Case, axes: Sequence[int]) -> int:
    return sum(all(square[axis] < LAST - 1 for axis in axes) for square in counted(case))


MISTAKES = (
    Mistake(
        "grid-too-small",
        N_("The line at 100 is left out"),
        N_(
            "Coordinates run from 0 to 100, so a side has 101 points and 100 squares. Check the"
            " array's size, the test of the bounds, and where the counting loops end."
        ),
        [
            *(partial(short_of_the_edge, axes=axes) for axes in ((0, 1), (0,), (1,))),
            lambda case: None if "reaches-100" in all_events(case) else len(counted(case)),
        ],
        ["2 / 0 99 0 0 / 0 100 0 0", "2 / 99 0 0 0 / 99 1 0 0"],
    ),
    Mistake(
        "swaps-x-and-y",
        N_("x and y are swapped"),
        N_(
            "The start is read as row and column, while the directions are not. The input gives"
            " x, the column, first, and direction 0 makes x larger."
        ),
        with_curves(from_swapped_starts),
        "2 / 0 0 0 0 / 0 1 0 0",
    ),
    Mistake(
        "not-reversed",
        N_("The earlier steps are not taken in reverse"),
        N_(
            "The turned copy is joined at the curve's end, so it is walked backwards. Go through"
            " the directions so far from the last to the first, and add 1 to each."
        ),
        with_curves(partial(curves, growth=lambda directions: turned_copy(directions[::-1]))),
        "1 / 0 2 0 2",
    ),
    Mistake(
        "mirrored",
        N_("The curves are mirror images"),
        N_(
            "Each curve bends the wrong way. y grows downwards, so direction 1 makes it smaller,"
            " and each added step's direction is an earlier one plus 1."
        ),
        with_curves(upside_down)
        + with_curves(
            partial(curves, growth=lambda directions: [(one - 1) % 4 for one in directions[::-1]])
        ),
        "2 / 0 2 0 2 / 0 0 0 0",
    ),
    Mistake(
        "end-not-marked",
        N_("One end of each curve is not marked"),
        N_(
            "A curve of n steps has n + 1 points. Mark its start, and then the point after each"
            " step."
        ),
        [partial(without_point, place) for place in (0, -1)],
        ["1 / 0 2 0 2", "1 / 2 2 0 3"],
    ),
    Mistake(
        "needs-all-sides",
        N_("A square must have all its sides drawn"),
        N_(
            "A square counts as soon as its four corners lie on curves. Mark points, not the"
            " lines between them."
        ),
        outlined,
        "1 / 0 2 0 2",
    ),
)


class DragonCurve(Problem):
    name, title = "dragon-curve", N_("Dragon Curve")
    judge = BOJ(15685, seconds=1)
    rules = (
        N_(
            "N dragon curves are drawn on the points from 0 to 100 each way. x grows to the"
            " right, and y downwards."
        ),
        N_("A curve of generation 0 is one step from its start, in its direction."),
        N_(
            "Each next generation adds a copy of the whole curve, turned 90 degrees clockwise"
            " about its last point."
        ),
        N_(
            "The answer is the number of unit squares whose four corners all lie on curves. Their"
            " sides need not."
        ),
    )
    format = (
        Line(count=Int(1, 20, "N")),
        Records(
            "curves",
            "count",
            x=Int(0, LAST, "X"),
            y=Int(0, LAST, "Y"),
            direction=Int(0, 3, "D"),
            generation=Int(0, LAST_GENERATION, "G"),
        ),
    )
    legend = (
        N_(
            "A curve starts at (X, Y) and is of generation G. Its direction D is 0 for right, 1"
            " for up, 2 for left and 3 for down."
        ),
    )
    promises = (N_("No curve leaves the grid."),)
    example = "2 / 2 4 0 3 / 4 2 3 1"
    traps = {
        "first-corner": "2 / 0 0 0 0 / 0 1 0 0",
        "last-corner": "2 / 99 99 0 0 / 99 100 0 0",
        "ends-of-two-rows": "4 / 100 0 3 0 / 0 1 3 0 / 99 50 0 0 / 0 50 3 0",
        "same-curve-twice": "2 / 3 3 1 3 / 3 3 1 3",
        "generation-10": "1 / 40 60 0 10",
        "most-points": "20 / "
        + " / ".join(f"{42 + 4 * (n % 5)} {42 + 5 * (n // 5)} {n % 4} 10" for n in range(20)),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Squares")

    def solve(self, case: Case) -> int:
        return len(counted(case))

    def broken_promise(self, case: Case) -> str | None:
        for number, curve in enumerate(case.curves, 1):
            if fitted(*curve) != curve:
                return _("curve {number} leaves the grid").format(number=number)
        return None

    def mended(self, case: Case) -> Case:
        if not self.broken_promise(case):
            return case
        return case.replace(curves=[fitted(*curve) for curve in case.curves])

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Curves lie close enough to share squares, often against an edge of the grid."""
        x, y = (
            rng.choice((0, 5, 8, LAST, rng.randint(0, LAST), rng.randint(0, LAST))) for _n in "xy"
        )
        oldest = LAST_GENERATION if size >= Size.LARGE else rng.randint(1, 1 + 2 * size)
        reach = rng.choice((1, 2, 3, oldest * oldest // 2))

        def curve() -> tuple[int, ...]:
            start = (middle + rng.randint(-reach, reach) for middle in (x, y))
            return fitted(next(start), next(start), rng.randrange(4), rng.randint(0, oldest))

        return case.replace(curves=[curve() for _curve in case.curves])

    def steps(self, case: Case) -> Iterator[Frame]:
        drawn = curves(case)
        ys, xs = (sorted({point[axis] for curve in drawn for point in curve}) for axis in (0, 1))
        tiles: dict[Cell, Tile] = {}
        linked = drawn if sum(map(len, drawn)) <= MOST_LINKED else []
        for number, (curve, given) in enumerate(zip(drawn, case.curves, strict=True), 1):
            caption = _(
                "Curve {number} starts at x = {x}, y = {y}, and is of generation {generation}."
            )
            caption = caption.format(number=number, **given._asdict())
            shown = tiles | dict.fromkeys(curve, Tile(piece=NEW_POINT))
            score = len(squares(drawn[:number]))
            yield Frame(caption, shown, (ys, xs), [curve], linked[: number - 1], score=score)
            tiles |= dict.fromkeys(curve, Tile(piece=OLD_POINT))
        tiles |= dict.fromkeys(sorted(counted(case)), Tile(piece=OLD_POINT, mark="chosen"))
        caption = _("Squares with all four corners on curves: {count}.")
        yield Frame(
            caption.format(count=self.solve(case)),
            tiles,
            (ys, xs),
            links=linked,
            score=self.solve(case),
            marks={"chosen": N_("top left corner of a square")},
            situations=[one.id for one in SITUATIONS if one.holds(case)],
        )
