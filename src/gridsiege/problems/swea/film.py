"""SWEA 2112: dye the fewest layers of a film, so that each column has K equal cells in a row."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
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
from gridsiege.spec.situation import changes_to

Layers = int
"""A set of layers, with a bit for each. A column is the set of those where it holds a 1."""
Plan = tuple[Layers, Layers]
"""The layers that are made all 0, and all 1."""


def columns(case: Case) -> list[Layers]:
    return [
        sum(cell << layer for layer, cell in enumerate(column))
        for column in zip(*case.cells, strict=True)
    ]


def stretches(case: Case) -> list[Layers]:
    return [(1 << case.run) - 1 << top for top in range(case.layers - case.run + 1)]


def dyed(column: Layers, plan: Plan) -> Layers:
    return column & ~plan[0] | plan[1]


def equal_stretch(column: Layers, places: list[Layers]) -> Layers:
    """The first whose cells are all alike, or none."""
    for stretch in places:
        if column & stretch in (0, stretch):
            return stretch
    return 0


def cost_of(plan: Plan) -> int:
    return (plan[0] | plan[1]).bit_count()


def cheap_plan(
    film: list[Layers], places: list[Layers], most: int, banned: Plan = (0, 0)
) -> Plan | None:
    """Take a column that fails, and try each way to mend it, the cheapest plans first.

    Nothing is missed. Any passing plan that contains this one makes some stretch of that column
    all 0 or all 1, so it dyes the cells there that differ: it contains one of the next plans.
    The plan has at most `most` injections, and none of those that are `banned`.
    """
    by_cost: list[set[Plan]] = [{(0, 0)}, *(set() for _cost in range(most))]
    for plans in by_cost:
        for plan in plans:
            after = (dyed(column, plan) for column in film)
            failing = next((one for one in after if not equal_stretch(one, places)), None)
            if failing is None:
                return plan
            zeros, ones = plan
            for stretch in places:
                for more in (zeros | stretch & failing, ones), (zeros, ones | stretch & ~failing):
                    clashes = more[0] & (more[1] | banned[0]) or more[1] & banned[1]
                    if not clashes and (cost := cost_of(more)) <= most:
                        by_cost[cost].add(more)
    return None


@lru_cache(128)
def best_plan(case: Case) -> Plan:
    # K layers next to each other always do, so only cheaper plans are searched for.
    places = stretches(case)
    return cheap_plan(columns(case), places, case.run - 1) or (places[0], 0)


def fewest(case: Case) -> int:
    return cost_of(best_plan(case))


ALL: Layers = -1


@lru_cache(128)
def fewest_with(
    case: Case, banned: Plan = (0, 0), first: int = 0, stop: int | None = None
) -> int | None:
    """Without the banned injections, and counting only the stretches from `first` to `stop`."""
    places = stretches(case)[first:stop]
    if plan := cheap_plan(columns(case), places, case.run - 1, banned):
        return cost_of(plan)
    can_dye_a_stretch = any(not place & layers for place in places for layers in banned)
    return case.run if can_dye_a_stretch else None


def one_chemical(case: Case) -> int | None:
    return min(count for count in (only_a(case), only_b(case)) if count is not None)


def sparing_layer(layer: int, case: Case) -> int | None:
    spared = 1 << layer % case.layers
    return fewest_with(case, (spared, spared))


change = changes_to(fewest)


def needs_layers_apart(case: Case) -> bool:
    count, film, places = fewest(case), columns(case), stretches(case)
    outside = (~((1 << count) - 1 << top) for top in range(case.layers - count + 1))
    return count < case.run and not any(cheap_plan(film, places, count, (o, o)) for o in outside)


def is_cheaper_with(film: list[Layers], case: Case) -> bool:
    """Whether fewer injections would do if there were only these columns."""
    return fewest(case) > 0 and cheap_plan(film, stretches(case), fewest(case) - 1) is not None


def passing_column_matters(case: Case) -> bool:
    places = stretches(case)
    return is_cheaper_with([one for one in columns(case) if not equal_stretch(one, places)], case)


only_a, only_b = partial(fewest_with, banned=(0, ALL)), partial(fewest_with, banned=(ALL, 0))
no_top_run, no_bottom_run = partial(fewest_with, first=1), partial(fewest_with, stop=-1)

SITUATIONS = (
    change("both-chemicals", N_("every best plan injects both A and B"), one_chemical),
    Situation("k-is-one", N_("K is 1, so that any film passes"), lambda case: case.run == 1),
    Situation(
        "passes-as-it-is", N_("the film passes with no injection"), lambda case: not fewest(case)
    ),
    Situation(
        "k-injections",
        N_("no fewer than K injections will do"),
        lambda case: fewest(case) == case.run,
    ),
    Situation(
        "layers-apart",
        N_("every best plan injects layers that are not next to each other"),
        needs_layers_apart,
    ),
    Situation(
        "injection-spoils-a-column",
        N_("the cheapest way to mend the failing columns spoils one that passed"),
        passing_column_matters,
    ),
    change("last-layer", N_("every best plan injects the last layer"), partial(sparing_layer, -1)),
    change("first-layer", N_("every best plan injects the first layer"), partial(sparing_layer, 0)),
    change(
        "run-at-bottom",
        N_("every best plan lets some column pass only by its last K cells"),
        no_bottom_run,
    ),
    change(
        "run-at-top",
        N_("every best plan lets some column pass only by its first K cells"),
        no_top_run,
    ),
    change("needs-a", N_("every best plan injects A"), only_b),
    change("needs-b", N_("every best plan injects B"), only_a),
    Situation(
        "last-column",
        N_("fewer injections would do without the last column"),
        lambda case: is_cheaper_with(columns(case)[:-1], case),
    ),
    Situation(
        "first-column",
        N_("fewer injections would do without the first column"),
        lambda case: is_cheaper_with(columns(case)[1:], case),
    ),
    Situation(
        "fewer-than-k",
        N_("injections are needed, but fewer than K will do"),
        lambda case: 0 < fewest(case) < case.run,
    ),
)


def with_run(run: int, case: Case) -> int | None:
    return fewest(case.replace(run=run)) if 0 < run <= case.layers else None


def needing_a_change(case: Case) -> int:
    """With K = 1 a column passes only if it has both kinds, as when a run is counted on to 2
    before it is compared with K by ==. An A and a B always give it both."""
    if case.run > 1:
        return fewest(case)
    layers, alike = [1 << layer for layer in range(case.layers)], (0, (1 << case.layers) - 1)
    plans = [(0, 0), *((one, 0) for one in layers), *((0, one) for one in layers)]
    film = columns(case)
    passing = (plan for plan in plans if all(dyed(one, plan) not in alike for one in film))
    return min(map(cost_of, passing), default=2)


def at_most_k(solve: Callable[[Case], int | None]) -> list[Callable[[Case], int | None]]:
    """The mistake as it is, and as in a program whose best so far starts at K."""
    return [solve, lambda case: case.run if (n := solve(case)) is None else min(n, case.run)]


MISTAKES = (
    Mistake(
        "one-chemical",
        N_("Every injected layer gets the same chemical"),
        N_(
            "Plans that turn some layers into A and others into B are never tried. Choose for each"
            " layer on its own: leave it, make it A, or make it B."
        ),
        [one_chemical, only_a, only_b],
        "4 2 3 / 1 0 / 0 1 / 0 1 / 1 0",
    ),
    Mistake(
        "fails-k-of-one",
        N_("A film can fail when K is 1"),
        N_(
            "With K = 1 every film passes as it is, so the answer is 0. Often the length of a run"
            " is compared with K only after two equal cells are seen."
        ),
        [
            *at_most_k(lambda case: with_run(max(2, case.run), case)),
            *at_most_k(lambda case: fewest(case) if case.run > 1 else None),
            *at_most_k(needing_a_change),
        ],
        ["3 1 1 / 1 / 0 / 1", "3 1 1 / 0 / 0 / 0"],
    ),
    Mistake(
        "misses-run-at-an-end",
        N_("A run at the end of a column is missed"),
        N_(
            "K equal cells do not count if they are the very last, or the very first, of a column."
            " Check the bounds of the loop, and compare the length with K after adding each cell."
        ),
        [*at_most_k(no_bottom_run), *at_most_k(no_top_run)],
        "3 1 3 / 0 / 0 / 0",
    ),
    Mistake(
        "spares-an-outer-layer",
        N_("An outer layer is never injected"),
        N_(
            "Plans that inject the last layer, or the first, never count. Often the search returns"
            " at the end of the film before it tests what it has just injected."
        ),
        [*at_most_k(partial(sparing_layer, -1)), *at_most_k(partial(sparing_layer, 0))],
        ["3 1 3 / 1 / 1 / 0", "3 1 3 / 1 / 0 / 0"],
    ),
    Mistake(
        "injections-do-nothing",
        N_("Injections have no effect"),
        N_(
            "No plan of fewer than K injections is ever found: only the untouched film can pass."
            " Check that the branch which injects is reached, and that the test reads the changed"
            " film before it is restored."
        ),
        at_most_k(lambda case: None if fewest(case) else 0),
        "3 1 2 / 0 / 1 / 0",
    ),
    Mistake(
        "wrong-run-length",
        N_("A run is one too long or too short"),
        N_(
            "The test asks for K + 1 or K - 1 equal cells in a row. A run starts at length 1, with"
            " its first cell, and passes as soon as it reaches K."
        ),
        [
            lambda case: with_run(case.run + 1, case),
            lambda case: with_run(max(1, case.run - 1), case),
        ],
        "3 1 3 / 1 / 0 / 0",
    ),
)


class Film(Problem):
    name, title = "film", N_("Protective Film")
    judge = SWEA(2112, seconds=5, python_seconds=15)
    rules = (
        N_("A film has D layers of W cells. Each cell is of kind A or B."),
        N_("It passes the test if every column has K or more cells of one kind in a row."),
        N_("One injection turns a whole layer into A, or a whole layer into B."),
        N_("The answer is the fewest injections that make the film pass, which may be 0."),
    )
    format = (
        Line(layers=Int(3, 13, "D"), width=Int(1, 20, "W"), run=Int(1, "layers", "K")),
        Grid("cells", "layers", "width", Int(0, 1)),
    )
    legend = (N_("A row is a layer. 0 is A, and 1 is B."),)
    example = "6 5 3 / 1 0 0 1 1 / 0 0 1 0 1 / 1 1 1 1 0 / 0 0 1 0 1 / 1 0 1 0 1 / 1 1 1 1 0"
    traps = {
        "one-is-enough": "3 2 1 / 0 1 / 1 0 / 0 1",
        "the-last-layers": "4 1 3 / 0 / 1 / 1 / 1",
        "every-layer": "3 2 3 / 0 1 / 0 1 / 1 1",
        "all-must-be-dyed": "3 4 3 / 0 1 1 0 / 1 0 1 0 / 1 1 0 1",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Injections")

    def solve(self, case: Case) -> int:
        return fewest(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Noise mostly needs 0 or K. Build columns that pass once some chosen layers are dyed."""
        if rng.random() < 0.2:
            return case
        # A thin or narrow film seldom needs both chemicals, or K injections.
        is_tight = rng.random() < 0.5
        depth = max(case.layers, rng.randint(4, 7) * is_tight)
        layers, width = range(depth), max(case.width, rng.randint(4, 8) * is_tight)
        run = rng.randint(2 + is_tight, rng.choice((depth, depth // 2 + 2)))
        chosen = rng.sample(layers, rng.randint(1 + is_tight, run - 1))
        plan = {layer: rng.randrange(2) for layer in chosen}
        if is_tight and rng.random() < 0.5:
            ends = rng.choice(layers[:2]), rng.choice(layers[-2:])
            plan = dict(zip(ends, rng.sample((0, 1), 2), strict=True))
        elif is_tight and rng.random() < 0.4:
            noise = [rng.choices((0, 1), k=width) for _layer in layers]
            return case.replace(run=run, cells=noise)
        ways = [
            (stretch, kind)
            for stretch in (layers[top : top + run] for top in range(depth - run + 1))
            for kind in (0, 1)
            if {plan[layer] for layer in plan if layer in stretch} == {kind}
        ]
        if not ways:
            return case.replace(run=run)
        film = []
        for stretch, kind in rng.choices(ways, k=width):
            column = [kind if layer in stretch else rng.randrange(2) for layer in layers]
            film.append(
                [cell ^ (r in plan and rng.random() < 0.8) for r, cell in enumerate(column)]
            )
        return case.replace(run=run, cells=list(zip(*film, strict=True)))

    def steps(self, case: Case) -> Iterator[Frame]:
        best = best_plan(case)
        run = Piece(_("K alike in a row"), ":", colour="green")
        dye = Piece(_("injected"), "*", "circle", "purple")
        for plan in dict.fromkeys([(0, 0), best]):
            tiles, failing, injected = {}, [], plan[0] | plan[1]
            for c, column in enumerate(dyed(one, plan) for one in columns(case)):
                if not (stretch := equal_stretch(column, stretches(case))):
                    failing.append(str(c))
                for r in range(case.layers):
                    piece = dye if injected >> r & 1 else ()
                    tiles[r, c] = Tile(column >> r & 1, piece, run if stretch >> r & 1 else None)
            if failing:
                caption = _("These columns lack {run} alike in a row: {columns}.")
            elif injected:
                caption = _("Now every column passes. The fewest injections that do it: {count}.")
            else:
                caption = _("Every column passes as it is, so the answer is 0.")
            count = injected.bit_count()
            caption = caption.format(run=case.run, columns=", ".join(failing), count=count)
            shown = [one.id for one in SITUATIONS if plan == best and one.holds(case)]
            yield Frame(caption, tiles, (case.layers, case.width), score=count, situations=shown)
