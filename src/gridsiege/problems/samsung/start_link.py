"""BOJ 14889: split the players into two equal teams whose strengths are as close as can be."""

from functools import lru_cache, partial
from itertools import combinations
from random import Random

from gridsiege.base.language import N_
from gridsiege.problems.common.two_groups import (
    MISTAKES,
    RULES,
    SITUATIONS,
    TwoGroups,
    above,
    one_strong_member,
    sums_over,
)
from gridsiege.spec import BOJ, Case, Grid, Int, Line, Mistake, Size

MOST_SYNERGY = 100


@lru_cache(4)
def strengths(case: Case) -> list[int]:
    """Of every possible team. Those with the first player make the first half."""
    return sums_over(partial(combinations, r=2), case)


def against_all_the_rest(case: Case, first_is_fixed: bool) -> int:
    total, tried = sum(map(sum, case.synergy)), strengths(case)
    return min(abs(total - 2 * one) for one in tried[: len(tried) // (1 + first_is_fixed)])


TOTAL_LESS_ONE_TEAM = Mistake(
    "other-team-is-the-rest",
    N_("The other team gets all that is left of the table"),
    N_(
        "One team's sum is taken as the whole table less the other's. That includes the pairs"
        " across the teams, which count for neither. Add up each team's own pairs."
    ),
    [partial(against_all_the_rest, first_is_fixed=is_fixed) for is_fixed in (False, True)],
    "4 / 0 1 1 1 / 1 0 1 1 / 1 1 0 1 / 1 1 1 0",
)


class StartLink(TwoGroups):
    name, title = "start-link", N_("Start and Link")
    judge = BOJ(14889, seconds=2)
    rules = (
        N_("Split N players into two groups of N/2. Each is a team, whose strength is its sum."),
        *RULES,
    )
    format = (
        Line(count=Int(4, 20, "N", step=2)),
        Grid("synergy", "count", "count", Int(1, MOST_SYNERGY), diagonal=0),
    )
    scales = 9, MOST_SYNERGY, MOST_SYNERGY
    traps = {
        **TwoGroups.traps,
        "wide-gap": one_strong_member(8, MOST_SYNERGY),
        "gap-above-1000": one_strong_member(14, MOST_SYNERGY),
        "widest-gap": one_strong_member(20, MOST_SYNERGY),
    }
    situations = (above(100, N_("even the closest teams differ by more than 100")), *SITUATIONS)
    mistakes = (*MISTAKES, TOTAL_LESS_ONE_TEAM)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """With such small synergies, large teams nearly always tie, unless one player excels."""
        if rng.random() > (0.15 if size <= Size.SMALL else 0.6):
            return super().shaped(rng, case, size)
        everyone, spread = range(case.count), rng.choice((3, 10, 30))
        star = rng.choice(everyone)

        def synergy(one: int, other: int) -> int:
            noise = rng.randrange(spread)
            return (
                0 if one == other else MOST_SYNERGY - noise if star in (one, other) else 1 + noise
            )

        return case.replace(synergy=[[synergy(i, j) for j in everyone] for i in everyone])
