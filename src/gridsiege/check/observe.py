"""True statements about a program's answers, for a mistake that has no name."""

from gridsiege.base.language import _
from gridsiege.check.experiment import Experiment

_LEAST_TRIALS, _LEAST_ANSWERS = 20, 3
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


def stuck_at(experiment: Experiment) -> int | None:
    """The one number that it prints for many different right answers, whenever it is wrong."""
    wrong = _wrong_numbers(experiment)
    printed, right = ({pair[side] for pair in wrong} for side in (0, 1))
    return printed.pop() if len(printed) == 1 and len(right) >= _LEAST_ANSWERS else None


def about_wrong_answers(experiment: Experiment) -> str | None:
    wrong = _wrong_numbers(experiment)
    errors, number = {printed - right for printed, right in wrong}, stuck_at(experiment)
    if number is not None:
        text = _("Its wrong answers are always {number}, all {count} of them.")
    elif errors and min(errors) > 0:
        text = _("Its wrong answers are always too high, all {count} of them.")
    elif errors and max(errors) < 0:
        text = _("Its wrong answers are always too low, all {count} of them.")
    else:
        return None
    return text.format(number=number, count=len(wrong))


def _wrong_numbers(experiment: Experiment) -> list[tuple[int, int]]:
    """Each with the right answer. None at all if they are too few, or if some are no numbers."""
    wrong = [one for one in experiment.failures() if one.verdict == "wrong-answer"]
    try:
        pairs = [(int(one.printed[0] or ""), int(one.question.answers[0])) for one in wrong]
    except ValueError:
        return []
    return pairs if len(pairs) >= _LEAST_FAILURES else []
