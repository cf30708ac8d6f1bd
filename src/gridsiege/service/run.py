"""From files to a report: collect them, find out their problems and people, and examine each."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NoReturn, TypeVar

from gridsiege import problems
from gridsiege.base.errors import InputError, describe_fault
from gridsiege.base.language import N_, _
from gridsiege.check.any_problem import list_of
from gridsiege.check.result import Person, Report, Result, Skipped
from gridsiege.check.setup import Setup, Submitted
from gridsiege.course.attendance import Attendance
from gridsiege.course.files import Collection, Entry
from gridsiege.course.sorting import Assignment, Sorter
from gridsiege.programs.supervisor import Stopped, Supervisor
from gridsiege.service.confining import confined_for
from gridsiege.service.events import Assigned, Cancel, Emit, Event, Found, Progress
from gridsiege.service.examination import Job, consulting, examine
from gridsiege.service.request import FIX_SECONDS_ALONE, FIX_SECONDS_BEFORE_MODEL, Request
from gridsiege.spec.search import usable_cores

_MOST_WORKERS = 8  # each may hold a JVM
_LISTS_IN_MEMORY = 2
_PROGRESS_SECONDS, _CANCEL_SECONDS = 0.1, 0.05
_Item = TypeVar("_Item")
_Outcome = TypeVar("_Outcome")


def check(request: Request, emit: Emit, cancel: Cancel) -> Report:
    """Check the programs that the request names, and emit each finding as it is made. No process
    or scratch file outlives the call. Raises InputError where the request cannot be carried out."""
    # The work has a thread of its own, so that this one can heed a signal and `cancel`.
    with Supervisor() as supervisor, ThreadPoolExecutor(1) as pool:
        run = _Run(request, emit, supervisor)
        work = pool.submit(run.all_stages)
        try:
            while wait([work], _CANCEL_SECONDS).not_done and not cancel():
                pass
        finally:
            was_cancelled = supervisor.stopped = not work.done()
        with suppress(Stopped):
            work.result()
        if run.errors:
            raise run.errors[0]
        return replace(run.report, was_cancelled=was_cancelled)


class _Run:
    """One call of `check`. Its report is what its events have said so far."""

    def __init__(self, request: Request, emit: Emit, supervisor: Supervisor) -> None:
        self.request, self.supervisor, self.report = request, supervisor, Report()
        self.errors: list[Exception] = []
        self.cores = min(usable_cores(), _MOST_WORKERS)
        self._listener, self._lock, self._last_progress = emit, threading.Lock(), 0.0

    def abort(self, error: Exception) -> NoReturn:
        """End all work. `check` then raises the first error that came here."""
        self.errors.append(error)
        self.supervisor.stopped = True
        raise Stopped

    def emit(self, event: Event) -> None:
        with self._lock:
            if isinstance(event, Assigned):
                self.report = event.report
            elif isinstance(event, Found):
                self.report = self.report.with_result(event.number, event.result)
            try:
                self._listener(event)
            except Exception as error:
                self.abort(error)

    def all_stages(self) -> None:
        request, command = self.request, self.request.selection.command
        folders = request.selection.folders
        left_out = frozenset(path.resolve() for folder in folders for path in folder.files)
        files = Collection(self.supervisor.new_folder, command is not None, left_out)
        if request.known_as is None:
            files.add(request.paths)
        else:
            files.add_copy(Path(*request.paths), request.known_as)
        self.report = Report(confinement=confined_for(files, request, self.supervisor, self.emit))
        for problem in request.selection.given:
            problems.run_under(self.supervisor, problem)
        if request.paths:
            jobs, skipped, people = self.sort(files)
        elif request.selection.problem and command is not None:
            nobody = Person("counterexample", is_known=False)
            result = Result(request.selection.problem, command, request.seed, nobody)
            jobs, skipped, people = [Job(result, Submitted(None, command=command))], (), ()
        else:
            raise InputError(_("name a source file or a folder, or give a problem and --command"))
        results = tuple(job.result for job in jobs)
        self.emit(Assigned(replace(self.report, results=results, skipped=skipped, people=people)))
        if jobs:
            self.examine_all(jobs)

    def sort(self, files: Collection) -> tuple[list[Job], tuple[Skipped, ...], tuple[Person, ...]]:
        """Find out each file's problem and person."""
        request, selection = self.request, self.request.selection
        entries = list(files.entries.values())
        attend = partial(Attendance, files, roster=request.roster)
        # Only a file that must be built to tell its problem needs this first guess at its author.
        guessed = cache(lambda: attend(sorter.at_a_glance(entries), sorter.hints))
        sorter: Sorter = Sorter(
            selection, self.supervisor, lambda one: guessed().neighbours_of(one)
        )

        def faulted(entry: Entry, fault: str) -> Skipped:
            reason = _("gridsiege itself failed on it: {fault}").format(fault=fault)
            return Skipped(entry.name, "our-fault", reason)

        places = self.each(N_("telling the problems"), entries, sorter.place, faulted)
        placed = dict(zip(entries, places, strict=True))
        assigned = {entry: one for entry, one in placed.items() if isinstance(one, Assignment)}
        attendance = attend({entry: one.problem for entry, one in assigned.items()}, sorter.hints)
        jobs = []
        for entry, (problem, how) in assigned.items():
            recognition = "" if selection.problem else how
            result = Result(
                problem, entry.name, request.seed, attendance.person_of[entry], recognition
            )
            submitted = Submitted(entry.path, attendance.neighbours_of(entry), selection.command)
            ask = partial(sorter.other_problem, entry, given=problem, anywhere=len(assigned) == 1)
            jobs.append(
                Job(result, submitted, ask if entry.is_named and selection.problem else None)
            )
        skipped = {entry: one for entry, one in placed.items() if isinstance(one, Skipped)}
        return jobs, tuple(attendance.skipped(skipped)), tuple(attendance.people)

    def examine_all(self, jobs: Sequence[Job]) -> None:
        request, is_alone = self.request, len(jobs) == 1
        request = replace(request, wants_copy=request.wants_copy and is_alone)
        if is_alone:
            seconds = FIX_SECONDS_ALONE if request.fix_seconds is None else request.fix_seconds
            request = replace(request, fix_seconds=seconds, wants_details=True)
        elif request.model and request.fix_seconds is None:
            request = replace(request, fix_seconds=FIX_SECONDS_BEFORE_MODEL)
        consult = consulting(request, self.supervisor)
        graded = list(dict.fromkeys(job.result.problem for job in jobs))
        own_inputs = {problem: request.own_inputs(problem) for problem in graded}
        make_list = partial(list_of, raise_if_stopped=self.supervisor.raise_if_stopped)
        kept_list, making = lru_cache(_LISTS_IN_MEMORY)(make_list), threading.Lock()

        def take(number: int) -> None:
            job, problem = jobs[number], jobs[number].result.problem
            with making:
                inputs = kept_list(problem, request.seed)
            workers = max(1, self.cores // len(jobs))
            setup = Setup(inputs, self.supervisor, workers, request.time_limit)
            setup = replace(setup, tell_progress=self.tell_progress) if is_alone else setup
            for stage, result in examine(job, setup, request, own_inputs[problem], consult):
                self.emit(Found(stage, number, result))

        def faulted(number: int, fault: str) -> None:
            self.emit(Found("end", number, replace(self.report.results[number], fault=fault)))

        order = sorted(range(len(jobs)), key=lambda n: graded.index(jobs[n].result.problem))
        self.each(N_("building") if is_alone else N_("checking the programs"), order, take, faulted)

    def tell_progress(self, text: str, count: int) -> None:
        if (now := time.monotonic()) > self._last_progress + _PROGRESS_SECONDS:
            self._last_progress = now
            self.emit(Progress(_(text).format(count=count)))

    def each(
        self,
        activity: str,
        items: Sequence[_Item],
        step: Callable[[_Item], _Outcome],
        faulted: Callable[[_Item, str], _Outcome],
    ) -> list[_Outcome]:
        """On all cores. A fault of our own costs the one item, and not the others their rows."""
        done: list[_Item] = []

        def tell() -> None:
            self.emit(Progress(_(activity), *((len(done), len(items)) if items[1:] else ())))

        def guarded(item: _Item) -> _Outcome:
            self.supervisor.raise_if_stopped()
            try:
                outcome = step(item)
            except Stopped:
                raise
            except InputError as error:
                self.abort(error)
            except Exception as error:
                outcome = faulted(item, describe_fault(error))
            done.append(item)
            tell()
            return outcome

        tell()
        with ThreadPoolExecutor(self.cores) as pool:
            return list(pool.map(guarded, items))
