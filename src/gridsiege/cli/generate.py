"""`gridsiege generate`"""

from argparse import Namespace
from collections.abc import Callable
from itertools import groupby
from pathlib import Path

from gridsiege import problems
from gridsiege.base.errors import InputError
from gridsiege.base.files import check_folder, write_whole
from gridsiege.base.language import _
from gridsiege.check.testset import Test, make_tests
from gridsiege.cli import console, status
from gridsiege.reports import terminal
from gridsiege.reports.blocks import Block, Paragraph, Table
from gridsiege.spec import Mistake, Problem, Situation
from gridsiege.spec.examples import mistakes_of
from gridsiege.spec.manual import format_in_words


def run(arguments: Namespace) -> int:
    problem, folder = problems.find(arguments.problem), Path(arguments.out)
    check_folder(folder)
    tests = make_tests(problem, arguments.seed)
    blocks = _contents(problem, tests)
    # Without a suffix, as online-judge-tools takes any file that has one for a test.
    files = {folder / "README": terminal.render(blocks, None).plain + "\n"}
    for test in tests:
        files[folder / f"{test.name}.in"] = test.question.text
        files[folder / f"{test.name}.out"] = test.question.expected
    if not arguments.force and (taken := next(filter(Path.exists, files), None)):
        cause = _("exists already, so nothing was written; choose another folder, or give --force")
        raise InputError(cause, file=str(taken))
    for path, text in files.items():
        write_whole(path, text)
    console.show(blocks)
    console.say_saved(folder)
    return status.FINE


def _contents(problem: Problem, tests: list[Test]) -> list[Block]:
    def numbers(is_wanted: Callable[[Test], bool]) -> str:
        return _ranges([n for n, test in enumerate(tests, 1) if is_wanted(test)]) or _("none")

    def mistake_row(mistake: Mistake) -> tuple[str, str]:
        return mistake.id, numbers(lambda test: mistake.id in test.catches)

    def situation_row(situation: Situation) -> tuple[str, str, str]:
        return (
            situation.id,
            numbers(lambda test: situation.id in test.situations),
            _(situation.text),
        )

    tables = [
        Table((_("Mistake"), _("Tests that catch it")), [*map(mistake_row, mistakes_of(problem))]),
        Table(
            (_("Situation"), _("Tests that have it"), _("What happens")),
            [*map(situation_row, problem.situations)],
        ),
    ]
    tables = [table for table in tables if table.rows]
    notes = [_("Tests written: {count}.").format(count=len(tests))]
    if tables:
        notes.append(_("The large ones are left out above."))
    if any(test.question.is_empty for test in tests):
        notes.append(
            _("The one named “empty” is within the limits, but the judge may have none like it.")
        )
    if folder := problem.folder:
        notes += [*format_in_words(problem), *folder.notes]
    return [*tables, Paragraph(" ".join(notes))]


def _ranges(numbers: list[int]) -> str:
    """1, 2, 3, 5 as "1-3, 5"."""
    runs = (
        [n for _i, n in run] for _key, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])
    )
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
