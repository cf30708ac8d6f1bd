"""BOJ 16236: a shark eats the nearest smaller fish again and again, and grows as it does."""

from collections.abc import Callable, Collection, Container, Iterator
from functools import lru_cache, partial
from itertools import count
from operator import le, lt
from random import Random
from typing import Any, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import Cell, cells_of
from gridsiege.problems.common.mazes import grid_of, winding_path, written
from gridsiege.problems.common.nearest import (
    FIRST_FOUND,
    WRONG_CORNER,
    Choice,
    Chooser,
    nearest,
    route,
    straight_distance,
    ties,
)
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Grid,
    Int,
    Line,
    Mistake,
    OneOf,
    Piece,
    Problem,
    Size,
    Tile,
)
from gridsiege.spec.situation import changes_to, events_in

EMPTY, LARGEST_FISH, SHARK = 0, 6, 9
FIRST_SIZE, MOST_SIDE = 2, 20

SHARK_PIECE = Piece(N_("shark"), "S", "diamond", "blue")
FISH_PIECE = Piece(N_("fish"), "f", "circle", "green")


class Meal(NamedTuple):
    """One swim to a fish."""

    start: Cell
    fish: Choice
    passable: set[Cell]
    size: int
    """The shark's, once it has eaten."""


def start_of(case: Case) -> Cell:
    return next((row, line.index(SHARK)) for row, line in enumerate(case.sea) if SHARK in line)


def meals(
    case: Case,
    choose: Chooser = nearest,
    can_eat: Callable[[int, int], bool] = lt,
    can_pass: Callable[[int, int], bool] = le,
    meals_to_grow: Callable[[int], int] = lambda size: size,
    left_at_start: int = EMPTY,
) -> Iterator[Meal]:
    """The whole hunt. The arguments are for mistakes."""
    shark = start_of(case)
    sea = cells_of(case.sea) | {shark: left_at_start}
    for size in count(FIRST_SIZE):
        passable = {cell for cell, fish in sea.items() if can_pass(fish, size)}
        prey = {cell for cell, fish in sea.items() if fish and can_eat(fish, size)}
        for still_to_eat in reversed(range(meals_to_grow(size))):
            if not (fish := choose(shark, passable, prey)):
                return
            yield Meal(shark, fish, passable, size if still_to_eat else size + 1)
            shark = fish.cell
            sea[shark] = EMPTY
            prey.remove(shark)


@lru_cache(128)
def seconds(case: Case, **changed_rules: Any) -> int:
    return sum(meal.fish.distance for meal in meals(case, **changed_rules))


def events(meal: Meal) -> Iterator[str]:
    """The situations that happen in one meal."""
    yield from ties(meal.fish)
    yield from ["detour"] * (meal.fish.distance > straight_distance(meal.start, meal.fish.cell))
    yield from ["grows"] * (meal.size > FIRST_SIZE)
    yield from ["grows-twice"] * (meal.size > FIRST_SIZE + 1)
    yield from ["outgrows-6"] * (meal.size > LARGEST_FISH)
    yield from ["outgrows-9"] * (meal.size > SHARK)


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    found, size, sea = set[str](), FIRST_SIZE, cells_of(case.sea)
    del sea[start_of(case)]
    for meal in meals(case):
        found.update(events(meal))
        size, sea[meal.fish.cell] = meal.size, EMPTY
    if any(EMPTY < fish < size for fish in sea.values()):
        found.add("walled-off")
    return found


def ignoring_obstacles(
    start: Cell, _passable: Container[Cell], prey: Collection[Cell]
) -> Choice | None:
    if not prey:
        return None
    distance, cell = min((straight_distance(start, cell), cell) for cell in prey)
    return Choice(cell, distance, [cell])


def eating_the_start(case: Case) -> int:
    """The 9 can be crossed from the start, and is eaten by a shark that has outgrown it."""
    return seconds(
        case, left_at_start=SHARK, can_pass=lambda fish, size: fish <= size or fish == SHARK
    )


event, change = events_in(all_events), changes_to(seconds)

