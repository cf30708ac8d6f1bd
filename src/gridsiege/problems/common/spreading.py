"""An amount that passes between neighbouring cells, everywhere at once."""

from collections.abc import Callable, Collection, Iterable

from gridsiege.problems.common.board import EAST, NORTH, SOUTH, STEPS, WEST, Cell, moved

Amounts = dict[Cell, int]
Pair = tuple[Cell, Cell]
Flow = Callable[[int, int], int]
"""What passes from a cell with the first amount to one with the second. It is negative where it
passes the other way."""

USUAL_ORDERS = (
    (EAST, SOUTH),
    (SOUTH, EAST),
    (EAST, WEST, NORTH, SOUTH),
    (NORTH, SOUTH, WEST, EAST),
    STEPS,
)
"""In which programs look at a cell's neighbours."""


def pairs_of(cells: Collection[Cell], steps: Collection[Cell] = (EAST, SOUTH)) -> list[Pair]:
    """Each cell with its neighbours in these directions. By default, every pair comes once."""
    return [
        (cell, near) for cell in cells for step in steps if (near := moved(cell, step)) in cells
    ]


def spread(amounts: Amounts, pairs: Iterable[Pair], flow: Flow) -> Amounts:
    """Every flow is worked out from the amounts as they were before any."""
    after = dict(amounts)
    for one, other in pairs:
        if passing := flow(amounts[one], amounts[other]):
            after[one] -= passing
            after[other] += passing
    return after


def evening_out(divisor: int) -> Flow:
    """The larger amount gives the smaller their difference over `divisor`, rounded down."""
    return lambda one, other: (
        (one - other) // divisor if one > other else -((other - one) // divisor)
    )


def spread_in_place(amounts: Amounts, pairs: Iterable[Pair], flow: Flow) -> Amounts:
    """A mistake: each flow sees those before it. A pair that is listed both ways round only flows
    forwards each time, as in a program that lets each cell give to its four neighbours."""
    after, listed = dict(amounts), dict.fromkeys(pairs)
    for one, other in listed:
        passing = flow(after[one], after[other])
        if passing > 0 or (other, one) not in listed:
            after[one] -= passing
            after[other] += passing
    return after
