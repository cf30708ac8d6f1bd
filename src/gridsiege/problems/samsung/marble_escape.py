"""BOJ 13460: a board is tilted to drop the red marble through the hole, but not the blue."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import product
from random import Random
from typing import Any, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import EAST, NORTH, SOUTH, STEPS, WEST, Cell, cells_of, moved
from gridsiege.problems.common.mazes import WALL_TILE, grid_of
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Grid,
    Int,
    Line,
    Mistake,
    OneOf,
    Piece,
    Problem,
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.situation import changes_to, events_in

MOST_TILTS = 10
WAY_NAMES = {NORTH: "up", SOUTH: "down", WEST: "left", EAST: "right"}


class Marbles(NamedTuple):
    """Where the two are."""

    red: Cell
    blue: Cell


class Tilt(NamedTuple):
    """One tilt from one position."""

    before: Marbles
    way: Cell
    after: Marbles
    has_collision: bool
    """One marble stops against the other."""


Plan = tuple[Tilt, ...]


class Board:
    """The walls and the hole of one case, and where its marbles start."""

    def __init__(self, case: Case) -> None:
        cells = cells_of(case.cells)
        places = {sign: cell for cell, sign in cells.items()}
        self.walls = {cell for cell, sign in cells.items() if sign == "#"}
        self.hole, self.start = places.get("O"), Marbles(places["R"], places["B"])
        self.tilt = cache(self._tilt)

    def track(self, cell: Cell, way: Cell) -> list[Cell]:
        """The cells of a marble that rolls alone, up to a wall or into the hole."""
        cells = [cell]
        while cell != self.hole and (cell := moved(cell, way)) not in self.walls:
            cells.append(cell)
        return cells

    def _tilt(self, before: Marbles, way: Cell) -> Tilt:
        red, blue = self.track(before.red, way), self.track(before.blue, way)
        if has_collision := red != blue and red[-1] == blue[-1] != self.hole:
            # The one that has come further was behind, and stops a cell sooner.
            max(red, blue, key=len).pop()
        return Tilt(before, way, Marbles(red[-1], blue[-1]), has_collision)


board_of = lru_cache(128)(Board)


def plans(
    board: Board,
    changed: Callable[[Tilt], Tilt | None] = lambda tilt: tilt,
    seen_as: Callable[[Marbles], object] = lambda marbles: marbles,
    order: Sequence[Cell] = STEPS,
) -> Iterator[Plan]:
    """Every tilt from every position, after a shortest way there; the shortest first. The
    arguments are for changed rules, which forbid a tilt by giving None."""
    waiting: list[tuple[Marbles, Plan]] = [(board.start, ())]
    seen = {seen_as(board.start)}
    for marbles, plan in waiting:
        for way in order:
            if tilt := changed(board.tilt(marbles, way)):
                yield (longer := (*plan, tilt))
                if board.hole not in tilt.after and seen_as(tilt.after) not in seen:
                    seen.add(seen_as(tilt.after))
                    waiting.append((tilt.after, longer))


def best_plan(case: Case, most: float = MOST_TILTS, **changed_rules: Any) -> Plan:
    """A shortest one that wins, or an empty one."""
    board = board_of(case)
    for plan in plans(board, **changed_rules):
        if len(plan) > most:
            break
        if plan[-1].after.red == board.hole != plan[-1].after.blue:
            return plan
    return ()


def fewest(case: Case, **changed_rules: Any) -> int:
    return len(best_plan(case, **changed_rules)) or -1


answer = lru_cache(128)(fewest)


@lru_cache(128)
def within_reach(case: Case) -> list[Plan]:
    """The plans that are no longer than the answer, or than the limit if there is none."""
    most = answer(case) if answer(case) > 0 else MOST_TILTS
    return [plan for plan in plans(board_of(case)) if len(plan) <= most]


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    found, hole = set[str](), board_of(case).hole
    for *_earlier, tilt in within_reach(case):
        if tilt.has_collision:
            found |= {"marbles-collide", f"collision-{WAY_NAMES[tilt.way]}"}
        if tilt.after.blue == hole:
            found.add("blue-can-fall")
    needed = answer(case) if answer(case) > 0 else fewest(case, most=float("inf"))
    lengths = {1: "one-tilt", MOST_TILTS: "ten-tilts", MOST_TILTS + 1: "eleven-tilts"}
    found.update([lengths[needed]] if needed in lengths else [])
    return found | {"too-many-tilts"} if needed > MOST_TILTS else found


# What a wrong program makes of a tilt in which the marbles collide.


def swapped(tilt: Tilt) -> Marbles:
    return Marbles(tilt.after.blue, tilt.after.red)


def overlapping(tilt: Tilt) -> Marbles:
    red, blue = tilt.after
    return Marbles(blue, blue) if moved(red, tilt.way) == blue else Marbles(red, red)


def red_behind(tilt: Tilt) -> Marbles:
    front = overlapping(tilt).red
    return Marbles(moved(front, tilt.way, -1), front)


def colliding(outcome: Callable[[Tilt], Marbles], ways: Sequence[Cell], case: Case) -> int:
    """The answer if collisions in these directions have another outcome."""

    def changed(tilt: Tilt) -> Tilt:
        is_changed = tilt.has_collision and tilt.way in ways
        return tilt._replace(after=outcome(tilt)) if is_changed else tilt

    return fewest(case, changed=changed)


def collision(id: str, text: str, ways: Sequence[Cell]) -> Situation:
    """The situation that swapping the marbles, or letting them overlap, changes the answer."""

    def holds(case: Case) -> bool:
        happens = any(f"collision-{WAY_NAMES[way]}" in all_events(case) for way in ways)
        answers = (colliding(outcome, ways, case) for outcome in (swapped, overlapping))
        return happens and any(one != answer(case) for one in answers)

    return Situation(id, text, holds)


def is_needed(has: Callable[[Tilt], object], case: Case) -> bool:
    """Whether there is a best plan, and each has such a tilt."""
    return 0 < answer(case) != fewest(case, changed=lambda tilt: None if has(tilt) else tilt)


def need(id: str, text: str, has: Callable[[Tilt], object]) -> Situation:
    return Situation(id, text, partial(is_needed, has))


def blue_tells_positions_apart(case: Case) -> bool:
    """Whether a search that marks only red's cell may skip a position of every best plan."""
    start, hole = board_of(case).start, board_of(case).hole
    arrivals = defaultdict[Cell, dict[Cell, int]](dict, {start.red: {start.blue: 0}})
    for plan in within_reach(case):
        if hole not in (after := plan[-1].after):
            arrivals[after.red].setdefault(after.blue, len(plan))

    def has_a_rival(tilt: Tilt) -> bool:
        times = arrivals[tilt.after.red]
        return sum(time <= times.get(tilt.after.blue, -1) for time in times.values()) > 1

    return is_needed(has_a_rival, case)


