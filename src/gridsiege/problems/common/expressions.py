"""The extreme results of operators laid between numbers: `operators` and `insert-operators`."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from math import inf
from operator import add, floordiv, mul, sub, truediv
from random import Random
from typing import Any

from gridsiege.base.language import N_, _
from gridsiege.spec import Case, Frame, Int, Mistake, Problem, Row, Situation, Size
from gridsiege.spec.case import Answer
from gridsiege.spec.derived import answer_of

Cards = tuple[int, ...]
"""How many of + - * / are left. A card is one operator that is yet to be laid."""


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


def worked_out(case: Case, signs: str, laid: int) -> list[str]:
    """The expression with its first operators laid, and below it the values so far."""
    values = values_on_the_way(case, signs)[: laid + 1]
    terms = map("{} {}".format, signs[:laid].ljust(len(signs), "_"), case.numbers[1:])
    result = f" = {values[-1]}" if laid == len(signs) else ""
    return [f"{values[0]} {' '.join(terms)}{result}", "  " + " -> ".join(map(str, values))]


def smallest(case: Case) -> int:
    return extremes(case)[0][0]


def largest(case: Case) -> int:
    return extremes(case)[1][0]


Ends = tuple[Any, Any]
"""The smallest and the largest result."""


def ends_with(division: Operation, case: Case) -> Ends:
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
    "plus": N_("there is a + operator"),
    "minus": N_("there is a - operator"),
    "times": N_("there is a * operator"),
    "divide": N_("there is a / operator"),
}
SITUATIONS = (
    Situation(
        "negative-division",
        N_("the largest or smallest result depends on rounding a negative quotient towards zero"),
        partial(division_matters, floordiv),
    ),
    Situation(
        "negative-is-divided",
        N_("some order of the operators divides a negative value"),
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
        N_("all operators are alike, so there is only one way to lay them"),
        lambda case: max(case.cards) == case.count - 1,
    ),
    Situation(
        "mixed-precedence",
        N_("there is a + or - operator, and also a * or /"),
        lambda case: any(case.cards[:2]) and any(case.cards[2:]),
    ),
    Situation(
        "first-order",
        N_("laying the operators in the order +, -, *, / gives the largest or smallest result"),
        partial(sorted_cards_give_an_end, 1),
    ),
    Situation(
        "last-order",
        N_("laying the operators in the order /, *, -, + gives the largest or smallest result"),
        partial(sorted_cards_give_an_end, -1),
    ),
    *(
        Situation(f"{name}-card", text, partial(has_card, kind))
        for kind, (name, text) in enumerate(CARDS.items())
    ),
)


def with_cards_read_as(order: tuple[int, ...], case: Case) -> Ends:
    return ends_with(divide, case.replace(cards=tuple(case.cards[kind] for kind in order)))


def with_endless_cards(case: Case, even_missing_ones: bool = False) -> Ends:
    kinds = zip(OPERATIONS.values(), case.cards, strict=True)
    usable = [operation for operation, count in kinds if count or even_missing_ones]
    low = high = case.numbers[0]
    for number in case.numbers[1:]:
        low, high = (
            min(one(low, number) for one in usable),
            max(one(high, number) for one in usable),
        )
    return low, high


def mistakes_for(layout: str, *answers: Callable[[Any, Any], Answer]) -> tuple[Mistake, ...]:
    """For a twin whose input has `{cards}` and `{numbers}` in this `layout`. Each of `answers`
    makes its answer from the `Ends`, and they differ only in when they drop a fraction."""

    def solve(
        answer: Callable[[Any, Any], Answer], ends_of: Callable[[Case], Ends], case: Case
    ) -> Answer:
        return answer(*ends_of(case))

    def forms(*finders: Callable[[Case], Ends]) -> list[Callable[[Case], Answer]]:
        return [partial(solve, answers[0], one) for one in finders]

    def example(cards: str, numbers: str) -> str:
        return "3 / " + layout.format(cards=cards, numbers=numbers)

    return (
        Mistake(
            "floor-division",
            N_("Negative values are divided wrongly"),
            N_(
                "A negative quotient is not cut towards zero: -7 / 2 must be -3, and -6 / 2 too."
                " Python's // rounds down, and adding 1 to it spoils exact quotients. Write int(a"
                " / b)."
            ),
            forms(
                partial(ends_with, floordiv),
                partial(ends_with, lambda value, number: value // number + (value < 0)),
            ),
            [example("0 1 0 1", "1 2 2"), example("0 1 0 1", "1 2 1")],
        ),
        Mistake(
            "fraction-not-dropped",
            N_("A division does not drop its fraction"),
            N_(
                "A quotient is rounded to the nearest number, or keeps its fraction until the"
                " end. Drop the fraction at every division."
            ),
            [partial(solve, answer, partial(ends_with, truediv)) for answer in answers]
            + forms(partial(ends_with, lambda value, number: round(value / number))),
            [example("0 1 0 1", "1 2 1"), example("1 0 0 1", "2 1 2")],
        ),
        Mistake(
            "starts-near-zero",
            N_("The largest or smallest starts at 0"),
            N_(
                "The starting value of the largest or smallest result, 0 or -1, can beat every"
                " real one. All results may be negative, or all positive: start beyond the"
                " promised range."
            ),
            forms(
                lambda case: (smallest(case), max(largest(case), 0)),
                lambda case: (smallest(case), max(largest(case), -1)),
                lambda case: (min(smallest(case), 0), largest(case)),
                lambda case: (min(smallest(case), 0), max(largest(case), 0)),
            ),
            [example("0 2 0 0", "1 1 2"), example("2 0 0 0", "1 1 1")],
        ),
        Mistake(
            "operators-swapped",
            N_("Two operators are swapped"),
            N_(
                "The count of one operator is used for another. The input counts them in the"
                " order +, -, *, /."
            ),
            forms(
                *(
                    partial(with_cards_read_as, order)
                    for order in ((0, 1, 3, 2), (1, 0, 2, 3), (0, 2, 1, 3))
                )
            ),
            example("1 0 1 0", "1 2 1"),
        ),
        Mistake(
            "cards-never-run-out",
            N_("Operators never run out"),
            N_(
                "An operator is used more often than it is given. Lower its count before going"
                " deeper, raise it again afterwards, and skip a kind with none left."
            ),
            forms(with_endless_cards, partial(with_endless_cards, even_missing_ones=True)),
            example("1 1 0 0", "1 1 1"),
        ),
    )


CARD_COUNTS = Row("cards", 4, Int(0, "count - 1"), total="count - 1")
RULES = (
    N_("N numbers stand in a fixed order. You have N - 1 operators, each +, -, * or /."),
    N_("Lay one operator in each gap. The expression is worked out from left to right."),
    N_("Division drops the fraction, towards zero: -7 / 2 is -3."),
)


class Expressions(Problem):
    """What the twins share. Each has `count` `numbers`, and the `cards` to lay between them."""

    limit: int
    """How far from 0 a value on the way may get."""

    def caption(self, low: int, high: int) -> str:
        """How the answer follows from the smallest and the largest result."""
        raise NotImplementedError

    def broken_promise(self, case: Case) -> str | None:
        if (farthest := extremes(case)[2]) > self.limit:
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
        caption = _("Lay one of these operators in each gap: {signs}.")
        caption = caption.format(signs=" ".join("".join(map(mul, OPERATIONS, case.cards))))
        yield Frame(caption, lines=[" _ ".join(map(str, case.numbers))])
        lines: list[str] = []
        for signs, text in (
            (high_signs, _("For the largest result, lay {sign} next: {sum}.")),
            (low_signs, _("For the smallest result, lay {sign} next: {sum}.")),
        ):
            values = values_on_the_way(case, signs)
            for done, sign in enumerate(signs, 1):
                before, number = values[done - 1], case.numbers[done]
                caption = text.format(sign=sign, sum=f"{before} {sign} {number} = {values[done]}")
                if sign == "/" and before % number:
                    caption += " " + _("The fraction is dropped, towards zero.")
                yield Frame(caption, lines=[*lines, *worked_out(case, signs, done)])
            lines += [*worked_out(case, signs, len(signs)), ""]
        yield Frame(
            self.caption(low, high),
            lines=lines[:-1],
            score=", ".join(answer_of(self, case).split()),
            situations=[one.id for one in self.situations if one.holds(case)],
        )
