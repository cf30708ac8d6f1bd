"""SWEA 5653: stem cells sleep, wake, spread and die in an endless dish. Count the living."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from random import Random
from typing import Any, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.spec import (
    SWEA,
    Case,
    Frame,
    Grid,
    Int,
    Line,
    Mistake,
    Piece,
    Problem,
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.frames import Mark
from gridsiege.spec.situation import events_in

STRONGEST = 10
WIDTH = 1001
"""More than any culture spreads over, so that a place is one number: row * WIDTH + column."""
STEPS = -WIDTH, WIDTH, -1, 1

INACTIVE = Piece(N_("inactive cell"), "o", "circle", "blue")
ACTIVE = Piece(N_("active cell"), "*", "square", "red")
DEAD = Tile(ground=Piece(N_("dead cell"), "#", colour="grey"))

Place = int


def cell_at(place: Place) -> tuple[int, int]:
    row = round(place / WIDTH)
    return row, place - row * WIDTH


def generations(case: Case, delay: int = 1) -> Iterator[tuple[int, int, set[Place]]]:
    """The hour of birth, the life and the places of all cells that are born in time, in order.

    A cell spreads once, life + 1 hours after its birth, so only those hours need any work.
    Another `delay` than 1 is for mistakes.
    """
    claims: dict[tuple[int, int], set[Place]] = defaultdict(set)
    for row, lives in enumerate(case.dish):
        for column, life in enumerate(lives):
            claims[0, life].add(row * WIDTH + column)
    taken: set[Place] = set()
    strongest_first = sorted({life for _hour, life in claims} - {0}, reverse=True)
    for hour in range(case.hours + 1):
        for life in strongest_first:
            if (hour, life) in claims and (born := claims.pop((hour, life)) - taken):
                taken |= born
                yield hour, life, born
                claims[hour + life + delay, life] = {
                    place + step for place in born for step in STEPS
                }


def is_alive(age: int, life: int) -> bool:
    return age < 2 * life


def count(case: Case, is_counted: Callable[[int, int], bool] = is_alive, delay: int = 1) -> int:
    born = generations(case, delay)
    return sum(len(new) for hour, life, new in born if is_counted(case.hours - hour, life))


class Event(NamedTuple):
    """Where and when a situation first happens."""

    hour: int
    place: Place


def beyond_patch(case: Case, place: Place) -> int:
    """How many rows or columns a place lies outside the patch of the input."""
    row, column = cell_at(place)
    return int(max(-row, -column, row - case.rows + 1, column - case.columns + 1))


def generation_events(
    case: Case, hour: int, life: int, new: set[Place]
) -> Iterator[tuple[str, Event]]:
    """The situations in the lives of cells that are born together."""
    farthest = max(new, key=partial(beyond_patch, case))
    spreading, death = hour + life + 1, hour + 2 * life
    does_and_when = {
        "dies-at-the-end": (death == case.hours, death),
        "about-to-die": (death == case.hours + 1, case.hours),
        "wakes-at-the-end": (hour + life == case.hours, case.hours),
        "born-at-the-end": (hour == case.hours, hour),
        "active-after-spreading": (spreading <= case.hours < death, case.hours),
        "first-cell-alive": (hour == 0 and case.hours < death, case.hours),
        "dies": (death <= case.hours, death),
        "life-one-spreads": (life == 1 and spreading <= case.hours, spreading),
        "spreads-at-full-speed": (beyond_patch(case, farthest) >= max(1, case.hours // 2), hour),
        **{id: (beyond_patch(case, farthest) >= far, hour) for id, far in DISTANCES.items()},
    }
    return ((id, Event(when, farthest)) for id, (does, when) in does_and_when.items() if does)


@lru_cache(128)
def events(case: Case) -> dict[str, Event]:
    born = list(generations(case))
    owners = {place: (hour, life) for hour, life, new in born for place in new}
    found: dict[str, Event] = {}
    for hour, life, new in born:
        for id, first in generation_events(case, hour, life, new):
            found[id] = min(first, found.get(id, first))
        if (now := hour + life + 1) > case.hours:
            continue
        for place, claims in Counter(place + step for place in new for step in STEPS).items():
            taken_at, other = owners[place]
            if taken_at == now and (claims > 1 or other != life):
                found.setdefault("several-reach", Event(now, place))
            if other != life and taken_at == now:
                found.setdefault("contest", Event(now, place))
            elif other < life and 0 < taken_at < now:
                found.setdefault("weaker-came-first", Event(now, place))
    return found


event = events_in(events)


DISTANCES = {f"spreads-{far}-away": far for far in (50, 100, 150)}
"""From the patch. An array with too small a margin fails from some distance on, and no cell gets
further than 150."""
EVENTS = {
    "contest": N_("cells of different lives reach one free place in the same hour"),
    "weaker-came-first": N_("a cell spreads towards a place that a weaker one took earlier"),
    "several-reach": N_("several cells reach one free place in the same hour"),
    "spreads-150-away": N_("cells spread 150 rows or columns beyond the first patch"),
    "spreads-100-away": N_("cells spread 100 or more rows or columns beyond the first patch"),
    "spreads-50-away": N_("cells spread 50 or more rows or columns beyond the first patch"),
    "life-one-spreads": N_("a cell of life 1 spreads in the hour in which it dies"),
    "dies-at-the-end": N_("a cell dies exactly at hour K"),
    "about-to-die": N_("a cell has just one hour left to live at hour K"),
    "wakes-at-the-end": N_("a cell becomes active exactly at hour K"),
    "born-at-the-end": N_("a cell is born exactly at hour K"),
    "active-after-spreading": N_("a cell that has already spread is still active at hour K"),
    "first-cell-alive": N_("a cell of the input is still alive at hour K"),
    "spreads-at-full-speed": N_("cells spread K/2 rows or columns beyond the first patch"),
    "dies": N_("a cell dies within the K hours"),
}
SITUATIONS = (
    *(event(id, text) for id, text in EVENTS.items()),
    Situation(
        "life-ten",
        N_("a cell has the life 10"),
        lambda case: any(STRONGEST in row for row in case.dish),
    ),
)


class Cell(NamedTuple):
    """One cell, for mistakes in which the order of cells matters."""

    place: Place
    life: int
    ancestor: Place
    """The cell of the input that it comes from."""


def first_come(case: Case, order: Callable[[Cell], Any], reverse: bool = False) -> int:
    """The answer if a place goes to the first in this order that reaches it."""
    born: dict[int, list[Cell]] = defaultdict(list)
    for row, lives in enumerate(case.dish):
        places = enumerate(lives, row * WIDTH)
        born[0] += [Cell(place, life, place) for place, life in places if life]
    spreading: dict[int, list[Cell]] = defaultdict(list)
    taken, living = {cell.place for cell in born[0]}, 0
    for hour in range(case.hours + 1):
        for place, life, ancestor in sorted(spreading[hour], key=order, reverse=reverse):
            free = {place + step for step in STEPS} - taken
            taken |= free
            born[hour] += [Cell(one, life, ancestor) for one in free]
        for cell in born[hour]:
            spreading[hour + cell.life + 1].append(cell)
            living += is_alive(case.hours - hour, cell.life)
    return living


def with_those_about_to_be_born(case: Case) -> int:
    return count(case.replace(hours=case.hours + 1), lambda age, life: is_alive(age - 1, life))


def counting(is_counted: Callable[[int, int], bool]) -> Callable[[Case], int]:
    return partial(count, is_counted=is_counted)


MISTAKES = (
    Mistake(
        "stronger-does-not-win",
        N_("The stronger cell does not win"),
        N_(
            "Where cells reach one place in the same hour, a weaker one can get it. Let the cells"
            " spread in the order of their lives, the largest first, or compare the lives of all"
            " that arrive in that hour."
        ),
        [
            partial(first_come, order=lambda cell: cell.place),
            partial(first_come, order=lambda cell: cell.place, reverse=True),
            partial(first_come, order=lambda cell: cell.ancestor),
            partial(first_come, order=lambda cell: cell.ancestor, reverse=True),
            partial(first_come, order=lambda cell: cell.life),
        ],
        ["1 4 9 / 1 0 0 3", "1 4 9 / 3 0 0 1"],
    ),
    Mistake(
        "spreads-at-wrong-hour",
        N_("Spreading an hour early or late"),
        N_(
            "New cells appear an hour too early or too late. A cell of life X wakes X hours after"
            " its birth, and its new cells appear one hour after that."
        ),
        [partial(count, delay=0), partial(count, delay=2), with_those_about_to_be_born],
        ["1 1 2 / 1", "1 1 1 / 1"],
    ),
    Mistake(
        "dies-at-wrong-hour",
        N_("Dying at the wrong hour"),
        N_(
            "The cells spread as they should, but leave the count too early or too late. A cell of"
            " life X counts for 2X hours from its birth, and no longer at the hour 2X itself."
        ),
        [
            counting(lambda age, life: age <= 2 * life),
            counting(lambda age, life: age < 2 * life - 1),
            counting(lambda age, life: age <= life),
            counting(lambda age, life: age < life),
        ],
        ["1 1 2 / 1", "1 1 3 / 2"],
    ),
    Mistake(
        "counts-wrong-cells",
        N_("The wrong cells are counted"),
        N_(
            "The count takes in dead cells, or leaves out some living ones. Count every inactive"
            " and every active cell, also those born in the last hour, and no dead one."
        ),
        [
            counting(lambda age, life: True),
            counting(lambda age, life: life <= age < 2 * life),
            counting(lambda age, life: 0 < age < 2 * life),
        ],
        "1 1 2 / 1",
    ),
    Mistake(
        "wrong-hour-count",
        N_("One hour too many or too few"),
        N_("The cells do not grow for exactly K hours. Check where the loop over hours ends."),
        [
            lambda case: count(case.replace(hours=case.hours + 1)),
            lambda case: count(case.replace(hours=case.hours - 1)),
        ],
        ["1 1 1 / 1", "1 1 2 / 1"],
    ),
)


class StemCells(Problem):
    name, title = "stem-cells", N_("Stem Cell Culture")
    judge = SWEA(5653, seconds=3)
    rules = (
        N_("Stem cells lie in an N by M patch of an endless dish. Each has a life X."),
        N_(
            "A cell is inactive for X hours, then active for X hours, and then dead. A dead cell"
            " keeps its place."
        ),
        N_(
            "At the end of its first active hour, a cell puts a new, inactive cell with the same"
            " life on each free place above, below and beside it."
        ),
        N_("Where several reach one place in the same hour, the one with the most life takes it."),
        N_("The answer is the number of cells that are inactive or active after K hours."),
    )
    format = (
        Line(rows=Int(1, 50, "N"), columns=Int(1, 50, "M"), hours=Int(1, 300, "K")),
        Grid("dish", "rows", "columns", Int(0, STRONGEST)),
    )
    legend = (N_("0 is a free place, and any other number is the life of a cell."),)
    promises = (N_("No program is tried on a dish with no cell."),)
    example = "2 3 6 / 1 0 0 / 0 0 3"
    traps = {
        "dies-as-it-spreads": "1 1 2 / 1",
        "last-hour-alive": "1 1 19 / 10",
        "just-dead": "1 1 20 / 10",
        "stronger-on-the-right": "1 4 9 / 1 0 0 3",
        "stronger-on-the-left": "1 4 9 / 3 0 0 1",
        "far-spread": "1 1 100 / 1",
        "farther-spread": "1 1 200 / 1",
        "farthest-spread": "1 1 300 / 1",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Living cells")

    def solve(self, case: Case) -> int:
        return count(case)

    def ambiguity(self, case: Case) -> str | None:
        if not any(map(any, case.dish)):
            return _("the statement does not say whether a dish may have no cell")
        return None

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Cells of different lives reach one place at once only after some time, and with room."""
        if rng.random() < 0.3:
            return case
        lives = rng.choice(((1, 3), (1, 2), (1, 2, 3), (1, 2, 3, 5), range(1, STRONGEST + 1)))
        share = rng.choice((0.2, 0.5, 0.8))
        dish = [
            [rng.choice(lives) if rng.random() < share else 0 for _life in row] for row in case.dish
        ]
        return case.replace(dish=dish, hours=max(case.hours, rng.randint(1, 4 * max(lives) + 4)))

    def steps(self, case: Case) -> Iterator[Frame]:
        born = [(hour, life, [*map(cell_at, new)]) for hour, life, new in generations(case)]
        places = [place for _hour, _life, new in born for place in new] or [(0, 0)]
        rows, columns = (range(min(along), max(along) + 1) for along in zip(*places, strict=True))
        for now in range(case.hours + 1):
            tiles: dict[tuple[int, int], Tile] = {}
            living = newborn = woken = dead = 0
            for hour, life, new in born:
                if 0 <= (age := now - hour) < 2 * life:
                    tile = Tile(life, INACTIVE if age < life else ACTIVE)
                    tiles |= dict.fromkeys(
                        new, tile._replace(mark="reach") if hour == now else tile
                    )
                    living, newborn = living + len(new), newborn + len(new) * (age == 0)
                    woken += len(new) * (age == life)
                elif age > 0:
                    tiles |= dict.fromkeys(new, DEAD)
                    dead += len(new) * (age == 2 * life)
            caption = _("After hour {now}: {living} alive.").format(now=now, living=living)
            news = (
                (N_("Born beside active cells: {count}."), newborn if now else 0),
                (N_("Now active: {count}."), woken),
                (N_("Dead at the end of their time: {count}."), dead),
            )
            told = [_(text).format(count=count) for text, count in news if count]
            if not now:
                told = [_("Each cell shows its life.")]
            caption = " ".join([caption, *(told or [_("No cell changes.")])])
            happened = {id: one.place for id, one in events(case).items() if one.hour == now}
            for id in sorted(happened.keys() & {"contest", "several-reach", "weaker-came-first"}):
                cell = cell_at(happened[id])
                tiles[cell] = tiles[cell]._replace(mark="chosen")
            if "contest" in happened:
                caption += " " + _("Different lives reach one place, and the larger takes it.")
            if "weaker-came-first" in happened:
                caption += " " + _("A weaker cell keeps a place that it took earlier.")
            marks: dict[Mark, str] = {"reach": N_("new cell"), "chosen": N_("disputed place")}
            yield Frame(
                caption,
                tiles,
                (rows, columns),
                score=living,
                marks=marks,
                situations=list(happened),
            )
