"""The registry. Each problem is one module, which is imported only when it is asked for."""

import os
import re
import sys
import time
import unicodedata
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from gridsiege.base import language
from gridsiege.base.errors import InputError
from gridsiege.base.language import N_, _
from gridsiege.problems.lists import COMMON_TITLES, LISTS, TWINS
from gridsiege.spec.case import Size
from gridsiege.spec.problem import Problem

if TYPE_CHECKING:
    from pathlib import Path

    from gridsiege.programs.supervisor import Supervisor

NUMBERS = {name: number for one in LISTS for name, number in one.numbers.items()}

OPTIONS = {"archers": ("castle", "K", N_("castle only: the number of archers (default: 3)"))}
"""Flags of `solve` and `replay`: the problem that takes each, its placeholder and its help."""

EXAMPLE = "castle"
"""The problem that help texts show."""

OWN_SUFFIX = ".problem.py"

_MOST_OFFERED = 12
"""Enough for all the problems that have a shark in their title."""


@cache
def load(name: str, **options: int) -> Problem:
    package = next(one.package for one in LISTS if name in one.numbers)
    module = f"{package}.{name.replace('-', '_')}" if package else f"{name}.problem"
    (kind,) = declared_in(import_module(f"{__name__}.{module}"))
    return kind(**options)


def declared_in(module: ModuleType) -> list[type[Problem]]:
    return [
        kind
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Problem)
        if kind.__module__ == module.__name__
    ]


def find(word: str, **options: int) -> Problem:
    """By its name, its number or its title in any language, by a part of those that fits no other
    problem, or by the path of a user's own."""
    meant = [] if is_own(word) else _names_meant_by(word)
    name = meant[0] if len(meant) == 1 else None
    if not (name or word.lower().endswith(OWN_SUFFIX) or os.path.isdir(word)):
        raise InputError(_why_none(word, list(map(load, meant))))
    for option in options:
        if OPTIONS[option][0] != name:
            cause = _("--{option} is for {name} only")
            raise InputError(cause.format(option=option, name=OPTIONS[option][0]))
    return load(name, **options) if name else load_own(word)


def meant_by(word: str) -> list[Problem]:
    """The problem that has this name, or else all that it is a part of the name of."""
    return list(map(load, _names_meant_by(word)))


def _names_meant_by(word: str) -> list[str]:
    if name := name_of(word):
        return [name]
    if not could_be_name(word) or os.path.isfile(word):
        return []
    from gridsiege.problems.names import fitting

    return [problem.name for problem in fitting(word)]


def _why_none(word: str, fitting: list[Problem]) -> str:
    from gridsiege.problems.names import nearest

    offered = fitting or (nearest(word) if could_be_name(word) else [])
    if len(fitting) > _MOST_OFFERED:
        cause = _("“{word}” fits {count} problems; “gridsiege problems” lists them all")
    elif fitting:
        cause = _("“{word}” fits several problems; name one of them: {problems}")
    elif offered:
        cause = _("“{word}” is no problem here; the nearest: {problems}")
    else:
        cause = _(
            "“{word}” is no problem; name one first, as in: gridsiege check {example} Main.java"
            " (“gridsiege problems” lists them)"
        )
    listed = ", ".join(map(label, offered))
    return cause.format(word=word, example=EXAMPLE, problems=listed, count=len(fitting))


def could_be_name(word: str) -> bool:
    """Whether it has no suffix, wildcard or folder, which only a path has."""
    return not re.search(r"\.[A-Za-z]|[/\\*?]|^\.", word)


def label(problem: Problem) -> str:
    """Our short names are English, so another language has the title and the number alone."""
    name = problem.name if problem.file or language.current() == "en" else ""
    details = ", ".join(dict.fromkeys(filter(None, (problem.judge.label, name))))
    return f"{_(problem.title)} ({details})" if details != problem.title else details


