"""A case's neighbours: those one step smaller, and random ones close by. All are valid."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from gridsiege.spec.case import Values
from gridsiege.spec.chance import Chance
from gridsiege.spec.derived import finished, format_of, is_empty
from gridsiege.spec.domains import Int, Unfit, spans
from gridsiege.spec.format import Format
from gridsiege.spec.parts.grid import Grid
from gridsiege.spec.parts.part import Resize
from gridsiege.spec.problem import Problem

_NEARBY_TRIES = 20


def smaller(problem: Problem, case: Any, start: int = 0) -> Iterator[tuple[int, Any]]:
    """Smaller cases, largest cut first, each with its place in that order for use as `start`."""
    format = format_of(problem)
    values, size = format.values(case), format.size(case)
    for place, changes in islice(enumerate(_reductions(problem, case, values)), start, None):
        if isinstance(changes, Resize):  # applied only here, as those before `start` are many
            changes = _resized(format, values, changes)
        with suppress(Unfit):
            less = finished(problem, values | changes)
            if format.size(less) < size and not is_empty(problem, (less,)):
                yield place, less


def _reductions(problem: Problem, case: Any, values: Values) -> Iterator[Resize | Values]:
    format = format_of(problem)
    yield from map(format.values, problem.smaller_cases(case))
    for name in _lengths(format):
        yield from _cuts(format, values, name)
    for part in format.parts:
        yield from part.simpler(values, format.lengths)


def _lengths(format: Format) -> list[str]:
    return [name for name in format.scalars if name in format.lengths]


def _cuts(format: Format, values: Values, name: str) -> Iterator[Resize]:
    domain, length = format.scalars[name], values[name]
    least = domain.least(values) if isinstance(domain, Int) else min(domain.options(values))
    step = domain.step if isinstance(domain, Int) else 1
    is_square = any(
        isinstance(part, Grid) and part.height.name == part.width.name == name
        for part in format.parts
    )
    for start, stop in spans(length, length - least, step):
        kept = [*range(start), *range(stop, length)]
        yield Resize(name, kept)
        for edge in (range(len(kept)), range(stop - start, length)) if is_square else ():
            if list(edge) != kept:
                yield from (Resize(name, kept, edge), Resize(name, edge, kept))


def _resized(format: Format, values: Values, resize: Resize) -> Values:
    values = values | {resize.name: len(resize.kept)}
    for part in format.parts:
        part.resize(resize, values)
    return values


def nearby(problem: Problem, rng: Random, case: Any) -> Any:
    """The case with a few random changes. A program that fails on one often fails on both."""
    format, chance = format_of(problem), Chance(rng)
    for _try in range(_NEARBY_TRIES):
        with suppress(Unfit):
            near = finished(problem, _changed(format, chance, format.values(case)))
            if near != case and not is_empty(problem, (near,)):
                return near
    return case


def _changed(format: Format, chance: Chance, values: Values) -> Values:
    rng, before = chance.rng, values
    weights = [1 + 3 * bool(part.cells(values)) for part in format.parts]
    for part in rng.choices(format.parts, weights, k=rng.choice((1, 1, 2, 2, 3))):
        changes = part.nudged(chance, before, format.lengths)
        # A second change builds on the first only where that has left all within its limits.
        values = values | changes
        part.freeze(values)
        before = before if format.out_of_range(values) else values
    if (lengths := _lengths(format)) and rng.random() < 0.5:
        domain = format.scalars[name := rng.choice(lengths)]
        step = domain.step if isinstance(domain, Int) else 1
        if values[name] >= step and domain.allows(values[name] + step, values):
            start = rng.randint(0, values[name] - step)
            doubled = [*range(start + step), *range(start, values[name])]
            return _resized(format, values, Resize(name, doubled))
    return values
