"""A program that is only a function here, so that every problem can be checked in little time."""

import sys
from contextlib import contextmanager
from functools import lru_cache

from gridsiege.check import tester
from gridsiege.check.cause import with_cause
from gridsiege.check.hunt import Hunt
from gridsiege.check.input_list import InputList
from gridsiege.check.result import Result
from gridsiege.check.setup import Setup, Submitted
from gridsiege.programs.runner import Run
from gridsiege.programs.supervisor import Supervisor
from gridsiege.spec.case import answer_text


class _Simulated(tester.Tester):
    def __init__(self, inputs, supervisor, answer):
        super().__init__(Setup(inputs, supervisor, 1), Submitted(None, command=sys.executable))
        self._answer = answer

    def _quick(self, question, _is_abandoned, is_final=False):
        answers = [self._answer(one) for one in question.singles]
        has_crashed = None in answers
        output = "" if has_crashed else self.problem.judge.output_text([*map(answer_text, answers)])
        return self.judged(question, Run(has_crashed, None, output, "", 0, 0, False), is_final)

    def _final(self, question, is_abandoned):
        return self._quick(question, is_abandoned, is_final=True)


@lru_cache(1)
def inputs_of(problem):
    return InputList(problem, 1)


@contextmanager
def failing(problem, answer):
    """A tester and its small failure. `answer` takes a question of one case; None is a crash."""
    with Supervisor() as supervisor:
        simulated = _Simulated(inputs_of(problem), supervisor, answer)
        hunt = Hunt(simulated)
        assert hunt.among(hunt.sweep.whole_list()), "no failure was found"
        yield simulated, hunt.found.trial


def explained(problem, answer):
    """The result after the cause stage."""
    with failing(problem, answer) as (simulated, failure):
        result = Result(problem, "simulated", 1, verdict=failure.verdict, failure=failure)
        return with_cause(result, simulated, spoilers=True, wants_nearest=False)
