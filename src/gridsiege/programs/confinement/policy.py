"""What a process may do, and the plain way to start one, which each system's way builds on."""

import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Literal, NamedTuple, Protocol

Protection = Literal["writes", "reads", "network"]
Stream = IO[bytes] | int

RUN_MEGABYTES = 64
"""Room for both outputs at their cap, and for any file that a solution has a use for."""

# Suspended, so that it cannot start a child before it is in its job. With no window of its own it
# also gets no Ctrl-C from ours.
_CREATE_SUSPENDED, _CREATE_NO_WINDOW = 0x00000004, 0x08000000


class ConfinementError(Exception):
    """The system's mechanism did not start. That says nothing about the program."""


class Access(NamedTuple):
    """What a process gets besides the system's libraries and its working folder."""

    reads: Sequence[str] = ()
    """Files, and folders with all that is in them."""
    listings: Sequence[str] = ()
    """Folders in which it may see the names alone."""
    megabytes: int = RUN_MEGABYTES
    """The most that its working folder may hold."""

    def reading(self, *paths: str | Path) -> "Access":
        return self._replace(reads=(*self.reads, *map(str, paths)))


class Attempt(NamedTuple):
    """Something that a program tried, and was refused."""

    kind: Literal["read", "write", "remove", "open", "network", "signal"]
    path: str = ""


class Launch(NamedTuple):
    """All that it takes to start one process."""

    command: Sequence[str]
    folder: Path
    streams: tuple[Stream, Stream, Stream]
    access: Access
    environment: Mapping[str, str] = {}
    attempts: list[Attempt] | None = None
    """If given, the process is watched where the system allows, and this list is filled."""


class Process(Protocol):
    """The part of `subprocess.Popen` that we use."""

    pid: int
    returncode: int | None
    stdin: IO[bytes] | None
    stdout: IO[bytes] | None

    def wait(self) -> int: ...

    def kill(self) -> None: ...


class Confinement:
    """Starts processes. This base class has the system refuse them nothing."""

    def __init__(
        self, protections: tuple[Protection, ...] = (), has_clean_environment: bool = True
    ) -> None:
        self.protections, self.has_clean_environment = protections, has_clean_environment

    def start(self, launch: Launch) -> Process:
        """In a process group of its own, or on Windows suspended. Raises OSError if the command
        cannot be run, and ConfinementError if it cannot be confined."""
        is_windows = sys.platform == "win32"
        return subprocess.Popen(
            launch.command,
            cwd=launch.folder,
            stdin=launch.streams[0],
            stdout=launch.streams[1],
            stderr=launch.streams[2],
            env=launch.environment,
            start_new_session=not is_windows,
            creationflags=_CREATE_SUSPENDED | _CREATE_NO_WINDOW if is_windows else 0,
        )

    def close(self) -> None:
        """Release what starting has needed. It may be used again afterwards."""
