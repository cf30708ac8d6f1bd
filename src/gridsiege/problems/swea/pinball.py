"""SWEA 5650: choose where a ball starts, so that it hits the most walls and blocks."""

from collections.abc import Callable, Container, Iterator
from functools import lru_cache, partial
from itertools import accumulate, chain, product
from operator import eq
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
    OneOf,
    Piece,
    Problem,
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.situation import events_in

BLACK_HOLE, EMPTY, SQUARE, WORMHOLES = -1, 0, 5, range(6, 11)
UP, DOWN, LEFT, RIGHT = WAYS = range(4)
BOUNCES = {
    # The way out, for a ball that comes in going up, down, left and right.
    1: (DOWN, RIGHT, UP, LEFT),
    2: (RIGHT, UP, DOWN, LEFT),
    3: (LEFT, UP, RIGHT, DOWN),
    4: (DOWN, LEFT, RIGHT, UP),
    SQUARE: (DOWN, UP, RIGHT, LEFT),
}

TILES = {
    BLACK_HOLE: Tile(piece=Piece(N_("black hole"), "@", "circle", "grey")),
    1: Tile(piece=Piece(N_("block"), "|\\", "M-18-18V18H18Z")),
    2: Tile(piece=Piece(N_("block"), "|/", "M-18 18V-18H18Z")),
    3: Tile(piece=Piece(N_("block"), "\\|", "M-18-18H18V18Z")),
    4: Tile(piece=Piece(N_("block"), "/|", "M18-18V18H-18Z")),
    SQUARE: Tile(piece=Piece(N_("block"), "##", "M-18-18H18V18H-18Z")),
    **{one: Tile(one, Piece(N_("wormhole"), "W", "diamond", "purple")) for one in WORMHOLES},
}
START = Piece(N_("start"), "S", "circle", "green")

Ball = tuple[int, int]
"""Its place, and the way in which it leaves that place."""
Track = list[tuple[int, int, int]]
"""The place, the way and the hits so far, after each step."""


class Game(NamedTuple):
    """How the game from one start goes."""

    score: int
    start: Ball
    last_way: int
    """The way in which the ball comes back to its start, or else `BLACK_HOLE`."""


class Table:
    """The board, row after row in one list, with a ring of square blocks for its walls."""

    def __init__(self, case: Case) -> None:
        self.width = width = case.side + 2
        inside = [value for row in case.board for value in (SQUARE, *row, SQUARE)]
        self.cells = [SQUARE] * width + inside + [SQUARE] * width
        self.steps = -width, width, -1, 1
        ends = sorted((value, at) for at, value in enumerate(self.cells) if value in WORMHOLES)
        self.exits = {at: ends[number ^ 1][1] for number, (_value, at) in enumerate(ends)}

    def balls_on(self, kind: int) -> Iterator[Ball]:
        return product([at for at, value in enumerate(self.cells) if value == kind], WAYS)

    def score(self, start: Ball) -> int:
        """Play one game by the rules."""
        (at, way), hits = start, 0
        while True:
            at += self.steps[way]
            value = self.cells[at]
            if at == start[0] or value == BLACK_HOLE:
                return hits
            if value in WORMHOLES:
                at = self.exits[at]
            elif value in BOUNCES:
                way, hits = BOUNCES[value][way], hits + 1

    # The plain solver ends here. The fast one below shares the work of games on one track.

    def track(self, start: Ball) -> Track:
        """The steps up to a black hole or the very same ball again.

        One of the two must come: each ball can follow only one other, so the first to be seen
        twice is the start.
        """
        (at, way), hits, track = start, 0, []
        cells, steps, (origin, first_way) = self.cells, self.steps, start
        while True:
            at += steps[way]
            if (value := cells[at]) > SQUARE:
                at = self.exits[at]
            elif value > EMPTY:
                way, hits = BOUNCES[value][way], hits + 1
            track.append((at, way, hits))
            if value == BLACK_HOLE or (at == origin and way == first_way):
                return track

    def tracks(self) -> Iterator[tuple[Track, bool]]:
        """Each track once, and whether it is a loop. Any other joins two black holes."""
        seen = [bytearray(len(self.cells)) for _way in WAYS]
        for at, way in chain(self.balls_on(BLACK_HOLE), self.balls_on(EMPTY)):
            # A ball that falls into a black hole does not go on along the track that leaves it.
            if self.cells[at] == BLACK_HOLE or not seen[way][at]:
                track = self.track((at, way))
                for place, heading, _hits in track:
                    seen[heading][place] = True
                yield track, self.cells[at] == EMPTY

    def games(self, track: Track, is_loop: bool) -> Iterator[tuple[int, Ball, int]]:
        """A game is the stretch from one visit to an empty cell up to the next, or to the end.

        These are the fields of `Game`, since plain tuples are made much faster.
        """
        first: dict[int, tuple[int, int]] = {}
        last: dict[int, tuple[int, Ball]] = {}
        for at, way, hits in track:
            if self.cells[at] == EMPTY:
                if at in last:
                    yield hits - last[at][0], last[at][1], way
                else:
                    first[at] = hits, way
                last[at] = hits, (at, way)
        for at, (before, ball) in last.items():
            more, way = first[at] if is_loop else (0, BLACK_HOLE)
            yield hits - before + more, ball, way

    def best_game(self) -> Game:
        """Each track is followed once, not once for each start."""
        best = -1, (0, 0), 0
        for track, is_loop in self.tracks():
            if track[-1][2] > best[0]:  # no stretch of a track has more hits than all of it
                best = max([best, *self.games(track, is_loop)])
        return Game(*best)

    def cell(self, at: int) -> tuple[int, int]:
        return at // self.width - 1, at % self.width - 1

    def is_in_line_with_its_pair(self, at: int) -> bool:
        return any(map(eq, self.cell(at), self.cell(self.exits[at])))

    def is_wall(self, at: int) -> bool:
        return not all(0 <= index < self.width - 2 for index in self.cell(at))


