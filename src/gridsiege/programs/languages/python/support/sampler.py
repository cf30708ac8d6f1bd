"""Runs a profiled copy, and samples its counters as programs/profiling.py describes.

sampler.py COUNTERS launcher.py once
"""

import builtins
import runpy
import sys
import threading
import time

PAUSE_SECONDS = 0.01


def sample(counters: "list[int]") -> None:
    started = time.perf_counter()
    with open("gridsiege-samples", "w", encoding="ascii") as file:
        while True:
            time.sleep(PAUSE_SECONDS)
            milliseconds = int((time.perf_counter() - started) * 1000)
            file.write(" ".join(map(str, [milliseconds, *counters])) + "\n")
            file.flush()


if __name__ == "__main__":
    counters = vars(builtins)["gridsiege_counters"] = [0] * int(sys.argv[1])
    threading.Thread(target=sample, args=[counters], daemon=True).start()
    del sys.argv[:2]
    runpy.run_path(sys.argv[0], run_name="__main__")
