"""A user's own problem file."""

import re
from random import Random

import pytest
from ponds import EIGHT_WAYS, documented_ponds
from support import ROOT, check, gridsiege, needs_java, saved

from gridsiege import problems
from gridsiege.base.errors import ProblemError
from gridsiege.problems.own import file as own
from gridsiege.problems.own import guarded
from gridsiege.spec import Size
from gridsiege.spec.derived import answer_of
from gridsiege.spec.reading import written_cases
from gridsiege.spec.sampling import random_case

STORED = ROOT / "tests" / "stored" / "picnic.problem.py"
HEAD = """from gridsiege.spec import *
class Mine(Problem):
    judge = Judge()
    format = Line(a=Int(1, 50), b=Int(1, 50))
"""
REFERENCE = """import java.util.*;
public class Answer { public static void main(String[] x) {
    Scanner in = new Scanner(System.in);
    int a = in.nextInt(), b = in.nextInt();
    System.out.println((a >= b ? "FIRST " : "SECOND ") + Math.max(a, b));
}}"""


def test_a_stored_file_still_works(tmp_path):
    given = "1\n2 1 sad\n1 2\na\nT\nbb 1\nab 1\n1 2\n1 1\n"
    assert gridsiege("solve", STORED, stdin=given).stdout == "#1 3 1 ab\n"
    assert "One tree." in gridsiege("replay", STORED, stdin=given).stdout
    assert "first name in the alphabet" in gridsiege("rules", STORED).stdout
    assert gridsiege("validate", STORED, stdin=given.replace("1 2\na", "2 1\na")).returncode == 2
    assert gridsiege("generate", STORED, "--out", tmp_path).returncode == 0
    assert len(list(tmp_path.glob("*.in"))) > 5


def test_a_new_problem_gets_a_fix_and_is_never_overwritten(tmp_path):
    assert [gridsiege("new", "sums", cwd=tmp_path).returncode for _twice in "12"] == [0, 2]
    text = (
        "n, k = map(int, input().split())\na = list(map(int, input().split()))\n"
        "print(max(sum(a[i : i + k]) for i in range(max(1, n - k))))\n"
    )
    result = check(tmp_path / "sums.problem.py", saved(tmp_path / "a.py", text), "--fix-budget", 99)
    assert (result["problem"], result["fix"]["lines"]) == ("sums", [3])


@needs_java
def test_a_java_reference_with_an_answer_in_words(tmp_path):
    saved(tmp_path / "Answer.java", REFERENCE)
    file = saved(tmp_path / "a.problem.py", HEAD + "    reference = 'Answer.java'")
    text = "a, b = map(int, input().split())\nprint('FIRST' if a > b else 'SECOND', max(a, b))"
    found = check(file, saved(tmp_path / "a.py", text))["counterexample"]
    assert found["expected"].startswith("FIRST ") and found["got"].startswith("SECOND ")


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("    def solve(self, case)\n", "a.problem.py, line 5: SyntaxError"),
        ("    def solve(self, case):\n        return 1 // 0", "a.problem.py, line 6: solve()"),
        ("    def solve(self, case):\n        return case.a > 1", "expected a whole number"),
        ("    pass", "either a solve() or a reference"),
        (
            "    solve = lambda self, case: 1\n    broken_promise = lambda self, case: 'never'",
            "a.problem.py: too few random cases",
        ),
        ("    reference = 'crash.py'", "crash.py, line 1: on “"),
        ("    reference = 'missing.py'", "the reference cannot be built"),
    ],
    ids=["syntax", "raises", "no answer", "no solve", "promise", "reference", "no reference"],
)
def test_its_fault_is_never_a_students(tmp_path, body, said):
    saved(tmp_path / "crash.py", "1 // 0")
    file = saved(tmp_path / "a.problem.py", HEAD + body)
    done = gridsiege("check", file, saved(tmp_path / "a.py", "print(1)"))
    assert (done.returncode, done.stdout) == (2, "") and said in done.stderr


