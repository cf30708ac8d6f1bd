"""The report on one program."""

import signal
from collections.abc import Iterator, Sequence

from gridsiege.base.language import N_, _
from gridsiege.base.text import excerpt, shorten
from gridsiege.check.result import Result
from gridsiege.check.slowness import Timing
from gridsiege.check.trial import Trial
from gridsiege.programs.confinement.policy import RUN_MEGABYTES
from gridsiege.programs.limits import OUTPUT_BYTES
from gridsiege.reports import explanation, fix, hot_spot
from gridsiege.reports.blocks import (
    Block,
    Code,
    CommandTip,
    Heading,
    Items,
    Listing,
    Paragraph,
    Tone,
)
from gridsiege.reports.question import from_model, to_copy
from gridsiege.reports.source import your_line
from gridsiege.spec.derived import on_one_line

_VERDICTS = {
    "no-counterexample": N_("no counterexample"),
    "wrong-answer": N_("wrong answer"),
    "runtime-error": N_("runtime error"),
    "time-limit": N_("time limit exceeded"),
    "memory-limit": N_("memory limit exceeded"),
    "output-limit": N_("output limit exceeded"),
    "presentation": N_("wrong presentation"),
    "build-error": N_("build error"),
}
_MOST_CHARACTERS = 20_000
"""A generator's input may run to megabytes, which would flood a terminal or a page."""
_STATUS_NAMES = {-int(one): one.name for one in signal.Signals} | {
    0xC0000005: "ACCESS_VIOLATION",
    0xC00000FD: "STACK_OVERFLOW",
    0xC0000094: "INT_DIVIDE_BY_ZERO",
}


def verdict_text(result: Result) -> str:
    if "slow" in result.warnings:
        return _("right, but too slow")
    return _(_VERDICTS[result.verdict]) if result.verdict else _("not checked")


def tone_of(result: Result) -> Tone:
    if result.verdict == "no-counterexample":
        return "warned" if result.warnings else "good"
    return "bad" if result.verdict else ""


def report(result: Result, with_source: bool = False) -> list[Block]:
    parts = opening, cause, repair, from_model
    return [*(block for part in parts for block in part(result)), *ending(result, with_source)]


def fault_text(fault: str) -> str:
    text = _("gridsiege itself failed here, which says nothing about this file: {fault}")
    return text.format(fault=fault)


def opening(result: Result) -> Iterator[Block]:
    """All that is known once the hunt has ended."""
    yield Heading(f"{result.program}: {verdict_text(result)}", tone_of(result))
    yield from outcome(result)
    yield from telling_input(result)


def outcome(result: Result) -> Iterator[Block]:
    """What explains the verdict, without giving away an input."""
    yield from _what_was_left_out(result)
    if result.recognition:
        yield Paragraph(result.recognition)
    if result.other_problem:
        yield Heading(result.other_problem, "warned")
    yield from map(Paragraph, result.attempts)
    if result.verdict == "build-error":
        yield build_message(result.build_message)
    elif result.verdict and not result.failure:
        text = _(
            "It was right on all {count:,} cases tried (seed {seed}). That is no proof that it"
            " is correct."
        )
        yield Paragraph(text.format(count=result.cases_run, seed=result.seed))


def build_message(message: str) -> Listing:
    return Listing("", excerpt(message, lines=40, width=400))


def telling_input(result: Result) -> Iterator[Block]:
    """The input on which it fails, or else one on which it is slow."""
    if result.failure:
        yield from map(Paragraph, _what_happened(result, result.failure))
        yield from _counterexample(result, result.failure)
    elif result.timing:
        yield from _slowness(result.timing)


def cause(result: Result) -> Iterator[Block]:
    yield from error_output(result)
    yield from crashing_line(result)
    yield from hot_spot.blocks(result)
    yield from why(result)


def error_output(result: Result) -> Iterator[Block]:
    if crash := result.crash:
        label = _("Found by the sanitizers") if crash.by_sanitizer else _("Error output")
        yield Listing(label, excerpt(crash.trace))


def crashing_line(result: Result) -> Iterator[Block]:
    if (crash := result.crash) and crash.line and result.source:
        yield your_line(result.source, crash.line)


def why(result: Result) -> Iterator[Block]:
    if result.failure and not result.other_problem:
        yield from explanation.blocks(result, result.failure)


def repair(result: Result) -> Iterator[Block]:
    """What our own search found, unless a model has done better since."""
    if result.repair and all(one.by == "search" for one in result.repair.fixes):
        yield from fix.blocks(result.repair)


def ending(result: Result, with_source: bool = False) -> Iterator[Block]:
    if with_source and result.source:
        yield Code(result.source.name, result.source.text, result.suspects)
        yield from to_copy(result)
    if result.refused:
        yield Heading(_("The judge would refuse this file as it is"), "warned")
        yield Items(result.refused)
        yield CommandTip(_("--submission DIR writes a copy that is mended where that is safe."))
    if result.fault:
        yield Paragraph(fault_text(result.fault))
    yield from remarks(result, [*(one.sentence for one in result.own_inputs), *result.notes])


def remarks(result: Result, notes: Sequence[str]) -> Iterator[Block]:
    """How the program was adapted to run here, and these notes."""
    if adapted := [one.text for one in result.adaptations if not one.judge_rejects]:
        yield from (Heading(_("Adapted to run here (your file is unchanged)")), Items(adapted))
    if notes:
        yield from (Heading(_("Notes")), Items(notes))


