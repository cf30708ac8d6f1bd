"""SWEA 2115: two workers each take honey from a stretch of hives, for the greatest profit."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import accumulate, combinations, combinations_with_replacement, permutations
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.spec import (
    SWEA,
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
from gridsiege.spec.situation import changes_to

Amounts = tuple[int, ...]


class Stretch(NamedTuple):
    profit: int
    row: int
    column: int
    taken: Amounts


@lru_cache(1 << 14)
def harvest(hives: Amounts, capacity: int) -> tuple[int, Amounts]:
    """The best profit, and what is taken for it. Taking the fullest hives first is not enough."""
    picks: list[tuple[int, Amounts]] = [(0, ())]
    for hive in hives:
        picks += [
            (profit + hive * hive, (*taken, hive))
            for profit, taken in picks
            if sum(taken) + hive <= capacity
        ]
    return max(picks)


def stretches(case: Case) -> Iterator[Stretch]:
    for row, hives in enumerate(case.hives):
        for column in range(case.side - case.width + 1):
            amounts = tuple(sorted(hives[column : column + case.width]))
            profit, taken = harvest(amounts, case.capacity)
            yield Stretch(profit, row, column, taken)


def are_apart(case: Case, first: Stretch, second: Stretch) -> bool:
    return bool(first.row != second.row or abs(first.column - second.column) >= case.width)


def best_pair(case: Case) -> tuple[Stretch, Stretch]:
    # A stretch overlaps at most 2M - 2 others. So one of the best 2M keeps clear of the partner,
    # and a worker outside them loses nothing by moving there.
    best = sorted(stretches(case), key=lambda one: -one.profit)[: 2 * case.width]
    apart = (pair for pair in combinations(best, 2) if are_apart(case, *pair))
    return max(apart, key=lambda pair: pair[0].profit + pair[1].profit)


@lru_cache(128)
def best_profit(case: Case) -> int:
    return sum(stretch.profit for stretch in best_pair(case))


Picker = Callable[[Amounts, int], Amounts]
"""What a worker takes, given the hives from left to right, and C."""
PairTest = Callable[[Case, Stretch, Stretch], object]
"""It is given the two stretches in reading order."""


def squares_of(taken: Amounts) -> int:
    return sum(hive * hive for hive in taken)


def best_pick(hives: Amounts, capacity: int) -> Amounts:
    return harvest(tuple(sorted(hives)), capacity)[1]


def profit_with(
    case: Case, pick: Picker = best_pick, allows: PairTest = are_apart, wraps: bool = False
) -> int:
    """The answer under other rules. A stretch that `wraps` runs on into the next row."""
    hives, found = tuple(hive for row in case.hives for hive in row), []
    for start in range(len(hives) - case.width + 1):
        row, column = (0, start) if wraps else divmod(start, case.side)
        if wraps or column + case.width <= case.side:
            taken = pick(hives[start : start + case.width], case.capacity)
            found.append(Stretch(squares_of(taken), row, column, taken))
    best = 0
    for first, second in combinations_with_replacement(found, 2):
        if first.profit + second.profit > best and allows(case, first, second):
            best = first.profit + second.profit
    return best


def without(is_such: PairTest) -> Callable[[Case], int]:
    return partial(profit_with, allows=lambda *pair: are_apart(*pair) and not is_such(*pair))


change = changes_to(best_profit)


def in_turn(hives: Amounts, capacity: int) -> Amounts:
    """Each hive that still fits."""
    taken: Amounts = ()
    for hive in hives:
        taken += (hive,) * (sum(taken) + hive <= capacity)
    return taken


def until_full(hives: Amounts, capacity: int) -> Amounts:
    return hives[: sum(load <= capacity for load in accumulate(hives))]


def from_any_start(pick: Picker, hives: Amounts, capacity: int) -> Amounts:
    return max((pick(hives[start:], capacity) for start in range(len(hives))), key=squares_of)


def fullest_first(pick: Picker, hives: Amounts, capacity: int) -> Amounts:
    return pick(tuple(sorted(hives, reverse=True)), capacity)


@lru_cache(1 << 12)
def in_later_orders(pick: Picker, hives: Amounts, capacity: int) -> Amounts:
    """Only the orders that C++'s next_permutation reaches if the hives are not sorted first."""
    orders = {order for order in permutations(hives) if order >= hives}
    return max((pick(order, capacity) for order in orders), key=squares_of)


