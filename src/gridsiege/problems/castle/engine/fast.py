"""The fast exact method. docs/algorithms.md explains it and proves each step.

Both engines run this one search. They differ only in the simulator that plays the placements.
"""

from itertools import combinations
from math import comb

from gridsiege.problems.castle.engine.referee import Engine, Proven, Referee, Stopped
from gridsiege.problems.castle.rules import Case
from gridsiege.spec.search import Moves, Options, Solution, Watch

try:
    from gridsiege.problems.castle.engine import kernel
except ImportError:
    HAS_KERNEL = False
else:
    HAS_KERNEL = True

TINY_STEPS = 40_000
"""Up to this much work, which includes the judge's sizes, playing every placement is fastest."""
LONG_STEPS = 2_000_000
WANDER_SHARE = 32
"""A long search may be stopped, so one part in this many goes to finding better moves early."""


def solve(case: Case, options: Options, watch: Watch) -> Solution:
    referee = Referee(case, engine_for(options), options, watch)
    optimal = True
    try:
        search(referee)
    except Proven:
        pass
    except Stopped:
        optimal = False
    return Solution(referee.best, referee.moves, optimal, referee.states)


def engine_for(options: Options) -> Engine:
    if options.compiled and HAS_KERNEL:
        return Engine(kernel.Simulator, step_seconds=15e-9, parallel=True)
    from gridsiege.problems.castle.engine.simulator import Simulator

    return Engine(Simulator, step_seconds=1e-6, parallel=False)


def spread(width: int, archers: int) -> Moves:
    """Each archer in the middle of an equal share of the wall."""
    return tuple((2 * archer + 1) * width // (2 * archers) for archer in range(archers))


def search(referee: Referee) -> None:
    """Leave a best placement with the referee, which raises as soon as one is proven."""
    width, archers = referee.width, referee.archers
    referee.try_all([spread(width, archers)])
    if archers == width:
        return
    if comb(width, archers) * archers * referee.archer_steps <= TINY_STEPS:
        referee.try_all(list(combinations(range(width), archers)))
        return

    # Imported late, as judge-sized runs never come this far.
    from gridsiege.problems.castle.engine import bounds, clusters, guesses

    solo = referee.kills([(column,) for column in range(width)])
    # Company never gives an archer more shots than it has alone: see bounds.py.
    referee.lower_ceiling(sum(sorted(solo, reverse=True)[:archers]))
    guesses.try_best_chain(referee, bounds.Sites(referee, solo))

    wanderer = guesses.Wanderer(referee)
    sites = bounds.Sites(referee, solo)
    pairs = sites.linked_pairs(referee) if archers > 2 else None
    if pairs is not None:
        pair_steps = 2 * len(pairs) * referee.archer_steps
        if pair_steps > LONG_STEPS:
            wanderer.wander(pair_steps // WANDER_SHARE)
        sites.measure(referee, pairs)
        guesses.try_best_chain(referee, sites)
    most_kills = bounds.most_kills(referee, sites)
    referee.lower_ceiling(most_kills.onward[archers][0])

    mark = referee.steps
    for _ in clusters.Sweep(referee, sites, most_kills).run():
        if referee.steps - mark > LONG_STEPS:
            wanderer.wander((referee.steps - mark) // WANDER_SHARE)
            mark = referee.steps
