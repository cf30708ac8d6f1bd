"""Take one program through the list of inputs, as far as its own CPU time allows."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from math import inf

from gridsiege.check.corpus import Question
from gridsiege.check.input_list import ROUNDS, Block, Kind
from gridsiege.check.tester import Tester
from gridsiege.check.trial import Trial

ALLOWED_SECONDS: dict[Kind, float] = {"small": 10, "medium": 3, "large": 2}
"""A program's CPU time for each kind of random input. Slow large ones cost it no small ones."""
_ROUNDS_BEFORE_HEAVY = 3
"""Most mistakes show by then, on an input that needs little shrinking."""


class Sweep:
    """Each method gives the failures that it meets. They are suspicions, and it goes on after one
    only if the caller asks for the next."""

    def __init__(self, tester: Tester) -> None:
        self._tester, self._inputs, self._log = tester, tester.inputs, tester.log
        self._spent: dict[Kind | None, float] = defaultdict(float)
        self._takes_files = not (tester.form.count_line or tester.form.is_noisy)
        self.cut_short: set[Kind] = set()
        """The kinds of which the program did not get all."""

    def whole_list(self) -> Iterator[Trial]:
        inputs = self._inputs
        yield from self.among(inputs.corpus.light)
        yield from self._in_rounds(range(_ROUNDS_BEFORE_HEAVY))
        if not self._is_spent("small"):
            yield from self.among(inputs.with_rare_situations(), "small")
        yield from self.among(inputs.heavy(), ends_when_late=True)
        yield from self._in_rounds(range(_ROUNDS_BEFORE_HEAVY, ROUNDS))

    def beyond(self, seconds: float) -> Iterator[Trial]:
        """The rest of the list, and then more of the same, for this long by the wall clock."""
        deadline, log = time.monotonic() + seconds, self._log
        for number in count():
            cases_before = log.cases_run
            if number == ROUNDS:
                self.cut_short.discard("small")
            for block in self._inputs.blocks([number]):
                if time.monotonic() > deadline:
                    return
                if block.kind == "small" or log.can_afford_heavy():
                    yield from self.among(self._inputs_of(block), deadline=deadline)
            if number >= ROUNDS and log.cases_run == cases_before:
                return  # the problem seems to have no other inputs

    def among(
        self,
        questions: Iterable[Question],
        kind: Kind | None = None,
        deadline: float = inf,
        ends_when_late: bool = False,
    ) -> Iterator[Trial]:
        """With a `kind`, the runs count towards its allowance."""
        log, tried, waiting = self._log, set[Question](), list(questions)

        def needs_a_look(trial: Trial) -> bool:
            tried.add(trial.question)
            self._spent[kind] += trial.cost
            return trial.is_real_failure or trial.verdict is None or self._is_spent(kind)

        while waiting := [q for q in waiting if not (q in tried or q in log or q in log.cut_short)]:
            if kind and self._is_spent(kind):
                return self.cut_short.add(kind)
            if not (trial := self._tester.first(waiting, needs_a_look, deadline)):
                return
            if trial.is_real_failure:
                yield trial
            elif trial.verdict is None and ends_when_late:
                return  # the others would take as long, and are timed at the end
            elif trial.verdict is None and trial.question.parts:
                self._takes_files = False  # one case that never ends would hide all the others
                waiting = [part for one in waiting if one not in log for part in one.singles]

    def _in_rounds(self, rounds: range) -> Iterator[Trial]:
        for block in self._inputs.blocks(rounds):
            if self._is_spent(block.kind):
                self.cut_short.add(block.kind)
            else:
                yield from self.among(self._inputs_of(block), block.kind)

    def _inputs_of(self, block: Block) -> list[Question]:
        files = self._inputs.files(block)
        if self._takes_files:
            return files
        return [*(one for one in files if one.is_light), *self._inputs.cases(block)]

    def _is_spent(self, kind: Kind | None) -> bool:
        return kind is not None and self._spent[kind] > ALLOWED_SECONDS[kind]
