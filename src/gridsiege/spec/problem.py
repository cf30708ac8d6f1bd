"""What a problem declares. Code that works with a problem is in `derived` and `sampling`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from gridsiege.spec.case import Answer, Case, Size, Values
from gridsiege.spec.catalogue import Catalogue, Mistake
from gridsiege.spec.judge import Judge
from gridsiege.spec.parts.part import Part
from gridsiege.spec.situation import Situation

if TYPE_CHECKING:
    from random import Random

    from gridsiege.spec.domains import Domain
    from gridsiege.spec.folder import Folder
    from gridsiege.spec.frames import Frame
    from gridsiege.spec.search import Planner
    from gridsiege.spec.story import Replayer


class Problem:
    """A problem's `name`, `judge`, `format` and `solve`. See docs/problem-files.md."""

    name: str
    judge: Judge
    format: Sequence[Part] | Part
    title = ""
    rules: Sequence[str] = ()
    """The statement, a sentence or two at a time."""
    legend: Sequence[str] = ()
    """What the values of the input mean."""
    promises: Sequence[str] = ()
    """What `broken_promise` and `ambiguity` look for."""
    example = ""
    """One case, with " / " between its lines."""
    traps: Mapping[str, str] = {}
    """Cases that are always tried, written like `example`, each under a name fit for a file."""
    situations: Sequence[Situation] = ()
    """What a program may fail on. Of two that fit a program equally well, the first is told."""
    mistakes: Sequence[Mistake] = ()
    score_label = ""
    """What the `score` of its frames counts."""
    reference = ""
    """In place of `solve`: a program that lies beside a user's problem file."""

    def solve(self, case: Any) -> Answer:
        raise NotImplementedError

    def answer_quickly(self, case: Any) -> Answer:
        """The same answer as `solve`, by a faster method where the plain one is too slow."""
        return self.solve(case)

    def broken_promise(self, case: Any) -> str | None:
        """Why the judge could not give this case, though it fits the format."""
        return None

    def ambiguity(self, case: Any) -> str | None:
        """Why two fair readings of the statement differ here. No program is tried on it."""
        return None

    def shaped(self, rng: "Random", case: Any, size: Size) -> Any:
        """A case worth trying, made from random noise that fits the format."""
        return case

    def mended(self, case: Any) -> Any:
        """A case that was drawn or edited blindly, made to keep the promises if that is easy."""
        return case

    def steps(self, case: Any) -> "Iterable[Frame]":
        """Why the answer is what it is."""
        return ()

    # The rest is not public, and is never taken from a user's problem file.

    file = ""
    """The path of a user's problem file or problem folder. It is empty for ours."""
    folder: "Folder | None" = None
    """A problem folder's programs, which take the place of `format` and `solve`."""
    other_titles: Sequence[str] = ()
    """Further titles that people's files go by."""
    wider_limits: "Mapping[str, Domain]" = {}
    """Limits that the `solve` command has in place of the judge's. With any, it also solves a
    case that breaks a promise."""
    planner: "Planner | None" = None
    """Finds the moves that lead to the answer."""

    @cached_property
    def catalogue(self) -> Catalogue | None:
        """Its named mistakes. A game has so many that it imports them only here."""
        return Catalogue(tuple(self.mistakes)) if self.mistakes else None

    @cached_property
    def replayer(self) -> "Replayer | None":
        """Draws the planner's moves, by the right rules or by mistaken ones."""
        return None

    def smaller_cases(self, case: Any) -> Iterable[Any]:
        """Steps of shrinking that the format cannot know of. Those that are invalid are dropped."""
        return ()

    def case_from(self, values: Values) -> Any:
        """A case that has every value of the format as an attribute."""
        return Case(**values)

    def count_pieces(self, case: Any) -> int | None:
        """How many pieces are on the board, or None for a problem that has no such thing."""
        return None

    def lookalike_problem(self) -> "Problem | None":
        """The problem whose input differs from this one's mainly by the line for T."""
        return None
