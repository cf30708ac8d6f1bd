"""BOJ 12100: five moves of the game 2048, with no new tiles, to make the largest tile."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import product
from random import Random
from typing import Any

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import cells_of
from gridsiege.problems.common.mazes import grid_of
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Grid,
    Int,
    Line,
    Mistake,
    OneOf,
    Problem,
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.situation import changes_to

MOST_MOVES = 5
TILES = [2**power for power in range(1, 11)]
LEFT, RIGHT, UP, DOWN = WAYS = "left", "right", "up", "down"

Row = tuple[int, ...]
Board = tuple[Row, ...]
Merge = Callable[[Sequence[int]], list[int]]
"""Gives the tiles of a line that is pushed towards its start."""
Move = Callable[[Board], Board]


def merged(line: Sequence[int]) -> list[int]:
    """Pairs form from the front, and a tile that a pair has made is left alone."""
    waiting, done = [tile for tile in reversed(line) if tile], []
    while waiting:
        tile = waiting.pop()
        done.append(tile + waiting.pop() if waiting and waiting[-1] == tile else tile)
    return done


def move_towards(way: str, merge: Merge = merged) -> Move:
    order = 1 if way in (LEFT, UP) else -1

    @lru_cache(1 << 11)
    def pushed(line: Row) -> Row:
        tiles = merge(line[::order])
        return (*tiles, *[0] * (len(line) - len(tiles)))[::order]

    if way in (LEFT, RIGHT):
        return lambda board: tuple(map(pushed, board))
    return lambda board: tuple(zip(*map(pushed, zip(*board, strict=True)), strict=True))


MOVES = {way: move_towards(way) for way in WAYS}


def largest(board: Board) -> int:
    return max(map(max, board))


def best(
    case: Case,
    moves: Iterable[Move] = MOVES.values(),
    most: int = MOST_MOVES,
    merges_once: bool = True,
) -> int:
    """Tries every sequence of moves that could beat the best so far. The arguments are for
    changed rules."""
    found, moves_tried = 0, dict[Board, int]()

    def search(board: Board, left: int) -> None:
        nonlocal found
        tiles = sum(board, ())
        found = max(found, max(tiles))
        if moves_tried.get(board, 0) >= left:
            return
        moves_tried[board] = left
        # A better tile is at least twice the best, and is the sum of some that are here now. A tile
        # at most doubles in a move, so each of those is at least that size halved `left` times.
        least = 2 * found >> left if merges_once else 0
        if sum([tile for tile in tiles if tile >= least]) >= 2 * found:
            for move in moves:
                search(move(board), left - 1)

    search(case.tiles, most)
    return found


answer = lru_cache(128)(best)


def merging(merge: Merge, ways: Sequence[str] = WAYS) -> Callable[[Case], int]:
    """A solver that merges otherwise in these directions."""
    return partial(
        best, moves=[move_towards(way, merge) if way in ways else MOVES[way] for way in WAYS]
    )


def again(line: Sequence[int], also_forwards: bool = False) -> list[int]:
    """A new tile takes in the next one, as in 2 2 4, and perhaps joins the last, as in 4 2 2."""
    done: list[int] = []
    for tile in filter(None, line):
        done.append(tile)
        while done[-2:-1] == done[-1:]:
            done[-2:] = [2 * done[-1]]
            if not also_forwards:
                break
    return done


def from_the_back(line: Sequence[int]) -> list[int]:
    return merged(line[::-1])[::-1]


def only_touching(line: Sequence[int]) -> list[int]:
    """Tiles merge only if no empty cell lies between them."""
    return [tile for tile in leaving_gaps(line, slides_first=False) if tile]


def leaving_gaps(line: Sequence[int], slides_first: bool = True) -> list[int]:
    cells = list(filter(None, line) if slides_first else line)
    for place in range(len(cells) - 1):
        if cells[place] == cells[place + 1]:
            cells[place : place + 2] = 2 * cells[place], 0
    return cells


def one_pair(line: Sequence[int]) -> list[int]:
    tiles = [tile for tile in line if tile]
    for place in range(len(tiles) - 1):
        if tiles[place] == tiles[place + 1]:
            return [*tiles[:place], 2 * tiles[place], *tiles[place + 2 :]]
    return tiles


def never_restoring(case: Case, order: Sequence[str]) -> int:
    """The moves of a whole search tree are made one after another on one board."""

    def explored(board: Board, depth: int) -> Board:
        for way in order if depth else ():
            board = remembered(MOVES[way](board), depth - 1)
        return board

    remembered = lru_cache(None)(explored)
    return largest(explored(case.tiles, MOST_MOVES))


MERGING_AGAIN: list[Callable[[Case], int]] = [
    partial(best, moves=[move_towards(way, merge) for way in WAYS], merges_once=False)
    for merge in (again, partial(again, also_forwards=True))
]
FROM_THE_WRONG_END = [merging(from_the_back, ways) for ways in ((RIGHT, DOWN), WAYS, (LEFT, UP))]
ONLY_TOUCHING, LEAVING_GAPS = merging(only_touching), merging(leaving_gaps)


def grows(case: Case) -> bool:
    return answer(case) > largest(case.tiles)


def signed(line: Sequence[int]) -> list[int]:
    """The merged line, in which each new tile is negative."""
    before = filter(None, line)
    return [tile if next(before) == tile else -2 * next(before) for tile in merged(line)]


MARKING_MOVES = {way: move_towards(way, signed) for way in WAYS}


def largest_merged(case: Case) -> int:
    """The largest tile that a merge can make, or 0."""
    if grows(case):
        return answer(case)
    boards, found = {case.tiles}, 0
    for _move in range(MOST_MOVES):
        marked = (move(board) for board in boards for move in MARKING_MOVES.values())
        found = max(found, *(-min(map(min, board)) for board in marked))
        boards = {move(board) for board in boards for move in MOVES.values()}
    return found


def any_differs(solvers: Iterable[Callable[[Case], int]], case: Case) -> bool:
    return any(solve(case) != answer(case) for solve in solvers)


def need(id: str, text: str, **changed_rules: Any) -> Situation:
    """The situation that the best tile cannot be made with fewer choices."""
    return Situation(
        id, text, lambda case: grows(case) and best(case, **changed_rules) < answer(case)
    )


def without(*ways: str) -> list[Move]:
    return [MOVES[way] for way in WAYS if way not in ways]


def only_if_merging(move: Move, board: Board) -> Board:
    after = move(board)
    return after if sum(after, ()).count(0) > sum(board, ()).count(0) else board


def never_repeating(case: Case) -> int:
    """No move may follow itself."""
    ends, found = {(case.tiles, "")}, largest(case.tiles)
    for _move in range(MOST_MOVES):
        if found == answer(case):
            break
        ends = {(MOVES[way](board), way) for board, last in ends for way in WAYS if way != last}
        found = max(largest(board) for board, _last in ends)
    return found


change = changes_to(answer)

SITUATIONS = (
    Situation(
        "merges-once",
        N_("letting a tile merge twice in one move would change the answer"),
        partial(any_differs, MERGING_AGAIN),
    ),
    Situation(
        "three-alike",
        N_("the answer depends on which two of three equal tiles merge"),
        partial(any_differs, FROM_THE_WRONG_END),
    ),
    change(
        "across-a-gap",
        N_("the answer depends on equal tiles merging across empty cells"),
        ONLY_TOUCHING,
    ),
    change(
        "gap-closes",
        N_("the answer depends on tiles closing the gap that a merge leaves"),
        LEAVING_GAPS,
    ),
    change(
        "two-pairs",
        N_("the answer depends on two pairs of one line merging in one move"),
        merging(one_pair),
    ),
    need("all-five-moves", N_("the largest tile takes all five moves"), most=MOST_MOVES - 1),
    change(
        "sixth-move",
        N_("a sixth move would make a larger tile"),
        partial(best, most=MOST_MOVES + 1),
    ),
    need("needs-left", N_("the largest tile needs a move left"), moves=without(LEFT)),
    need("needs-right", N_("the largest tile needs a move right"), moves=without(RIGHT)),
    need("needs-up", N_("the largest tile needs a move up"), moves=without(UP)),
    need("needs-down", N_("the largest tile needs a move down"), moves=without(DOWN)),
    need(
        "move-without-merge",
        N_("the largest tile needs a move in which nothing merges"),
        moves=[partial(only_if_merging, move) for move in MOVES.values()],
    ),
    Situation(
        "nothing-moves",
        N_("no move changes the board"),
        lambda case: all(move(case.tiles) == case.tiles for move in MOVES.values()),
    ),
    change(
        "largest-never-merged",
        N_("no merge can make a tile as large as the largest at the start"),
        largest_merged,
    ),
    Situation(
        "largest-at-first",
        N_("no moves make a tile larger than the largest at the start"),
        lambda case: not grows(case),
    ),
    Situation(
        "past-1024", N_("a tile above 1024 can be made"), lambda case: answer(case) > TILES[-1]
    ),
    Situation(
        "tiles-to-spare",
        N_("the tiles add up to a larger one, which five moves cannot make"),
        lambda case: 2 * answer(case) <= sum(map(sum, case.tiles)),
    ),
    Situation("largest-is-merged", N_("the largest tile has to be made by merging"), grows),
)

MISTAKES = (
    Mistake(
        "merges-twice",
        N_("A tile merges twice in one move"),
        N_(
            "A tile that has just been made merges again, so 2 2 4 becomes 8 and not 4 4. Mark"
            " merged tiles until the move is over."
        ),
        MERGING_AGAIN,
        "3 / 0 0 16 / 0 2 0 / 4 8 2",
    ),
    Mistake(
        "merges-from-wrong-end",
        N_("Three alike merge from the wrong end"),
        N_(
            "In some directions the two at the back merge. Pushed right, 2 2 2 must become 2 4,"
            " so scan each line from the side that the tiles move to."
        ),
        FROM_THE_WRONG_END,
        ["3 / 4 2 0 / 2 4 2 / 4 2 0", "3 / 2 2 4 / 8 2 2 / 4 4 4"],
    ),
    Mistake(
        "gap-stops-merge",
        N_("Tiles with a gap between do not merge"),
        N_(
            "Only tiles that touch before the move merge, so 2 0 2 becomes 2 2 and not 4. Slide"
            " the tiles together first."
        ),
        ONLY_TOUCHING,
        "3 / 2 2 0 / 0 8 0 / 2 2 0",
    ),
    Mistake(
        "gap-left-open",
        N_("A merge leaves a gap"),
        N_(
            "The tiles behind a merged pair do not move up, so 2 2 8 becomes 4 0 8 and not 4 8 0."
            " Slide them again after merging."
        ),
        LEAVING_GAPS,
        "3 / 4 0 0 / 4 2 0 / 2 8 0",
    ),
    Mistake(
        "only-merged-tiles-count",
        N_("Only tiles that a merge makes are counted"),
        N_(
            "A tile of the input is never the answer, though it may be the largest. Start the best"
            " with the largest tile of the input, or look at the whole board after the moves."
        ),
        [largest_merged, lambda case: max(TILES[0], largest_merged(case))],
        "2 / 2 4 / 8 2",
    ),
    Mistake(
        "wrong-move-count",
        N_("One move too many or too few"),
        N_(
            "The answers are those of four or six moves. Check the depth at which the search stops."
        ),
        [partial(best, most=MOST_MOVES - 1), partial(best, most=MOST_MOVES + 1)],
        ["3 / 0 0 0 / 8 4 2 / 0 2 16", "3 / 0 0 0 / 8 2 0 / 16 4 2"],
    ),
    Mistake(
        "never-repeats-a-move",
        N_("The same move is never made twice in a row"),
        N_(
            "A second move in the same direction can merge what the first has made, as in 2 2 4."
            " Skip a move only if it changes nothing."
        ),
        never_repeating,
        ["4 / 2 0 4 2 / 0 0 4 2 / 0 2 8 2 / 2 8 4 0", "4 / 0 4 0 0 / 8 2 0 2 / 4 8 4 2 / 0 0 2 2"],
    ),
    Mistake(
        "board-not-restored",
        N_("Moves pile up on one board"),
        N_(
            "Each branch of the search goes on from where the last one ended. Give each move its"
            " own copy of the board, rows included."
        ),
        [
            partial(never_restoring, order=order)
            for order in (
                (UP, DOWN, LEFT, RIGHT),
                WAYS,
                (UP, RIGHT, DOWN, LEFT),
                (RIGHT, LEFT, DOWN, UP),
                (RIGHT, DOWN, LEFT, UP),
            )
        ],
        "4 / 4 4 4 4 / 8 4 2 4 / 2 2 4 8 / 4 8 8 8",
    ),
)
MOVE_CAPTIONS = {
    LEFT: N_("Move {number}: all tiles slide left."),
    RIGHT: N_("Move {number}: all tiles slide right."),
    UP: N_("Move {number}: all tiles slide up."),
    DOWN: N_("Move {number}: all tiles slide down."),
}


def shortest_plan(case: Case) -> tuple[str, ...]:
    plans: dict[Board, tuple[str, ...]] = {case.tiles: ()}
    while not (won := [plan for board, plan in plans.items() if largest(board) == answer(case)]):
        plans = {MOVES[way](board): (*plan, way) for board, plan in plans.items() for way in WAYS}
    return won[0]


class Game2048(Problem):
    name, title = "game-2048", "2048 (Easy)"
    other_titles = ("2048",)
    judge = BOJ(12100, seconds=1)
    rules = (
        N_(
            "A board of N by N cells holds tiles with powers of two. A move slides all tiles up,"
            " down, left or right as far as they go. No new tile appears."
        ),
        N_(
            "Two equal tiles that run into each other merge into their sum. That tile does not"
            " merge again in the same move."
        ),
        N_("Of three equal tiles in a line, the two nearest the side that they move to merge."),
        N_("The answer is the largest tile that at most 5 moves can give."),
    )
    format = (
        Line(side=Int(1, 20, "N")),
        Grid("tiles", "side", "side", OneOf(0, *TILES), counts={tuple(TILES): Int(1, 400)}),
    )
    legend = (N_("0 is an empty cell."),)
    example = "3 / 2 0 2 / 0 8 4 / 16 0 0"
    traps = {
        "one-tile": "1 / 8",
        "nothing-moves": "2 / 2 4 / 8 2",
        "same-way-twice": "4 / 0 4 0 0 / 8 2 0 2 / 4 8 4 2 / 0 0 2 2",
        "same-way-twice-again": "4 / 2 0 4 2 / 0 0 4 2 / 0 2 8 2 / 2 8 4 0",
        "same-way-twice-crowded": "4 / 2 4 2 4 / 0 0 2 2 / 0 4 2 4 / 4 4 4 4",
        "all-1024": "4" + " / 1024 1024 1024 1024" * 4,
        "five-merges-in-a-row": "4 / 2 2 4 8 / 0 0 0 16 / 0 0 0 32 / 0 0 0 64",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Largest tile")

    def solve(self, case: Case) -> int:
        return answer(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """A few neighbouring powers, or the pieces of one tile. A large tile hides all merges."""
        side = max(case.side, rng.choice((1, 2, 3, 3) if size is Size.TINY else (3, 4, 4)))
        cells = list(product(range(side), range(side)))
        count = max(1, round(len(cells) * rng.choice((0.5, 0.7, 0.8, 1))))
        start = rng.choice((0, 0, 0, 1, 3, 7))
        kinds = TILES[start : start + rng.choice((2, 2, 3, 4))]
        if size <= Size.MEDIUM and rng.random() < 0.3:
            tiles = [2 * kinds[-1]] * 2 if kinds[-1] < TILES[-1] else [TILES[-1]] * 2
            while len(tiles) < count and (large := [one for one in tiles if one > TILES[0]]):
                tiles.remove(tile := rng.choice(large))
                tiles += [tile // 2] * 2
        else:
            tiles = rng.choices(kinds, k=count)
        placed = dict(zip(rng.sample(cells, len(cells)), tiles, strict=False))
        return case.replace(tiles=grid_of(side, side, placed))

    def smaller_cases(self, case: Case) -> Iterator[Case]:
        """Halving all tiles keeps every merge, and the fault often outlasts a first move."""
        yield case.replace(tiles=[[tile // 2 * (tile > 2) for tile in row] for row in case.tiles])
        yield from (case.replace(tiles=move(case.tiles)) for move in MOVES.values())

    def steps(self, case: Case) -> Iterator[Frame]:
        def frame(caption: str, shown: Board, ids: Sequence[str] = ()) -> Frame:
            tiles = {
                cell: Tile(abs(tile), mark="chosen" if tile < 0 else "")
                for cell, tile in cells_of(shown).items()
                if tile
            }
            return Frame(
                caption,
                tiles,
                (case.side, case.side),
                score=largest(board),
                marks={"chosen": N_("merged")},
                situations=[one.id for one in SITUATIONS if one.id in ids and one.holds(case)],
            )

        board = case.tiles
        yield frame(
            _("The board at the start."),
            board,
            ["nothing-moves", "largest-never-merged", "largest-at-first"],
        )
        for number, way in enumerate(shortest_plan(case), 1):
            shown, board = MARKING_MOVES[way](board), MOVES[way](board)
            caption = _(MOVE_CAPTIONS[way]).format(number=number)
            if merged := [-tile for tile in cells_of(shown).values() if tile < 0]:
                text = _("Pairs that merge: {count}. The largest makes {tile}.")
                caption += " " + text.format(count=len(merged), tile=max(merged))
            yield frame(caption, shown, [f"needs-{way}"])
        caption = _("No five moves make a tile larger than {tile}.").format(tile=answer(case))
        yield frame(caption, board, ["all-five-moves", "past-1024", "largest-is-merged"])
