"""BOJ 15684: up to three rungs are added to a ladder game, so that each line leads to itself."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations, pairwise, product
from random import Random
from typing import Any

from gridsiege.base.language import N_, _
from gridsiege.problems.common.mazes import written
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
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.frames import Mark
from gridsiege.spec.situation import changes_to, needs_of

MOST_ADDED, IMPOSSIBLE = 3, -1
MOST_LINES, MOST_HEIGHT = 10, 30
LEFT, RIGHT = BOTH_SIDES = -1, 1

Rung = tuple[int, int]
"""Its height from the top, and its gap: the line at its left end. Both count from 1."""
Plan = tuple[Rung, ...]
"""The rungs that are added, in reading order."""

# A rung reaches the middle of the cells beside it, where the lines run.
RUNG = Piece(N_("rung"), "=", "M-40 0H40", "grey")
NEW_RUNG = Piece(N_("added rung"), "+", "M-40 0H40M0-8V8", "red")
POLE = Piece("", "|", "M0-20V20", "grey")


def places(case: Case) -> Iterator[Rung]:
    return product(range(1, case.height + 1), range(1, case.lines))


def is_free(place: Rung, rungs: Collection[Rung], sides: Sequence[int] = BOTH_SIDES) -> bool:
    height, gap = place
    return place not in rungs and all((height, gap + side) not in rungs for side in sides)


def arrivals(case: Case, rungs: Iterable[Rung]) -> list[int]:
    """For each line, the one whose top leads to its bottom. A rung swaps the two who meet it."""
    walkers = list(range(1, case.lines + 1))
    for _height, gap in sorted(rungs):
        walkers[gap - 1], walkers[gap] = walkers[gap], walkers[gap - 1]
    return walkers


def is_right(case: Case, plan: Plan) -> bool:
    if not all(is_free(rung, plan[:number]) for number, rung in enumerate(plan)):
        return False
    return arrivals(case, (*case.rungs, *plan)) == arrivals(case, ())


# The fast solver follows the paths of the given ladder. A new rung makes the walkers on the two
# paths that pass its ends change places, and does nothing else.


def paths_at_free_places(
    case: Case, rungs: Collection[Rung], sides: Sequence[int] = BOTH_SIDES
) -> list[tuple[Rung, int, int]]:
    """Each place with the two paths beside it, which are named by their first lines, from 0."""
    paths, found = list(range(case.lines)), []
    for place in places(case):
        gap = place[1]
        if place in rungs:
            paths[gap - 1], paths[gap] = paths[gap], paths[gap - 1]
        elif is_free(place, rungs, sides):
            found.append((place, paths[gap - 1], paths[gap]))
    return found


def order_of(case: Case, rungs: Iterable[Rung]) -> tuple[int, ...]:
    """The arrivals, counted from 0."""
    return tuple(line - 1 for line in arrivals(case, rungs))


@lru_cache(1 << 12)
def fewest_swaps(order: tuple[int, ...]) -> int:
    """How many sort it. A swap splits a cycle or joins two, so a cycle of n needs n - 1."""
    items, swaps = list(order), 0
    for place in range(len(items)):
        while (home := items[place]) != place:
            items[place], items[home], swaps = items[home], home, swaps + 1
    return swaps


def right_plans(
    case: Case, count: int, sides: Sequence[int] = BOTH_SIDES, may_touch_new: bool = False
) -> Iterator[Plan]:
    """All with so many rungs. The last two arguments are for mistakes."""
    free = paths_at_free_places(case, set(case.rungs), sides)

    def extended(plan: Plan, start: int, wanted: tuple[int, ...]) -> Iterator[Plan]:
        """`wanted` has for each path the one that its present walker must end on."""
        # Each rung is one swap, and changes the fewest swaps by exactly 1. So with too few rungs
        # left, or an odd number to spare, no plan from here is right.
        spare = count - len(plan) - fewest_swaps(wanted)
        if spare < 0 or spare % 2:
            return
        if len(plan) == count:
            yield plan
            return
        for after, (place, left, right) in enumerate(free[start:], start + 1):
            # With none to spare, a swap must help, and one that moves a settled walker cannot.
            is_hopeless = not spare and (wanted[left] == left or wanted[right] == right)
            if not is_hopeless and (may_touch_new or is_free(place, plan)):
                swapped = list(wanted)
                swapped[left], swapped[right] = wanted[right], wanted[left]
                yield from extended((*plan, place), after, tuple(swapped))

    return extended((), 0, order_of(case, case.rungs))


@lru_cache(128)
def fewest_rungs(
    case: Case,
    counts: Iterable[int] = range(MOST_ADDED + 1),
    is_tried: Callable[[Plan], bool] = lambda plan: True,
    **touching: Any,
) -> int:
    """The arguments are for mistakes."""
    working = (n for n in counts if any(map(is_tried, right_plans(case, n, **touching))))
    return next(working, IMPOSSIBLE)


@lru_cache(128)
def best_plans(case: Case) -> list[Plan]:
    """Empty unless one to three rungs are needed."""
    return list(right_plans(case, fewest_rungs(case))) if fewest_rungs(case) > 0 else []


def odd_gaps(case: Case) -> int:
    return sum(count % 2 for count in Counter(gap for _height, gap in case.rungs).values())


def moves_right(plan: Plan, least_step: int = 0) -> bool:
    return all(later[1] - earlier[1] >= least_step for earlier, later in pairwise(plan))


def free_places(case: Case) -> list[Rung]:
    return [place for place in places(case) if is_free(place, case.rungs)]


def skipping_a_place(number: int, case: Case, needs_a_place: bool = False) -> int:
    """No plan with this one of the free places is checked. With `needs_a_place`, not even the given
    ladder is checked if it has none."""
    if not (free := free_places(case)):
        return IMPOSSIBLE if needs_a_place else fewest_rungs(case)
    if not any(free[number] in plan for plan in best_plans(case)):
        return fewest_rungs(case)
    return fewest_rungs(case, is_tried=lambda plan: free[number] not in plan)


def needs_four(case: Case) -> bool:
    return fewest_rungs(case) == IMPOSSIBLE and any(right_plans(case, MOST_ADDED + 1))


def by_odd_gaps(case: Case) -> int:
    return odd_gaps(case) if odd_gaps(case) <= MOST_ADDED else IMPOSSIBLE


TOUCHING = [
    partial(fewest_rungs, sides=sides, may_touch_new=LEFT not in sides or len(sides) == 2)
    for sides in ((), (LEFT,), (RIGHT,), BOTH_SIDES)
]
"""Neither side is looked at, or one, or both but only for the given rungs."""

change, need = changes_to(fewest_rungs), needs_of(best_plans)

SITUATIONS = (
    Situation(
        "more-odd-gaps",
        N_("fewer rungs are needed than there are gaps with an odd number of rungs"),
        lambda case: 0 <= fewest_rungs(case) < odd_gaps(case),
    ),
    change(
        "odd-gaps-mislead",
        N_("counting the gaps with an odd number of rungs does not give the answer"),
        by_odd_gaps,
    ),
    Situation(
        "touching-would-help",
        N_("rungs that touch each other would change the answer, if they were allowed"),
        lambda case: any(solve(case) != fewest_rungs(case) for solve in TOUCHING),
    ),
    need(
        "steps-left",
        N_("every best plan adds a rung further left than a higher one that it adds"),
        lambda case, plan: not moves_right(plan),
    ),
    need(
        "same-height",
        N_("every best plan adds two rungs at one height"),
        lambda case, plan: len(dict(plan)) < len(plan),
    ),
    need(
        "same-gap",
        N_("every best plan adds two rungs between the same two lines"),
        lambda case, plan: len({gap for _height, gap in plan}) < len(plan),
    ),
    change(
        "first-place",
        N_("every best plan takes the first free place in reading order"),
        partial(skipping_a_place, 0),
    ),
    change(
        "last-place",
        N_(
            "every best plan takes the last free place in reading order, or a right ladder has none"
        ),
        partial(skipping_a_place, -1, needs_a_place=True),
    ),
    need("top", N_("every best plan adds a rung at height 1"), lambda case, plan: plan[0][0] == 1),
    need(
        "bottom",
        N_("every best plan adds a rung at height H"),
        lambda case, plan: plan[-1][0] == case.height,
    ),
    need(
        "first-gap",
        N_("every best plan adds a rung between the first two lines"),
        lambda case, plan: any(gap == 1 for _height, gap in plan),
    ),
    need(
        "last-gap",
        N_("every best plan adds a rung between the last two lines"),
        lambda case, plan: any(gap == case.lines - 1 for _height, gap in plan),
    ),
    Situation("needs-four", N_("four added rungs would do, but no fewer"), needs_four),
    Situation(
        "needs-three",
        N_("exactly three rungs must be added"),
        lambda case: fewest_rungs(case) == MOST_ADDED,
    ),
    Situation(
        "needs-several", N_("two or three rungs must be added"), lambda case: fewest_rungs(case) > 1
    ),
    Situation(
        "needs-some", N_("one to three rungs must be added"), lambda case: fewest_rungs(case) > 0
    ),
    Situation(
        "longer-plan-too",
        N_("a plan with more rungs than the fewest, and at most three, works too"),
        lambda case: (
            fewest_rungs(case) in (0, 1) and any(right_plans(case, fewest_rungs(case) + 2))
        ),
    ),
)


def pruned_by_odd_gaps(case: Case, most_odd: Callable[[int], int]) -> int:
    """A number of rungs is tried only if the odd gaps are at most `most_odd` of it."""
    counts = tuple(n for n in range(MOST_ADDED + 1) if odd_gaps(case) <= most_odd(n))
    return fewest_rungs(case, counts)


def first_found(case: Case) -> int:
    """A search that goes deep first meets the plans in the order of a dictionary."""
    firsts = (next(right_plans(case, count), None) for count in range(MOST_ADDED + 1))
    found = [plan for plan in firsts if plan is not None]
    return len(min(found)) if found else IMPOSSIBLE


MISTAKES = (
    Mistake(
        "rungs-touch",
        N_("A new rung may touch another"),
        N_(
            "A rung is added right beside another at the same height. Check the places to its"
            " left and to its right, for given and added rungs alike."
        ),
        TOUCHING,
        ["3 2 3 / 1 2 / 2 1", "3 2 3 / 2 2 / 1 1"],
    ),
    Mistake(
        "skips-early-gaps",
        N_("Lower heights are not tried from the first line"),
        N_(
            "No rung is tried further left than the one before it, even at a lower height. Start"
            " at the first line again at each new height."
        ),
        [
            partial(fewest_rungs, is_tried=partial(moves_right, least_step=step))
            for step in range(3)
        ],
        "3 2 4 / 2 2 / 1 1",
    ),
    Mistake(
        "end-place-skipped",
        N_("The first or last free place is never checked"),
        N_(
            "Plans with a rung at one end of the list of free places are missed. Check where the"
            " search starts, and that it looks at the ladder before it returns for lack of places."
        ),
        [
            partial(skipping_a_place, -1, needs_a_place=True),
            partial(skipping_a_place, -1),
            partial(skipping_a_place, 0),
        ],
        "2 1 2 / 1 1",
    ),
    Mistake(
        "counts-odd-gaps",
        N_("The answer is the number of gaps with an odd number of rungs"),
        N_(
            "Even counts of rungs do not make a ladder right: their order matters too, and there"
            " may be no room for another. Add rungs, and follow each line down."
        ),
        by_odd_gaps,
        "2 1 1 / 1 1",
    ),
    Mistake(
        "prunes-by-odd-gaps",
        N_("Giving up on gaps with an odd number of rungs"),
        N_(
            "A ladder can be right though gaps hold an odd number of rungs, as two paths may"
            " cross in one gap and cross back in another. The judge may have no such test, but the"
            " pruning is not sound."
        ),
        [
            partial(pruned_by_odd_gaps, most_odd=lambda count: MOST_ADDED),
            partial(pruned_by_odd_gaps, most_odd=lambda count: count),
        ],
        [
            "3 6 6 / 1 1 / 2 2 / 3 1 / 4 2 / 5 1 / 6 2",
            "5 12 12 / 1 1 / 2 2 / 3 1 / 4 2 / 5 1 / 6 2 / 7 3 / 8 4 / 9 3 / 10 4 / 11 3 / 12 4",
        ],
    ),
    Mistake(
        "zero-not-tried",
        N_("Adding no rung is not tried"),
        N_(
            "A ladder that is right as it is given needs 0 rungs. Check it once before you add any."
        ),
        [
            partial(fewest_rungs, counts=range(1, MOST_ADDED + 1)),
            lambda case: fewest_rungs(case) or IMPOSSIBLE,
        ],
        "2 0 1",
    ),
    Mistake(
        "wrong-limit",
        N_("The limit is not three rungs"),
        N_(
            "Three added rungs are still an answer, and four give -1. Check where the search"
            " stops, and whether it looks at the ladder before it does."
        ),
        [partial(fewest_rungs, counts=range(most + 1)) for most in (2, 4)],
        ["4 3 4 / 1 3 / 2 2 / 1 1", "6 4 4 / 1 1 / 2 2 / 1 3 / 1 5"],
    ),
    Mistake(
        "first-plan-found",
        N_("The first plan that is found is taken"),
        N_(
            "A depth-first search can meet a plan of three rungs before a plan of one. Keep the"
            " least over all plans, or try 0, 1, 2 and 3 rungs in turn."
        ),
        first_found,
        "3 1 4 / 1 2",
    ),
)


def random_right_ladder(rng: Random, case: Case, pairs: int) -> list[Rung]:
    """Two new rungs between the same two paths undo each other."""
    rungs: list[Rung] = []
    for _pair in range(pairs):
        by_paths: dict[frozenset[int], list[Rung]] = {}
        for place, *paths in paths_at_free_places(case, set(rungs)):
            by_paths.setdefault(frozenset(paths), []).append(place)
        if not (options := [alike for alike in by_paths.values() if alike[1:]]):
            break
        # Paths that meet in two different gaps are rare, and make the counts of both odd.
        braids = [alike for alike in options if len({gap for _height, gap in alike}) > 1]
        rungs += rng.sample(rng.choice(braids or options), 2)
    return rungs


def without_a_rung(case: Case, rungs: list[Rung]) -> list[Rung]:
    """The first one goes whose loss leaves the ladder further from right, if any does."""
    options = ([*rungs[:number], *rungs[number + 1 :]] for number in range(len(rungs)))
    swaps = fewest_swaps(order_of(case, rungs))
    return next((one for one in options if fewest_swaps(order_of(case, one)) > swaps), rungs[1:])


def largest(*rungs: Rung) -> str:
    return written([MOST_LINES, len(rungs), MOST_HEIGHT], *rungs)


class Ladder(Problem):
    name, title = "ladder", N_("Rigging the Ladder")
    judge = BOJ(15684, seconds=2)
    rules = (
        N_(
            "A ladder game has N upright lines and H heights. A rung joins two neighbouring lines"
            " at one height."
        ),
        N_("From the top of a line one walks down, and crosses every rung that one meets."),
        N_(
            "M rungs are given, and more may be added. No two rungs at one height may share a line."
        ),
        N_(
            "The answer is the fewest added rungs with which every line leads to its own bottom,"
            " or -1 if three are not enough."
        ),
    )
    format = (
        Line(
            lines=Int(2, MOST_LINES, "N"),
            count=Int(0, "(lines - 1) * height", "M"),
            height=Int(1, MOST_HEIGHT, "H"),
        ),
        Records(
            "rungs",
            "count",
            level=Index("height", "A", first=1),
            gap=Int(1, "lines - 1", "B"),
            unique=("level", "gap"),
        ),
    )
    legend = (N_("A rung is at height A, counted from 1 at the top, and joins lines B and B + 1."),)
    promises = (N_("No two of the given rungs touch."),)
    score_label = N_("Rungs added")
    example = "4 4 5 / 1 2 / 2 1 / 2 3 / 4 3"
    traps = {
        "no-rung": "3 0 2",
        "no-room": "2 1 1 / 1 1",
        "right-with-odd-gaps": "3 6 6 / 1 1 / 2 2 / 3 1 / 4 2 / 5 1 / 6 2",
        "same-height": "4 2 2 / 1 1 / 1 3",
        "three-at-one-height": "6 3 2 / 2 1 / 2 3 / 2 5",
        "same-gap": "3 3 6 / 3 1 / 2 2 / 1 1",
        "needs-four": "6 4 4 / 1 1 / 2 2 / 1 3 / 1 5",
        "three-in-the-far-corner": largest((30, 9), (29, 8), (28, 7)),
        "sparse-and-hopeless": largest((1, 1), (9, 3), (18, 6), (30, 9)),
        "even-and-hopeless": largest(
            *((height, gap + height % 2) for gap in (1, 7) for height in range(1, 5))
        ),
    }
    situations, mistakes = SITUATIONS, MISTAKES

    def solve(self, case: Case) -> int:
        free = free_places(case)
        for count in range(MOST_ADDED + 1):
            if any(is_right(case, plan) for plan in combinations(free, count)):
                return count
        return IMPOSSIBLE

    def answer_quickly(self, case: Case) -> int:
        return fewest_rungs(case)

    def broken_promise(self, case: Case) -> str | None:
        for (height, gap), following in pairwise(sorted(case.rungs)):
            if following == (height, gap + 1):
                return _("two rungs touch at height {height}").format(height=height)
        return None

    def mended(self, case: Case) -> Case:
        kept: list[Rung] = []
        for rung in case.rungs:
            kept += [rung] * is_free(rung, kept)
        return case if len(kept) == case.count else case.replace(rungs=kept)

    def smaller_cases(self, case: Case) -> Iterator[Case]:
        """Without one height, one gap, or two rungs that may undo each other."""
        for gone in range(1, case.height + 1):
            rungs = [(level - (level > gone), gap) for level, gap in case.rungs if level != gone]
            yield case.replace(height=case.height - 1, rungs=rungs)
        for gone in range(1, case.lines):
            rungs = [(level, gap - (gap > gone)) for level, gap in case.rungs if gap != gone]
            yield case.replace(lines=case.lines - 1, rungs=rungs)
        for pair in pairwise(sorted(case.rungs, key=lambda rung: rung[::-1])):
            yield case.replace(rungs=[rung for rung in case.rungs if rung not in pair])

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Noise is nearly always hopeless, so mostly a few rungs are taken from a right ladder."""
        if size <= Size.SMALL:
            lines = rng.choice((2, 3, 4, 4, 5, 5, 4 + size))
            height = max(rng.randint(1, 4 + size), rng.randint(1, 4 + size))
            case = case.replace(lines=lines, height=height)
        room = case.height * case.lines // 4
        if rng.random() < 0.15:
            everywhere = list(places(case))
            return case.replace(rungs=rng.sample(everywhere, rng.randint(room // 2, room)))
        # A large ladder is kept crowded, as each free place adds to a program's search.
        rungs = random_right_ladder(
            rng, case, room if size >= Size.LARGE else rng.randint(room // 2, room + 1)
        )
        rng.shuffle(rungs)
        for _lost in range(min(rng.choice((0, 1, 2, 2, 3, 3, 3, 4, 4)), case.lines - 1)):
            rungs = without_a_rung(case, rungs)
        return case.replace(rungs=rungs)

    def steps(self, case: Case) -> Iterator[Frame]:
        def frame(caption: str, plan: Plan, score: int, had: Sequence[str] = ()) -> Frame:
            """Lines and gaps take turns in the columns. Each line's end shows who arrives there."""
            tiles: dict[tuple[int, int], Tile] = {}
            for line, walker in enumerate(arrivals(case, (*case.rungs, *plan)), 1):
                tiles |= {
                    (level, 2 * line): Tile(piece=POLE) for level in range(1, case.height + 1)
                }
                tiles[0, 2 * line] = Tile(line)
                tiles[case.height + 1, 2 * line] = Tile(
                    walker, mark="" if walker == line else "hit"
                )
            for rungs, piece in (case.rungs, RUNG), (plan, NEW_RUNG):
                tiles |= {(level, 2 * gap + 1): Tile(piece=piece) for level, gap in rungs}
            marks: dict[Mark, str] = {"hit": N_("on the wrong line")}
            return Frame(caption, tiles, score=score, marks=marks, situations=had)

        answer, had = fewest_rungs(case), [one.id for one in SITUATIONS if one.holds(case)]
        yield frame(_("Under each line is the number of the line that leads there."), (), 0)
        if answer == IMPOSSIBLE:
            caption = _("No three rungs or fewer put it right, so the answer is -1.")
            yield frame(caption, (), answer, had)
        else:
            caption = _("Every line leads to itself. Rungs added: {count}.").format(count=answer)
            yield frame(caption, next(right_plans(case, answer)), answer, had)
