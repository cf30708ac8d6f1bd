"""Make a failing input as small as it gets, keeping the same kind of failure."""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from random import Random
from typing import NamedTuple

from gridsiege.check.corpus import Question
from gridsiege.check.tester import Tester
from gridsiege.check.trial import Trial
from gridsiege.spec.case import Cases, Size
from gridsiege.spec.derived import is_empty

_SMALL_ENOUGH = 12
"""Values in a case that anyone can follow by hand."""
_SECONDS_A_CHARACTER = 6e-7
"""Roughly what it takes us to make a smaller input, which on a large board is most of a try."""
_FRESH_SECONDS, _CUTS_TO_START_FROM = 3.0, 60


class Shrunk(NamedTuple):
    """A failure after shrinking."""

    trial: Trial
    is_minimal: bool
    """False if time ran out while something could still be taken away."""


def shrink(tester: Tester, failure: Trial, seconds: float) -> Shrunk:
    """`seconds` is CPU time, the program's and the solver's. The result is only a suspicion,
    unless it is `failure` itself."""
    shrinker = _Shrinker(tester, failure, seconds)
    best = shrinker.descend(failure)
    is_minimal = shrinker.seconds_left > 0
    return Shrunk(shrinker.restart(best), is_minimal)


class _Shrinker:
    """Tries smaller inputs until none fails in the same way, or its time is used up."""

    def __init__(self, tester: Tester, failure: Trial, seconds: float) -> None:
        self.tester, self.corpus, self.failure = tester, tester.corpus, failure
        self.seconds_left = seconds
        self.unlike: set[Question] = set()

    def descend(self, trial: Trial) -> Trial:
        while True:
            before = trial
            while fewer := self.first(_fewer_cases(trial.cases)):
                trial = fewer
            for index in range(len(trial.cases)):
                trial = self.simplify(trial, index)
            if trial is before:
                return trial

    def simplify(self, trial: Trial, index: int) -> Trial:
        """One pass over a case's reductions, which goes on from where one has worked."""
        places: dict[Cases, int] = {}

        def reductions(cases: Cases, start: int) -> Iterator[Cases]:
            for place, case in self.corpus.smaller(cases[index], start):
                places.setdefault(less := (*cases[:index], case, *cases[index + 1 :]), place)
                yield less

        start = 0
        while simpler := self.first(reductions(trial.cases, start)):
            trial, start = simpler, places[simpler.cases]
            places.clear()
        return trial

    def restart(self, best: Trial) -> Trial:
        """Taking things away ends in a local minimum. A fresh small case often fails as well."""
        if listed := self.first(
            one.cases for one in self.tester.inputs.starts_below(best.question)
        ):
            best = self.descend(listed)
        cells = self.corpus.cells
        least = max(_SMALL_ENOUGH, min(cells(one.cases[0]) for one in self.corpus.probes))
        reserve = max(0, self.seconds_left - _FRESH_SECONDS)
        for number in count():
            if len(best.cases) > 1 or cells(best.cases[0]) <= least:
                break
            rng = Random(f"{self.tester.inputs.seed} restart {number}")
            if (fresh := self.first(self.with_fewer_cells(best.cases, rng), reserve)) is None:
                break
            best = self.descend(fresh)
        return best

    def with_fewer_cells(self, cases: Cases, rng: Random) -> Iterator[Cases]:
        """By turns a tiny case, a small one, and one close to this with a piece cut off."""
        corpus, cells = self.corpus, self.corpus.cells
        most = cells(cases[0]) - 1
        cut = [less for _place, less in islice(corpus.smaller(cases[0]), _CUTS_TO_START_FROM)]
        cut = [less for less in cut if cells(less) <= most]
        for number in range(corpus.fresh_cases):
            self.tester.supervisor.raise_if_stopped()
            if number % 3 == 2 and cut:
                case = corpus.nearby(rng, rng.choice(cut))
            else:
                case = corpus.random_case(rng, Size.SMALL if number % 3 else Size.TINY)
            if cells(case) <= most:
                yield (case,)

    def first(self, inputs: Iterable[Cases], reserve: float = 0) -> Trial | None:
        """The first that fails alike, while more seconds are left than the `reserve`."""

        def is_last(trial: Trial) -> bool:
            making = len(trial.question.text) * _SECONDS_A_CHARACTER
            self.seconds_left -= trial.cost + trial.question.solving_seconds + making
            if not self.is_alike(trial):
                self.unlike.add(trial.question)
            return self.is_alike(trial) or self.seconds_left <= reserve

        if self.seconds_left <= reserve:
            return None
        log, corpus = self.tester.log, self.corpus
        questions = (corpus.question(one) for one in inputs if not is_empty(corpus.problem, one))
        untried = (one for one in questions if one not in self.unlike and not log.is_right_on(one))
        last = self.tester.first(untried, is_last)
        return last if last and self.is_alike(last) else None

    def is_alike(self, trial: Trial) -> bool:
        if self.failure.verdict == "time-limit":  # on a heavy input a quick trial has no verdict
            return trial.run.breach == "time"
        return trial.kind == self.failure.kind


def _fewer_cases(cases: Cases) -> Iterator[Cases]:
    if len(cases) > 1:
        yield from ((case,) for case in cases)
    if len(cases) > 2:
        yield from (cases[index : index + 2] for index in range(len(cases) - 1))
        yield from (cases[:index] + cases[index + 1 :] for index in range(len(cases)))
