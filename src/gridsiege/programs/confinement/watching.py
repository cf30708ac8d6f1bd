"""Learn what a program on Linux is refused, from seccomp's notifications of its system calls.

This only tells. A call on a file goes on to Landlock, which decides as in any other run.
"""

import ctypes
import errno
import os
import re
import select
import sys
from contextlib import suppress

from seccompy import syscall_name
from seccompy.notify import Listener, Notification, RespFlag

from gridsiege.programs.confinement.policy import Attempt, Launch
from gridsiege.programs.confinement.readable import DEVICES, is_within

assert sys.platform == "linux"

_NETWORK = "connect", "bind", "listen", "sendto"
_ALWAYS_REFUSED = *_NETWORK, "truncate", "chmod", "fchmodat"
"""The same calls that support/confiner.py refuses in a run that is not watched."""
_REMOVALS = "unlink", "unlinkat", "rmdir"
_PATHS: dict[str, list[tuple[int | None, int]]] = {
    "open": [(None, 0)], "creat": [(None, 0)], "mkdir": [(None, 0)], "unlink": [(None, 0)],
    "rmdir": [(None, 0)], "truncate": [(None, 0)], "chmod": [(None, 0)], "symlink": [(None, 0)],
    "openat": [(0, 1)], "mkdirat": [(0, 1)], "unlinkat": [(0, 1)], "fchmodat": [(0, 1)],
    "symlinkat": [(None, 0)], "rename": [(None, 0), (None, 1)], "renameat": [(0, 1), (2, 3)],
    "renameat2": [(0, 1), (2, 3)],
}  # fmt: skip
"""For each path of a call, which arguments hold the folder that it starts from, and the path."""
_FLAGS = {"open": 1, "openat": 2}
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_TRUNC
_ASKED_BY_RUNTIMES = re.compile(
    r"/(usr/(lib|share)|sys|dev|run|var/(lib|run|db))/|/proc/(\D|\d+/stat$)"
)
_STREAMS = re.compile(r"/dev/(std|fd/|tty)|/proc/self/")
_NAME_SERVICE = "/etc/nsswitch.conf"
_CURRENT_FOLDER = -100
_MOST_PATH_BYTES = 4096
_MOST_ATTEMPTS = 5


class Watcher:
    """Answers the notifications of one run, and notes those that end in a refusal."""

    def __init__(self, pid: int, launch: Launch, reads: tuple[str, ...]) -> None:
        assert launch.attempts is not None
        self._pid, self._attempts = pid, launch.attempts
        self._writable = os.path.realpath(launch.folder), *DEVICES
        self._readable = (*self._writable, f"/proc/{pid}", *map(os.path.realpath, reads))
        self._listable = tuple(map(os.path.realpath, launch.access.listings))
        self._has_looked_up_a_name = False

    def serve(self, descriptor: int) -> None:
        """Until the program and its children have ended."""
        with Listener(descriptor) as listener:
            events = select.poll()
            events.register(listener, select.POLLIN)
            while events.poll()[0][1] & select.POLLIN:
                with suppress(OSError):  # the caller was ended meanwhile
                    self._answer(listener, listener.recv())

    def _answer(self, listener: Listener, call: Notification) -> None:
        name = syscall_name(call.nr)
        with suppress(OSError, ValueError, OverflowError):  # its arguments lead nowhere
            attempt = self._attempt(name, call)
            if attempt and attempt not in self._attempts and len(self._attempts) < _MOST_ATTEMPTS:
                self._attempts.append(attempt)
        if name in _ALWAYS_REFUSED:
            listener.respond(call.id, error=errno.EPERM)
        else:
            listener.respond(call.id, flags=RespFlag.CONTINUE)

    def _attempt(self, name: str, call: Notification) -> Attempt | None:
        if name in _NETWORK:
            return Attempt("network")
        if name == "kill":
            target = ctypes.c_int(call.args[0]).value
            group = os.getpgid(target) if target > 0 else -target
            return None if group in (0, self._pid) else Attempt("signal")
        flags = call.args[_FLAGS[name]] if name in _FLAGS else os.O_WRONLY
        for folder, place in _PATHS[name]:
            path = _path_in(call, folder, place)
            is_read = name.startswith("symlink") or not flags & _WRITING
            is_usual = _ASKED_BY_RUNTIMES.match(path) if is_read else _STREAMS.match(path)
            if flags & os.O_PATH or is_usual:
                continue
            real = os.path.realpath(path)
            if is_read:
                if self._is_refused_read(path, real):
                    return Attempt("read", path)
            elif not is_within(real, self._writable) and _could_be_changed(name, real):
                return Attempt("remove" if name in _REMOVALS else "write", path)
        return None

    def _is_refused_read(self, path: str, real: str) -> bool:
        # To look up its user's name, a runtime reads this file and then others beside it.
        self._has_looked_up_a_name |= path == _NAME_SERVICE
        if self._has_looked_up_a_name and path.startswith("/etc/"):
            return False
        # Python lists each folder that an installed package has put on its path.
        if os.path.isdir(real) and (is_within(real, self._listable) or path in sys.path):
            return False
        return os.path.exists(real) and not is_within(real, self._readable)


def _could_be_changed(name: str, path: str) -> bool:
    """Otherwise the call fails by itself, and nothing was refused."""
    if name in _REMOVALS:
        return os.path.lexists(path)
    is_made_already = name.startswith("mkdir") and os.path.lexists(path)
    return os.path.isdir(os.path.dirname(path)) and not is_made_already


def _path_in(call: Notification, folder: int | None, place: int) -> str:
    with open(f"/proc/{call.pid}/mem", "rb", buffering=0) as memory:
        memory.seek(call.args[place])
        path = os.fsdecode(memory.read(_MOST_PATH_BYTES).partition(b"\0")[0])
    descriptor = _CURRENT_FOLDER if folder is None else ctypes.c_int(call.args[folder]).value
    start = "cwd" if descriptor == _CURRENT_FOLDER else f"fd/{descriptor}"
    if not os.path.isabs(path):
        path = os.path.join(os.readlink(f"/proc/{call.pid}/{start}"), path)
    return os.path.normpath(path)
