"""SWEA 5656. `rules.py` has the rules as code."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import TYPE_CHECKING

from gridsiege.base.errors import InputError
from gridsiege.base.language import N_, _
from gridsiege.problems import load
from gridsiege.problems.bricks.engine import fast, search
from gridsiege.problems.bricks.rules import Case, Rules, count_bricks
from gridsiege.problems.games.digits import DigitGrid
from gridsiege.spec import SWEA, Int, Line, Problem, Situation, Size
from gridsiege.spec.case import Values
from gridsiege.spec.catalogue import Catalogue
from gridsiege.spec.search import Moves, Options, Planner, Solution, Watch

if TYPE_CHECKING:
    from gridsiege.spec.story import Replayer

MOST_MARBLES, MOST_WIDTH, MOST_HEIGHT = 4, 12, 15
MOST_TO_SOLVE = 64
VALUE = Int(0, 9)

# Low values make short chains, so that order and falling matter. High ones clear the board.
_PALETTES = "1112", "12", "11223", "122334", "1111234", "11111111111122359", "123456789"
_MOST_GAMES = {Size.TINY: 27, Size.SMALL: 81, Size.MEDIUM: 256, Size.LARGE: 144}
_IS_BRICK = bytes([0]) + bytes([1]) * 255


def _full(marbles: int, value: int) -> str:
    return f"{marbles} {MOST_WIDTH} {MOST_HEIGHT}" + f" / {str(value) * MOST_WIDTH}" * MOST_HEIGHT


class _Planner(Planner):
    has_kernel, fewer_is_better = fast.HAS_KERNEL, True
    best_moves = N_("the best order")

    def search(self, case: Case, options: Options, watch: Watch) -> Solution:
        if options.method == "fast":
            return fast.solve(case, options, watch)
        return search.every_sequence(case, watch, early_exit=options.method == "early-exit")

    def describe_moves(self, moves: Moves) -> str:
        return _("marbles into columns {columns}").format(columns=", ".join(map(str, moves)))

    def check_moves(self, case: Case, moves: Moves) -> None:
        if len(moves) != case.marbles:
            cause = _("the moves must give one column for each marble: {wanted}, not {given}")
            raise InputError(cause.format(wanted=case.marbles, given=len(moves)))


class Bricks(Problem):
    name, title = "bricks", N_("Brick Breaking")
    other_titles = "벽돌 다시 깨기", "brick break", "break brick"
    judge = SWEA(5656, seconds=3)
    rules = (
        N_(
            "Drop N marbles, one after another, each into any column. A marble breaks the"
            " column's top brick. In an empty column it breaks nothing."
        ),
        N_(
            "A brick of value v that breaks also breaks every brick within v - 1 cells up,"
            " down, left and right, even across gaps. Those blast too: a chain reaction."
        ),
        N_("When the chain has ended, the bricks of each column fall and keep their order."),
        N_("The answer is the fewest bricks that can remain."),
    )
    format = (
        Line(
            marbles=Int(1, MOST_MARBLES, "N"),
            width=Int(2, MOST_WIDTH, "W"),
            height=Int(2, MOST_HEIGHT, "H"),
        ),
        DigitGrid("board", "height", "width", VALUE),
    )
    wider_limits = dict.fromkeys(("marbles", "width", "height"), Int(1, MOST_TO_SOLVE))
    legend = (N_("The top row comes first, and 0 is an empty cell."),)
    promises = (N_("No brick floats above an empty cell."),)
    example = "2 4 3 / 0100 / 0310 / 1121"
    traps = {
        "more-marbles-than-bricks": "4 2 2 / 00 / 10",
        "one-of-four": "1 2 2 / 11 / 11",
        "cleared-by-the-last-marble": "4 2 2 / 11 / 11",
        "blast-over-gaps": "1 5 2 / 00000 / 30102",
        "towers-apart": "1 7 2 / 1001001 / 1001001",
        "far-towers": "2 10 2 / 1000100010 / 2000100011",
        "one-long-chain": "1 5 2 / 22222 / 11111",
        "worth-digging-for": "4 2 5 / 10 / 10 / 10 / 91 / 11",
        "longest-arm-reaches": "1 9 2 / 900000001 / 100000001",
        "longest-arm-falls-short": "1 10 2 / 9000000001 / 1000000001",
        "tallest": "4 2 15" + " / 11" * 15,
        "widest": "2 12 2" + " / 111111111111" * 2,
        "no-blast-at-all": _full(1, 1),
        "deepest-recursion": _full(1, 2),
        "longest-queue": _full(1, 9),
        "slowest": "4 12 15" + " / 112112112112 / 211211211211 / 121121121121" * 5,
        "empty-wide": "2 4 2 / 0000 / 0000",
        "empty-tall": "4 2 3 / 00 / 00 / 00",
    }
    score_label = N_("Bricks left")
    planner: Planner = _Planner()

    def solve(self, case: Case) -> int:
        return self.planner.best(case).answer

    def case_from(self, values: Values) -> Case:
        return Case(values["board"], values["marbles"])

    def broken_promise(self, case: Case) -> str | None:
        filled = (int.from_bytes(row.translate(_IS_BRICK), "big") for row in case.board)
        if any(upper & ~lower for upper, lower in pairwise(filled)):
            return _("it has floating bricks, which here fall after the first marble")
        return None

    def mended(self, case: Case) -> Case:
        return case._replace(board=Rules().fall(case.board)) if self.broken_promise(case) else case

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Towers of few kinds of brick, and marbles few enough for a brute force to be quick."""
        marbles, height = case.marbles, case.height
        while case.width**marbles > _MOST_GAMES.get(size, MOST_WIDTH**MOST_MARBLES):
            marbles -= 1
        palette = list(map(int, rng.choice(_PALETTES)))
        lowest, gaps = rng.choice((0, 0, 0, height // 2, height)), rng.choice((0, 0, 0.3))
        towers = [(rng.random() >= gaps) * rng.randint(lowest, height) for _n in range(case.width)]
        columns = [[0] * (height - tall) + rng.choices(palette, k=tall) for tall in towers]
        return Case(tuple(map(bytes, zip(*columns, strict=True))), marbles)

    def lookalike_problem(self) -> Problem:
        return load("castle", archers=1)

    def count_pieces(self, case: Case) -> int:
        return count_bricks(case.board)

    @cached_property
    def situations(self) -> Sequence[Situation]:  # type: ignore[override]
        from gridsiege.problems.bricks.situations import SITUATIONS

        return SITUATIONS

    @cached_property
    def catalogue(self) -> Catalogue:
        from gridsiege.problems.bricks.mistakes import MISTAKES

        return Catalogue(MISTAKES, "shoot", _workload, _is_unset)

    @cached_property
    def replayer(self) -> "Replayer":
        from gridsiege.problems.bricks.frames import one_game, tried_moves
        from gridsiege.problems.games.replayer import GameReplayer

        return GameReplayer(self, self.planner, one_game, tried_moves)


def _workload(case: Case) -> float:
    work = case.width**case.marbles * case.width * case.height
    return float(work / (MOST_WIDTH**MOST_MARBLES * MOST_WIDTH * MOST_HEIGHT))


def _is_unset(case: Case, printed: int) -> bool:
    """More than there are bricks, W x H, or the overflow of an extreme integer."""
    return (
        printed > count_bricks(case.board)
        or printed == case.width * case.height
        or printed < -(1 << 20)
    )
