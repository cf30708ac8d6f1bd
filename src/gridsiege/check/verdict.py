"""The first stage for a built program: its verdict, with a small failing input."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from gridsiege.base.language import _
from gridsiege.check.corpus import Question
from gridsiege.check.hunt import Hunt
from gridsiege.check.probing import probe
from gridsiege.check.result import OwnInput, Result
from gridsiege.check.slowness import slowest_run
from gridsiege.check.tester import Tester
from gridsiege.programs.attempts import attempts_on
from gridsiege.programs.supervisor import Stopped
from gridsiege.spec.case import Cases

_QUICK_SECONDS = 1.0
"""The input that is run again under the judge's small stack is one that took less than this."""


def with_own_inputs(
    result: Result, tester: Tester, own_inputs: Mapping[str, Cases]
) -> tuple[Result, list[Question]]:
    """Learn how the program reads and prints, and try the inputs that the user gave."""
    probe(tester)
    own = {name: _as_it_reads(tester, cases) for name, cases in own_inputs.items()}
    tried = [question for questions in own.values() for question in questions]
    trials = {trial.question: trial for trial in tester.each(tried, is_final=True)}
    outcomes = [
        OwnInput(
            name,
            tuple(trials[one] for one in questions if one in trials),
            _on_own_input(tester, name, questions),
        )
        for name, questions in own.items()
    ]
    return replace(result, own_inputs=tuple(outcomes)), tried


def with_verdict(
    result: Result, tester: Tester, own: Sequence[Question], extra_seconds: float
) -> Result:
    """After an interruption it has the best failure so far, or else no verdict."""
    hunt = Hunt(tester)
    with suppress(Stopped):
        if not hunt.for_failure(own, extra_seconds):
            result = _without_real_failure(result, tester, hunt)
        result = _with_last_runs(result, tester, hunt)
    if hunt.found:
        failure, is_minimal = hunt.found
        result = replace(result, verdict=failure.verdict, failure=failure, is_minimal=is_minimal)
    return with_log(_with_folders_words(result), tester)


def _with_folders_words(result: Result) -> Result:
    """What a problem folder has left out, and why its checker rejects the output."""
    if not (folder := result.problem.folder):
        return result
    if (failure := result.failure) and failure.verdict == "wrong-answer":
        text, (answer,) = failure.question.text, failure.question.answers
        with suppress(Stopped):
            result = replace(result, objection=folder.objection(text, answer, failure.run.output))
    return replace(result, notes=(*result.notes, *folder.notes))


def with_log(result: Result, tester: Tester) -> Result:
    """Bring up to date what any further run may change."""
    log, program, failure = tester.log, tester.program, result.failure
    refusals = [*program.refusals]
    if log.too_deep and "sys" in tester.problem.judge.site.refused_modules:
        refusals.append(_("It recurses deeper than Python allows, and the judge's limit is fixed."))
    elif log.too_deep:
        refusals.append(_("It recurses deeper than Python allows without sys.setrecursionlimit."))
    if log.joined_its_lines and not tester.problem.folder:
        refusals.append(_("It prints all its answers on one line; the judge wants a line to each."))
    only_empty = all(trial.question.is_empty for trial in log.failures)
    return replace(
        result,
        cases_run=log.cases_run,
        source=program.source,
        form=tester.form,
        limits=tester.limits_of(failure) if failure else tester.limits,
        adaptations=tuple(program.adaptations),
        refusals=tuple(dict.fromkeys([*result.refusals, *refusals])),
        fails_only_when_empty=bool(failure and failure.is_failure and only_empty),
    )


def _as_it_reads(tester: Tester, cases: Cases) -> list[Question]:
    question = tester.corpus.question(cases)
    return [question] if tester.form.accepts(question) else list(question.parts)


def _on_own_input(tester: Tester, name: str, questions: list[Question]) -> str:
    log = tester.log
    if any(question in log and log[question].is_failure for question in questions):
        return _("{name}: it fails on this input.").format(name=name)
    if log.too_deep.intersection(questions):
        text = _("{name}: as it is, Python ends it with a RecursionError on this input.")
        return text.format(name=name)
    if any(one in log and log[one].verdict == "presentation" for one in questions):
        return _("{name}: the answer is right, but not the form of the output.").format(name=name)
    if all(map(log.is_right_on, questions)):
        return _("{name}: it answers this input rightly.").format(name=name)
    return _("{name}: not judged, as it ran too long or printed too much.").format(name=name)


def _without_real_failure(result: Result, tester: Tester, hunt: Hunt) -> Result:
    log, timing, notes = tester.log, slowest_run(tester), []
    if hunt.among(trial for trial in log.failures if trial.is_real_failure):
        return result  # it failed only while it was timed
    if hunt.for_lesser_failure() and hunt.found and hunt.found.trial.is_right and log.failures:
        notes.append(_("It also fails on the empty board, which the judge may not test."))
    unjudged = {part for one in (*log.untried, *log.cut_short) for part in one.singles}
    if count := len(unjudged - log.cases):
        text = _("Large inputs that were not judged, for lack of time or room: {count}.")
        notes.append(text.format(count=count))
    return replace(
        result,
        verdict="no-counterexample",
        timing=timing,
        cut_short=frozenset(hunt.sweep.cut_short),
        has_slow_solver=tester.inputs.is_cut_short,
        notes=tuple(notes),
        refusals=tuple(_refusals_of_stack(tester)),
    )


def _refusals_of_stack(tester: Tester) -> Iterator[str]:
    """Where the judge states a smaller stack than ours, run the largest input with that."""
    log, site, with_stack = tester.log, tester.problem.judge.site, tester.program.with_stack
    if not (site.stack_megabytes and with_stack):
        return
    heavy = (one for one in tester.inputs.heavy() if log.is_right_on(one) and not one.parts)
    quick = [one for one in heavy if log[one].seconds < _QUICK_SECONDS]
    largest = max(quick or tester.corpus.probes, key=lambda question: question.size)
    if log.is_right_on(largest) and (cramped := with_stack(site.stack_megabytes << 20)):
        run = tester.run_other(cramped, largest, tester.limits.hopeless)
        if run.status and not run.breach and tester.final_trial(largest).is_right:
            yield _(
                "{judge} states a stack of {megabytes} MB, and with that it crashes. Large local"
                " arrays and deep recursion use it up."
            ).format(judge=site.name, megabytes=site.stack_megabytes)


def _with_last_runs(result: Result, tester: Tester, hunt: Hunt) -> Result:
    """One shows what the program tries and is refused. Another shows what the judge would see of
    a program that expects another format."""
    question = hunt.found.trial.question if hunt.found else tester.corpus.probes[0]
    text = tester.form.text_of(question)
    attempts = attempts_on(tester.program, tester.supervisor, text, tester.megabytes)
    is_misread = hunt.found and tester.form.count_line
    run = tester.run(question.text, tester.limits.quick(question), True) if is_misread else None
    return replace(result, attempts=tuple(attempts), as_judged=run)
