"""`gridsiege start`, and what `check` makes of the files that it writes."""

import codecs
import json
import os
from pathlib import Path

import pytest
from starters.probe import EVERY, USERS
from support import NEEDS, SHARED, gridsiege, needs_java, needs_posix, needs_shared, saved

from gridsiege import problems
from gridsiege.base import files, language
from gridsiege.base.errors import InputError
from gridsiege.course.files import Entry
from gridsiege.course.hints import Hints
from gridsiege.programs.source import Source
from gridsiege.spec import Int, Judge, Line, Problem, Row
from gridsiege.spec.derived import answer_of
from gridsiege.spec.sampling import extremes
from gridsiege.starters import WRITERS, starter, starter_file
from gridsiege.starters.answers import AnswerForm, Layout, answer_form
from gridsiege.starters.kinds import Kind

OURS = problems.everything()
CASTLE = problems.load("castle")
SUFFIXES = {"java": ".java", "cpp": ".cpp", "python": ".py"}
each_language = pytest.mark.parametrize(
    "name", [pytest.param(name, marks=NEEDS[suffix]) for name, suffix in SUFFIXES.items()]
)


@pytest.fixture
def in_korean():
    language.use("ko")
    yield
    language.use("en")


def results(*arguments, cwd):
    report = json.loads(gridsiege("check", *arguments, "--json", cwd=cwd).stdout)
    return report["results"]


def assert_only_unsolved(result, problem):
    assert (result["problem"], result["verdict"]) == (problem, "wrong-answer")
    assert not result["warnings"]


@pytest.mark.parametrize(
    "problem, file",
    [
        pytest.param("microbes", "내 풀이 1.java", marks=needs_java),
        ("dice-roll", "a.py"),
    ],
)
def test_check_tells_the_problem_and_misses_only_the_solution(problem, file, tmp_path, short_list):
    done = gridsiege("start", problem, file, cwd=tmp_path)
    quoted = f'"{file}"' if " " in file else file
    assert done.returncode == 0 and done.stderr.endswith(f"gridsiege check {problem} {quoted}\n")
    assert os.listdir(tmp_path) == [file]
    (result,) = results(file, cwd=tmp_path)
    assert_only_unsolved(result, problem)


@pytest.mark.thorough
@each_language
def test_check_does_so_for_every_problem(name, tmp_path, short_list, in_korean):
    wanted = {}
    for number, problem in enumerate(OURS):
        file = Path(f"s{number}", starter(problem, name).name)
        wanted[saved(tmp_path / file, starter(problem, name).text).parent.name] = problem.name
    for result in results(".", cwd=tmp_path):
        assert_only_unsolved(result, wanted.pop(Path(result["file"]).parent.name))
    assert not wanted


@pytest.mark.parametrize("code", language.LANGUAGES)
def test_the_first_line_is_a_firm_hint(code, in_korean):
    language.use(code)
    ours = Hints(OURS)
    for problem in EVERY:
        hints = Hints([problem, *OURS]) if problem.file else ours
        for name in WRITERS:
            file, text = starter(problem, name)
            hint = hints.of(Entry(Path(file), file, (file,), True), Source(file, name, text))
            assert hint and hint.is_firm and hint.problems == [problem], (problem.name, name)


def test_names_are_those_that_the_judge_wants():
    bricks = problems.load("bricks")
    assert [starter(one, "java").name for one in (CASTLE, bricks)] == ["Main.java", "Solution.java"]
    assert b"\npublic class Solution {" in starter_file(bricks, "java", "Solution")
    assert b"\nclass Solution {" in starter_file(bricks, "java", "Main")


def test_korean_comments_survive_an_editor_that_saves_in_cp949(in_korean):
    assert starter(CASTLE, "java").text.startswith("// BOJ 17135 캐슬 디펜스\n")
    for problem in OURS:
        text = starter(problem, "java").text
        assert text.encode("cp949").decode("cp949") == text


def test_a_file_for_windows_reads_alike_under_any_code_page(in_korean):
    assert all(starter_file(one, "java", "Main", for_windows=True).isascii() for one in EVERY)
    for name, mark in ("cpp", codecs.BOM_UTF8), ("python", b""):
        text = starter(CASTLE, name).text.encode()
        assert starter_file(CASTLE, name, "a", for_windows=True) == mark + text
    for name in WRITERS:
        text = starter(CASTLE, name).text.encode()
        assert starter_file(CASTLE, name, "Main", for_windows=False) == text


