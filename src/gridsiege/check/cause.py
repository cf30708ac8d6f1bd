"""The second stage for a failing program: why it fails."""

from dataclasses import replace

from gridsiege.base.language import N_, _
from gridsiege.check.crash import locate_crash
from gridsiege.check.diagnose import can_diagnose, diagnose
from gridsiege.check.evidence import TooSlowToDiagnose
from gridsiege.check.hot_spot import find_hot_spot, is_runaway
from gridsiege.check.observe import observe
from gridsiege.check.result import Result
from gridsiege.check.tester import Tester
from gridsiege.check.verdict import with_log

_SEEKING = N_("looking for the cause... cases tried: {count:,}")


def with_cause(result: Result, tester: Tester, spoilers: bool) -> Result:
    """Without `spoilers` it gains only the program's own error output."""
    failure = result.failure
    assert failure
    tester.activity = _SEEKING
    crash = locate_crash(tester, failure, may_sanitize=spoilers)
    result = replace(result, crash=crash, hides_spoilers=not spoilers)
    if spoilers and is_runaway(failure):
        result = replace(result, hot_spot=find_hot_spot(tester, failure))
    if spoilers and can_diagnose(tester, failure):
        try:
            result = replace(result, diagnosis=diagnose(tester, failure), sought_a_cause=True)
        except TooSlowToDiagnose:
            note = _("It runs too slowly to be compared with all the known mistakes.")
            result = replace(result, notes=(*result.notes, note))
    return with_log(result, tester)


def with_observations(result: Result, tester: Tester) -> Result:
    """They are made only where there is nothing better to tell."""
    failure, is_fixed = result.failure, result.repair and result.repair.fixes
    if not failure or not failure.is_real_failure or result.diagnosis or is_fixed:
        return result
    tester.activity = _SEEKING
    return with_log(replace(result, observations=tuple(observe(tester, failure))), tester)