SITUATIONS = (
    event(
        "not-found-first",
        N_(
            "of equally near fish, the one to eat is not the first that a search going up, left,"
            " right, down finds"
        ),
    ),
    event("tie-in-a-row", N_("the topmost of the nearest fish are two in one row")),
    event("top-is-not-left", N_("the topmost of the nearest fish is not the leftmost")),
    event("tie", N_("several fish that the shark can eat are equally near")),
    event("outgrows-9", N_("the shark grows larger than 9, the number that marks it")),
    event("outgrows-6", N_("the shark grows larger than 6, the largest size of a fish")),
    change(
        "crosses-start",
        N_("the shark has to cross the cell where it began"),
        partial(seconds, left_at_start=MOST_SIDE**2),
    ),
    change(
        "crosses-equal",
        N_("the shark has to swim through a fish of its own size"),
        partial(seconds, can_pass=lt),
    ),
    event("walled-off", N_("a fish that is small enough stays out of reach behind larger ones")),
    event("detour", N_("the shark has to swim round a larger fish")),
    change(
        "blocked",
        N_("larger fish in the way change the answer"),
        partial(seconds, choose=ignoring_obstacles),
    ),
    change(
        "spares-equal",
        N_("eating fish of the shark's own size would change the answer"),
        partial(seconds, can_eat=le),
    ),
    event("grows-twice", N_("the shark grows at least twice")),
    event("grows", N_("the shark grows")),
)

MISTAKES = (
    Mistake(
        "first-fish-found",
        N_("Eating the first fish that the search finds"),
        N_(
            "No order of the four directions always finds the topmost, leftmost fish first."
            " Collect all fish at the least distance, then choose by row and column."
        ),
        [partial(seconds, choose=choose) for choose in FIRST_FOUND],
        ["3 / 2 0 0 / 3 9 0 / 1 0 1", "3 / 9 1 1 / 1 0 0 / 0 0 0"],
    ),
    Mistake(
        "wrong-tie-break",
        N_("The wrong one of equally near fish"),
        N_(
            "Of equally near fish, the one in the smallest row is eaten, and of those the one in"
            " the smallest column. Check the order and the direction of the two comparisons."
        ),
        [partial(seconds, choose=choose) for choose in WRONG_CORNER],
        ["3 / 9 1 1 / 1 0 0 / 0 0 0", "3 / 2 0 0 / 0 9 0 / 1 0 1"],
    ),
    Mistake(
        "nine-stays",
        N_("The shark's 9 stays on the board"),
        N_(
            "The cell where the shark began acts as a fish of size 9, which blocks the way or is"
            " eaten. Set it to 0 once you have noted where the shark is."
        ),
        [
            partial(seconds, left_at_start=SHARK),
            partial(seconds, left_at_start=MOST_SIDE**2),
            eating_the_start,
        ],
        ["3 / 1 9 1 / 3 3 3 / 0 0 0", written([7], [SHARK, *[1] * 6], *[[1] * 7] * 6)],
    ),
    Mistake(
        "equal-size",
        N_("A fish of equal size is eaten, or blocks the way"),
        N_(
            "The shark swims through a fish of its own size, but does not eat it. Use <= for"
            " passing and < for eating."
        ),
        [partial(seconds, can_eat=le), partial(seconds, can_pass=lt)],
        ["2 / 2 9 / 0 0", "3 / 1 0 0 / 0 2 0 / 2 9 0"],
    ),
    Mistake(
        "wrong-growth",
        N_("Growing after the wrong number of fish"),
        N_(
            "A shark of size S grows after exactly S fish, counted since it last grew. Check the"
            " comparison, and that the count goes back to 0."
        ),
        [
            partial(seconds, meals_to_grow=lambda size: size if size == FIRST_SIZE else 1),
            partial(seconds, meals_to_grow=lambda size: size + 1),
            partial(seconds, meals_to_grow=lambda size: FIRST_SIZE),
            partial(
                seconds, meals_to_grow=lambda size: size if size < LARGEST_FISH else MOST_SIDE**2
            ),
        ],
        [
            "2 / 9 1 / 1 2",
            "3 / 9 1 1 / 3 2 2 / 0 0 0",
            "5 / 9 1 1 1 1 / 1 1 1 1 1 / 1 1 1 1 1 / 1 1 1 1 1 / 1 1 1 1 6",
        ],
    ),
    Mistake(
        "swims-through-larger",
        N_("Larger fish do not block the way"),
        N_(
            "Distances are taken as if nothing were in the way. The shark cannot cross a larger"
            " fish, so measure them by a breadth-first search."
        ),
        partial(seconds, choose=ignoring_obstacles),
        "3 / 9 0 0 / 1 3 1 / 0 0 0",
    ),
)


