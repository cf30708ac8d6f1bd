"""Find the situation without which a program passes.

A situation is told only if every failure has it, if inputs made to refute that have all passed,
and if the failures next to the known ones fall inside it far too evenly to be chance.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice
from math import comb
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from gridsiege.check.corpus import Question
from gridsiege.check.experiment import Experiment
from gridsiege.check.input_list import Kind
from gridsiege.check.trial import Trial
from gridsiege.spec.shapes import answers_beyond, shapes
from gridsiege.spec.situation import Situation

Symptom = Literal["any", "alone", "crash", "limit", "too-high", "too-low"]
"""A program with two mistakes often shows each in a way of its own. "alone" is any failure on
a single case, for a program that also gets files of several cases wrong."""

_MOST_CHANCE = 1e-7
"""That failures which ignore a situation would all fall inside it. A hundred may be tried."""
_LEAST_CLOSE_WITHOUT = 30
_MOST_TESTED = 6
_SCREENING, _MEASURING, _LEAST_TO_MEASURE = 25, 150, 15
"""Every situation is looked for in this many failures, and those left in this many other trials.
Some take as long as solving."""
_CLOSE_DRAWS, _CLOSE_WITHOUT, _CLOSE_SECONDS = 700, 200, 0.8
_LISTED_WITHOUT: dict[Kind, tuple[int, int, float]] = {
    "small": (1100, 500, 0.8),
    "medium": (75, 40, 0.4),
    "large": (8, 4, 0.2),
}
"""How many cases of the list are looked at, how many of those are run, and for how long."""
_LEAST_RATE, _LEAST_RATE_OF_A_SHAPE = 0.05, 0.25
"""Of the cases that have it, this share must fail. A shape names no rule, so it helps only where
it often decides."""
_COMMON, _LEAST_RATE_IF_COMMON, _LEAST_RATE_OF_A_COMMON_SHAPE = 0.75, 0.3, 0.8
"""What most cases have may be needed for any mistake to show, and then says nothing of this one."""
_TIE, _SHAPE_PENALTY = 1.1, 1.5
"""A situation that comes later, or a shape, must be this much narrower to be preferred."""


class Tally(NamedTuple):
    """How a program did on some inputs."""

    failed: int
    tried: int

    @classmethod
    def of(cls, trials: Sequence[Trial]) -> "Tally":
        return cls(sum(trial.is_failure for trial in trials), len(trials))


class Finding(NamedTuple):
    """A situation that a program fails on, with the counts that back that."""

    situation: Situation
    having: Tally
    lacking: Tally
    symptom: Symptom
    with_symptom: int
    """Of the inputs that have it, those that fail in this way. Of the others none does."""


def symptom_of(trial: Trial) -> Symptom | None:
    """None for a pass, and "any" for a failure that is of no particular kind."""
    if not trial.is_failure:
        return None
    if trial.verdict != "wrong-answer":
        return "crash" if trial.verdict == "runtime-error" else "limit"
    try:
        is_high = int(trial.printed[0] or "") > int(trial.question.answers[0])
    except ValueError:
        return "any"
    return "too-high" if is_high else "too-low"


def find_situation(experiment: Experiment, stuck_at: int | None) -> Finding | None:
    """For a failure on a single case, once the experiment has its first samples. `stuck_at` is the
    number that the program prints whenever it is wrong, if there is one."""
    search, symptom = _Search(experiment, stuck_at), symptom_of(experiment.failure)
    assert symptom
    found = search.explaining("any")
    has_others = any(symptom_of(one) != symptom for one in experiment.failures())
    if not found and has_others and symptom != "any":
        found = search.explaining(symptom)
    files = (one for one in experiment.tester.log.failures if one.question.parts)
    if found and any(not any(map(found.situation.holds, one.cases)) for one in files):
        return found._replace(symptom="alone") if found.symptom == "any" else found
    return found


class _Search:
    """Tests the situations of the failing input, the narrowest first."""

    def __init__(self, experiment: Experiment, stuck_at: int | None) -> None:
        self._experiment, problem = experiment, experiment.tester.problem

        def answer_to(case: Any) -> str:
            return experiment.tester.corpus.single(case).answers[0]

        self._shapes = shapes(problem, answer_to)
        beyond = () if stuck_at is None else answers_beyond(stuck_at, answer_to)
        self._known = [*beyond, *problem.situations, *self._shapes]
        self._has = cache(_has)
        self._tested = 0

    def explaining(self, symptom: Symptom) -> Finding | None:
        def shows(trial: Trial) -> bool:
            return trial.is_failure and symptom in ("any", symptom_of(trial))

        waiting = self._known
        while self._tested < _MOST_TESTED:
            failures = list(filter(shows, self._experiment.failures()))
            # The latest failures are those that have refuted another situation.
            for failure in (
                self._experiment.failure,
                *failures[:-_SCREENING:-1],
                *failures[:_SCREENING],
            ):
                waiting = [one for one in waiting if self._has(one, failure.question)]
            if not (best := self._narrowest([one for one in waiting if self._helps(one, shows)])):
                break
            self._tested += 1
            if not self._is_refuted(best, failures, shows) and self._is_no_chance(best, shows):
                having, lacking = self._split(best, self._experiment.trials)
                count = sum(map(shows, having))
                return Finding(best, Tally.of(having), Tally.of(lacking), symptom, count)
            waiting = [one for one in waiting if one is not best]
        return None

    def _split(self, situation: Situation, trials: list[Trial]) -> tuple[list[Trial], list[Trial]]:
        having = [one for one in trials if self._has(situation, one.question)]
        return having, [one for one in trials if not self._has(situation, one.question)]

    def _helps(self, situation: Situation, shows: Callable[[Trial], bool]) -> bool:
        sample = self._experiment.first_sample[:_MEASURING]
        having = self._split(situation, sample)[0]
        close = self._split(situation, self._experiment.close[:_MEASURING])[0]
        is_rare, is_shape = len(having) < _LEAST_TO_MEASURE, situation in self._shapes
        # Failures lie twice as thick or more next to a failure.
        rate = _share(close, shows) / 2 if is_rare else _share(having, shows)
        if len(having) > _COMMON * len(sample):
            return rate >= (_LEAST_RATE_OF_A_COMMON_SHAPE if is_shape else _LEAST_RATE_IF_COMMON)
        if is_shape:
            return rate >= _LEAST_RATE_OF_A_SHAPE
        return max(rate, _share(close, shows)) >= _LEAST_RATE

    def _narrowest(self, situations: list[Situation]) -> Situation | None:
        """The one that the fewest inputs have, as all of them have every failure."""
        experiment, best, least = self._experiment, None, float("inf")
        trials = [*experiment.first_sample[:_MEASURING], *experiment.close[:_MEASURING]]
        for situation in situations:
            count = len(self._split(situation, trials)[0])
            width = count * (_SHAPE_PENALTY if situation in self._shapes else 1)
            if width * _TIE < least:
                best, least = situation, width
        return best

    def _is_refuted(
        self, situation: Situation, failures: list[Trial], shows: Callable[[Trial], bool]
    ) -> bool:
        """A rare failure shows outside the situation, if at all, next to the known ones. Another
        mistake may show anywhere."""
        experiment = self._experiment

        def lacks(question: Question) -> bool:
            return not self._has(situation, question)

        if any(lacks(trial.question) for trial in failures):
            return True
        near = experiment.neighbours(failures, _CLOSE_DRAWS)
        trials = experiment.run(near, _CLOSE_WITHOUT, _CLOSE_SECONDS, lacks, shows)
        experiment.close += trials
        for kind, (looked_at, count, seconds) in _LISTED_WITHOUT.items():
            if any(map(shows, trials)):
                break
            listed = islice(experiment.listed(kind), looked_at)
            trials = experiment.run(listed, count, seconds, lacks, shows)
            experiment.ordinary += trials
        return any(map(shows, trials))

    def _is_no_chance(self, situation: Situation, shows: Callable[[Trial], bool]) -> bool:
        """Among inputs that are alike but for the situation. It must make any failure likelier,
        since an input can also decide the way in which a failure shows."""
        having, lacking = self._split(situation, self._experiment.close)
        chances = (_chance(having, lacking, one) for one in (shows, attrgetter("is_failure")))
        return len(lacking) >= _LEAST_CLOSE_WITHOUT and max(chances) < _MOST_CHANCE


def _chance(having: list[Trial], lacking: list[Trial], fails: Callable[[Trial], bool]) -> float:
    """Fisher's exact test: that failures which fall anywhere give `having` this many or more."""
    inside, outside = (sum(map(fails, trials)) for trials in (having, lacking))
    ways = sum(
        comb(len(having), inside + moved) * comb(len(lacking), outside - moved)
        for moved in range(outside + 1)
    )
    return ways / comb(len(having) + len(lacking), inside + outside)


def _has(situation: Situation, question: Question) -> bool:
    return bool(situation.holds(question.cases[0]))


def _share(trials: list[Trial], shows: Callable[[Trial], bool]) -> float:
    return sum(map(shows, trials)) / max(1, len(trials))
