"""Take in a frame from a problem's file: refuse what cannot be drawn, and copy the rest."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, get_args

from gridsiege.base.errors import InputError
from gridsiege.base.language import _
from gridsiege.base.text import one_line, shorten
from gridsiege.spec.frames import Colour, Frame, Mark, Piece, Tile

SHAPES = {
    "square": "M-11-15h22q4 0 4 4v22q0 4-4 4h-22q-4 0-4-4v-22q0-4 4-4z",
    "circle": "M-16 0a16 16 0 1 0 32 0a16 16 0 1 0-32 0z",
    "diamond": "M0-19 19 0 0 19-19 0z",
    "up": "M0-19 16-6V13H-16V-6z",
    "down": "M0 19 16 6V-13H-16V6z",
    "left": "M-19 0-7-14H16V14H-7z",
    "right": "M19 0 7-14H-16V14H7z",
}
_PATH = r"\s*[Mm][\s\d.,+-][MmLlHhVvCcSsQqTtAaZzEe\s\d.,+-]*"
_MOST_TEXT, _MOST_SIDE = 12, 100_000


def pieces_of(tile: Tile) -> Sequence[Piece]:
    return (tile.piece,) if isinstance(tile.piece, Piece) else tile.piece


def taken(frame: Frame) -> Frame:
    """A copy, as a simulation goes on changing its dictionaries and lists."""
    _require(isinstance(frame, Frame), "steps", frame, "Frame(...)")
    _require(isinstance(frame.caption, str), "caption", frame.caption, "str")
    _require(_is_text(frame.score) or frame.score is None, "score", frame.score, "int, str")
    _require(_holds(frame.lines, _is_text), "lines", frame.lines, "[str, ...]")
    _require(isinstance(frame.tiles, Mapping), "tiles", frame.tiles, "{(int, int): Tile(...)}")
    _require(_names_marks(frame.marks), "marks", frame.marks, '{"chosen": str, ...}')
    _require(_holds(frame.situations, _is_text), "situations", frame.situations, "[str, ...]")
    tiles = {}
    for cell, tile in frame.tiles.items():
        if not (_is_cell(cell) and isinstance(tile, Tile)):
            _require(False, "tiles", {cell: tile}, "{(int, int): Tile(...)}")
        if isinstance(tile.piece, list):
            tile = tile._replace(piece=tuple(tile.piece))
        try:
            tiles[cell] = _tile(tile)
        except TypeError:  # it cannot be hashed; the check itself will say which part
            tiles[cell] = _tile.__wrapped__(tile)
    return Frame(
        one_line(frame.caption),
        tiles,
        None if frame.size is None else _size(frame.size),
        _paths("arrows", frame.arrows),
        _paths("links", frame.links),
        tuple(one_line(str(line)) for line in frame.lines),
        one_line(frame.score) if isinstance(frame.score, str) else frame.score,
        dict(frame.marks),
        tuple(frame.situations),
    )


@lru_cache(maxsize=1 << 14)
def _tile(tile: Tile) -> Tile:
    _require(_is_text(tile.text), "text", tile.text, "int, str")
    _require(tile.mark in get_args(Mark), "mark", tile.mark, ", ".join(get_args(Mark)[1:]))
    _require(_holds(pieces_of(tile), _is_piece), "piece", tile.piece, "Piece(...)")
    _require(tile.ground is None or _is_piece(tile.ground), "ground", tile.ground, "Piece(...)")
    return tile._replace(text=shorten(one_line(str(tile.text)), _MOST_TEXT))


def _is_piece(piece: object) -> bool:
    if not isinstance(piece, Piece):
        return False
    name, sign, shape, colour = piece
    _require(isinstance(name, str), "name", name, "str")
    _require(_matches("[ -~]{0,3}", sign), "sign", sign, _("up to three ASCII characters"))
    _require(
        _matches("|".join([*SHAPES, _PATH]), shape), "shape", shape, ", ".join([*SHAPES, "M..."])
    )
    _require(colour in get_args(Colour), "colour", colour, ", ".join(get_args(Colour)))
    return True


def _names_marks(marks: object) -> bool:
    return isinstance(marks, Mapping) and all(
        mark in get_args(Mark) and isinstance(name, str) for mark, name in marks.items()
    )


def _size(size: Any) -> tuple[Any, Any]:
    def is_side(side: Any) -> bool:
        numbers = range(side) if isinstance(side, int) else side
        if isinstance(numbers, range):
            return not numbers[_MOST_SIDE:]
        return _holds(numbers, lambda number: isinstance(number, int))

    wanted = _("(rows, columns), each a count or a range of up to {limit:,}")
    _require(
        _holds(size, is_side) and len(size) == 2, "size", size, wanted.format(limit=_MOST_SIDE)
    )
    rows, columns = (tuple(side) if isinstance(side, list) else side for side in size)
    return rows, columns


def _paths(field: str, paths: Any) -> tuple[tuple[tuple[int, int], ...], ...]:
    is_fine = _holds(paths, lambda path: _holds(path, _is_cell))
    _require(is_fine, field, paths, "[[(int, int), (int, int), ...], ...]")
    return tuple(tuple(path) for path in paths if len(path) > 1)


def _is_text(value: object) -> bool:
    return isinstance(value, str | int)


def _is_cell(cell: object) -> bool:
    return isinstance(cell, tuple) and len(cell) == 2 and type(cell[0]) is type(cell[1]) is int


def _matches(pattern: str, value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(pattern, value) is not None


def _holds(values: object, is_fine: Callable[[Any], bool]) -> bool:
    return isinstance(values, list | tuple) and all(map(is_fine, values))


def _require(is_fine: bool, field: str, value: object, wanted: str) -> None:
    if not is_fine:
        cause = _("a step cannot be drawn: “{field}” is given {value}, but takes {wanted}")
        raise InputError(cause.format(field=field, value=shorten(repr(value), 60), wanted=wanted))
