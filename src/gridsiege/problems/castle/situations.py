"""What happens under some placement in Castle Defense, and what every best placement needs."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import chain, combinations, pairwise, product
from typing import NamedTuple

from gridsiege.base.language import N_
from gridsiege.problems.castle.rules import Case, Rules, enemies_on
from gridsiege.spec.search import Moves
from gridsiege.spec.situation import Situation

_EVENTS = {
    "shared-target": N_("two archers can pick the same enemy"),
    "tie": N_("an archer can have two nearest enemies"),
    "several-in-range": N_("an archer can have several enemies in range"),
    "long-shot": N_("an archer can shoot from a distance of 3 or more"),
    "shot-left": N_("an archer can shoot an enemy to its left"),
    "shot-right": N_("an archer can shoot an enemy to its right"),
    "reaches-wall": N_("an enemy can reach the wall before the last turn"),
}
_TWO_DIGITS = 10
"""Programs that pack a row and a column into one number often leave room for one digit."""

Step = tuple[int, int]
"""From an archer to a cell: the rows up, and the columns to the right."""


class TurnEvents(NamedTuple):
    """The situations of one turn, by the phase in which they happen."""

    aims: list[list[str]]
    """For each archer."""
    volley: list[str]
    advance: list[str]


class Game(NamedTuple):
    """One placement's game. `Rules` is too slow to play them all."""

    moves: Moves
    kills: list[int]
    """For each turn."""
    events: list[TurnEvents]


@lru_cache(16)
def _steps(height: int, width: int, reach: int) -> list[Step]:
    """All within range, in the order in which an archer prefers them."""
    steps = product(range(1, height + 1), range(1 - width, width))
    within = (step for step in steps if step[0] + abs(step[1]) <= reach)
    return sorted(within, key=lambda step: (step[0] + abs(step[1]), step[1]))


def _aim_events(target: Step, second: Step | None) -> Iterator[str]:
    distance = Rules().distance((0, 0), target)
    if second:
        yield "several-in-range"
        if Rules().distance((0, 0), second) == distance:
            yield "tie"
    if distance >= 3:
        yield "long-shot"
    if target[1]:
        yield "shot-left" if target[1] < 0 else "shot-right"


def play(case: Case, moves: Moves) -> Game:
    """The wall moves up, which is the same as the enemies stepping down."""
    enemies, game = set(enemies_on(case.board)), Game(moves, [], [])
    steps = _steps(case.height, case.width, case.reach)
    for wall in range(case.height, 0, -1):
        targets, events = [], TurnEvents([], [], [])
        for archer in moves:
            seen = (step for step in steps if (wall - step[0], archer + step[1]) in enemies)
            if target := next(seen, None):
                targets.append((wall - target[0], archer + target[1]))
            events.aims.append(list(_aim_events(target, next(seen, None))) if target else [])
        enemies.difference_update(targets)
        if len(set(targets)) < len(targets):
            events.volley.append("shared-target")
        if wall > 1 and any((wall - 1, column) in enemies for column in range(case.width)):
            events.advance.append("reaches-wall")
        game.kills.append(len(set(targets)))
        game.events.append(events)
    return game


@lru_cache(128)
def _all_games(case: Case) -> tuple[set[str], list[Game]]:
    """The events under any placement, and the best games."""
    games = [play(case, moves) for moves in combinations(range(case.width), case.archers)]
    turns = (turn for game in games for turn in game.events)
    events = {id for aims, volley, advance in turns for id in chain(*aims, volley, advance)}
    best = max(sum(game.kills) for game in games)
    return events, [game._replace(events=[]) for game in games if sum(game.kills) == best]


def _happens(id: str, case: Case) -> bool:
    return id in _all_games(case)[0]


def _in_every_best(id: str, text: str, has: Callable[[Case, Game], object]) -> Situation:
    return Situation(id, text, lambda case: all(has(case, game) for game in _all_games(case)[1]))


SITUATIONS = (
    _in_every_best(
        "quiet-turn",
        N_("every best placement has a turn with no target, and kills again after it"),
        lambda _case, game: any(now and not before for before, now in pairwise(game.kills)),
    ),
    _in_every_best(
        "kill-in-last-turn",
        N_("every best placement kills an enemy in turn N, the last"),
        lambda _case, game: game.kills[-1],
    ),
    _in_every_best(
        "needs-first-column",
        N_("every best placement has an archer in the first column"),
        lambda _case, game: 0 in game.moves,
    ),
    _in_every_best(
        "needs-last-column",
        N_("every best placement has an archer in the last column"),
        lambda case, game: case.width - 1 in game.moves,
    ),
    _in_every_best(
        "needs-neighbours",
        N_("every best placement has two archers side by side"),
        lambda _case, game: any(right == left + 1 for left, right in pairwise(game.moves)),
    ),
    _in_every_best(
        "needs-a-gap",
        N_("every best placement leaves a gap between its archers"),
        lambda _case, game: any(right > left + 1 for left, right in pairwise(game.moves)),
    ),
    *(Situation(id, text, partial(_happens, id)) for id, text in _EVENTS.items()),
    Situation("top-row", N_("an enemy starts in the top row"), lambda case: any(case.board[0])),
    Situation(
        "bottom-row",
        N_("an enemy starts right in front of the wall"),
        lambda case: any(case.board[-1]),
    ),
    Situation(
        "far-column",
        N_("an enemy stands to the right of the first ten columns"),
        lambda case: any(any(row[_TWO_DIGITS:]) for row in case.board),
    ),
)
