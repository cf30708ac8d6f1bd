"""Small cases in which a problem's rare situations, and rare pairs of them, occur many times."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement
from random import Random

from gridsiege.check.corpus import Corpus, Question
from gridsiege.spec.case import Size
from gridsiege.spec.editing import nearby
from gridsiege.spec.sampling import random_case

_RANDOM_STARTS = [Size.TINY, Size.SMALL, Size.SMALL] * 25 + [Size.MEDIUM] * 5
_STEPS = 320
_WANTED, _WANTED_OF_A_PAIR = 25, 6

_Pair = tuple[str, str]
"""The IDs of two situations, or of one twice."""


def bred(corpus: Corpus, rng: Random) -> Iterator[Question]:
    """Change a case that has the rarest pair so far, and keep the result if it has a rare one.
    Two situations that have not yet met are brought together by such changes too."""
    problem, counts, tries = corpus.problem, Counter[_Pair](), Counter[_Pair]()
    carriers: dict[_Pair, list[Question]] = {}
    seen: set[Question] = set()

    def is_worth_keeping(question: Question) -> bool:
        if question in seen:
            return False
        seen.add(question)
        ids = [one.id for one in problem.situations if one.holds(question.cases[0])]
        pairs = list(combinations_with_replacement(ids, 2))
        is_rare = any(counts[pair] < _wanted(pair) for pair in pairs)
        counts.update(pairs)
        for pair in pairs:
            carriers.setdefault(pair, []).append(question)
        return is_rare

    yield from filter(is_worth_keeping, _starts(corpus, rng) if problem.situations else ())
    for _step in range(_STEPS if carriers else 0):
        # Counting the tries keeps a pair that cannot be bred from taking every step.
        rarest = min(carriers, key=lambda pair: (counts[pair] + tries[pair] / 2) / _wanted(pair))
        tries[rarest] += 1
        parent = rng.choice(carriers[rarest]).cases[0]
        if is_worth_keeping(child := corpus.single(nearby(problem, rng, parent))):
            yield child


def _starts(corpus: Corpus, rng: Random) -> Iterable[Question]:
    yield from (question for question in corpus.light if not question.parts)
    yield from (corpus.single(random_case(corpus.problem, rng, size)) for size in _RANDOM_STARTS)


def _wanted(pair: _Pair) -> int:
    return _WANTED if pair[0] == pair[1] else _WANTED_OF_A_PAIR
