"""BOJ 17471: split a city's districts into two connected wards of nearly equal population."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import combinations
from typing import TYPE_CHECKING

from gridsiege.base.language import N_, _
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Int,
    Line,
    Mistake,
    Neighbours,
    Piece,
    Problem,
    Row,
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.situation import changes_to

if TYPE_CHECKING:
    from random import Random

Ward = frozenset[int]
"""Districts, by their numbers from 1."""
SplitRule = Callable[[Case, Ward, Ward], object]
WardRule = Callable[[Case, Ward], object]

MOST_DISTRICTS = 10
WARDS = Piece(N_("ward A"), "A", "circle", "blue"), Piece(N_("ward B"), "B", "square", "yellow")
RING = (0, 2), (0, 4), (1, 6), (3, 7), (5, 6), (6, 4), (6, 2), (5, 0), (3, -1), (1, 0)
"""Where districts are drawn. No three are in line, so no link runs through a district."""


def reached_from(case: Case, start: int, within: Ward) -> Ward:
    reached, waiting = {start}, [start]
    while waiting:
        found = within.intersection(case.neighbours[waiting.pop() - 1]) - reached
        reached |= found
        waiting += found
    return frozenset(reached)


def is_connected(case: Case, ward: Ward) -> bool:
    """Whether a walk from one district reaches all the others without leaving the ward."""
    return reached_from(case, min(ward), ward) == ward


def both_connected(case: Case, first: Ward, second: Ward) -> bool:
    return is_connected(case, second) and is_connected(case, first)


def whole_city(case: Case) -> Ward:
    return frozenset(range(1, case.districts + 1))


def splits(case: Case, is_valid: SplitRule = both_connected) -> Iterator[tuple[Ward, Ward]]:
    """Every valid split once: the first ward is the one with district 1."""
    city = whole_city(case)
    for count in range(1, case.districts):
        for second in map(frozenset, combinations(sorted(city - {1}), count)):
            if is_valid(case, city - second, second):
                yield city - second, second


def population(case: Case, ward: Ward) -> int:
    return sum(case.populations[district - 1] for district in ward)


def gap(case: Case, first: Ward, second: Ward) -> int:
    return abs(population(case, first) - population(case, second))


def least_gap(case: Case, is_valid: SplitRule = both_connected) -> int:
    return min((gap(case, *split) for split in splits(case, is_valid)), default=-1)


@lru_cache(128)
def gaps(case: Case) -> dict[tuple[Ward, Ward], int]:
    return {split: gap(case, *split) for split in splits(case)}


def answer(case: Case) -> int:
    return min(gaps(case).values(), default=-1)


def missing(is_missed: SplitRule, case: Case) -> int:
    """The answer if some valid splits are never tried."""
    return min(
        (gap for split, gap in gaps(case).items() if not is_missed(case, *split)), default=-1
    )


def accepting(is_fine: WardRule, case: Case) -> int:
    """The answer if another test stands in for being connected."""
    return least_gap(case, lambda case, *wards: all(is_fine(case, ward) for ward in wards))


@lru_cache(128)
def parts(case: Case) -> set[Ward]:
    return {reached_from(case, district, whole_city(case)) for district in whole_city(case)}


@lru_cache(16)
def path_ends(case: Case) -> dict[Ward, set[int]]:
    """The wards that one path runs through, with the districts at which such a path can end."""
    ends = {frozenset({district}): {district} for district in whole_city(case)}
    waiting = list(ends)
    for ward in waiting:  # smallest first, so a ward has all its ends before it is extended
        for district in {near for end in ends[ward] for near in case.neighbours[end - 1]} - ward:
            if (longer := ward | {district}) not in ends:
                waiting.append(longer)
            ends.setdefault(longer, set()).add(district)
    return ends


def one_branches(case: Case, *wards: Ward) -> bool:
    return any(ward not in path_ends(case) for ward in wards)


def both_branch(case: Case, *wards: Ward) -> bool:
    return all(ward not in path_ends(case) for ward in wards)


def has_a_lone_district(_case: Case, *wards: Ward) -> bool:
    return min(map(len, wards)) == 1


def is_halved(case: Case, *wards: Ward) -> bool:
    return bool(min(map(len, wards)) == case.districts // 2)


def lies_in_one_part(case: Case, ward: Ward) -> bool:
    return any(ward <= part for part in parts(case))


def all_have_a_neighbour(case: Case, ward: Ward) -> bool:
    return len(ward) == 1 or all(ward.intersection(case.neighbours[one - 1]) for one in ward)


def has_a_loop(case: Case) -> bool:
    return bool(sum(map(len, case.neighbours)) // 2 > case.districts - len(parts(case)))


matters = changes_to(answer)


SITUATIONS = (
    matters(
        "branching-ward",
        N_("the best split has a ward that branches, so that no single path runs through it"),
        partial(missing, one_branches),
    ),
    Situation(
        "three-parts",
        N_("the city falls into three or more parts, so that no split works"),
        lambda case: len(parts(case)) > 2,
    ),
    Situation(
        "two-parts",
        N_("the city falls into exactly two parts with no border between them"),
        lambda case: len(parts(case)) == 2,
    ),
    Situation(
        "no-neighbour", N_("a district has no neighbour"), lambda case: not all(case.neighbours)
    ),
    Situation("in-parts", N_("the city is not all connected"), lambda case: len(parts(case)) > 1),
    matters(
        "through-the-other-ward",
        N_("a ward that is joined only through the other ward would give a smaller gap"),
        partial(accepting, lies_in_one_part),
    ),
    matters(
        "broken-ward-would-help",
        N_("a ward that is not connected would give a better split"),
        partial(accepting, lambda _case, _ward: True),
    ),
    matters(
        "lone-district",
        N_("the best split has a ward of a single district"),
        partial(missing, has_a_lone_district),
    ),
    matters(
        "half-the-districts",
        N_("the best split has a ward of N / 2 districts, rounded down"),
        partial(missing, is_halved),
    ),
    Situation(
        "no-gap", N_("the two wards can have equal populations"), lambda case: not answer(case)
    ),
    Situation("wide-gap", N_("the answer is 100 or more"), lambda case: answer(case) >= 100),
    Situation("loop", N_("some districts are joined in a loop"), has_a_loop),
)


def one_is_no_path_from_its_first(case: Case, *wards: Ward) -> bool:
    return any(min(ward) not in path_ends(case).get(ward, ()) for ward in wards)


def first_two_parts(case: Case) -> int:
    first, *others = sorted(parts(case), key=min)
    return gap(case, first, others[0]) if others else answer(case)


def first_part_and_the_rest(case: Case) -> int:
    first = min(parts(case), key=min)
    return gap(case, first, rest) if (rest := whole_city(case) - first) else answer(case)


TWO_STARS = "8 / 1 2 3 4 4 3 2 1 / 1 3 / 1 3 / 4 1 2 4 6 / 1 3 / 1 6 / 4 3 5 7 8 / 1 6 / 1 6"

MISTAKES = (
    Mistake(
        "ward-is-a-path",
        N_("A ward must be a single path"),
        N_(
            "The program misses wards that branch, such as a star. Often a depth-first search goes"
            " on only from the last district that it added. Try every subset of the districts, and"
            " test each ward with a search that counts all that it reaches."
        ),
        [
            partial(missing, both_branch),
            partial(missing, one_branches),
            partial(missing, one_is_no_path_from_its_first),
            partial(
                missing, lambda case, first, _second: one_is_no_path_from_its_first(case, first)
            ),
        ],
        TWO_STARS,
    ),
    Mistake(
        "walks-through-the-other-ward",
        N_("A ward is joined through the other ward"),
        N_(
            "Districts count as connected when the way between them leads through the other ward."
            " The search may step only on districts of the ward that it is testing."
        ),
        partial(accepting, lies_in_one_part),
        "3 / 1 2 1 / 1 2 / 2 1 3 / 1 2",
    ),
    Mistake(
        "ward-in-pieces",
        N_("A ward in several pieces is accepted"),
        N_(
            "The program accepts some splits in which a ward is not connected. Search each of the"
            " two wards from one of its districts, and see that all of it is reached: it is not"
            " enough that each district has a neighbour in it."
        ),
        [
            partial(accepting, all_have_a_neighbour),
            partial(
                least_gap,
                is_valid=lambda case, *wards: any(is_connected(case, one) for one in wards),
            ),
            partial(least_gap, is_valid=lambda case, first, _second: is_connected(case, first)),
            partial(least_gap, is_valid=lambda case, _first, second: is_connected(case, second)),
            partial(accepting, lambda _case, _ward: True),
        ],
        ["3 / 1 1 2 / 0 / 0 / 0", "6 / 1 1 1 1 1 1 / 1 2 / 1 1 / 1 4 / 1 3 / 1 6 / 1 5"],
    ),
    Mistake(
        "three-parts-split",
        N_("A city in three parts gets a gap"),
        N_(
            "If the city falls into three or more parts, two connected wards cannot hold every"
            " district. The answer is then -1."
        ),
        [first_two_parts, first_part_and_the_rest],
        "3 / 1 1 2 / 0 / 0 / 0",
    ),
    Mistake(
        "two-parts-refused",
        N_("A city in two parts gets -1"),
        N_(
            "The two wards need not touch, and a district with no neighbour can be a ward alone. If"
            " the city falls into exactly two parts, those are the wards."
        ),
        [
            lambda case: answer(case) if len(parts(case)) == 1 else -1,
            lambda case: answer(case) if all(case.neighbours) else -1,
        ],
        "2 / 1 9 / 0 / 0",
    ),
    Mistake(
        "ward-size-missed",
        N_("Wards of one size are never tried"),
        N_(
            "The smaller ward may have from 1 to N / 2 districts, with both ends included. Check"
            " the loop over sizes, and that a single district counts as connected."
        ),
        [partial(missing, is_halved), partial(missing, has_a_lone_district)],
        "2 / 1 2 / 1 2 / 1 1",
    ),
)


def tree_on(rng: "Random", ward: list[int]) -> list[tuple[int, int]]:
    """Borders that just connect a ward: as a star, as a path, or as any tree."""
    shape = rng.choice(("star", "star", "path", "any"))
    return [
        (district, ward[{"star": 0, "path": place - 1, "any": rng.randrange(place)}[shape]])
        for place, district in enumerate(ward)
        if place
    ]


def in_joining_order(case: Case, ward: Ward) -> list[int]:
    """A connected ward's districts, each after one of its neighbours."""
    order = [min(ward)]
    for district in order:
        order += sorted(ward.intersection(case.neighbours[district - 1]).difference(order))
    return order


