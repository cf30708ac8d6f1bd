"""SWEA 2383: send everyone down one of two narrow stairs, so that the last is down soonest."""

from collections.abc import Iterator, Sequence
from random import Random

from gridsiege.base.language import N_, _
from gridsiege.spec import SWEA, Case, Frame, Grid, Int, Line, Piece, Problem, Size, Tile

PERSON, LENGTHS = 1, range(2, 11)
AT_ONCE = 3
NAMES = "ABCDEFGHIJ"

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
        "latest-finish": " / ".join(
            ["10 / 10 10" + " 0" * 8, *["0 " * 9 + "0"] * 7, *["0 " * 5 + "1 1 1 1 1"] * 2]
        ),
    }
    score_label = N_("People down")

    def solve(self, case: Case) -> int:
        return best_plan(*places(case))[0]

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Nobody queues unless four or more take one stair, so crowds gather around one."""
        cells = [(row, column) for row in range(case.side) for column in range(case.side)]
        rng.shuffle(cells)
        first, second, *seats = cells
        if rng.random() < 0.5:
            seats.sort(key=lambda seat: distance(seat, first) + 3 * rng.random())
        count = rng.randint(8 if size is Size.HEAVY else rng.choice((1, 4, 7)), 10)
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
        for stair, length in stairs.items():
            queue = {name: arrival for arrival, name, _seat, goal in trips if goal == stair}
            down |= zip(queue, finishes(list(queue.values()), length), strict=True)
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
                    (waiting if minute < down[name] - stairs[stair] else descending)[stair] += name
            text = _("Stair {cell}: waiting {waiting}, going down {descending}")
            lines = [
                text.format(
                    cell=one, waiting=waiting[one] or "-", descending=descending[one] or "-"
                )
                for one in stairs
            ]
            if minute == last:
                caption = _("Minute {minute}: everyone is down. No choice of stairs is quicker.")
            else:
                caption = _("Minute {minute}, with the best choice of stairs.")
            score = sum(time <= minute for time in down.values())
            size = case.side, case.side
            yield Frame(caption.format(minute=minute), tiles, size, arrows, (), lines, score)
