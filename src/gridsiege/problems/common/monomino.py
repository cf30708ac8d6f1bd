"""What the two Monominodomino problems share. They differ in what follows a full line.

The blue board is the green one with rows and columns swapped, so both are kept as the green one is:
six lines of four cells, with blocks coming from line 0.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import product
from random import Random
from typing import Literal, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import cells_of
from gridsiege.spec import (
    Case,
    Frame,
    Int,
    Line,
    Mistake,
    Piece,
    Problem,
    Records,
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.case import in_lines
from gridsiege.spec.situation import events_in

WIDTH, DEPTH, PALE = 4, 6, 2
SHAPES = {1: (1, 1), 2: (1, 2), 3: (2, 1)}
"""The rows and columns of each kind of block."""
GREEN, BLUE = COLOURS = "green", "blue"

Board = tuple[tuple[int, ...], ...]
"""A cell holds the number of the block that its tile is part of, or 0."""
EMPTY_LINE = (0,) * WIDTH
EMPTY: Board = (EMPTY_LINE,) * DEPTH


class Block(NamedTuple):
    """A block as one board sees it."""

    number: int
    column: int
    height: int
    width: int

    def fits(self, board: Board, bottom: int) -> bool:
        lines = board[bottom - self.height + 1 : bottom + 1]
        return not any(any(line[self.column : self.column + self.width]) for line in lines)

    def resting_line(self, board: Board) -> int:
        for line in range(self.height, DEPTH):
            if board[line][self.column] or board[line][self.column + self.width - 1]:
                return line - 1
        return DEPTH - 1

    def placed(self, board: Board, bottom: int) -> Board:
        lines, tiles = list(board), (self.number,) * self.width
        for n in range(bottom - self.height + 1, bottom + 1):
            lines[n] = lines[n][: self.column] + tiles + lines[n][self.column + self.width :]
        return tuple(lines)


def landed(board: Board, block: Block) -> Board:
    return block.placed(board, block.resting_line(board))


def full_lines(board: Board) -> list[int]:
    return [n for n, line in enumerate(board) if all(line)]


def closed_up(board: Board, gone: Sequence[int]) -> Board:
    """The board without these lines. Those above them move down whole."""
    return (EMPTY_LINE,) * len(gone) + tuple(one for n, one in enumerate(board) if n not in gone)


def fallen(board: Board, gone: Sequence[int], widest: int = WIDTH) -> Board:
    """The board without these lines, after each block has fallen as far as it can.

    Tiles of one block that lie side by side fall together, `widest` at a time.
    """
    after = EMPTY
    for line in (board[n] for n in reversed(range(DEPTH)) if n not in gone):
        column = 0
        while column < WIDTH:
            width = 1
            while width < widest and line[column + width : column + width + 1] == (line[column],):
                width += 1
            if line[column]:
                # All that has been put back lay below these tiles, so they can come from the top.
                taken = (n for n in range(DEPTH) if any(after[n][column : column + width]))
                after = Block(line[column], column, 1, width).placed(after, next(taken, DEPTH) - 1)
            column += width
    return after


def pale_lines(board: Board) -> int:
    return sum(map(any, board[:PALE]))


class Rules(NamedTuple):
    """The rules of one of the problems. A mistake changes one."""

    clear: Callable[[Board, Sequence[int]], Board]
    land: Callable[[Board, Block], Board] = landed
    full_lines: Callable[[Board], list[int]] = full_lines
    clears_again: bool = True
    most_pushed: int = PALE
    pushes_first: bool = False


class Step(NamedTuple):
    """One change of a board."""

    kind: Literal["land", "clear", "push"]
    before: Board
    after: Board
    gone: Sequence[int] = ()
    """The lines that it takes away."""


def turn(board: Board, block: Block, rules: Rules) -> list[Step]:
    """What one block does to one board."""
    steps = [Step("land", board, rules.land(board, block))]

    def clear() -> None:
        while gone := rules.full_lines(now := steps[-1].after):
            steps.append(Step("clear", now, rules.clear(now, gone), gone))
            if not rules.clears_again:
                break

    def push() -> None:
        if count := min(pale_lines(now := steps[-1].after), rules.most_pushed):
            gone = range(DEPTH - count, DEPTH)
            steps.append(Step("push", now, closed_up(now, gone), gone))

    for phase in (push, clear) if rules.pushes_first else (clear, push):
        phase()
    return steps


def turns(case: Case, rules: Rules) -> Iterator[tuple[str, Block, list[Step]]]:
    """What each block does, on the green board and then on the blue."""
    boards = dict.fromkeys(COLOURS, EMPTY)
    for number, (kind, row, column) in enumerate(case.blocks, 1):
        rows, columns = SHAPES[kind]
        blocks = Block(number, column, rows, columns), Block(number, row, columns, rows)
        for colour, block in zip(COLOURS, blocks, strict=True):
            yield colour, block, (steps := turn(boards[colour], block, rules))
            boards[colour] = steps[-1].after


def points(step: Step) -> int:
    return len(step.gone) if step.kind == "clear" else 0


def tiles_on(*boards: Board) -> int:
    return sum(WIDTH - line.count(0) for board in boards for line in board)


@lru_cache(128)
def outcome(rules: Rules, case: Case) -> str:
    score, boards = 0, {}
    for colour, _block, steps in turns(case, rules):
        score += sum(map(points, steps))
        boards[colour] = steps[-1].after
    return in_lines((score, tiles_on(*boards.values())))


def as_one_block(board: Board) -> Board:
    return tuple(tuple(min(one, 1) for one in line) for line in board)


def events(colour: str, block: Block, steps: list[Step]) -> Iterator[tuple[Step, str]]:
    """The situations that happen in one turn on one board, each with its step."""
    landing, *later = steps
    board, bottom = landing.before, block.resting_line(landing.before)
    if any(block.fits(board, lower) for lower in range(bottom + 1, DEPTH)):
        yield landing, "room-below"
    if block.width > 1 and bottom < DEPTH - 1:
        first, second = board[bottom + 1][block.column :][: block.width]
        if not (first and second):
            yield landing, "first-half-held" if first else "second-half-held"
    for place, step in enumerate(later):
        found = [f"{colour}-{step.kind}"]
        if step.kind == "push":
            found += ["two-pale"] * (len(step.gone) > 1)
        else:
            apart = fallen(step.before, step.gone, widest=1)
            whole, together = closed_up(step.before, step.gone), fallen(step.before, step.gone)
            found += ["two-lines"] * (len(step.gone) > 1) + ["chain"] * (place > 0)
            found += ["full-and-pale"] * bool(pale_lines(step.before))
            found += ["top-line"] * (PALE in step.gone)
            found += ["tiles-above"] * any(map(any, step.before[: step.gone[0]]))
            found += ["gap-after-clear"] * (apart != whole)
            found += ["falls-further"] * (together != whole)
            found += ["domino-hangs"] * (together != apart)
            stuck = fallen(as_one_block(step.before), step.gone)
            found += ["neighbours-part"] * (stuck != as_one_block(together))
        yield from ((step, one) for one in found)


@lru_cache(128)
def all_events(rules: Rules, case: Case) -> set[str]:
    return {id for one in turns(case, rules) for _step, id in events(*one)}


def situations_by(rules: Rules, own: dict[str, str]) -> tuple[Situation, ...]:
    """The texts of a problem's own, by ID, come before those that both have."""
    texts = own | {
        "two-lines": N_("two lines of one board are full at once"),
        "full-and-pale": N_("a line is full while a tile is in the pale lines"),
        "top-line": N_("the line next to the pale ones is full"),
        "two-pale": N_("both pale lines of a board hold tiles"),
        "room-below": N_("a block stops, though there is room for it beyond what stops it"),
        "first-half-held": N_("a domino is stopped only by what its half at (x, y) meets"),
        "second-half-held": N_("a domino is stopped only by what its half beside (x, y) meets"),
        "tiles-above": N_("there are tiles to move after a full line has gone"),
        "green-clear": N_("a row of the green board is full"),
        "blue-clear": N_("a column of the blue board is full"),
        "green-push": N_("a tile stays in the pale rows of the green board"),
        "blue-push": N_("a tile stays in the pale columns of the blue board"),
    }
    event = events_in(partial(all_events, rules))
    return tuple(event(id, text) for id, text in texts.items())