@pytest.mark.parametrize(
    "problem, file, cause",
    [
        ("castle", "Main.java", "Main.java: exists already"),
        ("castle", "folder.py", "folder.py: exists already"),
        ("castle", "main.c", "ends in .java, .cpp or .py"),
        ("castle", "Main", "ends in .java, .cpp or .py"),
        ("castle", "mine.problem.py", "would be taken for a problem"),
        ("castle", "nowhere/a.py", "nowhere: there is no such folder"),
        ("castle", "Main.java/a.py", "Main.java: there is no such folder"),
        ("largest", "a.py", "largest: a problem folder does not declare its format"),
        ("a.py", "castle", "is no problem"),
    ],
)
def test_a_refusal_changes_nothing(problem, file, cause, tmp_path):
    mine = saved(tmp_path / "Main.java", "mine")
    (tmp_path / "folder.py").mkdir()
    for role in "correct", "generator", "validator":
        saved(tmp_path / "largest" / f"{role}.py", "print(1)")
    before = sorted(tmp_path.rglob("*"))
    done = gridsiege("start", problem, file, cwd=tmp_path)
    assert done.returncode == 2 and cause in done.stderr
    assert sorted(tmp_path.rglob("*")) == before and mine.read_text() == "mine"


@needs_posix("link that anyone may make")
def test_a_link_to_nothing_is_not_followed(tmp_path):
    (tmp_path / "a.py").symlink_to("b.py")
    with pytest.raises(InputError, match="exists already"):
        files.write_new(tmp_path / "a.py", "text")
    assert os.listdir(tmp_path) == ["a.py"]


def test_a_full_disk_leaves_no_file(tmp_path, monkeypatch):
    def write_half(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(InputError, match="No space left"):
        files.write_new(tmp_path / "a.py", "text")
    assert not os.listdir(tmp_path)


def problem_with(length, answer=0):
    class Made(Problem):
        name, judge = "made", Judge()
        format = Line(n=Int(1, 3)), Row("row", length, Int(0, 9))

        def solve(self, case):
            return answer

    return Made()


def test_a_length_that_only_python_can_say_is_refused_elsewhere():
    problem = problem_with("(1, 2, 4, 8)[n]")
    assert "row = list(map(int, input().split()))" in starter(problem, "python").text
    for name in "java", "cpp":
        with pytest.raises(
            InputError, match=r"“\(1, 2, 4, 8\)\[n\]” can only be written in Python"
        ):
            starter(problem, name)


@pytest.mark.parametrize(
    "answer, kind, layout",
    [
        (-(2**31), Kind.INT, Layout.SINGLE),
        (2**31, Kind.LONG, Layout.SINGLE),
        (2**63, Kind.HUGE, Layout.SINGLE),
        ("007", Kind.WORD, Layout.SINGLE),
        ([1, 2], Kind.INT, Layout.ONE_LINE),
        ("", Kind.INT, Layout.ONE_LINE),
        ("1\n2", Kind.INT, Layout.LINES),
        ("1 2\n3", Kind.WORD, Layout.LINES),
    ],
)
def test_the_form_of_an_answer(answer, kind, layout):
    assert answer_form(problem_with(1, answer)) == AnswerForm(kind, layout)


def test_a_users_small_answers_may_be_large_elsewhere():
    assert all(answer_form(one).kind is not Kind.INT for one in USERS)


def assert_ints_hold(problem, output):
    if answer_form(problem).kind is Kind.INT:
        assert all(-(2**31) <= int(one) < 2**31 for one in output.split() if one[0] != "#")


@needs_shared
def test_an_int_holds_the_published_answers():
    for problem in OURS:
        for file in (SHARED / "samples" / str(problem.judge.number)).glob("*.ans"):
            assert_ints_hold(problem, file.read_text())


@pytest.mark.thorough
@pytest.mark.parametrize("problem", OURS, ids=lambda problem: problem.name)
def test_an_int_holds_the_answers_at_the_limits(problem):
    for case in extremes(problem).values():
        assert_ints_hold(problem, answer_of(problem, case))