class Gerrymander(Problem):
    name, title = "gerrymander", N_("Gerrymandering")
    judge = BOJ(17471, seconds=0.5, extra_time=False)
    rules = (
        N_("A city has N districts, numbered from 1. Some of them are neighbours."),
        N_("Put every district into one of two wards. Neither ward may be empty."),
        N_("Each ward must be connected: its districts reach each other without leaving it."),
        N_("The answer is the least gap between the wards' populations, or -1 if no split works."),
    )
    format = (
        Line(districts=Int(2, MOST_DISTRICTS, "N")),
        Row("populations", "districts", Int(1, 100)),
        Neighbours("neighbours", "districts"),
    )
    legend = (N_("The second line has the districts' populations. A district is a vertex."),)
    score_label = N_("Difference")
    example = "4 / 3 5 2 7 / 2 2 3 / 2 1 4 / 1 1 / 1 2"
    traps = {
        "two-islands": "2 / 1 9 / 0 / 0",
        "three-islands": "3 / 1 1 2 / 0 / 0 / 0",
        "one-alone": "4 / 100 1 1 1 / 3 2 3 4 / 1 1 / 1 1 / 1 1",
        "through-the-other-ward": "3 / 1 2 1 / 1 2 / 2 1 3 / 1 2",
        "two-stars": TWO_STARS,
        "widest-gap": "10 / 1" + " 100" * 9 + " / 0 / 8 3 4 5 6 7 8 9 10" + " / 1 2" * 8,
    }
    situations, mistakes = SITUATIONS, MISTAKES

    def solve(self, case: Case) -> int:
        return least_gap(case)

    def shaped(self, rng: "Random", case: Case, size: Size) -> Case:
        """In noise, a best split can nearly always be walked as a path. So some cities are built
        from two branching wards of like population, with few borders between them."""
        if size is Size.TINY or rng.random() < 0.7:
            return case
        count = rng.randint(6, 8 if size is Size.SMALL else MOST_DISTRICTS)
        city = rng.sample(range(1, count + 1), count)
        half = rng.randint(count // 2 - 1, (count + 1) // 2)
        wards = city[:half], city[half:]
        borders = {*tree_on(rng, wards[0]), *tree_on(rng, wards[1])}
        borders |= {(rng.choice(wards[0]), rng.choice(wards[1])) for _n in range(rng.randrange(3))}
        most = rng.choice((2, 5, 10))
        # A district's share grows with the size of the other ward, which evens out the totals.
        people = {one: rng.randint(1, most) * (count - len(ward)) for ward in wards for one in ward}
        return case.replace(
            populations=[people[one] for one in sorted(city)],
            neighbours=[
                [other for other in city if {(one, other), (other, one)} & borders]
                for one in sorted(city)
            ],
        )

    def steps(self, case: Case) -> Iterator[Frame]:
        count = case.districts
        cells = {n + 1: RING[n * len(RING) // count] for n in range(count)}
        links = [(cells[a], cells[b]) for a in cells for b in case.neighbours[a - 1] if a < b]
        tiles = {cell: Tile(n, Piece("", "", "circle", "grey")) for n, cell in cells.items()}
        people = ", ".join(map(str, case.populations))
        lines = [_("Populations, from district 1 on: {people}").format(people=people)]
        caption = _("Each circle is a district, and a line joins two neighbours.")
        yield Frame(caption, tiles, links=links, lines=lines)
        best = min(splits(case), key=lambda split: gap(case, *split), default=None)
        shown = [one.id for one in SITUATIONS if one.holds(case)]
        if best is None:
            caption = _("The city falls into three parts or more, so no split works: -1.")
            yield Frame(caption, tiles, links=links, score=-1, situations=shown)
            return
        lines = []
        for ward, piece in zip(best, WARDS, strict=True):
            joined: list[int] = []
            for district in in_joining_order(case, ward):
                beside = [one for one in joined if one in case.neighbours[district - 1]]
                caption = (
                    _("District {district} borders on district {other}, and joins {ward}.")
                    if beside
                    else _("Start {ward} with district {district}.")
                ).format(district=district, other=min(beside, default=0), ward=_(piece.name))
                joined.append(district)
                tiles = tiles | {cells[district]: Tile(district, piece)}
                terms = " + ".join(str(case.populations[one - 1]) for one in sorted(joined))
                total = f" = {population(case, frozenset(joined))}" if beside else ""
                line = f"{_(piece.name)}: {terms}{total}"
                yield Frame(caption, tiles, links=links, lines=[*lines, line])
            lines.append(line)
        caption = _("Both wards are connected. Their populations differ by {gap}, the least gap.")
        caption = caption.format(gap=(least := gap(case, *best)))
        yield Frame(caption, tiles, links=links, lines=lines, score=least, situations=shown)
