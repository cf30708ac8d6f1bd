"""All that the rest of gridsiege asks of a programming language."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from tree_sitter import Node

from gridsiege.base.judges import Site
from gridsiege.programs.habits.files import FileUse, Text
from gridsiege.programs.languages.switching import Switching, VariantHost
from gridsiege.programs.profiling import Profiled
from gridsiege.programs.program import Change, Program, Recipe, Workshop
from gridsiege.programs.source import Source
from gridsiege.programs.submission import Draft
from gridsiege.programs.syntax.code import Code
from gridsiege.programs.syntax.parts import Part
from gridsiege.programs.toolchains import Tool

Rebuilder = Callable[[Program, Workshop], Program | None]
"""Builds a program again in another way, or returns None where this machine cannot."""


class Language(ABC):
    """How to recognise, adapt, build and submit the programs of one language.

    A subclass supplies `toolchains` and the abstract methods. The rest are optional.
    """

    toolchains: Mapping[str, Callable[[], Tool]]
    """What `doctor` lists: each title, with a function that may raise MissingToolchain."""
    echo = ""
    """A program that prints the first character of its input, to test the confinement with."""
    host_passes_arguments = False
    """Words that are added to its host's command become the arguments of every run."""
    switching: Switching | None = None
    """For a compiled language: how to build many candidate fixes into one program."""
    host_of_sources: Callable[[Program], VariantHost] | None = None
    """For an interpreted language: a host that is sent each candidate's whole text. A language
    with neither this nor `switching` gets no fixes."""
    sanitized: Rebuilder | None = None
    """For a language whose crashes name no line: a build that reports as a sanitizer does."""
    at_judge_speed: Rebuilder | None = None
    """For a language that judges run on a faster runtime than ours: a build for that one."""

    @abstractmethod
    def is_whole_program(self, code: str, label: str) -> bool:
        """Whether a code block of a post is a solution. Its label is often missing or wrong."""

    @abstractmethod
    def file_uses(self, source: Source, /) -> Iterable[FileUse]:
        """The places that open a file."""

    @abstractmethod
    def literals(self, source: Source, /) -> Sequence[Node]:
        """Each string literal by itself, any of which may be a path on the author's computer."""

    @abstractmethod
    def texts(self, source: Source, /) -> Iterable[Text]:
        """Each whole string, with its pieces joined, any of which may be a pasted input."""

    def mends_before_building(self, source: Source, site: Site) -> Iterable[Change]:
        """Changes for faults that neither a build nor a trial run would show on every machine."""
        return ()

    def may_lack_imports(self, source: Source) -> bool:
        """Whether a trial run is needed to learn if its imports exist here."""
        return False

    def mends_for_imports(self, source: Source, line: int, errors: str) -> Iterable[Change]:
        """Changes to try after a run that failed on this line, if an import was the cause."""
        return ()

    @abstractmethod
    def first_build(self, recipe: Recipe, shop: Workshop, neighbours: Sequence[Path], /) -> Program:
        """Build as the judge would. If that fails, add to the recipe whatever makes it build.
        `neighbours` are the author's other files. Raises BuildError or MissingToolchain."""

    @abstractmethod
    def build(self, recipe: Recipe, shop: Workshop, /) -> Program:
        """Build just this recipe. The result says how to run and host it, and what it may read."""

    def build_as_it_is(
        self, source: Source, shop: Workshop, headers: Sequence[Path], is_solution: bool, /
    ) -> Program:
        """Build a program of a problem folder, which may include these `headers`. Unless it is a
        solution, a quick build matters more than a quick run. Raises as `first_build` does."""
        return self.build(Recipe(source), shop)

    def with_stack(self, program: Program, shop: Workshop, size: int, /) -> Program | None:
        """The program with a stack of this many bytes, where the language lets one choose."""
        return None

    def profiled(self, recipe: Recipe, shop: Workshop, /) -> Profiled | None:
        """A copy that counts its loops and calls, as profiling.py describes. Raises BuildError."""
        return None

    def refusals_in_text(self, source: Source, site: Site, /) -> Iterable[str]:
        """A sentence for each thing in the source that builds here and not at the judge."""
        return ()

    @abstractmethod
    def mend_for_judge(self, draft: Draft, /) -> None:
        """Edit the copy to submit until the judge would take it, as far as that is safe."""

    @abstractmethod
    def is_hazard(self, code: Code, part: Part) -> bool:
        """Whether the part could start a process, use the network or delete a file. Where programs
        are not confined, no fix is tried on a source that has such a part."""
