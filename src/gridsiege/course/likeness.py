"""Tell from its answers to small inputs which problem a program solves, even if it has a bug."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from gridsiege.check.answers import NUMBER_READERS, WORD_READERS
from gridsiege.check.corpus import Corpus, Question, distinct, have_numeric_answers
from gridsiege.programs.limits import Limits
from gridsiege.programs.program import Program
from gridsiege.programs.runner import Runner
from gridsiege.programs.supervisor import Supervisor
from gridsiege.spec.case import Size
from gridsiege.spec.problem import Problem

SURE, PLAUSIBLE = 0.5, 0.2
"""The share of right answers beyond chance that tells a problem, and that bears out a hint."""
_QUESTIONS, _DRAWS, _SEED = 30, 60, 1
_LIMITS = Limits(seconds=0.4, megabytes=1024)
_GLANCE = Limits(seconds=0.02, megabytes=1024)
_MOST_FRUITLESS, _MOST_ENDLESS = 3, 6


class Likeness(NamedTuple):
    """How well a program answers one problem's small inputs."""

    problem: Problem
    right: int
    tried: int
    beyond_chance: float
    """Cohen's kappa: 1 if all answers are right, and about 0 if they ignore the question."""


class _Endless(Exception):
    """The program broke a limit before its first right answer."""


def likenesses(
    program: Program, corpora: Sequence[Corpus], supervisor: Supervisor
) -> list[Likeness]:
    """The plausible ones, the best first."""
    runner = Runner(program, supervisor)
    try:
        is_native = program.language in ("c", "cpp") and len(corpora) > _MOST_ENDLESS
        slow = [one for one in corpora if is_native and not _ends_at_once(runner, one)]
        found = list(_each(runner, [one for one in corpora if one not in slow], len(corpora) == 1))
        if not any(one.beyond_chance >= SURE for one in found):
            found += _each(runner, slow, False)
    finally:
        runner.close()
    plausible = (one for one in found if one.beyond_chance >= PLAUSIBLE)
    return sorted(plausible, key=lambda one: -one.beyond_chance)


def _ends_at_once(runner: Runner, corpus: Corpus) -> bool:
    """C runs on with what it has misread, where other languages raise an error. So it is slow on
    many problems that are not its own, and those are left for last."""
    return not runner.run(corpus.probes[0].text, _GLANCE, fresh=False).breach


def _each(runner: Runner, corpora: Sequence[Corpus], is_patient: bool) -> Iterator[Likeness]:
    endless = 0
    for corpus in corpora:
        try:
            yield from filter(None, [_likeness(runner, corpus, is_patient)])
            endless = 0
        except _Endless:
            if (endless := endless + 1) == _MOST_ENDLESS:
                return  # it seems to hang on anything, and each try costs a whole limit


def _likeness(runner: Runner, corpus: Corpus, is_patient: bool) -> Likeness | None:
    readers = NUMBER_READERS if have_numeric_answers(corpus.probes) else WORD_READERS
    questions: list[Question] = []
    readings: list[list[str | None]] = [[] for _reader in readers]
    limits = Limits(2, _LIMITS.megabytes) if is_patient else _LIMITS
    right = 0
    for question in _questions(corpus):
        run = runner.run(question.text, limits, fresh=False)
        questions.append(question)
        has_ended = not (run.status or run.breach)
        is_accepted = has_ended and question.is_answered_by(run.output)
        for reader, printed in zip(readers, readings, strict=True):
            read = reader(run.output, question.answers) if has_ended else (None,)
            printed += question.answers if is_accepted else read
        right = max(_right(questions, printed) for printed in readings)
        is_mute = len(questions) >= _MOST_FRUITLESS and not any(map(any, readings))
        is_hopeless = len(questions) >= len(corpus.probes) * (1 + is_patient) and right < 2
        if run.breach and not right:
            raise _Endless
        if (is_mute and not is_patient) or is_hopeless:
            return None
    best = max(_beyond_chance(questions, printed) for printed in readings)
    return Likeness(corpus.problem, right, len(questions), best)


def _questions(corpus: Corpus) -> Iterator[Question]:
    yield from corpus.probes
    yield from _varied(corpus)  # most problems are ruled out before these are drawn


@lru_cache(128)
def _varied(corpus: Corpus) -> list[Question]:
    """Each answer in turn, so that the commonest does not drown the rest."""
    by_answer: dict[tuple[str, ...], list[Question]] = {}
    rng = Random(_SEED)
    cases = (corpus.random_case(rng, Size.SMALL) for _draw in range(_DRAWS))
    for question in distinct(map(corpus.single, cases)):
        by_answer.setdefault(question.answers, []).append(question)
    in_turn = (one for row in zip_longest(*by_answer.values()) for one in row if one)
    return [one for one in in_turn if one not in corpus.probes][: _QUESTIONS - len(corpus.probes)]


def _right(questions: list[Question], printed: list[str | None]) -> int:
    return sum(one.answers == (said,) for one, said in zip(questions, printed, strict=True))


def _beyond_chance(questions: list[Question], printed: list[str | None]) -> float:
    count, said = len(questions), Counter(printed)
    by_chance = sum(said[question.answers[0]] for question in questions) / count
    return (_right(questions, printed) - by_chance) / max(count - by_chance, 1)
