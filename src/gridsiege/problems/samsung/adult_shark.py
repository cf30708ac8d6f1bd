"""BOJ 19237: sharks avoid one another's scent, and drive out the weaker where they meet."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import permutations, product
from random import Random

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import EAST, NORTH, SOUTH, WEST, Cell, beside, cells_of, moved
from gridsiege.problems.common.mazes import written
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Grid,
    Int,
    Line,
    Mistake,
    Piece,
    Problem,
    Row,
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.situation import changes_to, events_in

STEP = {1: NORTH, 2: SOUTH, 3: WEST, 4: EAST}
LAST_SECOND, NEVER, NOBODY = 1000, -1, 0

LINES_SHOWN = 4
SHARK = {
    way: Piece(N_("shark"), sign, shape, "red")
    for way, sign, shape in zip(STEP, "^v<>", ("up", "down", "left", "right"), strict=True)
}

Place = tuple[Cell, int]
"""A shark's cell, and its direction."""
Sharks = dict[int, Place]
"""By their numbers, in rising order."""


@cache
def ways_out(side: int) -> dict[Cell, dict[int, Place]]:
    """From each cell, where each direction leads, if it stays on the grid."""
    cells = set(product(range(side), range(side)))
    return {
        cell: {way: (near, way) for way in STEP if (near := moved(cell, STEP[way])) in cells}
        for cell in cells
    }


class Sea:
    """The sharks and their scents as time passes. A mistake replaces one of the rules."""

    def __init__(self, case: Case) -> None:
        self.lasts, self.preferences = case.lasts, case.preferences
        self.ways, self.second = ways_out(case.side), 0
        found = sorted((shark, cell) for cell, shark in cells_of(case.sea).items() if shark)
        self.sharks: Sharks = {shark: (cell, case.facing[shark - 1]) for shark, cell in found}
        self.scents = dict.fromkeys(self.ways, (NOBODY, 0))
        """Whose was laid last on each cell, and after how many seconds it is gone."""
        self.arrive(self.sharks)

    def owner(self, cell: Cell) -> int:
        shark, gone = self.scents[cell]
        return shark if gone > self.second else NOBODY

    def options(self, shark: int) -> list[Place]:
        """The cells beside a shark, in the order that it prefers."""
        cell, direction = self.sharks[shark]
        ways, order = self.ways[cell], self.preferences[len(STEP) * (shark - 1) + direction - 1]
        return [ways[way] for way in order if way in ways]

    def way_back(self, shark: int, own: list[Place]) -> Place:
        """Which of its own scents a shark takes. Only a mistake can leave it with none."""
        return own[0] if own else self.sharks[shark]

    def choice(self, shark: int) -> Place:
        for place in (options := self.options(shark)):
            if self.owner(place[0]) == NOBODY:
                return place
        return self.way_back(shark, [one for one in options if self.owner(one[0]) == shark])

    def arrive(self, moves: Sharks) -> None:
        """The first on a cell is the strongest. It stays, and lays its scent."""
        self.sharks, taken = {}, set()
        for shark, place in moves.items():
            if (cell := place[0]) not in taken:
                taken.add(cell)
                self.sharks[shark], self.scents[cell] = place, (shark, self.second + self.lasts)

    def scents_left(self) -> dict[Cell, tuple[int, int]]:
        now = self.second
        return {cell: (one, gone - now) for cell, (one, gone) in self.scents.items() if gone > now}

    def run(self, last_second: int = LAST_SECOND) -> Iterator[Sharks]:
        """The moves of each second, before they are made.

        A state that returns will return for ever, so the run stops there too. It is compared with
        the state at the last power of two.
        """
        sharks, scents = self.sharks, self.scents_left()
        while len(self.sharks) > 1 and self.second < last_second:
            yield (moves := {shark: self.choice(shark) for shark in self.sharks})
            self.second += 1
            self.arrive(moves)
            if self.sharks == sharks and self.scents_left() == scents:
                return
            if self.second.bit_count() == 1:
                sharks, scents = self.sharks, self.scents_left()


@lru_cache(512)
def first_alone(case: Case, rules: Callable[[Case], Sea], most_seconds: int) -> int:
    sea = rules(case)
    seconds = sum(1 for _moves in sea.run(most_seconds))
    return seconds if len(sea.sharks) == 1 else NEVER


def seconds_taken(
    case: Case, rules: Callable[[Case], Sea] = Sea, last_second: int = LAST_SECOND
) -> int:
    """One second more than the limit is run, so that one run serves an off-by-one too."""
    seconds = first_alone(case, rules, LAST_SECOND + 1)
    return seconds if seconds <= last_second else NEVER


