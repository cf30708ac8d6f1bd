"""BOJ 20061: blocks slide into two boards, where full lines go and the rest move down whole."""

from functools import partial

from gridsiege.base.language import N_
from gridsiege.problems.common.monomino import (
    RULES_OF_LANDING,
    RULES_OF_PALE_LINES,
    Board,
    Monominodomino,
    Rules,
    closed_up,
    fallen,
    full_lines,
    landing_and_pale_mistakes,
    outcome,
    situations_by,
)
from gridsiege.spec import BOJ, Mistake

RULES = Rules(clear=closed_up)

SITUATIONS = situations_by(
    RULES, {"gap-after-clear": N_("a tile is left over a gap after a full line has gone")}
)


def lines_not_skipped(board: Board) -> list[int]:
    """A scan from the far side misses a full line that moves into the place of the last one."""
    found: list[int] = []
    for line in reversed(full_lines(board)):
        if line + 1 not in found:
            found.append(line)
    return found


MISTAKES = (
    Mistake(
        "skips-second-line",
        N_("Of two full lines, only one is taken away"),
        N_(
            "The second stays until the next block. After a shift it lies where the first was, so"
            " look at the same line again, or scan from the pale side."
        ),
        partial(outcome, RULES._replace(full_lines=lines_not_skipped, clears_again=False)),
        "4 / 3 0 3 / 3 0 1 / 3 0 2 / 3 0 0",
    ),
    Mistake(
        "falls-into-gaps",
        N_("Tiles fall into gaps after a full line has gone"),
        N_(
            "In this problem the lines move whole, by as many lines as were taken away, and gaps"
            " stay. Falling further is the rule of BOJ 19235."
        ),
        [
            partial(outcome, RULES._replace(clear=clear))
            for clear in (fallen, partial(fallen, widest=1))
        ],
        "5 / 1 1 0 / 3 0 0 / 2 3 0 / 1 0 0 / 2 2 0",
    ),
    *landing_and_pale_mistakes(RULES),
)


class Monomino2(Monominodomino):
    name, title = "monomino-2", N_("Monominodomino 2")
    judge = BOJ(20061, seconds=1, extra_time=False)
    rules = (
        *RULES_OF_LANDING,
        N_(
            "The lines on its pale side then move along whole, by as many lines as were taken away."
        ),
        *RULES_OF_PALE_LINES,
    )
    game, situations, mistakes = RULES, SITUATIONS, MISTAKES