def landed_in_halves(board: Board, block: Block) -> Board:
    for column in range(block.column, block.column + block.width):
        board = landed(board, block._replace(column=column, width=1))
    return board


def landed_from_below(board: Board, block: Block) -> Board:
    return block.placed(board, max(n for n in range(1, DEPTH) if block.fits(board, n)))


FULL_AND_PALE = "8 / 3 0 0 / 1 2 0 / 2 3 0 / 3 0 2 / 3 2 2 / 3 1 3 / 1 0 3 / 3 2 3"


def landing_and_pale_mistakes(rules: Rules) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "pale-first",
            N_("The pale lines are handled before the full ones"),
            N_(
                "Taking full lines away may bring a tile out of the pale lines. Score all full"
                " lines first, and only then look at the pale ones."
            ),
            partial(outcome, rules._replace(pushes_first=True)),
            FULL_AND_PALE,
        ),
        Mistake(
            "halves-land-apart",
            N_("The halves of a domino land apart"),
            N_("A domino stops as a whole, as soon as either half meets a tile. Test both cells."),
            partial(outcome, rules._replace(land=landed_in_halves)),
            "3 / 1 0 0 / 2 1 0 / 2 2 2",
        ),
        Mistake(
            "lands-from-below",
            N_("A block passes through tiles"),
            N_(
                "It is put in the farthest place where it fits, even behind other tiles. Move it in"
                " from the pale side, and stop at the first tile."
            ),
            partial(outcome, rules._replace(land=landed_from_below)),
            "4 / 1 0 0 / 2 1 0 / 1 2 1 / 2 0 2",
        ),
        Mistake(
            "pushes-one-line",
            N_("Two pale lines push out only one line"),
            N_("As many lines go as there are pale lines with a tile. Count them before moving."),
            partial(outcome, rules._replace(most_pushed=1)),
            "3 / 3 0 0 / 3 2 0 / 3 0 0",
        ),
    )


