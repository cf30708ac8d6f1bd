"""BOJ 17144: dust spreads through a room, while a purifier blows it round in two streams."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import Cell, beside, cells_of
from gridsiege.problems.common.mazes import grid_of, written
from gridsiege.problems.common.spreading import Amounts, Pair, pairs_of, spread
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
from gridsiege.spec.situation import events_in

PURIFIER = -1
PARTS = 5
"""A cell gives each neighbour one part in so many."""
MARGIN = 2
"""The fewest rows above the purifier, and below it."""

MACHINE = Piece(N_("purifier"), "P", colour="blue")
STREAM = Piece(N_("stream"), ":", colour="green")


class Room(NamedTuple):
    """What never changes in a case."""

    pairs: list[Pair]
    """The neighbours that dust can pass between."""
    streams: tuple[list[Cell], list[Cell]]
    """The upper and the lower. Each begins and ends with its cell of the purifier."""
    turns: dict[str, tuple[Cell, ...]]
    """For each turn of a stream: the cell before it, its own, and the one after."""


def purifier_row(case: Case) -> int:
    """That of its upper cell."""
    return [line[0] for line in case.room].index(PURIFIER)


def at_first(case: Case) -> Amounts:
    return {cell: amount for cell, amount in cells_of(case.room).items() if amount != PURIFIER}


def stream(row: int, far_row: int, last_column: int) -> list[Cell]:
    """To the right wall, along it to the far row, back to the left wall, and along that."""
    way = 1 if far_row > row else -1
    return [
        *((row, column) for column in range(last_column)),
        *((between, last_column) for between in range(row, far_row, way)),
        *((far_row, column) for column in range(last_column, 0, -1)),
        *((between, 0) for between in range(far_row, row - way, -way)),
    ]


@lru_cache(128)
def room_of(case: Case) -> Room:
    row, bottom, right = purifier_row(case), case.rows - 1, case.columns - 1
    upper, lower = stream(row, 0, right), stream(row + 1, bottom, right)

    def around(cells: list[Cell], turn: Cell) -> tuple[Cell, ...]:
        return tuple(cells[cells.index(turn) - 1 :][:3])

    turns = {
        "upper-right-wall": around(upper, (row, right)),
        "top-right": around(upper, (0, right)),
        "top-left": around(upper, (0, 0)),
        "lower-right-wall": around(lower, (row + 1, right)),
        "bottom-right": around(lower, (bottom, right)),
        "bottom-left": around(lower, (bottom, 0)),
    }
    return Room(pairs_of(at_first(case)), (upper, lower), turns)


def spread_out(room: Room, dust: Amounts) -> Amounts:
    return spread(dust, room.pairs, lambda one, other: one // PARTS - other // PARTS)


def blown(room: Room, dust: Amounts) -> Amounts:
    """Each cell of a stream takes the dust of the one before it. The purifier has none."""
    moves = (pair for cells in room.streams for pair in pairwise(cells[:-1]))
    return dust | {cell: dust.get(before, 0) for before, cell in moves}


Phase = Callable[[Room, Amounts], Amounts]


def seconds(
    case: Case, spreading: Phase = spread_out, blowing: Phase = blown
) -> Iterator[tuple[Amounts, Amounts, Amounts]]:
    """The dust before each second, after it has spread, and after the wind."""
    room, before = room_of(case), at_first(case)
    for _second in range(case.seconds):
        between = spreading(room, before)
        after = blowing(room, between)
        yield before, between, after
        before = after


def left_with(case: Case, count: Callable[[Iterable[int]], int] = sum, **phases: Phase) -> int:
    for _before, _between, after in seconds(case, **phases):
        dust = after
    return count(dust.values())


def left_quickly(case: Case) -> int:
    """The same run, with the whole room in one integer that has a field of 18 bits to a cell.

    If no cell is above 1,004, a share is at most 200, and a cell ends with at most five shares and
    a remainder of 4. So none ever is above that. Up to 1,023, `x * 205 >> 10` is `x // 5`, and the
    product fits in a field.
    """
    room, first, bits = room_of(case), at_first(case), 18

    def place(cell: Cell) -> int:
        return bits * int(cell[0] * case.columns + cell[1])

    def fields(cells: Iterable[Cell], ones: int = (1 << bits) - 1) -> int:
        return sum(ones << place(cell) for cell in cells)

    def by_distance(pairs: Iterable[Pair]) -> dict[int, int]:
        """The fields of the pairs' first cells, by how many bits further their second ones are."""
        groups: dict[int, list[Cell]] = {}
        for one, other in pairs:
            groups.setdefault(place(other) - place(one), []).append(one)
        return {distance: fields(cells) for distance, cells in groups.items()}

    dust = sum(amount << place(cell) for cell, amount in first.items())
    sides, share_fields = by_distance(room.pairs), fields(first, (1 << (bits - 10)) - 1)
    winds = by_distance(pair for cells in room.streams for pair in pairwise(cells[1:-1]))
    still = fields(first.keys() - {cell for cells in room.streams for cell in cells})
    for _second in range(case.seconds):
        shares = (dust * 205 >> 10) & share_fields
        for distance, cells in sides.items():
            passing = (shares & cells) - (shares >> distance & cells)
            dust += (passing << distance) - passing
        carried = ((dust & cells, distance) for distance, cells in winds.items())
        dust = sum((one << far if far > 0 else one >> -far for one, far in carried), dust & still)
    return sum(dust >> place(cell) & ((1 << bits) - 1) for cell in first)


