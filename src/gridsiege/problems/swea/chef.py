"""SWEA 4012: split the ingredients into two equal dishes whose tastes are as close as can be."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations, pairwise
from random import Random

from gridsiege.base.language import N_, _
from gridsiege.spec import (
    SWEA,
    Case,
    Frame,
    Grid,
    Int,
    Line,
    Mistake,
    Piece,
    Problem,
    Situation,
    Size,
    Tile,
)

MOST_SYNERGY = 20_000

Dish = tuple[int, ...]


def taste(case: Case, dish: Sequence[int]) -> int:
    return sum(case.synergy[one][other] for one in dish for other in dish)


def difference(case: Case, first: Sequence[int], second: Sequence[int]) -> int:
    return abs(taste(case, first) - taste(case, second))


def splits(case: Case) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
    """Every way to put half of the ingredients into each dish."""
    ingredients = range(case.count)
    for first in combinations(ingredients, case.count // 2):
        yield first, [one for one in ingredients if one not in first]


def weights_of(case: Case) -> list[int]:
    """Each ingredient's row and column, added up."""
    rows, columns = case.synergy, zip(*case.synergy, strict=True)
    return [sum(row) + sum(column) for row, column in zip(rows, columns, strict=True)]


def leads(case: Case) -> list[int]:
    """A's taste minus B's for each of the `splits` that has the first ingredient in A.

    The weights of dish A hold each pair within A twice, and each pair across the dishes once. Take
    the whole table away, and A's taste minus B's is left. So a split costs one short sum.
    """
    first, *others = weights_of(case)
    wanted = sum(map(sum, case.synergy)) - first
    return [total - wanted for total in map(sum, combinations(others, case.count // 2 - 1))]


def least_difference(case: Case) -> int:
    """Swapping the dishes changes nothing, so the first ingredient may stay in A."""
    return min(map(abs, leads(case)))


@lru_cache(128)
def best_splits(case: Case) -> dict[Dish, int]:
    """Dish A of each, with its lead."""
    least, others = least_difference(case), combinations(range(1, case.count), case.count // 2 - 1)
    pairs = zip(others, leads(case), strict=True)
    return {(0, *more): lead for more, lead in pairs if abs(lead) == least}


def with_the_rest(case: Case, dish: Dish) -> tuple[Dish, Dish]:
    return dish, tuple(one for one in range(case.count) if one not in dish)


def mirrored(row_of: Callable[[int, int], int], case: Case) -> Case:
    """A symmetric table, made of the half above the diagonal for `min`, or below it for `max`."""
    everyone = range(case.count)
    rows = (
        tuple(case.synergy[row_of(i, j)][i + j - row_of(i, j)] for j in everyone) for i in everyone
    )
    return case.replace(synergy=tuple(rows))


def of_any_sizes(case: Case) -> int:
    """The least difference, if a dish may have any number of ingredients from 1 up."""
    first, *others = weights_of(case)
    found = [first - sum(map(sum, case.synergy))]
    for weight in others:
        found += [lead + weight for lead in found]
    return min(map(abs, found[:-1]))


def need(id: str, text: str, has: Callable[[Dish], object]) -> Situation:
    """Of the dish with the first ingredient, in every best split."""
    return Situation(id, text, lambda case: all(map(has, best_splits(case))))


def is_above(bound: int, case: Case) -> bool:
    return least_difference(case) > bound


STARTING_VALUES = {
    99_999: N_("even the closest tastes differ by more than 99,999"),
    20_000: N_("even the closest tastes differ by more than 20,000"),
    999: N_("even the closest tastes differ by more than 999"),
}
"""What people take to be more than any answer."""

SITUATIONS = (
    *(
        Situation(f"above-{bound}", text, partial(is_above, bound))
        for bound, text in STARTING_VALUES.items()
    ),
    Situation(
        "equal-tastes",
        N_("the two dishes can taste exactly the same"),
        lambda case: not least_difference(case),
    ),
    Situation(
        "uneven-is-closer",
        N_("dishes of unequal sizes would come closer in taste"),
        lambda case: of_any_sizes(case) < least_difference(case),
    ),
    need(
        "first-half",
        N_("the only best split is the first half against the second"),
        lambda dish: dish[-1] == len(dish) - 1,
    ),
    need(
        "first-with-last",
        N_("the first and the last ingredient must share a dish"),
        lambda dish: dish[-1] == 2 * len(dish) - 1,
    ),
    need("first-two-together", N_("ingredients 1 and 2 must share a dish"), lambda dish: 1 in dish),
    need(
        "first-two-apart",
        N_("ingredients 1 and 2 must go into different dishes"),
        lambda dish: 1 not in dish,
    ),
    Situation(
        "first-dish-weaker",
        N_("every best split gives the dish with ingredient 1 the lower taste"),
        lambda case: max(best_splits(case).values()) < 0,
    ),
    Situation(
        "first-dish-stronger",
        N_("every best split gives the dish with ingredient 1 the higher taste"),
        lambda case: min(best_splits(case).values()) > 0,
    ),
    Situation(
        "not-symmetric",
        N_("S[i][j] differs from S[j][i] somewhere"),
        lambda case: case.synergy != tuple(zip(*case.synergy, strict=True)),
    ),
)


def from_one_half(row_of: Callable[[int, int], int], times: int, case: Case) -> int:
    return least_difference(mirrored(row_of, case)) * times // 2


def counting_only(pairs: Callable[[Sequence[int]], Iterable[tuple[int, int]]], case: Case) -> int:
    def part_of_taste(dish: Sequence[int]) -> int:
        return sum(case.synergy[i][j] + case.synergy[j][i] for i, j in pairs(dish))

    return min(abs(part_of_taste(first) - part_of_taste(second)) for first, second in splits(case))


def of_consecutive_ingredients(case: Case) -> int:
    half = case.count // 2
    dishes = (tuple(range(start, start + half)) for start in range(half))
    return min(difference(case, *with_the_rest(case, dish)) for dish in dishes)


MISTAKES = (
    Mistake(
        "one-way-synergy",
        N_("Only half of the table is read"),
        N_(
            "Of S[i][j] and S[j][i], only one is used. They may differ, so add both for every"
            " pair in a dish."
        ),
        [partial(from_one_half, row_of, times) for row_of in (min, max) for times in (1, 2)],
        "4 / 0 1 1 1 / 1 0 1 1 / 1 1 0 2 / 2 2 1 0",
    ),
    Mistake(
        "counted-twice",
        N_("Every synergy counts twice"),
        N_(
            "The answer is twice the right one. Often S[i][j] + S[j][i] is added for both orders"
            " of a pair: let j start after i."
        ),
        lambda case: 2 * least_difference(case),
        "4 / 0 1 1 1 / 1 0 1 1 / 1 1 0 2 / 2 2 1 0",
    ),
    Mistake(
        "some-pairs-only",
        N_("Some pairs in a dish are left out"),
        N_(
            "Only ingredients that stand next to each other in a dish add to its taste. Every"
            " pair in it counts, which takes two nested loops."
        ),
        [
            partial(counting_only, pairs)
            for pairs in (
                pairwise,
                lambda dish: [(dish[0], dish[1])],
                lambda dish: zip(dish[::2], dish[1::2], strict=False),
            )
        ],
        "6 / 0 1 1 1 1 1 / 1 0 1 1 1 1 / 1 1 0 1 1 1 / 1 1 1 0 1 1 / 1 1 2 1 0 2 / 1 1 2 1 1 0",
    ),
    Mistake(
        "unequal-dishes",
        N_("The dishes may differ in size"),
        N_("Splits with more ingredients in one dish are counted too. Each dish has exactly N/2."),
        of_any_sizes,
        "4 / 0 1 1 1 / 8 0 1 1 / 8 1 0 1 / 8 1 1 0",
    ),
    Mistake(
        "signed-difference",
        N_("The difference keeps its sign"),
        N_(
            "The least of one taste minus the other is taken, negative values included. Take the"
            " absolute value before comparing."
        ),
        [
            lambda case: -max(map(abs, leads(case))),
            lambda case: min(leads(case)),
            lambda case: -max(leads(case)),
        ],
        ["4 / 0 1 1 1 / 1 0 1 1 / 1 1 0 1 / 1 2 1 0", "4 / 0 1 1 1 / 1 0 1 1 / 1 1 0 1 / 2 1 1 0"],
    ),
    Mistake(
        "consecutive-only",
        N_("Only consecutive ingredients make a dish"),
        N_(
            "Only splits in which one dish has consecutive numbers are tried. Any N/2 ingredients"
            " can make a dish, so try every combination."
        ),
        of_consecutive_ingredients,
        "4 / 0 1 1 1 / 2 0 1 1 / 1 2 0 1 / 1 1 1 0",
    ),
)


def one_strong_ingredient(count: int) -> str:
    """A case in which the first ingredient goes as well as can be with every other."""
    rows = (" / 20000" + " 1" * row + " 0" + " 1" * (count - 2 - row) for row in range(count - 1))
    return f"{count} / 0" + " 20000" * (count - 1) + "".join(rows)


class Chef(Problem):
    name, title = "chef", N_("The Chef")
    judge = SWEA(4012, seconds=5, python_seconds=10)
    rules = (
        N_("Split N ingredients into two dishes, with N/2 in each."),
        N_(
            "A dish's taste is the sum of S[i][j] over all its ingredients i and j. Both S[i][j]"
            " and S[j][i] count, and they may differ."
        ),
        N_("The answer is the least difference between the two tastes."),
    )
    format = (
        Line(count=Int(4, 16, "N", step=2)),
        Grid("synergy", "count", "count", Int(1, MOST_SYNERGY), diagonal=0),
    )
    legend = (N_("Row i, column j holds the synergy S[i][j]."),)
    example = "4 / 0 7 2 9 / 1 0 6 3 / 8 5 0 2 / 4 4 1 0"
    traps = {
        "one-way-only": "4 / 0 1 1 1 / 9 0 1 1 / 9 1 0 1 / 9 1 1 0",
        "the-first-split": "4 / 0 1 9 9 / 1 0 1 1 / 9 1 0 1 / 9 1 1 0",
        "the-last-split": "4 / 0 9 9 1 / 9 0 1 1 / 9 1 0 1 / 1 1 1 0",
        "wide-gap": one_strong_ingredient(8),
        "widest-gap": one_strong_ingredient(16),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Difference")

    def solve(self, case: Case) -> int:
        return min(difference(case, *dishes) for dishes in splits(case))

    def answer_quickly(self, case: Case) -> int:
        return least_difference(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Among many alike, some split nearly always ties. A few strong ingredients prevent it."""
        if rng.random() < 0.4:
            return case
        most, everyone = rng.choice((9, 100, MOST_SYNERGY)), range(case.count)
        limits = [max(2, int(most * rng.random() ** 4)) for _one in everyone]
        limits[rng.choice(everyone)] = most
        table = [
            [rng.randint(1, max(limits[i], limits[j])) * (i != j) for j in everyone]
            for i in everyone
        ]
        case = case.replace(synergy=table)
        return mirrored(min, case) if rng.random() < 0.3 else case

    def steps(self, case: Case) -> Iterator[Frame]:
        grounds = Piece(_("dish A"), ":", colour="yellow"), Piece(_("dish B"), "~", colour="blue")
        tiles = {
            (i, j): Tile(value)
            for i, row in enumerate(case.synergy, 1)
            for j, value in enumerate(row, 1)
            if i != j
        }
        lines, text = [], _("{dish}: ingredients {numbers}, taste {taste}")
        dishes = with_the_rest(case, min(best_splits(case)))
        for ground, dish in zip(grounds, dishes, strict=True):
            for i, j in combinations(dish, 2):
                for cell in (i + 1, j + 1), (j + 1, i + 1):
                    tiles[cell] = tiles[cell]._replace(ground=ground)
            numbers = " ".join(str(one + 1) for one in dish)
            lines.append(text.format(dish=ground.name, numbers=numbers, taste=taste(case, dish)))
        gap, numbered = self.answer_quickly(case), range(1, case.count + 1)
        caption = _("These two tastes differ by {gap}, and no split comes closer.").format(gap=gap)
        yield Frame(
            caption,
            tiles,
            (numbered, numbered),
            lines=lines,
            score=gap,
            situations=[one.id for one in SITUATIONS if one.holds(case)],
        )
