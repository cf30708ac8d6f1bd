"""Answers from a program that a user's problem file names in place of `solve`."""

import re
from pathlib import Path
from threading import Lock

from gridsiege.base.errors import MissingToolchain, ProblemError
from gridsiege.base.files import files_beside
from gridsiege.base.language import _
from gridsiege.base.text import excerpt, shorten
from gridsiege.problems.own.programs import fault_in, lasting_supervisor
from gridsiege.programs import build
from gridsiege.programs.limits import Limits
from gridsiege.programs.program import BuildError, Program, Workshop
from gridsiege.programs.runner import Run, Runner
from gridsiege.programs.source import language_of
from gridsiege.spec import Case, Problem
from gridsiege.spec.derived import input_text, on_one_line


class Reference:
    """It is built when the first answer is needed, and runs unadapted."""

    def __init__(self, problem: Problem, path: Path, seconds: float) -> None:
        self._problem, self._path = problem, path
        self._limits = Limits(seconds, max(1024, problem.judge.megabytes))
        self._lock = Lock()
        self.cpu_seconds = 0.0
        """Of all its runs together."""
        self._built: tuple[Program, Runner] | None = None

    def answer(self, case: Case) -> str:
        text = input_text(self._problem, [case])
        with self._lock:
            try:
                program, runner = self._built = self._built or self._build()
                run = runner.run(text, self._limits, fresh=False)
                if self._fault_in(run):
                    run = runner.run(text, self._limits, fresh=True)
                self.cpu_seconds += run.cpu_seconds
            except (BuildError, MissingToolchain) as error:
                cause = _("the reference cannot be built: {message}")
                raise self._error(cause.format(message=excerpt(str(error), 8))) from None
        if fault := self._fault_in(run):
            cause = _("on “{input}” the reference {fault}")
            cause = cause.format(input=shorten(on_one_line(text), 200), fault=fault)
            raise self._error(cause, program.line_in(run.errors))
        return self._answer_in(run)

    def _build(self) -> tuple[Program, Runner]:
        supervisor = lasting_supervisor([language_of(self._path) or ""])
        site = self._problem.judge.site
        shop = Workshop(supervisor, supervisor.new_folder(), site, self._limits.megabytes)
        program = build.prepare(self._path, shop, neighbours=files_beside(self._path))
        return program, Runner(program, supervisor)

    def _answer_in(self, run: Run) -> str:
        return re.sub(r"^\s*#1\s", "", run.output) if self._problem.judge.tagged else run.output

    def _fault_in(self, run: Run) -> str | None:
        if fault := fault_in(run, self._limits.seconds):
            return fault
        return None if self._answer_in(run).strip() else _("prints no answer")

    def _error(self, cause: str, line: int | None = None) -> ProblemError:
        return ProblemError(cause, line, str(self._path))
