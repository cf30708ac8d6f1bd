"""Boards of walls and open floor, for traps, random cases and replays."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from gridsiege.base.language import N_
from gridsiege.problems.common.board import Cell
from gridsiege.spec import Piece, Tile

WALL_TILE = Tile(ground=Piece(N_("wall"), "#", colour="grey"))


def grid_of(rows: int, columns: int, cells: Mapping[Cell, Any], blank: Any = 0) -> list[list[Any]]:
    """A grid that holds these cells, and `blank` everywhere else."""
    return [[cells.get((row, column), blank) for column in range(columns)] for row in range(rows)]


def scattered(rng: Random, rows: int, columns: int, share: float, value: int) -> dict[Cell, int]:
    """Every cell of a board. About this share of them hold the value, and the others 0."""
    return {
        (row, column): value * (rng.random() < share)
        for row in range(rows)
        for column in range(columns)
    }


def winding_path(side: int) -> list[Cell]:
    """A corridor from the top left corner that runs to and fro along every second row."""
    path: list[Cell] = []
    for row in range(0, side, 2):
        columns = range(side)[:: -1 if row % 4 else 1]
        path += [(row, column) for column in columns]
        path += [(row + 1, columns[-1])] * (row + 1 < side)
    return path


def written(*lines: Iterable[int]) -> str:
    """Lines of numbers, as a trap is written."""
    return " / ".join(" ".join(map(str, line)) for line in lines)
