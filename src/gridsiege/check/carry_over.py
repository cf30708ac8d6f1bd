"""For a failure that takes several cases: whether something is left over from the case before."""

from gridsiege.base.language import N_, _
from gridsiege.check.contrast import Contrast, Tally
from gridsiege.check.corpus import Question, distinct
from gridsiege.check.experiment import Experiment
from gridsiege.check.finding import Finding
from gridsiege.spec.editing import nearby
from gridsiege.spec.situation import Situation

AFTER_ANOTHER_CASE = Situation(
    "after-another-case", N_("a case follows another in the same input"), lambda _case: False
)
"""No single case has it."""

_FILES, _SECONDS = 80, 1.0
_LEAST_FAILURES = 8


def find_carry_over(experiment: Experiment) -> Finding | None:
    """Compare files like the failing one with each of their cases alone."""
    tester, cases = experiment.tester, experiment.failure.cases

    def similar(number: int) -> Question:
        changed = number % len(cases)
        case = nearby(tester.problem, experiment.rng, cases[changed])
        return tester.corpus.question((*cases[:changed], case, *cases[changed + 1 :]))

    together = experiment.run(map(similar, range(2 * _FILES)), _FILES, _SECONDS)
    files = [experiment.failure, *together]
    parts = distinct(part for trial in files for part in trial.question.parts)
    alone = experiment.run(parts, len(parts), 2 * _SECONDS)
    alone += experiment.run(experiment.listed("small"), 3 * _FILES, _SECONDS)
    failures = [one.question for one in together if one.is_failure]
    backed = sum(_passes_in_parts(experiment, question) for question in failures)
    if backed < _LEAST_FAILURES or experiment.failures():
        return None
    counts = Contrast(Tally.of(together), Tally.of(alone))
    return Finding(AFTER_ANOTHER_CASE, "only", counts, len(failures), experiment.failure)


def about_its_cases(experiment: Experiment) -> str | None:
    """What is true of the failing input alone, where no more can be said."""
    question = experiment.failure.question
    if _passes_in_parts(experiment, question):
        return _("The input above fails as a whole, though each of its cases passes alone.")
    if any(one.question in question.parts for one in experiment.failures()):
        return _("A case of the input above also fails alone, but in another way.")
    return None


def _passes_in_parts(experiment: Experiment, question: Question) -> bool:
    return all(map(experiment.tester.log.is_right_on, question.parts))
