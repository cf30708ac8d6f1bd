"""BOJ 23288: a die steers itself over a map, and scores the region of each cell that it reaches."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import product
from random import Random
from typing import Any, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import (
    EAST,
    NORTH,
    STEPS,
    Cell,
    beside,
    cells_of,
    moved,
    regions,
)
from gridsiege.problems.common.die import DIE, ROLL_CAPTIONS, WAY_NAMES, Die, rolled, unfolded
from gridsiege.spec import BOJ, Case, Frame, Grid, Int, Line, Mistake, Problem, Size, Tile
from gridsiege.spec.situation import changes_to, events_in

AT_FIRST = Die(top=1, bottom=6, north=2, south=5, east=3, west=4)
CLOCKWISE, STRAIGHT, ANTICLOCKWISE, ROUND = 1, 0, -1, 2
"""Quarter turns."""

Region = frozenset[Cell]


class Move(NamedTuple):
    """One roll, and the turn that follows it."""

    way: Cell
    has_bounced: bool
    cell: Cell
    die: Die
    turn: int


def turned(way: Cell, quarters: int) -> Cell:
    return STEPS[(STEPS.index(way) + quarters) % 4]


def steering(die: Die, number: int) -> int:
    if die.bottom == number:
        return STRAIGHT
    return CLOCKWISE if die.bottom > number else ANTICLOCKWISE


def bounced(cell: Cell, die: Die, way: Cell) -> tuple[Cell, Die, Cell]:
    """The cell, the die and its way after a move that has no cell ahead."""
    back = turned(way, ROUND)
    return moved(cell, back), rolled(die, back), back


def moves(
    case: Case,
    steer: Callable[[Die, int], int] = steering,
    bounce: Callable[[Cell, Die, Cell], tuple[Cell, Die, Cell]] = bounced,
) -> Iterator[Move]:
    """The arguments are for mistakes."""
    numbers, cell, die, way = cells_of(case.numbers), (0, 0), AT_FIRST, EAST
    for _move in range(case.count):
        if has_bounced := moved(cell, way) not in numbers:
            cell, die, way = bounce(cell, die, way)
        else:
            cell, die = moved(cell, way), rolled(die, way)
        turn = steer(die, numbers[cell])
        yield Move(way, has_bounced, cell, die, turn)
        way = turned(way, turn)


@lru_cache(128)
def regions_of(case: Case) -> dict[Cell, Region]:
    """For each cell, all that it is joined to through cells of the same number."""
    numbers, found = cells_of(case.numbers), dict[Cell, Region]()
    for number in set(numbers.values()):
        for region in regions(cell for cell in numbers if numbers[cell] == number):
            found |= dict.fromkeys(region, frozenset(region))
    return found


def score(case: Case, cells: Iterable[Cell], count: Callable[[Region], int] = len) -> int:
    region_of = regions_of(case)
    return sum(case.numbers[row][column] * count(region_of[row, column]) for row, column in cells)


def total(case: Case, count: Callable[[Region], int] = len, **changed_rules: Any) -> int:
    return score(case, (move.cell for move in moves(case, **changed_rules)), count)


def shapes_of(case: Case, cell: Cell) -> Iterator[str]:
    """The situations that come with scoring this cell's region."""
    region, number = regions_of(case)[cell], case.numbers[cell[0]][cell[1]]
    yield "lone-cell" if len(region) == 1 else "several-cells"
    yield from ["far-cell"] * bool(region - {cell, *beside(cell)})
    # Cells with no ring among them share one side fewer than their number.
    shared_sides = sum(near in region for one in region for near in beside(one)) // 2
    yield from ["region-with-ring"] * (shared_sides >= len(region))
    alike = sum(row.count(number) for row in case.numbers)
    yield from ["same-number-apart"] * (alike > len(region))


def with_events(case: Case) -> Iterator[tuple[Move, set[str]]]:
    """Each move with its situations. The turn after the last one changes nothing, and has none."""
    visited, scored = set[Cell](), set[Region]()
    for number, move in enumerate(moves(case), 1):
        found, region = (
            {f"rolls-{WAY_NAMES[move.way]}"} - {"rolls-east"},
            regions_of(case)[move.cell],
        )
        if move.has_bounced:
            found |= {"bounces", f"{WAY_NAMES[turned(move.way, ROUND)]}-edge"}
        if number < case.count:
            found.add(("goes-straight", "turns-clockwise", "turns-anticlockwise")[move.turn])
            if move.turn == ANTICLOCKWISE and move.way in (EAST, NORTH):
                found.add(f"anticlockwise-from-{WAY_NAMES[move.way]}")
        if region in scored:
            found.add("region-again")
        if move.cell not in visited:
            found.update(shapes_of(case, move.cell))
        visited.add(move.cell)
        scored.add(region)
        yield move, found


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    return {one for _move, found in with_events(case) for one in found}


