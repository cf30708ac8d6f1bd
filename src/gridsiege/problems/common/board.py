"""Cells of a rectangular board, and walks over them. Rows and columns count from 0."""

from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

Cell = tuple[int, int]
"""A row and a column, or a step between two cells."""

NORTH, EAST, SOUTH, WEST = STEPS = (-1, 0), (0, 1), (1, 0), (0, -1)
"""Clockwise."""
EIGHT_STEPS = NORTH, (-1, 1), EAST, (1, 1), SOUTH, (1, -1), WEST, (-1, -1)
"""Clockwise, with the diagonals."""

_Value = TypeVar("_Value")


def cells_of(grid: Iterable[Iterable[_Value]]) -> dict[Cell, _Value]:
    """What each cell holds, in reading order."""
    return {(row, column): one for row, line in enumerate(grid) for column, one in enumerate(line)}


def moved(cell: Cell, step: Cell, times: int = 1) -> Cell:
    return cell[0] + step[0] * times, cell[1] + step[1] * times


@lru_cache(1 << 14)
def beside(cell: Cell) -> tuple[Cell, ...]:
    """The four that share a side with it, clockwise from above. Some may be off the board."""
    return tuple(moved(cell, step) for step in STEPS)


def distances(
    starts: Iterable[Cell],
    passable: Container[Cell],
    neighbours: Callable[[Cell], Iterable[Cell]] = beside,
) -> dict[Cell, int]:
    """The fewest steps from a start to each cell that can be reached, the nearest first."""
    found = dict.fromkeys(starts, 0)
    waiting = deque(found)
    while waiting:
        cell = waiting.popleft()
        for near in neighbours(cell):
            if near in passable and near not in found:
                found[near] = found[cell] + 1
                waiting.append(near)
    return found


def regions(cells: Iterable[Cell]) -> Iterator[list[Cell]]:
    """These cells, in groups that are joined by their sides."""
    left = dict.fromkeys(cells)
    for start in list(left):
        if start in left:
            yield (region := list(distances([start], left)))
            for cell in region:
                del left[cell]


def turned_clockwise(grid: Sequence[Sequence[_Value]]) -> tuple[tuple[_Value, ...], ...]:
    return tuple(zip(*reversed(grid), strict=True))
