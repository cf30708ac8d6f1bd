"""SWEA 1949: find the longest trail down from a highest peak, when one cell may be dug lower."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import product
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
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.situation import changes_to

HIGHEST, MOST_PEAKS = 20, 5

Cell = tuple[int, int]
Land = dict[Cell, int]
Path = tuple[Cell, ...]


@cache
def neighbours(side: int) -> dict[Cell, list[Cell]]:
    cells = list(product(range(side), repeat=2))
    return {
        (r, c): [n for n in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)) if n in cells]
        for r, c in cells
    }


def land_of(case: Case) -> Land:
    return {(r, c): height for r, row in enumerate(case.heights) for c, height in enumerate(row)}


def rows_of(land: Land, side: int) -> list[list[int]]:
    return [[land[row, column] for column in range(side)] for row in range(side)]


def peaks(land: Land) -> list[Cell]:
    top = max(land.values())
    return [cell for cell, height in land.items() if height == top]


def descents(land: Land, side: int, starts: list[Cell]) -> dict[Cell, Path]:
    """The longest way down from each cell that the starts lead to. It cannot meet itself."""
    around = neighbours(side)
    found: dict[Cell, Path] = {}

    def down(cell: Cell) -> Path:
        rest: Path = ()
        for lower in around[cell]:
            if land[lower] < land[cell] and len(way := found.get(lower) or down(lower)) > len(rest):
                rest = way
        found[cell] = (cell, *rest)
        return found[cell]

    for start in starts:
        down(start)
    return found


def longest(land: Land, side: int, starts: list[Cell]) -> Path:
    return max(map(descents(land, side, starts).__getitem__, starts), key=len)


def trail_from(starts: list[Cell], case: Case) -> tuple[Path, Land]:
    """The longest trail, and the new height of the cell that was dug, if any."""
    land, side = land_of(case), case.side
    # Digging helps only to step into a cell, from one that is reached without digging. It is best
    # to stop just below that one: any deeper leaves no more ways on.
    digs = {
        (target, land[cell] - 1)
        for cell in descents(land, side, starts)
        for target in neighbours(side)[cell]
        if 0 <= land[target] - land[cell] < case.depth
    }
    changes = [{}, *({cell: height} for cell, height in sorted(digs))]
    trails = ((longest(land | change, side, starts), change) for change in changes)
    return max(trails, key=lambda found: len(found[0]))


@lru_cache(128)
def best_trail(case: Case) -> tuple[Path, Land]:
    return trail_from(peaks(land_of(case)), case)


class Climb(NamedTuple):
    """A step that needs a dig, at the end of a trail that has needed none."""

    start: Cell
    cells_before: int
    height: int
    """That of the cell which it leaves."""
    target: Cell
    depth: int
    """The least dig that allows it."""
    turns_back: bool
    """The target is in the trail already."""


@lru_cache(128)
def climbs(case: Case) -> set[Climb]:
    land, around, found = land_of(case), neighbours(case.side), set()
    paths: list[Path] = [(peak,) for peak in peaks(land)]
    while paths:
        path = paths.pop()
        height = land[path[-1]]
        for cell in around[path[-1]]:
            if (depth := land[cell] - height + 1) > 0:
                found.add(Climb(path[0], len(path), height, cell, depth, cell in path))
            else:
                paths.append((*path, cell))
    return found


@lru_cache(128)
def ways_down(case: Case) -> dict[Cell, Path]:
    return descents(land := land_of(case), case.side, list(land))


def length_with(
    case: Case,
    allows: Callable[[Climb], bool] = lambda _climb: True,
    deeper: int = 0,
    turns_back: Callable[[Climb], bool] = lambda _climb: False,
    digs_fully: bool = False,
) -> int:
    """The longest trail under other rules for digging."""
    land, down, most = land_of(case), ways_down(case), case.depth + deeper
    lengths = [len(down[peak]) for peak in peaks(land)]
    for climb in climbs(case):
        is_open = not climb.turns_back or turns_back(climb)
        if is_open and climb.depth <= most and allows(climb):
            dug = land[climb.target] - (most if digs_fully else climb.depth)
            onward = (len(down[n]) for n in neighbours(case.side)[climb.target] if land[n] < dug)
            lengths.append(climb.cells_before + 1 + max(onward, default=0))
    return max(lengths)


def best_length(case: Case) -> int:
    return len(best_trail(case)[0])


change = changes_to(best_length)


def longer_trail_exists(digs: int, keeps_height: bool, case: Case) -> bool:
    """With this many digs, and if a dug cell `keeps_height` for the step that leaves it."""
    land, around, best = land_of(case), neighbours(case.side), best_length(case)

    def outgrows(path: Path, height: int, left: int) -> bool:
        return len(path) > best or any(
            outgrows(
                (*path, cell),
                land[cell] if keeps_height else min(land[cell], height - 1),
                left - (land[cell] >= height),
            )
            for cell in around[path[-1]]
            if land[cell] - (case.depth if left else 0) < height and cell not in path
        )

    return any(outgrows((peak,), land[peak], digs) for peak in peaks(land))


def lower_start_pays(case: Case) -> bool:
    land = land_of(case)
    return len(trail_from(list(land), case)[0]) > best_length(case)


@lru_cache(128)
def longest_trails(case: Case) -> list[tuple[Path, Land]]:
    """Every one of them, each with the heights after its dig."""
    land, around, best = land_of(case), neighbours(case.side), best_length(case)
    down = ways_down(case)

    def extended(path: Path, heights: Land) -> Iterator[tuple[Path, Land]]:
        if len(path) == best:
            yield path, heights
        height, has_dug = heights[path[-1]], heights is not land
        for cell in (one for one in around[path[-1]] if one not in path):
            if land[cell] < height:
                # After the dig, the trail can only go down from here as on the untouched land.
                if not has_dug or len(path) + len(down[cell]) >= best:
                    yield from extended((*path, cell), heights)
            elif not has_dug and land[cell] - case.depth < height:
                yield from extended((*path, cell), land | {cell: height - 1})

    return [trail for peak in peaks(land) for trail in extended((peak,), land)]


def need(id: str, text: str, has: Callable[[Case, Path, Land], object]) -> Situation:
    return Situation(id, text, lambda case: all(has(case, *one) for one in longest_trails(case)))


def sparing_peaks(case: Case) -> int:
    tops = peaks(land_of(case))
    return length_with(case, lambda climb: climb.target not in tops)


digging_fully = partial(length_with, digs_fully=True)
digging_less, digging_more = partial(length_with, deeper=-1), partial(length_with, deeper=1)
turning_back = partial(length_with, turns_back=lambda _climb: True)
staying_above_zero = partial(length_with, allows=lambda climb: climb.height > 1)
sparing_equals = partial(length_with, allows=lambda climb: climb.depth > 1)

SITUATIONS = (
    change(
        "shallow-dig", N_("every longest trail needs a dig that is shallower than K"), digging_fully
    ),
    change(
        "dig-into-the-trail",
        N_("digging a cell that the trail has already passed would give a longer one"),
        turning_back,
    ),
    change("full-dig", N_("every longest trail digs exactly K deep"), digging_less),
    change("dig-just-short", N_("digging 1 deeper than K would give a longer trail"), digging_more),
    change("dig-below-one", N_("every longest trail digs a cell down to 0"), staying_above_zero),
    change(
        "dig-equal-cell",
        N_("every longest trail digs a cell that is as high as the one before it"),
        sparing_equals,
    ),
    change("dig-a-peak", N_("every longest trail digs one of the highest cells"), sparing_peaks),
    Situation(
        "old-height-pays",
        N_("going on from a dug cell's old height would give a longer trail"),
        partial(longer_trail_exists, 1, True),
    ),
    Situation(
        "lower-start",
        N_("a cell that is not among the highest starts a longer trail"),
        lower_start_pays,
    ),
    Situation(
        "dig-needed", N_("every longest trail needs a dig"), lambda case: best_trail(case)[1]
    ),
    Situation(
        "more-digs",
        N_("digging a second cell would give a longer trail"),
        partial(longer_trail_exists, 2, False),
    ),
    need(
        "ends-with-the-dig",
        N_("every longest trail ends on the cell that it digs"),
        lambda case, path, heights: heights[path[-1]] != land_of(case)[path[-1]],
    ),
    need(
        "ends-boxed-in",
        N_("every longest trail ends on a cell whose neighbours are all on the trail"),
        lambda case, path, _heights: set(neighbours(case.side)[path[-1]]) <= set(path),
    ),
    need(
        "not-the-first-peak",
        N_("no longest trail starts at the first of the highest cells, row by row"),
        lambda case, path, _heights: path[0] != peaks(land_of(case))[0],
    ),
    need(
        "not-the-last-peak",
        N_("no longest trail starts at the last of the highest cells, row by row"),
        lambda case, path, _heights: path[0] != peaks(land_of(case))[-1],
    ),
)


def digging_fully_before_choosing_peaks(case: Case) -> int:
    land = land_of(case)
    dug = (land | {cell: land[cell] - case.depth} for cell in land)
    return max(len(longest(one, case.side, peaks(one))) for one in dug)


def sparing_low_cells(floor: int, case: Case) -> int:
    """No cell is dug that a dig of the full K would take below `floor`."""
    land = land_of(case)
    return length_with(case, lambda climb: land[climb.target] - case.depth >= floor)


def breadth_first(digs_fully: bool, case: Case) -> int:
    """The most waves that spread down from a peak, after any one dig."""
    land, around, most = land_of(case), neighbours(case.side), 0
    depths = [case.depth] if digs_fully else range(case.depth + 1)
    for peak, target, depth in product(peaks(land), land, depths):
        dug, wave, seen, waves = land | {target: land[target] - depth}, {peak}, {peak}, 1
        while wave := {n for cell in wave for n in around[cell] if dug[n] < dug[cell]} - seen:
            seen, waves = seen | wave, waves + 1
        most = max(most, waves)
    return most


MISTAKES = (
    Mistake(
        "digs-full-depth",
        N_("Always digging the full K"),
        N_(
            "A cell is always dug K deep, which can leave it too low to go on from. K is only the"
            " most: dig to just 1 below the cell before, or try every depth from 1 to K."
        ),
        [digging_fully, digging_fully_before_choosing_peaks],
        "3 2 / 3 4 1 / 3 1 1 / 1 1 1",
    ),
    Mistake(
        "digs-into-the-trail",
        N_("Digging a cell that the trail has passed"),
        N_(
            "The trail digs one of its own cells and enters it again, so that cell counts twice."
            " Mark every cell of the trail as visited, the starting peak too, and dig none of them."
        ),
        [turning_back, partial(length_with, turns_back=lambda climb: climb.target == climb.start)],
        "3 2 / 1 1 1 / 2 19 18 / 1 1 1",
    ),
    Mistake(
        "wrong-dig-limit",
        N_("Wrong limit on the depth of a dig"),
        N_(
            "The deepest dig that is allowed is not K. A neighbour can be entered exactly if its"
            " height minus K is less than the current height. Check < against <=, and where a loop"
            " over depths ends."
        ),
        [
            digging_less,
            digging_more,
            partial(length_with, allows=lambda climb: climb.depth == 1),
            partial(length_with, allows=lambda _climb: False),
        ],
        ["3 2 / 1 2 1 / 2 1 2 / 1 2 1", "3 1 / 6 5 6 / 1 1 2 / 1 1 1"],
    ),
    Mistake(
        "never-digs-below-one",
        N_("Never digging below 1"),
        N_(
            "A dig is refused where it could take the cell below 1. The rules allow that, so drop"
            " any test that the new height is positive."
        ),
        [staying_above_zero, partial(sparing_low_cells, 0), partial(sparing_low_cells, 1)],
        "3 2 / 2 1 1 / 1 1 1 / 1 1 1",
    ),
    Mistake(
        "never-digs-an-equal-cell",
        N_("A cell of equal height is never dug"),
        N_(
            "A neighbour that is just as high as the current cell is never entered, although a dig"
            " of 1 opens it. Often the test for digging has > where it needs >=."
        ),
        sparing_equals,
        "3 1 / 1 1 1 / 1 1 1 / 1 1 2",
    ),
    Mistake(
        "shortest-ways",
        N_("Each cell is reached only by its shortest way"),
        N_(
            "A cell that has been reached is never entered again by a longer way, as in a"
            " breadth-first search with a visited array. The longest trail may take a detour, so"
            " try every way down."
        ),
        [partial(breadth_first, digs_fully) for digs_fully in (False, True)],
        "3 1 / 9 8 1 / 6 7 1 / 1 1 1",
    ),
)


class Trail(Problem):
    name, title = "trail", N_("Building a Trail")
    judge = SWEA(1949, seconds=3, cases=51)
    rules = (
        N_("A map gives the heights of N by N cells. A trail starts at one of the highest."),
        N_("Each step goes up, down, left or right, to a cell that is strictly lower."),
        N_("You may dig one cell lower, by a whole amount of at most K, even to below 1."),
        N_("The answer is the number of cells in the longest trail."),
    )
    format = (
        Line(side=Int(3, 8, "N"), depth=Int(1, 5, "K")),
        Grid("heights", "side", "side", Int(1, HIGHEST)),
    )
    promises = (
        N_("At most 5 cells share the greatest height."),
        N_(
            "The highest cells are those before the digging. No program is tried on a map where"
            " choosing them afterwards gives another answer."
        ),
    )
    example = "4 2 / 9 8 3 2 / 4 7 8 5 / 9 2 1 4 / 6 6 2 3"
    traps = {
        "dig-no-deeper-than-needed": "3 5 / 9 9 7 / 1 1 6 / 1 1 5",
        "one-short-of-enough": "3 1 / 9 5 6 / 1 1 3 / 1 1 2",
        "below-one": "3 2 / 2 1 1 / 1 1 1 / 1 1 1",
        "back-into-the-trail": "3 5 / 9 8 1 / 9 7 1 / 1 1 1",
        "the-last-peak": "3 1 / 9 1 9 / 1 1 1 / 7 8 9",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Length of the trail")

    def solve(self, case: Case) -> int:
        return best_length(case)

    def broken_promise(self, case: Case) -> str | None:
        if (count := len(peaks(land_of(case)))) > MOST_PEAKS:
            return _("{count} cells share the greatest height, and at most 5 may").format(
                count=count
            )
        return None

    def ambiguity(self, case: Case) -> str | None:
        """Only digging a lone peak can make new peaks, and every other trail stays possible."""
        land = land_of(case)
        peak, *others = peaks(land)
        for depth in () if others else range(1, case.depth + 1):
            dug = land | {peak: land[peak] - depth}
            if len(longest(dug, case.side, peaks(dug))) > self.solve(case):
                return _("the answer depends on whether peaks are chosen before or after digging")
        return None

    def mended(self, case: Case) -> Case:
        land = land_of(case)
        if len(tops := peaks(land)) <= MOST_PEAKS:
            return case
        top = max(2, land[tops[0]])
        land |= dict.fromkeys(tops, top - 1) | dict.fromkeys(tops[:MOST_PEAKS], top)
        return case.replace(heights=rows_of(land, case.side))

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Trails in noise are short. Lay a winding one, with bumps about as high as K."""
        if rng.random() < 0.3:
            return case
        land, around = land_of(case), neighbours(case.side)
        path = [rng.choice(list(land))]
        while len(path) < HIGHEST and (free := [n for n in around[path[-1]] if n not in path]):
            path.append(rng.choice(free))
        top = rng.choice((len(path), rng.randint(len(path), HIGHEST)))
        land = {cell: rng.randint(1, top) for cell in land}
        land |= {cell: top - steps for steps, cell in enumerate(path)}
        for cell in rng.choices(path, k=rng.randint(1, 3)):
            land[cell] = min(top, land[cell] + rng.randint(1, case.depth + 1))
        return case.replace(heights=rows_of(land, case.side))

    def steps(self, case: Case) -> Iterator[Frame]:
        (path, change), land, size = best_trail(case), land_of(case), (case.side, case.side)
        peak = Piece(_("highest peak"), "^", "up", "red")
        way = Piece(_("trail"), ":", colour="green")
        tops, heights = peaks(land), [(land | change)[cell] for cell in path]
        tiles = {cell: Tile(height, peak if cell in tops else ()) for cell, height in land.items()}
        caption = _("A trail starts at height {top}. One cell may be dug lower, by up to {most}.")
        yield Frame(caption.format(top=heights[0], most=case.depth), tiles, size, score=0)
        for count, cell in enumerate(path, 1):
            old, new = land[cell], heights[count - 1]
            tile = tiles[cell]._replace(ground=way)
            if cell in change:
                tile = Tile(f"{old}>{new}", ground=way, mark="chosen")
                caption = _(
                    "The cell at {cell} is no lower than the last. Dig it from {old} to {new}, just"
                    " enough to step down."
                )
            elif count > 1:
                caption = _("Step down to {cell}, at height {new}.")
            else:
                caption = _("A longest trail starts from the peak at {cell}.")
            tiles = tiles | {cell: tile}
            walked = Frame(
                caption.format(cell=cell, old=old, new=new),
                tiles,
                size,
                links=[path[:count]],
                lines=[" > ".join(map(str, heights[:count]))],
                score=count,
                marks={"chosen": _("dug down")},
            )
            yield walked
        caption = _("Digging does not help. The longest trail has {length} cells.")
        for (row, column), height in change.items():
            caption = _(
                "Dig row {row}, column {column} from {old} down to {new}. The longest trail then"
                " has {length} cells."
            ).format(row=row, column=column, old=land[row, column], new=height, length=len(path))
            caption += " " + _("That is {dug} deep, and K is {most}.").format(
                dug=land[row, column] - height, most=case.depth
            )
        shown = [one.id for one in SITUATIONS if one.holds(case)]
        yield walked._replace(caption=caption.format(length=len(path)), situations=shown)
