"""A limit or a length: a number, or arithmetic on other values of the case."""

import re
from collections.abc import Mapping

from gridsiege.spec.case import Values

_FUNCTIONS = {"__builtins__": {}, "min": min, "max": max, "abs": abs}


class Formula:
    """A number, or arithmetic such as "size - 2", kept as text so that `rules` can print it."""

    def __init__(self, source: int | str) -> None:
        if type(source) not in (int, str):
            raise TypeError(f"expected a whole number or a formula in quotes, not {source!r}")
        self.source = source
        self.name = source if isinstance(source, str) and source.isidentifier() else None
        """Set if the formula is just the name of another value."""
        self.names = frozenset([self.name] if self.name else ())
        if isinstance(source, str) and not self.name:
            self._code = compile(source, "<formula>", "eval")
            self.names = frozenset(self._code.co_names) - _FUNCTIONS.keys()

    def __call__(self, values: Values) -> int:
        if isinstance(self.source, int):
            return self.source
        return int(values[self.name] if self.name else eval(self._code, _FUNCTIONS, values))

    def make_equal(self, length: int, values: Values) -> None:
        """Set the one value that it depends on so that it gives this length, if any does."""
        if self.name:
            values[self.name] = length
        elif len(self.names) == 1 and self(values) != length:
            (name,) = self.names
            fitting = (one for one in range(1, length + 2) if self({name: one}) == length)
            values[name] = next(fitting, values[name])

    def text(self, letters: Mapping[str, str]) -> str:
        if isinstance(self.source, int):
            return f"{self.source:,}" if abs(self.source) > 9999 else str(self.source)
        return re.sub(r"\w+", lambda name: letters.get(name[0], name[0]), self.source)
