"""What can be asked of a problem folder, which has programs in place of a format and a solver."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from pathlib import Path


class Solved(NamedTuple):
    """An input, with what a right program prints for it."""

    text: str
    answer: str
    is_quick: bool
    """The right program answered it at once."""


class Folder(Protocol):
    """A case of such a problem is the whole text of an input. Any method raises `ProblemError`
    where the folder is at fault."""

    files: "Sequence[Path]"
    """All that decide its inputs and answers."""
    languages: set[str]
    has_generator: bool
    has_validator: bool
    has_checker: bool
    too_large: set[str]
    """The names of the files that have given an input which was too large to use."""

    @property
    def notes(self) -> list[str]:
        """What was left out so far and why, in sentences."""

    def generated(self, rng: Random) -> Solved | None:
        """What a generator prints for a random seed. None if that is too large to use."""

    def fixed(self, are_short: bool) -> Iterator[tuple[str, Solved]]:
        """The short fixed inputs or all the others, each with the name of its file."""

    def edited(self, text: str) -> Solved | None:
        """An input of our own making. None unless the validator takes it, and all the right
        programs agree on it."""

    def valid(self, text: str) -> str:
        """Someone's input, tidied if need be. Raises `RefusedInput` if it is not valid."""

    def solved(self, text: str) -> Solved:
        """By the first of the right programs."""

    def confirm(self, text: str, answer: str, afresh: bool = False) -> None:
        """Hold all the right programs and the checker to this answer. With `afresh`, the one that
        gave it runs again in a process of its own."""

    def accepts(self, text: str, answer: str, output: str) -> bool:
        """Whether the output is right. It is not if the checker fails on it."""

    def objection(self, text: str, answer: str, output: str) -> str:
        """What the checker says of a wrong output. Empty where there is no checker."""

    def clock(self) -> float:
        """About how many CPU seconds its programs have run for this thread."""
