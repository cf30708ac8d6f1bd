"""BOJ 15686: keep M chicken shops open, so that the houses are as near to them as can be."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import accumulate, combinations, pairwise, product
from random import Random

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import Cell, beside, cells_of, distances
from gridsiege.problems.common.mazes import grid_of, written
from gridsiege.problems.common.nearest import straight_distance
from gridsiege.spec import (
    BOJ,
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
from gridsiege.spec.situation import changes_to, needs_of

EMPTY, HOUSE, SHOP = 0, 1, 2
MOST_SHOPS = 13

HOUSE_PIECE = Piece(N_("house"), "H", "square", "blue")
OPEN_SHOP = Piece(N_("open shop"), "C", "circle", "red")
CLOSED_SHOP = Piece(N_("closed shop"), "x", "diamond", "grey")

Choice = Sequence[Cell]
"""The shops that stay open, in reading order."""
Ways = dict[Cell, list[int]]
"""Each shop's distance to each house."""


def cells_with(kind: int, case: Case) -> list[Cell]:
    return [cell for cell, there in cells_of(case.city).items() if there == kind]


@lru_cache(128)
def ways_of(case: Case) -> Ways:
    houses = cells_with(HOUSE, case)
    return {
        shop: [straight_distance(shop, house) for house in houses]
        for shop in cells_with(SHOP, case)
    }


def nearest(ways: Ways, choice: Iterable[Cell]) -> Iterator[int]:
    """Each house's distance to its nearest open shop."""
    return map(min, zip(*(ways[shop] for shop in choice), strict=True))


def total(ways: Ways, choice: Iterable[Cell]) -> int:
    return sum(nearest(ways, choice))


@lru_cache(128)
def totals(case: Case) -> dict[Choice, int]:
    """One more open shop never makes a way longer, so exactly M stay open."""
    ways = ways_of(case)
    return {choice: total(ways, choice) for choice in combinations(ways, case.kept)}


def least_total(case: Case) -> int:
    return min(totals(case).values())


@lru_cache(128)
def best_choices(case: Case) -> list[Choice]:
    least = least_total(case)
    return [choice for choice, found in totals(case).items() if found == least]


def with_all_open(case: Case) -> int:
    return total(ways_of(case), ways_of(case))


def with_fewer(case: Case) -> int | None:
    return least_total(case.replace(kept=case.kept - 1)) if case.kept > 1 else None


def is_consecutive(case: Case, choice: Choice) -> bool:
    shops = list(ways_of(case))
    return shops.index(choice[-1]) - shops.index(choice[0]) < len(choice)


def goes_back_left(case: Case, choice: Choice) -> bool:
    return any(later[1] < one[1] for one, later in pairwise(choice))


def has_shop(place: int, case: Case, choice: Choice) -> bool:
    return list(ways_of(case))[place] in choice


def has_a_tie(case: Case, choice: Choice) -> bool:
    houses = zip(*(ways_of(case)[shop] for shop in choice), strict=True)
    return any(ways.count(min(ways)) > 1 for ways in houses)


def opening_one_by_one(step: int, case: Case) -> int:
    """Here and below, `step` is 1 if the first shop wins a tie, and -1 if the last does."""
    ways, chosen = ways_of(case), list[Cell]()
    for _shop in range(case.kept):
        chosen.append(min(list(ways)[::step], key=lambda shop: total(ways, [*chosen, shop])))
    return total(ways, chosen)


def closing_one_by_one(step: int, case: Case) -> int:
    ways = ways_of(case)
    left = list(ways)[::step]
    while len(left) > case.kept:
        left.remove(min(left, key=lambda shop: total(ways, set(left) - {shop})))
    return total(ways, left)


def by_own_total(step: int, case: Case) -> int:
    ways = ways_of(case)
    return total(ways, sorted(list(ways)[::step], key=lambda shop: sum(ways[shop]))[: case.kept])


