"""A student's check: from what was typed on the page to a request."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from gridsiege.base.errors import InputError, MissingToolchain
from gridsiege.base.language import _
from gridsiege.course.sorting import Selection
from gridsiege.programs.languages import REGISTRY, language_named
from gridsiege.programs.source import Source, descendants
from gridsiege.service.earlier import EarlierFailures
from gridsiege.service.own_inputs import read_own
from gridsiege.service.request import Request
from gridsiege.spec.case import Cases
from gridsiege.spec.problem import Problem
from gridsiege.web.jobs import Job

_GUESSED = "java", "cpp", "python"
"""C is nearly always good C++ too."""


class Draft(NamedTuple):
    """What a student has typed and chosen."""

    text: str
    name: str
    """Of the file that the text came from, if any."""
    language: str
    """Empty, to have it told from the text."""
    problem: Problem | None
    inputs: Sequence[str]


class StudentJob(Job):
    """The check of one draft, which tries the failing inputs of the drafts before it first."""

    def __init__(self, draft: Draft, before: Job | None) -> None:
        super().__init__()
        self.draft, self.earlier = draft, EarlierFailures()
        self.own_names: set[str] = set()
        self.remarks: list[str] = []
        """On how the student's own inputs were read."""
        if isinstance(before, StudentJob):
            self.earlier = before.earlier.with_those_of(before.findings.report)

    def request_in(self, folder: Path) -> Request:
        draft = self.draft
        if not draft.text.strip():
            raise InputError(_("There is no code to check yet. Paste it, or open a file."))
        language = draft.language or language_in(draft.text)
        _require_toolchain(language)
        path = folder / f"Main{REGISTRY[language].suffixes[0]}"
        path.write_bytes(draft.text.encode())
        return Request(
            [str(path)],
            Selection(draft.problem),
            known_as=draft.name or path.name,
            own_inputs=self._inputs_first,
            wants_copy=True,
        )

    def _inputs_first(self, problem: Problem) -> Mapping[str, Cases]:
        """An input that cannot be read gets a remark, and costs nothing of the check."""
        usable: dict[str, Cases] = {}
        for number, text in enumerate(self.draft.inputs, 1):
            if text.strip():
                try:
                    own = read_own(problem, _("My input {number}").format(number=number), text)
                except InputError as error:
                    self.remarks.append(str(error))
                else:
                    usable |= own.usable
                    self.remarks += own.remarks
        self.own_names = set(usable)
        return {**self.earlier.inputs_for(problem), **usable}


def language_in(text: str) -> str:
    """The language in which the text is a whole program, or else has the least that is wrong."""

    def misfit(language: str) -> tuple[bool, int]:
        root = Source("", language, text).tree.root_node
        unread = (node.end_byte - node.start_byte for node in descendants(root) if node.is_error)
        return not language_named(language).is_whole_program(text, ""), sum(unread)

    return min(_GUESSED, key=misfit)


def _require_toolchain(language: str) -> None:
    """The lack of a compiler must not look like a fault in the program."""
    find, *_optional = language_named(language).toolchains.values()
    try:
        find()
    except MissingToolchain as missing:
        then = _("Once it is installed, quit gridsiege and start it again in a new window.")
        raise InputError(f"{missing}\n{then}") from None
