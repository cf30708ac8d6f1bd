"""Runs of a failing program on single cases, from which the cause stage draws its conclusions."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count, islice, takewhile
from random import Random

from gridsiege import problems
from gridsiege.check.contrast import Tally
from gridsiege.check.corpus import Question
from gridsiege.check.input_list import ROUNDS, Block, Kind
from gridsiege.check.tester import Tester
from gridsiege.check.trial import Trial
from gridsiege.spec.case import Size

_SAMPLE, _WAVE = (220, 0.8), (70, 0.3)
"""The most cases of a batch, and its most seconds."""
_MOST_SAMPLES, _ENOUGH_AT_RANDOM = 6, 10
_LEAST_WAVES, _MOST_WAVES, _ENOUGH_FAILURES = 3, 8, 20
_SHARE_WANDERING = 0.6
_CUTS_TO_CHOOSE_FROM = 30
_SHARE_CUT = 0.3
"""Of the neighbours, these have a piece taken away, which often removes what did not matter."""


class Experiment:
    """Each batch is bounded by a count and by CPU time, so a busy machine costs it no input."""

    def __init__(self, tester: Tester, failure: Trial) -> None:
        self.tester, self.failure = tester, failure
        self.rng = Random(f"{tester.inputs.seed} experiment")
        self._rounds = count()
        self._taken = {failure.question}
        self.ordinary: list[Trial] = []
        """On random cases of the list."""
        self.close: list[Trial] = []
        """On fresh cases next to failing ones. They are alike in size, and in much else."""

    def start(self) -> None:
        """Take a random sample, and then spread out from its failures in waves."""
        for _round in range(_MOST_SAMPLES):
            self.ordinary += (sample := self.sample())
            if Tally.of(self.ordinary).failed >= _ENOUGH_AT_RANDOM or 2 * len(sample) < _SAMPLE[0]:
                break  # in the second case its runs are slow, or the problem has few inputs
        for wave in range(_MOST_WAVES):
            if wave >= _LEAST_WAVES and not 0 < Tally.of(self.close).failed < _ENOUGH_FAILURES:
                break
            self.close += self._wave()

    def fresh_sample(self) -> list[Trial]:
        """Like the first, for testing what was drawn from that."""
        return [*self.sample(), *self._wave(), *self._wave()]

    def sample(self) -> list[Trial]:
        """On random cases that are new."""
        return self.run(self.tester.inputs.cases(Block("small", next(self._rounds))), *_SAMPLE)

    def _wave(self) -> list[Trial]:
        return self.run(self.neighbours(self.failures() or [self.failure], 2 * _WAVE[0]), *_WAVE)

    @property
    def trials(self) -> list[Trial]:
        return [*self.ordinary, *self.close]

    def failures(self) -> list[Trial]:
        """On any single case so far, those of the hunt too. Empty boards have a finding of their
        own."""
        logged = self.tester.log.failures
        return [one for one in logged if one.is_real_failure and not one.question.parts]

    def listed(self, kind: Kind) -> Iterator[Question]:
        inputs = self.tester.inputs
        for block in inputs.blocks(range(ROUNDS)):
            if block.kind == kind:
                yield from inputs.cases(block)

    def neighbours(
        self, of: list[Trial], draws: int, may_wander: bool = False
    ) -> Iterator[Question]:
        """Around the input that is shown, random failures and all others, by turns. Heavy failures
        would be slow to vary. Some situations are lost only by wandering on for a few steps."""
        corpus, rng, shown = self.tester.corpus, self.rng, self.failure.question
        heaviest = max(shown.weight, min(one.question.weight for one in of) + 1)
        light = [one.question for one in of if one.question.weight <= heaviest]
        random = {trial.question for trial in self.ordinary}
        pools = [shown], light, [one for one in light if one in random] or light, light
        case = shown.cases[-1]
        for draw in range(draws):
            self.tester.supervisor.raise_if_stopped()
            if not (may_wander and rng.random() < _SHARE_WANDERING):
                case = rng.choice(pools[draw % len(pools)]).cases[-1]
            if rng.random() < _SHARE_CUT:
                cuts = corpus.smaller(case, rng.randrange(_CUTS_TO_CHOOSE_FROM))
                case = next(cuts, (0, case))[1]
            yield corpus.single(case := corpus.nearby(rng, case))

    def run(
        self,
        questions: Iterable[Question],
        most: int,
        seconds: float,
        is_wanted: Callable[[Question], bool] = bool,
        is_last: Callable[[Trial], bool] = lambda _trial: False,
    ) -> list[Trial]:
        """The trials on the first few that no earlier batch had. Making them may take `seconds`,
        and so may running them."""

        def is_over(trial: Trial) -> bool:
            nonlocal seconds
            self._taken.add(trial.question)
            seconds -= trial.cost
            return seconds < 0 or is_last(trial)

        # They are drawn first, as workers that run ahead would use up random numbers unevenly.
        chosen = list(islice(filter(is_wanted, self._new(questions, seconds)), most))
        return self.tester.each(chosen, is_last=is_over)

    def _new(self, questions: Iterable[Question], seconds: float) -> Iterator[Question]:
        clock = partial(problems.solver_clock, self.tester.problem, Size.LARGE)
        seen, end = set(self._taken), clock() + seconds
        for question in takewhile(lambda _question: clock() < end, questions):
            if question not in seen and not question.is_empty:
                seen.add(question)
                yield question