def with_longer_scent(more: int, case: Case) -> int:
    return seconds_taken(case.replace(lasts=case.lasts + more))


def aging_new_scent(case: Case) -> Sea:
    """Scent ages in the second in which it is laid. Only that of the start lasts as it should."""
    sea = Sea(case)
    sea.lasts -= 1
    return sea


class GoesBackInFixedOrder(Sea):
    def way_back(self, shark: int, own: list[Place]) -> Place:
        return min(own, key=lambda place: place[1])


class GoesBackByLastChoice(Sea):
    def way_back(self, shark: int, own: list[Place]) -> Place:
        return own[-1]


class GoesBackWithoutTurning(Sea):
    def way_back(self, shark: int, own: list[Place]) -> Place:
        return own[0][0], self.sharks[shark][1]


class LoserLaysScent(Sea):
    def arrive(self, moves: Sharks) -> None:
        super().arrive(moves)
        self.scents |= {cell: (one, self.scents[cell][1]) for one, (cell, _way) in moves.items()}


def events(sea: Sea, moves: Sharks) -> Iterator[str]:
    """The situations that happen in these moves, which are not yet made."""
    arrivals = Counter(cell for cell, _way in moves.values())
    if len(arrivals) < len(moves):
        meetings = [cell for cell, count in arrivals.items() if count > 1]
        yield "sharks-meet"
        yield from ["three-meet"] * (max(arrivals.values()) > 2)
        yield from ["two-meetings"] * (len(meetings) > 1)
        yield from ["meeting-without-1"] * (meetings != [moves[1][0]])
        yield from ["meeting-and-more"] * (len(arrivals) > 1)
    for shark, place in moves.items():
        options = sea.options(shark)
        passed = [sea.owner(cell) for cell, _way in options[: options.index(place)]]
        yield from ["scent-of-the-gone"] * any(one not in sea.sharks for one in passed)
        if sea.owner(place[0]) == shark:
            yield "goes-back"
            yield from ["two-ways-back"] * (sum(sea.owner(one[0]) == shark for one in options) > 1)
        elif shark in passed:
            yield "free-before-own"


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    sea = Sea(case)
    return {one for moves in sea.run() for one in events(sea, moves)}


def ends_at_the_limit(case: Case) -> bool:
    return seconds_taken(case, last_second=LAST_SECOND + 1) >= LAST_SECOND


def start_side_by_side(case: Case) -> bool:
    cells = {cell for cell, shark in cells_of(case.sea).items() if shark}
    return any(cells.intersection(beside(cell)) for cell in cells)


event, change = events_in(all_events), changes_to(seconds_taken)

SITUATIONS = (
    Situation(
        "at-the-limit", N_("shark 1 is first alone at 1000 or 1001 seconds"), ends_at_the_limit
    ),
    event("three-meet", N_("three or more sharks meet in one cell")),
    event("two-meetings", N_("sharks meet in two different cells in the same second")),
    event("scent-of-the-gone", N_("a shark avoids the scent of one that has been driven out")),
    event("meeting-without-1", N_("two sharks meet, and neither is shark 1")),
    event("meeting-and-more", N_("a shark is driven out, and two or more remain")),
    event("two-ways-back", N_("a shark must choose among several cells of its own scent")),
    event("goes-back", N_("a shark has no free cell beside it, and returns to its own scent")),
    event(
        "free-before-own", N_("a shark takes a free cell though it prefers the way to its scent")
    ),
    change(
        "shorter-scent-counts",
        N_("the answer would change if scent faded one second earlier"),
        partial(with_longer_scent, -1),
    ),
    change(
        "longer-scent-counts",
        N_("the answer would change if scent faded one second later"),
        partial(with_longer_scent, 1),
    ),
    Situation("side-by-side", N_("two sharks start side by side"), start_side_by_side),
    event("sharks-meet", N_("sharks move into the same cell in the same second")),
)

ALONE_AT_1000 = "3 2 998 / 0 0 0 / 1 0 0 / 0 2 0 / 1 1" + " / 2 4 3 1" * 4 + " / 2 1 4 3" * 4
ALONE_AT_1001 = "3 2 998 / 0 2 0 / 1 0 0 / 0 0 0 / 1 1" + " / 4 2 1 3" * 4 + " / 3 1 2 4" * 4

