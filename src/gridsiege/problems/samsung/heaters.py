"""BOJ 23289: heaters blow warm air into a room with walls, until some cells are warm enough."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice, permutations
from random import Random
from typing import Any, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import EAST, NORTH, SOUTH, WEST, Cell, cells_of, moved
from gridsiege.problems.common.spreading import (
    USUAL_ORDERS,
    Amounts,
    Pair,
    evening_out,
    pairs_of,
    spread,
    spread_in_place,
)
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
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.situation import changes_to, events_in

RIGHT, LEFT, UP, DOWN, WATCHED = 1, 2, 3, 4, 5
FACING = {RIGHT: EAST, LEFT: WEST, UP: NORTH, DOWN: SOUTH}
NAME = {RIGHT: "right", LEFT: "left", UP: "up", DOWN: "down"}
WALL_SIDE = NORTH, EAST
FIRST_WARMTH = 5
FLOW = evening_out(4)
MOST_ROUNDS, MOST_TARGET = 100, 1000

HEATER = {
    kind: Piece(N_("heater"), sign, NAME[kind], "red")
    for kind, sign in zip(FACING, "><^v", strict=True)
}
SENSOR = Piece(N_("watched cell"), ":", colour="yellow")
WALL = (
    Piece(N_("wall above"), '"', "M-20-20H20", "grey"),
    Piece(N_("wall to the right"), "]", "M20-20V20", "grey"),
)


class Room(NamedTuple):
    """What never changes in a case."""

    cells: dict[Cell, int]
    heaters: dict[Cell, int]
    watched: list[Cell]
    edge: list[Cell]
    corners: list[Cell]
    pairs: list[Pair]
    """The neighbours with no wall between them, each pair once."""
    passages: set[Pair]
    """The same, both ways round."""


def sides_of(row: int, column: int, side: int) -> Pair:
    """The two cells that a wall of the input stands between."""
    return (cell := (row - 1, column - 1)), moved(cell, WALL_SIDE[side])


def both_ways(pairs: Iterable[Pair]) -> set[Pair]:
    return {way for one, other in pairs for way in ((one, other), (other, one))}


@lru_cache(128)
def room_of(case: Case) -> Room:
    cells, walled = cells_of(case.room), both_ways(sides_of(*wall) for wall in case.walls)
    pairs = [pair for pair in pairs_of(cells) if pair not in walled]
    ends = {(r, c): (r in (0, case.rows - 1)) + (c in (0, case.columns - 1)) for r, c in cells}
    return Room(
        cells,
        heaters={cell: kind for cell, kind in cells.items() if kind in FACING},
        watched=[cell for cell, kind in cells.items() if kind == WATCHED],
        edge=[cell for cell in cells if ends[cell]],
        corners=[cell for cell in cells if ends[cell] == 2],
        pairs=pairs,
        passages=both_ways(pairs),
    )


def sideways_first(room: Room, cell: Cell, side: Cell, ahead: Cell) -> bool:
    """Whether the wind gets from a cell to the one diagonally ahead."""
    between = moved(cell, side)
    return (cell, between) in room.passages and (between, moved(between, ahead)) in room.passages


Diagonal = Callable[[Room, Cell, Cell, Cell], bool]


def wind(
    room: Room,
    heater: Cell,
    diagonal: Diagonal = sideways_first,
    arrivals: Callable[[list[Cell]], Iterable[Cell]] = set,
) -> Counter[Cell]:
    """What one heater adds to each cell. A cell counts once, by however many ways it is reached."""
    ahead = FACING[room.heaters[heater]]
    sides = (NORTH, SOUTH) if ahead in (EAST, WEST) else (WEST, EAST)
    warmed, reached = Counter[Cell](), [moved(heater, ahead)]
    for warmth in range(FIRST_WARMTH, 0, -1):
        front, reached = arrivals(reached), []
        for cell in front:
            warmed[cell] += warmth
            if (cell, straight := moved(cell, ahead)) in room.passages:
                reached.append(straight)
            reached += (moved(straight, way) for way in sides if diagonal(room, cell, way, ahead))
    return warmed


def evened(room: Room, heat: Amounts) -> Amounts:
    return spread(heat, room.pairs, FLOW)


def cooled(room: Room, heat: Amounts) -> Amounts:
    return heat | {cell: heat[cell] - 1 for cell in room.edge if heat[cell]}


Phase = Callable[[Room, Amounts], Amounts]
Round = tuple[Amounts, Amounts, Amounts]
"""The temperatures after the wind, after evening out, and after cooling."""


def rounds(
    room: Room,
    blow: Callable[[Room, Cell], Amounts] = wind,
    even: Phase = evened,
    cool: Phase = cooled,
) -> Iterator[Round]:
    """Without end. The wind is the same in every round."""
    heat, gain = dict.fromkeys(room.cells, 0), Counter[Cell]()
    for heater in room.heaters:
        gain.update(blow(room, heater))
    while True:
        warmed = heat | {cell: heat[cell] + warmth for cell, warmth in gain.items()}
        heat = cool(room, level := even(room, warmed))
        yield warmed, level, heat


def coldest(room: Room, heat: Amounts) -> int:
    return min(heat[cell] for cell in room.watched)


def rounds_needed(case: Case, most: int = MOST_ROUNDS, **changed_rules: Any) -> int:
    room = room_of(case)
    for number, (*_earlier, heat) in enumerate(islice(rounds(room, **changed_rules), most), 1):
        if coldest(room, heat) >= case.target:
            return number
    return most + 1


answer = lru_cache(128)(rounds_needed)


def run_of(case: Case) -> Iterator[Round]:
    return islice(rounds(room_of(case)), min(answer(case), MOST_ROUNDS))


def without_walls(room: Room) -> Room:
    return room._replace(pairs=(pairs := pairs_of(room.cells)), passages=both_ways(pairs))


def wind_events(room: Room) -> Iterator[str]:
    open_room, warmed = without_walls(room), set[Cell]()
    walled = {cell for cell, _near in open_room.passages - room.passages}
    for heater, kind in room.heaters.items():
        real, free = wind(room, heater), wind(open_room, heater)
        yield f"faces-{NAME[kind]}"
        if walled & free.keys():
            yield from ("wall-in-wind", f"wall-in-wind-{NAME[kind]}")
        yield from ["wall-stops-wind"] * (real != free)
        yield from ["wind-on-heater"] * any(cell in real for cell in room.heaters)
        yield from ["winds-overlap"] * bool(warmed & real.keys())
        yield from ["full-reach"] * (1 in real.values())
        warmed.update(real)


def round_events(case: Case, room: Room, heat: Amounts) -> Iterator[str]:
    if (least := coldest(room, heat)) == case.target:
        yield "exactly-k"
    if least < case.target <= max(heat[cell] for cell in room.watched):
        yield "some-warm-enough"


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    room = room_of(case)
    found = set(wind_events(room))
    for *_earlier, heat in run_of(case):
        found.update(round_events(case, room, heat))
    return found


def ahead_first(room: Room, cell: Cell, side: Cell, ahead: Cell) -> bool:
    return sideways_first(room, cell, ahead, side)


def with_diagonal(diagonal: Diagonal, case: Case) -> int:
    return rounds_needed(case, blow=partial(wind, diagonal=diagonal))


def evened_through_walls(case: Case) -> int:
    open_room = without_walls(room_of(case))
    return rounds_needed(case, even=lambda _room, heat: evened(open_room, heat))


def cooled_side_by_side(room: Room, heat: Amounts) -> Amounts:
    return cooled(room._replace(edge=room.corners), cooled(room, heat))


def cooled_but_for_corners(room: Room, heat: Amounts) -> Amounts:
    return cooled(room, heat) | {cell: heat[cell] for cell in room.corners}


def cooled_below_zero(room: Room, heat: Amounts) -> Amounts:
    return heat | {cell: heat[cell] - 1 for cell in room.edge}


def corners_count(case: Case) -> bool:
    coolings = cooled_side_by_side, cooled_but_for_corners
    return any(rounds_needed(case, cool=one) != answer(case) for one in coolings)


def has_two_walls(case: Case) -> bool:
    cells = [cell for wall in case.walls for cell in sides_of(*wall)]
    return len(set(cells)) < len(cells)


event, change = events_in(all_events), changes_to(answer)

SITUATIONS = (
    Situation(
        "last-round", N_("round 100 is the one that is enough"), lambda c: answer(c) == MOST_ROUNDS
    ),
    Situation("never", N_("100 rounds are not enough"), lambda case: answer(case) > MOST_ROUNDS),
    Situation(
        "two-walls-given",
        N_("one cell is given both a wall above and a wall to the right"),
        lambda case: len({wall[:2] for wall in case.walls}) < len(case.walls),
    ),
    Situation("two-walls", N_("a cell has walls on two or more sides"), has_two_walls),
    event("wall-in-wind-right", N_("a wall is in or beside the wind of a heater that faces right")),
    event("wall-in-wind-left", N_("a wall is in or beside the wind of a heater that faces left")),
    event("wall-in-wind-up", N_("a wall is in or beside the wind of a heater that faces up")),
    event("wall-in-wind-down", N_("a wall is in or beside the wind of a heater that faces down")),
    change(
        "wall-holds-heat",
        N_("letting heat even out through the walls would change the answer"),
        evened_through_walls,
    ),
    change(
        "sideways-first-counts",
        N_("it changes the answer that a diagonal wind steps sideways before it steps ahead"),
        partial(with_diagonal, ahead_first),
    ),
    event("wall-stops-wind", N_("a wall keeps a heater's wind from a cell")),
    event("wall-in-wind", N_("a wall is in or beside the wind of a heater")),
    event("faces-right", N_("a heater faces right")),
    event("faces-left", N_("a heater faces left")),
    event("faces-up", N_("a heater faces up")),
    event("faces-down", N_("a heater faces down")),
    event("wind-on-heater", N_("one heater's wind reaches the cell of another")),
    event("winds-overlap", N_("the winds of two heaters reach the same cell")),
    event("full-reach", N_("a wind goes its full length of five cells")),
    event("some-warm-enough", N_("a round ends with only some of the watched cells warm enough")),
    event("exactly-k", N_("the coldest watched cell ends at exactly K")),
    Situation("corners-count", N_("how much the corners cool changes the answer"), corners_count),
    change(
        "zero-stays",
        N_("letting the edge cool below 0 would change the answer"),
        partial(rounds_needed, cool=cooled_below_zero),
    ),
)


def either_way(
    combine: Callable[[Iterable[bool]], bool], room: Room, cell: Cell, *steps: Cell
) -> bool:
    return combine(sideways_first(room, cell, *order) for order in permutations(steps))


def only_last_step(room: Room, cell: Cell, side: Cell, ahead: Cell) -> bool:
    return (between := moved(cell, side), moved(between, ahead)) in room.passages


def evened_in_place(steps: tuple[Cell, ...], case: Case) -> int:
    room = room_of(case)
    pairs = [pair for pair in pairs_of(room.cells, steps) if pair in room.passages]
    return rounds_needed(case, even=lambda _room, heat: spread_in_place(heat, pairs, FLOW))


def with_last_wall_of_each_cell(case: Case) -> int:
    return answer(case.replace(walls=tuple({wall[:2]: wall for wall in case.walls}.values())))


ROUND_100 = "2 3 123 / 1 0 0 / 0 0 5 / 0"

MISTAKES = (
    Mistake(
        "corners-cool-twice",
        N_("Corners cool twice"),
        N_(
            "The four corners lose 2 in a round, not 1. If one loop cools the top"
            " and bottom rows and another the sides, leave the corners out of one of them."
        ),
        partial(rounds_needed, cool=cooled_side_by_side),
        "2 2 3 / 0 0 / 3 5 / 0",
    ),
    Mistake(
        "wrong-diagonal-walls",
        N_("The wrong walls stop a diagonal wind"),
        N_(
            "To go diagonally, the wind first steps sideways and then ahead. A wall on either of"
            " these two steps stops it, and no other wall does."
        ),
        [
            partial(with_diagonal, diagonal)
            for diagonal in (
                ahead_first,
                partial(either_way, any),
                partial(either_way, all),
                only_last_step,
            )
        ],
        ["3 2 5 / 4 0 / 5 0 / 0 0 / 1 / 3 1 0", "2 3 1 / 0 5 0 / 0 0 2 / 1 / 2 2 0"],
    ),
    Mistake(
        "one-wall-to-a-cell",
        N_("A cell keeps only one wall"),
        N_(
            "Where a cell is given a wall above and a wall to the right, the later replaces the"
            " earlier. Keep a flag for each side of a cell."
        ),
        with_last_wall_of_each_cell,
        "2 2 1 / 0 2 / 5 0 / 2 / 2 1 0 / 2 1 1",
    ),
    Mistake(
        "warms-twice",
        N_("One heater warms a cell several times"),
        N_(
            "A cell is warmed once for each way by which the wind reaches it. Mark the cells that a"
            " heater has warmed, and clear the marks for the next heater."
        ),
        partial(rounds_needed, blow=partial(wind, arrivals=list)),
        "2 4 5 / 1 0 0 0 / 0 0 5 0 / 0",
    ),
    Mistake(
        "evens-in-place",
        N_("Heat evens out pair by pair"),
        N_(
            "Later pairs of cells are compared after earlier ones have changed. Work out every flow"
            " from the temperatures as they were before, and add the changes up in a second array."
        ),
        [partial(evened_in_place, steps) for steps in USUAL_ORDERS],
        "2 2 3 / 0 5 / 1 0 / 0",
    ),
    Mistake(
        "evens-through-walls",
        N_("Heat evens out through walls"),
        N_("Walls stop the wind, but not the evening out. Skip cells with a wall between them."),
        evened_through_walls,
        "2 2 1 / 5 0 / 0 2 / 1 / 2 1 0",
    ),
    Mistake(
        "wrong-round-limit",
        N_("The limit of 100 rounds is off by one"),
        N_(
            "Round 100 still counts, and every longer run has the answer 101. Check where it stops."
        ),
        [
            lambda case: answer(case) + (answer(case) == MOST_ROUNDS),
            lambda case: min(answer(case), MOST_ROUNDS),
            partial(rounds_needed, most=MOST_ROUNDS + 1),
        ],
        [ROUND_100, "2 2 1000 / 0 0 / 3 5 / 0"],
    ),
)


def possible_walls(cells: dict[Cell, int]) -> set[tuple[int, int, int]]:
    """Those between two cells of the room, and not just in front of a heater."""
    outlets = both_ways((cell, moved(cell, FACING[k])) for cell, k in cells.items() if k in FACING)
    walls = ((row + 1, column + 1, side) for row, column in cells for side in (0, 1))
    return {one for one in walls if (pair := sides_of(*one))[1] in cells and pair not in outlets}


def facing_out(cells: dict[Cell, int]) -> list[Cell]:
    return [one for one, k in cells.items() if k in FACING and moved(one, FACING[k]) not in cells]


def grid_of(cells: dict[Cell, int]) -> tuple[tuple[int, ...], ...]:
    rows, columns = (last + 1 for last in max(cells))
    return tuple(tuple(cells[row, column] for column in range(columns)) for row in range(rows))


def early_targets(case: Case, count: int) -> list[int]:
    """What the coldest watched cell has at the end of each of the first rounds."""
    room = room_of(case)
    return [coldest(room, heat) for *_earlier, heat in islice(rounds(room), count)]


def with_watched_cells(rng: Random, case: Case, last: int) -> Case:
    """Mostly cells that still get warmer in round `last`, with K at or just above the coldest."""
    room = room_of(case)
    heats = [dict.fromkeys(room.cells, 0), *(one[-1] for one in islice(rounds(room), last))]
    empty = [cell for cell, kind in room.cells.items() if not kind]
    rising = [cell for cell in empty if heats[-1][cell] > heats[-2][cell]]
    choices = rising if rising and rng.random() < 0.9 else empty
    watched = rng.choices(choices, k=rng.choice((1, 1, 1, 2, 3)))
    target = min(heats[-1][cell] for cell in watched) + rng.choice((0, 0, 1))
    return case.replace(
        room=grid_of(room.cells | dict.fromkeys(watched, WATCHED)),
        target=max(1, min(target, MOST_TARGET)),
    )


class Heaters(Problem):
    name, title = "heaters", N_("Goodbye, Heaters!")
    other_titles = ("온풍기",)
    judge = BOJ(23289, seconds=2, megabytes=1024)
    rules = (
        N_("A room of R by C cells has heaters, and some walls. All its cells start at 0."),
        N_(
            "In each round, every heater first warms the cell that it faces by 5. From each warmed"
            " cell, its wind goes on straight ahead and to both diagonals, and warms those by 1"
            " less, down to 1. One heater warms a cell only once, and those of several add up."
        ),
        N_("The wind passes no wall. To go diagonally, it steps first sideways and then ahead."),
        N_(
            "Then, between all cells that share a side with no wall, at once, a quarter of their"
            " difference, rounded down, passes to the colder."
        ),
        N_("Last, each cell on the edge of the room that is above 0 cools by 1."),
        N_(
            "The answer is the first round at whose end all watched cells have K or more, or 101 if"
            " 100 rounds are not enough."
        ),
    )
    format = (
        Line(rows=Int(2, 20, "R"), columns=Int(2, 20, "C"), target=Int(1, MOST_TARGET, "K")),
        Grid(
            "room",
            "rows",
            "columns",
            Int(0, WATCHED),
            counts={
                range(RIGHT, DOWN + 1): Int(1, "rows * columns - 1"),
                WATCHED: Int(1, "rows * columns - 1"),
            },
        ),
        Line(count=Int(0, "rows * columns", "W")),
        Records(
            "walls",
            "count",
            row=Index("rows", "x", first=1),
            column=Index("columns", "y", first=1),
            side=Int(0, 1, "t"),
            unique=("row", "column", "side"),
        ),
    )
    legend = (
        N_(
            "A cell is 0 if empty, and 5 if watched. A heater is 1 if it faces right, 2 if left, 3"
            " if up and 4 if down."
        ),
        N_(
            "A wall belongs to the cell in row x and column y, counted from 1. It is above that"
            " cell if t is 0, and to its right if t is 1."
        ),
    )
    promises = (
        N_("Every heater faces a cell of the room, with no wall between them."),
        N_("Every wall stands between two cells of the room."),
    )
    example = "4 5 7 / 0 0 0 0 0 / 1 0 0 5 0 / 0 0 0 0 0 / 0 0 5 0 2 / 2 / 2 2 0 / 3 3 1"
    traps = {
        "round-100": ROUND_100,
        "first-warmth-in-round-100": "3 3 1 / 0 0 5 / 0 0 0 / 3 0 0 / 2 / 1 1 1 / 2 1 1",
        "round-100-behind-walls": (
            "6 3 31 / 0 0 5 / 0 5 0 / 0 0 3 / 0 0 0 / 0 0 0 / 0 0 0 / 2 / 1 1 1 / 1 2 1"
        ),
        "round-101": "2 3 125 / 1 0 0 / 0 0 5 / 0",
        "walled-in": "2 3 1 / 1 0 5 / 0 0 0 / 2 / 1 2 1 / 2 3 0",
        "end-of-the-wind": "3 7 1 / 0 0 0 0 0 0 0 / 1 0 0 0 0 5 0 / 0 0 0 0 0 0 0 / 0",
        "full-of-heaters": " / ".join(
            ["20 20 1000", "5" + " 4" * 19, *["1 " * 10 + "2 " * 10] * 18, "3 " * 19 + "5", "0"]
        ),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Rounds")

    def solve(self, case: Case) -> int:
        return answer(case)

    def broken_promise(self, case: Case) -> str | None:
        cells = cells_of(case.room)
        for row, column in facing_out(cells):
            cause = _("the heater in row {row}, column {column} faces out of the room")
            return cause.format(row=row + 1, column=column + 1)
        for wall in sorted(set(case.walls) - possible_walls(cells)):
            cause = _(
                "the wall “{wall}” is on the outside of the room, or just in front of a heater"
            )
            return cause.format(wall=" ".join(map(str, wall)))
        return None

    def mended(self, case: Case) -> Case:
        """Heaters that face out are turned round, and walls that cannot be are left out."""
        cells = cells_of(case.room)
        for cell in facing_out(cells):
            cells[cell] = {RIGHT: LEFT, LEFT: RIGHT, UP: DOWN, DOWN: UP}[cells[cell]]
        walls = tuple(filter(possible_walls(cells).__contains__, dict.fromkeys(case.walls)))
        new = case.replace(room=grid_of(cells), walls=walls, count=len(walls))
        return case if new == case else new

    def smaller_cases(self, case: Case) -> Iterator[Case]:
        """With less in the room, only a lower K is reached, and only some of those show a fault."""
        room = room_of(case)
        for heater in room.heaters if len(room.heaters) > 1 else ():
            less = case.replace(room=grid_of(room.cells | {heater: 0}))
            yield from (less.replace(target=target) for target in set(early_targets(less, 4)))

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """A few heaters, walls in their wind, and a K that some round just reaches or misses."""
        longer = rng.choice(((0, 0), (1, 1), (3, 0), (0, 3))) if size is Size.SMALL else (0, 0)
        cells = cells_of([[0] * (case.columns + longer[1])] * (case.rows + longer[0]))
        most = len(cells) // 2
        most = most if size >= Size.LARGE and rng.random() < 0.5 else min(most, size + 1)
        for cell in rng.sample(list(cells), rng.choice((1, rng.randint(1, most)))):
            # The more room there is ahead, the likelier it is to face that way.
            ways = [k for k in FACING for n in (1, 2, 3) if moved(cell, FACING[k], n) in cells]
            cells[cell] = rng.choice(ways)
        case = case.replace(room=grid_of(cells), walls=(), count=0)
        case = case.replace(rows=len(case.room), columns=len(case.room[0]))
        room = room_of(case)
        windy = {cell for heater in room.heaters for cell in wind(room, heater)}
        walls = sorted(one for one in possible_walls(cells) if windy.intersection(sides_of(*one)))
        count = rng.choice((0, 1, 2, 3, rng.randint(0, len(walls) // 2)))
        walls = rng.sample(walls, min(count, len(walls), len(cells)))
        last = rng.choice((2, 3, 4, 6, 12, 25)) if size <= Size.SMALL else rng.randint(1, 70)
        case = case.replace(walls=tuple(walls))
        return with_watched_cells(rng, case, MOST_ROUNDS if rng.random() < 0.05 else last)

    def steps(self, case: Case) -> Iterator[Frame]:
        room = room_of(case)
        pieces = {cell: [HEATER[kind]] for cell, kind in room.heaters.items()}
        for wall in case.walls:
            pieces.setdefault(sides_of(*wall)[0], []).append(WALL[wall.side])

        def frame(caption: str, heat: Amounts, happened: Iterable[str] = ()) -> Frame:
            tiles = {
                (row + 1, column + 1): Tile(
                    heat[row, column] or "",
                    pieces.get((row, column), ()),
                    SENSOR if kind == WATCHED else None,
                )
                for (row, column), kind in room.cells.items()
                if kind or heat[row, column] or (row, column) in pieces
            }
            size = range(1, case.rows + 1), range(1, case.columns + 1)
            lines = [_("Coldest watched cell: {heat}").format(heat=coldest(room, heat))]
            ids = sorted(set(happened))
            return Frame(caption, tiles, size, lines=lines, score=number, situations=ids)

        number = 0
        caption = _("Every watched cell must reach {target}.").format(target=case.target)
        yield frame(caption, dict.fromkeys(room.cells, 0))
        for number, (warmed, level, heat) in enumerate(run_of(case), 1):
            caption = _("Round {number}: the heaters blow.").format(number=number)
            yield frame(caption, warmed, wind_events(room) if number == 1 else ())
            yield frame(_("Heat passes to colder neighbours, but not through walls."), level)
            yield frame(_("The edge cools by 1."), heat, round_events(case, room, heat))
        if (number := answer(case)) > MOST_ROUNDS:
            yield frame(_("100 rounds are not enough, so the answer is 101."), heat, ["never"])
        else:
            caption = _("All watched cells are warm enough. Rounds: {count}.")
            happened = ["last-round"] * (number == MOST_ROUNDS)
            yield frame(caption.format(count=number), heat, happened)
