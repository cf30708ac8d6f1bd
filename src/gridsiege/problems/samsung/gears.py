"""BOJ 14891: four gears in a row, each of which may drag its neighbours round."""

from collections import Counter
from random import Random

from gridsiege.base.language import N_
from gridsiege.problems.common.gear_train import (
    GEARS,
    RULES,
    SITUATIONS,
    TEETH,
    TURN_LINES,
    Gear,
    GearTrain,
    mistakes_for,
    score,
    turned,
    turning,
)
from gridsiege.spec import BOJ, Case, Grid, Int, Line, Mistake, Situation, Size


def goes_full_circle(case: Case) -> bool:
    gears, offsets = case.gears, Counter[int]()
    for number, direction in case.turns:
        offsets.update(ways := turning(gears, number - 1, direction))
        if TEETH in map(abs, offsets.values()):
            return True
        gears = turned(gears, ways)
    return False


OWN_SITUATIONS = (
    Situation(
        "full-circle", N_("a gear gets a full circle away from where it started"), goes_full_circle
    ),
    Situation(
        "leading-zero",
        N_("a gear's line of the input starts with 0"),
        lambda case: not all(teeth[0] for teeth in case.gears),
    ),
)


def without_leading_zeros(teeth: Gear) -> Gear:
    """As an array holds it that was filled with zeros before."""
    lost = teeth.index(1) if 1 in teeth else 0
    return teeth[lost:] + teeth[:lost]


def written(gears: str, turn: str) -> str:
    return " / ".join([*gears.split(), "1", turn])


READ_AS_A_NUMBER = Mistake(
    "leading-zeros-lost",
    N_("A gear loses its leading zeros"),
    N_(
        "The zeros at the start of a gear's line are dropped, so its other teeth move up. Read"
        " the line as a string, not as a number."
    ),
    lambda case: score(case.replace(gears=list(map(without_leading_zeros, case.gears)))),
    written("00000000 00000000 00000000 00010000", "1 1"),
)


class Gears(GearTrain):
    name, title = "gears", N_("Gears")
    judge = BOJ(14891, seconds=2)
    rules = (N_("Four gears stand in a row."), *RULES)
    format = (
        Grid("gears", GEARS, TEETH, Int(0, 1), packed=True),
        Line(count=Int(1, 100, "K")),
        TURN_LINES,
    )
    example = "10100001 / 01100100 / 00011011 / 11001010 / 2 / 1 1 / 3 -1"
    traps = {
        "all-turn-from-the-left": written("01100000 " * GEARS, "1 1"),
        "all-turn-from-the-right": written("01100000 " * GEARS, "4 1"),
        "many-circles-clockwise": "00001000 / " * GEARS + "100" + " / 3 1" * 100,
        "many-circles-anticlockwise": "00001000 / " * GEARS + "100" + " / 2 -1" * 100,
    }
    situations = (*SITUATIONS, *OWN_SITUATIONS)
    mistakes = (*mistakes_for(written), READ_AS_A_NUMBER)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """By chance, a gear seldom goes right round, and some line nearly always starts with 0."""
        case = super().shaped(rng, case, size)
        if size > Size.TINY and rng.random() < 0.1:
            case = case.replace(
                turns=[case.turns[0]] * max(case.count, rng.randint(TEETH, 2 * TEETH))
            )
        if rng.random() < 0.3:
            case = case.replace(gears=[(1, *teeth[1:]) for teeth in case.gears])
        return case
