"""Named mistakes as data: each is one or more variants of a problem's rules."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations, product
from typing import Any, ClassVar, NamedTuple

from gridsiege.base import language
from gridsiege.base.language import _
from gridsiege.spec.case import Answer, Cases, answer_text

_LEAST_INFINITY = 99
"""The smallest number that people write for "more than any answer"."""


class Variant:
    """One form of a mistake: a mixin for a subclass of `Rules` that gets some steps wrong."""

    summary: ClassVar[str]
    """One sentence on what these rules do wrong."""
    example: ClassVar[str] = ""
    """An input on which they give a wrong answer, and from which nothing can be taken away.
    Its lines are joined by " / "."""
    mistake: "ClassVar[Mistake]"
    """Set in place of `example` where the variant stands for a function."""
    stacks: ClassVar[bool] = False
    """It only adjusts what `super()` returns, so it can share a step with another variant."""
    relies_on: ClassVar[tuple[str, ...]] = ()
    """Steps that no other variant may replace, as this one could then never show."""


Variants = tuple[type[Variant], ...]


class _WholeSolver:
    """Rules of a single step. Variants that replace it cannot be combined."""

    def answer(self, case: Any, previous: object = None) -> Answer | None:
        raise NotImplementedError


Solver = Callable[[Any], Answer | None]
"""Like a problem's `solve`. None stands for a crash, or for a starting value that is printed."""


class Mistake:
    """One misreading of the rules or wrong method, with the forms that it takes in programs."""

    def __init__(
        self,
        id: str,
        title: str,
        advice: str,
        solve: Solver | Sequence[Solver] | Variants,
        example: str | Sequence[str] = (),
        lone_variants: Variants = (),
    ) -> None:
        self.id, self.title, self.advice = id, title, advice
        self.forms: tuple[Any, ...] = tuple(solve) if isinstance(solve, Sequence) else (solve,)
        """A function for each, or in a game a variant of its rules, the plainest first."""
        self.examples = (example,) if isinstance(example, str) else tuple(example)
        """Small cases that between them expose each function. They are written like traps."""
        self.lone_variants = lone_variants
        """Further forms, too many to try in combination with other mistakes."""

    def __repr__(self) -> str:
        return f"Mistake({self.id!r})"

    @cached_property
    def variants(self) -> Variants:
        return tuple(one if isinstance(one, type) else self._variant(one) for one in self.forms)

    def _variant(self, solve: Solver) -> type[Variant]:
        class Solving(Variant, _WholeSolver):
            summary, mistake = self.title, self

            def answer(self, case: Any, previous: object = None) -> Answer | None:
                return solve(case)

        return Solving

    @property
    def label(self) -> str:
        """How a report names it. The ID is English, so a report in another language omits it."""
        return self.label_with_id if language.current() == "en" else _(self.title)

    @property
    def label_with_id(self) -> str:
        """Its title in the user's language, and the ID that commands take."""
        return f"{_(self.title)} [{self.id}]"


def _is_starting_value(_case: Any, printed: int) -> bool:
    return printed in (0, -1) or abs(printed) >= _LEAST_INFINITY


class Catalogue(NamedTuple):
    """A problem's named mistakes, and what a diagnosis needs in order to try them."""

    mistakes: tuple[Mistake, ...]
    repeated_step: str = ""
    """The step of a game's rules that is most often taken again with the same arguments."""
    workload: Callable[[Any], float] | None = None
    """A brute force's work on a case, where 1 is that on the judge's largest. A game needs it,
    since its mistaken rules are far slower than its solver."""
    is_unset: Callable[[Any, int], bool] = _is_starting_value
    """Whether a number printed for a case can be a "best so far" that was never updated."""


class Explanation(NamedTuple):
    """Some mistakes, and the variant that stands for each."""

    mistakes: tuple[Mistake, ...]
    variants: Variants


def explanations(mistakes: Sequence[Mistake], size: int) -> Iterator[Explanation]:
    for chosen in combinations(mistakes, size):
        forms = [one.variants + (one.lone_variants if size == 1 else ()) for one in chosen]
        for variants in filter(can_combine, product(*forms)):
            yield Explanation(chosen, variants)


def extensions(mistakes: Sequence[Mistake], base: Explanation) -> Iterator[Explanation]:
    """Each explanation that adds one more mistake to `base`."""
    for mistake in mistakes:
        for variant in mistake.variants if mistake not in base.mistakes else ():
            if can_combine(variants := (*base.variants, variant)):
                yield Explanation((*base.mistakes, mistake), variants)


@cache
def claimed_steps(variant: type) -> frozenset[str]:
    assert issubclass(variant, Variant)
    *own, rules = (base for base in variant.__mro__ if base not in (Variant, object))
    replacing = [base for base in own if not getattr(base, "stacks", False)]
    replaced = {name for base in replacing for name in vars(base) if name in vars(rules)}
    return frozenset(name for name in (*replaced, *variant.relies_on) if name[0] != "_")


def can_combine(variants: Iterable[type]) -> bool:
    return not any(claimed_steps(a) & claimed_steps(b) for a, b in combinations(variants, 2))


def combine(variants: Variants) -> Any:
    """Rules that make all these mistakes at once."""
    bases = tuple(sorted(variants, key=lambda variant: not variant.stacks))
    return type("Mistaken", bases, {})()


def model_answers(rules: Any, cases: Cases) -> Iterator[Any]:
    """The answers of mistaken rules, case after case. None where they have none."""
    answer = None
    for case in cases:
        answer = rules.answer(case, answer)
        yield answer


def printed_answers(rules: Any, cases: Cases) -> tuple[str | None, ...]:
    return tuple(None if one is None else answer_text(one) for one in model_answers(rules, cases))
