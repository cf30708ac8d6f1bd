"""Runs a profiled copy, and samples its counters as programs/profiling.py describes.

sampler.py COUNTERS launcher.py once
"""

import builtins
import faulthandler
import runpy
import sys
import threading
import time
from typing import BinaryIO

PAUSE_SECONDS = 0.01
SWITCH_SECONDS = 0.000_01
"""A loop that reads or prints drops the interpreter's lock and takes it back at once. A thread that
waits for longer than one such turn may never get it."""
STALL_SECONDS = 0.1
"""As in programs/profiling.py."""


def watch_for_a_stall(file: BinaryIO) -> None:
    """Each call starts the wait afresh. The stacks are written without the interpreter's lock."""
    faulthandler.dump_traceback_later(STALL_SECONDS, repeat=True, file=file)


def sample(counters: "list[int]", file: BinaryIO) -> None:
    started = time.perf_counter()
    while True:
        time.sleep(PAUSE_SECONDS)
        watch_for_a_stall(file)
        milliseconds = int((time.perf_counter() - started) * 1000)
        file.write(" ".join(map(str, [milliseconds, *counters])).encode() + b"\n")


if __name__ == "__main__":
    counters = vars(builtins)["gridsiege_counters"] = [0] * int(sys.argv[1])
    sys.setswitchinterval(SWITCH_SECONDS)
    samples = open("gridsiege-samples", "wb", buffering=0)  # noqa: SIM115, as it is used to the end
    watch_for_a_stall(samples)
    threading.Thread(target=sample, args=[counters, samples], daemon=True).start()
    del sys.argv[:2]
    runpy.run_path(sys.argv[0], run_name="__main__")