RULES_OF_LANDING = (
    N_(
        "N blocks of one or two tiles are put on a red board of 4 by 4, one at a time. Each slides"
        " down into the green board, of 6 rows, and also right into the blue board, of 6 columns,"
        " until it meets a tile or the far side."
    ),
    N_("Each full row of the green board, or column of the blue, is taken away and scores 1."),
)
RULES_OF_PALE_LINES = (
    N_(
        "The two lines of each board next to the red one are pale. Once no line is full, as many"
        " lines are taken from the far side as there are pale lines with a tile, and the rest move"
        " along by as many. This scores nothing."
    ),
    N_("The answer is the score, and on a second line the number of tiles on the two boards."),
)

PLACINGS = [
    (kind, *cell)
    for kind, (rows, columns) in SHAPES.items()
    for cell in product(range(WIDTH - rows + 1), range(WIDTH - columns + 1))
]
MOST_DRAWN_BLOCKS = 150
"""More make a random case slow and no more telling. The corners of the limits have more."""


RARE_EVENTS = "two-lines", "full-and-pale", "falls-further", "chain"


def blocks_filling_lines(rng: Random, count: int, rules: Rules) -> list[tuple[int, int, int]]:
    """Blocks that pile up on the green board, and mostly fill a line only to a rare effect."""
    board, blocks, care = EMPTY, list[tuple[int, int, int]](), rng.randint(1, 4)
    wanted = set(rng.sample(RARE_EVENTS, 2))

    def is_wanted(block: Block) -> bool:
        return any(id in wanted for _step, id in events(GREEN, block, turn(board, block, rules)))

    for number in range(1, count + 1):
        kinds = {
            Block(number, column, *SHAPES[kind]): kind for kind, row, column in PLACINGS if not row
        }
        is_close = any(0 < line.count(0) <= 2 for line in board)
        filling = [one for one in kinds if is_close and full_lines(landed(board, one))]
        chosen = filling if rng.random() < 0.15 else list(filter(is_wanted, filling))
        chosen = chosen or [one for one in kinds if one not in filling]
        block = max(rng.choices(chosen, k=care), key=lambda one: one.resting_line(board))
        blocks.append((kinds[block], rng.randint(0, WIDTH - block.height), block.column))
        board = turn(board, block, rules)[-1].after
    return blocks


