"""One run of `check`: sort the files, then hunt, explain and mend, a problem at a time."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from math import inf
from pathlib import Path
from typing import NamedTuple

from gridsiege.base.errors import InputError
from gridsiege.base.language import N_
from gridsiege.check.classroom import Classroom, Crew
from gridsiege.check.corpus import Corpus
from gridsiege.check.examination import Examination, Settings, Submitted
from gridsiege.check.result import Findings, Person, Result, Skipped
from gridsiege.course.attendance import Attendance
from gridsiege.course.files import Collection, Entry
from gridsiege.course.roster import Student
from gridsiege.course.sorting import Sorter, Told, Wish
from gridsiege.programs.confinement.policy import Confinement
from gridsiege.programs.loading import load
from gridsiege.programs.self_test import confine
from gridsiege.programs.source import language_of
from gridsiege.programs.supervisor import Supervisor
from gridsiege.repair.mending import mend
from gridsiege.spec.case import Cases
from gridsiege.spec.problem import Problem

TELLING = N_("telling the problems")
_BUDGET_ALONE, _BUDGET_IN_CLASS, _FIX_BUDGET_ALONE = 10.0, 2.0, 30.0
_ENOUGH_IN_CLASS = 1200


@dataclass(frozen=True)
class Plan:
    words: Sequence[str]
    """The files, folders and zips."""
    wish: Wish
    settings: Settings
    seed: int
    budget: float | None
    fix_budget: float | None
    own_inputs: Callable[[Problem], Mapping[str, Cases]]
    wants_details: bool
    """Each program's own report will be read, not only its row."""
    roster: Sequence[Student] = ()
    is_unconfined: bool = False


class _Work(NamedTuple):
    entry: Entry
    submitted: Submitted
    result: Result


class Marking:
    """Whatever has been found stays readable when it ends with `Stopped`."""

    def __init__(self, plan: Plan, supervisor: Supervisor, crew: Crew) -> None:
        self.plan, self.supervisor, self.crew = plan, supervisor, crew
        self.findings = Findings()
        self.files = Collection(supervisor.new_folder, any_language=plan.wish.command is not None)
        self.lone: Examination | None = None
        """Where there is just one program."""
        self._corpus_of = cache(partial(Corpus, seed=plan.seed))
        self._sorter = Sorter(plan.wish, self._corpus_of, supervisor)
        self._work: dict[Problem, list[_Work]] = defaultdict(list)

    def collect(self) -> None:
        """Find the files, and the confinement that they will run under. None of them runs yet."""
        self.files.add(self.plan.words)
        if self.plan.is_unconfined:
            self.supervisor.use(Confinement(has_clean_environment=False))
        else:
            sources = [] if self.files.any_language else list(self.files.entries.values())
            confine(self.supervisor, {_language_of(entry) for entry in sources})
        self.findings.confinement = self.supervisor.confinement.protections

    def sort(self) -> None:
        """Tell each file's problem and person."""
        wish = self.plan.wish
        if not self.plan.words:
            assert wish.problem and wish.command
            entry = Entry(Path(), wish.command, ("counterexample",), True)
            person = Person("counterexample", is_known=False)
            return self._add(entry, Submitted(None), Told(wish.problem), person)
        entries = list(self.files.entries.values())
        # Only a file that must be built to tell its problem needs this first guess at its author.
        guessed = cache(lambda: self._attendance(self._sorter.at_a_glance(entries)))
        self._sorter.neighbours_of = lambda entry: guessed().neighbours_of(entry)
        places = dict(
            zip(entries, self.crew.each(TELLING, self._sorter.place, entries), strict=True)
        )
        placed = {entry: told for entry, told in places.items() if isinstance(told, Told)}
        attendance = self._attendance({entry: told.problem for entry, told in placed.items()})
        for entry, told in placed.items():
            submitted = Submitted(entry.path, attendance.neighbours_of(entry))
            self._add(entry, submitted, told, attendance.person_of[entry])
        skipped = {entry: one for entry, one in places.items() if isinstance(one, Skipped)}
        self.findings.skipped, self.findings.people = attendance.skipped(skipped), attendance.people

    def mark(self, on_verdict: Callable[[Result], None]) -> None:
        """`on_verdict` is told of a lone program before its cause is looked for."""
        self._corpus_of.cache_clear()
        for problem, work in self._work.items():
            self._mark(problem, work, on_verdict)

    def _attendance(self, judged: Mapping[Entry, Problem]) -> Attendance:
        return Attendance(self.files, judged, self._sorter.hints, self.plan.roster)

    def _add(self, entry: Entry, submitted: Submitted, told: Told, person: Person) -> None:
        result = Result(told.problem, entry.name, self.plan.seed, person=person)
        result.recognition = "" if self.plan.wish.problem else told.how
        self.findings.results.append(result)
        self._work[told.problem].append(_Work(entry, submitted, result))

    def _mark(
        self,
        problem: Problem,
        work: list[_Work],
        on_verdict: Callable[[Result], None],
    ) -> None:
        plan, is_alone = self.plan, len(self.findings.results) == 1
        budget = plan.budget or (_BUDGET_ALONE if is_alone else _BUDGET_IN_CLASS)
        enough = inf if plan.budget or is_alone else _ENOUGH_IN_CLASS * min(problem.judge.cases, 2)
        own = plan.own_inputs(problem)
        settings = replace(plan.settings, budget=budget, enough_cases=enough, own_inputs=own)
        programs = [(one.submitted, one.result) for one in work]
        room = Classroom(Corpus(problem, plan.seed), programs, settings, self.supervisor, self.crew)
        self.lone = room.examinations[0] if is_alone else None
        room.hunt()
        for (entry, _submitted, result), one in zip(work, room.examinations, strict=True):
            if one.tester and one.is_mostly_wrong() and entry.is_named and plan.wish.problem:
                ask = partial(self._sorter.other_problem, entry, given=problem, anywhere=is_alone)
                (result.other_problem,) = self.crew.each(TELLING, ask, [one.tester.program])
        if is_alone:
            on_verdict(work[0].result)
        room.explain()
        seconds = _FIX_BUDGET_ALONE * is_alone if plan.fix_budget is None else plan.fix_budget
        if seconds and settings.spoilers:
            room.for_each(N_("looking for a fix"), partial(mend, seconds=seconds))
        if settings.spoilers and (is_alone or plan.wants_details):
            room.for_each(N_("looking for the cause"), Examination.observe)


def _language_of(entry: Entry) -> str:
    """A post or a notebook has to be read for that."""
    with suppress(InputError, OSError):
        return language_of(entry.path) or load(entry.path).language
    return ""
