"""What every part of a format does."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle, islice
from typing import TYPE_CHECKING, Any

from gridsiege.spec.case import Values
from gridsiege.spec.domains import Domain, Index
from gridsiege.spec.formula import Formula

if TYPE_CHECKING:
    from gridsiege.spec.chance import Chance
    from gridsiege.spec.reader import Reader

Letters = Mapping[str, str]
"""What the statement calls each value."""

Fault = tuple[int, str]
"""A line of the part, from 0, and what is wrong there."""


class Resize:
    """A change of one length, given as the old positions to keep. A position may repeat."""

    def __init__(self, name: str, kept: Sequence[int], across: Sequence[int] | None = None) -> None:
        self.name, self.kept = name, kept
        self.across = across or kept
        """The columns of a square grid, which need not be those of its rows."""

    def picked(
        self, items: Sequence[Any], length: Formula, values: Values, is_across: bool = False
    ) -> Sequence[Any]:
        """The items that are kept: with a length such as "4*m", in blocks. `values` must have the
        new length already."""
        if self.name not in length.names or not items:
            return items
        kept, wanted = self.across if is_across else self.kept, max(0, length(values))
        each = length(values | {self.name: 1}) if wanted > len(kept) + 1 else 1
        if wanted > each * len(kept) + 1:
            # A length such as "2**n" has no items of one position, so keep one end or the other.
            start = max(0, len(items) - wanted) if kept and kept[0] else 0
            return list(islice(cycle(items), start, start + wanted))
        chosen = [item for old in kept for item in items[old * each : (old + 1) * each]]
        return [*chosen, *items][:wanted]

    def moved(self, domain: Domain, value: Any) -> Any:
        if isinstance(domain, Index) and domain.of == self.name:
            return domain.first + sum(old < value - domain.first for old in self.kept)
        return value


class Part:
    """One or more lines of a format, which it can read, write, check, draw and shrink."""

    names: tuple[str, ...]
    """Of the values that it gives the case."""
    domains: tuple[Domain, ...] = ()
    lengths: tuple[Formula, ...] = ()

    def needs(self) -> set[str]:
        """The values of earlier parts that it depends on."""
        sources: list[Domain | Formula] = [*self.domains, *self.lengths]
        return {name for source in sources for name in source.names}

    def words_first(self) -> int | None:
        """How many words its first line has, where that is fixed."""
        return None

    # Text

    def signs(self) -> frozenset[str]:
        """The characters that its values are written with, apart from numbers."""
        return frozenset().union(*(domain.signs for domain in self.domains))

    def could_open_with(self, words: Sequence[str]) -> bool:
        """Whether these could be its first line, where it is the first part of a case."""
        return False

    def read(self, reader: "Reader", values: Values) -> None:
        """Add its values, each within its limits."""
        raise NotImplementedError

    def is_more_of_it(self, words: Sequence[str], values: Values) -> bool:
        """Whether a line after it looks like one row too many."""
        return False

    def lines(self, values: Values) -> Iterable[str]:
        raise NotImplementedError

    def describe(self, letters: Letters) -> str:
        raise NotImplementedError

    def promises(self, letters: Letters) -> Iterable[str]:
        return ()

    # Validity

    def freeze(self, values: Values) -> None:
        """Make lists immutable, and take the lengths from them."""

    def is_in_range(self, values: Values) -> bool:
        raise NotImplementedError

    def broken(self, values: Values) -> Fault | None:
        """A promise that the values break together, though each is within its limits."""
        return None

    def refit(self, values: Values) -> None:
        """Bring its values back within limits that an edit to another part has moved."""

    # Drawing and shrinking

    def draw(self, chance: "Chance", values: Values, lengths: frozenset[str]) -> None:
        raise NotImplementedError

    def resize(self, resize: Resize, values: Values) -> None:
        raise NotImplementedError

    def simpler(self, values: Values, lengths: frozenset[str]) -> Iterator[Values]:
        """Changes that keep every length, boldest first."""
        raise NotImplementedError

    def nudged(self, chance: "Chance", values: Values, lengths: frozenset[str]) -> Values:
        """One small random change that keeps every length."""
        raise NotImplementedError

    def cells(self, values: Values) -> int:
        """How many values its lists hold."""
        return 0

    def weights(self, values: Values) -> tuple[int, int]:
        """How many of those are not the simplest, and how far all its values are from it."""
        raise NotImplementedError


def as_domain(given: object) -> Domain:
    if not isinstance(given, Domain):
        raise TypeError(f"expected Int, Index, OneOf or Word, not {given!r}")
    return given
