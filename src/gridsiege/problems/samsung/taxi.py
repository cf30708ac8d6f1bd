"""BOJ 19238: a taxi always fetches the nearest passenger, and earns fuel with each ride."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator
from functools import lru_cache, partial
from itertools import product
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import Cell, cells_of, distances, regions
from gridsiege.problems.common.mazes import WALL_TILE, grid_of, scattered, winding_path, written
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
from gridsiege.spec.situation import events_in

EMPTY, WALL, FAILED = 0, 1, -1
MOST_SIDE, MOST_FUEL = 20, 500_000
MOST_RANDOM_PASSENGERS = 40
"""Each takes two searches of the map. A trap has a passenger in every cell."""

TAXI_PIECE = Piece(N_("taxi"), "T", "square", "yellow")
PASSENGER_PIECE = Piece(N_("passenger"), "p", "circle", "blue")


class Ride(NamedTuple):
    """Fetching one passenger, and taking them to their goal. Cells count from 0."""

    taxi: Cell
    pickup: Choice
    goal: Cell
    length: int | None
    """From the passenger to the goal, or None if no road leads there."""


def roads_of(case: Case) -> set[Cell]:
    return {cell for cell, held in cells_of(case.city).items() if held == EMPTY}


def taxi_of(case: Case) -> Cell:
    return case.row - 1, case.column - 1


def goals_of(case: Case) -> dict[Cell, Cell]:
    """By the cell where each passenger waits, in the order of the input."""
    return {
        (row - 1, column - 1): (goal_row - 1, goal_column - 1)
        for row, column, goal_row, goal_column in case.passengers
    }


@lru_cache(128)
def rides(case: Case, choose: Chooser = nearest) -> list[Ride]:
    """The day's rides if fuel were no object, until no passenger can be reached."""
    taxi, roads, waiting, found = taxi_of(case), roads_of(case), goals_of(case), []
    while waiting and (pickup := choose(taxi, roads, waiting)):
        goal = waiting.pop(pickup.cell)
        way = nearest(pickup.cell, roads, [goal])
        found.append(Ride(taxi, pickup, goal, way.distance if way else None))
        taxi = goal
    return found


def fuel_left(
    case: Case,
    choose: Chooser = nearest,
    fuel_needed: Callable[[int, int], int] = lambda fetching, carrying: fetching + carrying,
) -> int:
    """The arguments are for mistakes."""
    fuel: int = case.fuel
    for ride in (day := rides(case, choose)):
        if ride.length is None or fuel < fuel_needed(ride.pickup.distance, ride.length):
            return FAILED
        fuel += 2 * ride.length - (ride.pickup.distance + ride.length)
    return fuel if len(day) == case.count else FAILED


def rides_begun(case: Case) -> Iterator[tuple[Ride, int]]:
    """Each with the fuel before it, up to the first that fails."""
    fuel = case.fuel
    for ride in rides(case, nearest):
        yield ride, fuel
        if ride.length is None or fuel < ride.pickup.distance + ride.length:
            return
        fuel += ride.length - ride.pickup.distance


def events(ride: Ride, fuel: int, is_first: bool) -> Iterator[str]:
    """The situations that happen in one ride."""
    pickup = ride.pickup
    yield from ties(pickup)
    yield from ["detour"] * (pickup.distance > straight_distance(ride.taxi, pickup.cell))
    if pickup.distance == 0:
        yield from ("no-distance", "starts-on-passenger" if is_first else "next-at-the-goal")
    if fuel < pickup.distance:
        yield "dry-while-fetching"
    elif ride.length is None:
        yield from ("goal-cut-off", "cut-off")
    else:
        yield from ["detour"] * (ride.length > straight_distance(pickup.cell, ride.goal))
        yield from ["dry-while-carrying"] * (fuel < pickup.distance + ride.length)
        yield from ["arrives-empty"] * (fuel == pickup.distance + ride.length)


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    found, goals = set[str](), goals_of(case)
    for number, (ride, fuel) in enumerate(rides_begun(case)):
        found.update(events(ride, fuel, number == 0))
    has_failed = found & {"dry-while-fetching", "dry-while-carrying", "goal-cut-off"}
    if not has_failed and len(rides(case, nearest)) < case.count:
        found |= {"passenger-cut-off", "cut-off"}
    is_shared, is_a_start = len({*goals.values()}) < case.count, bool(goals.keys() & goals.values())
    found.update(["shared-goal"] * is_shared, ["goal-is-a-start"] * is_a_start)
    found.update(["cell-used-twice"] * (is_shared or is_a_start))
    return found


