"""BOJ 17822: stacked discs of numbers turn, and equal neighbours are erased."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import Cell, cells_of
from gridsiege.spec import BOJ, Case, Frame, Grid, Int, Line, Mistake, Problem, Records, Size, Tile
from gridsiege.spec.frames import Mark
from gridsiege.spec.situation import changes_to, events_in

CLOCKWISE, ANTICLOCKWISE = 0, 1

Numbers = dict[Cell, int]
"""Those not erased, by their disc and their place on it, clockwise. Both count from 0."""
Pair = tuple[Cell, Cell]


class Round(NamedTuple):
    """The numbers after a turn, the equal neighbours among them, and what becomes of them."""

    turned: Numbers
    pairs: list[Pair]
    after: Numbers


class Rules:
    """The steps of a round. A mistake overrides one of them."""

    def __init__(self, case: Case) -> None:
        self.case, self.places = case, case.places

    @classmethod
    def answer(cls, case: Case) -> int:
        *_earlier, last = cls(case).rounds()
        return sum(last.after.values())

    def rounds(self) -> Iterator[Round]:
        numbers = cells_of(self.case.numbers)
        for every, direction, distance in self.case.turns:
            turned = self.turn(numbers, every, distance if direction == CLOCKWISE else -distance)
            if pairs := self.equal_pairs(turned):
                erased = {cell for pair in pairs for cell in pair}
                numbers = {cell: one for cell, one in turned.items() if cell not in erased}
            else:
                numbers = self.evened(turned) if turned else {}
            yield Round(turned, pairs, numbers)

    def turn(self, numbers: Numbers, every: int, shift: int) -> Numbers:
        return {
            (disc, place if (disc + 1) % every else (place + shift) % self.places): one
            for (disc, place), one in numbers.items()
        }

    def next_to(self, disc: int, place: int) -> list[Cell]:
        """The neighbours clockwise and outwards. The other two have this cell as theirs."""
        return [(disc, (place + 1) % self.places), (disc + 1, place)]

    def equal_pairs(self, numbers: Numbers) -> list[Pair]:
        return [
            (cell, near)
            for cell, one in numbers.items()
            for near in self.next_to(*cell)
            if numbers.get(near) == one
        ]

    def mean(self, numbers: Numbers) -> tuple[int, int]:
        """As a numerator and a denominator, so that it compares exactly."""
        return sum(numbers.values()), len(numbers)

    def evened(self, numbers: Numbers) -> Numbers:
        total, count = self.mean(numbers)
        return {
            cell: one + (one * count < total) - (one * count > total)
            for cell, one in numbers.items()
        }


class MeanRoundedDown(Rules):
    """The mean is a whole number."""

    def mean(self, numbers: Numbers) -> tuple[int, int]:
        return sum(numbers.values()) // len(numbers), 1


class MeanOfAllPlaces(Rules):
    """Erased numbers count in the mean, as zeros."""

    def mean(self, numbers: Numbers) -> tuple[int, int]:
        return sum(numbers.values()), self.case.discs * self.places


class MovesFromTheMean(Rules):
    """A number on the mean rises, as in an else that is meant for the smaller ones."""

    change = 1

    def evened(self, numbers: Numbers) -> Numbers:
        total, count = self.mean(numbers)
        on_it = {cell: one + self.change for cell, one in numbers.items() if one * count == total}
        return super().evened(numbers) | on_it


class FallsFromTheMean(MovesFromTheMean):
    """The else is meant for the larger ones."""

    change = -1

    def evened(self, numbers: Numbers) -> Numbers:
        return {cell: one for cell, one in super().evened(numbers).items() if one}


class NeverEvens(Rules):
    """Without a match, nothing happens."""

    def evened(self, numbers: Numbers) -> Numbers:
        return numbers


class ErasedMatch(Rules):
    """Erased numbers are zeros, which match one another."""

    def evened(self, numbers: Numbers) -> Numbers:
        erased = {cell: 0 for cell in cells_of(self.case.numbers) if cell not in numbers}
        return numbers if self.equal_pairs(erased) else super().evened(numbers)


class ErasedRise(Rules):
    """Erased numbers are zeros, which are below any mean."""

    def evened(self, numbers: Numbers) -> Numbers:
        return dict.fromkeys(cells_of(self.case.numbers), 1) | super().evened(numbers)


class EndsApart(Rules):
    """A disc is a straight row."""

    def next_to(self, disc: int, place: int) -> list[Cell]:
        return [(disc, place + 1), (disc + 1, place)]


class DiscsJoined(Rules):
    """The outermost disc lies next to the innermost."""

    def next_to(self, disc: int, place: int) -> list[Cell]:
        return [(disc, (place + 1) % self.places), ((disc + 1) % self.case.discs, place)]


class ErasesAtOnce(Rules):
    """In a scan, a number is erased with its equal neighbours, which then match no other."""

    def equal_pairs(self, numbers: Numbers) -> list[Pair]:
        left, pairs = dict(numbers), list[Pair]()
        for cell in sorted(numbers):
            if cell in left:
                equal = {near for near in self.next_to(*cell) if left.get(near) == left[cell]}
                pairs += ((cell, near) for near in equal)
                for gone in (cell, *equal) if equal else ():
                    del left[gone]
        return pairs


class ErasesAllAroundAtOnce(ErasesAtOnce):
    """The scan looks in all four directions."""

    def next_to(self, disc: int, place: int) -> list[Cell]:
        return [*super().next_to(disc, place), (disc, (place - 1) % self.places), (disc - 1, place)]


class TurnsBackwards(Rules):
    """The two directions are swapped."""

    def turn(self, numbers: Numbers, every: int, shift: int) -> Numbers:
        return super().turn(numbers, every, -shift)


def turn_events(case: Case, number: int) -> Iterator[str]:
    every, direction, distance = case.turns[number]
    yield "clockwise" if direction == CLOCKWISE else "anticlockwise"
    yield from ["far-turn"] * (distance > 1)
    yield from ["two-discs-turn"] * (case.discs >= 2 * every)
    yield from ["three-discs-turn"] * (case.discs >= 3 * every)
    yield from ["last-disc-turns"] * (case.discs % every == 0)


def events(case: Case, played: Round) -> Iterator[str]:
    """The situations that follow one turn."""
    numbers, pairs = played.turned, played.pairs
    if not numbers:
        yield "nothing-left"
    elif pairs:
        links = {frozenset(pair) for pair in pairs}
        yield from ["three-alike"] * (len(numbers) - len(played.after) < 2 * len(links))
        yield from ["two-values-erased"] * (len({numbers[cell] for cell, _near in pairs}) > 1)
        for (disc, place), (other_disc, other_place) in pairs:
            yield "match-on-a-disc" if disc == other_disc else "match-across-discs"
            yield from ["match-across-ends"] * (other_place < place)
    else:
        whole, remainder = divmod(sum(numbers.values()), len(numbers))
        yield "evened"
        yield from ["evened-after-erasing"] * (len(numbers) < case.discs * case.places)
        if whole in numbers.values():
            yield "just-below-the-mean" if remainder else "on-the-mean"
        yield from ["just-above-the-mean"] * (remainder > 0 and whole + 1 in numbers.values())


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    found = set[str]()
    for number, played in enumerate(Rules(case).rounds()):
        found.update(turn_events(case, number), events(case, played))
    return found


event, change = events_in(all_events), changes_to(Rules.answer)

SITUATIONS = (
    event("nothing-left", N_("the discs turn after every number has been erased")),
    change(
        "fraction-counts",
        N_("rounding the mean down would change the answer"),
        MeanRoundedDown.answer,
    ),
    event(
        "just-below-the-mean",
        N_("no neighbours match, and a number is below the mean by less than 1"),
    ),
    event(
        "just-above-the-mean",
        N_("no neighbours match, and a number is above the mean by less than 1"),
    ),
    event("on-the-mean", N_("no neighbours match, and a number equals the mean")),
    event("evened-after-erasing", N_("the mean is taken after some numbers have been erased")),
    event(
        "match-across-ends", N_("the first and the last number of a disc are equal after a turn")
    ),
    change(
        "discs-do-not-wrap",
        N_("it changes the answer that the first and the last disc are not neighbours"),
        DiscsJoined.answer,
    ),
    event("three-alike", N_("three or more equal numbers are joined")),
    event("two-values-erased", N_("different numbers are erased after one turn")),
    event("three-discs-turn", N_("three or more discs turn at once")),
    event("two-discs-turn", N_("two or more discs turn at once")),
    change(
        "evening-counts",
        N_("it changes the answer that the numbers move towards their mean"),
        NeverEvens.answer,
    ),
    event("evened", N_("no neighbours match, so the numbers move towards their mean")),
    event("match-on-a-disc", N_("neighbours on one disc are equal")),
    event("match-across-discs", N_("neighbours on two discs are equal")),
    event("far-turn", N_("a disc turns by two or more places")),
    event("last-disc-turns", N_("the last disc turns")),
    event("clockwise", N_("a disc turns clockwise")),
    event("anticlockwise", N_("a disc turns anticlockwise")),
)

MISTAKES = (
    Mistake(
        "mean-rounded-down",
        N_("The mean is rounded down"),
        N_(
            "A number just below the mean is taken as equal to it, and does not rise. Divide as"
            " real numbers, or compare number * count with the sum."
        ),
        MeanRoundedDown.answer,
        "2 2 1 / 3 4 / 1 2 / 2 0 1",
    ),
    Mistake(
        "erased-count-in-mean",
        N_("Erased numbers count in the mean"),
        N_("The sum is divided by N*M. Divide it by how many numbers are left."),
        MeanOfAllPlaces.answer,
        "2 2 2 / 1 2 / 1 1 / 2 0 1 / 2 0 1",
    ),
    Mistake(
        "moves-from-the-mean",
        N_("A number that equals the mean changes"),
        N_("It must stay as it is. Test for above and for below, with no plain else."),
        [MovesFromTheMean.answer, FallsFromTheMean.answer],
        "2 3 1 / 1 2 3 / 1 2 3 / 2 1 1",
    ),
    Mistake(
        "erased-still-numbers",
        N_("Erased places are treated as numbers"),
        N_(
            "Two erased neighbours count as a match, so the mean is not taken, or an erased place"
            " rises to 1. Skip erased places both when matching and when adjusting."
        ),
        [ErasedMatch.answer, ErasedRise.answer],
        "2 3 2 / 2 3 1 / 2 1 1 / 2 0 1 / 2 0 1",
    ),
    Mistake(
        "ends-not-joined",
        N_("A disc's ends are not neighbours"),
        N_(
            "The first and the last number of a disc are never compared. A disc is a ring, so take"
            " the place modulo M."
        ),
        EndsApart.answer,
        "2 3 1 / 1 1 2 / 2 1 1 / 2 0 1",
    ),
    Mistake(
        "first-and-last-disc-joined",
        N_("The first and the last disc are neighbours"),
        N_(
            "Equal numbers on discs 1 and N are erased. Only places wrap round, not discs; in"
            " Python, mind the index -1."
        ),
        DiscsJoined.answer,
        "3 2 1 / 1 1 / 2 1 / 2 1 / 2 0 1",
    ),
    Mistake(
        "erases-while-looking",
        N_("Numbers are erased as they are found"),
        N_(
            "A number that has just been erased no longer matches its other neighbours, so part of"
            " a longer match stays. Mark all matches first, and then erase them."
        ),
        [ErasesAllAroundAtOnce.answer, ErasesAtOnce.answer],
        "2 2 1 / 1 1 / 1 1 / 2 0 1",
    ),
    Mistake(
        "turns-backwards",
        N_("The discs turn the wrong way"),
        N_(
            "The two directions are swapped. With D = 0, a number moves to a later place in its"
            " line."
        ),
        TurnsBackwards.answer,
        "2 3 1 / 1 2 1 / 1 1 2 / 2 0 1",
    ),
)

MOST_TURNS = 15
"""In a random case. The corners of the limits try more."""


class Discs(Problem):
    name, title = "discs", N_("Turning the Discs")
    judge = BOJ(17822, seconds=1)
    rules = (
        N_(
            "N discs share a centre, and each has M numbers in a ring. A number's neighbours are"
            " the two beside it on its disc, and those in the same place on the discs just before"
            " and after."
        ),
        N_(
            "In each of T rounds, the discs whose numbers are multiples of X, counted from 1, turn"
            " by K places."
        ),
        N_("Then every number that has an equal neighbour is erased, all at once."),
        N_(
            "If there is none, each number above the mean of those left loses 1, and each below it"
            " gains 1. The mean is not rounded."
        ),
        N_("The answer is the sum of the numbers that are left at the end."),
    )
    format = (
        Line(discs=Int(2, 50, "N"), places=Int(2, 50, "M"), count=Int(1, 50, "T")),
        Grid("numbers", "discs", "places", Int(1, 1000)),
        Records(
            "turns",
            "count",
            every=Int(2, "discs", "X"),
            direction=Int(CLOCKWISE, ANTICLOCKWISE, "D"),
            distance=Int(1, "places - 1", "K"),
        ),
    )
    legend = (
        N_("Each row is a disc, read clockwise. D is 0 for clockwise and 1 for anticlockwise."),
    )
    example = "3 4 2 / 1 5 2 7 / 5 3 8 4 / 6 2 9 6 / 2 0 1 / 3 1 2"
    traps = {
        "nothing-left-to-average": "2 2 2 / 7 7 / 7 7 / 2 0 1 / 2 1 1",
        "on-the-mean": "2 3 1 / 1 2 3 / 1 2 3 / 2 1 1",
        "three-discs-turn": "6 2 1 / 1 2 / 3 4 / 5 6 / 7 8 / 9 1 / 1 2 / 2 0 1",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Sum")

    def solve(self, case: Case) -> int:
        return Rules.answer(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Close values match often, and lie near their mean. Spread ones need the mean first."""
        discs, places = case.discs, case.places
        if size is Size.SMALL:
            discs += rng.choice((0, 0, 0, 2))
        kinds = min(rng.choice((2, 3, 5, 9, discs * places, 3 * discs * places)), 1000)
        least = rng.choice((1, 1, 1, 1001 - kinds))
        values = range(least, least + kinds)
        turns = [
            (rng.choice((2, rng.randint(2, discs))), rng.randint(0, 1), rng.randrange(1, places))
            for _turn in range(min(case.count, MOST_TURNS))
        ]
        numbers = [rng.choices(values, k=places) for _disc in range(discs)]
        return case.replace(numbers=numbers, turns=turns)

    def steps(self, case: Case) -> Iterator[Frame]:
        def frame(
            caption: str,
            numbers: Numbers,
            happened: Iterable[str] = (),
            marked: Iterable[Cell] = (),
            mark: Mark = "",
        ) -> Frame:
            marks = dict.fromkeys(marked, mark)
            return Frame(
                caption,
                {
                    (r + 1, c + 1): Tile(one, mark=marks.get((r, c), ""))
                    for (r, c), one in numbers.items()
                },
                (range(1, case.discs + 1), range(1, case.places + 1)),
                score=sum(numbers.values()),
                marks={"reach": N_("has turned"), "hit": N_("to be erased")},
                situations=sorted(set(happened)),
            )

        caption = _(
            "Each row is a disc, and its two ends are neighbours. Clockwise is to the right."
        )
        yield frame(caption, cells_of(case.numbers))
        for number, played in enumerate(Rules(case).rounds()):
            (every, direction, distance), numbers = case.turns[number], played.turned
            if direction == CLOCKWISE:
                caption = _(
                    "Round {number}: the multiples of {every} turn clockwise by {distance}."
                )
            else:
                caption = _(
                    "Round {number}: the multiples of {every} turn anticlockwise by {distance}."
                )
            caption = caption.format(number=number + 1, every=every, distance=distance)
            moved = (cell for cell in numbers if (cell[0] + 1) % every == 0)
            yield frame(caption, numbers, turn_events(case, number), moved, "reach")
            happened = events(case, played)
            if played.pairs:
                erased = numbers.keys() - played.after.keys()
                yield frame(_("Equal neighbours are erased."), numbers, happened, erased, "hit")
            elif numbers:
                caption = _(
                    "No neighbours are equal. The numbers move by 1 towards their mean, {mean}."
                )
                mean = f"{sum(numbers.values()) / len(numbers):.8g}"
                yield frame(caption.format(mean=mean), played.after, happened)
            else:
                yield frame(_("No number is left, so there is no mean to take."), numbers, happened)
        caption = _("The rounds are over. The numbers left add up to {total}.")
        yield frame(caption.format(total=sum(played.after.values())), played.after)