def loaded(tmp_path, text):
    return own.load_file(str(saved(tmp_path / "a.problem.py", text)))


def quickly_timed(tmp_path, monkeypatch, statement):
    monkeypatch.setattr(guarded, "_LEAST_PATIENCE_SECONDS", 0.3)
    body = f"    def solve(self, case):\n        {statement}\n        return 1\nimport time"
    return loaded(tmp_path, HEAD.replace("Judge()", "Judge(0.1)") + body)


def test_a_solve_that_gets_a_small_share_of_a_core_is_timed_by_its_cpu(tmp_path, monkeypatch):
    """Its pauses stand for a busy machine: together they are twice the limit."""
    work = "for _ in range(12): sum(range(200_000)), time.sleep(0.05)"
    problem = quickly_timed(tmp_path, monkeypatch, work)
    assert problem.solve(*written_cases(problem, "1 2")) == 1


@pytest.mark.parametrize(
    "statement", ["time.sleep(99)", "while time.thread_time() < 0.8: pass"], ids=["waits", "works"]
)
def test_a_solve_that_does_not_end_in_time(tmp_path, monkeypatch, statement):
    problem = quickly_timed(tmp_path, monkeypatch, statement)
    with pytest.raises(ProblemError, match="line 6: .* has not ended"):
        problem.solve(*written_cases(problem, "1 2"))


PERMUTATION = """from gridsiege.spec import *
class Mine(Problem):
    judge = Judge()
    format = Line(count=Int(1, 100)), Row("numbers", "count", Int(1, 100))
    def solve(self, case):
        return case.numbers[0]
    def broken_promise(self, case):
        if sorted(case.numbers) != list(range(1, case.count + 1)):
            return "it is no permutation"
"""


def test_a_promise_that_most_noise_breaks_is_an_error_until_it_is_mended(tmp_path):
    with pytest.raises(ProblemError, match="too few .* it is no permutation.* mended"):
        random_case(loaded(tmp_path, PERMUTATION), Random(1), Size.TINY)
    page = (ROOT / "docs" / "problem-files.md").read_text("utf-8")
    mended = re.sub(r"(?m)^", "    ", re.search(r"def mended.*?(?=```)", page, re.S)[0])
    assert random_case(loaded(tmp_path, PERMUTATION + mended), Random(1), Size.HEAVY).count > 50


@pytest.mark.parametrize("kept", ["case.a == case.b or case.a == 1", "case.a > 7"])
def test_few_inputs_or_no_small_ones_are_no_error(tmp_path, kept):
    body = "    solve = lambda self, case: 1\n"
    body += f"    broken_promise = lambda self, case: None if {kept} else 'no'"
    problem = loaded(tmp_path, HEAD + body)
    assert not problem.broken_promise(random_case(problem, Random(1), Size.TINY))


def test_names_that_are_not_public_are_the_authors_own(tmp_path):
    body = "    planner = catalogue = file = 3\n    solve = lambda self, case: self.catalogue"
    problem = loaded(tmp_path, HEAD + body)
    assert answer_of(problem, *written_cases(problem, "1 2")) == "3"
    assert problem.planner is problem.catalogue is None


def test_source_files_cover_the_code_behind_the_answers(tmp_path):
    files = problems.source_files(loaded(tmp_path, HEAD + "    reference = 'answer.py'"))
    assert {tmp_path / "a.problem.py", tmp_path / "answer.py"} < set(files)
    names = {file.name for file in problems.source_files(problems.load("castle"))}
    assert {"problem.py", "rules.py", "fast.py", "sampling.py", "table.py"} < names


