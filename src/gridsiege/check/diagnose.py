"""Name a program's mistakes from its answers alone.

A candidate is a combination of variants. It is named only if it gives the program's answer on every
board tried, among them boards chosen to tell it from the right rules and from its rivals.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from math import inf
from random import Random
from typing import NamedTuple

from gridsiege.check.corpus import FEW_CASES
from gridsiege.check.evidence import Candidate, Evidence, load_of
from gridsiege.check.input_list import Block
from gridsiege.check.tester import Tester
from gridsiege.check.trial import Trial
from gridsiege.spec.case import Cases, Size
from gridsiege.spec.catalogue import Explanation, Mistake, explanations, extensions
from gridsiege.spec.editing import nearby
from gridsiege.spec.examples import example_of, mistakes_of
from gridsiege.spec.problem import Problem
from gridsiege.spec.sampling import random_case

MOST_MISTAKES = 3
_LEAST_FILES, _LEAST_WRONG = 100, 3
_LEAST_ANSWERS, _LEAST_ANSWERS_IN_A_GAME = 2, 3
# The rules are slow, so they play only on light boards, and a bounded number of them.
_WALK_LOAD, _HEAVIEST_FAILURE = 0.004, 0.2
_SMALL, _MEDIUM, _FILES, _NEIGHBOURS = 170, 12, 12, 12
"""The inputs that every program is asked first."""
_WALK_BOARDS, _BOARDS_PER_RIVAL = 200, 60


class Diagnosis(NamedTuple):
    """The known mistakes that give a program's answers, with the counts that back that."""

    explanations: list[Explanation]
    """More than one only where no board that was tried tells them apart."""
    boards: int
    """On which the program and the model were compared."""
    matched: int
    wrong: int


def can_diagnose(tester: Tester, failure: Trial) -> bool:
    """Only a game has mistakes that span cases, and a crash does not say in which case it was."""
    problem = tester.problem
    if not problem.catalogue or failure.run.breach:
        return False
    if failure.question.parts and (not problem.replayer or failure.verdict == "runtime-error"):
        return False
    return load_of(tester.corpus, failure.cases) <= _HEAVIEST_FAILURE


def diagnose(tester: Tester, failure: Trial) -> Diagnosis | None:
    """Raises `TooSlowToDiagnose`."""
    return _Inquiry(tester.problem, tester, failure).conclude()


