"""BOJ 15683: cameras are turned so as to leave as little of an office unseen as they can."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import lru_cache, partial, reduce
from itertools import combinations, product, takewhile
from operator import or_
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import EAST, NORTH, SOUTH, STEPS, WEST, Cell, cells_of, moved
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
from gridsiege.spec.situation import changes_to

EMPTY, KINDS, WALL = 0, range(1, 6), 6
MOST_SIDE, MOST_CAMERAS = 8, 8

Turn = tuple[Cell, ...]
"""The directions in which a camera looks."""
TURNS: dict[int, list[Turn]] = {
    1: [(NORTH,), (EAST,), (SOUTH,), (WEST,)],
    2: [(NORTH, SOUTH), (EAST, WEST)],
    3: [(NORTH, EAST), (EAST, SOUTH), (SOUTH, WEST), (WEST, NORTH)],
    4: [(WEST, NORTH, EAST), (NORTH, EAST, SOUTH), (EAST, SOUTH, WEST), (SOUTH, WEST, NORTH)],
    5: [STEPS],
}
"""For each kind of camera, clockwise."""

View = int
"""A set of empty cells, with a bit for each."""

CAMERA = Piece(N_("camera"), "C", "circle", "blue")
SEEN = Piece(N_("seen"), ":", colour="yellow")


class Camera(NamedTuple):
    """Where one stands, and what it sees."""

    cell: Cell
    kind: int
    views: dict[Turn, View]


def bit(cell: Cell) -> View:
    return 1 << cell[0] * MOST_SIDE + cell[1]


def line_of_sight(
    office: Mapping[Cell, int], cell: Cell, step: Cell, opaque: Container[int] = (WALL,)
) -> Iterator[Cell]:
    while (cell := moved(cell, step)) in office and office[cell] not in opaque:
        yield cell


@lru_cache(128)
def cameras(case: Case, opaque: Sequence[int] = (WALL,)) -> list[Camera]:
    """In reading order. `opaque` is what stops the view."""
    office, found = cells_of(case.office), []
    for cell, kind in office.items():
        if kind in KINDS:
            lines = {step: line_of_sight(office, cell, step, opaque) for step in STEPS}
            seen = {
                step: sum(bit(one) for one in lines[step] if office[one] == EMPTY) for step in STEPS
            }
            views = {turn: sum(seen[step] for step in turn) for turn in TURNS[kind]}
            found.append(Camera(cell, kind, views))
    return found


def unseen(case: Case, seen: View) -> int:
    empty: int = sum(row.count(EMPTY) for row in case.office)
    return empty - seen.bit_count()


@lru_cache(128)
def fewest_unseen(case: Case, opaque: Sequence[int] = (WALL,), never: Turn = ()) -> int:
    """Tries every turn of every camera. The arguments are for mistakes."""
    together = {0}
    for camera in cameras(case, opaque):
        views = {view for turn, view in camera.views.items() if turn != never}
        together = {seen | view for seen in together for view in views}
    return unseen(case, max(together, key=int.bit_count))


def greedily(case: Case, pick: Callable[[list[View]], list[View]], alone: bool = False) -> int:
    """Each camera takes a turn that adds the most, or that sees the most `alone`.

    `pick` says which of such turns to follow, and the worst outcome counts.
    """
    together = {0}
    for camera in cameras(case):
        before, together = together, set()
        for seen in before:
            gains = {
                view: (view if alone else view & ~seen).bit_count()
                for view in camera.views.values()
            }
            most = max(gains.values())
            together.update(
                seen | view for view in pick([view for view in gains if gains[view] == most])
            )
    return unseen(case, min(together, key=int.bit_count))


def misleads_greed(case: Case) -> bool:
    return any(greedily(case, list, alone) != fewest_unseen(case) for alone in (False, True))


def reaches(case: Case) -> list[View]:
    """What each camera sees in all its turns together."""
    return [reduce(or_, camera.views.values()) for camera in cameras(case)]


def looking_every_way(case: Case) -> int:
    return unseen(case, reduce(or_, reaches(case), 0))


def can_overlap(case: Case) -> bool:
    return any(first & second for first, second in combinations(reaches(case), 2))


def camera_in_sight(case: Case) -> bool:
    office = cells_of(case.office)
    lines = (line_of_sight(office, one.cell, step) for one in cameras(case) for step in STEPS)
    return any(office[cell] in KINDS for line in lines for cell in line)


def needs_overlap(case: Case) -> bool:
    """Whether it costs cells to let no two cameras see the same one."""
    together = {0}
    for camera in cameras(case):
        together = {
            seen | view for seen in together for view in camera.views.values() if not seen & view
        }
    return all(unseen(case, seen) > fewest_unseen(case) for seen in together)


change = changes_to(fewest_unseen)

NEEDED_TURNS = (
    ("1-up", N_("every best plan has a camera of kind 1 look up")),
    ("1-right", N_("every best plan has a camera of kind 1 look right")),
    ("1-down", N_("every best plan has a camera of kind 1 look down")),
    ("1-left", N_("every best plan has a camera of kind 1 look left")),
    ("2-up-down", N_("every best plan has a camera of kind 2 look up and down")),
    ("2-left-right", N_("every best plan has a camera of kind 2 look left and right")),
    ("3-up-right", N_("every best plan has a camera of kind 3 look up and right")),
    ("3-down-right", N_("every best plan has a camera of kind 3 look down and right")),
    ("3-down-left", N_("every best plan has a camera of kind 3 look down and left")),
    ("3-up-left", N_("every best plan has a camera of kind 3 look up and left")),
    ("4-not-down", N_("every best plan has a camera of kind 4 look every way but down")),
    ("4-not-left", N_("every best plan has a camera of kind 4 look every way but left")),
    ("4-not-up", N_("every best plan has a camera of kind 4 look every way but up")),
    ("4-not-right", N_("every best plan has a camera of kind 4 look every way but right")),
)
"""In the order of `TURNS`."""
ONE_TURN_MISSING = [
    partial(fewest_unseen, never=turn) for kind in KINDS[:-1] for turn in TURNS[kind]
]

SITUATIONS = (
    Situation("no-camera", N_("there is no camera"), lambda case: not cameras(case)),
    change(
        "past-a-camera",
        N_("every best plan has a camera look past another"),
        partial(fewest_unseen, opaque=(*KINDS, WALL)),
    ),
    *(
        change(f"kind-{id}", text, solve)
        for (id, text), solve in zip(NEEDED_TURNS, ONE_TURN_MISSING, strict=True)
    ),
    Situation(
        "greed-misleads",
        N_("turning each camera to where it sees the most can miss the best plan"),
        misleads_greed,
    ),
    change(
        "behind-a-wall",
        N_("a wall's blocking the view changes the answer"),
        partial(fewest_unseen, opaque=()),
    ),
    Situation(
        "must-overlap", N_("in every best plan two cameras see the same cell"), needs_overlap
    ),
    change(
        "must-choose",
        N_("no plan sees all the cells that some turn of some camera can see"),
        looking_every_way,
    ),
    Situation("can-overlap", N_("two cameras can see the same empty cell"), can_overlap),
    Situation("camera-in-sight", N_("one camera is in another's line of sight"), camera_in_sight),
)


def undoing_too_much(case: Case, first: int, sense: int) -> int:
    """Turns are tried from this one, in this sense. Taking one back clears all that it sees."""
    seen, most = 0, 0

    def try_turns(rest: list[list[View]]) -> None:
        nonlocal seen, most
        if not rest:
            most = max(most, seen, key=int.bit_count)
        for view in rest[0] if rest else ():
            seen |= view
            try_turns(rest[1:])
            seen &= ~view

    turns = [list(camera.views.values()) for camera in cameras(case)]
    try_turns(
        [[views[(first + sense * n) % len(views)] for n in range(len(views))] for views in turns]
    )
    return unseen(case, most)


def until_seen(line: list[View], seen: View) -> View:
    return sum(takewhile(lambda cell: not cell & seen, line))


def stopped_by_seen_cells(case: Case) -> int:
    office, together = cells_of(case.office), {0}
    for camera in cameras(case):
        lines = {
            step: [
                bit(cell) for cell in line_of_sight(office, camera.cell, step) if not office[cell]
            ]
            for step in STEPS
        }
        before, together = together, set()
        for seen in before:
            gains = {step: until_seen(lines[step], seen) for step in STEPS}
            together.update(seen + sum(gains[step] for step in turn) for turn in camera.views)
    return unseen(case, max(together, key=int.bit_count))


MISTAKES = (
    Mistake(
        "undo-clears-shared-cells",
        N_("Taking one camera back clears what another sees"),
        N_(
            "When a turn is undone, cells that an earlier camera still sees become unseen. Count"
            " how many cameras see each cell, or work on a copy of the map."
        ),
        [
            partial(undoing_too_much, first=first, sense=sense)
            for first, sense in ((0, 1), (1, 1), (2, -1), (1, -1))
        ],
        ["2 3 / 1 0 0 / 0 0 1", "2 3 / 0 3 2 / 0 0 0"],
    ),
    Mistake(
        "marks-pile-up",
        N_("Cells stay seen after a camera turns away"),
        N_(
            "Every camera counts as looking all four ways at once. Give each turn a fresh copy of"
            " the map, and copy each row, not only the list of rows."
        ),
        looking_every_way,
        "1 3 / 0 1 0",
    ),
    Mistake(
        "camera-blocks",
        N_("A camera blocks the view"),
        N_(
            "The view ends at another camera. Only a wall or the edge ends it, so skip a camera's"
            " cell and go on."
        ),
        partial(fewest_unseen, opaque=(*KINDS, WALL)),
        "2 3 / 0 0 6 / 0 1 1",
    ),
    Mistake(
        "seen-cell-blocks",
        N_("A cell that is seen already blocks the view"),
        N_(
            "The view ends at a cell that an earlier camera has marked. Views may cross, so go on"
            " until a wall or the edge."
        ),
        stopped_by_seen_cells,
        "3 4 / 0 3 0 0 / 0 0 0 0 / 0 0 0 1",
    ),
    Mistake(
        "sees-through-walls",
        N_("Cameras see through walls"),
        N_(
            "Cells behind a wall count as seen. At a wall, end the loop, and do not just skip"
            " that cell."
        ),
        partial(fewest_unseen, opaque=()),
        "1 3 / 1 6 0",
    ),
    Mistake(
        "turn-missing",
        N_("One turn of one kind of camera is never tried"),
        N_(
            "Kinds 1, 3 and 4 have four turns each, and kind 2 has two. Check your table for one"
            " that is missing or written twice."
        ),
        ONE_TURN_MISSING,
        [
            "2 1 / 0 / 1",
            "1 2 / 1 0",
            "2 4 / 0 1 2 0 / 0 0 0 0",
            "1 2 / 0 1",
            "2 1 / 2 / 0",
            "2 2 / 0 0 / 3 0",
            "2 2 / 3 0 / 0 0",
            "2 2 / 0 3 / 0 0",
            "2 2 / 0 0 / 0 3",
            "2 3 / 0 0 0 / 0 4 0",
            "3 2 / 0 0 / 4 0 / 0 0",
            "2 3 / 0 4 0 / 0 0 0",
            "3 2 / 0 0 / 0 4 / 0 0",
        ],
    ),
    Mistake(
        "greedy",
        N_("Each camera is turned greedily"),
        N_(
            "Each camera is fixed where it sees the most, though a later one might have seen"
            " those cells. Try every combination of turns; there are 65,536 at most."
        ),
        [
            partial(greedily, pick=pick, alone=alone)
            for pick in (lambda views: views[:1], lambda views: views[-1:])
            for alone in (False, True)
        ],
        "4 2 / 1 0 / 0 0 / 0 0 / 3 0",
    ),
)


def best_turns(case: Case) -> tuple[Turn, ...]:
    def cells_seen(plan: tuple[tuple[Turn, View], ...]) -> int:
        return reduce(or_, (view for _turn, view in plan), 0).bit_count()

    plans = product(*(camera.views.items() for camera in cameras(case)))
    return tuple(turn for turn, _view in max(plans, key=cells_seen))


def on_the_diagonal(*kinds: int) -> str:
    cells = {(n, n): kind for n, kind in enumerate(kinds)}
    return written([MOST_SIDE, MOST_SIDE], *grid_of(MOST_SIDE, MOST_SIDE, cells))


class Cctv(Problem):
    name, title = "cctv", N_("Surveillance")
    judge = BOJ(15683, seconds=1)
    rules = (
        N_(
            "An office of N by M cells has walls and up to 8 cameras. Each camera can be turned"
            " in steps of 90 degrees."
        ),
        N_(
            "Kind 1 looks one way, kind 2 two opposite ways, kind 3 two ways at a right angle,"
            " kind 4 three ways and kind 5 all four."
        ),
        N_(
            "A camera sees along its row or column as far as a wall or the edge. It sees past"
            " other cameras."
        ),
        N_("The answer is the fewest empty cells that no camera sees."),
    )
    format = (
        Line(rows=Int(1, MOST_SIDE, "N"), columns=Int(1, MOST_SIDE, "M")),
        Grid("office", "rows", "columns", Int(EMPTY, WALL), counts={KINDS: Int(0, MOST_CAMERAS)}),
    )
    legend = (N_("0 is an empty cell, 1 to 5 a camera of that kind, and 6 a wall."),)
    example = "4 5 / 0 0 0 6 0 / 0 3 0 0 2 / 0 0 6 0 0 / 1 0 0 0 0"
    traps = {
        "no-camera": "2 3 / 0 6 0 / 0 0 0",
        "only-walls": "1 2 / 6 6",
        "past-a-camera": "1 5 / 0 1 1 0 0",
        "eight-cameras": "3 5 / 1 2 5 0 0 / 2 6 2 5 0 / 0 2 1 0 6",
        "empty-office": on_the_diagonal(),
        "most-turns": on_the_diagonal(1, 3, 1, 4, 1, 3, 1, 1),
        "most-lines": on_the_diagonal(*[4] * MOST_CAMERAS),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Unseen cells")

    def solve(self, case: Case) -> int:
        return fewest_unseen(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Few cameras for the room, mostly of the kinds that have a choice to make."""
        rows, columns = case.rows, case.columns
        if size <= Size.MEDIUM and rng.random() < 0.85:
            rows, columns = max(rows, rng.randint(2, 5)), max(columns, rng.randint(2, 5))
        cells = scattered(rng, rows, columns, rng.choice((0, 0.1, 0.25)), WALL)
        most = min(2 + size, 1 + len(cells) // 4)
        for cell in rng.sample(list(cells), max(rng.randint(0, most), rng.randint(0, most))):
            cells[cell] = rng.choice((1, 1, 1, 2, 2, 3, 3, 3, 4, 4, 5))
        return case.replace(office=grid_of(rows, columns, cells))

    def steps(self, case: Case) -> Iterator[Frame]:
        office, size, seen = cells_of(case.office), (case.rows, case.columns), 0
        tiles = {
            cell: WALL_TILE if held == WALL else Tile(held, CAMERA)
            for cell, held in office.items()
            if held
        }
        caption = _("Each camera shows its kind. One of the best plans follows.")
        yield Frame(caption, tiles, size, score=unseen(case, seen))
        arrows: list[list[Cell]] = []
        for camera, turn in zip(cameras(case), best_turns(case), strict=True):
            lines = ([camera.cell, *line_of_sight(office, camera.cell, step)] for step in turn)
            own = [line for line in lines if line[1:]]
            new, seen, arrows = camera.views[turn] & ~seen, seen | camera.views[turn], arrows + own
            tiles |= {cell: Tile(ground=SEEN) for cell in office if bit(cell) & new}
            caption = _("The camera at {cell} is turned. Cells that only now are seen: {count}.")
            caption = caption.format(cell=camera.cell, count=new.bit_count())
            marked = tiles | {camera.cell: Tile(camera.kind, CAMERA, mark="chosen")}
            yield Frame(caption, marked, size, own, score=unseen(case, seen))
        caption = _("Empty cells that no camera sees: {count}.").format(count=unseen(case, seen))
        had = [one.id for one in SITUATIONS if one.holds(case)]
        yield Frame(caption, tiles, size, arrows, score=unseen(case, seen), situations=had)
