"""BOJ 17472: join all islands with straight bridges of the least total length."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import combinations, groupby, product
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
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
from gridsiege.spec.frames import Mark

FEWEST_ISLANDS, MOST_ISLANDS, SHORTEST_BRIDGE = 2, 6, 2
LAND = Piece(N_("island"), "#", colour="green")
ACROSS = Piece(N_("bridge"), "-", "M-20 0H20", "red")
DOWN = Piece(N_("bridge"), "|", "M0-20V20", "red")
CROSSING = Piece(N_("two bridges cross"), "+", "M-20 0H20M0-20V20", "red")

Cell = tuple[int, int]
Islands = dict[Cell, int]
"""For each cell of land, its island's number from 1."""


class Bridge(NamedTuple):
    length: int
    ends: tuple[int, int]
    cells: list[Cell]


def around(row: int, column: int) -> list[Cell]:
    return [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]


def find_islands(case: Case, around: Callable[[int, int], list[Cell]] = around) -> Islands:
    land = {(r, c) for r, row in enumerate(case.land) for c, cell in enumerate(row) if cell}
    islands: Islands = {}
    number = 0
    while land:
        number, waiting = number + 1, [min(land)]
        while waiting:
            if (cell := waiting.pop()) in land:
                land.remove(cell)
                islands[cell] = number
                waiting += around(*cell)
    return islands


def count_of(islands: Islands) -> int:
    return max(islands.values(), default=0)


def possible_bridges(
    case: Case, islands: Islands, shortest: int = SHORTEST_BRIDGE
) -> Iterator[Bridge]:
    """Look right and down from every cell of land, as far as the next land."""
    for (row, column), (down, right) in product(islands, ((0, 1), (1, 0))):
        sea, cell = [], (row + down, column + right)
        while cell not in islands and cell[0] < case.rows and cell[1] < case.columns:
            sea.append(cell)
            cell = cell[0] + down, cell[1] + right
        if cell in islands and len(sea) >= shortest:
            yield Bridge(len(sea), (islands[row, column], islands[cell]), sea)


def best_bridges(islands: Islands, possible: Iterable[Bridge]) -> list[Bridge]:
    """Kruskal's rule: shortest first, build each bridge whose ends are not yet joined.

    Any plan must link that bridge's group to the rest by a bridge that is no shorter, so it loses
    nothing by taking this one instead. Bridges may cross, so none is in another's way.
    """
    group = {island: island for island in islands.values()}
    built = []
    for bridge in sorted(possible):
        one, other = (group[end] for end in bridge.ends)
        if one != other:
            group = {island: one if its == other else its for island, its in group.items()}
            built.append(bridge)
    return built


def total_length(islands: Islands, possible: Iterable[Bridge]) -> int:
    built = best_bridges(islands, possible)
    return sum(one.length for one in built) if len(built) == count_of(islands) - 1 else -1


islands_of = lru_cache(128)(find_islands)


@lru_cache(128)
def gaps(case: Case) -> list[Bridge]:
    """Every straight stretch of sea with land at both ends, whether or not it can be a bridge."""
    return sorted(possible_bridges(case, islands_of(case), 1), key=lambda gap: gap.cells[0])


def pair(bridge: Bridge) -> frozenset[int]:
    return frozenset(bridge.ends)


def gaps_of_one(case: Case) -> list[Bridge]:
    return [gap for gap in gaps(case) if gap.length == 1 and len(pair(gap)) == 2]


def bridges(case: Case) -> list[Bridge]:
    return [gap for gap in gaps(case) if gap.length > 1 and len(pair(gap)) == 2]


def choosing_from(possible: Callable[[Case], Iterable[Bridge]], case: Case) -> int:
    return total_length(islands_of(case), possible(case))


answer = partial(choosing_from, bridges)


def but_for_close_pairs(case: Case) -> list[Bridge]:
    close = set(map(pair, gaps_of_one(case)))
    return [bridge for bridge in bridges(case) if pair(bridge) not in close]


