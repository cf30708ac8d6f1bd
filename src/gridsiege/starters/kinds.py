"""The type that a program needs for each value of a format."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from itertools import product

from gridsiege.spec.domains import Domain, Int, OneOf
from gridsiege.spec.formula import Formula
from gridsiege.spec.parts.line import Line
from gridsiege.spec.parts.part import Part

Scope = Mapping[str, Sequence[int | str]]
"""The values that a formula may name, each with its landmarks."""


class Kind(Enum):
    """What a value is, whatever a language calls that."""

    INT = auto()
    LONG = auto()
    HUGE = auto()
    """A whole number past 64 bits. Java and C++ get its digits as a string."""
    CHARACTER = auto()
    WORD = auto()

    @property
    def is_number(self) -> bool:
        return self in (Kind.INT, Kind.LONG, Kind.HUGE)


def scope_of(parts: Iterable[Part], outer: Scope | None = None) -> Scope:
    """The values of the lines among these parts, which hide any of `outer` with their names."""
    scope = dict(outer or {})
    for part in parts:
        for name, domain in part.ordered if isinstance(part, Line) else ():
            scope[name] = landmarks(domain, scope)
    return scope


def kind_of(domains: Iterable[Domain], scope: Scope) -> Kind:
    """The narrowest that holds any value of these domains."""
    values = [value for domain in domains for value in landmarks(domain, scope)]
    numbers = [value for value in values if isinstance(value, int)]
    if len(numbers) == len(values):
        return kind_of_numbers(numbers)
    is_short = all(len(str(value).encode()) == 1 for value in values)
    return Kind.CHARACTER if is_short else Kind.WORD


def kind_of_numbers(numbers: Iterable[int]) -> Kind:
    bits = max((max(number, ~number).bit_length() for number in numbers), default=0)
    return Kind.INT if bits < 32 else Kind.LONG if bits < 64 else Kind.HUGE


def landmarks(domain: Domain, scope: Scope) -> list[int | str]:
    """Values that stand for all of a domain: its choices, or its ends and its middle."""
    if isinstance(domain, OneOf):
        return list(domain.choices)
    if not isinstance(domain, Int):
        return ["word"]
    least, most = min(outcomes(domain.least, scope)), max(outcomes(domain.most, scope))
    return [least, (least + most) // 2, most]


def outcomes(formula: Formula, scope: Scope) -> list[int]:
    """What it gives at the landmarks of the values that it names."""
    names, found = sorted(formula.names), []
    for values in product(*(scope[name] for name in names)):
        with suppress(ArithmeticError, ValueError):  # no case has just these values together
            found.append(formula(dict(zip(names, values, strict=True))))
    return found or [0]
