"""A student's check as the parts of the page: the verdict, four steps to uncover, and the rest."""

from collections.abc import Iterator

from gridsiege import problems
from gridsiege.base.language import _
from gridsiege.base.text import excerpt
from gridsiege.check.result import Copy, OwnInput, Result, Skipped
from gridsiege.reports import fix, hot_spot, program, question, submission
from gridsiege.reports.blocks import Block, Heading, Items, Listing, Paragraph
from gridsiege.reports.source import your_line
from gridsiege.service.events import Stage
from gridsiege.spec.problem import Problem
from gridsiege.web.jobs import Findings
from gridsiege.web.student import StudentJob
from gridsiege.web.views import View, html_of, macros, notices, sentence_for, unfolded


def view_of(job: StudentJob, findings: Findings) -> View:
    report, draw = findings.report, macros("findings.html")
    if findings.error:
        blocks = [Paragraph(sentence_for(findings.error))]
        return View({"verdict": draw.verdict(_("It could not be checked"), "", blocks)}, {})
    if report.skipped and not report.results:
        return View({"verdict": _unplaced(report.skipped[0])}, {})
    if not report.results:
        return View({"verdict": _stopped(findings)}, {})
    (result,) = report.results
    parts = {"verdict": _verdict(result, findings, job.draft.name), "own": _own_inputs(job, result)}
    parts |= _steps(result, findings)
    if result.verdict:
        # Where the code passes, its refusal explains the verdict's warning, and stands there.
        refusal = _refusal(result) if result.failure else ()
        parts["notes"] = html_of([*refusal, *program.remarks(result, result.notes)])
    if result.copy:
        parts["copy"] = _copy(result.copy)
    if question.is_offered(result):
        parts["question"] = html_of(question.with_advice(result))
    facts = {
        "problem": result.problem.name,
        "lines": result.suspects,
        "passes": result.verdict == "no-counterexample",
    }
    return View(parts, facts)


def _has_ended(stage: Stage, findings: Findings) -> bool:
    return stage in findings.stages or "end" in findings.stages


def _stopped(findings: Findings) -> str:
    if findings.is_running:
        return ""
    blocks = [Paragraph(_("It was stopped before it had a verdict."))]
    return str(macros("findings.html").verdict(_("Stopped"), "", blocks))


def _unplaced(skipped: Skipped) -> str:
    draw = macros("findings.html")
    if skipped.kind == "not-built":
        message = program.build_message(skipped.message)
        return str(draw.verdict(_("build error"), "bad", [message]))
    if skipped.kind != "unsure":
        return str(draw.verdict(_("It could not be checked"), "", [Paragraph(skipped.sentence)]))
    advice = Paragraph(
        _("That cannot be told from this code. Choose the problem, and check again.")
    )
    candidates = list(map(problems.load, skipped.candidates))
    return str(draw.verdict(_("Which problem is it?"), "", [advice], candidates=candidates))


def _verdict(result: Result, findings: Findings, file_name: str) -> str:
    draw = macros("findings.html")
    fault: list[Block] = [Paragraph(program.fault_text(result.fault))] if result.fault else []
    if not result.verdict:
        return str(draw.verdict(_("not checked"), "", fault)) if fault else _stopped(findings)
    refusal = () if result.failure else _refusal(result)
    blocks = [*program.outcome(result), *refusal, *notices(findings), *fault]
    title, tone = program.verdict_text(result), program.tone_of(result)
    return str(draw.verdict(title, tone, blocks, _subject(result.problem, file_name)))


def _subject(problem: Problem, name: str) -> str:
    return " · ".join(filter(None, [_(problem.title), problem.judge.label, name]))


def _refusal(result: Result) -> Iterator[Block]:
    if result.refused:
        text = _(
            "The judge would refuse the code in the editor, for these reasons. The copy to submit"
            " below mends those that it safely can."
        )
        yield from (Paragraph(text), Items(result.refused))


def _own_inputs(job: StudentJob, result: Result) -> str:
    """The student's own inputs are shown in full, and the earlier failing ones folded."""
    if not (result.own_inputs or job.remarks):
        return ""
    rows = [
        (one.sentence, _tone_of(one), one.name in job.own_names, list(_runs_on(one)))
        for one in result.own_inputs
    ]
    remarks = [Items(job.remarks)] if job.remarks else []
    return str(macros("findings.html").own_inputs(rows, remarks))


def _tone_of(own: OwnInput) -> str:
    if any(trial.is_failure for trial in own.trials):
        return "bad"
    if any(trial.verdict == "presentation" for trial in own.trials):
        return "warned"
    return "good" if own.trials and all(trial.is_right for trial in own.trials) else "plain"


def _runs_on(own: OwnInput) -> Iterator[Block]:
    for trial in own.trials:
        yield Listing(_("Input"), excerpt(trial.question.text), whole=trial.question.text)
        yield Listing(_("Expected output"), excerpt(trial.question.expected) or _("(nothing)"))
        yield Listing(_("Actual output"), excerpt(trial.run.output) or _("(nothing)"))
        if trial.run.errors.strip():
            yield Listing(_("Error output"), excerpt(trial.run.errors))


def _steps(result: Result, findings: Findings) -> dict[str, str]:
    """Only those that the check looks for, given its verdict."""
    draw = macros("findings.html")

    def step(blocks: list[Block], stage: Stage, nothing: str) -> str:
        if _has_ended(stage, findings):
            return html_of(blocks or [Paragraph(nothing)])
        if findings.is_running:
            return html_of(blocks) + str(draw.looking())
        return html_of([*blocks, Paragraph(_("The check was stopped before it got this far."))])

    steps = {"input": html_of(program.telling_input(result))}
    no_line = _("No line could be singled out.")
    if result.failure and result.failure.is_failure and not result.other_problem:
        cause = [*program.error_output(result), *program.why(result)]
        if result.hot_spot:
            cause.insert(0, Paragraph(_("The next step shows where its time goes.")))
        steps["cause"] = step(cause, "cause", _("No cause was found."))
        steps["line"] = step(list(_lines(result)), "fix", no_line)
        changes = list(unfolded(fix.changes(result.repair))) if result.repair else []
        steps["fix"] = step(changes, "fix", _("No fix was found."))
    elif "slow" in result.warnings:
        steps["line"] = step(list(_lines(result)), "cause", no_line)
    return steps


def _lines(result: Result) -> Iterator[Block]:
    yield from program.crashing_line(result)
    yield from hot_spot.blocks(result)
    if not (result.repair and result.source):
        return
    repair, lines = result.repair, []
    if repair.fixes:
        yield Paragraph(_("A small change here makes it right on every input tried."))
        lines += repair.fixes[0].proposal.lines
    elif repair.partial:
        yield Paragraph(_("A small change here repairs some of the failing inputs."))
        lines += repair.partial.proposal.lines
    if repair.lead and not repair.fixes:
        yield from unfolded(fix.suspect(repair))
        lines += repair.lead.lines
    for line in dict.fromkeys(lines):
        yield your_line(result.source, line)


def _copy(copy: Copy) -> str:
    if not copy.is_faithful:
        text = _("No copy is offered, as it did not behave like the original ({verdict}).")
        return html_of([Heading(text.format(verdict=program.verdict_text(copy.result)), "warned")])
    return str(macros("findings.html").copy(copy, submission.standing(copy, copy.name)))
