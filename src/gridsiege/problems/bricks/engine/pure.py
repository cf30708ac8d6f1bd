"""The pure-Python engine of the fast search. docs/algorithms.md explains and proves it.

The exact search is depth first over shots, cheapest first and then from the left. That order
ranks all plays. Each rule drops a play only if it cannot beat the best score, or if an earlier
play is at least as good. So none of them drops the earliest optimal play, unless its score is
already known, and they are sound together.
"""

from collections.abc import Iterator

from gridsiege.problems.bricks.engine.pure_board import Cells, Core, Layout, Shot
from gridsiege.problems.bricks.engine.pure_table import Table
from gridsiege.spec.search import Grid, Moves

STEP_BRICKS = 1 << 14
"""A step ends once its shots could have broken this many bricks."""

MAX_BEAM_WIDTH = 1 << 10
"""Sorting a wider pool would delay a stop."""

OBJECT_BYTES = 200
"""What Python spends on keeping one board, beyond the digits of its integers."""

Pool = dict[tuple[Cells, Core], tuple[int, Moves]]
"""The beam's boards that have equally many marbles left, each with its outlook and its moves."""


class Search:
    """One case's search, run in short steps. See `fast.Search`."""

    def __init__(self, grid: Grid, marbles: int, table_bytes: int) -> None:
        self._layout = layout = Layout(grid)
        self._start = bricks, core = layout.pack(grid)
        self._marbles = marbles
        # Only the first marble can meet floating bricks.
        self._floating_marbles = marbles if layout.floating(bricks) else -1
        board_bytes = OBJECT_BYTES + (layout.plane_bits + layout.every_plane.bit_length()) // 3
        self._beam_boards = table_bytes // 8 // (board_bytes + 8 * marbles)
        self._table = Table(table_bytes * 7 // 8 // board_bytes)
        self._step_states = STEP_BRICKS // (bricks.bit_count() + len(grid)) + 1
        self.states = 1
        self._pause_at = 0
        self.best = max(bricks.bit_count() - marbles, 0)
        self._best_moves: Moves = ()
        self._proof = self._visit(bricks, core, marbles, (), [], [])
        self._beam: Iterator[bool] = iter(())

    def prove(self) -> bool:
        return self._step(self._proof)

    def start_beam(self, width: int) -> bool:
        boards = self._marbles * 2 * width
        if width > MAX_BEAM_WIDTH or (width > 1 and boards > self._beam_boards):
            return False
        self._beam = self._sweep(width)
        return True

    def guess(self) -> bool:
        return self._step(self._beam)

    def finish(self) -> tuple[int, Moves]:
        # The generators refer to this object: without this, the table waits for the collector.
        self._proof = self._beam = iter(())
        layout, (bricks, core), moves = self._layout, self._start, list(self._best_moves)
        for marble in range(self._marbles):
            if marble == len(moves):
                moves.append(max(bricks.bit_length() - 1, 0) // layout.stride)
            bricks, core = layout.fall(bricks, core, layout.drop(bricks, core, moves[marble])[2])
        return bricks.bit_count(), tuple(moves)

    def _step(self, search: Iterator[bool]) -> bool:
        """Run a search, which yields False to pause, and say whether it has ended."""
        self._pause_at = self.states + self._step_states
        return not self.best or next(search, True)

    def _new_shots(self, bricks: Cells, core: Core, marbles: int, skipped: Cells) -> Iterator[Shot]:
        layout = self._layout
        if marbles == self._floating_marbles:
            return (layout.drop(bricks, core, column) for column in range(len(layout.columns)))
        return layout.shots(bricks, core, marbles, skipped)

    def _visit(
        self,
        bricks: Cells,
        core: Core,
        marbles: int,
        moves: Moves,
        shots: list[Shot],
        earlier: list[Shot],
    ) -> Iterator[bool]:
        """Search on from a position.

        Some of its shots are the same as in the position before. Of those, `shots` are still to be
        tried, and `earlier` ones need not be.
        """
        layout = self._layout
        known = 0
        for shot in shots + earlier:
            known |= layout.columns[shot[1]]
        for shot in self._new_shots(bricks, core, marbles, known):
            shots.append(shot)
            self._pause_at -= 1  # Following a chain is work too.
            if self.states >= self._pause_at:
                yield False
        shots.sort()
        count = bricks.bit_count()
        for index, shot in enumerate(shots):
            cost, column, broken, touched = shot
            left = marbles - cost
            score = count - broken.bit_count() - left
            if score < self.best:
                self.best, self._best_moves = max(score, 0), moves + (column,) * cost
            self.states += 1
            if self.states >= self._pause_at or not self.best:
                yield not self.best
            if left and not _has_better_twin(shot, earlier, core):
                after, after_core = layout.fall(bricks, core, broken)
                if self._is_worth_a_visit(after, after_core, left, score):
                    # Shots that touch no common column commute. Of the two orders, the one that
                    # starts with the earlier shot is enough.
                    yield from self._visit(
                        after,
                        after_core,
                        left,
                        moves + (column,) * cost,
                        [s for s in shots[index + 1 :] if s[0] <= left and not s[3] & touched],
                        [s for s in earlier if s[0] <= left and not s[3] & touched],
                    )
            earlier.append(shot)

    def _is_worth_a_visit(self, bricks: Cells, core: Core, marbles: int, score: int) -> bool:
        layout = self._layout
        if marbles == 1:
            # One chain from all the top bricks at once holds the chain of each.
            reached = layout.chain(core, bricks & ~(bricks >> 1))
            return (bricks & ~reached).bit_count() < self.best
        # Each marble breaks one brick itself, and blasts break the rest.
        if score - layout.firepower(core) >= self.best:
            return False
        return not self._table.is_covered(bricks, core, (core & layout.plane).bit_count(), marbles)

    def _sweep(self, width: int) -> Iterator[bool]:
        """The beam search: from the most marbles down, play on each pool's best-looking boards."""
        layout = self._layout
        pools: list[Pool] = [{} for _ in range(self._marbles)] + [{self._start: (0, ())}]
        for marbles in range(self._marbles, 0, -1):
            for (bricks, core), (_, moves) in _trim(pools.pop(), width).items():
                for cost, column, broken, _ in self._new_shots(bricks, core, marbles, 0):
                    after = layout.fall(bricks, core, broken)
                    left, count = marbles - cost, after[0].bit_count()
                    played = moves + (column,) * cost
                    if max(count - left, 0) < self.best:
                        self.best, self._best_moves = max(count - left, 0), played
                    if left:
                        # A guess: bombs count in a board's favour while marbles can reach them.
                        outlook = 16 * count - layout.firepower(after[1]) * min(left, 8)
                        pools[left][after] = outlook, played
                        if len(pools[left]) > 2 * width:
                            pools[left] = _trim(pools[left], width)
                    self.states += 1
                    if self.states >= self._pause_at:
                        yield False


def _trim(pool: Pool, width: int) -> Pool:
    return dict(sorted(pool.items(), key=lambda item: item[1][0])[:width])


def _has_better_twin(shot: Shot, earlier: list[Shot], core: Core) -> bool:
    """Whether an earlier shot sets off the same bombs, and saves the marbles to dig the rest."""
    cost, _, broken, touched = shot
    for twin_cost, _, twin_broken, twin_touched in earlier:
        if (
            twin_touched == touched
            and not (twin_broken ^ broken) & core
            and (broken & ~twin_broken).bit_count() <= cost - twin_cost
        ):
            return True
    return False
