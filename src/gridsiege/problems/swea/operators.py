"""SWEA 4008: lay operator cards between numbers, for the largest and the smallest result."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from math import inf
from operator import add, floordiv, mul, sub, truediv
from random import Random
from typing import Any

from gridsiege.base.language import N_, _
from gridsiege.spec import SWEA, Case, Frame, Int, Line, Mistake, Problem, Row, Situation, Size

LIMIT = 100_000_000

Cards = tuple[int, ...]
"""How many of + - * / are left."""


def divide(value: int, number: int) -> int:
    """Towards zero, as in C and Java. Python's // would make -7 / 2 into -4."""
    return value // number if value >= 0 else -(-value // number)


Operation = Callable[[Any, int], Any]
"""On whole numbers, except in a mistake that keeps fractions."""
OPERATIONS: dict[str, Operation] = {"+": add, "-": sub, "*": mul, "/": divide}


def plays(cards: Cards) -> Iterator[tuple[str, Cards]]:
    for kind, sign in enumerate(OPERATIONS):
        if cards[kind]:
            yield sign, (*cards[:kind], cards[kind] - 1, *cards[kind + 1 :])


Result = tuple[int, str]
"""A value, and the operators that gave it."""


@lru_cache(128)
def extremes(case: Case, division: Operation = divide) -> tuple[Result, Result, int]:
    """The smallest result, the largest, and how far from 0 any value on the way gets.

    Of all the values that leave the same cards, only the smallest and the largest matter. The
    numbers are positive, so each operation keeps order: if a <= b, then a op n <= b op n. What
    lies between two values therefore stays between them, whichever cards follow.
    """
    first, farthest = (case.numbers[0], ""), 0
    operations = OPERATIONS | {"/": division}
    ends: dict[Cards, tuple[Result, Result]] = {case.cards: (first, first)}
    for number in case.numbers[1:]:
        reached: dict[Cards, list[Result]] = {}
        for cards, results in ends.items():
            for sign, left in plays(cards):
                reached.setdefault(left, []).extend(
                    (operations[sign](value, number), signs + sign) for value, signs in results
                )
        ends = {cards: (min(results), max(results)) for cards, results in reached.items()}
        farthest = max(farthest, *(abs(value) for pair in ends.values() for value, _signs in pair))
    return *ends[0, 0, 0, 0], farthest


def values_on_the_way(case: Case, signs: str) -> list[int]:
    values = [case.numbers[0]]
    for sign, number in zip(signs, case.numbers[1:], strict=True):
        values.append(OPERATIONS[sign](values[-1], number))
    return values


def worked_out(case: Case, signs: str) -> list[str]:
    """The expression, and under each number the value so far."""
    values, terms = values_on_the_way(case, signs), map("{} {}".format, signs, case.numbers[1:])
    return [f"{values[0]} {' '.join(terms)} = {values[-1]}", "  " + " > ".join(map(str, values))]


def smallest(case: Case) -> int:
    return extremes(case)[0][0]


def largest(case: Case) -> int:
    return extremes(case)[1][0]


def ends_with(division: Operation, case: Case) -> tuple[Any, Any]:
    """The smallest and the largest result, if this is how to divide."""
    (low, _signs), (high, _signs), _farthest = extremes(case, division)
    return low, high


def division_matters(other: Operation, case: Case) -> bool:
    return ends_with(other, case) != (smallest(case), largest(case))


