"""BOJ 21610: clouds drift over baskets of water, rain into them, and form again from them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import EIGHT_STEPS, Cell, cells_of, moved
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
    Records,
    Size,
    Tile,
)
from gridsiege.spec.situation import events_in

STEP = dict(enumerate(EIGHT_STEPS[-2:] + EIGHT_STEPS[:-2], 1))
"""Clockwise from left."""
WAY_NAMES = (
    N_("left"),
    N_("up and left"),
    N_("up"),
    N_("up and right"),
    N_("right"),
    N_("down and right"),
    N_("down"),
    N_("down and left"),
)
CLOUD_WATER = 2
"""What a basket gives to make a cloud."""
CLOUD = Piece(N_("cloud"), "~", colour="blue")

Water = dict[Cell, int]


@lru_cache(1 << 12)
def corners(cell: Cell) -> tuple[Cell, ...]:
    """Its diagonal neighbours. Some may be off the board."""
    return tuple(moved(cell, STEP[direction]) for direction in (2, 4, 6, 8))


class Move(NamedTuple):
    """What one move does."""

    before: Water
    started: list[Cell]
    arrived: list[Cell]
    """Where the clouds that `started` rain."""
    soaked: Water
    """After the rain and the copying."""
    formed: list[Cell]
    after: Water


class Rules:
    """The steps of a move. A mistake overrides one of them."""

    def __init__(self, case: Case) -> None:
        self.case, self.side = case, case.side

    @classmethod
    def answer(cls, case: Case) -> int:
        *_earlier, last = cls(case).moves()
        return sum(last.after.values())

    def moves(self) -> Iterator[Move]:
        water, clouds = cells_of(self.case.water), self.first_clouds()
        for direction, distance in self.case.moves:
            arrived = [self.wrapped(moved(cell, STEP[direction], distance)) for cell in clouds]
            soaked = dict(water)
            self.soak(soaked, arrived)
            formed = self.forming(soaked, self.barred(clouds, arrived))
            after = soaked | {cell: soaked[cell] - CLOUD_WATER for cell in formed}
            yield Move(water, clouds, arrived, soaked, formed, after)
            water, clouds = after, formed

    def first_clouds(self) -> list[Cell]:
        return [(self.side - up, column) for up in (1, 2) for column in (0, 1)]

    def wrapped(self, cell: Cell) -> Cell:
        return cell[0] % self.side, cell[1] % self.side

    def soak(self, water: Water, clouds: list[Cell]) -> None:
        for cell in clouds:
            water[cell] += 1
        # Copying only adds to baskets that are wet already, so its order changes nothing.
        for cell in clouds:
            water[cell] += self.wet_corners(water, cell)

    def wet_corners(self, water: Water, cell: Cell) -> int:
        return sum([water.get(near, 0) > 0 for near in corners(cell)])

    def barred(self, started: list[Cell], arrived: list[Cell]) -> set[Cell]:
        """Where no cloud may form."""
        return set(arrived)

    def forming(self, water: Water, barred: set[Cell]) -> list[Cell]:
        return [cell for cell in water if water[cell] >= CLOUD_WATER and cell not in barred]


class CornersWrap(Rules):
    """Diagonal neighbours are sought across the edges."""

    def wet_corners(self, water: Water, cell: Cell) -> int:
        return sum(water[self.wrapped(near)] > 0 for near in corners(cell))


class NearCornersWrap(Rules):
    """In Python, row or column -1 is the last one."""

    def wet_corners(self, water: Water, cell: Cell) -> int:
        return sum(water[self.wrapped(near)] > 0 for near in corners(cell) if max(near) < self.side)


class CopiesEarly(Rules):
    """Each cloud rains and copies before the next one rains."""

    def soak(self, water: Water, clouds: list[Cell]) -> None:
        for cell in clouds:
            super().soak(water, [cell])


class CopiesEarlyFromAbove(CopiesEarly):
    """The first clouds are listed row by row, as the later ones are."""

    def first_clouds(self) -> list[Cell]:
        return sorted(super().first_clouds())


class CopiesEarlyInAScan(CopiesEarly):
    """The clouds are found by scanning the board after they have moved."""

    def soak(self, water: Water, clouds: list[Cell]) -> None:
        super().soak(water, sorted(clouds))


class CopiesFirst(Rules):
    """The copying sees the water as it was before the rain."""

    def soak(self, water: Water, clouds: list[Cell]) -> None:
        water |= {cell: water[cell] + 1 + self.wet_corners(water, cell) for cell in clouds}


class NothingBarred(Rules):
    """A cloud may form anywhere."""

    def barred(self, started: list[Cell], arrived: list[Cell]) -> set[Cell]:
        return set()


class StartsBarred(Rules):
    """The clouds' cells are noted before they move."""

    def barred(self, started: list[Cell], arrived: list[Cell]) -> set[Cell]:
        return set(started)


class BothBarred(Rules):
    """A cloud leaves its mark behind when it moves."""

    def barred(self, started: list[Cell], arrived: list[Cell]) -> set[Cell]:
        return {*started, *arrived}


