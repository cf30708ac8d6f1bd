"""Choose the confinement that a check's programs run under, and say what it lacks."""

from contextlib import suppress

from gridsiege.base.errors import InputError
from gridsiege.base.language import _
from gridsiege.course.files import Collection, Entry
from gridsiege.programs.confinement.policy import Confinement, Protection
from gridsiege.programs.loading import load
from gridsiege.programs.self_test import confine
from gridsiege.programs.source import language_of
from gridsiege.programs.supervisor import Supervisor
from gridsiege.service.events import Emit, Notice
from gridsiege.service.request import Request


class CannotConfine(InputError):
    """Files that nobody has read would run with the user's own rights."""


def confined_for(
    files: Collection, request: Request, supervisor: Supervisor, emit: Emit
) -> tuple[Protection, ...]:
    """What is enforced from now on. Files that the user has not named one by one never run
    unconfined unless they say so."""
    if request.is_unconfined:
        supervisor.use(Confinement(has_clean_environment=False))
        return ()
    languages = set() if files.any_language else set(map(_language, files.entries.values()))
    folders = request.selection.folders
    confine(supervisor, languages.union(*(folder.languages for folder in folders)))
    enforced = supervisor.confinement.protections
    if "writes" not in enforced and files.has_folders:
        cause = _(
            "this computer cannot keep a program from changing your files, so a folder or a zip"
            " is not run; if you trust every file in it, add --unconfined"
        )
        raise CannotConfine(cause)
    if "writes" not in enforced:
        emit(Notice(_("This computer cannot confine programs, so this runs with your rights.")))
    elif "reads" not in enforced and files.has_folders:
        text = _("On this computer the programs cannot change your files, but they can read them.")
        emit(Notice(text))
    return enforced


def _language(entry: Entry) -> str:
    """A blog post or a notebook has to be read to learn its program's language."""
    with suppress(InputError, OSError):
        return language_of(entry.path) or load(entry.path).language
    return ""
