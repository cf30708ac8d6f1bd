"""A unified diff of the user's own bytes, whatever their encoding and line ends."""

import difflib
import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import accumulate

from gridsiege.check.fix import Proposal, Row
from gridsiege.programs.source import Edit, Source
from gridsiege.repair.change import Change, edits_of
from gridsiege.repair.sentences import Hunk, hunks_between, sentences_for


def proposal_of(source: Source, changes: Sequence[Change]) -> Proposal:
    told = [edit for change in changes for edit in change.edits]
    sentences = sentences_for(source, _hunks(source, told))
    for change in (one for one in changes if one.purpose):
        own_line = source.line_of(change.edits[0].span[0])
        line, sentence = nearest = min(sentences, key=lambda one: abs(one[0] - own_line))
        sentences[sentences.index(nearest)] = line, f"{change.purpose} {sentence}"
    return _proposal(source, edits_of(changes), sentences)


def proposal_between(source: Source, new_text: str) -> Proposal:
    """What turns a source into another whole text. It has no rows if the two are the same."""
    edits = edits_between(source, new_text)
    return _proposal(source, edits, sentences_for(source, _hunks(source, edits)))


def edits_between(source: Source, new_text: str) -> list[Edit]:
    """One for each run of lines that differ; `source.saved` makes the new file from them.

    Line ends do not count, and a character that the file's encoding lacks becomes a question mark.
    """
    assert source.origin
    encoding = source.origin.encoding
    new_text = new_text.removeprefix("\ufeff").encode(encoding, "replace").decode(encoding)
    old, new = (re.split(r"\r\n?|\n", text.rstrip("\r\n")) for text in (source.text, new_text))
    starts = [0, *accumulate(len(line.encode()) + 1 for line in old)]
    edits = []
    for hunk in hunks_between(old, new):
        start, end = starts[hunk.line - 1], starts[hunk.line - 1 + len(hunk.old)]
        if hunk.old and hunk.new:
            edits.append(Edit((start, end - 1), "\n".join(hunk.new)))
        elif start:  # it takes the line end before it, since the last line may have none
            edits.append(Edit((start - 1, end - 1), "".join("\n" + line for line in hunk.new)))
        else:
            edits.append(Edit((start, end), "".join(line + "\n" for line in hunk.new)))
    return edits


def _hunks(source: Source, edits: Sequence[Edit]) -> list[Hunk]:
    return hunks_between(source.text.split("\n"), source.rewritten(edits).text.split("\n"))


def _proposal(source: Source, edits: Sequence[Edit], sentences: list[tuple[int, str]]) -> Proposal:
    assert source.origin
    encoding = source.origin.encoding
    patch = _patch(source, edits, context=3)
    # JSON holds no CP949, so it goes without the lines around, whose comments would not match.
    if encoding == "cp949" and not patch.isascii():
        diff = _patch(source, edits, 0, encoding).decode(encoding)
    else:
        diff = patch.decode(errors="replace")
    program = source.rewritten(edits).text
    rows = _rows(source, hunks_between(source.text.split("\n"), program.split("\n")))
    return Proposal(sentences, list(rows), patch, diff, program.strip("\n") + "\n")


def _patch(source: Source, edits: Sequence[Edit], context: int, encoding: str = "utf-8") -> bytes:
    """Lines end at \\n alone, as they do for `patch` and `git apply`."""
    assert source.origin
    old, new = (BytesIO(data).readlines() for data in (source.origin.data, source.saved(edits)))
    name = source.name.encode(encoding, "replace") + b"\t"  # the tab allows spaces in it
    lines = difflib.diff_bytes(difflib.unified_diff, old, new, name, name, n=context)
    ending = b"\n\\ No newline at end of file\n"
    return b"".join(line if line.endswith(b"\n") else line + ending for line in lines)


def _rows(source: Source, hunks: Sequence[Hunk]) -> Iterator[Row]:
    """Each hunk, with the nearest line on either side that is not blank."""
    lines = source.text.split("\n")
    gone = {hunk.line + offset for hunk in hunks for offset in range(len(hunk.old))}
    written = [number for number, line in enumerate(lines, 1) if line.strip()]
    placed: list[tuple[float, Row]] = []
    context = set()
    for hunk in hunks:
        end = hunk.line + len(hunk.old)
        context.update([number for number in written if number < hunk.line][-1:])
        context.update([number for number in written if number >= end][:1])
        placed += ((n, Row("-", n, line)) for n, line in enumerate(hunk.old, hunk.line))
        for number, line in enumerate(hunk.new, hunk.line):
            placed.append((end - 0.5, Row("+", number if number < end else None, line)))
    placed += ((number, Row(" ", number, lines[number - 1])) for number in context - gone)
    placed.sort(key=lambda one: one[0])
    last = placed[0][0] if placed else 0
    for place, row in placed:
        if any(last < number < place for number in written):
            yield Row(" ", None, "")
        yield row
        last = place