def rolling_the_old_way(cell: Cell, die: Die, way: Cell) -> tuple[Cell, Die, Cell]:
    return moved(cell, way, -1), rolled(die, way), turned(way, ROUND)


def keeping_the_old_way(cell: Cell, die: Die, way: Cell) -> tuple[Cell, Die, Cell]:
    return *bounced(cell, die, way)[:2], way


event, change = events_in(all_events), changes_to(lru_cache(128)(total))

SITUATIONS = (
    event("east-edge", N_("the die turns back at the east edge")),
    event("west-edge", N_("the die turns back at the west edge")),
    event("north-edge", N_("the die turns back at the north edge")),
    event("south-edge", N_("the die turns back at the south edge")),
    change(
        "keeps-reversed-way",
        N_("it changes the answer that the die keeps its reversed direction after an edge"),
        partial(total, bounce=keeping_the_old_way),
    ),
    event("bounces", N_("the die turns back at an edge")),
    event("goes-straight", N_("the bottom face equals the cell's number before the last move")),
    event("anticlockwise-from-east", N_("the die turns anticlockwise from east to north")),
    event("anticlockwise-from-north", N_("the die turns anticlockwise from north to west")),
    event(
        "turns-anticlockwise", N_("the bottom face is below the cell's number before the last move")
    ),
    event("turns-clockwise", N_("the bottom face is above the cell's number before the last move")),
    event("rolls-west", N_("the die rolls west")),
    event("rolls-north", N_("the die rolls north")),
    event("rolls-south", N_("the die rolls south")),
    event("region-with-ring", N_("a scored region has a ring of cells, such as a square of four")),
    event("region-again", N_("the die scores the same region twice")),
    event("lone-cell", N_("the die reaches a cell with no equal neighbour")),
    event("far-cell", N_("a scored region reaches two or more steps from the die")),
    event("several-cells", N_("the die reaches a cell with an equal neighbour")),
    event("same-number-apart", N_("a scored number is also on a cell outside its region")),
)


def losing_the_move(case: Case) -> int:
    """At an edge it only turns round, with no roll, score or steering."""
    numbers, cell, die, way, cells = cells_of(case.numbers), (0, 0), AT_FIRST, EAST, []
    for _move in range(case.count):
        if moved(cell, way) in numbers:
            cells.append(cell := moved(cell, way))
            die = rolled(die, way)
            way = turned(way, steering(die, numbers[cell]))
        else:
            way = turned(way, ROUND)
    return score(case, cells)


def never_forgetting(case: Case, cells_when_seen: int) -> int:
    scored = set[Region]()

    def count(region: Region) -> int:
        cells = cells_when_seen if region in scored else len(region)
        scored.add(region)
        return cells

    return total(case, count)


MISTAKES = (
    Mistake(
        "half-reversed",
        N_("The direction is only half reversed"),
        N_(
            "At an edge the die moves back, but its faces or its next turn still follow the old"
            " direction. Reverse the direction itself first, and then move, roll and turn by it."
        ),
        [partial(total, bounce=rolling_the_old_way), partial(total, bounce=keeping_the_old_way)],
        "3 2 4 / 1 4 / 2 2 / 1 1",
    ),
    Mistake(
        "edge-costs-a-move",
        N_("Turning back uses up a move"),
        N_(
            "At an edge the die turns round and stays where it is. It must roll the other way in"
            " that same move."
        ),
        [
            losing_the_move,
            partial(total, bounce=lambda cell, die, way: (cell, die, turned(way, ROUND))),
        ],
        "2 2 2 / 1 4 / 1 1",
    ),
    Mistake(
        "compares-the-top",
        N_("The top face steers"),
        N_(
            "The cell is compared with the top face. Compare it with the bottom face, which is 6"
            " at the start."
        ),
        partial(total, steer=lambda die, number: steering(die._replace(bottom=die.top), number)),
        "2 2 3 / 1 1 / 2 2",
    ),
    Mistake(
        "turns-swapped",
        N_("The two turns are swapped"),
        N_(
            "The die turns anticlockwise when its bottom face is the larger, and must turn"
            " clockwise. Check the comparison, and the order of the directions."
        ),
        partial(total, steer=lambda die, number: -steering(die, number)),
        "3 2 4 / 1 1 / 1 1 / 2 1",
    ),
    Mistake(
        "first-cell-miscounted",
        N_("A region is counted one cell off"),
        N_(
            "Some regions count one cell too many or too few. Mark the die's own cell as visited"
            " before the search, and count it exactly once."
        ),
        [
            partial(total, count=lambda region: len(region) + (len(region) > 1)),
            partial(total, count=lambda region: len(region) - (len(region) == 1)),
            partial(total, count=lambda region: len(region) + 1),
            partial(total, count=lambda region: len(region) - 1),
        ],
        "2 2 2 / 1 1 / 1 2",
    ),
    Mistake(
        "region-scores-once",
        N_("A region scores in full only once"),
        N_(
            "A region that the die reaches again counts as one cell or none. It scores in full"
            " each time, so clear the visited marks before each search."
        ),
        [partial(never_forgetting, cells_when_seen=cells) for cells in (1, 0)],
        "2 2 2 / 1 1 / 1 1",
    ),
)
TURN_CAPTIONS = {
    CLOCKWISE: N_("Bottom {bottom} > {number}: it turns clockwise."),
    STRAIGHT: N_("Bottom {bottom} = {number}: it keeps its direction."),
    ANTICLOCKWISE: N_("Bottom {bottom} < {number}: it turns anticlockwise."),
}