@lru_cache(16)
def all_games(case: Case) -> list[Game]:
    table = Table(case)
    return [Game(*game) for track in table.tracks() for game in table.games(*track)]


def events_along(table: Table, start: Ball, ends: Container[int]) -> Iterator[list[str]]:
    """The situations of each step, up to one of these places or a black hole."""
    (at, way), before = start, "empty"
    while True:
        at += table.steps[way]
        value, kind, happened = table.cells[at], "empty", []
        if value == BLACK_HOLE:
            happened = ["black-hole"]
        elif value in WORMHOLES:
            happened = ["wormhole", f"wormhole-{value}"]
            happened += ["wormholes-in-line"] * table.is_in_line_with_its_pair(at)
            kind, at = "wormhole", table.exits[at]
        elif value in BOUNCES:
            kind, way = "wall" if table.is_wall(at) else "block", BOUNCES[value][way]
            happened = [f"block-{value}"] if kind == "block" else []
        yield [id for id in (*happened, f"{before}-then-{kind}") if id in EVENTS]
        if at in ends or value == BLACK_HOLE:
            return
        before = kind


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    """Those of any game. A game is made of stretches from one empty cell to the next."""
    table = Table(case)
    empty = {at for at, _way in table.balls_on(EMPTY)}
    steps = (step for ball in table.balls_on(EMPTY) for step in events_along(table, ball, empty))
    return set(chain.from_iterable(steps))


event = events_in(all_events)


@lru_cache(128)
def best_games(case: Case) -> list[Game]:
    best = max(all_games(case)).score
    return [game for game in all_games(case) if game.score == best]


def crosses_its_start(case: Case) -> bool:
    return any(
        way != BLACK_HOLE and (way in (UP, DOWN)) != (start[1] in (UP, DOWN))
        for _score, start, way in all_games(case)
    )


def best_starts_on(indexes: tuple[int, ...], case: Case) -> bool:
    table, lines = Table(case), {index % case.side for index in indexes}
    return all(lines.intersection(table.cell(game.start[0])) for game in best_games(case))


def best_starts_going(way: int, case: Case) -> bool:
    return all(game.start[1] == way for game in best_games(case))


def rescored(points: Callable[[Table, int], bool], case: Case) -> int:
    """The answer if the ball scores on these places."""
    table, best = Table(case), 0
    for track, is_loop in table.tracks():
        hits = accumulate(int(points(table, at)) for at, _way, _hits in track)
        track = [(at, way, count) for (at, way, _hits), count in zip(track, hits, strict=True)]
        best = max([best, *(game[0] for game in table.games(track, is_loop))])
    return best


def without_walls(case: Case) -> int:
    return rescored(lambda table, at: table.cells[at] in BOUNCES and not table.is_wall(at), case)


