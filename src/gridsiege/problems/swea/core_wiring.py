"""SWEA 1767: join the most cores of a chip to its edge, with straight wires that never cross."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import combinations, product
from random import Random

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

MOST_CORES = 12

Cell = tuple[int, int]
Wire = tuple[Cell, ...]
"""Its core, and then its own cells up to the edge."""
Plan = tuple[Wire, ...]


def cores(case: Case) -> set[Cell]:
    return {(r, c) for r, row in enumerate(case.chip) for c, cell in enumerate(row) if cell}


def is_on_edge(cell: Cell, side: int) -> bool:
    return 0 in cell or side - 1 in cell


def ways_out(core: Cell, side: int) -> list[Wire]:
    row, column = core
    down, across = [(r, column) for r in range(side)], [(row, c) for c in range(side)]
    return list(map(tuple, (down[row::-1], down[row:], across[column::-1], across[column:])))


def length(plan: Plan) -> int:
    return sum(map(len, plan)) - len(plan)


@lru_cache(128)
def choices(case: Case) -> list[list[Wire]]:
    """For each core that needs a wire, row by row, those that pass no other core."""
    taken = cores(case)
    return [
        [wire for wire in ways_out(core, case.side) if taken.isdisjoint(wire[1:])]
        for core in sorted(taken)
        if not is_on_edge(core, case.side)
    ]


def best_of(wires: list[Wire]) -> Plan:
    """The cheapest plan with the most wires."""
    # Two wires clash if they share a cell. That covers crossing, and serving the same core.
    clashes = [
        sum(1 << number for number, other in enumerate(wires) if not cells.isdisjoint(other))
        for cells in map(set, wires)
    ]

    @cache
    def best(possible: int) -> tuple[int, int, Plan]:
        """The most wires, minus their least cost, and the plan. `possible` has a bit a wire."""
        if not possible:
            return 0, 0, ()
        last = possible.bit_length() - 1
        count, saving, plan = best(possible & ~clashes[last])
        laid = count + 1, saving - length((wires[last],)), (*plan, wires[last])
        # Leaving a wire out can pay even if its core has no other: it may block two more.
        return max(laid, best(possible ^ 1 << last))

    return best((1 << len(wires)) - 1)[2]


@lru_cache(128)
def best_plan(case: Case) -> Plan:
    return best_of([wire for wires in choices(case) for wire in wires])


def worth(plan: Plan) -> tuple[int, int]:
    return len(plan), -length(plan)


def direction(wire: Wire) -> str:
    (row, column), (next_row, next_column) = wire[:2]
    return "UDLR"[(next_row < row, next_row > row, next_column < column, True).index(True)]


def needs(is_such: Callable[[Wire], bool], case: Case) -> bool:
    """Whether every best plan has such a wire."""
    others = [wire for wires in choices(case) for wire in wires if not is_such(wire)]
    return any(map(is_such, best_plan(case))) and worth(best_of(others)) < worth(best_plan(case))


def needs_direction(way: str, case: Case) -> bool:
    return needs(lambda wire: direction(wire) == way, case)


def crossing_plan(case: Case) -> Plan:
    return tuple(min(wires, key=len) for wires in choices(case) if wires)


def crossing_pays(case: Case) -> bool:
    return worth(crossing_plan(case)) > worth(best_plan(case))


def plan_through(case: Case, only_edge_cores: bool = False) -> Plan:
    """The best plan if cores were not in the way."""
    inner = sorted(core for core in cores(case) if not is_on_edge(core, case.side))
    if only_edge_cores:
        wires = (wire for core in inner for wire in ways_out(core, case.side))
        return best_of([wire for wire in wires if set(inner).isdisjoint(wire[1:])])
    return tuple(min(ways_out(core, case.side), key=len) for core in inner)


SITUATIONS = (
    Situation("only-edge-cores", N_("every core is on the edge"), lambda case: not choices(case)),
    Situation("no-wire", N_("the best plan has no wire at all"), lambda case: not best_plan(case)),
    Situation(
        "core-given-up",
        N_("a core that could be wired has to be given up, as its wire would block another"),
        lambda case: len(best_plan(case)) < len(crossing_plan(case)),
    ),
    Situation(
        "walled-in",
        N_("other cores block a core in all four directions"),
        lambda case: not all(choices(case)),
    ),
    Situation(
        "core-unwired",
        N_("a core has to stay unwired"),
        lambda case: len(best_plan(case)) < len(choices(case)),
    ),
    Situation("shortest-cross", N_("the cores' shortest wires would cross"), crossing_pays),
    Situation(
        "wires-can-cross",
        N_("a wire that one core could take crosses one that another could take"),
        lambda case: any(
            not set(wire).isdisjoint(other)
            for first, second in combinations(choices(case), 2)
            for wire, other in product(first, second)
        ),
    ),
    Situation(
        "edge-core-in-the-way",
        N_("a core on the edge stands in the way of a better plan"),
        lambda case: worth(plan_through(case, only_edge_cores=True)) > worth(best_plan(case)),
    ),
    Situation(
        "core-in-the-way",
        N_("another core blocks a core's shortest way out"),
        lambda case: worth(plan_through(case)) > worth(crossing_plan(case)),
    ),
    Situation(
        "core-on-far-edge",
        N_("a core is on the bottom or right edge"),
        lambda case: any(case.side - 1 in core for core in cores(case)),
    ),
    Situation(
        "core-on-near-edge",
        N_("a core is on the top or left edge"),
        lambda case: any(0 in core for core in cores(case)),
    ),
    Situation(
        "one-cell-wire",
        N_("every best plan has a wire of just one cell"),
        partial(needs, lambda wire: length((wire,)) == 1),
    ),
    *(
        Situation(id, text, partial(needs_direction, way))
        for way, id, text in (
            ("U", "wire-up", N_("every best plan has a wire that runs up")),
            ("D", "wire-down", N_("every best plan has a wire that runs down")),
            ("L", "wire-left", N_("every best plan has a wire that runs left")),
            ("R", "wire-right", N_("every best plan has a wire that runs right")),
        )
    ),
)

ORDERS = "UDLR", "URDL", "RDLU", "RLDU", "LRUD", "DURL", "DRUL", "LURD"
"""Those in which programs commonly try the directions."""


def free(wires: list[Wire], plan: Plan, order: str = ORDERS[0]) -> list[Wire]:
    taken = set[Cell]().union(*plan)
    return sorted(filter(taken.isdisjoint, wires), key=lambda wire: order.index(direction(wire)))


def searched(
    case: Case, order: str = ORDERS[0], skips_freely: bool = True, keeps: str = "best"
) -> int | None:
    """Backtrack core by core. Unless it `skips_freely`, it skips only those with no free wire.

    Of the plans with the most cores so far, it `keeps` the "best", the "first", or the length of
    the "shortest", even one that had fewer cores.
    """
    most, least, options = -1, 0, choices(case)

    def extend(plan: Plan, done: int) -> None:
        nonlocal most, least
        # No plan from here has more cores, nor with as many less wire, than this one.
        hope = (*plan, *(min(ways, key=len) for one in options[done:] if (ways := free(one, plan))))
        if len(hope) < most or (len(hope) == most and (keeps == "first" or length(hope) >= least)):
            return
        if done == len(options):
            is_stale = keeps == "shortest" and most >= 0
            most, least = len(plan), min(least, length(plan)) if is_stale else length(plan)
            return
        for wire in (wires := free(options[done], plan, order)):
            extend((*plan, wire), done + 1)
        if skips_freely or not wires:
            extend(plan, done + 1)

    extend((), 0)
    return least if most >= 0 else None


def wiring_every_core(case: Case, spares_walled_in: bool = False) -> int | None:
    wanted = [wires for wires in choices(case) if wires or not spares_walled_in]
    return length(plan) if len(plan := best_plan(case)) == len(wanted) else None


def greedily(case: Case, order: str) -> int:
    plan: Plan = ()
    for wires in choices(case):
        plan += tuple(sorted(free(wires, plan, order), key=len)[:1])
    return length(plan)


MISTAKES = (
    Mistake(
        "never-gives-up-a-core",
        N_("Never choosing to leave a core unwired"),
        N_(
            "Plans in which a core stays unwired are missed, although giving one up may be needed,"
            " or may free the way for others. For every core, try the four directions and also no"
            " wire at all."
        ),
        [
            wiring_every_core,
            partial(wiring_every_core, spares_walled_in=True),
            partial(searched, skips_freely=False),
        ],
        (
            "7 / 0 1 0 0 0 0 0 / 1 1 0 0 0 0 0 / 0 1 1 0 0 0 0 / 0 0 0 0 0 0 0"
            " / 0 0 0 0 0 0 0 / 1 0 0 1 0 0 1 / 0 0 0 1 0 0 0"
        ),
    ),
    Mistake(
        "shortest-wire-first",
        N_("Each core takes its shortest wire"),
        N_(
            "Core after core takes the shortest wire that is still free, which may block a later"
            " core. Try every direction for each core, and take the wire back afterwards."
        ),
        [partial(greedily, order=order) for order in ORDERS],
        (
            "7 / 0 0 0 0 0 0 0 / 0 0 0 0 0 0 0 / 0 0 0 0 0 0 0 / 0 0 1 0 0 0 0"
            " / 0 0 0 1 0 0 0 / 1 1 0 0 0 0 0 / 0 1 0 0 0 0 0"
        ),
    ),
    Mistake(
        "keeps-first-plan",
        N_("Plans with as many cores are not compared"),
        N_(
            "The first plan with the most cores is kept, although a later one with as many is"
            " shorter. Compare lengths when the counts are equal. Often a pruning test has <= where"
            " it needs <."
        ),
        [partial(searched, order=order, keeps="first") for order in ORDERS],
        [
            (
                "7 / 0 0 0 0 0 0 0 / 0 0 0 0 0 0 0 / 0 0 0 0 0 0 0 / 0 0 0 0 0 0 0"
                " / 0 0 0 1 0 0 0 / 0 0 0 0 0 0 0 / 0 0 0 0 0 0 0"
            ),
            (
                "7 / 0 0 0 0 0 0 0 / 0 0 0 0 0 0 0 / 0 0 0 0 0 0 0 / 0 0 0 0 1 0 0"
                " / 0 0 0 0 0 0 0 / 0 0 0 0 0 0 0 / 0 0 0 0 0 0 0"
            ),
        ],
    ),
    Mistake(
        "keeps-length-of-fewer-cores",
        N_("The length of a plan with fewer cores is kept"),
        N_(
            "When a plan powers more cores than any before, the shorter length of an earlier plan"
            " survives. Replace the length then, and take the minimum only among equal counts."
        ),
        [partial(searched, order=order, keeps="shortest") for order in ORDERS],
        [
            (
                "7 / 0 1 0 0 0 1 0 / 0 0 0 0 0 1 1 / 0 0 0 0 0 0 0 / 0 0 0 0 0 0 0"
                " / 0 0 0 0 0 0 0 / 1 1 0 0 0 0 0 / 0 1 0 0 0 0 0"
            ),
            (
                "7 / 0 0 0 0 0 1 0 / 1 0 0 0 0 1 1 / 0 0 0 0 0 0 0 / 0 0 0 1 0 0 0"
                " / 0 0 0 0 0 0 0 / 1 1 0 0 0 0 0 / 0 1 0 0 0 0 0"
            ),
        ],
    ),
    Mistake(
        "wires-cross",
        N_("Wires may cross"),
        N_(
            "Each core gets its shortest wire, even across another wire. Mark the cells of a wire"
            " as taken, and let them block later wires as cores do."
        ),
        lambda case: length(crossing_plan(case)),
        (
            "7 / 0 0 0 0 0 0 0 / 0 0 0 0 0 0 0 / 0 0 0 0 0 0 0 / 0 0 1 0 0 0 0"
            " / 0 0 0 1 0 0 0 / 1 1 0 0 0 0 0 / 0 1 0 0 0 0 0"
        ),
    ),
    Mistake(
        "passes-edge-cores",
        N_("Wires pass through cores on the edge"),
        N_(
            "A core on the edge needs no wire, but it still blocks the wires of others. Keep it on"
            " the board, and check a wire's way up to the very last cell."
        ),
        lambda case: length(plan_through(case, only_edge_cores=True)),
        (
            "7 / 0 0 0 0 0 0 0 / 0 0 0 0 0 0 0 / 0 0 0 0 0 0 0 / 0 0 0 0 0 0 0"
            " / 0 0 0 0 0 0 0 / 1 1 0 0 0 0 0 / 0 1 0 0 0 0 0"
        ),
    ),
)


class CoreWiring(Problem):
    name, title = "core-wiring", N_("Connecting the Processor")
    judge = SWEA(1767, seconds=2, cases=60, java_seconds=4, python_seconds=8)
    rules = (
        N_("Some cells of an N by N chip hold cores. Power runs around the chip."),
        N_("A core on the edge has power already. Any other needs a straight wire to the outside."),
        N_("A cell holds one core or one wire, so a wire passes no core and crosses no wire."),
        N_("Give power to as many cores as you can. Some may have to stay without."),
        N_("The answer is the least number of cells of wire that does so."),
    )
    format = (
        Line(side=Int(7, 12, "N")),
        Grid("chip", "side", "side", Int(0, 1), counts={1: Int(1, MOST_CORES)}),
    )
    legend = (N_("1 is a core, and 0 is an empty cell."),)
    example = (
        "7 / 0 0 0 1 0 0 0 / 0 0 0 0 0 0 0 / 0 0 0 1 0 0 0 / 0 0 1 1 1 0 0"
        " / 0 0 0 1 0 0 0 / 1 1 0 0 0 0 0 / 0 1 0 0 0 0 0"
    )
    traps = {
        "only-on-the-edge": "7 / 1 0 0 1 0 0 0" + " / 0 0 0 0 0 0 0" * 5 + " / 0 0 0 0 0 1 0",
        "walled-in": (
            "7 / 0 1 0 0 0 0 0 / 1 1 0 0 0 0 1" + " / 0 0 0 0 0 0 0" * 4 + " / 0 1 0 0 0 0 0"
        ),
        "better-left-without": (
            "7 / 0 1 0 1 0 0 0 / 1 1 0 0 0 0 1 / 0 0 0 0 0 0 0 / 1 0 0 1 0 0 1"
            " / 1 0 0 0 1 0 1 / 0 0 0 0 0 0 0 / 0 0 0 0 1 0 0"
        ),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Length of wire")

    def solve(self, case: Case) -> int:
        return length(best_plan(case))

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Scattered cores seldom compete. Ones whose other ways out are blocked do."""
        side, inner = case.side, range(1, case.side - 1)
        if rng.random() < 0.25:
            return case
        near = rng.sample(inner, rng.randint(4, len(inner)))
        cells = [(row, column) for row in near for column in near]
        chosen = rng.sample(cells, rng.randint(2, min(MOST_CORES, 2 + 2 * size)))
        blockers = []
        for core in chosen:
            ways = [way for way in ways_out(core, side) if set(chosen).isdisjoint(way[1:])]
            # The way that stays open is often the longest, as that one crosses the most others.
            ways.sort(key=lambda way: len(way) + rng.uniform(0, side))
            blockers += [way[rng.choice((1, -1, -1))] for way in ways[:-1]]
        if rng.random() < 0.8:
            chosen = list(dict.fromkeys(chosen + blockers))[:MOST_CORES]
        return case.replace(
            chip=[[int((r, c) in chosen) for c in range(side)] for r in range(side)]
        )

    def steps(self, case: Case) -> Iterator[Frame]:
        plan, all_cores, size = best_plan(case), cores(case), (case.side, case.side)
        live = Tile(piece=Piece(_("core with power"), "O", "circle", "green"))
        dead = Tile(piece=Piece(_("core without power"), "X", "diamond", "red"))
        upright = Tile(piece=Piece(_("wire"), "|", "M0-20V20", "yellow"))
        level = Tile(piece=Piece(_("wire"), "-", "M-20 0H20", "yellow"))
        tiles = dict.fromkeys(all_cores, dead)
        caption = _("Cores on the chip: {count}. Power runs around it.")
        yield Frame(caption.format(count=len(all_cores)), tiles, size, score=0)
        if on_edge := [core for core in all_cores if is_on_edge(core, case.side)]:
            tiles = tiles | dict.fromkeys(on_edge, live)
            yield Frame(_("A core on the edge has power with no wire."), tiles, size, score=0)
        laid = 0
        for core, *cells in sorted(plan):
            tiles = tiles | dict.fromkeys(cells, level if core[0] == cells[0][0] else upright)
            tiles[core], laid = live, laid + len(cells)
            caption = _("The core at {cell} gets a wire of length {length}.")
            caption = caption.format(cell=core, length=len(cells))
            shorter = [way for way in ways_out(core, case.side) if len(way) <= len(cells)]
            if not shorter:
                caption += " " + _("It has no shorter way out.")
            elif any(all_cores.isdisjoint(way[1:]) for way in shorter):
                caption += " " + _("A shorter one would cross a wire that another core needs.")
            else:
                caption += " " + _("Other cores block its shorter ways out.")
            yield Frame(caption, tiles, size, score=laid)
        caption = _(
            "At most {powered} of {cores} cores can have power. The least length of wire for that"
            " is {length}."
        ).format(powered=len(on_edge) + len(plan), cores=len(all_cores), length=laid)
        if crossing_pays(case):
            caption += " " + _("The shortest wires of all cores would cross.")
        shown = [one.id for one in SITUATIONS if one.holds(case)]
        yield Frame(caption, tiles, size, score=laid, situations=shown)
