"""BOJ 23290: fish are copied and swim, while a shark takes the best three steps among them."""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import accumulate, product
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import EAST, EIGHT_STEPS, NORTH, SOUTH, WEST, Cell, moved
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Int,
    Line,
    Mistake,
    Piece,
    Problem,
    Records,
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.situation import changes_to, events_in

LINES = range(1, 5)
CELLS = frozenset(product(LINES, LINES))
STEP = dict(enumerate(EIGHT_STEPS[-2:] + EIGHT_STEPS[:-2], 1))
"""Clockwise from left."""
SHARK_STEPS, MOST_FISH = 3, 1_000_000

Fish = tuple[Cell, int]
"""Its cell and its direction."""
Shoal = Counter[Fish]
"""Fish that agree in both do the same for ever, so only their number is kept."""
Path = tuple[Cell, ...]
"""The cells that the shark steps on."""


@cache
def paths(start: Cell, order: Sequence[Cell]) -> list[Path]:
    """All that stay on the grid, in dictionary order."""
    walks = (accumulate(one, moved, initial=start) for one in product(order, repeat=SHARK_STEPS))
    return [path for walk in walks if CELLS.issuperset(path := tuple(walk)[1:])]


@cache
def options(fish: Fish, turn: int) -> list[Fish]:
    """Where on the grid a fish may swim, in the order in which it tries."""
    cell, direction = fish
    ways = ((direction - 1 + turn * turns) % len(STEP) + 1 for turns in range(len(STEP)))
    return [(near, way) for way in ways if (near := moved(cell, STEP[way])) in CELLS]


def swum(fish: Fish, barred: Container[Cell], turn: int) -> Fish:
    for option in options(fish, turn):
        if option[0] not in barred:
            return option
    return fish


def by_cell(shoal: Shoal) -> dict[Cell, int]:
    counts = dict.fromkeys(CELLS, 0)
    for (cell, _direction), count in shoal.items():
        counts[cell] += count
    return counts


def catch(counts: dict[Cell, int], path: Path) -> int:
    """The fish of a cell are gone after the first visit."""
    first, second, third = path
    return counts[first] + counts[second] + (counts[third] if third != first else 0)


def best_path(_shark: Cell, counts: dict[Cell, int], possible: list[Path]) -> Path:
    return max(possible, key=partial(catch, counts))


class Rules(NamedTuple):
    """The rules as they are. A mistake or a situation changes one."""

    turn: int = -1
    """What a blocked fish adds to its direction."""
    order: Sequence[Cell] = NORTH, WEST, SOUTH, EAST
    choose: Callable[[Cell, dict[Cell, int], list[Path]], Path] = best_path
    smell_rounds: int = 2
    smells_without_fish: bool = False


RULES = Rules()


class Round(NamedTuple):
    """One round of practice."""

    before: Shoal
    shark: Cell
    smelly: set[Cell]
    """The shark's cell and these are as the fish find them."""
    after_swimming: Shoal
    path: Path
    after: Shoal


def rounds(case: Case, rules: Rules = RULES) -> Iterator[Round]:
    shoal: Shoal = Counter(((one.row, one.column), one.direction) for one in case.fish)
    shark, last_smell = (case.shark_row, case.shark_column), dict[Cell, int]()
    for number in range(case.rounds):
        smelly = {cell for cell, left in last_smell.items() if number - left <= rules.smell_rounds}
        barred, swimming = {shark, *smelly}, Shoal()
        for fish, count in shoal.items():
            swimming[swum(fish, barred, rules.turn)] += count
        counts = by_cell(swimming)
        path = rules.choose(shark, counts, paths(shark, rules.order))
        last_smell |= {cell: number for cell in path if counts[cell] or rules.smells_without_fish}
        after = shoal.copy()
        after.update({fish: count for fish, count in swimming.items() if fish[0] not in path})
        yield Round(shoal, shark, smelly, swimming, path, after)
        shoal, shark = after, path[-1] if path else shark


@lru_cache(128)
def totals(case: Case) -> list[int]:
    """The fish after each round, as far as the first with too many."""
    found = []
    for one in rounds(case):
        found.append(one.after.total())
        if found[-1] > MOST_FISH:
            break
    return found


