"""Take one program from its source to a small failing input and its cause, step by step."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from typing import NamedTuple

from gridsiege.base.errors import MissingToolchain
from gridsiege.base.language import N_, _
from gridsiege.check.corpus import Corpus, Question
from gridsiege.check.crash import locate_crash
from gridsiege.check.diagnose import can_diagnose, diagnose
from gridsiege.check.evidence import OutOfTime
from gridsiege.check.observe import observe
from gridsiege.check.patience import Patience
from gridsiege.check.probing import probe
from gridsiege.check.result import Result
from gridsiege.check.search import Search
from gridsiege.check.slowness import time_the_slowest
from gridsiege.check.tester import Tester
from gridsiege.check.trial import Trial
from gridsiege.programs import build
from gridsiege.programs.attempts import attempts_in_build, attempts_on
from gridsiege.programs.command import from_command
from gridsiege.programs.program import Adaptation, BuildError, Program, Workshop
from gridsiege.programs.supervisor import Supervisor
from gridsiege.spec.case import Cases
from gridsiege.spec.derived import format_of


@dataclass(frozen=True)
class Settings:
    budget: float = 10
    enough_cases: float = inf
    """Ends the random inputs before the budget does."""
    time_limit: float | None = None
    command: str | None = None
    own_inputs: Mapping[str, Cases] = field(default_factory=dict)
    """To be tried first, each under what the user calls it."""
    spoilers: bool = True
    on_own_inputs: Callable[[list[str]], None] | None = None
    """Is told how those went as soon as that is known. The report then leaves it out."""


class Submitted(NamedTuple):
    """A program's file, and the other files of its author, which it may use."""

    path: Path | None
    """None where a command is all there is."""
    neighbours: Sequence[Path] = ()