def spreading_events(case: Case, dust: Amounts) -> Iterator[str]:
    sources = {cell for cell, amount in dust.items() if amount >= PARTS}
    if not sources:
        return
    yield "dust-spreads"
    if PARTS in dust.values():
        yield "exactly-five"
    if any(near in sources for cell in sources for near in beside(cell)):
        yield "neighbours-spread"
    if any(dust.get(near) for cell in sources for near in beside(cell)):
        yield "spreads-onto-dust"
    if any(near in sources for cells in room_of(case).streams for near in beside(cells[0])):
        yield "beside-purifier"
    if any(0 in cell for cell in sources):
        yield "near-edge"
    if any(row == case.rows - 1 or column == case.columns - 1 for row, column in sources):
        yield "far-edge"


def wind_events(case: Case, dust: Amounts) -> Iterator[str]:
    room = room_of(case)
    yield from (turn for turn, cells in room.turns.items() if any(map(dust.get, cells)))
    for name, cells in zip(("upper", "lower"), room.streams, strict=True):
        yield from [f"{name}-stream"] * any(map(dust.get, cells))
        yield from [f"{name}-intake", "purified"] * bool(dust[cells[-2]])
        yield from ["at-outlet"] * bool(dust[cells[1]])


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    found = set[str]()
    for before, between, _after in seconds(case):
        found.update(spreading_events(case, before), wind_events(case, between))
    return found


event = events_in(all_events)

SITUATIONS = (
    event("beside-purifier", N_("dust spreads from a cell next to the purifier")),
    event("top-left", N_("the wind moves dust in or next to the top left corner")),
    event("top-right", N_("the wind moves dust in or next to the top right corner")),
    event("bottom-left", N_("the wind moves dust in or next to the bottom left corner")),
    event("bottom-right", N_("the wind moves dust in or next to the bottom right corner")),
    event("upper-right-wall", N_("the upper stream has dust where it meets the right wall")),
    event("lower-right-wall", N_("the lower stream has dust where it meets the right wall")),
    event("at-outlet", N_("the wind moves dust out of a cell just right of the purifier")),
    event("upper-intake", N_("dust enters the purifier from above")),
    event("lower-intake", N_("dust enters the purifier from below")),
    event("purified", N_("dust enters the purifier")),
    event("exactly-five", N_("a cell holds exactly 5 when dust spreads")),
    event("neighbours-spread", N_("dust spreads from two neighbouring cells at once")),
    event("spreads-onto-dust", N_("dust spreads to a cell that has some already")),
    event("near-edge", N_("dust spreads from the top row or the leftmost column")),
    event("far-edge", N_("dust spreads from the bottom row or the rightmost column")),
    event("dust-spreads", N_("a cell has enough dust to spread")),
    event("upper-stream", N_("the upper stream carries dust")),
    event("lower-stream", N_("the lower stream carries dust")),
    Situation(
        "purifier-off-centre",
        N_("the purifier has not as many rows above it as below it"),
        lambda case: 2 * (purifier_row(case) + 1) != case.rows,
    ),
)


