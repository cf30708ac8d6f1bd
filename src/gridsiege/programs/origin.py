"""The user's own file, and the place in it of each line of the program."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass

Span = tuple[int, int]


@dataclass(frozen=True)
class Origin:
    """A file's bytes and text, from which it can be written again with some lines changed."""

    data: bytes
    encoding: str
    """The codec between `data` and `text`."""
    text: str
    """The whole file, with its own line ends and its BOM, if it has one."""
    lines: tuple[Span, ...]
    """For each line of the program, its characters in `text`, without the line end."""
    is_notebook: bool = False
    """The lines stand in JSON strings."""
    is_excerpt: bool = False
    """The program is one code block, with prose or a fence around it."""

    @property
    def is_plain_utf8(self) -> bool:
        return self.text.removeprefix("\ufeff").encode() == self.data

    def with_lines(self, changes: Iterable[tuple[int, int, str]]) -> bytes:
        """The file with each range of lines, from a first to a last number, replaced."""
        text = self.text
        line_end = next(iter(re.findall(r"\r\n?|\n", text)), "\n")
        for first, last, new in sorted(changes, reverse=True):
            start, end = self.lines[first - 1][0], self.lines[last - 1][1]
            if self.is_notebook:
                new = json.dumps(new, ensure_ascii=False)[1:-1]
            else:  # a post's code may be indented or quoted
                margin = re.split("[\r\n\ufeff]", text[:start])[-1]
                new = new.replace("\n", line_end + margin)
            text = text[:start] + new + text[end:]
        return text.encode(self.encoding)