def has_several_pairs(case: Case) -> bool:
    return len(Table(case).exits) > 2


def has_black_hole_at_wall(case: Case) -> bool:
    """Who looks at a cell before the bounds reads the other side of the board."""
    top, *middle, bottom = case.board
    return BLACK_HOLE in (*top, *bottom, *(row[end] for row in middle for end in (0, -1)))


EVENTS = {
    "wormhole-then-wall": N_("a ball can come out of a wormhole straight into the wall"),
    "wormhole-then-wormhole": N_("a ball can come out of a wormhole straight into another"),
    "wormhole-then-block": N_("a ball can come out of a wormhole straight into a block"),
    "block-then-wall": N_("a ball can go from a block straight into the wall"),
    "wormholes-in-line": N_("a ball can enter a wormhole whose pair is in the same row or column"),
    "wormhole": N_("a ball can enter a wormhole"),
    "wormhole-6": N_("a ball can enter wormhole 6"),
    "wormhole-10": N_("a ball can enter wormhole 10"),
    "black-hole": N_("a ball can fall into a black hole"),
    "block-1": N_("a ball can hit a block of kind 1"),
    "block-2": N_("a ball can hit a block of kind 2"),
    "block-3": N_("a ball can hit a block of kind 3"),
    "block-4": N_("a ball can hit a block of kind 4"),
    "block-5": N_("a ball can hit a square block (5)"),
}
BEST_WAYS = {
    "up": N_("every best game starts upwards"),
    "down": N_("every best game starts downwards"),
    "left": N_("every best game starts to the left"),
    "right": N_("every best game starts to the right"),
}
SITUATIONS = (
    *(event(id, text) for id, text in EVENTS.items()),
    Situation("black-hole-at-wall", N_("a black hole is next to the wall"), has_black_hole_at_wall),
    Situation("several-pairs", N_("there are several pairs of wormholes"), has_several_pairs),
    Situation(
        "crosses-its-start",
        N_("a ball can come back to its start at a right angle to the way it left"),
        crosses_its_start,
    ),
    Situation(
        "best-in-black-hole",
        N_("every best game ends in a black hole"),
        lambda case: all(game.last_way == BLACK_HOLE for game in best_games(case)),
    ),
    Situation(
        "best-hits-wall",
        N_("every best game hits the wall"),
        lambda case: without_walls(case) < best_games(case)[0].score,
    ),
    Situation(
        "best-at-near-edge",
        N_("every best game starts in the first row or column"),
        partial(best_starts_on, (0,)),
    ),
    Situation(
        "best-at-far-edge",
        N_("every best game starts in the last row or column"),
        partial(best_starts_on, (-1,)),
    ),
    Situation(
        "best-at-edge",
        N_("every best game starts next to the wall"),
        partial(best_starts_on, (0, -1)),
    ),
    *(
        Situation(f"best-going-{name}", text, partial(best_starts_going, way))
        for way, (name, text) in zip(WAYS, BEST_WAYS.items(), strict=True)
    ),
)


def passing_the_start(case: Case) -> int:
    """Each game goes round its whole loop, or on to the black hole."""
    table, best = Table(case), 0
    for track, is_loop in table.tracks():
        hits = [0 if is_loop else hits for at, _way, hits in track if table.cells[at] == EMPTY]
        best = max(best, track[-1][2] - hits[0] if hits else 0)
    return best


def starting_also_on(kinds: tuple[int, ...], case: Case) -> int:
    table = Table(case)
    starts = (ball for kind in kinds for ball in table.balls_on(kind) if not table.is_wall(ball[0]))
    return max([best_games(case)[0].score, *map(table.score, starts)])


def staying_in_wormholes(numbers: Container[int], case: Case) -> int:
    table = Table(case)
    table.exits |= {at: at for at in table.exits if table.cells[at] in numbers}
    return table.best_game().score


def staying_if_in_line(case: Case) -> int:
    table = Table(case)
    table.exits |= {at: at for at in table.exits if table.is_in_line_with_its_pair(at)}
    return table.best_game().score


def filled(*rows: str) -> str:
    """A board of 5 by 5 that begins with these rows, and is all square blocks below them."""
    return " / ".join(("5", *rows, *["5 5 5 5 5"] * (5 - len(rows))))


