"""`gridsiege validate`"""

from argparse import Namespace

from gridsiege import problems
from gridsiege.base.errors import InputError
from gridsiege.base.language import _
from gridsiege.cli import console, status
from gridsiege.cli.inputs import read_for_folder, read_input


def run(arguments: Namespace) -> int:
    problem = problems.find(arguments.problem)
    if problem.folder:
        if not problem.folder.has_validator:
            raise InputError(_("it has no validator to ask"), file=problem.file)
        read_for_folder(problem, arguments.file)
        console.put(_("The folder's validator takes this input."))
        return status.FINE
    given = read_input(problem, arguments.file, strict=True)
    text = _("The judge could give this input. Cases: {count}.")
    console.put(text.format(count=len(given.cases)))
    return status.FINE