MISTAKES = (
    Mistake(
        "scent-time",
        N_("Scent fades one second early or late"),
        N_(
            "A scent must be there for exactly the next k choices of direction. In each second,"
            " choose the moves, then age the old scent, then lay the new."
        ),
        [
            *(partial(with_longer_scent, more) for more in (-1, 1)),
            partial(seconds_taken, rules=aging_new_scent),
        ],
        [
            "2 2 2 / 0 2 / 1 0 / 1 1 / 1 2 3 4 / 2 4 3 1 / 2 4 3 1 / 1 3 2 4 / 2 1 4 3"
            " / 3 4 1 2 / 3 2 4 1 / 1 4 2 3",
            "2 2 1 / 1 0 / 0 2 / 1 1 / 2 1 4 3 / 2 4 1 3 / 4 3 1 2 / 3 2 1 4 / 2 1 4 3"
            " / 2 3 1 4 / 1 4 3 2 / 3 2 4 1",
            "3 2 2 / 1 0 0 / 0 0 0 / 0 0 2 / 1 1" + " / 4 2 3 1" * 4 + " / 3 1 4 2" * 4,
        ],
    ),
    Mistake(
        "way-back-order",
        N_("The order of preference is ignored among a shark's own scents"),
        N_(
            "A shark with no free cell takes the first of its own scents in the same order of"
            " preference. Do not scan in a fixed order, or let a later find replace the first."
        ),
        [partial(seconds_taken, rules=one) for one in (GoesBackInFixedOrder, GoesBackByLastChoice)],
        [
            "3 2 4 / 0 0 2 / 0 0 0 / 1 0 0 / 1 1 / 4 3 1 2 / 1 3 4 2 / 4 2 3 1 / 1 2 3 4"
            " / 3 4 2 1 / 3 2 1 4 / 3 2 1 4 / 2 1 3 4",
            "3 2 4 / 0 0 0 / 0 1 0 / 0 0 2 / 1 2 / 3 4 2 1 / 3 2 1 4 / 3 2 1 4 / 2 1 3 4"
            " / 3 2 4 1 / 1 3 4 2 / 2 4 3 1 / 1 2 3 4",
        ],
    ),
    Mistake(
        "back-without-turning",
        N_("A shark that returns to its scent keeps its old direction"),
        N_("After any move, a shark faces the way it has just gone. Store it in both branches."),
        partial(seconds_taken, rules=GoesBackWithoutTurning),
        "3 2 2 / 0 2 0 / 0 0 1 / 0 0 0 / 1 1 / 2 3 4 1 / 1 3 4 2 / 3 1 4 2 / 2 3 1 4"
        " / 4 2 3 1 / 1 4 3 2 / 2 4 3 1 / 4 3 1 2",
    ),
    Mistake(
        "loser-lays-scent",
        N_("The shark that is driven out lays its scent"),
        N_(
            "Where sharks meet, the cell gets the scent of the one that stays. Drive the others out"
            " before laying scent."
        ),
        partial(seconds_taken, rules=LoserLaysScent),
        "3 3 4 / 0 0 0 / 1 0 3 / 0 2 0 / 1 4 1 / 1 4 2 3 / 3 1 4 2 / 3 1 2 4 / 3 2 4 1"
        " / 1 2 3 4 / 1 2 4 3 / 1 3 2 4 / 2 3 4 1 / 3 2 1 4 / 3 4 2 1 / 3 2 4 1 / 1 3 2 4",
    ),
    Mistake(
        "wrong-last-second",
        N_("The limit of 1000 seconds is off by one"),
        N_("1000 is still an answer, and 1001 gives -1. Check where the loop ends."),
        [partial(seconds_taken, last_second=LAST_SECOND + more) for more in (-1, 1)],
        [ALONE_AT_1000, ALONE_AT_1001],
    ),
)

SHORT_RUN, TRIES = 40, 3
"""Much noise never ends, so a few cases are tried for a run of at most this many seconds."""
MOST_DRAWN_SHARKS = 30
"""More make a random case slow and no more telling. The corners of the limits have more."""


def with_sharks(case: Case, cells: Sequence[Cell]) -> Case:
    """The case with its sharks on these cells, from shark 1 on."""
    number, lines = {cell: n for n, cell in enumerate(cells, 1)}, range(case.side)
    sea = tuple(tuple(number.get((row, column), NOBODY) for column in lines) for row in lines)
    return case.replace(count=len(cells), sea=sea)


def hemmed_in(cell: Cell, taken: set[Cell], side: int) -> bool:
    return all(near in taken for near, _way in ways_out(side)[cell].values())