MISTAKES = (
    Mistake(
        "walls-score-nothing",
        N_("Walls score nothing"),
        N_("A bounce off the outer wall is not counted. It scores 1, just as a block does."),
        without_walls,
        "5" + " / 0 0 0 0 0" * 5,
    ),
    Mistake(
        "wormholes-score",
        N_("Wormholes score"),
        N_("Going through a wormhole is counted as a hit. Only walls and blocks (1 to 5) score."),
        partial(rescored, lambda table, at: table.cells[at] > EMPTY),
        filled("0 6 6 5 5"),
    ),
    Mistake(
        "wormhole-leads-nowhere",
        N_("A wormhole does not move the ball"),
        N_(
            "The ball rolls over some or all wormholes as if they were not there. Each of the"
            " numbers 6 to 10 must move it to the other cell with that number, and only once."
        ),
        [partial(staying_in_wormholes, numbers) for numbers in (WORMHOLES, (6,), (10,))],
        [filled("0 6 5 5 5", "5 6 3 5 5"), filled("0 10 5 5 5", "5 10 3 5 5")],
    ),
    Mistake(
        "wormholes-in-line-ignored",
        N_("Wormholes in one row or column do not work"),
        N_(
            "The ball rolls over a wormhole whose pair is in the same row or column. The other"
            " wormhole differs in its row or in its column: often the test has 'and' for 'or'."
        ),
        staying_if_in_line,
        filled("0 6 5 5 5", "5 6 3 5 5"),
    ),
    Mistake(
        "black-hole-loses-score",
        N_("A black hole wipes the score"),
        N_(
            "A game that ends in a black hole does not count. Its score stands, so compare it"
            " with the best at both kinds of ending."
        ),
        lambda case: max(game.score * (game.last_way != BLACK_HOLE) for game in all_games(case)),
        filled("-1 0 3 5 5", "5 5 1 -1 5"),
    ),
    Mistake(
        "passes-its-start",
        N_("The ball rolls over its start"),
        N_(
            "A ball that comes back to its first cell goes on, unless it also has its first"
            " direction. The game ends on that cell from any side: compare the place alone."
        ),
        passing_the_start,
        filled("0 5 5 5 5"),
    ),
    Mistake(
        "starts-on-taken-cell",
        N_("Starting on a cell that is not empty"),
        N_(
            "Games are also started on blocks or black holes. A ball may start only on a cell"
            " that holds 0."
        ),
        [
            partial(starting_also_on, kinds)
            for kinds in ((BLACK_HOLE,), (*BOUNCES,), (BLACK_HOLE, *BOUNCES))
        ],
        "5 / 1 -1 0 1 1" + " / 0 0 0 0 0" * 4,
    ),
)


