"""Runs the `solution.py` beside it. It is copied next to that file, and never imported.

launcher.py build           only compile it
launcher.py once            run it on the standard streams
launcher.py host            run it for each request; host.py has the protocol
launcher.py edits           the same for the repair, whose requests hold edited copies of it

Any further words are the program's own arguments.
"""

import atexit
import builtins
import io
import os
import sys
import time
from types import CodeType, ModuleType

TYPE_CHECKING = False  # typing is slow to import
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

PATH = os.path.join(os.path.dirname(__file__), "solution.py")
USUAL_DEPTH, GREAT_DEPTH = sys.getrecursionlimit(), 100_000
STACK_BYTES = 64 << 20
OWN_COPY = os.path.abspath("gridsiege-source.py")
"""Its `__file__`. As at the judge, what is beside that is in the working folder."""

OUR_FRAMES = 10
"""At most so many of our own calls lie under the program's."""
MOST_EDITED_BYTES = 384 << 20

TOP_LEVEL = r"(?m)^(?![\s#)\]}]|(?:else|elif|except|finally)\b)"
WHILE = r"(?m)^([ \t]*while\b)(?![^\n]*:=)"
BLOCK = r"(?m)^[ \t]*(?:for|def)\b[^\n#]*:[ \t]*(?:#.*)?\n(?:[ \t]*(?:#.*)?\n)*([ \t]+)"

real_open, real_set_limit, real_limit = io.open, sys.setrecursionlimit, sys.getrecursionlimit
opened: "list[io.IOBase]" = []


def open_and_note(file: "str | int", mode: str = "r", *more: object, **named: object) -> object:
    """A file that the program leaves open is flushed when its run ends."""
    if file in (0, 1, 2):
        named["closefd"] = False  # a host needs them for the next run
    stream = real_open(file, mode, *more, **named)  # type: ignore[call-overload]
    if stream.writable():
        opened.append(stream)
    return stream


def set_limit(limit: int) -> None:
    """Our own frames lie under the program's, and must not count against a tight limit."""
    real_set_limit(limit + OUR_FRAMES if 0 < limit < GREAT_DEPTH else limit)


def print_error(error: BaseException) -> None:
    import traceback

    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename == __file__:
        frames = frames.tb_next
    # The innermost frames alone: to print those of a raised limit would take seconds.
    traceback.print_exception(type(error), error, frames, -USUAL_DEPTH, sys.__stderr__)


def join_threads() -> None:
    """Tell the pools that are still open to end, and wait for all but daemons, as Python does."""
    if not (threading := sys.modules.get("threading")):
        return
    for end_pools in reversed(getattr(threading, "_threading_atexits", ())):
        end_pools()
    ours = threading.current_thread(), threading.main_thread()
    while others := [one for one in threading.enumerate() if one not in ours and not one.daemon]:
        others[0].join()
    for kind in "thread", "process":  # the next run may open pools again
        if pools := sys.modules.get(f"concurrent.futures.{kind}"):
            vars(pools).update(_shutdown=False, _global_shutdown=False)


def finish(module: ModuleType, streams: "list[io.IOBase]") -> None:
    """What Python does at exit, in its order."""
    join_threads()
    atexit._run_exitfuncs()
    flush([sys.stdout, sys.stderr, *streams])
    vars(module).clear()
    flush([*streams, *opened])
    opened.clear()


def flush(streams: "list[Any]") -> None:
    for stream in streams:
        try:  # noqa: SIM105 (contextlib is slow to import)
            stream.flush()
        except (ValueError, AttributeError, OSError):  # closed, detached, or no real stream
            pass


def execute(pieces: "list[CodeType]", depth: int, step: object = None) -> "tuple[int, bool]":
    """The exit status, and whether the given recursion limit was too low. An edited copy calls
    `step` to count its steps."""
    modes = ("stdin", "r"), ("stdout", "w"), ("stderr", "w")
    streams: list[Any] = []
    for descriptor, (name, mode) in enumerate(modes):
        errors = "backslashreplace" if name == "stderr" else None
        streams.append(real_open(descriptor, mode, encoding="utf-8", errors=errors, closefd=False))
        vars(sys).update({name: streams[-1], f"__{name}__": streams[-1]})
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(module).update(__file__=OWN_COPY, __builtins__=builtins)
    if step:
        vars(module).update(gs_step=step)
    set_limit(depth)
    given = real_limit()
    status, is_too_deep = 0, False
    try:
        for piece in pieces:
            exec(piece, vars(module))
    except SystemExit as leaving:
        status = leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
        if leaving.code is not None and not isinstance(leaving.code, int):
            os.write(2, f"{leaving.code}\n".encode(errors="replace"))
    except BaseException as error:
        status = 1
        is_too_deep = isinstance(error, RecursionError) and real_limit() == given
        real_set_limit(max(USUAL_DEPTH, real_limit()))
        if not step and (not is_too_deep or depth == GREAT_DEPTH):
            print_error(error)
    real_set_limit(max(USUAL_DEPTH, real_limit()))
    finish(module, streams[1:])
    vars(builtins).update(BUILTINS)
    return status & 0xFF, is_too_deep