def tie_counts(case: Case) -> bool:
    others = WRONG_CORNER if "tie" in all_events(case) else ()
    return any(fuel_left(case, choose) != fuel_left(case) for choose in others)


event = events_in(all_events)

SITUATIONS = (
    event("goal-cut-off", N_("walls cut a passenger off from their goal")),
    event("passenger-cut-off", N_("walls cut the taxi off from all who still wait")),
    event("cut-off", N_("the day ends because a passenger or a goal cannot be reached")),
    event("arrives-empty", N_("the taxi reaches a goal with exactly 0 fuel")),
    event("dry-while-fetching", N_("the fuel runs out on the way to a passenger")),
    event("dry-while-carrying", N_("the fuel runs out with a passenger on board")),
    event("starts-on-passenger", N_("the taxi begins on a passenger's cell")),
    event("next-at-the-goal", N_("the next passenger waits where the last one gets out")),
    event("no-distance", N_("a passenger waits on the taxi's own cell")),
    event("shared-goal", N_("two passengers have the same goal")),
    event("goal-is-a-start", N_("one passenger's goal is another's start")),
    event("cell-used-twice", N_("a passenger's goal is also another's goal or start")),
    event(
        "not-found-first",
        N_(
            "of equally near passengers, the one to fetch is not the first that a search going"
            " up, left, right, down finds"
        ),
    ),
    event("tie-in-a-row", N_("two or more of the nearest passengers share the topmost row")),
    event("top-is-not-left", N_("the topmost of the nearest passengers is not the leftmost")),
    Situation(
        "tie-counts", N_("the choice among equally near passengers changes the answer"), tie_counts
    ),
    event("tie", N_("several passengers are equally near")),
    event("detour", N_("the taxi has to drive round a wall")),
)


def first_in_the_input(
    taxi: Cell, roads: Container[Cell], waiting: Collection[Cell]
) -> Choice | None:
    return nearest(taxi, roads, waiting, pick=partial(min, key=list(waiting).index))


def looking_past_its_cell(
    taxi: Cell, roads: Container[Cell], waiting: Collection[Cell]
) -> Choice | None:
    return nearest(taxi, roads, set(waiting) - {taxi})


def despite_walls(case: Case, length_if_cut_off: int | None, must_fetch_all: bool) -> int:
    """A goal that is cut off counts as this far away, and the day may end with some left behind."""
    fuel: int = case.fuel
    for ride in (day := rides(case, nearest)):
        length = ride.length or length_if_cut_off
        if length is None or fuel < ride.pickup.distance + max(length, 0):
            return FAILED
        fuel += length - ride.pickup.distance
    return FAILED if must_fetch_all and len(day) < case.count else fuel


