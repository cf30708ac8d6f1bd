"""SWEA 2117: serve the most houses with one diamond-shaped area, without making a loss."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import accumulate, product, takewhile
from random import Random
from typing import NamedTuple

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
    Size,
    Tile,
)
from gridsiege.spec.situation import needs_of

MOST_FEE = 10

Cell = tuple[int, int]


def cost(size: int) -> int:
    return size * size + (size - 1) * (size - 1)


def covered(side: int, centre: Cell, size: int) -> list[Cell]:
    cells = product(range(side), range(side))
    return [(r, c) for r, c in cells if abs(r - centre[0]) + abs(c - centre[1]) < size]


def fullest(case: Case, size: int) -> tuple[int, Cell]:
    """The most houses in an area of this size, and its centre.

    A centre outside the city is no use: the nearest cell inside is closer to every house.
    """
    # The city and the area are each one number, with a bit for a cell. The rows are padded so
    # that what sticks out at one side meets no house of another row.
    side, reach = case.side, size - 1
    width = side + reach
    city = sum(int("".join(map(str, row[::-1])), 2) << r * width for r, row in enumerate(case.city))
    city <<= reach * width + reach
    area = 0
    for row in range(2 * reach + 1):
        indent = abs(row - reach)
        area |= (1 << 2 * (reach - indent) + 1) - 1 << row * width + indent
    return max(
        ((city >> row * width + column & area).bit_count(), (row, column))
        for row, column in product(range(side), range(side))
    )


def best_area(case: Case) -> tuple[int, Cell, int]:
    """Its houses, centre and size.

    Size N + 1 covers the whole city from its middle. A smaller area never holds more houses than
    the fullest larger one, so the first size that pays is the best, and the last count bounds the
    next. Size 1 on a house always pays.
    """
    houses = sum(map(sum, case.city))
    for size in range(case.side + 1, 1, -1):
        if houses * case.fee >= cost(size):
            houses, centre = fullest(case, size)
            if houses * case.fee >= cost(size):
                return houses, centre, size
    return *fullest(case, 1), 1


class Area(NamedTuple):
    """One choice of size and centre, and what it brings."""

    houses: int
    size: int
    centre: Cell
    profit: int


def distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def homes(case: Case) -> list[Cell]:
    return [(r, c) for r, row in enumerate(case.city) for c, cell in enumerate(row) if cell]


@lru_cache(8)
def served(case: Case) -> dict[Cell, list[int]]:
    """For each centre, the houses in an area of each size from 0 to 2N, which covers any city."""
    houses, table = homes(case), {}
    for row, column in product(range(case.side), repeat=2):
        on_rim = [0] * (2 * case.side + 1)
        for r, c in houses:
            on_rim[abs(r - row) + abs(c - column) + 1] += 1
        table[row, column] = list(accumulate(on_rim))
    return table


def areas(case: Case, sizes: Iterable[int], centres: Iterable[Cell] = ()) -> Iterator[Area]:
    """Those of these sizes, around these centres or else around every cell."""
    table = served(case)
    for centre, size in product(centres or table, sizes):
        houses = table[centre][size]
        yield Area(houses, size, centre, houses * case.fee - cost(size))


def useful_sizes(case: Case) -> range:
    return range(1, case.side + 2)


@lru_cache(128)
def best_areas(case: Case) -> list[Area]:
    """Of the areas that serve the most houses without a loss, all those of the least size."""
    most = best_area(case)[0]
    size = min(counts.index(most) for counts in served(case).values() if most in counts)
    return [area for area in areas(case, [size]) if area.houses == most]


need = needs_of(best_areas)


def follows_a_loss(case: Case, area: Area) -> bool:
    return any(smaller.profit < 0 for smaller in areas(case, range(1, area.size), [area.centre]))


def margin(case: Case, area: Area) -> int:
    """The cells between its centre and the nearest edge."""
    return min(*area.centre, case.side - 1 - max(area.centre))


def is_off_centre(axis: int, side: int, case: Case, area: Area) -> bool:
    """Whether its centre is in one of the two outer rows (axis 0) or columns (axis 1), at the
    start (side 0) or the end (side 1) of the city."""
    return bool(abs(area.centre[axis] - side * (case.side - 1)) <= 1)


def fewer_earn_as_much(case: Case, area: Area) -> bool:
    return any(
        houses < area.houses and houses * case.fee - cost(size) >= area.profit
        for size, houses in enumerate(map(max, zip(*served(case).values(), strict=True)))
        if size
    )


SITUATIONS = (
    need("breaks-even", N_("the best area only breaks even"), lambda case, area: not area.profit),
    need(
        "size-above-n",
        N_("the best area needs a size K above N"),
        lambda case, area: area.size > case.side,
    ),
    need(
        "size-n-or-more",
        N_("the best area needs a size K of N or more"),
        lambda case, area: area.size >= case.side,
    ),
    need(
        "size-one",
        N_("an area of size 1, on a single house, is the best"),
        lambda case, area: area.size == 1,
    ),
    need(
        "loss-then-gain",
        N_("a smaller area around the best one's centre makes a loss"),
        follows_a_loss,
    ),
    need(
        "fewer-earn-as-much",
        N_("an area with fewer houses makes as much profit as the best one, or more"),
        fewer_earn_as_much,
    ),
    need(
        "empty-centre",
        N_("the smallest best area must have an empty cell at its centre"),
        lambda case, area: area.centre not in homes(case),
    ),
    need(
        "centre-on-edge",
        N_("the smallest best area must have its centre on the city's edge"),
        lambda case, area: not margin(case, area),
    ),
    need(
        "sticks-out",
        N_("the best area must stick out of the city"),
        lambda case, area: area.size - 1 > margin(case, area),
    ),
    *(
        need(f"centre-{name}", text, partial(is_off_centre, axis, side))
        for name, axis, side, text in (
            ("top", 0, 0, N_("the smallest best area must be centred in the top two rows")),
            ("bottom", 0, 1, N_("the smallest best area must be centred in the bottom two rows")),
            ("left", 1, 0, N_("the smallest best area must be centred in the left two columns")),
            ("right", 1, 1, N_("the smallest best area must be centred in the right two columns")),
        )
    ),
    need(
        "all-served",
        N_("one area can serve every house without a loss"),
        lambda case, area: area.houses == len(homes(case)),
    ),
    need(
        "more-make-a-loss",
        N_("a larger area would serve more houses, but at a loss"),
        lambda case, area: area.houses < len(homes(case)),
    ),
)


def most_houses(tried: Iterable[Area], least_profit: int = 0) -> int | None:
    return max((area.houses for area in tried if area.profit >= least_profit), default=None)


def with_a_profit(case: Case) -> int | None:
    return most_houses(areas(case, useful_sizes(case)), least_profit=1)


def below_the_whole_income(case: Case) -> int | None:
    """Beyond size 1, only the sizes that cost less than all houses together pay."""
    income = len(homes(case)) * case.fee
    return most_houses(areas(case, (k for k in useful_sizes(case) if k == 1 or cost(k) < income)))


def up_to_size(largest: Callable[[int], int], case: Case) -> int | None:
    """`largest` gives the last size that is tried, from N."""
    return most_houses(areas(case, useful_sizes(case)[: largest(case.side)]))


def most_profitable(tie_break: Callable[[Area], object], case: Case) -> int:
    return max(areas(case, useful_sizes(case)), key=lambda one: (one.profit, tie_break(one))).houses


def until_a_loss(first_size: int, case: Case) -> int:
    """Each centre's area grows only while it pays."""
    growths = (areas(case, range(first_size, 2 * case.side), [one]) for one in served(case))
    paying = (area for one in growths for area in takewhile(lambda area: area.profit >= 0, one))
    return most_houses(paying) or 1


