"""Blocks as HTML: one page that needs nothing but itself, and the templates that draw blocks."""

from collections.abc import Sequence
from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from gridsiege.base import language
from gridsiege.base.language import _
from gridsiege.base.text import excerpt, harmless
from gridsiege.replay.page import player_data
from gridsiege.reports.blocks import SIGNS, Block, entry

Section = tuple[str, Sequence[Block]]
"""A title, and what opens under it."""

_MOST_COPIED_CHARACTERS = 2_000_000
"""A class's page holds an input for each program, and must stay small enough to open."""


def render(title: str, blocks: Sequence[Block], sections: Sequence[Section] = ()) -> str:
    page = templates().get_template("page.html")
    return page.render(title=title, blocks=blocks, sections=sections)


@cache
def templates(*other_packages: str) -> Environment:
    """The files in our `assets` folder and in those of the other packages. They escape all text."""
    packages = "gridsiege.reports", *other_packages
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package, "assets") for package in packages]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.filters.update(
        harmless=harmless, excerpt=excerpt, player_data=player_data, entry=entry
    )
    environment.globals.update(
        _=_, signs=SIGNS, language=language.current, most_copied=_MOST_COPIED_CHARACTERS
    )
    return environment
