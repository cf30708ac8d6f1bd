"""A problem that is a folder of programs."""

import json
import re
from random import Random

import pytest
from scripted_server import ScriptedServer, giving
from support import ENFORCED, gridsiege, needs_confined, needs_cpp, needs_java, saved

from gridsiege import problems
from gridsiege.base.errors import ProblemError
from gridsiege.check import folder_inputs
from gridsiege.check.any_problem import list_of
from gridsiege.check.input_list import Block
from gridsiege.course.sorting import Selection
from gridsiege.problems.own.folder import programs
from gridsiege.problems.own.folder.comparing import is_same
from gridsiege.programs.supervisor import Supervisor
from gridsiege.reports import program as report
from gridsiege.reports import terminal
from gridsiege.service.request import Request
from gridsiege.service.run import check

READ = "input()\nvalues = [int(word) for word in input().split()]\n"
LARGEST = READ + "print(max(values))\n"
SKIPS_THE_FIRST = READ + (
    "best = 0\nfor i in range(1, len(values)):\n    best = max(best, values[i])\nprint(best)\n"
)
GENERATOR = """import sys
seed = int(sys.argv[1])
values = [1 + seed // 7**place % 90 for place in range(3 + seed % 4)]
print(len(values))
print(*values)
"""
VALIDATOR = """count = int(input())
values = [int(word) for word in input().split(" ")]
assert len(values) == count and 1 <= min(values) and max(values) <= 99, "bad values"
assert not open(0).read()
"""
PLACE_OF_LARGEST = READ + "print(values.index(max(values)))\n"
CHECKER = """import sys
given, output, _answer = (open(path).read().split() for path in sys.argv[1:4])
values = [int(word) for word in given[1:]]
if values[int(output[0])] != max(values):
    sys.exit("not the largest")
"""
USUAL = {"correct.py": LARGEST, "generator.py": GENERATOR, "validator.py": VALIDATOR}
FIXED = {"generator.py": None, "1.in": "4\n50 7 9 8\n"}


@pytest.fixture(autouse=True)
def few_inputs(monkeypatch):
    for name, runs in ("_FIRST_BLOCK", 4), ("_LATER_BLOCK", 0), ("_SAMPLE", 2):
        monkeypatch.setattr(folder_inputs, name, (runs, 10))


@pytest.fixture
def folder(tmp_path):
    def make(changes=None, name="largest"):
        for file, text in (USUAL | (changes or {})).items():
            if text is not None:
                saved(tmp_path / name / file, text)
        return tmp_path / name

    return make


def results(folder, *sources, **options):
    paths = [str(saved(folder.parent / f"s{n}.py", text)) for n, text in enumerate(sources)]
    options = {"fix_seconds": 0, "is_unconfined": "writes" not in ENFORCED} | options
    request = Request(paths, Selection(problems.find(str(folder))), **options)
    return check(request, emit=lambda _event: None, cancel=bool).results


def told(result):
    return " ".join(terminal.render(report.report(result), None).plain.split())


def test_a_failure_is_shrunk_and_set_beside_one_that_passes(folder):
    right, wrong = results(folder(), LARGEST, SKIPS_THE_FIRST, wants_details=True)
    assert right.verdict == "no-counterexample"
    assert (wrong.failure.question.text, wrong.failure.question.expected) == ("1\n1\n", "1\n")
    assert wrong.nearest.text == "2\n1 1\n"


def test_with_no_validator_only_inputs_as_given_are_used(folder):
    (result,) = results(folder(FIXED | {"validator.py": None}), SKIPS_THE_FIRST)
    assert (result.failure.question.text, result.cases_run) == (FIXED["1.in"], 1)
    assert "no validator, so this input could not be shrunk" in told(result)


def test_a_checker_decides(folder):
    files = {"correct.py": PLACE_OF_LARGEST, "checker.py": CHECKER, "1.in": "4\n5 9 9 8\n"}
    last = READ + "print(max(range(len(values)), key=lambda i: (values[i], i)))\n"
    other, wrong = results(folder(FIXED | files), last, READ + "print(0)\n")
    assert (other.verdict, wrong.verdict) == ("no-counterexample", "wrong-answer")
    assert wrong.failure.question.text == "2\n1 2\n"
    assert "One right output 1 Actual output 0 The checker says not the largest" in told(wrong)


def test_a_smaller_input_is_not_used_if_the_right_programs_differ_on_it(folder):
    rival = READ + "print(max(values) if len(values) > 2 else sum(values) + 1)\n"
    (result,) = results(folder(FIXED | {"correct_2.py": rival}), SKIPS_THE_FIRST, spoilers=False)
    assert result.failure.question.text == "3\n2 1 1\n"


