"""BOJ 20058: the blocks of a board of ice turn, and ice with few icy neighbours melts."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain
from random import Random
from typing import Any

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import Cell, beside, cells_of, regions, turned_clockwise
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Grid,
    Int,
    Line,
    Mistake,
    Problem,
    Row,
    Size,
    Tile,
    in_lines,
)
from gridsiege.spec.frames import Mark
from gridsiege.spec.situation import changes_to, events_in

Board = tuple[tuple[int, ...], ...]
ENOUGH = 3
"""With this many icy neighbours, a cell does not melt."""


def turned(board: Board, level: int) -> Board:
    """Each block turns clockwise: its columns, read upwards, become its rows."""
    width, rows = 2**level, list[tuple[int, ...]]()
    for top in range(0, len(board), width):
        columns = turned_clockwise(board[top : top + width])
        rows += (tuple(chain(*columns[row::width])) for row in range(width))
    return tuple(rows)


def melted(board: Board) -> Board:
    """All cells melt at once, by what their neighbours held before."""
    outside = [False] * (len(board) + 2)
    icy = [outside, *([False, *map(bool, row), False] for row in board), outside]
    return tuple(
        tuple(
            [
                ice - 1 if ice and up + down + left + right < ENOUGH else ice
                for ice, up, down, left, right in zip(
                    row, above[1:], below[1:], own, own[2:], strict=False
                )
            ]
        )
        for row, above, own, below in zip(board, icy, icy[1:], icy[2:], strict=False)
    )


def storms(
    case: Case,
    turn: Callable[[Board, int], Board] = turned,
    melt: Callable[[Board], Board] = melted,
) -> Iterator[tuple[Board, Board]]:
    """The board after each spell's turn, and after its melting. The arguments are for mistakes."""
    board = case.ice
    for level in case.levels:
        frozen = turn(board, level)
        yield frozen, (board := melt(frozen))


def last_board(case: Case, **changed_rules: Any) -> Board:
    board: Board = case.ice
    for _frozen, board in storms(case, **changed_rules):  # noqa: B007
        pass
    return board


def lumps_of(board: Board) -> list[list[Cell]]:
    return list(regions(cell for cell, ice in cells_of(board).items() if ice > 0))


def measured(board: Board) -> tuple[int, int]:
    """The ice, and the cells of the largest lump."""
    return sum(map(sum, board)), max(map(len, lumps_of(board)), default=0)


@lru_cache(128)
def outcome(case: Case) -> tuple[int, int]:
    return measured(last_board(case))


def outcome_with(case: Case, **changed_rules: Any) -> tuple[int, int]:
    return measured(last_board(case, **changed_rules))


MELTING_EVENTS = {"empty-cell-exposed", "melts-away", "melts-inside", "kept-by-melting-ice"}


def melting_events(before: Board, after: Board) -> Iterator[str]:
    had, has = cells_of(before), cells_of(after)
    for cell, ice in had.items():
        icy = [near for near in beside(cell) if had.get(near)]
        if len(icy) < ENOUGH:
            yield from ["empty-cell-exposed"] * (not ice)
            yield from ["melts-away"] * (ice == 1)
            yield from ["melts-inside"] * (ice > 0 and all(near in had for near in beside(cell)))
        elif ice and sum(has[near] > 0 for near in icy) < ENOUGH:
            yield "kept-by-melting-ice"


