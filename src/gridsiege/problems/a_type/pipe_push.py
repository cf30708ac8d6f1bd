"""BOJ 17070: count the ways to push a pipe from one corner of a room to the opposite one."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import product
from random import Random
from typing import Any, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Grid,
    Int,
    Line,
    Mistake,
    Piece,
    Problem,
    Situation,
    Size,
    Tile,
)

MOST_WAYS = 1_000_000
WALL = Piece(N_("wall"), "#", colour="grey")
PIPE = Piece(N_("pipe"), "=", "M-20-7H20V7H-20Z", "blue")
MOST_SIDE_TOLD_BY_CELL = 6
"""The replay of a larger room takes a row at a time."""

Cell = tuple[int, int]
"""Counted from 1."""
Way = tuple[int, int]
"""How the pipe lies, which is also how its front end has just moved."""
WAYS = ACROSS, DOWN, DIAGONAL = (0, 1), (1, 0), (1, 1)
SHARP_TURNS = (ACROSS, DOWN), (DOWN, ACROSS)


class Push(NamedTuple):
    """One move of the front end, and the walls in its way."""

    start: Cell
    way: Way
    end: Cell
    walls: set[Way]
    """Where they lie, seen from the start."""


@lru_cache(16)
def pushes(case: Case) -> list[Push]:
    """All within the room. The pipe only goes right and down, so none leads to an earlier one."""
    found = []
    for (row, column), way in product(product(range(1, case.side + 1), repeat=2), WAYS):
        if max(end := (row + way[0], column + way[1])) <= case.side:
            swept = WAYS if way == DIAGONAL else (way,)
            walls = {to for to in swept if case.walls[row + to[0] - 1][column + to[1] - 1]}
            found.append(Push((row, column), way, end, walls))
    return found


def count_ways(
    case: Case,
    is_blocked: Callable[[Push], object] = lambda push: push.walls,
    forbidden: tuple[tuple[Way, Way], ...] = SHARP_TURNS,
    most: int = sys.maxsize,
) -> Counter[tuple[Cell, Way]]:
    """In how many ways the front end reaches each cell, by how the pipe then lies.

    The arguments are for mistakes. No more than `most` ways go on from one position.
    """
    ways = Counter({((1, 2), ACROSS): 1})
    for push in pushes(case):
        if not is_blocked(push):
            earlier = (way for way in WAYS if (way, push.way) not in forbidden)
            ways[push.end, push.way] += sum(min(most, ways[push.start, way]) for way in earlier)
    return ways


def goal(case: Case) -> Cell:
    return case.side, case.side


def at_the_goal(case: Case, **changed_rules: Any) -> list[int]:
    """The ways that end lying across, lying down and diagonally."""
    ways = count_ways(case, **changed_rules)
    return [ways[goal(case), way] for way in WAYS]


def total(case: Case, **changed_rules: Any) -> int:
    return sum(at_the_goal(case, **changed_rules))


arrivals = lru_cache(128)(at_the_goal)


def is_wall(case: Case, cell: Cell) -> bool:
    return bool(case.walls[cell[0] - 1][cell[1] - 1])


def overlooking(way: Way, *walls: Way) -> Callable[[Case], int]:
    """The answer if pushes in one direction did not see these walls."""
    return partial(total, is_blocked=lambda push: push.walls - {*walls * (push.way == way)})


def overlooking_at_the_goal(*walls: Way) -> Callable[[Case], int]:
    return lambda case: total(
        case, is_blocked=lambda push: push.walls - {*walls * (push.end == goal(case))}
    )


def entering_a_walled_goal(case: Case) -> int:
    *rows, last = case.walls
    return total(case.replace(walls=(*rows, (*last[:-1], 0))))


def matters(id: str, text: str, without_the_rule: Callable[[Case], int]) -> Situation:
    return Situation(id, text, lambda case: without_the_rule(case) > sum(arrivals(case)))


SITUATIONS = (
    Situation("goal-is-a-wall", N_("the goal is a wall"), lambda case: is_wall(case, goal(case))),
    matters(
        "last-push-blocked",
        N_("a wall blocks the last push, into the goal"),
        overlooking_at_the_goal(*WAYS),
    ),
    Situation("first-row-wall", N_("the first row has a wall"), lambda case: any(case.walls[0])),
    matters(
        "wall-right-of-a-diagonal",
        N_("a diagonal push is blocked only by the wall to the right of the front end"),
        overlooking(DIAGONAL, ACROSS),
    ),
    matters(
        "wall-below-a-diagonal",
        N_("a diagonal push is blocked only by the wall below the front end"),
        overlooking(DIAGONAL, DOWN),
    ),
    matters(
        "wall-beside-a-diagonal",
        N_("a diagonal push leads to a free cell, but a wall beside it is in the way"),
        overlooking(DIAGONAL, ACROSS, DOWN),
    ),
    *(
        matters(f"wall-ahead-{name}", text, overlooking(way, way))
        for way, name, text in (
            (ACROSS, "across", N_("a push to the right would run into a wall")),
            (DOWN, "down", N_("a push down would run into a wall")),
            (DIAGONAL, "diagonally", N_("a diagonal push would end in a wall")),
        )
    ),
    Situation(
        "ends-across",
        N_("the pipe can reach the goal lying across"),
        lambda case: arrivals(case)[0],
    ),
    Situation(
        "ends-down", N_("the pipe can reach the goal lying down"), lambda case: arrivals(case)[1]
    ),
    Situation(
        "ends-diagonally",
        N_("the pipe can reach the goal diagonally"),
        lambda case: arrivals(case)[2],
    ),
    Situation(
        "ways-meet",
        N_("two ways to the goal bring the pipe to the same position"),
        lambda case: max(arrivals(case)) > 1,
    ),
    Situation("no-way", N_("the pipe cannot reach the goal"), lambda case: not any(arrivals(case))),
)


def filling_the_first_row(skips_walls: bool, case: Case) -> int:
    """Its cells start with one way each, whatever lies to the left of them."""

    def is_blocked(push: Push) -> object:
        if push.end[0] == 1:
            return False
        return push.walls or (skips_walls and is_wall(case, push.start))

    return total(case, is_blocked=is_blocked)


def blocked_by_both_sides(push: Push) -> bool:
    return push.way in push.walls or push.walls == {ACROSS, DOWN}


def empty_room(side: int) -> str:
    return str(side) + (" /" + " 0" * side) * side


MISTAKES = (
    Mistake(
        "last-push-unchecked",
        N_("The last push is not checked for walls"),
        N_(
            "A way is counted although the goal, or a cell beside the last diagonal push, is a"
            " wall. Check the walls first, and only then ask whether the pipe has arrived."
        ),
        [
            overlooking_at_the_goal(*WAYS),
            entering_a_walled_goal,
            lambda case: 0 if is_wall(case, goal(case)) else overlooking_at_the_goal(*WAYS)(case),
        ],
        ["3 / 0 0 0 / 0 0 0 / 0 0 1", "4 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 1 0"],
    ),
    Mistake(
        "diagonal-squeezes-past",
        N_("A diagonal push squeezes past a wall"),
        N_(
            "A diagonal push needs three free cells: the one that it enters, the one to the right"
            " of the front end, and the one below it. A wall in any one of them blocks it."
        ),
        [
            overlooking(DIAGONAL, ACROSS, DOWN),
            overlooking(DIAGONAL, ACROSS),
            overlooking(DIAGONAL, DOWN),
            partial(total, is_blocked=blocked_by_both_sides),
        ],
        ["3 / 0 0 1 / 0 0 0 / 0 0 0", "3 / 0 0 0 / 0 1 0 / 0 0 0"],
    ),
    Mistake(
        "through-the-first-row",
        N_("The pipe passes a wall in the first row"),
        N_(
            "The cells behind a wall in the first row count as reached, but the pipe cannot get"
            " there. Often the loop that fills the first row does not stop at the first wall."
        ),
        [partial(filling_the_first_row, skips_walls) for skips_walls in (True, False)],
        "5 / 0 0 1 0 0" + " / 0 0 0 0 0" * 4,
    ),
    Mistake(
        "turns-sharply",
        N_("The pipe turns by 90 degrees"),
        N_(
            "A pipe that lies across cannot go down, and one that lies down cannot go right. It"
            " needs a diagonal push in between."
        ),
        [partial(total, forbidden=rest) for rest in ((), SHARP_TURNS[:1], SHARP_TURNS[1:])],
        empty_room(5),
    ),
    Mistake(
        "position-counted-once",
        N_("Ways that meet are counted as one"),
        N_(
            "Different ways can bring the pipe to the same position, and each of them counts. Often"
            " a visited array drops the later ones, or a count is set where it should be added to."
        ),
        [partial(total, most=1), lambda case: sum(map(bool, arrivals(case)))],
        empty_room(6),
    ),
)


def arrivals_told(cell: Cell, tried: list[Push], ways: Counter[tuple[Cell, Way]]) -> str:
    """How a cell gets its count from these pushes into it, and why some ways do not get there."""
    across, down, diagonal = (ways[cell, way] for way in WAYS)
    text = _("Ways to {cell}: {across} from the left, {down} from above and {diagonal} diagonally.")
    sentences = [text.format(cell=cell, across=across, down=down, diagonal=diagonal)]
    if any(push.walls for push in tried):
        sentences.append(_("A wall blocks the diagonal push."))
    if any(ways[push.start, old] for push in tried for old, new in SHARP_TURNS if new == push.way):
        sentences.append(_("A way that would turn by 90 degrees does not count."))
    return " ".join(sentences)


class PipePush(Problem):
    name, title = "pipe-push", N_("Moving a Pipe 1")
    judge = BOJ(17070, seconds=1, extra_time=False)
    rules = (
        N_(
            "A pipe two cells long lies across (1, 1) and (1, 2), in a room of N by N cells. Its"
            " front end is at (1, 2)."
        ),
        N_(
            "A push moves the front end one cell right, down, or diagonally down and right. The"
            " pipe then lies in that direction."
        ),
        N_(
            "A push turns the pipe by 45 degrees at most: lying across it cannot go down, and"
            " lying down it cannot go right."
        ),
        N_(
            "The front end may not enter a wall. A diagonal push also needs the cells to its right"
            " and below it to be free."
        ),
        N_("The answer is the number of ways to bring the front end to (N, N), which may be 0."),
    )
    format = (
        Line(side=Int(3, 16, "N")),
        Grid("walls", "side", "side", Int(0, 1), pinned={(0, 0): 0, (0, 1): 0}),
    )
    legend = (N_("0 is a free cell, and 1 is a wall."),)
    promises = (N_("The answer is at most 1,000,000."),)
    example = "5 / 0 0 0 0 1 / 0 0 0 0 0 / 1 0 0 0 0 / 0 0 0 0 0 / 0 1 0 0 0"
    traps = {
        "wall-at-the-goal": "3 / 0 0 0 / 0 0 0 / 0 0 1",
        "wall-right-of-a-diagonal": "3 / 0 0 1 / 0 0 0 / 0 0 0",
        "wall-below-a-diagonal": "3 / 0 0 0 / 0 1 0 / 0 0 0",
        "wall-in-the-first-row": "5 / 0 0 1 0 0" + " / 0 0 0 0 0" * 4,
        "largest-empty-room": empty_room(14),
        "every-way-fails-at-the-end": "16" + (" /" + " 0" * 16) * 15 + " /" + " 0" * 15 + " 1",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Ways")

    def solve(self, case: Case) -> int:
        return total(case)

    def broken_promise(self, case: Case) -> str | None:
        if (answer := self.solve(case)) > MOST_WAYS:
            return _("there are {count:,} ways, which is over 1,000,000").format(count=answer)
        return None

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Dense walls leave no way at all, so most rooms get only a few."""
        if size < Size.HEAVY and rng.random() < 0.1:
            return case
        side = min(16, case.side + rng.randint(0, 2))
        cells = list(product(range(side), repeat=2))[2:]
        walls = rng.sample(cells, rng.randint(1, rng.choice((side // 2, side, side**2 // 6))))
        return case.replace(
            walls=[[int((row, column) in walls) for column in range(side)] for row in range(side)]
        )

    def steps(self, case: Case) -> Iterator[Frame]:
        ways, numbers = count_ways(case), range(1, case.side + 1)
        cells = list(product(numbers, numbers))
        counts = {cell: sum(ways[cell, way] for way in WAYS) for cell in cells}

        def counted_up_to(last: Cell, caption: str, pipe: Sequence[Cell] = ()) -> Frame:
            tiles = {
                cell: Tile(
                    counts[cell] if counts[cell] and cell <= last else "",
                    PIPE if cell in pipe else (),
                    WALL if is_wall(case, cell) else None,
                    "chosen" if cell == goal(case) else "",
                )
                for cell in cells
            }
            return Frame(caption, tiles, (numbers, numbers), marks={"chosen": _("goal")})

        caption = _("The pipe starts lying across. Count the ways to each cell, row by row.")
        yield counted_up_to((1, 1), caption, pipe=[(1, 1), (1, 2)])
        if case.side > MOST_SIDE_TOLD_BY_CELL:
            for row in numbers:
                caption = _(
                    "Row {row}: each cell adds up the ways that can be pushed into it from the"
                    " left, from above and diagonally."
                )
                yield counted_up_to((row, case.side), caption.format(row=row))
        else:
            for cell in cells:
                tried = [one for one in pushes(case) if one.end == cell and counts[one.start]]
                if tried and not is_wall(case, cell):
                    arrows = [(one.start, cell) for one in tried if ways[cell, one.way]]
                    frame = counted_up_to(cell, arrivals_told(cell, tried, ways))
                    tiles = {**frame.tiles, cell: frame.tiles[cell]._replace(text=counts[cell])}
                    yield frame._replace(tiles=tiles, arrows=arrows)
        answer, (across, down, diagonal) = counts[goal(case)], arrivals(case)
        caption = _(
            "Each cell shows in how many ways the front end gets there. At the goal that is"
            " {answer}: {across} lying across, {down} lying down and {diagonal} diagonally."
        ).format(answer=answer, across=across, down=down, diagonal=diagonal)
        shown = [one.id for one in SITUATIONS if one.holds(case)]
        yield counted_up_to(goal(case), caption)._replace(score=answer, situations=shown)
