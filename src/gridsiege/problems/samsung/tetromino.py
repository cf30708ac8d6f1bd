"""BOJ 14500: lay four joined squares on a board of numbers, for the largest sum under them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from random import Random

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import STEPS, Cell, cells_of, moved
from gridsiege.problems.common.mazes import grid_of, written
from gridsiege.spec import (
    BOJ,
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

LONGEST_SIDE, MOST = 500, 1000
MOST_RANDOM_CELLS = 4000
"""The corners of the limits fill the whole board. More such cases would only cost time."""
MOST_SHOWN = 10
"""The replay shows this many rows and columns around a piece."""

PIECE = Piece(N_("tetromino"), "#", colour="green")

KINDS = {
    "I": ("####", "#/#/#/#"),
    "O": ("##/##",),
    "L": ("#./#./##", "###/#..", "##/.#/.#", "..#/###"),
    "J": (".#/.#/##", "#../###", "##/#./#.", "###/..#"),
    "S": (".##/##.", "#./##/.#"),
    "Z": ("##./.##", ".#/##/#."),
    "T": ("###/.#.", ".#/##/.#", ".#./###", "#./##/#."),
}
"""The turns of each piece, with a slash between rows. J mirrors L, and Z mirrors S."""

Board = Sequence[Sequence[int]]
Shape = Sequence[Cell]
"""Its cells, counted from the corner of the rectangle around it."""

SHAPES: dict[str, Shape] = {
    picture: [cell for cell, sign in cells_of(picture.split("/")).items() if sign == "#"]
    for pictures in KINDS.values()
    for picture in pictures
}


def extent(shape: Shape) -> tuple[int, int]:
    return 1 + max(row for row, _column in shape), 1 + max(column for _row, column in shape)


def sums_under(shape: Shape, board: Board) -> Iterator[list[int]]:
    """The sum for each place of the shape's corner, a row of places at a time."""
    for top in range(len(board) - extent(shape)[0] + 1):
        shifted = (board[top + row][column:] for row, column in shape)
        yield [a + b + c + d for a, b, c, d in zip(*shifted, strict=False)]


def largest_sum(board: Board, shapes: Iterable[Shape] = SHAPES.values()) -> int:
    return max(max(sums, default=0) for shape in shapes for sums in sums_under(shape, board))


@lru_cache(128)
def best_of_each(case: Case) -> dict[str, int]:
    return {picture: largest_sum(case.board, [shape]) for picture, shape in SHAPES.items()}


def best_without(missing: Collection[str], case: Case) -> int:
    return max(best for picture, best in best_of_each(case).items() if picture not in missing)


def answer(case: Case) -> int:
    return max(best_of_each(case).values())


def best_shapes(case: Case) -> list[Shape]:
    return [SHAPES[picture] for picture, best in best_of_each(case).items() if best == answer(case)]


def needs_one_of(pictures: Collection[str], case: Case) -> bool:
    return best_without(pictures, case) < answer(case)


ALL, BUT_FIRST, BUT_LAST = slice(None), slice(1, None), slice(-1)


def part_of(case: Case, rows: slice, columns: slice) -> Board:
    return [row[columns] for row in case.board[rows]]


def best_within(rows: slice, columns: slice, case: Case) -> int:
    return largest_sum(part_of(case, rows, columns))


def needs_more_than(rows: slice, columns: slice, case: Case) -> bool:
    inside = part_of(case, rows, columns)
    return not any(
        answer(case) in sums for shape in best_shapes(case) for sums in sums_under(shape, inside)
    )


def with_inner_t_only(case: Case) -> int:
    """A T counts only where its middle cell has all four neighbours."""
    flat_side_inwards = (BUT_FIRST, ALL), (ALL, BUT_LAST), (BUT_LAST, ALL), (ALL, BUT_FIRST)
    parts = zip(KINDS["T"], flat_side_inwards, strict=True)
    sums = (largest_sum(part_of(case, *part), [SHAPES[picture]]) for picture, part in parts)
    return max(best_without(KINDS["T"], case), *sums)


def avoids_the_largest_number(case: Case) -> bool:
    """Each largest number gets a bonus that is too small to change which sums are best."""
    largest, scale = max(map(max, case.board)), 5
    favoured = [[scale * number + (number == largest) for number in row] for row in case.board]
    return largest_sum(favoured, best_shapes(case)) == scale * answer(case)