def most_honey(hives: Amounts, capacity: int) -> Amounts:
    picks = (one for count in range(len(hives) + 1) for one in combinations(hives, count))
    fitting = (one for one in picks if sum(one) <= capacity)
    return max(fitting, key=lambda one: (sum(one), squares_of(one)))


def picking(pick: Picker) -> Callable[[Case], int]:
    return partial(profit_with, pick=pick)


def best_stretch_first(case: Case, order: int = 1) -> int:
    """`order` is 1 if the first of equals is kept, and -1 if the last."""
    first = max(list(stretches(case))[::order], key=lambda one: one.profit)
    return first.profit + max(one.profit for one in stretches(case) if are_apart(case, first, one))


greedy = picking(partial(fullest_first, in_turn))
unbroken = picking(partial(from_any_start, until_full))
below_capacity = picking(lambda hives, capacity: best_pick(hives, capacity - 1))
overlapping = partial(profit_with, allows=lambda _case, first, second: first != second)
sharing_a_hive = partial(
    profit_with,
    allows=lambda case, one, other: are_apart(case, one, other._replace(column=other.column + 1)),
)
in_two_rows = without(lambda _case, first, second: first.row == second.row)
with_a_gap = without(
    lambda case, first, second: (
        (first.row, first.column + case.width) == (second.row, second.column)
    )
)
never_further_left = without(lambda _case, first, second: second.column < first.column)
always_further_right = without(lambda _case, first, second: second.column <= first.column)

PLACES: tuple[tuple[str, str, PairTest], ...] = (
    (
        "first-column",
        N_("every best choice has a hive of the first column"),
        lambda _case, first, second: 0 in (first.column, second.column),
    ),
    (
        "last-column",
        N_("every best choice has a hive of the last column"),
        lambda case, first, second: case.side - case.width in (first.column, second.column),
    ),
    (
        "first-row",
        N_("every best choice has a worker in the first row"),
        lambda _case, first, _second: first.row == 0,
    ),
    (
        "last-row",
        N_("every best choice has a worker in the last row"),
        lambda case, _first, second: second.row == case.side - 1,
    ),
    (
        "first-worker-off-the-left",
        N_("no best choice has the upper or left worker at the start of a row"),
        lambda _case, first, _second: first.column > 0,
    ),
    (
        "first-worker-off-the-right",
        N_("no best choice has the upper or left worker at the end of a row"),
        lambda case, first, _second: first.column < case.side - case.width,
    ),
    (
        "second-worker-off-the-left",
        N_("no best choice has the lower or right worker at the start of a row"),
        lambda _case, _first, second: second.column > 0,
    ),
    (
        "second-worker-off-the-right",
        N_("no best choice has the lower or right worker at the end of a row"),
        lambda case, _first, second: second.column < case.side - case.width,
    ),
)

SITUATIONS = (
    change(
        "side-by-side",
        N_("every best choice has the two workers' hives touch in one row"),
        with_a_gap,
    ),
    Situation(
        "best-stretch-in-the-way",
        N_("giving one worker the most profitable M hives can lower the total"),
        lambda case: min(best_stretch_first(case, order) for order in (1, -1)) < best_profit(case),
    ),
    change("same-row", N_("every best choice puts both workers in one row"), in_two_rows),
    change(
        "fullest-first-loses",
        N_("emptying the fullest hives first earns less than the best"),
        greedy,
    ),
    change(
        "hive-skipped",
        N_("every best choice skips a hive between two that one worker empties"),
        unbroken,
    ),
    change("exactly-c", N_("every best choice has a worker take exactly C"), below_capacity),
    change(
        "lower-worker-further-left",
        N_("every best choice has the worker in the lower row start further left"),
        never_further_left,
    ),
    change(
        "lower-worker-no-further-right",
        N_("every best choice has the worker in the lower row start no further right"),
        always_further_right,
    ),
    change(
        "shared-hive-pays",
        N_("the workers would earn more if they could share one hive"),
        sharing_a_hive,
    ),
    change(
        "wrap-pays",
        N_("the workers would earn more if their hives could run on into the next row"),
        partial(profit_with, wraps=True),
    ),
    *(change(id, text, without(is_such)) for id, text, is_such in PLACES),
    change(
        "capacity-matters",
        N_("the limit C keeps the workers from earning more"),
        picking(lambda hives, _capacity: hives),
    ),
)