def is_own(word: str) -> bool:
    """Whether it is the path of a problem file or of a problem folder."""
    if not os.path.isdir(word):
        return word.lower().endswith(OWN_SUFFIX)
    from pathlib import Path

    from gridsiege.problems.own.folder.layout import is_problem_folder

    return is_problem_folder(Path(word))


def is_part_of_folder(path: "Path") -> bool:
    """Whether it is one of a problem folder's own programs, and so nobody's solution."""
    from gridsiege.problems.own.folder.layout import is_problem_folder, role_of

    return role_of(path) is not None and is_problem_folder(path.parent)


def run_under(supervisor: "Supervisor", problem: Problem) -> None:
    """Have the programs of a problem folder confined and ended along with those of a check."""
    if problem.folder:
        from gridsiege.problems.own.folder.programs import ProblemFolder

        assert isinstance(problem.folder, ProblemFolder)
        problem.folder.run_under(supervisor)


def everything() -> list[Problem]:
    return list(map(load, NUMBERS))


def by_list() -> list[tuple[str, list[Problem]]]:
    """Each list's title, which is not yet translated, and its problems."""
    return [(one.title, list(map(load, one.numbers))) for one in LISTS]


def twins_of(problem: Problem) -> list[Problem]:
    pairs = (pair for pair in TWINS if problem.name in pair and not problem.file)
    return [load(name) for pair in pairs for name in pair if name != problem.name]


def names_in_common(one: Problem, other: Problem) -> set[str]:
    """Results and columns go by a problem's name or number, so two of one run may share none."""
    return ({one.name, one.judge.label} & {other.name, other.judge.label}) - {""}


def titles(problem: Problem) -> list[str]:
    known = [language.translated(problem.title, code) for code in language.LANGUAGES]
    return [*known, *problem.other_titles]


def is_common_title(title: str) -> bool:
    """Whether problems that we lack go by it too."""
    return _folded(title) in map(_folded, COMMON_TITLES)


def source_files(problem: Problem) -> "list[Path]":
    """The files whose content decides its inputs and answers, in a fixed order."""
    from pathlib import Path

    here = Path(__file__).parent
    if problem.folder:
        return [*problem.folder.files, *sorted((here / "own" / "folder").glob("*.py"))]
    module = Path(problem.file or sys.modules[type(problem).__module__].__file__ or "")
    files = [module, *sorted((here.parent / "spec").rglob("*.py"))]
    files += sorted((here / "common").glob("*.py"))
    if problem.reference:
        files.append(module.parent / problem.reference)
    if module.name == "problem.py":  # a game, which is a package and shares another
        for folder in module.parent, module.parent.with_name("games"):
            files += sorted(one for one in folder.rglob("*.p[xy]*") if one.suffix != ".pyc")
    return list(dict.fromkeys(files))


def solver_clock(problem: Problem, size: Size) -> float:
    """CPU seconds, by a clock that runs while the problem's solver works for this thread. A user's
    own works on another thread, or in another process, and so has its own clock. Ours solve a small
    case in little more time than it takes to read one."""
    if clock := vars(problem).get("cpu_clock"):
        return float(clock())
    return time.thread_time() if size > Size.SMALL else 0


def name_of(word: str, by_title: bool = True) -> str | None:
    """The short name of the problem whose whole name, number or title this is."""
    if "." in word or "/" in word:  # a file, for which loading every title would be in vain
        return None
    wanted = _folded(word)
    for name, number in NUMBERS.items():
        if wanted in (_folded(name), str(number)):
            return name
    for problem in map(load, NUMBERS if by_title else ()):  # one at a time: each costs an import
        if wanted in map(_folded, [problem.judge.label, *titles(problem)]):
            return problem.name
    return None


def _folded(text: str) -> str:
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFC", text)).casefold()


def load_own(path: str) -> Problem:
    if os.path.isdir(path):
        from gridsiege.problems.own.folder.loading import load_folder

        return load_folder(path)
    from gridsiege.problems.own.file import load_file

    return load_file(path)
