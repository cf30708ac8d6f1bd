import json
import os
import signal
import subprocess
import sys
from random import Random

import pytest
from support import COMMAND, ENVIRONMENT, FAULTS, ROOT, gridsiege, needs_posix, read_until, saved

CASTLE = "3 4 3\n1 0 0 0\n1 1 1 1\n0 1 1 0\n"


def hard_bricks():
    rng = Random(1)
    rows = (" ".join(rng.choices("1112", k=64)) for _ in range(64))
    return "1\n64 64 64\n" + "\n".join(rows)


def test_only_the_answer_is_on_standard_output(tmp_path):
    file = saved(tmp_path / "예제 1.txt", "예제 입력 1\n" + CASTLE, "utf-16")
    done = gridsiege("solve", "17135", "--stats", file)
    assert (done.returncode, done.stdout) == (0, "6\n")
    assert "line 1: passed over “예제 입력 1”" in done.stderr and "states" in done.stderr


def test_json_and_moves():
    given = "1\n2 2 3\n0 1\n0 3\n1 1\n"
    done = gridsiege("solve", "bricks", "--json", stdin=given, GRIDSIEGE_ENGINE="python")
    names = {"game": "bricks", "problem": "bricks"}
    case = {"answer": 1, "moves": [1, 1], "optimal": True}
    assert json.loads(done.stdout) == names | {"engine": "python", "cases": [case]}
    assert gridsiege("solve", "bricks", "--moves", stdin=given).stdout == "#1 1\nmoves: 1,1\n"


def test_floating_bricks_get_a_warning():
    done = gridsiege("solve", "bricks", stdin="1\n1 2 2\n2 0\n0 1\n")
    assert done.stdout == "#1 1\n" and "floating" in done.stderr


def test_bad_input_gives_no_partial_answer(tmp_path):
    saved(tmp_path / "in.txt", "2\n1 2 1\n1 1\n1 2 1\n1 \x1b\n")
    done = gridsiege("solve", "bricks", "in.txt", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert "in.txt, line 5" in done.stderr and "\x1b" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solve", "required"),
        ("solve chess", "is no problem"),
        ("solve castle missing", "no such file"),
        ("solve castle --jobs 0", "from 1 to"),
        ("solve castle --time-limit nan", "expected seconds"),
        ("solve bricks --archers 2", "--archers is for castle"),
        ("solve castle --archers 5", "5 archers do not fit"),
        ("solve chef --moves", "--moves does not apply"),
        ("mistakes chef greedy", "is not one of"),
    ],
)
def test_bad_usage(arguments, cause):
    done = gridsiege(*arguments.split(), stdin=CASTLE)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


@pytest.mark.parametrize(
    ("file", "game", "status", "said"),
    [
        ("remarks.txt", "bricks", 0, "#1 3"),
        ("T5_remark_one_case.txt", "bricks", 2, "T is 5, but the input ends after 1"),
        ("cut_short_remark.txt", "bricks", 2, "T is 5, but the input ends after 2"),
        ("T1_blocks.txt", "bricks", 2, "a second input begins here"),
        ("two_samples.txt", "castle", 2, "a second input begins here"),
    ],
)
def test_pasted_input(file, game, status, said):
    done = gridsiege("solve", game, FAULTS / "pastes" / file)
    assert done.returncode == status and said in done.stdout + done.stderr


def test_an_expected_output_that_is_not_the_answer_gets_a_warning():
    assert "is 5, but the answer is 6" in gridsiege("solve", "castle", stdin=CASTLE + "5").stderr
    assert "but the answer" not in gridsiege("solve", "castle", stdin=CASTLE + "6").stderr


def test_validate_holds_an_input_to_the_judges_limits():
    assert gridsiege("validate", "캐슬 디펜스", stdin=CASTLE).returncode == 0
    done = gridsiege("validate", "castle", "-", stdin=CASTLE.replace("3 4 3", "3 4 11"))
    assert done.returncode == 2 and "line 1: D is 11" in done.stderr


def test_a_plain_problem_and_the_list():
    done = gridsiege("solve", "17070", "--json", stdin="3\n0 0 0\n0 0 0\n0 0 0\n")
    assert json.loads(done.stdout)["cases"] == [{"answer": 1, "moves": [], "optimal": True}]
    listed = json.loads(gridsiege("problems", "--json").stdout)["problems"]
    assert len(listed) == 75 and listed[0]["title"] == {"ko": "벽돌 깨기", "en": "Brick Breaking"}


@needs_posix("preexec_fn")
def test_closed_standard_output_is_one_line():
    done = subprocess.run(
        [*COMMAND, "solve", "castle"],
        input=CASTLE,
        stderr=subprocess.PIPE,
        text=True,
        env=ENVIRONMENT,
        preexec_fn=lambda: os.close(1),
    )
    assert (done.returncode, done.stderr) == (2, "error: standard output is closed\n")


@pytest.mark.parametrize("method", ["fast", "plain"])
def test_time_limit_gives_an_unproven_answer(method):
    done = gridsiege(
        "solve", "bricks", "--json", "--time-limit", "0.2", "--method", method, stdin=hard_bricks()
    )
    (case,) = json.loads(done.stdout)["cases"]
    assert (done.returncode, case["optimal"], len(case["moves"])) == (4, False, 64)
    assert "not proven" in done.stderr


@needs_posix("openpty")
def test_ctrl_c_gives_the_best_so_far(tmp_path):
    terminal, theirs = os.openpty()
    command = [*COMMAND, "solve", "bricks", saved(tmp_path / "hard", hard_bricks())]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=theirs, env=ENVIRONMENT
    ) as process:
        read_until(terminal, b"best so far")
        process.send_signal(signal.SIGINT)
        assert process.stdout.read().startswith(b"#1 ")
    assert process.returncode == 130


@needs_posix("openpty")
def test_a_paste_is_answered_without_end_of_file():
    terminal, theirs = os.openpty()
    streams = {"stdin": theirs, "stdout": subprocess.PIPE, "stderr": theirs}
    with subprocess.Popen([*COMMAND, "solve", "castle"], env=ENVIRONMENT, **streams) as process:
        read_until(terminal, b"Waiting for input")
        os.write(terminal, CASTLE.encode())
        assert process.stdout.read() == b"6\n"
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "stdin", "status"),
    [
        (["solve", "castle"], CASTLE, 0),
        (["solve", "bricks", "--time-limit", "0.1"], hard_bricks(), 4),
        (["check", "castle", ROOT / "examples" / "my_castle.py", "--no-spoilers"], "", 1),
    ],
    ids=["solved", "unproven", "wrong"],
)
def test_a_closed_pipe_keeps_the_exit_status(arguments, stdin, status):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, *arguments], env=ENVIRONMENT, **pipes) as process:
        process.stdout.close()
        process.stdin.write(stdin.encode())
        process.stdin.close()
        assert b"rror" not in process.stderr.read()
    assert process.returncode == status


def test_solve_loads_nothing_that_it_does_not_need():
    code = "import sys; from gridsiege.cli import main; main(); print(*sys.modules)"
    loaded = set(
        subprocess.check_output(
            [sys.executable, "-c", code, "solve", "castle"], input=CASTLE, text=True
        ).split()
    )
    assert "gridsiege.problems.castle.engine.fast" in loaded
    assert not loaded & {
        "jinja2",
        "psutil",
        "rich",
        "subprocess",
        "tree_sitter",
        "gridsiege.problems.bricks",
        "gridsiege.problems.swea",
        "gridsiege.problems.swea.chef",
        "gridsiege.check",
    }
