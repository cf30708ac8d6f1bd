import json
import shutil
import signal
import subprocess

import pytest
from support import (
    COMMAND,
    ENFORCED,
    ENVIRONMENT,
    FAULTS,
    ROOT,
    check,
    gridsiege,
    needs_cpp,
    needs_java,
    needs_posix,
    saved,
)

from gridsiege import problems
from gridsiege.course.sorting import Selection
from gridsiege.repair.contrivance import Habits
from gridsiege.repair.search import Search
from gridsiege.reports import fix, markdown
from gridsiege.service import run
from gridsiege.service.request import Request

POOL = problems.load("pool-passes")
PLAIN = ROOT / "tests" / "odd" / "pool-passes"
PATIENT = "--fix-budget", "200"
WITH_A_MACRO = (
    ("int main", "#define NONE 0\nint main"),
    ("std::cin >> days", "days = NONE; std::cin >> days"),
)
WITH_A_LAMBDA = (
    "int tests",
    "java.util.Comparator<Integer> order = (a, b) -> { if (a < b) return -1; return a - b; };"
    " int tests",
)
# `pipe-push`, with three ways to count. The text in `exec` is out of the reach of edits, and
# `lazily` is tried before `quickly`.
WITH_THREE_WAYS = """\
exec('''
import functools, time
n, *cells = map(int, __import__("sys").stdin.read().split())
@functools.lru_cache(None)
def ways(y=0, x=1, down=0, right=1):
    if max(y, x) >= n or any(cells[(y - a) * n + x - b] for a, b in [(0, 0), (down, 0), (0, right)]
                             if down and right or not a + b):
        return 0
    steps = [(a, b) for a, b in [(0, 1), (1, 1), (1, 0)] if a * down + b * right]
    return (y == x == n - 1) + sum(ways(y + a, x + b, a, b) for a, b in steps)
def waste():
    end = time.process_time() + 1.2 * (n == 16 and sum(cells) < 2)
    while time.process_time() < end: pass
''')
def lazily(n):
    return eval("waste() or ways()")
def quickly(n):
    return eval("ways()")
def wrongly(n):
    return n
print(wrongly(None))
"""


def slipped(folder, suffix, *edits, encoding="utf-8"):
    text = (PLAIN / f"plain{suffix}").read_text("utf-8")
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return saved(folder / f"내 풀이{suffix}", text, encoding)


@pytest.mark.parametrize(
    ("suffix", "edits", "lines"),
    [
        (".py", [("cost[-3]", "cost[-2]")], [5]),
        (".py", [("cost[-3]", "cost[-2]"), ("min(cost[-1], year)", "max(cost[-1], year)")], [5, 6]),
        (
            ".py",
            [("[0, 0, 0]", "[0, 0, 0]; print('debug', 77)"), ("days * day", "days + day")],
            [5],
        ),
        pytest.param(
            ".java", [("i < 15", "i <= 15")], [10], marks=[needs_java, pytest.mark.thorough]
        ),
        pytest.param(".java", [WITH_A_LAMBDA, ("i - 3", "i - 2")], [12], marks=needs_java),
        pytest.param(
            ".cpp", [("i < 15; i++", "i < 15; t++")], [10], marks=[needs_cpp, pytest.mark.thorough]
        ),
        pytest.param(".cpp", [*WITH_A_MACRO, ("i - 3", "i - 2")], [13], marks=needs_cpp),
    ],
    ids=["one", "two", "debug prints", "crash", "lambda", "endless", "macro"],
)
def test_slips_are_fixed(tmp_path, suffix, edits, lines):
    program = slipped(tmp_path, suffix, *edits)
    result = check("pool-passes", program, *PATIENT, "--time-limit", "1")
    assert result["fix"]["lines"] == lines == result["suspects"][: len(lines)]
    assert result["fix"]["cases_passed"] > 500


@pytest.mark.skipif(not shutil.which("patch"), reason="no patch command")
def test_the_patch_applies_to_the_users_own_bytes(tmp_path):
    form = ("cost = [0, 0, 0]", "cost = [0, 0, 0]  # 비용"), ("\n", "\r\n")
    right = slipped(tmp_path, ".py", *form, encoding="cp949").read_bytes()
    program = slipped(tmp_path, ".py", *form, ("cost[-3]", "cost[-2]"), encoding="cp949")
    wrong = program.read_bytes()
    result = check("pool-passes", program, *PATIENT, "--patch", tmp_path / "a.patch")
    assert program.read_bytes() == wrong
    for patch in (tmp_path / "a.patch").read_bytes(), result["fix"]["diff"].encode():
        program.write_bytes(wrong)
        subprocess.run(["patch", "--binary", program], input=patch, check=True)
        assert program.read_bytes() == right


def test_no_spoilers_hides_the_fix_and_the_suspects(tmp_path):
    program = slipped(tmp_path, ".py", ("cost[-3]", "cost[-4]"))
    result = check("pool-passes", program, *PATIENT, "--no-spoilers")
    assert (result["verdict"], result["fix"], result["suspects"]) == ("runtime-error", None, [])


def test_an_expression_too_deep_to_edit_keeps_its_verdict(tmp_path):
    program = saved(tmp_path / "17135" / "a.py", f"print({'+'.join('1' * 900)})")
    done = gridsiege("check", program.parent, *PATIENT)
    assert done.returncode == 1 and "nested too deeply" in done.stdout