def spread_cell_by_cell(least: int, _room: Room, dust: Amounts) -> Amounts:
    """Only those cells take a turn that had at least `least` at the start."""
    after = dict(dust)
    for cell in (cell for cell, amount in dust.items() if amount >= least):
        share = after[cell] // PARTS
        for near in filter(dust.__contains__, beside(cell)):
            after[cell] -= share
            after[near] += share
    return after


def spread_into_purifier(room: Room, dust: Amounts) -> Amounts:
    after = spread_out(room, dust)
    for near in (near for cells in room.streams for near in beside(cells[0]) if near in dust):
        after[near] -= dust[near] // PARTS
    return after


def blown_past_turn(turn: str, taker: int, giver: int, room: Room, dust: Amounts) -> Amounts:
    """Of the three cells around a turn, one takes the dust of the wrong one."""
    cells = room.turns[turn]
    return blown(room, dust) | {cells[taker]: dust[cells[giver]]}


def blown_with_outlet(fill: Callable[[int], int], room: Room, dust: Amounts) -> Amounts:
    return blown(room, dust) | {cells[1]: fill(dust[cells[1]]) for cells in room.streams}


def spread_around_minus_ones(room: Room, dust: Amounts) -> Amounts:
    pairs = [(one, other) for one, other in room.pairs if PURIFIER not in (dust[one], dust[other])]
    return spread_out(room._replace(pairs=pairs), dust)


def spread_onto_minus_ones(room: Room, dust: Amounts) -> Amounts:
    return spread(
        dust, room.pairs, lambda one, other: max(one, 0) // PARTS - max(other, 0) // PARTS
    )


def room_grid(rows: int, columns: int, dust: Amounts, row: int) -> list[list[int]]:
    """A room as the input gives it, with the purifier's upper cell in `row`."""
    return grid_of(rows, columns, dust | {(row, 0): PURIFIER, (row + 1, 0): PURIFIER})


def case_text(rows: int, columns: int, time: int, dust: Amounts, row: int = MARGIN) -> str:
    return written([rows, columns, time], *room_grid(rows, columns, dust, row))


TURNS = {
    "upper-right-wall": (2, 5),
    "top-right": (0, 5),
    "top-left": (0, 0),
    "lower-right-wall": (3, 5),
    "bottom-right": (5, 5),
    "bottom-left": (5, 0),
}
"""Where they are in the smallest room."""
LONE_SPECKS = {turn: case_text(6, 6, 1, {cell: 1}) for turn, cell in TURNS.items()}