MISTAKES = (
    Mistake(
        "out-of-reach-ignored",
        N_("What cannot be reached does not give -1"),
        N_(
            "If walls cut off a passenger or a goal, the answer is -1 however much fuel is left."
            " Check after each search that it found what it looked for."
        ),
        [
            partial(despite_walls, length_if_cut_off=length, must_fetch_all=must_fetch_all)
            for length, must_fetch_all in ((None, False), *product((0, -1), (True, False)))
        ],
        ["3 1 1 / 0 1 0 / 0 1 0 / 0 1 0 / 1 1 / 1 3 1 1", "2 1 1 / 0 1 / 1 0 / 1 1 / 1 1 2 2"],
    ),
    Mistake(
        "empty-tank-fails",
        N_("Arriving with 0 fuel counts as failing"),
        N_(
            "A ride that uses the last of the fuel succeeds, and the tank is refilled. At the"
            " goal, fail only below 0."
        ),
        partial(fuel_left, fuel_needed=lambda fetching, carrying: fetching + carrying + 1),
        "2 1 2 / 0 0 / 0 0 / 1 1 / 1 1 2 2",
    ),
    Mistake(
        "drives-without-fuel",
        N_("Driving on with no fuel"),
        N_(
            "A ride succeeds though the fuel does not last to its goal. The tank must cover the"
            " way to the passenger and the ride together, before any refill."
        ),
        [
            partial(fuel_left, fuel_needed=lambda fetching, carrying: fetching),
            partial(fuel_left, fuel_needed=lambda fetching, carrying: fetching + 1),
            partial(fuel_left, fuel_needed=lambda fetching, carrying: fetching - carrying),
            partial(fuel_left, fuel_needed=lambda fetching, carrying: fetching + carrying - 1),
            partial(fuel_left, fuel_needed=max),
        ],
        ["2 1 1 / 0 0 / 0 0 / 1 1 / 1 1 2 2", "2 1 1 / 0 0 / 0 0 / 1 1 / 1 2 1 1"],
    ),
    Mistake(
        "misses-distance-0",
        N_("A passenger on the taxi's cell is missed"),
        N_(
            "A passenger who waits where the taxi stands is at distance 0, and goes first. Look"
            " at the search's starting cell too, not only at its neighbours."
        ),
        partial(fuel_left, choose=looking_past_its_cell),
        "2 1 1 / 0 0 / 0 0 / 1 1 / 1 1 1 2",
    ),
    Mistake(
        "first-passenger-found",
        N_("Fetching the first passenger that the search finds"),
        N_(
            "No order of the four directions always finds the topmost, leftmost passenger first."
            " Collect all at the least distance, then choose by row and column."
        ),
        [partial(fuel_left, choose=choose) for choose in FIRST_FOUND],
        [
            "5 3 4 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 1 1 / 1 1 1 3 /"
            " 2 2 1 1 / 1 5 1 1",
            "3 2 3 / 0 0 0 / 0 0 0 / 0 0 0 / 2 2 / 3 2 1 2 / 2 1 2 2",
        ],
    ),
    Mistake(
        "wrong-tie-break",
        N_("The wrong one of equally near passengers"),
        N_(
            "Of equally near passengers, the one in the smallest row goes first, and of those the"
            " one in the smallest column. Their order in the input plays no part."
        ),
        [partial(fuel_left, choose=choose) for choose in (*WRONG_CORNER, first_in_the_input)],
        [
            "3 2 2 / 0 0 0 / 0 0 0 / 0 0 0 / 2 2 / 1 2 1 3 / 2 1 1 1",
            "3 2 3 / 0 0 0 / 0 0 0 / 0 0 0 / 2 2 / 2 3 2 1 / 2 1 1 1",
        ],
    ),
)


def line_of(*cells: Cell) -> tuple[int, ...]:
    """Cells as the input gives them, counted from 1."""
    return tuple(place + 1 for cell in cells for place in cell)