class BarredForEver(Rules):
    """The marks of earlier moves are never cleared."""

    marked: frozenset[Cell] = frozenset()

    def barred(self, started: list[Cell], arrived: list[Cell]) -> set[Cell]:
        self.marked = self.marked.union(arrived)
        return set(self.marked)


class NeedsThree(Rules):
    """A basket must hold more than a cloud takes."""

    def forming(self, water: Water, barred: set[Cell]) -> list[Cell]:
        return [cell for cell in super().forming(water, barred) if water[cell] > CLOUD_WATER]


def drift_events(move: Move, direction: int, distance: int, side: int) -> Iterator[str]:
    for cell in move.started:
        yield f"direction-{direction}"
        far = moved(cell, STEP[direction], distance)
        yield from ["over-near-edge"] * (min(far) < 0) + ["over-far-edge"] * (max(far) >= side)
        yield from ["twice-over-near-edge"] * (min(far) < -side)
        yield from ["twice-over-far-edge"] * (max(far) >= 2 * side)
    yield from ["cell-just-left"] * (not set(move.started).isdisjoint(move.arrived))


def rain_events(move: Move) -> Iterator[str]:
    for cell in move.arrived:
        for near in corners(cell):
            if move.before.get(near) == 0:
                yield "corner-just-wet" if move.soaked[near] else "dry-corner"


def forming_events(move: Move, rained_on: set[Cell]) -> Iterator[str]:
    yield from ["no-cloud-forms"] * (not move.formed)
    yield from ["exactly-two"] * any(move.soaked[cell] == CLOUD_WATER for cell in move.formed)
    yield from ["forms-after-earlier-rain"] * (not rained_on.isdisjoint(move.formed))
    yield from ["forms-where-one-left"] * (not set(move.started).isdisjoint(move.formed))


def with_events(case: Case) -> Iterator[tuple[Move, list[set[str]]]]:
    """Each move, with the situations of its drifting, its rain and its new clouds."""
    rained_on = set[Cell]()
    for move, (direction, distance) in zip(Rules(case).moves(), case.moves, strict=True):
        drift = drift_events(move, direction, distance, case.side)
        yield move, [set(drift), set(rain_events(move)), set(forming_events(move, rained_on))]
        rained_on.update(move.arrived)


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    return {one for _move, phases in with_events(case) for phase in phases for one in phase}


event = events_in(all_events)

SITUATIONS = (
    event(
        "twice-over-near-edge",
        N_("a cloud crosses the top or the left edge twice or more in one move"),
    ),
    event(
        "twice-over-far-edge",
        N_("a cloud crosses the bottom or the right edge twice or more in one move"),
    ),
    event(
        "corner-just-wet",
        N_("a cloud's diagonal neighbour was dry until the rain of the same move"),
    ),
    event(
        "forms-after-earlier-rain", N_("a cloud forms on a cell where it rained in an earlier move")
    ),
    event("forms-where-one-left", N_("a cloud forms on a cell that a cloud left in the same move")),
    event("cell-just-left", N_("a cloud arrives on a cell that had a cloud before the move")),
    event("no-cloud-forms", N_("no new cloud forms after a move")),
    event("exactly-two", N_("a cloud forms from exactly 2 of water")),
    event("dry-corner", N_("a cloud's diagonal neighbour has no water after the rain")),
    event("over-near-edge", N_("a cloud crosses the top or the left edge")),
    event("over-far-edge", N_("a cloud crosses the bottom or the right edge")),
    event("direction-1", N_("clouds move in direction 1, left")),
    event("direction-2", N_("clouds move in direction 2, up and left")),
    event("direction-3", N_("clouds move in direction 3, up")),
    event("direction-4", N_("clouds move in direction 4, up and right")),
    event("direction-5", N_("clouds move in direction 5, right")),
    event("direction-6", N_("clouds move in direction 6, down and right")),
    event("direction-7", N_("clouds move in direction 7, down")),
    event("direction-8", N_("clouds move in direction 8, down and left")),
)

MISTAKES = (
    Mistake(
        "diagonals-wrap",
        N_("The diagonals reach across the edges"),
        N_(
            "Baskets on the opposite edge are counted as diagonal neighbours. Only the clouds wrap"
            " round; skip a diagonal cell that is off the board."
        ),
        [CornersWrap.answer, NearCornersWrap.answer],
        "2 1 / 0 0 / 0 0 / 1 1",
    ),
    Mistake(
        "copies-before-all-rain",
        N_("Water is copied before all the rain has fallen"),
        N_(
            "A diagonal basket that gets its first water in this move is counted as dry. Let every"
            " cloud rain in one loop, and count the diagonals in another."
        ),
        [
            one.answer
            for one in (CopiesEarly, CopiesEarlyFromAbove, CopiesEarlyInAScan, CopiesFirst)
        ],
        "2 1 / 0 0 / 0 0 / 1 1",
    ),
    Mistake(
        "wrong-cells-barred",
        N_("New clouds avoid the wrong cells"),
        N_(
            "A cloud forms where it has just rained, or fails to form where a cloud started this"
            " move. Bar exactly the cells where the clouds arrived."
        ),
        [NothingBarred.answer, StartsBarred.answer, BothBarred.answer],
        "3 1 / 0 0 0 / 2 0 0 / 0 0 0 / 1 2",
    ),
    Mistake(
        "rain-marks-never-cleared",
        N_("A cell that had rain never makes a cloud again"),
        N_(
            "Cells stay barred in all later moves. Clear the marks of the vanished clouds after"
            " each move."
        ),
        BarredForEver.answer,
        "2 2 / 0 0 / 0 0 / 1 1 / 1 1",
    ),
    Mistake(
        "cloud-needs-three",
        N_("Exactly 2 of water makes no cloud"),
        N_("A cloud forms only from 3 or more. Compare with >= 2."),
        NeedsThree.answer,
        "2 2 / 0 0 / 0 0 / 1 1 / 1 1",
    ),
)

