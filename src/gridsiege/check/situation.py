"""Find the situation that a program fails in. docs/check.md gives the rules in words."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import islice
from typing import Any

from gridsiege.check.contrast import Contrast, Tally
from gridsiege.check.corpus import Question
from gridsiege.check.experiment import Experiment
from gridsiege.check.finding import WEAKER_CLAIMS, Claim, Finding, way_of_failing
from gridsiege.check.input_list import Kind
from gridsiege.check.trial import Trial
from gridsiege.spec.shapes import answers_beyond, shapes, sizes
from gridsiege.spec.situation import Situation

_Fails = Callable[[Trial], bool]

_MOST_CHANCE, _MOST_CHANCE_CLOSE_BY = 1e-8, 1e-3
"""That failures which ignore a situation would fall inside it so well. A hundred may be tried.
The second is for the neighbours of failures alone, which rules out that only their size matters."""
_MOST_CHANCE_AT_RANDOM = 0.01
"""The same for the failures that were found apart from one another. Neighbours are alike, so they
can all need something that another failure of the same mistake does not."""
_MOST_TESTED = 6
_SCREENING, _MEASURING, _LEAST_TO_MEASURE = 25, 150, 15
"""Every situation is looked for in this many failures, and those left in this many other trials.
Some take as long as solving."""
_CLOSE_DRAWS, _CLOSE_WITHOUT, _CLOSE_SECONDS = 900, 200, 0.8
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
_FEW_PASSES = 10
"""Added to each width, so that a difference of so few does not decide."""
_STRONG_AGREEMENT, _CLEARLY_BETTER = 0.6, 0.25
"""Below the first, a situation often only goes together with the real cause. One that agrees with
the failures by so much more is told in place of a broad "only when"."""
_NOISE = 0.07
"""The first sample may fall short by this much, as it is the fresh one that decides."""
_NEARLY_ALWAYS, _MOST_RATE_ELSEWHERE = 0.9, 0.7
_LEAST_WITH, _LEAST_FRESH_WITH, _FRESH_WITH = 8, 30, (100, 0.8)
"""Inputs with such a situation: the least in the first sample and in the fresh one, and the most
cases and seconds of that."""


def find_situation(experiment: Experiment, stuck_at: int | None) -> Finding | None:
    """For a failure on a single case, once the experiment has its first samples. `stuck_at` is the
    number that the program prints whenever it is wrong, if there is one."""
    search, way = _Search(experiment, stuck_at), way_of_failing(experiment.failure)
    found = search.only_when("only")
    if not found and way and any(way_of_failing(one) != way for one in experiment.failures()):
        found = search.only_when(way)
    least = _STRONG_AGREEMENT - _NOISE
    if found:
        least = max(least, search.agreement(found.situation, found.claim) + _CLEARLY_BETTER)
    if least < 1 and (better := search.more_often_when(least)):
        return better
    if not (found and still_stands(found, experiment)):
        return search.nearly_always_when()
    files = (one for one in experiment.tester.log.failures if one.question.parts)
    if any(not any(map(found.situation.holds, one.cases)) for one in files):
        return found._replace(claim="only-alone") if found.claim == "only" else found
    return found


def still_stands(found: Finding, experiment: Experiment) -> bool:
    """Whether no later run has refuted an "only when". The weaker claims allow any."""
    if found.claim in WEAKER_CLAIMS:
        return True
    failures = filter(_fails_as(found.claim), experiment.failures())
    return all(found.situation.holds(trial.cases[0]) for trial in failures)


class _Search:
    """Tests situations against one program."""

    def __init__(self, experiment: Experiment, stuck_at: int | None) -> None:
        self._experiment, problem = experiment, experiment.tester.problem

        def answer_to(case: Any) -> str:
            return experiment.tester.corpus.single(case).answers[0]

        self._sizes = sizes(problem)
        self._shapes = [*shapes(problem, answer_to), *self._sizes]
        beyond = () if stuck_at is None else answers_beyond(stuck_at, answer_to)
        self._known = [*beyond, *problem.situations, *self._shapes]
        # These trials were not chosen for any situation.
        self._ordinary = experiment.ordinary[:_MEASURING]
        self._close = experiment.close[-_MEASURING:]
        self._has = cache(self._look_for)
        self._tested = 0

    def only_when(self, claim: Claim) -> Finding | None:
        """The narrowest situation that all such failures have, and that no input refutes."""
        experiment, fails, waiting = self._experiment, _fails_as(claim), self._known
        while self._tested < _MOST_TESTED:
            failures = list(filter(fails, experiment.failures()))
            # The latest failures are those that have refuted another situation.
            for failure in experiment.failure, *failures[-_SCREENING:], *failures[:_SCREENING]:
                waiting = [one for one in waiting if self._has(one, failure.question)]
            if not (best := self._narrowest([one for one in waiting if self._helps(one, fails)])):
                break
            self._tested += 1
            if not self._is_refuted(best, failures, fails) and self._is_no_chance(best, fails):
                counts = self._contrast(best, experiment.trials)
                claimed = self._contrast(best, experiment.trials, fails).having.failed
                return Finding(best, claim, counts, claimed, experiment.failure)
            waiting = [one for one in waiting if one is not best]
        return None

    def more_often_when(self, least: float) -> Finding | None:
        """The situation that agrees best with the failures, if it does so on fresh inputs too."""
        experiment = self._experiment
        for trial in *self._ordinary, *self._close:  # a case's situations often share their work
            for situation in self._known:
                self._has(situation, trial.question)
        best = max(self._known, key=self.agreement)
        if best in self._sizes or self.agreement(best) < least:
            return None
        counts = self._contrast(best, experiment.fresh_sample())
        is_measured = min(counts.having.tried, counts.lacking.tried) >= _LEAST_TO_MEASURE
        if not is_measured or counts.agreement < _STRONG_AGREEMENT or counts.chance > _MOST_CHANCE:
            return None
        return self._with_example(best, "more-often", counts)

    def nearly_always_when(self) -> Finding | None:
        """A situation that the program cannot handle at all, among other mistakes. It is sought
        among random inputs alone, since most neighbours of failures fail anyway."""
        experiment = self._experiment
        first = {one: self._contrast(one, self._ordinary) for one in self._known}
        fitting = [
            one for one in first if one not in self._sizes and _is_hopeless(first[one], _LEAST_WITH)
        ]
        if not (best := max(fitting, key=lambda one: first[one].agreement, default=None)):
            return None
        listed = islice(experiment.listed("small"), _LISTED_WITHOUT["small"][0])
        having = experiment.run(listed, *_FRESH_WITH, partial(self._has, best))
        counts = self._contrast(best, [*having, *experiment.sample()])
        if not _is_hopeless(counts, _LEAST_FRESH_WITH) or counts.chance > _MOST_CHANCE:
            return None
        return self._with_example(best, "nearly-always", counts)

    def _with_example(self, situation: Situation, claim: Claim, counts: Contrast) -> Finding | None:
        """The input that is shown may fail for another reason, and lack the situation."""
        shown, failures = self._experiment.failure, self._experiment.failures()
        trials = shown, *sorted(failures, key=lambda trial: trial.question.size)
        having = (one for one in trials if self._has(situation, one.question))
        example = self._experiment.tester.confirm(next(having))
        return example and Finding(situation, claim, counts, counts.having.failed, example)

    def agreement(self, situation: Situation, claim: Claim = "more-often") -> float:
        trials = [*self._ordinary, *self._close]
        return self._contrast(situation, trials, _fails_as(claim)).agreement

    def _look_for(self, situation: Situation, question: Question) -> bool:
        self._experiment.tester.supervisor.raise_if_stopped()
        return bool(situation.holds(question.cases[0]))

    def _contrast(
        self, situation: Situation, trials: Sequence[Trial], fails: _Fails | None = None
    ) -> Contrast:
        having = [one for one in trials if self._has(situation, one.question)]
        lacking = [one for one in trials if not self._has(situation, one.question)]
        fails = fails or _fails_as("only")
        return Contrast(Tally.of(having, fails), Tally.of(lacking, fails))

    def _helps(self, situation: Situation, fails: _Fails) -> bool:
        ordinary = self._contrast(situation, self._ordinary, fails).having
        close = self._contrast(situation, self._close, fails).having
        is_shape = situation in self._shapes
        # Failures lie twice as thick or more next to a failure.
        rate = close.rate / 2 if ordinary.tried < _LEAST_TO_MEASURE else ordinary.rate
        if ordinary.tried > _COMMON * len(self._ordinary):
            return rate >= (_LEAST_RATE_OF_A_COMMON_SHAPE if is_shape else _LEAST_RATE_IF_COMMON)
        if is_shape:
            return rate >= _LEAST_RATE_OF_A_SHAPE
        return max(rate, close.rate) >= _LEAST_RATE

    def _narrowest(self, situations: list[Situation]) -> Situation | None:
        """They all have every failure, so it is the one that the fewest passes have."""
        best, least = None, float("inf")
        for situation in situations:
            passes = self._contrast(situation, [*self._ordinary, *self._close]).having.passed
            width = (passes + _FEW_PASSES) * (_SHAPE_PENALTY if situation in self._shapes else 1)
            if width * _TIE < least:
                best, least = situation, width
        return best

    def _is_refuted(self, situation: Situation, failures: list[Trial], fails: _Fails) -> bool:
        """A rare failure shows outside the situation, if at all, next to the known ones. Another
        mistake may show anywhere."""
        experiment = self._experiment

        def lacks(question: Question) -> bool:
            return not self._has(situation, question)

        if any(lacks(trial.question) for trial in failures):
            return True
        near = experiment.neighbours(failures, _CLOSE_DRAWS, may_wander=True)
        trials = experiment.run(near, _CLOSE_WITHOUT, _CLOSE_SECONDS, lacks, fails)
        experiment.close += trials
        for kind, (looked_at, count, seconds) in _LISTED_WITHOUT.items():
            if any(map(fails, trials)):
                break
            listed = islice(experiment.listed(kind), looked_at)
            trials = experiment.run(listed, count, seconds, lacks, fails)
            experiment.ordinary += trials
        return any(map(fails, trials))

    def _is_no_chance(self, situation: Situation, fails: _Fails) -> bool:
        """It must make any failure likelier, since an input can also decide how a failure shows."""
        experiment = self._experiment
        share = self._contrast(situation, self._ordinary).having.tried / max(1, len(self._ordinary))
        for counted in fails, None:
            close = self._contrast(situation, experiment.close, counted).chance
            ordinary = self._contrast(situation, experiment.ordinary, counted).chance
            if close > _MOST_CHANCE_CLOSE_BY or close * ordinary > _MOST_CHANCE:
                return False
            if ordinary * share > _MOST_CHANCE_AT_RANDOM:  # the share is that of the input shown
                return False
        return True


def _is_hopeless(counts: Contrast, least_tried: int) -> bool:
    having, lacking = counts
    is_measured = having.tried >= least_tried and lacking.tried >= _LEAST_TO_MEASURE
    return is_measured and having.rate >= _NEARLY_ALWAYS and lacking.rate <= _MOST_RATE_ELSEWHERE


def _fails_as(claim: Claim) -> _Fails:
    if claim in ("only", "only-alone", *WEAKER_CLAIMS):
        return lambda trial: trial.is_failure
    return lambda trial: way_of_failing(trial) == claim
