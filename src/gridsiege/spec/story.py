"""The steps of a replay, ready to draw, and what a game offers in order to tell them."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, partial
from math import dist
from typing import Any, NamedTuple, Protocol

from gridsiege.base.language import _
from gridsiege.spec.case import Cases
from gridsiege.spec.catalogue import Mistake, Variants
from gridsiege.spec.frames import Frame, Tile
from gridsiege.spec.search import Cell, Grid, Moves


class Parting(NamedTuple):
    """Where the mistaken game first differs from the right one."""

    step: int
    cells: frozenset[Cell]
    sentence: str


@dataclass(frozen=True, eq=False)
class Story:
    """The frames of one replay, or of two side by side."""

    steps: list[tuple[Frame, ...]]
    """The right game's frame, then the mistaken one's if there is one."""
    score_label: str = ""
    parting: Parting | None = None
    notes: tuple[str, ...] = ()
    """What holds for all steps: which moves are played, and what is left out."""
    boards: tuple[Grid, ...] = ()
    """A game's bare board after each turn; of two games, the mistaken one's."""
    opening: int = 0
    """The step at which a page opens, unless the games part."""

    @property
    def side_names(self) -> tuple[str, ...]:
        return (_("By the rules"), _("With the mistake")) if len(self.steps[0]) > 1 else ("",)

    @cached_property
    def tiles(self) -> frozenset[Tile]:
        return frozenset(t for step in self.steps for frame in step for t in frame.tiles.values())

    def parting_cells(self, index: int) -> frozenset[Cell]:
        return self.parting.cells if self.parting and self.parting.step == index else frozenset()

    @cached_property
    def focuses(self) -> list[Cell | None]:
        """For each step, the cell to keep in view where only a part of the board fits.

        Of the cells where something happens it is the nearest to the last, so the view is steady.
        """
        found: list[Cell | None] = []
        focus = None
        for index in range(len(self.steps)):
            if cells := sorted(self._eventful_cells(index)):
                focus = min(cells, key=partial(dist, focus)) if focus else cells[len(cells) // 2]
            found.append(focus)
        return found

    def _eventful_cells(self, index: int) -> Collection[Cell]:
        frame, before = self.steps[index][-1], self.steps[index - 1][-1].tiles if index else {}
        tiles = frame.tiles
        changed = [cell for cell, tile in tiles.items() if tile != before.get(cell)]
        return (
            self.parting_cells(index)
            or [path[-1] for path in frame.arrows]
            or [cell for cell, tile in tiles.items() if tile.mark in ("chosen", "hit", "gone")]
            or [cell for cell in changed if tiles[cell].piece]
            or changed
        )


class Replayer(Protocol):
    """Plays a case of a game move by move. Where no moves are given, it chooses telling ones."""

    def check(self, case: Any, moves: Moves | None) -> None:
        """Raise `InputError` if the board is too large, or the given moves make no game."""

    def right_game(self, case: Any, moves: Moves, are_best: bool = True) -> Story:
        """The game by the rules."""

    def mistaken_game(self, cases: Cases, mistake: Mistake, moves: Moves | None = None) -> Story:
        """Both games on the last case, with the first form of the mistake that shows on it."""

    def both_games(self, cases: Cases, variants: Variants) -> Story:
        """The right game beside the mistaken one, on the first case where they differ."""
