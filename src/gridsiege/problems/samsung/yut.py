"""BOJ 17825: share ten known throws among four pieces on a yut board, for the highest score."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Int,
    Mistake,
    Piece,
    Problem,
    Row,
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.situation import needs_of

# The last two digits of a cell are its points. The hundreds tell cells of equal points apart.
START, GOAL, INNER_30, LAST_CELL = 0, 500, 430, 40
OUTER_TRACK = (*range(START, LAST_CELL + 1, 2), GOAL)
MIDDLE = 425, INNER_30, 435
SHORT_CUTS = {
    10: (113, 116, 119, *MIDDLE, LAST_CELL, GOAL),
    20: (222, 224, *MIDDLE, LAST_CELL, GOAL),
    30: (328, 327, 326, *MIDDLE, LAST_CELL, GOAL),
}
"""The way of a move that starts on a blue cell."""
PIECES, THROWS, FACES, MOST_POINTS = 4, 10, range(1, 6), 40

Pieces = tuple[int, ...]
"""Their cells, sorted, since the pieces are alike."""


def points(cell: int) -> int:
    return cell % 100


def is_same_cell(target: int, other: int) -> bool:
    return target == other != GOAL


class Rules(NamedTuple):
    """The rules as they are. A mistake or a situation changes one."""

    short_cuts: Callable[[], Mapping[int, Sequence[int]]] = SHORT_CUTS.copy
    is_blocked_by: Callable[[int, int], bool] = is_same_cell
    goal_may_move: bool = False
    blocked_may_stay: bool = False


class Move(NamedTuple):
    """One throw, as it is used."""

    source: int
    target: int
    after: Pieces


Play = tuple[Move, ...]


@cache
def landings(rules: Rules) -> dict[int, dict[int, tuple[int, int, frozenset[int]]]]:
    """By throw and cell: where the move ends, its points, and the cells that must be free."""
    ahead: dict[int, Sequence[int]] = {}
    for route in OUTER_TRACK, *((blue, *way) for blue, way in rules.short_cuts().items()):
        ahead |= {cell: route[route.index(cell) + 1 :] for cell in route}
    ahead[GOAL] = (GOAL,) * rules.goal_may_move
    bars = {cell: frozenset(filter(partial(rules.is_blocked_by, cell), ahead)) for cell in ahead}
    return {
        throw: {
            cell: (target := way[:throw][-1], points(target), bars[target])
            for cell, way in ahead.items()
            if way
        }
        for throw in FACES
    }


def best_plays(case: Case, rules: Rules, at_least: int = 0) -> tuple[int, list[Play]]:
    """The highest score, and every play that makes it. None are given that score less than
    `at_least`."""
    tables = [landings(rules)[throw] for throw in case.throws]
    best_so_far: list[dict[Pieces, int]] = [{} for _throw in tables]
    best, plays = at_least, list[Sequence[tuple[int, int, Pieces]]]()

    def go(pieces: Pieces, score: int, play: tuple[tuple[int, int, Pieces], ...]) -> None:
        nonlocal best, plays
        if (turn := len(play)) == THROWS:
            best, plays = score, [*plays, play] if score == best else [play]
            return
        table, reached = tables[turn], best_so_far[turn]
        # No later throw gives more than the highest cell, so a move below this cannot be best.
        needed = best - MOST_POINTS * (THROWS - turn - 1) - score
        for source in sorted(table.keys() & pieces, reverse=True):
            target, gain, bars = table[source]
            if rules.blocked_may_stay and not bars.isdisjoint(pieces):
                target, gain, bars = source, 0, frozenset()
            if gain >= needed and bars.isdisjoint(pieces):
                cells = list(pieces)
                cells[pieces.index(source)] = target
                cells.sort()
                # What can follow depends only on the cells, so a poorer way to them is never best.
                if reached.get(after := tuple(cells), 0) <= score + gain:
                    reached[after] = score + gain
                    go(after, score + gain, (*play, (source, target, after)))
                    needed = best - MOST_POINTS * (THROWS - turn - 1) - score

    go((START,) * PIECES, 0, ())
    return best, [tuple(map(Move._make, play)) for play in plays]


@lru_cache(128)
def solution(case: Case) -> tuple[int, list[Play]]:
    return best_plays(case, Rules())


def score_by(rules: Rules, case: Case) -> int:
    return best_plays(case, rules)[0]


@lru_cache(512)
def scores_more_by(rules: Rules, case: Case) -> bool:
    return bool(best_plays(case, rules, solution(case)[0] + 1)[1])


def sharing(*cells: int) -> Rules:
    """Rules by which any number of pieces may stand on these cells."""
    return Rules(is_blocked_by=lambda target, other: target == other not in (*cells, GOAL))


ALL_SHARED = Rules(is_blocked_by=lambda _target, _other: False)
GOAL_MAY_MOVE, BLOCKED_MAY_STAY = Rules(goal_may_move=True), Rules(blocked_may_stay=True)


def sharing_helps(rules: Rules, case: Case) -> bool:
    return scores_more_by(ALL_SHARED, case) and scores_more_by(rules, case)


def has_equal_points(move: Move) -> bool:
    return any(points(one) == points(move.target) > 0 for one in set(move.after) - {move.target})


def in_a_move(has: Callable[[Move], object]) -> Callable[[Case, Play], bool]:
    return lambda _case, play: any(map(has, play))


def starts_on(cell: int) -> Callable[[Case, Play], bool]:
    return in_a_move(lambda move: move.source == cell)


need = needs_of(lambda case: solution(case)[1])

NEEDS = (
    (
        "equal-points",
        N_("every best play has two pieces on different cells of the same number"),
        in_a_move(has_equal_points),
    ),
    (
        "two-finish",
        N_("every best play brings two or more pieces to the goal"),
        in_a_move(lambda move: move.after.count(GOAL) > 1),
    ),
    (
        "from-inner-30",
        N_("every best play moves a piece on from the inner 30"),
        starts_on(INNER_30),
    ),
    ("from-10", N_("every best play takes the short cut from 10"), starts_on(10)),
    ("from-20", N_("every best play takes the short cut from 20"), starts_on(20)),
    ("from-30", N_("every best play takes the short cut from the outer 30"), starts_on(30)),
    (
        "outer-end",
        N_("every best play stops on the outer track between 32 and 38"),
        in_a_move(lambda move: 30 < move.target < LAST_CELL),
    ),
    (
        "one-finishes",
        N_("every best play brings a piece to the goal"),
        in_a_move(lambda move: move.target == GOAL),
    ),
    (
        "three-pieces",
        N_("every best play moves three or more pieces"),
        in_a_move(lambda move: move.after.count(START) <= 1),
    ),
)

SITUATIONS = (
    Situation(
        "sharing-40",
        N_("two pieces on 40 at once would give a higher score"),
        partial(sharing_helps, sharing(LAST_CELL)),
    ),
    Situation(
        "sharing-the-middle",
        N_("two pieces on one of 25, the inner 30 and 35 would give a higher score"),
        partial(sharing_helps, sharing(*MIDDLE)),
    ),
    Situation(
        "sharing-a-cell",
        N_("two pieces on one cell would give a higher score"),
        partial(scores_more_by, ALL_SHARED),
    ),
    Situation(
        "wasting-a-throw",
        N_("spending a throw on a piece at the goal would give a higher score"),
        partial(scores_more_by, GOAL_MAY_MOVE),
    ),
    Situation(
        "staying-when-blocked",
        N_("spending a throw on a blocked piece, which stays, would give a higher score"),
        partial(scores_more_by, BLOCKED_MAY_STAY),
    ),
    *(need(*one) for one in NEEDS),
)


def with_own_copies(*cells: int) -> dict[int, Sequence[int]]:
    """Short cuts that each have these cells to themselves."""
    return {
        blue: [10 * blue + points(cell) if cell in cells else cell for cell in way]
        for blue, way in SHORT_CUTS.items()
    }


def with_an_inner_40() -> dict[int, Sequence[int]]:
    return {blue: (*way[:-2], 440, GOAL) for blue, way in SHORT_CUTS.items()}


MISTAKES = (
    Mistake(
        "cells-by-points",
        N_("Cells of the same number are taken for one cell"),
        N_(
            "16, 22, 24, 26, 28 and 30 each occur twice, and a piece on one does not block the"
            " other. Give every cell an index of its own, and compare those."
        ),
        partial(score_by, Rules(is_blocked_by=lambda one, other: points(one) == points(other) > 0)),
        "5 1 1 3 5 1 1 1 1 1",
    ),
    Mistake(
        "joined-cells-apart",
        N_("Pieces from different routes may share a cell"),
        N_(
            "25, the inner 30, 35 and 40 are each one cell, whichever way a piece came. If each"
            " route is an array of its own, map these cells to one index before comparing."
        ),
        [
            partial(score_by, Rules(partial(with_own_copies, *MIDDLE, LAST_CELL))),
            partial(score_by, Rules(partial(with_own_copies, *MIDDLE))),
            partial(score_by, Rules(partial(with_own_copies, LAST_CELL))),
            partial(score_by, Rules(with_an_inner_40)),
        ],
        ["2 4 1 1 2 1 5 5 3 2", "3 2 1 1 1 5 1 5 4 1", "1 2 3 5 5 5 1 5 4 1"],
    ),
    Mistake(
        "inner-30-is-blue",
        N_("The inner 30 is taken for the blue 30"),
        N_(
            "A piece on the 30 after 25 turns off to 28. It must go on to 35: only the outer 30 is"
            " blue. Tell the blue cells by their place, not by their number."
        ),
        partial(score_by, Rules(lambda: SHORT_CUTS | {INNER_30: SHORT_CUTS[30]})),
        "1 1 1 1 1 1 1 1 2 1",
    ),
    Mistake(
        "goal-blocks",
        N_("A piece at the goal blocks the others"),
        N_("Any number of pieces may finish. Leave the goal out when looking for a taken cell."),
        partial(score_by, Rules(is_blocked_by=int.__eq__)),
        "5 5 5 5 5 5 5 1 1 1",
    ),
    Mistake(
        "moves-from-goal",
        N_("A throw is spent on a piece that has finished"),
        N_(
            "That skips a throw for free. Every throw must move a piece that is not at the goal, so"
            " drop an order of pieces that picks one."
        ),
        partial(score_by, GOAL_MAY_MOVE),
        "5 5 5 5 5 3 1 1 1 1",
    ),
    Mistake(
        "blocked-skips-throw",
        N_("A blocked move skips the throw"),
        N_(
            "A piece whose move would end on another cannot be chosen, so a different one must"
            " move. Drop that order of pieces, and do not go on to the next throw."
        ),
        partial(score_by, BLOCKED_MAY_STAY),
        "5 5 1 1 1 1 1 1 1 1",
    ),
)

BLUE_CELL = Piece(N_("blue cell"), "#", colour="blue")
PIECE = Piece(N_("game piece"), "@", "circle", "green")


def places() -> dict[int, tuple[int, int]]:
    """Where each cell is drawn: a diamond with a cross in it, walked from its lowest corner."""
    found = {START: (10, 3), GOAL: (11, 5), MIDDLE[0]: (5, 5), INNER_30: (7, 5), MIDDLE[2]: (9, 5)}
    for n in range(1, 6):
        found |= {2 * n: (10 - n, 5 - n), 10 + 2 * n: (5 - n, n)}
        found |= {20 + 2 * n: (n, 5 + n), 30 + 2 * n: (5 + n, 10 - n)}
    found |= {113: (5, 2), 116: (5, 3), 119: (5, 4), 222: (2, 5), 224: (4, 5)}
    return found | {328: (5, 8), 327: (5, 7), 326: (5, 6)}


class Yut(Problem):
    name, title = "yut", N_("Dice Yut")
    other_titles = ("윷놀이",)
    judge = BOJ(17825, seconds=2)
    rules = (
        N_("Four pieces wait at the start. The outer track runs 2, 4, ... 40, and then the goal."),
        N_(
            "Its 10, 20 and 30 are blue. A move that starts on one takes a short cut: 13 16 19 from"
            " 10, 22 24 from 20, and 28 27 26 from 30. All three go on by the same 25, 30 and 35 to"
            " the 40 of the outer track."
        ),
        N_(
            "Each of ten throws moves one piece of your choice that many cells, and scores the"
            " number on which it stops. A piece that reaches the goal stops there, scores nothing,"
            " and cannot be chosen again."
        ),
        N_("A move may not end on another piece, except at the goal."),
        N_("The answer is the highest total score."),
    )
    format = Row("throws", THROWS, Int(FACES[0], FACES[-1]))
    legend = (N_("The values are the throws, in order."),)
    example = "5 4 2 5 3 1 2 4 3 1"
    traps = {
        "only-fours": "4 4 4 4 4 4 4 4 4 4",
        "many-finish": "5 5 5 5 5 5 5 5 5 2",
        "no-throw-to-spare": "5 5 5 5 5 2 1 1 2 1",
        "meeting-in-the-middle": "3 2 4 1 2 5 3 1 5 1",
        "equal-points": "1 3 4 5 2 3 4 2 2 3",
    }
    situations, mistakes = SITUATIONS, MISTAKES

    def solve(self, case: Case) -> int:
        return solution(case)[0]

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Opening fives bring pieces to the goal, after which low throws are a burden."""
        fives = [5] * rng.choice((0, 0, 0, 0, 0, 0, 2, 5, 7))
        styles = (1, 1, 1, 1, 1), (1, 1, 1, 1, 1), (1, 1, 2, 3, 5), (3, 3, 1, 1, 2), (1, 3, 3, 0, 1)
        shares = (4, 4, 2, 1, 0) if fives else rng.choice(styles)
        return case.replace(throws=fives + rng.choices(FACES, shares, k=THROWS - len(fives)))

    def steps(self, case: Case) -> Iterator[Frame]:
        (best, (play, *_others)), place = solution(case), places()
        held = {one.id for one in SITUATIONS if one.holds(case)}
        tracks = OUTER_TRACK, *((start, *rest) for start, rest in SHORT_CUTS.items())

        def frame(caption: str, move: Move, score: int, happened: Sequence[str] = ()) -> Frame:
            tiles = {
                place[cell]: Tile(
                    {START: "S", GOAL: "G"}.get(cell, points(cell)),
                    (PIECE,) * move.after.count(cell),
                    BLUE_CELL if cell in SHORT_CUTS else None,
                    "chosen" if cell == move.target != START else "",
                )
                for cell in place
            }
            return Frame(
                caption,
                tiles,
                links=[[place[cell] for cell in track] for track in tracks],
                score=score,
                marks={"chosen": N_("the piece whose turn it is")},
                situations=happened,
            )

        caption = _("The pieces go clockwise from S to the goal G. This is one best play.")
        yield frame(caption, Move(START, START, (START,) * PIECES), 0)
        score = 0
        for throw, move in zip(case.throws, play, strict=True):
            score += points(move.target)
            if move.target == GOAL:
                caption = _("A throw of {throw} takes a piece from {source} to the goal.")
            else:
                caption = _("A throw of {throw} takes a piece from {source} to {target}.")
            source, target = points(move.source) or "S", points(move.target)
            shown = [id for id, _text, has in NEEDS if id in held and has(case, (move,))]
            yield frame(
                caption.format(throw=throw, source=source, target=target), move, score, shown
            )
        yield frame(_("No play scores more than {score}.").format(score=best), play[-1], best)
