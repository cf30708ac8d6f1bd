"""A small set of tests that catches every catalogued mistake, and the usual slips."""

import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from gridsiege.check.corpus import Corpus, Question
from gridsiege.check.evidence import load_of
from gridsiege.check.input_list import InputList
from gridsiege.spec.case import Cases, Size
from gridsiege.spec.catalogue import Mistake, combine, printed_answers
from gridsiege.spec.examples import example_of, mistakes_of
from gridsiege.spec.problem import Problem
from gridsiege.spec.sampling import extremes, random_case, traps

_MODEL_LOAD = 0.01  # the mistaken rules are too slow for heavier cases
_RANDOM_FILES = {Size.SMALL: 8, Size.MEDIUM: 12, Size.LARGE: 16, Size.HEAVY: 2}
_MOST_LARGE_CASES = 10


class Test(NamedTuple):
    """One pair of files of a test set."""

    name: str
    question: Question
    catches: list[str]
    """The mistakes of which it exposes some variant. Not worked out for a heavy test."""


def make_tests(problem: Problem, seed: int) -> list[Test]:
    inputs, names = InputList(problem, seed), dict[Question, str]()
    extreme = [("extreme-answer", question.cases) for question in inputs.extreme_answers()]
    for name, cases in (*_for_mistakes(problem), *_for_slips(problem, Random(seed)), *extreme):
        question = inputs.corpus.question(cases)
        if not (question.is_empty and "empty" in names.values()):
            names.setdefault(question, "empty" if question.is_empty else name)
    return [
        Test(f"{number:02}-{name}", question, _caught_by(inputs.corpus, question))
        for number, (question, name) in enumerate(names.items(), 1)
    ]


def _for_mistakes(problem: Problem) -> Iterator[tuple[str, Cases]]:
    for mistake in mistakes_of(problem):
        yield from ((mistake.id, example_of(problem, one)) for one in mistake.variants)


def _for_slips(problem: Problem, rng: Random) -> Iterator[tuple[str, Cases]]:
    for name, case in (*traps(problem).items(), *extremes(problem).items()):
        if not problem.ambiguity(case):
            yield re.sub(r"\W+", "-", name), (case,)
    most = problem.judge.cases
    for size, files in _RANDOM_FILES.items():
        name = f"random-{size.name.lower()}"
        if most == 1 or size is Size.HEAVY:
            yield from ((name, (random_case(problem, rng, size),)) for _n in range(files))
        else:
            count = min(most, _MOST_LARGE_CASES if size is Size.LARGE else 100)
            yield name, tuple(random_case(problem, rng, size) for _n in range(count))


def _caught_by(corpus: Corpus, question: Question) -> list[str]:
    problem = corpus.problem
    if not problem.catalogue or load_of(corpus, question.cases) > _MODEL_LOAD:
        return []
    return [mistake.id for mistake in mistakes_of(problem) if _catches(mistake, question)]


def _catches(mistake: Mistake, question: Question) -> bool:
    return any(
        printed_answers(combine((variant,)), question.cases) != question.answers
        for variant in mistake.variants
    )
