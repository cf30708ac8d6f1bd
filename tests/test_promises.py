"""What releases have promised in docs/api.md. Add to this file; never take from it."""

import inspect
import json

import pytest
from support import ROOT, gridsiege

from gridsiege import InputError, Solution, bricks, castle, problems, spec
from gridsiege.cli import options, status

FLAGS = {
    "solve": "in --json --moves --method plain --stats --archers 2 --time-limit 1 --jobs 1"
    " --memory 9",
    "check": "a b --json --seed 2 --budget 1 --time-limit 1 --case c --command x --no-spoilers"
    " --out d --csv e --html f --fix-budget 0 --patch g --watch --all --force --submission h"
    " --roster i --unconfined",
    "replay": "in --case 1 --moves 1,2 --mistake x --archers 2 --plain",
    "generate": "--out d --seed 2 --force",
    "mistakes": "x",
    "rules": "--lang ko",
    "validate": "-",
}
MISTAKES = json.loads((ROOT / "tests" / "stored" / "mistake-ids.json").read_text())


@pytest.mark.parametrize("command", FLAGS)
def test_options(command):
    assert options.parse([command, "17135", *FLAGS[command].split()]).command_name == command


def test_exit_statuses():
    names = "FINE", "COUNTEREXAMPLE", "BAD_INPUT", "NOT_BUILT", "NOT_PROVEN", "INTERRUPTED"
    assert [getattr(status, name) for name in names] == [0, 1, 2, 3, 4, 130]


def test_functions():
    def shape(function):
        given = inspect.signature(function).parameters.values()
        return " ".join(
            "*" * (one.kind is one.KEYWORD_ONLY)
            + one.name
            + f"={one.default}" * (one.default is not one.empty)
            for one in given
        )

    assert shape(bricks.solve) == "grid marbles *time_limit=None *jobs=None"
    assert shape(castle.solve) == "grid reach archers=3 *time_limit=None *jobs=None"
    assert (shape(bricks.read), shape(castle.read)) == ("text", "text archers=3")
    (case,) = castle.read("1 2 9\n1 0", archers=2)
    assert (case.grid, case.reach, case.archers) == ([[1, 0]], 9, 2)
    assert castle.solve(case.grid, 9, 2) == Solution(1, (0, 1), True)
    with pytest.raises(ValueError) as refusal:
        bricks.read("1\n1 2 1\n1 x")
    error = refusal.value
    assert isinstance(error, InputError) and error.line == 3 and "“x”" in error.cause


def test_json_keys():
    wrong = ROOT / "examples" / "my_castle.py"
    report = json.loads(gridsiege("check", "17135", wrong, "--json").stdout)
    (result,) = report["results"]
    assert report["game"] == "castle" and result["mistakes"] == ["shoots-behind-wall"]
    assert result.keys() >= {"program", "verdict", "cases_run", "seed", "fix", "suspects"}
    assert result["counterexample"].keys() >= {"input", "expected", "got"}


@pytest.mark.parametrize("game", MISTAKES)
def test_mistake_ids(game):
    assert {mistake.id for mistake in problems.load(game).mistakes} >= set(MISTAKES[game])


def test_names_for_problem_files():
    names = """Problem Case Size Judge BOJ SWEA Line Row Text Grid Records Neighbours Int Index
        OneOf Word Frame Tile Piece"""
    assert set(spec.__all__) == set(names.split())
