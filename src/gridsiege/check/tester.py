"""Run one program on inputs, on several cores, and log each trial."""

import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from math import inf

from gridsiege.base.language import N_
from gridsiege.check import answers
from gridsiege.check.corpus import Question
from gridsiege.check.log import Log
from gridsiege.check.setup import Setup, Submitted
from gridsiege.check.time_limits import TimeLimits
from gridsiege.check.trial import Form, Trial, judge
from gridsiege.programs.limits import Limits
from gridsiege.programs.program import Program, Workshop
from gridsiege.programs.runner import Run, Runner

HUNTING = N_("hunting... cases tried: {count:,}")
_CONFIRMATIONS = 8
"""A program that answers at random may need several runs to fail again."""
_HOST_SLOWDOWN = 4
"""A fresh process that is this many times as fast shows that the host was at fault."""
_SECONDS_WORTH_PYPY = 1.0
"""Where the judge has no CPython, a longer run is left to PyPy."""
_RUNS_AHEAD = 4
"""For each worker, so that one long run does not idle the others."""


class Tester:
    """A built program, with the log of its trials. The log does not depend on the number of
    workers: trials enter it in the order of their inputs, and those that ran ahead are dropped."""

    def __init__(self, setup: Setup, submitted: Submitted) -> None:
        """Builds the program. Raises BuildError or MissingToolchain."""
        self.setup, self.submitted, self.supervisor = setup, submitted, setup.supervisor
        self.inputs, self.corpus = setup.inputs, setup.inputs.corpus
        self.problem, rules = setup.inputs.problem, setup.inputs.problem.judge
        folder = self.supervisor.new_folder()
        self.shop = Workshop(self.supervisor, folder, rules.site, rules.megabytes)
        self.program = program = submitted.built(self.shop, self.corpus.samples)
        self.megabytes = rules.megabytes_for(program.language)
        has_pypy = bool(program.at_judge_speed and rules.site.has_pypy and not setup.time_limit)
        self.limits = TimeLimits(setup.time_limit or rules.seconds_for(program.language), has_pypy)
        self._pypy_limits = TimeLimits(rules.seconds_for("pypy"))
        self.seconds_before_pypy = self.limits.limit
        """How long CPython gets for a heavy input, where PyPy can take over."""
        if rules.site.python_is_pypy:
            self.seconds_before_pypy = min(self.limits.limit, _SECONDS_WORTH_PYPY)
        self.form = Form(answers.number if self.corpus.answers_are_numbers else answers.words)
        self.log = Log()
        self.activity = HUNTING
        """The progress message that each trial sends."""
        self._runners = [Runner(program, self.supervisor) for _n in range(setup.workers)]
        self._idle: queue.LifoQueue[Runner] = queue.LifoQueue()
        for runner in self._runners:
            self._idle.put(runner)

    def end_hosts(self) -> None:
        """They start again when needed."""
        for runner in self._runners:
            runner.close()

    def give_up_host(self) -> None:
        self.program.host = None
        self.end_hosts()

    def expect_seconds(self, seconds: float) -> None:
        """Allow for a program that has taken this long on a light input."""
        self.limits = replace(self.limits, usual=max(self.limits.usual, seconds))

    def run(
        self, text: str, seconds: float, fresh: bool, is_abandoned: Callable[[], bool] = bool
    ) -> Run:
        """Not judged, and not logged."""
        runner = self._idle.get()
        try:
            return runner.run(text, Limits(seconds, self.megabytes, is_abandoned), fresh)
        finally:
            self._idle.put(runner)

    def run_other(
        self,
        build: Program,
        question: Question,
        seconds: float,
        is_abandoned: Callable[[], bool] = bool,
    ) -> Run:
        """A fresh run of another build of the program, which is neither judged nor logged."""
        limits = Limits(seconds, self.megabytes, is_abandoned)
        return Runner(build, self.supervisor).run(self.form.text_of(question), limits, fresh=True)

    def judged(self, question: Question, run: Run, is_final: bool) -> Trial:
        trial = judge(question, run, self.form, is_final)
        if trial.is_failure and self.inputs.cache.was_stale(question):
            trial = judge(question, run, self.form, is_final)
        is_blamed = trial.is_failure or trial.verdict == "presentation"
        if is_blamed and not self.corpus.bears_out(trial):
            return trial._replace(verdict=None)
        if trial.verdict == "runtime-error":
            trial = trial._replace(crash_line=self.program.line_in(run.errors))
        return trial

    def record(self, trial: Trial) -> Trial:
        self.log.add(trial)
        self.setup.tell_progress(self.activity, self.log.cases_run)
        return trial

    def trial(self, question: Question) -> Trial:
        """Takes shortcuts, a host and a short limit, so its failure is only a suspicion."""
        return self.record(self._quick(question, bool))

    def final_trial(self, question: Question) -> Trial:
        """In a fresh process, with all the time that it may take."""
        return self.record(self._final(question, bool))

    def confirm(self, suspected: Trial) -> Trial | None:
        """The same failure in a final trial."""
        if suspected.is_final:
            return suspected
        question, is_late = suspected.question, suspected.verdict == "time-limit"
        for _attempt in range(1 if is_late else _CONFIRMATIONS):
            trial = self.final_trial(question)
            if trial.verdict == "time-limit" and not is_late:
                # It has finished this input before, so it is the start that was slow.
                run = self.run(self.form.text_of(question), self.limits.hopeless, True)
                trial = self.record(self.judged(question, run, True))
            if trial.is_failure or trial.verdict == suspected.verdict:
                return trial
            if trial.verdict is None:
                break
        self.log.withdraw(question)
        if is_late and trial.is_right:
            self.expect_seconds(trial.seconds)
        was_host = not is_late or trial.seconds * _HOST_SLOWDOWN < suspected.seconds
        if was_host and not suspected.run.is_fresh:
            self.give_up_host()
        return None

    def first(
        self, questions: Iterable[Question], wanted: Callable[[Trial], bool], deadline: float = inf
    ) -> Trial | None:
        with closing(self.trials(questions, deadline)) as trials:
            return next(filter(wanted, trials), None)

    def each(
        self,
        questions: Iterable[Question],
        deadline: float = inf,
        is_last: Callable[[Trial], bool] = lambda _trial: False,
        is_final: bool = False,
    ) -> list[Trial]:
        """The trials up to one that `is_last`, without those that say nothing."""
        judged = []
        with closing(self.trials(questions, deadline, is_final)) as trials:
            for trial in trials:
                judged += [trial] * (trial.verdict is not None)
                if is_last(trial):
                    break
        return judged

    def trials(
        self, questions: Iterable[Question], deadline: float = inf, is_final: bool = False
    ) -> Generator[Trial, None, None]:
        """In the order of the inputs. Close it before anything else is run. The deadline is by the
        wall clock, so no verdict may depend on one."""
        attempt, closed = self._final if is_final else self._quick, threading.Event()

        def is_over() -> bool:
            return closed.is_set() or time.monotonic() > deadline

        waiting = filter(self.form.accepts, questions)
        with ThreadPoolExecutor(len(self._runners)) as pool:
            try:
                if len(self._runners) == 1:
                    done: Iterator[Trial] = (attempt(question, is_over) for question in waiting)
                else:
                    futures = (pool.submit(attempt, question, is_over) for question in waiting)
                    done = _in_order(futures, _RUNS_AHEAD * len(self._runners))
                while not is_over() and (trial := next(done, None)):
                    if trial.run.breach != "abandoned":
                        yield self.record(trial)
            finally:
                closed.set()
                pool.shutdown(cancel_futures=True)
        self.supervisor.raise_if_stopped()

    def limits_of(self, trial: Trial) -> TimeLimits:
        """Those that held for this trial."""
        return self._pypy_limits if trial.on_pypy else self.limits

    def _quick(self, question: Question, is_abandoned: Callable[[], bool]) -> Trial:
        text, seconds = self.form.text_of(question), self.limits.quick(question)
        return self.judged(question, self.run(text, seconds, False, is_abandoned), False)

    def _final(self, question: Question, is_abandoned: Callable[[], bool]) -> Trial:
        """What CPython cannot do within the limit is up to PyPy, where the judge and we have it."""
        text, limits = self.form.text_of(question), self.limits

        def on_cpython(seconds: float) -> Trial:
            return self.judged(question, self.run(text, seconds, True, is_abandoned), True)

        build_for_pypy = self.program.at_judge_speed if limits.is_pypy_untried else None
        can_ask_pypy = build_for_pypy and not question.is_light and build_for_pypy()
        trial = on_cpython(self.seconds_before_pypy if can_ask_pypy else limits.final(question))
        was_stopped = can_ask_pypy and trial.run.breach == "time"
        was_slow = trial.is_right and trial.seconds > limits.limit
        if not (build_for_pypy and (was_stopped or was_slow) and (pypy := build_for_pypy())):
            return trial
        seconds = replace(self._pypy_limits, usual=limits.usual).final(question)
        run = self.run_other(pypy, question, seconds, is_abandoned)
        faster = self.judged(question, run, True)._replace(on_pypy=True)
        if faster.is_right or run.breach in ("time", "abandoned"):
            return faster
        # Any other failure may be PyPy's alone, and the judge may offer CPython too.
        return trial if trial.is_right else on_cpython(limits.final(question))


def _in_order(futures: Iterable[Future[Trial]], ahead: int) -> Iterator[Trial]:
    """Unlike `Executor.map`, this takes no more inputs than it is about to run."""
    pending: deque[Future[Trial]] = deque()
    for future in futures:
        pending.append(future)
        if len(pending) == ahead:
            yield pending.popleft().result()
    yield from (future.result() for future in pending)
