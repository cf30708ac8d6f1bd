"""What the views of all checks share: their form, and blocks drawn as HTML."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from jinja2 import Template

from gridsiege.base.errors import InputError, describe_fault, reason_for
from gridsiege.reports.blocks import Block, Hidden, Paragraph
from gridsiege.reports.page import templates
from gridsiege.reports.program import fault_text
from gridsiege.web.jobs import Findings

PACKAGE = "gridsiege.web"


class View(NamedTuple):
    """How a check stands, as the page shows it."""

    parts: Mapping[str, str]
    """HTML, by the name of its place. The page empties and hides a place that is not named."""
    facts: Mapping[str, object]
    """What the page's script acts on."""


def template_named(name: str) -> Template:
    return templates(PACKAGE).get_template(name)


def macros(template: str) -> Any:
    """A template's macros, as functions that give HTML."""
    return template_named(template).module


def html_of(blocks: Iterable[Block]) -> str:
    return str(macros("blocks.html").show(list(blocks))).strip()


def unfolded(blocks: Iterable[Block]) -> Iterator[Block]:
    """For a place that the reader has already chosen to uncover."""
    for block in blocks:
        yield from block.blocks if isinstance(block, Hidden) else [block]


def sentence_for(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, OSError):
        return reason_for(error)
    return fault_text(describe_fault(error))


def notices(findings: Findings) -> list[Block]:
    return list(map(Paragraph, findings.notices))
