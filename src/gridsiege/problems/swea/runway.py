"""SWEA 4014: count the rows and columns of a terrain on which a runway can be built."""

from gridsiege.base.language import N_
from gridsiege.problems.common.terrain import LOWEST, MISTAKES, RULES, Terrain
from gridsiege.spec import SWEA, Grid, Int, Line


class Runway(Terrain):
    name, title = "runway", N_("Runway Construction")
    judge = SWEA(4014, seconds=5, python_seconds=30)
    rules = (
        N_(
            "A terrain has N by N cells, each with a height. A runway takes a whole passable row"
            " or column. Ramps are 1 high and X cells long."
        ),
        *RULES,
    )
    highest = 6
    format = (
        Line(side=Int(6, 20, "N"), length=Int(2, 4, "X")),
        Grid("heights", "side", "side", Int(LOWEST, highest)),
    )
    mistakes = MISTAKES
