"""Read a program from a source file, a Markdown post, a chat's answer or a notebook."""

import codecs
import json
import re
import stat
from collections.abc import Iterator
from json.decoder import scanstring  # type: ignore[attr-defined]
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from pathlib import Path
from typing import Any, NamedTuple

from gridsiege.base.errors import InputError
from gridsiege.base.language import _
from gridsiege.base.text import decode
from gridsiege.programs.languages import REGISTRY, language_named
from gridsiege.programs.origin import Origin, Span
from gridsiege.programs.source import Source, language_of

DOCUMENTS = ".md", ".ipynb"
"""Files that may hold a program among other things."""

_MOST_MEGABYTES, _MOST_NOTEBOOK_MEGABYTES = 1, 20
"""A parsed source takes about 200 times its size. A notebook is mostly pictures and output."""

_FENCE = r"^[ \t>]*(?:`{3,}[^`\n]*|~{3,}[ \t]*[\w+]*[ \t]*)$"
# What is never closed runs to the end, so that no text is scanned twice.
_QUOTES = r"""'(?:\\.|[^\\'\n])*'?|"(?:\\.|[^\\"\n])*"?"""
_TRIPLE = r"{0}(?:\\(?:.|\Z)|[^\\])*?(?:{0}|\Z)"
_PYTHON_QUOTES = "|".join([_TRIPLE.format('"' * 3), _TRIPLE.format("'" * 3), _QUOTES, r"#[^\n]*"])
_C_QUOTES = "|".join(
    [
        r'R"(?P<end>[^\s()]{0,16})\(.*?(?:\)(?P=end)"|\Z)',
        _TRIPLE.format('"' * 3),
        _QUOTES,
        r"//(?:\\\n|[^\n])*|/\*.*?(?:\*/|\Z)",
        r"^[ \t]*#[ \t]*if(?:n?def)?\b(?:.*^[ \t]*#[ \t]*endif|.*)",
    ]
)
"""The strings and comments of Java, C and C++, and what the preprocessor may leave out. A parser
cannot be asked, as it guesses its way through prose and backticks."""

_Line = tuple[str, Span]
_UTF16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def most_bytes(path: Path) -> int:
    return (_MOST_NOTEBOOK_MEGABYTES if path.suffix.lower() == ".ipynb" else _MOST_MEGABYTES) << 20


def too_large(path: Path) -> str | None:
    """The reason why it is not read, if its size is that."""
    return _larger_than(most_bytes(path) >> 20) if path.stat().st_size > most_bytes(path) else None


def _larger_than(megabytes: int) -> str:
    return _("it is larger than {megabytes} MB, which no solution is").format(megabytes=megabytes)


def load(path: Path) -> Source:
    """Raises InputError or OSError. In a post, lines keep the numbers that they have there; in a
    notebook they count through the code cells."""
    if not stat.S_ISREG(path.stat().st_mode):  # reading a pipe would wait for ever
        raise InputError(_("this is not an ordinary file"))
    if reason := too_large(path):
        raise InputError(reason)
    data = path.read_bytes()
    text = decode(data).removeprefix("\ufeff")
    mark = "\ufeff" if data.startswith((codecs.BOM_UTF8, *_UTF16)) else ""
    text = mark + text
    encodings = "cp949", *_UTF16.values()
    encoding = next((one for one in encodings if text.encode(one, "replace") == data), "utf-8")
    pieces = re.compile(r"([^\r\n]*)(?:\r\n?|\n)").finditer(text + "\r\n", len(mark))
    lines = [(piece[1], piece.span(1)) for piece in pieces]
    language, suffix = language_of(path), path.suffix.lower()
    whole = lines
    if suffix == ".md":
        language, lines = _in_post(lines)
    elif suffix == ".ipynb":
        language, lines = "python", _in_notebook(text)
    elif language and (fence := _first_fence(_joined(lines), language)) is not None:
        language, lines = _in_chat(lines, fence, language)
    if language is None:
        raise InputError(_("no Java, C, C++ or Python program was found in it"))
    spans, is_notebook = tuple(span for _line, span in lines), suffix == ".ipynb"
    is_excerpt = lines is not whole and not is_notebook
    origin = Origin(data, encoding, text, spans, is_notebook, is_excerpt)
    return Source(path.name, language, _joined(lines), origin)


