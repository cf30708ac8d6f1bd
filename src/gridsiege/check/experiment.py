"""Runs of a failing program on single cases, from which the cause stage draws its conclusions."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, takewhile
from random import Random

from gridsiege import problems
from gridsiege.check.corpus import Question
from gridsiege.check.input_list import ROUNDS, Block, Kind
from gridsiege.check.tester import Tester
from gridsiege.check.trial import Trial
from gridsiege.spec.case import Size
from gridsiege.spec.editing import nearby, smaller

_FIRST_SAMPLE, _WAVE, _WAVES = (220, 0.8), (70, 0.3), 3
"""The most cases of a batch, and its most seconds."""
_CUTS_TO_CHOOSE_FROM = 30
_SHARE_CUT = 0.3
"""Of the neighbours, these have a piece taken away, which often removes what did not matter."""


class Experiment:
    """Each batch is bounded by a count and by CPU time, so a busy machine changes nothing."""

    def __init__(self, tester: Tester, failure: Trial) -> None:
        self.tester, self.failure = tester, failure
        self.rng = Random(f"{tester.inputs.seed} experiment")
        self._taken = {failure.question}
        self.ordinary: list[Trial] = []
        """On random cases of the list."""
        self.close: list[Trial] = []
        """On fresh cases next to failing ones. They are alike in size, and in much else."""
        self.first_sample: list[Trial] = []
        """The ordinary ones that were not chosen for any situation."""

    def start(self) -> None:
        """Take a random sample, and then spread out from its failures in waves."""
        self.first_sample = self.run(self.tester.inputs.cases(Block("small", 0)), *_FIRST_SAMPLE)
        self.ordinary += self.first_sample
        for _wave in range(_WAVES):
            near = self.neighbours(self.failures() or [self.failure], 2 * _WAVE[0])
            self.close += self.run(near, *_WAVE)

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

    def neighbours(self, of: list[Trial], draws: int) -> Iterator[Question]:
        """A quarter lie around the input that is shown. Heavy failures would be slow to vary."""
        problem, rng, shown = self.tester.problem, self.rng, self.failure.question
        heaviest = max(shown.weight, min(one.question.weight for one in of) + 1)
        seeds = [one.cases[-1] for one in of if one.question.weight <= heaviest]
        for draw in range(draws):
            self.tester.supervisor.raise_if_stopped()
            case = rng.choice(seeds) if draw % 4 else shown.cases[-1]
            if rng.random() < _SHARE_CUT:
                cuts = smaller(problem, case, rng.randrange(_CUTS_TO_CHOOSE_FROM))
                case = next(cuts, (0, case))[1]
            yield self.tester.corpus.single(nearby(problem, rng, case))

    def run(
        self,
        questions: Iterable[Question],
        count: int,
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
        chosen = list(islice(filter(is_wanted, self._new(questions, seconds)), count))
        return self.tester.each(chosen, is_last=is_over)

    def _new(self, questions: Iterable[Question], seconds: float) -> Iterator[Question]:
        clock = partial(problems.solver_clock, self.tester.problem, Size.LARGE)
        seen, end = set(self._taken), clock() + seconds
        for question in takewhile(lambda _question: clock() < end, questions):
            if question not in seen and not question.is_empty:
                seen.add(question)
                yield question
