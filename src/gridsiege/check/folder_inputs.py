"""The inputs of a problem folder, which come from its programs and not from a format."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from random import Random

from gridsiege.base.errors import ProblemError
from gridsiege.base.language import _
from gridsiege.check.corpus import PROBES, Corpus, Question, distinct
from gridsiege.check.input_list import Block, InputList
from gridsiege.check.trial import Trial
from gridsiege.spec.case import Size
from gridsiege.spec.folder import Folder, Solved
from gridsiege.spec.freeform.counts import text_of
from gridsiege.spec.freeform.edits import changed, is_simpler, reductions
from gridsiege.spec.problem import Problem

_MOST_CHARACTERS = {Size.TINY: 100, Size.SMALL: 3000, Size.MEDIUM: 50_000}
"""Of an input and its answer together. One that the right program needs time for is large."""
_FIRST_BLOCK, _LATER_BLOCK, _SAMPLE = (240, 1.5), (60, 0.3), (24, 0.4)
"""The most runs of generators, and the most seconds. The first block is the longest, as its
smallest failure is where shrinking starts."""
_PLACES_IN_A_FAMILY = 1 << 32
_SECONDS_A_FAMILY, _LEAST_TRIES, _SECONDS_IN_VAIN = 0.08, 3, 5.0
"""Edits that are refused for so long rest on a wrong guess. The last figure ends all trying."""
_SECONDS_AN_EDIT, _SECONDS_A_CHARACTER = 1e-4, 1e-7
"""What it takes us to make an edit, which matters where no program is run on it."""
_NEARBY_TRIES, _MOST_MISSES, _LONGEST_TO_VARY = 8, 4, 20_000
"""An input has no neighbours if that many tries have found none so many times in a row."""


class FolderCorpus(Corpus):
    """A case is the text of an input. Every edit of one is put to the folder's validator."""

    fresh_cases = 90
    answers_are_numbers = False  # a few inputs cannot show that of all the others

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        assert problem.folder
        self.folder: Folder = problem.folder
        self._edited: set[Question] = set()
        self._refused: set[int] = set()
        self._misses = Counter[str]()

    def single(self, case: str) -> Question:
        if known := self._by_text.get(case):
            return known
        started = self.folder.clock()
        return self._question(self.folder.solved(case), started)

    def answer(self, case: str) -> str:
        return self.folder.solved(case).answer

    def cells(self, case: str) -> int:
        return len(case.split())

    def bears_out(self, failure: Trial) -> bool:
        """Only an input of our own making may trouble the folder without that being its fault."""
        question = failure.question
        text, (answer,) = question.text, question.answers
        is_costly = not question.is_light and question.solving_seconds > self.problem.judge.seconds
        if failure.verdict == "time-limit" and is_costly:
            return False  # the folder's own programs take as long, so it is only called slow
        try:
            self.folder.confirm(text, answer, afresh=failure.is_final)
            if failure.verdict == "wrong-answer":
                self.folder.objection(text, answer, failure.run.output)
        except ProblemError:
            if question in self._edited:
                return False
            raise
        return True

    def _question(self, solved: Solved, started: float) -> Question:
        """It is charged all that the folder's programs have taken since `started`."""
        text, length = solved.text, len(solved.text) + len(solved.answer)
        weights = (size for size, most in _MOST_CHARACTERS.items() if length <= most)
        weight = next(weights, Size.LARGE) if solved.is_quick else Size.LARGE
        size = 1, len(text), sum(text[: _MOST_CHARACTERS[Size.SMALL]].encode())
        seconds = self.folder.clock() - started
        made = Question(self.problem, text, (solved.answer,), weight, size, False, (), seconds)
        return self.adopt(made)

    # Inputs as the folder gives them

    def generated(self, rng: Random, runs: int, seconds: float) -> list[Question]:
        """The smallest first."""
        folder, found = self.folder, []
        end = folder.clock() + seconds
        for _run in range(runs if folder.has_generator else 0):
            if (started := folder.clock()) > end:
                break
            if solved := folder.generated(rng):
                found.append(self._question(solved, started))
        return sorted(distinct(found), key=lambda question: question.size)

    def fixed(self, are_short: bool) -> Iterator[tuple[str, Question]]:
        started = self.folder.clock()
        for name, solved in self.folder.fixed(are_short):
            yield name, self._question(solved, started)
            started = self.folder.clock()

    @cached_property
    def light(self) -> list[Question]:
        return distinct(question for _name, question in self.fixed(are_short=True))

    def heavy(self) -> Iterable[Question]:
        return (question for _name, question in self.fixed(are_short=False))

    @cached_property
    def empty(self) -> list[Question]:
        return []

    @cached_property
    def _sample(self) -> list[Question]:
        """Inputs that no seed changes. They are light ones, if there are any."""
        found = distinct([*self.generated(Random(0), *_SAMPLE), *self.light])
        if not (found := found or list(islice(self.heavy(), 1))):
            cause = _("all its inputs, or their answers, run to too many megabytes to be used")
            raise ProblemError(cause, file=self.problem.file)
        found.sort(key=lambda question: (question.weight, question.size))
        return [question for question in found if question.is_light] or found[:2]

    @cached_property
    def probes(self) -> list[Question]:
        by_answer = {question.answers: question for question in reversed(self._sample)}
        varied = [question for question in self._sample if by_answer[question.answers] is question]
        return distinct([*varied, *self._sample])[:PROBES]

    def random_case(self, rng: Random, size: Size) -> str:
        """A generator cannot be asked for a size."""
        return rng.choice(self._sample).text

    # Inputs of our own making

    def smaller(self, case: str, start: int = 0) -> Iterator[tuple[int, str]]:
        clock, (first, skipped) = self.folder.clock, divmod(start, _PLACES_IN_A_FAMILY)
        families = enumerate(reductions(case)) if self.folder.has_validator else ()
        started, own_seconds = clock(), 0.0
        for number, family in islice(families, first, None):
            family_started, misses = clock(), 0
            for place, edit in islice(enumerate(family), skipped if number == first else 0, None):
                own_seconds += _SECONDS_AN_EDIT + len(case) * _SECONDS_A_CHARACTER
                if is_simpler(text := text_of(edit()), case) and self._is_usable(text, started):
                    yield number * _PLACES_IN_A_FAMILY + place, text
                    started = family_started = clock()
                    own_seconds = misses = 0
                    continue
                misses += 1
                if clock() - started + own_seconds > _SECONDS_IN_VAIN:
                    return
                if misses >= _LEAST_TRIES and clock() - family_started > _SECONDS_A_FAMILY:
                    break

    def nearby(self, rng: Random, case: str) -> str:
        if self.folder.has_validator and len(case) <= _LONGEST_TO_VARY:
            started = self.folder.clock()
            for _try in range(_NEARBY_TRIES if self._misses[case] < _MOST_MISSES else 0):
                if (text := changed(case, rng)) != case and self._is_usable(text, started):
                    del self._misses[case]
                    return text
            self._misses[case] += 1
        return case

    def _is_usable(self, text: str, started: float) -> bool:
        if text not in self._by_text and hash(text) not in self._refused:
            if solved := self.folder.edited(text):
                self._edited.add(self._question(solved, started))
            else:
                self._refused.add(hash(text))
        return text in self._by_text


class FolderList(InputList):
    """The folder's fixed inputs, and blocks of what its generators print. No edited input is in
    the list, since a validator may let through what the judge would never give."""

    corpus: FolderCorpus
    corpus_type = FolderCorpus

    def blocks(self, rounds: Iterable[int]) -> Iterator[Block]:
        return (Block("small", number) for number in rounds)

    def starts_below(self, question: Question) -> list[Question]:
        return [one for one in self.cases(Block("small", 0)) if one.size < question.size]

    def extreme_answers(self) -> list[Question]:
        return []

    def with_rare_situations(self) -> list[Question]:
        return []

    def _draw(self, block: Block) -> Iterator[Question]:
        rng = Random(f"{self.seed} {block.round}")
        yield from self.corpus.generated(rng, *(_LATER_BLOCK if block.round else _FIRST_BLOCK))
