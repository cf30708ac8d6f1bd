"""One line of someone's source, as a block."""

from gridsiege.base.language import _
from gridsiege.base.text import excerpt
from gridsiege.programs.source import Source
from gridsiege.reports.blocks import Listing


def your_line(source: Source, number: int) -> Listing:
    return Listing(_("Your line {line}").format(line=number), excerpt(source.line(number)))
