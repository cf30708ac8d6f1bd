"""One step of a story as text, made to fit the terminal."""

from collections.abc import Collection, Iterator
from itertools import chain, pairwise, zip_longest

from rich.text import Text

from gridsiege.base.language import _
from gridsiege.base.styled import in_columns, joined, wrap
from gridsiege.base.text import one_line
from gridsiege.replay import characters
from gridsiege.replay.intake import pieces_of
from gridsiege.replay.layout import Layout, layouts
from gridsiege.replay.legend import entries
from gridsiege.spec.frames import Frame, Tile
from gridsiege.spec.search import Cell
from gridsiege.spec.story import Story

_GAP = "    "
_LEAST_PANEL = 36
"""A caption under a narrow board still gets this many columns."""
_LEAST_ROWS = 3
"""Enough to show a cell with its neighbours."""
_MOST_ROWS = 52
"""Where the height is not known, as in a pipe."""


def draw(
    story: Story,
    index: int,
    columns: int,
    rows: int | None = None,
    shift: Cell = (0, 0),
    hint: str = "",
) -> Text:
    """Draw one step, with its frames side by side.

    Where it does not fit, this is the part where things happen, moved by `shift` cells, and
    `hint` says how to see the rest.
    """
    frames, whole = story.steps[index], layouts(story)[index]
    room = (columns - len(_GAP) * (len(frames) - 1)) // len(frames)
    margin, all_rows = characters.margin(whole.rows), len(whole.rows.numbers)
    spacing, count = _spacing(story, index, len(whole.columns.numbers), room - margin)
    panel = max(margin + count * spacing.width, min(_LEAST_PANEL, room))
    room = panel if len(frames) > 1 else columns

    names = story.side_names
    headings = [_heading(story, *side, room) for side in zip(names, frames, strict=True)]
    captions = [wrap(frame.caption, room) for frame in frames]
    texts = [list(_text(frame, whole, room)) for frame in frames]
    banner = _banner(story, index, columns, ">" if spacing.is_tight else "> <")
    all_lines = max(map(len, texts))
    height, length = min(all_rows, _MOST_ROWS), all_lines
    if rows:
        rows -= max(map(len, headings)) + max(map(len, captions)) + len(banner) + bool(margin)
        if all_rows + all_lines > rows:
            # A part of a board keeps its height, and so its place, whatever the caption's length.
            longest = max((one.caption for step in story.steps for one in step), key=len)
            rows -= max(0, len(wrap(longest, room)) - max(map(len, captions)))
        height, length = _shares(rows, all_rows, all_lines, count < len(whole.columns.numbers))
    focuses = [cell for cell in story.focuses[: index + 1] if cell]
    view = Layout(
        whole.rows.following((row for row, _column in focuses), height, shift[0]),
        whole.columns.following((column for _row, column in focuses), count, shift[1]),
    )
    first = max(0, min(shift[0], all_lines - length))

    parting = story.parting_cells(index)
    boards = [characters.board(frame, whole, view, spacing, parting) for frame in frames]
    sides = zip(
        headings, boards, (one[first : first + length] for one in texts), captions, strict=True
    )
    lines = [
        _side_by_side(parts, panel)
        for parts in zip_longest(*(chain(*side) for side in sides), fillvalue=Text())
    ]
    parts = (
        (_("{shown} of {all} rows"), height, all_rows),
        (_("{shown} of {all} columns"), count, len(whole.columns.numbers)),
        (_("{shown} of {all} lines"), length, all_lines),
    )
    if cut := [part.format(shown=shown, all=of) for part, shown, of in parts if shown < of]:
        note = _("In view: {parts}.").format(parts=", ".join(cut))
        lines.append(Text(f"{note} {hint}".rstrip(), "dim"))
    return joined([*lines, *banner])


def _side_by_side(parts: tuple[Text, ...], panel: int) -> Text:
    line = joined((Text.assemble(part, " " * (panel - part.cell_len)) for part in parts), _GAP)
    line.rstrip()
    return line


def _spacing(story: Story, index: int, columns: int, room: int) -> tuple[characters.Spacing, int]:
    """A spacing, the same in all steps if possible, and how many columns of the board then fit."""
    tiles = {tile for frame in story.steps[index] for tile in frame.tiles.values()}
    choices = *characters.spacings(story.tiles), *characters.spacings(frozenset(tiles))
    spacing = next((one for one in choices if columns * one.width <= room), choices[1])
    return spacing, min(columns, max(room // spacing.width, 1))


def _shares(room: int, rows: int, lines: int, is_cut: bool) -> tuple[int, int]:
    """How many of a board's rows and of the lines of text to show. Saying so takes a line."""
    room -= is_cut or rows + lines > room
    shown = min(rows, max(room - lines, room // 2, _LEAST_ROWS))
    return shown, min(lines, max(room - shown, 1))


def _heading(story: Story, name: str, frame: Frame, room: int) -> list[Text]:
    score = (
        "" if frame.score is None else f"{one_line(story.score_label) or _('Score')}: {frame.score}"
    )
    return wrap(" | ".join(filter(None, (name, score))), room, "bold")


def _text(frame: Frame, layout: Layout, room: int) -> Iterator[Text]:
    """The lines under a board, which include any links that it cannot show."""
    if frame.links and characters.strokes_of(frame, layout) is None:
        pairs = (pair for path in frame.links for pair in pairwise(path))
        links = " ".join("-".join(_name(frame, cell) for cell in pair) for pair in pairs)
        yield from wrap(_("Links: {links}").format(links=links), room)
    for line in frame.lines:
        yield from wrap(line, room) or [Text()]


def _name(frame: Frame, cell: Cell) -> str:
    return str(frame.tiles.get(cell, Tile()).text) or "({},{})".format(*cell)


def _banner(story: Story, index: int, columns: int, signs: str) -> list[Text]:
    if not story.parting or story.parting.step != index:
        return []
    sentence = _("They part here, at the cells marked {signs}. {sentence}")
    sentence = sentence.format(signs=signs, sentence=story.parting.sentence)
    return [Text(), *wrap(sentence, columns, "bold red")]


def legend(story: Story, steps: Collection[int], columns: int) -> list[Text]:
    """What each sign in these steps stands for."""
    named = entries(story, steps)
    signs = {name: dict.fromkeys(filter(None, map(_sign, named[name]))) for name in named}
    return in_columns((" ".join([*signs[n], n]) for n in named if signs[n]), columns, "dim")


def _sign(tile: Tile) -> str:
    if tile.mark:
        return characters.MARK_SIGNS[tile.mark]
    return tile.ground.sign[:1] if tile.ground else pieces_of(tile)[0].sign.strip()
