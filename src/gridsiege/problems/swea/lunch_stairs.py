"""SWEA 2383: send everyone down one of two narrow stairs, so that the last is down soonest."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise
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
from gridsiege.spec.situation import needs_of

PERSON, LENGTHS = 1, range(2, 11)
AT_ONCE = 3
NAMES = "ABCDEFGHIJ"
EVERYONE = -1
"""As a set of people, with a bit for each."""

WALKER = Piece(N_("person"), "@", "circle", "blue")
STAIR = Piece(N_("stair and its length"), "#", "square", "yellow")

Cell = tuple[int, int]


def places(case: Case) -> tuple[list[Cell], dict[Cell, int]]:
    """The people, and the two stairs with their lengths."""
    cells = {(r, c): value for r, row in enumerate(case.room) for c, value in enumerate(row)}
    people = [cell for cell, value in cells.items() if value == PERSON]
    return people, {cell: value for cell, value in cells.items() if value in LENGTHS}


def distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def finishes(arrivals: Sequence[int], length: int) -> list[int]:
    """When each is down, in order of arrival. All take equally long, so no other order is better,
    and each gets the place of the one who is three ahead."""
    down = [0] * AT_ONCE
    for arrival in sorted(arrivals):
        down.append(max(arrival + 1, down[-AT_ONCE]) + length)
    return down[AT_ONCE:]


def best_plan(people: list[Cell], stairs: dict[Cell, int]) -> tuple[int, tuple[Cell, ...]]:
    """The least time, and the stair that each person takes for it."""
    best: tuple[int, tuple[Cell, ...]] | None = None
    arrivals: dict[Cell, list[int]] = {stair: [] for stair in stairs}

    def choose(plan: tuple[Cell, ...], time: int) -> None:
        nonlocal best
        if best and time >= best[0]:  # one more person never makes a stair finish sooner
            return
        if len(plan) == len(people):
            best = time, plan
            return
        person = people[len(plan)]
        for stair in sorted(stairs, key=lambda one: distance(person, one) + stairs[one]):
            arrivals[stair].append(distance(person, stair))
            choose((*plan, stair), max(time, finishes(arrivals[stair], stairs[stair])[-1]))
            arrivals[stair].pop()

    choose((), 0)
    assert best
    return best


def walked(start: Cell, goal: Cell, minutes: int) -> Cell:
    down = max(-minutes, min(minutes, goal[0] - start[0]))
    left = minutes - abs(down)
    return start[0] + down, start[1] + max(-left, min(left, goal[1] - start[1]))


class Stair(NamedTuple):
    """Its length, and each person's walk to it, with the people taken row by row."""

    length: int
    walks: tuple[int, ...]

    def arrivals(self, users: int) -> list[int]:
        """`users` has a bit for each person."""
        return [walk for person, walk in enumerate(self.walks) if users >> person & 1]


Start = Callable[[int, int], int]
"""The minute of stepping on a stair, from that of arriving and that in which a place is free."""


@lru_cache(128)
def stairs_of(case: Case) -> list[Stair]:
    people, stairs = places(case)
    return [Stair(stairs[at], tuple(distance(one, at) for one in people)) for at in stairs]


def head_count(case: Case) -> int:
    return len(stairs_of(case)[0].walks)


def times_of_plans(
    case: Case,
    start: Start = lambda arrival, free: max(arrival + 1, free),
    at_once: int = AT_ONCE,
    is_sorted: bool = True,
) -> list[int]:
    """The time of every plan. The bits of its index are the users of the first stair.
    The other arguments are for mistakes."""
    times = []
    for length, walks in stairs_of(case):
        # For each group of users: when the last few of them are down, and when all are.
        downs, ends = {0: (0,) * at_once}, [0] * 2 ** len(walks)
        for person in sorted(range(len(walks)), key=lambda one: walks[one] if is_sorted else one):
            for users, down in list(downs.items()):
                end, more = start(walks[person], down[0]) + length, users | 1 << person
                downs[more], ends[more] = (*down[1:], end), max(end, ends[users])
        times.append(ends)
    return list(map(max, times[0], reversed(times[1])))