def long_swim() -> str:
    """The only prey is at the far end of a corridor of over 200 cells."""
    path = winding_path(MOST_SIDE)
    cells = dict.fromkeys(path, EMPTY) | {path[0]: SHARK, path[-1]: 1}
    return written([MOST_SIDE], *grid_of(MOST_SIDE, MOST_SIDE, cells, LARGEST_FISH))


class BabyShark(Problem):
    name, title = "baby-shark", N_("Baby Shark")
    judge = BOJ(16236, seconds=2)
    rules = (
        N_(
            "A shark of size 2 lives among fish in a square of N by N cells. A step up, down,"
            " left or right takes it a second."
        ),
        N_(
            "It eats only smaller fish. It can swim through a fish of its own size, but not"
            " through a larger one."
        ),
        N_(
            "It always goes for the prey that is the fewest steps away. Of several it takes the"
            " topmost, and of those the leftmost."
        ),
        N_("When it has eaten as many fish as its size, it grows by 1 and counts anew."),
        N_("The answer is the number of seconds until no prey is within reach."),
    )
    format = (
        Line(side=Int(2, MOST_SIDE, "N")),
        Grid("sea", "side", "side", OneOf(*range(LARGEST_FISH + 1), SHARK), counts={SHARK: 1}),
    )
    legend = (N_("0 is an empty cell, 1 to 6 a fish of that size, and 9 the shark."),)
    example = "4 / 1 0 3 2 / 0 4 0 0 / 2 9 0 1 / 0 0 5 0"
    traps = {
        "search-order-misleads": "3 / 2 1 0 / 3 9 0 / 1 0 1",
        "no-fish": "2 / 0 0 / 0 9",
        "walled-off": "3 / 9 0 3 / 1 3 1 / 3 0 0",
        "eats-a-six": "5 / 9 1 2 3 4 / 1 2 3 4 5 / 2 3 4 5 6 / 1 2 3 4 5 / 1 2 3 4 6",
        "outgrows-9": written([8], *grid_of(8, 8, {(3, 3): SHARK}, 1)),
        "full-sea": written([MOST_SIDE], *grid_of(MOST_SIDE, MOST_SIDE, {(9, 9): SHARK}, 1)),
        "long-swim": long_swim(),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Seconds")

    def solve(self, case: Case) -> int:
        return seconds(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Plenty of small fish keep the shark going, and a few large ones stand in its way."""
        side = case.side + (case.side < 5 and rng.random() < 0.6)
        # How common empty cells and the fish of each size are.
        weights = rng.choice(
            (
                (8, 4, 2, 1, 0, 0, 0),
                (5, 4, 0, 0, 0, 0, 3),
                (3, 5, 3, 2, 1, 1, 2),
                (1, 5, 4, 3, 2, 1, 1),
                (0, 9, 3, 2, 1, 1, 1),
                (6, 3, 2, 2, 1, 1, 1),
            )
        )
        sea = [rng.choices(range(LARGEST_FISH + 1), weights, k=side) for _row in range(side)]
        sea[rng.randrange(side)][rng.randrange(side)] = SHARK
        return case.replace(sea=sea)

    def steps(self, case: Case) -> Iterator[Frame]:
        shark, size, elapsed = start_of(case), FIRST_SIZE, 0
        tiles = {cell: Tile(fish, FISH_PIECE) for cell, fish in cells_of(case.sea).items() if fish}
        del tiles[shark]

        def frame(caption: str, **more: Any) -> Frame:
            shown = tiles | {shark: Tile(size, SHARK_PIECE)}
            return Frame(caption, shown, (case.side, case.side), score=elapsed, **more)

        yield frame(_("The shark and each fish show their sizes."))
        for meal in meals(case):
            caption = _("The shark eats a fish of size {size}, at distance {distance}.")
            caption = caption.format(
                size=tiles.pop(meal.fish.cell).text, distance=meal.fish.distance
            )
            if meal.fish.tied[1:]:
                caption += " " + _(
                    "Of {count} equally near, it is the topmost, then the leftmost."
                ).format(count=len(meal.fish.tied))
            if meal.size > size:
                caption += " " + _("The shark grows to size {size}.").format(size=meal.size)
            shark, size, elapsed = meal.fish.cell, meal.size, elapsed + meal.fish.distance
            way = route(meal.start, shark, meal.passable)
            yield frame(caption, arrows=[way], situations=list(events(meal)))
        caption = _("No smaller fish is within reach. Seconds in all: {count}.")
        yield frame(
            caption.format(count=elapsed), situations=list({"walled-off"} & all_events(case))
        )
