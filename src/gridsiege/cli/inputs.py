"""Read a problem's input from a file, a pipe or a paste, and say what was passed over."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from gridsiege.base.errors import IncompleteInput, InputError, reason_for
from gridsiege.base.language import _
from gridsiege.base.text import decode
from gridsiege.cli import console
from gridsiege.spec.lines import Lines, read_text, refuse_if_too_large
from gridsiege.spec.notices import Notice, sentences
from gridsiege.spec.problem import Problem
from gridsiege.spec.reading import Input

_PASTE_PAUSE_SECONDS = 0.15


def read_input(problem: Problem, file: str, strict: bool = False) -> Input:
    """`file` is "-" for standard input."""
    with _naming(file):
        given = Input(problem, _text(problem, file), strict)
    for remark in given.remarks(name_of(file)):
        console.warn(remark)
    return given


def read_for_folder(problem: Problem, file: str) -> str:
    """An input of a problem folder, which its validator has taken if it has one."""
    assert problem.folder
    with _naming(file):
        return problem.folder.valid(_text(problem, file))


def text_of(problem: Problem, file: str) -> str:
    with _naming(file):
        return _text(problem, file)


@contextmanager
def _naming(file: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.file = error.file or name_of(file)
        raise
    except OSError as error:
        raise InputError(reason_for(error), file=name_of(file)) from None


def tell(notices: Iterable[Notice], file: str) -> None:
    for sentence in sentences(notices, name_of(file)):
        console.warn(sentence)


def name_of(file: str) -> str:
    return _("standard input") if file == "-" else file


def _text(problem: Problem, file: str) -> str:
    if file != "-":
        with open(file, "rb") as stream:
            return read_text(stream)
    if sys.stdin is None:
        return ""
    if console.is_terminal(sys.stdin):
        if not problem.folder:
            return _pasted(problem)
        # With no format, we cannot tell where the input ends.
        keys = "Ctrl-Z, Enter" if sys.platform == "win32" else "Ctrl-D"
        text = _("Waiting for input: paste it here, and press Enter, {keys}. Ctrl-C quits.")
        console.warn(text.format(keys=keys))
    return read_text(sys.stdin.buffer)


def _pasted(problem: Problem) -> str:
    """Read until the typing pauses with the input complete, so no end-of-file key is needed."""
    console.warn(_("Waiting for input: paste it here, and press Enter. Ctrl-C quits."))
    data, tried = bytearray(), 0
    while True:
        if _is_typed_within(_PASTE_PAUSE_SECONDS):
            if not (chunk := os.read(0, 1 << 14)):
                break
            data += chunk
            refuse_if_too_large(len(data))
        elif len(data) > tried:
            if _is_settled(problem, decode(bytes(data))):
                break
            tried = len(data)
    return decode(bytes(data))


def _is_typed_within(seconds: float) -> bool:
    if sys.platform == "win32":
        import msvcrt
        import time

        if not msvcrt.kbhit():
            time.sleep(seconds)
        return bool(msvcrt.kbhit())
    else:
        import select

        return bool(select.select([0], [], [], seconds)[0])


def _is_settled(problem: Problem, text: str) -> bool:
    """Whether the text is whole, or wrong in a way that more of it cannot mend."""
    try:
        Input(problem, text)
    except IncompleteInput:
        return False
    except InputError:
        return Lines(text).only_line() is None  # one line may yet turn out to be a heading
    return True
