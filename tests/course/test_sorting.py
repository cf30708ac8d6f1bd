"""Which problem a file is for."""

import json
import re
from pathlib import Path

import pytest
from support import ROOT, check, gridsiege, needs_cpp, right_program, saved

from gridsiege import problems
from gridsiege.course.files import Entry
from gridsiege.course.hints import Hints
from gridsiege.course.sorting import Selection, Sorter
from gridsiege.programs.self_test import confine
from gridsiege.programs.source import Source
from gridsiege.programs.supervisor import Supervisor

pytestmark = pytest.mark.usefixtures("short_list")
POOL = (ROOT / "tests" / "odd" / "pool-passes" / "plain.py").read_text()
PIPE = (ROOT / "tests" / "odd" / "pipe-push" / "golf.py").read_text()
OTHER_JUDGES = "n = int(input())\nprint(sum(map(int, input().split())) * n)\n"
HINTS = Hints(problems.everything())
QUICK = "--budget", "0.1"


def entry(path):
    return Entry(Path(path), path, tuple(path.split("/")))


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("s/kim/BOJ_17135.py", "", ("castle", True)),
        ("s/캐슬 디펜스/Main.py", "", ("castle", True)),
        ("s/CastleDefense.py", "", ("castle", True)),
        ("s/swea/2477.py", POOL, ("repair-shop", True)),
        ("s/2477.py", OTHER_JUDGES, ("repair-shop", False)),
        ("s/백준/2477.py", POOL, ("repair-shop", False)),
        ("s/2105/a.py", POOL, ("dessert-tour", False)),
        ("s/17135/17141.py", "", ("castle", False)),
        ("s/kim_4415_boj17070.py", "", ("pipe-push", True)),
        ("s/kim_4415_17070.py", "", ("pipe-push", False)),
        ("s/숫자 야구.py", "", ("baseball", False)),
        ("s/a.py", "# SWEA 1952 수영장\n", ("pool-passes", True)),
        ("s/a.py", "# 메모리 17136 KB\n", ("paper-cover", False)),
        ("s/괄호 추가하기 2.py", "", None),
        ("s/17779_게리맨더링.py", "", ("gerrymander-2", True)),
        ("s/게리맨더링 2.py", "", ("gerrymander-2", True)),
        ("s/게리맨더링_20230001.py", "", ("gerrymander", True)),
        ("s/로봇 청소기.py", "", ("robot-vacuum", False)),
        ("s/ArraySort.py", "", ("array-sort", False)),
        ("s/구슬 탈출.py", "", None),
        ("s/주사위굴리기2.py", "", ("dice-roll-2", True)),
        ("s/연구소 2.py", "", None),
        ("s/17141_연구소.py", "", None),
        ("s/171350.py", "", None),
    ],
)
def test_hints(path, text, expected):
    hint = HINTS.of(entry(path), Source("a.py", "python", text))
    assert (hint and (hint.problems[0].name, hint.is_firm)) == expected


@pytest.mark.parametrize(
    ("opening", "tag", "is_firm"),
    [
        ("특이한 자석", "#", True),
        ("[모의 SW 역량테스트] 특이한 자석\n# 2026.03.02", "#", True),
        ("SWEA 4013번", "#", True),
        ("https://www.acmicpc.net/problem/17135", "", True),
        ("특이한 자석", "", False),
        ("4013", "#", False),
        ("수영장", "#", False),
        ("BOJ 4013", "#", False),
        ("캐슬 디펜스와 비슷한 문제", "", False),
        ("SWEA 1234\n# 특이한 자석", "#", False),
        ("프로그래머스\n# 캐슬 디펜스", "", False),
    ],
)
def test_a_heading_is_a_firm_hint_and_a_mention_is_not(opening, tag, is_firm):
    source = Source("Main.py", "python", f"# {opening}\nprint('{tag}', 1)\n")
    assert HINTS.of(entry("Main.py"), source).is_firm == is_firm


def test_with_no_hint_its_answers_tell(tmp_path):
    program = saved(tmp_path / "Main.py", POOL.replace("min(cost[-1], year)", "cost[-1]"))
    report = gridsiege("check", "Main.py", "--no-spoilers", cwd=program.parent).stdout
    assert "wrong answer" in report and "(SWEA 1952, pool-passes), as it answers" in report


@pytest.mark.parametrize("problem", [(), ("2477",)])
def test_the_other_judges_problem_is_not_blamed(tmp_path, problem):
    done = gridsiege("check", *problem, saved(tmp_path / "2477.py", OTHER_JUDGES))
    assert (done.returncode, done.stdout) == (2, "") and "was not judged" in done.stderr


def test_the_wrong_problem_gets_a_hint(tmp_path):
    report = gridsiege("check", "castle", saved(tmp_path / "a.py", PIPE)).stdout
    assert "Is it for another problem?" in report and "pipe-push" in report


def test_files_with_no_hint_run_only_with_all(tmp_path):
    saved(tmp_path / "work" / "a.py", right_program("castle", ".py"))
    report = json.loads(gridsiege("check", tmp_path / "work", "--json").stdout)
    assert (report["results"], report["skipped"][0]["reason"]) == ([], "no-hint")
    assert check(tmp_path / "work", "--all", *QUICK)["problem"] == "castle"


@needs_cpp
def test_a_program_that_hangs_on_other_problems_is_still_told(tmp_path):
    """It solves `proctors`, which comes after many that it misreads."""
    text = """#include <cstdio>
    int main() { long long n, room[99], chief, helper, total = 0, more;
        if (scanf("%lld", &n) < 1 || n > 99) for (volatile int i;; i = 0);
        for (int i = 0; i < n; i++) scanf("%lld", room + i);
        if (scanf("%lld %lld", &chief, &helper) < 2 || scanf("%lld", &more) == 1)
            for (volatile int i;; i = 0);
        for (int i = 0; i < n; i++)
            total += room[i] > chief ? 2 + (room[i] - chief - 1) / helper : 1;
        printf("%lld", total); }"""
    assert told_by_answers(saved(tmp_path / "a.cpp", text)) == "proctors"


RAMPS = """
def passable(line, length):
    level, last = 0, line[0]
    for height in line:
        if abs(height - last) > 1 or (height != last and level < length * (height > last)):
            return False
        level = level + 1 if height == last else 1 if height > last else 1 - length
        last = height
    return level >= 0
def solve():
    n, length = map(int, input().split())
    rows = [list(map(int, input().split())) for _ in range(n)]
    return sum(passable(line, length) for line in [*rows, *zip(*rows)])
"""


@pytest.mark.parametrize(
    ("ending", "own", "twin"),
    [
        ("print(solve())", "ramps", "runway"),
        ("for t in range(int(input())): print(f'#{t + 1}', solve())", "runway", "ramps"),
    ],
)
def test_a_file_for_one_twin_is_not_taken_for_the_other(tmp_path, ending, own, twin):
    program = saved(tmp_path / "a.py", RAMPS + ending)
    assert told_by_answers(program) == own
    report = " ".join(gridsiege("check", twin, program).stdout.split())
    assert re.search(rf"Is it for another problem\? .*, {own}\) rightly", report)


def told_by_answers(path):
    with Supervisor() as supervisor:
        confine(supervisor, [])
        sorter = Sorter(Selection(), supervisor, lambda _entry: ())
        return sorter.place(Entry(path, path.name, (path.name,), is_named=True)).problem.name
