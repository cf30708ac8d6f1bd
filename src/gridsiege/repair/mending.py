"""From a failing program to a verified fix, or to what is true short of one."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from itertools import islice, permutations
from math import inf, nextafter

from gridsiege.base.language import N_, _
from gridsiege.check.corpus import Question, distinct
from gridsiege.check.diagnose import can_diagnose, diagnose
from gridsiege.check.evidence import TooSlowToDiagnose
from gridsiege.check.fix import Fix, Lead, Partial, Repair
from gridsiege.check.result import Result
from gridsiege.check.tester import Tester
from gridsiege.programs.habits.common import readable
from gridsiege.programs.languages import language_named
from gridsiege.programs.program import BuildError
from gridsiege.programs.supervisor import Stopped
from gridsiege.programs.syntax.code import Code
from gridsiege.repair.change import Change, edits_of
from gridsiege.repair.constancy import makes_a_constant
from gridsiege.repair.contrivance import dangling_elses
from gridsiege.repair.deadline import Deadline, OutOfTime
from gridsiege.repair.hazards import reason_not_to_edit
from gridsiege.repair.naturalness import Naturalness
from gridsiege.repair.operators import changes_to
from gridsiege.repair.patch import proposal_of
from gridsiege.repair.search import Attempt, Search
from gridsiege.repair.suite import Suite, spread
from gridsiege.repair.switched.bench import Bench
from gridsiege.repair.verification import Verification, tester_of, verify, verify_answers

_SEEKING_INPUTS = N_("looking for a fix... cases tried: {count:,}")
_SEARCHING = N_("looking for a fix... edits tried: {count:,}")
_MOST_FIXES, _MOST_RANKED, _MOST_PLAIN_BUILDS = 3, 40, 16
_UNRANKED_PENALTY = _STRAYING_PENALTY = 3
"""Added to the dislike of an edit that was not weighed, or that reaches outside an array."""
_WAITING_MARGIN = 1.0
"""How much less likely than the next tier's edits one may be, and still be verified before them."""
_RIVALS_MARGIN = 1.2
"""How much less likely than the fix an edit on another line may be, and still be shown."""
_SUITE_SHARE = 0.2
"""Of the budget, for finding further failing and passing inputs."""
_CLOSING_SHARE, _GRACE_SECONDS = 0.1, 1.0
"""The end of the budget, and a moment more, go to the edits that wait and to a partial fix."""
_FURTHER_TESTS, _PARTIALS_TRIED, _PARTIAL_SAMPLE = 300, 2, 300


def mend(result: Result, tester: Tester, seconds: float) -> Repair:
    """For a failing program that has a source. After an interruption, what was found so far."""
    program, deadline = tester.program, Deadline(tester.supervisor, seconds)
    assert program.source
    language = language_named(program.source.language)
    if not (language.switching or language.host_of_sources):
        return Repair(refusal=_("No edit was tried: there are none for this language."))
    tester.activity, mender, refusal = _SEEKING_INPUTS, None, ""
    try:
        code = Code(program.source, readable(program.source).tree, deadline.check)
        if refusal := reason_not_to_edit(code, program, tester.supervisor.confinement):
            return Repair(refusal=refusal)
        changes, workers = changes_to(code), tester.setup.workers
        with closing(Bench(program, code, changes, tester.shop, workers, deadline)) as bench:
            mender = _Mender(result, tester, code, bench)
            mender.run()
    except (OutOfTime, Stopped):
        pass  # the report says that the search was not finished
    except BuildError:
        refusal = _("No edit was tried: the program could not be built with edits in it.")
    except RecursionError:
        refusal = _("No edit was tried: an expression in it is nested too deeply.")
    return (mender.found() if mender else Repair())._replace(refusal=refusal)


