"""The files that `check` writes."""

import os
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from gridsiege.base.errors import InputError
from gridsiege.base.files import check_folder, check_target
from gridsiege.base.language import _
from gridsiege.check.result import Report, Result
from gridsiege.cli import console
from gridsiege.cli.output_folder import OutputFolder
from gridsiege.cli.replacing import save_as
from gridsiege.repair.model.question import question_about
from gridsiege.reports import markdown, program, question, sheet
from gridsiege.reports.handouts import file_name, report_page, students_pages

_TARGETS = {
    "html": (".html", ".htm"),
    "csv": (".csv",),
    "patch": (".patch", ".diff"),
    "question": (".txt",),
}
_NOTES = ".md", ".in", ".out", ".html", ".question.txt"


def check_targets(arguments: Namespace) -> None:
    for flag, suffixes in _TARGETS.items():
        if file := getattr(arguments, flag):
            check_target(Path(file), *suffixes)
    if arguments.roster and arguments.csv and _is_same(arguments.roster, arguments.csv):
        raise InputError(_("--csv would replace the roster; choose another name"))
    for folder in filter(None, (arguments.out, arguments.submission)):
        check_folder(Path(folder))


def _is_same(one: str, other: str) -> bool:
    return os.path.exists(one) and os.path.exists(other) and os.path.samefile(one, other)


def save(report: Report, arguments: Namespace) -> None:
    results = report.results
    if len(results) < 2 and not any(result.verdict for result in results):
        return
    if arguments.out:
        _save_notes(report, arguments)
    if arguments.csv:
        save_as(arguments.csv, sheet.as_csv(report))
    if arguments.html:
        save_as(arguments.html, report_page(report))
    if arguments.patch:
        if (repair := results[0].repair) and repair.fixes:
            save_as(arguments.patch, repair.fixes[0].proposal.patch)
        else:
            console.warn(
                _("There is no fix, so {name} was not written.").format(name=arguments.patch)
            )
    if arguments.question:
        if text := question_about(results[0]):
            save_as(arguments.question, text)
        else:
            text = _("There is nothing to ask, so {name} was not written.")
            console.warn(text.format(name=arguments.question))


def _save_notes(report: Report, arguments: Namespace) -> None:
    output = OutputFolder(Path(arguments.out), arguments.force or arguments.watch)
    results, files = report.results, []
    for name, result in zip(_names(results), results, strict=True):
        if result.verdict:
            trial = result.failure or (result.timing and result.timing.trial)
            contents = {
                ".md": markdown.render(program.report(result)),
                ".in": trial.question.text if trial else None,
                ".out": trial.question.expected if trial else None,
                ".question.txt": question_about(result) if question.is_offered(result) else None,
            }
            files += output.put(name if arguments.sources else "counterexample", contents)
    for name, page in students_pages(report):
        files += output.put(name, {".html": page})
    is_class = len(results) > 1 or len(report.people) > 1
    # One file's notes may lie beside another's, unless those hold the fixes that this run hides.
    changed = output.clear_the_rest(_NOTES) if is_class or arguments.no_spoilers else []
    console.say_saved(arguments.out if is_class else ", ".join(map(str, files)))
    if output.earlier:
        text = _("The notes of an earlier run were moved to {folder}.")
        console.warn(text.format(folder=output.earlier))
    if changed:
        text = _("These are from an earlier run, and stay because they were edited: {names}")
        console.warn(text.format(names=", ".join(changed)))


def _names(results: Sequence[Result]) -> list[str]:
    """Each program's path below the folder that they share, as one file name."""
    paths = [Path(os.path.splitext(result.program)[0]).absolute().parts for result in results]
    shared = len(os.path.commonprefix([parts[:-1] for parts in paths]))
    return [file_name("_".join(parts[shared:])) for parts in paths]
