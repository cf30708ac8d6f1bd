"""What holds for every problem."""

import runpy
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from support import SHARED, fault_in, needs_shared

from gridsiege import problems
from gridsiege.spec import Size
from gridsiege.spec.derived import answer_of, format_of, input_text
from gridsiege.spec.editing import nearby, smaller
from gridsiege.spec.reading import Input, written_cases
from gridsiege.spec.sampling import extremes, random_case, traps

NAIVE = Path(__file__).parent / "naive"
SIZES = [Size.TINY] * 12 + [Size.SMALL] * 24 + [Size.MEDIUM] * 4


@pytest.fixture(params=problems.NUMBERS)
def problem(request):
    return problems.load(request.param)


def drawn(problem, seed, sizes=SIZES):
    rng = Random(seed)
    return [random_case(problem, rng, size) for size in sizes]


def test_it_is_found_by_name_number_and_title(problem):
    assert problems.NUMBERS[problem.name] == problem.judge.number
    assert problem.rules and problem.example and problem.traps
    for word in problem.name.upper(), problem.judge.label, *problems.titles(problem):
        assert problems.find(word).name == problem.name
        assert problems.find(word.replace(" ", "")).name == problem.name


@needs_shared
def test_published_cases(problem):
    folders = SHARED / "samples" / str(problem.judge.number), SHARED / "cases" / problem.name
    files = [file for folder in folders for file in sorted(folder.glob("*.in"))]
    assert files
    for file in files:
        cases = Input(problem, file.read_text(), strict=not problem.planner).cases
        output = problem.judge.output_text([answer_of(problem, case) for case in cases])
        assert output.split() == file.with_suffix(".ans").read_text().split(), file


def test_every_case_that_is_made_is_valid_and_reads_back(problem):
    rng = Random(1)
    cases = drawn(problem, 1, [*SIZES[::3], Size.LARGE])
    assert cases == drawn(problem, 1, [*SIZES[::3], Size.LARGE])
    cases += [nearby(problem, rng, case) for case in cases[:-1]]
    for case in [*cases, *traps(problem).values(), *extremes(problem).values()]:
        assert not fault_in(problem, case) and not problem.ambiguity(case)
        assert Input(problem, input_text(problem, [case]), strict=True).cases == [case]


def test_shrinking_keeps_every_limit_and_promise(problem):
    size, steps = format_of(problem).size, 0
    for case in drawn(problem, 2, [Size.SMALL, Size.SMALL, Size.MEDIUM]):
        for _place, less in islice(smaller(problem, case), 12):
            assert size(less) < size(case) and not problem.ambiguity(less)
            assert Input(problem, input_text(problem, [less]), strict=True).cases == [less]
            steps += 1
    assert steps >= 5


def test_answers_vary(problem):
    answers = [answer_of(problem, case) for case in drawn(problem, 3)]
    assert len(set(answers)) >= 4 and max(map(answers.count, answers)) <= 0.7 * len(answers)


@pytest.mark.parametrize("name", sorted(file.stem for file in NAIVE.glob("*.py")))
def test_a_naive_solver_agrees(name):
    """On enough cases to show a fault that touches one in a hundred."""
    problem, naive = problems.load(name), runpy.run_path(str(NAIVE / f"{name}.py"))["solve"]
    sizes = [Size.TINY, Size.SMALL, Size.SMALL] * (12 if name == "baseball" else 200)  # 8! orders
    for case in drawn(problem, 3, sizes):
        answer = naive(format_of(problem).text(case).split())
        assert str(answer).split() == answer_of(problem, case).split(), case


def test_every_problem_has_a_naive_solver(problem):
    """A game's is its rules.py, in test_methods.py."""
    assert problem.planner or (NAIVE / f"{problem.name}.py").exists()


def test_a_pinball_game_ends_in_a_black_hole():
    pinball = problems.load("pinball")
    (case,) = written_cases(pinball, "5 / 0 0 -1 3 0" + " / 0 0 0 0 0" * 4)
    assert answer_of(pinball, case) == "1"


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("chef", SIZES * 3),
        ("gerrymander-2", SIZES[:-3]),
        ("dust", SIZES * 3),
        ("pinball", SIZES * 8),
        ("baseball", [Size.TINY, Size.SMALL]),
        ("conveyor", [*SIZES * 3, Size.LARGE]),
        ("lab-walls", SIZES),
        ("ladder", SIZES * 2),
    ],
)
def test_the_plain_and_the_fast_solver_agree(name, sizes):
    problem = problems.load(name)
    for case in [*drawn(problem, 4, sizes), traps(problem)["example"]]:
        assert problem.solve(case) == problem.answer_quickly(case), case