def test_the_documented_example_explains_a_class(tmp_path):
    file, kim = documented_ponds(tmp_path), saved(tmp_path / "kim.py", EIGHT_WAYS)
    result = check(file, kim)
    assert (result["mistakes"], result["situation"]["id"]) == (["joins-corners"], "corners-touch")
    assert result["counterexample"]["input"].startswith("2 2\n")
    table = gridsiege("check", file, kim, saved(tmp_path / "lee.py", EIGHT_WAYS)).stdout
    assert re.search(r"joins-corners\] +2 ", table.partition("teach again")[2])
    assert re.search(r"touch at a corner +2 +\S*kim.py, \S*lee.py", table)
    listed = gridsiege("generate", file, "--out", tmp_path / "tests").stdout
    assert re.search(r"joins-corners +1", listed) and re.search(r"corners-touch +1", listed)
    assert "With the mistake: 1" in gridsiege("replay", file, "--mistake", "joins-corners").stdout


def test_the_korean_page_has_the_same_example(tmp_path):
    file = documented_ponds(tmp_path, "problem-files.ko.md")
    assert gridsiege("solve", file, stdin="2 2\n1 0\n0 1\n").stdout == "2\n"


@pytest.mark.usefixtures("short_list")
def test_an_answer_may_have_any_number_of_lines(tmp_path):
    body = "    solve = lambda self, case: in_lines(range(case.a, min(case.b, case.a + 3)))"
    file = saved(tmp_path / "a.problem.py", HEAD + body)
    assert [gridsiege("solve", file, stdin=one).stdout for one in ("1 3", "3 1")] == [
        "1\n2\n",
        "\n",
    ]
    text = "a, b = map(int, input().split())\nfor n in range(a, min(b, a + 3)): print(n)\n"
    assert check(file, saved(tmp_path / "a.py", text))["verdict"] == "no-counterexample"
    noisy = saved(tmp_path / "c.py", "print('debug')\n" + text)
    assert check(file, noisy, "--no-spoilers")["verdict"] == "presentation"
    one_more = saved(tmp_path / "b.py", text + "if a == b: print(a)")
    assert check(file, one_more, "--no-spoilers")["verdict"] == "wrong-answer"


@pytest.mark.parametrize(
    ("member", "said"),
    [
        ("situations = {'big': Situation('x', 'a', bool)}", "must be a list of Situation"),
        ("situations = [Situation('../x', 'a is big', bool)]", "where ID is a word"),
        ("situations = [Situation('x', 'a is big', True)]", "must be a list of Situation"),
        ("situations = [Situation('x', 'a', bool)] * 2", "have the ID x"),
        ("situations = [Situation('x', 'a', lambda c: 1 / 0)]", "ZeroDivisionError"),
        ("situations = [Situation('x', 'a', lambda c: (n for n in ()))]", "expected True or False"),
        ("mistakes = [Mistake('x', 'a', 'b', lambda c: c.a)]", "gave the right answer on every"),
        ("mistakes = [Mistake('x', 'a', 'b', lambda c: 0.5)]", "expected a whole number"),
        ("mistakes = [Mistake('x', 'a', 'b', lambda c: 0, '1 99')]", "is not valid"),
        ("mistakes = [Mistake('x', 'a', 'b', [])]", "must be a list of Mistake"),
    ],
)
def test_a_bad_declaration_is_a_fault_of_the_file(tmp_path, member, said):
    text = f"{HEAD}    solve = lambda self, case: case.a\n    {member}\n"
    done = gridsiege("generate", saved(tmp_path / "a.problem.py", text), "--out", tmp_path / "out")
    assert done.returncode == 2 and "a.problem.py" in done.stderr and said in done.stderr


@pytest.mark.parametrize("names", ["*", "Int, Judge, Line, Problem"])
def test_an_older_file_keeps_its_own_use_of_those_names(tmp_path, names):
    body = "    situations, mistakes = [3], 4\n    solve = lambda self, case: self.mistakes"
    problem = loaded(tmp_path, HEAD.replace("*", names) + body)
    assert answer_of(problem, *written_cases(problem, "1 2")) == "4"
    assert not problem.situations and not problem.catalogue
