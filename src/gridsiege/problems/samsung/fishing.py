"""BOJ 17143: an angler walks along a pool, in which sharks bounce between the walls and eat."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import product
from random import Random
from typing import Any, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import Cell
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Index,
    Int,
    Line,
    Mistake,
    Piece,
    Problem,
    Records,
    Size,
    Tile,
)
from gridsiege.spec.situation import changes_to, events_in

UP, DOWN, RIGHT, LEFT = 1, 2, 3, 4
NAME = {UP: "up", DOWN: "down", RIGHT: "right", LEFT: "left"}
OPPOSITE = {UP: DOWN, DOWN: UP, RIGHT: LEFT, LEFT: RIGHT}
MOST_SPEED, MOST_SIZE = 1000, 10_000
SHARKS_LISTED = 4
"""A replay spells out so many moves, which leaves room for the pool."""

ANGLER = Piece(N_("angler"), "@", "circle", "yellow")
SHARK = {way: Piece(N_("shark"), sign, NAME[way]) for way, sign in zip(NAME, "^v><", strict=True)}

Shark = tuple[int, int, int]
"""Its size, speed and direction."""
Sharks = dict[Cell, Shark]
"""Rows and columns count from 1."""
Swim = Callable[[Case, Cell, Shark], tuple[Cell, Shark]]


class Second(NamedTuple):
    """What happened in it, and the sharks at its end."""

    catch: Sharks
    """One shark or none."""
    swimmers: Sharks
    """The others, before they moved."""
    meetings: dict[Cell, list[Shark]]
    sharks: Sharks


def bounced(place: int, length: int, distance: int, is_forward: bool) -> tuple[int, bool]:
    """The place from 1 after a swim along a line, and whether the shark then faces its far end.
    There and back is one lap, so the swim is a walk round a ring of that length."""
    lap = 2 * (length - 1)
    on_ring = ((place - 1 if is_forward else lap - (place - 1)) + distance) % lap
    if 0 < on_ring < length:
        return on_ring + 1, True
    return (lap - on_ring) % lap + 1, False


def swum(case: Case, cell: Cell, shark: Shark) -> tuple[Cell, Shark]:
    (row, column), (size, speed, direction) = cell, shark
    if not speed:
        return cell, shark
    if direction in (UP, DOWN):
        row, is_forward = bounced(row, case.rows, speed, direction == DOWN)
        return (row, column), (size, speed, DOWN if is_forward else UP)
    column, is_forward = bounced(column, case.columns, speed, direction == RIGHT)
    return (row, column), (size, speed, RIGHT if is_forward else LEFT)


def at_first(case: Case) -> Sharks:
    return {(one.row, one.column): (one.size, one.speed, one.direction) for one in case.sharks}


def in_column(case: Case, sharks: Sharks, column: int) -> list[Cell]:
    return [(row, column) for row in range(1, case.rows + 1) if (row, column) in sharks]


def seconds(
    case: Case,
    swim: Swim = swum,
    survivor: Callable[[list[Shark]], Shark] = max,
    order: Callable[[Sharks], Sharks] = dict,
) -> Iterator[Second]:
    """The arguments are for mistakes. By the rules, the order of moving changes nothing."""
    sharks = at_first(case)
    for column in range(1, case.columns + 1):
        swimmers, meetings = order(sharks), dict[Cell, list[Shark]]()
        catch = {cell: swimmers.pop(cell) for cell in in_column(case, sharks, column)[:1]}
        sharks = {}
        for start, before in swimmers.items():
            cell, shark = swim(case, start, before)
            if cell in sharks:
                meetings.setdefault(cell, [sharks[cell]]).append(shark)
            sharks[cell] = shark
        sharks.update((cell, survivor(met)) for cell, met in meetings.items())
        yield Second(catch, swimmers, meetings, sharks)


def caught_with(case: Case, **changed_rules: Any) -> int:
    catches = (second.catch for second in seconds(case, **changed_rules))
    return sum(size for catch in catches for size, _speed, _way in catch.values())


caught = lru_cache(128)(caught_with)


def line_length(case: Case, direction: int) -> int:
    """That of the row or column in which a shark swims."""
    return int(case.rows if direction in (UP, DOWN) else case.columns)


def catch_events(case: Case, second: Second) -> Iterator[str]:
    for row, column in second.catch:
        yield from ["two-in-column"] * bool(in_column(case, second.swimmers, column))
        yield from ["caught-at-bottom"] * (row == case.rows)
        yield from ["caught-last"] * (column == case.columns)
        yield from ["caught-first"] * (column == 1)


def swim_events(case: Case, cell: Cell, shark: Shark) -> Iterator[str]:
    _size, speed, direction = shark
    if not speed:
        yield "stands-still"
        return
    length, place = line_length(case, direction), cell[direction in (RIGHT, LEFT)]
    to_wall, lap = length - place if direction in (DOWN, RIGHT) else place - 1, 2 * (length - 1)
    yield "swims-vertically" if direction in (UP, DOWN) else "swims-horizontally"
    if speed > to_wall:
        yield from ("turns", f"turns-{NAME[OPPOSITE[direction]]}")
    if speed > to_wall + length - 1:
        yield from ("turns-twice", f"turns-{NAME[direction]}")
    yield from ["faces-out"] * (to_wall == 0)
    yield from ["stops-at-wall"] * ((speed - to_wall) % (length - 1) == 0)
    yield from ["full-lap"] * (speed >= lap)
    yield from ["whole-laps"] * (speed % lap == 0)


def move_events(case: Case, second: Second) -> Iterator[str]:
    for start, shark in second.swimmers.items():
        yield from swim_events(case, start, shark)
        cell = swum(case, start, shark)[0]
        if cell in second.swimmers and swum(case, cell, second.swimmers[cell])[0] != cell:
            yield "cell-just-left"
    for met in second.meetings.values():
        yield "sharks-meet"
        yield from ["three-meet"] * (len(met) > 2)


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    found = set[str]()
    for second in seconds(case):
        found.update(catch_events(case, second), move_events(case, second))
    return found


def swum_but_not_turned(case: Case, cell: Cell, shark: Shark) -> tuple[Cell, Shark]:
    return swum(case, cell, shark)[0], shark


event, change = events_in(all_events), changes_to(caught)

SITUATIONS = (
    event("three-meet", N_("three or more sharks end a move in one cell")),
    change(
        "survivor-counts",
        N_("which shark survives a meeting changes the answer"),
        partial(caught_with, survivor=min),
    ),
    event("sharks-meet", N_("sharks end a move in one cell")),
    event("cell-just-left", N_("a shark ends its move in a cell that another has just left")),
    event("stands-still", N_("a shark of speed 0 is there when the sharks move")),
    event("whole-laps", N_("a shark swims exactly there and back, once or more, in one second")),
    event("full-lap", N_("a shark swims at least there and back in one second")),
    event("turns-twice", N_("a shark turns twice or more in one second")),
    event("faces-out", N_("a shark begins a move at a wall, facing it")),
    event("stops-at-wall", N_("a shark ends a move at either end of its row or column")),
    event("turns-down", N_("a shark turns at the top wall")),
    event("turns-up", N_("a shark turns at the bottom wall")),
    event("turns-right", N_("a shark turns at the left wall")),
    event("turns-left", N_("a shark turns at the right wall")),
    event("turns", N_("a shark turns at a wall")),
    event("swims-vertically", N_("a shark swims up or down")),
    event("swims-horizontally", N_("a shark swims left or right")),
    event("two-in-column", N_("the angler's column has two or more sharks")),
    event("caught-at-bottom", N_("a shark is caught in the bottom row")),
    event("caught-first", N_("a shark is caught in the first column")),
    event("caught-last", N_("a shark is caught in the last column")),
)


def with_speeds_modulo(period: Callable[[Case, int], int], case: Case) -> int:
    sharks = (one._replace(speed=one.speed % period(case, one.direction)) for one in case.sharks)
    return caught_with(case.replace(sharks=tuple(sharks)))


def with_sides_swapped(case: Case) -> int:
    swapped = {UP: UP, DOWN: DOWN, RIGHT: LEFT, LEFT: RIGHT}
    sharks = (one._replace(direction=swapped[one.direction]) for one in case.sharks)
    return caught_with(case.replace(sharks=tuple(sharks)))


def row_by_row(sharks: Sharks) -> Sharks:
    return dict(sorted(sharks.items()))


def on_one_board(rank: Callable[[Case, Cell, Shark], Any], case: Case) -> int:
    """Each shark in turn leaves its cell, and fights whichever is in its new one, moved or not."""
    sharks, total = at_first(case), 0
    for column in range(1, case.columns + 1):
        total += sum(sharks.pop(cell)[0] for cell in in_column(case, sharks, column)[:1])
        for start, before in sorted(sharks.items(), key=lambda item: rank(case, *item)):
            if sharks.get(start) == before:
                cell, shark = swum(case, start, sharks.pop(start))
                sharks[cell] = max(shark, sharks.get(cell, shark))
    return total


def place_in_input(case: Case, _cell: Cell, shark: Shark) -> int:
    return [one.size for one in case.sharks].index(shark[0])


MISTAKES = (
    Mistake(
        "wrong-period",
        N_("Speeds are reduced by the wrong lap"),
        N_(
            "A shark is back where it was, facing the same way, after 2(R-1) cells up and down, or"
            " 2(C-1) cells left and right. Take the speed modulo these, and nothing else."
        ),
        [
            partial(with_speeds_modulo, period)
            for period in (
                lambda case, way: 2 * line_length(case, way),
                lambda case, way: line_length(case, way) - 1,
                lambda case, way: line_length(case, way),
                lambda case, way: 2 * line_length(case, way) - 1,
                lambda case, way: 2 * (case.rows + case.columns - line_length(case, way) - 1),
                lambda case, _way: 2 * (case.rows - 1),
                lambda case, _way: 2 * (case.columns - 1),
            )
        ],
        ["2 5 1 / 1 2 12 3 1", "2 4 1 / 1 2 2 3 1", "3 2 2 / 2 2 0 1 1 / 1 2 2 1 2"],
    ),
    Mistake(
        "eats-before-all-move",
        N_("A shark meets one that has not moved yet"),
        N_(
            "A shark that arrives fights the one that is still to leave the cell. Move all sharks"
            " onto a new, empty board, and compare sizes only there."
        ),
        [
            partial(on_one_board, lambda _case, cell, _shark: cell),
            partial(on_one_board, place_in_input),
        ],
        "2 2 2 / 1 2 1 1 1 / 2 2 1 3 2",
    ),
    Mistake(
        "turn-forgotten",
        N_("The direction after a turn is not kept"),
        N_(
            "Each second a shark sets off in the direction that the input gave it. Store the"
            " direction that it has at the end of its move."
        ),
        partial(caught_with, swim=swum_but_not_turned),
        "2 4 1 / 1 2 2 3 1",
    ),
    Mistake(
        "survivor-ignores-size",
        N_("The wrong shark survives"),
        N_(
            "Where sharks meet, the first or the last to arrive stays, or the smallest. Keep the"
            " largest, with its own speed and direction."
        ),
        [
            partial(caught_with, survivor=lambda met: met[-1], order=row_by_row),
            partial(caught_with, survivor=lambda met: met[0], order=row_by_row),
            partial(caught_with, survivor=lambda met: met[0]),
            partial(caught_with, survivor=min),
        ],
        ["2 2 2 / 2 2 0 1 1 / 1 2 1 1 2", "2 2 2 / 1 2 1 1 1 / 2 2 0 1 2"],
    ),
    Mistake(
        "left-and-right-swapped",
        N_("Directions 3 and 4 are swapped"),
        N_("In this problem 3 is right and 4 is left. Check the table of directions."),
        with_sides_swapped,
        "2 4 1 / 1 2 2 3 1",
    ),
)


def full_pool() -> str:
    """The largest case, in writing. All swim a whole number of laps, so none is ever eaten."""
    cells = enumerate(product(range(1, 101), repeat=2))
    sharks = (f"{row} {column} 990 {n % 4 + 1} {MOST_SIZE - n}" for n, (row, column) in cells)
    return " / ".join(["100 100 10000", *sharks])


class Fishing(Problem):
    name, title = "fishing", N_("The Fishing King")
    judge = BOJ(17143, seconds=1)
    rules = (
        N_("M sharks swim in a pool of R by C cells. An angler visits its columns from the left."),
        N_("Each second he steps to the next column, and catches the topmost shark in it."),
        N_(
            "Then every shark swims as many cells as its speed. Where its next cell would be"
            " outside the pool, it turns round and swims on."
        ),
        N_("After all have moved, the largest shark in each cell eats the others there."),
        N_("The answer is the total size of the sharks that he catches."),
    )
    format = (
        Line(rows=Int(2, 100, "R"), columns=Int(2, 100, "C"), count=Int(0, "rows * columns", "M")),
        Records(
            "sharks",
            "count",
            row=Index("rows", "r", first=1),
            column=Index("columns", "c", first=1),
            speed=Int(0, MOST_SPEED, "s"),
            direction=Int(UP, LEFT, "d"),
            size=Int(1, MOST_SIZE, "z"),
            unique=("row", "column"),
        ),
    )
    legend = (
        N_("A shark is in row r and column c, counted from 1, and has the speed s and the size z."),
        N_("Its direction d is 1 for up, 2 for down, 3 for right and 4 for left."),
    )
    promises = (N_("No two sharks have the same size."),)
    example = "3 4 5 / 2 1 1 3 6 / 3 1 2 3 4 / 1 3 2 2 9 / 1 4 4 4 2 / 2 4 0 1 7"
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Total catch")

    @cached_property
    def traps(self) -> dict[str, str]:  # type: ignore[override]
        return {
            "no-sharks": "2 2 0",
            "three-meet": "3 3 3 / 1 2 1 2 2 / 2 3 1 4 4 / 3 2 1 1 1",
            "facing-out": "3 3 4 / 1 2 1 1 1 / 3 3 1 2 2 / 2 3 1 3 4 / 2 1 0 4 8",
            "fastest": "3 4 2 / 2 2 1000 3 1 / 1 4 1000 1 10000",
            "full-and-fast": full_pool(),
        }

    def solve(self, case: Case) -> int:
        return caught(case)

    def broken_promise(self, case: Case) -> str | None:
        if len({one.size for one in case.sharks}) < case.count:
            return _("two sharks have the same size")
        return None

    def mended(self, case: Case) -> Case:
        """Where sizes repeat, each becomes its rank."""
        if not self.broken_promise(case):
            return case
        order = sorted(case.sharks, key=lambda one: one.size)
        rank = {one: number for number, one in enumerate(order, 1)}
        return case.replace(sharks=[one._replace(size=rank[one]) for one in case.sharks])

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """A crowded pool, in which sizes far apart tell which sharks were caught."""
        if size <= Size.SMALL:
            case = case.replace(
                rows=rng.randint(2, 2 + 2 * size), columns=rng.randint(2, 3 + 2 * size)
            )
        cells = list(product(range(1, case.rows + 1), range(1, case.columns + 1)))
        count = case.count
        if size <= Size.MEDIUM:
            count = rng.randint(1, min(len(cells), rng.choice((2, 4, 8)) * size))
        most, sharks = rng.choice((1, 2, 3, 6, 12, MOST_SPEED)), []
        sizes = rng.sample(range(1, rng.choice((min(3 * count, MOST_SIZE), MOST_SIZE)) + 1), count)
        for cell, shark_size in zip(rng.sample(cells, count), sizes, strict=True):
            direction, speed = rng.choice(list(NAME)), rng.randint(0, most)
            if most > 3 and rng.random() < 0.3:
                crossing = line_length(case, direction) - 1
                speed = rng.randint(1, 4) * crossing + rng.randint(-1, 1)
            sharks.append((*cell, speed, direction, shark_size))
        return case.replace(sharks=sharks)

    def steps(self, case: Case) -> Iterator[Frame]:
        def frame(caption: str, sharks: Sharks, marked: Iterable[Cell] = (), **more: Any) -> Frame:
            tiles = {cell: Tile(size, SHARK[way]) for cell, (size, _speed, way) in sharks.items()}
            tiles |= {cell: tiles[cell]._replace(mark="chosen") for cell in marked}
            tiles[0, column] = Tile(piece=ANGLER)
            size = range(1, case.rows + 1), range(1, case.columns + 1)
            marks: Any = {"chosen": N_("caught, or ate another")}
            return Frame(caption, tiles, size, score=total, marks=marks, **more)

        def move(start: Cell, shark: Shark) -> str:
            text = _("Size {size}, speed {speed}: from {start} to {end}")
            end = swum(case, start, shark)[0]
            return text.format(size=shark[0], speed=shark[1], start=start, end=end)

        total = column = 0
        yield frame(_("Each shark shows its size, and points its way."), at_first(case))
        for column, second in enumerate(seconds(case), 1):
            caption = _("Column {column} has no shark.").format(column=column)
            for size, _speed, _way in second.catch.values():
                total += size
                caption = _("In column {column} he catches the topmost shark, of size {size}.")
                caption = caption.format(column=column, size=size)
            happened = list(catch_events(case, second))
            yield frame(caption, second.swimmers | second.catch, second.catch, situations=happened)
            if second.swimmers:
                caption = _("The sharks move.")
                if second.meetings:
                    caption += " " + _("Where they meet, the largest eats the others.")
                lines = [move(*one) for one in list(second.swimmers.items())[:SHARKS_LISTED]]
                lines += ["..."] * (len(second.swimmers) > SHARKS_LISTED)
                happened = sorted(set(move_events(case, second)))
                yield frame(
                    caption, second.sharks, second.meetings, lines=lines, situations=happened
                )
        column += 1
        caption = _("He has passed the last column. Total size caught: {total}.")
        yield frame(caption.format(total=total), second.sharks)
