"""The part of a report that says where a program's time goes."""

from collections.abc import Iterator

from gridsiege.base.language import _
from gridsiege.base.text import excerpt
from gridsiege.check.result import Result
from gridsiege.reports.blocks import Block, Heading, Listing, Paragraph


def blocks(result: Result) -> Iterator[Block]:
    if (spot := result.hot_spot) and result.source:
        yield Heading(_("Where its time goes"))
        yield Paragraph(spot.sentence)
        label = _("Your line {line}").format(line=spot.line)
        yield Listing(label, excerpt(result.source.line(spot.line)))