def over_land(
    case: Case, passes: Callable[[int, int, int], bool], counts_land: bool
) -> Iterator[Bridge]:
    """Bridges if a line went on over land.

    `passes` gets the line's own island, the island that it has met, and its length so far.
    """
    islands = islands_of(case)
    for ((row, column), own), (down, right) in product(sorted(islands.items()), around(0, 0)):
        sea = []
        for step in range(1, max(case.rows, case.columns)):
            if (cell := (row + step * down, column + step * right)) not in islands:
                sea.append(cell)
                continue
            if len(sea) >= SHORTEST_BRIDGE:
                yield Bridge(len(sea), (own, islands[cell]), list(sea))
            if not passes(own, islands[cell], len(sea)):
                break
            sea += [cell] * counts_land


def has_land_in_between(case: Case) -> bool:
    lines = (*case.land, *zip(*case.land, strict=True))
    return any(sum(cell for cell, _run in groupby(line)) > 2 for line in lines)


def with_corners(row: int, column: int) -> list[Cell]:
    return list(product(range(row - 1, row + 2), range(column - 1, column + 2)))


def is_across(bridge: Bridge) -> bool:
    return bridge.cells[0][0] == bridge.cells[1][0]


def needs(is_such: Callable[[Case, Bridge], bool], case: Case) -> bool:
    others = (bridge for bridge in bridges(case) if not is_such(case, bridge))
    return total_length(islands_of(case), others) != answer(case)


def meets_the_near_edge(_case: Case, bridge: Bridge) -> bool:
    row, column = bridge.cells[0]
    return 0 in ((row, column - 1) if is_across(bridge) else (row - 1, column))


def meets_the_far_edge(case: Case, bridge: Bridge) -> bool:
    row, column = bridge.cells[-1]
    row, column = (row, column + 1) if is_across(bridge) else (row + 1, column)
    return bool(row == case.rows - 1 or column == case.columns - 1)


def all_have_a_bridge(case: Case) -> bool:
    return len({end for one in bridges(case) for end in one.ends}) == count_of(islands_of(case))


def forest(case: Case) -> list[Bridge]:
    return best_bridges(islands_of(case), bridges(case))


def any_two(are_such: Callable[[Bridge, Bridge], object], case: Case) -> bool:
    return any(are_such(one, other) for one, other in combinations(bridges(case), 2))


SITUATIONS = (
    Situation(
        "separate-groups",
        N_("every island can have a bridge, yet they cannot all be joined"),
        lambda case: answer(case) < 0 and all_have_a_bridge(case),
    ),
    Situation(
        "partly-joined",
        N_("some bridges can be built, but they cannot join all islands"),
        lambda case: answer(case) < 0 and bridges(case),
    ),
    Situation(
        "cannot-be-joined", N_("the islands cannot all be joined"), lambda case: answer(case) < 0
    ),
    Situation(
        "close-pair-needs-a-bridge",
        N_("two islands are one cell apart in one place, and need a longer bridge in another"),
        lambda case: choosing_from(but_for_close_pairs, case) != answer(case),
    ),
    Situation("gap-of-one", N_("two islands are just one cell of sea apart"), gaps_of_one),
    Situation(
        "back-to-the-same-island",
        N_("a straight line leaves an island and comes back to the same island"),
        lambda case: any(len(pair(gap)) == 1 for gap in gaps(case)),
    ),
    Situation(
        "land-in-between",
        N_("a row or a column has three or more separate stretches of land"),
        has_land_in_between,
    ),
    Situation(
        "corners-touch",
        N_("two islands touch at a corner"),
        lambda case: islands_of(case, with_corners) != islands_of(case),
    ),
    Situation(
        "lengths-differ",
        N_("the same two islands can be joined by bridges of different lengths"),
        partial(
            any_two, lambda one, other: pair(one) == pair(other) and one.length != other.length
        ),
    ),
    Situation(
        "bridges-cross",
        N_("two possible bridges cross"),
        partial(any_two, lambda one, other: set(one.cells) & set(other.cells)),
    ),
    Situation(
        "loop",
        N_("the possible bridges join three or more islands in a loop"),
        lambda case: len(set(map(pair, bridges(case)))) > len(forest(case)),
    ),
    *(
        Situation(f"needs-{name}", text, partial(needs, is_such))
        for name, text, is_such in (
            (
                "across",
                N_("the best plan needs a bridge along a row"),
                lambda _case, one: is_across(one),
            ),
            (
                "down",
                N_("the best plan needs a bridge along a column"),
                lambda _case, one: not is_across(one),
            ),
            (
                "length-2",
                N_("the best plan needs a bridge of length 2"),
                lambda _case, one: one.length == SHORTEST_BRIDGE,
            ),
            (
                "near-edge",
                N_("the best plan needs a bridge to land in the first row or column"),
                meets_the_near_edge,
            ),
            (
                "far-edge",
                N_("the best plan needs a bridge to land in the last row or column"),
                meets_the_far_edge,
            ),
        )
    ),
    Situation(
        "6-islands",
        N_("there are six islands"),
        lambda case: count_of(islands_of(case)) == MOST_ISLANDS,
    ),
)