def wrapping_pays(case: Case) -> bool:
    rows = [(*row, *row[:3]) for row in case.board]
    return largest_sum(rows + rows[:3]) > answer(case)


SHAPE_TEXTS = {
    "####": N_("only the I shape with the rows #### gives the largest sum"),
    "#/#/#/#": N_("only the I shape with the rows #/#/#/# gives the largest sum"),
    "##/##": N_("only the O shape with the rows ##/## gives the largest sum"),
    "#./#./##": N_("only the L shape with the rows #./#./## gives the largest sum"),
    "###/#..": N_("only the L shape with the rows ###/#.. gives the largest sum"),
    "##/.#/.#": N_("only the L shape with the rows ##/.#/.# gives the largest sum"),
    "..#/###": N_("only the L shape with the rows ..#/### gives the largest sum"),
    ".#/.#/##": N_("only the J shape with the rows .#/.#/## gives the largest sum"),
    "#../###": N_("only the J shape with the rows #../### gives the largest sum"),
    "##/#./#.": N_("only the J shape with the rows ##/#./#. gives the largest sum"),
    "###/..#": N_("only the J shape with the rows ###/..# gives the largest sum"),
    ".##/##.": N_("only the S shape with the rows .##/##. gives the largest sum"),
    "#./##/.#": N_("only the S shape with the rows #./##/.# gives the largest sum"),
    "##./.##": N_("only the Z shape with the rows ##./.## gives the largest sum"),
    ".#/##/#.": N_("only the Z shape with the rows .#/##/#. gives the largest sum"),
    "###/.#.": N_("only the T shape with the rows ###/.#. gives the largest sum"),
    ".#/##/.#": N_("only the T shape with the rows .#/##/.# gives the largest sum"),
    ".#./###": N_("only the T shape with the rows .#./### gives the largest sum"),
    "#./##/#.": N_("only the T shape with the rows #./##/#. gives the largest sum"),
}
SITUATIONS = (
    *(
        Situation(
            f"only-{kind.lower()}-{turn}", SHAPE_TEXTS[picture], partial(needs_one_of, [picture])
        )
        for kind, pictures in KINDS.items()
        for turn, picture in enumerate(pictures, 1)
    ),
    Situation(
        "t-along-an-edge",
        N_("only a T with its long side on an edge of the board gives the largest sum"),
        lambda case: with_inner_t_only(case) < answer(case),
    ),
    *(
        Situation(
            f"only-{'-or-'.join(kinds.lower())}",
            text,
            partial(needs_one_of, [one for kind in kinds for one in KINDS[kind]]),
        )
        for kinds, text in {
            "T": N_("only a T shape gives the largest sum"),
            "I": N_("only a straight shape gives the largest sum"),
            "SZ": N_("only an S or Z shape gives the largest sum"),
            "LJ": N_("only an L or J shape gives the largest sum"),
        }.items()
    ),
    *(
        Situation(id, text, partial(needs_more_than, rows, columns))
        for id, text, rows, columns in (
            ("last-row", N_("every best tetromino touches the last row"), BUT_LAST, ALL),
            ("last-column", N_("every best tetromino touches the last column"), ALL, BUT_LAST),
            ("first-row", N_("every best tetromino touches the first row"), BUT_FIRST, ALL),
            ("first-column", N_("every best tetromino touches the first column"), ALL, BUT_FIRST),
            (
                "last-row-or-column",
                N_("every best tetromino touches the last row or the last column"),
                BUT_LAST,
                BUT_LAST,
            ),
            (
                "first-row-or-column",
                N_("every best tetromino touches the first row or the first column"),
                BUT_FIRST,
                BUT_FIRST,
            ),
        )
    ),
    Situation(
        "avoids-the-largest",
        N_("no best tetromino covers the largest number"),
        avoids_the_largest_number,
    ),
    Situation(
        "wrapping-pays",
        N_("a piece that went off one edge and came back at the opposite one would cover more"),
        wrapping_pays,
    ),
)


def normalised(cells: Shape) -> Shape:
    top, left = min(row for row, _column in cells), min(column for _row, column in cells)
    return [(row - top, column - left) for row, column in cells]