class _Mender:
    """Runs the search round by round, and verifies its finalists in the order of their odds."""

    def __init__(self, result: Result, tester: Tester, code: Code, bench: Bench) -> None:
        assert result.failure
        self.result, self.tester, self.source = result, tester, code.source
        self.code, self.bench, self.naturalness = code, bench, Naturalness(code)
        now = time.monotonic()
        self.suite = Suite(tester, result.failure, now + _SUITE_SHARE * (bench.deadline.at - now))
        self.search = Search(bench, self.suite.first_tests(), self.tell_progress)
        self.dislike: dict[Attempt, float] = {}
        """Of the finalists that have not been verified."""
        self.refuting: list[Question] = []
        """The inputs on which verifications failed, the latest first."""
        self.fixes: dict[Attempt, Fix] = {}
        self.slow_fix: tuple[Attempt, Fix] | None = None
        """It is shown only if no fix is fast enough."""
        self.contrived: list[Attempt] = []
        """The finalists that no person would write, and that have not been verified."""
        self.lead: Lead | None = None
        self.partial: Partial | None = None
        self.is_exhausted = False
        tester.end_hosts()

    def tell_progress(self, count: int) -> None:
        self.tester.setup.tell_progress(_SEARCHING, count)

    def found(self) -> Repair:
        singles = self.search.tried[1]
        combinations = self.search.tried.total() - singles
        fixes = tuple(self.fixes.values()) or (self.slow_fix[1:] if self.slow_fix else ())
        partial, lead = (None, None) if fixes else (self.partial, self.lead)
        return Repair(fixes, partial, singles, combinations, self.is_exhausted, lead=lead)

    def run(self) -> None:
        tiers, plain_round = self.bench.tiers, self.rounds_before_plain_builds()
        deadline, end = self.bench.deadline, self.bench.deadline.at
        deadline.at -= _CLOSING_SHARE * (end - time.monotonic())
        with suppress(OutOfTime):
            if plain_round == 0 and self.try_plain_builds():
                return
            for number, finalists in enumerate(self.search.finalists(), 1):
                self.rank(finalists)
                # An odd edit waits until the likelier ones of the next tier have had their turn.
                next_cost = tiers[number][0].cost + _WAITING_MARGIN if tiers[number:] else inf
                if self.choose(next_cost) or (number == plain_round and self.try_plain_builds()):
                    return
                if not tiers[number:]:  # every single edit has been tried
                    if self.slow_fix:
                        return
                    self.seek_lead()
            self.is_exhausted = True
        deadline.at = end + _GRACE_SECONDS
        if self.fixes or self.choose(inf) or self.slow_fix:
            return
        self.seek_lead()
        if not self.partial and not self.lead:
            self.settle_for_less()

    def rounds_before_plain_builds(self) -> int:
        """A crash, or a failure only on a large input, often comes of an array's size or a type."""
        if not self.suite.failing[0].is_light:
            return 0
        return 1 if self.result.crash else len(self.bench.tiers)

    def rank(self, finalists: list[Attempt]) -> None:
        for place, one in enumerate(finalists):
            is_ranked = place < _MOST_RANKED
            own = (
                self.naturalness.dislike(one.changes) if is_ranked else one.cost + _UNRANKED_PENALTY
            )
            self.dislike[one] = own + _STRAYING_PENALTY * one.strays
        # To delete a statement is plainer than to make it do nothing, so that goes first.
        for one, deletion in permutations(finalists[:_MOST_RANKED], 2):
            if one.only_disables(deletion):
                self.dislike[one] = max(self.dislike[one], nextafter(self.dislike[deletion], inf))

    def choose(self, limit: float) -> bool:
        """Verify the waiting finalists that are disliked less than that, the likeliest first."""
        for attempt in sorted(self.dislike, key=self.dislike.__getitem__):
            if len(self.fixes) == _MOST_FIXES or self.dislike[attempt] > limit:
                break
            dislike = self.dislike.pop(attempt)
            if not self.could_be_shown(attempt):
                continue
            if self.naturalness.is_contrived(attempt.changes):
                self.contrived.append(attempt)
            elif not self.still_passes(attempt):
                continue
            elif self.makes_a_constant(attempt):
                self.contrived.append(attempt)
            elif self.holds(attempt):
                limit = dislike + _RIVALS_MARGIN if len(self.fixes) == 1 else limit
        return bool(self.fixes)

    def could_be_shown(self, attempt: Attempt) -> bool:
        """Beside the fixes found so far, or in place of a slow one."""
        if self.slow_fix and attempt.work_beside(self.slow_fix[0]) >= 1:
            return False  # timing takes long, and this does no less work
        return not any(
            attempt.only_disables(other) or self.is_no_rival(attempt, fix)
            for other, fix in self.fixes.items()
        )

    def is_no_rival(self, attempt: Attempt, fix: Fix) -> bool:
        """It is on the same lines, or adds and removes the same text a line further."""
        shown = proposal_of(self.source, attempt.changes)
        own, others = (
            sorted((row.sign, row.text.strip()) for row in one.rows if row.sign != " ")
            for one in (shown, fix.proposal)
        )
        return own == others or set(shown.lines) <= set(fix.proposal.lines)

    def still_passes(self, attempt: Attempt) -> bool:
        return self.search.still_passes(attempt, self.suite.further_tests(_FURTHER_TESTS))

    def makes_a_constant(self, attempt: Attempt) -> bool:
        if not self.suite.failing[0].is_light:
            return False  # the comparison may matter only on inputs that take too long to try
        known = [one for one in (*self.suite.failing, *self.suite.passing) if one.is_light]
        more = islice(self.tester.inputs.light(), _FURTHER_TESTS)
        light = [*self.refuting, *spread(known, 2 * _FURTHER_TESTS), *more]
        questions = distinct([*light, *self.tester.inputs.heavy()])
        edited = self.naturalness.edited(attempt.changes)
        return makes_a_constant(self.code, edited, self.tester, questions, self.bench.deadline)

    def try_plain_builds(self) -> bool:
        for change in () if self.slow_fix else self.bench.unswitched[:_MOST_PLAIN_BUILDS]:
            self.bench.deadline.check()
            self.search.tried[1] += 1
            if self.naturalness.is_contrived([change]):
                continue
            if self.holds(Attempt((change,))) or self.slow_fix:
                return True
        return False

    def holds(self, attempt: Attempt) -> bool:
        """Whether it is a fix that is fast enough. If it is less than that, it is kept as such."""
        if not (verification := self.unrefuted(attempt, verify)):
            return False
        suite, log = self.suite, verification.tester.log
        proposal = proposal_of(self.source, attempt.changes)
        if verification.strays_at is not None:
            repaired = sum(map(log.is_right_on, suite.failing))
            kept = sum(map(log.is_right_on, suite.passing))
            partial = Partial(proposal, repaired, repaired, kept, (), verification.strays_at)
            self.partial = self.partial or partial
            return False
        unjudged, slowness = len(log.cut_short), verification.slowness
        fix = Fix(proposal, log.cases_run, verification.was_sanitized, unjudged, slowness)
        if slowness:
            self.slow_fix = self.slow_fix or (attempt, fix)
        else:
            self.fixes[attempt] = fix
        return not slowness

    def unrefuted(
        self, attempt: Attempt, test: Callable[[bytes, Tester, list[Question]], Verification]
    ) -> Verification | None:
        """None if it does not build or has a wrong answer, which the search then learns from."""
        suite, source = self.suite, self.source.saved(edits_of(attempt.changes))
        failing = distinct([suite.failing[0], *self.refuting, *suite.failing])
        try:
            verification = test(source, self.tester, failing)
        except BuildError:
            return None
        if verification.failure:
            self.refuting.insert(0, verification.failure)
            self.search.refute(attempt, suite.test(verification.failure))
            return None
        return verification

    def seek_lead(self) -> None:
        """A contrived edit that makes every answer right still shows where to look."""
        while self.contrived and not self.lead:
            attempt = self.contrived.pop(0)
            verification = self.still_passes(attempt) and self.unrefuted(attempt, verify_answers)
            if verification and verification.strays_at is None:
                lines = proposal_of(self.source, attempt.changes).lines
                start = attempt.changes[0].edits[0].span
                elses = (line for part, line in dangling_elses(self.code) if part.holds(start))
                self.lead = Lead(lines, verification.tester.log.cases_run, None, next(elses, None))

    def settle_for_less(self) -> None:
        best = sorted(self.search.best_partial(), key=lambda one: len(one.changes))
        for attempt in best[:_PARTIALS_TRIED]:
            self.bench.deadline.check()
            is_contrived, partial = self.naturalness.is_contrived(attempt.changes), None
            with suppress(BuildError):
                partial = self.as_partial(attempt.changes)
            if partial and not is_contrived:
                self.partial, self.lead = partial, None
                return
            if partial and not self.lead:
                self.lead = Lead(partial.proposal.lines, partial.repaired, partial.failures)

    def as_partial(self, changes: Sequence[Change]) -> Partial | None:
        tester = tester_of(self.source.saved(edits_of(changes)), self.tester)
        failing, passing = (
            spread([one for one in side if one.is_light], _PARTIAL_SAMPLE)
            for side in (self.suite.failing, self.suite.passing)
        )
        deadline = self.bench.deadline
        try:
            if tester.first(passing, lambda trial: not trial.is_right, deadline.at):
                return None
            trials = tester.each(failing, deadline.at, lambda trial: trial.run.breach is not None)
            deadline.check()  # the counts would be of a part only
            repaired, rest = sum(one.is_right for one in trials), None
            given = [*passing, *(one.question for one in trials if one.is_right)]
            if len({answer for one in given for answer in one.answers}) < 2:
                return None  # it may merely print the commonest answer
            left = next((one for one in trials if one.is_failure), None)
            if left and repaired and not self.result.diagnosis:
                with suppress(TooSlowToDiagnose):
                    rest = diagnose(tester, left) if can_diagnose(tester, left) else None
        finally:
            tester.end_hosts()
        # Two edits that only repair most failures are too often a coincidence.
        if not rest and (2 * repaired <= len(failing) or len(changes) > 1):
            return None
        mistakes = rest.explanations[0].mistakes if rest else ()
        proposal = proposal_of(self.source, changes)
        return Partial(proposal, repaired, len(failing), len(passing), mistakes)
