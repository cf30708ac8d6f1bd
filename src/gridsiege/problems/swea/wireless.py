"""SWEA 5644: two people walk among wireless chargers, and choose them for the most charge."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import product
from math import hypot
from operator import add
from random import Random
from typing import Any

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
    Records,
    Row,
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.situation import events_in

MAP = range(1, 11)
STAY = 0
STEPS = (0, 0), (0, -1), (1, 0), (0, 1), (-1, 0)
STARTS = (1, 1), (10, 10)

USERS = Piece(N_("user A"), "A", "circle", "blue"), Piece(N_("user B"), "B", "diamond", "red")
CHARGER = Piece(N_("charger"), "#", "square", "yellow")
COVERED = (
    None,
    Piece(N_("in reach of one charger"), ":", colour="green"),
    Piece(N_("in reach of several"), "~", colour="purple"),
)

Point = tuple[int, int]
"""X and Y: the column comes first."""
Chargers = list[int]
"""The numbers of those that reach one user."""
Choice = tuple[int | None, int | None]
"""The charger that each of the two uses, if any."""


def moved(point: Point, move: int) -> Point:
    return point[0] + STEPS[move][0], point[1] + STEPS[move][1]


def is_on_map(point: Point) -> bool:
    return point[0] in MAP and point[1] in MAP


def walk(start: Point, moves: Sequence[int]) -> list[Point]:
    points = [start]
    for move in moves:
        points.append(moved(points[-1], move))
    return points


def walks(case: Case) -> tuple[list[Point], list[Point]]:
    return walk(STARTS[0], case.moves_a), walk(STARTS[1], case.moves_b)


def in_reach(case: Case, point: Point, distance: Callable[[int, int], float] = add) -> list[int]:
    return [
        number
        for number, (x, y, reach, _power) in enumerate(case.chargers)
        if distance(abs(x - point[0]), abs(y - point[1])) <= reach
    ]


def charge(case: Case, choice: Choice) -> int:
    """Two who share a charger get half each, so it counts once."""
    return sum([case.chargers[number].power for number in set(choice) if number is not None])


def choices(a: Chargers, b: Chargers) -> Iterator[Choice]:
    none: Sequence[int | None] = (None,)
    return product(a or none, b or none)


def best_choice(case: Case, a: Chargers, b: Chargers) -> Choice:
    return max(choices(a, b), key=lambda choice: charge(case, choice))


def most_charge(case: Case, a: Chargers, b: Chargers) -> int:
    return charge(case, best_choice(case, a, b))


def total_charge(
    case: Case,
    gain: Callable[[Case, Chargers, Chargers], int] = most_charge,
    distance: Callable[[int, int], float] = add,
    seconds: slice = slice(None),
) -> int:
    """The arguments after the case are for mistakes."""
    return sum(
        gain(case, in_reach(case, a, distance), in_reach(case, b, distance))
        for a, b in list(zip(*walks(case), strict=True))[seconds]
    )


def each_in_full(case: Case, a: Chargers, b: Chargers) -> int:
    return most_charge(case, a, []) + most_charge(case, [], b)


def with_a_common_one(case: Case, a: Chargers, b: Chargers) -> int:
    """The most if a charger that reaches both must be used."""
    common = [number for number in a if number in b]
    return most_charge(case, common, a + b) if common else most_charge(case, a, b)


def events(case: Case, second: int, points: Sequence[Point]) -> Iterator[str]:
    """The situations that happen in one second."""
    a, b = (in_reach(case, point) for point in points)
    powers = {number: case.chargers[number].power for number in a + b}
    best = most_charge(case, a, b)

    def gives_way(mine: Chargers, theirs: Chargers) -> bool:
        strongest = max(map(powers.__getitem__, mine), default=0)
        return any(powers[n] == strongest and most_charge(case, [n], theirs) < best for n in mine)

    common = set(a) & set(b)
    is_contested = common and each_in_full(case, a, b) == 2 * max(map(powers.__getitem__, common))
    charging = [point for point, chargers in zip(points, (a, b), strict=True) if chargers]
    happens = {
        "only-one-to-share": a == b and len(a) == 1,
        "a-gives-way": gives_way(a, b),
        "b-gives-way": gives_way(b, a),
        "common-left-unused": with_a_common_one(case, a, b) < best,
        "both-could-give-way": is_contested and min(len(a), len(b)) > 1,
        "same-strongest": is_contested,
        "same-cell": a and points[0] == points[1],
        "equal-powers": len(set(powers.values())) < len(powers),
        "common-charger": common,
        "three-in-reach": max(len(a), len(b)) > 2,
        "several-in-reach": max(len(a), len(b)) > 1,
        "at-the-start": powers and second == 0,
        "last-second": powers and second == case.seconds,
        "only-a-in-reach": a and not b,
        "only-b-in-reach": b and not a,
        "on-a-charger": any((one.x, one.y) in points for one in case.chargers),
        "near-edge": any(MAP[0] in point for point in charging),
        "far-edge": any(MAP[-1] in point for point in charging),
    }
    return (id for id, does in happens.items() if does)


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    seconds = enumerate(zip(*walks(case), strict=True))
    return {id for second, points in seconds for id in events(case, second, points)}


event = events_in(all_events)


def reaches_off_map(case: Case) -> bool:
    return any(
        min(x, y) - reach < MAP[0] or max(x, y) + reach > MAP[-1]
        for x, y, reach, _power in case.chargers
    )


SITUATIONS = (
    event("only-one-to-share", N_("both users must share a charger, as neither reaches another")),
    event("a-gives-way", N_("the two get more if A leaves its strongest charger to B")),
    event("b-gives-way", N_("the two get more if B leaves its strongest charger to A")),
    event("common-left-unused", N_("a charger reaches both users, but the best is not to use it")),
    event("both-could-give-way", N_("both have the same strongest charger, and each has another")),
    event("same-strongest", N_("one charger is the strongest for both users")),
    event("equal-powers", N_("two chargers of the same power are in reach in one second")),
    event("common-charger", N_("one charger reaches both users in the same second")),
    event("same-cell", N_("both users charge in the same cell")),
    event("at-the-start", N_("a user can charge before the first move")),
    event("last-second", N_("a user can charge after the last move")),
    event("three-in-reach", N_("three or more chargers reach a user at once")),
    event("several-in-reach", N_("several chargers reach a user at once")),
    event("only-a-in-reach", N_("A can charge in a second in which B cannot")),
    event("only-b-in-reach", N_("B can charge in a second in which A cannot")),
    event("on-a-charger", N_("a user stands on a charger's own cell")),
    event("near-edge", N_("a user charges in row 1 or column 1")),
    event("far-edge", N_("a user charges in row 10 or column 10")),
    Situation("reach-off-map", N_("a charger's reach goes over the map's edge"), reaches_off_map),
)


def strongest_first(case: Case, chargers: Chargers) -> Chargers:
    return sorted(chargers, key=lambda number: -case.chargers[number].power)


def in_turn(
    case: Case, a: Chargers, b: Chargers, order: int, ties: int, second_avoids: bool
) -> int:
    """One user takes their strongest charger, and then the other. 1 and -1 are the two orders."""
    first, second = (strongest_first(case, chargers[::ties]) for chargers in (a, b)[::order])
    return most_charge(case, first[:1], second if second_avoids else second[:1])


def two_of_all(case: Case, a: Chargers, b: Chargers) -> int:
    return most_charge(case, a + b, a + b) if set(a) & set(b) else most_charge(case, a, b)


def told_apart_by_power(case: Case, a: Chargers, b: Chargers) -> int:
    return max(
        sum({case.chargers[number].power for number in choice if number is not None})
        for choice in choices(a, b)
    )


def by_lists_of_powers(case: Case, a: Chargers, b: Chargers) -> int:
    """If the two strongest are equal in power, one user takes the next on their list."""
    mine, theirs = (
        [*(case.chargers[n].power for n in strongest_first(case, chargers)), 0, 0]
        for chargers in (a, b)
    )
    return int(mine[0] + (max(mine[1], theirs[1]) if mine[0] == theirs[0] else theirs[0]))


def with_a_weaker_second(case: Case, a: Chargers, b: Chargers, ties: int) -> int:
    """If both want one charger, the other that is used must have less power."""
    mine, theirs = (strongest_first(case, chargers[::ties])[:1] for chargers in (a, b))
    if mine != theirs:
        return most_charge(case, mine, theirs)
    power = most_charge(case, mine, [])
    return most_charge(case, mine, [n for n in a + b if case.chargers[n].power < power])


def gaining(gain: Callable[..., int], **arguments: Any) -> Callable[[Case], int]:
    return partial(total_charge, gain=partial(gain, **arguments))


def meeting(*chargers: str) -> str:
    """A case in which A walks to (5, 5) and B to (7, 7), where they stay."""
    a, b = " 2 3" * 4 + " 0" * 12, " 4 1" * 3 + " 0" * 14
    return f"20 {len(chargers)} /{a} /{b} / " + " / ".join(chargers)


MISTAKES = (
    Mistake(
        "swaps-x-and-y",
        N_("X and Y swapped"),
        N_(
            "The chargers stand mirrored against the users' paths. X is the column and Y the row,"
            " so a charger is at map[Y][X], and moving up makes Y smaller."
        ),
        lambda case: total_charge(
            case.replace(chargers=[one._replace(x=one.y, y=one.x) for one in case.chargers])
        ),
        meeting("2 1 1 10"),
    ),
    Mistake(
        "misses-a-second",
        N_("The first or the last second is missed"),
        N_(
            "The users charge at the start and after each of the M moves, which is M + 1 times."
            " The program leaves out the first or the last of these."
        ),
        [partial(total_charge, seconds=part) for part in (slice(1, None), slice(-1))],
        meeting("1 1 1 10", "5 5 1 10"),
    ),
    Mistake(
        "shared-counts-twice",
        N_("A shared charger counts twice"),
        N_(
            "Both users get the full power of one charger. If they use the same one, each gets"
            " half, so it counts once, and another charger may then be the better choice."
        ),
        gaining(each_in_full),
        meeting("6 6 2 10"),
    ),
    Mistake(
        "chooses-greedily",
        N_("One user chooses first"),
        N_(
            "A user always takes their strongest charger, even where leaving it to the other"
            " gives more in all. Try every pair of a charger for A and one for B."
        ),
        [
            gaining(in_turn, order=order, ties=ties, second_avoids=avoids)
            for order, avoids in ((1, True), (-1, True), (1, False))
            for ties in (1, -1)
        ],
        [meeting("6 6 2 30", "5 5 1 10"), meeting("6 6 2 30", "7 7 1 10")],
    ),
    Mistake(
        "uses-charger-out-of-reach",
        N_("The two strongest chargers, whoever reaches them"),
        N_(
            "Where the users have a charger in common, the two strongest of all their chargers are"
            " added, even if only one user reaches both. Pair one of A's with one of B's."
        ),
        gaining(two_of_all),
        meeting("6 6 2 10", "5 5 1 30", "5 4 1 30"),
    ),
    Mistake(
        "common-charger-always-used",
        N_("A charger that reaches both is always used"),
        N_(
            "Each user may have a stronger charger of their own, and then nobody should use the"
            " common one. Try every pair of a charger for A and one for B."
        ),
        gaining(with_a_common_one),
        meeting("6 6 2 10", "5 5 1 30", "7 7 1 30"),
    ),
    Mistake(
        "same-power-same-charger",
        N_("Chargers told apart by power"),
        N_(
            "Two chargers of the same power are taken for one, and shared. Compare the chargers'"
            " numbers, not their powers."
        ),
        [
            gaining(told_apart_by_power),
            gaining(by_lists_of_powers),
            *(gaining(with_a_weaker_second, ties=ties) for ties in (1, -1)),
        ],
        [meeting("5 5 1 10", "7 7 1 10"), meeting("6 6 2 10", "5 7 2 10")],
    ),
    Mistake(
        "alone-gets-nothing",
        N_("No charge for a user alone"),
        N_(
            "In a second in which one user has no charger in reach, the other gets nothing either."
            " Often the loop over pairs does not run, because one of the two lists is empty."
        ),
        [
            gaining(lambda case, a, b: most_charge(case, a, b) if a and b else 0),
            gaining(lambda case, a, b: most_charge(case, a, b) if a else 0),
            gaining(lambda case, a, b: most_charge(case, a, b) if b else 0),
        ],
        meeting("1 1 1 10", "7 7 1 20", "10 10 1 30", "3 3 1 40"),
    ),
    Mistake(
        "wrong-reach",
        N_("Wrong reach"),
        N_(
            "A charger covers the wrong cells. It reaches a cell if the difference in X plus the"
            " difference in Y is at most C, and that includes C itself."
        ),
        [
            partial(total_charge, distance=distance)
            for distance in (lambda x, y: x + y + 1, lambda x, y: x + y - 1, max, hypot)
        ],
        meeting("3 7 3 10", "7 7 1 20"),
    ),
)


@cache
def moves_from(point: Point) -> dict[int, Point]:
    """The moves that stay on the map, and where they lead."""
    return {move: to for move in range(len(STEPS)) if is_on_map(to := moved(point, move))}


@cache
def moves_towards(point: Point, goal: Point) -> list[int]:
    gaps = {move: abs(x - goal[0]) + abs(y - goal[1]) for move, (x, y) in moves_from(point).items()}
    return [move for move, gap in gaps.items() if gap == min(gaps.values())]


def kept_on_map(point: Point, moves: Sequence[int]) -> Iterator[int]:
    for move in moves:
        move = move if move in moves_from(point) else STAY
        point = moves_from(point)[move]
        yield move


def stroll(rng: Random, point: Point, goal: Point, seconds: int) -> Iterator[int]:
    """Mostly towards the goal, then around it, and often away again before the end."""
    haste, leaving = rng.choice((0.2, 0.6, 0.9)), rng.choice((0.6, 0.6, 1)) * seconds
    elsewhere = rng.choice(MAP), rng.choice(MAP)
    for second in range(seconds):
        goal = goal if second < leaving else elsewhere
        options = moves_from(point)
        move = rng.choice(moves_towards(point, goal) if rng.random() < haste else list(options))
        point = options[move]
        yield move


class Wireless(Problem):
    name, title = "wireless", N_("Wireless Charging")
    judge = SWEA(5644, seconds=3)
    rules = (
        N_(
            "On a map of 10 by 10 cells, user A starts at (1, 1) and user B at (10, 10). Each makes"
            " M given moves, one a second. They may stand in the same cell."
        ),
        N_("A charger reaches the cells that are at most C steps away, along rows and columns."),
        N_(
            "At the start and after each move, each user may use one charger that reaches them, and"
            " gets its power P. If both use the same one, each gets half."
        ),
        N_("The answer is the most charge that the two can get together."),
    )
    format = (
        Line(seconds=Int(20, 100, "M"), count=Int(1, 8, "A")),
        Row("moves_a", "seconds", Int(0, 4)),
        Row("moves_b", "seconds", Int(0, 4)),
        Records(
            "chargers",
            "count",
            x=Int(1, 10, "X"),
            y=Int(1, 10, "Y"),
            reach=Int(1, 4, "C"),
            power=Int(10, 500, "P", step=2),
            unique=("x", "y"),
        ),
    )
    legend = (
        N_("The two lists are the moves of A and of B: 0 stay, 1 up, 2 right, 3 down, 4 left."),
        N_("A charger stands in column X and row Y, counted from 1 at the top left."),
    )
    promises = (N_("Neither user leaves the map."),)
    example = (
        "20 2 / 2 3 2 3 2 3 2 3 0 0 2 2 1 1 1 4 4 4 4 4 / 4 1 4 1 4 1 4 1 0 0 3 3 3 4 4 4 4 1 1 1"
        " / 5 6 2 60 / 7 5 2 20"
    )
    traps = {
        "only-at-the-start": "20 1 / 2" + " 0" * 19 + " / 0" + " 0" * 19 + " / 1 2 1 10",
        "only-at-the-end": "20 1 /" + " 0" * 20 + " /" + " 0" * 19 + " 4 / 8 10 1 10",
        "equal-powers": "20 2 /" + " 0" * 20 + " /" + " 0" * 20 + " / 1 1 1 10 / 10 10 1 10",
        "both-in-one-cell": "20 2 /" + " 2 3" * 5 + " 0" * 10 + " /" + " 4 1" * 4 + " 0" * 12
        + " / 6 6 1 30 / 6 5 1 10",
    }  # fmt: skip
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Charge")

    def solve(self, case: Case) -> int:
        """A choice has no effect on later seconds, so each second takes its own best."""
        return total_charge(case)

    def broken_promise(self, case: Case) -> str | None:
        for user, points in zip("AB", walks(case), strict=True):
            for number, point in enumerate(points):
                if not is_on_map(point):
                    cause = _("user {user} leaves the map with move {number}")
                    return cause.format(user=user, number=number)
        return None

    def mended(self, case: Case) -> Case:
        a, b = map(tuple, map(kept_on_map, STARTS, (case.moves_a, case.moves_b)))
        is_same = (a, b) == (case.moves_a, case.moves_b)
        return case if is_same else case.replace(moves_a=a, moves_b=b)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """The two must meet among chargers that overlap, some of them equally strong."""
        x, y = goal = rng.choice(MAP), rng.choice(MAP)
        spread = rng.choice((3, 6, 30))
        points = sorted(
            product(MAP, MAP), key=lambda p: abs(p[0] - x) + abs(p[1] - y) + spread * rng.random()
        )
        powers = range(10, rng.choice((14, 30, 500)) + 1, 2)
        chosen = rng.sample(points[: case.count], case.count)
        return case.replace(
            moves_a=list(stroll(rng, STARTS[0], goal, case.seconds)),
            moves_b=list(stroll(rng, STARTS[1], goal, case.seconds)),
            chargers=[(*point, rng.randint(1, 4), rng.choice(powers)) for point in chosen],
        )

    def steps(self, case: Case) -> Iterator[Frame]:
        floor = {
            (y, x): Tile(ground=COVERED[min(2, len(in_reach(case, (x, y))))])
            for x, y in product(MAP, MAP)
        }
        total = 0
        for second, points in enumerate(zip(*walks(case), strict=True)):
            choice = best_choice(case, in_reach(case, points[0]), in_reach(case, points[1]))
            tiles, lines = dict(floor), []
            total += (gain := charge(case, choice))
            standing = {(one.y, one.x): [CHARGER] for one in case.chargers}
            for number, one in enumerate(case.chargers):
                tile = floor[one.y, one.x]._replace(text=number + 1)
                tiles[one.y, one.x] = tile._replace(mark="chosen") if number in choice else tile
            for user, (x, y), used in zip(USERS, points, choice, strict=True):
                standing.setdefault((y, x), []).insert(0, user)
                if used is not None:
                    share = case.chargers[used].power // choice.count(used)
                    text = _("{user} gets {share} from charger {number}.")
                    lines.append(text.format(user=user.sign, share=share, number=used + 1))
                if len(near := in_reach(case, (x, y))) > 1:
                    text = _("Chargers that reach {user}, with their powers: {chargers}.")
                    listed = ", ".join(f"{n + 1} ({case.chargers[n].power})" for n in near)
                    lines.append(text.format(user=user.sign, chargers=listed))
            tiles |= {cell: tiles[cell]._replace(piece=all_) for cell, all_ in standing.items()}
            if gain:
                caption = _("Second {second}: together they get {gain}, for {total} so far.")
            else:
                caption = _("Second {second}: no charger reaches them, so it stays at {total}.")
            caption = caption.format(second=second, gain=gain, total=total)
            yield Frame(
                caption,
                tiles,
                (MAP, MAP),
                lines=lines,
                score=total,
                marks={"chosen": N_("in use")},
                situations=list(events(case, second, points)),
            )
