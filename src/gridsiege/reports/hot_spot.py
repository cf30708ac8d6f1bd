"""The part of a report that says where a program's time goes."""

from collections.abc import Iterator

from gridsiege.base.language import _
from gridsiege.check.result import Result
from gridsiege.reports.blocks import Block, Heading, Paragraph
from gridsiege.reports.source import your_line


def blocks(result: Result) -> Iterator[Block]:
    if (spot := result.hot_spot) and result.source:
        yield Heading(_("Where its time goes"))
        yield Paragraph(spot.sentence)
        yield your_line(result.source, spot.line)
