"""Blocks as one page that needs nothing but itself."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from gridsiege.base import language
from gridsiege.base.language import _
from gridsiege.base.text import harmless
from gridsiege.replay.page import player_data
from gridsiege.reports.blocks import SIGNS, Block, entry

Section = tuple[str, Sequence[Block]]
"""A title, and what opens under it."""


def render(title: str, blocks: Sequence[Block], sections: Sequence[Section] = ()) -> str:
    templates = Environment(
        loader=PackageLoader("gridsiege.reports", "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    templates.filters.update(harmless=harmless, player_data=player_data, entry=entry)
    templates.globals.update(_=_, signs=SIGNS)
    return templates.get_template("page.html").render(
        title=title, blocks=blocks, sections=sections, language=language.current()
    )
