"""Starts confined processes on Linux: confiner.py SOCKET LIBRARIES... It is never imported.

A process has to confine itself between fork and exec. To do that in gridsiege, which is large and
has threads, would be slow and unsafe, so this small process does it. confinement/linux.py is the
other end.

A request is a pickled dict, sent with the three standard streams and a socket for reports. The
new process reports pickled pairs: ("pid", N), perhaps ("listener", None) with a descriptor, and on
failure ("confinement", TEXT) or ("command", ERRNO). The socket closes once the command runs.
"""

import ctypes
import errno
import os
import pickle
import resource
import signal
import socket
import stat
import sys
from contextlib import suppress
from functools import cache, lru_cache
from itertools import count
from typing import Any

assert sys.platform == "linux"
sys.path += sys.argv[2:]

from landlockpy import AccessFS, AccessNet, Ruleset, Scope  # noqa: E402
from seccompy import Action, ArgCmp, CmpOp, Filter, FilterFlag, syscall_nr  # noqa: E402

READ_FILE = AccessFS.READ_FILE | AccessFS.EXECUTE
READ_FOLDER = READ_FILE | AccessFS.READ_DIR
WRITE_FILE = AccessFS.WRITE_FILE | AccessFS.TRUNCATE
USE_DEVICE = READ_FILE | WRITE_FILE
# No links and no pipes: gridsiege itself opens files in this folder, and would follow or wait.
WORK_IN_FOLDER = (
    READ_FOLDER | WRITE_FILE | AccessFS.MAKE_REG | AccessFS.MAKE_DIR | AccessFS.REMOVE_FILE
    | AccessFS.REMOVE_DIR | AccessFS.REFER
)  # fmt: skip

LAST_REVIEWED_CALL = 450
"""Later system calls, and those of the x32 ABI, fail as they do on an older kernel."""
ABSENT = "openat2 io_uring_setup io_uring_enter io_uring_register fallocate"
"""They would get round a rule, and libraries fall back where a kernel lacks them."""
REFUSED = (
    # Changes to a file that Landlock does not govern
    "fchmod chown fchown lchown fchownat utime utimes futimesat utimensat setxattr lsetxattr"
    " fsetxattr removexattr lremovexattr fremovexattr"
    # Ways to other processes, and to what they share
    " ptrace process_vm_readv process_vm_writev pidfd_getfd pidfd_send_signal tkill rt_sigqueueinfo"
    " rt_tgsigqueueinfo setpriority ioprio_set shmget shmat shmctl msgget msgsnd msgrcv msgctl"
    " semget semop semtimedop semctl mq_open mq_unlink add_key request_key keyctl inotify_add_watch"
    " fanotify_mark sendmmsg"
    # Parts of the kernel that no solution needs
    " bpf perf_event_open userfaultfd unshare setns syslog"
)
REFUSED_AND_TOLD = "connect bind listen truncate chmod fchmodat"
"""In a watched run gridsiege refuses these itself, and so learns of them."""
ONLY_TOLD = (
    "open openat creat mkdir mkdirat unlink unlinkat rmdir rename renameat renameat2 symlink"
    " symlinkat kill"
)
ONLY_FOR_ITSELF = "prlimit64 sched_setaffinity sched_setscheduler sched_setparam sched_setattr"

WITH_ADDRESS = [ArgCmp(4, CmpOp.NE, 0)]
TERMINAL_IOCTLS = [ArgCmp(1, CmpOp.MASKED_EQ, 0x5400, 0xFFFFFF00)]
SET_SIGNAL_OWNER = 8, 15  # F_SETOWN and F_SETOWN_EX
CLONE_PARENT = 0x8000
CAPABILITY_VERSION = 0x20080522
INT = 0xFFFFFFFF
MOST_REQUEST_BYTES = 1 << 20
MOST_RULESETS, MOST_USES_OF_RULESETS = 16, 100
"""Each use adds a rule, for a /proc/self that is gone with its process."""

libc = ctypes.PyDLL(None, use_errno=True)


def calls(names: str) -> list[int]:
    numbers = []
    for name in names.split():
        with suppress(ValueError):  # ARM lacks the older calls
            numbers.append(syscall_nr(name))
    return numbers


def lasting_refusals() -> Filter:
    """What the confiner can do without too. It loads these once, since a long filter is slow to
    load, and every program inherits them. For one call the first rule that matches decides."""
    rules = Filter(Action.ERRNO | errno.ENOSYS)
    for call in calls(ABSENT):
        rules.errno(call, errno.ENOSYS)
    for call in calls(REFUSED):
        rules.errno(call, errno.EPERM)
    for call in calls(ONLY_FOR_ITSELF):
        rules.errno(call, errno.EPERM, args=[ArgCmp(0, CmpOp.NE, 0)])
    for name, flags in ("open", 1), ("openat", 2):
        # Landlock before Linux 6.2 lets a file that may be read be emptied this way.
        for mode in os.O_RDONLY, os.O_ACCMODE:
            emptying = ArgCmp(flags, CmpOp.MASKED_EQ, os.O_TRUNC | mode, os.O_TRUNC | os.O_ACCMODE)
            for call in calls(name):
                rules.errno(call, errno.EACCES, args=[emptying])
    for command in SET_SIGNAL_OWNER:
        rules.errno("fcntl", errno.EPERM, args=[ArgCmp(1, CmpOp.MASKED_EQ, command, INT)])
    rules.allow("ioctl", args=TERMINAL_IOCTLS)
    rules.errno("ioctl", errno.ENOTTY)
    for call in range(LAST_REVIEWED_CALL + 1):
        rules.allow(call)
    return rules


