"""BOJ 19236: a shark eats its way through sixteen fish that move between its meals."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import cache, lru_cache, partial
from itertools import chain, pairwise, product
from math import cos, pi, sin
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import EIGHT_STEPS, Cell, moved
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Int,
    Mistake,
    Piece,
    Problem,
    Records,
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.situation import changes_to, needs_of

SIDE = 4
CELLS = list(product(range(SIDE), range(SIDE)))
NUMBERS = range(1, len(CELLS) + 1)
STEPS = [EIGHT_STEPS[-turns] for turns in range(len(EIGHT_STEPS))]
"""Anticlockwise from up. Here directions count from 0."""
INTO_THE_SEA = 4, 5, 6
"""The directions in which the shark has a second meal."""


@cache
def cells_ahead(cell: Cell, direction: int) -> list[Cell]:
    line = (moved(cell, STEPS[direction], distance) for distance in range(1, SIDE))
    return [one for one in line if one in CELLS]


@cache
def options(cell: Cell, direction: int, turn: int) -> list[tuple[Cell, int]]:
    """The cells and directions that a fish tries, in order."""
    ways = ((direction + turns * turn) % len(STEPS) for turns in range(len(STEPS)))
    return [(ahead[0], way) for way in ways if (ahead := cells_ahead(cell, way))]


def numbers_of(case: Case) -> list[int]:
    return [number for row in case.rows for number in row[::2]]


def directions_of(case: Case) -> list[int]:
    return [direction - 1 for row in case.rows for direction in row[1::2]]


def with_fish(case: Case, numbers: list[int], directions: list[int]) -> Case:
    values = list(chain(*zip(numbers, (one + 1 for one in directions), strict=True)))
    return case.replace(rows=[values[2 * SIDE * row :][: 2 * SIDE] for row in range(SIDE)])


class Sea:
    """The fish and the shark at one moment. A mistake replaces one of the rules."""

    turn = 1
    """What a blocked fish adds to its direction."""

    def __init__(self, case: Case) -> None:
        self.fish_at = dict(zip(CELLS, numbers_of(case), strict=True))
        self.cell_of = {fish: cell for cell, fish in self.fish_at.items()}
        self.direction_of = dict(zip(numbers_of(case), directions_of(case), strict=True))
        self.shark, self.heading, self.score = CELLS[0], 0, 0

    def copied(self) -> "Sea":
        sea = copy(self)
        sea.fish_at, sea.cell_of = self.fish_at.copy(), self.cell_of.copy()
        sea.direction_of = self.direction_of.copy()
        return sea

    def eat(self, cell: Cell) -> None:
        fish = self.fish_at.pop(cell)
        self.cell_of.pop(fish, None)
        self.shark, self.heading, self.score = cell, self.direction_of[fish], self.score + fish

    def is_open(self, cell: Cell) -> bool:
        return cell != self.shark

    def swim(self, fish: int, target: Cell, direction: int) -> None:
        source = self.cell_of[fish]
        if other := self.fish_at.get(target):
            self.fish_at[source], self.cell_of[other] = other, source
        else:
            del self.fish_at[source]
        self.fish_at[target], self.cell_of[fish], self.direction_of[fish] = fish, target, direction

    def move_fish(self) -> None:
        for fish in sorted(self.cell_of):
            for target, direction in options(
                self.cell_of[fish], self.direction_of[fish], self.turn
            ):
                if self.is_open(target):
                    self.swim(fish, target, direction)
                    break

    def prey(self) -> list[Cell]:
        """The cells to which the shark may go, the nearest first."""
        return [cell for cell in cells_ahead(self.shark, self.heading) if cell in self.fish_at]


Hunt = tuple[Sea, ...]
"""The sea after each meal, once the fish have moved."""


def hunts(sea: Sea, cell: Cell = CELLS[0]) -> Iterator[Hunt]:
    """Every way to go on that starts with a meal at this cell."""
    sea = sea.copied()
    sea.eat(cell)
    sea.move_fish()
    if not (prey := sea.prey()):
        yield (sea,)
    for target in prey:
        yield from ((sea, *rest) for rest in hunts(sea, target))


@lru_cache(128)
def all_hunts(case: Case) -> list[Hunt]:
    return list(hunts(Sea(case)))


def best_score(case: Case) -> int:
    return max(hunt[-1].score for hunt in all_hunts(case))


def best_hunts(case: Case) -> list[Hunt]:
    best = best_score(case)
    return [hunt for hunt in all_hunts(case) if hunt[-1].score == best]


def score_by(rules: type[Sea], case: Case) -> int:
    return max(hunt[-1].score for hunt in hunts(rules(case)))


class Dash(NamedTuple):
    """One move of the shark."""

    sea: Sea
    """As it was before."""
    target: Cell

    def passed(self) -> list[Cell]:
        ahead = cells_ahead(self.sea.shark, self.sea.heading)
        return ahead[: ahead.index(self.target)]

    def is_over_a_gap(self) -> bool:
        return any(cell not in self.sea.fish_at for cell in self.passed())

    def is_over_a_fish(self) -> bool:
        return self.target != self.sea.prey()[0]

    def leaves_a_farther_fish(self) -> bool:
        return self.target != self.sea.prey()[-1]

    def leaves_a_larger_fish(self) -> bool:
        return self.target != max(self.sea.prey(), key=self.sea.fish_at.__getitem__)

    def is_across_the_sea(self) -> bool:
        return len(self.passed()) == SIDE - 2


def in_a_dash(has: Callable[[Dash], bool]) -> Callable[[Case, Hunt], bool]:
    return lambda _case, hunt: any(has(Dash(sea, after.shark)) for sea, after in pairwise(hunt))


class ForgetsTurns(Sea):
    def swim(self, fish: int, target: Cell, direction: int) -> None:
        super().swim(fish, target, self.direction_of[fish])


class SharesDirections(Sea):
    def copied(self) -> Sea:
        sea = super().copied()
        sea.direction_of = self.direction_of
        return sea


def score_keeping_meals(copied: Callable[[Sea], Sea], case: Case) -> int:
    """A search in which what one branch has eaten is gone from the next."""
    eaten = set[int]()

    def go(sea: Sea, cell: Cell) -> int:
        sea, meal = copied(sea), sea.fish_at[cell]
        sea.eat(cell)
        eaten.add(meal)
        for fish in eaten & sea.cell_of.keys():
            del sea.fish_at[sea.cell_of.pop(fish)]
        sea.move_fish()
        ahead = cells_ahead(cell, sea.heading)
        later = (go(sea, one) for one in ahead if sea.fish_at.get(one, meal) not in eaten)
        return meal + max(later, default=0)

    return go(SharesDirections(case), CELLS[0])


class LosesTheOtherFish(Sea):
    def swim(self, fish: int, target: Cell, direction: int) -> None:
        source = self.cell_of[fish]
        other = self.fish_at.get(target)
        self.fish_at.pop(source, None)
        if other:
            self.fish_at[source] = other
        self.fish_at[target], self.cell_of[fish], self.direction_of[fish] = fish, target, direction


class StopsAtAGap(Sea):
    def prey(self) -> list[Cell]:
        return [cell for cell in super().prey() if not Dash(self, cell).is_over_a_gap()]


class TurnsClockwise(Sea):
    turn = -1


class AvoidsEmptyCells(Sea):
    def is_open(self, cell: Cell) -> bool:
        return cell in self.fish_at


class KeepsOldSharks(Sea):
    visited: tuple[Cell, ...] = ()

    def eat(self, cell: Cell) -> None:
        super().eat(cell)
        self.visited += (cell,)

    def is_open(self, cell: Cell) -> bool:
        return cell not in self.visited


need, change = needs_of(best_hunts), changes_to(best_score)

DASHES = (
    ("over-a-gap", N_("every best hunt passes over an empty cell"), Dash.is_over_a_gap),
    ("three-cells", N_("every best hunt has a move of three cells"), Dash.is_across_the_sea),
    (
        "not-the-largest",
        N_("every best hunt at some point leaves a larger fish for a smaller"),
        Dash.leaves_a_larger_fish,
    ),
    ("over-a-fish", N_("every best hunt passes over a fish"), Dash.is_over_a_fish),
    (
        "not-the-farthest",
        N_("every best hunt at some point stops short of the farthest fish"),
        Dash.leaves_a_farther_fish,
    ),
)

SITUATIONS = (
    Situation(
        "one-meal",
        N_("the shark cannot move after its first meal"),
        lambda case: len(all_hunts(case)[0]) == 1,
    ),
    need(
        "ends-facing-gaps",
        N_("every best hunt ends with only empty cells ahead of the shark"),
        lambda _case, hunt: cells_ahead(hunt[-1].shark, hunt[-1].heading),
    ),
    need(
        "same-cell-twice",
        N_("every best hunt eats in one cell twice"),
        lambda _case, hunt: len({sea.shark for sea in hunt}) < len(hunt),
    ),
    *(need(id, text, in_a_dash(has)) for id, text, has in DASHES),
    change(
        "empty-cells-count",
        N_("the answer depends on fish moving into cells that the shark has left"),
        partial(score_by, KeepsOldSharks),
    ),
    change(
        "turns-count",
        N_("the answer depends on a fish keeping the direction to which it has turned"),
        partial(score_by, ForgetsTurns),
    ),
    Situation(
        "later-choice",
        N_("the shark can have a choice of fish after its second meal or later"),
        lambda case: any(len(sea.prey()) > 1 for hunt in all_hunts(case) for sea in hunt[1:]),
    ),
)

MISTAKES = (
    Mistake(
        "branches-share-fish",
        N_("One branch of the search changes the sea of the next"),
        N_(
            "Each choice of the shark must start from the same cells, directions and living fish."
            " Copy all of them for each branch: a shallow copy still shares the fish inside it."
        ),
        [
            partial(score_by, SharesDirections),
            partial(score_keeping_meals, lambda sea: sea.copied()),
            partial(score_keeping_meals, lambda sea: sea),
        ],
        "12 5 2 1 6 1 1 1 / 10 1 8 1 15 1 3 1 / 4 1 5 1 7 1 9 1 / 11 1 13 1 14 1 16 1",
    ),
    Mistake(
        "turn-forgotten",
        N_("A fish forgets that it has turned"),
        N_(
            "A fish that turns keeps the new direction, for its next move and for the shark that"
            " eats it. Store the direction with the fish."
        ),
        partial(score_by, ForgetsTurns),
        "12 5 2 1 6 1 1 1 / 8 1 10 1 13 1 14 1 / 3 1 4 1 5 1 7 1 / 9 1 11 1 15 1 16 1",
    ),
    Mistake(
        "swap-moves-one",
        N_("A swap updates the position of one fish only"),
        N_(
            "The fish that was pushed aside later moves from the cell where it used to be. After a"
            " swap, update the board and the positions of both fish."
        ),
        partial(score_by, LosesTheOtherFish),
        "12 5 2 1 6 1 1 1 / 8 1 10 1 15 1 3 1 / 4 1 5 1 7 1 9 1 / 11 1 13 1 14 1 16 1",
    ),
    Mistake(
        "stops-at-a-gap",
        N_("The shark cannot pass an empty cell"),
        N_("It may not stop on an empty cell, but may pass over one. Use continue, not break."),
        partial(score_by, StopsAtAGap),
        "1 5 11 1 16 1 3 1 / 5 1 12 1 6 1 9 1 / 2 1 4 1 7 1 8 1 / 10 1 13 1 14 1 15 1",
    ),
    Mistake(
        "avoids-empty-cells",
        N_("Fish never move into an empty cell"),
        N_(
            "Only the shark and the edge block a fish. Check that an empty cell counts as open, and"
            " that the shark's mark is taken off the cell that it leaves."
        ),
        partial(score_by, AvoidsEmptyCells),
        "1 5 11 1 16 1 3 1 / 5 1 12 1 2 1 4 1 / 9 1 6 1 7 1 8 1 / 10 1 13 1 15 1 14 1",
    ),
    Mistake(
        "turns-clockwise",
        N_("Blocked fish turn clockwise"),
        N_("They turn anticlockwise, which is the next higher direction, and from 8 to 1."),
        partial(score_by, TurnsClockwise),
        "12 5 2 1 6 1 1 1 / 10 1 8 1 15 1 3 1 / 4 1 5 1 7 1 9 1 / 11 1 13 1 14 1 16 1",
    ),
)

COMPASS = "N", "NW", "W", "SW", "S", "SE", "E", "NE"


def pointing(direction: int) -> str:
    """A round shape with a tip that points this way."""
    corners = [
        (-radius * sin(angle), -radius * cos(angle))
        for radius, turn in ((20, 0), (13.5, 1), (13.5, -1))
        for angle in [(direction + turn) * pi / 4]
    ]
    return "M{}L{}A13.5 13.5 0 1 0 {}z".format(*(f"{x:.1f} {y:.1f}" for x, y in corners))


FISH = [Piece(N_("fish"), sign, pointing(way)) for way, sign in enumerate(COMPASS)]
SHARK = [Piece(N_("shark"), f"@{fish.sign}", fish.shape, "red") for fish in FISH]


class TeenShark(Problem):
    name, title = "teen-shark", N_("Teenage Shark")
    judge = BOJ(19236, seconds=1, extra_time=False)
    rules = (
        N_("Each cell of a 4 by 4 sea holds a fish, with a number and one of eight directions."),
        N_(
            "The shark eats the fish at the top left. It always takes the cell and the direction of"
            " the fish that it eats."
        ),
        N_(
            "After each meal the fish move one cell, the lowest number first. A fish that faces the"
            " shark or the edge turns anticlockwise, 45 degrees at a time, until it can move. If"
            " another fish is in its way, the two swap cells."
        ),
        N_(
            "Then the shark goes to any one fish that lies in its direction, however far, and eats"
            " only that one. With no such fish, the hunt is over."
        ),
        N_("The answer is the largest sum of the numbers that it can eat."),
    )
    format = Records(
        "rows",
        SIDE,
        unique=(),
        **{
            f"{name}_{column}": Int(1, most, f"{letter}{column}")
            for column in range(1, SIDE + 1)
            for name, most, letter in (("fish", len(CELLS), "a"), ("direction", len(STEPS), "b"))
        },
    )
    legend = (
        N_("Each line is a row of four fish: a is a fish's number, and b its direction."),
        N_("Directions go anticlockwise: 1 is up, 3 is left, 5 is down and 7 is right."),
    )
    promises = (N_("No two fish have the same number."),)
    example = "5 6 9 3 2 5 14 1 / 11 7 1 2 16 4 7 8 / 3 5 12 6 8 3 10 2 / 15 1 6 7 13 4 4 3"
    traps = {
        "faces-the-edge": "16 3 2 5 3 5 4 5 / 5 7 6 7 7 7 8 7"
        " / 9 1 10 1 11 1 12 1 / 13 3 14 3 15 3 1 3"
    }
    situations, mistakes = SITUATIONS, MISTAKES

    def solve(self, case: Case) -> int:
        return best_score(case)

    def broken_promise(self, case: Case) -> str | None:
        if missing := set(NUMBERS).difference(numbers_of(case)):
            cause = _("two fish have the same number, and none has {number}")
            return cause.format(number=min(missing))
        return None

    def mended(self, case: Case) -> Case:
        """Fish that repeat a number get the numbers that are missing."""
        numbers = numbers_of(case)
        if not (missing := sorted(set(NUMBERS).difference(numbers), reverse=True)):
            return case
        numbers = [missing.pop() if one in numbers[:n] else one for n, one in enumerate(numbers)]
        return with_fish(case, numbers, directions_of(case))

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """The first fish seldom faces the edge, where the hunt would end at once."""
        directions = rng.choices(range(len(STEPS)), k=len(CELLS))
        if rng.random() < 0.93:
            directions[0] = rng.choice(INTO_THE_SEA)
        return with_fish(case, rng.sample(NUMBERS, len(CELLS)), directions)

    def steps(self, case: Case) -> Iterator[Frame]:
        def frame(caption: str, sea: Sea, in_reach: list[Cell]) -> Frame:
            tiles = {
                cell: Tile(
                    fish,
                    FISH[sea.direction_of[fish]],
                    mark="reach" if cell in in_reach else "",
                )
                for cell, fish in sea.fish_at.items()
            }
            tiles |= {sea.shark: Tile(piece=SHARK[sea.heading])} if sea.score else {}
            return Frame(caption, tiles, (SIDE, SIDE), score=sea.score)

        held, before = {one.id for one in SITUATIONS if one.holds(case)}, Sea(case)
        caption = _("Each fish shows its number, and points its way. This is a best hunt.")
        yield frame(caption, before, [])
        for sea in best_hunts(case)[0]:
            fed, dash = before.copied(), Dash(before, sea.shark)
            fed.eat(sea.shark)
            caption = _("The shark eats fish {fish}, and takes its direction.")
            shown = [id for id, _text, has in DASHES if before.score and id in held and has(dash)]
            eating = frame(caption.format(fish=before.fish_at[sea.shark]), fed, [])
            yield eating._replace(arrows=[(before.shark, sea.shark)], situations=shown)
            caption = _("The fish move. Fish that the shark can reach: {count}.")
            moving = frame(caption.format(count=len(sea.prey())), sea, sea.prey())
            is_later_choice = before.score > 0 and len(sea.prey()) > 1
            yield moving._replace(situations=["later-choice"] * is_later_choice)
            before = sea
        caption = _("The hunt is over. No other gives more than {score}.").format(
            score=before.score
        )
        ending = frame(caption, before, [])
        yield ending._replace(situations=sorted(held & {"one-meal", "ends-facing-gaps"}))
