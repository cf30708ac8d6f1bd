"""Hold a model's program to the verdict, and cut one that passes down to a fix."""

from copy import copy
from typing import NamedTuple

from gridsiege.base.language import _
from gridsiege.base.text import excerpt, fenced
from gridsiege.check.corpus import Question, distinct
from gridsiege.check.fix import Fix
from gridsiege.check.tester import Tester
from gridsiege.check.trial import Form, Trial
from gridsiege.programs.habits import files
from gridsiege.programs.habits.common import readable
from gridsiege.programs.languages import language_named
from gridsiege.programs.program import BuildError, Program
from gridsiege.programs.source import Source
from gridsiege.programs.syntax.code import Code
from gridsiege.repair.deadline import Deadline
from gridsiege.repair.hazards import unguarded_hazard
from gridsiege.repair.model.question import anonymous, failure_in_words, is_late
from gridsiege.repair.model.trimming import trimmed
from gridsiege.repair.patch import edits_between, proposal_between
from gridsiege.repair.suite import spread
from gridsiege.repair.verification import Verification, tester_of, verify

_TRIMMING_SECONDS = 60
"""Each try costs a build. What has not been dropped by then stays in the diff."""
_MOST_TRIMMINGS = 4
"""A part may be needed only on an input that `verify` then finds, and the trimming starts again."""
_EACH_SIDE = 30
"""The inputs of the quick test: so many that the original fails, and so many that it passes."""
_BUILD_MESSAGE_LINES = 20


class Rejection(NamedTuple):
    """Why a reply is no fix."""

    summary: str
    """For the user, and the start of what the model is told."""
    details: str = ""
    """For the model."""


class Judge:
    """Tries the versions of one program, and remembers the inputs on which any has failed."""

    def __init__(self, tester: Tester, failure: Trial) -> None:
        assert tester.program.source
        self._original, self._source = copy(tester), tester.program.source
        # The model is told the judge's format, so it gets no allowance for the original's own.
        self._original.form = Form(tester.form.reader)
        trials = sorted(tester.log, key=lambda trial: trial.question.size)
        failing = (trial.question for trial in trials if trial.is_real_failure)
        self._failing = distinct([failure.question, *failing])
        self._passing = [one.question for one in trials if one.is_right and one.question.is_light]
        self._refuting: list[Question] = []
        self._was_late = is_late(failure)

    def fix_from(self, program: Source) -> Fix | Rejection:
        """Raises `Stopped`."""
        whole = self._verified(program, must_be_fast=self._was_late)
        if isinstance(whole, Rejection):
            return whole
        version, verification = self._smallest(program, whole)
        # Only now, since a renamed class or an idle import has been dropped on the way.
        refusals, log = _refusals(verification.tester.program), verification.tester.log
        if len(refusals) > len(_refusals(self._original.program)):
            summary = _("The judge would refuse the program in the reply.")
            return Rejection(summary, anonymous("\n".join(refusals), self._source))
        proposal = proposal_between(self._source, version.text)
        was_sanitized, slowness = verification.was_sanitized, verification.slowness
        return Fix(proposal, log.cases_run, was_sanitized, len(log.cut_short), slowness, "model")

    def hazard_in(self, version: Source) -> str:
        """A name that could do harm which this computer would not prevent. Building runs a
        program, so this comes first."""
        language, parsed = language_named(version.language), readable(version)
        uses = files.real_files(language.file_uses(parsed))
        mends = language.mends_before_building(parsed, self._original.shop.site)
        adapted = [
            edit.span for one in (files.local_files(parsed, uses), *mends) for edit in one.edits
        ]
        confinement = self._original.supervisor.confinement
        hazard = unguarded_hazard(Code(version, parsed.tree), adapted, confinement)
        return hazard.text[:40] if hazard else ""

    def _smallest(self, program: Source, whole: Verification) -> tuple[Source, Verification]:
        """The version of a verified program that is nearest to the original, and verified too."""
        deadline = Deadline(self._original.supervisor, _TRIMMING_SECONDS)

        def passes(version: Source) -> bool:
            return not deadline.has_passed() and self._passes_quickly(version)

        rejected = set()
        for trimming in range(_MOST_TRIMMINGS + 1):
            # The last resort keeps every change but those of layout and comments.
            is_last = trimming == _MOST_TRIMMINGS
            version = trimmed(self._source, program, (lambda _one: False) if is_last else passes)
            if version == program:
                break
            if version not in rejected:
                # A part that changes no answer may be what makes it fast enough.
                outcome = self._verified(version, must_be_fast=not whole.slowness)
                if isinstance(outcome, Verification):
                    return version, outcome
                rejected.add(version)
        return program, whole

    def _verified(self, version: Source, must_be_fast: bool) -> Verification | Rejection:
        if not (edits := edits_between(self._source, version.text)):
            return Rejection(_("The program in the reply is the same as before."))
        try:
            if name := self.hazard_in(version):
                text = _("The program in the reply uses “{name}”, which is not safe to run here.")
                return Rejection(text.format(name=name))
            verification = verify(self._source.saved(edits), self._original, self._known_failing())
        except BuildError as error:
            message = anonymous(excerpt(str(error), _BUILD_MESSAGE_LINES), self._source)
            return Rejection(_("The program in the reply does not build."), fenced(message))
        except RecursionError:
            return Rejection(_("The program in the reply does not build."))
        tester, log = verification.tester, verification.tester.log
        misprinted = (trial.question for trial in log if trial.verdict == "presentation")
        if question := verification.failure or next(misprinted, None):
            self._refuting.insert(0, question)
            trial = log[question] if question in log else log.cut_short.get(question)
            details = failure_in_words(trial or tester.final_trial(question), self._source)
            return Rejection(_("The program in the reply fails too."), details)
        if (line := verification.strays_at) is not None:
            summary = _("The program in the reply has undefined behaviour.")
            return Rejection(summary, fenced(version.line(line)) if line else "")
        if must_be_fast and (timing := verification.slowness):
            self._refuting.insert(0, timing.trial.question)
            details = failure_in_words(timing.trial, self._source)
            return Rejection(_("The program in the reply is too slow."), details)
        return verification

    def _known_failing(self) -> list[Question]:
        return distinct([self._failing[0], *self._refuting, *self._failing])

    def _passes_quickly(self, version: Source) -> bool:
        if self.hazard_in(version):
            return False
        try:
            saved = self._source.saved(edits_between(self._source, version.text))
            tester = tester_of(saved, self._original)
        except BuildError:
            return False
        known = distinct([self._failing[0], *self._refuting])
        light = [one for one in known if one.is_light]
        light += spread([one for one in self._failing if one.is_light], _EACH_SIDE)
        light += spread(self._passing, _EACH_SIDE)
        try:
            if tester.first(light, lambda trial: trial.verdict != "no-counterexample"):
                return False
            return all(_is_right_in_time(tester, one) for one in known if not one.is_light)
        finally:
            tester.end_hosts()


def _is_right_in_time(tester: Tester, question: Question) -> bool:
    trial = tester.final_trial(question)
    return trial.verdict == "no-counterexample" and trial.seconds <= tester.limits_of(trial).slow


def _refusals(program: Program) -> list[str]:
    return [*(one.text for one in program.adaptations if one.judge_rejects), *program.refusals]
