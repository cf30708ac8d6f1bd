"""The one list of inputs that a problem and a seed fix, whoever runs it.

It is made a block at a time, as programs get that far. Each block has its own random numbers, so
it is the same whichever blocks were made before it or came from the disk.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import cycle, islice
from math import inf
from random import Random
from threading import RLock
from typing import Literal, NamedTuple

from gridsiege.base.text import is_integer
from gridsiege.check.breeding import bred
from gridsiege.check.corpus import FEW_CASES, Corpus, Question, distinct
from gridsiege.check.list_cache import ListCache
from gridsiege.spec.case import Size
from gridsiege.spec.editing import nearby
from gridsiege.spec.problem import Problem
from gridsiege.spec.sampling import random_case

Kind = Literal["small", "medium", "large"]

ROUNDS = 16
"""Each has a block of every kind. More would find rarer mistakes, and make every check longer."""
_SMALL_PATTERN = Size.TINY, Size.SMALL, Size.SMALL, None, Size.SMALL
"""None is a case close to one of the fixed inputs."""
_SMALL_CASES, _MEDIUM_CASES, _LARGE_CASES = 220, 25, 4
_ROUNDS_BETWEEN_HEAVY = 4
_ORDINARY_PATTERN = Size.LARGE, Size.LARGE, Size.LARGE, Size.HEAVY
_SHORT_FILES, _MEDIUM_CASES_TO_A_FILE, _MOST_CASES_TO_A_FILE = 5, 5, 100
_SOLVER_SECONDS = 20.0
"""Of CPU time for each kind. Only the slow solver of a user's own problem gets that far."""
_CLIMB_STARTS, _IDLE_STEPS, _CLIMB_CHARACTERS = 4, 150, 100_000
"""A climb ends when it stalls, or by the length of its inputs, which stands in for their cost."""


class Block(NamedTuple):
    """A stretch of the list's random cases."""

    kind: Kind
    round: int