def revisiting(only_the_start: bool, case: Case) -> int:
    """A walk goes to a neighbour, back to its start, and on to another neighbour or the same."""
    walks = [
        normalised([(0, 0), first, (0, 0), second])
        for first in STEPS
        for second in STEPS
        if first < second or (first == second and not only_the_start)
    ]
    return max(answer(case), largest_sum(case.board, walks))


def planted(picture: str, corner: Cell = (0, 0), side: int = 4) -> str:
    """A case of ones, with this shape in twos."""
    twos = {moved(corner, cell): 2 for cell in SHAPES[picture]}
    return written([side, side], *grid_of(side, side, twos, 1))


BENT_AT_FIRST_CELL = "###/#..", "##/#./#.", ".##/##."
"""No walk that starts on the first cell in reading order covers these."""


def each_without(*missing: Collection[str]) -> list[Callable[[Case], int]]:
    return [partial(best_without, pictures) for pictures in missing]


MISTAKES = (
    Mistake(
        "no-t-shape",
        N_("The T shape is never tried"),
        N_(
            "All shapes are found but the four turns of the T. A search that walks from cell to"
            " cell cannot branch, so try the T apart from it."
        ),
        each_without(KINDS["T"]),
        planted("###/.#."),
    ),
    Mistake(
        "one-shape-missing",
        N_("One of the 19 shapes is missing"),
        N_(
            "Turning and mirroring the five pieces gives 19 shapes, and one of them is never"
            " tried. In a table of shapes, look for one that is left out or written twice."
        ),
        each_without(*([picture] for picture in SHAPES)),
        list(map(planted, SHAPES)),
    ),
    Mistake(
        "no-mirror-images",
        N_("Mirror images are left out"),
        N_(
            "The L or the S piece is tried in all its turns, but not mirrored. Pieces may be"
            " flipped too, which gives 8 shapes of the L and 4 of the S."
        ),
        each_without(
            *(KINDS[one] for one in "LJSZ"),
            *(KINDS[one] + KINDS[other] for one in "LJ" for other in "SZ"),
        ),
        [planted(KINDS[kind][0]) for kind in "LJSZ"],
    ),
    Mistake(
        "start-stays-visited",
        N_("Shapes that do not begin with one of their ends are missed"),
        N_(
            "A shape is found only by a walk from its first cell in reading order. Often the cell"
            " where a search began stays marked as visited, so clear that mark afterwards too."
        ),
        each_without(BENT_AT_FIRST_CELL, [*BENT_AT_FIRST_CELL, *KINDS["T"]]),
        planted("###/#.."),
    ),
    Mistake(
        "edge-skipped",
        N_("A row or column at the edge is never covered"),
        N_(
            "Pieces that touch some edge of the board are left out. A piece may lie right against"
            " any edge. Check the ends of the loops, and the test for being on the board."
        ),
        [
            partial(best_within, rows, columns)
            for cut in (BUT_LAST, BUT_FIRST)
            for rows, columns in ((cut, cut), (cut, ALL), (ALL, cut))
        ],
        [planted("##/##"), planted("##/##", (2, 2))],
    ),
    Mistake(
        "t-needs-four-neighbours",
        N_("A T along an edge is missed"),
        N_(
            "A T counts only where its middle cell has four neighbours. On an edge it has three,"
            " and those make a T too. Often a cross is summed, and its smallest arm is dropped."
        ),
        with_inner_t_only,
        planted("###/.#."),
    ),
    Mistake(
        "cell-counted-twice",
        N_("A cell is counted twice"),
        N_(
            "The sum may hold one cell twice, as when a search steps back to where it began. The"
            " four cells must differ, so mark each as visited, the first one too."
        ),
        [partial(revisiting, True), partial(revisiting, False)],
        "4 4 / 2 1 1 1" + " / 1 1 1 1" * 3,
    ),
)


def best_cells(case: Case, picture: str) -> list[Cell]:
    """The first place where this shape covers the most that it can."""
    shape, best = SHAPES[picture], best_of_each(case)[picture]
    rows = enumerate(sums_under(shape, case.board))
    corner = next((top, sums.index(best)) for top, sums in rows if best in sums)
    return [moved(corner, cell) for cell in shape]


