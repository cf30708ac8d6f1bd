"""The situations and named mistakes of every problem."""

import re
from functools import cache
from random import Random

import pytest

from gridsiege import problems
from gridsiege.base import language
from gridsiege.spec import Size
from gridsiege.spec.examples import exposes
from gridsiege.spec.reading import written_cases
from gridsiege.spec.sampling import random_case

each_problem = pytest.mark.parametrize("problem", problems.everything(), ids=lambda one: one.name)
each_but_the_games = pytest.mark.parametrize(
    "problem", [one for one in problems.everything() if not one.planner], ids=lambda one: one.name
)


@cache
def small_cases(problem):
    rng = Random(0)
    return [random_case(problem, rng, size) for size in [Size.TINY, Size.SMALL] * 15]


@each_problem
def test_ids_and_texts_are_its_own_in_each_language(problem):
    situations, mistakes = problem.situations, problem.catalogue.mistakes
    assert len(situations) >= 6 and len(mistakes) >= 3
    for ids in [one.id for one in situations], [one.id for one in mistakes]:
        assert len(set(ids)) == len(ids)
        assert all(re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", one) for one in ids)
    texts = [*(one.text for one in situations), *(one.title for one in mistakes)]
    shown = {language.translated(text, code) for text in texts for code in ("en", "ko")}
    assert len(shown) == 2 * len(texts)
    # The Korean sentence about a situation goes on from this word.
    assert all(language.translated(one.text, "ko").endswith("때") for one in situations)


@each_but_the_games
def test_every_form_of_a_mistake_is_exposed_by_a_declared_example(problem):
    for mistake in problem.mistakes:
        examples = [written_cases(problem, text) for text in mistake.examples]
        assert not any(problem.ambiguity(case) for (case,) in examples), mistake.id
        for number, variant in enumerate(mistake.variants, 1):
            assert any(exposes(problem, variant, one) for one in examples), (mistake.id, number)


@each_but_the_games
def test_no_two_mistakes_give_the_same_answers(problem):
    cases = [*small_cases(problem)]
    for mistake in problem.mistakes:
        cases += [written_cases(problem, text)[0] for text in mistake.examples]
    owners = {}
    for mistake in problem.mistakes:
        for solve in mistake.forms:
            answers = repr([solve(case) for case in cases])
            assert owners.setdefault(answers, mistake.id) == mistake.id


@each_but_the_games
def test_a_step_names_only_situations_that_the_case_has(problem):
    by_id, named = {one.id: one for one in problem.situations}, set()
    for case in small_cases(problem):
        in_steps = {id for frame in problem.steps(case) for id in frame.situations}
        assert all(by_id[id].holds(case) for id in in_steps)
        named |= in_steps
    assert named
