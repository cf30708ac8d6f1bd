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
import sys
from contextlib import suppress
from functools import cache
from typing import Any

assert sys.platform == "linux"
sys.path += sys.argv[2:]

from landlockpy import AccessFS, AccessNet, Ruleset, Scope, abi_version  # noqa: E402
from seccompy import Action, ArgCmp, CmpOp, Filter, FilterFlag, supported, syscall_nr  # noqa: E402

READ_FILE = AccessFS.READ_FILE | AccessFS.EXECUTE
READ_FOLDER = READ_FILE | AccessFS.READ_DIR
WRITE_FILE = AccessFS.WRITE_FILE | AccessFS.TRUNCATE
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
    " fanotify_mark sendmsg sendmmsg"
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

libc = ctypes.PyDLL(None, use_errno=True)


def calls(names: str) -> list[int]:
    numbers = []
    for name in names.split():
        with suppress(ValueError):  # ARM lacks the older calls
            numbers.append(syscall_nr(name))
    return numbers


@cache
def refusals(is_watched: bool) -> Filter:
    """For one call the first rule that matches decides."""
    rules = Filter(Action.ERRNO | errno.ENOSYS)
    for call in calls(ABSENT):
        rules.errno(call, errno.ENOSYS)
    for call in calls(REFUSED):
        rules.errno(call, errno.EPERM)
    for call in calls(ONLY_FOR_ITSELF):
        rules.errno(call, errno.EPERM, args=[ArgCmp(0, CmpOp.NE, 0)])
    for call in calls("setsid setpgid"):
        rules.errno(call, 0)  # they succeed and do nothing, so that no child leaves the group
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
    for call in range(LAST_REVIEWED_CALL + 1):
        rules.allow(call)
    assert rules.program  # compiled once, before any fork
    return rules


@cache
def notifications() -> Filter:
    rules = Filter(flags=FilterFlag.NEW_LISTENER)
    for call in calls(f"{REFUSED_AND_TOLD} {ONLY_TOLD}"):
        rules.notify(call)
    rules.notify("sendto", args=WITH_ADDRESS)
    assert rules.program
    return rules


def signal_only_itself() -> None:
    """For kernels before 6.12, whose Landlock cannot keep signals within the program."""
    rules, pid = Filter(), os.getpid()
    for name, targets in ("kill", (0, pid, -pid)), ("tgkill", (pid,)):
        for target in targets:
            rules.allow(name, args=[ArgCmp(0, CmpOp.MASKED_EQ, target & INT, INT)])
        rules.errno(name, errno.EPERM)
    rules.load()


def restrict_files(request: dict[str, Any]) -> Scope:
    """Gives the scopes that the kernel enforces."""
    with Ruleset(handled_net=AccessNet.NONE, scoped=Scope.SIGNAL) as rules:
        rules.allow_path(request["folder"], WORK_IN_FOLDER)
        for paths, on_folder, on_file in (
            ([*request["reads"], "/proc/self"], READ_FOLDER, READ_FILE),
            (request["listings"], AccessFS.READ_DIR, AccessFS.NONE),
            (request["devices"], AccessFS.NONE, READ_FILE | WRITE_FILE),
        ):
            for path in paths:
                with suppress(FileNotFoundError, PermissionError, NotADirectoryError):
                    rules.allow_path(path, on_folder if os.path.isdir(path) else on_file)
        rules.restrict()
        return rules.scoped


def confine(request: dict[str, Any], reports: socket.socket) -> None:
    os.setsid()
    _soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    size = request["bytes"] if hard == resource.RLIM_INFINITY else min(request["bytes"], hard)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    scopes = restrict_files(request) if request["confines_files"] else Scope.NONE
    # Root's capabilities would reach past all of these rules.
    if libc.capset((ctypes.c_uint32 * 2)(CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()):
        raise OSError(ctypes.get_errno(), "capset failed")
    if not scopes & Scope.SIGNAL:
        signal_only_itself()
    listener = None
    if request["is_watched"]:
        with suppress(OSError):  # a process has one listener at most, and WSL may have taken it
            listener = notifications().load()
    if listener:
        socket.send_fds(reports, [pickle.dumps(("listener", None))], [listener.fileno()])
    refusals(bool(listener)).load()


def become(request: dict[str, Any], streams: list[int], reports: socket.socket) -> None:
    """Returns only if the command could not be run."""
    reports.send(pickle.dumps(("pid", os.getpid())))
    try:
        os.chdir(request["folder"])
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        for ignored_by_python in signal.SIGPIPE, signal.SIGXFSZ:
            signal.signal(ignored_by_python, signal.SIG_DFL)
        confine(request, reports)
    except Exception as error:
        reports.send(pickle.dumps(("confinement", str(error))))
        return
    try:
        os.execve(request["command"][0], request["command"], request["environment"])
    except OSError as error:
        reports.send(pickle.dumps(("command", error.errno)))


def serve(requests: socket.socket) -> None:
    with suppress(OSError):  # each library finds libc on its first call, which is slow to repeat
        supported()
        abi_version()
    while True:
        data, descriptors, _flags, _sender = socket.recv_fds(requests, MOST_REQUEST_BYTES, 4)
        if not data:
            return
        request = pickle.loads(data)
        for descriptor in descriptors:
            os.set_inheritable(descriptor, False)
        refusals(request["is_watched"])
        # The new process is gridsiege's child, which can then wait for it and read its CPU time.
        flags = ctypes.c_ulong(CLONE_PARENT | signal.SIGCHLD)
        if libc.syscall(syscall_nr("clone"), flags, None, None, None, None) == 0:
            try:
                become(request, descriptors[:3], socket.socket(fileno=descriptors[3]))
            finally:
                os._exit(127)
        for descriptor in descriptors:
            os.close(descriptor)


if __name__ == "__main__":
    os.set_inheritable(int(sys.argv[1]), False)
    serve(socket.socket(fileno=int(sys.argv[1])))
