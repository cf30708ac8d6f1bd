"""Tell from their names what the files of a problem folder are for."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

from gridsiege.programs.languages import REGISTRY

Role = Literal[
    "correct", "generator", "singlegen", "validator", "checker", "interactor", "rejected",
    "metadata", "description", "header", "input", "answer",
]  # fmt: skip

_SOURCE = "|".join(
    re.escape(suffix)
    for suffix in (
        *(suffix for language in REGISTRY.values() for suffix in language.suffixes),
        *(".cs", ".go", ".js", ".kt", ".pas", ".rb", ".rs", ".swift"),
    )
)
_NAMES: dict[Role, str] = {
    "correct": rf"correct.*({_SOURCE})",
    "generator": rf"generator.*({_SOURCE})",
    "singlegen": rf"singlegen.*({_SOURCE})",
    "validator": rf"validator.*({_SOURCE})",
    "checker": rf"checker.*({_SOURCE})|check\.cpp",
    "interactor": rf"interactor({_SOURCE})",
    "rejected": rf"rejected(_.*)?({_SOURCE})",
    "metadata": r"metadata\.yaml",
    "description": r"description\.md",
    "header": r"[^.].*\.(h|hpp)",
    "answer": r"[^.].*\.(out|ans)(\.txt)?",
    "input": r"[^.].*\.in(\.txt)?|testcase[^.]*(\.txt)?",
}
_TELLING: set[Role] = {"correct", "generator", "singlegen", "validator", "checker", "metadata"}
"""A student may have a file of one such name. A folder with two kinds of them is a problem."""


def role_of(path: Path) -> Role | None:
    return next(
        (role for role, name in _NAMES.items() if re.fullmatch(name, path.name, re.I)), None
    )


def files_by_role(folder: Path) -> dict[Role, list[Path]]:
    """Each role's files, in the order of their names. Raises OSError."""
    found: dict[Role, list[Path]] = {role: [] for role in _NAMES}
    for path in sorted(folder.iterdir(), key=lambda one: one.name):
        if (role := role_of(path)) and path.is_file():
            found[role].append(path)
    return found


def is_problem_folder(folder: Path) -> bool:
    with suppress(OSError):
        return len(_TELLING.intersection(map(role_of, folder.iterdir()))) > 1
    return False


def answer_file(given: Path) -> Path | None:
    """The stored output for a fixed input, or for a program that prints one."""
    for suffix in ".out", ".ans":
        name, count = re.subn(r"(?i)\.in(?=(\.txt)?$)", suffix, given.name)
        if (path := given.with_name(name if count else name + suffix)).is_file():
            return path
    return None


def testlib_above(folder: Path) -> Path | None:
    """A collection of folders keeps one copy for all of them."""
    places = "testlib.h", "testlib/testlib.h", "third_party/testlib/testlib.h"
    above = (folder := folder.resolve()), *folder.parents
    for path in (parent / place for parent in above for place in places):
        with suppress(OSError):
            if path.is_file():
                return path
    return None
