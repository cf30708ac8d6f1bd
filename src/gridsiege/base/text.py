"""Text from bytes, and on its way to a person: shortened and made harmless."""

import re

from gridsiege.base.errors import InputError
from gridsiege.base.language import _

_CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"

USUAL_COLUMNS = 80
"""The width of a screen whose size is not known."""


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp949"], threshold=100).best()
    if match is None:
        raise InputError(_("this is not text in UTF-8, UTF-16 or CP949"))
    return str(match)


def shorten(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def harmless(text: str) -> str:
    """Escape codes and other control characters, spelled out."""
    text = text.replace("\r\n", "\n")
    return re.sub(_CONTROL, lambda match: match[0].encode("unicode_escape").decode(), text)


def one_line(text: str) -> str:
    return harmless(text).replace("\n", "\\n").replace("\t", " ")


def excerpt(text: str, lines: int = 14, width: int = 200) -> str:
    """The start and the end of a long text."""
    rows = text.rstrip().split("\n")
    if len(rows) > lines:
        rows = [*rows[: lines // 2], "...", *rows[-(lines // 2) :]]
    return "\n".join(row if len(row) <= width else row[:width] + "..." for row in rows)


def is_integer(word: str) -> bool:
    return word.removeprefix("-").isdecimal()


def fenced(text: str, language: str = "") -> str:
    """A Markdown code block, with a fence that nothing in the text can close."""
    fence = "`" * 3
    while fence in text:
        fence += "`"
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"
