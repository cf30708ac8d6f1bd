"""Drop the needless parts of a rewritten program: all without which it still passes."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from gridsiege.programs.source import Source
from gridsiege.repair.model.differences import edits_towards, renamed, renamings
from gridsiege.repair.model.statements import words_of

_Part = TypeVar("_Part")


def trimmed(original: Source, rewritten: Source, passes: Callable[[Source], bool]) -> Source:
    """The original with as few of the changes as we can find, given that all together pass.

    Layout and comments go without a test. A renaming needs one, as `max` for `min` looks like one.
    """
    passes = cache(passes)
    old_names = renamings(original, rewritten)

    def with_new_names(kept: Sequence[str]) -> Source:
        return renamed(rewritten, {new: old for new, old in old_names.items() if new not in kept})

    target = with_new_names(fewest(list(old_names), lambda kept: passes(with_new_names(kept))))
    edits = edits_towards(original, target)
    if words_of(original.rewritten(edits)) != words_of(target):
        return target  # the grammar has misread one of the two, as macros can make it do
    is_parsed = not (original.tree.root_node.has_error or target.tree.root_node.has_error)

    def suffices(version: Source) -> bool:
        is_broken = is_parsed and version.tree.root_node.has_error
        return version != original and not is_broken and passes(version)

    return original.rewritten(fewest(edits, lambda kept: suffices(original.rewritten(kept))))


def fewest(parts: list[_Part], suffice: Callable[[Sequence[_Part]], bool]) -> list[_Part]:
    """Leave out ever shorter runs of parts, for as long as the rest suffice."""
    length = len(parts)
    while length and parts:
        count_before = len(parts)
        # From the end, as a use comes after its declaration. Two that only work together, such
        # as a pair of braces, may stand anywhere, so runs of two overlap.
        for end in range(len(parts), 0, -length if length > 2 else -1):
            rest = parts[: max(0, end - length)] + parts[end:]
            if end <= len(parts) and suffice(rest):
                parts = rest
        if length > 1 or len(parts) == count_before:
            length = 2 if length == 3 else length // 2
    alone = ([part] for part in parts if len(parts) > 2 and suffice([part]))
    return next(alone, parts)
