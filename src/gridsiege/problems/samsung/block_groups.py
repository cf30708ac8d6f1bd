"""BOJ 21609: the largest group of blocks is removed, and the board falls, turns and falls again."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import (
    Cell,
    beside,
    cells_of,
    distances,
    regions,
    turned_clockwise,
)
from gridsiege.spec import BOJ, Case, Frame, Grid, Int, Line, Mistake, Piece, Problem, Size, Tile
from gridsiege.spec.situation import changes_to, events_in

EMPTY, BLACK, RAINBOW = -2, -1, 0
LOOKS = {
    BLACK: Tile(ground=Piece(N_("black block"), "#", colour="grey")),
    RAINBOW: Tile(piece=Piece(N_("rainbow block"), "*", "diamond", "purple")),
    **{colour: Tile(colour) for colour in range(1, 6)},
}

Board = tuple[tuple[int, ...], ...]


class Group(NamedTuple):
    """Joined blocks of one colour, with the rainbows that they reach."""

    cells: list[Cell]
    rainbows: int
    anchor: Cell
    """Its first coloured block in reading order."""


class Round(NamedTuple):
    """The groups that a board offers, and the boards that follow from the best."""

    board: Board
    groups: list[Group]
    chosen: Group
    cleared: Board
    fallen: Board
    turned: Board
    after: Board


class Rules:
    """The steps of a round. A mistake overrides one of them."""

    def answer(self, case: Case) -> int:
        return sum(len(played.chosen.cells) ** 2 for played in self.rounds(case))

    def rounds(self, case: Case) -> Iterator[Round]:
        board = case.blocks
        while groups := [one for one in self.joined(board) if len(one.cells) > 1]:
            chosen = max(groups, key=self.rank)
            fallen = self.fall(cleared := without(board, chosen.cells))
            after = self.fall(turned := self.turn(fallen))
            yield Round(board, groups, chosen, cleared, fallen, turned, after)
            board = after

    def joined(self, board: Board) -> Iterator[Group]:
        """Single blocks too. A rainbow may be in a group of each colour."""
        blocks = cells_of(board)
        rainbows = {cell for cell, block in blocks.items() if block == RAINBOW}
        passable = {colour: set(rainbows) for colour in set(blocks.values())}
        for cell, block in blocks.items():
            passable[block].add(cell)
        for cell, block in blocks.items():
            if block > RAINBOW and cell in passable[block]:
                cells = list(distances([cell], passable[block]))
                self.claim(cells, block, passable)
                yield Group(cells, len(rainbows.intersection(cells)), cell)

    def claim(self, cells: list[Cell], colour: int, passable: dict[int, set[Cell]]) -> None:
        passable[colour].difference_update(cells)

    def rank(self, group: Group) -> tuple[int, ...]:
        return len(group.cells), group.rainbows, *group.anchor

    def fall(self, board: Board) -> Board:
        return tuple(zip(*map(self.settled, zip(*board, strict=True)), strict=True))

    def settled(self, column: tuple[int, ...]) -> list[int]:
        """Between black blocks, the empty cells rise to the top."""
        stretches = (stretch for _is_black, stretch in groupby(column, BLACK.__eq__))
        return [block for stretch in stretches for block in sorted(stretch, key=EMPTY.__ne__)]

    def turn(self, board: Board) -> Board:
        return tuple(zip(*board, strict=True))[::-1]


def without(board: Board, cells: Iterable[Cell]) -> Board:
    rows = list(map(list, board))
    for row, column in cells:
        rows[row][column] = EMPTY
    return tuple(map(tuple, rows))


class RainbowsUsedUp(Rules):
    """A rainbow belongs only to the first group that reaches it."""

    def claim(self, cells: list[Cell], colour: int, passable: dict[int, set[Cell]]) -> None:
        for other in passable:
            super().claim(cells, other, passable)


class RainbowAnchors(Rules):
    """The first block of any kind is the anchor."""

    def rank(self, group: Group) -> tuple[int, ...]:
        return super().rank(group._replace(anchor=min(group.cells)))


class LastBlockAnchors(Rules):
    """The last coloured block is the anchor."""

    def joined(self, board: Board) -> Iterator[Group]:
        for group in super().joined(board):
            yield group._replace(anchor=max((r, c) for r, c in group.cells if board[r][c]))


class Weighted(Rules):
    """Each way of breaking a tie counts as it should (1), backwards (-1) or not at all (0)."""

    def __init__(self, rainbows: int = 1, row: int = 1, column: int = 1) -> None:
        self.weights = 1, rainbows, row, column

    def rank(self, group: Group) -> tuple[int, ...]:
        return tuple(map(int.__mul__, self.weights, super().rank(group)))


class ColumnFirst(Rules):
    """The anchor's column is compared before its row."""

    def rank(self, group: Group) -> tuple[int, ...]:
        return super().rank(group._replace(anchor=(group.anchor[1], group.anchor[0])))