@cache
def last_refusals(is_watched: bool) -> Filter:
    """The rest, which a new process loads just before it becomes the program."""
    rules = Filter()
    rules.errno("sendmsg", errno.EPERM)
    for call in calls("setsid setpgid"):
        rules.errno(call, 0)  # they succeed and do nothing, so that no child leaves the group
    if is_watched:
        # A JVM makes sockets unasked, so only their use shows an attempt.
        for family in socket.AF_INET, socket.AF_INET6:
            for protocol in 0, socket.IPPROTO_TCP, socket.IPPROTO_UDP:
                rules.allow("socket", args={0: family, 2: protocol})
    else:
        for call in calls(REFUSED_AND_TOLD):
            rules.errno(call, errno.EPERM)
        rules.errno("sendto", errno.EPERM, args=WITH_ADDRESS)
    rules.errno("socket", errno.EPERM)
    assert rules.program  # compiled once, before any fork
    return rules


def notifications() -> Filter:
    rules = Filter(flags=FilterFlag.NEW_LISTENER)
    for call in calls(f"{REFUSED_AND_TOLD} {ONLY_TOLD}"):
        rules.notify(call)
    rules.notify("sendto", args=WITH_ADDRESS)
    return rules


def signal_only_itself() -> None:
    """For kernels before 6.12, whose Landlock cannot keep signals within the program."""
    rules, pid = Filter(), os.getpid()
    for name, targets in ("kill", (0, pid, -pid)), ("tgkill", (pid,)):
        for target in targets:
            rules.allow(name, args=[ArgCmp(0, CmpOp.MASKED_EQ, target & INT, INT)])
        rules.errno(name, errno.EPERM)
    rules.load()


def ruleset_for(request: dict[str, Any]) -> Ruleset:
    """A command is started for each input, so the rules are kept while their files stay."""
    grants = []
    for paths, on_folder, on_file in (
        ([request["folder"]], WORK_IN_FOLDER, AccessFS.NONE),
        (request["reads"], READ_FOLDER, READ_FILE),
        (request["listings"], AccessFS.READ_DIR, AccessFS.NONE),
        (request["devices"], AccessFS.NONE, USE_DEVICE),
    ):
        for path in paths:
            with suppress(FileNotFoundError, PermissionError, NotADirectoryError):
                status = os.stat(path)
                access = on_folder if stat.S_ISDIR(status.st_mode) else on_file
                grants.append((path, access, status.st_ino))
    return ruleset_of(tuple(grants))


@lru_cache(MOST_RULESETS)
def ruleset_of(grants: tuple[tuple[bytes, AccessFS, int], ...]) -> Ruleset:
    rules = Ruleset(handled_net=AccessNet.NONE, scoped=Scope.SIGNAL)
    for path, access, _inode in grants:
        rules.allow_path(os.fsdecode(path), access)
    return rules


def confine(request: dict[str, Any], files: Ruleset | None, reports: socket.socket) -> None:
    os.setsid()
    _soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    size = request["bytes"] if hard == resource.RLIM_INFINITY else min(request["bytes"], hard)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    if request["confines_files"]:
        files = files or ruleset_for(request)  # which fails here as it did before, and is reported
        with suppress(FileNotFoundError):
            files.allow_path("/proc/self", READ_FOLDER)
        files.restrict()
    # Root's capabilities would reach past all of these rules.
    if libc.capset((ctypes.c_uint32 * 2)(CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()):
        raise OSError(ctypes.get_errno(), "capset failed")
    if not (files and files.scoped & Scope.SIGNAL):
        signal_only_itself()
    listener = None
    if request["is_watched"]:
        with suppress(OSError):  # a process has one listener at most, and WSL may have taken it
            listener = notifications().load()
    if listener:
        socket.send_fds(reports, [pickle.dumps(("listener", None))], [listener.fileno()])
    last_refusals(bool(listener)).load()


def become(request: dict[str, Any], files: Ruleset | None, descriptors: list[int]) -> None:
    """Returns only if the command could not be run."""
    reports = socket.socket(fileno=descriptors[3])
    reports.send(pickle.dumps(("pid", os.getpid())))
    try:
        os.chdir(request["folder"])
        for number, stream in enumerate(descriptors[:3]):
            os.dup2(stream, number)
        for ignored_by_python in signal.SIGPIPE, signal.SIGXFSZ:
            signal.signal(ignored_by_python, signal.SIG_DFL)
        confine(request, files, reports)
    except Exception as error:
        reports.send(pickle.dumps(("confinement", str(error))))
        return
    try:
        os.execve(request["command"][0], request["command"], request["environment"])
    except OSError as error:
        reports.send(pickle.dumps(("command", error.errno)))


def serve(requests: socket.socket) -> None:
    lasting_refusals().load()
    for number in count(1):
        data, descriptors, _flags, _sender = socket.recv_fds(requests, MOST_REQUEST_BYTES, 4)
        if not data:
            return
        request = pickle.loads(data)
        for descriptor in descriptors:
            os.set_inheritable(descriptor, False)
        # What is prepared here is inherited, and need not be made again by each new process.
        last_refusals(request["is_watched"])
        if number % MOST_USES_OF_RULESETS == 0:
            ruleset_of.cache_clear()
        files = None
        with suppress(OSError):
            files = ruleset_for(request) if request["confines_files"] else None
        # The new process is gridsiege's child, which can then wait for it and read its CPU time.
        flags = ctypes.c_ulong(CLONE_PARENT | signal.SIGCHLD)
        if libc.syscall(syscall_nr("clone"), flags, None, None, None, None) == 0:
            try:
                become(request, files, descriptors)
            finally:
                os._exit(127)
        for descriptor in descriptors:
            os.close(descriptor)


if __name__ == "__main__":
    os.set_inheritable(int(sys.argv[1]), False)
    serve(socket.socket(fileno=int(sys.argv[1])))