def unchecked(is_joined: Callable[[Case], object], case: Case) -> int:
    return sum(one.length for one in forest(case)) if is_joined(case) else -1


def one_for_each_pair(order: int, case: Case) -> Iterable[Bridge]:
    """The last in reading order, or in its reverse."""
    return {pair(bridge): bridge for bridge in bridges(case)[::order]}.values()


def as_found(case: Case) -> list[Bridge]:
    """Shortest first, and then as a scan of the map meets them, looking all four ways."""
    found = over_land(case, lambda _own, _met, _length: False, counts_land=False)
    return sorted(found, key=lambda bridge: bridge.length)


def from_both_shores(case: Case) -> list[Bridge]:
    return sorted(as_found(case))


def from_the_lower_island(case: Case) -> list[Bridge]:
    return [bridge for bridge in from_both_shores(case) if bridge.ends[0] < bridge.ends[1]]


def comparing_parents(
    root_of: Callable[[int, int], int], in_order: Callable[[Case], list[Bridge]], case: Case
) -> int:
    """Union-find, whose parents are compared at the end with no last find."""
    parents = {island: island for island in islands_of(case).values()}

    def find(island: int) -> int:
        if parents[island] != island:
            parents[island] = find(parents[island])
        return parents[island]

    for bridge in in_order(case):
        one, other = map(find, bridge.ends)
        parents[one] = parents[other] = root_of(one, other)
    return answer(case) if len(set(parents.values())) == 1 else -1


MISTAKES = (
    Mistake(
        "not-all-joined",
        N_("A total is given though the islands are not all joined"),
        N_(
            "The islands can stay in separate groups, even when each has a bridge. The answer is"
            " then -1. See that the bridges built number one less than the islands."
        ),
        [partial(unchecked, test) for test in (all_have_a_bridge, bridges, lambda _case: True)],
        "3 6 / 1 0 0 1 0 0 / 0 0 0 0 0 0 / 0 0 1 0 0 1",
    ),
    Mistake(
        "bridge-of-one-cell",
        N_("A bridge of one cell is built"),
        N_(
            "A bridge must cross at least two cells of sea. Check the test of its length, and that"
            " the land at its ends is not counted."
        ),
        partial(choosing_from, gaps),
        "1 3 / 1 0 1",
    ),
    Mistake(
        "gap-of-one-hides-a-bridge",
        N_("A gap of one cell hides a longer bridge"),
        N_(
            "Two islands that are one cell apart in one place may still be joined by a longer"
            " bridge in another. Drop a gap of one when it is found, before the shortest bridge of"
            " each pair is chosen."
        ),
        partial(choosing_from, but_for_close_pairs),
        "2 4 / 1 1 0 1 / 1 0 0 1",
    ),
    Mistake(
        "bridge-over-land",
        N_("A bridge runs over land"),
        N_(
            "A bridge ends at the first land that it meets, even if that is its own island or is"
            " too near. Stop the line there in every case, and count the length anew from the next"
            " shore."
        ),
        [
            partial(choosing_from, partial(over_land, passes=passes, counts_land=counts_land))
            for counts_land in (False, True)
            for passes in (
                lambda own, met, _length: met == own,
                lambda own, met, length: met != own and length < SHORTEST_BRIDGE,
                lambda own, met, length: met == own or length < SHORTEST_BRIDGE,
                lambda _own, _met, _length: True,
            )
        ],
        ["1 6 / 1 0 1 0 0 1", "2 5 / 1 0 1 0 1 / 1 1 1 0 0"],
    ),
    Mistake(
        "parents-not-roots",
        N_("Joined islands are taken for separate ones"),
        N_(
            "The program answers -1 for some maps whose islands can all be joined. Often the last"
            " test compares the entries of a union-find's parent array, which need not be roots."
            " Call find on each island, or count the bridges built."
        ),
        [
            partial(comparing_parents, root_of, in_order)
            for root_of in (min, lambda one, _other: one, lambda _one, other: other)
            for in_order in (from_the_lower_island, from_both_shores, as_found)
        ],
        [
            "5 4 / 1 0 0 0" + " / 0 0 0 0" * 3 + " / 1 0 0 1",
            "4 4 / 1 0 0 0 / 0 0 0 0 / 0 0 0 0 / 1 0 0 1",
        ],
    ),
    Mistake(
        "not-the-shortest-bridge",
        N_("The shortest bridge of a pair is lost"),
        N_(
            "Of the bridges between two islands, the first or the last that is found is kept. Keep"
            " the shortest."
        ),
        [partial(choosing_from, partial(one_for_each_pair, order)) for order in (1, -1)],
        ["2 5 / 1 1 0 0 1 / 1 0 0 0 1", "2 5 / 1 0 0 0 1 / 1 1 0 0 1"],
    ),
)