def by_customers(step: int, case: Case) -> int:
    """The shops stay open that are nearest to the most houses."""
    ways = ways_of(case)
    least = list(nearest(ways, ways))
    ranked = sorted(list(ways)[::step], key=lambda shop: -sum(map(int.__eq__, ways[shop], least)))
    return total(ways, ranked[: case.kept])


GREEDY_WAYS = [
    partial(method, step)
    for method in (by_own_total, opening_one_by_one, closing_one_by_one, by_customers)
    for step in (1, -1)
]


def misleads(method: Callable[[int, Case], int], case: Case) -> bool:
    return max(method(1, case), method(-1, case)) > least_total(case)


need, change = needs_of(best_choices), changes_to(least_total)

SITUATIONS = (
    Situation(
        "most-shops", N_("there are 13 shops"), lambda case: len(ways_of(case)) == MOST_SHOPS
    ),
    Situation(
        "no-choice", N_("there are exactly M shops"), lambda case: len(ways_of(case)) == case.kept
    ),
    Situation(
        "one-by-one-fails",
        N_("opening the most useful shop, one at a time, can miss the best choice"),
        partial(misleads, opening_one_by_one),
    ),
    Situation(
        "central-shops-fail",
        N_("the M shops that are best on their own can miss the best choice"),
        partial(misleads, by_own_total),
    ),
    need(
        "back-to-the-left",
        N_("every best choice has a shop that is below another and to its left"),
        goes_back_left,
    ),
    need(
        "not-consecutive",
        N_("every best choice closes a shop that comes between two open ones in reading order"),
        lambda case, choice: not is_consecutive(case, choice),
    ),
    need(
        "same-row",
        N_("every best choice has two shops in one row"),
        lambda case, choice: len(dict(choice)) < len(choice),
    ),
    need(
        "first-shop-closed",
        N_("the first shop in reading order must close"),
        lambda case, choice: not has_shop(0, case, choice),
    ),
    need(
        "last-shop-closed",
        N_("the last shop in reading order must close"),
        lambda case, choice: not has_shop(-1, case, choice),
    ),
    need(
        "last-shop-open", N_("the last shop in reading order must stay open"), partial(has_shop, -1)
    ),
    need(
        "first-shop-open",
        N_("the first shop in reading order must stay open"),
        partial(has_shop, 0),
    ),
    need(
        "far-house",
        N_("every best choice leaves a house more than N away from its nearest shop"),
        lambda case, choice: max(nearest(ways_of(case), choice)) > case.side,
    ),
    need("two-equally-near", N_("every best choice gives some house two nearest shops"), has_a_tie),
    change("closing-costs", N_("keeping all shops open would give a smaller total"), with_all_open),
    Situation(
        "fewer-suffice",
        N_("fewer than M shops give the same total"),
        lambda case: with_fewer(case) == least_total(case),
    ),
    Situation(
        "several-needed",
        N_("no single shop gives the least total"),
        lambda case: by_own_total(1, case.replace(kept=1)) > least_total(case),
    ),
    Situation(
        "many-houses",
        N_("there are more than N houses"),
        lambda case: len(cells_with(HOUSE, case)) > case.side,
    ),
)


def trying_only(is_tried: Callable[[Case, Choice], bool], case: Case) -> int | None:
    return min((found for one, found in totals(case).items() if is_tried(case, one)), default=None)


def never_resetting(case: Case) -> int:
    """Each house starts from the distance of the one before it."""
    return min(sum(accumulate(nearest(ways_of(case), choice), min)) for choice in totals(case))


def starting_at(start: Callable[[int], int], case: Case) -> int:
    """No house seems farther from a shop than the `start` for this side."""
    most = start(case.side)
    return min(sum(min(way, most) for way in nearest(ways_of(case), one)) for one in totals(case))


