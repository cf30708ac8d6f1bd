"""A problem's inputs with their answers. A whole class shares them, so each is solved once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

from gridsiege import problems
from gridsiege.base.text import is_integer
from gridsiege.programs.program import Sample
from gridsiege.spec.case import Cases, Size
from gridsiege.spec.derived import answer_of, format_of, input_text, is_empty, size_of
from gridsiege.spec.editing import nearby, smaller
from gridsiege.spec.examples import examples
from gridsiege.spec.problem import Problem
from gridsiege.spec.reading import Input
from gridsiege.spec.sampling import extremes, random_case, traps

if TYPE_CHECKING:
    from gridsiege.check.trial import Trial

FEW_CASES = 3
"""A file of this many small cases is still a light input."""
_MOST_WORKLOAD = {Size.TINY: 1e-3, Size.SMALL: 1e-2, Size.MEDIUM: 0.2}
"""A brute force's work on a case of each size, as a share of its work on the judge's largest."""
_DRAWS_TO_MEASURE = {Size.TINY: 24, Size.SMALL: 24, Size.MEDIUM: 8}
PROBES, _DRAWS_FOR_PROBES, _TINY_DRAWS_FOR_PROBES = 6, 60, 20


@dataclass(eq=False, slots=True)
class Question:
    """One input, with the answer to each of its cases. Equal inputs are the same object."""

    problem: Problem
    text: str
    answers: tuple[str, ...]
    weight: Size
    """Roughly how much work it is: the least `Size` whose random cases get this large."""
    size: tuple[int, ...]
    """A key that sorts inputs from the easiest to read: by cases, then by values, and so on."""
    is_empty: bool
    parts: tuple["Question", ...] = ()
    """Each of several cases alone."""
    solving_seconds: float = 0
    """The CPU time that the problem's solver took for it."""
    is_from_disk: bool = False
    known_cases: Cases | None = None

    @property
    def cases(self) -> Cases:
        """Read from the text when first needed, which for most inputs is never."""
        if self.parts:
            return tuple(part.cases[0] for part in self.parts)
        if self.problem.folder:
            return (self.text,)
        if self.known_cases is None:
            self.known_cases = tuple(Input(self.problem, self.text).cases)
        return self.known_cases

    @property
    def expected(self) -> str:
        return self.problem.judge.output_text(self.answers)

    def is_answered_by(self, output: str) -> bool:
        """Whether the judge would accept this output."""
        if folder := self.problem.folder:
            return folder.accepts(self.text, self.answers[0], output)
        return output.split() == self.expected.split()

    @property
    def is_light(self) -> bool:
        """Any sensible program answers it at once."""
        return self.weight <= Size.SMALL and len(self.parts) <= FEW_CASES

    @property
    def singles(self) -> tuple["Question", ...]:
        return self.parts or (self,)


