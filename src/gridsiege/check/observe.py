"""True statements about a program's answers, for a mistake that has no name."""

from gridsiege.base.language import _
from gridsiege.check.experiment import Experiment
from gridsiege.check.situation import symptom_of

_LEAST_TRIALS = 20
_LEAST_FAILURES = 25
"""So many wrong answers do not all err on one side by chance."""


def constant_answer(experiment: Experiment) -> str | None:
    """Such a program is not finished, and no situation is the cause of that."""
    trials, problem = [experiment.failure, *experiment.trials], experiment.tester.problem
    if len(trials) < _LEAST_TRIALS:
        return None
    if all(trial.printed[0] == str(problem.count_pieces(trial.cases[0])) for trial in trials):
        text = _(
            "Its answer is just the number of cells that are not 0, on all {count} inputs tried."
        )
        return text.format(count=len(trials))
    printed = {trial.printed[0] for trial in trials}
    if len(printed) > 1 or None in printed:
        return None
    text = _("It answers {answer} whatever the input: on all {count} that were tried.")
    return text.format(answer=printed.pop(), count=len(trials))


def direction(experiment: Experiment) -> str | None:
    wrong = [one for one in experiment.failures() if one.verdict == "wrong-answer"]
    symptoms = set(map(symptom_of, wrong)) if len(wrong) >= _LEAST_FAILURES else None
    if symptoms == {"too-high"}:
        text = _("Its wrong answers are always too high, all {count} of them.")
    elif symptoms == {"too-low"}:
        text = _("Its wrong answers are always too low, all {count} of them.")
    else:
        return None
    return text.format(count=len(wrong))
