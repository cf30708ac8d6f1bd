"""BOJ 14502: three new walls are to keep a virus out of as much of a laboratory as they can."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial, reduce
from itertools import combinations, islice, pairwise
from math import comb
from operator import or_
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import STEPS, Cell, beside, cells_of, distances, moved
from gridsiege.problems.common.mazes import WALL_TILE, grid_of, scattered, written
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

EMPTY, WALL, VIRUS = 0, 1, 2
NEW_WALLS = 3
MOST_EMPTY = {Size.TINY: 9, Size.SMALL: 13, Size.MEDIUM: 20, Size.LARGE: 30}
"""In a random case. A program's time grows with the fourth power of the empty cells."""

VIRUS_PIECE = Piece(N_("virus"), "V", "circle", "red")
INFECTED = Piece(N_("infected"), "~", colour="red")


def holding(case: Case, kind: int) -> list[Cell]:
    return [cell for cell, held in cells_of(case.lab).items() if held == kind]


def safe_cells(empty: Iterable[Cell], viruses: Iterable[Cell], walls: Iterable[Cell]) -> set[Cell]:
    floor = set(empty).difference(walls)
    return floor.difference(distances(viruses, floor))


# The fast solver lets the virus spread under all plans at once, and prunes nothing.

Plans = int
"""A set of plans. Bit i stands for the i-th of the `combinations` of three empty cells."""


@cache
def plans_with_each(cells: int, walls: int) -> list[Plans]:
    """For each of so many cells, the plans that put one of so many walls on it."""
    if not 0 < walls <= cells:
        return [0] * cells
    # The combinations that take the first cell come before those that do not.
    with_first = comb(cells - 1, walls - 1)
    rest = zip(
        plans_with_each(cells - 1, walls - 1), plans_with_each(cells - 1, walls), strict=True
    )
    return [(1 << with_first) - 1, *(early | late << with_first for early, late in rest)]


def flooded(
    sources: dict[Cell, Plans], is_open: dict[Cell, Plans], steps: Sequence[Cell] = STEPS
) -> dict[Cell, Plans]:
    """For each cell, the plans under which a flood from the sources reaches it."""
    reached, fresh = dict.fromkeys(is_open, 0) | sources, dict.fromkeys(sources)
    while fresh:
        spreading, fresh = fresh, {}
        for cell in spreading:
            for step in steps:
                near = moved(cell, step)
                if near in is_open and (new := reached[cell] & is_open[near] & ~reached[near]):
                    reached[near] |= new
                    fresh[near] = None
    return reached


class Outcomes(NamedTuple):
    """What becomes of each empty cell under every plan."""

    every: Plans
    walled: dict[Cell, Plans]
    safe: dict[Cell, Plans]

    def best(self, among: Plans) -> tuple[int, Plans]:
        """The most safe cells that one of these plans leaves, and those that leave so many."""
        # All counts are kept in binary. `digits[n]` has the plans whose n-th digit is 1.
        digits = [0] * len(self.safe).bit_length()
        for carry in self.safe.values():
            for place, digit in enumerate(digits):
                digits[place], carry = digit ^ carry, digit & carry
        most = 0
        for digit in reversed(digits):
            most, among = 2 * most + bool(among & digit), among & digit or among
        return most, among


@lru_cache(128)
def outcomes(case: Case, steps: Sequence[Cell] = STEPS, sources: range | None = None) -> Outcomes:
    """The arguments are for mistakes: the ways that the virus goes, and which viruses spread."""
    empty, viruses = holding(case, EMPTY), holding(case, VIRUS)
    every = (1 << comb(len(empty), NEW_WALLS)) - 1
    walled = dict(zip(empty, plans_with_each(len(empty), NEW_WALLS), strict=True))
    is_open = {cell: every & ~walled[cell] for cell in empty}
    infected = flooded({viruses[n]: every for n in sources or range(len(viruses))}, is_open, steps)
    return Outcomes(every, walled, {cell: is_open[cell] & ~infected[cell] for cell in empty})


@lru_cache(128)
def best(case: Case) -> tuple[int, Plans]:
    return outcomes(case).best(outcomes(case).every)


def with_wall(case: Case, where: Callable[[Cell], bool]) -> Plans:
    return reduce(or_, (plans for cell, plans in outcomes(case).walled.items() if where(cell)), 0)


def with_two_walls(case: Case, are_so: Callable[[Cell, Cell], bool]) -> Plans:
    """`are_so` gets two walls in reading order."""
    walled = outcomes(case).walled
    pairs = (pair for pair in combinations(walled, 2) if are_so(*pair))
    return reduce(or_, (walled[first] & walled[second] for first, second in pairs), 0)


def stepping_left(case: Case, least_step: int = 0) -> Plans:
    """A wall is less than so far to the right of one in an earlier row."""
    return with_two_walls(case, lambda first, second: second[1] - first[1] < least_step)


def with_successive_walls(case: Case) -> Plans:
    return reduce(
        or_, (first & second for first, second in pairwise(outcomes(case).walled.values()))
    )


