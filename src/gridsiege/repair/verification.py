"""Put any proposed source through all that could show it to be wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle, islice
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_
from gridsiege.check.corpus import Question, distinct
from gridsiege.check.crash import sanitized_run
from gridsiege.check.shrink import shrink
from gridsiege.check.slowness import Timing, slowest_run, time_heavy_inputs
from gridsiege.check.sweep import Sweep
from gridsiege.check.tester import Tester
from gridsiege.check.trial import Trial
from gridsiege.repair.suite import spread

_VERIFYING = N_("verifying a fix... cases tried: {count:,}")
_MOST_KNOWN, _NEIGHBOURS, _SMALLEST_FAILURES = 400, 1200, 8
_NEIGHBOUR_SECONDS, _SHRINK_SECONDS = 6.0, 1.5
_SANITIZED, _SANITIZED_FAILURES, _SANITIZED_SECONDS = 24, 4, 2
_QUICK_ENOUGH_TO_SANITIZE = 0.02
"""Seconds. A sanitized build is many times slower."""


class Verification(NamedTuple):
    """What became of a proposed source."""

    tester: Tester
    """With the log of all its trials."""
    failure: Question | None = None
    """A small input on which it fails."""
    strays_at: int | None = None
    """The line on which the sanitizers object, or 0 if they name none."""
    was_sanitized: bool = False
    slowness: Timing | None = None
    """Its slowest run, where its answers are right but `check` would call it too slow."""


def tester_of(source: bytes, original: Tester) -> Tester:
    """Build a proposed version of the original's file, as the user would save it. Raises
    BuildError."""
    assert original.submitted.path
    path = original.supervisor.new_folder() / original.submitted.path.name
    path.write_bytes(source)
    tester = Tester(original.setup, original.submitted._replace(path=path))
    tester.form, tester.activity = original.form, _VERIFYING
    tester.limits = replace(tester.limits, usual=original.limits.usual)
    return tester


def verify(source: bytes, original: Tester, failing: Sequence[Question]) -> Verification:
    """Verify its answers, and then time it as `check` does. Raises BuildError."""
    verification = verify_answers(source, original, failing)
    if verification.failure or verification.strays_at is not None:
        return verification
    try:
        return _timed(verification)
    finally:
        verification.tester.end_hosts()


def verify_answers(source: bytes, original: Tester, failing: Sequence[Question]) -> Verification:
    """Try it on the inputs that the original or another proposal is `failing`, on their
    neighbours, on what the original passed, and on the whole list. Raises BuildError."""
    tester = tester_of(source, original)
    known, sweep = spread(failing, _MOST_KNOWN), Sweep(tester)
    passed = [trial.question for trial in original.log if trial.is_right]
    try:
        if not tester.final_trial(failing[0]).is_right:
            return Verification(tester, failing[0])
        suspects = chain(
            sweep.among(known),
            sweep.among(spread([one for one in passed if one.is_light], _MOST_KNOWN)),
            _among_neighbours(tester, known),
            sweep.whole_list(),
        )
        if failure := next(suspects, None):
            if failure.question not in failing and not failure.run.breach:
                failure = shrink(tester, failure, _SHRINK_SECONDS).trial
            return Verification(tester, failure.question)
        return _sanitized(tester, failing)
    finally:
        tester.end_hosts()


def _timed(verification: Verification) -> Verification:
    """A large input that it does not finish makes it too slow, not wrong."""
    tester = verification.tester
    failure = next(time_heavy_inputs(tester), None)
    if failure and failure.verdict == "time-limit" and not failure.question.is_light:
        return verification._replace(slowness=Timing(failure, tester.limits_of(failure), True))
    timing = None if failure else slowest_run(tester)
    if failure := next((one for one in tester.log.failures if one.is_real_failure), None):
        return Verification(tester, failure.question)
    return verification._replace(slowness=timing if timing and timing.is_slow else None)


def _among_neighbours(tester: Tester, failing: list[Question]) -> Iterator[Trial]:
    seconds_left = _NEIGHBOUR_SECONDS

    def is_last(trial: Trial) -> bool:
        nonlocal seconds_left
        seconds_left -= trial.cost + trial.question.solving_seconds
        return trial.is_real_failure or seconds_left < 0

    neighbours = islice(_neighbours(tester, failing), _NEIGHBOURS)
    last = tester.first((one for one in neighbours if one not in tester.log), is_last)
    if last and last.is_real_failure:
        yield last


def _neighbours(tester: Tester, failing: list[Question]) -> Iterator[Question]:
    """Half around the first few failures, and half around all. Some stray two or three steps."""
    rng = Random(tester.inputs.seed)
    light = [one for one in failing if one.is_light] or failing
    for question in cycle(light):
        for seed in question, rng.choice(light[:_SMALLEST_FAILURES]):
            cases = list(seed.cases)
            for _step in range(rng.choice((1, 1, 2, 3))):
                index = rng.randrange(len(cases))
                cases[index] = tester.corpus.nearby(rng, cases[index])
            yield tester.corpus.question(tuple(cases))


def _sanitized(tester: Tester, failing: Sequence[Question]) -> Verification:
    program, log = tester.program, tester.log
    if not (program.sanitized and program.sanitized()):
        return Verification(tester)
    quick = [t.question for t in log if t.is_right and t.seconds < _QUICK_ENOUGH_TO_SANITIZE]
    quick.sort(key=lambda question: question.size)
    chosen = [*failing[:_SANITIZED_FAILURES], *spread(quick, _SANITIZED), *quick[-2:]]
    chosen += [one for one in tester.inputs.heavy() if one in quick]
    for question in distinct(chosen):
        if found := sanitized_run(tester, question, _SANITIZED_SECONDS, crashed=False):
            return Verification(tester, strays_at=found.line or 0)
    return Verification(tester, was_sanitized=True)
