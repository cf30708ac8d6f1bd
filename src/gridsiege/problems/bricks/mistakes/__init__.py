"""The catalogue of Brick Breaking mistakes. IDs are stable: they appear in `check --json`."""

from gridsiege.base.language import N_
from gridsiege.problems.bricks.mistakes import blasts, searches
from gridsiege.spec.catalogue import Mistake

MISTAKES: tuple[Mistake, ...] = (
    Mistake(
        "no-chain-reaction",
        N_("No chain reaction"),
        N_(
            "Bricks caught in the first blast break, but do not blast in their turn. Put every"
            " brick that breaks into a queue with its value, and blast from each until the queue"
            " is empty."
        ),
        (blasts.NoChain,),
    ),
    Mistake(
        "no-blast",
        N_("No blast"),
        N_(
            "A marble breaks one brick and nothing around it. Read the brick's value before you"
            " set its cell to 0, and check the condition that starts a blast."
        ),
        (blasts.NoBlast,),
    ),
    Mistake(
        "blast-misses-a-direction",
        N_("A direction is missing"),
        N_(
            "The blast goes three ways, not four. Check that your direction table has up, down,"
            " left and right once each, and that the loop covers all four."
        ),
        (blasts.NeverDown, blasts.NeverUp, blasts.NeverLeft, blasts.NeverRight),
    ),
    Mistake(
        "blast-off-by-one",
        N_("Blast off by one"),
        N_(
            "The blast is one cell too long or too short. A brick of value v reaches the distances"
            " 1 to v - 1, so a 1 breaks only itself."
        ),
        (blasts.ReachesTooFar, blasts.ReachesTooShort, blasts.ReachesTooFarFromTwo),
    ),
    Mistake(
        "blast-stops-at-gap",
        N_("Blast stops at a gap"),
        N_(
            "The blast stops at an empty cell, but it should pass over it. At an empty cell go on"
            " to the next (continue); leave the loop (break) only at the edge of the board."
        ),
        (blasts.StopsAtGap, blasts.StopsAtBrokenInQueue, blasts.StopsAtBrokenInRecursion),
        lone_variants=blasts.STOPS_AT_BROKEN_IN_ANY_ORDER,
    ),
    Mistake(
        "blast-keeps-first-power",
        N_("Chain uses the first value"),
        N_(
            "Bricks in a chain blast with the value of the brick that the marble hit. Each has its"
            " own: store the value in the queue together with the position."
        ),
        (blasts.KeepsFirstPower, blasts.BigKeepFirstPower),
    ),
    Mistake(
        "big-bricks-survive",
        N_("Big bricks are not removed"),
        N_(
            "Bricks of 2 or more blast, but stay on the board. Set every brick that breaks to 0,"
            " also those that you put into the queue."
        ),
        (blasts.BigBricksSurvive,),
    ),
    Mistake(
        "bricks-do-not-fall",
        N_("No gravity"),
        N_(
            "Bricks stay in the air after a blast. After each marble, pack every column down to"
            " the floor, and check that this loop really runs on the board that you go on with."
        ),
        (blasts.NoFall,),
    ),
    Mistake(
        "falls-one-row",
        N_("Gaps are not closed"),
        N_(
            "Gaps do not close all the way. One pass of swaps is not enough: collect a column's"
            " bricks, then write them back from the floor up."
        ),
        (
            blasts.FallsOneRow,
            blasts.EachGapClosesByOne,
            blasts.OneBrickFalls,
            blasts.HitDropsOneRow,
            blasts.HitDropsOneBrick,
        ),
    ),
    Mistake(
        "fall-reverses-order",
        N_("Falling reverses a column"),
        N_(
            "Falling turns a column upside down. If you collect bricks from the top, write them"
            " back from the floor with a stack, not a queue."
        ),
        (blasts.FallReverses, blasts.HitReverses),
    ),
    Mistake(
        "no-answer-when-cleared",
        N_("An early clear is lost"),
        N_(
            "Empty columns are skipped and only the last marble scores, so a game that clears the"
            " board early is lost. Update the answer after every marble, or at once when no brick"
            " is left."
        ),
        (
            searches.LosesEarlyClear,
            searches.LosesEarlyClearFromCount,
            searches.LosesEarlyClearOrZero,
        ),
    ),
    Mistake(
        "no-answer-on-empty-board",
        N_("Empty board not handled"),
        N_(
            "With no brick at all there is no column to start from, so the answer is never set."
            " Start the answer at the number of bricks on the board."
        ),
        (searches.NothingOnEmptyBoard,),
    ),
    Mistake(
        "miss-counts-a-brick",
        N_("A miss counts as a brick"),
        N_(
            "A marble in an empty column counts as one broken brick, so the answer can even go"
            " below 0. Count a brick only if there is one, or count those left at the end."
        ),
        (searches.MissCounts, searches.MissCountsUntilClear, searches.MissCountsUntilZero),
    ),
    Mistake(
        "board-not-restored",
        N_("Board not restored (shallow copy)"),
        N_(
            "One try plays on the board that the try before it left behind. Give each branch its"
            " own copy, row by row: copying only the outer array still shares the rows."
        ),
        (searches.BranchesShareBoard, searches.HitsShareBoard, searches.SequencesShareBoard),
    ),
    Mistake(
        "best-not-reset",
        N_("Best answer not reset"),
        N_(
            "The best answer of one case carries over to the next. Reset it inside the loop over"
            " the cases."
        ),
        (searches.BestCarriesOver,),
    ),
    Mistake(
        "wrong-marble-count",
        N_("Wrong number of marbles"),
        N_(
            "One marble too many or too few is dropped. If the depth starts at 0, the search ends"
            " when it equals N, before any further shot."
        ),
        (searches.OneMarbleTooFew, searches.OneMarbleTooMany),
    ),
    Mistake(
        "column-used-once",
        N_("No column is used twice"),
        N_(
            "No column gets two marbles, but digging into one is often best. Try permutations with"
            " repetition: drop the visited array for columns."
        ),
        (searches.ColumnOnce, searches.ColumnOnceWhileAny, searches.ColumnOnceUntilClear),
    ),
    Mistake(
        "order-ignored",
        N_("Order of marbles ignored"),
        N_(
            "Columns are tried as combinations, but the order of the marbles changes the result."
            " Start the loop over columns at 0 for every marble."
        ),
        (searches.LeftToRight,),
    ),
    Mistake(
        "greedy-choice",
        N_("Greedy choice"),
        N_(
            "Each marble takes the shot that breaks most, but a weak shot can uncover a far better"
            " one. Try every sequence: there are at most 20,736."
        ),
        (searches.Greedy, searches.GreedyFromRight),
    ),
)
