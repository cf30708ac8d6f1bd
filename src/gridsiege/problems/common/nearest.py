"""Going to the nearest of several cells. A tie goes to the topmost, then to the leftmost."""

from collections.abc import Callable, Collection, Container, Iterator, Sequence
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from gridsiege.problems.common.board import EAST, NORTH, SOUTH, STEPS, WEST, Cell, beside, distances

READING_STEPS = NORTH, WEST, EAST, SOUTH
"""A search in this order seems to find the topmost, leftmost cell first, but need not."""


class Choice(NamedTuple):
    """Where to go next."""

    cell: Cell
    distance: int
    tied: list[Cell]
    """All that are as near, itself included, in the order in which the search found them."""


Chooser = Callable[[Cell, Container[Cell], Collection[Cell]], Choice | None]


def nearest(
    start: Cell,
    passable: Container[Cell],
    wanted: Collection[Cell],
    steps: Sequence[Cell] = READING_STEPS,
    pick: Callable[[list[Cell]], Cell] = min,
) -> Choice | None:
    """The wanted cell to go to, if any can be reached. The last two arguments are for mistakes."""
    ring, seen, distance = [start], {start}, 0
    while ring:
        if tied := [cell for cell in ring if cell in wanted]:
            return Choice(pick(tied), distance, tied)
        inner, ring, distance = ring, [], distance + 1
        for row, column in inner:
            for down, right in steps:
                if (near := (row + down, column + right)) in passable and near not in seen:
                    seen.add(near)
                    ring.append(near)
    return None


def straight_distance(start: Cell, end: Cell) -> int:
    """The steps that it would take with nothing in the way."""
    return abs(start[0] - end[0]) + abs(start[1] - end[1])


def route(start: Cell, end: Cell, passable: Container[Cell]) -> list[Cell]:
    """One shortest way to a cell that can be reached, with both its ends."""
    away, cells = distances([start], passable), [end]
    while cells[-1] != start:
        cells.append(
            min((near for near in beside(cells[-1]) if near in away), key=away.__getitem__)
        )
    return cells[::-1]


def ties(choice: Choice) -> Iterator[str]:
    """The IDs of the situations that a choice by the rules has."""
    others = [cell for cell in choice.tied if cell != choice.cell]
    yield from ["tie"] * bool(others)
    yield from ["tie-in-a-row"] * any(row == choice.cell[0] for row, _column in others)
    yield from ["top-is-not-left"] * any(column < choice.cell[1] for _row, column in others)
    yield from ["not-found-first"] * (choice.cell != choice.tied[0])


FIRST_FOUND: list[Chooser] = [
    partial(nearest, steps=steps, pick=itemgetter(0))
    for steps in (READING_STEPS, (NORTH, WEST, SOUTH, EAST), (NORTH, SOUTH, WEST, EAST), STEPS)
]
"""Ties are left to the search, in the orders of directions that people write."""

WRONG_CORNER: list[Chooser] = [
    partial(nearest, pick=partial(min, key=lambda cell: (cell[1], cell[0]))),
    partial(nearest, pick=partial(min, key=lambda cell: (cell[0], -cell[1]))),
    partial(nearest, pick=partial(min, key=lambda cell: (-cell[0], cell[1]))),
    partial(nearest, pick=max),
]
"""Ties go to the leftmost first, to the rightmost of a row, or to the bottom."""