def rush_hour() -> str:
    """Everyone on a full map wants to go to the corner that is farthest away."""
    side = MOST_SIDE
    far = [side - 1] * (side // 2) + [0] * (side // 2)
    people = [
        line_of((row, column), (far[row], far[column]))
        for row in range(side)
        for column in range(side)
    ]
    return written([side, side * side, MOST_FUEL], *grid_of(side, side, {}), [1, 1], *people)


def long_road() -> str:
    """The passenger, and then the goal, are at the other end of a road of over 200 cells."""
    path = winding_path(MOST_SIDE)
    city = grid_of(MOST_SIDE, MOST_SIDE, dict.fromkeys(path, EMPTY), WALL)
    return written([MOST_SIDE, 1, 2 * len(path)], *city, [1, 1], line_of(path[-1], path[0]))


def least_fuel(case: Case) -> int:
    """What the tank must hold at first so that it never runs dry."""
    least, earned = 1, 0
    for ride in rides(case, nearest):
        length = ride.length or 0
        least = max(least, ride.pickup.distance + length - earned)
        earned += length - ride.pickup.distance
    return least


def places_of(case: Case) -> list[Cell]:
    """The cells that must be free of walls."""
    goals = goals_of(case)
    return [taxi_of(case), *goals, *goals.values()]


class Taxi(Problem):
    name, title = "taxi", N_("Start Taxi")
    judge = BOJ(19238, seconds=1, extra_time=False)
    rules = (
        N_(
            "A taxi takes M passengers to their goals, one at a time, on a map of N by N cells"
            " with walls."
        ),
        N_("It drives up, down, left and right by a shortest way, and each step burns 1 fuel."),
        N_(
            "It fetches the nearest passenger next, who may be on its own cell. Of several it"
            " takes the topmost, and of those the leftmost."
        ),
        N_(
            "At the goal it gets twice the fuel that it burnt with the passenger on board."
            " Arriving with exactly 0 is allowed."
        ),
        N_(
            "The answer is the fuel at the end, or -1 if it runs out on the way, or if a"
            " passenger or a goal cannot be reached."
        ),
    )
    format = (
        Line(
            side=Int(2, MOST_SIDE, "N"), count=Int(1, "side*side", "M"), fuel=Int(1, MOST_FUEL, "F")
        ),
        Grid("city", "side", "side", Int(EMPTY, WALL)),
        Line(row=Index("side", "R", first=1), column=Index("side", "C", first=1)),
        Records(
            "passengers",
            "count",
            row=Index("side", "R1", first=1),
            column=Index("side", "C1", first=1),
            goal_row=Index("side", "R2", first=1),
            goal_column=Index("side", "C2", first=1),
            unique=("row", "column"),
            differ=[("row", "column"), ("goal_row", "goal_column")],
        ),
    )
    legend = (
        N_(
            "0 is an empty cell and 1 a wall. The taxi begins in row R and column C, counted from"
            " 1, with F fuel."
        ),
        N_("A passenger waits at (R1, C1), and wants to go to (R2, C2)."),
    )
    promises = (N_("The taxi, the passengers and their goals are on empty cells."),)
    example = "4 2 9 / 0 0 0 0 / 0 1 1 0 / 0 0 1 0 / 0 0 0 0 / 3 2 / 4 3 1 4 / 2 1 3 4"
    traps = {
        "arrives-empty": "2 1 2 / 0 0 / 0 0 / 1 1 / 1 2 2 2",
        "empty-at-the-passenger": "2 1 1 / 0 0 / 0 0 / 1 1 / 1 2 2 2",
        "goal-cut-off": "2 1 9 / 0 1 / 1 0 / 1 1 / 1 1 2 2",
        "second-passenger-cut-off": "3 2 9 / 0 1 0 / 0 1 0 / 0 1 0 / 1 1 / 2 1 3 1 / 1 3 3 3",
        "everyone-swaps": "2 4 5 / 0 0 / 0 0 / 1 1 / 1 1 2 2 / 2 2 1 1 / 1 2 2 1 / 2 1 1 2",
        "not-found-first": (
            "5 3 2 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 1 1 / 1 1 1 3 /"
            " 2 2 1 1 / 1 5 1 1"
        ),
        "cut-off-with-a-full-tank": f"2 1 {MOST_FUEL} / 0 1 / 1 0 / 1 1 / 2 2 1 1",
        "goal-cut-off-with-a-full-tank": f"2 1 {MOST_FUEL} / 0 1 / 1 0 / 1 1 / 1 1 2 2",
        "long-road": long_road(),
        "rush-hour": rush_hour(),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Fuel")

    def solve(self, case: Case) -> int:
        return fuel_left(case)

    def broken_promise(self, case: Case) -> str | None:
        for row, column in places_of(case):
            if case.city[row][column] == WALL:
                cause = _("the taxi, a passenger or a goal is on the wall at ({row}, {column})")
                return cause.format(row=row + 1, column=column + 1)
        return None

    def mended(self, case: Case) -> Case:
        if not self.broken_promise(case):
            return case
        cells = cells_of(case.city) | dict.fromkeys(places_of(case), EMPTY)
        return case.replace(city=grid_of(case.side, case.side, cells))

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Mostly all are on one network of roads, and the fuel is about the least that works."""
        side = max(case.side, rng.choice((2, 3, 4, 4, 5, 5)))
        is_joined = rng.random() < 0.75
        cells = scattered(rng, side, side, rng.choice((0, 0.2, 0.3)) if is_joined else 0.5, WALL)
        roads = [cell for cell in cells if cells[cell] == EMPTY]
        roads = max(regions(roads), key=len, default=[]) if is_joined else roads
        roads = roads if roads[1:] else list(cells)
        count = min(case.count + rng.randint(0, 1), len(roads), MOST_RANDOM_PASSENGERS)
        taxi, starts = rng.choice(roads), roads
        if rng.random() < 0.4:  # all are equally near
            away, radius = distances([taxi], set(roads)), rng.randint(1, 3)
            starts = [cell for cell in away if away[cell] == radius] or roads
        people = [
            line_of(start, rng.choice([cell for cell in roads if cell != start]))
            for start in rng.sample(starts, min(count, len(starts)))
        ]
        row, column = line_of(taxi)
        city = tuple(map(tuple, grid_of(side, side, cells)))
        case = case.replace(city=city, row=row, column=column, passengers=tuple(people))
        least = least_fuel(case)
        spare = rng.choice(
            (1 - least, -rng.randint(1, least), -1, 0, 0, 1, side, 2 * side, 3 * side)
        )
        return case.replace(fuel=max(1, least + spare))

    def steps(self, case: Case) -> Iterator[Frame]:
        roads, numbers = roads_of(case), range(1, case.side + 1)
        tiles = {cell: WALL_TILE for cell in cells_of(case.city) if cell not in roads}
        tiles |= {cell: Tile(n, PASSENGER_PIECE) for n, cell in enumerate(goals_of(case), 1)}

        def frame(
            caption: str,
            way: list[Cell],
            fuel: int,
            goal: Cell | None = None,
            happened: Iterable[str] = (),
        ) -> Frame:
            shown = tiles | {way[-1]: Tile(piece=TAXI_PIECE)}
            if goal:
                shown[goal] = shown.get(goal, Tile())._replace(mark="chosen")
            return Frame(
                caption,
                {(row + 1, column + 1): tile for (row, column), tile in shown.items()},
                (numbers, numbers),
                arrows=[[(row + 1, column + 1) for row, column in way]] if way[1:] else [],
                score=fuel,
                marks={"chosen": N_("passenger's goal")},
                situations=list(happened),
            )

        taxi, fuel = taxi_of(case), case.fuel
        shared = all_events(case) & {"shared-goal", "goal-is-a-start", "cell-used-twice"}
        yield frame(
            _("The passengers are numbered as in the input."), [taxi], fuel, None, sorted(shared)
        )
        for number, (ride, fuel) in enumerate(rides_begun(case)):
            pickup, happened = ride.pickup, set(events(ride, fuel, number == 0))
            at_the_goal = happened & {"arrives-empty", "dry-while-carrying"}
            caption = _("Passenger {number} is next, at distance {distance}.")
            caption = caption.format(number=tiles[pickup.cell].text, distance=pickup.distance)
            if pickup.tied[1:]:
                caption += " " + _(
                    "Of {count} equally near, it is the topmost, then the leftmost."
                ).format(count=len(pickup.tied))
            way = route(taxi, pickup.cell, roads)[: fuel + 1]
            taxi, fuel = way[-1], fuel - (len(way) - 1)
            yield frame(caption, way, fuel, ride.goal, sorted(happened - at_the_goal))
            if taxi != pickup.cell or ride.length is None:
                break
            del tiles[taxi]
            way = route(taxi, ride.goal, roads)[: fuel + 1]
            caption = _("The ride takes {length} fuel, and the tank has {fuel}.").format(
                length=ride.length, fuel=fuel
            )
            taxi, fuel = way[-1], fuel - (len(way) - 1)
            if taxi == ride.goal:
                fuel += 2 * ride.length
                caption += " " + _("It earns {fuel}.").format(fuel=2 * ride.length)
            yield frame(caption, way, fuel, ride.goal, sorted(at_the_goal))
        if self.solve(case) != FAILED:
            caption = _("Everyone has arrived. Fuel left: {fuel}.").format(fuel=fuel)
        elif "cut-off" in all_events(case):
            caption = _("No road leads where the taxi must go, so the answer is -1.")
        else:
            caption = _("The fuel has run out on the way, so the answer is -1.")
        cut_off = sorted(all_events(case) & {"passenger-cut-off", "cut-off"})
        yield frame(caption, [taxi], self.solve(case), None, cut_off)
