"""The errors that a user can cause, and mend."""

import os

from gridsiege.base.language import _


class InputError(ValueError):
    """Input that cannot be read, or that is past a limit. `line` counts from 1."""

    def __init__(self, cause: str, line: int | None = None, file: str | None = None) -> None:
        super().__init__(cause, line, file)
        self.cause = cause
        self.line = line
        self.file = file

    def __str__(self) -> str:
        return locate(self.cause, self.line, self.file)


class IncompleteInput(InputError):
    """Input that is right so far, and ends too early."""


class RefusedInput(InputError):
    """Input that a problem folder's validator does not take."""


class ProblemError(InputError):
    """A fault in a problem's own file. It says nothing about any program or input."""


class MissingToolchain(Exception):
    """No compiler or runtime for a program's language. The text says how to install one."""


def locate(text: str, line: int | None, file: str | None) -> str:
    """Put the place that a message is about before it."""
    place = [file] if file else []
    if line is not None:
        place.append(_("line {number}").format(number=line))
    return f"{', '.join(place)}: {text}" if place else text


def reason_for(error: OSError) -> str:
    """The system's own words are in English, so the common causes have ours."""
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return _("there is no such file or folder")
    if isinstance(error, IsADirectoryError):
        return _("it is a folder")
    if isinstance(error, PermissionError):
        return _("no permission, or it is open in another program")
    return error.strerror or str(error)


def describe_fault(error: BaseException) -> str:
    """An error in gridsiege itself, with the place that a bug report needs."""
    import traceback

    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{os.path.basename(frame.filename)}:{frame.lineno}"
    return f"{type(error).__name__}: {str(error)[:200]} ({place})"
