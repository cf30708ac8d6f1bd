"""Blocks as Markdown, for the note on one program and for the docs."""

import html
import re
from collections.abc import Iterable, Sequence

from gridsiege.base.text import USUAL_COLUMNS, fenced, harmless, one_line
from gridsiege.reports import blocks
from gridsiege.reports.blocks import Block, Entry, entry
from gridsiege.reports.terminal import picture


def render(document: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, map(_block, document))) + "\n"


def _block(block: Block) -> str:
    match block:
        case blocks.Heading():
            return ("## " if block.tone else "### ") + _escaped(block.text)
        case blocks.Paragraph() | blocks.CommandTip():
            return _escaped(block.text)
        case blocks.Items():
            return "\n".join(
                ("1. " if block.numbered else "- ") + _escaped(item) for item in block.items
            )
        case blocks.Listing():
            label = f"**{_escaped(block.label_for_terminal)}**\n\n" if block.label else ""
            return label + _fenced(block.text)
        case blocks.Diff():
            return _fenced(block.text, "diff")
        case blocks.Hidden():
            label = html.escape(one_line(block.label))
            return f"<details><summary>{label}</summary>\n\n{render(block.blocks)}\n</details>"
        case blocks.Table():
            return "\n".join(map(_row, (block.headers, ["---"] * len(block.headers), *block.rows)))
        case blocks.Picture():
            return _fenced(picture(block, USUAL_COLUMNS).plain) if block.steps else ""
    raise TypeError(f"{type(block).__name__} has no form in Markdown")


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|#&~$@]", r"\\\g<0>", one_line(text))


def _row(cells: Sequence[str | Entry]) -> str:
    return "| " + " | ".join(_escaped(entry(cell).text) for cell in cells) + " |"


def _fenced(text: str, language: str = "text") -> str:
    return fenced(harmless(text), language)