class InputList:
    """Hands out the list's inputs, to any number of threads."""

    corpus_type = Corpus

    def __init__(self, problem: Problem, seed: int, raise_if_stopped: Callable[[], object] = bool):
        self.problem, self.seed, self.corpus = problem, seed, self.corpus_type(problem)
        self.cache = ListCache(self.corpus, seed)
        self.is_cut_short = False
        """The problem's solver was too slow to answer all of it."""
        self._raise_if_stopped = raise_if_stopped
        self._cases_to_a_file = min(problem.judge.cases, _MOST_CASES_TO_A_FILE)
        self._made: dict[str, list[Question]] = {}
        self._solving_seconds: dict[str, float] = defaultdict(float)
        self._lock = RLock()

    def blocks(self, rounds: Iterable[int]) -> Iterator[Block]:
        """Where files hold several cases, `ordinary_file` has most of the large ones."""
        for number in rounds:
            yield from (Block("small", number), Block("medium", number))
            if self.problem.judge.cases == 1 or number % _ROUNDS_BETWEEN_HEAVY == 1:
                yield Block("large", number)

    def cases(self, block: Block) -> list[Question]:
        """Rounds past the list's end are made in the same way, but not kept."""
        if block.round >= ROUNDS:
            return self._within_reason(self._draw(block), defaultdict(float), block.kind)
        return self._kept(f"{block.kind}-{block.round}", block.kind, lambda: self._draw(block))

    def files(self, block: Block) -> list[Question]:
        """The block as programs get it. In a file of several cases, sizes that go up and down
        expose what is left over from the case before."""
        cases, most = self.cases(block), self._cases_to_a_file
        if most == 1 or block.kind == "large":
            return cases
        if block.kind == "medium":
            return self._in_files(cases, min(most, _MEDIUM_CASES_TO_A_FILE))
        split = _SHORT_FILES * FEW_CASES
        files = self._in_files(cases[:split], min(most, FEW_CASES))
        files += self._in_files(cases[split:], most)
        return files if block.round else [*cases, *files]

    def light(self) -> Iterator[Question]:
        """Small cases alone and in short files, for a caller that needs a sample of its own."""
        per_file = min(self.problem.judge.cases, FEW_CASES)
        for number in range(ROUNDS):
            cases = self.cases(Block("small", number))
            short_files = self._in_files(cases[: 2 * _SHORT_FILES * FEW_CASES], per_file)
            yield from (one for one in distinct([*short_files, *cases]) if one.is_light)

    def starts_below(self, question: Question) -> list[Question]:
        """Smaller inputs to shrink from, for a problem that cannot draw a small case at will."""
        return []

    def with_rare_situations(self) -> list[Question]:
        """Small cases that have the situations, and pairs of them, which random ones seldom do."""
        rng = Random(f"{self.seed} situations")
        return self._kept("situations", "situations", lambda: bred(self.corpus, rng))

    def heavy(self) -> Iterator[Question]:
        """The inputs at the limits, which also tell whether a program is fast enough."""
        yield from (fixed := self._fixed_heavy())
        if self.problem.judge.cases > 1 and fixed:
            largest = max(fixed, key=lambda question: question.size[1])
            yield self.corpus.joined((largest, self.corpus.probes[-1]))
        yield from self.extreme_answers()
        yield from self.ordinary_file()

    def ordinary_file(self) -> list[Question]:
        """A full file as a judge may have: most cases of any size, and some at the limits.
        There is none where an input is one case."""
        if (most := self._cases_to_a_file) == 1:
            return []
        sizes = islice(cycle(_ORDINARY_PATTERN), most)
        cases = self._kept("ordinary", "ordinary", lambda: self._random("file", sizes))
        return self._in_files(cases, most)

    def extreme_answers(self) -> list[Question]:
        """Cases whose answers are larger or smaller than any fixed input's."""
        return self._kept("extreme", "extreme", self._climbs)

    def _fixed_heavy(self) -> list[Question]:
        return self._kept("fixed", "fixed", self.corpus.heavy)

    def _in_files(self, cases: list[Question], length: int) -> list[Question]:
        starts = range(0, len(cases), length)
        return [self.corpus.joined(cases[start : start + length]) for start in starts]

    def _kept(self, name: str, kind: str, make: Callable[[], Iterable[Question]]) -> list[Question]:
        if name not in self._made:
            with self._lock:
                if name not in self._made:
                    stored, spent = self.cache.load(name), self._solving_seconds
                    self._made[name] = questions = self._within_reason(
                        make() if stored is None else stored, spent, kind
                    )
                    if stored is None and spent[kind] <= _SOLVER_SECONDS:
                        self.cache.save(name, questions)
        return self._made[name]

    def _within_reason(
        self, questions: Iterable[Question], spent: dict[str, float], kind: str
    ) -> list[Question]:
        taken = []
        for question in questions if spent[kind] <= _SOLVER_SECONDS else ():
            self._raise_if_stopped()
            taken.append(question)
            spent[kind] += question.solving_seconds
            if spent[kind] > _SOLVER_SECONDS:
                self.is_cut_short = True
                break
        return distinct(taken)

    def _draw(self, block: Block) -> Iterator[Question]:
        sizes: list[Size | None]
        if block.kind == "small":
            sizes = [*_SMALL_PATTERN] * (_SMALL_CASES // len(_SMALL_PATTERN))
        elif block.kind == "medium":
            sizes = [Size.MEDIUM] * _MEDIUM_CASES
        else:
            has_heavy = block.round % _ROUNDS_BETWEEN_HEAVY == 1
            sizes = [*[Size.LARGE] * _LARGE_CASES, *[Size.HEAVY] * has_heavy]
        return self._random(f"{block.kind} {block.round}", sizes)

    def _random(self, name: str, sizes: Iterable[Size | None]) -> Iterator[Question]:
        problem, corpus, rng = self.problem, self.corpus, Random(f"{self.seed} {name}")
        fixed = corpus.light or corpus.probes
        for size in sizes:
            if size is None:
                yield corpus.single(nearby(problem, rng, rng.choice(fixed).cases[-1]))
            else:
                yield corpus.single(random_case(problem, rng, size))

    def _climbs(self) -> Iterator[Question]:
        """The same for every seed, like the fixed inputs that they start from."""
        corpus, rng = self.corpus, Random(0)
        fixed = [*corpus.probes, *corpus.light, *self._fixed_heavy()]
        starts = (random_case(self.problem, rng, Size.HEAVY) for _start in range(_CLIMB_STARTS))
        drawn = list(map(corpus.single, starts))
        for height in partial(_signed_answer, 1), partial(_signed_answer, -1):
            top, characters, seconds, idle_steps = max([*fixed, *drawn], key=height), 0, 0.0, 0
            while idle_steps < _IDLE_STEPS and characters < _CLIMB_CHARACTERS:
                self._raise_if_stopped()
                near = corpus.single(nearby(self.problem, rng, top.cases[0]))
                idle_steps = 0 if height(near) > height(top) else idle_steps + 1
                top = max(near, top, key=height)
                characters, seconds = characters + len(near.text), seconds + near.solving_seconds
                if seconds > _SOLVER_SECONDS / 2:
                    break
            if height(top) > max(map(height, fixed)):
                yield top


def _signed_answer(sign: int, question: Question) -> float:
    is_number = not question.parts and is_integer(question.answers[0])
    return sign * int(question.answers[0]) if is_number else -inf