MISTAKES = (
    Mistake(
        "picks-hives-greedily",
        N_("Not every subset of hives is tried"),
        N_(
            "A worker picks hives by a fixed rule, such as the fullest first, from left to right,"
            " or the most honey. No such rule always earns the most. Try every subset of the M"
            " hives whose total is at most C."
        ),
        [
            greedy,
            unbroken,
            *map(picking, (in_turn, until_full, most_honey)),
            picking(partial(from_any_start, in_turn)),
            picking(partial(fullest_first, until_full)),
            *(picking(partial(in_later_orders, pick)) for pick in (in_turn, until_full)),
            picking(partial(fullest_first, partial(from_any_start, in_turn))),
            picking(partial(fullest_first, partial(from_any_start, until_full))),
        ],
        [
            "3 3 12 / 1 1 1 / 9 1 3 / 1 1 1",
            "3 3 10 / 1 1 1 / 1 1 1 / 8 3 6",
            "3 3 12 / 1 1 1 / 1 1 1 / 7 6 6",
            "4 4 18 / 1 1 1 1 / 1 1 1 1 / 6 8 4 7 / 1 1 1 1",
        ],
    ),
    Mistake(
        "one-worker-a-row",
        N_("The workers never share a row"),
        N_(
            "The two workers are always put in different rows. They may share one, as long as their"
            " hives do not overlap."
        ),
        in_two_rows,
        "3 1 10 / 1 1 1 / 1 1 1 / 1 2 2",
    ),
    Mistake(
        "best-stretch-first",
        N_("The first worker takes the best place"),
        N_(
            "One worker gets the most profitable M hives, and the other the best of what is left."
            " Two places that overlap the first may earn more together. Try every pair of places."
        ),
        [best_stretch_first, partial(best_stretch_first, order=-1)],
        [
            "4 2 10 / 1 2 2 2 / 1 1 1 1 / 1 1 1 1 / 1 1 1 1",
            "4 2 10 / 1 3 1 2 / 1 1 1 1 / 1 1 1 1 / 1 1 1 1",
        ],
    ),
    Mistake(
        "second-worker-misses-places",
        N_("Some places are not tried for the second worker"),
        N_(
            "The second worker starts too far to the right. In the first worker's row they may"
            " start exactly M columns on, and in any later row at column 0."
        ),
        [
            never_further_left,
            without(lambda case, first, second: second.column < first.column + case.width),
            with_a_gap,
            always_further_right,
        ],
        ["3 1 10 / 1 1 1 / 1 1 2 / 1 2 1", "4 2 10 / 1 1 1 1 / 1 1 1 1 / 1 1 1 1 / 1 2 1 2"],
    ),
    Mistake(
        "hives-overlap",
        N_("The workers' hives may overlap"),
        N_(
            "A choice counts in which the workers share a hive. In one row, their first hives must"
            " be at least M columns apart."
        ),
        [overlapping, sharing_a_hive, partial(profit_with, allows=lambda *_pair: True)],
        "3 2 10 / 1 2 1 / 1 1 1 / 1 1 1",
    ),
    Mistake(
        "stays-below-c",
        N_("A total of exactly C is refused"),
        N_("A worker only takes less than C. Exactly C is allowed, so compare with <=."),
        below_capacity,
        "3 2 10 / 1 1 1 / 9 1 1 / 1 1 1",
    ),
)


