"""BOJ 17135. `rules.py` has the rules as code."""

from collections.abc import Sequence
from functools import cached_property
from math import comb
from random import Random
from typing import TYPE_CHECKING

from gridsiege.base.errors import InputError
from gridsiege.base.language import N_, _
from gridsiege.problems import load
from gridsiege.problems.castle.engine import fast, search
from gridsiege.problems.castle.rules import Case
from gridsiege.problems.games.digits import DigitGrid
from gridsiege.spec import BOJ, Int, Line, Problem, Situation, Size
from gridsiege.spec.case import Values
from gridsiege.spec.catalogue import Catalogue
from gridsiege.spec.search import Moves, Options, Planner, Solution, Watch

if TYPE_CHECKING:
    from gridsiege.spec.story import Replayer

MOST_SIDE, ARCHERS = 15, 3
MOST_TO_SOLVE = 2000
VALUE = Int(0, 1)


class _Planner(Planner):
    has_kernel, fewer_is_better = fast.HAS_KERNEL, False
    best_moves = N_("the best placement")

    def search(self, case: Case, options: Options, watch: Watch) -> Solution:
        if options.method == "fast":
            return fast.solve(case, options, watch)
        return search.every_placement(case, watch, early_exit=options.method == "early-exit")

    def describe_moves(self, moves: Moves) -> str:
        return _("archers in columns {columns}").format(columns=", ".join(map(str, moves)))

    def check_moves(self, case: Case, moves: Moves) -> None:
        if len(set(moves)) != len(moves) or len(moves) != case.archers:
            cause = _("the moves must be {count} different columns, one for each archer")
            raise InputError(cause.format(count=case.archers))


class Castle(Problem):
    name, title = "castle", N_("Castle Defense")
    other_titles = ("castle defence",)
    judge = BOJ(17135, seconds=1)
    rules: Sequence[str] = (
        N_("Three archers stand in different columns of the wall, the row below the board."),
        N_(
            "Each turn, each archer picks the nearest enemy within distance D, counted as rows"
            " plus columns; of equally near ones, the leftmost."
        ),
        N_("All shoot at once, so several may pick one enemy, which counts once."),
        N_("Then the enemies step one row down. One that reaches the wall leaves the game."),
        N_("The answer is the most enemies that any placement kills."),
    )
    format = (
        Line(height=Int(3, MOST_SIDE, "N"), width=Int(3, MOST_SIDE, "M"), reach=Int(1, 10, "D")),
        DigitGrid("board", "height", "width", VALUE),
    )
    wider_limits = dict.fromkeys(("height", "width"), Int(1, MOST_TO_SOLVE)) | {
        "reach": Int(1, 10**18)
    }
    legend = (N_("The top row comes first, and 1 is an enemy."),)
    example = "3 4 2 / 1001 / 0100 / 0111"
    traps = {
        "one-target-for-all": "3 3 2 / 000 / 000 / 010",
        "only-the-last-turn": "3 3 1 / 100 / 000 / 000",
        "three-way-tie": "3 3 2 / 000 / 010 / 101",
        "range-beyond-the-board": "3 3 10 / 111 / 111 / 111",
        "archers-far-apart": "3 5 1 / 00000 / 00000 / 10101",
        "empty-rows-between": "5 3 2 / 001 / 000 / 000 / 010 / 000",
        "no-turn-to-spare": "3 9 10 / 111111111 / 000000000 / 000000000",
        "tallest": "15 3 2" + " / 111" * 15,
        "widest": "3 15 2" + " / 111111111111111" * 3,
        "last-placement": "3 15 1" + " / 000000000000111" * 3,
        "both-ends": "3 15 1" + " / 100000010000001" * 3,
        "most-enemies": "15 15 1" + " / 111111111111111" * 15,
        # A search for the nearest enemy is longest where it finds none.
        "slowest": "15 15 10 / 100000000000000" + " / 000000000000000" * 14,
        "empty": "4 5 2" + " / 00000" * 4,
    }
    score_label = N_("Kills")
    planner: Planner = _Planner()

    def __init__(self, archers: int = ARCHERS) -> None:
        self.archers = archers
        if archers != ARCHERS:
            first = _("The archers, {count} here, stand in different columns of the wall below.")
            self.rules = first.format(count=archers), *self.rules[1:]

    def solve(self, case: Case) -> int:
        return self.planner.best(case).answer

    def case_from(self, values: Values) -> Case:
        case = Case(values["board"], values["reach"], self.archers)
        if case.archers > case.width:
            cause = _(
                "the limit is one archer to a column: {archers} archers do not fit in {width}"
            )
            raise InputError(cause.format(archers=case.archers, width=case.width))
        return case

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """On a crowded wide board nearly every placement scores the same, so thin some out."""
        if case.width <= 6 or rng.random() < 0.4:
            return case
        # With a few enemies on a low board, archers must reach far to the side.
        is_low = size is Size.LARGE and rng.random() < 0.6
        rows = case.board[: rng.randint(3, 4)] if is_low else case.board
        kept = rng.choice((0.3, 0.5))
        return case._replace(
            board=tuple(bytes([cell and rng.random() < kept for cell in row]) for row in rows)
        )

    def lookalike_problem(self) -> Problem:
        return load("bricks")

    def count_pieces(self, case: Case) -> int:
        return sum(row.count(1) for row in case.board)

    @cached_property
    def situations(self) -> Sequence[Situation]:  # type: ignore[override]
        from gridsiege.problems.castle.situations import SITUATIONS

        return SITUATIONS

    @cached_property
    def catalogue(self) -> Catalogue:
        from gridsiege.problems.castle.mistakes import MISTAKES

        return Catalogue(MISTAKES, "aim", _workload, _is_unset)

    @cached_property
    def replayer(self) -> "Replayer":
        from gridsiege.problems.castle.frames import one_game, tried_moves
        from gridsiege.problems.games.replayer import GameReplayer

        return GameReplayer(self, self.planner, one_game, tried_moves)


def _workload(case: Case) -> float:
    work = comb(case.width, case.archers) * case.height**2 * case.width
    return work / (comb(MOST_SIDE, ARCHERS) * MOST_SIDE**3)


def _is_unset(case: Case, printed: int) -> bool:
    return printed <= 0
