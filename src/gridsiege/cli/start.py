"""`gridsiege start`"""

import re
from argparse import Namespace
from pathlib import Path

from gridsiege import problems
from gridsiege.base.errors import InputError
from gridsiege.base.files import write_new
from gridsiege.base.language import _, current
from gridsiege.cli import console, status
from gridsiege.programs.languages import REGISTRY
from gridsiege.starters import WRITERS, starter_file


def run(arguments: Namespace) -> int:
    problem, path = problems.find(arguments.problem), Path(arguments.file)
    language = _language_of(path)
    content = starter_file(problem, language, path.stem)
    write_new(path, content)
    console.say_saved(path)
    if content.isascii() and current() != "en" and language == "java":
        console.warn(
            _(
                "Its comments are in English, since Java's tools on Windows may garble any others."
                " For comments in your language, copy the starter from “gridsiege serve”."
            )
        )
    words = "gridsiege", "check", problem.file or problem.name, str(path)
    text = _("It reads the input already. Write your solution at its TODO, then run: {command}")
    console.warn(text.format(command=" ".join(map(_quoted, words))))
    return status.FINE


def _language_of(path: Path) -> str:
    if path.name.lower().endswith(problems.OWN_SUFFIX):
        cause = _("a file of this name would be taken for a problem; choose one such as Main.py")
        raise InputError(cause, file=str(path))
    for language in WRITERS:
        if path.suffix in REGISTRY[language].suffixes:
            return language
    cause = _("expected a file name that ends in .java, .cpp or .py, such as Main.java")
    raise InputError(cause, file=str(path))


def _quoted(word: str) -> str:
    """In double quotes, which the shells of Windows know too."""
    return word if re.fullmatch(r"[\w./\\:+-]+", word) else f'"{word}"'
