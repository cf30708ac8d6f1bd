"""BOJ 23291: a row of fishbowls is rolled up and folded, until the fish are spread evenly."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from operator import le, lt
from random import Random
from typing import Any, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import Cell
from gridsiege.problems.common.spreading import (
    USUAL_ORDERS,
    Amounts,
    evening_out,
    pairs_of,
    spread,
    spread_in_place,
)
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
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
from gridsiege.spec.situation import events_in

DIVISOR = 5
FLOW = evening_out(DIVISOR)
MOST_FISH, MOST_ALLOWED = 10_000, 10

BOWL = Piece(N_("fishbowl"), "", colour="blue")

Fish = Sequence[int]
"""The fish in each bowl of a row."""
Stacks = list[list[int]]
"""Stacks of bowls from left to right, each from the floor up."""


class Round(NamedTuple):
    """What the bowls look like in the course of one round."""

    before: Fish
    fed: Fish
    piles: list[tuple[Amounts, Amounts]]
    """The rolled pile and the folded one, each before and after the fish move."""
    after: Fish


def with_emptiest_fed(fish: Fish) -> Fish:
    least = min(fish)
    return [count + (count == least) for count in fish]


def rolled(fish: Fish, fits: Callable[[int, int], bool] = le) -> Stacks:
    """Turned clockwise, the lifted stacks lie flat, with the rightmost one lowest."""
    stacks, floor = [[fish[1], fish[0]]], fish[2:]
    while fits(height := len(stacks[0]), len(floor)):
        stacks = [[floor[n], *(stack[n] for stack in reversed(stacks))] for n in range(height)]
        floor = floor[height:]
    return stacks + [[count] for count in floor]


def mirrored(stacks: Stacks) -> Stacks:
    return stacks[::-1]


def upside_down(stacks: Stacks) -> Stacks:
    return [stack[::-1] for stack in stacks]


def folded(
    fish: Fish, turn: Callable[[Stacks], Stacks] = lambda stacks: upside_down(mirrored(stacks))
) -> Stacks:
    stacks = [[count] for count in fish]
    for _fold in range(2):
        half = len(stacks) // 2
        stacks = [low + high for low, high in zip(stacks[half:], turn(stacks[:half]), strict=True)]
    return stacks


def pile_of(stacks: Stacks) -> Amounts:
    """Rows count from the top. The cells are in the order in which they are laid out again."""
    floor = len(stacks[0]) - 1
    return {
        (floor - level, column): count
        for column, stack in enumerate(stacks)
        for level, count in enumerate(stack)
    }


neighbours_in = lru_cache(128)(pairs_of)


def evened(pile: Amounts) -> Amounts:
    return spread(pile, neighbours_in(tuple(pile)), FLOW)


def gap(fish: Fish) -> int:
    return max(fish) - min(fish)


def rounds(
    case: Case,
    feed: Callable[[Fish], Fish] = with_emptiest_fed,
    roll: Callable[[Fish], Stacks] = rolled,
    fold: Callable[[Fish], Stacks] = folded,
    even: Callable[[Amounts], Amounts] = evened,
) -> Iterator[Round]:
    """They end. A bowl trades under a fifth of a difference with at most four others, so it stays
    between the emptiest and the fullest, and feeding narrows that gap in every round."""
    fish = case.fish
    while gap(fish) > case.allowed:
        before, piles = fish, []
        fish = fed = feed(fish)
        for stack_up in roll, fold:
            pile = pile_of(stack_up(fish))
            piles.append((pile, after := even(pile)))
            fish = list(after.values())
        yield Round(before, fed, piles, fish)


@lru_cache(128)
def run_of(case: Case) -> list[Round]:
    return list(rounds(case))


def rounds_with(case: Case, **changed_rules: Any) -> int:
    return sum(1 for _round in rounds(case, **changed_rules))


def moves(pile: Amounts) -> list[tuple[Cell, Cell]]:
    """The neighbours between which fish move."""
    return [(a, b) for a, b in neighbours_in(tuple(pile)) if FLOW(pile[a], pile[b])]


def rolling_events(count: int) -> Iterator[str]:
    """The shape of the rolled pile depends only on the number of bowls."""
    heights = [len(stack) for stack in rolled([0] * count)]
    height, spare = heights[0], heights.count(1)
    is_square = len(heights) - spare == height
    yield "square-pile" if is_square else "tall-pile"
    if spare:
        yield "bowls-left-over"
        yield from ["one-bowl-short"] * (spare == height - 1)
    else:
        yield from ("just-fits", "square-just-fits" if is_square else "tall-just-fits")


def pile_events(pile: Amounts, name: str) -> Iterator[str]:
    if not (pairs := moves(pile)):
        return
    yield from ("fish-move", f"move-when-{name}")
    bowls = [cell for pair in pairs for cell in pair]
    if len(set(bowls)) < len(bowls):
        yield "two-trades"
    if any(abs(pile[one] - pile[other]) == DIVISOR for one, other in pairs):
        yield "exactly-five"
    if any((0, column) not in pile for _row, column in bowls):
        yield "move-on-the-floor"


def feeding_events(fish: Fish) -> list[str]:
    return ["several-emptiest"] * (fish.count(min(fish)) > 1)


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    run = run_of(case)
    found = set(rolling_events(case.count)) if run else {"even-at-first"}
    for one in run:
        found.update(feeding_events(one.before))
        for (pile, _after), name in zip(one.piles, ("rolled", "folded"), strict=True):
            found.update(pile_events(pile, name))
    if gap(run[-1].after if run else case.fish) == case.allowed:
        found.add("ends-at-k")
    return found


event = events_in(all_events)

SITUATIONS = (
    event("even-at-first", N_("the bowls are within K of each other from the start")),
    event("square-just-fits", N_("rolling uses up every bowl, and ends in a square")),
    event("tall-just-fits", N_("rolling uses up every bowl, and ends taller than wide")),
    event("just-fits", N_("the last roll just fits on the bowls that are left")),
    event("one-bowl-short", N_("the floor is one bowl too short for another roll")),
    event("move-on-the-floor", N_("fish move to or from a bowl that is left over from rolling")),
    event("bowls-left-over", N_("some bowls are left on the floor after rolling")),
    event("square-pile", N_("the rolled pile is a square")),
    event("tall-pile", N_("the rolled pile is taller than it is wide")),
    Situation(
        "odd-quarter", N_("a quarter of the bowls is an odd number"), lambda case: case.count % 8
    ),
    event("several-emptiest", N_("several bowls have the fewest fish when a round begins")),
    event("exactly-five", N_("two neighbours in a pile differ by exactly 5")),
    event("two-trades", N_("a bowl trades fish with two or more neighbours at once")),
    event("move-when-folded", N_("fish move in the folded pile")),
    event("move-when-rolled", N_("fish move in the rolled pile")),
    event("fish-move", N_("fish move between bowls")),
    event("ends-at-k", N_("the fullest and the emptiest bowl end exactly K apart")),
)


def with_one_fed(place: int, fish: Fish) -> Fish:
    least = min(fish)
    chosen = [n for n, count in enumerate(fish) if count == least][place]
    return [count + (n == chosen) for n, count in enumerate(fish)]


def evened_in_place(steps: tuple[Cell, ...], pile: Amounts) -> Amounts:
    return spread_in_place(pile, neighbours_in(tuple(sorted(pile)), steps), FLOW)


MISTAKES = (
    Mistake(
        "tidies-before-looking",
        N_("One round before the first look"),
        N_(
            "Bowls that are within K from the start get the answer 1, where it is 0. Compare the"
            " fullest with the emptiest before each round, not only after it."
        ),
        lambda case: len(run_of(case)) or 1,
        "4 0 / 1 1 1 1",
    ),
    Mistake(
        "feeds-one-bowl",
        N_("Only one of the emptiest bowls gets a fish"),
        N_(
            "Where several bowls have the fewest fish, each must get one. Find the least number"
            " first, and then add to every bowl that has it."
        ),
        [partial(rounds_with, feed=partial(with_one_fed, place)) for place in (0, -1)],
        "4 0 / 1 1 1 2",
    ),
    Mistake(
        "stops-rolling-early",
        N_("The last roll is left out when it just fits"),
        N_(
            "Rolling stops although the bowls on the floor are just as many as the pile is high."
            " It may stop only when they are fewer: check < against <=."
        ),
        partial(rounds_with, roll=partial(rolled, fits=lt)),
        "4 0 / 1 1 1 7",
    ),
    Mistake(
        "moves-in-place",
        N_("Fish move pair by pair"),
        N_(
            "Later pairs of bowls are compared after earlier ones have traded. Work out every move"
            " from the pile as it was before, and add the changes up in a second array."
        ),
        [partial(rounds_with, even=partial(evened_in_place, steps)) for steps in USUAL_ORDERS],
        "4 0 / 1 1 7 1",
    ),
    Mistake(
        "folds-without-turning",
        N_("A fold is not a full half turn"),
        N_(
            "The left half is reversed in only one direction. A turn of 180 degrees reverses both"
            " the order of the stacks and the bowls in each stack."
        ),
        [partial(rounds_with, fold=partial(folded, turn=turn)) for turn in (mirrored, upside_down)],
        "4 0 / 1 1 1 10",
    ),
)


def in_a_row(count: int, allowed: int, pattern: Sequence[int]) -> str:
    """A case in writing, whose bowls repeat a pattern."""
    fish = (str(pattern[n % len(pattern)]) for n in range(count))
    return f"{count} {allowed} / {' '.join(fish)}"


class Fishbowls(Problem):
    name, title = "fishbowls", N_("Tidying Fishbowls")
    judge = BOJ(23291, seconds=2, megabytes=1024)
    rules = (
        N_("N fishbowls stand in a row. A round begins by adding a fish to each of the emptiest."),
        N_(
            "Then the row is rolled up. The first bowl goes on top of the second. As long as they"
            " fit on the bowls that are left, all stacks of two or more are turned 90 degrees"
            " clockwise together, and put on the left end of those."
        ),
        N_(
            "Between all bowls that share a side, at once, a fifth of their difference, rounded"
            " down, moves to the emptier. The bowls are put back in a row: stack by stack from the"
            " left, each from the bottom up."
        ),
        N_(
            "Then the row is folded twice: each time the left half is turned 180 degrees, and put"
            " on the right half. Fish move and the bowls are put back as before."
        ),
        N_(
            "The answer is the number of rounds until the fullest and the emptiest bowl differ by K"
            " or less. It may be 0."
        ),
    )
    format = (
        Line(count=Int(4, 100, "N", step=4), allowed=Int(0, MOST_ALLOWED, "K")),
        Row("fish", "count", Int(1, MOST_FISH)),
    )
    legend = (N_("The second line gives the fish in each bowl, from the left."),)
    example = "8 3 / 4 19 2 7 2 12 30 6"
    traps = {
        "even-at-first": "4 0 / 1 1 1 1",
        "exactly-k-at-first": "4 3 / 2 5 4 2",
        "one-above-k": "4 3 / 2 6 4 2",
        "all-full": in_a_row(4, 0, [MOST_FISH]),
        "lopsided": in_a_row(100, 0, [1] * 50 + [MOST_FISH] * 50),
        **{
            f"{count}-bowls": in_a_row(count, 2, [1, 900, 40, 7, 300, 2, 5000])
            for count in (12, 20, 24, 36, 48, 56, 64, 72, 80, 96, 100)
        },
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Rounds")

    def solve(self, case: Case) -> int:
        return len(run_of(case))

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Noise evens out in much the same time however it is stacked. A few full bowls do not,
        and a K that some round just reaches makes a single fish count."""
        count = case.count
        if size is Size.MEDIUM or (size is Size.SMALL and rng.random() < 0.25):
            count = 4 * rng.randint(1, 25 if size is Size.MEDIUM else 9)
        reach = rng.choice((4, 6, 12, 40, 300, MOST_FISH - 1))
        least = rng.choice((1, 1, 1, MOST_FISH - reach))
        share = rng.choice((0.2, 1, 1))
        fish = [least + rng.randint(0, reach) * (rng.random() < share) for _bowl in range(count)]
        case = case.replace(count=count, fish=tuple(fish), allowed=0)
        gaps = [gap(one.after) for one in rounds(case) if gap(one.after) <= MOST_ALLOWED]
        if not gaps or rng.random() < 0.4:
            return case.replace(allowed=rng.randint(0, MOST_ALLOWED))
        return case.replace(allowed=max(0, rng.choice(gaps[:2]) - rng.randint(0, 1)))

    def steps(self, case: Case) -> Iterator[Frame]:
        def frame(
            caption: str, bowls: Amounts, before: Amounts, happened: Iterable[str] = ()
        ) -> Frame:
            tiles = {
                cell: Tile(count, BOWL, mark="chosen" if count != before[cell] else "")
                for cell, count in bowls.items()
            }
            spread = gap(list(bowls.values()))
            return Frame(
                caption,
                tiles,
                lines=[_("Fullest bowl minus emptiest: {gap}").format(gap=spread)],
                score=number,
                marks={"chosen": N_("changed")},
                situations=sorted(set(happened)),
            )

        def row(fish: Fish) -> Amounts:
            return pile_of([[count] for count in fish])

        fish, run, number = case.fish, run_of(case), 0
        yield frame(_("Each bowl shows its fish."), row(fish), row(fish))
        for number, one in enumerate(run, 1):
            caption = _("Round {number}: each of the emptiest bowls gets a fish.")
            caption = caption.format(number=number)
            yield frame(caption, row(one.fed), row(one.before), feeding_events(one.before))
            stackings = (
                ("rolled", _("The row is rolled up."), rolling_events(case.count)),
                ("folded", _("The row is folded twice."), ()),
            )
            for (name, caption, shape), (pile, after) in zip(stackings, one.piles, strict=True):
                yield frame(caption, pile, pile, shape)
                if happened := list(pile_events(pile, name)):
                    yield frame(_("Fish move to emptier neighbours."), after, pile, happened)
                fish = list(after.values())
                yield frame(_("The bowls are put back in a row."), row(fish), row(fish))
        caption = _("The bowls differ by {gap}, which is within K. Rounds: {count}.")
        happened = list(all_events(case) & {"even-at-first", "ends-at-k"})
        yield frame(caption.format(gap=gap(fish), count=len(run)), row(fish), row(fish), happened)
