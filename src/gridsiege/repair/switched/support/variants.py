"""Runs one Python program for each request. It is copied to a build folder, and never imported.

Python needs no switches: a request holds the whole text, and only the top-level statements that
are new get compiled. See worker.py for requests and replies.
"""

import builtins
import json
import os
import re
import sys
import threading
from contextlib import suppress
from functools import lru_cache
from itertools import repeat
from operator import length_hint
from types import CodeType, ModuleType

MOST_OUTPUT, MOST_MEMORY = 1 << 20, 384 << 20
TOP_LEVEL = re.compile(r"^(?![\s#)\]}]|(?:else|elif|except|finally)\b)", re.M)
WHILE = re.compile(r"^([ \t]*while\b)(?![^\n]*:=)", re.M)
BLOCK = re.compile(
    r"^[ \t]*(?:for|def)\b[^\n#]*:[ \t]*(?:#.*)?\n(?:[ \t]*(?:#.*)?\n)*([ \t]+)", re.M
)


@lru_cache(2048)
def compiled(text: str) -> CodeType:
    counted = BLOCK.sub(r"\g<0>gs_step()\n\1", WHILE.sub(r"\1 gs_step() and ", text))
    return compile(counted, "solution.py", "exec")


@lru_cache(8)
def pieces(text: str) -> list[CodeType]:
    try:
        return [compiled(piece) for piece in TOP_LEVEL.split(text)]
    except SyntaxError:  # such as a decorator, or a string of several lines
        return [compiled(text)]


def run(text: str, steps: int) -> tuple[int, int]:
    """The exit status, and the steps that were used."""
    for descriptor in 0, 1:
        os.lseek(descriptor, 0, os.SEEK_SET)
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stdout = printed = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
    fuel, status = repeat(True, steps + 1), 0
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(module).update(
        __file__=os.path.abspath("solution.py"), open=open_but_keep, gs_step=fuel.__next__
    )
    sys.setrecursionlimit(100_000)
    try:
        for piece in pieces(text):
            exec(piece, vars(module))
    except SystemExit as leaving:
        status = int(bool(leaving.code))
    except BaseException:
        status = 1
    sys.setrecursionlimit(100_000)
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    for stream in sys.stdout, printed:
        with suppress(Exception):
            stream.flush()
    return status, steps + 1 - length_hint(fuel)


def open_but_keep(file: "str | int", *more: object, **named: object) -> object:
    """The next run needs the standard streams too."""
    file = {"/dev/stdin": 0, "/dev/stdout": 1}.get(str(file), file)
    if isinstance(file, int):
        named["closefd"] = False
    return builtins.open(file, *more, **named)  # type: ignore[call-overload]  # noqa: SIM115


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    with (
        open(os.dup(0), "rb") as requests,
        open(os.dup(1), "wb") as replies,
        open("gridsiege-input", "rb") as given,
        open("gridsiege-output", "w+b", buffering=0) as output,
    ):
        status = used = length = 0
        while True:
            output.seek(0)
            replies.write(b"gridsiege %d %d %d\n" % (status, used, length) + output.read(length))
            replies.flush()
            steps, _space, text = requests.readline().partition(b" ")
            if not text:
                return
            os.dup2(given.fileno(), 0)
            os.dup2(output.fileno(), 1)
            status, used = run(json.loads(text), int(steps))
            status = status or int(output.tell() > MOST_OUTPUT)
            length = 0 if status else output.tell()


if __name__ == "__main__":
    runner = sys.modules["__main__"]  # stays alive after a program takes that name
    main()
