"""Make a `Problem` of a folder. Nothing of it is built or run until an input is needed."""

from pathlib import Path

from gridsiege.base.errors import InputError, ProblemError, reason_for
from gridsiege.base.language import _
from gridsiege.problems.own.folder.layout import Role, files_by_role
from gridsiege.problems.own.folder.metadata import metadata_of, text_in
from gridsiege.problems.own.folder.programs import ProblemFolder
from gridsiege.programs.source import language_of
from gridsiege.spec.problem import Problem

_PROGRAMS: tuple[Role, ...] = "correct", "generator", "singlegen", "validator", "checker"


def load_folder(word: str) -> Problem:
    path = Path(word)
    try:
        files = files_by_role(path)
    except OSError as error:
        raise InputError(reason_for(error), file=word) from None
    _refuse_what_cannot_be_used(files)
    metadata = metadata_of(path, next(iter(files["metadata"]), None))
    notes = _leave_out_other_languages(files)
    if not files["correct"]:
        cause = _("it has no right program: expected a file such as correct.cpp or correct.py")
        raise ProblemError(cause, file=word)
    if not (files["generator"] or files["singlegen"] or files["input"] or metadata.has_no_input):
        cause = _("it has no inputs: expected a file such as generator.cpp, generator.py or 1.in")
        raise ProblemError(cause, file=word)
    if metadata.is_special and not files["checker"]:
        cause = _("it says that several outputs may be right, but the folder has no checker")
        raise ProblemError(cause, file=str(files["metadata"][0]))
    problem = Problem()
    problem.name, problem.file, problem.format = path.resolve().name, word, ()
    problem.title, problem.judge = metadata.title, metadata.judge
    paragraphs = "".join(map(text_in, files["description"])).split("\n\n")
    problem.rules = [one.strip() for one in paragraphs if one.strip()]
    problem.folder = folder = ProblemFolder(path, files, metadata, notes)
    vars(problem)["cpu_clock"] = folder.clock
    return problem


def _refuse_what_cannot_be_used(files: dict[Role, list[Path]]) -> None:
    for path in files["interactor"]:
        raise ProblemError(_("interactive problems cannot be checked"), file=str(path))
    for paths in files["validator"], files["checker"]:
        if paths[1:]:
            cause = _("it does the same job as {name}; keep only one of them")
            raise ProblemError(cause.format(name=paths[0].name), file=str(paths[1]))
    # We read these ourselves, and a link could put any file of the user's into a report.
    for path in (one for role, paths in files.items() if role != "header" for one in paths):
        if path.resolve().parent != path.parent.resolve():
            cause = _("it is a link that leads out of the folder; put a copy in its place")
            raise ProblemError(cause, file=str(path))


def _leave_out_other_languages(files: dict[Role, list[Path]]) -> list[str]:
    """A note on each program that we cannot build and can do without."""
    notes, reason = [], _("only C, C++, Java and Python programs can be built")
    for role in _PROGRAMS:
        others = [path for path in files[role] if not language_of(path)]
        files[role] = [path for path in files[role] if path not in others]
        if others and not files[role] and role != "singlegen":
            raise ProblemError(reason, file=str(others[0]))
        text = _("{name} of the problem folder was left out: {reason}")
        notes += [text.format(name=path.name, reason=reason) for path in others]
    return notes