@pytest.mark.parametrize(
    ("changes", "file", "message"),
    [
        ({"generator.py": "1 / 0"}, "generator.py", r"“generator.py \d+”, it crashes \(ZeroDiv"),
        ({"generator.py": "while True: pass"}, "generator.py", "has not ended after"),
        ({"generator.py": "print('1\\n0')"}, "generator.py", "validator.py refuses.*bad values"),
        (FIXED | {"1.in": "2\n1\n"}, "1.in", "“2 / 1” .1.in. is not valid"),
        (FIXED | {"1.ans": "49\n"}, "correct.py", "prints “50”, but 1.ans has “49”"),
        (FIXED | {"correct_2.py": "print(3)"}, "correct_2.py", "“3”, but correct.py has “50”"),
        (FIXED | {"correct.py": READ + "values[9]"}, "correct.py", "line 3: .*IndexError"),
        (FIXED | {"correct.py": "print(50); exit(3)"}, "correct.py", r"crashes \(exit status 3\)"),
        (FIXED | {"correct.py": "def"}, "correct.py", "does not build"),
        (FIXED | {"checker.py": "exit(1)"}, "checker.py", "rejects the output of correct.py"),
        (FIXED | {"checker.py": "exit(3)"}, "checker.py", "fails on the output"),
        (FIXED | {"checker.py": "1 / 0"}, "checker.py", "fails on the output.*ZeroDivisionError"),
        ({"generator.py": None}, "", "it has no inputs"),
        ({"correct.py": None}, "", "it has no right program"),
        ({"correct.py": None, "correct.rs": ""}, "correct.rs", "only C, C.., Java and Python"),
        ({"validator_2.py": ""}, "validator_2.py", "the same job as validator.py"),
        ({"interactor.cpp": ""}, "interactor.cpp", "interactive"),
        ({"metadata.yaml": "title: a\nb: [\n"}, "metadata.yaml", "line 3: this is not valid YAML"),
        ({"metadata.yaml": "timeLimitMs: 2 s"}, "metadata.yaml", "“timeLimitMs” must be a number"),
        ({"metadata.yaml": "isSpecialJudge: true"}, "metadata.yaml", "has no checker"),
        pytest.param(
            {"generator.py": None, "generator.c": '#include "testlib.h"\n'},
            "generator.c",
            "it needs testlib.h",
            marks=needs_cpp,
        ),
    ],
)
def test_a_fault_of_the_folder_is_no_verdict(folder, monkeypatch, changes, file, message):
    if "while" in (changes.get("generator.py") or ""):
        monkeypatch.setattr(programs, "PATIENCE_SECONDS", 0.2)
        changes = changes | {"metadata.yaml": "timeLimitMs: 100"}
    with pytest.raises(ProblemError) as caught:
        results(path := folder(changes), SKIPS_THE_FIRST)
    assert caught.value.file == str(path / file)
    assert re.search(message, str(caught.value))


@needs_confined("writes")
def test_its_programs_are_confined_unless_the_user_says_otherwise(folder, tmp_path):
    target = tmp_path / "written"
    path = folder(FIXED | {"correct.py": f"open({str(target)!r}, 'w')\n{LARGEST}"})
    with pytest.raises(ProblemError, match="PermissionError"):
        results(path, LARGEST)
    assert not target.exists()
    assert results(path, LARGEST, is_unconfined=True)[0].verdict == "no-counterexample"


def test_what_can_be_done_without_is_left_out_with_a_note(folder):
    files = {"correct.rs": "", "singlegen.py": "print('1' * 9_000_000)"}
    for _check in "first", "from the cache":
        (result,) = results(folder(FIXED | files), LARGEST)
        assert result.verdict == "no-counterexample"
        assert [re.search(r"\w+\.\w+", note)[0] for note in result.notes] == [*files]


def test_the_list_follows_from_the_seed_and_the_files(folder, monkeypatch, tmp_path):
    def texts(seed, changes=None):
        with Supervisor() as supervisor:
            problems.run_under(supervisor, problem := problems.find(str(folder(changes))))
            questions = list_of(problem, seed).cases(Block("small", 0))
        return [one.text for one in questions], questions[0].is_from_disk

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    first, was_kept = texts(1)
    assert not was_kept and first == sorted(first, key=len)
    assert texts(1) == (first, True)
    assert texts(1, {"correct.py": LARGEST + "# edited\n"}) == (first, False)
    assert texts(2)[0] != first


def test_the_title_and_the_judge_come_from_the_metadata_and_the_place(folder):
    plain = problems.find(str(folder()))
    assert (plain.name, plain.title, plain.judge.label) == ("largest", "largest", "")
    assert problems.find(str(folder(name="boj/2562"))).judge.label == "BOJ 2562"
    said = "title: 최댓값\nexternalLink: https://www.acmicpc.net/problem/77\ntimeLimitMs: 500\n"
    told = problems.find(str(folder({"metadata.yaml": said})))
    assert (told.title, told.judge.label) == ("최댓값", "BOJ 77")
    assert told.judge.seconds_for("java") == 2