def scattered_land(rng: Random, rows: int, columns: int) -> list[list[int]]:
    """Islands grow cell by cell from their seeds, and never touch. On some maps they keep far
    enough apart for a bridge, which leaves more bridges to choose from."""
    keeps_apart = rng.random() < 0.4
    sea = set(product(range(rows), range(columns)))  # where the next island may lie
    areas = (2, 3, 6) if keeps_apart else (2, rows + columns, 2 * (rows + columns))
    land = [[0] * columns for _row in range(rows)]
    for _island in range(rng.randint(FEWEST_ISLANDS, min(MOST_ISLANDS, (rows + columns) // 2))):
        for row, column in product(range(rows), range(columns)) if keeps_apart else ():
            if land[row][column]:
                sea -= {far for near in around(row, column) for far in around(*near)}
        shore = [rng.choice(sorted(sea))] if sea else []
        for _cell in range(rng.randint(1, rng.choice(areas))):
            if not shore:
                break
            # Growing from the newest cells of the shore makes an island wind.
            newest = min(len(shore), rng.choice((2, 3, 9)))
            row, column = cell = shore.pop(-1 - rng.randrange(newest))
            land[row][column] = 1
            found = [near for near in around(row, column) if near in sea]
            sea.difference_update(found, [cell])
            rng.shuffle(found)
            shore += found
    return land


def considered(case: Case) -> list[Bridge]:
    """The shortest bridge of each two islands, shortest first, up to the last that is built."""
    built, shortest = forest(case), dict[frozenset[int], Bridge]()
    for bridge in sorted(bridges(case)):
        if built and bridge <= built[-1]:
            shortest.setdefault(pair(bridge), bridge)
    return list(shortest.values())


class Bridges(Problem):
    name, title = "bridges", N_("Building Bridges 2")
    judge = BOJ(17472, seconds=1)
    rules = (
        N_("A map has land and sea. Cells of land that share a side belong to one island."),
        N_(
            "A bridge runs straight along a row or a column, over two or more cells of sea, from"
            " one island to another. It does not join an island that it only passes."
        ),
        N_(
            "A bridge's length is the number of its cells. Bridges may cross: the shared cell"
            " counts for both, and does not join them."
        ),
        N_("The answer is the least total length that joins all islands, or -1 if none does."),
    )
    format = (
        Line(rows=Int(1, 10, "N"), columns=Int(1, 10, "M")),
        Grid("land", "rows", "columns", Int(0, 1)),
    )
    legend = (N_("0 is sea, and 1 is land."),)
    promises = (N_("There are 2 to 6 islands."),)
    example = "5 6 / 1 1 0 0 0 1 / 1 0 0 0 1 1 / 0 0 0 0 0 0 / 0 0 0 0 0 1 / 1 1 1 0 0 1"
    traps = {
        "too-short": "1 3 / 1 0 1",
        "one-column": "4 1 / 1 / 0 / 0 / 1",
        "corners-touch": "2 5 / 1 0 0 0 1 / 0 1 0 0 1",
        "not-over-an-island": "1 6 / 1 0 1 0 0 1",
        "short-and-long": "2 4 / 1 1 0 1 / 1 0 0 1",
        "back-to-the-same-island": "2 8 / 1 0 0 1 0 0 0 1 / 1 1 1 1 0 0 0 0",
        "two-pairs": "3 6 / 1 0 0 1 0 0 / 0 0 0 0 0 0 / 0 0 1 0 0 1",
        "crossing": "5 5 / 0 0 1 1 1 / 0 0 0 0 0 / 0 0 0 0 0 / 1 0 0 0 1 / 0 0 1 0 0",
        "six-islands": "4 7 / 1 0 0 1 0 0 1" + " / 0 0 0 0 0 0 0" * 2 + " / 1 0 0 1 0 0 1",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Total length")

    def solve(self, case: Case) -> int:
        islands = find_islands(case)
        return total_length(islands, possible_bridges(case, islands))

    def broken_promise(self, case: Case) -> str | None:
        if not FEWEST_ISLANDS <= (count := count_of(find_islands(case))) <= MOST_ISLANDS:
            return _("the number of islands is {count}, and must be 2 to 6").format(count=count)
        return None

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Most maps cannot be joined, so mostly we draw again until one can."""
        rows, columns = (min(10, side + rng.randint(2, 4)) for side in (case.rows, case.columns))
        for _try in range(rng.choice((1, 8, 30, 30))):
            land = scattered_land(rng, rows, columns)
            if self.solve(case := case.replace(rows=rows, columns=columns, land=land)) > 0:
                break
        return case

    def steps(self, case: Case) -> Iterator[Frame]:
        islands, size = islands_of(case), (case.rows, case.columns)
        shown = [one.id for one in SITUATIONS if one.holds(case)]
        land = dict.fromkeys(islands, Tile(ground=LAND))
        yield Frame(_("The map has this land, and the rest is sea."), land, size, score=0)
        tiles = {cell: Tile(number, ground=LAND) for cell, number in islands.items()}
        caption = _("Number the land that is joined by its sides: there are {count} islands.")
        yield Frame(caption.format(count=count_of(islands)), tiles, size, score=0)
        marks: dict[Mark, str] = {"gone": _("too short for a bridge"), "reach": _("not needed")}
        if too_short := {gap.cells[0]: Tile(mark="gone") for gap in gaps_of_one(case)}:
            shown.remove("gap-of-one")
            caption = _("A bridge needs two cells of sea, so none goes over a gap of one.")
            tiles = tiles | too_short
            yield Frame(caption, tiles, size, score=0, marks=marks, situations=["gap-of-one"])
        built, total, lines = forest(case), 0, list[str]()
        for bridge in considered(case):
            length, (one, other), cells = bridge
            if bridge not in built:
                caption = _(
                    "Islands {one} and {other} are joined by way of others, so this bridge of"
                    " length {length} is not needed."
                ).format(one=one, other=other, length=length)
                spare = {cell: tiles.get(cell, Tile())._replace(mark="reach") for cell in cells}
                yield Frame(caption, tiles | spare, size, lines=lines, score=total, marks=marks)
                continue
            alone = ACROSS if is_across(bridge) else DOWN
            tiles = tiles | {
                cell: Tile(piece=CROSSING if tiles.get(cell, Tile()).piece else alone)
                for cell in cells
            }
            line = _("island {one} to island {other}: length {length}")
            lines, total = (
                [*lines, line.format(one=one, other=other, length=length)],
                total + length,
            )
            caption = _(
                "Build from island {one} to island {other}. Of the bridges between islands that are"
                " not yet joined, none is shorter than its {length} cells."
            ).format(one=one, other=other, length=length)
            yield Frame(caption, tiles, size, lines=lines, score=total)
        if (groups := count_of(islands) - len(built)) > 1:
            total = -1
            caption = _(
                "The islands stay in {count} groups that no bridge joins: the answer is -1."
            )
        else:
            caption = _("These bridges join all islands, with the least total length: {answer}.")
        caption = caption.format(count=groups, answer=total)
        yield Frame(caption, tiles, size, lines=lines, score=total, marks=marks, situations=shown)