MISTAKES = (
    Mistake(
        "spreads-in-place",
        N_("Dust spreads cell by cell"),
        N_(
            "A cell passes on dust that it was given in the same second. Work out every share from"
            " the room as it was before, and add the changes up in a second array."
        ),
        [partial(left_with, spreading=partial(spread_cell_by_cell, least)) for least in (0, 1, 5)],
        case_text(6, 6, 1, {(0, 0): 25, (1, 0): 5}),
    ),
    Mistake(
        "spreads-into-purifier",
        N_("Dust spreads into the purifier"),
        N_(
            "A cell next to the purifier loses a share to it. Skip the purifier's cells like those"
            " outside the room, also when counting the directions."
        ),
        partial(left_with, spreading=spread_into_purifier),
        case_text(6, 6, 1, {(2, 1): 5}),
    ),
    Mistake(
        "wrong-at-a-turn",
        N_("The wind skips a cell at a turn"),
        N_(
            "At one turn of a stream, one cell's dust is lost and another's is doubled. Check the"
            " ends of the four loops, and shift against the wind, starting where it enters the"
            " purifier."
        ),
        [
            partial(left_with, blowing=partial(blown_past_turn, turn, *slip))
            for slip in ((2, 0), (1, 1), (2, 2))
            for turn in TURNS
        ],
        list(LONE_SPECKS.values()),
    ),
    Mistake(
        "outlet-not-cleared",
        N_("Dust stays in front of the purifier"),
        N_(
            "The cells just right of the purifier pass their dust on, and keep it too. Clean air"
            " comes out there, so set them to 0 after the shift."
        ),
        partial(left_with, blowing=partial(blown_with_outlet, lambda amount: amount)),
        case_text(6, 6, 1, {(2, 1): 1}),
    ),
    Mistake(
        "minus-one-blown-out",
        N_("The purifier's -1 moves with the wind"),
        N_(
            "The cells just right of the purifier get its -1, which then travels along the stream."
            " Set them to 0 after the shift."
        ),
        [
            partial(
                left_with,
                count=count,
                spreading=spreading,
                blowing=partial(blown_with_outlet, lambda _amount: PURIFIER),
            )
            for count in (sum, lambda amounts: sum(one for one in amounts if one > 0))
            for spreading in (spread_around_minus_ones, spread_onto_minus_ones)
        ],
        case_text(6, 6, 16, {(1, 1): 200, (0, 0): 300}),
    ),
    Mistake(
        "purifier-in-sum",
        N_("The purifier is counted as dust"),
        N_("The answer is always 2 too low. Leave the purifier's two cells of -1 out of the sum."),
        lambda case: left_quickly(case) + 2 * PURIFIER,
        case_text(6, 6, 1, {}),
    ),
)


def with_purifier(case: Case, dust: Amounts, row: int, **changes: Any) -> Case:
    return case.replace(room=room_grid(case.rows, case.columns, dust, row), **changes)


