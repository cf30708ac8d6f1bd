"""The input that is most like a failing one, and on which the program passes."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import islice
from random import Random

from gridsiege.check.corpus import Question, distinct
from gridsiege.check.tester import Tester
from gridsiege.check.trial import Trial
from gridsiege.spec.situation import Situation

_CUTS, _CHANGES = 60, 120
_MOST_SECONDS = 1.0
_MOST_CHARACTERS = 3000
"""A longer input is slow to vary, and nobody compares two of them by eye."""
_SITUATION_WORTH = 1.5
"""An input that loses the situation shows the cause, so it may differ in one more value."""


def nearest_passing(tester: Tester, failure: Trial, situation: Situation | None) -> Question | None:
    """Confirmed in a fresh process. None if no input close by passes."""
    shown, seconds = failure.question, _MOST_SECONDS
    if len(shown.text) > _MOST_CHARACTERS:
        return None

    def distance(question: Question) -> tuple[float, int]:
        count, amount = _difference(shown.text, question.text)
        has_it = situation and not question.parts and situation.holds(question.cases[0])
        return count + _SITUATION_WORTH * bool(has_it), amount

    def is_last(trial: Trial) -> bool:
        nonlocal seconds
        seconds -= trial.cost
        return trial.is_right or seconds < 0

    others = (one for one in distinct(_variations(tester, shown)) if not one.is_empty)
    last = tester.first(sorted((one for one in others if one is not shown), key=distance), is_last)
    is_confirmed = last and last.is_right and tester.final_trial(last.question).is_right
    return last.question if last and is_confirmed else None


def _variations(tester: Tester, shown: Question) -> Iterator[Question]:
    """Of a file with several cases, the last alone says most."""
    if shown.parts:
        yield shown.parts[-1]
        return
    corpus, case, rng = tester.corpus, shown.cases[0], Random(tester.inputs.seed)
    yield from (corpus.single(less) for _n, less in islice(corpus.smaller(case), _CUTS))
    yield from (corpus.single(corpus.nearby(rng, case)) for _n in range(_CHANGES))


def _difference(text: str, other: str) -> tuple[int, int]:
    """How many values differ, and by how much in all where they are numbers in the same places."""
    old, new = text.split(), other.split()
    if len(old) != len(new):
        matcher = SequenceMatcher(None, old, new, autojunk=False)
        return max(len(old), len(new)) - sum(one.size for one in matcher.get_matching_blocks()), 0
    changed = [pair for pair in zip(old, new, strict=True) if pair[0] != pair[1]]
    return len(changed), sum(_gap(*pair) for pair in changed)


def _gap(word: str, other: str) -> int:
    try:
        return abs(int(word) - int(other))
    except ValueError:
        return sum(map(str.__ne__, word, other)) + abs(len(word) - len(other))