class BlackFalls(Rules):
    """Black blocks fall like any other."""

    def settled(self, column: tuple[int, ...]) -> list[int]:
        return sorted(column, key=EMPTY.__ne__)


class FallsThroughBlack(Rules):
    """Black blocks stay, but hold nothing up."""

    def settled(self, column: tuple[int, ...]) -> list[int]:
        loose = iter(sorted(filter(BLACK.__ne__, column), key=EMPTY.__ne__))
        return [block if block == BLACK else next(loose) for block in column]


class TurnsClockwise(Rules):
    """The board turns the other way."""

    def turn(self, board: Board) -> Board:
        return turned_clockwise(board)


def choice_events(played: Round) -> Iterator[str]:
    chosen, blocks = played.chosen, cells_of(played.board)
    for other in played.groups:
        if other is not chosen:
            yield from ["shared-rainbow"] * (not set(chosen.cells).isdisjoint(other.cells))
            if len(other.cells) != len(chosen.cells):
                yield from ["smaller-has-more-rainbows"] * (other.rainbows > chosen.rainbows)
            elif other.rainbows != chosen.rainbows:
                yield from ("size-tie", "rainbows-decide")
            else:
                is_level = other.anchor[0] == chosen.anchor[0]
                yield from (
                    "size-tie",
                    "anchor-decides",
                    "column-decides" if is_level else "row-decides",
                )
    yield from ["group-of-two"] * (len(chosen.cells) == 2)
    yield from ["rainbow-removed"] * (chosen.rainbows > 0)
    yield from ["one-coloured-block"] * (len(chosen.cells) - chosen.rainbows == 1)
    yield from rainbow_events(blocks)


def rainbow_events(blocks: dict[Cell, int]) -> Iterator[str]:
    for cells in regions(cell for cell, block in blocks.items() if block == RAINBOW):
        around = (blocks.get(near, EMPTY) for cell in cells for near in beside(cell))
        yield from ["rainbows-alone"] * (len(cells) > 1 and max(around) == RAINBOW)


def falling_events(board: Board) -> Iterator[str]:
    for column in zip(*board, strict=True):
        drop, is_gap_below = 0, False
        for block in reversed(column):
            if block == EMPTY:
                drop, is_gap_below = drop + 1, True
            elif block == BLACK:
                yield from ["black-over-a-gap"] * is_gap_below
                drop = 0
            else:
                yield from ["long-fall"] * (drop > 1)
                yield from ["rainbow-falls"] * (drop > 0 and block == RAINBOW)


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    found, board = set[str](), case.blocks
    for number, played in enumerate(Rules().rounds(case)):
        found.update(choice_events(played), ["second-round"] * (number > 0))
        found.update(falling_events(played.cleared), falling_events(played.turned))
        board = played.after
    return found.union(rainbow_events(cells_of(board)))


event, change = events_in(all_events), changes_to(lru_cache(128)(Rules().answer))

