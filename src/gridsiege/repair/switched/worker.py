"""A process that runs one variant after another.

A request is a line: the steps allowed, then what chooses the variant. The input is in input.txt.
A reply is a line `gridsiege STATUS STEPS LENGTH`, then that many bytes of output. One empty reply
says that the process is ready. STATUS is 0 for a good end, 1 for a bad one, and 2 for a good end
after a subscript beyond its array.
"""

import subprocess
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from gridsiege.programs.confinement.policy import Access, Launch
from gridsiege.programs.host import HOST_FILES, open_input, overwrite
from gridsiege.programs.process import Child
from gridsiege.programs.program import BuildError, Program
from gridsiege.programs.scratch import clear
from gridsiege.programs.supervisor import OUTPUT_BYTES, Limits, Supervisor

_OUTPUT = "gridsiege-output"
_START_SECONDS = 20
_REPLY = b"gridsiege "


class Outcome(NamedTuple):
    output: str | None
    """None unless it ended well."""
    steps: int
    ran_out: bool
    strayed: bool = False


class Server(NamedTuple):
    """How to start a process that serves such requests."""

    command: Sequence[str]
    access: Access
    megabytes: int
    steps_a_second: int
    """A low estimate. Time ends only the runaways that count no steps."""
    most_runs: int = 10**9
    """Before a fresh process takes over, where runs can leave litter."""


class Worker:
    """For one thread at a time."""

    def __init__(self, supervisor: Supervisor, program: Program) -> None:
        self._supervisor, self._folder = supervisor, supervisor.new_folder()
        self._input = open_input(self._folder)
        self._outputs = [self._folder / name for name in (_OUTPUT, *program.written_files)]
        self._answers = program.output_file and self._folder / program.output_file
        self._text: str | None = None
        self._child: Child | None = None
        self._server: Server | None = None
        self._runs = 0

    def run(
        self, server: Server, choice: str, text: str, steps: int, is_abandoned: Callable[[], bool]
    ) -> Outcome:
        if text != self._text:
            overwrite(self._input, text.encode())
            self._text = text
        if server is not self._server or self._runs >= server.most_runs:
            self._stop()
        child = self._child or self._start(server)
        assert child.process.stdin
        self._runs += 1
        limits = Limits(0.3 + steps / server.steps_a_second, server.megabytes, is_abandoned)
        with self._supervisor.guard(child, limits, self._outputs) as guard:
            with suppress(OSError):  # a dead process shows as a missing reply
                child.process.stdin.write(f"{steps}{choice}\n".encode())
                child.process.stdin.flush()
            reply = _reply(child)
        if reply is None or guard.breach:
            self._stop()
            return Outcome(None, 0, False)
        status, used, output = reply
        if self._answers:
            with suppress(OSError), self._answers.open("r+b") as file:
                output = file.read(OUTPUT_BYTES) or output
                file.truncate(0)
        printed = output.decode(errors="replace") if status != 1 and used <= steps else None
        return Outcome(printed, used, used > steps, status == 2)

    def close(self) -> None:
        self._stop()
        self._input.close()

    def _start(self, server: Server) -> Child:
        streams = subprocess.PIPE, subprocess.PIPE, subprocess.DEVNULL
        self._child = child = self._supervisor.start(
            Launch(server.command, self._folder, streams, server.access)
        )
        self._server, self._runs = server, 0
        with self._supervisor.guard(child, Limits(_START_SECONDS, server.megabytes), []):
            if _reply(child) is None:
                raise BuildError
        return child

    def _stop(self) -> None:
        child, self._child = self._child, None
        if child:
            self._supervisor.finish(child)
            clear(self._folder, HOST_FILES)


def _reply(child: Child) -> tuple[int, int, bytes] | None:
    """None if the process has ended. A JVM may print warnings between replies."""
    assert child.process.stdout
    while line := child.process.stdout.readline(1000):
        if line.startswith(_REPLY):
            status, steps, length = map(int, line.split()[1:])
            return status, steps, child.process.stdout.read(length)
    return None
