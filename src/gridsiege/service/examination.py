"""The stages that one program goes through, in their order."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from gridsiege.base.errors import MissingToolchain
from gridsiege.check.cause import with_cause
from gridsiege.check.hot_spot import find_hot_spot
from gridsiege.check.result import Copy, Result
from gridsiege.check.setup import Setup, Submitted
from gridsiege.check.tester import Tester
from gridsiege.check.verdict import with_own_inputs, with_verdict
from gridsiege.programs.attempts import attempts_in_build
from gridsiege.programs.program import BuildError, Program
from gridsiege.programs.supervisor import Stopped, Supervisor
from gridsiege.repair.model.question import trial_to_mend
from gridsiege.service.events import Stage
from gridsiege.service.request import Request
from gridsiege.spec.case import Cases

_MOSTLY_WRONG_SHARE = 1 / 3
"""A program that is right on no more of its first small inputs may be for another problem."""


class Job(NamedTuple):
    """One program to be checked."""

    result: Result
    """With no verdict yet."""
    submitted: Submitted
    other_problem: Callable[[Program, bool], str] | None = None
    """Where the user named its problem: asks whether it solves another, or just its twin."""


Consult = Callable[[Result, Tester], Result]
"""Asks a model for a fix."""


def consulting(request: Request, supervisor: Supervisor) -> Consult | None:
    """All programs of a check share it, so that one refused key or rate limit ends the asking."""
    if not (request.model and request.spoilers):
        return None
    from gridsiege.repair.model.client import Client  # slow to import, and seldom needed
    from gridsiege.repair.model.rounds import with_models_fix

    client = Client(request.model, supervisor.raise_if_stopped)
    return partial(with_models_fix, client=client, is_unconfined=request.is_unconfined)


def examine(
    job: Job,
    setup: Setup,
    request: Request,
    own_inputs: Mapping[str, Cases],
    consult: Consult | None = None,
) -> Iterator[tuple[Stage, Result]]:
    """The result so far, after each stage. Raises `Stopped` once the check is cancelled."""
    result, tester = replace(job.result, hides_spoilers=not request.spoilers), None
    try:
        tester = Tester(setup, job.submitted)
        setup.tell_progress(tester.activity, 0)  # a first run that never ends is not the build
        result, own = with_own_inputs(result, tester, own_inputs)
        yield "own-inputs", result
        result = with_verdict(result, tester, own, request.extra_seconds)
        is_mostly_wrong = _is_mostly_wrong(result, tester)
        if job.other_problem and (is_mostly_wrong or tester.form.count_line):
            with suppress(Stopped, BuildError):  # the verdict stands without the hint
                hint = job.other_problem(tester.program, not is_mostly_wrong)
                result = replace(result, other_problem=hint)
        yield "verdict", result
        for stage, result in _after_verdict(result, tester, request, consult):  # noqa: B020
            yield stage, result
    except (BuildError, MissingToolchain) as error:
        if not result.verdict:  # otherwise it no longer starts, and what was found stands
            yield "verdict", _unbuilt(job.result, error)
    finally:
        if tester:
            tester.end_hosts()


def _after_verdict(
    result: Result, tester: Tester, request: Request, consult: Consult | None
) -> Iterator[tuple[Stage, Result]]:
    tester.supervisor.raise_if_stopped()
    if result.failure and result.failure.is_failure and not result.other_problem:
        result = with_cause(result, tester, request.spoilers, request.wants_details)
        yield "cause", result
        if request.spoilers and request.fix_seconds and result.source:
            from gridsiege.repair.mending import mend  # slow to import, and often not needed

            result = replace(result, repair=mend(result, tester, request.fix_seconds))
            yield "fix", result
            tester.supervisor.raise_if_stopped()
    elif result.timing and "slow" in result.warnings and request.spoilers and request.wants_details:
        result = replace(result, hot_spot=find_hot_spot(tester, result.timing.trial))
        yield "cause", result
    if consult and trial_to_mend(result) and not (result.repair and result.repair.fixes):
        yield "model", (result := consult(result, tester))
    if request.wants_copy and result.source:
        result = replace(result, copy=_checked_copy(result, tester))
    yield "end", result


def _is_mostly_wrong(result: Result, tester: Tester) -> bool:
    if tester.supervisor.stopped or not (result.failure and result.failure.is_real_failure):
        return False
    probes = tester.corpus.probes
    return sum(map(tester.log.is_right_on, probes)) <= len(probes) * _MOSTLY_WRONG_SHARE


def _unbuilt(result: Result, error: Exception) -> Result:
    return replace(
        result,
        verdict="build-error",
        build_message=str(error),
        lacks_toolchain=isinstance(error, MissingToolchain),
        attempts=tuple(attempts_in_build(str(error))),
    )


def _checked_copy(result: Result, original: Tester) -> Copy:
    """The copy that the judge will take gets a hunt of its own."""
    from gridsiege.programs.submission import for_judge

    draft = for_judge(original.program, original.shop.site)
    name, text = draft.source.name, draft.source.text
    path = original.supervisor.new_folder() / name
    path.write_bytes(text.encode())
    job = Job(Result(result.problem, name, result.seed), Submitted(path))
    stages = examine(job, original.setup, Request((), spoilers=False), {})
    checked = [result for _stage, result in stages][-1]
    if failure := checked.failure:
        is_faithful = original.final_trial(failure.question).verdict != "no-counterexample"
    else:
        is_faithful = checked.verdict == "no-counterexample"
    return Copy(name, text, tuple(dict.fromkeys(draft.changes)), checked, is_faithful)
