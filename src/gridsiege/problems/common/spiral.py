"""The anticlockwise spiral from the centre of a square of odd side to its top left corner."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice

from gridsiege.problems.common.board import EAST, NORTH, SOUTH, WEST, Cell


def centre(side: int) -> Cell:
    return side // 2, side // 2


def spiral(side: int) -> Iterator[tuple[Cell, Cell]]:
    """Each cell but the centre, with the step that leads into it."""
    lengths = (length for length in count(1) for _twice in range(2))
    runs = zip(cycle((WEST, SOUTH, EAST, NORTH)), lengths)
    steps = (step for step, length in runs for _cell in range(length))
    row, column = centre(side)
    for step in islice(steps, side * side - 1):
        row, column = row + step[0], column + step[1]
        yield (row, column), step


def without_rings(grid: Sequence[Sequence[int]]) -> Iterator[list[Sequence[int]]]:
    """The squares around the centre that are left when outer rings go, the smallest first."""
    for rings in range(len(grid) // 2 - 1, 0, -1):
        yield [row[rings:-rings] for row in grid[rings:-rings]]
