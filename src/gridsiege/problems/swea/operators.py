"""SWEA 4008: lay operators between numbers, for the widest gap between two results."""

from gridsiege.base.language import N_, _
from gridsiege.problems.common.expressions import (
    CARD_COUNTS,
    RULES,
    SITUATIONS,
    Expressions,
    largest,
    mistakes_for,
    smallest,
)
from gridsiege.spec import SWEA, Case, Int, Line, Mistake, Row

SIGNS_LOST = Mistake(
    "signs-lost",
    N_("The difference ignores signs"),
    N_(
        "The answer is made from the absolute values of the largest and the smallest result."
        " Subtract the two as they are."
    ),
    [
        lambda case: abs(largest(case)) - abs(smallest(case)),
        lambda case: abs(abs(largest(case)) - abs(smallest(case))),
        lambda case: abs(largest(case)) + abs(smallest(case)),
    ],
    ["3 / 1 1 0 0 / 1 1 3", "3 / 2 0 0 0 / 1 1 1"],
)
SHARED_MISTAKES = mistakes_for(
    "{cards} / {numbers}", lambda low, high: int(high) - int(low), lambda low, high: int(high - low)
)


class Operators(Expressions):
    name, title = "operators", N_("Making Numbers")
    judge = SWEA(4008, seconds=5, python_seconds=10)
    rules = (*RULES, N_("The answer is the largest possible result minus the smallest."))
    format = (Line(count=Int(3, 12, "N")), CARD_COUNTS, Row("numbers", "count", Int(1, 9)))
    legend = (N_("The second line counts the operators +, -, * and /. The third has the numbers."),)
    limit = 100_000_000
    promises = (
        N_("However the operators are laid, every value on the way is within ±100,000,000."),
    )
    score_label = N_("Difference")
    example = "4 / 0 1 1 1 / 2 9 4 3"
    traps = {
        "negative-division": "3 / 0 1 0 1 / 1 8 2",
        "all-results-negative": "3 / 0 2 0 0 / 1 5 9",
        "all-results-positive": "3 / 1 0 1 0 / 2 3 4",
        "far-above-zero": "10 / 1 0 8 0 / 1 1 9 9 9 9 9 9 9 9",
        "only-a-huge-result": "9 / 0 0 8 0 / 2 9 9 9 9 9 9 9 9",
        "too-large-for-a-float": "9 / 0 0 7 1 / 9 9 9 9 9 9 9 9 1",
        "most-orders": "12 / 3 3 3 2 / 7 2 9 4 8 3 6 5 9 2 7 3",
    }
    situations, mistakes = SITUATIONS, (*SHARED_MISTAKES, SIGNS_LOST)

    def solve(self, case: Case) -> int:
        return largest(case) - smallest(case)

    def caption(self, low: int, high: int) -> str:
        text = _("The largest result is {largest} and the smallest {smallest}: {answer} apart.")
        return text.format(largest=high, smallest=low, answer=high - low)
