"""The second stage for a failing program: why it fails."""

from dataclasses import replace

from gridsiege.base.language import N_, _
from gridsiege.check.carry_over import about_its_cases, find_carry_over
from gridsiege.check.crash import locate_crash
from gridsiege.check.diagnose import can_diagnose, diagnose
from gridsiege.check.evidence import TooSlowToDiagnose
from gridsiege.check.experiment import Experiment
from gridsiege.check.hot_spot import find_hot_spot, is_runaway
from gridsiege.check.nearest import nearest_passing
from gridsiege.check.observe import about_wrong_answers, constant_answer, stuck_at
from gridsiege.check.result import Result
from gridsiege.check.situation import find_situation, still_stands
from gridsiege.check.tester import Tester
from gridsiege.check.trial import Trial
from gridsiege.check.verdict import with_log

_SEEKING = N_("looking for the cause... cases tried: {count:,}")


def with_cause(result: Result, tester: Tester, spoilers: bool, wants_nearest: bool) -> Result:
    """Without `spoilers` it gains only the program's own error output."""
    failure = result.failure
    assert failure
    tester.activity = _SEEKING
    crash = locate_crash(tester, failure, may_sanitize=spoilers)
    result = replace(result, crash=crash, hides_spoilers=not spoilers)
    if spoilers and is_runaway(failure):
        result = replace(result, hot_spot=find_hot_spot(tester, failure))
    if spoilers:
        result = _with_mistakes(result, tester, failure)
    if spoilers and failure.is_real_failure:
        experiment = Experiment(tester, failure)
        # Each failure past a limit would take as long as that limit. And with a checker, an output
        # cannot be said to be too high, nor an answer to be 0.
        if not (failure.run.breach or result.has_checker):
            result = _with_situation(result, experiment)
        if wants_nearest:
            result = _with_nearest(result, experiment)
    return with_log(result, tester)


def _with_mistakes(result: Result, tester: Tester, failure: Trial) -> Result:
    if not can_diagnose(tester, failure):
        return result
    try:
        return replace(result, diagnosis=diagnose(tester, failure), sought_a_cause=True)
    except TooSlowToDiagnose:
        note = _("It runs too slowly to be compared with all the known mistakes.")
        return replace(result, notes=(*result.notes, note))


def _with_situation(result: Result, experiment: Experiment) -> Result:
    """Observations are made only where no mistake has been named."""
    if experiment.failure.question.parts:
        finding = find_carry_over(experiment)
        observed = [about_its_cases(experiment) if not finding else None]
    else:
        experiment.start()
        constant = constant_answer(experiment)
        finding = None if constant else find_situation(experiment, stuck_at(experiment))
        observed = [constant or about_wrong_answers(experiment)]
    observations = () if result.diagnosis else tuple(filter(None, observed))
    return replace(result, situation=finding, observations=observations)


def _with_nearest(result: Result, experiment: Experiment) -> Result:
    """The search tries inputs that lack the situation, so it may yet refute that."""
    tester, found = experiment.tester, result.situation
    shown = found.example if found else experiment.failure
    nearest = nearest_passing(tester, shown, found and found.situation)
    stands = found and still_stands(found, experiment)
    return replace(result, nearest=nearest, situation=found if stands else None)