def _joined(lines: list[_Line]) -> str:
    return "\n".join(line for line, _span in lines)


class _Block(NamedTuple):
    """A code block of a Markdown text."""

    label: str
    is_fenced: bool
    lines: list[_Line]
    """With an empty one for each line above it, so that they keep their numbers."""


def _blocks(lines: list[_Line]) -> Iterator[_Block]:
    """From the last to the first, as first attempts come before the solution."""
    from markdown_it import MarkdownIt

    for block in reversed(MarkdownIt().parse(_joined(lines))):
        if block.type in ("fence", "code_block") and block.map:
            first = block.map[0] + (block.type == "fence")
            kept = [("", (end, end)) for _line, (_start, end) in lines[:first]]
            code = block.content.removesuffix("\n").split("\n")
            for line, (_text, (start, end)) in zip(code, lines[first:], strict=False):
                kept.append((line, (max(start, end - len(line)), end)))
            yield _Block(block.info, block.type == "fence", kept)


def _in_post(lines: list[_Line]) -> tuple[str | None, list[_Line]]:
    """The last code block that is a whole program."""
    for block in _blocks(lines):
        if language := language_if_whole(_joined(block.lines), block.label):
            return language, block.lines
    return None, []


def _first_fence(text: str, language: str) -> int | None:
    """The number of lines above it. What stands in a string or a comment is no fence."""
    if "```" in text or "~~~" in text:
        skipped = _PYTHON_QUOTES if language == "python" else _C_QUOTES
        for found in re.finditer(f"(?P<fence>{_FENCE})|{skipped}", text, re.M | re.S):
            if found["fence"]:
                return text.count("\n", 0, found.start())
    return None


def _in_chat(lines: list[_Line], fence: int, language: str) -> tuple[str, list[_Line]]:
    """The program in a source file that has a code fence, which no compiler takes."""
    blocks = [block for block in _blocks(lines) if block.is_fenced]
    # A copy that began inside the block has only the closing fence.
    if not lines[fence][0].strip("`~ \t"):
        blocks.append(_Block("", False, lines[:fence]))
    for block in blocks:
        if found := language_if_whole(_joined(block.lines), block.label or language):
            return found, block.lines
    # It may be unfinished. Then the compiler has more to say of the code than of the fence.
    candidates = [block.lines for block in blocks] or [lines]
    return language, max(candidates, key=lambda one: len(_joined(one).strip()))


def language_if_whole(code: str, label: str = "") -> str | None:
    """The language in which the code is a whole program, if there is one."""
    code = code.replace("\xa0", " ")
    found = (name for name in REGISTRY if language_named(name).is_whole_program(code, label))
    return next(found, None)


class _Placed(str):
    """A JSON string that knows where it was written."""

    span: Span


def _placed(text: str, start: int, strict: bool) -> tuple[_Placed, int]:
    value, end = scanstring(text, start, strict)
    placed = _Placed(value)
    placed.span = start, end - 1
    return placed, end


def _in_notebook(text: str) -> list[_Line]:
    decoder: Any = json.JSONDecoder()
    decoder.parse_string = _placed
    decoder.scan_once = py_make_scanner(decoder)
    try:
        cells = decoder.raw_decode(text, text.index("{"))[0]["cells"]
        sources = [cell["source"] for cell in cells if cell["cell_type"] == "code"]
        strings = [s for one in sources for s in (one if isinstance(one, list) else [one])]
        lines = [line for string in strings for line in _lines_of(text, string.span)]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        lines = []
    if not lines:
        raise InputError(_("this is not a notebook with code in it"))
    if sum(len(line) for line, _span in lines) > _MOST_MEGABYTES << 20:
        raise InputError(_larger_than(_MOST_MEGABYTES))
    return lines


def _lines_of(text: str, string: Span) -> Iterator[_Line]:
    for piece in re.compile(r"((?:\\[^nr]|[^\\])*)(?:\\r\\n|\\[nr]|$)").finditer(text, *string):
        if piece[0]:
            yield json.loads(f'"{piece[1]}"').encode(errors="replace").decode(), piece.span(1)
