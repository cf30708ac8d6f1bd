"""The events of one Castle Defense game as frames with captions."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence

from gridsiege.base.language import N_, _
from gridsiege.problems.castle import situations
from gridsiege.problems.castle.mistakes.games import KillsAtOnce, StepsFirst
from gridsiege.problems.castle.rules import (
    Arrow,
    Case,
    Enemies,
    Outcome,
    Rules,
    Turn,
    enemies_on,
    shot_by,
)
from gridsiege.problems.games.moments import FIRST_STEP, LAST_STEP, NO_SCORE, Moment, Step
from gridsiege.spec.catalogue import Variants, combine
from gridsiege.spec.frames import Frame, Mark, Piece, Tile
from gridsiege.spec.search import Cell, Grid, Moves

_EARLY, _AIM, _KILL, _ADVANCE = range(4)
_GHOST = "M-11 12V-1a11 11 0 0 1 22 0V12l-3.7-3.7-3.6 3.7-3.7-3.7-3.7 3.7-3.6-3.7z"
_EYES = "M-6.7-1a2.6 2.6 0 1 0 0-.1zM1.5-1a2.6 2.6 0 1 0 0-.1z"
_BATTLEMENT = "M-20 20V-19h10v5h20v-5h10V20z"
_MORTAR = "M-20-3h40M-20 9h40M0-14v11M-10-3v12M10-3v12M0 9v11z"
_ENEMY = Piece(N_("enemy"), "@", _GHOST + _EYES, "purple")
_ARCHER = Piece(N_("archer"), "^", "M-13 8Q0-12 13 8zM0 15V-10M-5-5l5-6 5 6")
_WALL = Piece(N_("castle wall"), "=", _BATTLEMENT + _MORTAR, "grey")


class _Scene:
    """What stays the same through one game."""

    def __init__(self, case: Case, rules: Rules, outcome: Outcome | None) -> None:
        self.case, self.rules = case, rules
        self.moves: Moves = outcome.moves if outcome else ()
        self.score = 0
        # Two mistakes change the order within a turn, which a `Turn` does not record.
        self.steps_first = isinstance(rules, StepsFirst)
        self.one_by_one = rules.order if isinstance(rules, KillsAtOnce) else 0
        turns = outcome.turns if outcome else ()
        # Under mistaken rules enemies linger behind the wall. Draw them as deep as any is shot.
        self.last_row = max([case.height, *(row for t in turns for row, _c in shot_by(t.arrows))])

    def moment(
        self,
        step: Step,
        caption: str,
        enemies: Enemies,
        marks: Mapping[Cell, Mark] | None = None,
        arrows: Sequence[Arrow] = (),
    ) -> Moment:
        wall = self.case.height
        tiles = {(wall, column): Tile(ground=_WALL) for column in range(self.case.width)}
        tiles |= {(wall, column): Tile(piece=_ARCHER, ground=_WALL) for column in self.moves}
        for cell in enemies:
            if cell[0] <= self.last_row:
                tile = tiles.get(cell, Tile())
                tiles[cell] = tile._replace(piece=(_ARCHER, _ENEMY) if tile.piece else _ENEMY)
        for cell, mark in (marks or {}).items():
            tiles[cell] = tiles.get(cell, Tile())._replace(mark=mark)
        paths = [((wall, column), target) for column, target in arrows]
        frame = Frame(caption, tiles, (wall, self.case.width), paths, score=self.score)
        return Moment(step, frame, self.facts(enemies))

    def facts(self, enemies: Enemies) -> dict[Cell, Hashable]:
        wall = self.case.height
        archers: dict[Cell, Hashable] = {(wall, column): "archer" for column in self.moves}
        return archers | {cell: "enemy" for cell in enemies if cell[0] < wall}

    def turn(self, number: int, turn: Turn, enemies: Enemies) -> Iterator[Moment]:
        """`enemies` are those that the turn before left."""
        if self.steps_first:
            arrived, _stayed = self.rules.advance(self.case, enemies)
            early = self.advance((number, _EARLY), arrived, turn.before)
            yield early._replace(is_idle=not enemies)
        is_over = not turn.arrows and all(row >= self.case.height for row, _c in turn.before)
        removed: Enemies = frozenset()
        for column in self.moves[:: self.one_by_one or 1]:
            yield self.aim(number, turn, column, removed)._replace(is_idle=not turn.arrows)
            if self.one_by_one:
                removed |= {target for shooter, target in turn.arrows if shooter == column}
        self.score += turn.kills
        yield self.kill(number, turn)._replace(is_idle=is_over)
        if self.steps_first:
            caption = _("The enemies have already stepped down in this turn.")
            end = self.moment((number, _ADVANCE), caption, turn.after)
        else:
            end = self.advance((number, _ADVANCE), turn.arrived, turn.after)
        yield end._replace(board=_board(self.case, turn.after), is_idle=is_over)

    def aim(self, number: int, turn: Turn, column: int, removed: Enemies) -> Moment:
        case, archer = self.case, (self.case.height, column)
        targets = [target for shooter, target in turn.arrows if shooter == column]
        marks: dict[Cell, Mark] = {
            (row, other): "reach"
            for row in range(case.height)
            for other in range(case.width)
            if self.rules.in_range(case, archer, (row, other))
        }
        marks[archer] = "reach"  # shows whose turn it is
        marks.update(dict.fromkeys(removed, "gone"))
        marks.update(dict.fromkeys(targets, "hit"))
        caption = self.aim_caption(number, column, targets)
        if removed:
            caption += " " + _("The earlier archers' targets are already gone.")
        step, arrows = (number, _AIM, self.moves.index(column)), [(column, one) for one in targets]
        moment = self.moment(step, caption, turn.before - removed, marks, arrows)
        # An early removal has consequences only once it changes a target.
        facts = {**self.facts(turn.before), **dict.fromkeys(targets, "target")}
        return moment._replace(facts=facts)

    def aim_caption(self, number: int, archer: int, targets: list[Cell]) -> str:
        row, column = targets[0] if targets else (0, 0)
        if not targets:
            caption = _("Turn {turn}: the archer in column {archer} has no enemy in range.")
        elif len(targets) > 1:
            caption = _("Turn {turn}: the archer in column {archer} aims at {count} enemies.")
        elif row >= self.case.height:
            caption = _(
                "Turn {turn}: the archer in column {archer} aims at the enemy in column {column},"
                " which has already reached the wall."
            )
        else:
            caption = _(
                "Turn {turn}: the archer in column {archer} aims at the enemy in row {row},"
                " column {column}, at distance {distance}."
            )
        distance = Rules().distance((self.case.height, archer), (row, column))
        return caption.format(
            turn=number + 1,
            archer=archer,
            count=len(targets),
            row=row,
            column=column,
            distance=distance,
        )

    def kill(self, number: int, turn: Turn) -> Moment:
        hits = Counter(target for _column, target in turn.arrows)
        if not hits:
            caption = _("Turn {turn}: no archer has an enemy in range.")
        elif self.one_by_one:
            caption = _("Turn {turn}: the archers have shot one after another. Kills: {kills}.")
        elif max(hits.values()) > 1:
            caption = _("Turn {turn}: all shoot at once, and some share a target. Kills: {kills}.")
        else:
            caption = _("Turn {turn}: all shoot at once. Kills: {kills}.")
        caption = caption.format(turn=number + 1, kills=turn.kills)
        left = turn.before.difference(hits)
        moment = self.moment(
            (number, _KILL), caption, left, dict.fromkeys(hits, "gone"), turn.arrows
        )
        shared = {target: ("counted", turn.kills) for target, count in hits.items() if count > 1}
        return moment._replace(facts={**moment.facts, **shared})

    def advance(self, step: Step, arrived: Enemies, after: Enemies) -> Moment:
        wall = self.case.height
        if arrived:
            caption = _("The enemies step down. Reaching the wall and leaving the game: {count}.")
        elif any(row == wall for row, _column in after):
            caption = _("The enemies step down. Those that reach the wall stay in the game.")
        elif any(row < wall for row, _column in after):
            caption = _("The enemies step down.")
        else:
            caption = _("No enemy is left on the board.")
        if self.steps_first:
            caption = _("No one has shot yet.") + " " + caption
        shown = {cell for cell in after if cell[0] <= self.last_row}
        marks: dict[Cell, Mark] = dict.fromkeys(shown, "fell")
        marks.update({cell: "gone" for cell in arrived if cell[0] == wall})
        return self.moment(step, caption.format(count=len(arrived)), after, marks)


def frames(case: Case, rules: Rules, outcome: Outcome | None, answer: int | None) -> list[Moment]:
    scene = _Scene(case, rules, outcome)
    enemies = enemies_on(case.board)
    if outcome is None or answer is None:
        start = scene.moment(FIRST_STEP, _("No placement is tried."), enemies)
        caption = _("No game is scored, so the answer keeps its starting value.")
        end = scene.moment(LAST_STEP, caption, enemies)
        return [start, end._replace(frame=end.frame._replace(score=NO_SCORE))]
    caption = _("The archers stand in columns {columns}, with a range of {reach}.")
    caption = caption.format(columns=", ".join(map(str, outcome.moves)), reach=case.reach)
    if outcome.turns and not scene.steps_first and outcome.turns[0].before != enemies:
        enemies = outcome.turns[0].before
        caption += " " + _("The board is as an earlier try left it.")
    played = [scene.moment(FIRST_STEP, caption, enemies)]
    for number, turn in enumerate(outcome.turns):
        played += scene.turn(number, turn, enemies)
        enemies = turn.after
    if type(rules) is Rules:
        played[1:] = _with_situations(played[1:], situations.play(case, outcome.moves))
    caption = _("The end. Enemies killed: {kills}.").format(kills=answer)
    return [*played, scene.moment(LAST_STEP, caption, enemies)]


def _with_situations(moments: list[Moment], game: situations.Game) -> Iterator[Moment]:
    """Name each event at the moment of its turn that shows it."""
    for moment in moments:
        turn, phase, *archer = moment.step
        events = game.events[turn]
        if phase == _AIM:
            named = events.aims[archer[0]]
        else:
            named = events.volley if phase == _KILL else events.advance
        yield moment._replace(frame=moment.frame._replace(situations=named))


def _board(case: Case, enemies: Enemies) -> Grid:
    return tuple(
        bytes((row, column) in enemies for column in range(case.width))
        for row in range(case.height)
    )


def one_game(
    case: Case, moves: Moves | None, variants: Variants, previous: int | None
) -> list[Moment]:
    rules: Rules = combine(variants) if variants else Rules()
    if moves is None:
        return frames(case, rules, None, None)
    moves = tuple(sorted(moves))
    # In the search, a placement may meet a used board.
    searched = (game for game in rules.outcomes(case) if game.moves == moves)
    is_fresh = type(rules).outcomes is Rules.outcomes
    outcome = (None if is_fresh else next(searched, None)) or rules.play(case, moves)
    return frames(case, rules, outcome, outcome.score)


def tried_moves(case: Case, variants: Variants) -> Iterator[tuple[Moves, int]]:
    rules: Rules = combine(variants)
    return ((game.moves, game.score) for game in rules.outcomes(case))