MOST_MOVES = 20
"""In a random case. The corners of the limits try more."""


class Rain(Problem):
    name, title = "rain", N_("Wizard Shark and the Rain Spell")
    other_titles = ("비바라기",)
    judge = BOJ(21610, seconds=1, extra_time=False, megabytes=1024)
    rules = (
        N_(
            "Each of N by N cells has a basket of water. Clouds start on the 2 by 2 cells of the"
            " bottom left corner, and make M moves."
        ),
        N_(
            "In a move, all clouds go S cells in direction D. One that goes over an edge comes in"
            " at the opposite edge."
        ),
        N_(
            "Each cloud then adds 1 to its basket, and vanishes. After that, each of those baskets"
            " gains 1 for each diagonal neighbour that has water. These neighbours do not reach"
            " across the edges."
        ),
        N_("Last, every other basket that holds 2 or more loses 2, and a new cloud forms on it."),
        N_("The answer is the water in all baskets after the last move."),
    )
    format = (
        Line(side=Int(2, 50, "N"), count=Int(1, 100, "M")),
        Grid("water", "side", "side", Int(0, 100)),
        Records("moves", "count", direction=Int(1, 8, "D"), distance=Int(1, 50, "S")),
    )
    legend = (
        N_(
            "The grid gives the water. D is 1 for left, and goes on clockwise to 8 for down and"
            " left."
        ),
    )
    example = "3 2 / 0 2 1 / 3 0 0 / 1 0 4 / 5 1 / 2 4"
    traps = {
        "farthest-up-and-left": "3 2 / 0 1 2 / 3 0 1 / 0 0 2 / 2 50 / 1 49",
        "no-cloud-left": "2 2 / 5 0 / 0 5 / 3 1 / 6 1",
        # Nearly every cell has a cloud in every other move, which is slow to look up in a list.
        "most-clouds": "50 100" + (" /" + " 100" * 50) * 50 + " / 4 49 / 7 50" * 50,
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Water")

    def solve(self, case: Case) -> int:
        return Rules.answer(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """With much water, every diagonal is wet and every cell makes a cloud."""
        side = max(case.side, rng.choice((2, 3, 4, 4, 5)))
        amounts = rng.choice(
            ((0, 0, 0, 0, 1, 2), range(2), range(3), range(4), range(1, 6), range(101))
        )
        farthest = min(rng.choice((1, side - 1, side, 3 * side, 50)), 50)
        moves = [(rng.choice(list(STEP)), rng.randint(1, farthest)) for _move in case.moves]
        water = [rng.choices(amounts, k=side) for _row in range(side)]
        return case.replace(water=water, moves=moves[:MOST_MOVES])

    def steps(self, case: Case) -> Iterator[Frame]:
        plain = lru_cache(None)(lambda amount, ground: Tile(amount, ground=ground))

        def frame(
            caption: str, water: Water, clouds: Iterable[Cell], happened: Iterable[str] = ()
        ) -> Frame:
            grounds = dict.fromkeys(clouds, CLOUD)
            tiles = {cell: plain(amount, grounds.get(cell)) for cell, amount in water.items()}
            size, total = (case.side, case.side), sum(water.values())
            return Frame(caption, tiles, size, score=total, situations=sorted(happened))

        caption = _("Each cell shows its water. The clouds start in the bottom left corner.")
        yield frame(caption, cells_of(case.water), Rules(case).first_clouds())
        for number, (move, (drift, rain, forming)) in enumerate(with_events(case), 1):
            direction, distance = case.moves[number - 1]
            caption = _("Move {number}: the clouds go {distance} in direction {direction}, {way}.")
            way = _(WAY_NAMES[direction - 1])
            caption = caption.format(number=number, direction=direction, distance=distance, way=way)
            yield frame(caption, move.before, move.arrived, drift)
            caption = _(
                "Under each cloud, the water rises by 1, and then by 1 for each wet diagonal"
                " neighbour."
            )
            yield frame(caption, move.soaked, move.arrived, rain)
            caption = _(
                "Those clouds vanish. Each other cell with 2 or more gives 2 to a new cloud."
            )
            yield frame(caption, move.after, move.formed, forming)
        caption = _("The moves are over. The water adds up to {total}.")
        yield frame(caption.format(total=sum(move.after.values())), move.after, move.formed)
