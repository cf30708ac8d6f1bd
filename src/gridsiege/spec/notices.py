"""What there is to say about the lines of an input, short of refusing it."""

from collections.abc import Iterable

from gridsiege.base.errors import locate
from gridsiege.base.language import _

_MOST_NOTICES = 8

Notice = tuple[int, str]
"""A line's number, and what there is to say of it."""


def sentences(notices: Iterable[Notice], name: str) -> list[str]:
    """The first few notices of one kind, and a count of the rest. `name` is the input's."""
    listed = list(notices)
    said = [locate(text, number, name) for number, text in listed[:_MOST_NOTICES]]
    if rest := listed[_MOST_NOTICES:]:
        text = _("the same for {count} more, up to line {last}")
        said.append(locate(text.format(count=len(rest), last=rest[-1][0]), None, name))
    return said
