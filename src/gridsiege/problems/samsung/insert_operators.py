"""BOJ 14888: lay operators between numbers, for the largest and the smallest result."""

from functools import partial
from random import Random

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
from gridsiege.spec import BOJ, Case, Int, Line, Mistake, Row, Situation, Size
from gridsiege.spec.case import in_lines

LIMIT = 10**9
FACTORS_OF_THE_LIMIT = (
    (100, 100, 100, 100, 10),
    (100, 100, 100, 50, 20),
    (100, 100, 80, 50, 25),
    (100, 100, 100, 40, 25),
)
LOW_STARTS = 10**9 - 1, 987_654_321, 10**8, 10**8 - 1, 10**7, 10**7 - 1, 10**6, 10**6 - 1, 10**5
"""What people take to be more than any result."""

OWN_SITUATIONS = (
    Situation(
        "at-the-limit",
        N_("every result is exactly 1,000,000,000"),
        lambda case: smallest(case) == LIMIT,
    ),
    Situation(
        "all-huge", N_("every result is above 1,000,000"), lambda case: smallest(case) > 10**6
    ),
)


def starting_at(start: float, case: Case) -> str:
    """In a tie, `min` keeps its first argument, and so the starting value."""
    return in_lines([largest(case), min(start, smallest(case))])


OWN_MISTAKES = (
    Mistake(
        "starts-as-a-float",
        N_("The starting value 1e9 is printed"),
        N_(
            "When the smallest result is exactly 1,000,000,000, it is printed with a decimal"
            " point. In Python, 1e9 is a float, and an equal result does not replace it. Start"
            " with 10**9."
        ),
        partial(starting_at, 1e9),
        "5 / 10 100 100 100 100 / 0 0 4 0",
    ),
    Mistake(
        "smallest-starts-too-low",
        N_("The smallest result starts too low"),
        N_(
            "When every result is large, the starting value of the smallest is printed instead."
            " All results may be as large as 1,000,000,000, so start there or above."
        ),
        [partial(starting_at, start) for start in LOW_STARTS],
        "5 / 10 100 100 100 100 / 0 0 4 0",
    ),
)
SHARED_MISTAKES = mistakes_for(
    "{numbers} / {cards}", lambda low, high: in_lines([int(high), int(low)])
)


class InsertOperators(Expressions):
    name, title = "insert-operators", N_("Inserting Operators")
    other_titles = ("연산자 끼어넣기",)
    judge = BOJ(14888, seconds=2)
    rules = (
        *RULES,
        N_("The answer is the largest possible result, and on a second line the smallest."),
    )
    format = (Line(count=Int(2, 11, "N")), Row("numbers", "count", Int(1, 100)), CARD_COUNTS)
    legend = (N_("The second line has the numbers. The third counts the operators +, -, * and /."),)
    limit = LIMIT
    promises = (
        N_("However the operators are laid, every value on the way is within ±1,000,000,000."),
    )
    score_label = N_("Largest, smallest")
    example = "4 / 2 9 4 3 / 0 1 1 1"
    traps = {
        "negative-division": "3 / 1 8 2 / 0 1 0 1",
        "all-results-negative": "3 / 1 5 9 / 0 2 0 0",
        "lowest-largest-result": "11 / 1" + " 100" * 10 + " / 0 10 0 0",
        "exactly-the-limit": "5 / 100 50 100 20 100 / 0 0 4 0",
        "just-below-the-limit": "5 / 99 91 37 30 100 / 0 0 4 0",
        "exactly-minus-the-limit": "6 / 1 11 100 100 100 100 / 0 1 4 0",
        "too-large-for-a-float": "5 / 99 99 99 99 1 / 0 0 3 1",
        "most-orders": "11 / 17 2 39 4 28 3 16 5 9 12 7 / 3 3 2 2",
    }
    situations, mistakes = (*OWN_SITUATIONS, *SITUATIONS), (*SHARED_MISTAKES, *OWN_MISTAKES)

    def solve(self, case: Case) -> str:
        return in_lines([largest(case), smallest(case)])

    def caption(self, low: int, high: int) -> str:
        text = _("The largest result is {largest}, and the smallest is {smallest}.")
        return text.format(largest=high, smallest=low)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """The shortest cases leave little choice of order, and only a product of large numbers
        brings every result near the limit."""
        roll = rng.random()
        if roll < 0.08 and size <= Size.MEDIUM:
            numbers = rng.sample(rng.choice(FACTORS_OF_THE_LIMIT), 5)
            if roll < 0.05:
                numbers = [rng.randint(number // 4, number) for number in numbers]
            return case.replace(numbers=numbers, cards=[0, 0, 4, 0])
        if size <= Size.MEDIUM and roll < 0.85:
            count = case.count + rng.randint(1, 2)
            numbers = rng.choices(case.numbers, k=count)
            case = case.replace(
                count=count,
                numbers=numbers,
                cards=[*case.cards[:3], count - 1 - sum(case.cards[:3])],
            )
        case = super().shaped(rng, case, size)
        if roll > 0.7:
            return case.replace(numbers=[rng.randint(1, 100) for _number in case.numbers])
        return case
