"""One small thing that a person might do to a program."""

from collections.abc import Iterable
from dataclasses import dataclass

from gridsiege.programs.source import Edit


@dataclass(frozen=True, eq=False)
class Change:
    """One small alteration of a program, as edits to its text."""

    edits: tuple[Edit, ...]
    """One with an empty span adds whole statements."""
    cost: float
    """How unlikely it is that a person needs this: from 1 for `<=` in place of `<`, to about 6."""
    tidying: tuple[Edit, ...] = ()
    """Further edits that do not alter what it does, such as an #include."""
    declares: bool = False
    """It adds a variable, which the rest of the block must see."""
    purpose: str = ""
    """A sentence on what it achieves, where the diff alone would not show that."""

    def deletes_all_of(self, other: "Change") -> bool:
        """It only takes away, and takes all the text that the other alters."""
        (start, end), replacement = self.edits[0]
        is_deletion = len(self.edits) == 1 and replacement in ("", "pass", "{}")
        return is_deletion and all(start <= a <= b <= end for (a, b), _new in other.edits)

    def clashes(self, other: "Change") -> bool:
        return any(
            one.overlaps(another) or one == another for one in self.edits for another in other.edits
        )


def edits_of(changes: Iterable[Change]) -> list[Edit]:
    return list(dict.fromkeys(edit for change in changes for edit in change.edits + change.tidying))
