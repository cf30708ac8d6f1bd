"""How long `check` takes.

python benchmarks/checks.py MODE...

right     a right program of each game and language, from a warm cache
classes   a class of 60 for each game, from a cold cache
quick     a class of 28 quick, right programs over four problems, from a cold cache
wrong     the time until a wrong program's small input is printed, on a slip of each problem
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from itertools import cycle, islice, product
from pathlib import Path
from statistics import median

from fixes import SLIPS, with_slip
from measuring import Measure, measure

from gridsiege import problems

STUDENTS = Path(__file__).parents[1] / "tests" / "students"
GAMES = "bricks", "castle"
QUICK_PROBLEMS, QUICK_STUDENTS = ("pool-passes", "magnets", "gerrymander", "parentheses"), 7
CLASS, RIGHT_IN_CLASS = 60, 30
RUNS = 3
CHECK = sys.executable, "-m", "gridsiege", "check"


def right() -> None:
    for game, suffix in product(GAMES, ("java", "cpp", "py")):
        command = *CHECK, game, STUDENTS / game / "right" / f"right.{suffix}", "--json"
        measure(command)  # warms the cache
        runs = sorted((measure(command) for _run in range(RUNS)), key=lambda run: run.seconds)
        print_row(f"{game} {suffix}", runs[RUNS // 2])


def classes() -> None:
    for game in GAMES:
        sources = sorted(STUDENTS.glob(f"{game}/*/*.*"))
        right = [one for one in sources if one.parent.name == "right"]
        wrong = [one for one in sources if one not in right]
        chosen = (
            *islice(cycle(right), RIGHT_IN_CLASS),
            *islice(cycle(wrong), CLASS - RIGHT_IN_CLASS),
        )
        one_class(game, ((person, game, one) for person, one in enumerate(chosen)))


def quick() -> None:
    handed_in = (
        (person, name, next((SLIPS / name).glob("right.*")))
        for person, name in product(range(QUICK_STUDENTS), QUICK_PROBLEMS)
    )
    one_class("quick", handed_in)


def one_class(title: str, handed_in: Iterable[tuple[int, str, Path]]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for person, problem, source in handed_in:
            own = Path(folder, f"student{person}")
            own.mkdir(exist_ok=True)
            shutil.copy(source, own / f"{problems.NUMBERS[problem]}{source.suffix}")
        with tempfile.TemporaryDirectory() as cache:
            print_row(title, measure([*CHECK, folder, "--json"], {"XDG_CACHE_HOME": cache}))


def print_row(title: str, done: Measure) -> None:
    results = json.loads(done.output)["results"]
    caught = sum(bool(one["counterexample"]) for one in results)
    named = sum(bool(one["mistakes"]) for one in results)
    cases = median(one["cases_run"] for one in results if not one["counterexample"])
    print(f"{title}: {done.seconds:.1f} s, {done.megabytes:.0f} MB;", end=" ")
    print(f"{caught} of {len(results)} caught, {named} named; {cases:,.0f} cases", flush=True)


def wrong() -> None:
    seconds = []
    for problem in sorted(folder.name for folder in SLIPS.iterdir()):
        listed = json.loads((SLIPS / problem / "slips.json").read_text("utf-8"))
        with tempfile.TemporaryDirectory() as folder:
            source = with_slip(
                SLIPS / problem / listed["program"], listed["slips"][0], Path(folder)
            )
            seconds.append(seconds_to_input([*CHECK, problem, str(source)]))
    print(f"wrong: median {median(seconds):.1f} s, longest {max(seconds):.1f} s")


def seconds_to_input(command: list[str]) -> float:
    started, english = time.perf_counter(), os.environ | {"LANGUAGE": "en"}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=english, **streams) as child:
        if b"Expected output\n" not in child.stdout:
            sys.exit(f"no failing input: {command}")
        seconds = time.perf_counter() - started
        child.send_signal(signal.SIGINT)
        child.communicate()
    return seconds


if __name__ == "__main__":
    modes = {"right": right, "classes": classes, "quick": quick, "wrong": wrong}
    if len(sys.argv) < 2 or not modes.keys() >= set(sys.argv[1:]):
        sys.exit(__doc__)
    for mode in sys.argv[1:]:
        modes[mode]()
