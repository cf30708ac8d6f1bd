"""Programs that share no code with the catalogue. A file is named after its mistakes."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from support import (
    SHARED,
    STUDENTS,
    check,
    each_file,
    gridsiege,
    needs_cpp,
    needs_java,
    needs_shared,
)

from gridsiege import problems
from gridsiege.check.corpus import Corpus

OBSERVED = {
    "height-bounds-the-blast": "only when W is above H",
    "brick-total-carries-over": "only when a case follows another",
    "queued-twice-counts-twice": "always too low",
    "last-column-never-tried": "always too high",
    "depth-counts-cells": "always too low",
    "target-packed-by-twelve": "only when M is above 12",
    "row-stride-is-n": "only when the board is not square",
    "stops-after-a-quiet-turn": "always too low",
}


@each_file(STUDENTS.glob("*/right/*.*"))
def test_right_program_is_not_blamed(file):
    game = file.parts[-3]
    result = check(game, file, "--budget", "1")
    assert (result["verdict"], result["counterexample"]) == ("no-counterexample", None)
    fixed = Corpus(problems.load(game))
    assert result["cases_run"] > len(fixed.light) + len(list(fixed.heavy())) + len(fixed.probes)


@pytest.mark.parametrize(
    ("game", "pattern"),
    [
        ("castle", "[rs]*.py"),  # some of each kind
        pytest.param("castle", "*.*", marks=[needs_java, needs_cpp, pytest.mark.thorough]),
        pytest.param("bricks", "*.*", marks=[needs_java, needs_cpp, pytest.mark.thorough]),
    ],
    ids=["a few", "castle", "bricks"],
)
def test_mistakes_are_named_and_slips_only_observed(game, pattern, tmp_path):
    """As one class, which shares the work of the models."""
    kinds = "one", "several", "slips"
    files = [file for kind in kinds for file in STUDENTS.glob(f"{game}/{kind}/{pattern}")]
    done = gridsiege("check", game, *files, "--json", "--budget", "60", "--out", tmp_path)
    results = json.loads(done.stdout)["results"]
    found = {Path(one["program"]).stem: (one["verdict"], set(one["mistakes"])) for one in results}
    names = [file.stem for file in files]
    assert found == {n: ("wrong-answer", set(n.split("+")) - OBSERVED.keys()) for n in names}
    for name in OBSERVED.keys() & names:
        (note,) = tmp_path.rglob(f"*{name}*.md")
        assert OBSERVED[name] in note.read_text("utf-8")


@pytest.mark.parametrize("game", ["bricks", "castle"])
def test_a_constant_gets_no_name(game, tmp_path):
    program = (
        "print(0)" if game == "castle" else "for t in range(int(input())): print(f'#{t + 1} 0')"
    )
    (tmp_path / "zero.py").write_text(program)
    assert "answers 0 whatever the input" in gridsiege("check", game, tmp_path / "zero.py").stdout


@pytest.mark.thorough
@needs_java
@needs_shared
def test_the_posts_castle_listing(tmp_path):
    subprocess.run(
        [sys.executable, "-X", "utf8", SHARED / "posts" / "extract.py", tmp_path], check=True
    )
    result = check("castle", tmp_path / "castle2" / "Main.java", "--fix-budget", "200")
    rows, columns, _reach = map(int, result["counterexample"]["input"].split()[:3])
    assert result["mistakes"] == ["shoots-behind-wall"] and rows * columns <= 12
    assert result["fix"] and result["suspects"]
