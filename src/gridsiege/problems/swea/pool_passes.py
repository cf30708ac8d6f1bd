"""SWEA 1952: pay as little as can be for a year's visits to a swimming pool."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.spec import (
    SWEA,
    Case,
    Frame,
    Int,
    Line,
    Mistake,
    Piece,
    Problem,
    Row,
    Situation,
    Size,
    Tile,
)

MONTH_LENGTHS = 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31
MONTHS = len(MONTH_LENGTHS)
LEAST_PRICE, MOST_PRICE = 10, 3000
DAY, MONTH = N_("day passes"), N_("month pass")
QUARTER, YEAR = N_("three-month pass"), N_("year pass")
PASSES = {
    DAY: Piece(DAY, ":", colour="yellow"),
    MONTH: Piece(MONTH, "~", colour="green"),
    QUARTER: Piece(QUARTER, "=", colour="purple"),
    YEAR: Piece(YEAR, "#", colour="red"),
}
DAYS_SWUM = Piece("", "", "circle", "blue")


class Purchase(NamedTuple):
    name: str
    months: range
    """Those that it pays for, counted from 0."""
    cost: int


def purchases(case: Case, month: int) -> Iterator[Purchase]:
    """The ways to pay for a month that no earlier pass covers."""
    only = range(month, month + 1)
    yield Purchase(DAY, only, case.visits[month] * case.day)
    yield Purchase(MONTH, only, case.month)
    yield Purchase(QUARTER, range(month, min(month + 3, MONTHS)), case.quarter)
    if month == 0:
        yield Purchase(YEAR, range(MONTHS), case.year)


Ban = Callable[[Case, Purchase], object]
"""Whether a purchase is ruled out. Some way to pay for each month must remain."""


def cheapest(case: Case, is_banned: Ban = lambda _case, _one: False) -> tuple[int, list[Purchase]]:
    """From December backwards: the best plan from a month on does not depend on earlier months."""
    cost_from = {MONTHS: 0}
    plan_from: dict[int, list[Purchase]] = {MONTHS: []}
    for month in reversed(range(MONTHS)):
        allowed = (one for one in purchases(case, month) if not is_banned(case, one))
        best = min(allowed, key=lambda one: one.cost + cost_from[one.months.stop])
        cost_from[month] = best.cost + cost_from[best.months.stop]
        plan_from[month] = [best, *plan_from[best.months.stop]]
    return cost_from[0], plan_from[0]


def cost_without(is_banned: Ban) -> Callable[[Case], int]:
    return lambda case: cheapest(case, is_banned)[0]


def needs(is_such: Ban) -> Callable[[Case], bool]:
    """Whether every cheapest plan has such a purchase."""
    return lambda case: cheapest(case, is_such)[0] > cheapest(case)[0]


def paid_for(name: str) -> Ban:
    return lambda _case, one: one.name == name and one.cost


def quarter_from(first: int, last: int = MONTHS) -> Ban:
    """A three-month pass that starts in one of these months, counted from 1."""
    return lambda _case, one: one.name == QUARTER and first <= one.months.start + 1 <= last


def is_partly_idle(case: Case, one: Purchase) -> bool:
    return one.name == QUARTER and sum(case.visits[month] > 0 for month in one.months) < 3


def starts_idle_or_from(first: int) -> Ban:
    """A three-month pass that starts late, or in a month without a visit."""
    return lambda case, one: (
        quarter_from(first)(case, one)
        or (one.name == QUARTER and not case.visits[one.months.start])
    )


def monthly(case: Case) -> list[int]:
    """The cost of each month without longer passes."""
    return [min(days * case.day, case.month) for days in case.visits]


def savings(case: Case) -> dict[int, int]:
    """What a three-month pass saves, by each month in which one that saves anything starts."""
    costs = monthly(case)
    saved = {month: sum(costs[month : month + 3]) - case.quarter for month in range(MONTHS)}
    return {month: amount for month, amount in saved.items() if amount > 0}


def round_new_year(case: Case) -> int:
    turned = (case.visits[months:] + case.visits[:months] for months in range(3))
    return min(cheapest(case.replace(visits=visits))[0] for visits in turned)


def needs_two_quarters(case: Case) -> bool:
    with_one = sum(monthly(case)) - max(savings(case).values(), default=0)
    return min(with_one, case.year) > cheapest(case)[0]


def backwards(solve: Callable[[Case], int]) -> Callable[[Case], int]:
    """The same in a table that looks back from each month, instead of ahead."""
    return lambda case: solve(case.replace(visits=case.visits[::-1]))


def greedily(case: Case, by_saving: bool, last_start: int) -> int:
    saved = {month: amount for month, amount in savings(case).items() if month < last_start}
    bought: list[int] = []
    for month in sorted(saved, key=lambda month: -saved[month]) if by_saving else saved:
        if all(abs(month - other) >= 3 for other in bought):
            bought.append(month)
    return min(case.year, sum(monthly(case)) - sum(saved[month] for month in bought))


GREEDY_PLANS = [
    partial(greedily, by_saving=by_saving, last_start=MONTHS) for by_saving in (False, True)
]

SITUATIONS = (
    Situation("no-visit", N_("there is no visit all year"), lambda case: not any(case.visits)),
    Situation(
        "pass-cut-short",
        N_(
            "every cheapest plan starts a three-month pass in November, in December or in a"
            " month without a visit"
        ),
        needs(starts_idle_or_from(11)),
    ),
    Situation(
        "pass-ends-early",
        N_(
            "every cheapest plan has a three-month pass that pays for nothing after February, or"
            " that ends in a month without a visit"
        ),
        backwards(needs(starts_idle_or_from(11))),
    ),
    Situation(
        "pass-to-december",
        N_("every cheapest plan has a three-month pass that covers December"),
        needs(quarter_from(10)),
    ),
    Situation(
        "pass-from-january",
        N_("every cheapest plan starts a three-month pass in January"),
        needs(quarter_from(1, 1)),
    ),
    Situation(
        "pass-partly-idle",
        N_("every cheapest plan has a three-month pass that is used for under three months"),
        needs(is_partly_idle),
    ),
    Situation(
        "round-new-year",
        N_("a three-month pass from December on into January would be cheaper"),
        lambda case: round_new_year(case) < cheapest(case)[0],
    ),
    Situation(
        "two-long-passes",
        N_("every cheapest plan has two or more three-month passes"),
        needs_two_quarters,
    ),
    Situation(
        "passes-compete",
        N_("a three-month pass that saves money is in the way of others that save more"),
        lambda case: any(plan(case) > cheapest(case)[0] for plan in GREEDY_PLANS),
    ),
    *(
        Situation(id, text, needs(paid_for(name)))
        for name, id, text in (
            (YEAR, "year-pass", N_("the year pass is cheaper than any other plan")),
            (QUARTER, "three-month-pass", N_("every cheapest plan has a three-month pass")),
            (MONTH, "month-pass", N_("every cheapest plan has a month pass")),
            (DAY, "day-passes", N_("every cheapest plan has day passes")),
        )
    ),
    Situation("december", N_("there is a visit in December"), lambda case: case.visits[-1]),
    Situation("january", N_("there is a visit in January"), lambda case: case.visits[0]),
)


MISSING_LATE_PASSES = [
    cost_without(quarter_from(10)),
    *(cost_without(starts_idle_or_from(month)) for month in (11, 12, 10)),
]


def loses_by_division(case: Case, one: Purchase) -> bool:
    return one.name == DAY and case.visits[one.months.start] >= max(1, case.month // case.day)


MISTAKES = (
    Mistake(
        "misses-an-outer-pass",
        N_("A three-month pass is missed at an end of the year"),
        N_(
            "A three-month pass is not tried for the last months of the year, or for the first. It"
            " may start in any month, even in December or in a month without a visit. Check the"
            " bound on month + 3 or month - 3, and any shortcut for empty months."
        ),
        [*MISSING_LATE_PASSES, *map(backwards, MISSING_LATE_PASSES)],
        ["11 11 10 11 / 0 0 0 0 0 0 0 0 0 0 0 1", "11 11 10 11 / 1 0 0 0 0 0 0 0 0 0 0 0"],
    ),
    Mistake(
        "greedy-passes",
        N_("Buying three-month passes greedily"),
        N_(
            "A three-month pass is bought because it saves money, although passes that overlap it"
            " would save more. For each month, compare the whole cost with and without a pass that"
            " starts there."
        ),
        [*GREEDY_PLANS, *(partial(plan, last_start=10) for plan in GREEDY_PLANS)],
        ["10 10 10 11 / 0 1 1 1 0 0 0 0 0 0 0 0", "10 10 10 21 / 0 0 0 0 0 0 1 0 1 1 1 1"],
    ),
    Mistake(
        "no-year-pass",
        N_("The year pass is left out"),
        N_("The year pass is never chosen. Compare it with the best plan of shorter passes."),
        cost_without(paid_for(YEAR)),
        "11 11 11 10 / 0 0 0 0 0 1 0 0 0 0 0 0",
    ),
    Mistake(
        "pass-round-new-year",
        N_("A pass runs on into January"),
        N_(
            "A three-month pass from November or December also pays for the start of the year. It"
            " ends with December. Often the month is taken modulo 12."
        ),
        round_new_year,
        "10 10 10 11 / 1 0 0 0 0 0 0 0 0 0 0 1",
    ),
    Mistake(
        "month-pass-too-soon",
        N_("A month pass where day passes are cheaper"),
        N_(
            "A month pass is bought once the days reach M / D, rounded down, where day passes can"
            " still cost less. Compare days * D with M, without dividing."
        ),
        cost_without(loses_by_division),
        "10 21 21 21 / 0 2 0 0 0 0 0 0 0 0 0 0",
    ),
)


def compared(case: Case, purchase: Purchase) -> str:
    """What the same months would cost in another way."""
    name, months, _cost = purchase
    if name == DAY:
        text, cost = _("A month pass would cost {cost}."), case.month
    elif name == MONTH:
        text, cost = _("Day passes would cost {cost}."), case.visits[months.start] * case.day
    elif name == QUARTER:
        text = _("Day and month passes would cost at least {cost}.")
        cost = sum(monthly(case)[months.start : months.stop])
    else:
        text = _("Shorter passes would cost at least {cost}.")
        cost = cheapest(case, paid_for(YEAR))[0]
    return text.format(cost=cost)


class PoolPasses(Problem):
    name, title = "pool-passes", N_("Swimming Pool")
    judge = SWEA(1952, seconds=3)
    rules = (
        N_("You know on how many days of each month of next year you will go swimming."),
        N_(
            "The pool sells passes for a day, for a calendar month, for three calendar months in a"
            " row, and for the whole year."
        ),
        N_("A three-month pass may start in November or December, but ends with the year."),
        N_("The answer is the least cost of passes that cover every visit."),
    )
    format = (
        Line(
            day=Int(LEAST_PRICE, MOST_PRICE, "D"),
            month=Int(LEAST_PRICE, MOST_PRICE, "M"),
            quarter=Int(LEAST_PRICE, MOST_PRICE, "Q"),
            year=Int(LEAST_PRICE, MOST_PRICE, "Y"),
        ),
        Row("visits", MONTHS, *(Int(0, length) for length in MONTH_LENGTHS)),
    )
    legend = (
        N_(
            "D, M, Q and Y are the prices for a day, a month, three months and the year. A longer"
            " pass may be the cheaper."
        ),
        N_("The second line has the days of swimming, from January to December."),
    )
    example = "20 70 150 600 / 1 0 5 3 6 0 0 9 0 0 2 0"
    traps = {
        "no-visit": "10 10 10 10 / 0 0 0 0 0 0 0 0 0 0 0 0",
        "three-months-for-december": "30 30 10 90 / 0 0 0 0 0 0 0 0 0 0 0 1",
        "three-months-for-january": "30 30 10 90 / 1 0 0 0 0 0 0 0 0 0 0 0",
        "no-pass-round-new-year": "30 30 40 900 / 1 0 0 0 0 0 0 0 0 0 1 1",
        "a-gap-inside-the-pass": "30 30 40 900 / 0 0 0 1 0 1 0 0 0 0 0 0",
        "the-first-saving-is-not-the-best": "10 90 100 900 / 1 5 5 9 0 0 0 0 0 0 0 0",
        "the-year-is-cheapest": "20 20 20 10 / 0 0 0 0 0 1 0 0 0 0 0 0",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Cost")

    def solve(self, case: Case) -> int:
        return cheapest(case)[0]

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Each pass costs about as much as the shorter ones that it replaces, so all compete."""
        if rng.random() < 0.1:
            return case
        most, busy = rng.choice((2, 4, 8) if size < Size.MEDIUM else (8, 31)), rng.uniform(0.2, 1.2)
        visits = [rng.randint(1, min(most, n)) * (rng.random() < busy) for n in MONTH_LENGTHS]
        day = rng.randint(LEAST_PRICE, 10 * size)
        month = day * most * rng.uniform(0.2, 1.2)
        quarter = min(month, day * most / 2) * rng.uniform(0.7, 3.2)
        rival = case.replace(day=day, month=month, quarter=quarter, year=MOST_PRICE, visits=visits)
        year = rng.choice((MOST_PRICE, cheapest(rival)[0] * rng.uniform(0.8, 1.4)))
        prices = {"day": day, "month": month, "quarter": quarter, "year": year}
        within = {name: min(max(round(n), LEAST_PRICE), MOST_PRICE) for name, n in prices.items()}
        return case.replace(visits=visits, **within)

    def steps(self, case: Case) -> Iterator[Frame]:
        total, plan = cheapest(case)
        tiles = {(0, month): Tile(month + 1) for month in range(MONTHS)}
        tiles |= {(1, month): Tile(days, DAYS_SWUM) for month, days in enumerate(case.visits)}
        key = _("Under each month are its days at the pool.")
        prices = _(
            "A day costs {day}, a month {month}, three months {quarter} and the year {year}."
        ).format(day=case.day, month=case.month, quarter=case.quarter, year=case.year)
        yield Frame(f"{key} {prices}", tiles, score=0)
        lines, paid = list[str](), 0
        for purchase in (one for one in plan if one.cost):
            name, months, cost = purchase
            covered = product((0, 1), months)
            tiles = tiles | {cell: tiles[cell]._replace(ground=PASSES[name]) for cell in covered}
            span = f"{months.start + 1}-{months.stop}" if len(months) > 1 else months.stop
            price = f"{case.visits[months.start]} * {case.day} = {cost}" if name == DAY else cost
            line = _("Month {span}: {name}, {price}").format(span=span, name=_(name), price=price)
            lines, paid = [*lines, line], paid + cost
            caption = f"{line}. {compared(case, purchase)}"
            yield Frame(caption, tiles, lines=lines, score=paid)
        caption = key + " " + _("The cheapest plan costs {total}.").format(total=total)
        shown = [one.id for one in SITUATIONS if one.holds(case)]
        yield Frame(caption, tiles, lines=lines, score=total, situations=shown)
