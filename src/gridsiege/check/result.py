"""What a check has found, as values that never change. Each stage makes a new `Result`."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from gridsiege.base.language import _
from gridsiege.check.corpus import Question
from gridsiege.check.crash import Crash
from gridsiege.check.diagnose import Diagnosis
from gridsiege.check.finding import Finding
from gridsiege.check.fix import Consultation, Repair
from gridsiege.check.hot_spot import HotSpot
from gridsiege.check.input_list import Kind
from gridsiege.check.slowness import Timing
from gridsiege.check.time_limits import TimeLimits
from gridsiege.check.trial import Form, Trial, Verdict
from gridsiege.programs.confinement.policy import Protection
from gridsiege.programs.program import Adaptation
from gridsiege.programs.runner import Run
from gridsiege.programs.source import Source
from gridsiege.spec.catalogue import Mistake
from gridsiege.spec.problem import Problem

Warning = Literal["slow", "submission"]
SkipKind = Literal[
    "no-hint", "another-problem", "unsure", "no-main", "not-built", "not-a-source", "bad-archive",
    "too-large", "our-fault",
]  # fmt: skip

_MOST_SUSPECTS = 3
UNCLEAR = "(?)"
"""Ends the name of a row that could be either of two students'."""


class Person(NamedTuple):
    """Whoever a row of the grades stands for."""

    name: str
    id: str = ""
    """From the roster."""
    is_known: bool = True
    """Otherwise `name` only says where the files lie, and whose they are could not be told."""
    remark: str = ""
    """For the instructor alone, as it may name others."""
    may_have_handed_in: bool = False
    """A file that could not be placed may be theirs."""


class Skipped(NamedTuple):
    """A file that was not judged, and why."""

    program: str
    kind: SkipKind
    reason: str
    candidates: tuple[str, ...] = ()
    """The problems that it may be for."""
    message: str = ""
    """A compiler's."""
    person: Person | None = None
    problem: Problem | None = None
    """A graded one that its path speaks of."""

    @property
    def sentence(self) -> str:
        return _("{name} was not judged: {reason}").format(name=self.program, reason=self.reason)


class OwnInput(NamedTuple):
    """How a program did on one input that the user gave."""

    name: str
    trials: tuple[Trial, ...]
    """One, or one for each case if the program reads only single cases. None if it was not run."""
    sentence: str


@dataclass(frozen=True)
class Result:
    """All that is known of one program."""

    problem: Problem
    program: str
    seed: int
    person: Person = Person("", is_known=False)
    recognition: str = ""
    """How its problem was told, where nobody named it."""
    fault: str = ""
    """An error in gridsiege itself, which cut its check short."""
    notes: tuple[str, ...] = ()

    # From the build
    build_message: str = ""
    lacks_toolchain: bool = False
    source: Source | None = None
    adaptations: tuple[Adaptation, ...] = ()
    refusals: tuple[str, ...] = ()
    """What the judge would refuse, besides that which was adapted."""

    # From the hunt
    verdict: Verdict | None = None
    """None until the hunt has ended."""
    cases_run: int = 0
    cut_short: frozenset[Kind] = frozenset()
    """The kinds of input of which it got only the first, as its runs took so long."""
    has_slow_solver: bool = False
    """The list itself is shorter than usual, as the problem's solver took so long."""
    own_inputs: tuple[OwnInput, ...] = ()
    attempts: tuple[str, ...] = ()
    """What it tried and was refused, in sentences."""
    limits: TimeLimits | None = None
    form: Form | None = None
    timing: Timing | None = None
    failure: Trial | None = None
    as_judged: Run | None = None
    """Its run on the failing input as the judge gives it, where it expects another format."""
    objection: str = ""
    """What a problem folder's checker says of its output on the failing input."""
    is_minimal: bool = True
    fails_only_when_empty: bool = False
    other_problem: str = ""
    """Why it may be for another problem than the one named."""

    # From the search for a cause and a fix
    hides_spoilers: bool = False
    crash: Crash | None = None
    hot_spot: HotSpot | None = None
    diagnosis: Diagnosis | None = None
    sought_a_cause: bool = False
    """Every known mistake was compared with its answers."""
    situation: Finding | None = None
    nearest: Question | None = None
    """The input most like the failing one that it passes."""
    observations: tuple[str, ...] = ()
    repair: Repair | None = None
    consultation: Consultation | None = None
    copy: "Copy | None" = None

    @property
    def has_checker(self) -> bool:
        """Other outputs than the expected one may be right too."""
        return bool(self.problem.folder and self.problem.folder.has_checker)

    @property
    def mistakes(self) -> list[Mistake]:
        explanations = self.diagnosis.explanations if self.diagnosis else []
        return list(dict.fromkeys(mistake for one in explanations for mistake in one.mistakes))

    @property
    def explained(self) -> Trial | None:
        """The failure that is drawn, and set beside the nearest input that passes."""
        return self.situation.example if self.situation else self.failure

    @property
    def refused(self) -> list[str]:
        return [*(one.text for one in self.adaptations if one.judge_rejects), *self.refusals]

    @property
    def warnings(self) -> list[Warning]:
        holds: dict[Warning, object] = {
            "slow": self.verdict == "no-counterexample" and self.timing and self.timing.is_slow,
            "submission": self.refused,
        }
        return [warning for warning, is_so in holds.items() if is_so]

    @property
    def suspects(self) -> list[int]:
        if self.hides_spoilers:
            return []
        repair = self.repair or Repair()
        crashed = [self.crash.line] if self.crash and self.crash.line else []
        busy = [self.hot_spot.line] if self.hot_spot else []
        partly = repair.partial.proposal.lines if repair.partial else []
        fixing = [line for one in repair.fixes for line in one.proposal.lines]
        fixing = fixing or (repair.lead.lines if repair.lead else [])
        return list(dict.fromkeys([*fixing, *partly, *crashed, *busy]))[:_MOST_SUSPECTS]


class Copy(NamedTuple):
    """The copy of a program that its judge will take."""

    name: str
    text: str
    changes: tuple[str, ...]
    result: Result
    """Of the copy's own hunt."""
    is_faithful: bool
    """It builds, and is right on every input tried on which the original is."""


@dataclass(frozen=True)
class Report:
    """All that one check has found."""

    results: tuple[Result, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    people: tuple[Person, ...] = ()
    """Everyone who handed in anything, and everyone on the roster."""
    confinement: tuple[Protection, ...] = ()
    was_cancelled: bool = False

    def with_result(self, number: int, result: Result) -> "Report":
        return replace(self, results=(*self.results[:number], result, *self.results[number + 1 :]))
