"""Time each problem's solver on its heaviest case, and on a whole judge's file.

    python benchmarks/solvers.py [--peers FOLDER] [PROBLEM...]

With --peers, every FOLDER/PROBLEM/**/*.py is run on the same file, and the fastest that gives the
same answers is shown. Those programs run with your permissions.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Any

from gridsiege import problems
from gridsiege.spec import Problem, Size
from gridsiege.spec.derived import input_text
from gridsiege.spec.editing import nearby
from gridsiege.spec.sampling import extremes, random_case, traps

DRAWN, CLIMBING_STEPS, REPEATS = 50, 150, 3


def seconds_on(problem: Problem, case: Any) -> float:
    for value in vars(sys.modules[type(problem).__module__]).values():
        getattr(value, "cache_clear", bool)()  # drawing a case may have solved it
    started = time.process_time()
    problem.solve(case)
    return time.process_time() - started


def heaviest_case(problem: Problem, drawn: list[Any], rng: Random) -> Any:
    """The slowest known case, then changed at random for as long as that makes it slower."""
    known = [*drawn, *extremes(problem).values(), *traps(problem).values()]
    seconds, worst = max(((seconds_on(problem, one), one) for one in known), key=lambda p: p[0])
    for _step in range(CLIMBING_STEPS):
        if (taken := seconds_on(problem, case := nearby(problem, rng, worst))) > seconds:
            seconds, worst = taken, case
    return worst


def timed(command: list[Any], text: str, limit: float) -> tuple[float, list[bytes]]:
    """The best of a few runs, with its answers; none if it runs past the limit."""
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        for _run in range(REPEATS):
            started = time.perf_counter()
            try:
                done = subprocess.run(
                    command, input=text.encode(), capture_output=True, cwd=folder, timeout=limit
                )
            except subprocess.TimeoutExpired:
                return limit, []
            runs.append((time.perf_counter() - started, done.stdout.split()))
    return min(runs)


def row(name: str, peers: Path | None) -> str:
    problem, rng = problems.load(name), Random(1)
    drawn = [random_case(problem, rng, Size.LARGE) for _case in range(DRAWN)]
    heavy = [random_case(problem, rng, Size.HEAVY) for _case in range(DRAWN // 5)]
    worst = heaviest_case(problem, drawn + heavy, rng)
    file = input_text(problem, [worst, *drawn][: problem.judge.cases])
    solve = [sys.executable, "-m", "gridsiege", "solve", name, "-"]
    alone = timed(solve, input_text(problem, [worst]), 600)[0]
    whole, answers = timed(solve, file, 600)
    limit, best = problem.judge.seconds_for("python"), None
    for peer in sorted((peers / name).resolve().rglob("*.py")) if peers else ():
        seconds, given = timed([sys.executable, peer], file, best or limit)
        best = min(seconds, best or limit) if given == answers else best
    shown = f"{best:.2f}" if best else "none"
    return f"| `{name}` | {alone:.2f} | {whole:.2f} | {shown} | {limit:g} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", default=list(problems.NUMBERS)[2:])
    parser.add_argument("--peers", type=Path)
    arguments = parser.parse_args()
    print("| Problem | Heaviest case | Whole file | Fastest peer | Python's limit |")
    print("| --- " * 5 + "|")
    for name in arguments.problems:
        print(row(name, arguments.peers), flush=True)