@lru_cache(128)
def best_plans(case: Case) -> tuple[int, list[int]]:
    """The least time, and the users of the first stair in each plan that takes no longer."""
    least = min(times := times_of_plans(case))
    return least, [users for users, time in enumerate(times) if time == least]


def groups_of(case: Case, users: int) -> list[tuple[list[int], int]]:
    """The arrivals at each stair and its length, if the first has these users."""
    first, second = stairs_of(case)
    return [(first.arrivals(users), first.length), (second.arrivals(~users), second.length)]


def events(arrivals: Sequence[int], length: int) -> Iterator[tuple[int, str]]:
    """The situations that happen at one stair, each with its minute."""
    queue = sorted(arrivals)
    for arrival, free in zip(queue[AT_ONCE:], finishes(queue, length), strict=False):
        yield arrival, "four-on-one-stair"
        yield from [(arrival + 1, "someone-waits")] * (free > arrival + 1)
        yield from [(free, "frees-on-arrival")] * (free == arrival)
        yield from [(free, "takes-a-freed-place")] * (free > arrival)
    yield from ((one, "arrive-together") for one, other in pairwise(queue) if one == other)


need = needs_of(lambda case: best_plans(case)[1])


def happens(id: str, case: Case, users: int) -> bool:
    return any(one[1] == id for group in groups_of(case, users) for one in events(*group))


def event(id: str, text: str) -> Situation:
    return need(id, text, partial(happens, id))


def fills(stair: int, case: Case, users: int) -> bool:
    """Whether someone reaches this stair, 0 or 1, while it is full."""
    return any(id == "takes-a-freed-place" for _at, id in events(*groups_of(case, users)[stair]))


def uses_both(case: Case, users: int) -> bool:
    return 0 < users.bit_count() < head_count(case)


def nearest(case: Case, adds_length: bool = False, first_wins_a_tie: bool = False) -> int:
    """The users of the first stair, if each person chooses alone."""
    first, second = stairs_of(case)
    handicap = adds_length * (first.length - second.length) - first_wins_a_tie
    pairs = enumerate(zip(first.walks, second.walks, strict=True))
    return sum(1 << person for person, (one, other) in pairs if one + handicap < other)


def is_not_all_nearer(case: Case, users: int) -> bool:
    return not users == nearest(case) == nearest(case, first_wins_a_tie=True)


def without_a_limit(case: Case) -> int:
    first, second = stairs_of(case)
    pairs = zip(first.walks, second.walks, strict=True)
    return 1 + max(min(one + first.length, other + second.length) for one, other in pairs)


def quickest_stair_fills(case: Case) -> bool:
    plans = (nearest(case, True, first_wins_a_tie) for first_wins_a_tie in (False, True))
    return any(happens("takes-a-freed-place", case, users) for users in plans)


def lengths(case: Case) -> set[int]:
    return {stair.length for stair in stairs_of(case)}