def falls_in_passing(case: Case) -> bool:
    board = board_of(case)
    return is_needed(
        lambda tilt: (
            tilt.after.red == board.hole and moved(tilt.after.red, tilt.way) not in board.walls
        ),
        case,
    )


def winning_with_both(case: Case, only_if_red_leads: bool = False) -> int:
    board = board_of(case)
    for plan in within_reach(case):
        red, blue = (board.track(cell, plan[-1].way) for cell in plan[-1].before)
        if red[-1] == blue[-1] == board.hole and (len(red) < len(blue) or not only_if_red_leads):
            return len(plan)
    return answer(case)


event, change = events_in(all_events), changes_to(answer)

SITUATIONS = (
    event("ten-tilts", N_("the shortest way takes exactly 10 tilts")),
    event("eleven-tilts", N_("the shortest way takes 11 tilts, one too many")),
    event("too-many-tilts", N_("the red marble can get out, but only in more than 10 tilts")),
    change(
        "both-fall",
        N_("counting a tilt that sinks both marbles as a win would change the answer"),
        winning_with_both,
    ),
    collision(
        "order-up",
        N_("the answer depends on how the marbles stop against each other in a tilt up"),
        [NORTH],
    ),
    collision(
        "order-down",
        N_("the answer depends on how the marbles stop against each other in a tilt down"),
        [SOUTH],
    ),
    collision(
        "order-left",
        N_("the answer depends on how the marbles stop against each other in a tilt left"),
        [WEST],
    ),
    collision(
        "order-right",
        N_("the answer depends on how the marbles stop against each other in a tilt right"),
        [EAST],
    ),
    collision(
        "order-counts", N_("the answer depends on how the marbles stop against each other"), STEPS
    ),
    need(
        "red-stays",
        N_("every shortest way has a tilt that moves only the blue marble"),
        lambda tilt: tilt.before.red == tilt.after.red,
    ),
    Situation(
        "same-red-cell",
        N_("every shortest way stops red on a cell that it can reach as soon with blue elsewhere"),
        blue_tells_positions_apart,
    ),
    need(
        "blue-stays",
        N_("every shortest way has a tilt that moves only the red marble"),
        lambda tilt: tilt.before.blue == tilt.after.blue,
    ),
    Situation(
        "falls-in-passing",
        N_("in every shortest way, red falls into the hole with no wall behind it"),
        falls_in_passing,
    ),
    need("needs-up", N_("every shortest way has a tilt up"), lambda tilt: tilt.way == NORTH),
    need("needs-down", N_("every shortest way has a tilt down"), lambda tilt: tilt.way == SOUTH),
    need("needs-left", N_("every shortest way has a tilt left"), lambda tilt: tilt.way == WEST),
    need("needs-right", N_("every shortest way has a tilt right"), lambda tilt: tilt.way == EAST),
    event("one-tilt", N_("a single tilt gets the red marble out")),
    event("blue-can-fall", N_("the blue marble can fall within the tilts that a search must try")),
    event(
        "marbles-collide",
        N_("one marble can stop against the other within the tilts that a search must try"),
    ),
)