def test_half_a_fix_is_only_a_suspect(tmp_path):
    edits = ("cost[-3]", "cost[-2]"), ("min(cost[-1], year)", "last(cost[-1], year, day)")
    text = slipped(tmp_path, ".py", *edits).read_text("utf-8")
    head = "exec('def last(a, b, c): return min(a, b) + (min(a, b) % 170 == 0)')\n"
    result = check("pool-passes", saved(tmp_path / "a.py", head + text), "--fix-budget", "6")
    assert (result["fix"], result["suspects"]) == (None, [6])


@pytest.mark.thorough
@needs_cpp
def test_a_slip_with_no_name_in_a_game():
    result = check("bricks", FAULTS / "slips" / "best_starts_small.cpp", *PATIENT)
    assert result["fix"] and result["suspects"]


@needs_posix("signals between processes")
def test_ctrl_c_during_the_search_keeps_the_failing_input(tmp_path):
    program = saved(
        tmp_path / "a.py", (PLAIN / "plain.py").read_text().replace("#{case}", "#{case} 1")
    )
    command = [*COMMAND, "check", "pool-passes", program, *PATIENT, "--out", tmp_path / "out"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=ENVIRONMENT) as process:
        assert b"wrong answer" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        process.stdout.read()
    assert process.returncode == 130 and (tmp_path / "out" / "a.in").exists()


@pytest.mark.thorough
def test_a_flag_is_deleted_and_not_disabled():
    program = ROOT / "tests" / "reported" / "2105-dessert-tour" / "wrong.py"
    diff = check("dessert-tour", program, *PATIENT)["fix"]["diff"]
    assert "\n-    if closed:" in diff and "\n+ " not in diff


def test_a_branch_is_deleted_and_not_made_unreachable(tmp_path):
    special_case = "        cost.append(", "        if days == 7: continue\n        cost.append("
    diff = check("pool-passes", slipped(tmp_path, ".py", special_case), *PATIENT)["fix"]["diff"]
    assert "\n-        if days == 7" in diff and "\n+ " not in diff


@pytest.mark.parametrize(
    "suffix",
    [
        ".py",
        pytest.param(".java", marks=[needs_java, pytest.mark.thorough]),
        pytest.param(".cpp", marks=[needs_cpp, pytest.mark.thorough]),
    ],
)
def test_a_comparison_is_not_made_constant(tmp_path, suffix):
    """`day < 0` would pass, and is tried first."""
    slip = "(0 if day < 50 else year))" if suffix == ".py" else "(day < 50 ? 0 : year))"
    program = slipped(tmp_path, suffix, (", year)", f", {slip}"))
    diff = check("pool-passes", program, *PATIENT)["fix"]["diff"]
    (added,) = [line for line in diff.split("\n") if line.startswith("+ ")]
    assert "year" in added and "day" not in added


def test_an_edit_that_no_person_would_write_is_only_a_suspect(tmp_path, monkeypatch):
    monkeypatch.setattr(Habits, "is_contrived", lambda _habits, _edited: True)
    monkeypatch.setattr(Search, "_next_round", lambda _search: None)  # single edits are enough
    program, selection = slipped(tmp_path, ".py", ("cost[-3]", "cost[-2]")), Selection(POOL)
    request = Request([str(program)], selection, is_unconfined=not ENFORCED, fix_seconds=200)
    (result,) = run.check(request, bool, cancel=bool).results
    assert (result.repair.fixes, result.repair.partial, result.suspects) == ((), None, [5])
    shown = markdown.render(fix.blocks(result.repair))
    assert "An edit to line 5 makes it right on all" in shown and "cost" not in shown


@pytest.mark.thorough
@needs_cpp
def test_an_edit_that_works_around_missing_braces_is_not_shown():
    program = ROOT / "tests" / "reported" / "2112-film" / "wrong.cpp"
    shown = gridsiege("check", "film", program, "--fix-budget", "40").stdout
    assert "kind != -1" not in shown and "The “else” on line 29" in shown


@pytest.mark.parametrize("has_choice", [pytest.param(True, marks=pytest.mark.thorough), False])
def test_a_slow_fix_is_a_last_resort_and_is_called_slow(tmp_path, has_choice):
    text = WITH_THREE_WAYS if has_choice else WITH_THREE_WAYS.replace("quickly(n)", "quickly()")
    program = saved(tmp_path / "a.py", text)
    found = check("pipe-push", program, *PATIENT, "--time-limit", "0.6")["fix"]
    assert f"+print({'quickly' if has_choice else 'lazily'}(" in found["diff"]
    assert found["is_slow"] != has_choice


def test_every_slip_of_the_benchmark_applies():
    files = sorted((ROOT / "benchmarks" / "slips").glob("*/slips.json"))
    assert len(files) == 29
    for file in files:
        listed = json.loads(file.read_text("utf-8"))
        lines = (file.parent / listed["program"]).read_text("utf-8").split("\n")
        edits = [edit for slip in listed["slips"] for edit in slip["edits"]]
        assert all(lines[edit["line"] - 1].count(edit["old"]) == 1 for edit in edits), file