def with_wall_in_the_open(case: Case) -> Plans:
    viruses = set(holding(case, VIRUS))
    return with_wall(case, lambda cell: viruses.isdisjoint(beside(cell)))


def with_several_rooms(case: Case) -> Plans:
    """A flood from the first safe cell does not reach all the others."""
    safe, first, earlier = outcomes(case).safe, {}, 0
    for cell, plans in safe.items():
        first[cell], earlier = plans & ~earlier, earlier | plans
    joined = flooded(first, safe)
    return reduce(or_, (safe[cell] & ~joined[cell] for cell in safe))


def with_spare_wall(case: Case) -> Plans:
    """A new wall stands where the virus would not come anyway."""
    every, walled, safe = outcomes(case)
    infected = {cell: every & ~walled[cell] & ~safe[cell] for cell in safe}
    infected |= dict.fromkeys(holding(case, VIRUS), every)
    threatened = {
        cell: reduce(or_, (infected.get(near, 0) for near in beside(cell))) for cell in safe
    }
    return reduce(or_, (walled[cell] & ~threatened[cell] for cell in safe))


def need(id: str, text: str, plans_with_it: Callable[[Case], Plans]) -> Situation:
    return Situation(id, text, lambda case: not best(case)[1] & ~plans_with_it(case))


def most_safe(case: Case, steps: Sequence[Cell] = STEPS, sources: range | None = None) -> int:
    changed = outcomes(case, steps, sources)
    return changed.best(changed.every)[0]


ONE_WAY_MISSING = [partial(most_safe, steps=STEPS[:n] + STEPS[n + 1 :]) for n in range(len(STEPS))]


def must_spread(id: str, text: str, way: int) -> Situation:
    return Situation(id, text, lambda case: ONE_WAY_MISSING[way](case) != best(case)[0])


SITUATIONS = (
    need(
        "steps-left",
        N_("every best plan has a new wall further left than one in an earlier row"),
        stepping_left,
    ),
    need(
        "no-step-right",
        N_("every best plan has a new wall below or to the left of one in an earlier row"),
        partial(stepping_left, least_step=1),
    ),
    need(
        "first-empty-cell",
        N_("every best plan walls the first empty cell"),
        lambda case: outcomes(case).walled[min(outcomes(case).walled)],
    ),
    need(
        "last-empty-cell",
        N_("every best plan walls the last empty cell"),
        lambda case: outcomes(case).walled[max(outcomes(case).walled)],
    ),
    need(
        "last-row",
        N_("every best plan builds in the last row"),
        lambda case: with_wall(case, lambda cell: cell[0] == case.rows - 1),
    ),
    need(
        "last-column",
        N_("every best plan builds in the last column"),
        lambda case: with_wall(case, lambda cell: cell[1] == case.columns - 1),
    ),
    need(
        "two-in-a-row",
        N_("every best plan builds two walls in one row"),
        lambda case: with_two_walls(case, lambda first, second: first[0] == second[0]),
    ),
    need(
        "successive-cells",
        N_("every best plan walls two empty cells that follow each other in reading order"),
        with_successive_walls,
    ),
    need(
        "away-from-viruses",
        N_("every best plan has a new wall that is beside none of the given viruses"),
        with_wall_in_the_open,
    ),
    need(
        "spare-wall",
        N_("every best plan has a new wall that the virus never comes up to"),
        with_spare_wall,
    ),
    need(
        "several-rooms",
        N_("every best plan leaves safe cells in separate areas"),
        with_several_rooms,
    ),
    must_spread("spreads-up", N_("the virus's spreading upwards changes the answer"), 0),
    must_spread("spreads-right", N_("the virus's spreading to the right changes the answer"), 1),
    must_spread("spreads-down", N_("the virus's spreading downwards changes the answer"), 2),
    must_spread("spreads-left", N_("the virus's spreading to the left changes the answer"), 3),
    Situation(
        "three-empty",
        N_("there are only three empty cells"),
        lambda case: len(holding(case, EMPTY)) == NEW_WALLS,
    ),
)


def never_stepping_left(case: Case, least_step: int) -> int:
    return outcomes(case).best(outcomes(case).every & ~stepping_left(case, least_step))[0]


