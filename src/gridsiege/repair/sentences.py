"""Say in words what a diff shows. The words come from the diff alone, so the two always agree."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from gridsiege.base.language import _
from gridsiege.base.text import shorten
from gridsiege.programs.source import Source, ancestors

_TOKEN = re.compile(r"\w+|[-+*/%<>=!^]=|&&|\|\||\+\+|--|<<|>>|//|\S")
_COMMENT = re.compile(r"(^\s*(# |//)|  # |(?<=[;{}])\s*//).*", re.MULTILINE)
_CONNECTIVES = "&&", "||", "and", "or"
_LONGEST_QUOTED, _LONGEST_EXPRESSION = 60, 40
"""Characters. Anything longer is easier to read in the diff itself."""


class Hunk(NamedTuple):
    """Lines in a row that go, and those that come in their place. Either may be none."""

    line: int
    """The number of the first that goes, or else of the line below those that come."""
    old: list[str]
    new: list[str]


def hunks_between(old: Sequence[str], new: Sequence[str]) -> list[Hunk]:
    opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [
        Hunk(start + 1, list(old[start:end]), list(new[new_start:new_end]))
        for tag, start, end, new_start, new_end in opcodes
        if tag != "equal"
    ]


def sentences_for(source: Source, hunks: Sequence[Hunk]) -> list[tuple[int, str]]:
    """One for each thing that is done, with its line."""
    pieces = [piece for hunk in hunks for piece in _line_by_line(hunk)]
    arrivals = [one for one in pieces if _words(one.new) and not _words(one.old)]
    said = []
    for hunk in (one for one in pieces if _words(one.old)):
        if arrival := _arrival_of(hunk, arrivals):
            arrivals.remove(arrival)
            text = _("Move “{old}” to just {place}.")
            sentence = text.format(old=_opening(hunk.old), place=_place(source, arrival))
        else:
            sentence = _alteration(source, hunk)
        said.append((hunk.line, sentence))
    for hunk in arrivals:
        text = _("Add “{new}” just {place}.")
        said.append((hunk.line, text.format(new=_opening(hunk.new), place=_place(source, hunk))))
    return sorted(said)


def _line_by_line(hunk: Hunk) -> Iterator[Hunk]:
    """Lines that are each altered a little are told one by one. Reordered ones stay together."""
    old, new = ([line.strip() for line in lines] for lines in (hunk.old, hunk.new))
    if len(old) == len(new) and not set(old) & set(new):
        for offset, (before, after) in enumerate(zip(hunk.old, hunk.new, strict=True)):
            yield Hunk(hunk.line + offset, [before], [after])
    else:
        yield hunk


def _arrival_of(hunk: Hunk, arrivals: Sequence[Hunk]) -> Hunk | None:
    """Where lines that go come back."""
    same = (one for one in arrivals if _words(one.new) == _words(hunk.old))
    return None if _words(hunk.new) else next(same, None)


def _place(source: Source, hunk: Hunk) -> str:
    """Names the line below, unless a block ends there and the line above says more."""
    below, above = (source.line(number) for number in (hunk.line, hunk.line - 1))
    lines = source.text.split("\n")
    next_line = "".join(lines[hunk.line - 1 : hunk.line])
    is_beside = _margin(next_line) == _margin(next(filter(str.strip, hunk.new)))
    if hunk.line == 1 or (is_beside and re.search(r"\w", below)) or (below and not above):
        return _("above line {number}").format(number=hunk.line)
    return _("below line {number}").format(number=hunk.line - 1)


def _alteration(source: Source, hunk: Hunk) -> str:
    old, new = _words(hunk.old), _words(hunk.new)
    if not new:
        return _("Remove “{old}”.").format(old=_opening(hunk.old))
    if old == new:
        return _indenting(hunk)
    if len(hunk.old) == 2 and new == _words(hunk.old[::-1]):
        return _("Swap “{old}” and “{new}”.").format(
            old=_quoted(hunk.old[0]), new=_quoted(hunk.old[1])
        )
    before, after = "\n".join(hunk.old), "\n".join(hunk.new)
    start, end = _differing_tokens(before, after)
    added = _TOKEN.findall(after[start : len(after) - len(before) + end])
    if not before[start:end].strip() and {added[0], added[-1]} & {*_CONNECTIVES}:
        check = after[start : len(after) - len(before) + end].strip()
        check = check.removeprefix(added[0]) if added[0] in _CONNECTIVES else check
        check = check if added[0] in _CONNECTIVES else check.removesuffix(added[-1])
        return _("Also check “{new}”.").format(new=_quoted(check))
    if renaming := _renaming(old, new):
        return renaming
    start, end = _with_its_expression(source, hunk, start, end)
    gone, come = before[start:end], after[start : len(after) - len(before) + end]
    if not come.strip():
        return _("Remove “{old}”.").format(old=_quoted(gone))
    if not gone.strip():
        return _("Add “{new}”.").format(new=_quoted(come))
    return _("Write “{new}” in place of “{old}”.").format(old=_quoted(gone), new=_quoted(come))


def _indenting(hunk: Hunk) -> str:
    old, new = (sum(map(_margin, lines)) for lines in (hunk.old, hunk.new))
    if new == old:
        return _("Change the spacing of “{old}”.").format(old=_opening(hunk.old))
    if new > old:
        return _("Indent “{old}”, so that it is inside the block above.").format(
            old=_opening(hunk.old)
        )
    return _("Indent “{old}” less, so that it comes after the block above.").format(
        old=_opening(hunk.old)
    )


def _renaming(old: list[str], new: list[str]) -> str:
    """For two names that trade places, or one that is replaced several times; otherwise empty."""
    pairs = [pair for pair in zip(old, new, strict=False) if pair[0] != pair[1]]
    if len(old) != len(new) or len(pairs) < 2:
        return ""
    gone, come = pairs[0]
    if set(pairs) == {(gone, come), (come, gone)}:
        return _("Swap “{old}” and “{new}”.").format(old=gone, new=come)
    if len(set(pairs)) == 1:
        text = _("Write “{new}” in place of “{old}”, in {count} places.")
        return text.format(old=gone, new=come, count=len(pairs))
    return ""


def _differing_tokens(before: str, after: str) -> tuple[int, int]:
    """The stretch of `before` outside which the two texts are the same, in whole tokens."""
    start, end, growth = 0, len(before), len(after) - len(before)
    old, new = ([one.span() for one in _TOKEN.finditer(text)] for text in (before, after))
    for one, other in zip(old, new, strict=False):
        if before[: one[1]] != after[: other[1]]:
            break
        start = one[1]
    for one, other in zip(reversed(old), reversed(new), strict=False):
        if min(one[0], other[0]) < start or before[one[0] :] != after[other[0] :]:
            break
        end = one[0]
    while (
        start < min(end, end + growth) and before[start] == after[start] and before[start].isspace()
    ):
        start += 1
    while start < min(end, end + growth) and before[end - 1] == after[end + growth - 1] == " ":
        end -= 1
    return start, end


def _with_its_expression(source: Source, hunk: Hunk, start: int, end: int) -> tuple[int, int]:
    """Widen a stretch of a hunk to a whole expression, since a line may hold a token many times."""
    above = source.text.split("\n")[: hunk.line - 1]
    offset, text = sum(len(line.encode()) + 1 for line in above), "\n".join(hunk.old)
    first, last = (offset + len(text[:place].encode()) for place in (start, end))
    if first == last and text[:start].strip():  # what is added belongs to the token before it
        last = offset + len(text[:start].rstrip().encode())
        first = last - 1
    node = source.tree.root_node.descendant_for_byte_range(first, last)
    for one in (node, *ancestors(node)) if node else ():
        if one.start_byte < offset or one.end_byte > offset + len(text.encode()):
            break
        left, right = (len(source.data[offset:place].decode()) for place in one.byte_range)
        if right - left > max(_LONGEST_EXPRESSION, end - start):
            break
        start, end = min(start, left), max(end, right)
        if one.child_count and not one.type.endswith("argument_list"):
            break
    return start, end


def _words(lines: Sequence[str]) -> list[str]:
    return _TOKEN.findall("\n".join(lines))


def _margin(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())


def _opening(lines: Sequence[str]) -> str:
    """The first of some lines stands for them all."""
    code = _without_comments("\n".join(lines))
    first, _line_end, rest = code.partition("\n")
    return _quoted(first + " ..." * bool(rest))


def _quoted(text: str) -> str:
    return shorten(" ".join(_without_comments(text).split()), _LONGEST_QUOTED)


def _without_comments(text: str) -> str:
    """Unless there is nothing else."""
    return _COMMENT.sub("", text).strip() or text.strip()
