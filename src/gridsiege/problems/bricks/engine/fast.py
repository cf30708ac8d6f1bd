"""The fast exact search: picks an engine and runs it in short steps, on one thread or many.

docs/algorithms.md explains the search and proves its rules.
"""

from collections.abc import Callable
from typing import Protocol

from gridsiege.problems.bricks.rules import Case
from gridsiege.spec.search import Moves, Options, Solution, Watch

try:
    from gridsiege.problems.bricks.engine import kernel
except ImportError:
    HAS_KERNEL = False
else:
    HAS_KERNEL = True

STATES_BEFORE_THREADS = 200_000
"""Less work than this does not pay for starting threads."""

MAX_THREADS = 64
"""More would mostly wait for each other."""

BEAM_GROWTH = 4
PROOF_STATES_PER_BEAM_STATE = 16


class Search(Protocol):
    """An engine's search of one case. No step takes more than a few hundredths of a second."""

    @property
    def best(self) -> int:
        """The lowest score that a known play is sure to reach."""

    @property
    def states(self) -> int: ...

    def prove(self) -> bool:
        """One step of the exact search. True once `best` is proven."""

    def start_beam(self, width: int) -> bool:
        """Begin a beam search, unless it is too wide for the memory."""

    def guess(self) -> bool:
        """One step of the beam search. True once it has ended."""

    def finish(self) -> tuple[int, Moves]:
        """The score and all the moves of the best play."""


class _Schedule:
    """Interleaves the exact search with ever wider beams, which get a small share of the work.

    A beam finds a clear board, or a good play in a search too large to end, long before the exact
    search would. Work is counted in states and not in seconds, so a run on one thread repeats.
    """

    def __init__(self, search: Search) -> None:
        self.search = search
        self.beam_width = 1
        self.beam_states = 0
        self.beam_running = False

    def step(self, prove: Callable[[], bool]) -> bool:
        """True once the proof is complete."""
        search = self.search
        if self.beam_running:
            before = search.states
            self.beam_running = not search.guess()
            self.beam_states += search.states - before
            return False
        if prove():
            return True
        if search.states >= self.beam_states * PROOF_STATES_PER_BEAM_STATE:
            self.beam_running = search.start_beam(self.beam_width)
            if self.beam_running:
                self.beam_width *= BEAM_GROWTH
        return False


def solve(case: Case, options: Options, watch: Watch) -> Solution:
    if options.compiled and HAS_KERNEL:
        search: Search = kernel.Search(case.board, case.marbles, options.table_bytes)
        jobs = min(options.jobs, MAX_THREADS)
    else:
        from gridsiege.problems.bricks.engine import pure

        search = pure.Search(case.board, case.marbles, options.table_bytes)
        jobs = 1  # Python code runs on one thread at a time.
    schedule = _Schedule(search)
    while not (proven := schedule.step(search.prove)):
        if watch.should_stop(search.best, search.states):
            break
        if jobs > 1 and search.states >= STATES_BEFORE_THREADS:
            assert isinstance(search, kernel.Search)
            proven = _prove_on_threads(search, schedule, jobs, watch)
            break
    answer, moves = search.finish()
    return Solution(answer, moves, proven or answer == 0, search.states)


def _prove_on_threads(
    search: "kernel.Search", schedule: _Schedule, jobs: int, watch: Watch
) -> bool:
    from gridsiege.problems.games.workers import run_workers

    helpers = [kernel.Helper(search) for _ in range(jobs)]
    done = [False] * jobs
    stopped = False

    def work(job: int) -> None:
        prove = helpers[job].prove
        while not (stopped or done[job]):
            done[job] = prove() if job else schedule.step(prove)

    def stop() -> None:
        nonlocal stopped
        stopped = True

    run_workers(work, jobs, lambda: watch.should_stop(search.best, search.states), stop)
    return all(done)
