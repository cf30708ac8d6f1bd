"""BOJ 17779: cut a city into a diamond and four corners, with populations as even as can be."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import accumulate, chain, product
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    Cell,
    cells_of,
    moved,
    turned_clockwise,
)
from gridsiege.problems.common.mazes import written
from gridsiege.spec import BOJ, Case, Frame, Grid, Int, Line, Mistake, Piece, Problem, Size, Tile
from gridsiege.spec.situation import changes_to, needs_of

MOST_PEOPLE = 100
NOBODY, MIDDLE = 0, 5
"""The districts are 1 to 5. Only a mistake has cells that belong to nobody."""

GROUNDS = {
    1: Piece(N_("district 1"), ":", colour="blue"),
    2: Piece(N_("district 2"), "~", colour="green"),
    3: Piece(N_("district 3"), "'", colour="yellow"),
    4: Piece(N_("district 4"), "=", colour="purple"),
    5: Piece(N_("district 5"), "#", colour="red"),
}
DISTRICT_CAPTIONS = {
    5: N_("District 5 is the diamond with its top tip at {tip}, d1 = {d1} and d2 = {d2}."),
    1: N_("District 1 takes the upper left, with any cells straight above the top tip."),
    2: N_("District 2 takes the upper right, with any cells straight right of the right tip."),
    3: N_("District 3 takes the lower left, with any cells straight left of the left tip."),
    4: N_("District 4 takes the lower right, with any cells straight below the bottom tip."),
}
"""In the order in which a replay draws them."""


class Diamond(NamedTuple):
    """Its top cell, counted from 0, and how far its sides run down to the left and to the right."""

    x: int
    y: int
    d1: int
    d2: int

    def tips(self) -> tuple[Cell, Cell, Cell, Cell]:
        """The top, right, bottom and left one."""
        x, y, d1, d2 = self
        return (x, y), (x + d2, y + d2), (x + d1 + d2, y - d1 + d2), (x + d1, y - d1)


@cache
def diamonds(side: int) -> dict[Diamond, tuple[Cell, ...]]:
    """All that lie within the city, each with its tips."""
    every = (
        Diamond(x, y, d1, d2)
        for d1, d2 in product(range(1, side), repeat=2)
        for x in range(side - d1 - d2)
        for y in range(d1, side - d2)
    )
    return {one: one.tips() for one in every}


def rectangles_with(diamond: Diamond, cell: Cell) -> list[int]:
    """The outer districts whose rows and columns include the cell."""
    (x, y, d1, d2), (row, column) = diamond, cell
    includes = {
        1: row < x + d1 and column <= y,
        2: row <= x + d2 and column > y,
        3: row >= x + d1 and column < y - d1 + d2,
        4: row > x + d2 and column >= y - d1 + d2,
    }
    return [number for number in includes if includes[number]]


def district(diamond: Diamond, cell: Cell) -> int:
    down, right = cell[0] - diamond.x, cell[1] - diamond.y
    is_beyond_its_side = {
        1: down + right < 0,
        2: down - right < 0,
        3: down - right > 2 * diamond.d1,
        4: down + right > 2 * diamond.d2,
    }
    return next((one for one in rectangles_with(diamond, cell) if is_beyond_its_side[one]), MIDDLE)


def populations(case: Case, diamond: Diamond) -> list[int]:
    sums = [0] * MIDDLE
    for cell, people in cells_of(case.people).items():
        sums[district(diamond, cell) - 1] += people
    return sums


def gap(sums: Sequence[int]) -> int:
    return max(sums) - min(sums)


def outer_populations(case: Case) -> Iterator[dict[Cell, list[int]]]:
    """For districts 1, 3, 4 and 2: the population, by the tip and the length of the side there.

    District 1 depends only on the top tip and on d1. It has the rows above the tip up to the tip's
    column, and then d1 rows that each end a cell sooner. A quarter turn of the city brings the next
    district into the same place, with the same shape.
    """
    people, side = case.people, len(case.people)
    cells: Sequence[Sequence[Cell]] = [[(x, y) for y in range(side)] for x in range(side)]
    for _turn in range(4):
        before, table = [list(accumulate(row, initial=0)) for row in people], {}
        for y in range(1, side - 1):
            above = 0
            for x in range(side - 2):
                rows = (before[x + down][y - down] for down in range(min(y, side - x)))
                table[cells[x][y]] = list(accumulate(rows, initial=above))
                above += before[x][y + 1]
        yield table
        people, cells = turned_clockwise(people), turned_clockwise(cells)


@lru_cache(8)
def all_populations(case: Case) -> dict[Diamond, tuple[int, ...]]:
    """The `populations` of every diamond, by a faster method."""
    (first, third, fourth, second), total = outer_populations(case), sum(map(sum, case.people))
    found: dict[Diamond, tuple[int, ...]] = {}
    for diamond, (top, right, bottom, left) in diamonds(len(case.people)).items():
        _x, _y, d1, d2 = diamond
        outer = first[top][d1], second[right][d2], third[left][d2], fourth[bottom][d1]
        found[diamond] = *outer, total - sum(outer)
    return found


@lru_cache(128)
def least_gap(case: Case) -> int:
    return min(map(gap, all_populations(case).values()))


@lru_cache(128)
def best_diamonds(case: Case) -> list[Diamond]:
    least = least_gap(case)
    return [one for one, sums in all_populations(case).items() if gap(sums) == least]


Transfer = tuple[Sequence[Cell], int, int]
"""Steps from the top tip to some cells, the district that loses them, and the one that gains."""
Parties = Callable[[int, int], tuple[int, int]]
"""Tells the loser and the gainer of some cells, from their true district and a rival one."""
Reading = Callable[[Diamond], Iterable[Transfer]]
"""How another reading of the rules differs, for a diamond whose top tip is at (0, 0)."""


def least_gap_by(reading: Reading, case: Case, among: Iterable[Diamond] = ()) -> int:
    """Of all diamonds, unless some are given."""
    people, true_sums, gaps = cells_of(case.people), all_populations(case), []
    transfers_for = cache(lambda d1, d2: list(reading(Diamond(0, 0, d1, d2))))
    for diamond in among or true_sums:
        (x, y, d1, d2), sums = diamond, [0, *true_sums[diamond]]
        for steps, loser, gainer in transfers_for(d1, d2):
            count = sum([people.get((x + down, y + right), 0) for down, right in steps])
            sums[loser] -= count
            sums[gainer] += count
        gaps.append(gap(sums[1:]))
    return min(gaps)


@cache
def cells_around(diamond: Diamond) -> dict[Cell, int]:
    """The district of each cell in the smallest rectangle that holds the diamond."""
    box = product(range(diamond.d1 + diamond.d2 + 1), range(-diamond.d1, diamond.d2 + 1))
    return {cell: district(diamond, cell) for cell in box}


@cache
def disputed(d1: int, d2: int) -> list[Transfer]:
    """Beside a long, thin diamond, some cells lie in the rectangle of the opposite district too."""
    diamond, found = Diamond(0, 0, d1, d2), dict[tuple[int, int], list[Cell]]()
    for cell, owner in cells_around(diamond).items():
        for rival in rectangles_with(diamond, cell):
            if owner not in (rival, MIDDLE):
                found.setdefault((owner, rival), []).append(cell)
    return [(cells, owner, rival) for (owner, rival), cells in found.items()]


def disputes_settled(parties: Parties, diamond: Diamond) -> list[Transfer]:
    return [
        (cells, *parties(owner, rival)) for cells, owner, rival in disputed(diamond.d1, diamond.d2)
    ]


RECTANGLE_READINGS = [
    partial(disputes_settled, parties)
    for parties in (
        lambda owner, rival: (owner, min(owner, rival)),
        lambda owner, rival: (owner, max(owner, rival)),
        lambda owner, rival: (NOBODY, rival),
        lambda owner, rival: (MIDDLE, rival),
    )
]
"""Programs that go by the rectangles alone give a disputed cell to the first, to the last, or to
both, and district 5 may be what is left of the total."""


@lru_cache(128)
def depends_on_disputed_cells(case: Case) -> bool:
    """In each reading, district 5 does not grow, and the other four together do not shrink. So the
    gap is at least their mean less district 5, which rules out most thin diamonds."""
    least, total = least_gap(case), sum(map(sum, case.people))
    rivals = [
        one
        for one, sums in all_populations(case).items()
        if total - 5 * sums[-1] <= 4 * least and disputed(one.d1, one.d2)
    ]
    among = rivals + best_diamonds(case)
    return any(least_gap_by(one, case, among) != least for one in RECTANGLE_READINGS)


SEAMS = {"top": (NORTH, 1, 2), "right": (EAST, 2, 4), "bottom": (SOUTH, 4, 3), "left": (WEST, 3, 1)}
"""For each tip, the way straight out from it, the district of those cells, and the one beside."""


def seam(tip: str, side: int, diamond: Diamond) -> list[Cell]:
    start = dict(zip(SEAMS, diamond.tips(), strict=True))[tip]
    return [moved(start, SEAMS[tip][0], far) for far in range(1, side - diamond.d1 - diamond.d2)]


def with_seams(tips: Iterable[str], parties: Parties, case: Case) -> int:
    return least_gap_by(
        lambda one: [(seam(tip, case.side, one), *parties(*SEAMS[tip][1:])) for tip in tips], case
    )


def to_the_neighbour(owner: int, beside: int) -> tuple[int, int]:
    return owner, beside


def edges_touched(side: int, diamond: Diamond) -> set[str]:
    top, right, bottom, left = diamond.tips()
    margins = top[0], side - 1 - right[1], side - 1 - bottom[0], left[1]
    return {tip for tip, margin in zip(SEAMS, margins, strict=True) if margin == 0}


def touches(edges: str, case: Case, diamond: Diamond) -> bool:
    return not edges_touched(len(case.people), diamond).isdisjoint(edges.split())


def avoiding(edges: str, case: Case) -> int:
    return min(
        gap(sums) for one, sums in all_populations(case).items() if not touches(edges, case, one)
    )


def padded(case: Case, before: int, after: int) -> Case:
    """The city with so many empty rows and columns on each side."""
    side = before + case.side + after
    rows = [(0,) * before + tuple(row) + (0,) * after for row in case.people]
    return case.replace(side=side, people=(*[(0,) * side] * before, *rows, *[(0,) * side] * after))


def comparing(chosen: Callable[[tuple[int, ...]], Sequence[int]], case: Case) -> int:
    return min(gap(chosen(sums)) for sums in all_populations(case).values())


need, change = needs_of(best_diamonds), changes_to(least_gap)

SITUATIONS = (
    *(
        need(f"touches-{edges.replace(' ', '-or-')}", text, partial(touches, edges))
        for edges, text in {
            "bottom": N_("every best diamond touches the last row"),
            "right": N_("every best diamond touches the last column"),
            "top": N_("every best diamond touches the first row"),
            "left": N_("every best diamond touches the first column"),
            "bottom right": N_("every best diamond touches the last row or the last column"),
            "top left": N_("every best diamond touches the first row or the first column"),
            "top bottom left right": N_("every best diamond touches an edge of the city"),
        }.items()
    ),
    need(
        "smallest-diamond",
        N_("every best diamond has d1 = d2 = 1"),
        lambda case, one: one.d1 == one.d2 == 1,
    ),
    need(
        "thin-diamond",
        N_("in every best diamond, just one of d1 and d2 is 1"),
        lambda case, one: (one.d1 == 1) != (one.d2 == 1),
    ),
    need(
        "wide-diamond",
        N_("in every best diamond, both d1 and d2 are 2 or more"),
        lambda case, one: min(one.d1, one.d2) > 1,
    ),
    need(
        "long-side",
        N_("in every best diamond, d1 or d2 is at least half of N"),
        lambda case, one: 2 * max(one.d1, one.d2) >= case.side,
    ),
    need("d1-longer", N_("every best diamond has d1 > d2"), lambda case, one: one.d1 > one.d2),
    need("d2-longer", N_("every best diamond has d1 < d2"), lambda case, one: one.d1 < one.d2),
    need(
        "sides-differ",
        N_("in every best diamond, d1 and d2 differ"),
        lambda case, one: one.d1 != one.d2,
    ),
    need("sides-equal", N_("every best diamond has d1 = d2"), lambda case, one: one.d1 == one.d2),
    change(
        "sticking-out-pays",
        N_("a diamond that sticks out of the city by one cell would give a smaller gap"),
        lambda case: least_gap(padded(case, 1, 1)),
    ),
    *(
        change(f"{tip}-seam", text, partial(with_seams, [tip], to_the_neighbour))
        for tip, text in {
            "top": N_(
                "it matters that the cells straight above the diamond's top tip are in district"
                " 1, not 2"
            ),
            "right": N_(
                "it matters that the cells straight to the right of the diamond's right tip are"
                " in district 2, not 4"
            ),
            "bottom": N_(
                "it matters that the cells straight below the diamond's bottom tip are in"
                " district 4, not 3"
            ),
            "left": N_(
                "it matters that the cells straight to the left of the diamond's left tip are in"
                " district 3, not 1"
            ),
        }.items()
    ),
    change(
        "middle-matters",
        N_("leaving district 5 out of the comparison would change the answer"),
        partial(comparing, lambda sums: sums[:-1]),
    ),
)


def inside(diamond: Diamond) -> list[Cell]:
    """The cells of district 5 that are not on its outline."""
    return [
        (down, right)
        for down, right in cells_around(diamond)
        if 0 < down + right < 2 * diamond.d2 and 0 < down - right < 2 * diamond.d1
    ]


def missed_by_a_flood(diamond: Diamond) -> list[Cell]:
    """The inside of a thin diamond is joined only at corners, so a flood from the top stops."""
    return inside(diamond)[1:] if 1 in (diamond.d1, diamond.d2) else []


def left_unfilled(
    missed: Callable[[Diamond], list[Cell]], pick: Callable[[list[int]], int], diamond: Diamond
) -> list[Transfer]:
    """Each missed cell goes to the district that `pick` takes from the rectangles that hold it."""
    return [
        ([cell], MIDDLE, pick(rectangles_with(diamond, cell) or [NOBODY]))
        for cell in missed(diamond)
    ]


def shifted(case: Case) -> Case:
    """What a program sees that stores the cells from 0, and reads them from 1."""
    return case.replace(people=tuple(row[1:] for row in padded(case, 0, 1).people[1:]))


SEAM_FAULTS: tuple[Parties, ...] = (
    to_the_neighbour,
    lambda owner, beside: (owner, MIDDLE),
    lambda owner, beside: (owner, NOBODY),
    lambda owner, beside: (MIDDLE, beside),
    lambda owner, beside: (NOBODY, beside),
)
"""A seam goes to the wrong side, to neither, or to both. District 5 may be what is left."""

MISTAKES = (
    Mistake(
        "seam-misplaced",
        N_("Two outer districts meet in the wrong place"),
        N_(
            "Cells in line with a tip of the diamond are counted for the wrong district, for none"
            " or for two. Those above it belong to 1, to its right to 2, to its left to 3, and"
            " below it to 4. Check each < and <= in the four ranges."
        ),
        [
            *(partial(with_seams, [tip], fault) for fault in SEAM_FAULTS for tip in SEAMS),
            *(
                partial(with_seams, tips, to_the_neighbour)
                for tips in (("top", "bottom"), ("left", "right"), SEAMS)
            ),
        ],
        [
            "5 / 1 1 2 1 1 / 4 4 1 1 4 / 1 1 4 1 4 / 1 1 4 4 1 / 1 1 2 1 1",
            "5 / 1 1 1 1 1 / 1 1 1 1 1 / 1 1 1 1 1 / 1 1 1 1 1 / 1 1 1 1 1",
        ],
    ),
    Mistake(
        "inside-not-filled",
        N_("The inside of the diamond is not all in district 5"),
        N_(
            "Some cells within the outline are counted for another district, or for none. Fill"
            " each row between its two outline cells. A flood is not enough: where d1 or d2 is 1,"
            " the inner cells touch only at their corners."
        ),
        [
            partial(least_gap_by, partial(left_unfilled, missed, pick))
            for missed in (missed_by_a_flood, inside)
            for pick in (min, max, lambda rectangles: NOBODY)
        ],
        "5 / 3 1 2 3 1 / 1 1 1 1 1 / 2 1 1 1 2 / 2 1 1 1 1 / 1 1 1 1 8",
    ),
    Mistake(
        "edge-left-out",
        N_("Diamonds that touch an edge are left out"),
        N_(
            "A diamond may reach the first and last row and column, but some that do are never"
            " tried. Counted from 1, x + d1 + d2 and y + d2 may be N, and x and y - d1 may be 1."
        ),
        [
            partial(avoiding, edges)
            for edges in (
                "bottom right",
                "bottom",
                "right",
                "top left",
                "top",
                "left",
                "left right",
                "bottom left right",
                "top bottom left right",
            )
        ],
        "5 / 1 1 1 1 6 / 1 1 1 1 1 / 1 1 1 1 1 / 1 1 1 1 1 / 11 1 1 1 1",
    ),
    Mistake(
        "counted-from-0-and-1",
        N_("Counting from 0 and from 1 are mixed"),
        N_(
            "The diamonds or the cells are off by a row and a column, so a diamond can stick out"
            " of the city. The formulas count from 1. Store the city from 1 too, or lower every"
            " bound by 1."
        ),
        [
            lambda case: least_gap(shifted(case)),
            lambda case: avoiding("top left", padded(case, 0, 1)),
            lambda case: least_gap(padded(case, 0, 1)),
            lambda case: least_gap(padded(case, 1, 0)),
        ],
        [
            "5 / 1 1 1 1 1 / 1 1 1 1 1 / 1 1 1 1 1 / 1 1 1 1 1 / 5 1 1 1 1",
            "5 / 1 1 1 1 1 / 1 1 1 1 1 / 1 1 1 1 2 / 1 1 1 1 1 / 6 1 1 1 12",
            "5 / 1 1 1 1 1 / 1 1 1 1 1 / 1 1 1 1 4 / 1 1 1 1 1 / 6 1 1 1 13",
            "5 / 11 1 1 1 11 / 1 1 1 1 1 / 1 1 1 1 1 / 1 1 1 1 1 / 1 1 1 1 1",
        ],
    ),
    Mistake(
        "wrong-districts-compared",
        N_("Not exactly the five districts are compared"),
        N_(
            "The largest and the smallest population are taken without one district, or with an"
            " unused 0 among them. Check which entries of the array of sums are looked at."
        ),
        [
            partial(comparing, lambda sums: sums[:-1]),
            partial(comparing, lambda sums: sums[1:]),
            partial(comparing, lambda sums: (0, *sums)),
        ],
        "5 / 1 1 2 1 1 / 1 1 1 1 1 / 1 1 1 1 1 / 1 1 1 1 1 / 1 1 1 1 1",
    ),
)


def evened_for(diamond: Diamond, side: int) -> list[list[int]]:
    """A city in which this diamond's districts have nearly the same population."""
    numbers = [[district(diamond, (row, column)) for column in range(side)] for row in range(side)]
    areas = Counter(chain(*numbers))
    each = MOST_PEOPLE * min(areas.values())
    return [[max(1, each // areas[one]) for one in row] for row in numbers]


class Gerrymander2(Problem):
    name, title = "gerrymander-2", N_("Gerrymandering 2")
    other_titles = ("개리맨더링 2", "게리멘더링 2")
    judge = BOJ(17779, seconds=1)
    rules = (
        N_(
            "A city of N by N cells, each with its population, is cut into five districts. Rows"
            " and columns count from 1."
        ),
        N_(
            "Choose a diamond that lies within the city. From its top tip in row x and column y,"
            " one side runs d1 cells down to the left, and one d2 cells down to the right. Both"
            " are at least 1. Its outline and its inside are district 5."
        ),
        N_(
            "Of the other cells, district 1 has those to the upper left, 2 to the upper right, 3"
            " to the lower left and 4 to the lower right."
        ),
        N_(
            "They meet in straight lines from the tips. The cells above the top tip belong to 1,"
            " those right of the right tip to 2, those left of the left tip to 3, and those below"
            " the bottom tip to 4."
        ),
        N_(
            "The answer is the least gap between the largest and the smallest district's"
            " population."
        ),
    )
    format = (Line(side=Int(5, 20, "N")), Grid("people", "side", "side", Int(1, MOST_PEOPLE)))
    promises = (
        N_(
            "Beside a long, thin diamond, the ranges of rows and columns of two opposite"
            " districts overlap. No case is tried whose answer depends on who gets those cells."
        ),
    )
    example = "5 / 4 2 7 1 3 / 1 5 2 6 2 / 8 1 3 2 4 / 2 6 1 5 1 / 3 2 9 1 7"
    traps = {
        "diamond-in-the-first-corner": written([5], *evened_for(Diamond(0, 1, 1, 1), 5)),
        "diamond-in-the-last-corner": written([5], *evened_for(Diamond(2, 3, 1, 1), 5)),
        "diamond-touches-every-edge": written([5], *evened_for(Diamond(0, 2, 2, 2), 5)),
        "thin-diamond": written([5], *evened_for(Diamond(0, 1, 1, 3), 5)),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Difference")

    def solve(self, case: Case) -> int:
        return min(gap(populations(case, diamond)) for diamond in diamonds(case.side))

    def answer_quickly(self, case: Case) -> int:
        return least_gap(case)

    def ambiguity(self, case: Case) -> str | None:
        if depends_on_disputed_cells(case):
            return _("the answer depends on cells that lie in the ranges of two districts")
        return None

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """In noise, the best diamond is nearly always a central one. Here any may be, and now and
        then one that sticks out of the city would be."""
        roll = rng.random()
        if roll < 0.15:
            return case
        if size > Size.MEDIUM and rng.random() < 0.7:  # the largest cities only cost more time
            case = case.replace(side=min(case.side, rng.randint(9, 14)))
        side = range(case.side)
        if roll < 0.4:
            most = rng.choice((9, MOST_PEOPLE))
            return case.replace(people=[[rng.randint(1, most) for _y in side] for _x in side])
        d1, d2 = rng.choice([(d1, d2) for d1, d2 in product(side[1:], repeat=2) if d1 + d2 in side])
        x, y = rng.randrange(case.side - d1 - d2), rng.randrange(d1, case.side - d2)
        if roll > 0.85:
            x, y = rng.choice(((-1, y), (case.side - d1 - d2, y), (x, d1 - 1), (x, case.side - d2)))
        even = evened_for(Diamond(x, y, d1, d2), case.side)
        least_share, scale = rng.choice((0.3, 0.7, 0.9)), rng.choice((0.2, 1))
        return case.replace(
            people=[
                [max(1, int(one * scale * rng.uniform(least_share, 1))) for one in row]
                for row in even
            ]
        )

    def steps(self, case: Case) -> Iterator[Frame]:
        diamond, numbered = best_diamonds(case)[0], range(1, case.side + 1)
        (x, y, d1, d2), sums, size = diamond, populations(case, diamond), (numbered, numbered)
        city = cells_of(case.people)
        tiles = {(row + 1, column + 1): Tile(people) for (row, column), people in city.items()}
        yield Frame(_("Each cell shows its population."), tiles, size)
        owners = {(row + 1, column + 1): district(diamond, (row, column)) for row, column in city}
        told = ["?"] * MIDDLE
        for number, caption in DISTRICT_CAPTIONS.items():
            tiles = {
                cell: tile._replace(ground=GROUNDS[number]) if owners[cell] == number else tile
                for cell, tile in tiles.items()
            }
            told[number - 1] = str(sums[number - 1])
            lines = [_("Districts 1 to 5: {sums}").format(sums=", ".join(told))]
            caption = _(caption).format(tip=(x + 1, y + 1), d1=d1, d2=d2)
            caption += " " + _("Its population is {people}.").format(people=sums[number - 1])
            yield Frame(caption, tiles, size, lines=lines)
        caption = _(
            "With x = {x}, y = {y}, d1 = {d1} and d2 = {d2}, the gap is {gap}. No diamond does"
            " better."
        )
        yield Frame(
            caption.format(x=x + 1, y=y + 1, d1=d1, d2=d2, gap=gap(sums)),
            tiles,
            size,
            lines=lines,
            score=gap(sums),
            situations=[one.id for one in SITUATIONS if one.holds(case)],
        )
