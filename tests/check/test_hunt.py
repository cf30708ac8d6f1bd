import pytest
from support import check, gridsiege, needs_cpu_time, right_program, saved

from gridsiege.check import answers

CASTLE, BRICKS = right_program("castle", ".py"), right_program("bricks", ".py")
PEEK = """
import io, sys
text = sys.stdin.read()
sys.stdin = io.StringIO(text)
numbers = [*map(int, text.split())]
"""
SLOW_WHEN_LARGE = """
import time
end = time.process_time() + 1.2 * (numbers[:2] == [15, 15])
while time.process_time() < end: pass
"""


@pytest.mark.parametrize(
    ("output", "count", "expected"),
    [
        ("#1 3\n#2 -4\n", 2, [3, -4]),
        ("# 1 3#2 4", 2, [3, 4]),
        ("1 2\n#1 3\ndebug 9\n#2 4\n7", 2, [3, 4]),
        ("#0 3\n#1 4\n", 2, [3, 4]),
        ("#1 3\n", 2, [3, None]),
        ("#1 inf\n", 1, [None]),
        ("3\n4\n", 2, [3, 4]),
        ("[0, 1]\nanswer: 12\n", 1, [12]),
        ("#1 3 9\n", 1, ["3 9"]),
        ("no answer", 1, [None]),
        ("9" * 5000, 1, [None]),
    ],
)
def test_answers_are_found(output, count, expected):
    found = answers.number(output, ["0"] * count)
    assert found == tuple(None if one is None else str(one) for one in expected)


@pytest.mark.parametrize(
    ("game", "text", "says"),
    [
        ("castle", "print('start', 99)\n" + CASTLE, "answers were right"),
        ("castle", CASTLE + "print('took', 99)\n", "answers were right"),
        ("castle", "input()\n" + CASTLE, "reads a number of cases T"),
        (
            "bricks",
            "import builtins\nprint = lambda *a: builtins.print(' '.join(map(str,"
            " a)).split()[-1])\n" + BRICKS,
            "“#t” is missing",
        ),
        (
            "bricks",
            "import io, sys\nsys.stdin = io.StringIO('1\\n' + sys.stdin.read())\n" + BRICKS,
            "does not read T",
        ),
    ],
    ids=["debug before", "debug after", "T too many", "no tag", "T too few"],
)
@pytest.mark.usefixtures("short_list")
def test_right_answers_in_the_wrong_form(tmp_path, game, text, says):
    done = gridsiege("check", game, saved(tmp_path / "a.py", text), "--budget", "0.5")
    assert done.returncode == 1 and "wrong presentation" in done.stdout and says in done.stdout


def test_a_wrong_answer_is_found_behind_debug_prints(tmp_path):
    text = PEEK + "print('debug', 99)\nif numbers[2] == 4: sys.exit(print(-1))\n" + CASTLE
    result = check("castle", saved(tmp_path / "a.py", text), "--no-spoilers")
    assert result["verdict"] == "wrong-answer" and result["counterexample"]["input"].startswith(
        "3 3 4"
    )


@pytest.mark.usefixtures("short_list")
def test_spacing_and_standard_error_are_never_wrong(tmp_path):
    text = (
        "import sys\nsys.stderr.write('debug')\nsys.stdout.reconfigure(newline='\\r\\n')\n"
        + CASTLE
        + "print(' ')"
    )
    assert (
        check("castle", saved(tmp_path / "a.py", text), "--budget", "0.3")["verdict"]
        == "no-counterexample"
    )


def test_a_draft_is_told_so(tmp_path):
    assert (
        "prints no answer"
        in gridsiege("check", "castle", saved(tmp_path / "a.py", "input()")).stdout
    )


def test_shrinking_keeps_the_crash_and_avoids_the_empty_board(tmp_path):
    text = (
        PEEK
        + "assert sum(numbers[3:])\nif numbers[1] > 12 and sum(numbers[3:]) > 1: [][0]\n"
        + CASTLE
    )
    result = check("castle", saved(tmp_path / "a.py", text), "--no-spoilers")
    numbers = [*map(int, result["counterexample"]["input"].split())]
    assert (result["verdict"], numbers[:3], sum(numbers[3:])) == ("runtime-error", [3, 13, 1], 2)


@pytest.mark.usefixtures("short_list")
def test_the_empty_board_comes_last(tmp_path):
    text = PEEK + "assert sum(numbers[3:])\n" + CASTLE
    report = gridsiege("check", "castle", saved(tmp_path / "a.py", text), "--budget", "0.3").stdout
    assert "runtime error" in report and "the judge may not test it" in report


@needs_cpu_time
@pytest.mark.usefixtures("short_list")
def test_slowness_on_a_heavy_board_is_a_warning(tmp_path):
    text = PEEK + SLOW_WHEN_LARGE + CASTLE
    case = saved(tmp_path / "in", "15 15 1\n" + ("1 " * 15 + "\n") * 15)
    done = gridsiege(
        "check",
        "castle",
        saved(tmp_path / "a.py", text),
        "--case",
        case,
        "--time-limit",
        "1",
        "--budget",
        ".1",
    )
    assert done.returncode == 0 and "right, but too slow" in done.stdout