def test_a_students_folder_is_no_problem_folder(folder, tmp_path):
    for name in "correct.py", "correct2.py", "1.in":
        saved(tmp_path / "kim" / name, "")
    assert not problems.is_own(str(tmp_path / "kim"))
    assert problems.is_own(str(folder()))


def test_a_folder_among_the_submissions_is_nobodys_work(folder, tmp_path):
    problem = problems.find(str(folder(FIXED)))
    saved(tmp_path / "kim" / "largest.py", LARGEST)
    selection, is_unconfined = Selection(added=(problem,)), "writes" not in ENFORCED
    request = Request([str(tmp_path)], selection, is_unconfined=is_unconfined)
    found = check(request, emit=lambda _event: None, cancel=bool)
    assert [one.verdict for one in found.results] == ["no-counterexample"]
    assert (len(found.people), found.skipped) == (1, ())


@pytest.mark.parametrize(
    ("answer", "output", "is_exact", "is_right"),
    [
        ("1 2\n3", "1\n2 3 \n", True, True),
        ("0.333333333", "0.333333", False, True),
        ("0.33", "0.3333333", False, True),
        ("2.0", "2", False, True),
        ("0.33", "0.34", False, False),
        ("0.5", "0.54", False, False),
        ("0.50", "0.5", True, False),
        ("10000000", "10000001", False, False),
        ("0.5", "nan", False, False),
    ],
)
def test_without_a_checker_words_are_compared(answer, output, is_exact, is_right):
    assert is_same(answer, output, is_exact) == is_right


def test_the_other_commands_take_a_folder(folder, tmp_path):
    path = folder(FIXED | {"description.md": "Print the largest.", "2.in": "1\r\n3 \r\n\r\n"})
    assert gridsiege("solve", path, stdin="2\n4 6").stdout == "6\n"
    refused = gridsiege("validate", path, stdin="2\n4 0\n")
    assert refused.returncode == 2 and "bad values" in refused.stderr
    assert "Print the largest." in gridsiege("rules", path).stdout
    assert "no steps to replay" in gridsiege("replay", path).stderr
    assert gridsiege("generate", path, "--out", tmp_path / "tests").returncode == 0
    written = {one.name: one.read_text() for one in (tmp_path / "tests").glob("*.*")}
    assert written == {
        "01-2.in": "1\n3\n", "01-2.out": "3\n", "02-1.in": FIXED["1.in"], "02-1.out": "50\n",
    }  # fmt: skip


def test_the_command_tries_own_inputs_and_finds_a_fix(folder, tmp_path):
    path = folder({"generator.py": None, "1.in": "2\n1 2\n", "2.in": "3\n4 9 5\n"})
    saved(tmp_path / "mine" / "good.in", "2\n8 3\n")
    saved(tmp_path / "mine" / "bad.in", "2\n0 3\n")
    source, page = saved(tmp_path / "main.py", SKIPS_THE_FIRST), tmp_path / "report.html"
    options = "--case", tmp_path / "mine", "--fix-budget", 60, "--json", "--html", page
    done = gridsiege("check", path, source, *options)
    (result,) = json.loads(done.stdout)["results"]
    assert "bad.in: not tried" in done.stderr and "good.in: it fails" in page.read_text("utf-8")
    assert (result["problem"], result["fix"]["lines"]) == ("largest", [4])


@pytest.mark.thorough
def test_a_models_fix_is_held_to_the_folder(folder, tmp_path):
    source = saved(tmp_path / "main.py", SKIPS_THE_FIRST)
    replies = giving(READ + "print(values[0])\n"), giving(LARGEST)
    with ScriptedServer(*replies) as server:
        arguments = "check", folder(FIXED), source, "--model", "any", "--json"
        done = gridsiege(*arguments, OPENAI_BASE_URL=server.url)
    assert json.loads(done.stdout)["results"][0]["fix"]["by"] == "model"
    assert len(server.requests) == 2 and "## Rules" not in server.said(0)


@needs_cpp
def test_a_header_is_found_above_the_folder(folder, tmp_path):
    saved(tmp_path / "third_party" / "testlib" / "testlib.h", "#include <stdio.h>\n")
    generator = '#include "testlib.h"\nint main(int n, char** a) { printf("1\\n%c\\n", a[1][0]); }'
    path = folder({"generator.py": None, "generator.cpp": generator}, "boj/1")
    with Supervisor() as supervisor:
        problems.run_under(supervisor, problem := problems.find(str(path)))
        solved = problem.folder.generated(Random(0))
    assert solved.text == f"1\n{solved.answer}\n"


@needs_java
@pytest.mark.thorough
def test_programs_may_be_in_java(folder):
    def java(body):
        return f"public class A {{ public static void main(String[] a) {{ {body} }} }}"

    files = {
        "generator.py": None,
        "generator.java": java('System.out.println("2\\n1 " + a[0].length());'),
        "checker.java": java("System.exit(a.length == 3 ? 0 : 3);"),
    }
    (result,) = results(folder(files), "print(0)")
    assert result.verdict == "no-counterexample" and result.cases_run