SITUATIONS = (
    event("shared-rainbow", N_("a rainbow of the best group is also in a group of another colour")),
    change(
        "sharing-counts",
        N_("it changes the answer that a rainbow can be in groups of several colours"),
        RainbowsUsedUp().answer,
    ),
    change(
        "anchor-is-no-rainbow",
        N_("it changes the answer that a rainbow cannot be the anchor"),
        RainbowAnchors().answer,
    ),
    event("column-decides", N_("the anchor's column decides between the best groups")),
    event("row-decides", N_("the anchor's row decides between the best groups")),
    event("rainbows-decide", N_("the number of rainbows decides between the largest groups")),
    event("anchor-decides", N_("the best groups tie in both size and rainbows")),
    event("size-tie", N_("two groups tie for the largest")),
    event("smaller-has-more-rainbows", N_("a smaller group has more rainbows than the best one")),
    event("rainbows-alone", N_("two or more joined rainbows touch no coloured block")),
    event("one-coloured-block", N_("the best group has only one block that is no rainbow")),
    event("black-over-a-gap", N_("a black block is above an empty cell when the blocks fall")),
    event("long-fall", N_("a block falls two or more cells")),
    event("rainbow-falls", N_("a rainbow falls")),
    event("group-of-two", N_("a group of just two blocks is removed")),
    event("rainbow-removed", N_("a group with a rainbow is removed")),
    event("second-round", N_("a group is removed after the board has turned")),
)

MISTAKES = (
    Mistake(
        "rainbow-stays-visited",
        N_("A rainbow serves only one group"),
        N_(
            "A rainbow that one colour has reached is missing from the groups of the others."
            " Unmark the rainbows after each search."
        ),
        RainbowsUsedUp().answer,
        "2 2 / 0 2 / 1 1",
    ),
    Mistake(
        "wrong-anchor",
        N_("The wrong block is the anchor"),
        N_(
            "A rainbow, or the last block of a group, is taken as its anchor. The anchor is the"
            " coloured block with the smallest row, and then the smallest column."
        ),
        [RainbowAnchors().answer, LastBlockAnchors().answer],
        "3 2 / 0 1 2 / 2 0 -1 / 2 1 2",
    ),
    Mistake(
        "wrong-anchor-wins",
        N_("A tie goes to the wrong anchor"),
        N_(
            "Of groups that tie in size and rainbows, the wrong one is removed. The anchor with"
            " the largest row wins, and then the one with the largest column."
        ),
        [
            Weighted(row=-1, column=-1).answer,
            Weighted(row=-1).answer,
            Weighted(column=-1).answer,
            ColumnFirst().answer,
        ],
        "3 3 / 0 0 0 / 0 0 2 / 3 1 3",
    ),
    Mistake(
        "rainbows-do-not-break-ties",
        N_("More rainbows do not win a tie"),
        N_(
            "Of the largest groups, the one with the most rainbows must be removed. Compare that"
            " count before the anchors."
        ),
        [Weighted(rainbows=0).answer, Weighted(rainbows=-1).answer],
        "3 2 / 1 2 1 / 0 -1 0 / 0 -1 1",
    ),
    Mistake(
        "black-does-not-hold",
        N_("Black blocks fall, or are fallen through"),
        N_("A black block stays where it is when the others fall, and those above it stop on it."),
        [BlackFalls().answer, FallsThroughBlack().answer],
        "3 2 / 0 0 -1 / 0 -1 0 / 1 2 0",
    ),
    Mistake(
        "turns-clockwise",
        N_("The board turns clockwise"),
        N_(
            "The board must turn anticlockwise: counted from 0, the cell (r, c) goes to (N-1-c, r)."
        ),
        TurnsClockwise().answer,
        "3 2 / 0 0 0 / 2 0 1 / 0 -1 0",
    ),
)

SIDES = {Size.TINY: (2, 3), Size.SMALL: (3, 3, 4, 4, 5), Size.MEDIUM: (5, 6, 7)}
"""Of random boards. Smaller ones seldom have a second round, and so hide every tie."""
TRIES_TO_TIE = 6
"""For half of the small boards, as only one in five has a tie by itself."""