def walking_round_houses(case: Case) -> int | None:
    """A way may end at a house, but not pass it."""
    houses, ways = cells_with(HOUSE, case), {}
    streets = cells_of(case.city).keys() - houses
    unreachable = len(houses) * case.side**2
    for shop in ways_of(case):
        steps = distances([shop], streets)
        doors = ([steps[near] + 1 for near in beside(house) if near in steps] for house in houses)
        ways[shop] = [min(found, default=unreachable) for found in doors]
    least = min(total(ways, choice) for choice in totals(case))
    return least if least < unreachable else None


MISTAKES = (
    Mistake(
        "greedy-shops",
        N_("Shops are picked greedily"),
        N_(
            "Shops are ranked, or opened or closed one at a time. The best M together need not be"
            " the best ones alone. There are at most 1,716 ways to choose them, so try every one."
        ),
        GREEDY_WAYS,
        [
            "4 2 / 1 2 1 0 / 0 0 2 0 / 0 0 1 1 / 0 1 2 0",
            "4 1 / 0 0 0 1 / 0 0 1 0 / 0 0 2 2 / 1 2 1 1",
        ],
    ),
    Mistake(
        "choices-skipped",
        N_("Some choices of shops are never tried"),
        N_(
            "Only some of the ways to choose M shops are compared. Put the shops in one list, and"
            " check that the search can both take and skip each of them, the first and the last"
            " too."
        ),
        [
            partial(trying_only, is_tried)
            for is_tried in (
                lambda case, choice: not goes_back_left(case, choice),
                is_consecutive,
                partial(has_shop, 0),
                lambda case, choice: not has_shop(0, case, choice),
                lambda case, choice: not has_shop(-1, case, choice),
            )
        ],
        ["2 2 / 1 2 / 2 0", "3 2 / 0 2 2 / 2 0 1 / 2 1 0"],
    ),
    Mistake(
        "nearest-not-reset",
        N_("The nearest distance carries over between houses"),
        N_(
            "A house gets the distance of an earlier house if that is shorter than its own. Start"
            " the minimum afresh for each house."
        ),
        never_resetting,
        "2 1 / 1 2 / 1 0",
    ),
    Mistake(
        "closed-shops-deliver",
        N_("Closed shops still count"),
        N_(
            "Each house gets its distance to the nearest of all shops, open or closed. Often the"
            " houses' distances, or the marks on the shops, are not reset between choices."
        ),
        with_all_open,
        "2 1 / 1 2 / 1 2",
    ),
    Mistake(
        "nearest-starts-too-low",
        N_("The nearest distance starts too low"),
        N_(
            "A house that is far from every open shop gets the starting value of the minimum. A"
            " distance can be 2N - 2, so start above that."
        ),
        [partial(starting_at, start) for start in (lambda side: side, lambda side: side + 1)],
        "4 1 / 1 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 2",
    ),
    Mistake(
        "houses-block-the-way",
        N_("Houses block the way"),
        N_(
            "Distances are those of walks that go round other houses. Nothing is in the way: a"
            " distance is the difference of the rows plus that of the columns."
        ),
        walking_round_houses,
        "2 1 / 1 2 / 1 1",
    ),
)


def city_of(side: int, houses: Iterable[Cell], shops: Iterable[Cell]) -> list[list[int]]:
    return grid_of(side, side, dict.fromkeys(houses, HOUSE) | dict.fromkeys(shops, SHOP))