class DiceRoll2(Problem):
    name, title = "dice-roll-2", N_("Rolling a Die 2")
    judge = BOJ(23288, seconds=2, megabytes=1024)
    rules = (
        N_(
            "A die stands on the top left cell of a map of N by M numbers, heading east. It has 1"
            " on top, 2 to the north and 3 to the east, and opposite faces add up to 7."
        ),
        N_("In a move it rolls one cell ahead. If there is none, it first reverses its direction."),
        N_(
            "It scores the number of that cell times the size of its region: the cells of the"
            " same number that are joined to it by their sides, itself included."
        ),
        N_(
            "Then its direction turns a quarter clockwise if the bottom face is above the cell's"
            " number, and anticlockwise if it is below."
        ),
        N_("The answer is the total score of K moves."),
    )
    format = (
        Line(rows=Int(2, 20, "N"), columns=Int(2, 20, "M"), count=Int(1, 1000, "K")),
        Grid("numbers", "rows", "columns", Int(1, 9)),
    )
    example = "3 3 6 / 2 3 3 / 2 5 3 / 6 5 5"
    traps = {
        "every-edge": "2 2 10 / 6 3 / 1 2",
        "always-anticlockwise": "3 3 9 / 7 8 9 / 9 7 8 / 8 9 7",
        "largest-score": "20 20 1000" + (" /" + " 9" * 20) * 20,
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Score")

    def solve(self, case: Case) -> int:
        return total(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Numbers that a face can equal, in patches, and enough moves for a wrong face to steer."""
        kinds = rng.sample(range(1, rng.choice((7, 7, 10))), rng.choice((2, 3, 4, 6, 6)))
        patchiness, numbers = rng.choice((0, 0, 0.3, 0.7)), dict[Cell, int]()
        for cell in product(range(case.rows), range(case.columns)):
            near = [numbers[one] for one in beside(cell) if one in numbers]
            numbers[cell] = rng.choice(near if near and rng.random() < patchiness else kinds)
        if rng.random() < 0.6:  # Above 3, the first turn leads straight to the north edge.
            numbers[0, 1] = rng.randint(1, 3)
        return case.replace(
            numbers=[[numbers[row, n] for n in range(case.columns)] for row in range(case.rows)],
            count=min(1000, case.count + rng.choice((0, 0, 1, 4)) * size),
        )

    def steps(self, case: Case) -> Iterator[Frame]:
        plain = {cell: Tile(number) for cell, number in cells_of(case.numbers).items()}
        size, so_far = (case.rows, case.columns), 0
        tiles, die = plain | {(0, 0): Tile(case.numbers[0][0], DIE)}, AT_FIRST
        yield Frame(
            _("The die starts out heading east."), tiles, size, lines=unfolded(die), score=0
        )
        for move, happened in with_events(case):
            region, die = regions_of(case)[move.cell], move.die
            number = case.numbers[move.cell[0]][move.cell[1]]
            so_far += number * len(region)
            tiles = plain | dict.fromkeys(region, Tile(number, mark="reach"))
            tiles[move.cell] = Tile(number, DIE, mark="chosen")
            said = [_("There is no cell ahead.")] * move.has_bounced + [
                _(ROLL_CAPTIONS[move.way]),
                _("It scores {number} x {cells}.").format(number=number, cells=len(region)),
                _(TURN_CAPTIONS[move.turn]).format(bottom=die.bottom, number=number),
            ]
            yield Frame(
                " ".join(said),
                tiles,
                size,
                lines=unfolded(die),
                score=so_far,
                marks={"reach": N_("scored region"), "chosen": ""},
                situations=sorted(happened),
            )
        caption = _("The moves are over. The total score is {score}.").format(score=so_far)
        yield Frame(caption, tiles, size, lines=unfolded(die), score=so_far)