def divides_a_negative(case: Case) -> bool:
    """Such a division is marked by minus infinity, which no later card changes."""
    return bool(
        ends_with(lambda value, number: -inf if value < 0 else value // number, case)[0] == -inf
    )


def sorted_cards_give_an_end(step: int, case: Case) -> bool:
    """These are the first and the last order that most programs try."""
    signs = "".join(map(mul, OPERATIONS, case.cards))[::step]
    return values_on_the_way(case, signs)[-1] in (smallest(case), largest(case))


def has_card(kind: int, case: Case) -> bool:
    return bool(case.cards[kind])


CARDS = {
    "plus": N_("there is a + card"),
    "minus": N_("there is a - card"),
    "times": N_("there is a * card"),
    "divide": N_("there is a / card"),
}
SITUATIONS = (
    Situation(
        "negative-division",
        N_("the largest or smallest result depends on rounding a negative quotient towards zero"),
        partial(division_matters, floordiv),
    ),
    Situation(
        "negative-is-divided",
        N_("some order of the cards divides a negative value"),
        divides_a_negative,
    ),
    Situation(
        "fraction-dropped",
        N_("the largest or smallest result depends on dropping the fraction of a division"),
        partial(division_matters, truediv),
    ),
    Situation(
        "all-negative", N_("every possible result is negative"), lambda case: largest(case) < 0
    ),
    Situation(
        "all-far-from-zero",
        N_("every result is above 999, or every one is below -999"),
        lambda case: smallest(case) > 999 or largest(case) < -999,
    ),
    Situation(
        "some-negative", N_("the smallest result is negative"), lambda case: smallest(case) < 0
    ),
    Situation(
        "all-positive", N_("every possible result is positive"), lambda case: smallest(case) > 0
    ),
    Situation(
        "one-kind",
        N_("all cards are alike, so there is only one way to lay them"),
        lambda case: max(case.cards) == case.count - 1,
    ),
    Situation(
        "first-order",
        N_("laying the cards in the order +, -, *, / gives the largest or smallest result"),
        partial(sorted_cards_give_an_end, 1),
    ),
    Situation(
        "last-order",
        N_("laying the cards in the order /, *, -, + gives the largest or smallest result"),
        partial(sorted_cards_give_an_end, -1),
    ),
    *(
        Situation(f"{name}-card", text, partial(has_card, kind))
        for kind, (name, text) in enumerate(CARDS.items())
    ),
)


def dividing_by(division: Operation, case: Case, whole: Callable[[Any], int] = int) -> int:
    low, high = ends_with(division, case)
    return whole(high) - whole(low)


def with_cards_read_as(order: tuple[int, ...], case: Case) -> int:
    return dividing_by(divide, case.replace(cards=tuple(case.cards[kind] for kind in order)))


def with_endless_cards(case: Case, even_missing_ones: bool = False) -> int:
    kinds = zip(OPERATIONS.values(), case.cards, strict=True)
    usable = [operation for operation, count in kinds if count or even_missing_ones]
    low = high = case.numbers[0]
    for number in case.numbers[1:]:
        low, high = (
            min(one(low, number) for one in usable),
            max(one(high, number) for one in usable),
        )
    return int(high - low)


MISTAKES = (
    Mistake(
        "floor-division",
        N_("Negative values are divided wrongly"),
        N_(
            "A negative quotient is not cut towards zero: -7 / 2 must be -3, and -6 / 2 too."
            " Python's // rounds down, and adding 1 to it spoils exact quotients. Write int(a /"
            " b)."
        ),
        [
            partial(dividing_by, floordiv),
            partial(dividing_by, lambda value, number: value // number + (value < 0)),
        ],
        ["3 / 0 1 0 1 / 1 2 2", "3 / 0 1 0 1 / 1 2 1"],
    ),
    Mistake(
        "fraction-not-dropped",
        N_("A division does not drop its fraction"),
        N_(
            "A quotient is rounded to the nearest number, or keeps its fraction until the end."
            " Drop the fraction at every division."
        ),
        [
            partial(dividing_by, truediv),
            lambda case: int(-sub(*ends_with(truediv, case))),
            partial(dividing_by, lambda value, number: round(value / number)),
        ],
        ["3 / 0 1 0 1 / 1 2 1", "3 / 1 0 0 1 / 2 1 2"],
    ),
    Mistake(
        "starts-near-zero",
        N_("The largest or smallest starts at 0"),
        N_(
            "The starting value of the largest or smallest result, 0 or -1, can beat every real"
            " one. All results may be negative, or all positive: start beyond ±100,000,000."
        ),
        [
            lambda case: max(largest(case), 0) - smallest(case),
            lambda case: max(largest(case), -1) - smallest(case),
            lambda case: largest(case) - min(smallest(case), 0),
            lambda case: max(largest(case), 0) - min(smallest(case), 0),
        ],
        ["3 / 0 2 0 0 / 1 1 2", "3 / 2 0 0 0 / 1 1 1"],
    ),
    Mistake(
        "signs-lost",
        N_("The difference ignores signs"),
        N_(
            "The answer is made from the absolute values of the largest and the smallest result."
            " Subtract the two as they are."
        ),
        [
            partial(dividing_by, divide, whole=abs),
            lambda case: abs(dividing_by(divide, case, abs)),
            lambda case: abs(largest(case)) + abs(smallest(case)),
        ],
        ["3 / 1 1 0 0 / 1 1 3", "3 / 2 0 0 0 / 1 1 1"],
    ),
    Mistake(
        "operators-swapped",
        N_("Two operators are swapped"),
        N_(
            "The cards of one operator act as another. The input counts them in the order +, -,"
            " *, /."
        ),
        [
            partial(with_cards_read_as, order)
            for order in ((0, 1, 3, 2), (1, 0, 2, 3), (0, 2, 1, 3))
        ],
        "3 / 1 0 1 0 / 1 2 1",
    ),
    Mistake(
        "cards-never-run-out",
        N_("Cards never run out"),
        N_(
            "An operator is used more often than it has cards. Take a card before going deeper,"
            " put it back afterwards, and skip a kind with none left."
        ),
        [with_endless_cards, partial(with_endless_cards, even_missing_ones=True)],
        "3 / 1 1 0 0 / 1 1 1",
    ),
)


class Operators(Problem):
    name, title = "operators", N_("Making Numbers")
    judge = SWEA(4008, seconds=5, python_seconds=10)
    rules = (
        N_("N numbers stand in a fixed order. You have N - 1 cards, each with +, -, * or /."),
        N_("Lay one card in each gap. The expression is worked out from left to right."),
        N_("Division drops the fraction, towards zero: -7 / 2 is -3."),
        N_("The answer is the largest possible result minus the smallest."),
    )
    format = (
        Line(count=Int(3, 12, "N")),
        Row("cards", 4, Int(0, "count - 1"), total="count - 1"),
        Row("numbers", "count", Int(1, 9)),
    )
    legend = (N_("The second line counts the cards of +, -, * and /. The third has the numbers."),)
    promises = (N_("However the cards are laid, every value on the way is within ±100,000,000."),)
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
    situations, mistakes = SITUATIONS, MISTAKES

    def solve(self, case: Case) -> int:
        return largest(case) - smallest(case)

    def broken_promise(self, case: Case) -> str | None:
        if (farthest := extremes(case)[2]) > LIMIT:
            return _("a value on the way gets {value:,} away from 0").format(value=farthest)
        return None

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Cards of one kind leave no choice, and * 1 is the same as / 1."""
        if rng.random() < 0.25:
            return case
        signs = rng.choices(list(OPERATIONS), k=case.count - 1)
        return case.replace(
            cards=[signs.count(sign) for sign in OPERATIONS],
            numbers=[rng.randint(1, 9) for _number in case.numbers],
        )

    def steps(self, case: Case) -> Iterator[Frame]:
        (low, low_signs), (high, high_signs), _farthest = extremes(case)
        caption = _("The largest result is {largest} and the smallest {smallest}: {answer} apart.")
        yield Frame(
            caption.format(largest=high, smallest=low, answer=high - low),
            lines=[*worked_out(case, high_signs), "", *worked_out(case, low_signs)],
            situations=[one.id for one in SITUATIONS if one.holds(case)],
        )