MISTAKES = (
    Mistake(
        "skips-early-columns",
        N_("Later rows are not tried from their first column"),
        N_(
            "No wall is tried further left than the one before it, even in a later row. Start the"
            " column at 0 again in each new row, or choose three from a list of the empty cells."
        ),
        [partial(never_stepping_left, least_step=step) for step in (0, 1)],
        "3 3 / 2 0 0 / 1 0 0 / 0 0 2",
    ),
    Mistake(
        "spread-not-undone",
        N_("The spread is not undone between plans"),
        N_(
            "Only the first choice of walls is judged on a clean map. Let the virus spread on a"
            " fresh copy each time, and copy each row, not only the list of rows."
        ),
        lambda case: outcomes(case).best(among=1)[0],
        "3 3 / 2 0 0 / 0 0 0 / 0 0 2",
    ),
    Mistake(
        "new-walls-are-safe",
        N_("The new walls count as safe cells"),
        N_(
            "The answer is 3 too high. A cell with a new wall is no longer empty, so take the"
            " three off the count."
        ),
        lambda case: best(case)[0] + NEW_WALLS,
        "3 3 / 2 0 0 / 0 0 0 / 0 0 2",
    ),
    Mistake(
        "one-virus-spreads",
        N_("Only one virus spreads"),
        N_(
            "The spread starts from the first or the last virus alone. Put every virus in the"
            " queue before the search."
        ),
        [partial(most_safe, sources=range(n, n + 1)) for n in (0, -1)],
        "3 3 / 2 0 0 / 0 0 0 / 0 0 2",
    ),
    Mistake(
        "one-way-missing",
        N_("The virus never spreads in one direction"),
        N_(
            "The virus goes only three of the four ways. Check the table of directions, and the"
            " loop over it."
        ),
        ONE_WAY_MISSING,
        "3 3 / 2 0 0 / 0 0 0 / 0 0 2",
    ),
)


class LabWalls(Problem):
    name, title = "lab-walls", N_("Laboratory")
    judge = BOJ(14502, seconds=2)
    rules = (
        N_("A laboratory of N by M cells has empty cells, walls and viruses."),
        N_("Exactly three new walls are built, each on an empty cell."),
        N_(
            "Then the virus spreads up, down, left and right into every empty cell that it can"
            " reach."
        ),
        N_("The answer is the most empty cells that can stay safe from it."),
    )
    format = (
        Line(rows=Int(3, 8, "N"), columns=Int(3, 8, "M")),
        Grid(
            "lab",
            "rows",
            "columns",
            Int(EMPTY, VIRUS),
            counts={VIRUS: Int(2, 10), EMPTY: Int(NEW_WALLS, "rows * columns - 2")},
        ),
    )
    legend = (N_("0 is an empty cell, 1 a wall and 2 a virus."),)
    example = "4 5 / 2 0 0 1 0 / 0 0 0 0 0 / 1 0 1 0 0 / 0 0 0 0 2"
    traps = {
        "three-empty": "3 3 / 2 1 0 / 1 1 0 / 2 1 0",
        "already-sealed": "3 4 / 2 1 0 0 / 2 1 0 0 / 1 0 0 0",
        "diagonal-wall": "3 4 / 2 2 0 0 / 2 0 0 0 / 0 0 0 0",
        "nothing-to-save": "3 3 / 0 2 0 / 2 2 2 / 2 0 2",
        "open-floor": written([8, 8], *grid_of(8, 8, {(3, 3): VIRUS, (4, 4): VIRUS})),
        "most-saved": written([8, 8], *grid_of(8, 8, {(7, 6): VIRUS, (7, 7): VIRUS})),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Safe cells")

    def solve(self, case: Case) -> int:
        empty, viruses = holding(case, EMPTY), holding(case, VIRUS)
        return max(
            len(safe_cells(empty, viruses, walls)) for walls in combinations(empty, NEW_WALLS)
        )

    def answer_quickly(self, case: Case) -> int:
        return best(case)[0]

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """A few viruses leave something to save, and still get past three walls."""
        rows, columns = case.rows, case.columns
        if size <= Size.SMALL:
            rows, columns = min(rows, rng.randint(3, 5)), min(columns, rng.randint(3, 5))
        cells = scattered(rng, rows, columns, rng.choice((0, 0.1, 0.2, 0.3)), WALL)
        viruses = min(rng.choice((2, 2, 2, 3, 3, 4, 10)), len(cells) // 3)
        cells |= dict.fromkeys(rng.sample(list(cells), viruses), VIRUS)
        empty = [cell for cell in cells if cells[cell] == EMPTY]
        excess = max(0, len(empty) - MOST_EMPTY.get(size, len(empty)))
        cells |= dict.fromkeys(rng.sample(empty, excess), WALL)
        return case.replace(lab=grid_of(rows, columns, cells))

    def steps(self, case: Case) -> Iterator[Frame]:
        empty, viruses, (most, plans) = holding(case, EMPTY), holding(case, VIRUS), best(case)
        walls = next(islice(combinations(empty, NEW_WALLS), plans.bit_length() - 1, None))
        tiles = dict.fromkeys(holding(case, WALL), WALL_TILE)
        tiles |= dict.fromkeys(viruses, Tile(piece=VIRUS_PIECE))
        tiles |= dict.fromkeys(walls, WALL_TILE._replace(mark="chosen"))
        size, had = (case.rows, case.columns), [one.id for one in SITUATIONS if one.holds(case)]
        caption = _("This is one of the best places for the three walls.")
        yield Frame(caption, tiles, size, marks={"chosen": N_("new wall")})
        infected = set(empty).difference(walls, safe_cells(empty, viruses, walls))
        tiles |= dict.fromkeys(sorted(infected), Tile(ground=INFECTED))
        caption = _("The virus spreads as far as it can. Safe cells: {count}.").format(count=most)
        yield Frame(caption, tiles, size, score=most, situations=had)
