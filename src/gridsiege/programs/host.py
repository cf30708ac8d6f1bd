"""Our end of a host: a process that runs a program afresh for each line that it is sent.

It answers with `gridsiege STATUS MICROSECONDS`, and once so when it is ready. The program's streams
are three files in the working folder. Both ends keep those open, since making a file costs more
than most runs do.
"""

import os
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import IO

from gridsiege.programs.confinement.policy import Launch
from gridsiege.programs.limits import OUTPUT_BYTES
from gridsiege.programs.process import Child
from gridsiege.programs.program import INPUT, Program
from gridsiege.programs.supervisor import Supervisor

# The support programs use the same names.
_OUTPUT, _ERRORS = "gridsiege-hosted-output", "gridsiege-hosted-errors"
HOST_FILES = INPUT, _OUTPUT, _ERRORS
_REPLY = b"gridsiege "
_CHUNK = 1 << 14


class Host:
    def __init__(self, program: Program, supervisor: Supervisor, folder: Path) -> None:
        assert program.host
        self.outputs = [folder / _OUTPUT, folder / _ERRORS]
        self._input = open_input(folder)
        self._output, self._errors = (path.open("w+b", buffering=0) for path in self.outputs)
        streams = subprocess.PIPE, subprocess.PIPE, subprocess.DEVNULL
        environment = {**program.environment, "GRIDSIEGE_HOSTING": "1"}
        self.child = supervisor.start(
            Launch(program.host, folder, streams, program.access, environment)
        )
        self.child.files += self._input, self._output, self._errors

    def run(self, data: bytes) -> tuple[int, float] | None:
        """The exit status and the CPU seconds, or None if the host has ended."""
        overwrite(self._input, data)
        return ask(self.child, b"\n")

    def take_outputs(self) -> tuple[bytes, bytes]:
        return _taken(self._output), _taken(self._errors)


def ask(server: Child, line: bytes = b"") -> tuple[int, float] | None:
    """Send a line, if any, and await the reply. A JVM may print warnings before it."""
    requests, replies = server.process.stdin, server.process.stdout
    assert requests and replies
    with suppress(OSError):  # a dead server shows as a missing reply
        if line:
            os.write(requests.fileno(), line)
    while reply := replies.readline(1000):
        if reply.startswith(_REPLY):
            _word, status, microseconds = reply.split()
            return int(status), int(microseconds) / 1e6
    return None


def open_input(folder: Path) -> IO[bytes]:
    """Without emptying it: ext4 takes that for a sign to write the file to the disk."""
    flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
    return open(os.open(folder / INPUT, flags, 0o600), "r+b", buffering=0)


def overwrite(file: IO[bytes], data: bytes) -> None:
    file.seek(0)
    file.write(data)
    file.truncate(len(data))


def _taken(file: IO[bytes]) -> bytes:
    file.seek(0)  # even after an empty read: Wine remembers that it met the end
    if data := file.read(_CHUNK):
        if len(data) == _CHUNK:
            data += file.read(OUTPUT_BYTES)
        file.truncate(0)
    return data
