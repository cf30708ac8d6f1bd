"""BOJ 20057: a tornado winds out from the centre of a square, and blows sand over its edges."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import EAST, NORTH, SOUTH, WEST, Cell, cells_of
from gridsiege.problems.common.spiral import centre, spiral, without_rings
from gridsiege.spec import BOJ, Case, Frame, Grid, Int, Line, Mistake, Piece, Problem, Size, Tile
from gridsiege.spec.situation import events_in

WAYS = {WEST: "left", SOUTH: "down", EAST: "right", NORTH: "up"}
TORNADO = {
    step: Piece(N_("tornado"), sign, way, "purple")
    for (step, way), sign in zip(WAYS.items(), "<v>^", strict=True)
}

PERCENTS = {
    (2, 0): 5,
    (1, -1): 10, (1, 1): 10,
    (0, -2): 2, (0, -1): 7, (0, 1): 7, (0, 2): 2,
    (-1, -1): 1, (-1, 1): 1,
}  # fmt: skip
"""By how far ahead of the cell that the tornado enters, and how far to its side."""
TARGETS = {
    (down, right): [
        (ahead * down + aside * right, ahead * right - aside * down)
        for ahead, aside in (*PERCENTS, (1, 0))
    ]
    for down, right in WAYS
}
"""For each step of the tornado, where the shares land, and last where the rest does."""


class Gust(NamedTuple):
    """A move into a cell that has sand."""

    cell: Cell
    step: Cell
    sand: int
    lost: int
    """How much has left the board by the end of this move."""


def scattered(sand: int, _cell: Cell, _step: Cell, _side: int) -> list[int]:
    """How much goes to each target. Only mistakes care where the tornado is."""
    shares = [sand * percent // 100 for percent in PERCENTS.values()]
    return [*shares, sand - sum(shares)]


Scatter = Callable[[int, Cell, Cell, int], list[int]]
Path = Callable[[int], Iterable[tuple[Cell, Cell]]]


def gusts(case: Case, scatter: Scatter = scattered, path: Path = spiral) -> Iterator[Gust]:
    side, board, lost = case.side, list(map(list, case.sand)), 0
    for cell, step in path(side):
        row, column = cell
        if sand := board[row][column]:
            board[row][column] = 0
            amounts = scatter(sand, cell, step, side)
            for (down, right), amount in zip(TARGETS[step], amounts, strict=True):
                if 0 <= row + down < side and 0 <= column + right < side:
                    board[row + down][column + right] += amount
                else:
                    lost += amount
            yield Gust(cell, step, sand, lost)


def blown_out(case: Case, scatter: Scatter = scattered, path: Path = spiral) -> int:
    return max((gust.lost for gust in gusts(case, scatter, path)), default=0)


def targets(cell: Cell, step: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down, right in TARGETS[step]]


def is_inside(cell: Cell, side: int) -> bool:
    return 0 <= cell[0] < side and 0 <= cell[1] < side


def landings(gust: Gust, side: int) -> dict[Cell, int]:
    """The sand that each target gets, the rest last."""
    amounts = scattered(gust.sand, gust.cell, gust.step, side)
    return dict(zip(targets(gust.cell, gust.step), amounts, strict=True))


def events(gust: Gust, side: int) -> Iterator[str]:
    """The situations that happen in one move."""
    yield f"sand-going-{WAYS[gust.step]}"
    yield from [f"shares-going-{WAYS[gust.step]}"] * (gust.sand >= 10)
    yield from (f"at-least-{least}" for least in (20, 50, 100) if gust.sand >= least)
    yield from ["last-run"] * (gust.cell[0] == 0 and gust.step == WEST)
    yield from ["last-cell"] * (gust.cell == (0, 0))
    landed = landings(gust, side)
    landed.popitem()  # The rest leaves the board in nearly every case.
    for cell, share in landed.items():
        if share and not is_inside(cell, side):
            yield "share-leaves"
            yield "share-over-near-edge" if min(cell) < 0 else "share-over-far-edge"


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    return {one for gust in gusts(case) for one in events(gust, case.side)}


event = events_in(all_events)

SITUATIONS = (
    event("shares-going-left", N_("the tornado moves left onto 10 or more sand")),
    event("shares-going-down", N_("the tornado moves down onto 10 or more sand")),
    event("shares-going-right", N_("the tornado moves right onto 10 or more sand")),
    event("shares-going-up", N_("the tornado moves up onto 10 or more sand")),
    event("at-least-100", N_("the tornado meets 100 or more sand, so that 1% is not 0")),
    event("at-least-50", N_("the tornado meets 50 or more sand, so that 2% is not 0")),
    event("at-least-20", N_("the tornado meets 20 or more sand, so that 5% is not 0")),
    event("share-leaves", N_("sand that is blown by a percentage leaves the board")),
    event(
        "share-over-near-edge",
        N_("sand that is blown by a percentage crosses the top or left edge"),
    ),
    event(
        "share-over-far-edge",
        N_("sand that is blown by a percentage crosses the bottom or right edge"),
    ),
    event("last-cell", N_("the top left cell has sand when the tornado ends there")),
    event("last-run", N_("the tornado meets sand on its last run, along the top row")),
    event("sand-going-left", N_("the tornado moves left onto sand")),
    event("sand-going-down", N_("the tornado moves down onto sand")),
    event("sand-going-right", N_("the tornado moves right onto sand")),
    event("sand-going-up", N_("the tornado moves up onto sand")),
)


def with_fixed_rest(sand: int, cell: Cell, step: Cell, side: int, rounding: int = 0) -> list[int]:
    return [*scattered(sand, cell, step, side)[:-1], (sand * 55 + rounding) // 100]


def keeping_lost_shares(sand: int, cell: Cell, step: Cell, side: int) -> list[int]:
    *shares, rest = scattered(sand, cell, step, side)
    placed = zip(targets(cell, step), shares, strict=False)
    return [*shares, rest + sum(share for target, share in placed if not is_inside(target, side))]


def dropping_lost_rest(sand: int, cell: Cell, step: Cell, side: int) -> list[int]:
    *shares, rest = scattered(sand, cell, step, side)
    return [*shares, rest if is_inside(targets(cell, step)[-1], side) else 0]


def dividing_first(sand: int, cell: Cell, step: Cell, side: int) -> list[int]:
    *shares, rest = scattered(sand - sand % 100, cell, step, side)
    return [*shares, rest + sand % 100]


MISTAKES = (
    Mistake(
        "rest-is-55-percent",
        N_("The rest is taken as 55%"),
        N_(
            "The cell straight ahead gets 55% of the sand, so what the other shares lose by"
            " rounding vanishes. Give it the sand less the nine shares, each rounded down."
        ),
        [
            partial(blown_out, scatter=with_fixed_rest),
            partial(blown_out, scatter=partial(with_fixed_rest, rounding=99)),
        ],
        "3 / 0 0 0 / 0 0 0 / 0 3 0",
    ),
    Mistake(
        "lost-shares-stay-in-rest",
        N_("Sand that has left is blown ahead too"),
        N_(
            "A share that leaves the board is counted, and also stays in the rest that goes"
            " straight ahead. Take every share from the rest, before you ask where it lands."
        ),
        partial(blown_out, scatter=keeping_lost_shares),
        "3 / 0 0 0 / 10 0 0 / 0 0 0",
    ),
    Mistake(
        "lost-rest-not-counted",
        N_("The rest is not counted when it leaves"),
        N_(
            "Where the cell straight ahead is off the board, the sand that goes there is missing"
            " from the answer. Count it like the other shares."
        ),
        partial(blown_out, scatter=dropping_lost_rest),
        "3 / 0 0 0 / 0 0 0 / 0 1 0",
    ),
    Mistake(
        "path-ends-early",
        N_("The path ends too early"),
        N_(
            "The tornado stops before it has blown the top left cell. After its two runs of N-1"
            " cells to the right and up, it makes a third along the top row."
        ),
        [
            partial(blown_out, path=lambda side: islice(spiral(side), side * side - side)),
            partial(blown_out, path=lambda side: islice(spiral(side), side * side - 2)),
        ],
        "3 / 1 0 0 / 0 0 0 / 0 0 0",
    ),
    Mistake(
        "divides-before-multiplying",
        N_("Shares are rounded down too early"),
        N_(
            "Only whole hundreds of sand are shared out, as with sand / 100 * percent in whole"
            " numbers. Multiply first, and then divide."
        ),
        partial(blown_out, scatter=dividing_first),
        "3 / 15 0 0 / 0 0 0 / 0 0 0",
    ),
)

MOST_SIDE = {Size.TINY: 5, Size.SMALL: 7, Size.MEDIUM: 13, Size.LARGE: 49, Size.HEAVY: 99}
"""Of a random board. A larger one adds nothing but time, and the corners of the limits try that."""


class Tornado(Problem):
    name, title = "tornado", N_("Wizard Shark and the Tornado")
    other_titles = ("토네이도",)
    judge = BOJ(20057, seconds=1)
    rules = (
        N_(
            "Sand lies on a board of N by N cells. A tornado starts in the centre, and moves a"
            " cell at a time."
        ),
        N_(
            "It goes left, down, right, up and so on, in runs of 1, 1, 2, 2, 3, 3, ... cells, and"
            " ends in the top left cell."
        ),
        N_(
            "All the sand of the cell that it enters is blown away. Seen from that cell, 5% lands"
            " two cells ahead. On each side, 10% lands diagonally ahead, 7% beside it, 2% two cells"
            " beside it, and 1% diagonally behind."
        ),
        N_(
            "Each share is rounded down, and the rest lands one cell ahead. Sand adds to the sand"
            " that it lands on."
        ),
        N_("The answer is how much sand lands off the board."),
    )
    format = (
        Line(side=Int(3, 499, "N", step=2)),
        Grid("sand", "side", "side", Int(0, 1000), pinned={("side//2", "side//2"): 0}),
    )
    legend = (N_("Each cell gives its amount of sand."),)
    example = "3 / 0 0 230 / 120 0 0 / 0 7 0"
    traps = {
        "sand-in-the-last-cell": "3 / 137 0 0 / 0 0 0 / 0 0 0",
        "only-going-down": "3 / 0 0 0 / 0 0 0 / 199 0 0",
        "only-going-right": "3 / 0 0 0 / 0 0 0 / 0 0 199",
        "only-going-up": "3 / 0 0 199 / 0 0 0 / 0 0 0",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Sand off the board")

    def solve(self, case: Case) -> int:
        return blown_out(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """A few heaps keep the directions apart, and small ones round some shares to 0."""
        side = rng.randrange(3, MOST_SIDE[size] + 1, 2)
        cells = [cell for cell, _step in spiral(side)]
        is_sparse = rng.random() < (0.75 if size <= Size.SMALL else 0.3)
        heaps = rng.sample(cells, rng.choice((1, 1, 2, 3))) if is_sparse else cells
        most = rng.choice((9, 9, 19, 30, 49, 99, 300, 1000))
        sand = {cell: rng.randint(1, most) for cell in heaps}
        return case.replace(
            sand=[[sand.get((row, column), 0) for column in range(side)] for row in range(side)]
        )

    def smaller_cases(self, case: Case) -> Iterator[Case]:
        return (case.replace(sand=inner) for inner in without_rings(case.sand))

    def steps(self, case: Case) -> Iterator[Frame]:
        size, lost = (case.side, case.side), 0
        sand = {cell: amount for cell, amount in cells_of(case.sand).items() if amount}
        tiles = {cell: Tile(amount) for cell, amount in sand.items()}
        caption = _("The tornado starts in the centre. Moves onto no sand are left out.")
        start = {centre(case.side): Tile(piece=TORNADO[WEST])}
        yield Frame(caption, tiles | start, size, score=0, marks={"reach": N_("gets sand")})
        for gust in gusts(case):
            landed = landings(gust, case.side)
            inside = [cell for cell in landed if landed[cell] and is_inside(cell, case.side)]
            for cell in inside:
                sand[cell] = sand.get(cell, 0) + landed[cell]
                tiles[cell] = Tile(sand[cell], mark="reach")
            tiles[gust.cell] = Tile(piece=TORNADO[gust.step])
            rest = landed.popitem()[1]
            caption = _(
                "The tornado blows {sand} sand: {shares} by the percentages, and the other {rest}"
                " straight ahead. Of it all, {lost} leaves the board."
            )
            caption = caption.format(
                sand=gust.sand, shares=gust.sand - rest, rest=rest, lost=gust.lost - lost
            )
            lost, happened = gust.lost, sorted(set(events(gust, case.side)))
            yield Frame(caption, tiles, size, score=lost, situations=happened)
            del tiles[gust.cell], sand[gust.cell]
            tiles.update((cell, Tile(sand[cell])) for cell in inside)
        caption = _("The tornado has ended. Sand off the board: {count}.")
        yield Frame(caption.format(count=lost), tiles, size, score=lost)
