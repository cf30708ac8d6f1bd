"""BOJ 16235: trees eat the soil of their cells, die and feed it, and seed the cells around."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, product
from random import Random
from typing import Any, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import Cell, cells_of, moved
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Grid,
    Index,
    Int,
    Line,
    Mistake,
    Piece,
    Problem,
    Records,
    Size,
    Tile,
)
from gridsiege.spec.situation import changes_to, events_in

FIRST_SOIL = 5
SEEDING_AGE = 5
"""A tree seeds at each multiple of it."""
MOST_FOOD = 100
AROUND = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
CELLS_LISTED = 4
"""A replay gives the ages and the soil of so many cells, which leaves room for the board."""

TREES = Piece(N_("number of trees"), "", "circle", "green")

Stand = list[tuple[int, int]]
"""The trees of one cell, youngest first: each age, with how many have it."""


class Year(NamedTuple):
    """What happened in it, and the trees at its end."""

    grown: dict[Cell, Stand]
    dead: dict[Cell, Stand]
    spring_soil: dict[Cell, int]
    """What the trees left of it, where there were any."""
    saplings: dict[Cell, int]
    forest: dict[Cell, Stand]
    soil: dict[Cell, int]


def spring(soil: int, stand: Stand) -> tuple[int, Stand, Stand]:
    """The soil that is left, the trees that ate and grew, and those that died."""
    grown, dead = [], []
    for age, count in stand:
        if soil >= age * count:
            soil -= age * count
            grown.append((age + 1, count))
        else:
            fed, soil = divmod(soil, age)
            grown += [(age + 1, fed)] * (fed > 0)
            dead.append((age, count - fed))
    return soil, grown, dead


def compost(dead: Stand) -> int:
    return sum([age // 2 * count for age, count in dead])


def seeding(stand: Stand) -> int:
    return sum([count for age, count in stand if age % SEEDING_AGE == 0])


@lru_cache
def surroundings(side: int) -> dict[Cell, list[Cell]]:
    cells = dict.fromkeys(product(range(side), range(side)))
    return {one: [near for way in AROUND if (near := moved(one, way)) in cells] for one in cells}


def at_first(case: Case) -> dict[Cell, Stand]:
    return {(tree.row - 1, tree.column - 1): [(tree.age, 1)] for tree in case.trees}


def years(
    case: Case,
    first_soil: Callable[[int], int] = lambda _food: FIRST_SOIL,
    eat: Callable[[int, Stand], tuple[int, Stand, Stand]] = spring,
    rot: Callable[[Stand], int] = compost,
) -> Iterator[Year]:
    """The arguments are for mistakes. `first_soil` is given what the cell gets each winter."""
    food, around, forest = cells_of(case.food), surroundings(case.side), at_first(case)
    soil = {cell: first_soil(amount) for cell, amount in food.items()}
    for _year in range(case.years):
        grown, dead, left, saplings = {}, {}, {}, dict[Cell, int]()
        for cell, stand in forest.items():
            left[cell], living, dying = eat(soil[cell], stand)
            soil[cell] = left[cell]
            if living:
                grown[cell] = living
            if dying:  # summer
                dead[cell] = dying
                soil[cell] += rot(dying)
            if parents := seeding(living):  # autumn
                for near in around[cell]:
                    saplings[near] = saplings.get(near, 0) + parents
        forest = grown | {cell: [(1, n), *grown.get(cell, ())] for cell, n in saplings.items()}
        soil = {cell: amount + food[cell] for cell, amount in soil.items()}  # winter
        yield Year(grown, dead, left, saplings, forest, dict(soil))


def count_of(*stands: Stand) -> int:
    return sum(count for _age, count in chain(*stands))


def alive_with(case: Case, **changed_rules: Any) -> int:
    for year in years(case, **changed_rules):
        forest = year.forest
    return count_of(*forest.values())


alive = lru_cache(128)(alive_with)


def spring_events(year: Year) -> Iterator[str]:
    for cell, dead in year.dead.items():
        yield "tree-dies"
        yield from ["several-die"] * (count_of(dead) > 1)
        yield from ["some-live-some-die"] * (cell in year.grown)
        yield from ["dies-at-seeding-age"] * bool(seeding(dead))
    if 0 in year.spring_soil.values():
        yield "exactly-enough"


def autumn_events(year: Year, side: int) -> Iterator[str]:
    for cell, stand in year.grown.items():
        yield from ["sapling-joins"] * (cell in year.saplings)
        if parents := seeding(stand):
            yield "tree-seeds"
            yield from ["two-seed-in-a-cell"] * (parents > 1)
            yield from ["seeds-again"] * bool(seeding([o for o in stand if o[0] > SEEDING_AGE]))
            yield from ["near-edge"] * (0 in cell)
            yield from ["far-edge"] * (side - 1 in cell)
    if any(count > 1 for count in year.saplings.values()):
        yield "two-saplings"


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    found = set[str]()
    for year in years(case):
        found.update(spring_events(year), autumn_events(year, case.side))
    return found


def oldest_first(soil: int, stand: Stand) -> tuple[int, Stand, Stand]:
    soil, grown, dead = spring(soil, stand[::-1])
    return soil, grown[::-1], dead


def transposed(case: Case) -> int:
    return alive(case.replace(food=tuple(zip(*case.food, strict=True))))


event, change = events_in(all_events), changes_to(alive)

SITUATIONS = (
    change(
        "order-counts",
        N_("letting the oldest trees eat first would change the answer"),
        partial(alive_with, eat=oldest_first),
    ),
    change(
        "compost-counts",
        N_("the soil that dead trees give changes the answer"),
        partial(alive_with, rot=lambda _dead: 0),
    ),
    event("several-die", N_("two or more trees of one cell die in one spring")),
    event("some-live-some-die", N_("some trees of a cell eat, and others there die")),
    event("exactly-enough", N_("a tree finds exactly as much soil as its age")),
    event("dies-at-seeding-age", N_("a tree dies at an age that is a multiple of 5")),
    event("seeds-again", N_("a tree seeds at the age of 10 or more")),
    event("two-seed-in-a-cell", N_("two or more trees of one cell seed in one autumn")),
    event("two-saplings", N_("a cell gets two or more new trees in one autumn")),
    event("sapling-joins", N_("a new tree appears in a cell that has older ones")),
    event("near-edge", N_("a tree seeds in the top row or the leftmost column")),
    event("far-edge", N_("a tree seeds in the bottom row or the rightmost column")),
    event("tree-seeds", N_("a tree reaches an age at which it seeds")),
    event("tree-dies", N_("a tree dies for lack of soil")),
    change("lopsided", N_("swapping the trees' rows and columns changes the answer"), transposed),
)


def rotting_at_once(soil: int, stand: Stand) -> tuple[int, Stand, Stand]:
    grown: Stand = []
    for age, count in stand:
        fed = 0
        for _tree in range(count):
            fed, soil = (fed + 1, soil - age) if soil >= age else (fed, soil + age // 2)
        grown += [(age + 1, fed)] * (fed > 0)
    return soil, grown, []


def never_the_last_unit(soil: int, stand: Stand) -> tuple[int, Stand, Stand]:
    soil, grown, dead = spring(soil - 1, stand)
    return soil + 1, grown, dead


MISTAKES = (
    Mistake(
        "oldest-eat-first",
        N_("The oldest trees eat first"),
        N_(
            "In each cell the youngest must eat first. New trees are the youngest, so put them at"
            " the front of the list, or go through it from the back."
        ),
        partial(alive_with, eat=oldest_first),
        "2 1 7 / 2 1 / 2 1 / 1 2 4",
    ),
    Mistake(
        "dead-feed-at-once",
        N_("A dead tree feeds others in the same spring"),
        N_(
            "A tree turns into soil as soon as it dies, and later trees of its cell eat that. Add"
            " the dead to the soil only after all trees of the cell have had their turn."
        ),
        partial(alive_with, eat=rotting_at_once),
        "2 1 8 / 2 1 / 2 1 / 1 2 4",
    ),
    Mistake(
        "wrong-first-soil",
        N_("The soil does not start at 5"),
        N_(
            "Every cell begins with exactly 5. The grid of the input is only what each winter adds,"
            " so keep it in an array of its own."
        ),
        [
            partial(alive_with, first_soil=lambda food: food),
            partial(alive_with, first_soil=lambda food: food + FIRST_SOIL),
        ],
        ["1 1 1 / 1 / 1 1 2", "1 1 2 / 1 / 1 1 3"],
    ),
    Mistake(
        "rows-and-columns-swapped",
        N_("A tree's row and column are swapped"),
        N_("Of a tree's x and y, x is the row and y is the column, both counted from 1."),
        transposed,
        "2 1 3 / 1 2 / 1 1 / 1 2 2",
    ),
    Mistake(
        "dies-with-just-enough",
        N_("A tree dies with just enough soil"),
        N_("A tree also eats where the soil is exactly its age. Check > against >=."),
        partial(alive_with, eat=never_the_last_unit),
        "1 1 1 / 1 / 1 1 5",
    ),
    Mistake(
        "wrong-compost",
        N_("Dead trees give too much soil"),
        N_(
            "Each dead tree gives half the age that it had before the spring, rounded down. Halve"
            " each age by itself, and not their sum."
        ),
        [
            partial(alive_with, rot=lambda dead: sum(age * n for age, n in dead) // 2),
            partial(alive_with, rot=lambda dead: compost([(age + 1, n) for age, n in dead])),
            partial(alive_with, rot=lambda dead: sum(age * n for age, n in dead)),
        ],
        "2 1 13 / 3 2 / 2 2 / 1 1 4",
    ),
)


def full_forest(span: int, age_at: Callable[[int, int], int]) -> str:
    """A case in writing: the largest and richest land, with a tree in each cell."""
    trees = (f"{r + 1} {c + 1} {age_at(r, c)}" for r, c in product(range(10), repeat=2))
    return " / ".join([f"10 100 {span}", *[f"{MOST_FOOD} " * 10] * 10, *trees])


def listed(stand: Stand) -> str:
    """The first few ages, where 3x2 stands for two trees of age 3."""
    ages = [f"{age}x{count}" if count > 1 else str(age) for age, count in stand]
    return " ".join(ages[:6] + ["..."] * (len(ages) > 6))


class Trees(Problem):
    name, title = "trees", N_("Investing in Trees")
    other_titles = ("나무 제테크",)
    judge = BOJ(16235, seconds=0.3, python_seconds=1.3)
    rules = (
        N_("M trees stand on a land of N by N cells. Each cell starts with 5 units of soil."),
        N_(
            "In spring the trees of each cell take turns, the youngest first. A tree eats as much"
            " soil as its age, and grows a year older. If there is less, it eats none and dies."
        ),
        N_("In summer each tree that died adds half its age, rounded down, to its cell's soil."),
        N_(
            "In autumn each tree whose age is a multiple of 5 seeds: a tree of age 1 appears in"
            " each of the eight cells around it that is on the land."
        ),
        N_("In winter each cell gets the soil that the grid gives for it."),
        N_("The answer is the number of living trees after K years."),
    )
    format = (
        Line(side=Int(1, 10, "N"), count=Int(1, "side * side", "M"), years=Int(1, 1000, "K")),
        Grid("food", "side", "side", Int(1, MOST_FOOD)),
        Records(
            "trees",
            "count",
            row=Index("side", "x", first=1),
            column=Index("side", "y", first=1),
            age=Int(1, 10, "z"),
            unique=("row", "column"),
        ),
    )
    legend = (
        N_("The grid is the soil that each cell gets every winter."),
        N_("A tree stands in row x and column y, counted from 1, and is z years old."),
    )
    example = "3 2 4 / 1 4 2 / 3 6 1 / 2 1 5 / 2 2 4 / 1 2 2"
    traps = {
        "too-old-at-once": "1 1 1 / 100 / 1 1 6",
        "just-enough": "1 1 1 / 1 / 1 1 5",
        "seeds-at-ten": "2 1 5 / 9 1 / 1 1 / 1 1 5",
        "very-old": "1 1 150 / 100 / 1 1 1",
        "most-trees": full_forest(13, lambda _row, _column: 4),
        "rich-for-long": full_forest(1000, lambda row, column: (row + 2 * column) % 4 + 1),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Trees")

    def solve(self, case: Case) -> int:
        return alive(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Trees above 5 die in the first spring, and poor soil soon kills the rest. The order of
        eating matters only where the soil is neither poor nor rich, after some have seeded."""
        side = max(case.side, rng.choice((1, 2, 2, 2)))
        cells = list(product(range(1, side + 1), repeat=2))
        count = rng.choice((case.count, rng.randint(1, len(cells))))
        ages = (4, 4, 4, 3, 3, 2, 1, 5, rng.randint(1, 10))
        least, most = rng.choice(((1, 4), (1, 8), (3, 12), (3, 12), (5, 30), (1, MOST_FOOD)))
        span = rng.randint(1, rng.choice((4, 8, 16)) * (1 if size <= Size.SMALL else 3))
        if size >= Size.LARGE:
            span = min(case.years, rng.choice((30, 100, 200)))
        return case.replace(
            years=span,
            food=[[rng.randint(least, most) for _column in range(side)] for _row in range(side)],
            trees=[(*cell, rng.choice(ages)) for cell in rng.sample(cells, count)],
        )

    def steps(self, case: Case) -> Iterator[Frame]:
        def frame(
            caption: str,
            forest: dict[Cell, Stand],
            soil: dict[Cell, int],
            marked: Iterable[Cell] = (),
            happened: Iterable[str] = (),
        ) -> Frame:
            tiles = {cell: Tile(count_of(stand), TREES) for cell, stand in forest.items()}
            tiles |= {cell: tiles.get(cell, Tile())._replace(mark="chosen") for cell in marked}
            line = _("({row}, {column}): soil {soil}, ages {ages}")
            lines = [
                line.format(row=r + 1, column=c + 1, soil=soil[r, c], ages=listed(forest[r, c]))
                for r, c in list(filter(forest.__contains__, dict.fromkeys([*marked, *forest])))[
                    :CELLS_LISTED
                ]
            ]
            return Frame(
                caption,
                {moved(cell, (1, 1)): tile for cell, tile in tiles.items()},
                (range(1, case.side + 1),) * 2,
                lines=lines + ["..."] * (len(forest) > CELLS_LISTED),
                score=count_of(*forest.values()),
                marks={"chosen": N_("trees died or appeared")},
                situations=sorted(set(happened)),
            )

        caption = _("Each cell shows how many trees it has. Ages like 3x2 mean two trees of age 3.")
        yield frame(caption, at_first(case), dict.fromkeys(at_first(case), FIRST_SOIL))
        for number, year in enumerate(years(case), 1):
            caption = _("Year {year}, spring: the youngest eat first. Trees that die: {count}.")
            caption = caption.format(year=number, count=count_of(*year.dead.values()))
            yield frame(caption, year.grown, year.spring_soil, year.dead, spring_events(year))
            caption = _("The dead and the winter add soil. New trees in autumn: {count}.")
            caption = caption.format(count=sum(year.saplings.values()))
            happened = autumn_events(year, case.side)
            yield frame(caption, year.forest, year.soil, year.saplings, happened)
        caption = _("The years are over. Living trees: {count}.")
        yield frame(caption.format(count=self.solve(case)), year.forest, year.soil)
