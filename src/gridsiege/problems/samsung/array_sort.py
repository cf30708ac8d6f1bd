"""BOJ 17140: the rows or columns of an array are rewritten as counts, until a cell has a value."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice, pairwise, zip_longest
from operator import ge
from random import Random

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import cells_of
from gridsiege.spec import BOJ, Case, Frame, Grid, Int, Line, Mistake, Problem, Size, Tile
from gridsiege.spec.situation import events_in

LAST_SECOND, LONGEST, MOST_VALUE = 100, 100, 100
NEVER = -1

Numbers = tuple[int, ...]
Array = tuple[Numbers, ...]
Step = Callable[[Array], Array]


@lru_cache(1 << 14)
def counted(numbers: Numbers) -> Numbers:
    """Each number followed by its count, by rising count and then by rising number."""
    pairs = sorted([(numbers.count(number), number) for number in set(numbers)])
    return tuple([one for count, number in pairs for one in (number, count)][:LONGEST])


def rewritten(line: Numbers) -> Numbers:
    # Sorting first lets lines with the same numbers share the work.
    return counted(tuple(sorted(filter(None, line))))


def operated(
    array: Array,
    rewrite: Callable[[Numbers], Numbers] = rewritten,
    by_rows: Callable[[int, int], bool] = ge,
) -> Array:
    """The array a second later. Turning the new lines across each other also fills them with 0."""
    if by_rows(len(array), len(array[0])):
        return tuple(zip(*zip_longest(*map(rewrite, array), fillvalue=0), strict=True))
    return tuple(zip_longest(*map(rewrite, zip(*array, strict=True)), fillvalue=0))


def remembering(step: Step) -> Step:
    """Runs often join one another, or end in a cycle."""
    return lru_cache(1 << 12)(step)


next_array = remembering(operated)


def arrays(array: Array, step: Step = next_array) -> Iterator[Array]:
    """At second 0, 1 and so on, without end."""
    while True:
        yield array
        array = step(array)


def watched(case: Case, array: Array) -> int | None:
    """What the cell holds, or None while it is outside the array."""
    if case.row <= len(array) and case.column <= len(array[0]):
        return int(array[case.row - 1][case.column - 1])
    return None


def first_second(
    case: Case, step: Step = next_array, first: int = 0, last: int = LAST_SECOND
) -> int:
    for second, array in enumerate(islice(arrays(case.array, step), first, last + 1), first):
        if watched(case, array) == case.wanted:
            return second
    return NEVER


answer = lru_cache(128)(first_second)


def run_of(case: Case) -> list[Array]:
    """The arrays up to the answer, or up to the last second."""
    return list(islice(arrays(case.array), 1 + (LAST_SECOND if answer(case) < 0 else answer(case))))


@lru_cache(1 << 12)
def operation_events(before: Array) -> frozenset[str]:
    """The situations that happen in the second that begins with this array."""
    is_by_rows = len(before) >= len(before[0])
    lines, name = (before, "row") if is_by_rows else (tuple(zip(*before, strict=True)), "column")
    found = set() if is_by_rows else {"columns-sorted"}
    lengths = [len(rewritten(line)) for line in lines]
    for line, length in zip(lines, lengths, strict=True):
        if any(line[length:]):
            found |= {"gets-shorter", f"{name}-gets-shorter"}
        if 0 in line and any(line[line.index(0) :]):
            found.add("zero-in-between")
        if 0 in line:
            found.add("zeros-ignored")
        if MOST_VALUE in line:
            found.add("value-100")
        if max(line) >= 10:
            found.add("two-digits")
    if max(lengths) < len(lines[0]):
        found.add("array-shrinks")
    if lengths[-1] < max(lengths):
        found.add("last-is-not-longest")
    if len(before) == len(before[0]) != 3:
        found.add("square-again")
    return frozenset(found)


def look_events(case: Case, array: Array) -> Iterator[str]:
    yield from ["row-outside", "cell-outside"] * (case.row > len(array))
    yield from ["column-outside", "cell-outside"] * (case.column > len(array[0]))
    if watched(case, array) == case.wanted and (
        case.row == len(array) or case.column == len(array[0])
    ):
        yield "found-at-the-end"


def answer_events(case: Case) -> list[str]:
    return {0: ["at-once"], LAST_SECOND: ["last-second"], NEVER: ["never"]}.get(answer(case), [])


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    run = run_of(case)
    found = set(answer_events(case)).union(*map(operation_events, run[:-1]))
    found.update(id for array in run for id in look_events(case, array))
    if any(watched(case, a) is not None and watched(case, b) is None for a, b in pairwise(run)):
        found.add("cell-drops-out")
    return found


event = events_in(all_events)

SITUATIONS = (
    event("last-second", N_("the cell first holds k at second 100")),
    event("at-once", N_("the cell holds k from the start")),
    event("never", N_("the cell does not hold k within 100 seconds")),
    event("value-100", N_("a row or column with the number 100 in it is sorted")),
    event("two-digits", N_("a row or column with a number of 10 or more is sorted")),
    event("cell-drops-out", N_("the array shrinks, and leaves the cell (r, c) outside")),
    event("row-outside", N_("the array has fewer than r rows at some second")),
    event("column-outside", N_("the array has fewer than c columns at some second")),
    event("cell-outside", N_("the cell (r, c) is outside the array at some second")),
    event("array-shrinks", N_("an operation makes the array smaller")),
    event("row-gets-shorter", N_("a sorted row ends before its last number did")),
    event("column-gets-shorter", N_("a sorted column ends before its last number did")),
    event("gets-shorter", N_("a sorted row or column ends before its last number did")),
    event("square-again", N_("an operation begins on a square array other than 3 by 3")),
    event("zero-in-between", N_("a row or column that is sorted has a number after a 0")),
    event("zeros-ignored", N_("a row or column that is sorted has a 0")),
    event("last-is-not-longest", N_("the last row or column does not come out the longest")),
    event("columns-sorted", N_("the array is wider than tall, so its columns are sorted")),
    event("found-at-the-end", N_("k turns up in the last row or the last column of the array")),
)


def by_rewriting(rewrite: Callable[[Numbers], Numbers]) -> Callable[[Case], int]:
    return partial(first_second, step=remembering(partial(operated, rewrite=rewrite)))


def over_the_old(line: Numbers) -> Numbers:
    return (new := rewritten(line)) + line[len(new) :]


def up_to_a_zero(line: Numbers) -> Numbers:
    return rewritten(line[: (*line, 0).index(0)]) or (0,)


MISTAKES = (
    Mistake(
        "stops-before-100",
        N_("Second 100 is not looked at"),
        N_(
            "A cell that first holds k at second 100 gets -1, where the answer is 100. Look at the"
            " cell once more after the 100th operation."
        ),
        partial(first_second, last=LAST_SECOND - 1),
        "2 1 4 / 5 4 4 / 1 6 2 / 2 1 6",
    ),
    Mistake(
        "goes-past-100",
        N_("Second 101 still counts"),
        N_("The answer is -1 once second 100 has passed. Check where the loop ends."),
        partial(first_second, last=LAST_SECOND + 1),
        "2 6 4 / 4 6 2 / 4 6 4 / 3 2 4",
    ),
    Mistake(
        "skips-second-0",
        N_("The array is not looked at before the first operation"),
        N_("If the cell holds k from the start, the answer is 0. Look first, and then operate."),
        partial(first_second, first=1),
        "1 1 1 / 1 1 1 / 1 1 1 / 1 1 1",
    ),
    Mistake(
        "old-values-stay",
        N_("Old values stay behind a shorter line"),
        N_(
            "Where a sorted row or column is shorter than it was, its old end is still there. Fill"
            " the rest with 0, or write into a new array."
        ),
        by_rewriting(over_the_old),
        "1 1 2 / 1 1 1 / 1 1 1 / 1 1 1",
    ),
    Mistake(
        "stops-at-a-zero",
        N_("Counting stops at the first 0"),
        N_(
            "Numbers can follow a 0 in a row or column, and they count too. Skip a 0 with continue,"
            " not with break."
        ),
        by_rewriting(up_to_a_zero),
        "1 2 2 / 1 1 1 / 1 1 1 / 1 2 1",
    ),
)


def new_at(run: list[Array]) -> list[tuple[int, int, int]]:
    """Each r, c and k that the last of these arrays is the first to have."""
    new = [(r, c, value) for (r, c), value in cells_of(run[-1]).items() if value]
    for old in reversed(run[:-1]):
        new = [(r, c, k) for r, c, k in new if r >= len(old) or old[r][c : c + 1] != (k,)]
    return [(r + 1, c + 1, value) for r, c, value in new]


class ArraySort(Problem):
    name, title = "array-sort", N_("A Two-Dimensional Array and Operations")
    other_titles = ("2차원 배열과 연산",)
    judge = BOJ(17140, seconds=0.5, extra_time=False)
    rules = (
        N_(
            "An array starts with 3 rows and 3 columns. Each second, all its rows are sorted if it"
            " has at least as many rows as columns, and else all its columns."
        ),
        N_(
            "To sort a line, count how often each number but 0 is in it. The new line has each"
            " number followed by its count, by rising count, and by rising number where counts tie."
        ),
        N_("Lines are cut after 100 values, and filled with 0 to the length of the longest."),
        N_(
            "The answer is the first second, from 0 to 100, at which row r and column c hold k. If"
            " there is none, it is -1."
        ),
    )
    format = (
        Line(row=Int(1, LONGEST, "r"), column=Int(1, LONGEST, "c"), wanted=Int(1, MOST_VALUE, "k")),
        Grid("array", 3, 3, Int(1, MOST_VALUE)),
    )
    legend = (N_("Rows and columns count from 1. The cell may lie outside the array."),)
    example = "4 2 2 / 2 2 5 / 1 4 1 / 3 1 2"
    traps = {
        "at-once": "3 3 100 / 1 2 3 / 4 5 6 / 7 8 100",
        "far-outside": "100 100 1 / 1 2 3 / 4 5 6 / 7 8 9",
        "value-100": "1 3 100 / 100 1 100 / 1 1 1 / 1 1 1",
        "second-99": "2 3 4 / 5 4 4 / 1 6 2 / 2 1 6",
        "second-100": "2 1 4 / 5 4 4 / 1 6 2 / 2 1 6",
        "second-100-in-row-4": "4 1 4 / 6 1 3 / 4 5 6 / 4 3 1",
        "second-100-in-column-4": "4 4 3 / 4 5 3 / 4 2 1 / 2 6 4",
        "second-101": "2 6 4 / 4 6 2 / 4 6 4 / 3 2 4",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Seconds")

    def solve(self, case: Case) -> int:
        return answer(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """A random cell and value never turn up, so take ones that first do at a chosen second."""
        values = range(1, rng.choice((2, 3, 4, 6, 9)) + 1)
        if rng.random() < 0.15 * size:
            values = range(rng.choice((1, MOST_VALUE - 4)), MOST_VALUE + 1)
        array = tuple(tuple(rng.choices(values, k=3)) for _row in range(3))
        if rng.random() < 0.04 * size:
            return case.replace(array=array)
        last = rng.choice((1, 1, 2, 3, 4, 6, 9) if size <= Size.SMALL else (12, 20, 40, 70))
        if rng.random() < 0.025 * size:
            last = rng.choice((0, 0, LAST_SECOND, LAST_SECOND + 1))
        run = list(islice(arrays(array), last + 1))
        run = list(dict.fromkeys(run))  # a cycle brings nothing new
        while not (new := new_at(run)):
            run.pop()
        row, column, wanted = rng.choice(new)
        return case.replace(row=row, column=column, wanted=wanted, array=array)

    def smaller_cases(self, case: Case) -> Iterator[Case]:
        """What the first seconds show, as one blind step in r, c or k mostly leads to -1."""
        for count in range(1, 6):
            for row, column, wanted in new_at(list(islice(arrays(case.array), count))):
                yield case.replace(row=row, column=column, wanted=wanted)

    def steps(self, case: Case) -> Iterator[Frame]:
        def frame(caption: str, second: int, array: Array, happened: Iterable[str]) -> Frame:
            tiles = {(r + 1, c + 1): Tile(value) for (r, c), value in cells_of(array).items()}
            if (value := watched(case, array)) is not None:
                tiles[case.row, case.column] = Tile(value, mark="chosen")
            return Frame(
                caption,
                tiles,
                (range(1, len(array) + 1), range(1, len(array[0]) + 1)),
                score=second,
                marks={"chosen": N_("the cell (r, c)")},
                situations=sorted({*happened, *look_events(case, array)}),
            )

        run = run_of(case)
        caption = _("Row {row}, column {column} must come to hold {wanted}.")
        yield frame(caption.format(**vars(case)), 0, case.array, ())
        for second, (before, after) in enumerate(pairwise(run), 1):
            if len(before) >= len(before[0]):
                caption = _("Second {second}: it was {rows} by {columns}, so the rows are sorted.")
            else:
                caption = _(
                    "Second {second}: it was {rows} by {columns}, so the columns are sorted."
                )
            caption = caption.format(second=second, rows=len(before), columns=len(before[0]))
            yield frame(caption, second, after, operation_events(before))
        if answer(case) == NEVER:
            caption = _("100 seconds have passed, so the answer is -1.")
        else:
            caption = _("The cell holds k. Seconds: {count}.").format(count=answer(case))
        yield frame(caption, answer(case), run[-1], answer_events(case))
