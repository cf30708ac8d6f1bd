"""The list of inputs is fixed by the problem and the seed, whatever is in the cache."""

import gzip
import json
import os
from itertools import count

import pytest
from support import check, each_game, fault_in, gridsiege, saved

from gridsiege import problems
from gridsiege.check import input_list, list_cache
from gridsiege.check.input_list import Block, InputList

CASTLE = problems.load("castle")
SUM = """
from pathlib import Path
from gridsiege.spec import Int, Judge, Line, Problem, Row
class Sum(Problem):
    judge = Judge()
    format = Line(n=Int(1, 9)), Row("values", "n", Int(0, 99))
    def solve(self, case):
        return sum(case.values) + (case.values[-1] == {special}) * {extra}
"""
ADDS = "input()\nprint(sum(map(int, input().split())))\n"


@pytest.fixture(autouse=True)
def lists(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "gridsiege" / "lists"


def start_of(problem, seed=1):
    inputs = InputList(problem, seed)
    files = [one for block in inputs.blocks(range(2)) for one in inputs.files(block)]
    return [*files, *inputs.heavy()]


def contents(questions):
    return [(one.text, one.expected, one.weight, one.size, one.cases) for one in questions]


@each_game
def test_the_list_is_fixed_by_the_seed_and_within_the_limits(game):
    made = start_of(game, 3)
    cases = [case for one in made for case in one.cases]
    assert all(game.count_pieces(case) and not fault_in(game, case) for case in cases)
    assert max(len(one.cases) for one in made) == game.judge.cases
    assert max(map(game.catalogue.workload, cases)) == 1
    assert contents(made) != contents(start_of(game, 4))


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.thorough] * (place % 5 > 0))
        for place, name in enumerate(problems.NUMBERS)
    ],
)
def test_a_block_from_the_disk_is_the_one_that_was_made(name):
    problem, block = problems.load(name), Block("medium", 0)
    made, loaded = (InputList(problem, 1).cases(block) for _time in range(2))
    assert all(one.is_from_disk for one in loaded) and not any(one.is_from_disk for one in made)
    assert contents(made) == contents(loaded)


def test_a_block_does_not_depend_on_those_before_it(tmp_path, monkeypatch):
    alone = InputList(CASTLE, 1).cases(Block("small", 1))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "another"))
    inputs = InputList(CASTLE, 1)
    inputs.cases(Block("small", 0))
    assert contents(inputs.cases(Block("small", 1))) == contents(alone)


def with_wrong_answers(data):
    label, rows, too_large = json.loads(gzip.decompress(data))
    rows = [[text, "999", *rest] for text, _answer, *rest in rows]
    return gzip.compress(json.dumps([label, rows, too_large]).encode())


@pytest.mark.parametrize(
    "damage",
    [
        lambda data, other: b"",
        lambda data, other: data[: len(data) // 2],
        lambda data, other: data[:99] + bytes([data[99] ^ 1]) + data[100:],
        lambda data, other: other,
        lambda data, other: gzip.compress(b"[1, 2]"),
        lambda data, other: with_wrong_answers(data),
    ],
    ids=["empty", "cut", "flipped", "swapped", "other JSON", "stale"],
)
def test_a_damaged_cache_changes_nothing(lists, damage):
    made = contents(start_of(CASTLE))
    (file,) = lists.glob("*/small-0")
    file.write_bytes(damage(file.read_bytes(), file.with_name("small-1").read_bytes()))
    assert contents(start_of(CASTLE)) == made


def test_an_unwritable_cache_changes_nothing(tmp_path, monkeypatch):
    made = contents(start_of(CASTLE))
    monkeypatch.setenv("XDG_CACHE_HOME", str(saved(tmp_path / "a file", "")))
    assert contents(start_of(CASTLE)) == made


def test_the_lists_used_longest_ago_make_room(lists, monkeypatch):
    folders = []
    for seed in range(3):
        InputList(CASTLE, seed).cases(Block("small", 0))
        (new,) = set(lists.iterdir()) - set(folders)
        os.utime(new, (seed, seed))
        folders.append(new)
    InputList(CASTLE, 0).cases(Block("small", 0))
    monkeypatch.setattr(list_cache, "MOST_BYTES", 2.5 * (new / "small-0").stat().st_size)
    InputList(CASTLE, 3).cases(Block("small", 0))
    assert [folder.exists() for folder in folders] == [True, False, False]


def test_an_edited_problem_file_gets_a_new_list(tmp_path):
    problem, program = tmp_path / "sum.problem.py", saved(tmp_path / "a.py", ADDS)
    for extra, verdict in (0, "no-counterexample"), (1, "wrong-answer"):
        saved(problem, SUM.format(special=37, extra=extra))
        result = check(problem, program, "--no-spoilers", XDG_CACHE_HOME=str(tmp_path))
        assert result["verdict"] == verdict


def test_a_stale_answer_blames_nobody(tmp_path):
    """The problem reads a file that the cache knows nothing of."""
    extra = 'int(Path(__file__).with_name("extra").read_text())'
    problem = saved(tmp_path / "sum.problem.py", SUM.format(special=37, extra=extra))
    program = saved(tmp_path / "a.py", ADDS)
    for extra, verdict in ("1", "wrong-answer"), ("0", "no-counterexample"):
        saved(tmp_path / "extra", extra)
        result = check(problem, program, "--no-spoilers", XDG_CACHE_HOME=str(tmp_path))
        assert result["verdict"] == verdict


def test_a_slow_solver_shortens_the_list(monkeypatch):
    monkeypatch.setattr(input_list, "_SOLVER_SECONDS", 10)
    ticks = count()
    monkeypatch.setattr(problems, "solver_clock", lambda _problem, _size: next(ticks))
    inputs = InputList(CASTLE, 1)
    assert [len(inputs.cases(Block("medium", number))) for number in range(2)] == [11, 0]
    assert inputs.is_cut_short


def test_the_hunt_and_the_test_set_climb_to_the_largest_answers(tmp_path):
    gridsiege("generate", "pipe-push", "--out", tmp_path / "tests")
    assert max(int(file.read_text()) for file in (tmp_path / "tests").glob("*.out")) > 900_000
    answers = [int(one.expected) for one in InputList(problems.load("pipe-push"), 5).heavy()]
    assert max(answers) > 900_000
