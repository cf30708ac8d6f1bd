"""`gridsiege check --submission`"""

from pathlib import Path

from gridsiege.base.errors import InputError
from gridsiege.base.language import _
from gridsiege.check.result import Copy
from gridsiege.cli import console
from gridsiege.cli.output_folder import OutputFolder
from gridsiege.reports.program import verdict_text
from gridsiege.reports.submission import standing


def hand_over(copy: Copy, folder: Path, may_print: bool) -> None:
    name, text = copy.name, copy.text
    if not copy.is_faithful:
        cause = _("not written: the copy did not behave like the original ({verdict})")
        raise InputError(cause.format(verdict=verdict_text(copy.result)), file=str(folder / name))
    if not (output := OutputFolder(folder, may_replace=True)).is_free(name):
        cause = _("not written: a file that is not ours is there; choose another folder")
        raise InputError(cause, file=str(folder / name))
    (path,) = output.put(name, {"": text})
    if may_print:
        console.put("")
        console.show(standing(copy, str(path)))
    else:
        console.say_saved(path)
