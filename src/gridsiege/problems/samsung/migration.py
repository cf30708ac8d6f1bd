"""BOJ 16234: neighbouring countries open their borders and even out their people, day after day."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, cycle, islice, product
from operator import floordiv, truediv
from random import Random
from typing import Any, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import Cell, beside, cells_of
from gridsiege.problems.common.mazes import grid_of, winding_path, written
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
from gridsiege.spec.situation import changes_to, events_in

MOST_SIDE, MOST_PEOPLE, MOST_DAYS = 50, 100, 2000
DEEP_UNION = 900
"""A recursive search of more countries nears Python's usual limit of 1,000 calls."""
LONG_RUN = 100

UNION_GROUNDS = (
    Piece(N_("union"), ":", colour="blue"),
    Piece(N_("union"), "~", colour="green"),
    Piece(N_("union"), "=", colour="yellow"),
    Piece(N_("union"), "'", colour="purple"),
)

People = dict[Cell, float]
"""By the rules they are whole numbers."""
Union = list[Cell]


class Day(NamedTuple):
    """A day on which people move."""

    unions: list[Union]
    before: People
    after: People


def union_of(
    start: Cell,
    people: People,
    least: int,
    most: int,
    neighbours: Callable[[Cell], Iterable[Cell]] = beside,
) -> Union:
    """The countries that open borders join to this one."""
    union, seen = [start], {start}
    for cell in union:
        for near in neighbours(cell):
            if (
                near in people
                and near not in seen
                and least <= abs(people[cell] - people[near]) <= most
            ):
                seen.add(near)
                union.append(near)
    return union


def days(
    case: Case,
    divide: Callable[[float, int], float] = floordiv,
    grouped: Callable[[list[Union]], list[Union]] = lambda unions: unions,
) -> Iterator[Day]:
    """The arguments are for mistakes."""
    people: People = cells_of(case.people)
    restless = list(people)
    while True:
        unions, seen = [], set[Cell]()
        for cell in restless:
            if cell not in seen and (union := union_of(cell, people, case.least, case.most))[1:]:
                unions.append(union)
                seen.update(union)
        if not unions:
            return
        before, people = people, people.copy()
        for union in grouped(unions):
            people.update(
                dict.fromkeys(union, divide(sum(map(before.__getitem__, union)), len(union)))
            )
        yield Day(unions, before, people)
        # A border between two countries that were in no union was shut, and neither has changed.
        # So each of tomorrow's unions has a member of one of today's.
        restless = sorted(seen)


def counted(run: Iterable[object]) -> int:
    """How many days it has. One more than the promise allows stands for any longer run."""
    return sum(1 for _day in islice(run, MOST_DAYS + 1))


@lru_cache(128)
def day_count(case: Case, **changed_rules: Any) -> int:
    return counted(days(case, **changed_rules))


def events(case: Case, day: Day) -> Iterator[str]:
    """The situations that happen in one day."""
    owners = {cell: number for number, union in enumerate(day.unions) for cell in union}
    yield from ["two-unions"] * (len(day.unions) > 1)
    for union in day.unions:
        yield from ["huge-union"] * (len(union) > DEEP_UNION)
        yield from ["nobody-lives"] * any(0 in (day.before[one], day.after[one]) for one in union)
        yield from ["one-stays-alike"] * any(day.before[one] == day.after[one] for one in union)
        onwards = union_of(
            min(union), day.before, case.least, case.most, lambda cell: beside(cell)[1:3]
        )
        yield from ["turns-back"] * (len(onwards) < len(union))
    for cell, owner in owners.items():
        for near in filter(owners.__contains__, beside(cell)[1:3]):
            if not case.least <= abs(day.before[cell] - day.before[near]) <= case.most:
                yield "shut-inside" if owners[near] == owner else "unions-touch"


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    return {id for day in days(case) for id in events(case, day)}


