"""BOJ 14503: a robot cleans a room, turning left to find dirty cells, or else backing up."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from random import Random
from typing import Any, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import STEPS, Cell, cells_of, distances, moved
from gridsiege.problems.common.mazes import WALL_TILE, written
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
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.situation import changes_to, events_in

EMPTY, WALL = 0, 1
HEADING_NAMES = "north", "east", "south", "west"
LEFT, BEHIND, RIGHT, AHEAD = ANTICLOCKWISE = 3, 2, 1, 0
"""Quarter turns clockwise from the heading, in the order in which the robot looks."""


class Move(NamedTuple):
    """The robot after one move."""

    cell: Cell
    heading: int
    turn: int | None
    """Where the dirty cell was, or None if it has backed up."""


def floor_of(case: Case) -> set[Cell]:
    return {cell for cell, kind in cells_of(case.room).items() if kind == EMPTY}


def moves(
    case: Case, looks: Sequence[int] = ANTICLOCKWISE, turn_on_backing: int = 0
) -> Iterator[Move]:
    """The arguments are for mistakes."""
    floor, cell, heading = floor_of(case), (case.row, case.column), case.heading
    dirty = set(floor)
    while True:
        dirty.discard(cell)
        turn = next(
            (one for one in looks if moved(cell, STEPS[(heading + one) % 4]) in dirty), None
        )
        if turn is not None:
            heading = (heading + turn) % 4
            cell = moved(cell, STEPS[heading])
        elif (behind := moved(cell, STEPS[heading], -1)) in floor:
            cell, heading = behind, (heading + turn_on_backing) % 4
        else:
            return
        yield Move(cell, heading, turn)


def cleaned(case: Case, **changed_rules: Any) -> int | None:
    """None if changed rules make the robot back up for ever."""
    count, idle = 1, set[Move]()
    for move in moves(case, **changed_rules):
        if move.turn is not None:
            count, idle = count + 1, set()
        elif move in idle:
            return None
        idle.add(move)
    return count


@lru_cache(128)
def answer(case: Case) -> int:
    return 1 + sum(move.turn is not None for move in moves(case))


def with_events(case: Case) -> Iterator[tuple[Move, list[str]]]:
    """Each move, with the situations that happen in it."""
    has_backed = False
    for move in moves(case):
        if move.turn is None:
            found = [f"backs-facing-{HEADING_NAMES[move.heading]}"]
            found += ["backs-twice"] * has_backed
            found += ["back-at-start"] * (move.cell == (case.row, case.column))
        else:
            found = ["cleans-after-backing"] * has_backed + ["goes-straight"] * (move.turn == AHEAD)
        yield move, found
        has_backed = move.turn is None


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    return {one for _move, found in with_events(case) for one in found}


def all_within_reach(case: Case) -> int:
    return len(distances([(case.row, case.column)], floor_of(case)))


def with_east_for_west(case: Case) -> int:
    return answer(case.replace(heading=-case.heading % 4))


def facing(id: str, text: str, heading: int) -> Situation:
    return Situation(id, text, lambda case: case.heading == heading)


def start_counts(case: Case) -> bool:
    return any(answer(case.replace(heading=one)) != answer(case) for one in range(4))


turning_clockwise = partial(cleaned, looks=(RIGHT, BEHIND, LEFT, AHEAD))
looking_ahead_first = partial(cleaned, looks=(AHEAD, LEFT, BEHIND, RIGHT))
event, change = events_in(all_events), changes_to(answer)

SITUATIONS = (
    event("cleans-after-backing", N_("the robot cleans again after backing up")),
    change(
        "stops-early",
        N_("the robot stops though it could still reach a dirty cell"),
        all_within_reach,
    ),
    change("turning-sense", N_("turning clockwise would change the answer"), turning_clockwise),
    change(
        "turns-before-looking",
        N_("looking ahead before turning would change the answer"),
        looking_ahead_first,
    ),
    change(
        "east-or-west",
        N_("the robot starts facing east or west, and which of them changes the answer"),
        with_east_for_west,
    ),
    facing("starts-north", N_("the robot starts facing north"), 0),
    facing("starts-east", N_("the robot starts facing east"), 1),
    facing("starts-south", N_("the robot starts facing south"), 2),
    facing("starts-west", N_("the robot starts facing west"), 3),
    event("backs-facing-north", N_("the robot backs up while facing north")),
    event("backs-facing-east", N_("the robot backs up while facing east")),
    event("backs-facing-south", N_("the robot backs up while facing south")),
    event("backs-facing-west", N_("the robot backs up while facing west")),
    event("backs-twice", N_("the robot backs up twice in a row")),
    event("back-at-start", N_("the robot backs onto the cell where it started")),
    event(
        "goes-straight", N_("the only dirty cell beside the robot is ahead, so it turns four times")
    ),
    Situation("start-counts", N_("the robot's first direction changes the answer"), start_counts),
    Situation(
        "r-is-not-c",
        N_("the robot starts where r and c differ"),
        lambda case: case.row != case.column,
    ),
)


def never_backing(case: Case) -> int:
    return [*(move.turn for move in moves(case)), None].index(None) + 1


MISTAKES = (
    Mistake(
        "cleaned-cell-blocks",
        N_("The robot never backs up"),
        N_(
            "It stops the first time that no dirty cell is beside it. Only a wall blocks the way"
            " back, so mark cleaned cells otherwise than walls."
        ),
        never_backing,
        "3 5 / 1 2 0 / 1 1 1 1 1 / 1 0 0 0 1 / 1 1 1 1 1",
    ),
    Mistake(
        "looks-in-wrong-order",
        N_("The robot looks round in the wrong order"),
        N_(
            "It turns clockwise, or looks ahead before it turns. The order is left, behind, right"
            " and ahead, so take (d + 3) % 4 before each look."
        ),
        [
            turning_clockwise,
            looking_ahead_first,
            partial(cleaned, looks=(AHEAD, RIGHT, BEHIND, LEFT)),
        ],
        "5 4 / 2 2 0 / 1 1 1 1 / 1 0 0 1 / 1 0 0 1 / 1 0 0 1 / 1 1 1 1",
    ),
    Mistake(
        "backing-turns",
        N_("Backing up changes the direction"),
        N_(
            "The robot faces another way after it backs up. Work out the cell behind it without"
            " changing its direction."
        ),
        [partial(cleaned, turn_on_backing=turn) for turn in (LEFT, RIGHT)],
        "3 6 / 1 3 0 / 1 1 1 1 1 1 / 1 0 0 0 0 1 / 1 1 1 1 1 1",
    ),
    Mistake(
        "goes-on-after-stop",
        N_("Every cell within reach is cleaned"),
        N_(
            "Cleaning goes on after the robot should have stopped. It follows a single path, so a"
            " recursive search must return after its one call, and not try other directions."
        ),
        all_within_reach,
        "5 4 / 2 2 0 / 1 1 1 1 / 1 0 0 1 / 1 0 0 1 / 1 0 0 1 / 1 1 1 1",
    ),
    Mistake(
        "first-direction-misread",
        N_("East and west are swapped at the start"),
        N_(
            "A d of 1 is taken as west, and 3 as east. The numbers go clockwise: 0 north, 1 east,"
            " 2 south and 3 west."
        ),
        with_east_for_west,
        "5 4 / 1 2 1 / 1 1 1 1 / 1 0 0 1 / 1 0 0 1 / 1 0 0 1 / 1 1 1 1",
    ),
    Mistake(
        "cells-miscounted",
        N_("Cleaned cells are miscounted"),
        N_(
            "The first cell is left out, or a cell counts again when the robot backs onto it."
            " Count each cell once, when it is cleaned."
        ),
        [lambda case: 1 + sum(1 for _move in moves(case)), lambda case: answer(case) - 1],
        "3 4 / 1 1 0 / 1 1 1 1 / 1 0 0 1 / 1 1 1 1",
    ),
)

CLEAN_GROUND = Piece(N_("cleaned"), "~", colour="blue")
ROBOTS = [
    Piece(N_("robot"), sign, shape, "red")
    for sign, shape in zip("^>v<", ("up", "right", "down", "left"), strict=True)
]
MOVE_CAPTIONS = {
    LEFT: N_("It turns left once, moves on and cleans."),
    BEHIND: N_("It turns left twice, moves on and cleans."),
    RIGHT: N_("It turns left three times, moves on and cleans."),
    AHEAD: N_("It turns left four times, moves on and cleans."),
    None: N_("No dirty cell is beside it, so it backs up and keeps its direction."),
}


def open_room(side: int, *robot: int) -> str:
    wall, inside = [WALL] * side, [WALL, *[EMPTY] * (side - 2), WALL]
    return written([side, side], robot, wall, *[inside] * (side - 2), wall)


class RobotVacuum(Problem):
    name, title = "robot-vacuum", N_("Robot Vacuum")
    judge = BOJ(14503, seconds=2)
    rules = (
        N_(
            "A robot stands in a walled room of N by M cells, whose empty cells are all dirty. It"
            " cleans each cell that it stands on."
        ),
        N_(
            "If one of the four cells beside it is dirty, it turns a quarter anticlockwise, again"
            " and again until it faces a dirty cell, and moves there. It always turns at least"
            " once."
        ),
        N_(
            "Otherwise it backs up one cell and keeps its direction. If a wall is behind it, it"
            " stops."
        ),
        N_("The answer is the number of cells that it cleans."),
    )
    format = (
        Line(rows=Int(3, 50, "N"), columns=Int(3, 50, "M")),
        Line(
            row=Index("rows", "r", margin=1),
            column=Index("columns", "c", margin=1),
            heading=Int(0, 3, "d"),
        ),
        Grid(
            "room",
            "rows",
            "columns",
            Int(EMPTY, WALL),
            border=WALL,
            pinned={("row", "column"): EMPTY},
        ),
    )
    legend = (
        N_(
            "The robot starts in row r and column c, counted from 0. Its direction d is 0 for"
            " north, 1 for east, 2 for south and 3 for west."
        ),
        N_("0 is an empty cell, and 1 a wall."),
    )
    example = "5 5 / 2 2 1 / 1 1 1 1 1 / 1 0 0 0 1 / 1 1 0 0 1 / 1 0 0 1 1 / 1 1 1 1 1"
    traps = {
        "corridor": "3 6 / 1 3 1 / 1 1 1 1 1 1 / 1 0 0 0 0 1 / 1 1 1 1 1 1",
        "open-room": open_room(6, 2, 3, 3),
        "longest-spiral": open_room(50, 24, 25, 0),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Cleaned")

    def solve(self, case: Case) -> int:
        return answer(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Among many walls the robot stops at once, so there are few, in a roomier room."""
        rows, columns = (min(50, side + rng.randint(0, 2)) for side in (case.rows, case.columns))
        share = rng.choice((0.03, 0.1, 0.2, 0.3))
        return case.replace(
            room=[[int(rng.random() < share) for _c in range(columns)] for _r in range(rows)],
            row=rng.randint(1, rows - 2),
            column=rng.randint(1, columns - 2),
            heading=rng.randrange(4),
        )

    def smaller_cases(self, case: Case) -> Iterator[Case]:
        """Start later on the robot's path, which frees the cells before it for cutting."""
        for move in moves(case):
            yield case.replace(row=move.cell[0], column=move.cell[1], heading=move.heading)

    def steps(self, case: Case) -> Iterator[Frame]:
        walls = cells_of(case.room).keys() - floor_of(case)
        tiles = dict.fromkeys(walls, WALL_TILE)

        def frame(caption: str, move: Move, happened: Sequence[str]) -> Frame:
            tiles[move.cell] = Tile(ground=CLEAN_GROUND)
            shown = tiles | {move.cell: Tile(piece=ROBOTS[move.heading], ground=CLEAN_GROUND)}
            count = len(tiles) - len(walls)
            return Frame(
                caption, shown, (case.rows, case.columns), score=count, situations=happened
            )

        move = Move((case.row, case.column), case.heading, AHEAD)
        yield frame(
            _("The robot cleans the cell where it starts."),
            move,
            [f"starts-{HEADING_NAMES[case.heading]}"],
        )
        for move, happened in with_events(case):
            yield frame(_(MOVE_CAPTIONS[move.turn]), move, happened)
        caption = _("No dirty cell is beside it, and a wall is behind it. Cells cleaned: {count}.")
        is_early = all_within_reach(case) > answer(case)
        yield frame(caption.format(count=answer(case)), move, ["stops-early"] * is_early)
