"""What happens in some play of Brick Breaking, and what every best play needs."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import NamedTuple

from gridsiege.base.language import N_
from gridsiege.problems.bricks.rules import Case
from gridsiege.spec.search import Grid
from gridsiege.spec.situation import Situation

Towers = tuple[bytes, ...]
"""Each column's bricks from the floor up. `Rules` is too slow to go through every play."""
Brick = tuple[int, int]
"""Its column, and its level above the floor."""

_WAYS = {"blast-up": (0, 1), "blast-down": (0, -1), "blast-left": (-1, 0), "blast-right": (1, 0)}

BLAST_EVENTS = {
    "reached-twice": N_("two blasts of one chain can reach the same brick"),
    "over-a-gap": N_("a blast can pass over an empty cell and break a brick behind it"),
    "long-blast": N_("a blast can break a brick two or more cells away"),
    "chain": N_("a blast can set off another brick of 2 or more"),
    "blast-up": N_("a blast can break a brick above it"),
    "blast-down": N_("a blast can break a brick below it"),
    "blast-left": N_("a blast can break a brick to its left"),
    "blast-right": N_("a blast can break a brick to its right"),
    "near-edge": N_("a blast can break a brick in the top row or the first column"),
    "far-edge": N_("a blast can break a brick in the bottom row or the last column"),
    "blast": N_("a marble can hit a brick of 2 or more"),
}
FALL_EVENTS = {
    "falls-far": N_("a brick can fall by two or more rows"),
    "falls": N_("a brick can fall into a gap that a blast leaves"),
}
DROP_EVENTS = {"empty-column": N_("a marble can drop into an empty column")}


def towers_of(board: Grid) -> Towers:
    return tuple(bytes(column[::-1]).replace(b"\0", b"") for column in zip(*board, strict=True))


def _chain(towers: Towers, first: Brick, height: int, events: set[str]) -> Iterable[Brick]:
    """The bricks that break. What happens on the way is added to `events`."""
    bricks, blasts, width = [first], Counter[Brick](), len(towers)
    for x, y in bricks:
        if (power := towers[x][y]) == 1:
            continue
        events.add("blast" if (x, y) == first else "chain")
        for way, (right, up) in _WAYS.items():
            has_gap = False
            for distance in range(1, power):
                brick = column, level = x + right * distance, y + up * distance
                if not (0 <= column < width and 0 <= level < height):
                    break
                if level >= len(towers[column]):
                    has_gap = True
                elif brick != first:
                    if brick not in blasts:
                        bricks.append(brick)
                    blasts[brick] += 1
                    events.add(way)
                    if distance > 1:
                        events.update(("long-blast", "over-a-gap")[: 1 + has_gap])
    for (column, level), count in blasts.items():
        if count > 1:
            events.add("reached-twice")
        if column == 0 or level == height - 1:
            events.add("near-edge")
        if column == width - 1 or level == 0:
            events.add("far-edge")
    return bricks


def shoot(towers: Towers, column: int, height: int, events: set[str]) -> Towers:
    """The towers after one marble. What happens on the way is added to `events`."""
    if not towers[column]:
        events.add("empty-column")
        return towers
    holed: dict[int, bytearray] = {}
    for x, y in _chain(towers, (column, len(towers[column]) - 1), height, events):
        holed.setdefault(x, bytearray(towers[x]))[y] = 0
    after = list(towers)
    for x, tower in holed.items():
        if gaps := tower.rstrip(b"\0").count(0):
            events.update(("falls", "falls-far")[:gaps])
        after[x] = bytes(tower.replace(b"\0", b""))
    return tuple(after)


class _Plays(NamedTuple):
    """What all the plays of a case come to."""

    events: set[str]
    fewest: list[int]
    """The fewest bricks that remain after no marble, after one, and so on."""
    needs_first_column: bool
    needs_last_column: bool


@lru_cache(128)
def _plays(case: Case) -> _Plays:
    events, start, columns = set[str](), towers_of(case.board), range(case.width)
    moves: dict[Towers, list[Towers]] = {}

    def fewest_using(allowed: range) -> list[int]:
        boards, fewest = {start}, [sum(map(len, start))]
        for _marble in range(case.marbles):
            for towers in boards - moves.keys():
                moves[towers] = [shoot(towers, column, case.height, events) for column in columns]
            boards = {moves[towers][column] for towers in boards for column in allowed}
            fewest.append(min(sum(map(len, towers)) for towers in boards))
        return fewest

    fewest = fewest_using(columns)
    needs = (fewest_using(others)[-1] > fewest[-1] for others in (columns[1:], columns[:-1]))
    return _Plays(events, fewest, *needs)


def _happens(id: str, case: Case) -> bool:
    return id in _plays(case).events


SITUATIONS = (
    Situation(
        "cleared-early",
        N_("the board can be cleared with marbles to spare"),
        lambda case: _plays(case).fewest[-2] == 0,
    ),
    Situation(
        "cleared", N_("every brick can be broken"), lambda case: _plays(case).fewest[-1] == 0
    ),
    Situation(
        "needs-first-column",
        N_("every best play drops a marble into the first column"),
        lambda case: _plays(case).needs_first_column,
    ),
    Situation(
        "needs-last-column",
        N_("every best play drops a marble into the last column"),
        lambda case: _plays(case).needs_last_column,
    ),
    *(
        Situation(id, text, partial(_happens, id))
        for id, text in (BLAST_EVENTS | FALL_EVENTS | DROP_EVENTS).items()
    ),
    Situation("top-row", N_("a brick stands in the top row"), lambda case: any(case.board[0])),
    Situation(
        "many-remain",
        N_("the answer is large: more bricks remain than would fill two rows"),
        lambda case: _plays(case).fewest[-1] > 2 * case.width,
    ),
)
