"""Right programs that are easy to blame, and reports that are easy to get wrong."""

import pytest
from support import (
    FAULTS,
    ROOT,
    STUDENTS,
    check,
    each_file,
    gridsiege,
    needs_cpp,
    needs_cpu_time,
    needs_java,
    right_program,
    saved,
)

from gridsiege import problems
from gridsiege.check.corpus import Corpus

pytestmark = pytest.mark.usefixtures("short_list")
CLAIMS = FAULTS / "claims"
SLEEP = "import time; time.sleep(0.3)\n"


def report(game, file, *options):
    return gridsiege("check", game, file, *options).stdout


@each_file((FAULTS / "right").glob("*.*"))
def test_a_right_program_with_a_habit_passes(file):
    result = check("castle", file, "--budget", "0.2")
    assert result["verdict"] == "no-counterexample"
    assert ("submission" in result["warnings"]) == (file.stem == "reopens_stderr")  # and stdin


@pytest.mark.parametrize("is_whole", [False, pytest.param(True, marks=pytest.mark.thorough)])
@each_file((ROOT / "tests" / "odd").glob("*/*.*"))
def test_an_odd_right_program_passes(file, is_whole, monkeypatch):
    if is_whole:
        monkeypatch.undo()  # of the short list
    assert check(file.parent.name, file, "--budget", "0.1")["verdict"] == "no-counterexample"


@pytest.mark.parametrize(
    ("game", "file", "said"),
    [
        ("castle", "string_input.py", "holds an input as a string"),
        ("castle", "pathlib_input.py", "reads a fixed file"),
        ("castle", "pypy_only.py", "A stand-in was used"),
        ("castle", "post.md", "The code block from line"),
        ("castle", "notebook.ipynb", "Its code cells"),
        pytest.param("castle", "no_break_spaces.cpp", "special spaces", marks=needs_cpp),
        pytest.param("bricks", "two_files/swea/Solution.java", "Brick.java", marks=needs_java),
        pytest.param("bricks", "UnusedImport.java", "is never used", marks=needs_java),
    ],
)
def test_a_file_as_people_keep_it(game, file, said):
    done = gridsiege(
        "check", game, FAULTS / "files" / file, "--budget", "0.2", "--time-limit", "99"
    )
    assert done.returncode == 0 and said in done.stdout


@pytest.mark.thorough
def test_a_slow_start_changes_no_cause():
    assert check("castle", CLAIMS / "slow_start.py")["mistakes"] == ["shoots-behind-wall"]


def test_known_mistakes_are_tried_whatever_the_budget(tmp_path):
    text = (STUDENTS / "castle" / "one" / "wrong-turn-count.py").read_text("utf-8")
    program = saved(tmp_path / "a.py", SLEEP + text)
    assert check("castle", program, "--budget", ".01", "--no-spoilers")["verdict"] == "wrong-answer"


def test_a_failure_on_a_probe_is_reported(tmp_path):
    probe = Corpus(problems.load("castle")).probes[2].text
    text = (
        "import io, sys\ntext = sys.stdin.read()\nsys.stdin = io.StringIO(text)\n"
        f"if text == {probe!r}: sys.exit(print(-1))\n"
    )
    program = saved(tmp_path / "a.py", text + right_program("castle", ".py"))
    result = check("castle", program, "--budget", ".1", "--no-spoilers")
    assert result["counterexample"]["input"] == probe


@pytest.mark.parametrize(
    "arguments",
    [
        ("prints_77.py", "--case", CLAIMS / "empty.in"),
        pytest.param(("hangs_always.py", "--time-limit", ".3"), marks=pytest.mark.thorough),
    ],
    ids=["constant", "hangs"],
)
def test_the_empty_board_is_not_blamed_for_a_general_failure(arguments):
    done = gridsiege("check", "castle", CLAIMS / arguments[0], *arguments[1:], "--budget", "1")
    assert done.returncode == 1 and "only on an empty board" not in done.stdout


def test_cases_are_said_to_pass_alone_only_if_they_do():
    text = report("bricks", CLAIMS / "wrong_on_each_case.py", "--case", CLAIMS / "two_cases.in")
    assert "also fails alone" in text and "passes alone" not in text


def test_a_constant_answer_is_no_partial_fix():
    file = CLAIMS / "wrong_on_each_case.py"
    assert check("bricks", file, "--fix-budget", "5")["suspects"] in ([], [4])


def test_the_hunt_finds_a_slow_input(tmp_path):
    options = "--time-limit", ".5", "--out", tmp_path, "--no-spoilers"
    result = check("castle", CLAIMS / "too_slow.py", *options)
    assert result["verdict"] == "time-limit" and (tmp_path / "too_slow.in").exists()


@needs_cpu_time
@pytest.mark.thorough
def test_a_slow_confirming_run_is_no_time_limit(tmp_path):
    text = "import sys, time\nif 'once' in sys.orig_argv: time.sleep(2)\nprint(-1)"
    program = saved(tmp_path / "a.py", text)
    result = check("castle", program, "--time-limit", ".5", "--no-spoilers")
    assert result["verdict"] == "wrong-answer"


def test_endless_printing_suggests_a_loop_and_no_more():
    text = report("castle", CLAIMS / "prints_forever.py")
    assert "endless loop" in text and "It fails on" not in text


def test_another_format_shows_what_was_run():
    arguments = "castle", CLAIMS / "castle_with_T.py", "--budget", ".2", "--no-spoilers"
    text = report(*arguments)
    assert "The input in the format that it expects\n1\n" in text and "#t" not in text
    found = check(*arguments)["counterexample"]
    assert found["got"] != found["expected"]


def test_a_bare_number_lacks_its_tag(tmp_path):
    text = report("bricks", saved(tmp_path / "a.py", "print(1)"), "--no-spoilers")
    assert "“#t” is missing" in text and "more than the answer" not in text


@pytest.mark.parametrize(
    ("suffix", "old", "new", "said"),
    [
        (".py", "", "import sys\n", "import sys"),
        (".py", "", "match 1:\n    case 1: pass\n", "newer Python"),
        pytest.param(".java", "int tests", "var tests", "Java 8", marks=needs_java),
        pytest.param(
            ".cpp",
            "int main() {",
            "int main() { volatile char big[8000000]; for (auto& c : big) c = 1;",
            "stack of 1 MB",
            marks=needs_cpp,
        ),
    ],
    ids=["import", "match", "var", "stack"],
)
def test_what_the_judge_refuses_is_a_warning(tmp_path, suffix, old, new, said):
    (right,) = (ROOT / "tests" / "odd" / "pool-passes").glob(f"plain{suffix}")
    text = right.read_text("utf-8")
    assert old in text
    program = saved(tmp_path / f"Solution{suffix}", text.replace(old, new, 1))
    done = gridsiege("check", "pool-passes", program, "--budget", ".1")
    assert done.returncode == 0 and said in done.stdout.partition("would refuse")[2]
