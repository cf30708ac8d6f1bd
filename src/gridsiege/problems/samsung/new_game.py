"""BOJ 17837: pieces carry one another over a board of three colours, until four are stacked."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import product
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import EAST, NORTH, SOUTH, WEST, Cell, cells_of, moved
from gridsiege.problems.common.mazes import written
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Grid,
    Index,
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
from gridsiege.spec.situation import changes_to, events_in

WHITE, RED, BLUE = 0, 1, 2
STEP = {1: EAST, 2: WEST, 3: NORTH, 4: SOUTH}
OPPOSITE = {1: 2, 2: 1, 3: 4, 4: 3}
SIGN = dict(zip(STEP, "><^v", strict=True))
FULL_STACK, LAST_TURN, NEVER = 4, 1000, -1

ALONE = {
    way: Piece(N_("game piece"), SIGN[way], shape, "green")
    for way, shape in zip(STEP, ("right", "left", "up", "down"), strict=True)
}
STACK = Piece(N_("stack, from the bottom"), "", "square", "yellow")
GROUND = {
    RED: Piece(N_("red cell"), ":", colour="red"),
    BLUE: Piece(N_("blue cell"), "#", colour="blue"),
}


class Move(NamedTuple):
    """What one piece does in one turn."""

    pile: list[int]
    """The piece, and then those above it."""
    source: Cell
    target: Cell
    obstacles: list[Cell]
    """None, the cell that turned it back, or also the one that then kept it in place."""


class Game:
    """A game in play. Pieces count from 0, and a mistake replaces one of the rules."""

    def __init__(self, case: Case) -> None:
        self.colours = {moved(cell, (1, 1)): one for cell, one in cells_of(case.board).items()}
        self.cells: list[Cell] = [(one.row, one.column) for one in case.pieces]
        self.directions: list[int] = [one.direction for one in case.pieces]
        self.stacks = defaultdict(list, {cell: [piece] for piece, cell in enumerate(self.cells)})
        """From the bottom up."""
        self.turn, self.has_ended = 0, False

    def ahead(self, piece: int) -> Cell:
        return moved(self.cells[piece], STEP[self.directions[piece]])

    def turn_back(self, piece: int) -> None:
        self.directions[piece] = OPPOSITE[self.directions[piece]]

    def stacked(self, move: Move) -> list[int]:
        """The stack on the cell where a move ends."""
        is_red = self.colours[move.target] == RED
        return self.stacks[move.target] + (move.pile[::-1] if is_red else move.pile)

    def move(self, piece: int) -> Move:
        source, target, obstacles = self.cells[piece], self.ahead(piece), []
        stack = self.stacks[source]
        pile = stack[stack.index(piece) :]
        if self.colours.get(target, BLUE) == BLUE:
            obstacles.append(target)
            self.turn_back(piece)
            if self.colours.get(target := self.ahead(piece), BLUE) == BLUE:
                return Move(pile, source, source, [*obstacles, target])
        move = Move(pile, source, target, obstacles)
        del stack[-len(pile) :]
        self.stacks[target] = self.stacked(move)
        for one in pile:
            self.cells[one] = target
        return move

    def is_ended_by(self, move: Move) -> bool:
        return len(self.stacks[move.target]) >= FULL_STACK

    def play(self, last_turn: int = LAST_TURN) -> Iterator[Move]:
        """A position that returns will return for ever, so the play stops there too."""
        seen = set()
        while self.turn < last_turn:
            stacks = [tuple(self.stacks[cell]) for cell in self.cells]
            if (position := (*self.cells, *self.directions, *stacks)) in seen:
                return
            seen.add(position)
            self.turn += 1
            for piece in range(len(self.cells)):
                move = self.move(piece)
                self.has_ended = self.is_ended_by(move)
                yield move
                if self.has_ended:
                    return


@lru_cache(512)
def first_stack(case: Case, rules: Callable[[Case], Game], most_turns: int) -> int:
    game = rules(case)
    return game.turn if any(game.has_ended for _move in game.play(most_turns)) else NEVER


def ending_turn(
    case: Case, rules: Callable[[Case], Game] = Game, last_turn: int = LAST_TURN
) -> int:
    """One turn more than the limit is played, so that one run serves an off-by-one too."""
    turn = first_stack(case, rules, LAST_TURN + 1)
    return turn if turn <= last_turn else NEVER


class LooksAfterTurn(Game):
    def is_ended_by(self, move: Move) -> bool:
        is_last = move.pile[0] == len(self.cells) - 1
        return is_last and max(map(len, self.stacks.values())) >= FULL_STACK


class WantsExactlyFour(Game):
    def is_ended_by(self, move: Move) -> bool:
        return len(self.stacks[move.target]) == FULL_STACK


class WhiteAfterTurningBack(Game):
    def stacked(self, move: Move) -> list[int]:
        return self.stacks[move.target] + move.pile if move.obstacles else super().stacked(move)


class ReversesWholeStack(Game):
    def stacked(self, move: Move) -> list[int]:
        stack = self.stacks[move.target] + move.pile
        return stack[::-1] if self.colours[move.target] == RED else stack


class KeepsDirectionWhenBlocked(Game):
    def move(self, piece: int) -> Move:
        move = super().move(piece)
        if move.source == move.target:
            self.turn_back(piece)
        return move


class MovesOnlyFromTheBottom(Game):
    def move(self, piece: int) -> Move:
        cell = self.cells[piece]
        return super().move(piece) if self.stacks[cell][0] == piece else Move([], cell, cell, [])


class TurnsWholePile(Game):
    def turn_back(self, piece: int) -> None:
        stack = self.stacks[self.cells[piece]]
        for one in stack[stack.index(piece) :]:
            super().turn_back(one)


def events(game: Game, move: Move) -> Iterator[str]:
    """The situations that happen in the move that was just made."""
    is_pile, height = len(move.pile) > 1, len(game.stacks[move.target])
    if move.obstacles:
        yield from ["blue-ahead"] * (move.obstacles[0] in game.colours)
        yield from ["pile-turns-back"] * is_pile
    if move.source == move.target:
        yield "blocked-both-ways"
        yield from ["blue-then-edge"] * (move.obstacles[1] not in game.colours)
        return
    yield from ["leaves-blue"] * (game.colours[move.source] == BLUE)
    yield from ["middle-moves"] * (is_pile and bool(game.stacks[move.source]))
    if game.colours[move.target] == RED:
        yield from ["pile-on-red"] * is_pile
        yield from ["back-on-red"] * (is_pile and bool(move.obstacles))
        yield from ["red-is-taken"] * (height > len(move.pile))
    if game.has_ended:
        yield from ["five-stacked"] * (height > FULL_STACK)
        yield from ["ends-turning-back"] * bool(move.obstacles)


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    game = Game(case)
    found = {one for move in game.play() for one in events(game, move)}
    if game.has_ended and ending_turn(case, LooksAfterTurn) != game.turn:
        found.add("stack-splits-again")
    return found


def ends_at_the_limit(case: Case) -> bool:
    return ending_turn(case, last_turn=LAST_TURN + 1) >= LAST_TURN


def without_red(case: Case) -> int:
    board = tuple(tuple(WHITE if one == RED else one for one in row) for row in case.board)
    return ending_turn(case.replace(board=board) if "pile-on-red" in all_events(case) else case)


def blocked_direction_counts(case: Case) -> bool:
    is_blocked = "blocked-both-ways" in all_events(case)
    return is_blocked and ending_turn(case, KeepsDirectionWhenBlocked) != ending_turn(case)


event, change = events_in(all_events), changes_to(ending_turn)

SITUATIONS = (
    Situation(
        "at-the-limit", N_("four pieces first stack in turn 1000 or 1001"), ends_at_the_limit
    ),
    event(
        "stack-splits-again",
        N_("no stack of four would be left at the end of the game's last turn"),
    ),
    event("five-stacked", N_("the game ends with a stack of five or more")),
    event("back-on-red", N_("a piece that carries others turns back and lands on a red cell")),
    event("red-is-taken", N_("a piece lands on a red cell where others stand")),
    change("red-counts", N_("it changes the answer that a red cell reverses a pile"), without_red),
    event("pile-on-red", N_("a piece carries others onto a red cell")),
    Situation(
        "blocked-direction-counts",
        N_("the direction of a piece that was blocked both ways changes the answer"),
        blocked_direction_counts,
    ),
    event("blue-then-edge", N_("a piece turns back from a blue cell and then faces the edge")),
    event("blocked-both-ways", N_("a piece is blocked both ways, and stays")),
    event("ends-turning-back", N_("the game is ended by a piece that has just turned back")),
    change(
        "upper-piece-counts",
        N_("it changes the answer that a piece on top of another still makes its own move"),
        partial(ending_turn, rules=MovesOnlyFromTheBottom),
    ),
    event("middle-moves", N_("a piece moves with others both below and above it")),
    event("pile-turns-back", N_("a piece with others on it turns back")),
    event("leaves-blue", N_("a piece starts on a blue cell and moves off it")),
    event("blue-ahead", N_("a piece turns back from a blue cell")),
)


LONG_SIDE = 5
LONG_GAMES = (
    ((5, 3, 2), (5, 4, 4), (2, 4, 2), (1, 3, 1)),
    ((5, 4, 2), (4, 4, 4), (2, 5, 1), (1, 2, 1)),
)
"""Pieces that first stack in turns 1000 and 1001, on a white board of that side."""


def on_white_board(pieces: tuple[tuple[int, int, int], ...]) -> str:
    return written((LONG_SIDE, len(pieces)), *[[WHITE] * LONG_SIDE] * LONG_SIDE, *pieces)


ENDS_IN_TURN_1000, ENDS_IN_TURN_1001 = map(on_white_board, LONG_GAMES)

MISTAKES = (
    Mistake(
        "looks-after-turn",
        N_("Stacks are looked at only when a turn ends"),
        N_(
            "A stack of four that comes apart within the same turn is missed. The game ends the"
            " moment it forms, so look after each piece's move."
        ),
        partial(ending_turn, rules=LooksAfterTurn),
        "4 4 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 1 3 1 / 2 1 1 / 1 2 3 / 1 1 1",
    ),
    Mistake(
        "exactly-four",
        N_("Only a stack of exactly four ends the game"),
        N_("Two piles can join into five or more at once. Compare the height with >= 4, not == 4."),
        partial(ending_turn, rules=WantsExactlyFour),
        "4 5 / 0 0 0 0 / 0 0 0 1 / 0 0 0 0 / 0 0 0 0 / 1 1 1 / 3 1 1 / 2 1 1 / 4 3 3 / 1 2 1",
    ),
    Mistake(
        "red-ignored-after-turning",
        N_("A red cell has no effect after turning back"),
        N_(
            "A pile that turns back and lands on a red cell keeps its order. It must be reversed"
            " there too: choose the direction first, then look at the colour of the new cell."
        ),
        partial(ending_turn, rules=WhiteAfterTurningBack),
        "4 4 / 0 0 0 0 / 0 0 1 0 / 0 0 0 0 / 0 0 0 0 / 1 2 1 / 2 1 1 / 3 1 3 / 1 1 1",
    ),
    Mistake(
        "reverses-whole-stack",
        N_("The pieces already on a red cell are reversed too"),
        N_("Only the pieces that arrive change their order. Reverse them, then put them on top."),
        partial(ending_turn, rules=ReversesWholeStack),
        "4 4 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 1 0 0 / 2 1 1 / 1 2 3 / 1 1 1 / 3 1 1",
    ),
    Mistake(
        "blocked-keeps-direction",
        N_("A piece that is blocked both ways keeps its old direction"),
        N_(
            "It stays in place, but has turned back once, which matters when another carries it"
            " off. Store the new direction before looking at the second cell."
        ),
        partial(ending_turn, rules=KeepsDirectionWhenBlocked),
        "4 4 / 0 0 0 0 / 0 0 0 0 / 0 2 0 1 / 0 0 0 0 / 1 1 3 / 4 1 1 / 1 3 1 / 1 2 1",
    ),
    Mistake(
        "only-the-bottom-moves",
        N_("Only the bottom piece of a stack moves"),
        N_(
            "A piece that stands on another loses its move, which is the rule of BOJ 17780. Here it"
            " moves too, and takes only those above it along."
        ),
        partial(ending_turn, rules=MovesOnlyFromTheBottom),
        "4 4 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 1 1 1 / 2 1 3 / 1 2 1 / 3 1 1",
    ),
    Mistake(
        "whole-pile-turns",
        N_("The pieces that are carried turn back too"),
        N_("Only the piece whose move it is changes its direction. Those above it keep theirs."),
        partial(ending_turn, rules=TurnsWholePile),
        "4 4 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 2 1 1 / 1 2 3 / 1 3 1 / 1 1 1",
    ),
    Mistake(
        "wrong-last-turn",
        N_("The limit of 1000 turns is off by one"),
        N_("Turn 1000 is still an answer, and turn 1001 gives -1. Check where the loop ends."),
        [partial(ending_turn, last_turn=LAST_TURN + more) for more in (-1, 1)],
        [ENDS_IN_TURN_1000, ENDS_IN_TURN_1001],
    ),
)

SHORT_GAME, TRIES = 15, 6
"""Most noise never ends, so a few placings are tried for one that ends within this many turns."""


def long_game(rng: Random, case: Case) -> Case:
    """A game that ends at the limit, fenced off by blue cells from the noise around it."""
    lines = range(max(case.side, LONG_SIDE + 2))
    board = [[rng.choice((WHITE, RED, BLUE)) for _column in lines] for _row in lines]
    for row, column in product(range(LONG_SIDE + 1), repeat=2):
        board[row][column] = BLUE if LONG_SIDE in (row, column) else WHITE
    return case.replace(board=board, pieces=rng.choice(LONG_GAMES))


class NewGame(Problem):
    name, title = "new-game", N_("New Game 2")
    judge = BOJ(17837, seconds=0.5)
    rules = (
        N_("K pieces stand on an N by N board of white, red and blue cells. Each has a direction."),
        N_(
            "In a turn, pieces 1 to K each move one cell, in that order. A piece carries all those"
            " above it, and they land on top of any that are there."
        ),
        N_("On a red cell, those that arrive are stacked in reverse order."),
        N_(
            "A piece that faces a blue cell or the edge turns back, and moves that way instead. If"
            " that way is blocked too, it stays, with its new direction."
        ),
        N_(
            "The game ends the moment four or more pieces are on one cell. The answer is the number"
            " of that turn, or -1 if the game has not ended after 1000 turns."
        ),
    )
    format = (
        Line(side=Int(4, 12, "N"), count=Int(4, 10, "K")),
        Grid("board", "side", "side", Int(WHITE, BLUE)),
        Records(
            "pieces",
            "count",
            row=Index("side", "R", first=1),
            column=Index("side", "C", first=1),
            direction=Int(1, 4, "D"),
            unique=("row", "column"),
        ),
    )
    legend = (
        N_("A cell is 0 for white, 1 for red and 2 for blue."),
        N_(
            "A piece stands in row R and column C, counted from 1. Its direction D is 1 for right,"
            " 2 for left, 3 for up and 4 for down."
        ),
    )
    score_label = N_("Turns")
    example = "4 4 / 0 0 0 0 / 0 0 1 2 / 0 0 0 0 / 0 0 0 0 / 2 1 1 / 2 2 1 / 3 3 3 / 1 2 4"
    traps = {"ends-in-turn-1000": ENDS_IN_TURN_1000, "ends-in-turn-1001": ENDS_IN_TURN_1001}
    situations, mistakes = SITUATIONS, MISTAKES

    def solve(self, case: Case) -> int:
        return ending_turn(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Pieces meet where they start close together and little is blue."""
        if rng.random() < 0.06:
            return long_game(rng, case)
        side, count = case.side, min(10, case.count + rng.randint(0, 3))
        shares = 10, rng.choice((0, 2, 5, 10)), rng.choice((0, 1, 3, 5, 7))
        board = tuple(tuple(rng.choices((WHITE, RED, BLUE), shares, k=side)) for _n in range(side))
        span = rng.choice((4, 4, side))
        top, left = rng.randint(1, side - span + 1), rng.randint(1, side - span + 1)
        cells = list(product(range(top, top + span), range(left, left + span)))
        record = case.pieces[0]._make
        for _try in range(TRIES):
            pieces = tuple(record((*cell, rng.randint(1, 4))) for cell in rng.sample(cells, count))
            case = case.replace(count=count, board=board, pieces=pieces)
            if first_stack(case, Game, SHORT_GAME) != NEVER:
                break
        return case

    def steps(self, case: Case) -> Iterator[Frame]:
        game, numbers = Game(case), range(1, case.side + 1)
        floor = {cell: Tile(ground=GROUND[one]) for cell, one in game.colours.items() if one}

        def frame(caption: str, move: Move | None = None) -> Frame:
            tiles = floor | {
                cell: Tile(
                    "".join(f"{piece + 1}{SIGN[game.directions[piece]]}" for piece in stack),
                    STACK,
                    ground=GROUND.get(game.colours[cell]),
                    mark="chosen" if move and cell == move.target else "",
                )
                for cell, stack in game.stacks.items()
                if stack
            }
            for cell, stack in game.stacks.items():
                if len(stack) == 1:
                    alone = ALONE[game.directions[stack[0]]]
                    tiles[cell] = tiles[cell]._replace(text=stack[0] + 1, piece=alone)
            happened = list(events(game, move)) if move else []
            if game.has_ended and move:
                happened += all_events(case) & {"stack-splits-again"}
                happened += ["at-the-limit"] * (game.turn == LAST_TURN)
            return Frame(
                caption,
                tiles,
                (numbers, numbers),
                [(move.source, move.target)] if move else [],
                score=game.turn,
                marks={"chosen": N_("the piece whose turn it is")},
                situations=happened,
            )

        yield frame(_("Each piece shows its number and direction. A stack reads from the bottom."))
        for move in game.play():
            if move.source == move.target:
                caption = _("Turn {turn}: piece {piece} turns back, is blocked again, and stays.")
            elif move.obstacles:
                caption = _("Turn {turn}: piece {piece} turns back and moves.")
            else:
                caption = _("Turn {turn}: piece {piece} moves.")
            if move.pile[1:] and move.source != move.target:
                above = ", ".join(str(piece + 1) for piece in move.pile[1:])
                caption += " " + _("It carries those on top of it: {pieces}.").format(pieces=above)
            if "pile-on-red" in events(game, move):
                caption += " " + _("The red cell reverses those that arrive.")
            yield frame(caption.format(turn=game.turn, piece=move.pile[0] + 1), move)
        if game.has_ended:
            yield frame(_("Four or more are stacked in turn {turn}.").format(turn=game.turn))
            return
        if game.turn < LAST_TURN:
            caption = _("This position has come before, so the game never ends: -1.")
        else:
            caption = _("The game has not ended after 1000 turns: -1.")
        yield frame(caption)._replace(score=NEVER)