def left_by(rules: Rules, case: Case) -> int:
    *_earlier, last = rounds(case, rules)
    return last.after.total()


def never_returning(shark: Cell, counts: dict[Cell, int], possible: list[Path]) -> Path:
    return best_path(shark, counts, [path for path in possible if path[0] != path[2]])


def nor_to_its_start(shark: Cell, counts: dict[Cell, int], possible: list[Path]) -> Path:
    return never_returning(shark, counts, [path for path in possible if shark not in path])


def counting_twice(_shark: Cell, counts: dict[Cell, int], possible: list[Path]) -> Path:
    return max(possible, key=lambda path: sum(map(counts.__getitem__, path)))


def staying_if_hungry(shark: Cell, counts: dict[Cell, int], possible: list[Path]) -> Path:
    return path if catch(counts, path := best_path(shark, counts, possible)) else ()


def events(one: Round) -> Iterator[str]:
    """The situations that happen in one round."""
    counts, barred = by_cell(one.after_swimming), {one.shark, *one.smelly}
    eaten = {cell for cell in one.path if counts[cell]}
    yield from ["nothing-to-eat"] * (not eaten)
    yield from ["smell-renewed"] * bool(eaten & one.smelly)
    yield from ["fish-under-shark"] * bool(counts[one.shark])
    for fish in one.before:
        if (after := swum(fish, barred, RULES.turn)) == fish:
            yield "fish-stuck"
        elif after != swum(fish, {one.shark}, RULES.turn):
            yield "smell-turns-fish"
        yield from ["shark-turns-fish"] * (after != swum(fish, one.smelly, RULES.turn))


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    return {event for one in rounds(case) for event in events(one)}


event, change = events_in(all_events), changes_to(lambda case: totals(case)[-1])

WRONG_ORDERS = (
    (EAST, SOUTH, WEST, NORTH),
    (NORTH, SOUTH, WEST, EAST),
    (NORTH, EAST, SOUTH, WEST),
    (WEST, NORTH, EAST, SOUTH),
)
"""The first is that of a program in which the last of equal paths wins."""


def with_rules(*changed: Rules) -> list[Callable[[Case], int]]:
    return [partial(left_by, rules) for rules in changed]


SITUATIONS = (
    event(
        "fish-under-shark", N_("a fish that cannot move is in the cell where the shark sets out")
    ),
    event("smell-renewed", N_("the shark eats in a cell that still smells")),
    event("fish-stuck", N_("a fish is blocked in all eight directions")),
    event("nothing-to-eat", N_("in some round, no path of the shark has a fish")),
    change(
        "returning-counts",
        N_("the answer depends on the shark stepping on a cell where it has just been"),
        partial(left_by, Rules(choose=nor_to_its_start)),
    ),
    change(
        "second-visit-counts",
        N_("the answer would change if a second visit to a cell counted its fish again"),
        partial(left_by, Rules(choose=counting_twice)),
    ),
    change(
        "shorter-smell-counts",
        N_("the answer would change if smell faded one round earlier"),
        partial(left_by, Rules(smell_rounds=1)),
    ),
    change(
        "longer-smell-counts",
        N_("the answer would change if smell faded one round later"),
        partial(left_by, Rules(smell_rounds=3)),
    ),
    change(
        "empty-cell-counts",
        N_("the answer depends on there being no smell where the shark found no fish"),
        partial(left_by, Rules(smells_without_fish=True)),
    ),
    Situation(
        "tie-counts",
        N_("the choice among paths with equally many fish changes the answer"),
        lambda case: any(
            left_by(Rules(order=one), case) != totals(case)[-1] for one in WRONG_ORDERS
        ),
    ),
    event("smell-turns-fish", N_("smell makes a fish turn")),
    event("shark-turns-fish", N_("the shark is in the way of a fish")),
    Situation(
        "fish-start-together",
        N_("two fish start in one cell"),
        lambda case: len({one[:2] for one in case.fish}) < case.count,
    ),
    Situation(
        "fish-starts-on-shark",
        N_("a fish starts in the shark's cell"),
        lambda case: (case.shark_row, case.shark_column) in (one[:2] for one in case.fish),
    ),
)

