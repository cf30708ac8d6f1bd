"""`gridsiege mistakes`"""

from argparse import Namespace

from gridsiege import problems
from gridsiege.base.errors import InputError
from gridsiege.base.language import _
from gridsiege.cli import console, status
from gridsiege.reports import lessons
from gridsiege.reports.blocks import Listing
from gridsiege.spec.catalogue import Mistake
from gridsiege.spec.problem import Problem


def run(arguments: Namespace) -> int:
    problem = problems.find(arguments.problem)
    if arguments.id:
        mistake = find_mistake(problem, arguments.id)
        blocks = lessons.mistake_in_full(problem, mistake)
        hint = Listing(_("To watch it"), f"gridsiege replay {problem.name} --mistake {mistake.id}")
    else:
        blocks = [
            block for one in known_mistakes(problem) for block in lessons.mistake_in_brief(one)
        ]
        hint = Listing(_("For an input that shows one"), f"gridsiege mistakes {problem.name} ID")
    console.show([*blocks, hint])
    return status.FINE


def known_mistakes(problem: Problem) -> tuple[Mistake, ...]:
    if not problem.catalogue:
        cause = _("{name} declares no mistakes")
        raise InputError(cause.format(name=problem.name))
    return problem.catalogue.mistakes


def find_mistake(problem: Problem, wanted: str) -> Mistake:
    by_id = {mistake.id: mistake for mistake in known_mistakes(problem)}
    if wanted not in by_id:
        raise InputError(
            _("“{word}” is not one of {choices}").format(word=wanted, choices=", ".join(by_id))
        )
    return by_id[wanted]
