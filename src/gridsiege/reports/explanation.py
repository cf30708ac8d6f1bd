"""Why a program fails, as blocks: its mistakes and situation, a picture and a passing input."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher

from gridsiege.base.language import _
from gridsiege.base.text import excerpt
from gridsiege.check.carry_over import AFTER_ANOTHER_CASE
from gridsiege.check.corpus import Question
from gridsiege.check.diagnose import Diagnosis
from gridsiege.check.finding import WEAKER_CLAIMS, Finding
from gridsiege.check.result import Result
from gridsiege.check.trial import Trial
from gridsiege.check.wording import situation_sentence
from gridsiege.replay.reasons import reason, step_with
from gridsiege.reports.blocks import Block, Diff, Heading, Items, Listing, Paragraph, Picture
from gridsiege.spec.derived import on_one_line

_MOST_CHARACTERS_TO_DRAW = 600
"""The board of a longer input would flood a terminal. A page still plays it."""
_LONGEST_ANSWER = 400
_MOST_LINES = 16
"""A passing input that is longer is shown only by the lines that differ."""


def blocks(result: Result, failure: Trial) -> Iterator[Block]:
    yield from _diagnosis(result.diagnosis) if result.diagnosis else ()
    if result.situation:
        yield from _situation(result.situation, failure)
    else:
        yield from _observations(result)
    yield from _illustration(result, failure)
    if result.nearest:
        yield from _nearest(
            (result.explained or failure).question, result.nearest, result.has_checker
        )
    if result.situation:
        yield from _observations(result)


def _observations(result: Result) -> Iterator[Block]:
    if result.observations:
        none_fits = result.sought_a_cause and not result.situation
        title = _("No known mistake fits. What was observed:")
        yield Heading(title if none_fits else _("What was observed:"))
        yield Items(result.observations)


def _diagnosis(diagnosis: Diagnosis) -> Iterator[Block]:
    first, *others = diagnosis.explanations
    for mistake in first.mistakes:
        yield Heading(_("Cause: {mistake}").format(mistake=mistake.label))
        yield Paragraph(_(mistake.advice))
    for other in others:
        labels = " + ".join(mistake.label for mistake in other.mistakes)
        yield Heading(_("Or, fitting just as well: {mistakes}").format(mistakes=labels))
        yield Items([_(one.advice) for one in other.mistakes if one not in first.mistakes])
    text = _(
        "Evidence: the rules with this mistake match your answers on {matched} of {boards}"
        " cases, {wrong} of them wrong."
    )
    yield Paragraph(
        text.format(matched=diagnosis.matched, boards=diagnosis.boards, wrong=diagnosis.wrong)
    )


def _situation(finding: Finding, failure: Trial) -> Iterator[Block]:
    yield Heading(situation_sentence(finding))
    having, lacking = finding.counts
    if finding.claim in WEAKER_CLAIMS:
        text = _(
            "It failed on {failed:,} of {tried:,} inputs with this situation, and on"
            " {others_failed:,} of {others:,} without it."
        )
    else:
        text = _(
            "That happened on {failed:,} of {tried:,} inputs with this situation, and on none of"
            " {others:,} without it."
        )
    sentences = [
        text.format(
            failed=finding.claimed,
            tried=having.tried,
            others_failed=lacking.failed,
            others=lacking.tried,
        )
    ]
    if finding.situation is AFTER_ANOTHER_CASE:
        sentences.append(_("Look for something that is not reset between cases."))
    elif finding.claim not in ("only", "more-often"):
        sentences.append(_("It also fails in other ways, so there may be more than one mistake."))
    yield Paragraph(" ".join(sentences))
    if (example := finding.example).question is not failure.question:
        yield Paragraph(_("The input above lacks this situation."))
        yield Listing(_("A failing input that has it"), example.question.text)
        yield Listing(_("Expected output"), example.question.expected)
        yield Listing(_("Actual output"), excerpt(example.run.output) or _("(nothing)"))


def _illustration(result: Result, failure: Trial) -> Iterator[Block]:
    problem, diagnosis = result.problem, result.diagnosis
    if diagnosis and problem.replayer:
        story = problem.replayer.both_games(failure.cases, diagnosis.explanations[0].variants)
        text = _("The mistaken side below is our model of the mistake, not a trace of your code.")
        yield from (Paragraph(text), Picture(story, [story.parting.step] if story.parting else []))
        return
    failure = result.explained or failure
    question = (failure.wrong_parts or failure.question.singles)[0]
    if not (failure.is_failure and (told := reason(problem, question.cases[0]))):
        return
    step = step_with(told, result.situation.situation.id) if result.situation else None
    if step is not None and len(question.text) <= _MOST_CHARACTERS_TO_DRAW:
        yield Heading(_("Where that happens in the input above, by the rules"))
        # An event is a change, so the step before it is shown too, unless that looks the same.
        (before,), (now,) = told.steps[max(0, step - 1)], told.steps[step]
        looks_the_same = before._replace(caption=now.caption, situations=now.situations) == now
        yield Picture(replace(told, opening=step), [step] if looks_the_same else [step - 1, step])
    elif question.is_light and not problem.planner:
        last = len(told.steps) - 1
        yield Heading(_("Why this is the answer"))
        yield Picture(replace(told, opening=last), [last])
    else:
        yield Picture(replace(told, opening=step or 0), [])


def _nearest(failing: Question, passing: Question, has_checker: bool) -> Iterator[Block]:
    yield Heading(_("The nearest input that it passes"))
    answer = on_one_line(passing.expected)
    if failing.parts:
        yield Listing("", passing.text)
        text = _("That is the last case alone. There it prints {answer}, which is right.")
    else:
        lines = _marked_lines(failing.text.splitlines(), passing.text.splitlines())
        yield Diff("\n".join(lines), copied=passing.text)
        text = _("With this change it prints {answer}, which is right.")
    if has_checker or len(answer) > _LONGEST_ANSWER or not answer:
        text = _("With this change its output is right.")
    yield Paragraph(text.format(answer=answer))


def _marked_lines(old: list[str], new: list[str]) -> Iterator[str]:
    """A diff of two inputs, with brackets around the values that differ."""
    for tag, start, stop, new_start, new_stop in SequenceMatcher(
        None, old, new, False
    ).get_opcodes():
        before, after = old[start:stop], new[new_start:new_stop]
        if tag == "equal":
            is_short = len(old) <= _MOST_LINES or len(before) <= 3
            shown = before if is_short else [before[0], "...", before[-1]]
            yield from (f"  {line}" for line in shown)
            continue
        if len(before) == len(after):
            before, after = [*map(_bracketed, before, after)], [*map(_bracketed, after, before)]
        yield from (*(f"- {line}" for line in before), *(f"+ {line}" for line in after))


def _bracketed(line: str, other: str) -> str:
    """A line of one word is a string, whose characters are its values."""
    gap = " " if " " in line + other else ""
    values, others = (line.split(), other.split()) if gap else (list(line), list(other))
    if len(values) != len(others):
        return line
    return gap.join(a if a == b else f"[{a}]" for a, b in zip(values, others, strict=True))