def until_no_centre_pays(case: Case) -> int:
    counts = (most_houses(areas(case, [size])) or 0 for size in useful_sizes(case))
    return max(takewhile(bool, counts))


def priced_as(change: int, beyond_n: int, case: Case) -> int:
    """Each area up to size N + `beyond_n` costs as much as one whose size differs by `change`."""
    tried = areas(case, range(1, case.side + beyond_n + 1))
    paying = (one.houses for one in tried if one.houses * case.fee >= cost(one.size + change))
    return max(paying, default=0)


def paying_for_the_inside(case: Case) -> int:
    cells = served(case.replace(city=((1,) * case.side,) * case.side))
    tried = areas(case, useful_sizes(case))
    return max(one.houses for one in tried if one.houses * case.fee >= cells[one.centre][one.size])


MISTAKES = (
    Mistake(
        "needs-a-profit",
        N_("Breaking even counts as a loss"),
        N_(
            "An area whose income equals its cost is passed over. It makes no loss, so it counts."
            " Often > stands where >= belongs."
        ),
        [with_a_profit, lambda case: with_a_profit(case) or 1, below_the_whole_income],
        "5 1 / 0 1 0 0 0 / 1 1 1 0 0 / 0 1 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0",
    ),
    Mistake(
        "sizes-stop-short",
        N_("The largest areas are not tried"),
        N_(
            "The size K stops too soon. A diamond needs K = N + 1 to cover the corners of a city"
            " whose N is even, so go on that far."
        ),
        [
            partial(up_to_size, largest)
            for largest in (lambda n: n, lambda n: n - 1, lambda n: n - 2, lambda n: n // 2 + 1)
        ],
        "6 3" + " / 1 1 1 1 1 1" * 6,
    ),
    Mistake(
        "most-profit",
        N_("The most profit in place of the most houses"),
        N_(
            "The answer comes from the area with the greatest profit. Profit only has to be 0 or"
            " more: among such areas, take the most houses."
        ),
        [
            partial(most_profitable, tie_break)
            for tie_break in (
                lambda area: area.houses,
                lambda area: -area.houses,
                lambda area: 0,
                lambda area: (area.centre, area.size),
            )
        ],
        "5 3 / 0 0 0 0 0 / 0 0 1 0 0 / 0 0 0 1 0 / 0 0 0 0 0 / 0 0 0 0 0",
    ),
    Mistake(
        "stops-at-a-loss",
        N_("Growing stops at the first loss"),
        N_(
            "Once a size makes a loss, no larger one is tried. A larger area may reach enough"
            " houses to pay again, so try every size."
        ),
        [partial(until_a_loss, 1), partial(until_a_loss, 2), until_no_centre_pays],
        [
            "5 2 / 0 1 0 1 0 / 1 0 1 1 1 / 0 1 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0",
            "5 9 / 0 1 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 1 / 1 0 0 0 0",
        ],
    ),
    Mistake(
        "area-off-by-one",
        N_("An area does not match its cost"),
        N_(
            "The area that is counted is one size larger or smaller than the one that is paid for."
            " Size K costs K*K + (K-1)*(K-1), and reaches the cells at most K - 1 steps from its"
            " centre. Often <= K stands where < K belongs."
        ),
        [partial(priced_as, -1, beyond_n) for beyond_n in (1, 0)] + [partial(priced_as, 1, 1)],
        [
            "5 1 / 0 1 0 0 0 / 1 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0",
            "5 1 / 0 1 0 0 0 / 1 1 1 0 0 / 0 1 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0",
        ],
    ),
    Mistake(
        "pays-for-the-inside",
        N_("Cells outside the city cost nothing"),
        N_(
            "The cost is the number of the area's cells inside the city. It is always K*K +"
            " (K-1)*(K-1), however much sticks out."
        ),
        paying_for_the_inside,
        "5 2 / 0 1 0 0 0 / 1 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0",
    ),
)


class HomeSecurity(Problem):
    name, title = "home-security", N_("Home Security Service")
    judge = SWEA(2117, seconds=3)
    rules = (
        N_("Some cells of an N by N city hold houses."),
        N_(
            "A service area of size K, from 1 up, is a diamond: the cells fewer than K steps up,"
            " down, left or right from its centre."
        ),
        N_("It costs K*K + (K-1)*(K-1), even if part of it lies outside the city."),
        N_("Each house in it pays M. To break even is no loss."),
        N_("The answer is the most houses that one area serves without a loss."),
    )
    format = (
        Line(side=Int(5, 20, "N"), fee=Int(1, MOST_FEE, "M")),
        Grid("city", "side", "side", Int(0, 1), counts={1: Int(1, "side * side")}),
    )
    legend = (N_("1 is a house, and 0 is an empty cell."),)
    example = "5 3 / 0 1 0 0 1 / 1 0 1 0 0 / 0 0 0 1 0 / 0 1 0 0 0 / 0 0 0 0 1"
    traps = {
        "one-house": "5 1" + " / 0 0 0 0 0" * 4 + " / 0 0 0 0 1",
        "breaks-even": "5 1 / 0 1 0 0 0 / 1 1 1 0 0 / 0 1 0 0 0" + " / 0 0 0 0 0" * 2,
        "larger-than-the-city": "6 3" + " / 1 1 1 1 1 1" * 6,
        "loss-and-then-gain": "5 7 / 1 0 0 0 1" + " / 0 0 0 0 0" * 3 + " / 1 1 0 1 1",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Houses served")

    def solve(self, case: Case) -> int:
        return best_area(case)[0]

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Just enough houses to pay for some area, or one too few, often near its rim."""
        if rng.random() < 0.4:
            return case.replace(fee=rng.choice((case.fee, rng.randint(1, MOST_FEE))))
        side = case.side
        reach, fee = rng.randint(2, side + 1), rng.randint(1, MOST_FEE)
        row, column = rng.randrange(side), rng.randrange(side)
        cells, blur = covered(side, (row, column), reach), rng.choice((1, 3, 100))
        cells.sort(key=lambda at: rng.uniform(0, blur) - abs(at[0] - row) - abs(at[1] - column))
        houses = set(cells[: -(-cost(reach) // fee) - (rng.random() < 0.25)])
        city = [[int((r, c) in houses) for c in range(side)] for r in range(side)]
        return case.replace(fee=fee, city=city)

    def steps(self, case: Case) -> Iterator[Frame]:
        best = best_areas(case)[0]
        shown = [one.id for one in SITUATIONS if one.id != "more-make-a-loss" and one.holds(case)]
        house = Piece(_("house"), "H", "up", "blue")
        ground = Piece(_("service area"), ":", colour="green")
        city, board = dict.fromkeys(homes(case), Tile(piece=house)), (case.side, case.side)

        def drawn(area: Area, caption: str) -> Frame:
            houses, size, centre, _profit = area
            tiles = city | {
                cell: Tile("", house if cell in city else (), ground)
                for cell in covered(case.side, centre, size)
            }
            tiles[centre] = tiles[centre]._replace(mark="chosen")
            caption = caption.format(
                size=size,
                row=centre[0],
                column=centre[1],
                cost=cost(size),
                houses=houses,
                fee=case.fee,
                income=houses * case.fee,
            )
            return Frame(caption, tiles, board, score=houses, marks={"chosen": _("centre")})

        caption = _("Houses in the city: {count}. Each that is served pays {fee}.")
        yield Frame(caption.format(count=len(city), fee=case.fee), city, board, score=0)
        for area in areas(case, range(1, best.size + 1), [best.centre]):
            caption = _("Size {size} costs {cost}, and earns {houses} * {fee} = {income}.")
            if area.profit < 0:
                caption += " " + _("That is a loss, but a larger size may still pay.")
            else:
                caption += " " + _("That is no loss.")
            yield drawn(area, caption)._replace(situations=shown if area == best else ())
        if fuller := [one for one in areas(case, useful_sizes(case)) if one.houses > best.houses]:
            caption = _(
                "Every area with more houses makes a loss. This one, of size {size}, loses least:"
                " it costs {cost} and earns {income}."
            )
            closest = drawn(max(fuller, key=lambda one: one.profit), caption)
            yield closest._replace(score=None, situations=["more-make-a-loss"])
        caption = _(
            "The area of size {size} around row {row}, column {column} costs {cost} and earns"
            " {houses} * {fee} = {income}. No area without a loss serves more than {houses}."
        )
        yield drawn(best, caption)
