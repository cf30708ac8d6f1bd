"""Which rows and columns a step is drawn in, and which of them fit a view."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from gridsiege.spec.search import Cell
from gridsiege.spec.story import Story

_MOST_BLANK = 200
"""Tiles that lie further apart are drawn without the empty rows or columns between them."""


class Axis(NamedTuple):
    """The rows, or the columns, in which a step is drawn."""

    numbers: Sequence[int]
    """In the order drawn: those of the board, and any beside it that hold a tile."""
    on_board: Collection[int]

    def following(self, focuses: Iterable[int], count: int, shift: int = 0) -> "Axis":
        """At most `count` of the numbers, `shift` places after a view that has followed the
        `focuses`. That view moves only when one of them lies outside it."""
        places, start = {number: place for place, number in enumerate(self.numbers)}, None
        last_start = max(0, len(places) - count)
        for place in (places[focus] for focus in focuses if focus in places):
            if start is None or not start <= place < start + count:
                start = max(0, min(place - count // 2, last_start))
        start = max(0, min((start or 0) + shift, last_start))
        return self._replace(numbers=self.numbers[start : start + count])


class Layout(NamedTuple):
    """The rows and the columns in which a step is drawn."""

    rows: Axis
    columns: Axis


@lru_cache(maxsize=1)
def layouts(story: Story) -> list[Layout]:
    """A layout for each step. Steps of one size share theirs, so that the board stands still."""
    steps = story.steps
    used: defaultdict[object, set[Cell]] = defaultdict(set)
    for step in steps:
        for frame in step:
            used[step[0].size].update(frame.tiles, *frame.arrows, *frame.links)
    shared = {
        size: Layout(*(_axis(size and size[n], {cell[n] for cell in used[size]}) for n in (0, 1)))
        for size in {step[0].size for step in steps}
    }
    nothing = Layout(Axis((), ()), Axis((), ()))
    return [shared[step[0].size] if step[0].size or step[0].tiles else nothing for step in steps]


def _axis(side: int | Sequence[int] | None, used: set[int]) -> Axis:
    if side is None:
        is_close = used and max(used) - min(used) < _MOST_BLANK
        return Axis(range(min(used), max(used) + 1) if is_close else sorted(used), ())
    given = range(side) if isinstance(side, int) else side
    is_falling = len(given) > 1 and given[0] > given[-1]
    return Axis(sorted(used.union(given), reverse=is_falling), frozenset(given))
