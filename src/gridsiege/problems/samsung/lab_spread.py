"""BOJ 17142: M of a laboratory's viruses are woken, so as to fill its empty cells soonest."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import combinations
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import Cell, beside, cells_of, distances, regions
from gridsiege.problems.common.mazes import WALL_TILE, grid_of, scattered, winding_path, written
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
from gridsiege.spec.situation import changes_to, needs_of

EMPTY, WALL, VIRUS, NEVER = 0, 1, 2, -1
MOST_SIDE, MOST_VIRUSES = 50, 10

ACTIVE = Piece(N_("active virus"), "V", "circle", "red")
IDLE = Piece(N_("idle virus"), "z", "diamond", "grey")

Spread = Callable[[Iterable[Cell], set[Cell], set[Cell]], dict[Cell, int]]
"""From the woken viruses, the empty cells and all viruses: the second when each is reached."""


class Plan(NamedTuple):
    """One choice of viruses to wake, and how it goes."""

    woken: tuple[Cell, ...]
    seconds: int
    """When the last of the empty cells that it reaches is filled."""
    fills_all: bool
    last_arrival: int
    """When it stops spreading, be it on an idle virus."""
    wakes_all: bool


def holding(case: Case, kind: int) -> set[Cell]:
    return {cell for cell, held in cells_of(case.lab).items() if held == kind}


def spread(woken: Iterable[Cell], empty: set[Cell], viruses: set[Cell]) -> dict[Cell, int]:
    """A step onto an idle virus takes a second like any other."""
    return distances(woken, empty | viruses)


@lru_cache(128)
def plans(case: Case, spread: Spread = spread) -> list[Plan]:
    empty, viruses, found = holding(case, EMPTY), holding(case, VIRUS), []
    for woken in combinations(sorted(viruses), case.active):
        times = spread(woken, empty, viruses)
        filled = [second for cell, second in times.items() if cell in empty]
        fills_all, wakes_all = len(filled) == len(empty), viruses <= times.keys()
        found.append(Plan(woken, max(filled, default=0), fills_all, max(times.values()), wakes_all))
    return found


def least_seconds(case: Case, spread: Spread = spread) -> int:
    return min((plan.seconds for plan in plans(case, spread) if plan.fills_all), default=NEVER)


def every_plan(case: Case) -> list[Plan]:
    return plans(case, spread)


def best_plans(case: Case) -> list[Plan]:
    least = least_seconds(case)
    return [plan for plan in every_plan(case) if plan.fills_all and plan.seconds == least]


def stopped_by_idle(
    woken: Iterable[Cell], empty: set[Cell], _viruses: set[Cell]
) -> dict[Cell, int]:
    return distances(woken, empty)


def free_through_idle(
    woken: Iterable[Cell], empty: set[Cell], viruses: set[Cell], goes_first: bool
) -> dict[Cell, int]:
    """A virus that is woken on the way goes to the front of the queue, or to its back."""
    times = dict.fromkeys(woken, 0)
    waiting = deque(times)
    while waiting:
        cell = waiting.popleft()
        for near in beside(cell):
            if near not in times and (near in empty or near in viruses):
                times[near] = times[cell] + (near in empty)
                waiting.insert(0 if goes_first and near in viruses else len(waiting), near)
    return times


FREE_CROSSINGS = [
    partial(least_seconds, spread=partial(free_through_idle, goes_first=goes_first))
    for goes_first in (False, True)
]


def until_it_stops(case: Case, must_wake_all: bool = False, knows_0: bool = False) -> int:
    """The clock runs on while idle viruses are reached, unless the program looks out for 0."""
    if knows_0 and least_seconds(case) == 0:
        return 0
    working = (plan for plan in every_plan(case) if plan.fills_all)
    return min(
        (plan.last_arrival for plan in working if plan.wakes_all or not must_wake_all),
        default=NEVER,
    )


def has_idle_pair(case: Case) -> bool:
    viruses = holding(case, VIRUS)
    return len(viruses) > case.active + 1 and any(group[1:] for group in regions(viruses))


change, need = changes_to(least_seconds), needs_of(best_plans)

SITUATIONS = (
    Situation(
        "no-empty-cell", N_("there is no empty cell to fill"), lambda case: least_seconds(case) == 0
    ),
    change(
        "idle-reached-last",
        N_("every best choice still reaches an idle virus after the last empty cell"),
        until_it_stops,
    ),
    need(
        "idle-walled-off",
        N_("every best choice leaves an idle virus that is never reached"),
        lambda case, plan: not plan.wakes_all,
    ),
    change(
        "idle-left-over",
        N_("every best choice fills the empty cells while a virus is still idle"),
        partial(until_it_stops, must_wake_all=True),
    ),
    change(
        "through-idle",
        N_("the quickest spread has to pass through an idle virus"),
        partial(least_seconds, spread=stopped_by_idle),
    ),
    Situation(
        "crossing-takes-time",
        N_("the second that it takes to step onto an idle virus changes the answer"),
        lambda case: any(solve(case) != least_seconds(case) for solve in FREE_CROSSINGS),
    ),
    Situation(
        "some-choices-fail",
        N_("some choices of viruses fill the laboratory, and others do not"),
        lambda case: len({plan.fills_all for plan in every_plan(case)}) > 1,
    ),
    need(
        "first-virus",
        N_("every best choice wakes the first virus, while another stays idle"),
        lambda case, plan: len(every_plan(case)) > 1 and min(holding(case, VIRUS)) in plan.woken,
    ),
    need(
        "last-virus",
        N_("every best choice wakes the last virus, while another stays idle"),
        lambda case, plan: len(every_plan(case)) > 1 and max(holding(case, VIRUS)) in plan.woken,
    ),
    need(
        "not-the-first-choice",
        N_("waking the first M viruses is not the best choice"),
        lambda case, plan: plan != every_plan(case)[0],
    ),
    Situation(
        "a-choice-fails",
        N_("some choice of viruses leaves an empty cell unfilled"),
        lambda case: not all(plan.fills_all for plan in every_plan(case)),
    ),
    Situation(
        "viruses-touch",
        N_("two viruses are side by side, and at least two stay idle at first"),
        has_idle_pair,
    ),
    Situation(
        "all-woken", N_("there are exactly M viruses"), lambda case: len(every_plan(case)) == 1
    ),
    Situation(
        "some-idle", N_("there are more than M viruses"), lambda case: len(every_plan(case)) > 1
    ),
)


def spoilt_by_failure(case: Case, recovers: bool) -> int:
    """A choice that fails sets the best so far to -1. A later one may replace that."""
    least = None
    for plan in every_plan(case):
        if not plan.fills_all:
            least = NEVER
        elif least is None or plan.seconds < least or (recovers and least == NEVER):
            least = plan.seconds
    return NEVER if least is None else least


MISTAKES = (
    Mistake(
        "waits-for-idle",
        N_("The clock runs until idle viruses are reached"),
        N_(
            "The clock stops when the last empty cell is filled. A cell with an idle virus has a"
            " virus already, so take the largest time over the empty cells only."
        ),
        [
            partial(until_it_stops, must_wake_all=must_wake_all, knows_0=knows_0)
            for must_wake_all in (False, True)
            for knows_0 in (False, True)
        ],
        "4 1 / 0 0 0 0 / 0 0 0 0 / 2 0 1 0 / 0 0 1 2",
    ),
    Mistake(
        "idle-is-a-wall",
        N_("An idle virus blocks the way"),
        N_(
            "The spread stops at idle viruses. One that is reached wakes and spreads too, so put"
            " its cell in the queue like an empty one."
        ),
        partial(least_seconds, spread=stopped_by_idle),
        "4 1 / 0 0 0 2 / 0 0 1 2 / 0 0 0 0 / 0 0 0 0",
    ),
    Mistake(
        "idle-crossed-for-free",
        N_("Crossing an idle virus takes no time"),
        N_(
            "A step onto an idle virus takes a second like any other. Count it, and leave such"
            " cells out only when you take the largest time."
        ),
        FREE_CROSSINGS,
        "4 1 / 0 2 0 2 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0",
    ),
    Mistake(
        "full-lab-not-0",
        N_("A laboratory with no empty cell does not give 0"),
        N_(
            "With no empty cell there is nothing to wait for, and the answer is 0. Look for that"
            " before the first step of the spread."
        ),
        [lambda case: least_seconds(case) or NEVER, lambda case: least_seconds(case) or 1],
        "4 1 / 1 1 1 1 / 1 1 1 1 / 1 1 1 1 / 1 1 1 2",
    ),
    Mistake(
        "failure-spoils-the-best",
        N_("A choice that fails overwrites the best"),
        N_(
            "The -1 of one choice replaces the time of another that works. Skip the choices that"
            " fail, and print -1 only if all did."
        ),
        [partial(spoilt_by_failure, recovers=recovers) for recovers in (False, True)],
        "4 1 / 0 0 0 0 / 0 0 0 0 / 2 0 0 1 / 0 0 1 2",
    ),
    Mistake(
        "unfilled-cells-ignored",
        N_("Cells that stay empty are overlooked"),
        N_(
            "A choice counts though it leaves empty cells behind. After each spread, check that"
            " every empty cell was reached."
        ),
        lambda case: min(plan.seconds for plan in every_plan(case)),
        "4 1 / 0 0 0 0 / 0 0 0 0 / 0 1 1 0 / 1 2 0 1",
    ),
)


def long_corridor() -> str:
    """The only virus has over a thousand cells to go."""
    cells = dict.fromkeys(winding_path(MOST_SIDE), EMPTY) | {(0, 0): VIRUS}
    return written([MOST_SIDE, 1], *grid_of(MOST_SIDE, MOST_SIDE, cells, WALL))


def most_choices() -> str:
    """Five of ten viruses, on the largest open floor."""
    cells = {(5 * n, 17 * n % MOST_SIDE): VIRUS for n in range(MOST_VIRUSES)}
    return written([MOST_SIDE, MOST_VIRUSES // 2], *grid_of(MOST_SIDE, MOST_SIDE, cells))


class LabSpread(Problem):
    name, title = "lab-spread", N_("Laboratory 3")
    judge = BOJ(17142, seconds=0.25)
    rules = (
        N_(
            "A laboratory of N by N cells has empty cells, walls and idle viruses. M of the"
            " viruses are woken at once."
        ),
        N_(
            "Each second, every active virus spreads one cell up, down, left and right, except"
            " into walls."
        ),
        N_("An idle virus wakes when the spread reaches its cell. That step takes a second too."),
        N_(
            "The answer is the least time until no cell is empty, or -1 if no choice gets there."
            " Viruses may still be idle then."
        ),
    )
    format = (
        Line(side=Int(4, MOST_SIDE, "N"), active=Int(1, MOST_VIRUSES, "M")),
        Grid("lab", "side", "side", Int(EMPTY, VIRUS), counts={VIRUS: Int("active", MOST_VIRUSES)}),
    )
    legend = (N_("0 is an empty cell, 1 a wall and 2 an idle virus."),)
    example = "5 2 / 2 0 0 1 0 / 0 1 0 2 0 / 0 1 1 1 0 / 2 0 0 1 0 / 1 1 0 1 2"
    traps = {
        "no-empty-cell": "4 1 / 2 2 1 1 / 1 1 1 1 / 1 1 1 1 / 1 1 1 2",
        "idle-across-the-way": "4 1 / 0 2 2 2 / 1 1 1 2 / 1 1 1 2 / 1 1 1 0",
        "idle-at-the-ends": "4 1 / 2 2 0 2 / 1 1 1 0 / 1 1 1 2 / 1 1 1 2",
        "ten-of-ten": "4 10 / 2 2 2 2 / 2 2 2 2 / 2 2 0 0 / 0 0 0 0",
        "long-corridor": long_corridor(),
        "most-choices": most_choices(),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Seconds")

    def solve(self, case: Case) -> int:
        return least_seconds(case)

    def smaller_cases(self, case: Case) -> Iterator[Case]:
        """One virus fewer is woken, and one is gone."""
        for cell in sorted(holding(case, VIRUS)) if case.active > 1 else ():
            lab = grid_of(case.side, case.side, cells_of(case.lab) | {cell: EMPTY})
            yield case.replace(active=case.active - 1, lab=lab)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Corridors with viruses in them, and mostly no room that is without one."""
        side, is_large = case.side, size >= Size.LARGE
        cells = scattered(rng, side, side, rng.choice((0.1, 0.3, 0.4, 0.5, 0.6)), WALL)
        floor = [cell for cell in cells if cells[cell] == EMPTY] or list(cells)
        if rng.random() < 0.6:
            floor = max(regions(floor), key=len)
        # Few idle viruses make few choices, each of which is a search of the whole laboratory.
        active = case.active if is_large else min(case.active, rng.randint(1, 4))
        idle = rng.randint(0, 1) if is_large else rng.choice((0, 1, 1, 2, 2, 3, 4))
        viruses = rng.sample(floor, min(active + idle, MOST_VIRUSES, len(floor)))
        if rng.random() < 0.85:
            reached = distances(viruses, set(floor)) if rng.random() < 0.95 else {}
            cells = {cell: EMPTY if cell in reached else WALL for cell in cells}
        cells |= dict.fromkeys(viruses, VIRUS)
        return case.replace(active=min(active, len(viruses)), lab=grid_of(side, side, cells))

    def steps(self, case: Case) -> Iterator[Frame]:
        empty, viruses, size = holding(case, EMPTY), holding(case, VIRUS), (case.side, case.side)
        plan = (best_plans(case) or every_plan(case))[0]
        times = spread(plan.woken, empty, viruses)
        tiles = dict.fromkeys(sorted(holding(case, WALL)), WALL_TILE)
        tiles |= dict.fromkeys(sorted(viruses), Tile(piece=IDLE))
        tiles |= dict.fromkeys(plan.woken, Tile(piece=ACTIVE))
        if plan.fills_all:
            caption = _("This is one of the best choices of viruses to wake.")
        else:
            caption = _("No choice of viruses fills the laboratory. This is the first.")
        yield Frame(caption, tiles, size, score=0)
        for second in range(1, plan.seconds + 1):
            reached = [cell for cell, time in times.items() if time == second]
            tiles |= {cell: Tile(second, ACTIVE if cell in viruses else ()) for cell in reached}
            caption = _("Second {second}: the virus spreads.").format(second=second)
            if not viruses.isdisjoint(reached):
                caption += " " + _("An idle virus wakes.")
            yield Frame(caption, tiles, size, score=second)
        tiles |= dict.fromkeys(sorted(empty - times.keys()), Tile(mark="hit"))
        if plan.fills_all:
            caption = _("No cell is empty. Seconds in all: {count}.").format(count=plan.seconds)
        else:
            caption = _("Some cells stay empty, so the answer is -1.")
        had = [one.id for one in SITUATIONS if one.holds(case)]
        yield Frame(
            caption,
            tiles,
            size,
            score=plan.seconds if plan.fills_all else -1,
            marks={"hit": N_("never reached")},
            situations=had,
        )
