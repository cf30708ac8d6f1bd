"""A small set of tests for every named mistake, every situation and the usual slips."""

import re
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from gridsiege.check.corpus import Corpus, Question
from gridsiege.check.evidence import load_of
from gridsiege.check.folder_inputs import FolderList
from gridsiege.check.input_list import Block, InputList
from gridsiege.spec.case import Cases, Size
from gridsiege.spec.catalogue import Mistake, combine, printed_answers
from gridsiege.spec.examples import example_of, mistakes_of
from gridsiege.spec.problem import Problem
from gridsiege.spec.sampling import extremes, random_case, traps

_MODEL_LOAD = 0.01  # the mistaken rules are too slow for heavier cases
_RANDOM_FILES = {Size.SMALL: 8, Size.MEDIUM: 12, Size.LARGE: 16, Size.HEAVY: 2}
_MOST_LARGE_CASES = 10
_GENERATED_FILES = 30
"""At least so many, where a problem folder's generators print that many different inputs."""
_CASES_OF_A_SITUATION, _FILES_OF_A_SITUATION = 20, 2
"""In one file where the judge gives several cases to a file, and else one to a file."""


class Test(NamedTuple):
    """One pair of files of a test set."""

    name: str
    question: Question
    catches: list[str]
    """The mistakes of which it exposes some variant. Not worked out for a heavy test."""
    situations: list[str]
    """Those that some case of it has. Not worked out for a heavy test either."""


def make_tests(problem: Problem, seed: int) -> list[Test]:
    if problem.folder:
        return _of_folder(FolderList(problem, seed))
    inputs, names = InputList(problem, seed), dict[Question, str]()
    extreme = [("extreme-answer", question.cases) for question in inputs.extreme_answers()]
    slips = _for_slips(problem, Random(seed))
    for name, cases in (*_for_mistakes(problem), *_for_situations(inputs), *slips, *extreme):
        question = inputs.corpus.question(cases)
        if not (question.is_empty and "empty" in names.values()):
            names.setdefault(question, "empty" if question.is_empty else name)
    return [
        _described(f"{number:02}-{name}", question, inputs.corpus)
        for number, (question, name) in enumerate(names.items(), 1)
    ]


def _of_folder(inputs: FolderList) -> list[Test]:
    """Its fixed inputs, and generated ones from the smallest to the largest."""
    corpus, names = inputs.corpus, dict[Question, str]()
    generated = inputs.cases(Block("small", 0))
    step = max(1, len(generated) // _GENERATED_FILES)
    chosen = [("generated", question) for question in generated[::-step][::-1]]
    for name, question in *corpus.fixed(are_short=True), *chosen, *corpus.fixed(are_short=False):
        corpus.folder.confirm(question.text, question.answers[0])
        names.setdefault(question, re.sub(r"\W+", "-", name))
    return [Test(f"{n:02}-{name}", one, [], []) for n, (one, name) in enumerate(names.items(), 1)]


def _for_mistakes(problem: Problem) -> Iterator[tuple[str, Cases]]:
    for mistake in mistakes_of(problem):
        yield from ((mistake.id, example_of(problem, one)) for one in mistake.variants)


def _for_situations(inputs: InputList) -> Iterator[tuple[str, Cases]]:
    """The larger of the small cases, as a situation seldom decides the answer of a tiny one."""
    problem, most = inputs.problem, inputs.problem.judge.cases
    known = sorted(inputs.with_rare_situations(), key=lambda one: one.size, reverse=True)
    large = [case for case in traps(problem).values() if not problem.ambiguity(case)]
    for situation in problem.situations:
        having = (one.cases[0] for one in known if situation.holds(one.cases[0]))
        if not any(situation.holds(one.cases[0]) for one in known):  # no small case can have it
            having = (case for case in large if situation.holds(case))
        if most == 1:
            yield from ((situation.id, (case,)) for case in islice(having, _FILES_OF_A_SITUATION))
        elif cases := tuple(islice(having, min(most, _CASES_OF_A_SITUATION))):
            yield situation.id, cases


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


def _described(name: str, question: Question, corpus: Corpus) -> Test:
    """A test that is named after a mistake or a situation is described however heavy it is."""
    problem, subject = corpus.problem, name.partition("-")[2]
    is_light = max(load_of(corpus, (case,)) for case in question.cases) <= _MODEL_LOAD
    catches = [
        mistake.id
        for mistake in mistakes_of(problem)
        if (is_light or mistake.id == subject) and _catches(mistake, question)
    ]
    situations = [
        situation.id
        for situation in problem.situations
        if (is_light or situation.id == subject) and any(map(situation.holds, question.cases))
    ]
    return Test(name, question, catches, situations)


def _catches(mistake: Mistake, question: Question) -> bool:
    return any(
        printed_answers(combine((variant,)), question.cases) != question.answers
        for variant in mistake.variants
    )
