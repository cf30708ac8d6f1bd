"""Run a built program on one input after another, in a working folder of its own."""

import os
import signal
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gridsiege.programs import host
from gridsiege.programs.confinement.policy import Attempt, Launch
from gridsiege.programs.limits import OUTPUT_BYTES, Breach, Limits
from gridsiege.programs.process import DEEP_STACK_BYTES
from gridsiege.programs.program import INPUT, BuildError, Program
from gridsiege.programs.scratch import clear, is_overfull
from gridsiege.programs.supervisor import Supervisor

_OVERFLOW_STATUSES = -signal.SIGSEGV, 0xC00000FD  # the second is Windows's
_DEEP_RECURSION = "gridsiege-deep-recursion"  # a file that launcher.py leaves
_WINDOWS_CPU_STEP = 0.016
"""Windows counts CPU time in steps of so many seconds."""


@dataclass(frozen=True)
class Run:
    """What a program did on one input."""

    status: int
    breach: Breach | None
    output: str
    errors: str
    seconds: float
    """Wall time, which no verdict may rest on."""
    cpu_seconds: float
    """Of this run alone. In a fresh process that includes the start of its runtime."""
    is_fresh: bool
    """It ran in a plain process of its own, not in a host."""
    recursed_deeply: bool = False
    """It raised RecursionError at Python's usual limit. All else is of a run with a higher one."""

    @property
    def may_have_overflowed(self) -> bool:
        return not self.breach and (
            self.status in _OVERFLOW_STATUSES or "StackOverflowError" in self.errors[:1000]
        )


class Runner:
    """Runs one program, in its host where that can stand for a fresh process. For one thread."""

    def __init__(self, program: Program, supervisor: Supervisor, folder: Path | None = None):
        self._program, self._supervisor = program, supervisor
        self.folder = folder or supervisor.new_folder()
        self._host = host.Host(program, supervisor, self.folder)
        self._marker = str(self.folder / _DEEP_RECURSION)
        self.left_input_unread = False
        """The last fresh run never read its standard input."""

    def run(self, text: str, limits: Limits, fresh: bool) -> Run:
        if not fresh and self._program.host and (run := self._in_host(text, limits)):
            return run
        run = self.watched(text, limits, None)
        return (run.may_have_overflowed and self._with_deep_stack(text, limits)) or run

    def hosted_with(self, argument: str, limits: Limits) -> Run | None:
        """With no input, and this in place of its host's last argument. None with no host."""
        return self._in_host("", limits, argument) if self._program.host else None

    def watched(self, text: str, limits: Limits, attempts: list[Attempt] | None) -> Run:
        """A fresh run that adds what it is refused to the list, where the system tells that."""
        program, supervisor, folder = self._program, self._supervisor, self.folder
        outputs = folder / "gridsiege-output", folder / "gridsiege-errors"
        clear(folder, host.HOST_FILES)  # as at the judge, no earlier run has left anything
        with host.open_kept(folder / INPUT) as file:
            host.overwrite(file, text.encode())
        with (folder / INPUT).open("rb", buffering=0) as given:
            with outputs[0].open("wb") as output, outputs[1].open("wb") as errors:
                streams, environment = (given, output, errors), program.environment
                launch = Launch(program.command, folder, streams, program.access, environment)
                try:
                    child = supervisor.start(launch._replace(attempts=attempts))
                except OSError as error:
                    raise BuildError(f"{program.command[0]}: {error.strerror}") from None
            written = [*outputs, *(folder / name for name in program.written_files)]
            status, guard = supervisor.wait(child, self._with_runtime(limits), written)
            self.left_input_unread = given.tell() == 0  # the child shared this position
        printed, complaints = map(host.read_output, outputs)
        printed = host.answers_of(program, folder, printed)
        if is_overfull(folder, program.access.megabytes):
            guard.breach = "disk"
            clear(folder, host.HOST_FILES)
        return self._judged(
            host.Ending(guard, printed, complaints, status, child.cpu_seconds), True
        )

    def close(self) -> None:
        """End the host. It starts again when needed."""
        self._host.close()
        clear(self.folder, host.HOST_FILES)

    def _with_runtime(self, limits: Limits) -> Limits:
        megabytes = limits.megabytes + self._program.runtime_megabytes
        return Limits(limits.seconds, megabytes, limits.is_abandoned)

    def _in_host(self, text: str, limits: Limits, argument: str = "") -> Run | None:
        """None if the program needs a process for each input from now on."""
        run = None
        with suppress(BuildError):
            ending = self._host.run(text, self._with_runtime(limits), 0, argument)
            run = ending and self._judged(ending, is_fresh=False)
        # Counting processes is slow, so it is done after runs 1, 2, 4, 8 and so on.
        if not run or (self._host.runs.bit_count() == 1 and self._host.has_bred()):
            self._program.host = None
            self.close()
        return run

    def _with_deep_stack(self, text: str, limits: Limits) -> Run | None:
        """None unless a deeper stack is all that it lacked."""
        program = self._program
        if not ((with_stack := program.with_stack) and (deep := with_stack(DEEP_STACK_BYTES))):
            return None
        run = Runner(deep, self._supervisor, self.folder).run(text, limits, fresh=True)
        if run.status == 0 and not run.breach:
            return run
        if run.breach != "abandoned":
            program.with_stack = None  # its crash is its own
        return None

    def _judged(self, ending: host.Ending, is_fresh: bool) -> Run:
        guard, cpu_seconds, breach = ending.guard, ending.cpu_seconds, ending.guard.breach
        seconds = time.perf_counter() - guard.started
        if sys.platform == "win32" and cpu_seconds <= _WINDOWS_CPU_STEP:
            cpu_seconds = min(seconds, _WINDOWS_CPU_STEP)
        # A run may break a limit and end between two looks of the supervisor.
        if max(len(ending.output), len(ending.errors)) > OUTPUT_BYTES:
            breach = "output"
        elif cpu_seconds > guard.limits.seconds:
            breach = breach or "time"
        if is_deep := os.access(self._marker, os.F_OK):
            with suppress(OSError):
                os.unlink(self._marker)
        output, errors = (one.decode(errors="replace") for one in (ending.output, ending.errors))
        trace = errors and self._program.resolve_trace(errors)
        return Run(ending.status, breach, output, trace, seconds, cpu_seconds, is_fresh, is_deep)