class Examination:
    def __init__(
        self,
        corpus: Corpus,
        submitted: Submitted,
        result: Result,
        settings: Settings,
        supervisor: Supervisor,
        workers: int,
    ) -> None:
        self.corpus, self.problem, self.submitted = corpus, corpus.problem, submitted
        self.settings, self.supervisor, self.workers = settings, supervisor, workers
        self.result = result
        self.stage = N_("building")
        self.tester: Tester | None = None
        self._search: Search | None = None

    def search(self) -> None:
        """Build the program, and hunt for a failure. This settles the verdict."""
        try:
            self.tester = tester = self.tester_for(self._build())
            self._search = search = Search(tester, self._enter)
            self.stage = N_("hunting")
            probe(tester)
            own = {name: self._split(cases) for name, cases in self.settings.own_inputs.items()}
            first = [question for questions in own.values() for question in questions]
            tester.each(first, is_final=True)
            notes = [self._on_own_input(*one) for one in own.items()]
            (self.settings.on_own_inputs or self.result.notes.extend)(notes)
            if not search.for_failure(self.settings.budget, self.settings.enough_cases, first):
                self._settle_without_failure(tester, search)
            if not search.found:
                self._note_attempts(tester, self.corpus.probes[0])
        except (BuildError, MissingToolchain) as error:
            self.tester = self._search = None
            self.result.verdict, self.result.build_message = "build-error", str(error)
            self.result.lacks_toolchain = isinstance(error, MissingToolchain)
            self.result.attempts = attempts_in_build(str(error))
        finally:
            self._take_stock()

    def try_also(self, questions: Iterable[Question]) -> None:
        """Try inputs that caught other programs, unless this one already has a real failure."""
        if self._search and not self.has_real_failure():
            lesser = self._search.found
            try:
                if not self._search.among(questions):
                    self._search.found = lesser
            finally:
                self._take_stock()

    def has_real_failure(self) -> bool:
        failure = self.result.failure
        return failure is not None and failure.is_failure and not failure.question.is_empty

    def is_mostly_wrong(self) -> bool:
        probes = self.corpus.probes
        right = sum(map(self.tester.log.is_right_on, probes)) if self.tester else 0
        return self.has_real_failure() and right <= len(probes) // 3

    def explain(self) -> None:
        tester, result = self.tester, self.result
        if not (tester and result.failure and result.failure.is_failure) or result.other_problem:
            return
        self.stage = N_("looking for the cause")
        try:
            result.crash = locate_crash(tester, result.failure, self.settings.spoilers)
            result.hides_spoilers = not self.settings.spoilers
            if self.settings.spoilers:
                self._seek_cause(tester, result.failure)
        finally:
            self._take_stock()

    def observe(self) -> None:
        """Only where there is nothing better to tell."""
        tester, result = self.tester, self.result
        is_told = (
            result.diagnosis or result.other_problem or (result.repair and result.repair.fixes)
        )
        if tester and result.failure and self.has_real_failure() and not is_told:
            self.stage = N_("looking for the cause")
            try:
                result.observations = observe(tester, result.failure, self.settings.budget)
            finally:
                self._take_stock()

    def tester_for(self, program: Program, corpus: Corpus | None = None) -> Tester:
        judge, given = self.problem.judge, self.settings.time_limit
        could_be_pypy = program.language == "python" and judge.site.has_pypy and not given
        patience = Patience(
            given or judge.seconds_for(program.language), could_be_pypy, judge.cases
        )
        folder = self.supervisor.new_folder(self.shop.folder)
        return Tester(
            corpus or self.corpus, program, patience, self.supervisor, folder, self.workers
        )

    def _enter(self, stage: str) -> None:
        self.stage = stage

    def _build(self) -> Program:
        judge, supervisor = self.problem.judge, self.supervisor
        self.shop = Workshop(supervisor, supervisor.new_folder(), judge.site, judge.megabytes)
        path, neighbours = self.submitted
        if self.settings.command is not None:
            return from_command(self.settings.command, path, neighbours)
        assert path
        return build.prepare(path, self.shop, self.corpus.samples, neighbours)

    def _split(self, cases: Cases) -> list[Question]:
        assert self.tester
        question = self.corpus.question(cases)
        return [question] if self.tester.form.accepts(question) else list(question.parts)

    def _on_own_input(self, name: str, questions: list[Question]) -> str:
        assert self.tester
        log = self.tester.log
        if any(question in log and log[question].is_failure for question in questions):
            return _("{name}: it fails on this input.").format(name=name)
        if all(map(log.is_right_on, questions)):
            return _("{name}: it answers this input rightly.").format(name=name)
        return _("{name}: not judged, as it ran too long or printed too much.").format(name=name)

    def _settle_without_failure(self, tester: Tester, search: Search) -> None:
        result, log = self.result, tester.log
        result.timing = time_the_slowest(tester)
        if search.among_logged():
            return
        if not search.for_lesser_failure():
            result.verdict = "no-counterexample"
        elif search.found and not search.found.trial.is_failure and log.failures:
            result.notes.append(
                _("It also fails on the empty board, which the judge may not test.")
            )
        if unjudged := {one for one in (*log.untried, *log.cut_short) if one not in log}:
            text = _("Large inputs that were not judged, for lack of time or room: {count}.")
            result.notes.append(text.format(count=len(unjudged)))
        cells = format_of(self.problem).cells
        quick = [
            one for one in self.corpus.heavy() if log.is_right_on(one) and log[one].seconds < 1
        ]
        largest = max(quick or self.corpus.probes, key=lambda one: cells(one.cases[0]))
        if log.is_right_on(largest):
            text = tester.form.text_of(largest)
            tester.program.refusals += build.refusals_on(tester.program, self.shop, text)

    def _seek_cause(self, tester: Tester, failure: Trial) -> None:
        result = self.result
        if can_diagnose(tester, failure):
            try:
                result.diagnosis, result.sought_a_cause = diagnose(tester, failure), True
            except OutOfTime:
                text = _("It runs too slowly to be compared with all the known mistakes.")
                result.notes.append(text)

    def _note_attempts(self, tester: Tester, question: Question) -> None:
        text = tester.form.text_of(question)
        self.result.attempts = attempts_on(tester.program, self.supervisor, text, tester.megabytes)

    def _take_stock(self) -> None:
        tester, result = self.tester, self.result
        if not tester or not self._search:
            return
        log, program = tester.log, tester.program
        if self._search.found:
            failure, result.is_minimal = self._search.found
            is_new = failure is not result.failure
            result.failure, result.verdict = failure, failure.verdict
            result.fails_only_when_empty = failure.is_failure and all(
                trial.question.is_empty for trial in log.failures
            )
            if is_new and not self.supervisor.stopped:
                question = failure.question
                self._note_attempts(tester, question)
                if tester.form.count_line:
                    seconds = tester.patience.quick(question)
                    result.as_judged = tester.run(question.text, seconds, True)
        tester.rest()
        result.cases_run, result.source = log.cases_run, program.source
        result.form, result.patience = tester.form, tester.patience
        result.adaptations, result.refusals = list(program.adaptations), list(program.refusals)
        if log.recursed_deeply and not program.refusals:
            text = _("It recurses deeper than Python allows unless the limit is raised.")
            result.adaptations.append(Adaptation(text, True))
