"""Runs a profiled copy, and samples its counters as programs/profiling.py describes.

sampler.py COUNTERS launcher.py once
"""

import builtins
import runpy
import sys
import threading
import time

PAUSE_SECONDS = 0.01
SWITCH_SECONDS = 0.000_01
"""A loop that reads or prints drops the interpreter's lock and takes it back at once. A thread that
waits for longer than one such turn may never get it."""


def sample(counters: "list[int]") -> None:
    started = time.perf_counter()
    with open("gridsiege-samples", "wb", buffering=0) as file:
        while True:
            time.sleep(PAUSE_SECONDS)
            milliseconds = int((time.perf_counter() - started) * 1000)
            file.write(" ".join(map(str, [milliseconds, *counters])).encode() + b"\n")


if __name__ == "__main__":
    counters = vars(builtins)["gridsiege_counters"] = [0] * int(sys.argv[1])
    sys.setswitchinterval(SWITCH_SECONDS)
    threading.Thread(target=sample, args=[counters], daemon=True).start()
    del sys.argv[:2]
    runpy.run_path(sys.argv[0], run_name="__main__")
