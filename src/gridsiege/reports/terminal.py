"""Blocks as styled text for a terminal. What may be copied is never wrapped or padded."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from string import ascii_letters

from rich.text import Text

from gridsiege.base.language import _
from gridsiege.base.styled import aligned, in_columns, joined, wrap
from gridsiege.base.text import USUAL_COLUMNS, harmless, one_line
from gridsiege.replay import terminal as boards
from gridsiege.reports import blocks
from gridsiege.reports.blocks import Block, Entry, entry

_STYLES = {"": "", "good": "green", "warned": "yellow", "bad": "red"}
_LONG_NAME = 28
"""A longer name would take a third of the usual screen from all other rows."""
_GAP = 2
_PROBLEM_LETTERS = [letter for letter in ascii_letters.swapcase() if letter not in "OoXx"]
"""O and X stand for results."""

_Rows = Sequence[Sequence[Text]]


def render(document: Iterable[Block], columns: int | None) -> Text:
    """With no `columns`, as in a pipe, a paragraph or a table's row stays one line."""
    parts: list[Text] = []
    for block in document:
        if shown := joined(_lines(block, columns)):
            is_subheading = isinstance(block, blocks.Heading) and not block.tone
            parts += shown, Text("\n" if is_subheading else "\n\n")
    return joined(parts[:-1], "")


def _lines(block: Block, columns: int | None) -> Iterator[Text]:
    match block:
        case blocks.Heading():
            yield from _label(block.text, columns, _STYLES[block.tone])
        case blocks.Paragraph() | blocks.CommandTip():
            yield from _wrapped(Text(one_line(block.text)), columns)
        case blocks.Items():
            for number, item in enumerate(block.items, 1):
                bullet = f"{number}. " if block.numbered else "- "
                yield from _wrapped(Text(one_line(item)), columns, bullet)
        case blocks.Listing():
            yield from _label(block.label_for_terminal, columns)
            yield Text(harmless(block.text).rstrip())
        case blocks.Diff():
            yield from (Text(harmless(line), _STYLES[tone]) for tone, line in block.lines)
        case blocks.Hidden():
            yield render([blocks.Heading(block.label), *block.blocks], columns)
        case blocks.Table():
            yield from _table(_cells(block.headers, block.rows), columns)
        case blocks.Scoreboard():
            yield from _scoreboard(block, columns or USUAL_COLUMNS)
        case blocks.Picture():
            yield picture(block, columns or USUAL_COLUMNS)


def picture(block: blocks.Picture, columns: int) -> Text:
    """The story's notes, the chosen steps, and what the signs in them mean."""
    steps = [boards.draw(block.story, index, columns) for index in block.steps]
    notes = [joined(wrap(one_line(note), columns)) for note in block.story.notes if steps]
    legend = joined(boards.legend(block.story, block.steps, columns))
    return joined(filter(None, [*notes, *steps, legend]), "\n\n")


def _label(label: str, columns: int | None, colour: str = "") -> Iterator[Text]:
    return _wrapped(Text(one_line(label), f"bold {colour}"), columns)


def _wrapped(text: Text, columns: int | None, bullet: str = "") -> Iterator[Text]:
    """Later lines are indented as far as the bullet reaches."""
    lines = wrap(text, columns - len(bullet)) if columns else filter(None, [text])
    for number, line in enumerate(lines):
        yield Text.assemble(" " * len(bullet) if number else bullet, line)


def _cells(headers: Sequence[str], rows: Iterable[Sequence[str | Entry]]) -> _Rows:
    return [
        [Text(one_line(header), "bold") for header in headers],
        *([Text(one_line(c.text), _STYLES[c.tone]) for c in map(entry, row)] for row in rows),
    ]


def _table(rows: _Rows, columns: int | None) -> Iterator[Text]:
    """Where it is too wide, long names go above their rows, and the last cells below them."""
    shown = rows
    if columns and not _fits(rows, columns):
        shown = _without_long_names(rows)
        while len(shown[0]) > 1 and not _fits(shown, columns):
            shown = [row[:-1] for row in shown]
    for row, kept, line in zip(rows, shown, aligned(shown, _GAP), strict=True):
        yield from filter(None, [line] if kept[0] is row[0] else [row[0], line])
        for cell in row[len(kept) :]:
            yield from _wrapped(cell, columns, "    ")


def _without_long_names(rows: _Rows) -> _Rows:
    """Empty the first cells that are long, unless most are."""
    if 2 * sum(row[0].cell_len > _LONG_NAME for row in rows) >= len(rows):
        return rows
    return [[name if name.cell_len <= _LONG_NAME else Text(), *rest] for name, *rest in rows]


def _fits(rows: _Rows, columns: int) -> bool:
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    return sum(widths) + _GAP * (len(widths) - 1) <= columns


def _scoreboard(board: blocks.Scoreboard, columns: int) -> Iterator[Text]:
    """Where the problems' names do not fit above their columns, letters stand for them."""
    results = [
        [person, score, *(Entry(blocks.SIGNS[r.tone][0], r.tone) if r else "." for r in results)]
        for person, score, results in board.standings
    ]
    headers, keys = [_("Name"), _("Score")], list[str]()
    rows = _cells([*headers, *board.problems], results)
    if not _fits(_without_long_names(rows), columns):
        letters = dict(zip(board.problems, cycle(_PROBLEM_LETTERS)))
        keys = [f"{letter}={one_line(name)}" for name, letter in letters.items()]
        lettered = _cells([*headers, *(letters[name] for name in board.problems)], results)
        rows = _in_groups(lettered, 1)
        if not _fits(_without_long_names(rows), columns):
            rows = _in_groups(lettered, 5)
    signs = [f"{sign} {_(meaning)}" for _tone, sign, meaning in board.signs]
    if any(None in one.results for one in board.standings):
        signs.append(". " + _("nothing handed in"))
    yield from (*_table(rows, columns), Text())
    yield from (*in_columns(keys, columns, "dim"), *in_columns(signs, columns, "dim"))


def _in_groups(rows: _Rows, size: int) -> _Rows:
    """Put each row's results in one cell, with a space after every `size` of them."""

    def grouped(signs: Sequence[Text]) -> Text:
        return joined((joined(signs[n : n + size], "") for n in range(0, len(signs), size)), " ")

    return [[name, score, grouped(signs)] for name, score, *signs in rows]
