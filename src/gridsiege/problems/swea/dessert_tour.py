"""SWEA 2105: find the longest tour round a tilted rectangle of cafes that repeats no dessert."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, groupby, pairwise, product
from random import Random
from typing import NamedTuple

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

KINDS = range(1, 101)

Tour = tuple[int, int, int]
"""Its top cell as row * N + column, and its sides from there: down to the right and to the left."""


def tours(side: int, most: int) -> Iterator[Tour]:
    """All that have at most so many cafes, the longest first."""
    for span in range(min(side - 1, most // 2), 1, -1):
        for right in range(1, span):
            left = span - right
            for row in range(side - span):
                for column in range(left, side - right):
                    yield row * side + column, right, left


def along(cells: Sequence[int], side: int, tour: Tour) -> list[int]:
    """Clockwise from the top. With the rows laid end to end, a diagonal is a slice."""
    top, right, left = tour
    falling, rising = side + 1, side - 1
    east, west = top + right * falling, top + left * rising
    bottom = east + left * rising
    return [
        *cells[top:east:falling],
        *cells[east:bottom:rising],
        *cells[bottom:west:-falling],
        *cells[west:top:-rising],
    ]


def best_tour(case: Case) -> list[int]:
    """Its cells, or none. A tour without a repeat has no more cafes than there are kinds."""
    desserts = list(chain(*case.desserts))
    for tour in tours(case.side, len(set(desserts))):
        eaten = along(desserts, case.side, tour)
        if len(set(eaten)) == len(eaten):
            return along(range(len(desserts)), case.side, tour)
    return []


class Route(NamedTuple):
    """A tour with what is eaten on it, whether or not that repeats."""

    row: int
    column: int
    right: int
    left: int
    cells: list[int]
    eaten: list[int]
    repeats: int

    @property
    def corners(self) -> tuple[int, ...]:
        """Their places in `eaten`, clockwise from the top."""
        return 0, self.right, self.right + self.left, 2 * self.right + self.left

    def repeats_only_at(self, corner: int) -> bool:
        return self.repeats == 1 and self.eaten.count(self.eaten[self.corners[corner]]) == 2


@lru_cache(16)
def routes(case: Case) -> list[Route]:
    """Those with at most one repeat, the longest first."""
    desserts, found = list(chain(*case.desserts)), []
    for tour in tours(case.side, len(set(desserts)) + 1):
        eaten = along(desserts, case.side, tour)
        if (repeats := len(eaten) - len(set(eaten))) <= 1:
            cells = along(range(len(desserts)), case.side, tour)
            row, column = divmod(tour[0], case.side)
            found.append(Route(row, column, *tour[1:], cells, eaten, repeats))
    return found


def valid_routes(case: Case) -> list[Route]:
    return [route for route in routes(case) if not route.repeats]


def most_cafes(among: Iterable[Route]) -> int:
    return max((len(route.eaten) for route in among), default=-1)


def longer_routes(case: Case) -> list[Route]:
    best = most_cafes(valid_routes(case))
    return [route for route in routes(case) if len(route.eaten) > best]


def without(is_such: Callable[[Case, Route], bool], case: Case) -> int:
    return next((len(one.eaten) for one in valid_routes(case) if not is_such(case, one)), -1)


def needs(is_such: Callable[[Case, Route], bool]) -> Callable[[Case], bool]:
    """Whether there is a tour, and every longest one is such."""

    def holds(case: Case) -> bool:
        best = most_cafes(valid := valid_routes(case))
        return best > 0 and all(is_such(case, one) for one in valid if len(one.eaten) == best)

    return holds


def is_oblong(_case: Case, route: Route) -> bool:
    return route.right != route.left


def leans_right(_case: Case, route: Route) -> bool:
    return route.right > route.left


def leans_left(_case: Case, route: Route) -> bool:
    return route.right < route.left


def is_thin(_case: Case, route: Route) -> bool:
    return 1 in (route.right, route.left)


def is_widest(case: Case, route: Route) -> bool:
    return bool(route.right + route.left == case.side - 1)


def holds_a_spoilt_tour(case: Case, route: Route) -> bool:
    """Whether a smaller tour from the same top cafe has a repeat."""
    desserts = list(chain(*case.desserts))
    smaller = product([route.cells[0]], range(1, route.right + 1), range(1, route.left + 1))
    return any(len(set(eaten := along(desserts, case.side, one))) < len(eaten) for one in smaller)


def shares_its_top(case: Case, route: Route) -> bool:
    shorter = (other for other in valid_routes(case) if len(other.cells) < len(route.cells))
    return any(other.cells[0] == route.cells[0] for other in shorter)


NEAR_MISSES: dict[str, Callable[[Route], bool]] = {
    "repeat-at-corner": lambda route: any(map(route.repeats_only_at, range(4))),
    "one-repeat": lambda route: route.repeats == 1,
}
BORDERS: dict[str, Callable[[Case, Route], bool]] = {
    "top": lambda _case, route: route.row == 0,
    "bottom": lambda case, route: route.row + route.right + route.left == case.side - 1,
    "left": lambda _case, route: route.column == route.left,
    "right": lambda case, route: route.column + route.right == case.side - 1,
}


def near_miss(id: str, text: str) -> Situation:
    return Situation(id, text, lambda case: any(map(NEAR_MISSES[id], longer_routes(case))))


SITUATIONS = (
    Situation(
        "no-tour", N_("there is no tour, so the answer is -1"), lambda case: not best_tour(case)
    ),
    Situation(
        "dessert-100",
        N_("a cafe sells dessert 100"),
        lambda case: KINDS[-1] in chain(*case.desserts),
    ),
    near_miss(
        "repeat-at-corner",
        N_("a tour that would be the longest is spoilt only by repeating the dessert of a corner"),
    ),
    near_miss("one-repeat", N_("a tour that would be the longest is spoilt by just one repeat")),
    Situation(
        "four-cafes",
        N_("the longest tour has just 4 cafes"),
        lambda case: len(best_tour(case)) == 4,
    ),
    Situation("widest-tour", N_("the longest tour spans the whole town"), needs(is_widest)),
    Situation("oblong-tour", N_("no longest tour is a square"), needs(is_oblong)),
    Situation(
        "long-to-the-right",
        N_("every longest tour is longer on the sides that fall to the right"),
        needs(leans_right),
    ),
    Situation(
        "long-to-the-left",
        N_("every longest tour is longer on the sides that fall to the left"),
        needs(leans_left),
    ),
    Situation("thin-tour", N_("every longest tour has a side of one step"), needs(is_thin)),
    Situation(
        "smaller-tour-spoilt",
        N_("a smaller tour from the top cafe of the longest one repeats a dessert"),
        needs(holds_a_spoilt_tour),
    ),
    Situation(
        "shared-top",
        N_("a shorter valid tour has the same top cafe as the longest one"),
        needs(shares_its_top),
    ),
    *(
        Situation(f"{border}-border", text, needs(BORDERS[border]))
        for border, text in (
            ("top", N_("every longest tour touches the top row")),
            ("bottom", N_("every longest tour touches the bottom row")),
            ("left", N_("every longest tour touches the leftmost column")),
            ("right", N_("every longest tour touches the rightmost column")),
        )
    ),
)


def there_and_back(case: Case, ways: tuple[int, ...]) -> int:
    """`ways` are the steps to the side with which the walk may go down."""
    has_pair = any(
        0 <= column + way < case.side and kind != below[column + way]
        for row, below in pairwise(case.desserts)
        for (column, kind), way in product(enumerate(row), ways)
    )
    return len(best_tour(case)) or (2 if has_pair else -1)


def ignoring_corner(corner: int, case: Case) -> int:
    return most_cafes(one for one in routes(case) if not one.repeats or one.repeats_only_at(corner))


def first_from_each_start(corner: int, order: int, turns_early: bool, case: Case) -> int:
    """`order` is 1 if the walk begins along a side that falls to the right, and otherwise -1."""
    ranked = sorted(
        valid_routes(case), key=lambda one: (one.right, one.left)[::order], reverse=turns_early
    )
    return most_cafes({one.cells[one.corners[corner]]: one for one in ranked}.values())


MISTAKES = (
    Mistake(
        "first-tour-from-a-start",
        N_("Stopping at the first tour from a start"),
        N_(
            "From each starting cafe, only the first tour that closes counts, although turning"
            " elsewhere can give a longer one. Record its length and search on. Often a flag or a"
            " return ends the search."
        ),
        [
            partial(first_from_each_start, *form)
            for form in product(range(4), (1, -1), (False, True))
        ],
        [
            "6 / 1 1 1 1 1 1 / 1 1 2 1 3 1 / 1 4 1 5 1 4 / 6 1 7 1 6 1 / 1 8 1 1 1 1 / 1 1 1 1 1 1",
            "6 / 1 1 1 1 1 1 / 1 1 2 1 1 1 / 1 4 1 5 1 1 / 3 1 6 1 1 1 / 1 1 1 3 1 7 / 1 1 1 1 8 1",
            "6 / 1 1 1 1 1 1 / 1 1 2 1 3 1 / 1 1 1 4 1 5 / 1 1 2 1 6 1 / 1 7 1 8 1 1 / 1 1 1 1 1 1",
            "6 / 1 1 1 1 1 1 / 2 1 3 1 1 1 / 1 4 1 5 1 1 / 1 1 6 1 7 1 / 1 2 1 8 1 1 / 1 1 1 1 1 1",
            "6 / 1 1 1 1 3 1 / 1 2 1 4 1 5 / 3 1 6 1 2 1 / 1 7 1 8 1 1 / 1 1 1 1 1 1 / 1 1 1 1 1 1",
            "6 / 1 1 1 1 1 1 / 1 1 1 1 1 1 / 3 1 2 1 2 1 / 1 4 1 5 1 1 / 1 1 6 1 7 1 / 1 1 1 8 1 1",
            "6 / 1 1 1 1 1 1 / 1 1 1 2 1 3 / 1 1 4 1 5 1 / 1 6 1 7 1 1 / 1 1 8 1 2 1 / 1 1 1 1 1 1",
            "6 / 1 1 1 1 1 1 / 1 1 2 1 3 1 / 1 4 1 5 1 1 / 1 1 6 1 1 1 / 1 1 1 3 1 7 / 1 1 1 1 8 1",
        ],
    ),
    Mistake(
        "there-and-back",
        N_("A step there and back counts as a tour"),
        N_(
            "Going to a diagonal neighbour and straight back counts as a tour of 2 cafes. A tour"
            " has all four sides, and so at least 4 cafes."
        ),
        [partial(there_and_back, ways=ways) for ways in ((1, -1), (1,), (-1,))],
        "4 / 1 1 1 1 / 1 1 1 1 / 1 1 1 1 / 1 1 2 1",
    ),
    Mistake(
        "corner-dessert-unchecked",
        N_("The dessert of one corner may repeat"),
        N_(
            "One corner's dessert is not compared with the others of the tour. Often it is that of"
            " the starting cafe, which is never marked as eaten."
        ),
        [partial(ignoring_corner, corner) for corner in range(4)],
        "4 / 1 1 1 1 / 1 1 2 1 / 1 3 1 1 / 1 1 1 1",
    ),
    Mistake(
        "misses-some-shapes",
        N_("Some shapes of rectangle are never tried"),
        N_(
            "Only tours of certain proportions or sizes are found. The two sides are independent:"
            " each is at least 1 step long, and together they are at most N - 1."
        ),
        [
            partial(without, is_oblong),
            partial(without, is_thin),
            partial(without, lambda _case, route: route.right == 1),
            partial(without, lambda _case, route: route.left == 1),
            partial(without, is_widest),
            partial(without, leans_right),
            partial(without, leans_left),
            partial(without, lambda _case, route: route.right == route.left == 1),
        ],
        [
            "4 / 1 1 1 1 / 1 5 1 4 / 2 1 6 1 / 1 3 1 1",
            "4 / 1 1 1 1 / 2 1 3 1 / 1 4 1 5 / 1 1 6 1",
            "4 / 1 1 1 1 / 1 1 1 1 / 1 2 1 3 / 1 1 4 1",
        ],
    ),
    Mistake(
        "misses-a-border",
        N_("Tours along one border are missed"),
        N_(
            "No tour that touches a certain border of the town is found. Check the range of the"
            " starting cafes, and the test for leaving the town."
        ),
        [partial(without, touches) for touches in BORDERS.values()],
        ["4 / 1 1 2 1 / 1 3 1 4 / 1 1 1 1 / 1 1 1 1", "4 / 1 1 1 1 / 1 4 1 1 / 2 1 1 1 / 1 3 1 1"],
    ),
    Mistake(
        "zero-for-no-tour",
        N_("0 instead of -1"),
        N_("With no tour, 0 is printed. The answer is then -1."),
        lambda case: len(best_tour(case)),
        "4 / 1 1 1 1 / 1 1 1 1 / 1 1 1 1 / 1 1 1 1",
    ),
)


def legs(path: list[tuple[int, int]]) -> Iterator[tuple[int, str]]:
    """For a tour's start and each of its sides: the cafes come to so far, and a caption."""
    if path:
        right, half = max(column for _row, column in path) - path[0][1], len(path) // 2
        yield 1, _("A longest tour starts at {cell}.")
        yield right + 1, _("Go down and right to {cell}. No dessert repeats.")
        yield half + 1, _("Turn, and go down and left to {cell}. No dessert repeats.")
        yield half + right + 1, _("Turn, and go up and left, as far as the first side was long.")
        yield len(path) + 1, _("Turn, and go up and right, back to the start.")