SITUATIONS = (
    # This is for a starting value or a clock that is too small.
    Situation(
        "above-n-squared",
        N_("even the best plan takes more than N*N minutes"),
        lambda case: best_plans(case)[0] > case.side**2,
    ),
    Situation(
        "frees-on-arrival",
        N_("some best plan has a person reach a stair just as the one three ahead is down"),
        lambda case: any(happens("frees-on-arrival", case, users) for users in best_plans(case)[1]),
    ),
    event("someone-waits", N_("every best plan makes someone wait for a full stair")),
    event(
        "takes-a-freed-place",
        N_("every best plan has someone reach a full stair and step on as another is down"),
    ),
    Situation(
        "limit-costs-time",
        N_("everyone would be down sooner without the limit of three on a stair"),
        lambda case: without_a_limit(case) < best_plans(case)[0],
    ),
    need(
        "one-stair",
        N_("every best plan leaves a stair unused"),
        lambda case, users: not uses_both(case, users),
    ),
    need(
        "not-the-nearer-stair",
        N_("someone must take a stair that is no nearer than the other"),
        is_not_all_nearer,
    ),
    need(
        "first-stair-fills",
        N_("every best plan has someone find the first stair full, counting row by row"),
        partial(fills, 0),
    ),
    need(
        "second-stair-fills",
        N_("every best plan has someone find the second stair full, counting row by row"),
        partial(fills, 1),
    ),
    event(
        "arrive-together", N_("every best plan brings two people to one stair in the same minute")
    ),
    event("four-on-one-stair", N_("every best plan sends four or more people down one stair")),
    Situation(
        "quickest-stair-fills",
        N_("someone would find a stair full if each took the stair that is quickest for them"),
        quickest_stair_fills,
    ),
    Situation(
        "a-stair-can-fill",
        N_("some choice of stairs has someone find a stair full"),
        # More people on a stair never make anyone step on sooner.
        lambda case: fills(0, case, EVERYONE) or fills(1, case, ~EVERYONE),
    ),
    need("both-stairs", N_("every best plan uses both stairs"), uses_both),
    Situation(
        "shortest-stair",
        N_("a stair has the least length, 2"),
        lambda case: LENGTHS[0] in lengths(case),
    ),
    Situation(
        "longest-stair",
        N_("a stair has the greatest length, 10"),
        lambda case: LENGTHS[-1] in lengths(case),
    ),
    Situation(
        "lengths-differ", N_("the two stairs differ in length"), lambda case: len(lengths(case)) > 1
    ),
)


def stepping_on(start: Start) -> Callable[[Case], int]:
    return lambda case: min(times_of_plans(case, start))


def with_room_for(at_once: int, case: Case) -> int:
    return min(times_of_plans(case, at_once=at_once))


def each_choosing_alone(adds_length: bool, first_wins_a_tie: bool, case: Case) -> int:
    groups = groups_of(case, nearest(case, adds_length, first_wins_a_tie))
    return max(time for group in groups for time in finishes(*group))


def trying_only(plans: slice, case: Case) -> int | None:
    return min(times_of_plans(case)[plans], default=None)


MISTAKES = (
    Mistake(
        "minute-left-out",
        N_("The minute at the stair is left out"),
        N_(
            "Some or all people are down one minute too soon. Everyone steps on a minute after"
            " arriving at the earliest, even if a place comes free just as they arrive."
        ),
        [
            lambda case: best_plans(case)[0] - 1,
            stepping_on(lambda arrival, free: free if arrival <= free else arrival + 1),
            stepping_on(lambda arrival, free: max(arrival, free) if free else arrival + 1),
        ],
        "4 / 1 0 0 1 / 0 1 0 2 / 0 1 0 0 / 0 0 2 0",
    ),
    Mistake(
        "extra-minute",
        N_("One minute too many"),
        N_(
            "Some or all people take a minute longer than the rules say. Whoever has queued steps"
            " on in the very minute in which another is down. Often the minute at the stair is"
            " waited again, or the clock ticks once more at the end."
        ),
        [
            stepping_on(lambda arrival, free: max(arrival, free) + 1),
            stepping_on(lambda arrival, free: (arrival if arrival + 1 >= free else free) + 1),
            lambda case: best_plans(case)[0] + 1,
        ],
        "4 / 0 1 0 0 / 1 2 1 0 / 0 1 0 0 / 0 0 0 3",
    ),
    Mistake(
        "wrong-capacity",
        N_("A stair does not hold three"),
        N_(
            "More or fewer than three people go down a stair at once. The fourth to arrive waits"
            " for the first to be down, the fifth for the second, and so on."
        ),
        [without_a_limit, *(partial(with_room_for, people) for people in (4, 2, 1))],
        ["4 / 0 0 0 0 / 0 2 0 0 / 1 1 1 0 / 0 1 0 3", "4 / 0 0 0 0 / 1 2 1 1 / 0 0 0 0 / 0 0 0 3"],
    ),
    Mistake(
        "nearest-stair",
        N_("Everyone takes their own best stair"),
        N_(
            "Each person takes the stair that is nearer, or quicker for them alone. A long stair"
            " or a queue can make the other one better, so try every way to share out the people."
        ),
        [
            partial(each_choosing_alone, adds_length, first_wins_a_tie)
            for adds_length in (False, True)
            for first_wins_a_tie in (False, True)
        ],
        ["4 / 2 3 0 0 / 0 0 0 0 / 0 0 1 1 / 0 0 1 1", "4 / 1 1 3 2 / 1 0 1 0 / 0 0 0 0 / 0 0 0 0"],
    ),
    Mistake(
        "queue-not-sorted",
        N_("The queue is not in order of arrival"),
        N_(
            "People get their places on a stair in the order of the input. Sort each stair's"
            " people by the time at which they reach it."
        ),
        lambda case: min(times_of_plans(case, is_sorted=False)),
        "4 / 0 0 1 0 / 0 2 1 0 / 0 0 1 0 / 0 1 0 4",
    ),
    Mistake(
        "never-one-stair",
        N_("A stair is never left unused"),
        N_(
            "A plan that sends everyone down the same stair is left out, and it can be the best."
            " Often the subsets skip the empty one or the full one."
        ),
        [partial(trying_only, plans) for plans in (slice(1, -1), slice(1, None), slice(-1))],
        ["4 / 1 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 2 2", "4 / 1 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 4 2"],
    ),
)


