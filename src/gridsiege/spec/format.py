"""The parts of a format, taken together."""

from collections.abc import Sequence
from typing import Any

from gridsiege.base.language import _
from gridsiege.spec.case import Case, Values
from gridsiege.spec.domains import Domain
from gridsiege.spec.parts.line import Line
from gridsiege.spec.parts.part import Part


class Format:
    """A problem's checked list of parts, with what is asked of all of them at once."""

    def __init__(self, parts: Sequence[Part] | Part) -> None:
        self.parts = (parts,) if isinstance(parts, Part) else tuple(parts)
        self.scalars: dict[str, Domain] = {}
        self.letters: dict[str, str] = {}
        self.names: list[str] = []
        for part in self.parts:
            self._add(part)
        if not self.parts:
            raise ValueError("the format has no part")
        self.lengths = frozenset(n for part in self.parts for f in part.lengths for n in f.names)
        """The values that say how long something is."""
        self.signs = frozenset(sign for part in self.parts for sign in part.signs())

    def _add(self, part: Part) -> None:
        if not isinstance(part, Part):
            raise TypeError(f"the format holds {part!r}, which is no Line, Row, Grid or the like")
        if unknown := part.needs() - self.scalars.keys():
            raise ValueError(f"the format uses {min(unknown)!r} before any Line has given it")
        for name in part.names:
            if name in self.names or hasattr(Case, name):
                raise ValueError(f"the name {name!r} is taken")
            self.names.append(name)
        if isinstance(part, Line):
            self.scalars |= part.fields
            self.letters |= part.letters

    def values(self, case: Any) -> Values:
        return {name: getattr(case, name) for name in self.names}

    def text(self, case: Any) -> str:
        values = self.values(case)
        return "".join([f"{line}\n" for part in self.parts for line in part.lines(values)])

    def freeze(self, values: Values) -> None:
        for part in self.parts:
            part.freeze(values)

    def out_of_range(self, values: Values, refit: bool = False) -> str | None:
        """Which value is past its limits. With `refit`, values are first mended in place."""
        for part in self.parts:
            if refit:
                part.refit(values)
            if not part.is_in_range(values):
                return _("{names} is outside its limits").format(names=", ".join(part.names))
        return None

    def broken(self, values: Values) -> str | None:
        for part in self.parts:
            if fault := part.broken(values):
                return fault[1]
        return None

    def cells(self, case: Any) -> int:
        values = self.values(case)
        return sum([part.cells(values) for part in self.parts])

    def size(self, case: Any) -> tuple[int, int, int]:
        """The one order in which a case is smaller than another: by its number of values, by how
        many are not the simplest, and by how far from it they are."""
        values = self.values(case)
        pieces, weights = zip(*(part.weights(values) for part in self.parts), strict=True)
        return sum(part.cells(values) for part in self.parts), sum(pieces), sum(weights)
