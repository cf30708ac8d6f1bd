"""The inputs that expose a problem's named mistakes."""

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from gridsiege.base.errors import ProblemError
from gridsiege.base.language import _
from gridsiege.spec.case import Cases, Size
from gridsiege.spec.catalogue import Mistake, Variant, combine, printed_answers
from gridsiege.spec.derived import answer_of, is_empty, size_of
from gridsiege.spec.editing import smaller
from gridsiege.spec.problem import Problem
from gridsiege.spec.reading import Input, written_cases
from gridsiege.spec.sampling import random_case, traps

_DRAWS = {Size.TINY: 300, Size.SMALL: 1000, Size.MEDIUM: 200, Size.LARGE: 30}
"""For a mistake that is declared with no example. One that is rarer than this needs one."""
_EXAMPLES: dict[tuple[Problem, type[Variant]], Cases] = {}


def mistakes_of(problem: Problem) -> tuple[Mistake, ...]:
    return problem.catalogue.mistakes if problem.catalogue else ()


def examples(problem: Problem) -> list[Cases]:
    """Inputs that between them expose every variant of every mistake, smallest first."""
    variants = (variant for one in mistakes_of(problem) for variant in one.variants)
    found = (example_of(problem, variant) for variant in variants)
    return sorted(dict.fromkeys(found), key=lambda cases: size_of(problem, cases))


def example_of(problem: Problem, variant: type[Variant]) -> Cases:
    """The declared one, or else one that is searched for. Raises `ProblemError` if none is."""
    if (problem, variant) not in _EXAMPLES:
        _EXAMPLES[problem, variant] = _find_example(problem, variant)
    return _EXAMPLES[problem, variant]


def _find_example(problem: Problem, variant: type[Variant]) -> Cases:
    if variant.example:
        return tuple(Input(problem, variant.example.replace(" / ", "\n")).cases)
    for text in variant.mistake.examples:
        if exposes(problem, variant, cases := written_cases(problem, text)):
            return cases
    if found := smallest_example(problem, variant, candidates(problem, _DRAWS)):
        return found
    cause = _(
        "the mistake “{id}” gave the right answer on every case tried; give it an example on which"
        " it is wrong"
    )
    raise ProblemError(cause.format(id=variant.mistake.id), file=problem.file or None)


def exposes(problem: Problem, variant: type[Variant], cases: Cases) -> bool:
    right = tuple(answer_of(problem, case) for case in cases)
    return printed_answers(combine((variant,)), cases) != right


def candidates(problem: Problem, draws: dict[Size, int]) -> Iterator[Cases]:
    """The traps, and then this many random cases of each size."""
    rng = Random(0)
    yield from ((case,) for case in traps(problem).values() if not problem.ambiguity(case))
    for size, count in draws.items():
        yield from ((random_case(problem, rng, size),) for _draw in range(count))


def smallest_example(
    problem: Problem, variant: type[Variant], inputs: Iterable[Cases], starts: int = 1
) -> Cases | None:
    """Shrink the first few inputs that expose the variant, and give the smallest result."""

    def is_wrong(cases: Cases) -> bool:
        return exposes(problem, variant, cases)

    def rank(cases: Cases) -> tuple[int, ...]:
        return is_empty(problem, cases), *size_of(problem, cases)

    shrunk = []
    for cases in islice(filter(is_wrong, inputs), starts):
        while less := next(filter(is_wrong, _smaller_inputs(problem, cases)), None):
            cases = less
        shrunk.append(cases)
    return min(shrunk, key=rank, default=None)


def _smaller_inputs(problem: Problem, cases: Cases) -> Iterator[Cases]:
    for index, case in enumerate(cases):
        for _place, less in smaller(problem, case):
            yield (*cases[:index], less, *cases[index + 1 :])
