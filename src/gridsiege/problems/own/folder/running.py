"""Build and run a folder's programs, confined like any other."""

import re
import sys
import threading
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gridsiege.base import judges
from gridsiege.base.errors import InputError, MissingToolchain, ProblemError, reason_for
from gridsiege.base.language import _
from gridsiege.base.text import excerpt
from gridsiege.programs.languages import language_named
from gridsiege.programs.limits import Limits
from gridsiege.programs.loading import load
from gridsiege.programs.program import BuildError, Program, Workshop
from gridsiege.programs.runner import Run, Runner
from gridsiege.programs.source import language_of
from gridsiege.programs.supervisor import Supervisor

_SITE = judges.UNKNOWN._replace(defines=judges.BOJ.defines)
"""Right programs often read a file of their author's unless ONLINE_JUDGE is defined."""
_LACKS_TESTLIB = re.compile(r"testlib\.h'?:? (?:No such file|file not found)")
_START_SECONDS = {"java": 0.1, "python": 0.025}
_NATIVE_START_SECONDS = 0.016 if sys.platform == "win32" else 0.003
_HOSTED_SECONDS, _SECONDS_A_CHARACTER, _COST_STEP_SECONDS = 0.001, 1e-7, 0.01
"""A short run is charged a fixed cost, so that the noise in its time changes no list of inputs."""


class Clock(threading.local):
    """What each thread's runs have cost, in seconds."""

    seconds = 0.0


class FolderProgram:
    """One program of a folder. It is built when it is first run, and serves any thread."""

    def __init__(
        self,
        path: Path,
        supervisor: Supervisor,
        clock: Clock,
        headers: Sequence[Path],
        megabytes: int,
        is_solution: bool,
    ) -> None:
        self.path, self.language = path, language_of(path) or ""
        self._supervisor, self._clock, self._headers = supervisor, clock, headers
        self._megabytes, self._is_solution = megabytes, is_solution
        self._lock = threading.RLock()
        self._built: Program | ProblemError | None = None
        self._runner: Runner | None = None
        self._files = supervisor.new_folder()
        self._working_folder = supervisor.new_folder()

    @property
    def was_tried(self) -> bool:
        """It has been built, or has failed to build."""
        return self._built is not None

    def build(self) -> Program:
        with self._lock:
            self._built = self._built or self._attempt_build()
        if isinstance(self._built, ProblemError):
            raise self._built
        return self._built

    def _attempt_build(self) -> Program | ProblemError:
        shop = Workshop(self._supervisor, self._supervisor.new_folder(), _SITE, self._megabytes)
        try:
            source, language = load(self.path), language_named(self.language)
            return language.build_as_it_is(source, shop, self._headers, self._is_solution)
        except OSError as error:
            return self.error(reason_for(error))
        except (InputError, MissingToolchain) as error:
            return self.error(str(error))
        except BuildError as error:
            if _LACKS_TESTLIB.search(str(error)):
                cause = _(
                    "it needs testlib.h, which was not found; put that file beside it or in a"
                    " folder above"
                )
                return self.error(cause)
            return self.error(_("it does not build: {message}").format(message=excerpt(str(error))))

    def run(self, text: str, seconds: float, fresh: bool = False) -> Run:
        """With this text as its input."""
        return self._run(self.build(), text, seconds, fresh)

    def run_on_seed(self, seed: str, seconds: float) -> Run:
        """A host is used once it has printed just what a fresh process prints."""
        limits = Limits(seconds, self._megabytes)
        with self._lock:
            if not self._runner:
                program, fresh = self._taking(["SEED"]), self._run_with([seed], limits)
                if fresh.status or fresh.breach:
                    return self._charged(fresh, 0)
                self._runner = Runner(program, self._supervisor, self._working_folder)
                hosted = self._runner.hosted_with(seed, limits)
                if not hosted or (hosted.status, hosted.output) != (0, fresh.output):
                    program.host = None
            run = self._runner.hosted_with(seed, limits)
            if not run or (run.status and not run.breach):
                run = self._run_with([seed], limits)
        return self._charged(run, 0)

    def run_alone(self, seconds: float) -> Run:
        """With no input and no arguments."""
        return self._charged(self._run_with([], Limits(seconds, self._megabytes)), 0)

    def _run_with(self, arguments: Sequence[str], limits: Limits) -> Run:
        with self._lock:
            runner = Runner(self._taking(arguments), self._supervisor, self._working_folder)
            return runner.run("", limits, fresh=True)

    def _taking(self, arguments: Sequence[str]) -> Program:
        program = self.build()
        host = program.host if language_named(self.language).host_passes_arguments else None
        command = [*program.command, *arguments]
        return replace(program, command=command, host=host and [*host, *arguments], with_stack=None)

    def run_on_files(self, texts: Sequence[str], seconds: float, fresh: bool = False) -> Run:
        """Its arguments are files with these texts. They keep their paths, so a host can serve."""
        paths = [self._files / f"{number}.txt" for number in range(len(texts))]
        program = self._taking(list(map(str, paths)))
        program.access = program.access.reading(self._files)
        with self._lock:
            for path, text in zip(paths, texts, strict=True):
                path.unlink(missing_ok=True)  # ext4 writes a file to the disk once it is emptied
                path.write_bytes(text.encode())
            return self._run(program, "", seconds, fresh)

    def _run(self, program: Program, text: str, seconds: float, fresh: bool) -> Run:
        with self._lock:
            self._runner = self._runner or Runner(program, self._supervisor, self._working_folder)
            try:
                run = self._runner.run(text, Limits(seconds, self._megabytes), fresh)
            except BuildError as error:
                raise self.error(str(error)) from None
        return self._charged(run, len(text))

    def _charged(self, run: Run, characters: int) -> Run:
        start = self.start_seconds if run.is_fresh else _HOSTED_SECONDS
        work = max(0, run.cpu_seconds - 2 * start) // _COST_STEP_SECONDS * _COST_STEP_SECONDS
        self._clock.seconds += start + work + (characters + len(run.output)) * _SECONDS_A_CHARACTER
        return run

    @property
    def start_seconds(self) -> float:
        return _START_SECONDS.get(self.language, _NATIVE_START_SECONDS)

    def error(self, cause: str, run: Run | None = None) -> ProblemError:
        line = self.build().line_in(run.errors) if run else None
        return ProblemError(cause, line, str(self.path))
