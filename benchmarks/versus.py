"""`check` beside another installation of gridsiege, such as an earlier release.

python benchmarks/versus.py OTHER_GRIDSIEGE rates     cases a second, on right programs
python benchmarks/versus.py OTHER_GRIDSIEGE classes   a class of 60, from tests/students
python benchmarks/versus.py OTHER_GRIDSIEGE times     single checks, right and wrong
"""

import json
import shlex
import shutil
import sys
import tempfile
from collections import defaultdict
from itertools import cycle, islice, product
from pathlib import Path
from statistics import median

from measuring import measure

STUDENTS = Path(__file__).parents[1] / "tests" / "students"
GAMES = {"bricks": 5656, "castle": 17135}
CLASS, RIGHT_IN_CLASS = 60, 30
RUNS = 3


def rates(commands: dict[str, list[str]]) -> None:
    for game in GAMES:
        for suffix in "java", "cpp", "py":
            source = STUDENTS / game / "right" / f"right.{suffix}"
            for name, command in commands.items():
                output, seconds, megabytes = measure([*command, "check", game, source, "--json"])
                rate = json.loads(output)["results"][0]["cases_run"] / seconds
                print(f"{game} {suffix} {name}: {rate:,.0f}/s, {megabytes:.0f} MB", flush=True)


def classes(commands: dict[str, list[str]]) -> None:
    for game, number in GAMES.items():
        sources = sorted(STUDENTS.glob(f"{game}/*/*.*"))
        right = [one for one in sources if one.parent.name == "right"]
        wrong = [one for one in sources if one not in right]
        chosen = (
            *islice(cycle(right), RIGHT_IN_CLASS),
            *islice(cycle(wrong), CLASS - RIGHT_IN_CLASS),
        )
        with tempfile.TemporaryDirectory() as folder:
            for person, source in enumerate(chosen):
                Path(folder, f"student{person}").mkdir()
                shutil.copy(source, Path(folder, f"student{person}", f"{number}{source.suffix}"))
            for name, command in commands.items():
                output, seconds, megabytes = measure([*command, "check", game, folder, "--json"])
                results = json.loads(output)["results"]
                caught = sum(bool(one["counterexample"]) for one in results)
                named = sum(bool(one["mistakes"]) for one in results)
                print(f"{game} {name}: {seconds:.0f} s, {megabytes:.0f} MB,", end=" ")
                print(f"{caught} of {len(results)} caught, {named} named", flush=True)


def times(commands: dict[str, list[str]]) -> None:
    """The two take turns, so that a change in the machine's speed meets both."""
    castle = STUDENTS / "castle"
    suffixes = "java", "cpp", "py"
    right = [castle / "right" / f"right.{suffix}" for suffix in suffixes]
    wrong = [min(castle.glob(f"one/*.{suffix}")) for suffix in suffixes]
    checks = {source.name: [source] for source in (*right, *wrong)}
    checks[f"{wrong[-1].name} --no-spoilers"] = [wrong[-1], "--no-spoilers"]
    checks["--command"] = [right[-1], "--command", shlex.quote(sys.executable)]
    for title, arguments in checks.items():
        seconds, cases = defaultdict(list), defaultdict(list)
        for _run, (name, command) in product(range(RUNS), commands.items()):
            done = measure([*command, "check", "castle", *arguments, "--json"])
            seconds[name].append(done.seconds)
            cases[name].append(json.loads(done.output)["results"][0]["cases_run"])
        for name in commands:
            print(f"{title} {name}: {median(seconds[name]):.1f} s,", end=" ")
            print(f"{median(cases[name]):,} cases", flush=True)


if __name__ == "__main__":
    modes = {"rates": rates, "classes": classes, "times": times}
    if len(sys.argv) != 3 or sys.argv[2] not in modes:
        sys.exit(__doc__)
    both = {"this": [sys.executable, "-m", "gridsiege"], "other": [sys.argv[1]]}
    modes[sys.argv[2]](both)
