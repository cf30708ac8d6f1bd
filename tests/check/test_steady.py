"""A verdict depends on the program and the seed, and on nothing else."""

import json
import shutil

import pytest
from support import (
    ROOT,
    SHARED,
    check,
    gridsiege,
    needs_cpp,
    needs_cpu_time,
    needs_shared,
    right_program,
    saved,
)

POOL = (ROOT / "tests" / "odd" / "pool-passes" / "plain.py").read_text("utf-8")
PEEK = """
import io, sys, time, zlib
text = sys.stdin.read()
sys.stdin = io.StringIO(text)
def spin(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
"""
CASTLE = right_program("castle", ".py")
PIPE = (ROOT / "tests" / "odd" / "pipe-push" / "file_input.py").read_text("utf-8")


def test_a_rare_failure_is_the_same_alone_and_in_a_class(tmp_path):
    for salt in range(2):
        rarely = f"if zlib.crc32(text.encode(), {salt}) % 1500 == 0: sys.exit(print(-1))\n"
        saved(tmp_path / f"student{salt}" / "17135.py", PEEK + rarely + CASTLE)
    in_class = json.loads(gridsiege("check", tmp_path, "--no-spoilers", "--json").stdout)["results"]
    for result in in_class:
        alone = check("castle", result["program"], "--no-spoilers")
        assert alone["verdict"] == "wrong-answer"
        assert alone["counterexample"] == result["counterexample"]
        assert alone["cases_run"] == result["cases_run"]


def test_a_budget_buys_inputs_beyond_the_list(tmp_path):
    program = saved(tmp_path / "a.py", POOL)
    counts = [check("pool-passes", program, *more)["cases_run"] for more in ((), ("--budget", "1"))]
    assert 3000 < counts[0] < counts[1]


@pytest.mark.thorough
def test_one_endless_case_in_a_full_file_is_found(tmp_path):
    endless = "    while zlib.crc32(repr(cost).encode()) % 900 == 0: pass\n    print("
    program = saved(tmp_path / "a.py", PEEK + POOL.replace("    print(", endless))
    result = check("pool-passes", program, "--time-limit", ".3", "--no-spoilers")
    assert result["verdict"] == "time-limit" and result["counterexample"]["input"].startswith("1\n")


@pytest.mark.usefixtures("short_list")
def test_answers_on_one_line_get_a_warning(tmp_path):
    program = saved(tmp_path / "a.py", POOL.replace('year)}")', 'year)}", end=" ")'))
    done = gridsiege("check", "pool-passes", program)
    assert done.returncode == 0 and "on one line" in done.stdout.partition("would refuse")[2]


@needs_cpu_time
def test_a_program_that_got_part_of_the_list_is_told_so_first(tmp_path):
    slow_when_large = "spin(0.1 * (int(text.split()[0]) > 9))\n"
    program = saved(tmp_path / "a.py", PEEK + slow_when_large + CASTLE)
    lines = gridsiege("check", "castle", program).stdout.splitlines()
    assert lines[0].endswith("no counterexample") and "all small inputs" in lines[2]


def slow_on_large_rooms(tmp_path, seconds_on_cpython, seconds_on_pypy):
    """The limit is 1 s on both."""
    seconds = f"{seconds_on_pypy} if sys.implementation.name == 'pypy' else {seconds_on_cpython}"
    slow = f"if text == '14\\n' + ('0 ' * 13 + '0\\n') * 14: spin({seconds})\n"
    return saved(tmp_path / "a.py", PEEK + slow + PIPE)


@needs_cpu_time
@pytest.mark.skipif(not shutil.which("pypy3"), reason="no PyPy")
@pytest.mark.parametrize(
    ("on_pypy", "headline", "says"),
    [(0, "no counterexample", "submit it as PyPy"), (1.6, "right, but too slow", "was on PyPy")],
)
def test_pypy_decides_what_cpython_cannot_do_in_time(tmp_path, on_pypy, headline, says):
    done = gridsiege("check", "pipe-push", slow_on_large_rooms(tmp_path, 99, on_pypy))
    assert done.returncode == 0 and headline in done.stdout.splitlines()[0] and says in done.stdout


@needs_cpu_time
def test_without_pypy_a_tight_limit_blames_nobody(tmp_path):
    done = gridsiege("check", "pipe-push", slow_on_large_rooms(tmp_path, 5.5, 0), PATH="")
    assert done.returncode == 0 and "too slow" in done.stdout and "is not known" in done.stdout


@needs_cpp
@needs_shared
def test_a_worst_case_repeated_makes_no_program_slow():
    result = check("film", SHARED / "faults" / "reported" / "2112-film" / "right.cpp")
    assert (result["verdict"], result["warnings"]) == ("no-counterexample", [])


def test_recursion_that_only_a_given_board_needs_is_told(tmp_path):
    board = "15 15 7\n" + ("1 0 0 " * 5 + "\n") * 15
    deep = "def down(n): return n and down(n - 1)\n"
    deep += f"down(3000 * (text.split() == {board.split()}))\n"
    program, case = saved(tmp_path / "a.py", PEEK + deep + CASTLE), saved(tmp_path / "in", board)
    report = gridsiege("check", "castle", program, "--case", case).stdout
    assert "setrecursionlimit" in report.partition("would refuse")[2]
    assert "RecursionError" in report and "rightly" not in report
