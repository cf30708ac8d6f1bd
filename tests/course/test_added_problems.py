"""`check --problem`: a user's own problems beside ours."""

import json

import pytest
from ponds import EIGHT_WAYS, documented_ponds
from support import ROOT, gridsiege, saved, zipped

from gridsiege import problems
from gridsiege.course.sorting import Selection

pytestmark = pytest.mark.usefixtures("short_list")
WRONG_CASTLE = (ROOT / "examples" / "my_castle.py").read_text("utf-8")
SUM = """from gridsiege.spec import *
class Mine(Problem):
    judge = {judge}
    format = Line(a=Int(1, 50), b=Int(1, 50))
    solve = lambda self, case: case.a + case.b
"""


def sum_problem(path, judge="Judge()"):
    return saved(path, SUM.format(judge=judge))


def judged(*arguments):
    report = json.loads(gridsiege("check", *arguments, "--json", "--no-spoilers").stdout)
    return {(one["person"], one["problem"], one["verdict"]) for one in report["results"]}


@pytest.mark.parametrize("named", [(), ("castle",)])
def test_a_zip_is_graded_on_ours_and_on_the_users(tmp_path, named):
    files = {
        "kim/17135.py": WRONG_CASTLE,
        "kim/ponds.py": EIGHT_WAYS,
        "lee/20231_Ponds.py": "print('not even close')",
        "lee/b.py": "print(1)",
        "lee/캐슬 디펜스.py": "print(1)",
    }
    (tmp_path / "week.zip").write_bytes(zipped(files))
    added = documented_ponds(tmp_path), sum_problem(tmp_path / "b.problem.py")
    options = [word for path in added for word in ("--problem", path)]
    assert judged(*named, tmp_path / "week.zip", *options) == {
        *(("kim", problem, "wrong-answer") for problem in ("castle", "ponds")),
        *(("lee", problem, "wrong-answer") for problem in ("castle", "ponds", "b")),
    }


def test_a_named_file_with_no_hint_is_judged_on_the_only_one(tmp_path):
    program, ponds = saved(tmp_path / "Main.py", "print(7)"), documented_ponds(tmp_path)
    assert [one[1] for one in judged(program, "--problem", ponds, "--problem", ponds)] == ["ponds"]


@pytest.mark.parametrize(
    ("name", "judge"), [("castle", "Judge()"), ("mine", "BOJ(17135, seconds=1)")]
)
def test_one_of_the_users_takes_the_place_of_ours(tmp_path, name, judge):
    added = problems.find(str(sum_problem(tmp_path / f"{name}.problem.py", judge)))
    known = Selection(added=(added,)).known
    assert added in known and problems.load("castle") not in known
    assert len(known) == len(problems.NUMBERS)


@pytest.mark.parametrize(
    ("paths", "said"),
    [
        (["a/sum.problem.py", "b/sum.problem.py"], "is called sum too"),
        (["missing.problem.py"], "no such file"),
        (["Main.py"], "expected a NAME.problem.py"),
    ],
)
def test_what_cannot_be_added_is_refused(tmp_path, paths, said):
    for folder in "ab":
        sum_problem(tmp_path / folder / "sum.problem.py")
    saved(tmp_path / "Main.py", "open('ran', 'w')")
    options = [word for path in paths for word in ("--problem", path)]
    done = gridsiege("check", "Main.py", *options, cwd=tmp_path)
    assert done.returncode == 2 and said in done.stderr and not (tmp_path / "ran").exists()
