# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, binding=False
"""The compiled engine of the fast search. docs/algorithms.md explains and proves it."""

cimport cython
from cpython.pythread cimport (
    WAIT_LOCK,
    PyThread_acquire_lock,
    PyThread_allocate_lock,
    PyThread_free_lock,
    PyThread_release_lock,
    PyThread_type_lock,
)
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t, uintptr_t
from libc.stdlib cimport calloc, free, malloc, qsort, realloc
from libc.string cimport memcmp, memcpy, memmove, memset

ctypedef uint64_t Word
ctypedef uint64_t Columns  # a set, with one bit for each column

cdef extern from "kernel_machine.h" nogil:
    const Word ONE "UINT64_C(1)"
    const Word ALL "UINT64_MAX"
    void detect_machine()
    int count_bits(Word word)
    int lowest_bit(Word word)
    int highest_bit(Word word)
    void prefetch(uintptr_t address)
    uintptr_t load_shared(uintptr_t* at)
    void store_shared(uintptr_t* at, uintptr_t value)
    bint try_lock(long* lock)
    void unlock(long* lock)

detect_machine()

include "kernel_shape.pxi"
include "kernel_board.pxi"
include "kernel_table.pxi"
include "kernel_game.pxi"
include "kernel_walk.pxi"
include "kernel_beam.pxi"

cdef enum:
    # A unit of fuel is about one word copied or one brick broken. A step lasts a few milliseconds.
    STEP_FUEL = 1 << 19
    MAX_BEAM_WIDTH = 1 << 14  # sorting a wider pool would delay a stop
    # Tasks should be long enough to pay for the lock, and short enough to end nearly in order.
    TASKS_PER_REVIEW = 64
    MIN_TASK_STATES = 500
    MAX_TASK_STATES = 4000


@cython.final
cdef class Search:
    """One case's search, run in short steps. See `fast.Search`."""

    cdef Game game
    cdef Walk walk
    cdef Beam beam
    cdef uint64_t beam_limit
    cdef uint64_t helper_states
    # Once there are helpers, they take turns at `walk` under this lock.
    cdef PyThread_type_lock walk_lock
    cdef int task_marbles
    cdef int tasks
    cdef uint64_t task_states

    def __cinit__(self, tuple grid not None, int marbles, table_bytes):
        cdef Position start
        check_case(grid, marbles)
        cdef uint64_t memory = min(max(table_bytes, 0), 1 << 48)
        # The last eighth is for the gaps that a growing table leaves in the heap.
        self.beam_limit = memory // 8
        open_game(&self.game, grid, marbles, memory // 8 * 6)
        open_walk(&self.walk, &self.game)
        memset(&start, 0, sizeof(start))
        start.board, start.marbles = self.game.start, marbles
        start.bricks = count_cells(&self.game.shape, start.board)
        begin(&self.walk, &self.game, &start, NULL)
        self.walk.states = 1

    def __dealloc__(self):
        close_game(&self.game)
        free(self.walk.memory)
        free(self.beam.pools)
        if self.walk_lock:
            PyThread_free_lock(self.walk_lock)

    @property
    def best(self):
        return best_score(&self.game)

    @property
    def states(self):
        return self.walk.states + self.beam.states + self.helper_states

    def prove(self):
        self.walk.fuel = STEP_FUEL
        with nogil:
            self.advance(&self.walk, 0)
        return is_idle(&self.walk) or not best_score(&self.game)

    def start_beam(self, width):
        if width > MAX_BEAM_WIDTH or width > 1 and beam_bytes(&self.game, width) > self.beam_limit:
            return False
        open_beam(&self.beam, &self.game, width)
        return True

    def guess(self):
        self.beam.fuel = STEP_FUEL
        with nogil:
            if self.game.is_small:
                sweep(&self.game.small, &self.game, &self.beam)
            else:
                sweep(&self.game.shape, &self.game, &self.beam)
        return not self.beam.marbles or not best_score(&self.game)

    def finish(self):
        return finish(&self.game)

    cdef Position* advance(self, Walk* walk, int task_marbles) noexcept nogil:
        if self.game.is_small:
            return advance(&self.game.small, &self.game, walk, task_marbles)
        return advance(&self.game.shape, &self.game, walk, task_marbles)

    cdef bint hand_out(self, Walk* helper, uint64_t last_task_states) noexcept nogil:
        """Move the main walk, on a helper's fuel, to the helper's next task. True at the end."""
        cdef Position* task
        cdef bint exhausted
        PyThread_acquire_lock(self.walk_lock, WAIT_LOCK)
        self.review(last_task_states)
        self.walk.fuel = helper.fuel
        task = self.advance(&self.walk, self.task_marbles)
        helper.fuel = self.walk.fuel
        exhausted = not task and is_idle(&self.walk)
        if task:
            begin(helper, &self.game, task, self.walk.top.shots)
            memcpy(helper.moves, self.walk.moves, MAX_SIDE)
            # The task comes after all that the main walk has seen, and before all that it will.
            helper.turn = self.walk.turn + 1
            self.walk.turn += 2
        PyThread_release_lock(self.walk_lock)
        return exhausted

    cdef void review(self, uint64_t last_task_states) noexcept nogil:
        """Hand out positions with more marbles if tasks were short, and with fewer if long."""
        self.tasks += 1
        self.task_states += last_task_states
        if self.tasks == TASKS_PER_REVIEW:
            if self.task_states < TASKS_PER_REVIEW * MIN_TASK_STATES:
                self.task_marbles = min(self.task_marbles + 1, self.game.marbles)
            elif self.task_states > TASKS_PER_REVIEW * MAX_TASK_STATES:
                self.task_marbles = max(self.task_marbles - 1, 1)
            self.tasks = self.task_states = 0


@cython.final
cdef class Helper:
    """One thread's share of a search. Make them all first, and call `Search.prove` no more."""

    cdef Search search
    cdef Walk walk
    cdef uint64_t states_before_task

    def __cinit__(self, Search search not None):
        self.search = search
        open_walk(&self.walk, &search.game)
        if not search.walk_lock:
            search.walk_lock = new_lock()
            search.game.table.shared = True
            search.task_marbles = 1

    def __dealloc__(self):
        free(self.walk.memory)

    def prove(self):
        cdef bint done = False
        cdef uint64_t states = self.walk.states
        self.walk.fuel = STEP_FUEL
        with nogil:
            while self.walk.fuel > 0 and not done:
                if not best_score(&self.search.game):
                    done = True
                elif is_idle(&self.walk):
                    done = self.search.hand_out(
                        &self.walk, self.walk.states - self.states_before_task
                    )
                    self.states_before_task = self.walk.states
                else:
                    self.search.advance(&self.walk, 0)
        self.search.helper_states += self.walk.states - states
        return done


cdef int check_case(tuple grid, int marbles) except -1:
    """The arrays have fixed sizes, so nothing larger may get past here."""
    if not (1 <= marbles <= MAX_SIDE and 1 <= len(grid) <= MAX_SIDE):
        raise ValueError("marbles and rows must be from 1 to 64")
    for row in grid:
        if not 1 <= len(row) == len(grid[0]) <= MAX_SIDE or max(row) > 9:
            raise ValueError("rows must be equally long, with 1 to 64 values from 0 to 9")
    return 0
