"""On every problem: a cause is told where there is one, and none where there is not."""

from collections import Counter
from zlib import crc32

import pytest
from simulated import explained, failing, inputs_of

from gridsiege import problems
from gridsiege.check.diagnose import can_diagnose, diagnose
from gridsiege.check.experiment import Experiment
from gridsiege.check.input_list import Block
from gridsiege.check.situation import find_situation, still_stands
from gridsiege.check.testset import make_tests
from gridsiege.problems.samsung.baby_shark import eating_the_start
from gridsiege.spec.examples import exposes

ALWAYS_RUN = "castle", "microbes", "bridges", "dice-roll", "cube", "baby-shark", "firestorm"
"""A game, and a problem of each judge and each form of answer. The others are thorough tests."""
EVERY = [
    pytest.param(one, id=one.name, marks=() if one.name in ALWAYS_RUN else pytest.mark.thorough)
    for one in problems.everything()
]
each_problem = pytest.mark.parametrize("problem", EVERY)
each_but_the_games = pytest.mark.parametrize(
    "problem", [one for one in EVERY if not one.values[0].planner]
)
NEVER_SMALL = {
    *(("repair-shop", f"past-{time}") for time in (2_000, 10_000, 20_000)),
    ("castle", "far-column"),
    ("baby-shark", "outgrows-9"),
    *(("migration", id) for id in ("huge-union", "long-run")),
    *(("stem-cells", f"spreads-{n}-away") for n in (50, 100, 150)),
}
"""These take a large case, of which the list has few, since each takes a program long."""


def wrong_where(is_wrong):
    return lambda question: question.answers[0] + "1" * bool(is_wrong(question))


def by_hash(share):
    return lambda question: crc32(question.text.encode()) % 1000 < 1000 * share


def assert_no_cause(problem, share):
    result = explained(problem, wrong_where(by_hash(share)))
    assert (result.situation, result.diagnosis) == (None, None)


@each_problem
def test_failing_by_a_hash_has_no_cause(problem):
    assert_no_cause(problem, 0.2)


@pytest.mark.thorough
@pytest.mark.parametrize("share", [0.003, 0.02, 0.6, 0.95])
@each_problem
def test_failing_by_a_hash_has_no_cause_at_any_rate(problem, share):
    assert_no_cause(problem, share)


@each_problem
def test_the_list_has_each_situation_many_times_and_lacks_it_too(problem):
    inputs = inputs_of(problem)
    listed = {*inputs.cases(Block("small", 0))[:100], *inputs.with_rare_situations()}
    counts = Counter(s.id for one in listed for s in problem.situations if s.holds(one.cases[0]))
    for situation in problem.situations:
        if (problem.name, situation.id) in NEVER_SMALL:
            assert any(situation.holds(one.cases[0]) for one in inputs.corpus.heavy())
        else:
            assert counts[situation.id] >= 10, situation.id
        assert counts[situation.id] <= len(listed) - 10, situation.id


@each_problem
def test_the_test_set_has_every_situation_and_catches_every_mistake(problem):
    tests = make_tests(problem, 1)
    for situation in problem.situations:
        test = next(one for one in tests if situation.id in one.situations)
        assert any(map(situation.holds, test.question.cases))
    for mistake in problem.catalogue.mistakes:
        said = [one.question.cases for one in tests if mistake.id in one.catches]
        assert all(any(exposes(problem, v, one) for one in said) for v in mistake.variants)


def assert_named(problem, mistake, form):
    with failing(problem, lambda question: form(question.cases[0])) as (tester, failure):
        found = can_diagnose(tester, failure) and diagnose(tester, failure)
    assert found and any(one.mistakes == (mistake,) for one in found.explanations), mistake.id


@each_but_the_games
def test_every_mistake_is_named(problem):
    """tests/check/test_students.py has a program for each mistake of the games."""
    for mistake in problem.mistakes:
        assert_named(problem, mistake, mistake.forms[0])


@pytest.mark.thorough
@each_but_the_games
def test_every_other_form_of_a_mistake_is_named(problem):
    for mistake in problem.mistakes:
        for form in mistake.forms[1:]:
            assert_named(problem, mistake, form)


def test_a_mistake_that_shows_only_on_a_large_board_is_named():
    problem = problems.load("baby-shark")
    (mistake,) = (one for one in problem.mistakes if one.id == "nine-stays")
    assert_named(problem, mistake, eating_the_start)


MICROBES = problems.load("microbes")


def having(wanted):
    (situation,) = (one for one in MICROBES.situations if one.id == wanted)
    return lambda question: situation.holds(question.cases[0])


def told(answer, problem=MICROBES):
    found = explained(problem, answer).situation
    return found and (found.claim, found.situation.id)


def test_the_narrowest_situation_is_told():
    assert told(wrong_where(having("three-meet"))) == ("only", "three-meet")


def test_rare_failures_without_it_take_only_out_of_the_claim():
    three_meet, now_and_then = having("three-meet"), by_hash(0.02)
    result = explained(MICROBES, wrong_where(lambda one: three_meet(one) or now_and_then(one)))
    found = result.situation
    assert (found.claim, found.situation.id) == ("more-often", "three-meet")
    assert three_meet(found.example.question) and found.example.is_failure


def test_a_situation_that_always_fails_is_told_among_other_mistakes():
    dies_out, often = having("dies-out"), by_hash(0.5)
    is_wrong = wrong_where(lambda one: dies_out(one) or often(one))
    assert told(is_wrong) == ("nearly-always", "dies-out")


def test_a_later_failure_without_the_situation_refutes_it():
    three_meet, is_late = having("three-meet"), []
    with failing(MICROBES, wrong_where(lambda one: three_meet(one) or is_late)) as run:
        experiment = Experiment(*run)
        experiment.start()
        found = find_situation(experiment, None)
        assert still_stands(found, experiment)
        is_late.append(True)
        experiment.run(experiment.listed("small"), 1000, 10)
        assert not still_stands(found, experiment)


def test_each_way_of_failing_may_have_its_own_situation():
    dies_out, too_low = having("dies-out"), by_hash(0.3)

    def answer(question):
        return None if dies_out(question) else int(question.answers[0]) - too_low(question)

    assert told(answer) == ("crash", "dies-out")


def test_a_situation_that_only_goes_with_large_inputs_is_not_told():
    is_wrong = wrong_where(lambda question: question.cases[0].count > 10)
    assert told(is_wrong) == ("only", "K-above-10")


def test_a_starting_value_is_told_by_the_answers_beyond_it():
    capped = told(lambda question: min(30, int(question.answers[0])))
    assert capped == ("only", "answer-above-30")


def test_giving_up_is_not_told_as_having_an_answer():
    now_and_then = by_hash(0.6)
    taxi = problems.load("taxi")
    assert told(lambda one: -1 if now_and_then(one) else one.answers[0], taxi) is None


def test_a_number_that_is_read_as_one_digit_is_told():
    is_wrong = wrong_where(lambda question: question.cases[0].count > 9)
    assert told(is_wrong) == ("only", "K-above-9")


def test_a_comparison_that_is_merely_needed_loses_to_the_one_that_decides():
    shop = problems.load("repair-shop")

    def needs_a_later_desk(question):
        receptions, repairs, customers = map(int, question.text.split()[1:4])
        return min(repairs, customers) > receptions

    assert told(wrong_where(needs_a_later_desk), shop) == ("only", "M-above-N")
