"""Run a built program on one input after another, in a working folder of its own."""

import os
import signal
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from gridsiege.programs.confinement.policy import Attempt, Launch
from gridsiege.programs.host import HOST_FILES, Host, ask, open_input, overwrite
from gridsiege.programs.limits import OUTPUT_BYTES, Breach, Guard, Limits
from gridsiege.programs.program import INPUT, BuildError, Program
from gridsiege.programs.scratch import clear, is_overfull
from gridsiege.programs.supervisor import Supervisor

_HOST_START_SECONDS = 20
_OVERFLOW_STATUSES = -signal.SIGSEGV, 0xC00000FD  # the second is Windows's
_DEEP_RECURSION = "gridsiege-deep-recursion"  # left by support/launcher.py


@dataclass(frozen=True)
class Run:
    status: int
    breach: Breach | None
    output: str
    errors: str
    seconds: float
    """Wall time."""
    cpu_seconds: float
    """Wall time where the system does not count this, and never more than that."""
    is_fresh: bool
    """It ran in a plain process of its own, not in a host."""
    recursed_deeply: bool = False
    """Python's usual recursion limit was too low for it, so it was run again with a higher one."""

    @property
    def may_have_overflowed(self) -> bool:
        return not self.breach and (
            self.status in _OVERFLOW_STATUSES or "StackOverflowError" in self.errors[:1000]
        )


class Runner:
    """For one thread at a time."""

    def __init__(self, program: Program, supervisor: Supervisor, folder: Path) -> None:
        self._program, self._supervisor, self._folder = program, supervisor, folder
        self._marker = str(folder / _DEEP_RECURSION) if program.language == "python" else None
        self._written = [folder / name for name in program.written_files]
        self._host: Host | None = None
        self._host_family = self._host_runs = 0
        self.left_input_unread = False
        """The last fresh run never read its standard input."""

    def run(self, text: str, limits: Limits, fresh: bool) -> Run:
        given, limits = limits, self._with_runtime(limits)
        if not fresh and (host := self._host or self._start_host(limits)):
            if run := self._in_host(host, text.encode(), limits):
                return run
            self._give_up_host()  # the program ended it, so only a fresh run tells what it does
        run = self._in_fresh_process(text.encode(), limits)
        return (run.may_have_overflowed and self._with_deep_stack(text, given)) or run

    def watched(self, text: str, limits: Limits, attempts: list[Attempt]) -> Run:
        """A fresh run that adds what it is refused to the list, where the system tells that."""
        return self._in_fresh_process(text.encode(), self._with_runtime(limits), attempts)

    def close(self) -> None:
        host, self._host = self._host, None
        if host:
            self._supervisor.finish(host.child)
        clear(self._folder, HOST_FILES)

    def _with_runtime(self, limits: Limits) -> Limits:
        return replace(limits, megabytes=limits.megabytes + self._program.runtime_megabytes)

    def _with_deep_stack(self, text: str, limits: Limits) -> Run | None:
        """None unless that is all it lacked."""
        program = self._program
        if not ((deepened := program.deepened) and (deep := deepened())):
            return None
        run = Runner(deep, self._supervisor, self._folder).run(text, limits, fresh=True)
        if run.status == 0 and not run.breach:
            return run
        if run.breach != "abandoned":
            program.deepened = None  # its crash is its own
        return None

    def _in_fresh_process(
        self, data: bytes, limits: Limits, attempts: list[Attempt] | None = None
    ) -> Run:
        program, folder = self._program, self._folder
        outputs = [folder / "gridsiege-output", folder / "gridsiege-errors"]
        clear(folder, HOST_FILES)  # as at the judge, no earlier run has left anything
        with open_input(folder) as file:
            overwrite(file, data)
        with (folder / INPUT).open("rb", buffering=0) as given:
            with outputs[0].open("wb") as output, outputs[1].open("wb") as errors:
                streams, environment = (given, output, errors), program.environment
                try:
                    child = self._supervisor.start(
                        Launch(
                            program.command, folder, streams, program.access, environment, attempts
                        )
                    )
                except OSError as error:
                    raise BuildError(f"{program.command[0]}: {error.strerror}") from None
            with self._supervisor.guard(child, limits, outputs + self._written) as guard:
                child.wait()
            self.left_input_unread = given.tell() == 0  # the child shared this position
        status = self._supervisor.finish(child)
        printed = _read(outputs[0]), _read(outputs[1])
        if is_overfull(folder, program.access.megabytes):
            guard.breach = "disk"
            clear(folder, HOST_FILES)
        return self._result(status, child.cpu_seconds, printed, guard, is_fresh=True)

    def _start_host(self, limits: Limits) -> Host | None:
        if self._program.host is None:
            return None
        self._host = host = Host(self._program, self._supervisor, self._folder)
        with self._supervisor.guard(host.child, Limits(_HOST_START_SECONDS, limits.megabytes), []):
            is_ready = ask(host.child) is not None
        self._host_family, self._host_runs = self._supervisor.family_size(host.child), 0
        if not is_ready:
            self._give_up_host()
        return self._host

    def _in_host(self, host: Host, data: bytes, limits: Limits) -> Run | None:
        _remove(*self._written)
        with self._supervisor.guard(host.child, limits, host.outputs + self._written) as guard:
            reply = host.run(data)
        if (reply is None and not guard.breach) or guard.breach == "disk":
            return None  # the files may be those of many runs together
        status, cpu_seconds = reply or (1, guard.cpu_seconds)
        run = self._result(status, cpu_seconds, host.take_outputs(), guard, is_fresh=False)
        self._host_runs = runs = self._host_runs + 1
        if guard.breach:
            self.close()
        elif runs & (runs - 1) == 0 and self._has_bred(host):  # counting is slow, so ever rarer
            self._give_up_host()
        return run

    def _has_bred(self, host: Host) -> bool:
        """Children of the program would pile up from run to run."""
        return self._supervisor.family_size(host.child) > self._host_family

    def _give_up_host(self) -> None:
        self._program.host = None
        self.close()

    def _result(
        self,
        status: int,
        cpu_seconds: float | None,
        printed: tuple[bytes, bytes],
        guard: Guard,
        is_fresh: bool,
    ) -> Run:
        program, breach = self._program, guard.breach
        seconds = time.perf_counter() - guard.started
        cpu_seconds = seconds if cpu_seconds is None else min(seconds, cpu_seconds)
        output, errors = printed
        if program.output_file:
            output = _read(self._folder / program.output_file) or output
        # A run may end between two looks of the supervisor.
        if max(len(output), len(errors)) > OUTPUT_BYTES:
            breach = "output"
        elif cpu_seconds > guard.limits.seconds:
            breach = breach or "time"
        recursed_deeply = False
        if self._marker and os.access(self._marker, os.F_OK):
            recursed_deeply = True
            _remove(Path(self._marker))
        trace = program.resolve_trace(errors.decode(errors="replace")) if errors else ""
        text = output.decode(errors="replace")
        return Run(status, breach, text, trace, seconds, cpu_seconds, is_fresh, recursed_deeply)


def _remove(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(min(path.stat().st_size, OUTPUT_BYTES + 1))
    except OSError:
        return b""
