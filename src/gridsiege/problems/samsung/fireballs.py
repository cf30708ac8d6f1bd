"""BOJ 20056: fireballs fly over a board whose edges wrap, and split in four where they meet."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import product
from random import Random
from typing import Any, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import EIGHT_STEPS, Cell, moved
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Index,
    Int,
    Line,
    Mistake,
    Piece,
    Problem,
    Records,
    Size,
    Tile,
)
from gridsiege.spec.situation import changes_to, events_in

STRAIGHT, DIAGONAL = (0, 2, 4, 6), (1, 3, 5, 7)
MOST_MASS = MOST_SPEED = 1000
LINES_SHOWN = 4
"""A replay spells out so many flights or meetings, which leaves room for the board."""

FIREBALL = Piece(N_("fireball"), "", "circle", "red")
SEVERAL = Piece(N_("several fireballs"), "*", "diamond", "yellow")


class Ball(NamedTuple):
    """A fireball, wherever it is."""

    mass: int
    speed: int
    direction: int


Board = dict[Cell, list[Ball]]
"""Rows and columns count from 0."""


def landing(side: int, cell: Cell, ball: Ball) -> Cell:
    down, right = EIGHT_STEPS[ball.direction]
    return (cell[0] + down * ball.speed) % side, (cell[1] + right * ball.speed) % side


def are_alike(met: list[Ball]) -> bool:
    """Whether their directions are all odd or all even."""
    return len({ball.direction % 2 for ball in met}) == 1


def split(
    met: list[Ball], go_straight: Callable[[list[Ball]], bool] = are_alike, least_mass: int = 1
) -> list[Ball]:
    mass, speed = sum(one.mass for one in met) // 5, sum(one.speed for one in met) // len(met)
    directions = STRAIGHT if go_straight(met) else DIAGONAL
    return [Ball(mass, speed, direction) for direction in directions if mass >= least_mass]


def at_first(case: Case) -> Board:
    return {(row - 1, column - 1): [Ball(*rest)] for row, column, *rest in case.balls}


def moves(
    case: Case,
    land: Callable[[int, Cell, Ball], Cell] = landing,
    meet: Callable[[list[Ball]], list[Ball]] = split,
) -> Iterator[tuple[Board, Board, Board]]:
    """The board before each move, once all have landed, and after the splits."""
    before = at_first(case)
    for _move in range(case.moves):
        landed: Board = {}
        for cell, balls in before.items():
            for ball in balls:
                landed.setdefault(land(case.side, cell, ball), []).append(ball)
        after = landed | {cell: meet(met) for cell, met in landed.items() if len(met) > 1}
        yield before, landed, after
        before = after


def mass_of(board: Board) -> int:
    return sum(ball.mass for balls in board.values() for ball in balls)


def left_with(case: Case, **changed_rules: Any) -> int:
    for _before, _landed, after in moves(case, **changed_rules):
        board = after
    return mass_of(board)


left = lru_cache(128)(left_with)


def flight_events(side: int, before: Board) -> Iterator[str]:
    for cell, balls in before.items():
        for ball in balls:
            unwrapped, end = (
                moved(cell, EIGHT_STEPS[ball.direction], ball.speed),
                landing(side, cell, ball),
            )
            yield f"direction-{ball.direction}"
            yield from ["wraps-near"] * (min(unwrapped) < 0)
            yield from ["wraps-far"] * (max(unwrapped) >= side)
            yield from ["wraps-near-twice"] * (min(unwrapped) < -side)
            yield from ["full-lap"] * (ball.speed >= side)
            yield from ["cell-just-left"] * (end != cell and bool(before.get(end)))


def meeting_events(side: int, landed: Board) -> Iterator[str]:
    meetings = [met for met in landed.values() if len(met) > 1]
    yield from ["two-meetings"] * (len(meetings) > 1)
    for met in meetings:
        yield "balls-meet"
        yield from ["three-meet"] * (len(met) > 2)
        yield from ["fast-one-meets"] * any(ball.speed >= side for ball in met)
        yield from ["burns-out"] * (not split(met))
        yield ("all-even", "all-odd")[met[0].direction % 2] if are_alike(met) else "odd-and-even"


def later_events(case: Case) -> Iterator[str]:
    """What becomes of the fireballs that a move has left alone, and of those that it has made."""
    (first, _landed, _after), *later = moves(case)
    # They are told apart by identity, as a piece may equal a fireball of the input.
    given = {id(ball) for (ball,) in first.values()}
    for _before, landed, _after in later:
        for met in landed.values():
            for kind in {"lone" if id(ball) in given else "piece" for ball in met}:
                yield f"{kind}-flies-on"
                yield from [f"{kind}-meets"] * (len(met) > 1)


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    found = set(later_events(case))
    for before, landed, _after in moves(case):
        found.update(flight_events(case.side, before), meeting_events(case.side, landed))
    return found


def with_speeds_modulo_side(case: Case) -> int:
    balls = tuple(one._replace(speed=one.speed % case.side) for one in case.balls)
    return left_with(case.replace(balls=balls))


event, change = events_in(all_events), changes_to(left)

SITUATIONS = (
    event("three-meet", N_("three or more fireballs land in one cell")),
    event("burns-out", N_("fireballs that meet have too little mass, and vanish")),
    event("all-odd", N_("fireballs meet whose directions are all odd")),
    event("all-even", N_("fireballs meet whose directions are all even")),
    event("odd-and-even", N_("fireballs with odd and even directions meet")),
    event("fast-one-meets", N_("a fireball with a speed of N or more meets another")),
    event("two-meetings", N_("fireballs meet in two different cells in one move")),
    change(
        "directions-count",
        N_("the directions of the four new fireballs change the answer"),
        partial(left_with, meet=partial(split, go_straight=lambda met: not are_alike(met))),
    ),
    event("piece-meets", N_("a fireball that came from a split meets another")),
    event("lone-meets", N_("a fireball lands alone, and meets another in a later move")),
    event("piece-flies-on", N_("a fireball that came from a split flies in a later move")),
    event("lone-flies-on", N_("a fireball lands alone, and flies again in the next move")),
    event("balls-meet", N_("fireballs meet in one cell")),
    event("wraps-near-twice", N_("a fireball crosses the top or left edge twice in one move")),
    event("full-lap", N_("a fireball has a speed of N or more")),
    event("wraps-near", N_("a fireball crosses the top or left edge")),
    event("wraps-far", N_("a fireball crosses the bottom or right edge")),
    event("cell-just-left", N_("a fireball lands in a cell where another began that move")),
    event("direction-0", N_("a fireball flies in direction 0, up")),
    event("direction-1", N_("a fireball flies in direction 1, up and right")),
    event("direction-2", N_("a fireball flies in direction 2, right")),
    event("direction-3", N_("a fireball flies in direction 3, down and right")),
    event("direction-4", N_("a fireball flies in direction 4, down")),
    event("direction-5", N_("a fireball flies in direction 5, down and left")),
    event("direction-6", N_("a fireball flies in direction 6, left")),
    event("direction-7", N_("a fireball flies in direction 7, up and left")),
)


def landing_without_sign(first: int, side: int, cell: Cell, ball: Ball) -> Cell:
    """Where a program lands that counts from `first`, and drops the sign of a remainder."""
    row, column = moved(cell, EIGHT_STEPS[ball.direction], ball.speed)
    return (abs(row + first) - first) % side, (abs(column + first) - first) % side


def with_pieces_thrown(distance: Callable[[Ball], int], case: Case) -> int:
    """The four new fireballs leave their cell in the move that makes them."""
    balls = [(cell, ball) for cell, (ball,) in at_first(case).items()]
    for _move in range(case.moves):
        landed: Board = {}
        for cell, ball in balls:
            landed.setdefault(landing(case.side, cell, ball), []).append(ball)
        balls = [(cell, met[0]) for cell, met in landed.items() if len(met) == 1]
        for cell, met in landed.items():
            for ball in split(met) if len(met) > 1 else ():
                balls.append((landing(case.side, cell, ball._replace(speed=distance(ball))), ball))
    return sum(ball.mass for _cell, ball in balls)


MISTAKES = (
    Mistake(
        "speeds-stored-modulo-n",
        N_("Speeds are stored modulo N"),
        N_(
            "A speed modulo N gives the same flight, but another mean when fireballs meet. Keep the"
            " real speed, and take the remainder only to find the cell."
        ),
        with_speeds_modulo_side,
        "6 2 2 / 2 1 7 1 0 / 1 1 3 6 0",
    ),
    Mistake(
        "parity-of-the-sum",
        N_("A sum stands in for all odd or all even"),
        N_(
            "The new directions follow from whether the old ones add up to an even number, which"
            " fails for three or more fireballs. Count the odd and the even directions apart."
        ),
        partial(
            left_with,
            meet=partial(split, go_straight=lambda met: sum(one.direction for one in met) % 2 == 0),
        ),
        "4 3 3 / 1 4 8 1 1 / 1 2 1 1 7 / 1 1 1 1 0",
    ),
    Mistake(
        "compares-two-directions",
        N_("Only two of the directions are compared"),
        N_(
            "Where three or more fireballs meet, all their directions must be odd, or all even, for"
            " 0, 2, 4 and 6. Do not let a later comparison overwrite an earlier mismatch."
        ),
        [
            partial(left_with, meet=partial(split, go_straight=alike))
            for alike in (
                lambda met: are_alike(met[-2:]),
                lambda met: are_alike([met[0], met[-1]]),
            )
        ],
        [
            "4 3 2 / 1 2 1 1 5 / 2 4 1 1 2 / 2 1 8 4 0",
            "7 4 2 / 6 1 1 1 3 / 1 2 1 1 0 / 6 3 3 1 5 / 1 1 1 1 0",
        ],
    ),
    Mistake(
        "wraps-by-absolute-value",
        N_("A negative position loses its sign"),
        N_(
            "A fireball that crosses the top or left edge is mirrored, and does not come in at the"
            " other side. Wrap a position p with (p % N + N) % N."
        ),
        [partial(left_with, land=partial(landing_without_sign, first)) for first in (0, 1)],
        ["4 2 1 / 2 1 1 1 2 / 1 1 1 1 1", "4 2 1 / 2 1 1 1 0 / 1 1 1 2 0"],
    ),
    Mistake(
        "pieces-move-at-once",
        N_("The four new fireballs move at once"),
        N_("After a split all four stay in the cell where they were made, until the next move."),
        [
            partial(with_pieces_thrown, lambda _ball: 1),
            partial(with_pieces_thrown, lambda ball: ball.speed),
        ],
        "4 2 2 / 1 3 4 1 2 / 4 1 1 1 5",
    ),
    Mistake(
        "massless-balls-stay",
        N_("Fireballs of mass 0 fly on"),
        N_(
            "They add nothing to the total, but they still make others split. Create no fireballs"
            " when the new mass is 0."
        ),
        partial(left_with, meet=partial(split, least_mass=0)),
        "4 3 2 / 1 1 1 1 2 / 1 3 1 1 6 / 2 4 5 1 6",
    ),
)


def in_formation(rows: int, count: int) -> str:
    """A case in writing with `count` moves, whose upper rows are full and never meet."""
    cells = product(range(1, rows + 1), range(1, 51))
    balls = (f"{row} {column} {MOST_MASS} {MOST_SPEED - 1} 7" for row, column in cells)
    return " / ".join([f"50 {50 * rows} {count}", *balls])


class Fireballs(Problem):
    name, title = "fireballs", N_("Wizard Shark and Fireballs")
    other_titles = ("파이어볼",)
    judge = BOJ(20056, seconds=1)
    rules = (
        N_("M fireballs are on a board of N by N cells, whose opposite edges are joined."),
        N_("In a move, every fireball flies as many cells in its direction as its speed."),
        N_(
            "Then, wherever two or more have landed in one cell, four new ones take their place"
            " there. Each has a fifth of their total mass and their mean speed, both rounded down."
            " With a mass of 0 they vanish."
        ),
        N_(
            "The four have the directions 0, 2, 4 and 6 if the old directions were all odd or all"
            " even, and else 1, 3, 5 and 7."
        ),
        N_("The answer is the total mass after K moves."),
    )
    format = (
        Line(side=Int(4, 50, "N"), count=Int(0, "side * side", "M"), moves=Int(1, 1000, "K")),
        Records(
            "balls",
            "count",
            row=Index("side", "r", first=1),
            column=Index("side", "c", first=1),
            mass=Int(1, MOST_MASS, "m"),
            speed=Int(1, MOST_SPEED, "s"),
            direction=Int(0, 7, "d"),
            unique=("row", "column"),
        ),
    )
    legend = (
        N_("A fireball is in row r and column c, counted from 1, with the mass m and the speed s."),
        N_("Its direction d is 0 for up, and goes clockwise in steps of 45 degrees to 7."),
    )
    example = "5 3 3 / 2 1 14 2 2 / 1 3 9 1 4 / 5 5 6 1 7"
    traps = {
        "no-fireballs": "4 0 1",
        "burns-out": "4 2 1 / 1 1 2 1 2 / 1 3 2 1 6",
        "just-survives": "4 2 1 / 1 1 2 1 2 / 1 3 3 1 6",
        "fastest": "7 2 3 / 1 1 1000 1000 7 / 3 3 1000 1000 3",
        "most-mass": in_formation(50, 2),
        "long-flight": in_formation(6, 1000),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Mass")

    def solve(self, case: Case) -> int:
        return left(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Random fireballs seldom meet, and a wrong speed or direction shows only at a later
        meeting. So some are aimed at one cell, and others at where a fireball will be later."""
        side, count = case.side, min(case.moves, rng.choice((10, 30, 100)))
        fastest, heaviest = (
            rng.choice((1, 3, side, 3 * side, MOST_SPEED)),
            rng.choice((9, 60, 1000)),
        )
        aimed = {(one.row, one.column): tuple(one[2:]) for one in case.balls if size >= Size.LARGE}

        def aim(cell: Cell, flights: int) -> None:
            ball = Ball(
                rng.randint(1, rng.choice((3, heaviest))), rng.randint(1, fastest), rng.randrange(8)
            )
            row, column = landing(side, cell, ball._replace(speed=-flights * ball.speed))
            aimed[row + 1, column + 1] = ball

        def so_far(move_count: int) -> Case:
            balls = [(*cell, *ball) for cell, ball in aimed.items()]
            return case.replace(moves=move_count, balls=balls)

        for _group in range(rng.randint(1, max(1, size * size // 2))):
            cell, flights = (rng.randrange(side), rng.randrange(side)), rng.choice((1, 1, 1, count))
            for _ball in range(rng.choice((1, 2, 2, 2, 3, 4))):
                aim(cell, flights)
        for _later in range(rng.randint(0, 2) if size <= Size.MEDIUM else 0):
            *_earlier, (_before, landed, _after) = moves(so_far(flights := rng.randint(1, count)))
            if landed:
                aim(rng.choice(list(landed)), flights)
        return so_far(count)

    def steps(self, case: Case) -> Iterator[Frame]:
        def frame(caption: str, board: Board, lines: list[str], happened: Iterable[str]) -> Frame:
            tiles = {
                moved(cell, (1, 1)): Tile(
                    mass_of({cell: balls}), SEVERAL if balls[1:] else FIREBALL
                )
                for cell, balls in board.items()
                if balls
            }
            lines[LINES_SHOWN:] = ["..."] * (len(lines) > LINES_SHOWN)
            size, ids = (range(1, case.side + 1),) * 2, sorted(set(happened))
            return Frame(caption, tiles, size, lines=lines, score=mass_of(board), situations=ids)

        def flight(cell: Cell, ball: Ball) -> str:
            text = _("Mass {mass}, speed {speed}, direction {direction}: from {start} to {end}")
            start, end = (moved(one, (1, 1)) for one in (cell, landing(case.side, cell, ball)))
            return text.format(**ball._asdict(), start=start, end=end)

        def meeting(cell: Cell, pieces: list[Ball]) -> str:
            if not pieces:
                return _("{cell}: the mass is 0, so they vanish").format(cell=moved(cell, (1, 1)))
            text = _("{cell}: mass {mass}, speed {speed}, directions {directions}")
            directions = " ".join(str(ball.direction) for ball in pieces)
            return text.format(
                **pieces[0]._asdict(), cell=moved(cell, (1, 1)), directions=directions
            )

        yield frame(_("Each cell shows the mass in it."), at_first(case), [], ())
        for number, (before, landed, after) in enumerate(moves(case), 1):
            flying = [(cell, ball) for cell, balls in before.items() for ball in balls]
            lines = [flight(*one) for one in flying[: LINES_SHOWN + 1]]
            caption = _("Move {number}: every fireball flies.").format(number=number)
            yield frame(caption, landed, lines, flight_events(case.side, before))
            if lines := [meeting(cell, after[cell]) for cell, met in landed.items() if met[1:]]:
                caption = _("Fireballs that share a cell split into four.")
                yield frame(caption, after, lines, meeting_events(case.side, landed))
        caption = _("The moves are over. Mass left: {mass}.")
        yield frame(caption.format(mass=mass_of(after)), after, [], ())
