"""SWEA 4012: split the ingredients into two equal dishes whose tastes are as close as can be."""

from gridsiege.base.language import N_
from gridsiege.problems.common.two_groups import (
    MISTAKES,
    RULES,
    SITUATIONS,
    TwoGroups,
    above,
    one_strong_member,
)
from gridsiege.spec import SWEA, Grid, Int, Line

MOST_SYNERGY = 20_000


class Chef(TwoGroups):
    name, title = "chef", N_("The Chef")
    judge = SWEA(4012, seconds=5, python_seconds=10)
    rules = (
        N_(
            "Split N ingredients into two groups of N/2. Each makes a dish, whose taste is its sum."
        ),
        *RULES,
    )
    format = (
        Line(count=Int(4, 16, "N", step=2)),
        Grid("synergy", "count", "count", Int(1, MOST_SYNERGY), diagonal=0),
    )
    scales = 9, 100, MOST_SYNERGY
    traps = {
        **TwoGroups.traps,
        "wide-gap": one_strong_member(8, MOST_SYNERGY),
        "widest-gap": one_strong_member(16, MOST_SYNERGY),
    }
    situations = (
        above(99_999, N_("even the closest tastes differ by more than 99,999")),
        above(20_000, N_("even the closest tastes differ by more than 20,000")),
        above(999, N_("even the closest tastes differ by more than 999")),
        *SITUATIONS,
    )
    mistakes = MISTAKES