class Pinball(Problem):
    name, title = "pinball", N_("Pinball Game")
    judge = SWEA(5650, seconds=3)
    rules = (
        N_(
            "A ball starts on an empty cell of an N by N board, going up, down, left or right. You"
            " choose the cell and the direction."
        ),
        N_(
            "A wall or a flat side of a block sends it back, and a triangle's slope turns it by a"
            " right angle. Each such hit scores 1."
        ),
        N_(
            "A ball that enters a wormhole comes out of the other one with the same number, and"
            " keeps its direction. That scores nothing."
        ),
        N_(
            "The game ends when the ball is back on its first cell, from any side, or enters a"
            " black hole. The score stands either way."
        ),
        N_("The answer is the highest score."),
    )
    format = (
        Line(side=Int(5, 100, "N")),
        Grid(
            "board",
            "side",
            "side",
            Int(BLACK_HOLE, WORMHOLES[-1]),
            counts={
                BLACK_HOLE: Int(0, 5),
                **dict.fromkeys(WORMHOLES, OneOf(0, 2)),
                EMPTY: Int(1, "side * side"),
            },
        ),
    )
    legend = (
        N_("-1 is a black hole, 0 an empty cell, 5 a square block, and 6 to 10 are wormholes."),
        N_(
            "1 to 4 are triangles, with the right angle at the bottom left (1), the top left (2),"
            " the top right (3) and the bottom right (4)."
        ),
    )
    example = "5 / 0 0 0 3 0 / 0 6 0 0 0 / 0 0 -1 0 0 / 0 0 0 0 5 / 0 6 0 4 0"
    traps = {
        "empty": "5" + " / 0 0 0 0 0" * 5,
        "ringed-by-black-holes": "5 / 5 -1 5 5 5 / -1 0 -1 5 5 / 5 -1 5 5 5" + " / 5 5 5 5 5" * 2,
        "between-black-holes": filled("-1 0 3 5 5", "5 5 1 -1 5"),
        "a-loop": "5 / 2 0 3 5 5 / 0 5 0 5 5 / 1 0 4 5 5" + " / 5 5 5 5 5" * 2,
        "crossing-its-start": "5 / 5 2 3 5 5 / 5 0 4 5 5" + " / 5 5 5 5 5" * 3,
        "wormholes-side-by-side": "5 / 0 6 6 3 5" + " / 5 5 5 5 5" * 4,
        "wormhole-at-the-wall": "5 / 0 3 5 5 5 / 5 10 5 5 5" + " / 5 5 5 5 5" * 2 + " / 5 5 5 5 10",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Score")

    def solve(self, case: Case) -> int:
        table = Table(case)
        return max(table.score(start) for start in table.balls_on(EMPTY))

    def answer_quickly(self, case: Case) -> int:
        return Table(case).best_game().score

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Any share of blocks and any number of holes. Squares cut games short, so are fewer."""
        share, squares = rng.choice((0.1, 0.2, 0.35, 0.5, 0.7, 0.9)), rng.choice((0, 0.3, 1))
        # Many boards lack some triangles, so that a slip in one kind can be told from the others.
        kinds = rng.sample(range(4), rng.choice((1, 2, 3, 4, 4)))
        triangles = [share / len(kinds) * (kind in kinds) for kind in range(4)]
        weights = 1 - share, *triangles, share * squares / 4
        cells = rng.choices((EMPTY, *BOUNCES), weights, k=case.side**2)
        holes = [BLACK_HOLE] * rng.choice((0, 0, 1, 2, 5))
        holes += 2 * rng.sample(WORMHOLES, rng.choice((0, 0, 1, 1, 2, 3, 5)))
        for at, hole in zip(rng.sample(range(len(cells)), len(holes)), holes, strict=True):
            cells[at] = hole
        rows = range(0, len(cells), case.side)
        return case.replace(board=[cells[start : start + case.side] for start in rows])

    def steps(self, case: Case) -> Iterator[Frame]:
        table, size = Table(case), (case.side, case.side)
        best, start, _last_way = table.best_game()
        cells = {(r, c): value for r, row in enumerate(case.board) for c, value in enumerate(row)}
        board = {cell: TILES[value] for cell, value in cells.items() if value != EMPTY}
        board[origin := table.cell(start[0])] = Tile(piece=START)
        ways = _("up"), _("down"), _("left"), _("right")
        caption = _("A best start: {cell}, going {way}.").format(cell=origin, way=ways[start[1]])
        # What other games meet is named here, where the whole board is in view.
        named = [one.id for one in SITUATIONS if one.holds(case)]
        passed = list(events_along(table, start, {start[0]}))
        yield Frame(
            caption,
            board,
            size,
            [[origin, table.cell(start[0] + table.steps[start[1]])]],
            score=0,
            marks={"hit": N_("the ball is here")},
            situations=[id for id in named if not any(id in step for step in passed)],
        )
        before = start
        for (at, way, hits), happened in zip(table.track(start), passed, strict=False):
            value = table.cells[at]
            if value == EMPTY and at != start[0]:
                continue
            cell = table.cell(table.exits.get(at, at))
            if value in WORMHOLES:
                caption = _(
                    "It enters wormhole {value} at {cell}, and leaves its twin at {exit}, still"
                    " going {way}. That scores nothing."
                )
            elif value in BOUNCES and cell in cells:
                caption = _("It hits block {value} at {cell}, scores a point, and goes {way}.")
            elif value in BOUNCES:
                caption = _("It hits the wall, scores a point, and goes back {way}.")
            elif value == BLACK_HOLE:
                caption = _("It falls into a black hole. No start scores more than {best}.")
            else:
                caption = _("It is back at its start, {cell}. No start scores more than {best}.")
            ball = table.cell(at)
            caption = caption.format(value=value, exit=ball, cell=cell, way=ways[way], best=best)
            tiles = board | {ball: board.get(ball, Tile())._replace(mark="hit")}
            yield Frame(
                caption,
                tiles,
                size,
                [[table.cell(before[0]), cell]],
                score=hits,
                situations=happened,
            )
            if value == EMPTY:
                return
            before = at, way
