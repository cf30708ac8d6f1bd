"""What a problem's `steps` yields: the reason for an answer, as plain data for `replay` to draw.

These names are public, and stored problem files rely on them. docs/problem-files.md is the guide.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

Colour = Literal["grey", "blue", "green", "yellow", "red", "purple"]
Mark = Literal["", "chosen", "reach", "hit", "gone", "fell"]


class Piece(NamedTuple):
    """A kind of thing on a board, or a kind of ground under it."""

    name: str
    """For the legend, where pieces of one name share an entry. Empty for none."""
    sign: str
    """Stands for it on a terminal: up to three ASCII characters, before the tile's text."""
    shape: str = "square"
    """square, circle, diamond, up, down, left or right. Or an SVG path, with the cell running from
    -20 to 20 each way: filled if it ends in Z, and else drawn as a line."""
    colour: Colour = "blue"


class Tile(NamedTuple):
    """What one cell shows."""

    text: str | int = ""
    """A few characters."""
    piece: Piece | Sequence[Piece] = ()
    ground: Piece | None = None
    """Fills the cell behind the rest, to show a region."""
    mark: Mark = ""


class Frame(NamedTuple):
    """One step. A cell is (row, column), numbered as the problem likes."""

    caption: str
    tiles: Mapping[tuple[int, int], Tile] = {}
    size: tuple[int | Sequence[int], int | Sequence[int]] | None = None
    """The board's rows and columns: each a count, or their numbers, rising or falling. Without it
    the tiles stand on blank paper, with no grid and no numbers."""
    arrows: Sequence[Sequence[tuple[int, int]]] = ()
    """Each runs through two or more cells, and points at the last."""
    links: Sequence[Sequence[tuple[int, int]]] = ()
    """Like arrows, but with no head, and behind the pieces."""
    lines: Sequence[str] = ()
    """Text of fixed width, below the board or in its place."""
    score: int | str | None = None
    marks: Mapping[Mark, str] = {}
    """What the legend calls a mark, where its own name does not say it. Once is enough."""
    situations: Sequence[str] = ()
    """The IDs of those that happen in this step, or that it shows."""
