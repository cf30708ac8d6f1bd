"""The events of one Brick Breaking game as frames with captions."""

from collections.abc import Hashable, Iterator, Mapping

from gridsiege.base.language import N_, _
from gridsiege.problems.bricks import situations
from gridsiege.problems.bricks.rules import Case, Outcome, Rules, Shot, count_bricks
from gridsiege.problems.games.moments import FIRST_STEP, LAST_STEP, NO_SCORE, Moment, Step
from gridsiege.spec.catalogue import Variants, combine
from gridsiege.spec.frames import Frame, Mark, Piece, Tile
from gridsiege.spec.search import Cell, Grid, Moves

_DROP, _WAVE, _BROKEN, _FALL = range(4)
_MARBLE = Piece(N_("marble"), "o", "M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0z")
_BRICKS = [Piece("", "", colour=colour) for colour in ("blue", "green", "yellow", "red")]


def frames(case: Case, rules: Rules, outcome: Outcome | None, answer: int | None) -> list[Moment]:
    left = count_bricks(case.board)
    caption = _("Bricks: {bricks}. Marbles: {marbles}. Leave as few bricks as possible.")
    caption = caption.format(bricks=left, marbles=case.marbles)
    played = [Moment(FIRST_STEP, _frame(caption, left, case.board), _facts(case.board))]
    board = case.board
    shots = outcome.shots if outcome else ()
    # Situations are declared for the right rules, on boards with no floating brick.
    is_by_the_rules = type(rules) is Rules and rules.fall(board) == board
    for number, shot in enumerate(shots):
        if shot.before != board:
            left = count_bricks(shot.before)
        after = rules.score(shot.after, shots[: number + 1])
        moments = _shot(number, shot, left, after, is_stale=shot.before != board)
        played += _with_situations(moments, shot) if is_by_the_rules else moments
        board, left = shot.after, after
    if answer is None:
        caption = _("No game is scored, so the answer keeps its starting value.")
    elif answer != left:
        caption = _("Bricks left: {left}. Yet the answer given is {answer}.")
    else:
        caption = _("The end. Bricks left: {left}.")
    caption = caption.format(left=left, answer=answer)
    return [*played, Moment(LAST_STEP, _frame(caption, answer, board), _facts(board))]


def _with_situations(moments: Iterator[Moment], shot: Shot) -> Iterator[Moment]:
    """Name each event of a shot at the start of the phase in which it happens."""
    events = set[str]()
    situations.shoot(situations.towers_of(shot.before), shot.column, len(shot.before), events)
    phases: dict[Step, Mapping[str, str]] = {
        (_DROP,): situations.DROP_EVENTS,
        (_WAVE, 0): situations.BLAST_EVENTS,
        (_FALL,): situations.FALL_EVENTS,
    }
    for moment in moments:
        named = [id for id in phases.get(moment.step[1:], ()) if id in events]
        yield moment._replace(frame=moment.frame._replace(situations=named))


def _shot(number: int, shot: Shot, left: int, after: int, is_stale: bool) -> Iterator[Moment]:
    yield _drop(number, shot, left, is_stale)
    yield from _waves(number, shot, left)
    broken = _bricks_on(shot.before).keys() - _bricks_on(shot.blasted).keys()
    if shot.hit:
        caption = _("The chain has ended. Bricks broken: {count}.").format(count=len(broken))
        frame = _frame(caption, after, shot.blasted, dict.fromkeys(broken, "gone"))
        yield Moment((number, _BROKEN), frame, _facts(shot.blasted))
    was, now = _bricks_on(shot.blasted), _bricks_on(shot.after)
    fallen: dict[Cell, Mark] = {cell: "fell" for cell in now if _has_moved(cell, was, now)}
    caption = _("The bricks fall. Left: {left}.") if fallen else _("Nothing falls. Left: {left}.")
    frame = _frame(caption.format(left=after), after, shot.after, fallen)
    yield Moment((number, _FALL), frame, _facts(shot.after), board=shot.after)


def _drop(number: int, shot: Shot, left: int, is_stale: bool) -> Moment:
    marble = (-1, shot.column)
    if shot.hit:
        caption = _("Marble {number} drops into column {column} and hits a brick of {value}.")
        value = shot.before[shot.hit[0]][shot.column]
    else:
        caption = _("Marble {number} drops into column {column}, which is empty.")
        value = 0
    caption = caption.format(number=number + 1, column=shot.column, value=value)
    if is_stale:
        caption += " " + _("The board is as an earlier try left it.")
    frame = _frame(caption, left, shot.before, {shot.hit: "hit"} if shot.hit else {})
    path = marble, shot.hit or (len(shot.before) - 1, shot.column)
    frame = frame._replace(tiles={**frame.tiles, marble: Tile(piece=_MARBLE)}, arrows=[path])
    return Moment((number, _DROP), frame, _facts(shot.before) | {marble: "marble"})