GROUND = Piece(N_("pale line"), ":", colour="grey")
TILE = {
    GREEN: Piece(N_("tile of the green board"), "#", colour="green"),
    BLUE: Piece(N_("tile of the blue board"), "%", "circle", "blue"),
}
NEW_BLOCK = Piece(N_("the new block"), "@", "diamond", "red")
CAPTIONS = {
    (GREEN, "clear"): N_("Full rows taken from the green board: {count}."),
    (BLUE, "clear"): N_("Full columns taken from the blue board: {count}."),
    (GREEN, "push"): N_("Tiles were in the pale rows. Rows pushed out at the bottom: {count}."),
    (BLUE, "push"): N_("Tiles were in the pale columns. Columns pushed out at the right: {count}."),
}


def on_paper(colour: str, line: int, place: int) -> tuple[int, int]:
    """Where a cell of a board lies beside the red board."""
    return (WIDTH + line, place) if colour == GREEN else (place, WIDTH + line)


class Monominodomino(Problem):
    """All of either problem but its name, judge, wording and list of mistakes."""

    game: Rules
    format = (
        Line(count=Int(1, 10_000, "N")),
        Records(
            "blocks",
            "count",
            kind=Int(1, 3, "t"),
            row=Int(0, "3-(kind==3)", "x"),
            column=Int(0, "3-(kind==2)", "y"),
        ),
    )
    legend = (
        N_(
            "A block has a tile in row x and column y of the red board, counted from 0. If t is 2,"
            " it has another to the right, and if t is 3, another below."
        ),
    )
    example = "6 / 2 0 0 / 3 1 2 / 1 3 1 / 3 0 3 / 2 3 2 / 1 2 0"
    traps = {
        "two-rows-at-once": "5 / 3 0 0 / 3 0 1 / 3 0 2 / 1 0 0 / 3 0 3",
        "two-columns-at-once": "5 / 2 0 0 / 2 1 0 / 2 2 0 / 1 0 0 / 2 3 0",
        "full-and-pale": FULL_AND_PALE,
        "hanging-domino": "6 / 3 2 3 / 1 2 2 / 2 1 0 / 3 2 3 / 2 0 0 / 3 1 0",
    }

    def solve(self, case: Case) -> str:
        return outcome(self.game, case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """A few random blocks seldom fill a line, so most cases are built to, on either board."""
        count = min(case.count + rng.randint(0, 12), rng.randint(1, MOST_DRAWN_BLOCKS) + 20)
        if rng.random() < 0.25:
            return case.replace(blocks=rng.choices(PLACINGS, k=count))
        blocks = blocks_filling_lines(rng, count, self.game)
        if rng.random() < 0.5:
            blocks = [({2: 3, 3: 2}.get(kind, kind), column, row) for kind, row, column in blocks]
        return case.replace(blocks=blocks)

    def steps(self, case: Case) -> Iterator[Frame]:
        boards, score, ids = dict.fromkeys(COLOURS, EMPTY), 0, {one.id for one in self.situations}

        def frame(caption: str, number: int = 0, happened: Sequence[str] = ()) -> Frame:
            """A tile shows the last digit of its block's number."""
            tiles = {
                on_paper(colour, *cell): Tile(
                    one % 10 if one else "",
                    TILE[colour] if one else (),
                    GROUND if cell[0] < PALE else None,
                )
                for colour, board in boards.items()
                for cell, one in cells_of(board).items()
                if one or cell[0] < PALE
            }
            if number:
                kind, row, column = case.blocks[number - 1]
                for down, right in product(*map(range, SHAPES[kind])):
                    tiles[row + down, column + right] = Tile(piece=NEW_BLOCK)
            return Frame(caption, tiles, (WIDTH + DEPTH,) * 2, score=score, situations=happened)

        all_turns = turns(case, self.game)
        for both in zip(all_turns, all_turns, strict=True):
            number = both[0][1].number
            happened = [pair for one in both for pair in events(*one) if pair[1] in ids]
            boards |= {colour: steps[0].after for colour, _block, steps in both}
            caption = _("Block {number} lands on both boards.").format(number=number)
            yield frame(caption, number, [id for step, id in happened if step.kind == "land"])
            for colour, _block, steps in both:
                for step in steps[1:]:
                    boards[colour], score = step.after, score + points(step)
                    caption = _(CAPTIONS[colour, step.kind]).format(count=len(step.gone))
                    yield frame(caption, 0, [id for one, id in happened if one is step])
        caption = _("All blocks are placed. The score is {score}, and {count} tiles are left.")
        yield frame(caption.format(score=score, count=tiles_on(*boards.values())))