def ending_events(board: Board) -> Iterator[str]:
    lumps = lumps_of(board)
    yield from ["no-ice-left"] * (not lumps)
    yield from ["empty-cell-left"] * (not all(map(all, board)))
    yield from ["several-lumps"] * (len(lumps) > 1)
    owners = {cell: number for number, lump in enumerate(lumps) for cell in lump}
    for (row, column), own in owners.items():
        below = (owners.get((row + 1, column + aside), own) for aside in (-1, 1))
        yield from ["corners-touch"] * any(other != own for other in below)
    for lump in lumps:
        joints = sum(near in owners for cell in lump for near in beside(cell)) // 2
        yield from ["lump-has-a-loop"] * (joints >= len(lump))


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    found = {level_event(level) for level in case.levels}
    found.update(["whole-board-turns"] * (case.power in case.levels))
    for frozen, board in storms(case):
        # A long run on a large board has them all early, and looking for them is slow.
        if not found >= MELTING_EVENTS:
            found.update(melting_events(frozen, board))
        if not any(map(any, frozen)):
            break
    return found.union(ending_events(board))


def level_event(level: int) -> str:
    return f"level-{level}" if level < 2 else "level-2-or-more"


def turned_back(board: Board, level: int) -> Board:
    return turned(turned(turned(board, level), level), level)


def transposed(board: Board, level: int) -> Board:
    """Mirroring each block after its turn leaves its rows and columns swapped."""
    last = 2**level - 1
    return tuple(tuple(row[n ^ last] for n in range(len(row))) for row in turned(board, level))


def quarters_moved(board: Board, level: int) -> Board:
    """The four quarters of a block change places, but do not turn themselves."""
    return turned_back(turned(board, level), level - 1) if level else board


event, change = events_in(all_events), changes_to(outcome)

SITUATIONS = (
    event("no-ice-left", N_("no ice is left at the end")),
    event(
        "kept-by-melting-ice",
        N_("a cell is kept from melting only by a neighbour that melts away in the same spell"),
    ),
    event("corners-touch", N_("two lumps touch at a corner at the end")),
    event("several-lumps", N_("two or more lumps are left at the end")),
    event("empty-cell-left", N_("some cell has no ice at the end")),
    change(
        "direction-counts",
        N_("the direction in which the blocks turn changes the answer"),
        partial(outcome_with, turn=turned_back),
    ),
    change(
        "turning-counts",
        N_("the turning of the blocks changes the answer"),
        partial(outcome_with, turn=lambda board, _level: board),
    ),
    event("level-0", N_("a spell has level 0")),
    event("level-1", N_("a spell has level 1")),
    event("level-2-or-more", N_("a spell has level 2 or more")),
    event("whole-board-turns", N_("a spell of level N turns the whole board")),
    event("melts-inside", N_("ice melts in a cell that is not on the edge")),
    event("empty-cell-exposed", N_("a cell with no ice has fewer than three icy neighbours")),
    event("melts-away", N_("the last ice of a cell melts")),
    event("lump-has-a-loop", N_("a lump that is left has a loop, such as 2 by 2 cells of ice")),
)


def melted_cell_by_cell(
    board: Board,
    in_place: bool = False,
    can_melt: Callable[[int], bool] = lambda ice: ice > 0,
    is_icy: Callable[[int], bool] = lambda ice: ice > 0,
) -> Board:
    """As programs write it, with the slips that they make there."""
    cells, numbers = cells_of(board), range(len(board))
    seen = cells if in_place else dict(cells)
    for cell, ice in cells.items():
        if can_melt(ice) and sum(is_icy(seen.get(near, 0)) for near in beside(cell)) < ENOUGH:
            cells[cell] -= 1
    return tuple(tuple(cells[row, column] for column in numbers) for row in numbers)


def answer_with(case: Case, **changed_rules: Any) -> str:
    return in_lines(outcome_with(case, **changed_rules))


def below_zero(case: Case, is_icy: Callable[[int], bool]) -> str:
    """Whatever counts as ice for a neighbour also counts for a lump."""
    melt = partial(melted_cell_by_cell, can_melt=lambda _ice: True, is_icy=is_icy)
    board = last_board(case, melt=melt)
    icy = tuple(tuple(map(is_icy, row)) for row in board)
    return in_lines((sum(map(sum, board)), measured(icy)[1]))


def miscounting(case: Case, extra: int) -> str:
    ice, largest = outcome(case)
    return in_lines((ice, largest and largest + extra))