class Dust(Problem):
    name, title = "dust", N_("Goodbye, Fine Dust!")
    other_titles = ("미세먼지",)
    judge = BOJ(17144, seconds=1)
    rules = (
        N_("A room of R by C cells holds dust, and a purifier of two cells in its first column."),
        N_(
            "Each second, dust first spreads from all cells at once. A cell gives a fifth of its"
            " dust, rounded down, to each cell of the room that shares a side with it, but none to"
            " the purifier."
        ),
        N_(
            "Then two streams of air carry their dust one cell on. Each leaves its cell of the"
            " purifier to the right, and returns along the walls: the upper by the top row, the"
            " lower by the bottom row."
        ),
        N_("Dust that enters the purifier is gone, and the air that leaves it is clean."),
        N_("The answer is the dust in the room after T seconds."),
    )
    format = (
        Line(rows=Int(6, 50, "R"), columns=Int(6, 50, "C"), seconds=Int(1, 1000, "T")),
        Grid("room", "rows", "columns", Int(PURIFIER, 1000)),
    )
    legend = (N_("A cell of -1 is the purifier. Any other number is the dust in the cell."),)
    promises = (
        N_(
            "There are two cells of -1, one above the other in the first column, with at least two"
            " rows above them and two below."
        ),
    )
    example = case_text(6, 7, 3, {(0, 2): 12, (2, 1): 30, (3, 6): 4, (5, 1): 17})
    traps = {
        **LONE_SPECKS,
        "no-dust": case_text(6, 6, 2, {}),
        "one-second-short": case_text(6, 6, 12, {(2, 1): 1, (3, 1): 2}),
        "once-round": case_text(6, 6, 13, {(2, 1): 1, (3, 1): 2}),
        "purifier-low": case_text(8, 6, 17, {(4, 1): 1, (5, 1): 2}, row=4),
        "purifier-high": case_text(8, 6, 17, {(2, 1): 1, (3, 1): 2}),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Dust")

    def solve(self, case: Case) -> int:
        return left_with(case)

    def answer_quickly(self, case: Case) -> int:
        return left_quickly(case)

    def broken_promise(self, case: Case) -> str | None:
        if sum(line.count(PURIFIER) for line in case.room) == 2:
            inner = [line[0] for line in case.room[MARGIN:-MARGIN]]
            if (PURIFIER, PURIFIER) in pairwise(inner):
                return None
        return _(
            "the purifier must be two cells of -1, one above the other in the first column, within"
            " rows 3 to R-2"
        )

    def mended(self, case: Case) -> Case:
        if not self.broken_promise(case):
            return case
        row = next((n for n, line in enumerate(case.room) if line[0] == PURIFIER), MARGIN)
        return with_purifier(case, at_first(case), max(MARGIN, min(row, case.rows - MARGIN - 2)))

    def smaller_cases(self, case: Case) -> Iterator[Case]:
        """The room a second later, which brings the fault nearer to the start."""
        if case.seconds > 1:
            *_earlier, after = next(seconds(case))
            yield with_purifier(case, after, purifier_row(case), seconds=case.seconds - 1)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Misplaced dust shows only once it reaches the purifier, which takes up to a lap. A few
        specks, most of them in a stream, tell where it was misplaced."""
        row = rng.randint(MARGIN, case.rows - MARGIN - 2)
        lap = case.rows + 2 * case.columns
        time = rng.randint(1, rng.choice((3, lap // 2, lap)))
        if size >= Size.LARGE:
            time = min(case.seconds, 2 * lap)
        cells = list(cells_of(case.room))
        most = rng.choice((4, 4, 9, 30, 1000))
        if rng.random() < (0.8 if size <= Size.SMALL else 0.3):
            if rng.random() < 0.6:
                right = case.columns - 1
                cells = rng.choice((stream(row, 0, right), stream(row + 1, case.rows - 1, right)))
            cells = rng.sample(cells, rng.choice((1, 2, 2, 4)))
        dust = {cell: rng.randint(1, most) for cell in cells}
        return with_purifier(case, dust, row, seconds=time)

    def steps(self, case: Case) -> Iterator[Frame]:
        streams = room_of(case).streams
        floor = {cell: Tile(ground=STREAM) for cells in streams for cell in cells}
        floor |= {cells[0]: Tile(piece=MACHINE) for cells in streams}

        def frame(caption: str, dust: Amounts, happened: Iterable[str] = ()) -> Frame:
            tiles = floor | {
                cell: Tile(amount, ground=STREAM if cell in floor else None)
                for cell, amount in dust.items()
                if amount
            }
            size, score = (case.rows, case.columns), sum(dust.values())
            return Frame(caption, tiles, size, score=score, situations=sorted(set(happened)))

        caption = _("Both streams leave the purifier to the right, and return along the walls.")
        yield frame(caption, at_first(case))
        for number, (before, between, after) in enumerate(seconds(case), 1):
            if happened := list(spreading_events(case, before)):
                caption = _("Second {second}: each cell gives a fifth to each neighbour.")
                yield frame(caption.format(second=number), between, happened)
            caption = _("Second {second}: the wind blows, and the purifier takes in {amount}.")
            taken = sum(between[cells[-2]] for cells in streams)
            caption = caption.format(second=number, amount=taken)
            yield frame(caption, after, wind_events(case, between))
        yield frame(
            _("The time is up. Dust left: {count}.").format(count=sum(after.values())), after
        )