class _Inquiry:
    """Tests ever larger combinations of mistakes against one program."""

    def __init__(self, problem: Problem, tester: Tester, failure: Trial) -> None:
        self.problem, self.corpus, self.supervisor = problem, tester.corpus, tester.supervisor
        self.inputs, self.rng = tester.inputs, Random(0)
        self.evidence = Evidence(problem, tester)
        self.evidence.add(failure)
        self.evidence.ask(self.first_inputs(failure.cases))

    def first_inputs(self, failing: Cases) -> Iterator[Cases]:
        """Nearly all are the same for every program, so a class shares the models' answers."""
        corpus = self.corpus
        small, medium = (self.inputs.cases(Block(kind, 0)) for kind in ("small", "medium"))
        questions = [*corpus.examples, *corpus.light, *small[:_SMALL], *medium[:_MEDIUM]]
        if any(question.is_empty for question in corpus.examples):
            questions += corpus.empty
        if self.problem.replayer and self.problem.judge.cases > 1:
            questions += (corpus.joined(small[n : n + FEW_CASES]) for n in range(_FILES))
        yield from (one.cases for one in questions if self.problem.replayer or not one.parts)
        yield from ((nearby(self.problem, self.rng, failing[-1]),) for _n in range(_NEIGHBOURS))

    def conclude(self) -> Diagnosis | None:
        trials = self.evidence.trials
        if len(trials) < _LEAST_FILES or any(t.run.breach for t in trials) or self.is_trivial():
            return None
        for size in range(1, MOST_MISTAKES + 1):
            fitting = self.fitting(self.candidates(explanations(mistakes_of(self.problem), size)))
            upheld: dict[tuple[Mistake, ...], Candidate] = {}
            while leader := next(
                (c for c in fitting if c.explanation.mistakes not in upheld), None
            ):
                self.challenge(leader, fitting)
                fitting = self.fitting(fitting)
                upheld[leader.explanation.mistakes] = leader
                upheld = {mistakes: one for mistakes, one in upheld.items() if one in fitting}
            if upheld:
                return self.diagnosis(list(upheld.values()))
        return None

    def is_trivial(self) -> bool:
        """Mistakes can add up to a constant, or to a count of the pieces. So can any broken
        program, so such answers are evidence of nothing."""
        alone = [trial for trial in self.evidence.trials if len(trial.cases) == 1]
        counts = all(
            trial.printed[0] == str(self.problem.count_pieces(trial.cases[0])) for trial in alone
        )
        least = _LEAST_ANSWERS_IN_A_GAME if self.problem.replayer else _LEAST_ANSWERS
        return counts or len({trial.printed[0] for trial in alone}) < least

    def diagnosis(self, upheld: list[Candidate]) -> Diagnosis | None:
        trials, leader = self.evidence.trials, upheld[0]
        boards = {part for trial in trials for part in trial.question.singles}
        matched = {part for trial in leader.matches for part in trial.question.singles}
        wrong = {part for trial in trials for part in trial.wrong_parts}
        if len(wrong) < _LEAST_WRONG:
            return None
        explained = [candidate.explanation for candidate in upheld]
        return Diagnosis(explained, len(boards), len(matched), len(wrong))

    def candidates(self, explained: Iterable[Explanation]) -> Iterator[Candidate]:
        return (Candidate(self.problem, explanation) for explanation in explained)

    def fitting(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        """Of the forms of the same mistakes, the first fits. The others wait untried behind it."""
        kept, led = [], set[tuple[Mistake, ...]]()
        for candidate in candidates:
            if candidate.explanation.mistakes in led or self.fits(candidate):
                kept.append(candidate)
                led.add(candidate.explanation.mistakes)
        return kept

    def fits(self, candidate: Candidate, enough: float = inf) -> bool:
        self.supervisor.raise_if_stopped()
        return self.evidence.fits(candidate, enough)

    def challenge(self, leader: Candidate, fitting: list[Candidate]) -> None:
        """Ask around the leader's wrong answers, and where it differs from each rival that also
        fits: other candidates, and the leader with one more mistake."""
        others = [c for c in fitting if c.explanation.mistakes != leader.explanation.mistakes]
        extended = self.candidates(extensions(mistakes_of(self.problem), leader.explanation))
        # To ask where a rival differs is harmless even if a later board would have refuted it.
        rivals = [one for one in (*others, *extended) if self.fits(one, _BOARDS_PER_RIVAL)]
        self.evidence.ask(self.walk(leader))
        anywhere = [
            (random_case(self.problem, self.rng, Size.SMALL),) for _ in range(_BOARDS_PER_RIVAL)
        ]
        for rival in rivals:
            if self.fits(leader):
                ours, theirs = leader.explanation.variants, rival.explanation.variants
                differing = [one for one in theirs if one not in ours] or ours
                seeds = [example_of(self.problem, variant) for variant in differing]
                boards = chain((self.near(seeds) for _ in range(_BOARDS_PER_RIVAL)), anywhere)
                telling = (c for c in boards if self.answers(leader, c) != self.answers(rival, c))
                self.evidence.ask(islice(telling, 2))

    def walk(self, leader: Candidate) -> Iterator[Cases]:
        """Wander among the boards that the leader gets wrong, and just off them. That is where a
        bug outside the catalogue, which only resembles it, gives itself away."""
        wrong = [example_of(self.problem, variant) for variant in leader.explanation.variants]
        wrong += [trial.cases for trial in self.evidence.trials if trial.is_failure][:10]
        for _ in range(_WALK_BOARDS):
            cases = self.near(wrong)
            if answers := self.answers(leader, cases):
                yield cases
                if answers != list(self.corpus.question(cases).answers):
                    wrong.append(cases)

    def near(self, seeds: list[Cases]) -> Cases:
        return tuple(nearby(self.problem, self.rng, case) for case in self.rng.choice(seeds))

    def answers(self, candidate: Candidate, cases: Cases) -> list[str | None]:
        """None at all for an input that is too heavy."""
        self.supervisor.raise_if_stopped()
        return list(candidate.answers(cases)) if self.evidence.load(cases) <= _WALK_LOAD else []