class BlockGroups(Problem):
    name, title = "block-groups", N_("Shark Middle School")
    judge = BOJ(21609, seconds=1, extra_time=False, megabytes=1024)
    rules = (
        N_(
            "A board of N by N cells is full of blocks: black ones, rainbows, and blocks of M"
            " colours."
        ),
        N_(
            "A group is two or more blocks joined by their sides: at least one of a colour, and"
            " otherwise only that colour and rainbows. Its anchor is its coloured block with the"
            " smallest row, and then the smallest column."
        ),
        N_(
            "While there is a group, the largest is removed, and scores the square of its size. A"
            " tie goes to the most rainbows, then to the anchor with the largest row, and then the"
            " largest column."
        ),
        N_(
            "After each removal the blocks fall, the board makes a quarter turn anticlockwise, and"
            " they fall again. Black blocks never fall, and hold up those above them."
        ),
        N_("The answer is the sum of the scores."),
    )
    format = (
        Line(side=Int(1, 20, "N"), colours=Int(1, 5, "M")),
        Grid("blocks", "side", "side", Int(BLACK, "colours")),
    )
    legend = (
        N_("A cell is -1 for a black block, 0 for a rainbow, and else the number of its colour."),
    )
    example = "4 3 / 1 0 2 2 / 1 -1 3 2 / 3 3 0 1 / 2 -1 1 1"
    traps = {
        "one-block": "1 1 / 1",
        "only-rainbows": "2 1 / 0 0 / 0 0",
        "rainbow-before-the-anchor": "3 2 / 1 -1 0 / 2 0 1 / 0 -1 2",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Score")

    def solve(self, case: Case) -> int:
        return Rules().answer(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Several colours keep the groups small and alike, so that they tie."""
        side, colours = rng.choice(SIDES.get(size, (case.side,))), rng.choice((1, 2, 3, 3, 4, 5))
        black, rainbow = rng.choice((0, 0.1, 0.2, 0.3)), rng.choice((0, 0.1, 0.2, 0.3))
        shares = [black, rainbow, *[(1 - black - rainbow) / colours] * colours]
        kinds, wanted = range(BLACK, colours + 1), rng.choice(("size-tie", "rainbows-decide"))
        for _try in range(rng.choice((1, TRIES_TO_TIE)) if size <= Size.SMALL else 1):
            blocks = tuple(tuple(rng.choices(kinds, shares, k=side)) for _row in range(side))
            case = case.replace(side=side, colours=colours, blocks=blocks)
            if size <= Size.SMALL and wanted in all_events(case):
                break
        return case

    def steps(self, case: Case) -> Iterator[Frame]:
        board, score = case.blocks, 0

        def frame(
            caption: str, board: Board, happened: Iterable[str], marked: Iterable[Cell] = ()
        ) -> Frame:
            tiles = {cell: LOOKS[one] for cell, one in cells_of(board).items() if one != EMPTY}
            tiles |= {cell: tiles[cell]._replace(mark="hit") for cell in marked}
            return Frame(
                caption,
                tiles,
                (case.side, case.side),
                score=score,
                marks={"hit": N_("the best group")},
                situations=sorted(set(happened)),
            )

        for number, played in enumerate(Rules().rounds(case), 1):
            cells, happened = played.chosen.cells, {*choice_events(played)}
            score += len(cells) ** 2
            caption = _("Round {number}: a group of {size} blocks scores {points}.")
            caption = caption.format(number=number, size=len(cells), points=len(cells) ** 2)
            if "anchor-decides" in happened:
                tie = _("It wins a tie by its anchor, in row {row} and column {column}.")
                caption += " " + tie.format(
                    row=played.chosen.anchor[0], column=played.chosen.anchor[1]
                )
            elif "rainbows-decide" in happened:
                caption += " " + _("It wins a tie by its rainbows.")
            yield frame(caption, played.board, [*happened, *["second-round"] * (number > 1)], cells)
            caption = _("The group is gone, and all but the black blocks fall.")
            yield frame(caption, played.fallen, falling_events(played.cleared))
            yield frame(_("The board turns anticlockwise."), played.turned, ())
            board = played.after
            yield frame(_("The blocks fall again."), board, falling_events(played.turned))
        caption = _("No group is left. The score is {score}.").format(score=score)
        yield frame(caption, board, rainbow_events(cells_of(board)))