def _what_was_left_out(result: Result) -> Iterator[Block]:
    if "small" in result.cut_short:
        yield Paragraph(
            _("Its runs take so long that it got only the start of the list of inputs.")
        )
    elif result.cut_short:
        text = _(
            "It got all small inputs of the list, but its runs take too long for all the larger"
            " ones."
        )
        yield Paragraph(text)
    if result.cut_short:
        yield CommandTip(_("--budget gives it time for more inputs."))
    if result.has_slow_solver:
        yield Paragraph(
            _("The problem's solver takes so long that the list of inputs is shorter than usual.")
        )


def _what_happened(result: Result, failure: Trial) -> Iterator[str]:
    assert result.form and result.limits
    if result.form.count_line == "missing":
        yield _(
            "It expects another format: it does not read T, the number of cases, which the judge"
            " gives first. It was tested without that line."
        )
    elif result.form.count_line:
        yield _(
            "It expects another format: it reads a number of cases T, which this problem does"
            " not have. It was tested with a line “1” put first."
        )
    judge, output = result.problem.judge, failure.run.output
    if failure.verdict == "presentation":
        yield _(
            "Its answers were right on all {count:,} cases tried, but the judge wants exactly"
            " the expected output, with nothing added or left out."
        ).format(count=result.cases_run)
    elif failure.verdict == "wrong-answer" and failure.is_silent:
        yield _("It prints no answer for this input.")
    elif failure.verdict == "wrong-answer" and result.form.is_noisy:
        yield _(
            "It prints more than the answer, which the judge rejects too. Its answer was taken"
            " to be {answer}."
        ).format(answer=shorten(", ".join(one or "?" for one in failure.printed), 200))
    elif failure.verdict == "runtime-error":
        text = _("It ends with exit status {status} on this input.")
        yield text.format(status=_STATUS_NAMES.get(failure.run.status, failure.run.status))
    elif failure.verdict == "time-limit":
        text = _("It had not finished this input after {seconds:.1f} s. The limit is {limit:g} s.")
        limit = result.limits.limit
        yield text.format(seconds=max(failure.seconds, limit), limit=limit)
        if failure.on_pypy or (result.limits.is_pypy_untried and not failure.question.is_light):
            yield _runtime(failure.on_pypy)
    elif failure.verdict == "memory-limit":
        megabytes = judge.megabytes_for(result.source.language if result.source else None)
        yield _("It uses more than {megabytes} MB on this input.").format(megabytes=megabytes)
    elif failure.run.breach == "disk":
        text = _("It tried to write more than {megabytes} MB of files, and was stopped.")
        yield text.format(megabytes=RUN_MEGABYTES)
    elif failure.verdict == "output-limit":
        text = _("It prints more than {megabytes} MB on this input. Look for an endless loop.")
        yield text.format(megabytes=OUTPUT_BYTES >> 20)
    if judge.tagged and "#" not in output and not failure.is_silent:
        yield _("“#t” is missing: each answer must follow the number of its case, as in “#1 7”.")
    if result.fails_only_when_empty:
        yield _(
            "It failed only on an empty board. The limits allow one, but the judge may not test it."
        )
    if result.problem.folder and not result.problem.folder.has_validator:
        yield _("The problem folder has no validator, so this input could not be shrunk.")
    elif not result.is_minimal:
        yield _("Shrinking was cut short, so a smaller input may fail too.")


def _counterexample(result: Result, failure: Trial) -> Iterator[Block]:
    assert result.form
    question, problem, nothing = failure.question, result.problem, _("(nothing)")
    yield _whole_if_short(_("Input"), question.text)
    label = _("One right output") if result.has_checker else _("Expected output")
    yield _whole_if_short(label, question.expected if any(question.answers) else nothing)
    yield Listing(_("Actual output"), excerpt((result.as_judged or failure.run).output) or nothing)
    if result.objection:
        yield Listing(_("The checker says"), result.objection)
    if result.as_judged:
        yield Listing(_("The input in the format that it expects"), result.form.text_of(question))
        yield Listing(_("Its output on that"), excerpt(failure.run.output) or nothing)
    if planner := problem.planner:
        moves = " / ".join(planner.describe_moves(planner.best(one).moves) for one in failure.cases)
        text = _("The answer comes from {best}: {moves} (counted from 0).")
        yield Paragraph(text.format(best=_(planner.best_moves), moves=moves))


def _whole_if_short(label: str, text: str) -> Listing:
    if len(text) <= _MOST_CHARACTERS:
        return Listing(label, text)
    return Listing(label, excerpt(text), whole=text)


def _runtime(is_pypy: bool) -> str:
    if is_pypy:
        return _("That was on PyPy, which the judge has.")
    return _(
        "That was on CPython. The judge has PyPy, which is often several times as fast. How it does"
        " there is not known, as it could not be run on PyPy here."
    )


def _slowness(timing: Timing) -> Iterator[Block]:
    trial, limits = timing.trial, timing.limits
    if trial.run.breach:
        sentences = [_("It had not finished the input below after {seconds:.1f} s.")]
    else:
        sentences = [_("It took {seconds:.1f} s on the input below.")]
    sentences.append(_("The limit is {limit:g} s, though the judge's own tests may be lighter."))
    if trial.on_pypy or limits.is_pypy_untried:
        sentences.append(_runtime(trial.on_pypy))
    if trial.on_pypy and not timing.is_slow:
        sentences.append(_("On CPython it is over the limit, so submit it as PyPy."))
    yield Paragraph(" ".join(sentences).format(seconds=trial.seconds, limit=limits.limit))
    text = trial.question.text
    yield Listing(_("Slow input"), shorten(on_one_line(text), 600), whole=text)
