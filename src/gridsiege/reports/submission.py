"""What came of making the copy to submit, as blocks."""

from gridsiege.base.language import _
from gridsiege.check.result import Copy
from gridsiege.reports.blocks import Block, Heading, Items, Paragraph


def standing(copy: Copy, path: str) -> list[Block]:
    """Whether the copy, which lies at the path, is ready, and what was changed in it."""
    changes = [Items(copy.changes)] if copy.changes else []
    return [*_readiness(copy, path), *changes]


def _readiness(copy: Copy, path: str) -> list[Block]:
    result = copy.result
    if result.refused:
        text = _("{path} is written, but needs more changes by hand")
        return [Heading(text.format(path=path), "warned"), Items(result.refused)]
    if result.failure:
        text = _("{path} is written, but holds no fix: it fails as the original does")
        return [Heading(text.format(path=path), "bad")]
    if "slow" in result.warnings:
        text = _("{path} is written, but is too slow, and may exceed the judge's time limit")
        return [Heading(text.format(path=path), "warned")]
    text = _("It was built under the judge's rules, and was right on all {count:,} cases tried.")
    return [
        Heading(_("Ready to submit: {path}").format(path=path), "good"),
        Paragraph(text.format(count=result.cases_run)),
    ]