def with_room(cells: Sequence[Cell], side: int) -> list[Cell]:
    """These cells of sharks, less any that leaves its shark no empty neighbour."""
    taken = set(cells)
    for cell in reversed(cells):
        if hemmed_in(cell, taken, side):
            taken.remove(cell)
    return [cell for cell in cells if cell in taken]


def long_run(rng: Random, case: Case) -> Case:
    """The sharks of ALONE_AT_1000 or ALONE_AT_1001, which wait for their first scents to fade."""
    second_cell, *orders = rng.choice(
        (((2, 1), (2, 4, 3, 1), (2, 1, 4, 3)), ((0, 1), (4, 2, 1, 3), (3, 1, 2, 4)))
    )
    return with_sharks(case.replace(side=3), [(1, 0), second_cell]).replace(
        lasts=rng.randint(997, 999),
        facing=rng.choices(list(STEP), k=2),
        preferences=[order for order in orders for _facing in STEP],
    )


def crowded_for_ever(side: int = 20) -> str:
    """Every other row is full of sharks, which step down together and then never meet."""
    count = side * side // 2
    numbers = (range(first, first + side) for first in range(1, count, side))
    rows = [row for one in numbers for row in (one, [NOBODY] * side)]
    return written([side, count, 1000], *rows, [2] * count, *[(2, 1, 3, 4)] * (len(STEP) * count))


def choices(sea: Sea, moves: Sharks) -> list[str]:
    """Where the sharks go and why, as lines under the board. Those that lose come first."""
    ways = dict(zip(STEP, (_("up"), _("down"), _("left"), _("right")), strict=True))
    winners = {cell: shark for shark, (cell, _way) in reversed(moves.items())}
    lines = []
    for shark in sorted(moves, key=lambda one: winners[moves[one][0]] == one)[:LINES_SHOWN]:
        cell, way = moves[shark]
        if winners[cell] != shark:
            text = _("Shark {shark}: {way}, and is driven out by {winner}")
        elif sea.owner(cell) == NOBODY:
            text = _("Shark {shark}: {way}, to a cell with no scent")
        else:
            text = _("Shark {shark}: {way}, back to its own scent")
        lines.append(text.format(shark=shark, way=ways[way], winner=winners[cell]))
    return lines + ["..."] * (len(moves) > LINES_SHOWN)


