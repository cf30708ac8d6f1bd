import csv
import json
import os
import shutil
import sys
import unicodedata

import pytest
from rich.cells import cell_len
from support import (
    FAULTS,
    ROOT,
    STUDENTS,
    check,
    gridsiege,
    needs_posix,
    right_program,
    saved,
)

pytestmark = pytest.mark.usefixtures("short_list")
WRONG = ROOT / "examples" / "my_castle.py"
RIGHT = STUDENTS / "castle" / "right" / "right.py"


def test_json_of_a_failure():
    done = gridsiege("check", "castle", WRONG, "--json", "--seed", "7")
    report = json.loads(done.stdout)
    (result,) = report["results"]
    assert (done.returncode, report["game"], result["seed"]) == (1, "castle", 7)
    assert (result["problem"], result["warnings"], report["skipped"]) == ("castle", [], [])
    found = result["counterexample"]
    assert (
        gridsiege("solve", "castle", stdin=found["input"]).stdout
        == found["expected"]
        != found["got"]
    )


def test_clean_run_is_no_proof():
    done = gridsiege("check", "castle", RIGHT, "--budget", "0.5")
    assert done.returncode == 0 and "no proof" in done.stdout


def test_no_spoilers():
    done = gridsiege("check", "castle", WRONG, "--no-spoilers")
    assert "Expected output" in done.stdout and "wall" not in done.stdout


def test_saved_input_rechecks_a_fix_and_is_never_overwritten(tmp_path):
    mine = saved(tmp_path / "my_castle.in", "mine")
    gridsiege("check", "castle", WRONG, "--out", tmp_path)
    case = tmp_path / "my_castle-2.in"
    assert mine.read_text() == "mine"
    assert case.with_suffix(".out").read_text() == gridsiege("solve", "castle", case).stdout
    assert "shoots-behind-wall" in case.with_suffix(".md").read_text("utf-8")
    assert (
        "it fails on this input"
        in gridsiege("check", "castle", WRONG, "--case", case, "--no-spoilers").stdout
    )
    assert (
        "this input rightly"
        in gridsiege("check", "castle", RIGHT, "--case", case, "--budget", ".1").stdout
    )


def test_own_input_outside_the_limits_blames_nobody(tmp_path):
    case = saved(tmp_path / "in", "1 3 1\n1 1 1\n")
    program = saved(tmp_path / "a.py", right_program("castle", ".py"))
    done = gridsiege("check", "castle", program, "--case", case, "--budget", ".1")
    assert done.returncode == 0 and "not tried" in done.stderr


def test_command_with_a_relative_path():
    command = f'"{sys.executable}" my_castle.py'
    assert (
        check("castle", "--command", command, "--no-spoilers", cwd=WRONG.parent)["verdict"]
        == "wrong-answer"
    )
    assert gridsiege("check", "castle", "--command", "no-such-tool x").returncode == 3


@pytest.mark.parametrize("option", ["--html", "--csv", "--out"])
def test_an_output_never_replaces_a_program(tmp_path, option):
    other = shutil.copy(RIGHT, tmp_path)
    assert gridsiege("check", "castle", option, other, WRONG).returncode == 2
    assert (tmp_path / "right.py").read_bytes() == RIGHT.read_bytes()


def test_a_class(tmp_path):
    wrong, right = WRONG.read_text(), RIGHT.read_text()
    for name, text in {
        "=1+1/boj17135.py": wrong,
        "가 나/1주차/캐슬 디펜스.py": right,
        unicodedata.normalize("NFD", "다/캐슬디펜스/Main.py"): wrong,
        "broken/17135.py": "def",
        "hangs/17135.py": "while True: pass",
        "other/171350.py": "raise SystemExit(1)",
        "other/17135.md": "notes",
    }.items():
        saved(tmp_path / "study" / name, text)
    options = "--budget", "0.5", "--time-limit", "2", "--csv", "../a.csv", "--out", "../notes"
    done = gridsiege("check", "castle", ".", *options, cwd=tmp_path / "study")
    assert done.returncode == 1 and "171350.py" in done.stdout
    with (tmp_path / "a.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    assert header[0] == "\ufeffProgram" and rows[0][0].startswith("'=1+1")
    verdicts = [
        "build error",
        "no counterexample",
        "not judged",
        "time limit exceeded",
        "wrong answer",
        "wrong answer",
    ]
    assert sorted(row[1] for row in rows) == verdicts
    lines = done.stdout[done.stdout.index("Program ") :].splitlines()[1:6]
    verdict_starts = (line.index(row[1]) for line, row in zip(lines, rows[:5], strict=True))
    before = (line[:start] for line, start in zip(lines, verdict_starts, strict=True))
    assert len(set(map(cell_len, before))) == 1
    assert "[shoots-behind-wall]  2" in done.stdout
    assert len(list((tmp_path / "notes").glob("*.md"))) == 5


def test_a_folder_without_solutions(tmp_path):
    saved(tmp_path / "1000.py", "")
    done = gridsiege("check", "castle", tmp_path)
    assert done.returncode == 2 and "1000.py was not judged" in done.stderr
    assert check("castle", tmp_path / "*.py", "--no-spoilers")["program"].endswith("1000.py")


def test_every_case_and_a_folder_of_them_is_tried(tmp_path):
    saved(tmp_path / "more" / "a.in", "3 3 1\n0 0 0\n0 0 0\n1 1 1\n")
    saved(tmp_path / "more" / "a.out", "2\n")
    failing = saved(tmp_path / "b.txt", "3 4 1\n0 0 0 0\n0 1 1 0\n1 0 0 1\n")
    done = gridsiege("check", "castle", WRONG, "--case", failing, "--case", tmp_path / "more")
    assert "b.txt: it fails" in done.stdout and "a.in: it answers this input rightly" in done.stdout
    assert "a.out: this is not the answer" in done.stderr


def test_force_replaces_our_own_files_and_no_others(tmp_path):
    def names_after(*options):
        gridsiege("check", "castle", WRONG, "--no-spoilers", "--out", tmp_path, *options)
        return sorted(file.name for file in tmp_path.glob("*.in"))

    assert names_after() == names_after("--force") == ["my_castle.in"]
    edited = saved(tmp_path / "my_castle.md", "my own notes")
    assert names_after("--force") == names_after("--force") == ["my_castle-2.in"]
    assert edited.read_text() == "my own notes"


def test_an_output_that_cannot_be_written_is_refused_first(tmp_path):
    below_a_file = saved(tmp_path / "file", "") / "notes"
    done = gridsiege(
        "check", "castle", FAULTS / "claims" / "hangs_always.py", "--out", below_a_file
    )
    assert (done.returncode, done.stdout) == (2, "") and "not a folder" in done.stderr


@needs_posix("mkfifo")
def test_a_fifo_is_refused(tmp_path):
    os.mkfifo(tmp_path / "a.py")
    done = gridsiege("check", "castle", tmp_path / "a.py")
    assert done.returncode == 2 and "not an ordinary file" in done.stderr