def far_apart(kept: int, shops: int) -> str:
    """The largest city, with the most houses in one corner, and the shops in the opposite one."""
    city = city_of(
        50, product(range(10), range(10)), ((49 - n % 4, 49 - n // 4) for n in range(shops))
    )
    return written([50, kept], *city)


class Chicken(Problem):
    name, title = "chicken", N_("Chicken Delivery")
    judge = BOJ(15686, seconds=1)
    rules = (
        N_("A city of N by N cells has houses and chicken shops. At most M shops stay open."),
        N_(
            "The distance between two cells is the difference of their rows plus that of their"
            " columns. Each house orders from its nearest open shop."
        ),
        N_("The answer is the least total of all the houses' distances."),
    )
    format = (
        Line(side=Int(2, 50, "N"), kept=Int(1, MOST_SHOPS, "M")),
        Grid(
            "city",
            "side",
            "side",
            Int(EMPTY, SHOP),
            counts={HOUSE: Int(1, "2 * side"), SHOP: Int("kept", MOST_SHOPS)},
        ),
    )
    legend = (N_("0 is an empty cell, 1 a house and 2 a shop."),)
    example = "4 2 / 1 0 2 0 / 2 0 0 1 / 0 2 0 0 / 1 0 1 2"
    traps = {
        "central-shop-misleads": "5 2 / 1 0 2 0 1 / 2 0 0 0 2" + " / 0 0 0 0 0" * 3,
        "opposite-corners": "4 1 / 1 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 2",
        "last-of-13-shops": "4 1 / 2 2 2 2 / 2 2 2 2 / 2 2 2 2 / 0 0 2 1",
        "largest-total": far_apart(1, 1),
        "most-choices": far_apart(7, MOST_SHOPS),
        "most-orders": far_apart(12, MOST_SHOPS),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Total distance")

    def solve(self, case: Case) -> int:
        return least_total(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """The choice matters where shops outnumber M, houses outnumber both, and there is room."""
        is_small = size <= Size.SMALL
        side = case.side + (rng.randint(0, 2) if is_small else 0)
        cells = rng.sample(list(product(range(side), range(side))), side * side)
        if rng.random() < 0.2:  # houses on one side of the city, and shops on the other
            down, right = rng.choice((-1, 1)), rng.choice((-1, 1))
            cells.sort(key=lambda cell: down * cell[0] + right * cell[1])
        kept = rng.choice((1, 2, 2, 2, 3, 3, 4)) if is_small else case.kept
        shops = kept + rng.choice(
            (0, 1, 1, 2, 2, 3, 3, 4, 4, MOST_SHOPS if kept < 3 or not is_small else 2)
        )
        shops = min(shops, MOST_SHOPS, side * side - 1)
        houses = min(max(rng.randint(1, 2 * side), rng.randint(1, 2 * side)), side * side - shops)
        return case.replace(
            kept=min(kept, shops), city=city_of(side, cells[:houses], cells[-shops:])
        )

    def smaller_cases(self, case: Case) -> Iterator[Case]:
        """A shop goes together with one of the M places."""
        houses, shops = cells_with(HOUSE, case), ways_of(case).keys()
        for shop in shops if case.kept > 1 else ():
            yield case.replace(kept=case.kept - 1, city=city_of(case.side, houses, shops - {shop}))

    def steps(self, case: Case) -> Iterator[Frame]:
        ways, houses, numbered = ways_of(case), cells_with(HOUSE, case), range(1, case.side + 1)

        def frame(caption: str, choice: Choice, situations: Sequence[str] = ()) -> Frame:
            tiles = {
                shop: Tile(piece=OPEN_SHOP if shop in choice else CLOSED_SHOP) for shop in ways
            }
            for house, way in zip(houses, nearest(ways, choice), strict=True):
                tiles[house] = Tile(way, HOUSE_PIECE)
            tiles = {(row + 1, column + 1): tile for (row, column), tile in tiles.items()}
            return Frame(
                caption,
                tiles,
                (numbered, numbered),
                score=total(ways, choice),
                situations=situations,
            )

        yield frame(
            _("All shops are still open. Each house shows its distance to the nearest."), list(ways)
        )
        caption = _(
            "With these shops open, the distances add up to {total}. No choice does better."
        )
        yield frame(
            caption.format(total=least_total(case)),
            best_choices(case)[0],
            [one.id for one in SITUATIONS if one.holds(case)],
        )
