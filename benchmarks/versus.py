"""`check` beside another installation of gridsiege, such as an earlier release.

python benchmarks/versus.py OTHER_GRIDSIEGE MODE...

right     a right program of each game and language, from a warm cache
classes   a class of 60 for each game, from a cold cache
quick     a class of 28 quick, right programs over four problems, from a cold cache
wrong     the time until a wrong program's small input is printed, on a slip of each problem

The two take turns, so that a change in the machine's speed meets both.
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

Commands = dict[str, list[str]]


def right(commands: Commands) -> None:
    for game, suffix in product(GAMES, ("java", "cpp", "py")):
        arguments = "check", game, STUDENTS / game / "right" / f"right.{suffix}", "--json"
        runs: dict[str, list[Measure]] = {name: [] for name in commands}
        measure([*commands["this"], *arguments])  # warms the cache
        for _run, name in product(range(RUNS), commands):
            runs[name].append(measure([*commands[name], *arguments]))
        for name, measures in runs.items():
            print_row(
                f"{game} {suffix} {name}", sorted(measures, key=lambda m: m.seconds)[RUNS // 2]
            )


def classes(commands: Commands) -> None:
    for game in GAMES:
        sources = sorted(STUDENTS.glob(f"{game}/*/*.*"))
        right = [one for one in sources if one.parent.name == "right"]
        wrong = [one for one in sources if one not in right]
        chosen = (
            *islice(cycle(right), RIGHT_IN_CLASS),
            *islice(cycle(wrong), CLASS - RIGHT_IN_CLASS),
        )
        one_class(game, commands, ((person, game, one) for person, one in enumerate(chosen)))


def quick(commands: Commands) -> None:
    handed_in = (
        (person, name, next((SLIPS / name).glob("right.*")))
        for person, name in product(range(QUICK_STUDENTS), QUICK_PROBLEMS)
    )
    one_class("quick", commands, handed_in)


def one_class(title: str, commands: Commands, handed_in: Iterable[tuple[int, str, Path]]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for person, problem, source in handed_in:
            own = Path(folder, f"student{person}")
            own.mkdir(exist_ok=True)
            shutil.copy(source, own / f"{problems.NUMBERS[problem]}{source.suffix}")
        for name, command in commands.items():
            with tempfile.TemporaryDirectory() as cache:
                done = measure([*command, "check", folder, "--json"], {"XDG_CACHE_HOME": cache})
            print_row(f"{title} {name}", done)


def print_row(title: str, done: Measure) -> None:
    results = json.loads(done.output)["results"]
    caught = sum(bool(one["counterexample"]) for one in results)
    named = sum(bool(one["mistakes"]) for one in results)
    cases = median(one["cases_run"] for one in results if not one["counterexample"])
    print(f"{title}: {done.seconds:.1f} s, {done.megabytes:.0f} MB;", end=" ")
    print(f"{caught} of {len(results)} caught, {named} named; {cases:,.0f} cases", flush=True)


def wrong(commands: Commands) -> None:
    seconds: dict[str, list[float]] = {name: [] for name in commands}
    for problem in sorted(folder.name for folder in SLIPS.iterdir()):
        listed = json.loads((SLIPS / problem / "slips.json").read_text("utf-8"))
        with tempfile.TemporaryDirectory() as folder:
            source = with_slip(
                SLIPS / problem / listed["program"], listed["slips"][0], Path(folder)
            )
            for name, command in commands.items():
                seconds[name].append(seconds_to_input([*command, "check", problem, str(source)]))
    for name, times in seconds.items():
        print(f"wrong {name}: median {median(times):.1f} s, longest {max(times):.1f} s")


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
    if len(sys.argv) < 3 or not modes.keys() >= set(sys.argv[2:]):
        sys.exit(__doc__)
    for mode in sys.argv[2:]:
        modes[mode]({"this": [sys.executable, "-m", "gridsiege"], "other": [sys.argv[1]]})
