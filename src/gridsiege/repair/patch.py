"""A unified diff of the user's own bytes, whatever their encoding and line ends."""

import difflib
import re
from collections.abc import Sequence
from io import BytesIO
from itertools import accumulate

from gridsiege.check.fix import Proposal
from gridsiege.programs.source import Edit, Source
from gridsiege.repair.change import Change, edits_of
from gridsiege.repair.sentences import Hunk, hunks_between, sentences_for


def proposal_of(source: Source, changes: Sequence[Change]) -> Proposal:
    told = [edit for change in changes for edit in change.edits]
    return _proposal(source, edits_of(changes), sentences_for(source, _hunks(source, told)))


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
    return Proposal(sentences, _changed_lines(source, edits), patch, diff)


def _patch(source: Source, edits: Sequence[Edit], context: int, encoding: str = "utf-8") -> bytes:
    """Lines end at \\n alone, as they do for `patch` and `git apply`."""
    assert source.origin
    old, new = (BytesIO(data).readlines() for data in (source.origin.data, source.saved(edits)))
    name = source.name.encode(encoding, "replace") + b"\t"  # the tab allows spaces in it
    lines = difflib.diff_bytes(difflib.unified_diff, old, new, name, name, n=context)
    ending = b"\n\\ No newline at end of file\n"
    return b"".join(line if line.endswith(b"\n") else line + ending for line in lines)


def _changed_lines(source: Source, edits: Sequence[Edit]) -> list[tuple[str, int, str]]:
    old, new = source.text.split("\n"), source.rewritten(edits).text.split("\n")
    rows = []
    matcher = difflib.SequenceMatcher(None, old, new, autojunk=False)
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            added = enumerate(new[new_start:new_end], old_start + 1)
            rows += [("-", number + 1, old[number]) for number in range(old_start, old_end)]
            rows += [("+", number, line) for number, line in added]
    return rows
