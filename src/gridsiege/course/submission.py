"""Make the copy of a program that its judge will take, and check that copy."""

from dataclasses import replace
from typing import NamedTuple

from gridsiege.base.language import N_
from gridsiege.check.classroom import Crew
from gridsiege.check.examination import Examination, Submitted
from gridsiege.check.result import Result
from gridsiege.programs.submission import Submission, for_judge

COPYING = N_("checking the copy")
_MOST_BUDGET = 3.0


class Copy(NamedTuple):
    submission: Submission
    result: Result
    is_faithful: bool
    """It builds, and is right on every input tried on which the original is."""


def checked_copy(original: Examination, crew: Crew) -> Copy | None:
    """None if the original has no source that builds."""
    tester, supervisor = original.tester, original.supervisor
    if not tester or not tester.program.source:
        return None
    submission = for_judge(tester.program, original.shop)
    path = supervisor.new_folder() / submission.name
    path.write_bytes(submission.text.encode())
    budget = min(original.settings.budget, _MOST_BUDGET)
    settings = replace(original.settings, budget=budget, own_inputs={}, on_own_inputs=None)
    result = Result(original.problem, submission.name, original.corpus.seed)
    copy = Examination(
        original.corpus, Submitted(path), result, settings, supervisor, original.workers
    )
    crew.each(COPYING, Examination.search, [copy])
    if failure := result.failure:
        is_faithful = tester.final_trial(failure.question).verdict != "no-counterexample"
    else:
        is_faithful = result.verdict == "no-counterexample"
    return Copy(submission, result, is_faithful)
