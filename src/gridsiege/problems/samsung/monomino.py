"""BOJ 19235: blocks slide into two boards, where full lines go and each block falls further."""

from functools import partial

from gridsiege.base.language import N_
from gridsiege.problems.common.monomino import (
    RULES_OF_LANDING,
    RULES_OF_PALE_LINES,
    Block,
    Board,
    Monominodomino,
    Rules,
    closed_up,
    fallen,
    landed,
    landing_and_pale_mistakes,
    outcome,
    situations_by,
)
from gridsiege.spec import BOJ, Mistake

RULES = Rules(clear=fallen)

SITUATIONS = situations_by(
    RULES,
    {
        "chain": N_("blocks that fall after a full line fill another line"),
        "domino-hangs": N_("after a full line, a domino stops with a gap beyond one half"),
        "neighbours-part": N_("blocks that lie side by side fall by different distances"),
        "falls-further": N_("a block falls further than the number of lines that have gone"),
    },
)


def landed_as_its_kind(board: Board, block: Block) -> Board:
    """The board keeps only the shape of a block, so it cannot tell alike neighbours apart."""
    return landed(board, block._replace(number=2 * block.height + block.width))


BY_KIND = RULES._replace(land=landed_as_its_kind)

MISTAKES = (
    Mistake(
        "domino-falls-apart",
        N_("A domino falls as two tiles"),
        N_(
            "After a full line, a domino that lies across the way stops as soon as either half is"
            " held. Keep each block's number in its cells, and move the halves together."
        ),
        partial(outcome, RULES._replace(clear=partial(fallen, widest=1))),
        "5 / 1 2 0 / 2 0 0 / 3 1 0 / 3 0 0 / 2 3 0",
    ),
    Mistake(
        "no-chain",
        N_("Lines that a fall has filled are not taken away"),
        N_("Repeat taking lines away and letting blocks fall until no line is full."),
        partial(outcome, RULES._replace(clears_again=False)),
        "5 / 3 1 0 / 3 2 0 / 2 0 0 / 1 3 0 / 1 1 0",
    ),
    Mistake(
        "neighbours-stick",
        N_("Neighbouring blocks of one kind fall as one block"),
        N_("Blocks never join. Keep each block's own number in its cells, not its kind."),
        [
            partial(outcome, BY_KIND),
            partial(outcome, BY_KIND._replace(clear=partial(fallen, widest=2))),
        ],
        "7 / 3 0 3 / 1 0 1 / 1 0 3 / 1 0 0 / 2 0 1 / 1 0 2 / 1 0 0",
    ),
    Mistake(
        "lines-move-whole",
        N_("Blocks do not fall after a full line has gone"),
        N_(
            "In this problem each block goes on until it meets a tile or the far side. Moving the"
            " lines whole is the rule of BOJ 20061."
        ),
        partial(outcome, RULES._replace(clear=closed_up)),
        "5 / 3 1 0 / 3 2 0 / 1 1 0 / 1 3 0 / 2 0 0",
    ),
    *landing_and_pale_mistakes(RULES),
)


class Monomino(Monominodomino):
    name, title = "monomino", N_("Monominodomino")
    judge = BOJ(19235, seconds=1, extra_time=False)
    rules = (
        *RULES_OF_LANDING,
        N_(
            "Then each block slides on, until it meets a tile or the far side. A domino stays whole"
            " unless a line took half of it. Lines that are full again are taken away in turn."
        ),
        *RULES_OF_PALE_LINES,
    )
    game, situations, mistakes = RULES, SITUATIONS, MISTAKES
