"""What the search for the faulty line found, as blocks."""

from collections.abc import Iterator
from textwrap import dedent

from gridsiege.base.language import _
from gridsiege.check.fix import Fix, Partial, Proposal, Repair
from gridsiege.reports.blocks import Block, Diff, Heading, Hidden, Paragraph


def blocks(repair: Repair) -> Iterator[Block]:
    if repair.fixes:
        first, *rivals = repair.fixes
        shown = [*_edits(first.proposal), Paragraph(_evidence(first))]
        for rival in rivals:
            text = _("Or this, which passed as well ({count:,} cases)")
            shown += Heading(text.format(count=rival.cases_passed)), *_edits(rival.proposal)
        yield Hidden(label_of(first), shown)
    elif partial := repair.partial:
        label = _("Partial fix: {lines}").format(lines=lines_in_words(partial.proposal.lines))
        yield Hidden(label, [*_edits(partial.proposal), *map(Paragraph, _limits_of(partial))])
    else:
        yield Paragraph(repair.refusal or _tried(repair))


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
    yield Diff("\n".join(lines))
    for line, sentence in proposal.sentences:
        place = f"{lines_in_words([line]).capitalize()}: " if len(proposal.lines) > 1 else ""
        yield Paragraph(place + sentence)


def _evidence(fix: Fix) -> str:
    sentences = [_("With this, it passed all {count:,} cases tried.")]
    if fix.was_sanitized:
        sentences.append(_("The sanitizers found nothing."))
    if fix.unjudged:
        sentences.append(_("On the largest inputs it ran too long to be judged."))
    sentences.append(_("That is evidence, not proof."))
    return " ".join(sentences).format(count=fix.cases_passed)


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


def _tried(repair: Repair) -> str:
    text = _("No fix was found among {single:,} single edits and {several:,} combinations.")
    text = text.format(single=repair.single_edits_tried, several=repair.combinations_tried)
    more = _("The search was not finished; --fix-budget gives it more time.")
    return text if repair.is_exhausted else f"{text} {more}"