def sentences(news: Iterable[tuple[str, list[str]]]) -> list[str]:
    """Each text that is true of someone, with their names in it."""
    return [_(text).format(people=", ".join(names)) for text, names in news if names]


class LunchStairs(Problem):
    name, title = "lunch-stairs", N_("Lunch Time")
    judge = SWEA(2383, seconds=3)
    rules = (
        N_("People sit in a room of N by N cells. Each takes one of its two stairs down to lunch."),
        N_("The walk to a stair takes a minute for each row and each column between the two."),
        N_(
            "A person may step on the stair one minute after reaching it. Going down then takes as"
            " many minutes as the stair is long."
        ),
        N_(
            "A stair holds three people. Whoever has to wait steps on in the very minute in which"
            " another is down."
        ),
        N_("The answer is the least time in which everyone can be down."),
    )
    format = (
        Line(side=Int(4, 10, "N")),
        Grid("room", "side", "side", Int(0, 10), counts={PERSON: Int(1, 10), LENGTHS: 2}),
    )
    legend = (N_("0 is an empty cell, 1 a person, and 2 to 10 a stair of that length."),)
    example = "4 / 0 1 0 0 / 1 2 1 0 / 0 1 0 1 / 0 0 0 4"
    traps = {
        "one-person": "4 / 1 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 10 2",
        "the-far-stair-is-quicker": "4 / 1 10 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 2",
        "three-waves": "4 / 1 1 1 0 / 1 2 1 1 / 1 1 1 0 / 0 1 0 10",
        "equal-stairs": "4 / 10 1 1 0 / 1 1 1 1 / 1 1 1 1 / 0 0 0 10",
        "a-place-frees-on-arrival": "4 / 1 2 1 0 / 0 1 0 0 / 0 1 0 0 / 0 1 0 10",
        "two-long-waves": "6 / 10 10 0 0 0 0" + " / 0 0 0 0 0 0" * 2 + " / 0 0 0 1 1 1" * 3,
        "latest-finish": " / ".join(
            ["10 / 10 10" + " 0" * 8, *["0 " * 9 + "0"] * 7, *["0 " * 5 + "1 1 1 1 1"] * 2]
        ),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Minutes")

    def solve(self, case: Case) -> int:
        return best_plan(*places(case))[0]

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Nobody queues unless four or more take one stair, so crowds gather around one."""
        cells = [(row, column) for row in range(case.side) for column in range(case.side)]
        rng.shuffle(cells)
        first, second, *seats = cells
        if rng.random() < 0.5:
            seats.sort(key=lambda seat: distance(seat, first) + 3 * rng.random())
        fewest, most = (8, 10) if size is Size.HEAVY else rng.choice(((1, 4), (3, 7), (6, 10)))
        count = rng.randint(fewest, most)
        room = dict.fromkeys(seats[:count], PERSON)
        room |= {stair: rng.choice(LENGTHS[: rng.choice((3, 9))]) for stair in (first, second)}
        side = range(case.side)
        return case.replace(room=[[room.get((row, column), 0) for column in side] for row in side])

    def steps(self, case: Case) -> Iterator[Frame]:
        people, stairs = places(case)
        last, plan = best_plan(people, stairs)
        trips = sorted(
            (distance(seat, stair), name, seat, stair)
            for name, seat, stair in zip(NAMES, people, plan, strict=False)
        )
        down: dict[str, int] = {}
        happened: list[tuple[int, str]] = []
        for stair, length in stairs.items():
            queue = {name: arrival for arrival, name, _seat, goal in trips if goal == stair}
            down |= zip(queue, finishes(list(queue.values()), length), strict=True)
            happened += events(list(queue.values()), length)
        start = {name: down[name] - stairs[stair] for _arrival, name, _seat, stair in trips}
        first_minutes = {id: minute for minute, id in sorted(happened, reverse=True)}
        had = [one.id for one in SITUATIONS if one.holds(case)]
        for minute in range(last + 1):
            tiles = {stair: Tile(length, STAIR) for stair, length in stairs.items()}
            waiting, descending = dict.fromkeys(stairs, ""), dict.fromkeys(stairs, "")
            arrows = []
            for arrival, name, seat, stair in trips:
                if minute < arrival:
                    cell = walked(seat, stair, minute)
                    there = tiles.get(cell, Tile(piece=WALKER))
                    tiles[cell] = there._replace(text=f"{there.text}{name}")
                    arrows.append(list(dict.fromkeys([cell, (stair[0], cell[1]), stair])))
                elif minute < down[name]:
                    (waiting if minute < start[name] else descending)[stair] += name
            text = _("Stair {cell}: waiting {waiting}, going down {descending}")
            lines = [
                text.format(
                    cell=one, waiting=waiting[one] or "-", descending=descending[one] or "-"
                )
                for one in stairs
            ]
            news = [
                (
                    N_("Reaching a stair, where they wait a minute: {people}."),
                    [trip[1] for trip in trips if trip[0] == minute],
                ),
                (N_("Stepping on: {people}."), [name for name in down if start[name] == minute]),
                (
                    N_("Kept off a full stair: {people}."),
                    [trip[1] for trip in trips if trip[0] < minute < start[trip[1]]],
                ),
                (N_("Down: {people}."), [name for name in down if down[name] == minute]),
            ]
            told = sentences(news)
            if minute == last:
                caption = _("Minute {minute}: everyone is down. No choice of stairs is quicker.")
            elif minute:
                going = (
                    (N_("Still walking: {people}."), [t[1] for t in trips if minute < t[0]]),
                    (N_("Still going down: {people}."), sorted("".join(descending.values()))),
                )
                told = told or sentences(going)
                caption = " ".join([_("Minute {minute}."), *told])
            else:
                caption = _("Minute {minute}, with the best choice of stairs.")
                for stair in stairs:
                    if names := sorted(trip[1] for trip in trips if trip[3] == stair):
                        text = _("To the stair at {cell}: {people}.")
                        caption += " " + text.format(cell=stair, people=", ".join(names))
            caption, size = caption.format(minute=minute), (case.side, case.side)
            shown = [id for id in had if first_minutes.get(id, 0) == minute]
            yield Frame(caption, tiles, size, arrows, (), lines, minute, situations=shown)
