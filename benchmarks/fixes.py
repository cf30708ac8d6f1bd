"""Put each slip of benchmarks/slips into its right program, and see what `check` makes of it.

    python benchmarks/fixes.py RESULTS.jsonl [PROBLEM...]

It goes on where RESULTS.jsonl ends, then prints the totals. A fix that does not restore the right
program's text is compared with that program on further inputs. It needs the `patch` command.
"""

import json
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from measuring import measure

from gridsiege import problems
from gridsiege.programs import build
from gridsiege.programs.limits import Limits
from gridsiege.programs.program import Workshop
from gridsiege.programs.runner import Runner
from gridsiege.programs.supervisor import Supervisor
from gridsiege.spec import Size
from gridsiege.spec.derived import input_text
from gridsiege.spec.sampling import random_case

SLIPS = Path(__file__).parent / "slips"
FURTHER_INPUTS = 5000
SIZES = [Size.TINY] * 10 + [Size.SMALL] * 85 + [Size.MEDIUM] * 5


def first_difference(name: str, one: Path, other: Path) -> str | None:
    """An input on which two programs differ. Our solver has no say in it."""
    problem, rng, limits = problems.load(name), Random(2718), Limits(60, 1024)
    cases = [random_case(problem, rng, size) for size in islice(cycle(SIZES), FURTHER_INPUTS)]
    with Supervisor() as supervisor:
        shop = Workshop(supervisor, supervisor.new_folder(), problem.judge.site, 512)
        programs = build.prepare(one, shop), build.prepare(other, shop)
        runners = [Runner(program, supervisor) for program in programs]
        for start in range(0, len(cases), problem.judge.cases):
            text = input_text(problem, cases[start : start + problem.judge.cases])
            first, second = (runner.run(text, limits, False).output.split() for runner in runners)
            if first != second:
                return text
    return None


def with_slip(right: Path, slip: dict[str, Any], folder: Path) -> Path:
    lines = right.read_text("utf-8").split("\n")
    for edit in slip["edits"]:
        lines[edit["line"] - 1] = lines[edit["line"] - 1].replace(edit["old"], edit["new"])
    (wrong := folder / right.name).write_text("\n".join(lines), "utf-8")
    return wrong


def outcome(right: Path, slip: dict[str, Any], folder: Path) -> dict[str, Any]:
    name, wrong = right.parent.name, with_slip(right, slip, folder)
    command = [sys.executable, "-m", "gridsiege", "check", name, wrong, "--json"]
    output, seconds, megabytes = measure(command)
    (result,) = json.loads(output)["results"]
    fix, failure, refuted_by = result["fix"], result["counterexample"], None
    if fix:
        subprocess.run(["patch", "-s", wrong], input=fix["diff"].encode(), check=True)
        if wrong.read_text("utf-8").split() != right.read_text("utf-8").split():
            refuted_by = first_difference(name, right, wrong)
    return {
        "edits": len(slip["edits"]),
        "passes_samples": slip["passes_samples"],
        "values": failure and len(failure["input"].split()),
        "diff": fix and fix["diff"],
        "has_true_lines": {edit["line"] for edit in slip["edits"]} <= set(result["suspects"]),
        "refuted_by": refuted_by,
        "seconds": round(seconds, 1),
        "megabytes": round(megabytes),
    }


def print_totals(rows: list[dict[str, Any]]) -> None:
    groups = {
        "single slips": [row for row in rows if row["edits"] == 1],
        "of those, passing the samples": [
            r for r in rows if r["edits"] == 1 and r["passes_samples"]
        ],
        "pairs": [row for row in rows if row["edits"] == 2],
    }
    for label, group in groups.items():
        counts = (
            sum(bool(row[key]) for row in group) for key in ("values", "diff", "has_true_lines")
        )
        print("{}: {}; caught {}, fixed {}, true lines {}".format(label, len(group), *counts))
    fixed = [row for row in rows if row["diff"]]
    print("false fixes:", sum(bool(row["refuted_by"]) for row in fixed))
    print("median seconds to a fix:", median(row["seconds"] for row in fixed))
    print("median values in the input:", median(row["values"] for row in rows if row["values"]))
    print("most megabytes:", max(row["megabytes"] for row in rows))


def main(results: Path, names: list[str]) -> None:
    results.touch()
    rows = {row["slip"]: row for row in map(json.loads, results.read_text().splitlines())}
    for name in names or sorted(folder.name for folder in SLIPS.iterdir()):
        listed = json.loads((SLIPS / name / "slips.json").read_text("utf-8"))
        for number, slip in enumerate(listed["slips"], 1):
            if (key := f"{name} {number}") not in rows:
                with tempfile.TemporaryDirectory() as folder, results.open("a") as file:
                    found = outcome(SLIPS / name / listed["program"], slip, Path(folder))
                    rows[key] = {"slip": key, **found}
                    print(json.dumps(rows[key]), file=file)
    print_totals(list(rows.values()))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