MISTAKES = (
    Mistake(
        "melts-in-place",
        N_("Ice melts one cell at a time"),
        N_(
            "A cell that has just melted away no longer counts for the cells after it. Find all"
            " the cells that melt first, and only then lower them."
        ),
        partial(answer_with, melt=partial(melted_cell_by_cell, in_place=True)),
        "2 1 / 0 0 0 0 / 0 0 0 0 / 0 1 1 2 / 0 0 1 0 / 0",
    ),
    Mistake(
        "melts-below-zero",
        N_("Ice goes below 0"),
        N_("A cell with no ice melts too, and becomes negative. Lower only cells that have ice."),
        [partial(below_zero, is_icy=lambda ice: ice > 0), partial(below_zero, is_icy=bool)],
        "2 1 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0",
    ),
    Mistake(
        "wrong-turn",
        N_("The blocks do not turn clockwise"),
        N_(
            "The blocks turn the other way, are mirrored, or only have their quarters moved. In a"
            " block of side S, the cell (r, c) goes to (c, S-1-r)."
        ),
        [partial(answer_with, turn=one) for one in (turned_back, transposed, quarters_moved)],
        [
            "2 1 / 0 0 0 0 / 0 0 0 0 / 0 2 0 0 / 0 0 0 2 / 1",
            "2 1 / 0 0 0 0 / 0 0 0 0 / 0 0 0 2 / 0 2 0 2 / 2",
        ],
    ),
    Mistake(
        "level-0-skipped",
        N_("Nothing melts at level 0"),
        N_("A spell of level 0 is skipped altogether. It turns nothing, but the ice still melts."),
        lambda case: answer_with(case.replace(levels=tuple(filter(None, case.levels)))),
        "2 1 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 1 / 0",
    ),
    Mistake(
        "lump-off-by-one",
        N_("A lump's size is off by one"),
        N_(
            "The largest lump has one cell too many or too few. Count the cell where the search"
            " starts exactly once, and mark it as visited."
        ),
        [partial(miscounting, extra=1), partial(miscounting, extra=-1)],
        "2 1 / 0 0 0 0 / 0 0 0 0 / 0 0 2 2 / 0 0 0 0 / 0",
    ),
)

POWERS = {Size.TINY: (2,), Size.SMALL: (2, 2, 3), Size.MEDIUM: (3, 3, 4)}
"""The values of N in random cases, as each one more makes a board four times as large."""
MOST_SPELLS = 40
"""In a random case. More melt nearly any board away, and the corners of the limits try them."""


