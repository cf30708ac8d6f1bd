"""SWEA 4013: four toothed magnets in a row, each of which may drag its neighbours round."""

from gridsiege.base.language import N_
from gridsiege.problems.common.gear_train import (
    GEARS,
    RULES,
    SITUATIONS,
    TEETH,
    TURN_LINES,
    GearTrain,
    mistakes_for,
)
from gridsiege.spec import SWEA, Grid, Int, Line


def written(gears: str, turn: str) -> str:
    return " / ".join(["1", *map(" ".join, gears.split()), turn])


class Magnets(GearTrain):
    name, title = "magnets", N_("Peculiar Magnets")
    judge = SWEA(4013, seconds=5, python_seconds=10)
    rules = (N_("Four magnets in the shape of gears stand in a row."), *RULES)
    format = (Line(count=Int(1, 20, "K")), Grid("gears", GEARS, TEETH, Int(0, 1)), TURN_LINES)
    example = (
        "2 / 1 0 1 0 0 0 0 1 / 0 1 1 0 0 1 0 0 / 0 0 0 1 1 0 1 1 / 1 1 0 0 1 0 1 0 / 1 1 / 3 -1"
    )
    traps = {
        "all-turn-from-the-left": "1" + " / 0 1 1 0 0 0 0 0" * GEARS + " / 1 1",
        "all-turn-from-the-right": "1" + " / 0 1 1 0 0 0 0 0" * GEARS + " / 4 1",
        "more-than-a-full-circle": "20" + " / 0 0 0 0 1 0 0 0" * GEARS + " / 2 -1" * 20,
    }
    situations, mistakes = SITUATIONS, mistakes_for(written)
