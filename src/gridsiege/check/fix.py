"""What a search for the faulty line found, as plain data."""

from typing import Literal, NamedTuple

from gridsiege.check.slowness import Timing
from gridsiege.spec.catalogue import Mistake


class Row(NamedTuple):
    """One line of a diff, as a report shows it."""

    sign: Literal["-", "+", " "]
    """It goes, comes or stays."""
    number: int | None
    """In the user's file. None for a line that is only added, and where lines are left out."""
    text: str


class Proposal(NamedTuple):
    """Edits to someone's source."""

    sentences: list[tuple[int, str]]
    """What the diff does, each with its line."""
    rows: list[Row]
    """The lines that go and come, with one that stays on each side."""
    patch: bytes
    """A unified diff of the file's own bytes."""
    diff: str
    """The same as text, for JSON."""
    program: str
    """The whole source with these edits."""

    @property
    def lines(self) -> list[int]:
        return list(dict.fromkeys(line for line, _sentence in self.sentences))


class Fix(NamedTuple):
    """Edits after which the program passed its verification."""

    proposal: Proposal
    cases_passed: int
    was_sanitized: bool
    unjudged: int
    """Large inputs on which the fixed program ran too long to be judged."""
    slowness: Timing | None = None
    """The fixed program's slowest run, where it is too slow for the judge."""
    by: Literal["search", "model"] = "search"


class Partial(NamedTuple):
    """Edits that repair some failures and break nothing."""

    proposal: Proposal
    repaired: int
    failures: int
    kept: int
    """Inputs that were right, and still are."""
    rest: tuple[Mistake, ...] = ()
    """Known mistakes that explain all that is still wrong."""
    strays_at: int | None = None
    """The line on which the sanitizers object, where no answer is wrong any more."""


class Lead(NamedTuple):
    """The lines of an edit that helps, but that no person would write, and so is not shown."""

    lines: list[int]
    cases_passed: int
    """All that were tried; or of `failures`, if the edit repairs only some."""
    failures: int | None = None
    dangling_else: int | None = None
    """The line of an `else` there that belongs to another `if` than it is lined up with."""


class Repair(NamedTuple):
    """The outcome of a search for a fix."""

    fixes: tuple[Fix, ...] = ()
    """The likeliest first, then its rivals on other lines."""
    partial: Partial | None = None
    single_edits_tried: int = 0
    combinations_tried: int = 0
    is_exhausted: bool = False
    refusal: str = ""
    """Why no edit was tried."""
    lead: Lead | None = None


class Consultation(NamedTuple):
    """A language model was to be asked for a fix."""

    model: str
    failure: str = ""
    """Why no fix came of it. Otherwise the `Repair` has its fix."""
