"""Programs that read a problem's input and print in its judge's form, for a student to finish."""

import codecs
import sys
from collections.abc import Mapping
from typing import NamedTuple

from gridsiege.base.errors import InputError
from gridsiege.base.language import _, current
from gridsiege.programs.languages import REGISTRY
from gridsiege.spec.problem import Problem
from gridsiege.starters.cpp import CppWriter
from gridsiege.starters.java import JavaWriter
from gridsiege.starters.python import PythonWriter
from gridsiege.starters.remarks import Remarks
from gridsiege.starters.writer import Writer

WRITERS: Mapping[str, type[Writer]] = {"java": JavaWriter, "cpp": CppWriter, "python": PythonWriter}


class Starter(NamedTuple):
    """A program to finish, and the name that the judge wants for its file."""

    name: str
    text: str


def starter(problem: Problem, language: str) -> Starter:
    """For an editor, with comments in the user's language. `starter_file` is for the disk."""
    writer = _writer(problem, language, Remarks(current()))
    return Starter(writer.stem + REGISTRY[language].suffixes[0], writer.text(writer.stem))


def starter_file(
    problem: Problem, language: str, stem: str, for_windows: bool = sys.platform == "win32"
) -> bytes:
    """The content of a file whose name, without its suffix, is `stem`.

    Some tools of Korean Windows take a source for CP949, and others for UTF-8. A BOM settles that
    for C++. javac refuses a BOM, so Java keeps to ASCII there, and has English comments.
    """
    is_ascii = for_windows and language == "java"
    text = _writer(problem, language, Remarks("en" if is_ascii else current(), is_ascii)).text(stem)
    needs_mark = for_windows and language == "cpp" and not text.isascii()
    return codecs.BOM_UTF8 * needs_mark + text.encode()


def _writer(problem: Problem, language: str, remarks: Remarks) -> Writer:
    if problem.folder:
        cause = _("a problem folder does not declare its format, so no starter can be made for it")
        raise InputError(cause, file=problem.file)
    return WRITERS[language](problem, remarks)
