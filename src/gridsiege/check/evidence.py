"""A program's answers on many inputs, and whether a model of its mistakes reproduces them all."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from math import inf
from typing import Any

from gridsiege.base.text import is_integer
from gridsiege.check.corpus import Corpus, Question, distinct
from gridsiege.check.tester import Tester
from gridsiege.check.trial import Trial
from gridsiege.spec.case import Cases, Size
from gridsiege.spec.catalogue import Explanation, Variants, combine, printed_answers
from gridsiege.spec.examples import example_of
from gridsiege.spec.problem import Problem

_LIGHT_LOAD = 0.01  # the rules are too slow to play on heavier boards by the hundred
_LOADS = {Size.TINY: 1e-4, Size.SMALL: 1e-3, Size.MEDIUM: 3e-3, Size.LARGE: 0.1}
"""Outside the games, a mistake takes about as long as the solver."""
_MOST_RUN_SECONDS = 600
_FITS_BETWEEN_SORTS = 32
_PLAYS_BEFORE_CACHING = 3  # most candidates are refuted sooner, and a cache costs more than a play

# Shared, since the programs of a class meet the same candidates on the same boards.
_ANSWERS: dict[tuple[Variants, Cases], tuple[str | None, ...]] = {}
_MOST_ANSWERS_KEPT = 300_000


def load_of(corpus: Corpus, cases: Cases) -> float:
    """The work that mistaken rules have with them, where 1 is that on the judge's largest case."""
    catalogue = corpus.problem.catalogue
    if catalogue and catalogue.workload:
        return sum(map(catalogue.workload, cases))
    return sum(_LOADS[corpus.weight_for_models(case)] for case in cases)


class TooSlowToDiagnose(Exception):
    """The program is too slow to be asked all that a diagnosis needs."""


class Candidate:
    """The rules with some mistakes in them, which may be what a program does."""

    def __init__(self, problem: Problem, explanation: Explanation) -> None:
        assert problem.catalogue
        self._catalogue = problem.catalogue
        self.explanation = explanation
        self.matched: set[_Exhibit] = set()
        self._played = 0

    @cached_property
    def _model(self) -> Any:
        return combine(self.explanation.variants)

    @property
    def matches(self) -> list[Trial]:
        return [exhibit.trial for exhibit in self.matched]

    def answers(self, cases: Cases) -> tuple[str | None, ...]:
        key = self.explanation.variants, cases
        if (answers := _ANSWERS.get(key)) is None:
            if len(_ANSWERS) > _MOST_ANSWERS_KEPT:
                _ANSWERS.clear()
            self._played += 1
            if self._played == _PLAYS_BEFORE_CACHING and (step := self._catalogue.repeated_step):
                setattr(self._model, step, lru_cache(512)(getattr(self._model, step)))
            _ANSWERS[key] = answers = printed_answers(self._model, cases)
        return answers


@dataclass(eq=False)
class _Exhibit:
    """One of the program's trials, with how often it has refuted a candidate."""

    trial: Trial
    load: float
    tried: int = 0
    refuted: int = 0

    def cost(self) -> float:
        """The work that it takes to refute one candidate with it, as far as is known."""
        return self.load * (self.tried + (1 if self.trial.is_failure else 10)) / (self.refuted + 1)


class Evidence:
    """The trials of one program that candidates are compared with."""

    def __init__(self, problem: Problem, tester: Tester) -> None:
        assert problem.catalogue
        self._catalogue = problem.catalogue
        self._problem, self._tester = problem, tester
        self._exhibits: list[_Exhibit] = []
        self._by_cases: dict[Cases, _Exhibit] = {}
        self._asked: set[Question] = set()
        self._fits, self._seconds_left = 0, float(_MOST_RUN_SECONDS)

    @property
    def trials(self) -> list[Trial]:
        return [exhibit.trial for exhibit in self._exhibits]

    def load(self, cases: Cases) -> float:
        return load_of(self._tester.corpus, cases)

    def add(self, trial: Trial) -> None:
        self._asked.add(trial.question)
        # A crash in a file of several cases does not say which case it was.
        if len(trial.cases) == 1 or trial.verdict != "runtime-error":
            self._exhibits.append(exhibit := _Exhibit(trial, self.load(trial.cases)))
            self._by_cases[trial.cases] = exhibit

    def ask(self, inputs: Iterable[Cases]) -> None:
        """Find what the program answers on those that are light."""
        tester, log = self._tester, self._tester.log
        light = (cases for cases in inputs if self.load(cases) <= _LIGHT_LOAD)
        new = [
            one for one in distinct(map(tester.corpus.question, light)) if one not in self._asked
        ]
        deadline = time.monotonic() + self._seconds_left
        # No model runs into a limit, so one such run settles the matter.
        tester.each([one for one in new if one not in log], deadline, _has_broken_a_limit)
        self._seconds_left = deadline - time.monotonic()
        if self._seconds_left < 0:
            raise TooSlowToDiagnose
        for question in new:
            if question in log:
                self.add(log[question])

    def fits(self, candidate: Candidate, enough: float = inf) -> bool:
        """On all boards, or on `enough` of them. Those that refute most cheaply go first."""
        if self._fits % _FITS_BETWEEN_SORTS == 0:
            self._exhibits.sort(key=_Exhibit.cost)
        self._fits += 1
        for exhibit in chain(self._exhibits[:2], self._examples_of(candidate), self._exhibits):
            if exhibit not in candidate.matched:
                exhibit.tried += 1
                if not self._reproduces(candidate, exhibit.trial):
                    exhibit.refuted += 1
                    return False
                candidate.matched.add(exhibit)
            if len(candidate.matched) >= enough:
                break
        return True

    def _examples_of(self, candidate: Candidate) -> Iterator[_Exhibit]:
        """One that has a mistake too many is likeliest to show it on that mistake's example."""
        examples = (example_of(self._problem, one) for one in candidate.explanation.variants[::-1])
        yield from filter(None, map(self._by_cases.get, examples))

    def _reproduces(self, candidate: Candidate, trial: Trial) -> bool:
        answers = candidate.answers(trial.cases)
        return not trial.run.breach and all(
            map(self._is_alike, trial.question.singles, trial.printed, answers)
        )

    def _is_alike(self, part: Question, printed: str | None, answer: str | None) -> bool:
        """Where the model has no answer, the program may crash or print its starting value."""
        if answer is not None or printed is None:
            return (printed or "").split() == (answer or "").split()
        if not is_integer(printed) or (printed == part.answers[0] and int(printed) > 0):
            return False  # a starting value is right only where nothing beats it
        return self._catalogue.is_unset(part.cases[0], int(printed))


def _has_broken_a_limit(trial: Trial) -> bool:
    return trial.run.breach is not None