MISTAKES = (
    Mistake(
        "never-returns",
        N_("The shark may not return to a cell"),
        N_(
            "A path such as up, down, up is allowed. Use the visited marks only to count a cell's"
            " fish once, and not to refuse the step."
        ),
        with_rules(Rules(choose=never_returning), Rules(choose=nor_to_its_start)),
        "1 2 / 1 2 5 / 3 1",
    ),
    Mistake(
        "counts-twice",
        N_("The fish of a cell are counted twice"),
        N_("A path that returns to a cell finds it empty. Count each cell of a path once."),
        with_rules(Rules(choose=counting_twice)),
        "1 4 / 2 2 8 / 1 3",
    ),
    Mistake(
        "stays-if-hungry",
        N_("The shark stays where it is if it can eat nothing"),
        N_("It still takes the first path in dictionary order. Start the best count at -1, not 0."),
        with_rules(Rules(choose=staying_if_hungry)),
        "1 2 / 2 1 1 / 1 3",
    ),
    Mistake(
        "wrong-tie",
        N_("The wrong path wins a tie"),
        N_(
            "Of equal paths the first wins, in the order up, left, down, right. Try the steps in"
            " that order, and replace the best only with >, not >=."
        ),
        with_rules(*(Rules(order=one) for one in WRONG_ORDERS)),
        ["1 2 / 1 1 1 / 1 4", "1 2 / 2 1 1 / 1 3"],
    ),
    Mistake(
        "smell-time",
        N_("Smell lasts one round too long or too short"),
        N_(
            "A smell blocks the fish in exactly the next two rounds. If it is counted down in the"
            " round that made it too, it must start at 3."
        ),
        with_rules(Rules(smell_rounds=1), Rules(smell_rounds=3)),
        ["2 3 / 1 2 1 / 1 1 1 / 1 2", "1 5 / 1 2 5 / 3 1"],
    ),
    Mistake(
        "smell-without-fish",
        N_("The shark's whole path smells"),
        N_("Only fish that are eaten leave a smell. Skip the cells of the path that had none."),
        with_rules(Rules(smells_without_fish=True)),
        "1 6 / 2 1 1 / 1 3",
    ),
    Mistake(
        "turns-clockwise",
        N_("Blocked fish turn clockwise"),
        N_("They turn anticlockwise, which is the next lower direction, and from 1 to 8."),
        with_rules(Rules(turn=1)),
        "1 1 / 1 1 1 / 1 4",
    ),
)

MOST_DRAWN_FISH = 30_000
"""Many programs keep each fish, so only the corners of the limits come near a million."""
MOST_LISTED = 24
"""A longer list of the fish by cell and direction would crowd out the board."""
COMPASS = dict(zip(STEP, ("W", "NW", "N", "NE", "E", "SE", "S", "SW"), strict=True))
SHARK = Piece(N_("shark"), "@", "diamond", "red")
SMELL = Piece(N_("smell"), "~", colour="yellow")


def cut_short(case: Case, most_fish: int) -> Case:
    """The case up to its last round with no more fish than this."""
    over = (number for number, total in enumerate(totals(case)) if total > most_fish)
    return case.replace(rounds=next(over, case.rounds))


