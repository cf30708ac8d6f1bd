"""Our end of a host: a process that runs one program again and again, each time as if afresh.

The hunt and the repair use this one protocol. Its servers are Host.java, host.h and launcher.py.

The program's standard streams are three files in the working folder. Both ends keep them open,
since making a file costs more than most runs do. The host's own streams carry one line each way:

    request:  STEPS EDITS
    reply:    gridsiege STATUS MICROSECONDS STEPS STRAYED

The hunt asks for `0`, which is the program as it is. The repair gives the most steps (turns of
loops, and calls) that the run may take, and the edits to turn on: pairs `SITE CHOICE` in a switched
build, or for Python the whole edited text, escaped. The reply has the exit status, the CPU time,
the steps taken, and 1 if a subscript went beyond its array. A first reply says "ready".
A generator's seed goes in place of EDITS, and replaces the argument that its host was started with.
A host that cannot give a run a clean start or a true end exits without a reply.
"""

import os
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

from gridsiege.programs.confinement.policy import Launch
from gridsiege.programs.limits import OUTPUT_BYTES, Guard, Limits
from gridsiege.programs.process import Child
from gridsiege.programs.program import INPUT, BuildError, Program
from gridsiege.programs.scratch import clear
from gridsiege.programs.supervisor import Supervisor

# The servers use the same names.
_OUTPUT, _ERRORS = "gridsiege-hosted-output", "gridsiege-hosted-errors"
HOST_FILES = INPUT, _OUTPUT, _ERRORS
_PIPES = subprocess.PIPE, subprocess.PIPE, subprocess.DEVNULL
_REPLY = b"gridsiege "
_START_SECONDS = 20
_USUAL_BYTES = 1 << 14
"""Most outputs fit one read of this size, and a larger buffer is slow to allocate."""


class Ending(NamedTuple):
    """How one run ended, and what it printed."""

    guard: Guard
    output: bytes
    errors: bytes
    status: int
    cpu_seconds: float
    steps: int = 0
    has_strayed: bool = False


class Host:
    """Runs a program in its host, which it starts whenever there is none. For one thread."""

    def __init__(self, program: Program, supervisor: Supervisor, folder: Path) -> None:
        self.program, self._supervisor, self._folder = program, supervisor, folder
        self._written = [folder / name for name in program.written_files]
        self._outputs = [folder / _OUTPUT, folder / _ERRORS, *self._written]
        self._child: Child | None = None
        self.runs = 0
        """How many the present process has done."""

    def run(self, text: str, limits: Limits, steps: int = 0, edits: str = "") -> Ending | None:
        """None if the host ended or hung, so that only a fresh process can tell what the program
        does. Raises BuildError if the host does not start."""
        child = self._child or self._start(limits.megabytes)
        given, output, errors = child.files
        overwrite(given, text.encode())
        for path in self._written:
            with suppress(OSError):
                path.unlink()
        with self._supervisor.guard(child, limits, self._outputs) as guard:
            reply = _ask(child, b"%d %b\n" % (steps, edits.encode("unicode_escape")))
        self.runs += 1
        ending = None
        # A full folder may be the work of many runs together.
        if (reply or guard.breach) and guard.breach != "disk" and not guard.is_stalled:
            answers = answers_of(self.program, self._folder, _taken(output))
            reply = reply or (1, guard.cpu_seconds, 0, False)
            ending = Ending(guard, answers, _taken(errors), *reply)
        if guard.breach or not reply:
            self.close()
        return ending

    def has_bred(self) -> bool:
        """Whether the program leaves processes behind, which would pile up from run to run."""
        return bool(self._child and self._supervisor.family_size(self._child) > self._family_size)

    def close(self) -> None:
        child, self._child, self.runs = self._child, None, 0
        if child:
            self._supervisor.finish(child)
            clear(self._folder, HOST_FILES)

    def _start(self, megabytes: int) -> Child:
        program, supervisor, folder = self.program, self._supervisor, self._folder
        if not (command := program.host):
            raise BuildError
        for name in HOST_FILES:
            (folder / name).write_bytes(b"")
        environment = {**program.environment, "GRIDSIEGE_HOSTING": "1"}
        child = supervisor.start(Launch(command, folder, _PIPES, program.access, environment))
        child.files += (open_kept(folder / name) for name in HOST_FILES)
        self._child = child
        with supervisor.guard(child, Limits(_START_SECONDS, megabytes), []):
            # A JVM may print warnings before its first reply.
            is_ready = any(line.startswith(_REPLY) for line in child.process.stdout or ())
        if not is_ready:
            self.close()
            raise BuildError
        self._family_size = supervisor.family_size(child)
        return child


def _ask(server: Child, request: bytes) -> tuple[int, float, int, bool] | None:
    """The reply. None if the server has ended, or the program has written where replies go."""
    requests, replies = server.process.stdin, server.process.stdout
    assert requests and replies
    with suppress(OSError, ValueError):
        requests.write(request)
        requests.flush()
        if (line := replies.readline(_USUAL_BYTES)).startswith(_REPLY):
            status, microseconds, steps, has_strayed = map(int, line.split()[1:])
            return status, microseconds / 1e6, steps, bool(has_strayed)
    return None


def answers_of(program: Program, folder: Path, output: bytes) -> bytes:
    """What it wrote to its own file of answers, if it has one, or else its standard output."""
    return (read_output(folder / program.output_file) if program.output_file else b"") or output


def read_output(path: Path) -> bytes:
    with suppress(OSError), path.open("rb") as file:
        return file.read(min(path.stat().st_size, OUTPUT_BYTES + 1))
    return b""


def open_kept(path: Path) -> IO[bytes]:
    """Open a file without emptying it, which ext4 takes for a sign to write it to the disk."""
    flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
    return open(os.open(path, flags, 0o600), "r+b", buffering=0)


def overwrite(file: IO[bytes], data: bytes) -> None:
    file.seek(0)
    file.write(data)
    file.truncate(len(data))


def _taken(file: IO[bytes]) -> bytes:
    """Read a file, and empty it for the next run."""
    file.seek(0)  # even after an empty read: Wine remembers that it met the end
    if data := file.read(_USUAL_BYTES):
        if len(data) == _USUAL_BYTES:
            data += file.read(OUTPUT_BYTES)
        file.truncate(0)
    return data