def _waves(number: int, shot: Shot, left: int) -> Iterator[Moment]:
    bricks = _bricks_on(shot.before)
    gone: dict[Cell, Mark] = {}
    for index, wave in enumerate(shot.waves):
        reached = {cell for cells in wave.values() for cell in cells} - wave.keys() - gone.keys()
        caught = reached & bricks.keys()
        if not any(wave.values()):
            caption = _("Wave {wave}: the marked bricks break, and blast no further.")
        elif len(wave) == 1:
            caption = _("Wave {wave}: the brick of {value} blasts. Bricks caught: {caught}.")
        else:
            caption = _("Wave {wave}: {count} bricks break. Caught in their blasts: {caught}.")
        caption = caption.format(
            wave=index + 1, value=bricks[next(iter(wave))], count=len(wave), caught=len(caught)
        )
        marks: dict[Cell, Mark] = dict.fromkeys(reached, "reach")
        marks.update(dict.fromkeys(wave, "hit"))
        frame = _frame(caption, left, shot.before, marks | gone)
        facts = _facts(shot.before) | dict.fromkeys((*gone, *wave, *caught), "broken")
        arms = tuple(arm for brick, cells in wave.items() for arm in _arms(brick, cells))
        is_idle = not index and not arms
        yield Moment((number, _WAVE, index), frame._replace(arrows=arms), facts, is_idle=is_idle)
        gone.update(dict.fromkeys(wave, "gone"))


def _arms(brick: Cell, cells: list[Cell]) -> Iterator[tuple[Cell, Cell]]:
    """From the brick to the far end of each arm. An arm's cells come nearest first."""
    ends = {
        (row > brick[0], row < brick[0], column > brick[1]): (row, column) for row, column in cells
    }
    return ((brick, end) for end in ends.values())


def _has_moved(cell: Cell, was: Mapping[Cell, int], now: Mapping[Cell, int]) -> bool:
    """A brick that stayed has its old value, and the old bricks below it."""
    below = [(row, cell[1]) for row, column in now if column == cell[1] and row >= cell[0]]
    return any(was.get(lower) != now[lower] for lower in below)


def _frame(
    caption: str, left: int | None, board: Grid, marks: Mapping[Cell, Mark] | None = None
) -> Frame:
    marks = marks or {}
    tiles = {cell: Tile(mark=mark) for cell, mark in marks.items()}
    for cell, value in _bricks_on(board).items():
        if (mark := marks.get(cell, "")) != "gone":
            tiles[cell] = Tile(value, _BRICKS[min(value, len(_BRICKS)) - 1], mark=mark)
    size = len(board), len(board[0])
    return Frame(caption, tiles, size, score=NO_SCORE if left is None else left)


def _facts(board: Grid) -> dict[Cell, Hashable]:
    return {**_bricks_on(board)}


def one_game(
    case: Case, moves: Moves | None, variants: Variants, previous: int | None
) -> list[Moment]:
    if not variants:
        # Mistaken rules may have chosen more moves than there are marbles, or fewer.
        outcome = Rules().play(case, ((moves or ()) + (0,) * case.marbles)[: case.marbles])
        return frames(case, Rules(), outcome, outcome.score)
    rules: Rules = combine(variants)
    played = None if moves is None else _as_played(rules, case, moves)
    answer, own = rules.answer(case, previous), rules.answer(case)
    if played and answer == own:
        answer = played.score
    return frames(case, rules, played, answer)


def _as_played(rules: Rules, case: Case, moves: Moves) -> Outcome:
    """The game as it comes up in the search, where the board may be a used one."""
    games = rules.outcomes(case.board, rules.marbles(case))
    alike = (game for game in games if game.moves[: len(moves)] == moves[: len(game.moves)])
    return min(alike, key=lambda game: game.score, default=None) or rules.play(case, moves)


def _bricks_on(board: Grid) -> dict[Cell, int]:
    return {
        (row, column): value
        for row, values in enumerate(board)
        for column, value in enumerate(values)
        if value
    }


def tried_moves(case: Case, variants: Variants) -> Iterator[tuple[Moves, int]]:
    rules: Rules = combine(variants)
    return ((one.moves, one.score) for one in rules.outcomes(case.board, rules.marbles(case)))