class FishCopy(Problem):
    name, title = "fish-copy", N_("Wizard Shark and Copying")
    other_titles = ("상어와 복제",)
    judge = BOJ(23290, seconds=2, megabytes=1024)
    rules = (
        N_("M fish and a shark are on a 4 by 4 grid, and may share cells. S rounds follow."),
        N_(
            "First every fish swims one cell. If the shark, a smell or the edge is in its way, it"
            " turns anticlockwise, 45 degrees at a time. With no way open, it stays as it is."
        ),
        N_(
            "Then the shark takes three steps on the grid, and eats all fish where it steps. It"
            " takes the path with the most fish, and of those the first in the order up, left,"
            " down, right. It may step on a cell twice."
        ),
        N_("A cell in which fish were eaten smells during the next two rounds."),
        N_("Last, a copy of every fish appears, as that fish was when the round began."),
        N_("The answer is the number of fish after the last round."),
    )
    format = (
        Line(count=Int(1, 10, "M"), rounds=Int(1, 100, "S")),
        Records(
            "fish", "count", row=Int(1, 4, "R"), column=Int(1, 4, "C"), direction=Int(1, 8, "D")
        ),
        Line(shark_row=Int(1, 4, "X"), shark_column=Int(1, 4, "Y")),
    )
    legend = (
        N_("A fish is in row R and column C, and the shark in row X and column Y, counted from 1."),
        N_("Directions go clockwise: 1 is left, 3 is up, 5 is right and 7 is down."),
    )
    promises = (N_("There are never more than 1,000,000 fish."),)
    example = "3 3 / 1 2 5 / 3 3 2 / 4 1 7 / 2 2"
    traps = {
        "steps-back": "1 4 / 2 4 6 / 3 1",
        "nothing-in-reach": "1 3 / 4 4 7 / 1 1",
        "nearly-a-million": "2 27 / 3 3 6 / 4 3 5 / 1 1",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Fish")

    def solve(self, case: Case) -> int:
        return totals(case)[-1]

    def broken_promise(self, case: Case) -> str | None:
        if totals(case)[-1] > MOST_FISH:
            cause = _("there are more than 1,000,000 fish after round {round}")
            return cause.format(round=len(totals(case)))
        return None

    def mended(self, case: Case) -> Case:
        return cut_short(case, MOST_FISH)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Smell needs a few rounds to matter, and it hems in the fish of a corner."""
        if rng.random() < 0.7:
            lines = rng.choice((LINES, LINES, LINES[:2], LINES[2:]))
            fish = [(*rng.choices(lines, k=2), rng.randint(1, len(STEP))) for _one in case.fish]
            case = case.replace(fish=tuple(map(case.fish[0]._make, fish)))
        row, column = rng.choices(LINES, k=2)
        more = min(case.rounds + rng.randint(0, 2), 100)
        case = case.replace(rounds=more, shark_row=row, shark_column=column)
        return cut_short(case, MOST_DRAWN_FISH)

    def steps(self, case: Case) -> Iterator[Frame]:
        def frame(caption: str, shoal: Shoal, shark: Cell, smelly: set[Cell]) -> Frame:
            tiles = {
                cell: Tile(
                    count or "", SHARK if cell == shark else (), SMELL if cell in smelly else None
                )
                for cell, count in by_cell(shoal).items()
                if count or cell == shark or cell in smelly
            }
            kinds = [f"({r},{c}):{COMPASS[way]}*{n}" for ((r, c), way), n in sorted(shoal.items())]
            lines = [" ".join(kinds)] if len(kinds) <= MOST_LISTED else []
            return Frame(caption, tiles, (LINES, LINES), lines=lines, score=shoal.total())

        for number, one in enumerate(rounds(case), 1):
            happened = set(events(one))
            if number == 1:
                caption = _(
                    "A cell shows its number of fish. In the list, (1,2):N*3 is three fish at"
                    " (1,2) that head north, which is up."
                )
            else:
                caption = _("The copies have appeared, and round {round} begins.")
            yield frame(caption.format(round=number), one.before, one.shark, one.smelly)
            caption = _("Round {round}: the fish swim.").format(round=number)
            if "fish-stuck" in happened:
                caption += " " + _("Some have no way open, and stay.")
            eaten = catch(by_cell(one.after_swimming), one.path)
            path = " ".join(f"({row},{column})" for row, column in one.path)
            caption += " " + _("The shark goes by {path}, and eats {count}.").format(
                path=path, count=eaten
            )
            swimming = frame(caption, one.after_swimming, one.shark, one.smelly)
            marked = {
                cell: swimming.tiles.get(cell, Tile())._replace(mark="hit") for cell in one.path
            }
            yield swimming._replace(
                tiles={**swimming.tiles, **marked},
                arrows=[(one.shark, *one.path)],
                marks={"hit": N_("the shark's path")},
                situations=sorted(happened),
            )
        caption = _("The last copies have appeared. Fish: {count}.").format(count=self.solve(case))
        yield frame(caption, one.after, one.path[-1], set())
