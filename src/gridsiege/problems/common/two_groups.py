"""Two equal groups whose sums of synergies are as close as can be: `chef` and `start-link`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations, pairwise
from random import Random

from gridsiege.base.language import N_, _
from gridsiege.spec import Case, Frame, Mistake, Piece, Problem, Situation, Size, Tile
from gridsiege.spec.frames import Mark

Group = tuple[int, ...]


def sum_of(case: Case, group: Sequence[int]) -> int:
    return sum(case.synergy[one][other] for one in group for other in group)


def difference(case: Case, first: Sequence[int], second: Sequence[int]) -> int:
    return abs(sum_of(case, first) - sum_of(case, second))


def splits(case: Case) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
    """Every way to put half of the members into each group."""
    members = range(case.count)
    for first in combinations(members, case.count // 2):
        yield first, [one for one in members if one not in first]


def weights_of(case: Case) -> list[int]:
    """Each member's row and column, added up."""
    rows, columns = case.synergy, zip(*case.synergy, strict=True)
    return [sum(row) + sum(column) for row, column in zip(rows, columns, strict=True)]


def leads(case: Case) -> list[int]:
    """A's sum minus B's for each of the `splits` that has the first member in A.

    The weights of group A hold each pair within A twice, and each pair across the groups once. Take
    the whole table away, and A's sum minus B's is left. So a split costs one short sum.
    """
    first, *others = weights_of(case)
    wanted = sum(map(sum, case.synergy)) - first
    return [total - wanted for total in map(sum, combinations(others, case.count // 2 - 1))]


def least_difference(case: Case) -> int:
    """Swapping the groups changes nothing, so the first member may stay in A."""
    return min(map(abs, leads(case)))


@lru_cache(128)
def best_splits(case: Case) -> dict[Group, int]:
    """Group A of each, with its lead."""
    least, others = least_difference(case), combinations(range(1, case.count), case.count // 2 - 1)
    pairs = zip(others, leads(case), strict=True)
    return {(0, *more): lead for more, lead in pairs if abs(lead) == least}


def with_the_rest(case: Case, group: Group) -> tuple[Group, Group]:
    return group, tuple(one for one in range(case.count) if one not in group)


def mirrored(row_of: Callable[[int, int], int], case: Case) -> Case:
    """A symmetric table, made of the half above the diagonal for `min`, or below it for `max`."""
    everyone = range(case.count)
    rows = (
        tuple(case.synergy[row_of(i, j)][i + j - row_of(i, j)] for j in everyone) for i in everyone
    )
    return case.replace(synergy=tuple(rows))


def of_any_sizes(case: Case) -> int:
    """The least difference, if a group may have any number of members from 1 up."""
    first, *others = weights_of(case)
    found = [first - sum(map(sum, case.synergy))]
    for weight in others:
        found += [lead + weight for lead in found]
    return min(map(abs, found[:-1]))


def need(id: str, text: str, has: Callable[[Group], object]) -> Situation:
    """Of the group with the first member, in every best split."""
    return Situation(id, text, lambda case: all(map(has, best_splits(case))))


def above(bound: int, text: str) -> Situation:
    """For a bound that people take to be more than any answer."""
    return Situation(f"above-{bound}", text, lambda case: least_difference(case) > bound)


SITUATIONS = (
    Situation(
        "equal-tastes",
        N_("the two groups can have exactly the same sum"),
        lambda case: not least_difference(case),
    ),
    Situation(
        "uneven-is-closer",
        N_("groups of unequal sizes would have closer sums"),
        lambda case: of_any_sizes(case) < least_difference(case),
    ),
    need(
        "first-half",
        N_("the only best split is the first half against the second"),
        lambda group: group[-1] == len(group) - 1,
    ),
    need(
        "first-with-last",
        N_("numbers 1 and N must be in the same group"),
        lambda group: group[-1] == 2 * len(group) - 1,
    ),
    need(
        "first-two-together",
        N_("numbers 1 and 2 must be in the same group"),
        lambda group: 1 in group,
    ),
    need(
        "first-two-apart",
        N_("numbers 1 and 2 must be in different groups"),
        lambda group: 1 not in group,
    ),
    Situation(
        "first-dish-weaker",
        N_("every best split gives the group with number 1 the lower sum"),
        lambda case: max(best_splits(case).values()) < 0,
    ),
    Situation(
        "first-dish-stronger",
        N_("every best split gives the group with number 1 the higher sum"),
        lambda case: min(best_splits(case).values()) > 0,
    ),
    Situation(
        "not-symmetric",
        N_("S[i][j] differs from S[j][i] somewhere"),
        lambda case: case.synergy != tuple(zip(*case.synergy, strict=True)),
    ),
)


def from_one_half(row_of: Callable[[int, int], int], times: int, case: Case) -> int:
    return least_difference(mirrored(row_of, case)) * times // 2


def sums_over(pairs: Callable[[Group], Iterable[tuple[int, int]]], case: Case) -> list[int]:
    """The synergy of these pairs in each group of N/2. Read backwards, the list has each group's
    opposite in its place."""
    everyone, table = range(case.count), case.synergy
    both_ways = {
        (i, j): table[i][j] + table[j][i] for i, j in combinations(everyone, 2)
    }.__getitem__
    return [sum(map(both_ways, pairs(group))) for group in combinations(everyone, case.count // 2)]


def counting_only(pairs: Callable[[Group], Iterable[tuple[int, int]]], case: Case) -> int:
    sums = sums_over(pairs, case)
    return min(map(abs, map(int.__sub__, sums, reversed(sums))))


def of_consecutive_members(case: Case) -> int:
    half = case.count // 2
    groups = (tuple(range(start, start + half)) for start in range(half))
    return min(difference(case, *with_the_rest(case, group)) for group in groups)


MISTAKES = (
    Mistake(
        "one-way-synergy",
        N_("Only half of the table is read"),
        N_(
            "Of S[i][j] and S[j][i], only one is used. They may differ, so add both for every"
            " pair in a group."
        ),
        [partial(from_one_half, row_of, times) for row_of in (min, max) for times in (1, 2)],
        "4 / 0 1 1 1 / 1 0 1 1 / 1 1 0 2 / 2 2 1 0",
    ),
    Mistake(
        "counted-twice",
        N_("Every synergy counts twice"),
        N_(
            "The answer is twice the right one. Often S[i][j] + S[j][i] is added for both orders"
            " of a pair: let j start after i."
        ),
        lambda case: 2 * least_difference(case),
        "4 / 0 1 1 1 / 1 0 1 1 / 1 1 0 2 / 2 2 1 0",
    ),
    Mistake(
        "some-pairs-only",
        N_("Some pairs in a group are left out"),
        N_(
            "Only members that stand next to each other in a group add to its sum. Every pair in"
            " it counts, which takes two nested loops."
        ),
        [
            partial(counting_only, pairs)
            for pairs in (
                pairwise,
                lambda group: [(group[0], group[1])],
                lambda group: zip(group[::2], group[1::2], strict=False),
            )
        ],
        "6 / 0 1 1 1 1 1 / 1 0 1 1 1 1 / 1 1 0 1 1 1 / 1 1 1 0 1 1 / 1 1 2 1 0 2 / 1 1 2 1 1 0",
    ),
    Mistake(
        "unequal-dishes",
        N_("The groups may differ in size"),
        N_("Splits with more members in one group are counted too. Each group has exactly N/2."),
        of_any_sizes,
        "4 / 0 1 1 1 / 8 0 1 1 / 8 1 0 1 / 8 1 1 0",
    ),
    Mistake(
        "signed-difference",
        N_("The difference keeps its sign"),
        N_(
            "The least of one sum minus the other is taken, negative values included. Take the"
            " absolute value before comparing."
        ),
        [
            lambda case: -max(map(abs, leads(case))),
            lambda case: min(leads(case)),
            lambda case: -max(leads(case)),
        ],
        ["4 / 0 1 1 1 / 1 0 1 1 / 1 1 0 1 / 1 2 1 0", "4 / 0 1 1 1 / 1 0 1 1 / 1 1 0 1 / 2 1 1 0"],
    ),
    Mistake(
        "consecutive-only",
        N_("Only consecutive numbers make a group"),
        N_(
            "Only splits in which one group has consecutive numbers are tried. Any N/2 members"
            " can make a group, so try every combination."
        ),
        of_consecutive_members,
        "4 / 0 1 1 1 / 2 0 1 1 / 1 2 0 1 / 1 1 1 0",
    ),
)


def one_strong_member(count: int, most: int) -> str:
    """A case in which the first member goes as well as can be with every other."""
    rows = (f" / {most}" + " 1" * row + " 0" + " 1" * (count - 2 - row) for row in range(count - 1))
    return f"{count} / 0" + f" {most}" * (count - 1) + "".join(rows)


RULES = (
    N_(
        "A group's sum adds up S[i][j] over all its members i and j. Both S[i][j] and S[j][i]"
        " count, and they may differ."
    ),
    N_("The answer is the least difference between the two groups' sums."),
)


class TwoGroups(Problem):
    """What the twins share. Each has `count` members, and their table of `synergy`."""

    scales: Sequence[int]
    """The largest synergy of a shaped case is one of these."""
    legend = (N_("Row i, column j holds the synergy S[i][j]."),)
    example = "4 / 0 7 2 9 / 1 0 6 3 / 8 5 0 2 / 4 4 1 0"
    traps = {
        "one-way-only": "4 / 0 1 1 1 / 9 0 1 1 / 9 1 0 1 / 9 1 1 0",
        "the-first-split": "4 / 0 1 9 9 / 1 0 1 1 / 9 1 0 1 / 9 1 1 0",
        "the-last-split": "4 / 0 9 9 1 / 9 0 1 1 / 9 1 0 1 / 1 1 1 0",
    }
    score_label = N_("Difference")

    def solve(self, case: Case) -> int:
        return min(difference(case, *groups) for groups in splits(case))

    def answer_quickly(self, case: Case) -> int:
        return least_difference(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Among many alike, some split nearly always ties. A few strong members prevent it."""
        if rng.random() < 0.4:
            return case
        most, everyone = rng.choice(self.scales), range(case.count)
        limits = [max(2, int(most * rng.random() ** 4)) for _one in everyone]
        limits[rng.choice(everyone)] = most
        table = [
            [rng.randint(1, max(limits[i], limits[j])) * (i != j) for j in everyone]
            for i in everyone
        ]
        case = case.replace(synergy=table)
        return mirrored(min, case) if rng.random() < 0.3 else case

    def steps(self, case: Case) -> Iterator[Frame]:
        grounds = Piece(_("group A"), ":", colour="yellow"), Piece(_("group B"), "~", colour="blue")
        numbered = range(1, case.count + 1)
        size = numbered, numbered
        tiles = {
            (i, j): Tile(value)
            for i, row in enumerate(case.synergy, 1)
            for j, value in enumerate(row, 1)
            if i != j
        }
        caption = _("Row i, column j holds S[i][j]. Each group gets {half} of the {count} numbers.")
        yield Frame(caption.format(half=case.count // 2, count=case.count), tiles, size)
        lines, text = list[str](), _("{group}: numbers {numbers}, sum {sum}")
        groups = with_the_rest(case, min(best_splits(case)))
        for ground, group in zip(grounds, groups, strict=True):
            for place, member in enumerate(group):
                pairs = [(one + 1, member + 1) for one in group[:place]]
                cells = [*pairs, *((j, i) for i, j in pairs)]
                tiles = tiles | {cell: tiles[cell]._replace(ground=ground) for cell in cells}
                joined = group[: place + 1]
                total, numbers = sum_of(case, joined), " ".join(str(one + 1) for one in joined)
                line = text.format(group=ground.name, numbers=numbers, sum=total)
                caption = (
                    _("Number {member} joins {group}. Its pairs, both ways round, add {more}.")
                    if place
                    else _("Start {group} with number {member}. Alone, it has no pair to add.")
                ).format(
                    member=member + 1, group=ground.name, more=total - sum_of(case, group[:place])
                )
                added = {cell: tiles[cell]._replace(mark="chosen") for cell in cells}
                marks: dict[Mark, str] = {"chosen": _("just added")}
                yield Frame(caption, tiles | added, size, lines=[*lines, line], marks=marks)
            lines.append(line)
        gap = difference(case, *groups)
        caption = _("These two sums differ by {gap}, and no split comes closer.").format(gap=gap)
        shown = [one.id for one in self.situations if one.holds(case)]
        yield Frame(caption, tiles, size, lines=lines, score=gap, situations=shown)
