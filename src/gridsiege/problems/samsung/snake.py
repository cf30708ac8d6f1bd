"""BOJ 3190: a snake crawls over a board, and grows on apples, until it hits a wall or itself."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import accumulate, count, pairwise
from random import Random
from typing import Any, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import EAST, NORTH, SOUTH, STEPS, WEST, Cell, moved
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Index,
    Int,
    Line,
    Mistake,
    OneOf,
    Piece,
    Problem,
    Records,
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.situation import changes_to, events_in

START, MOST_RECORDS, LATEST_TURN = (1, 1), 100, 10_000
QUARTERS = {"D": 1, "L": -1}
"""How far each letter turns the snake clockwise."""
WALL_NAMES = {NORTH: "top", EAST: "right", SOUTH: "bottom", WEST: "left"}


class Second(NamedTuple):
    """One move of the head. Later seconds go on changing `body` and `apples`."""

    number: int
    way: Cell
    head: Cell
    body: deque[Cell]
    """From the tail on. In the last second it is as before the move."""
    apples: set[Cell]
    has_eaten: bool = False
    is_last: bool = False


def turned(way: Cell, letter: str | None) -> Cell:
    return STEPS[(STEPS.index(way) + QUARTERS[letter]) % 4] if letter else way


def is_inside(cell: Cell, side: int) -> bool:
    return 1 <= cell[0] <= side and 1 <= cell[1] <= side


def seconds(
    case: Case, tail_leaves_first: bool = False, apples_stay: bool = False
) -> Iterator[Second]:
    """The arguments are for mistakes."""
    body, way, turns = deque([START]), EAST, dict(case.turns)
    apples = {(row, column) for row, column in case.apples}
    for number in count(1):
        way = turned(way, turns.get(number - 1))
        head = moved(body[-1], way)
        is_bitten = head in body and not (tail_leaves_first and head == body[0])
        if is_bitten or not is_inside(head, case.side):
            yield Second(number, way, head, body, apples, is_last=True)
            return
        body.append(head)
        if not (has_eaten := head in apples):
            body.popleft()
        elif not apples_stay:
            apples.remove(head)
        yield Second(number, way, head, body, apples, has_eaten)


def end(case: Case, **changed_rules: Any) -> int:
    return sum(1 for _second in seconds(case, **changed_rules))


def with_events(case: Case) -> Iterator[tuple[Second, list[str]]]:
    """Each second, with the situations that happen in it."""
    turns, quarters = dict(case.turns), 0
    visited, eaten, tail, just_left = {START}, set[Cell](), START, None
    for second in seconds(case):
        head, found = second.head, list[str]()
        if letter := turns.get(second.number - 1):
            quarters += QUARTERS[letter]
            found += ["turns-left"] * (letter == "L") + ["more-lefts"] * (quarters < 0)
            found += ["full-circle"] * (abs(quarters) == 4)
            found += ["turns-twice"] * (second.number - 2 in turns)
        if not second.is_last:
            found += ["eats"] * second.has_eaten + ["cell-again"] * (head in visited)
            found += ["apple-cell-again"] * (head in eaten) + ["back-at-start"] * (head == START)
            found += ["behind-the-tail"] * (head == just_left) + ["last-line"] * (case.side in head)
        elif head in second.body:
            found += ["hits-itself"] + ["hits-its-tail"] * (head == tail)
        else:
            found += "hits-a-wall", f"{WALL_NAMES[second.way]}-wall"
        if second.is_last:
            found.append("outlives-turns" if second.number > max(turns) else "turns-left-over")
        yield second, found
        visited.add(head)
        eaten.update([head] * second.has_eaten)
        tail, just_left = second.body[0], None if second.has_eaten else tail


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    return {one for _second, found in with_events(case) for one in found}


def with_apples_swapped(case: Case) -> int:
    return end(case.replace(apples=tuple((column, row) for row, column in case.apples)))


event, change = events_in(all_events), changes_to(lru_cache(128)(end))

SITUATIONS = (
    event("hits-its-tail", N_("the head runs into the cell of the tail")),
    change(
        "apple-is-gone",
        N_("leaving eaten apples on the board would change the answer"),
        partial(end, apples_stay=True),
    ),
    event("behind-the-tail", N_("the head enters the cell that the tail left a second before")),
    event("hits-itself", N_("the snake runs into itself")),
    change(
        "row-and-column",
        N_("swapping each apple's row and column changes the answer"),
        with_apples_swapped,
    ),
    event("apple-cell-again", N_("the snake comes back to a cell where it has eaten an apple")),
    event("back-at-start", N_("the snake comes back to the cell where it started")),
    event("cell-again", N_("the snake enters a cell that it has left before")),
    event("top-wall", N_("the snake hits the top wall")),
    event("bottom-wall", N_("the snake hits the bottom wall")),
    event("left-wall", N_("the snake hits the left wall")),
    event("right-wall", N_("the snake hits the right wall")),
    event("hits-a-wall", N_("the snake hits a wall")),
    event("outlives-turns", N_("the game goes on after the last turn")),
    event("turns-left-over", N_("the game ends before the last turn is made")),
    event("more-lefts", N_("at some time the snake has turned left more often than right")),
    event("full-circle", N_("the snake's turns add up to a full circle")),
    event("turns-left", N_("the snake turns left")),
    event("turns-twice", N_("the snake turns in two seconds in a row")),
    event("eats", N_("the snake eats an apple")),
    event("last-line", N_("the snake enters the last row or column")),
    Situation(
        "turn-at-10000",
        N_("a turn is given for second 10,000"),
        lambda case: case.turns[-1].second == LATEST_TURN,
    ),
)


def with_turns_late(case: Case, delay: int) -> int:
    return end(case.replace(turns=[(second + delay, letter) for second, letter in case.turns]))


def with_waits(case: Case) -> int:
    times, letters = zip(*case.turns, strict=True)
    return end(case.replace(turns=list(zip(accumulate(times), letters, strict=True))))


MISTAKES = (
    Mistake(
        "tail-leaves-first",
        N_("The tail leaves before the head arrives"),
        N_(
            "The snake survives entering the cell of its tail. The head moves first, so look for"
            " a collision before you take the tail away."
        ),
        partial(end, tail_leaves_first=True),
        "2 / 3 / 1 2 / 2 1 / 2 2 / 3 / 1 D / 2 D / 3 D",
    ),
    Mistake(
        "apple-stays",
        N_("An eaten apple stays"),
        N_(
            "The snake grows again on a cell whose apple it has eaten. Remove an apple when it is"
            " eaten."
        ),
        partial(end, apples_stay=True),
        "2 / 2 / 1 2 / 2 1 / 5 / 1 D / 2 D / 3 D / 4 D / 5 D",
    ),
    Mistake(
        "turns-at-wrong-time",
        N_("Turns come at the wrong time"),
        N_(
            "The snake does not turn between seconds X and X + 1. X counts from the start of the"
            " game, and the turn follows that second's move."
        ),
        [partial(with_turns_late, delay=-1), partial(with_turns_late, delay=1), with_waits],
        "2 / 0 / 2 / 1 D / 2 D",
    ),
    Mistake(
        "stops-at-last-turn",
        N_("The game stops at the last turn"),
        N_(
            "The snake does not move on once the turns are used up. It goes straight until it"
            " hits something."
        ),
        [
            lambda case: min(end(case), case.turns[-1].second),
            lambda case: min(end(case), case.turns[-1].second + 1),
        ],
        "2 / 0 / 1 / 1 D",
    ),
    Mistake(
        "apples-misplaced",
        N_("Apples are on the wrong cells"),
        N_(
            "The apples lie with row and column swapped, or one cell off in both. The row comes"
            " first, and both count from 1."
        ),
        [
            with_apples_swapped,
            lambda case: end(case.replace(apples=[moved(one, (1, 1)) for one in case.apples])),
        ],
        "4 / 3 / 1 2 / 1 3 / 1 4 / 3 / 3 D / 4 D / 5 D",
    ),
    Mistake(
        "last-second-miscounted",
        N_("The time is one second off"),
        N_(
            "Every answer is one too small or too large. The second in which the snake crashes"
            " counts, and the first is 1."
        ),
        [lambda case: end(case) - 1, lambda case: end(case) + 1],
        "2 / 0 / 1 / 1 D",
    ),
)

APPLE, BODY = Piece(N_("apple"), "*", "circle", "red"), Piece(N_("body"), "o", colour="green")
HEAD = {
    way: Piece(N_("head"), sign, shape, "green")
    for way, sign, shape in zip(STEPS, "^>v<", ("up", "right", "down", "left"), strict=True)
}


def turns_of(ways: Sequence[Cell]) -> list[tuple[int, str]]:
    """The turns of a snake that goes these ways, a second each."""
    return [
        (second, letter)
        for second, (way, then) in enumerate(pairwise(ways), 1)
        for letter in QUARTERS
        if turned(way, letter) == then
    ]


def safe_walk(rng: Random, side: int, length: int) -> tuple[list[Cell], list[Cell]]:
    """The way of each second, and the apples that are eaten. It ends early if it is shut in."""
    appetite, restlessness = rng.choice((0.1, 0.3, 0.5, 0.9)), rng.choice((1, 2, 4)) / side
    ways, apples, body, visited = [EAST], list[Cell](), deque([START]), {START}
    for _second in range(length):
        body.append(head := moved(body[-1], ways[-1]))
        if head not in visited and len(apples) < MOST_RECORDS and rng.random() < appetite:
            apples.append(head)
        else:
            body.popleft()
        visited.add(head)
        choices = [turned(ways[-1], letter) for letter in rng.sample(list(QUARTERS), 2)]
        choices.insert(2 if rng.random() < restlessness else 0, ways[-1])
        safe = [
            way for way in choices if is_inside(cell := moved(head, way), side) and cell not in body
        ]
        if not safe:
            break
        ways.append(safe[0])
    return ways, apples


def laps(side: int, apples: int) -> str:
    """The longest game: the snake eats along the top row, and circles the board with every turn."""
    lines = [side, apples, *(f"1 {column}" for column in range(2, apples + 2)), MOST_RECORDS]
    lines += [f"{(side - 1) * turn} D" for turn in range(1, MOST_RECORDS + 1)]
    return " / ".join(map(str, lines))


class Snake(Problem):
    name, title = "snake", N_("Snake")
    judge = BOJ(3190, seconds=1, megabytes=128)
    rules = (
        N_(
            "A snake of length 1 starts on the top left cell of a walled board of N by N cells,"
            " heading right."
        ),
        N_(
            "Each second the head moves one cell on. The game ends if it hits a wall or the body,"
            " whose tail has not moved yet."
        ),
        N_(
            "An apple on that cell is eaten, and the tail stays. Otherwise the tail leaves its"
            " cell."
        ),
        N_("The answer is the second in which the game ends."),
    )
    format = (
        Line(side=Int(2, 100, "N")),
        Line(apple_count=Int(0, MOST_RECORDS, "K")),
        Records(
            "apples",
            "apple_count",
            row=Index("side", "R", first=1),
            column=Index("side", "C", first=1),
            unique=("row", "column"),
        ),
        Line(turn_count=Int(1, MOST_RECORDS, "L")),
        Records(
            "turns",
            "turn_count",
            second=Int(1, LATEST_TURN, "X"),
            letter=OneOf(*QUARTERS, letter="W"),
        ),
    )
    legend = (
        N_("An apple lies in row R and column C, counted from 1."),
        N_(
            "After second X of the game, the snake turns to its left if W is L, and to its right"
            " if W is D."
        ),
    )
    promises = (
        N_("No apple lies in row 1, column 1."),
        N_("Each X is larger than the one before."),
    )
    example = "4 / 2 / 1 3 / 3 2 / 3 / 2 D / 4 D / 5 L"
    traps = {
        "hits-its-tail": "2 / 3 / 1 2 / 2 2 / 2 1 / 3 / 1 D / 2 D / 3 D",
        "chases-its-tail": "2 / 2 / 1 2 / 2 2 / 7 / 1 D / 2 D / 3 D / 4 D / 5 D / 6 D / 7 D",
        "circles-left": "3 / 2 / 2 2 / 2 3 / 7 / 1 D / 2 L / 3 L / 4 L / 5 L / 6 L / 7 L",
        "turn-comes-too-late": "3 / 0 / 1 / 3 D",
        "turn-at-10000": "4 / 1 / 1 2 / 2 / 2 D / 10000 L",
        "longest-game": laps(100, apples=99),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Seconds")

    def solve(self, case: Case) -> int:
        return end(case)

    def broken_promise(self, case: Case) -> str | None:
        if START in case.apples:
            return _("an apple lies in row 1, column 1")
        if any(one.second >= later.second for one, later in pairwise(case.turns)):
            return _("an X is not larger than the one before")
        return None

    def mended(self, case: Case) -> Case:
        if not self.broken_promise(case):
            return case
        apples = [apple for apple in case.apples if apple != START]
        return case.replace(apples=apples, turns=sorted(dict(case.turns).items()))

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Noise runs into the first wall, so plan a walk. It often ends in a tight curl."""
        ways, apples = safe_walk(
            rng, case.side, rng.randint(1, case.side * rng.choice((1, 2, 3)) * size)
        )
        if rng.random() < 0.5:
            letter = rng.choice(list(QUARTERS))
            for _second in range(rng.randint(2, 5)):
                ways.append(turned(ways[-1], letter))
        turns = turns_of(ways)
        if not turns or rng.random() < 0.3:
            turns.append((len(ways) + rng.randint(0, 2 * case.side), rng.choice(list(QUARTERS))))
        apples = list(dict.fromkeys([*apples, *case.apples[: rng.choice((0, MOST_RECORDS))]]))
        return case.replace(apples=apples[:MOST_RECORDS], turns=turns[:MOST_RECORDS])

    def smaller_cases(self, case: Case) -> Iterator[Case]:
        """Take two rows, two columns or both together, or leave out a loop of the walk. Later
        turns then come sooner."""
        walk = [(second.way, second.head) for second in seconds(case)]

        def walking(ways: Sequence[Cell], apples: Sequence[Cell], side: int) -> Case:
            turns = turns_of(ways) or [(len(ways), "D")]
            return case.replace(side=side, apples=list(dict.fromkeys(apples)), turns=turns)

        for line in range(1, case.side):
            for axes in (0, 1), (0,), (1,):
                ways = [
                    way
                    for way, head in walk
                    if not any({head[n], head[n] - way[n]} == {line, line + 1} for n in axes)
                ]
                apples = [
                    (row - (0 in axes and row > line), column - (1 in axes and column > line))
                    for row, column in case.apples
                ]
                yield walking(ways, apples, case.side - (len(axes) - 1))
        ways, first_visits = [way for way, _head in walk], {START: 0}
        for done, (_way, head) in enumerate(walk, 1):
            if (first := first_visits.setdefault(head, done)) < done:
                yield walking(ways[:first] + ways[done:], case.apples, case.side)

    def steps(self, case: Case) -> Iterator[Frame]:
        def frame(caption: str, second: Second, happened: Sequence[str] = ()) -> Frame:
            tiles = dict.fromkeys(second.apples, Tile(piece=APPLE))
            tiles |= dict.fromkeys(second.body, Tile(piece=BODY))
            tiles[second.body[-1]] = Tile(piece=HEAD[second.way])
            if second.is_last:
                tiles[second.head] = tiles.get(second.head, Tile())._replace(mark="hit")
            return Frame(
                caption,
                tiles,
                (range(1, case.side + 1),) * 2,
                links=[list(second.body)] * (len(second.body) > 1),
                score=second.number,
                marks={"hit": N_("crash site")},
                situations=happened,
            )

        turns, apples = dict(case.turns), {(row, column) for row, column in case.apples}
        yield frame(
            _("The snake starts out heading right."), Second(0, EAST, START, deque([START]), apples)
        )
        for second, happened in with_events(case):
            if not second.is_last:
                text = (
                    _("Second {number}: it eats an apple, and grows.")
                    if second.has_eaten
                    else _("Second {number}: the head moves on, and the tail follows.")
                )
                if letter := turns.get(second.number):
                    text += " " + (
                        _("Then it turns left.") if letter == "L" else _("Then it turns right.")
                    )
            elif "hits-a-wall" in happened:
                text = _("Second {number}: it hits the wall, and the game ends.")
            elif "hits-its-tail" in happened:
                text = _(
                    "Second {number}: it hits its tail, which has not moved yet. The game ends."
                )
            else:
                text = _("Second {number}: it hits its body, and the game ends.")
            yield frame(text.format(number=second.number), second, happened)
