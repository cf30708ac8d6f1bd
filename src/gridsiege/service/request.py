"""What a front end asks to have checked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from gridsiege.course.roster import Student
from gridsiege.course.sorting import Selection
from gridsiege.repair.model.server import Server
from gridsiege.spec.case import Cases
from gridsiege.spec.problem import Problem

FIX_SECONDS_ALONE = 30.0
FIX_SECONDS_BEFORE_MODEL = 10.0
"""In a class, so that no source is sent away for a slip that our search finds at once."""


@dataclass(frozen=True)
class Request:
    """The files to check, and how."""

    paths: Sequence[str]
    """Files, folders and zips. With none, the selection's command is the program."""
    selection: Selection = Selection()  # noqa: RUF009
    roster: Sequence[Student] = ()
    is_unconfined: bool = False
    known_as: str | None = None
    """The user's name for the one path, where that is a copy of theirs. The path then says
    nothing about a problem or a person, and no report shows it."""

    seed: int = 1
    extra_seconds: float = 0
    """For each program, on inputs beyond the list."""
    time_limit: float | None = None
    """In place of the judge's."""
    own_inputs: Callable[[Problem], Mapping[str, Cases]] = lambda _problem: {}
    """To be tried first, each under what the user calls it."""

    spoilers: bool = True
    fix_seconds: float | None = None
    """By default, a lone program gets `FIX_SECONDS_ALONE` and those of a class get none, unless
    there is a model."""
    model: Server | None = None
    """Is sent each failing program that our search does not fix. Without it, nothing is sent."""
    wants_details: bool = False
    """In a class, each program's own report will be read, and not only its row."""
    wants_copy: bool = False
    """Make the copy to submit of a lone program."""