def moving_at_once(case: Case, skips_members: bool) -> Iterator[None]:
    """Each union evens out as soon as a scan finds it, and may then be drawn into another."""
    people: People = cells_of(case.people)
    restless = set(people)
    while True:
        members = set[Cell]()
        for cell in filter(restless.__contains__, people):
            if skips_members and cell in members:
                continue
            if (union := union_of(cell, people, case.least, case.most))[1:]:
                people.update(dict.fromkeys(union, sum(people[one] for one in union) // len(union)))
                members.update(union)
                restless.update(union, *map(beside, union))
            else:
                restless.remove(cell)
        if not members:
            return
        yield None


def narrowed(case: Case, above_least: int, below_most: int) -> int:
    return day_count(case.replace(least=case.least + above_least, most=case.most - below_most))


AT_ONCE: Sequence[Callable[[Case], int]] = (
    lambda case: counted(moving_at_once(case, skips_members=True)),
    lambda case: counted(moving_at_once(case, skips_members=False)),
)
WRONG_ROUNDING = [
    partial(day_count, divide=divide)
    for divide in (
        truediv,
        lambda total, count: (2 * total + count) // (2 * count),
        lambda total, count: -(-total // count),
    )
]
"""Not at all, to the nearest, and up."""


def changed_by_any(id: str, text: str, solvers: Sequence[Callable[[Case], int]]) -> Situation:
    return Situation(
        id, text, lambda case: any(solve(case) != day_count(case) for solve in solvers)
    )


event, change = events_in(all_events), changes_to(day_count)

SITUATIONS = (
    change(
        "exactly-least",
        N_("a border with a difference of exactly L changes the answer"),
        partial(narrowed, above_least=1, below_most=0),
    ),
    change(
        "exactly-most",
        N_("a border with a difference of exactly R changes the answer"),
        partial(narrowed, above_least=0, below_most=1),
    ),
    changed_by_any(
        "new-numbers-too-soon",
        N_("using a union's new numbers on the same day would change the answer"),
        AT_ONCE,
    ),
    changed_by_any(
        "rounding", N_("dropping the fraction of a mean changes the answer"), WRONG_ROUNDING
    ),
    event("huge-union", N_("a union has more than 900 countries")),
    Situation(
        "long-run", N_("people move on more than 100 days"), lambda case: day_count(case) > LONG_RUN
    ),
    event("unions-touch", N_("two unions lie side by side on one day")),
    event("two-unions", N_("several unions form on one day")),
    event("shut-inside", N_("two neighbours are in one union though their own border is shut")),
    event(
        "turns-back",
        N_("a union cannot be covered from its first country by going only right and down"),
    ),
    event("nobody-lives", N_("a country in a union has 0 people, before or after the move")),
    event("one-stays-alike", N_("a country in a union has the union's mean already")),
    Situation(
        "several-days", N_("people move on more than one day"), lambda case: day_count(case) > 1
    ),
)

MISTAKES = (
    Mistake(
        "moves-too-soon",
        N_("New numbers are compared on the same day"),
        N_(
            "A union that has evened out is drawn into another on the same day. All borders open"
            " by the morning's numbers, so find every union first, or keep one visited array for"
            " the whole day."
        ),
        AT_ONCE,
        "2 2 2 / 1 0 / 3 0",
    ),
    Mistake(
        "range-end-left-out",
        N_("L or R is left out of the range"),
        N_(
            "A border also opens when the difference is exactly L or exactly R. Compare with <="
            " at both ends."
        ),
        [
            partial(narrowed, above_least=low, below_most=high)
            for low, high in ((1, 0), (0, 1), (1, 1))
        ],
        "2 25 25 / 0 0 / 25 0",
    ),
    Mistake(
        "counts-the-still-day",
        N_("The last, still day is counted"),
        N_(
            "The answer is 1 too high. Count a day only after you have seen that a border opened"
            " on it."
        ),
        lambda case: day_count(case) + 1,
        "1 1 1 / 0",
    ),
    Mistake(
        "counts-unions",
        N_("Unions are counted, not days"),
        N_(
            "All unions of one day move together, and count once. Add to the answer after the"
            " scan of the whole grid, not inside it."
        ),
        lambda case: sum(len(day.unions) for day in days(case)),
        "2 1 1 / 0 0 / 1 1",
    ),
    Mistake(
        "one-mean-for-all",
        N_("All unions of a day share one mean"),
        N_(
            "Every country with an open border gets the same number. Each union has a mean of its"
            " own, so keep the sum and the members apart for each."
        ),
        partial(day_count, grouped=lambda unions: [list(chain(*unions))]),
        "2 2 11 / 12 0 / 11 0",
    ),
    Mistake(
        "mean-not-rounded-down",
        N_("The mean is not rounded down"),
        N_(
            "Each country gets the union's total divided by its size, with the fraction dropped."
            " Use integer division, which in Python is //."
        ),
        WRONG_ROUNDING,
        "2 2 3 / 1 2 / 0 5",
    ),
)


def travelling_union(side: int) -> str:
    """One pair evens out each day, which opens the next border along a winding path."""
    path = winding_path(side)
    people = {cell: 4 if number % 2 else 1 for number, cell in enumerate(path)} | {path[0]: 2}
    return written([side, 2, 2], *grid_of(side, side, people, MOST_PEOPLE))


def one_union() -> str:
    people = {cell: sum(cell) % 2 for cell in product(range(MOST_SIDE), range(MOST_SIDE))}
    return written([MOST_SIDE, 1, MOST_PEOPLE], *grid_of(MOST_SIDE, MOST_SIDE, people))


class Migration(Problem):
    name, title = "migration", N_("Migration")
    judge = BOJ(16234, seconds=2)
    rules = (
        N_("Each of N by N cells is a country, with some number of people."),
        N_(
            "Each day, all borders open at once where two neighbours differ by at least L and at"
            " most R people."
        ),
        N_(
            "Countries that open borders join are a union. Each of them gets the union's mean,"
            " rounded down, and the borders shut again."
        ),
        N_("The answer is the number of days on which people move, until no border opens."),
    )
    format = (
        Line(
            side=Int(1, MOST_SIDE, "N"),
            least=Int(1, MOST_PEOPLE, "L"),
            most=Int("least", MOST_PEOPLE, "R"),
        ),
        Grid("people", "side", "side", Int(0, MOST_PEOPLE)),
    )
    promises = (N_("People move on 2,000 days at most."),)
    example = "3 3 6 / 2 6 20 / 14 9 16 / 10 30 25"
    traps = {
        "one-country": "1 1 100 / 50",
        "widest-difference": "2 100 100 / 0 100 / 100 0",
        "travelling-union": travelling_union(4),
        "long-run": travelling_union(15),
        "longest-run": travelling_union(MOST_SIDE),
        "one-union": one_union(),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Days")

    def solve(self, case: Case) -> int:
        return day_count(case)

    def broken_promise(self, case: Case) -> str | None:
        return _("people move on more than 2,000 days") if day_count(case) > MOST_DAYS else None

    def smaller_cases(self, case: Case) -> Iterator[Case]:
        """Only differences matter, so all numbers can go down together, or be halved."""
        lowest = min(map(min, case.people))
        yield case.replace(people=[[one - lowest for one in row] for row in case.people])
        halved = [[one // 2 for one in row] for row in case.people]
        yield case.replace(least=(case.least + 1) // 2, most=(case.most + 1) // 2, people=halved)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """With about a third of the borders open, unions stay apart and set each other off."""
        side, top = max(case.side, rng.randint(2, 4)), rng.choice((6, 10, 20, 40, MOST_PEOPLE))
        least = rng.randint(1, max(1, top // rng.choice((2, 5, 10))))
        most = min(MOST_PEOPLE, least + rng.randint(0, top // rng.choice((2, 3, 4))))
        lowest = rng.choice((0, rng.randint(0, MOST_PEOPLE - top)))
        people = [rng.choices(range(lowest, lowest + top + 1), k=side) for _row in range(side)]
        return case.replace(least=least, most=most, people=people)

    def steps(self, case: Case) -> Iterator[Frame]:
        def frame(
            caption: str, people: People, unions: Sequence[Union] = (), happened: Iterable[str] = ()
        ) -> Frame:
            tiles = {cell: Tile(int(count)) for cell, count in people.items()}
            for union, ground in zip(unions, cycle(UNION_GROUNDS)):
                tiles |= {cell: Tile(int(people[cell]), ground=ground) for cell in union}
            return Frame(
                caption, tiles, (case.side, case.side), score=number, situations=sorted(happened)
            )

        number, people = 0, cells_of(case.people)
        for number, day in enumerate(days(case), 1):
            caption = _(
                "Day {day}: borders open at differences from {least} to {most}. Unions: {count}."
            )
            caption = caption.format(
                day=number, least=case.least, most=case.most, count=len(day.unions)
            )
            yield frame(caption, day.before, day.unions, set(events(case, day)))
            yield frame(_("Each union evens out, rounding down."), people := day.after, day.unions)
        yield frame(
            _("No border opens. Days on which people moved: {count}.").format(count=number), people
        )