USUAL_ORDERS = (
    (NORTH, SOUTH, WEST, EAST),
    (NORTH, EAST, SOUTH, WEST),
    (EAST, WEST, SOUTH, NORTH),
    (WEST, EAST, NORTH, SOUTH),
    (EAST, SOUTH, WEST, NORTH),
    (SOUTH, NORTH, EAST, WEST),
)


def giving_up(case: Case, order: Sequence[Cell]) -> int:
    board = board_of(case)
    for plan in plans(board, order=order):
        if board.hole in plan[-1].after:
            return -1 if plan[-1].after.blue == board.hole or len(plan) > MOST_TILTS else len(plan)
    return -1


MISTAKES = (
    Mistake(
        "wins-with-both",
        N_("Both marbles falling counts as a win"),
        N_(
            "A tilt wins as soon as red falls, though blue falls in it too. Roll both to the end,"
            " and look at blue first."
        ),
        [winning_with_both, partial(winning_with_both, only_if_red_leads=True)],
        "3 5 / ##### / #BRO# / #####",
    ),
    Mistake(
        "wrong-marble-set-back",
        N_("Marbles that meet stop in the wrong cells"),
        N_(
            "Two marbles that roll to one cell can change places or stay on it together. The one"
            " that has rolled further was behind, and must go back one cell."
        ),
        [partial(colliding, outcome, STEPS) for outcome in (swapped, overlapping, red_behind)],
        "4 5 / ##### / #..O# / #BR.# / #####",
    ),
    Mistake(
        "wrong-limit",
        N_("The limit is not 10 tilts"),
        N_(
            "An answer of 10 is refused, or a larger one is printed. Exactly 10 tilts count, and"
            " 11 give -1; check where the count is compared."
        ),
        [partial(fewest, most=most) for most in (MOST_TILTS + 1, MOST_TILTS - 1, float("inf"))],
        [
            "8 6 / ###### / #.#.## / #.R..# / #....# / ##.### / ##B..# / #O...# / ######",
            "7 6 / ###### / #..#R# / #....# / #O...# / #.#..# / #.B..# / ######",
        ],
    ),
    Mistake(
        "seen-by-red-alone",
        N_("Positions are told apart by red alone"),
        N_(
            "A position is skipped when red has been on its cell before, though blue is"
            " elsewhere. Mark the cells of both marbles together as visited."
        ),
        [partial(fewest, seen_as=lambda marbles: marbles.red, order=one) for one in USUAL_ORDERS],
        "5 4 / #### / #.B# / #R.# / #.O# / ####",
    ),
    Mistake(
        "red-must-move",
        N_("Tilts that leave red in place are skipped"),
        N_(
            "A direction in which red cannot move is never tried. It may move blue to where it is"
            " needed, so skip it only if neither moves."
        ),
        partial(fewest, changed=lambda tilt: None if tilt.before.red == tilt.after.red else tilt),
        "5 4 / #### / #.B# / #R.# / #.O# / ####",
    ),
    Mistake(
        "gives-up-on-blue",
        N_("The search ends when blue falls"),
        N_(
            "The first tilt that sinks blue makes the answer -1. Only that tilt fails, so go on"
            " with the others."
        ),
        [partial(giving_up, order=one) for one in USUAL_ORDERS],
        "4 5 / ##### / #..R# / #BO.# / #####",
    ),
)

