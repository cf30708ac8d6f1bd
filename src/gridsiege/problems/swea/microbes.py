"""SWEA 2382: colonies of microbes wander in a square, merge, and lose half at its poisoned edge."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial, reduce
from itertools import zip_longest
from random import Random
from typing import Any, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import moved
from gridsiege.spec import (
    SWEA,
    Case,
    Frame,
    Index,
    Int,
    Line,
    Mistake,
    Piece,
    Problem,
    Records,
    Situation,
    Size,
    Tile,
)  # fmt: skip
from gridsiege.spec.frames import Mark
from gridsiege.spec.situation import events_in

UP, DOWN, LEFT, RIGHT = 1, 2, 3, 4
STEP = {UP: (-1, 0), DOWN: (1, 0), LEFT: (0, -1), RIGHT: (0, 1)}
OPPOSITE = {UP: DOWN, DOWN: UP, LEFT: RIGHT, RIGHT: LEFT}

LINES_SHOWN = 4
POISON = Piece(N_("poison"), ":", colour="red")
COLONY = {
    way: Piece(N_("colony"), sign, shape, "green")
    for way, sign, shape in zip(STEP, "^v<>", ("up", "down", "left", "right"), strict=True)
}

Cell = tuple[int, int]
Colony = tuple[int, int]
"""The number of its microbes, and its direction."""
Colonies = dict[Cell, Colony]


class Hour(NamedTuple):
    """The colonies at its end, and what happened to them in it."""

    colonies: Colonies
    meetings: dict[Cell, list[Colony]]
    poisoned: dict[Cell, Colony]
    """Those that stepped on the edge, as they were before."""


def on_poison(colony: Colony) -> Colony:
    count, direction = colony
    return count // 2, OPPOSITE[direction]


def merged(met: list[Colony]) -> Colony:
    return sum(count for count, _direction in met), max(met)[1]


def at_first(case: Case) -> Colonies:
    return {(one.row, one.column): (one.microbes, one.direction) for one in case.colonies}


def hours(
    case: Case,
    poison: Callable[[Colony], Colony] = on_poison,
    merge: Callable[[list[Colony]], Colony] = merged,
    order: Callable[[Colonies], Colonies] = lambda colonies: colonies,
) -> Iterator[Hour]:
    """The arguments are for mistakes. By the rules, the order of moving changes nothing."""
    edge, colonies = (0, case.side - 1), at_first(case)
    for _hour in range(case.hours):
        hour = Hour({}, {}, {})
        for (row, column), colony in order(colonies).items():
            down, right = STEP[colony[1]]
            cell = row, column = row + down, column + right
            if row in edge or column in edge:
                # Only one cell leads to a cell of the edge, so nobody meets here.
                hour.poisoned[cell] = colony
                if (rest := poison(colony))[0]:
                    hour.colonies[cell] = rest
            elif cell in hour.colonies:
                hour.meetings.setdefault(cell, [hour.colonies[cell]]).append(colony)
            else:
                hour.colonies[cell] = colony
        # Merge only now: the largest of three may be smaller than the other two together.
        for cell, met in hour.meetings.items():
            hour.colonies[cell] = merge(met)
        yield hour
        colonies = hour.colonies


def total(colonies: Colonies) -> int:
    return sum(count for count, _direction in colonies.values())


@lru_cache(128)
def outcome(case: Case) -> tuple[int, int | None]:
    """The microbes that are left, and the first hour in which two equal colonies meet."""
    for number, hour in enumerate(hours(case), 1):
        if any(len(dict(met)) < len(met) for met in hour.meetings.values()):
            return 0, number
    return total(hour.colonies), None


def events(before: Colonies, hour: Hour, side: int) -> Iterator[str]:
    """The situations that happen in one hour."""
    for met in hour.meetings.values():
        yield "colonies-meet"
        yield from ["three-meet"] * (len(met) > 2)
    yield from ["two-meetings"] * (len(hour.meetings) > 1)
    for cell, (count, _direction) in hour.poisoned.items():
        yield "far-edge" if side - 1 in cell else "near-edge"
        yield from ["odd-halved"] * (count % 2)
        yield from ["dies-out"] * (count == 1)
    for (row, column), (_count, direction) in before.items():
        down, right = STEP[direction]
        if ahead := before.get((row + down, column + right)):
            yield "cell-just-left"
            yield from ["swap-places"] * (ahead[1] == OPPOSITE[direction])


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    found, before = set[str](), at_first(case)
    for hour in hours(case):
        found.update(events(before, hour, case.side))
        before = hour.colonies
    return found


event = events_in(all_events)


def last_hour_counts(case: Case) -> bool:
    *_earlier, last = hours(case)
    return bool(last.poisoned)


def left_with(case: Case, **changed_rules: Any) -> int:
    *_earlier, last = hours(case, **changed_rules)
    return total(last.colonies)


def in_direction_of(place: int, met: list[Colony]) -> Colony:
    return merged(met)[0], met[place][1]


def direction_counts(case: Case) -> bool:
    """Whether the answer changes if the first or the last to arrive leads a merged colony."""
    answers = (left_with(case, merge=partial(in_direction_of, place)) for place in (0, -1))
    return "colonies-meet" in all_events(case) and any(one != outcome(case)[0] for one in answers)


SITUATIONS = (
    event("three-meet", N_("three or more colonies meet in one cell")),
    event("swap-places", N_("two colonies swap places without meeting")),
    event("cell-just-left", N_("a colony enters a cell that another leaves in the same hour")),
    event("two-meetings", N_("colonies meet in two different cells in the same hour")),
    Situation(
        "direction-counts",
        N_("the direction that colonies take after a merge changes the answer"),
        direction_counts,
    ),
    event("colonies-meet", N_("colonies meet and merge")),
    event("dies-out", N_("a colony of one microbe dies on the edge")),
    event("odd-halved", N_("a colony of an odd size is halved")),
    event("near-edge", N_("a colony steps on the top or left edge")),
    event("far-edge", N_("a colony steps on the bottom or right edge")),
    Situation("last-hour", N_("a colony steps on the edge in the last hour"), last_hour_counts),
)


def row_by_row(colonies: Colonies) -> Colonies:
    return dict(sorted(colonies.items()))


def in_each_order(merge: Callable[[list[Colony]], Colony]) -> list[Callable[[Case], int]]:
    """Programs move the colonies in the order of the input, or scan the board for them."""
    return [partial(left_with, merge=merge), partial(left_with, merge=merge, order=row_by_row)]


def in_pairs(met: list[Colony], newcomer_wins_a_tie: bool = False) -> Colony:
    def merge(there: Colony, newcomer: Colony) -> Colony:
        is_larger = newcomer[0] + newcomer_wins_a_tie > there[0]
        return there[0] + newcomer[0], (newcomer if is_larger else there)[1]

    return reduce(merge, met)


MISTAKES = (
    Mistake(
        "merges-in-pairs",
        N_("Merging two at a time"),
        N_(
            "Each colony that arrives is compared with the sum of those before it, so two small"
            " ones together outweigh the largest. Keep the largest single size apart from the sum,"
            " or merge only after all have moved."
        ),
        in_each_order(in_pairs) + in_each_order(partial(in_pairs, newcomer_wins_a_tie=True)),
        "6 3 5 / 1 2 4 2 / 2 1 5 4 / 3 2 6 1 / 1 1 1 1 / 1 3 1 1",
    ),
    Mistake(
        "merge-ignores-size",
        N_("Wrong direction after a merge"),
        N_(
            "Merged colonies go on in the direction of the first or the last to arrive. Take the"
            " direction of the largest."
        ),
        in_each_order(partial(in_direction_of, 0)) + in_each_order(partial(in_direction_of, -1)),
        [
            "6 4 5 / 2 1 2 1 / 1 2 1 1 / 4 1 2 1 / 3 1 1 1 / 1 1 1 1",
            "5 3 5 / 1 1 1 1 / 1 3 1 1 / 2 1 1 1 / 1 2 4 1 / 3 2 1 1",
        ],
    ),
    Mistake(
        "halves-rounding-up",
        N_("Halving rounds up"),
        N_("An odd colony keeps the larger half on the edge. Divide by 2 and drop the remainder."),
        partial(left_with, poison=lambda colony: on_poison((colony[0] + 1, colony[1]))),
        "5 1 5 / 1 1 1 1 / 1 2 1 1 / 2 1 1 1 / 3 1 1 1 / 1 3 1 1",
    ),
    Mistake(
        "wrong-hour-count",
        N_("One hour too many or too few"),
        N_("The colonies do not move exactly M times. Check where the loop over hours ends."),
        [
            lambda case: left_with(case.replace(hours=case.hours + 1)),
            lambda case: [total(at_first(case)), *(total(one.colonies) for one in hours(case))][-2],
        ],
        "5 1 5 / 1 1 1 1 / 1 2 1 1 / 2 1 1 1 / 3 1 1 1 / 1 3 1 1",
    ),
)


def changes_in(hour: Hour) -> list[str]:
    """What befell the colonies, as lines under the board. Each kind of change gets its turn."""
    ways = dict(zip(STEP, (_("up"), _("down"), _("left"), _("right")), strict=True))
    merges, deaths, halvings = [], [], []
    for cell, met in sorted(hour.meetings.items(), key=lambda meeting: -len(meeting[1])):
        count, way = hour.colonies[cell]
        terms = " + ".join(str(one[0]) for one in sorted(met, reverse=True))
        text = _("{cell}: {terms} = {count}, going {way}")
        merges.append(text.format(cell=cell, terms=terms, count=count, way=ways[way]))
    for cell, (before, _way) in hour.poisoned.items():
        if cell in hour.colonies:
            text = _("{cell}: {before} is halved to {after}")
            halvings.append(text.format(cell=cell, before=before, after=hour.colonies[cell][0]))
        else:
            deaths.append(_("{cell}: 1 is halved to 0, and dies out").format(cell=cell))
    lines = [line for turn in zip_longest(merges, deaths, halvings) for line in turn if line]
    return lines[:LINES_SHOWN] + ["..."] * (len(lines) > LINES_SHOWN)


class Microbes(Problem):
    name, title = "microbes", N_("Microbe Isolation")
    judge = SWEA(2382, seconds=5, python_seconds=15)
    rules = (
        N_("K colonies of microbes stand in a square of N by N cells, whose edge is poisoned."),
        N_("Every hour, all colonies move one cell in their directions at once."),
        N_(
            "A colony that steps on the edge is halved, rounding down, and turns back. With no"
            " microbe left, it is gone."
        ),
        N_(
            "Colonies that end an hour in one cell merge. Their microbes add up, and they go on in"
            " the direction of the largest."
        ),
        N_("The answer is the number of microbes after M hours."),
    )
    format = (
        Line(side=Int(5, 100, "N"), hours=Int(1, 1000, "M"), count=Int(5, 1000, "K")),
        Records(
            "colonies",
            "count",
            row=Index("side", "R", margin=1),
            column=Index("side", "C", margin=1),
            microbes=Int(1, 10_000, "S"),
            direction=Int(UP, RIGHT, "D"),
            unique=("row", "column"),
        ),
    )
    legend = (
        N_("A colony stands in row R and column C, counted from 0, and has S microbes."),
        N_("Its direction D is 1 for up, 2 for down, 3 for left and 4 for right."),
    )
    promises = (N_("Two colonies of the same size never meet."),)
    example = "5 2 5 / 1 1 7 1 / 1 2 4 2 / 2 1 6 4 / 3 2 9 1 / 3 3 1 4"
    traps = {
        "three-meet": "6 3 5 / 1 2 4 2 / 2 1 5 4 / 3 2 6 1 / 4 4 1 2 / 1 4 1 1",
        "three-meet-largest-first": "6 3 5 / 3 2 6 1 / 1 2 4 2 / 2 1 5 4 / 4 4 1 2 / 1 4 1 1",
        "passing-each-other": "5 2 5 / 2 1 8 4 / 2 2 3 3 / 1 1 1 1 / 1 2 1 1 / 1 3 1 1",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Microbes")

    def solve(self, case: Case) -> int:
        return outcome(case)[0]

    def broken_promise(self, case: Case) -> str | None:
        if hour := outcome(case)[1]:
            return _("two colonies of the same size meet in hour {hour}").format(hour=hour)
        return None

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Sizes that all differ seldom tie. Close ones make a merged pair outgrow the largest."""
        most = rng.choice((case.count + 5, 3 * case.count, 10_000))
        counts = rng.sample(range(1, (most if case.count < 100 else 10_000) + 1), case.count)
        colonies = {(one.row, one.column): rng.choice(list(STEP)) for one in case.colonies}
        if rng.random() < 0.5:  # three or four that are about to meet
            row, column = rng.randint(2, case.side - 3), rng.randint(2, case.side - 3)
            for direction in rng.sample(list(STEP), rng.randint(3, 4)):
                colonies[row - STEP[direction][0], column - STEP[direction][1]] = direction
        chosen = rng.sample(list(colonies.items())[-case.count :], case.count)
        return case.replace(
            colonies=[(*cell, n, way) for (cell, way), n in zip(chosen, counts, strict=True)]
        )

    def steps(self, case: Case) -> Iterator[Frame]:
        ends = 0, case.side - 1
        edge = (cell for n in range(case.side) for end in ends for cell in ((n, end), (end, n)))
        poison = dict.fromkeys(edge, Tile(ground=POISON))

        def frame(caption: str, hour: Hour, happened: Iterable[str] = ()) -> Frame:
            tiles = poison | dict.fromkeys(hour.poisoned, Tile(ground=POISON, mark="gone"))
            for cell, (count, way) in hour.colonies.items():
                mark: Mark = "hit" if cell in hour.poisoned else ""
                mark = "chosen" if cell in hour.meetings else mark
                tiles[cell] = Tile(count, COLONY[way], POISON if cell in poison else None, mark)
            arrivals = [(cell, one) for cell, met in hour.meetings.items() for one in met]
            return Frame(
                caption,
                tiles,
                (case.side, case.side),
                [
                    (moved(cell, STEP[way], -1), cell)
                    for cell, (_count, way) in (*arrivals, *hour.poisoned.items())
                ],
                lines=changes_in(hour),
                score=total(hour.colonies),
                marks={"chosen": N_("merged colony"), "hit": N_("halved"), "gone": N_("died out")},
                situations=list(happened),
            )

        before, is_direction_decisive = at_first(case), direction_counts(case)
        yield frame(_("Each colony shows its size, and points its way."), Hour(before, {}, {}))
        for number, hour in enumerate(hours(case), 1):
            caption = _("Hour {hour}: every colony moves.").format(hour=number)
            if hour.poisoned:
                caption += " " + _("Those on the poison are halved, and turn back.")
            if hour.poisoned.keys() - hour.colonies.keys():
                caption += " " + _("A colony of one microbe dies there.")
            if hour.meetings:
                caption += " " + _("Those that meet merge, and go the way of the largest.")
            happened = set(events(before, hour, case.side))
            if number == case.hours and hour.poisoned:
                happened.add("last-hour")
            if hour.meetings and is_direction_decisive:
                happened.add("direction-counts")
            yield frame(caption, hour, sorted(happened))
            before = hour.colonies
        caption = _("The time is up. Microbes left: {count}.").format(count=self.solve(case))
        yield frame(caption, Hour(before, {}, {}))