def with_deep_stack(pieces: "list[CodeType]", depth: int) -> "tuple[int, bool]":
    """Windows gives the main thread a small stack, which recursion used up before Python 3.12.
    A thread's is all committed at once, and signals need the main thread: so only on demand."""
    if sys.platform != "win32" or sys.version_info >= (3, 12):
        return execute(pieces, depth)
    import threading

    results = []
    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=lambda: results.append(execute(pieces, depth)))
    thread.start()
    thread.join()
    return results[0]


def run(code: CodeType) -> int:
    """The exit status. A program that only lacks a higher recursion limit is given one."""
    first = with_deep_stack if "setrecursionlimit" in code.co_names else execute
    status, is_too_deep = first([code], USUAL_DEPTH)
    if is_too_deep:
        os.ftruncate(1, 0)
        for descriptor in 0, 1:
            os.lseek(descriptor, 0, os.SEEK_SET)
        status, is_too_deep = with_deep_stack([code], GREAT_DEPTH)
        if not is_too_deep:
            real_open("gridsiege-deep-recursion", "w").close()
    return status


def run_hosted(code: CodeType, request: bytes) -> "tuple[int, int]":
    sys.argv[1:] = request.decode().split()[1:] or sys.argv[1:]
    status = run(code)
    if (threading := sys.modules.get("threading")) and threading.active_count() > 1:
        os._exit(0)  # its daemon threads would run on into the next run
    return status, 0


def runner_of_edits() -> "Callable[[bytes], tuple[int, int]]":
    """Python needs no switches, since only the top-level statements that differ are compiled."""
    import re
    from functools import lru_cache
    from itertools import repeat
    from operator import length_hint

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_EDITED_BYTES, MOST_EDITED_BYTES))

    @lru_cache(2048)
    def counting_steps(text: str) -> CodeType:
        text = re.sub(BLOCK, r"\g<0>gs_step()\n\1", re.sub(WHILE, r"\1 gs_step() and ", text))
        return compile(text, PATH, "exec")

    @lru_cache(8)
    def pieces_of(escaped: bytes) -> "list[CodeType]":
        text = escaped.decode("unicode_escape")
        try:
            return [counting_steps(piece) for piece in re.split(TOP_LEVEL, text)]
        except SyntaxError:  # such as a decorator, or a string of several lines
            return [counting_steps(text)]

    def run_edited(request: bytes) -> "tuple[int, int]":
        steps, _space, escaped = request.partition(b" ")
        fuel = repeat(True, int(steps) + 1)
        try:
            status, _is_too_deep = execute(pieces_of(escaped), GREAT_DEPTH, fuel.__next__)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            status = 1
        return status, int(steps) + 1 - length_hint(fuel)

    return run_edited


def serve(answer: "Callable[[bytes], tuple[int, int]]") -> None:
    """`answer` does the run that a request asks for, and gives its exit status and its steps."""
    requests, replies, owner = real_open(os.dup(0), "rb"), os.dup(1), os.getpid()
    binary = getattr(os, "O_BINARY", 0)
    files = [os.open("gridsiege-input", os.O_RDONLY | binary)] + [
        os.open(f"gridsiege-hosted-{name}", os.O_WRONLY | os.O_APPEND | binary)
        for name in ("output", "errors")
    ]
    status, steps, spent = 0, 0, 0.0
    while os.getpid() == owner:  # a forked copy must not answer
        os.write(replies, b"gridsiege %d %d %d 0\n" % (status, spent * 1e6, steps))
        if not (request := requests.readline()):
            return
        for descriptor, file in enumerate(files):
            os.dup2(file, descriptor)
        os.lseek(0, 0, os.SEEK_SET)
        started = time.process_time()
        status, steps = answer(request)
        spent = time.process_time() - started


def lend_linux_signals() -> None:
    """The judge has these, so setting them must not fail here."""
    import signal

    vars(signal).update(SIGPIPE=signal.SIGTERM, SIGALRM=signal.SIGTERM, alarm=lambda _seconds: 0)


def main(mode: str) -> int:
    try:
        with real_open(PATH, encoding="utf-8", newline="") as file:
            text = file.read()
        code = compile(text, PATH, "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        print_error(error.with_traceback(None))
        return 1
    if sys.platform == "win32" and "signal" in text:
        lend_linux_signals()
    if mode != "build" and "__file__" in text:
        with real_open(OWN_COPY, "w", encoding="utf-8", newline="") as copy:
            copy.write(text)
    if mode in ("host", "edits"):
        serve(runner_of_edits() if mode == "edits" else lambda request: run_hosted(code, request))
    return run(code) if mode == "once" else 0


if __name__ == "__main__":
    launcher = sys.modules["__main__"]  # stays alive after the program takes that name
    builtins.open = io.open = open_and_note  # type: ignore[assignment]
    sys.setrecursionlimit = set_limit
    BUILTINS = dict(vars(builtins))
    chosen_mode, sys.argv = sys.argv[1], [PATH, *sys.argv[2:]]
    sys.exit(main(chosen_mode))