class DessertTour(Problem):
    name, title = "dessert-tour", N_("Dessert Cafe")
    judge = SWEA(2105, seconds=3)
    rules = (
        N_("Each cell of an N by N town is a cafe that sells one kind of dessert."),
        N_(
            "A tour moves diagonally round a rectangle, back to where it began. It stays in the"
            " town, and each of its sides is at least one step long."
        ),
        N_("No two cafes of a tour may sell the same kind."),
        N_("The answer is the most cafes in a tour, or -1 if there is no tour."),
    )
    format = (
        Line(side=Int(4, 20, "N")),
        Grid("desserts", "side", "side", Int(KINDS[0], KINDS[-1])),
    )
    example = "5 / 1 4 2 7 1 / 6 3 5 8 2 / 9 7 1 4 3 / 2 8 6 9 5 / 1 3 2 7 4"
    traps = {
        "there-and-back": "4 / 1 1 1 1 / 2 2 2 2 / 3 3 3 3 / 4 4 4 4",
        "last-corner": "4 / 1 1 1 1 / 1 1 2 1 / 1 3 1 4 / 1 1 100 1",
        "opposite-corners-alike": "4 / 1 2 1 1 / 3 1 4 1 / 1 2 1 1 / 1 1 1 1",
        "long-to-the-left": "4 / 1 1 2 1 / 1 3 1 4 / 5 1 6 1 / 1 7 1 1",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Desserts")

    def solve(self, case: Case) -> int:
        return len(best_tour(case)) or -1

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Plant tours of any length and place. Some are spoilt by just one repeat."""
        side, desserts = case.side, list(chain(*case.desserts))
        if rng.random() < 0.25:
            return case
        if rng.random() < 0.6:
            desserts = rng.choices(rng.sample(KINDS, rng.randint(1, 2 * side)), k=side * side)
        for _tour in range(rng.randint(1, 3)):
            span = rng.randint(2, side - 1)
            right = rng.randint(1, span - 1)
            top = rng.randrange(side - span) * side + rng.randrange(span - right, side - right)
            cells = along(range(side * side), side, (top, right, span - right))
            kinds = rng.sample(KINDS, len(cells))
            if rng.random() < 0.3:
                kinds[rng.randrange(len(kinds))] = rng.choice(kinds)
            for cell, kind in zip(cells, kinds, strict=True):
                desserts[cell] = kind
        return case.replace(desserts=[desserts[r * side : (r + 1) * side] for r in range(side)])

    def steps(self, case: Case) -> Iterator[Frame]:
        cafe, size = Piece(_("cafe of the tour"), "*", "circle", "yellow"), (case.side, case.side)
        town = {
            (r, c): Tile(kind) for r, row in enumerate(case.desserts) for c, kind in enumerate(row)
        }
        yield Frame(_("Each cell shows the kind of dessert that its cafe sells."), town, size)
        shown = [one.id for one in SITUATIONS if one.holds(case)]
        missed = {
            id: next(filter(NEAR_MISSES[id], longer_routes(case)))
            for id in shown
            if id in NEAR_MISSES
        }
        for spoilt, ids in groupby(missed, missed.__getitem__):
            path = [divmod(cell, case.side) for cell in spoilt.cells]
            twice = max(spoilt.eaten, key=spoilt.eaten.count)
            tour = {
                cell: Tile(kind, cafe, mark="hit" if kind == twice else "")
                for cell, kind in zip(path, spoilt.eaten, strict=True)
            }
            yield Frame(
                _("This tour does not count: it meets dessert {kind} twice.").format(kind=twice),
                town | tour,
                size,
                links=[path + path[:1]],
                marks={"hit": _("repeated dessert")},
                situations=list(ids),
            )
        path = [divmod(cell, case.side) for cell in best_tour(case)]
        for count, caption in legs(path):
            walked = path[:count]
            yield Frame(
                caption.format(cell=(path + path)[count - 1]),
                town | {cell: town[cell]._replace(piece=cafe) for cell in walked},
                size,
                arrows=[(path + path)[:count]],
                lines=[", ".join(str(town[cell].text) for cell in walked)],
                score=len(walked),
            )
        if path:
            caption = _("The longest tour without a repeat has {count} cafes.")
        else:
            caption = _("Every tour meets some dessert twice, so the answer is -1.")
        yield Frame(
            caption.format(count=len(path)),
            town | {cell: town[cell]._replace(piece=cafe) for cell in path},
            size,
            links=[path + path[:1]],
            score=len(path) or -1,
            situations=[id for id in shown if id not in NEAR_MISSES],
        )
