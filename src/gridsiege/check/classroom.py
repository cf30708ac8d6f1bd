"""Examine the programs for one problem, using every core."""

import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

from gridsiege.base.errors import InputError, describe_fault
from gridsiege.base.language import N_
from gridsiege.base.workers import run_workers
from gridsiege.check.corpus import Corpus, distinct
from gridsiege.check.examination import Examination, Settings, Submitted
from gridsiege.check.result import Result
from gridsiege.programs.program import BuildError
from gridsiege.programs.supervisor import Stopped, Supervisor
from gridsiege.spec.search import usable_cores

_MOST_WORKERS = 8  # each may hold a JVM
_Item = TypeVar("_Item")
_Outcome = TypeVar("_Outcome")


class Crew:
    """Shares work among the cores, while the calling thread ticks."""

    def __init__(self, supervisor: Supervisor, tick: Callable[[], None] = lambda: None) -> None:
        self._supervisor, self._tick = supervisor, tick
        self.cores = min(usable_cores(), _MOST_WORKERS)
        self.stage, self.done, self.total = "", 0, 0

    def each(
        self, stage: str, step: Callable[[_Item], _Outcome], items: Sequence[_Item]
    ) -> list[_Outcome]:
        self.stage, self.done, self.total = stage, 0, len(items)
        waiting, lock = list(enumerate(items))[::-1], threading.Lock()
        outcomes: dict[int, _Outcome] = {}

        def work(_worker: int) -> None:
            while True:
                with lock:
                    if not waiting:
                        return
                    number, item = waiting.pop()
                self._supervisor.raise_if_stopped()
                outcomes[number] = step(item)
                self.done = len(outcomes)

        def never_stop() -> bool:
            self._tick()
            return False

        def stop() -> None:
            self._supervisor.stopped = True

        run_workers(work, min(self.cores, len(items)), never_stop, stop)
        return [outcomes[number] for number in range(len(items))]


class Classroom:
    def __init__(
        self,
        corpus: Corpus,
        programs: Sequence[tuple[Submitted, Result]],
        settings: Settings,
        supervisor: Supervisor,
        crew: Crew,
    ) -> None:
        """Each program comes with the result to fill in."""
        self.corpus, self._crew = corpus, crew
        workers = max(1, crew.cores // len(programs))
        self.examinations = [
            Examination(corpus, submitted, result, settings, supervisor, workers)
            for submitted, result in programs
        ]

    def hunt(self) -> None:
        self.for_each(N_("hunting"), Examination.search)
        failures = (one.result.failure for one in self.examinations if one.has_real_failure())
        caught = distinct(failure.question for failure in failures if failure)
        caught.sort(key=self.corpus.size)
        self.for_each(N_("trying the inputs that caught others"), lambda one: one.try_also(caught))

    def explain(self) -> None:
        """After all hunts: it is mostly our own computing, which would starve a timed one."""
        self.for_each(N_("looking for the cause"), Examination.explain)

    def for_each(self, stage: str, step: Callable[[Examination], None]) -> None:
        def take(examination: Examination) -> None:
            try:
                step(examination)
            except BuildError:
                pass  # it no longer starts; what was found so far stands
            except (Stopped, InputError):
                raise
            except Exception as error:  # our own fault, which must not cost the others their rows
                examination.result.fault = describe_fault(error)

        self._crew.each(stage, take, [one for one in self.examinations if not one.result.fault])