class Corpus:
    """Makes a question of any cases, and has those that no seed changes. It is what the rest
    of a check asks for random, smaller and nearby cases."""

    fresh_cases = 1000
    """How many it is worth drawing in search of a smaller failure than shrinking has found."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._by_text: dict[str, Question] = {}

    def question(self, cases: Cases) -> Question:
        return self.joined([self.single(case) for case in cases])

    def single(self, case: Any) -> Question:
        problem, cases = self.problem, (case,)
        if known := self._by_text.get(text := input_text(problem, cases)):
            return known
        size, empty = size_of(problem, cases), is_empty(problem, cases)
        weight = self.weight(case, size)
        started = problems.solver_clock(problem, weight)
        answer = answer_of(problem, case)
        seconds = problems.solver_clock(problem, weight) - started
        made = Question(problem, text, (answer,), weight, size, empty, (), seconds, False, cases)
        return self.adopt(made)

    def answer(self, case: Any) -> str:
        """Worked out anew."""
        return answer_of(self.problem, case)

    def bears_out(self, failure: "Trial") -> bool:
        """Whether the program may be blamed for it. A problem folder asks its programs first."""
        return True

    def random_case(self, rng: Random, size: Size) -> Any:
        return random_case(self.problem, rng, size)

    def smaller(self, case: Any, start: int = 0) -> Iterator[tuple[int, Any]]:
        """Valid smaller cases, the largest cut first, each with its place for use as `start`."""
        return smaller(self.problem, case, start)

    def nearby(self, rng: Random, case: Any) -> Any:
        """A valid case much like this one, or this very one if none is found."""
        return nearby(self.problem, rng, case)

    def cells(self, case: Any) -> int:
        """How many values it has."""
        return format_of(self.problem).cells(case)

    def joined(self, parts: Sequence[Question]) -> Question:
        """One file of these single cases."""
        if len(parts) == 1:
            return parts[0]
        text = f"{len(parts)}\n" + "".join(part.text.partition("\n")[2] for part in parts)
        answers = tuple(part.answers[0] for part in parts)
        size = tuple(map(sum, zip(*(part.size for part in parts), strict=True)))
        weight, empty = max(part.weight for part in parts), any(part.is_empty for part in parts)
        return self.adopt(Question(self.problem, text, answers, weight, size, empty, tuple(parts)))

    def adopt(self, question: Question) -> Question:
        """The one object that stands for this input."""
        return self._by_text.setdefault(question.text, question)

    @cached_property
    def probes(self) -> list[Question]:
        """Small cases, with as many different answers as can be found, so that no constant can
        pass for the answer. Those come first."""
        rng, by_answer, others = Random(0), dict[tuple[str, ...], Question](), []
        for draw in range(_DRAWS_FOR_PROBES):
            is_tiny = len(by_answer) < PROBES // 2 and draw < _TINY_DRAWS_FOR_PROBES
            case = random_case(self.problem, rng, Size.TINY if is_tiny else Size.SMALL)
            others.append(question := self.single(case))
            by_answer.setdefault(question.answers, question)
            if len(by_answer) == PROBES:
                break
        return distinct([*by_answer.values(), *others])[:PROBES]

    @cached_property
    def samples(self) -> list[Sample]:
        """The probes that have different outputs, for trying out a build."""
        return list({one.expected: Sample(one.text, one.expected) for one in self.probes}.values())

    @cached_property
    def answers_are_numbers(self) -> bool:
        return have_numeric_answers((*self.probes, *self.light))

    @cached_property
    def examples(self) -> list[Question]:
        """The smallest input of every known mistake."""
        return list(map(self.question, examples(self.problem)))

    @cached_property
    def light(self) -> list[Question]:
        """The examples, the small traps and corners, and files of two cases."""
        singles = [self.single(case) for case in self._written if self.weight(case) <= Size.SMALL]
        questions = [*self.examples, *singles]
        if self.problem.judge.cases > 1:
            first, second = self.probes[0], self.probes[-1]
            questions += map(self.joined, [(first, first), (second, first), (first, second)])
        return [question for question in distinct(questions) if not question.is_empty]

    def heavy(self) -> Iterable[Question]:
        """The other traps and corners, the lightest first."""
        cases = [
            case
            for case in self._written
            if self.weight(case) > Size.SMALL and not is_empty(self.problem, (case,))
        ]
        return map(self.single, sorted(cases, key=self.weight))

    @cached_property
    def empty(self) -> list[Question]:
        """Boards with no piece. The limits allow these, but the judge may have none like them."""
        cases = [case for case in self._written if is_empty(self.problem, (case,))]
        return sorted(distinct(map(self.single, cases)), key=lambda question: question.size)

    @cached_property
    def _written(self) -> list[Any]:
        """Traps and corners, not yet solved: a heavy one may never be needed."""
        cases = [*traps(self.problem).values(), *extremes(self.problem).values()]
        return [case for case in cases if not self.problem.ambiguity(case)]

    def weight(self, case: Any, size: tuple[int, ...] | None = None) -> Size:
        if (catalogue := self.problem.catalogue) and catalogue.workload:
            load = catalogue.workload(case)
            return next((size for size, most in _MOST_WORKLOAD.items() if load <= most), Size.LARGE)
        measures = self._measures(case, size)
        for weight, most in self._largest_measures.items():
            if _is_within(measures, most):
                return weight
        return Size.LARGE

    def weight_for_models(self, case: Any) -> Size:
        """A few mistakes show only on large cases, so a case that is no larger than some
        mistake's example counts as light enough to play."""
        size = size_of(self.problem, (case,))
        weight = self.weight(case, size)
        if weight <= Size.MEDIUM:
            return weight
        measures = self._measures(case, size)
        is_covered = any(_is_within(measures, most) for most in self._measures_of_examples)
        return Size.MEDIUM if is_covered else weight

    @cached_property
    def _measures_of_examples(self) -> list[list[int]]:
        return [self._measures(case) for cases in examples(self.problem) for case in cases]

    def _measures(self, case: Any, size: tuple[int, ...] | None = None) -> list[int]:
        format = format_of(self.problem)
        scalars = (getattr(case, name) for name in format.scalars)
        cells_and_pieces = (size or size_of(self.problem, (case,)))[1:3]
        return [*cells_and_pieces, *(abs(one) for one in scalars if isinstance(one, int))]

    @cached_property
    def _largest_measures(self) -> dict[Size, list[int]]:
        rng, seen, largest = Random(0), [], {}
        for size, draws in _DRAWS_TO_MEASURE.items():
            seen += [self._measures(random_case(self.problem, rng, size)) for _n in range(draws)]
            largest[size] = [max(column) for column in zip(*seen, strict=False)]
        return largest


def _is_within(measures: list[int], most: list[int]) -> bool:
    return all(map(int.__le__, measures, most))


def have_numeric_answers(questions: Iterable[Question]) -> bool:
    answers = (answer for one in questions for answer in one.answers)
    return all(map(is_integer, answers))


def distinct(questions: Iterable[Question]) -> list[Question]:
    return list(dict.fromkeys(questions))
