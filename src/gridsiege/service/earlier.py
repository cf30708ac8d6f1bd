"""The inputs that earlier versions of a program failed on, which its next check tries first."""

from typing import NamedTuple

from gridsiege.base.language import _
from gridsiege.base.text import shorten
from gridsiege.check.result import Report
from gridsiege.spec.case import Cases
from gridsiege.spec.derived import on_one_line
from gridsiege.spec.problem import Problem

_REMEMBERED = 10


class _Failure(NamedTuple):
    problem: Problem
    cases: Cases
    text: str


class EarlierFailures(NamedTuple):
    """The oldest first."""

    failures: tuple[_Failure, ...] = ()

    def with_those_of(self, report: Report) -> "EarlierFailures":
        new = [
            _Failure(result.problem, failure.cases, failure.question.text)
            for result in report.results
            if (failure := result.failure)
        ]
        return EarlierFailures(tuple(dict.fromkeys([*self.failures, *new])))

    def inputs_for(self, problem: Problem) -> dict[str, Cases]:
        """The last few, each under a name that stays the same from check to check."""
        name = _("Earlier failing input {number} ({input})")
        own = [one for one in self.failures if one.problem is problem]
        return {
            name.format(number=number, input=shorten(on_one_line(one.text))): one.cases
            for number, one in list(enumerate(own, 1))[-_REMEMBERED:]
        }
