"""What an examination found. Every field is read from the log, or is a trial in it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gridsiege.base.language import _
from gridsiege.check.crash import Crash
from gridsiege.check.diagnose import Diagnosis
from gridsiege.check.fix import Repair
from gridsiege.check.patience import Patience
from gridsiege.check.slowness import Timing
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


@dataclass
class Result:
    problem: Problem
    program: str
    seed: int
    verdict: Verdict | None = None
    """None until the hunt has ended."""
    person: Person = Person("", is_known=False)
    fault: str = ""
    """An error in gridsiege itself, which cut its examination short."""
    attempts: list[str] = field(default_factory=list)
    """What it tried and was refused, in sentences."""
    recognition: str = ""
    """How its problem was told, where nobody named it."""
    other_problem: str = ""
    """Why it may be for another problem than the one named."""
    hides_spoilers: bool = False
    cases_run: int = 0
    build_message: str = ""
    lacks_toolchain: bool = False
    source: Source | None = None
    patience: Patience | None = None
    form: Form | None = None

    failure: Trial | None = None
    as_judged: Run | None = None
    """Its run on the failing input as the judge gives it, where it expects another format."""
    is_minimal: bool = True
    fails_only_when_empty: bool = False

    crash: Crash | None = None
    diagnosis: Diagnosis | None = None
    sought_a_cause: bool = False
    """Every known mistake was compared with its answers."""
    observations: list[str] = field(default_factory=list)
    repair: Repair | None = None

    timing: Timing | None = None
    adaptations: list[Adaptation] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    """What the judge would refuse, besides that which was adapted."""
    notes: list[str] = field(default_factory=list)

    @property
    def mistakes(self) -> list[Mistake]:
        explanations = self.diagnosis.explanations if self.diagnosis else []
        return list(dict.fromkeys(mistake for one in explanations for mistake in one.mistakes))

    @property
    def refused(self) -> list[str]:
        return [one.text for one in self.adaptations if one.judge_rejects] + self.refusals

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
        partly = [line for one in repair.partials[:1] for line in one.proposal.lines]
        fixing = [line for one in repair.fixes for line in one.proposal.lines]
        return list(dict.fromkeys([*fixing, *partly, *crashed]))[:_MOST_SUSPECTS]


@dataclass
class Findings:
    """All that one run of `check` has found."""

    results: list[Result] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    people: list[Person] = field(default_factory=list)
    """Everyone who handed in anything, and everyone on the roster."""
    confinement: tuple[Protection, ...] = ()
