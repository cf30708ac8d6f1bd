"""Rows and columns of a terrain whose every step must be given a ramp: `runway` and `ramps`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby, product
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.spec import Case, Frame, Mistake, Piece, Problem, Size, Tile
from gridsiege.spec.situation import events_in_steps

LOWEST = 1
MOST_DRAWN_WHOLE = 20
"""Of a larger terrain, a step of the replay shows only its line and the two beside it."""

PASSABLE = [Piece(N_("passable"), sign, colour="green") for sign in "=|"]
"""Along a row, and along a column."""
RAMP = Piece(N_("ramp"), "/", colour="yellow")


def lay_ramps(
    heights: Sequence[int], length: int, taken: Iterable[int] = ()
) -> tuple[set[int], int | None]:
    """The places under ramps, and the place after the first step that can have none. Only in a
    mistake are places `taken` from the start."""
    covered = set(taken)
    for place in range(1, len(heights)):
        before, after = heights[place - 1], heights[place]
        if before == after:
            continue
        start = place - length if before < after else place
        ramp = range(start, start + length)
        if abs(before - after) > 1 or ramp.start < 0 or ramp.stop > len(heights):
            return covered, place
        if any(heights[under] != min(before, after) or under in covered for under in ramp):
            return covered, place
        covered.update(ramp)
    return covered, None


def lines_of(case: Case) -> tuple[Sequence[int], ...]:
    """The rows, and then the columns."""
    return *case.heights, *zip(*case.heights, strict=True)


def terraces(rng: Random, side: int, length: int, highest: int) -> list[int]:
    """A line of level stretches, each about as long as one ramp or two."""
    heights: list[int] = []
    height = rng.randint(LOWEST, highest)
    stretches = 1, length - 1, length, length, length + 1, 2 * length - 1, 2 * length, side // 2
    while len(heights) < side:
        heights += [height] * rng.choice(stretches)
        step = rng.choice((-1, 1)) * (1 if rng.random() < 0.9 else 2)
        height += step if LOWEST <= height + step <= highest else -step
    return heights[:side][:: rng.choice((-1, 1))]


class Stretch(NamedTuple):
    """Level cells, and how much higher the ground is before and after them: 0 at an edge."""

    before: int
    cells: int
    after: int

    @property
    def ramps(self) -> int:
        return (self.before == 1) + (self.after == 1)

    @property
    def is_steep(self) -> bool:
        return max(self.before, self.after) > 1

    def spare(self, length: int) -> int:
        """The cells that its ramps leave over. Below 0, they do not fit."""
        return self.cells - self.ramps * length


@lru_cache(1024)
def stretches_of(line: Sequence[int]) -> list[Stretch]:
    levels = [(height, len(list(cells))) for height, cells in groupby(line)]
    heights = [line[0], *(height for height, _cells in levels), line[-1]]
    return [
        Stretch(heights[at] - height, cells, heights[at + 2] - height)
        for at, (height, cells) in enumerate(levels)
    ]


def fits(stretch: Stretch, length: int) -> bool:
    return not stretch.is_steep and stretch.spare(length) >= 0


def faults(stretch: Stretch, length: int) -> set[str]:
    """The situations that say in full why a stretch does not fit."""
    before, cells, after = stretch
    if stretch.is_steep:
        found = {"steep": True, "steep-up": before < 2, "steep-down": after < 2}
        return {id for id, holds in found.items() if holds and stretch.spare(length) >= 0}
    found = {
        "ramps-overlap": cells >= length,
        "sticks-out": not before or not after,
        "uneven-ground": cells < length and 0 not in (before, after),
        "no-room-up": after == 1,
        "no-room-down": before == 1,
        "one-cell-short": stretch.spare(length - 1) >= 0,
        "no-room": True,
    }
    return {id for id, holds in found.items() if holds}


def features(stretch: Stretch, length: int) -> set[str]:
    """The situations of a stretch of a passable line."""
    before, _cells, after = stretch
    just_fits = stretch.ramps and not stretch.spare(length)
    found = {
        "two-ramps-just-fit": just_fits and stretch.ramps == 2,
        "ramp-at-start": just_fits and not before,
        "ramp-at-end": just_fits and not after,
        "just-fits": just_fits,
        "valley": stretch.ramps == 2,
        "two-steps-up": before < 0 < after,
        "two-steps-down": after < 0 < before,
        "ramp-up": after == 1,
        "ramp-down": before == 1,
        "level-line": not before and not after,
    }
    return {id for id, holds in found.items() if holds}


def first_obstacle(line: Sequence[int], length: int) -> str | None:
    """Why the first step that can have no ramp has none, as a key of `OBSTACLES`."""
    if (stuck := lay_ramps(line, length)[1]) is None:
        return None
    if abs(line[stuck] - line[stuck - 1]) > 1:
        return "steep"
    start = stuck - length if line[stuck - 1] < line[stuck] else stuck
    if start < 0 or start + length > len(line):
        return "outside"
    return "uneven" if len(set(line[start : start + length])) > 1 else "overlap"


def line_events(line: Sequence[int], length: int) -> set[str]:
    stretches = stretches_of(line)
    if spoiling := [faults(one, length) for one in stretches if not fits(one, length)]:
        # A program that overlooks one kind of fault is wrong only on a line with no other kind.
        found = set.intersection(*spoiling)
        # One that overlooks uneven ground may also skip the steps on it, whatever their faults.
        return found | {"uneven-first"} if first_obstacle(line, length) == "uneven" else found
    return {id for one in stretches for id in features(one, length)}


@lru_cache(128)
def events(case: Case) -> list[set[str]]:
    """The situations of each of the `lines_of`."""
    found = [line_events(line, case.length) for line in lines_of(case)]
    covered = [lay_ramps(line, case.length)[0] for line in lines_of(case)]
    for number, happened in enumerate(found):
        if number >= case.side and any(
            number - case.side in covered[row] for row in covered[number]
        ):
            happened.add("ramps-cross")
        if happened & {"ramp-up", "ramp-down"}:
            happened.add("ramp-in-row" if number < case.side else "ramp-in-column")
    return found


event = events_in_steps(events)


TEXTS = {
    "ramps-overlap": N_("a row or column is ruled out just because two ramps would share a cell"),
    "sticks-out": N_(
        "a row or column is ruled out just because a ramp would stick out of the terrain"
    ),
    "uneven-ground": N_(
        "a row or column is ruled out just because a ramp would lie on uneven ground"
    ),
    "uneven-first": N_("a row or column first gets stuck where a ramp would lie on uneven ground"),
    "steep-up": N_("a row or column is ruled out just because it rises by 2 or more in one step"),
    "steep-down": N_("a row or column is ruled out just because it drops by 2 or more in one step"),
    "steep": N_("a row or column is ruled out just because neighbours differ by 2 or more"),
    "one-cell-short": N_("a row or column would be passable if ramps were one cell shorter"),
    "no-room-up": N_("a row or column is ruled out just for lack of room before a step up"),
    "no-room-down": N_("a row or column is ruled out just for lack of room after a step down"),
    "no-room": N_("a row or column is ruled out just for lack of room for a ramp"),
    "two-ramps-just-fit": N_("two ramps of a passable line fill a dip exactly"),
    "ramp-at-start": N_("a passable line has a ramp on its first cell"),
    "ramp-at-end": N_("a passable line has a ramp on its last cell"),
    "just-fits": N_("a level stretch of a passable line is exactly as long as its ramps"),
    "valley": N_("a passable line goes down and then up again"),
    "two-steps-up": N_("a passable line goes up twice running, seen from the left or the top"),
    "two-steps-down": N_("a passable line goes down twice running, seen from the left or the top"),
    "ramp-up": N_("a passable line goes up a step, seen from the left or the top"),
    "ramp-down": N_("a passable line goes down a step, seen from the left or the top"),
    "ramps-cross": N_("one cell gets a ramp both in its row and in its column"),
    "ramp-in-row": N_("a passable row needs a ramp"),
    "ramp-in-column": N_("a passable column needs a ramp"),
    "level-line": N_("a whole row or column is level"),
}
SITUATIONS = tuple(event(id, text) for id, text in TEXTS.items())

Rule = Callable[[Stretch, int], object]
"""Says something of a stretch, given the length of a ramp."""


def passable_by(rule: Rule, case: Case) -> int:
    """The lines whose every stretch keeps the rule."""
    return sum(all(rule(one, case.length) for one in stretches_of(line)) for line in lines_of(case))


def seeing(*views: Callable[[Stretch], Stretch]) -> list[Callable[[Case], int]]:
    """For each view, a solver that keeps the rules but sees every stretch through it."""

    def solve(view: Callable[[Stretch], Stretch], case: Case) -> int:
        return passable_by(lambda stretch, length: fits(view(stretch), length), case)

    return [partial(solve, view) for view in views]


def counting(rows: int, columns: int, case: Case) -> int:
    """Each row and each column counts this many times."""
    can_be = [lay_ramps(line, case.length)[1] is None for line in lines_of(case)]
    return rows * sum(can_be[: case.side]) + columns * sum(can_be[case.side :])


def one_cell_off(change: int, times: Callable[[Stretch], int], case: Case) -> int:
    """Each stretch seems longer by `change`, so many `times` over."""
    return passable_by(
        lambda one, x: fits(one._replace(cells=one.cells + change * times(one)), x), case
    )


PLACES: tuple[Callable[[Stretch], int], ...] = (
    lambda one: one.ramps,
    lambda one: one.before == 1,
    lambda one: one.after == 1,
    lambda one: not one.before,
    lambda one: not one.after,
    lambda one: one.before != 0,
    lambda one: one.before == -1,
)
"""Where cells are miscounted: at each ramp, at those down, at those up, at the start, at the end,
after any step, and after a step up."""

MISTAKES = (
    Mistake(
        "ramps-share-cells",
        N_("Two ramps share a cell"),
        N_(
            "In a dip, the ramp down and the ramp up may lie on the same cells. A dip must be as"
            " long as two ramps. Mark the cells under a ramp, or do not count them again."
        ),
        [
            *seeing(lambda one: one._replace(before=0) if one.ramps == 2 else one),
            *seeing(lambda one: one._replace(cells=one.cells + (one.ramps == 2))),
        ],
        "6 2 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 2 1 1 1 2 2 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 1 1 1 1 1 1",
    ),
    Mistake(
        "ramp-sticks-out",
        N_("A ramp may stick out of the terrain"),
        N_(
            "A line counts although a ramp at its end has too few cells. The whole ramp must be"
            " inside the terrain. Often the last step down is not checked after the loop."
        ),
        [
            partial(passable_by, lambda one, x: fits(one, x if one.after else 0)),
            partial(passable_by, lambda one, x: fits(one, x if one.before else 0)),
            partial(passable_by, lambda one, x: fits(one, x if one.before and one.after else 0)),
        ],
        [
            "6 3 / 2 2 2 2 2 1 / 2 2 2 2 2 1 / 2 2 2 2 2 1 / 2 2 2 2 2 1 / 2 2 2 2 2 1 / 2 2 2 2"
            " 2 1",
            "6 3 / 1 2 2 2 2 2 / 1 2 2 2 2 2 / 1 2 2 2 2 2 / 1 2 2 2 2 2 / 1 2 2 2 2 2 / 1 2 2 2"
            " 2 2",
        ],
    ),
    Mistake(
        "steep-step-allowed",
        N_("A step of 2 or more is allowed"),
        N_(
            "A line counts although two neighbours on it differ by 2 or more. A ramp is 1 high,"
            " so such a step rules the line out, whether it goes up or down."
        ),
        seeing(
            lambda one: Stretch(min(one.before, 1), one.cells, min(one.after, 1)),
            lambda one: one._replace(before=min(one.before, 1)),
            lambda one: one._replace(after=min(one.after, 1)),
        )
        + [partial(passable_by, lambda one, x: one.spare(x) >= 0)],
        [
            "6 2 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 1 1 1 3"
            " 1 1",
            "6 2 / 1 1 1 1 1 1 / 3 1 1 1 1 1 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 1 1 1 1"
            " 1 1",
        ],
    ),
    Mistake(
        "needs-a-spare-cell",
        N_("A ramp that just fits is refused"),
        N_(
            "Some ramps are refused unless a level cell is left over. Exactly a ramp's length is"
            " enough, at the edge too. Often a bound or a count of cells is off by one."
        ),
        [partial(one_cell_off, -1, where) for where in PLACES],
        [
            "6 2 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 1 1 1 2 1 1 / 1 1 1 1 1 1 / 1 1 1 1"
            " 1 1",
            "6 2 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 1 1 2 2"
            " 3 3",
        ],
    ),
    Mistake(
        "ramp-too-short",
        N_("A ramp gets by with a cell too few"),
        N_(
            "Some ramps are laid where the level ground is one cell too short. Each needs its"
            " whole length to itself. Often the higher cell is counted too, or the last cell is"
            " not checked."
        ),
        [partial(one_cell_off, 1, where) for where in PLACES],
        [
            "6 2 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 1 1 1 1 2 1 / 1 1 1 1"
            " 1 1",
            "6 2 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 1 2 1 1 1 1 / 1 3 1 1 1 1 / 1 2 1 1 1 1 / 1 2 1 1"
            " 1 1",
        ],
    ),
    Mistake(
        "one-direction",
        N_("Only rows or only columns are checked"),
        N_(
            "The lines of one direction are never looked at. Count the rows and the columns, each"
            " once. Often the indices are not swapped in the second pass."
        ),
        [partial(counting, *times) for times in ((1, 0), (2, 0), (0, 1), (0, 2))],
        "6 2 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 1 1 1 1 2 1 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 1 1 1 1 1 1",
    ),
)


OBSTACLES = {
    "steep": N_("not passable, as the marked step is higher than 1."),
    "outside": N_("not passable, as the marked step's ramp would stick out of the terrain."),
    "uneven": N_("not passable, as the marked step's ramp would lie on uneven ground."),
    "overlap": N_("not passable, as the marked step's ramp would overlap the one before."),
}


def verdict(line: Sequence[int], length: int) -> str:
    """Whether it is passable, and why."""
    if obstacle := first_obstacle(line, length):
        return _(OBSTACLES[obstacle])
    ramps = len(lay_ramps(line, length)[0]) // length
    return _("passable. Ramps needed: {count}.").format(count=ramps)


RULES = (
    N_(
        "A row or column is passable if, wherever two neighbours on it differ, they differ by 1"
        " and a ramp joins them."
    ),
    N_(
        "A ramp lies on the lower side of its step. Its cells must all be inside the terrain and"
        " equally high, and no cell may carry two ramps."
    ),
    N_("The answer is the number of passable rows and columns, each judged on its own."),
)


class Terrain(Problem):
    """What the twins share. Each has a square of `heights`, its `side`, and a ramp's `length`."""

    highest: int
    example = (
        "6 2 / 1 1 2 2 2 2 / 1 1 2 2 1 1 / 2 1 1 1 2 2 / 2 2 2 2 2 2 / 2 2 2 2 2 1 / 2 2 2 4 2 2"
    )
    traps = {
        "two-ramps-just-fit": "6 2" + " / 2 1 1 1 1 2" * 6,
        "two-ramps-overlap": "6 2" + " / 2 1 1 1 2 2" * 6,
        "ramps-touch-both-ends": "6 2" + " / 1 1 2 2 1 1" * 6,
        "a-ramp-sticks-out": "6 3" + " / 2 2 2 2 1 1" * 3 + " / 1 1 2 2 2 2" * 3,
        "stairs-down-and-up": "6 2" + " / 3 3 2 2 1 1" * 3 + " / 1 1 2 2 3 3" * 3,
    }
    situations = SITUATIONS
    score_label = N_("Passable lines")

    def solve(self, case: Case) -> int:
        return sum(lay_ramps(line, case.length)[1] is None for line in lines_of(case))

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Noise has no passable line. Here the lines of one direction, or of both, nearly are."""
        if case.side < 2 * case.length + 2 and rng.random() < 0.5:  # no dip could hold two ramps
            case = case.replace(length=2)
        rows = [terraces(rng, case.side, case.length, self.highest) for _row in range(case.side)]
        if rng.random() < (0.6 if size <= Size.SMALL else 0.1):
            # With one kind of row, few things happen at once, so a failure points at its cause.
            busiest = max(rows, key=lambda row: len(lay_ramps(row, case.length)[0]))
            rows = [rng.choice((rows[0], busiest))] * case.side
        elif rng.random() < 0.3:
            sums = [[down + across for across in rows[0]] for down in rows[1]]
            excess = min(map(min, sums)) - LOWEST
            rows = [[min(self.highest, height - excess) for height in row] for row in sums]
        return case.replace(heights=rows if rng.random() < 0.5 else list(zip(*rows, strict=True)))

    def steps(self, case: Case) -> Iterator[Frame]:
        total, side = 0, range(case.side)
        ground = {(row, column): Tile(case.heights[row][column]) for row in side for column in side}
        built = dict(ground)
        for number, heights in enumerate(lines_of(case)):
            is_column, index = divmod(number, case.side)
            covered, stuck = lay_ramps(heights, case.length)
            total += stuck is None
            band = side if case.side <= MOST_DRAWN_WHOLE else side[max(0, index - 1) : index + 2]
            shown = (side, band) if is_column else (band, side)
            tiles = {cell: ground[cell] for cell in product(*shown)}
            for place, height in enumerate(heights):
                cell = (place, index) if is_column else (index, place)
                if stuck is None:
                    tiles[cell] = Tile(
                        height, ground=RAMP if place in covered else PASSABLE[is_column]
                    )
                else:
                    tiles[cell] = Tile(height, mark="hit" if stuck - place in (0, 1) else "reach")
            name = _("Column {index}:") if is_column else _("Row {index}:")
            yield Frame(
                f"{name.format(index=index)} {verdict(heights, case.length)}",
                tiles,
                shown,
                score=total,
                marks={"hit": N_("no ramp fits"), "reach": N_("not passable")},
                situations=sorted(events(case)[number]),
            )
            if stuck is None:
                built |= {cell: tile for cell, tile in tiles.items() if tile.ground}
        rows = counting(1, 0, case)
        caption = _("Passable rows: {rows}. Columns: {columns}. In all: {total}.")
        caption = caption.format(rows=rows, columns=total - rows, total=total)
        yield Frame(caption, built, (case.side, case.side), score=total)
