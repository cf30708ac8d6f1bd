"""The games' situations play on their own small boards, which must follow the rules."""

from random import Random

import pytest

from gridsiege import problems
from gridsiege.problems.bricks import rules as bricks_rules
from gridsiege.problems.bricks.situations import shoot, towers_of
from gridsiege.problems.castle import rules as castle_rules
from gridsiege.problems.castle.situations import play
from gridsiege.spec import Size
from gridsiege.spec.reading import written_cases
from gridsiege.spec.sampling import random_case


def drawn(name):
    problem, rng = problems.load(name), Random(0)
    return [random_case(problem, rng, size) for size in [Size.SMALL, Size.MEDIUM] * 20]


def having(problem, case):
    return {one.id for one in problem.situations if one.holds(case)}


def test_a_shot_leaves_the_towers_that_the_rules_leave():
    for case in drawn("bricks"):
        for column in range(case.width):
            after = bricks_rules.Rules().shoot(case.board, column).after
            assert shoot(towers_of(case.board), column, case.height, set()) == towers_of(after)


def test_each_turn_kills_as_many_as_by_the_rules():
    for case in drawn("castle"):
        moves = 0, case.width // 2, case.width - 1
        turns = castle_rules.Rules().play(case, moves).turns
        assert play(case, moves).kills == [turn.kills for turn in turns]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "bricks",
            "1 3 3 / 000 / 001 / 301",
            "needs-first-column over-a-gap long-blast blast-right far-edge blast falls"
            " empty-column",
        ),
        (
            "castle",
            "3 4 1 / 0001 / 0000 / 0001",
            "quiet-turn kill-in-last-turn needs-last-column needs-neighbours reaches-wall top-row"
            " bottom-row",
        ),
    ],
)
def test_a_small_board_has_just_these_situations(name, text, expected):
    problem = problems.load(name)
    assert having(problem, *written_cases(problem, text)) == set(expected.split())


@pytest.mark.parametrize("name", ["bricks", "castle"])
def test_the_right_replay_names_only_situations_that_the_case_has(name):
    problem, named = problems.load(name), set()
    for case in drawn(name)[:12]:
        story = problem.replayer.right_game(case, problem.planner.best(case).moves)
        in_frames = {id for (frame,) in story.steps for id in frame.situations}
        assert in_frames <= having(problem, case)
        named |= in_frames
    assert len(named) >= 5