HOLE = Piece(N_("hole"), "O", "diamond", "purple")
RED = Piece(N_("red marble"), "R", "circle", "red")
BLUE = Piece(N_("blue marble"), "B", "square", "blue")
TILT_CAPTIONS = {
    NORTH: N_("Tilt {number}: up."),
    SOUTH: N_("Tilt {number}: down."),
    WEST: N_("Tilt {number}: left."),
    EAST: N_("Tilt {number}: right."),
}


class MarbleEscape(Problem):
    name, title = "marble-escape", N_("Marble Escape 2")
    other_titles = ("째로탈출 2",)
    judge = BOJ(13460, seconds=2)
    rules = (
        N_("A walled board of N by M cells has a red marble, a blue marble and a hole."),
        N_(
            "A tilt goes up, down, left or right. Both marbles roll until a wall or the other"
            " marble stops them, or they fall into the hole."
        ),
        N_("Red must fall. If blue falls, even in the same tilt, the game is lost."),
        N_("The answer is the fewest tilts that win, or -1 if 10 are not enough."),
    )
    format = (
        Line(rows=Int(3, 10, "N"), columns=Int(3, 10, "M")),
        Grid(
            "cells",
            "rows",
            "columns",
            OneOf(*".#ORB"),
            packed=True,
            border="#",
            counts={"O": 1, "R": 1, "B": 1},
        ),
    )
    legend = (
        N_("# is a wall, O the hole, R the red marble, B the blue one, and . an empty cell."),
    )
    score_label = N_("Tilts")
    example = "5 6 / ###### / #.BR.# / #.#..# / #..#O# / ######"
    traps = {
        "blue-follows": "3 6 / ###### / #BR.O# / ######",
        "blue-leads": "6 3 / ### / #O# / #.# / #B# / #R# / ###",
        "hole-between": "3 5 / ##### / #BOR# / #####",
        "nothing-moves": "3 7 / ####### / #R#O#B# / #######",
        "ten-tilts": "8 6 / ###### / #..#R# / #....# / #.#..# / #O...# / ####.# / #.B..# / ######",
        "eleven": "8 6 / ###### / #.#.## / #.R..# / #....# / ##.### / ##B..# / #O...# / ######",
        "twelve": "8 6 / ###### / #.#.## / #.R..# / #....# / ##.### / #.B..# / #O...# / ######",
        "long-way": "6 8 / ######## / #.##.B.# / #.#.R#O# / ##..#.## / #......# / ########",
        # A search that marks no positions must try every sequence of tilts here.
        "hole-walled-in": (
            "10 10 / ########## / #R......B#" + " / #........#" * 5 + " / #......### / #......#O#"
            " / ##########"
        ),
    }
    situations, mistakes = SITUATIONS, MISTAKES

    def solve(self, case: Case) -> int:
        return answer(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Few walls, and often the hole on the cell that red takes longest to reach."""
        rows, columns = (min(10, side + rng.randint(1, 2)) for side in (case.rows, case.columns))
        inside = list(product(range(1, rows - 1), range(1, columns - 1)))
        wall_share = rng.choice((0.1, 0.2, 0.3))
        signs = {cell: "." for cell in inside if rng.random() > wall_share}
        red, blue, hole = rng.sample(inside, 3)
        signs |= {red: "R", blue: "B"}
        if rng.random() < 0.6:
            board = Board(case.replace(cells=grid_of(rows, columns, signs, "#")))
            tracks = (board.track(plan[-1].before.red, plan[-1].way) for plan in plans(board))
            passed = dict.fromkeys(cell for one in tracks for cell in one if signs[cell] == ".")
            hole = next(reversed(passed), hole)
        return case.replace(cells=grid_of(rows, columns, signs | {hole: "O"}, "#"))

    def steps(self, case: Case) -> Iterator[Frame]:
        board, plan = board_of(case), best_plan(case, most=float("inf"))
        fixed = dict.fromkeys(board.walls, WALL_TILE)
        fixed |= {
            cell: Tile(piece=HOLE) for cell, sign in cells_of(case.cells).items() if sign == "O"
        }
        has = {one.id for one in SITUATIONS if one.holds(case)}

        def frame(caption: str, before: Marbles, after: Marbles, ids: Iterable[str] = ()) -> Frame:
            tiles = fixed | {
                cell: Tile(piece=(HOLE, piece) if cell == board.hole else piece)
                for cell, piece in zip(after, (RED, BLUE), strict=True)
            }
            arrows = [path for path in zip(before, after, strict=True) if path[0] != path[1]]
            return Frame(
                caption,
                tiles,
                (case.rows, case.columns),
                arrows,
                score=number,
                situations=sorted(has.intersection(ids)),
            )

        marbles, number = board.start, 0
        yield frame(_("Red must fall into the hole, and blue must not."), marbles, marbles)
        for number, tilt in enumerate(plan, 1):
            said, name = [_(TILT_CAPTIONS[tilt.way]).format(number=number)], WAY_NAMES[tilt.way]
            ids, marbles = [f"needs-{name}"], tilt.after
            if tilt.has_collision:
                said.append(_("One marble stops against the other."))
                ids += "marbles-collide", "order-counts", f"order-{name}"
            if tilt.before.red == marbles.red:
                said.append(_("Only blue moves."))
                ids += "red-stays", "same-red-cell"
            ids += ["blue-stays"] * (tilt.before.blue == marbles.blue)
            ids += ["falls-in-passing"] * (marbles.red == board.hole)
            yield frame(" ".join(said), tilt.before, marbles, ids)
        if not plan:
            caption = _("No tilts sink red without blue, so the answer is -1.")
        elif len(plan) > MOST_TILTS:
            caption = _("The shortest way takes {count} tilts, over 10, so the answer is -1.")
        else:
            caption = _("Red is out, and no way is shorter. The answer is {count}.")
        number = len(plan) if 0 < len(plan) <= MOST_TILTS else -1
        ids = ["one-tilt", "ten-tilts", "eleven-tilts", "too-many-tilts"]
        yield frame(caption.format(count=len(plan)), marbles, marbles, ids)