class Honey(Problem):
    name, title = "honey", N_("Honey Harvest")
    judge = SWEA(2115, seconds=3, python_seconds=6)
    rules = (
        N_("N by N hives each hold some honey."),
        N_(
            "Two workers each choose M hives side by side in one row. They may share a row, but no"
            " hive."
        ),
        N_("Each empties any of their own hives, whole, up to a total of C for each worker."),
        N_("An emptied hive earns the square of its honey. The answer is the most that both earn."),
    )
    format = (
        Line(side=Int(3, 10, "N"), width=Int(1, "min(side, 5)", "M"), capacity=Int(10, 30, "C")),
        Grid("hives", "side", "side", Int(1, 9)),
    )
    example = "4 3 12 / 2 7 6 6 / 1 3 2 4 / 9 1 3 5 / 4 4 2 1"
    traps = {
        "fullest-first-loses": "3 3 12 / 7 6 6 / 1 1 1 / 1 1 1",
        "skip-the-middle": "3 3 10 / 5 6 5 / 1 1 1 / 1 1 1",
        "side-by-side": "4 2 18" + " / 1 1 1 1" * 3 + " / 9 9 9 9",
        "best-stretch-is-in-the-way": "4 2 18 / 8 9 9 8" + " / 1 1 1 1" * 3,
        "round-the-end-of-a-row": "3 2 18 / 1 1 9 / 9 1 1 / 1 1 1",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Profit")

    def solve(self, case: Case) -> int:
        return best_profit(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """One rich row draws both workers, and a tight C makes them choose among their hives."""
        if rng.random() < 0.3:
            return case
        poor, least = rng.randint(1, 6), rng.randint(2, 7)
        hives = [[rng.randint(1, poor) for _hive in row] for row in case.hives]
        rich = hives[rng.randrange(case.side)] = [rng.randint(least, 9) for _hive in hives]
        width = rng.randint(2, min(5, rng.choice((case.side, max(2, case.side // 2)))))
        load = sum(rng.sample(rich, rng.randint(2, width))) - rng.randrange(2)
        return case.replace(hives=hives, width=width, capacity=max(10, min(30, load)))

    def steps(self, case: Case) -> Iterator[Frame]:
        tiles = {(r, c): Tile(h) for r, row in enumerate(case.hives) for c, h in enumerate(row)}
        size = case.side, case.side
        caption = _("Each cell shows a hive's honey. M is {width}, and C is {capacity}.")
        yield Frame(caption.format(width=case.width, capacity=case.capacity), tiles, size, score=0)
        workers = (
            Piece(_("first worker"), ":", colour="yellow"),
            Piece(_("second worker"), "~", colour="blue"),
        )
        emptied, lines, total = Piece(_("emptied hive"), "*", "circle", "green"), list[str](), 0
        for worker, (profit, row, start, taken) in zip(workers, best_pair(case), strict=True):
            hives = dict(enumerate(case.hives[row][start : start + case.width], start))
            tiles = tiles | {(row, c): Tile(hive, ground=worker) for c, hive in hives.items()}
            caption = _("The {worker} chooses the hives from {cell} on, which hold {honey} in all.")
            caption = caption.format(
                worker=worker.name, cell=(row, start), honey=sum(hives.values())
            )
            yield Frame(caption, tiles, size, lines=lines, score=total)
            left = list(taken)
            for column, hive in hives.items():
                if hive in left:
                    tiles = tiles | {(row, column): Tile(hive, emptied, worker)}
                    left.remove(hive)
            squares = " + ".join(f"{hive}*{hive}" for hive in taken)
            lines, total = [*lines, f"{worker.name}: {squares} = {profit}"], total + profit
            caption = (
                _("That is within C, so all are emptied. They earn {profit}.")
                if len(taken) == case.width
                else _(
                    "That is over C. Emptying just these takes {honey}, and earns most: {profit}."
                )
            ).format(honey=sum(taken), profit=profit)
            yield Frame(caption, tiles, size, lines=lines, score=total)
        caption = _("Each worker takes at most {capacity}. Together they earn {total} at best.")
        caption = caption.format(capacity=case.capacity, total=total)
        shown = [one.id for one in SITUATIONS if one.holds(case)]
        yield Frame(caption, tiles, size, lines=lines, score=total, situations=shown)