def around(place: int, length: int) -> range:
    start = max(0, min(place - MOST_SHOWN // 2 + 1, length - MOST_SHOWN))
    return range(start, min(length, start + MOST_SHOWN))


class Tetromino(Problem):
    name, title = "tetromino", N_("Tetromino")
    other_titles = ("테트리미노",)
    judge = BOJ(14500, seconds=2)
    rules = (
        N_("A board of N rows and M columns has a number in each cell."),
        N_(
            "Lay one tetromino on it: four cells that are joined by their sides. Turned and"
            " mirrored, the five pieces have 19 shapes."
        ),
        N_("The answer is the largest sum of the four numbers under it."),
    )
    format = (
        Line(rows=Int(4, LONGEST_SIDE, "N"), columns=Int(4, LONGEST_SIDE, "M")),
        Grid("board", "rows", "columns", Int(1, MOST)),
    )
    score_label = N_("Sum")
    example = "4 5 / 3 1 4 1 2 / 2 7 9 8 1 / 1 2 6 1 3 / 5 1 2 4 1"
    traps = {
        "t-on-the-last-row": planted(".#./###", (2, 1)),
        "t-on-the-last-column": planted(".#/##/.#", (1, 2)),
        "line-on-the-last-row": planted("####", (3, 0)),
        "line-on-the-last-column": planted("#/#/#/#", (0, 3)),
        "largest-number-alone": "4 5 / 9 1 1 1 1 / 1 1 1 1 1 / 1 1 1 5 5 / 1 1 1 5 5",
        "joined-only-at-corners": "4 4 / 9 1 1 1 / 1 9 1 1 / 1 1 9 1 / 1 1 1 9",
    }
    situations, mistakes = SITUATIONS, MISTAKES

    def solve(self, case: Case) -> int:
        return answer(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Mostly, one shape stands out from low noise, and often it lies against an edge."""
        rows, columns = case.rows, case.columns
        if rows * columns > MOST_RANDOM_CELLS:
            long_side = rng.choice((max(rows, columns), LONGEST_SIDE))
            rows, columns = rng.sample((long_side, MOST_RANDOM_CELLS // long_side), 2)
        elif rng.random() < 0.1:
            return case
        noise = rng.choice((1, 3, 9, MOST // 4))
        board = [rng.choices(range(1, noise + 1), k=columns) for _row in range(rows)]
        if noise > 1 and rng.random() < 0.15:
            return case.replace(board=board)
        if rng.random() < 0.3:  # a decoy, for programs that start from the largest number
            board[rng.randrange(rows)][rng.randrange(columns)] = 4 * noise
        shape = rng.choice(list(SHAPES.values()))
        room = zip((rows, columns), extent(shape), strict=True)
        top, left = (
            rng.choice((0, side - span, rng.randint(0, side - span))) for side, span in room
        )
        for row, column in shape:
            board[top + row][left + column] = rng.randint(2 * noise, 3 * noise)
        return case.replace(board=board)

    def steps(self, case: Case) -> Iterator[Frame]:
        best = best_of_each(case)

        def frame(caption: str, picture: str, situations: Sequence[str] = ()) -> Frame:
            cells = best_cells(case, picture)
            rows, columns = around(cells[0][0], case.rows), around(cells[0][1], case.columns)
            tiles = {
                (row, column): Tile(
                    case.board[row][column], ground=PIECE if (row, column) in cells else None
                )
                for row in rows
                for column in columns
            }
            terms = " + ".join(str(case.board[row][column]) for row, column in cells)
            return Frame(
                caption,
                tiles,
                (rows, columns),
                lines=[f"{terms} = {best[picture]}"],
                score=best[picture],
                situations=situations,
            )

        for kind, pictures in KINDS.items():
            picture = max(pictures, key=best.__getitem__)
            caption = _("In all its turns, the {kind} shape covers {sum} at most.")
            yield frame(caption.format(kind=kind, sum=best[picture]), picture)
        caption = _("No shape covers more than this one: {sum}.").format(sum=answer(case))
        yield frame(
            caption,
            max(best, key=best.__getitem__),
            [one.id for one in SITUATIONS if one.holds(case)],
        )
