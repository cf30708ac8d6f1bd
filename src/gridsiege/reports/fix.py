"""What the search for the faulty line found, as blocks."""

from collections.abc import Iterator
from textwrap import dedent

from gridsiege.base.language import _
from gridsiege.check.fix import Fix, Lead, Partial, Proposal, Repair
from gridsiege.check.slowness import Timing
from gridsiege.reports.blocks import Block, CommandTip, Diff, Heading, Hidden, Paragraph


def blocks(repair: Repair) -> Iterator[Block]:
    yield from changes(repair)
    yield from suspect(repair)


def changes(repair: Repair) -> Iterator[Block]:
    """The fixes, or the partial one, or what was tried in vain."""
    if repair.fixes:
        first, *rivals = repair.fixes
        shown = [*_edits(first.proposal), Paragraph(_evidence(first))]
        shown += [Paragraph(_still_slow(first.slowness))] if first.slowness else []
        for rival in rivals:
            text = _("Or this, which passed as well ({count:,} cases)")
            shown += Heading(text.format(count=rival.cases_passed)), *_edits(rival.proposal)
        yield Hidden(label_of(first), shown)
    elif partial := repair.partial:
        label = _("Partial fix: {lines}").format(lines=lines_in_words(partial.proposal.lines))
        yield Hidden(label, [*_edits(partial.proposal), *map(Paragraph, _limits_of(partial))])
    elif not repair.lead:
        yield from [Paragraph(repair.refusal)] if repair.refusal else _tried(repair)


def suspect(repair: Repair) -> Iterator[Block]:
    """The lines of an edit that helps, where there is no fix to show."""
    if (lead := repair.lead) and not repair.fixes:
        label = _("Suspect: {lines}").format(lines=lines_in_words(lead.lines))
        yield Hidden(label, list(map(Paragraph, _reasons_for(lead))))


def label_of(fix: Fix) -> str:
    text = _("The model's fix: {lines}") if fix.by == "model" else _("Fix: {lines}")
    return text.format(lines=lines_in_words(fix.proposal.lines))


def lines_in_words(lines: list[int]) -> str:
    return ", ".join(_("line {number}").format(number=line) for line in lines)


def _edits(proposal: Proposal) -> Iterator[Block]:
    texts = dedent("\n".join(row.text.expandtabs(4) for row in proposal.rows)).split("\n")
    width = max(len(str(row.number or "")) for row in proposal.rows)
    lines = []
    for row, text in zip(proposal.rows, texts, strict=True):
        is_gap = row.sign == " " and not row.number
        lines.append("  ..." if is_gap else f"{row.sign} {row.number or '':>{width}} | {text}")
    yield Diff("\n".join(lines), copied=proposal.program)
    for line, sentence in proposal.sentences:
        place = f"{lines_in_words([line]).capitalize()}: " if len(proposal.lines) > 1 else ""
        yield Paragraph(place + sentence)


def _evidence(fix: Fix) -> str:
    sentences = [_("With this, it passed all {count:,} cases tried.")]
    if fix.was_sanitized:
        sentences.append(_("The sanitizers found nothing."))
    if fix.unjudged and not fix.slowness:
        sentences.append(_("On the largest inputs it ran too long to be judged."))
    sentences.append(_("That is evidence, not proof."))
    return " ".join(sentences).format(count=fix.cases_passed)


def _still_slow(timing: Timing) -> str:
    if timing.trial.run.breach:
        text = _(
            "But the fixed program is too slow: it had not finished a large input after"
            " {seconds:.1f} s, and the limit is {limit:g} s."
        )
    else:
        text = _(
            "But the fixed program is too slow: it took {seconds:.1f} s on a large input, and the"
            " limit is {limit:g} s."
        )
    advice = _("Make the change and check it again, to see where the time goes.")
    return f"{text.format(seconds=timing.trial.seconds, limit=timing.limits.limit)} {advice}"


def _reasons_for(lead: Lead) -> Iterator[str]:
    if lead.failures is None:
        text = _("An edit to {lines} makes it right on all {count:,} cases tried, so look there.")
    else:
        text = _("An edit to {lines} repairs {count} of {failures} failing inputs, so look there.")
    text = text.format(
        lines=lines_in_words(lead.lines), count=lead.cases_passed, failures=lead.failures
    )
    yield text + " " + _("The edit is not shown, as it is not one that a person would write.")
    if lead.dangling_else:
        yield _(
            "The “else” on line {number} is lined up with the outer “if”, but without braces it"
            " belongs to the inner one."
        ).format(number=lead.dangling_else)


def _limits_of(partial: Partial) -> Iterator[str]:
    text = _(
        "This is no whole fix. It repairs {repaired} of {failures} failing inputs, and breaks none"
        " of {kept} that passed."
    )
    yield text.format(repaired=partial.repaired, failures=partial.failures, kept=partial.kept)
    if partial.strays_at is not None:
        place = f" ({lines_in_words([partial.strays_at])})" if partial.strays_at else ""
        yield _("But the sanitizers still find undefined behaviour{place}.").format(place=place)
    for mistake in partial.rest:
        text = _("What is left is explained by a known mistake: {mistake}.")
        yield f"{text.format(mistake=mistake.label)} {_(mistake.advice)}"


def _tried(repair: Repair) -> Iterator[Block]:
    text = _("No fix was found among {single:,} single edits and {several:,} combinations.")
    yield Paragraph(
        text.format(single=repair.single_edits_tried, several=repair.combinations_tried)
    )
    if not repair.is_exhausted:
        yield CommandTip(_("The search was not finished; --fix-budget gives it more time."))