class AdultShark(Problem):
    name, title = "adult-shark", N_("Adult Shark")
    judge = BOJ(19237, seconds=1)
    rules = (
        N_("Sharks 1 to M stand on an N by N grid, and each lays its scent on its cell."),
        N_(
            "Every second, all sharks move one cell at once: to a cell with no scent, or with none"
            " such, to one of their own scent. Of several, a shark takes the first in its order of"
            " preference for the way it faces. It then faces the way it has gone."
        ),
        N_(
            "Where sharks meet, only the lowest number stays. Each shark then lays its scent, which"
            " is gone after k more moves."
        ),
        N_(
            "The answer is the number of seconds until shark 1 is alone, or -1 if that takes more"
            " than 1000."
        ),
    )
    format = (
        Line(side=Int(2, 20, "N"), count=Int(2, "side*side", "M"), lasts=Int(1, 1000, "k")),
        Grid("sea", "side", "side", Int(NOBODY, "count")),
        Row("facing", "count", Int(1, 4)),
        Grid("preferences", "4*count", 4, Int(1, 4)),
    )
    legend = (
        N_("A cell holds a shark's number, or 0. The next line has the way that each shark faces."),
        N_("Directions are 1 for up, 2 for down, 3 for left and 4 for right."),
        N_(
            "Each shark then has four lines: its order of preference when it faces up, down, left"
            " and right."
        ),
    )
    promises = (
        N_("Each shark is on the grid once, and starts beside an empty cell."),
        N_("Each order of preference has all four directions."),
    )
    example = "3 2 2 / 1 0 0 / 0 0 0 / 0 0 2 / 4 3" + " / 4 2 3 1" * 4 + " / 3 1 4 2" * 4
    traps = {
        "alone-at-1000": ALONE_AT_1000,
        "alone-at-1001": ALONE_AT_1001,
        "crowded-for-ever": crowded_for_ever(),
        "four-meet": "3 4 1 / 0 3 0 / 2 0 4 / 0 1 0 / 1 4 2 3"
        + " / 1 2 3 4 / 2 1 3 4 / 3 4 1 2 / 4 3 1 2" * 4,
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Seconds")

    def solve(self, case: Case) -> int:
        return seconds_taken(case)

    def broken_promise(self, case: Case) -> str | None:
        sharks = {cell: shark for cell, shark in cells_of(case.sea).items() if shark}
        counts, taken = Counter(sharks.values()), set(sharks)
        for shark in range(1, case.count + 1):
            if counts[shark] != 1:
                return _("shark {shark} is not on the grid exactly once").format(shark=shark)
        for cell, shark in sharks.items():
            if hemmed_in(cell, taken, case.side):
                return _("shark {shark} has no empty cell beside it").format(shark=shark)
        for line, order in enumerate(case.preferences):
            if len(set(order)) < len(STEP):
                cause = _("an order of preference of shark {shark} repeats a direction")
                return cause.format(shark=line // len(STEP) + 1)
        return None

    def mended(self, case: Case) -> Case:
        """Sharks that are missing or hemmed in are dropped, and the rest are numbered anew."""
        cell_of = {shark: cell for cell, shark in cells_of(case.sea).items() if shark}
        cells = with_room([cell_of[shark] for shark in sorted(cell_of)], case.side)
        kept = [case.sea[row][column] - 1 for row, column in cells]
        orders = (case.preferences[len(STEP) * shark + n] for shark in kept for n in range(4))
        return with_sharks(case, cells).replace(
            facing=[case.facing[shark] for shark in kept],
            preferences=[list(dict.fromkeys((*order, *STEP))) for order in orders],
        )

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """All move each second, so only sharks on one colour of a chessboard can meet."""
        if rng.random() < 0.05:
            return long_run(rng, case)
        side = case.side + (size <= Size.SMALL and rng.random() < 0.5)
        orders, everywhere = list(permutations(STEP)), sorted(ways_out(side))
        if rng.random() < 0.8:
            colour = rng.randrange(2)
            everywhere = [cell for cell in everywhere if sum(cell) % 2 == colour]
        count = min(case.count + rng.randint(0, 1), len(everywhere), MOST_DRAWN_SHARKS)
        lasts = min(case.lasts + rng.randint(0, 2), rng.choice((3, 6, 12, 1000)))
        for _try in range(TRIES if size <= Size.MEDIUM else 1):
            cells = with_room(rng.sample(everywhere, count), side)
            case = with_sharks(case.replace(side=side, lasts=lasts), cells).replace(
                facing=tuple(rng.choices(list(STEP), k=len(cells))),
                preferences=tuple(rng.choices(orders, k=len(STEP) * len(cells))),
            )
            if first_alone(case, Sea, SHORT_RUN) != NEVER:
                break
        return case

    def steps(self, case: Case) -> Iterator[Frame]:
        sea = Sea(case)

        def frame(caption: str, moves: Sharks, happened: Sequence[str] = ()) -> Frame:
            tiles = {cell: Tile(f"{one}:{left}") for cell, (one, left) in sea.scents_left().items()}
            tiles |= {cell: Tile(shark, SHARK[way]) for shark, (cell, way) in sea.sharks.items()}
            for cell, _way in moves.values():
                tiles[cell] = tiles.get(cell, Tile())._replace(mark="chosen")
            return Frame(
                caption,
                tiles,
                (case.side, case.side),
                [(sea.sharks[shark][0], cell) for shark, (cell, _way) in moves.items()],
                lines=choices(sea, moves),
                score=sea.second + bool(moves),
                marks={"chosen": N_("a shark goes here next")},
                situations=happened,
            )

        caption = _("A scent is shown as its shark and the seconds that it has left, such as 1:3.")
        yield frame(caption, {}, ["side-by-side"] * start_side_by_side(case))
        for moves in sea.run():
            happened = sorted(set(events(sea, moves)))
            caption = _("Second {second}: the sharks choose.").format(second=sea.second + 1)
            if "goes-back" in happened:
                caption += " " + _("One with no free cell returns to its own scent.")
            if lost := len(moves) - len({cell for cell, _way in moves.values()}):
                caption += " " + _("Some meet. Driven out: {count}.").format(count=lost)
            yield frame(caption, moves, happened)
        if len(sea.sharks) == 1:
            caption = _("Shark 1 is alone at second {second}.").format(second=sea.second)
        elif sea.second < LAST_SECOND:
            caption = _("This position has come before, so shark 1 is never alone: -1.")
        else:
            caption = _("Other sharks remain after 1000 seconds: -1.")
        is_at_limit = sea.second == LAST_SECOND and ends_at_the_limit(case)
        ending = frame(caption, {}, ["at-the-limit"] * is_at_limit)
        yield ending if len(sea.sharks) == 1 else ending._replace(score=NEVER)
