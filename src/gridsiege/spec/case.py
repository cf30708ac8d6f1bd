"""One case of a problem, and the sizes that cases are made in."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from types import SimpleNamespace
from typing import Any

Values = dict[str, Any]
"""A case's values, by the names that its format gives them."""

Answer = int | str | Sequence[int | str]

Cases = tuple[Any, ...]
"""The cases of one input. Only their problem knows what is in them."""


class Case(SimpleNamespace):
    """The values of one case, as attributes. It cannot be changed, and neither can they."""

    def replace(self, /, **changes: Any) -> "Case":
        """A copy with other values. Lists are welcome, and the sizes follow from them."""
        if unknown := changes.keys() - vars(self).keys():
            raise TypeError(f"the format has no value named {min(unknown)!r}")
        return Case(**vars(self) | changes)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a case cannot be changed; use case.replace({name}=...)")

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(vars(self).items()))


class Size(IntEnum):
    """How large a random case is, always within the judge's limits."""

    TINY = 1
    SMALL = 2
    MEDIUM = 3
    LARGE = 4
    """Anything up to the limits."""
    HEAVY = 5
    """Close to the limits."""


def in_lines(items: Iterable[object]) -> str:
    """An answer that has a line for each of these."""
    return "\n".join(map(str, items))


def answer_text(answer: Answer) -> str:
    text = str(answer) if isinstance(answer, int | str) else " ".join(map(str, answer))
    return "\n".join(" ".join(line.split()) for line in text.strip().splitlines())