class Firestorm(Problem):
    name, title = "firestorm", N_("Wizard Shark and the Firestorm")
    other_titles = ("파이어스톰",)
    judge = BOJ(20058, seconds=1)
    rules = (
        N_(
            "A square board has 2^N cells to a side, each with some ice or none. Q spells are cast"
            " on it."
        ),
        N_(
            "A spell of level L cuts the board into blocks of 2^L cells to a side, and gives each"
            " block a quarter turn clockwise."
        ),
        N_(
            "Then, all at once, each cell with ice loses 1 unless at least three of the cells that"
            " share a side with it have ice."
        ),
        N_(
            "Print the ice that is left, and on a second line the number of cells in the largest"
            " lump, or 0 if there is none. A lump is cells with ice that are joined by their sides."
        ),
    )
    format = (
        Line(power=Int(2, 6, "N"), count=Int(1, 1000, "Q")),
        Grid("ice", "2**power", "2**power", Int(0, 100)),
        Row("levels", "count", Int(0, "power")),
    )
    legend = (
        N_("The grid gives the ice in each cell, and the last line the level of each spell."),
    )
    promises = (
        N_(
            "A case that leaves only lone cells of ice is never used against a program: such a"
            " cell may be read as a lump of 1, as it is here, or as no lump."
        ),
    )
    example = "2 2 / 3 1 4 2 / 2 5 0 3 / 1 4 2 6 / 3 2 5 1 / 1 2"
    traps = {
        "all-melts": "2 3 / 1 1 1 1 / 1 1 1 1 / 1 1 1 1 / 1 1 1 1 / 0 1 2",
        "corners-touch": "2 1 / 2 2 0 0 / 2 2 0 0 / 0 0 9 9 / 0 0 9 0 / 0",
        # A recursive search goes 4,096 calls deep.
        "one-huge-lump": "6 1" + (" /" + " 2" * 64) * 64 + " / 3",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Ice")

    def solve(self, case: Case) -> str:
        return in_lines(outcome(case))

    def ambiguity(self, case: Case) -> str | None:
        if outcome(case)[1] == 1:
            return _("only lone cells of ice are left, which may or may not count as lumps")
        return None

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Thin ice and a few holes make more than the corners melt, but seldom everything."""
        power = rng.choice(POWERS.get(size, (case.power,)))
        count = min(case.count, rng.randint(1, MOST_SPELLS if size > Size.SMALL else 5))
        least, most = rng.choice(((1, 2), (1, count + 2), (1, 2 * count + 3), (1, 9), (9, 100)))
        holes, side = rng.choice((0, 0, 0.05, 0.15, 0.3, 0.45)), range(2**power)
        ice = [[rng.randint(least, most) * (rng.random() >= holes) for _c in side] for _r in side]
        return case.replace(ice=ice, levels=[rng.randint(0, power) for _spell in range(count)])

    def smaller_cases(self, case: Case) -> Iterator[Case]:
        """Keeps a quarter of the board, or starts at a later spell."""
        halves = slice(len(case.ice) // 2), slice(len(case.ice) // 2, None)
        for rows in halves:
            yield from (case.replace(ice=[row[half] for row in case.ice[rows]]) for half in halves)
        for skipped in sorted({case.count // 2, 1} - {0, case.count}, reverse=True):
            board = last_board(case.replace(levels=case.levels[:skipped]))
            yield case.replace(ice=board, levels=case.levels[skipped:])

    def steps(self, case: Case) -> Iterator[Frame]:
        plain = [Tile(ice or "") for ice in range(max(map(max, case.ice)) + 1)]

        def frame(
            caption: str,
            board: Board,
            happened: Iterable[str] = (),
            marked: Iterable[Cell] = (),
            mark: Mark = "",
        ) -> Frame:
            tiles = {cell: plain[ice] for cell, ice in cells_of(board).items() if ice}
            tiles |= {(row, column): Tile(board[row][column], mark=mark) for row, column in marked}
            return Frame(
                caption,
                tiles,
                (len(board), len(board)),
                score=sum(map(sum, board)),
                marks={"hit": N_("has melted by 1"), "chosen": N_("largest lump")},
                situations=sorted(set(happened)),
            )

        yield frame(_("Each cell shows its ice."), case.ice)
        for number, (frozen, board) in enumerate(storms(case), 1):
            if number > MOST_SPELLS:
                continue
            level = case.levels[number - 1]
            caption = _(
                "Spell {number}, of level {level}: each block of {side} by {side} cells turns."
            )
            happened = [level_event(level), *["whole-board-turns"] * (level == case.power)]
            yield frame(caption.format(number=number, level=level, side=2**level), frozen, happened)
            thawed = [(r, c) for (r, c), ice in cells_of(frozen).items() if ice != board[r][c]]
            caption = _("Ice that had fewer than three icy neighbours melts by 1.")
            yield frame(caption, board, melting_events(frozen, board), thawed, "hit")
        largest = max(lumps_of(board), key=len, default=[])
        caption = _(
            "After spell {number}, the ice left is {ice}, and the largest lump has {cells} cells."
        )
        caption = caption.format(number=case.count, ice=sum(map(sum, board)), cells=len(largest))
        yield frame(caption, board, ending_events(board), largest, "chosen")
