"""SWEA 1953: count the cells of a network of tunnels that a fugitive can have reached."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import pairwise
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.spec import (
    SWEA,
    Case,
    Frame,
    Grid,
    Index,
    Int,
    Line,
    Mistake,
    Piece,
    Problem,
    Size,
    Tile,
)
from gridsiege.spec.situation import events_in_steps

UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)
OPENINGS = (
    (),
    (UP, DOWN, LEFT, RIGHT),
    (UP, DOWN),
    (LEFT, RIGHT),
    (UP, RIGHT),
    (DOWN, RIGHT),
    (DOWN, LEFT),
    (UP, LEFT),
)
"""By the number in a cell."""
SIGNS = "", "-+-", " | ", "---", " '-", " .-", "-. ", "-' "

Cell = tuple[int, int]


class Side(NamedTuple):
    """Where a tunnel meets the tunnel in a neighbouring cell."""

    way: Cell
    onward: Cell
    opens: bool
    opens_back: bool


def kind_at(case: Case, cell: Cell) -> int:
    is_inside = 0 <= cell[0] < case.rows and 0 <= cell[1] < case.columns
    return int(case.tunnels[cell[0]][cell[1]]) if is_inside else 0


def sides(case: Case, cell: Cell) -> Iterator[Side]:
    own = OPENINGS[kind_at(case, cell)]
    for way in UP, DOWN, LEFT, RIGHT:
        onward = cell[0] + way[0], cell[1] + way[1]
        if other := OPENINGS[kind_at(case, onward)]:
            yield Side(way, onward, way in own, (-way[0], -way[1]) in other)


def is_joined(side: Side) -> bool:
    return side.opens and side.opens_back


def waves(case: Case, can_pass: Callable[[Side], bool] = is_joined) -> Iterator[set[Cell]]:
    """The cells that are first reached in each hour, for as long as there are any."""
    wave = {(case.row, case.column)}
    reached: set[Cell] = set()
    for _hour in range(case.hours):
        yield wave
        reached |= wave
        ahead = {side.onward for cell in wave for side in sides(case, cell) if can_pass(side)}
        if not (wave := ahead - reached):
            return


MOVES = {
    UP: ("moves-up", N_("the fugitive can move up to a new cell")),
    DOWN: ("moves-down", N_("the fugitive can move down to a new cell")),
    LEFT: ("moves-left", N_("the fugitive can move left to a new cell")),
    RIGHT: ("moves-right", N_("the fugitive can move right to a new cell")),
}
KIND_TEXTS = (
    N_("the fugitive meets a tunnel of kind 1 (all four ways)"),
    N_("the fugitive meets a tunnel of kind 2 (up and down)"),
    N_("the fugitive meets a tunnel of kind 3 (left and right)"),
    N_("the fugitive meets a tunnel of kind 4 (up and right)"),
    N_("the fugitive meets a tunnel of kind 5 (down and right)"),
    N_("the fugitive meets a tunnel of kind 6 (down and left)"),
    N_("the fugitive meets a tunnel of kind 7 (up and left)"),
)


def count_with(case: Case, can_pass: Callable[[Side], bool] = is_joined) -> int:
    return sum(map(len, waves(case, can_pass)))


def events(case: Case, before: set[Cell], wave: set[Cell], earlier: set[Cell]) -> Iterator[str]:
    """The situations of an hour in which he moves on from `before`, and first reaches `wave`."""
    entered = []
    for cell in before:
        yield f"kind-{kind_at(case, cell)}"
        for down, right in OPENINGS[kind_at(case, cell)]:
            row, column = cell[0] + down, cell[1] + right
            if (opposite := (row % case.rows, column % case.columns)) != (row, column):
                yield "opens-off-the-map"
                if (-down, -right) in OPENINGS[kind_at(case, opposite)]:
                    yield "opposite-edge-fits"
        for side in (one for one in sides(case, cell) if one.onward not in earlier):
            if side.opens:
                yield f"kind-{kind_at(case, side.onward)}"
                yield MOVES[side.way][0] if side.opens_back else "not-open-back"
                entered += [side.onward] * side.opens_back
            elif side.opens_back:
                yield "closed-side"
    yield from ["two-ways-at-once"] * (len(entered) > len(wave))
    for cell in wave:
        yield from ["near-edge"] * (0 in cell)
        yield from ["far-edge"] * (cell[0] == case.rows - 1 or cell[1] == case.columns - 1)
        if any(one.opens_back > one.opens and one.onward in earlier for one in sides(case, cell)):
            yield "entered-another-way"


@lru_cache(128)
def events_by_hour(case: Case) -> list[set[str]]:
    """One set for each wave. What stops him going further belongs to the last."""
    found, before, earlier = [], set[Cell](), set[Cell]()
    for wave in waves(case):
        found.append(set(events(case, before, wave, earlier)))
        before, earlier = wave, earlier | wave
    if len(found) < case.hours:
        found[-1] |= {"time-to-spare", *events(case, before, set(), earlier)}
        found[-1] |= {"stuck-at-manhole"} if len(found) == 1 else set()
    elif any(
        is_joined(one) and one.onward not in earlier for c in before for one in sides(case, c)
    ):
        found[-1].add("time-runs-out")
    if len(found) == case.hours > 1:
        found[-1].add("last-hour")
    if len(found) == 1 or case.hours == 2:
        found[-1].add("no-way-back")
    return found


event = events_in_steps(events_by_hour)


SITUATIONS = (
    event("stuck-at-manhole", N_("the fugitive has time to move, but cannot leave the manhole")),
    event("two-ways-at-once", N_("the tunnels form a loop, so that two ways lead to one cell")),
    event(
        "entered-another-way",
        N_("the fugitive passes a tunnel that opens towards him, and enters it later"),
    ),
    event(
        "not-open-back", N_("the fugitive's tunnel opens towards a new one that does not open back")
    ),
    event("closed-side", N_("a new tunnel opens towards a closed side of the fugitive's")),
    event(
        "opposite-edge-fits",
        N_("the fugitive's tunnel opens off the map, and one on the opposite edge would join it"),
    ),
    event("opens-off-the-map", N_("the fugitive's tunnel opens off the map")),
    event("time-runs-out", N_("one more hour would take the fugitive further")),
    event("last-hour", N_("the fugitive reaches a new cell in the last hour")),
    event("no-way-back", N_("the fugitive cannot both leave the manhole and return to it in time")),
    event("time-to-spare", N_("the tunnels end before the time is up")),
    *(event(f"kind-{kind}", text) for kind, text in enumerate(KIND_TEXTS, 1)),
    *(event(id, text) for id, text in MOVES.values()),
    event("near-edge", N_("the fugitive can be in the top row or the leftmost column")),
    event("far-edge", N_("the fugitive can be in the bottom row or the rightmost column")),
)

ORDERS = (
    (UP, DOWN, LEFT, RIGHT),
    (UP, RIGHT, DOWN, LEFT),
    (RIGHT, DOWN, LEFT, UP),
    (RIGHT, LEFT, DOWN, UP),
    (LEFT, RIGHT, UP, DOWN),
    (DOWN, UP, RIGHT, LEFT),
)
"""Those in which programs commonly try the directions."""


def depth_first(case: Case, order: tuple[Cell, ...]) -> int:
    reached = set()

    def visit(cell: Cell, hour: int) -> None:
        reached.add(cell)
        for side in sorted(sides(case, cell), key=lambda side: order.index(side.way)):
            if hour < case.hours and is_joined(side) and side.onward not in reached:
                visit(side.onward, hour + 1)

    visit((case.row, case.column), 1)
    return len(reached)


def counting_each_way(case: Case) -> int:
    """A cell counts once for each neighbour from which it is reached in its hour."""
    return 1 + sum(
        is_joined(side) and side.onward in wave
        for before, wave in pairwise(waves(case))
        for cell in before
        for side in sides(case, cell)
    )


def counting_manhole_again(case: Case) -> int:
    """The manhole counts once more if there is time to step off it and back."""
    return count_with(case) + (case.hours > 2 and count_with(case) > 1)


MISTAKES = (
    Mistake(
        "checks-one-tunnel",
        N_("Only one of two tunnels is checked"),
        N_(
            "The fugitive moves although only one of the two tunnels opens towards the other. His"
            " own must open that way, and the next must open the opposite way."
        ),
        [
            partial(count_with, can_pass=lambda side: side.opens),
            partial(count_with, can_pass=lambda side: side.opens_back),
            partial(count_with, can_pass=lambda side: side.opens or side.opens_back),
        ],
        [
            "5 5 1 1 4 / 0 0 0 0 0 / 0 1 0 0 0 / 0 1 0 0 0 / 0 1 2 0 0 / 0 0 0 0 0",
            "5 5 1 1 4 / 0 0 0 0 0 / 0 1 0 0 0 / 0 1 3 0 0 / 0 0 1 0 0 / 0 0 0 0 0",
        ],
    ),
    Mistake(
        "wrong-hour-count",
        N_("One hour too many or too few"),
        N_(
            "The fugitive does not make exactly L - 1 moves. The first hour only takes him to the"
            " manhole's cell. Check where the clock starts, and where the search stops."
        ),
        [
            lambda case: count_with(case.replace(hours=case.hours + 1)),
            lambda case: count_with(case.replace(hours=case.hours - 1)),
            lambda case: count_with(case.replace(hours=max(1, case.hours - 1))),
        ],
        [
            "5 5 0 1 1 / 0 1 0 0 0 / 0 1 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0",
            "5 5 0 1 2 / 0 1 0 0 0 / 0 1 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0",
        ],
    ),
    Mistake(
        "moves-in-first-hour",
        N_("Moving on when L is 1"),
        N_(
            "With L = 1 the fugitive leaves the manhole, but the answer is then always 1. Often the"
            " time is checked only after a move. Check it before."
        ),
        [
            lambda case: count_with(case.replace(hours=max(2, case.hours))),
            lambda case: count_with(
                case.replace(hours=case.rows * case.columns) if case.hours == 1 else case
            ),
        ],
        "5 5 0 0 1 / 1 0 0 0 0 / 1 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0",
    ),
    Mistake(
        "depth-first-visits",
        N_("A cell is kept at the time of its first visit"),
        N_(
            "A depth-first search reaches a cell by a long way first, and never again by the short"
            " one, so cells beyond it are missed. Search breadth first, or enter a cell again"
            " whenever you arrive earlier."
        ),
        [partial(depth_first, order=order) for order in ORDERS],
        [
            "5 5 0 0 4 / 1 1 1 0 0 / 1 1 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0",
            "5 5 0 0 4 / 1 1 0 0 0 / 1 1 0 0 0 / 1 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0",
        ],
    ),
    Mistake(
        "manhole-not-counted",
        N_("The manhole's cell is not counted"),
        N_(
            "The manhole's own cell is left out, or counts only if the fugitive comes back to it."
            " Count it, and mark it as visited, before the search starts."
        ),
        [
            lambda case: count_with(case) - 1,
            lambda case: counting_manhole_again(case) - 1,
            lambda case: max(1, counting_manhole_again(case) - 1),
            lambda case: counting_manhole_again(case) - (case.hours > 1),
            lambda case: count if (count := count_with(case)) > 1 else 0,
        ],
        [
            "5 5 0 0 2 / 1 1 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0",
            "5 5 0 0 2 / 1 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0",
        ],
    ),
    Mistake(
        "counts-a-cell-twice",
        N_("A cell is counted twice"),
        N_(
            "A cell that is reached again is counted again. Mark each cell as visited when it"
            " enters the queue, the manhole too."
        ),
        [counting_manhole_again, counting_each_way],
        "5 5 0 0 3 / 1 1 0 0 0 / 1 1 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0",
    ),
)


class Tunnels(Problem):
    name, title = "tunnels", N_("Catching the Fugitive")
    judge = SWEA(1953, seconds=3)
    rules = (
        N_("A map of N by M cells shows tunnels. A fugitive enters them at a manhole."),
        N_("After the first hour he is in the manhole's cell."),
        N_(
            "In each later hour he may move to a neighbouring cell, if the two tunnels open towards"
            " each other. He may also stay."
        ),
        N_("The answer is the number of cells where he can be after L hours."),
    )
    format = (
        Line(
            rows=Int(5, 50, "N"),
            columns=Int(5, 50, "M"),
            row=Index("rows", "R"),
            column=Index("columns", "C"),
            hours=Int(1, 20, "L"),
        ),
        Grid("tunnels", "rows", "columns", Int(0, 7), pinned={("row", "column"): Int(1, 7)}),
    )
    legend = (
        N_("The manhole is in row R and column C, counted from 0."),
        N_(
            "0 is no tunnel. 1 opens all four ways, 2 up and down, 3 left and right, 4 up and"
            " right, 5 down and right, 6 down and left, and 7 up and left."
        ),
    )
    example = "5 5 2 1 4 / 0 5 3 6 0 / 0 2 0 2 0 / 3 1 3 7 0 / 0 4 2 0 0 / 0 0 4 3 3"
    traps = {
        "first-hour": "5 5 2 2 1" + " / 1 1 1 1 1" * 5,
        "one-way-opening": "5 5 1 1 2 / 0 3 0 0 0 / 2 1 2 0 0 / 0 3 0 0 0" + " / 0 0 0 0 0" * 2,
        "round-a-loop": "5 5 0 0 20 / 5 6 0 0 0 / 4 7 0 0 0" + " / 0 0 0 0 0" * 3,
        "far-corner": "5 7 4 6 6" + " / 1 1 1 1 1 1 1" * 5,
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Possible cells")

    def solve(self, case: Case) -> int:
        return count_with(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Random tunnels seldom join. Make most fit the ones above them and on their left."""
        care, crossings = rng.choice((0.6, 0.9, 1)), rng.choice((0, 0.2, 0.5))
        rows = [list(row) for row in case.tunnels]
        for r, row in enumerate(rows):
            for c in range(case.columns):
                if rng.random() < crossings:
                    row[c] = 1
                elif rng.random() < care:
                    up = DOWN in OPENINGS[rows[r - 1][c]] if r else rng.random() < 0.3
                    left = RIGHT in OPENINGS[row[c - 1]] if c else rng.random() < 0.3
                    row[c] = rng.choice((((5,), (3, 6)), ((2, 4), (1, 7)))[up][left])
        return case.replace(
            tunnels=rows,
            row=rng.randrange(case.rows),
            column=rng.randrange(case.columns),
            hours=rng.choice((case.hours, rng.randint(1, min(20, case.rows + case.columns)))),
        )

    def steps(self, case: Case) -> Iterator[Frame]:
        tiles = {}
        for r, row in enumerate(case.tunnels):
            for c, kind in enumerate(row):
                if kind:
                    shape = "".join(f"M0 0L{20 * x} {20 * y}" for y, x in OPENINGS[kind])
                    tiles[r, c] = Tile(piece=Piece("", SIGNS[kind], shape, "blue"))
        ground, count = Piece(_("reached earlier"), ":", colour="yellow"), 0
        all_waves = list(waves(case))
        for hour, wave in enumerate(all_waves, 1):
            count += len(wave)
            if hour == 1:
                caption = _("Hour 1: the fugitive is under the manhole.")
            else:
                caption = _("Hour {hour}: {new} more within reach.").format(
                    hour=hour, new=len(wave)
                )
            happened = events_by_hour(case)[hour - 1]
            if "not-open-back" in happened:
                caption += " " + _("A tunnel that does not open back cannot be entered.")
            if "two-ways-at-once" in happened:
                caption += " " + _("A cell that two ways lead to counts once.")
            if hour == case.hours:
                caption += " " + _("Time is up. The answer is {count}.").format(count=count)
            elif hour == len(all_waves):
                caption += " " + _("No tunnel leads on. The answer is {count}.").format(count=count)
            fresh = {cell: tiles[cell]._replace(mark="reach") for cell in wave}
            size = case.rows, case.columns
            yield Frame(
                caption,
                tiles | fresh,
                size,
                score=count,
                marks={"reach": _("reached now")},
                situations=sorted(happened),
            )
            tiles |= {cell: tiles[cell]._replace(ground=ground) for cell in wave}
