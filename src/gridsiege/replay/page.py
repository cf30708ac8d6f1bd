"""A story as the data that the player in a page draws. It grows only with what changes."""

from collections.abc import Hashable, Mapping
from typing import Any

from gridsiege.base.language import _
from gridsiege.replay.intake import SHAPES, pieces_of
from gridsiege.replay.layout import Axis, layouts
from gridsiege.replay.legend import entries
from gridsiege.spec.frames import Frame, Tile
from gridsiege.spec.search import Cell
from gridsiege.spec.story import Story


class _Numbering(dict[Hashable, int]):
    """Gives each distinct thing the next number, so that it is written only once."""

    def __missing__(self, key: Hashable) -> int:
        return self.setdefault(key, len(self))


def player_data(story: Story) -> dict[str, object]:
    tiles: dict[Any, int] = _Numbering({Tile(): 0})
    pieces: dict[Any, int] = _Numbering()
    step_layouts = layouts(story)
    distinct = {id(layout): layout for layout in step_layouts}
    places = {key: number for number, key in enumerate(distinct)}
    steps = []
    for index, step in enumerate(story.steps):
        before = [frame.tiles for frame in story.steps[index - 1]] if index else [{}] * len(step)
        frames = [_frame(*side, tiles) for side in zip(step, before, strict=True)]
        layout = places[id(step_layouts[index])]
        steps.append({"layout": layout, "focus": story.focuses[index], "frames": frames})
    named = entries(story, range(len(story.steps)))
    legend = [[name, [tiles[tile] for tile in shown]] for name, shown in named.items()]
    drawn = [
        [
            str(tile.text),
            [pieces[piece] for piece in pieces_of(tile)],
            pieces[tile.ground] if tile.ground else None,
            tile.mark,
        ]
        for tile in tiles
    ]
    parting = story.parting
    return {
        "steps": steps,
        "layouts": [list(map(_axis, layout)) for layout in distinct.values()],
        "tiles": drawn,
        "pieces": [
            {"sign": sign, "path": SHAPES.get(shape, shape), "colour": colour,
             "isPlain": shape == "square"}
            for _name, sign, shape, colour in pieces
        ],
        "legend": legend,
        "opening": story.opening,
        "parting": parting and {"step": parting.step, "cells": sorted(parting.cells)},
        "words": {
            "play": _("Play"), "pause": _("Pause"), "parting": _("the difference"),
            "zoomIn": _("Zoom in"), "zoomOut": _("Whole board"),
        },
    }  # fmt: skip


def _axis(axis: Axis) -> dict[str, object]:
    return {
        "numbers": list(axis.numbers),
        "off": [n for n in axis.numbers if n not in axis.on_board],
    }


def _frame(
    frame: Frame, before: Mapping[Cell, Tile], tiles: Mapping[Tile, int]
) -> dict[str, object]:
    changed: dict[int, list[int]] = {}
    for cell, tile in (dict.fromkeys(before, Tile()) | dict(frame.tiles)).items():
        if tile != before.get(cell):
            changed.setdefault(tiles[tile], []).extend(cell)
    parts = {"changed": changed, "arrows": frame.arrows, "links": frame.links, "lines": frame.lines}
    shown = {name: part for name, part in parts.items() if part}
    return {"caption": frame.caption, "score": frame.score, **shown}
