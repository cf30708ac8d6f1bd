"""The judges' limits on time and on the number of cases."""

import pytest
from support import gridsiege

from gridsiege import problems
from gridsiege.spec import BOJ, SWEA, Judge

LANGUAGES = "c", "cpp", "java", "python", "pypy"
LIMITS = {
    # Seconds for C and C++, Java, Python and PyPy; then the most cases in one input.
    "parentheses gerrymander": (0.5, 0.5, 0.5, 0.5, 1),
    "pipe-push": (1, 1, 1, 1, 1),
    "baseball": (1, 1, 1, 1.5, 1),
    "castle paper-cover array-rotate bridges": (1, 3, 5, 5, 1),
    "core-wiring": (2, 4, 8, 8, 60),
    "trail": (3, 3, 15, 15, 51),
    "film microbes": (5, 5, 15, 15, 50),
    "honey": (3, 3, 6, 6, 50),
    "operators chef magnets": (5, 5, 10, 10, 50),
    "runway": (5, 5, 30, 30, 50),
    "tunnels pool-passes dessert-tour home-security lunch-stairs repair-shop": (3, 3, 15, 15, 50),
    "wireless atoms pinball stem-cells bricks treasure-lock": (3, 3, 15, 15, 50),
    "marble-escape proctors dice-roll tetromino last-days lab-walls": (2, 5, 8, 8, 1),
    "robot-vacuum insert-operators start-link ramps gears ladder migration": (2, 5, 8, 8, 1),
    "baby-shark yut dice-roll-2 heaters fish-copy fishbowls": (2, 5, 8, 8, 1),
    "game-2048 snake cctv dragon-curve chicken dust fishing gerrymander-2": (1, 3, 5, 5, 1),
    "discs adult-shark conveyor fireballs tornado firestorm": (1, 3, 5, 5, 1),
    "monomino monomino-2 teen-shark taxi seating block-groups rain blizzard": (1, 1, 1, 1, 1),
    "cube": (1, 3, 5, 5, 100),
    "trees": (0.3, 1.6, 1.3, 1.3, 1),
    "array-sort": (0.5, 0.5, 0.5, 0.5, 1),
    "lab-spread": (0.25, 1.5, 2.75, 2.75, 1),
    "new-game": (0.5, 2, 3.5, 3.5, 1),
}
BY_NAME = {name: limits for names, limits in LIMITS.items() for name in names.split()}


@pytest.mark.parametrize("name", problems.NUMBERS)
def test_each_problem_has_its_judges_limits(name):
    judge, limits = problems.load(name).judge, BY_NAME[name]
    assert (*map(judge.seconds_for, LANGUAGES), judge.cases) == (limits[0], *limits)


@pytest.mark.parametrize(
    ("judge", "seconds"),
    [
        (Judge(2), [2, 2, 2, 2, 2]),
        (Judge(2, python_seconds=9), [2, 2, 2, 9, 9]),
        (Judge(2, python_seconds=9, pypy_seconds=4), [2, 2, 2, 9, 4]),
        (BOJ(1, 2, java_seconds=3), [2, 2, 3, 8, 8]),
        (BOJ(1, 2, extra_time=False, python_seconds=3), [2, 2, 2, 3, 3]),
        (SWEA(1, 2), [2, 2, 2, 10, 10]),
    ],
)
def test_a_languages_own_time_replaces_the_usual(judge, seconds):
    assert list(map(judge.seconds_for, LANGUAGES)) == seconds


@pytest.mark.parametrize(("name", "count"), [("trail", 51), ("core-wiring", 60)])
def test_validate_takes_the_judges_own_number_of_cases_and_no_more(name, count):
    case = problems.load(name).example.replace(" / ", "\n") + "\n"
    texts = (f"{cases}\n" + case * cases for cases in (count, count + 1))
    assert [gridsiege("validate", name, "-", stdin=text).returncode for text in texts] == [0, 2]


def test_rules_prints_each_languages_time():
    text = " ".join(gridsiege("rules", "baseball").stdout.split())
    assert "1 s in C and C++, 1 s in Java, 1 s in Python" in text and "PyPy gets 1.5 s." in text
