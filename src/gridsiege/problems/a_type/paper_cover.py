"""BOJ 17136: cover the marked cells of a board exactly, with the fewest square papers."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import product, takewhile
from random import Random
from string import ascii_uppercase
from typing import Any

from gridsiege.base.language import N_, _
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Grid,
    Int,
    Mistake,
    Piece,
    Problem,
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.frames import Colour

BOARD, COPIES = 10, 5
SIDES = 5, 4, 3, 2, 1
COLOURS: dict[int, Colour] = {5: "purple", 4: "red", 3: "yellow", 2: "green", 1: "blue"}
MARKED = Piece(N_("cell to cover"), "#", colour="grey")

Cells = int
"""A set of cells, as bits. Each row has a spare bit, so that no square runs on into the next."""
ROW = BOARD + 1
Paper = tuple[int, int, int]
"""The row and column of its top left corner, and its side."""
Stock = dict[int, int]
"""How many papers of each side are left."""


def cells_of(row: int, column: int, side: int) -> list[tuple[int, int]]:
    return list(product(range(row, row + side), range(column, column + side)))


SQUARES = {side: sum(1 << r * ROW + c for r, c in cells_of(0, 0, side)) for side in SIDES}


def papers_needed(bare: Cells, stock: Stock) -> float:
    """No cover of these cells takes fewer papers than this, and infinity means that there is none.

    Suppose that papers could be cut into cells, each counting as 1/side² of a paper, and keep one
    rule: a cell takes no side larger than the largest bare square that it lies in. Every real
    cover keeps that rule, so it costs no less than the best cut-up one. In that one each cell
    takes the largest side that it may and that is left: a later cell that wanted the same scrap
    may take any smaller one too, so swapping the two would gain nothing.
    """
    corners, within = bare, [bare]  # the cells that lie in a bare square of side 1, 2, ...
    for side in range(2, SIDES[0] + 1):
        corners &= corners >> 1
        corners &= corners >> ROW
        spread = corners
        for _step in range(side - 1):
            spread |= spread << 1
            spread |= spread << ROW
        within.append(spread)
    room, needed = {}, 0.0
    for side, cells, larger in zip(SIDES[::-1], within, [*within[1:], 0], strict=True):
        room[side], count = stock[side] * side**2, (cells ^ larger).bit_count()
        while count:
            if not side:
                return float("inf")
            given = min(count, room[side])
            room[side], count, needed = room[side] - given, count - given, needed + given / side**2
            side -= 1
    return needed - 1e-9  # rounding must not raise it


def ones(case: Case) -> Cells:
    return sum(case.board[r][c] << r * ROW + c for r, c in cells_of(0, 0, BOARD))


def fits(bare: Cells, corner: int, side: int) -> bool:
    return bare >> corner & SQUARES[side] == SQUARES[side]


def best_cover(
    case: Case,
    copies: Iterable[int] = (COPIES,) * len(SIDES),
    sides_to_try: Callable[[Cells, int, Stock], Iterable[int]] = lambda *_state: SIDES,
    takes_the_first: bool = False,
) -> list[Paper] | None:
    """The first bare cell, in reading order, can only be the top left corner of its paper.

    The arguments are for situations and mistakes.
    """
    stock = dict(zip(SIDES, copies, strict=True))
    all_papers = sum(stock.values())
    laid: list[Paper] = []
    best: list[Paper] | None = None
    seen = set()

    def cover(bare: Cells) -> None:
        nonlocal best
        if (state := (bare, *stock.values())) in seen:
            return  # the same cells and the same stock lead to the same totals
        seen.add(state)
        most = all_papers if best is None else len(best) - 1
        if (best and takes_the_first) or len(laid) + papers_needed(bare, stock) > most:
            return
        if not bare:
            best = list(laid)
            return
        first = (bare & -bare).bit_length() - 1
        for side in sides_to_try(bare, first, stock):
            if stock[side] and fits(bare, first, side):
                stock[side] -= 1
                laid.append((*divmod(first, ROW), side))
                cover(bare ^ SQUARES[side] << first)
                laid.pop()
                stock[side] += 1

    cover(ones(case))
    return best


def fewest(case: Case, **changed_rules: Any) -> int:
    return -1 if (papers := best_cover(case, **changed_rules)) is None else len(papers)


def board_of(papers: list[Paper]) -> list[list[int]]:
    marked = {cell for paper in papers for cell in cells_of(*paper)}
    return [[int((row, column) in marked) for column in range(BOARD)] for row in range(BOARD)]


def using_up_a_size(rng: Random) -> list[Paper]:
    """A clump of overlapping papers, and apart from it about as many of one size as there are.

    Whether the clump may then use that size decides the answer.
    """
    side, other = rng.choice((1, 2, 2, 2, 2, 3)), rng.randint(2, 4)
    shift = rng.randint(1, min(side, 2))
    reach = max(side, shift + other)
    top, left = rng.choice((0, BOARD - reach, BOARD - reach)), rng.randint(0, BOARD - reach)
    papers = [(top, left, side), (top + shift, left + rng.randint(0, shift), other)]
    wanted = len(papers) + rng.choice((COPIES - 1, COPIES, COPIES, COPIES))
    marked = {cell for paper in papers for cell in cells_of(*paper)}
    corners = list(product(range(0, BOARD - side + 1, side + 1), repeat=2))
    for row, column in sorted(corners, key=lambda corner: corner[0] + BOARD * rng.random()):
        if len(papers) < wanted and marked.isdisjoint(cells_of(row - 1, column - 1, side + 2)):
            papers.append((row, column, side))
    return papers


def written(*papers: Paper) -> str:
    return " / ".join(" ".join(map(str, row)) for row in board_of(list(papers)))


answer = lru_cache(128)(fewest)


def with_copies(count: int, case: Case) -> int:
    return fewest(case, copies=[count] * len(SIDES))


def with_endless_papers(case: Case) -> int:
    """With no stock to keep, what is still needed depends on the bare cells alone."""

    @cache
    def needed(bare: Cells) -> int:
        if not bare:
            return 0
        first = (bare & -bare).bit_length() - 1
        fitting = takewhile(partial(fits, bare, first), SIDES[::-1])
        return 1 + min(needed(bare ^ SQUARES[side] << first) for side in fitting)

    return needed(ones(case))


def greedily(case: Case, by_size: bool, minds_stock: bool = True, largest: int = SIDES[0]) -> int:
    """Lays each paper that fits and never takes one back, going size by size or cell by cell."""
    bare, stock = ones(case), dict.fromkeys(SIDES, COPIES)
    corners = [corner for corner in range(BOARD * ROW) if bare >> corner & 1]
    tries = list(product(corners, range(largest, 0, -1)))
    for corner, side in sorted(tries, key=lambda one: -one[1]) if by_size else tries:
        if (stock[side] or not minds_stock) and fits(bare, corner, side):
            bare ^= SQUARES[side] << corner
            stock[side] -= 1
    return -1 if bare or min(stock.values()) < 0 else len(SIDES) * COPIES - sum(stock.values())


def greedily_from_each_size(case: Case, by_size: bool, minds_stock: bool) -> int:
    counts = (greedily(case, by_size, minds_stock, largest) for largest in SIDES)
    return min((count for count in counts if count >= 0), default=-1)


GREEDY = [
    partial(method, by_size=by_size, minds_stock=minds_stock)
    for method in (greedily, greedily_from_each_size)
    for by_size, minds_stock in product((True, False), repeat=2)
]


def needs_side(side: int, case: Case) -> bool:
    copies = [0 if one == side else COPIES for one in SIDES]
    return answer(case) > 0 and fewest(case, copies=copies) != answer(case)


def has_a_shape_to_split(case: Case) -> bool:
    """Whether some patch of 1s is anything but the shape of one paper."""
    bare = ones(case)
    while bare:
        first = (bare & -bare).bit_length() - 1
        paper = SQUARES[next(side for side in SIDES if fits(bare, first, side))] << first
        bare ^= paper
        if bare & (paper << 1 | paper >> 1 | paper << ROW):
            return True
    return False


def reaches_the_far_edge(case: Case) -> bool:
    return any(case.board[-1]) or any(row[-1] for row in case.board)


SITUATIONS = (
    Situation(
        "largest-first-fails",
        N_("always laying the largest paper that fits misses the best cover"),
        lambda case: any(method(case) != answer(case) for method in GREEDY[:4]),
    ),
    Situation(
        "all-five-needed",
        N_("the best cover uses all five papers of one size"),
        lambda case: answer(case) >= COPIES and with_copies(COPIES - 1, case) != answer(case),
    ),
    Situation(
        "a-size-runs-out",
        N_("more than five papers of one size would give a better cover"),
        lambda case: answer(case) < 0 or with_endless_papers(case) < answer(case),
    ),
    Situation("no-cover", N_("the papers cannot cover the board"), lambda case: answer(case) < 0),
    Situation("last-cell", N_("the bottom right cell is a 1"), lambda case: case.board[-1][-1]),
    Situation("last-row", N_("the last row has a 1"), lambda case: any(case.board[-1])),
    Situation(
        "last-column",
        N_("the last column has a 1"),
        lambda case: any(row[-1] for row in case.board),
    ),
    Situation("far-edge", N_("the last row or the last column has a 1"), reaches_the_far_edge),
    *(
        Situation(f"needs-side-{side}", text, partial(needs_side, side))
        for side, text in (
            (5, N_("the best cover needs a 5x5 paper")),
            (4, N_("the best cover needs a 4x4 paper")),
            (3, N_("the best cover needs a 3x3 paper")),
            (2, N_("the best cover needs a 2x2 paper")),
            (1, N_("the best cover needs a 1x1 paper")),
        )
    ),
    Situation("papers-touch", N_("a patch of 1s takes more than one paper"), has_a_shape_to_split),
)


def until_one_runs_out(
    order: Iterable[int], bare: Cells, corner: int, stock: Stock
) -> Iterable[int]:
    return takewhile(stock.get, (side for side in order if fits(bare, corner, side)))


def short_of_the_far_edge(_bare: Cells, corner: int, _stock: Stock) -> Iterable[int]:
    return (side for side in SIDES if side == 1 or max(divmod(corner, ROW)) + side < BOARD)


FIVE_TWOS = [(3 * (n // 3), 3 * (n % 3), 2) for n in range(COPIES)]
FIVE_ONES = [(0, 2 * n, 1) for n in range(COPIES)]

MISTAKES = (
    Mistake(
        "greedy",
        N_("Greedy: the largest paper first"),
        N_(
            "The program lays the largest paper that fits, and never takes it back. But a 6x6 patch"
            " takes four 3x3 papers, and cannot be finished after a 5x5. At the first bare cell,"
            " try every size, and undo each before the next."
        ),
        GREEDY,
        [written((0, 0, 6)), written((0, 1, 2), (0, 2, 2), (1, 0, 2))],
    ),
    Mistake(
        "stops-at-the-first-cover",
        N_("The first cover found is the answer"),
        N_(
            "The search tries large papers first, and stops at the first cover that works. A later"
            " one can take fewer papers, so go on searching and keep the least count."
        ),
        partial(fewest, takes_the_first=True),
        written((0, 0, 6)),
    ),
    Mistake(
        "wrong-stock",
        N_("Not five papers of each size"),
        N_(
            "The program allows more or fewer than five papers of a size. The fifth may be laid,"
            " and the sixth may not: check where the count is tested."
        ),
        [with_endless_papers, partial(with_copies, COPIES + 1), partial(with_copies, COPIES - 1)],
        [written(*FIVE_ONES), written(*FIVE_ONES, (2, 0, 1))],
    ),
    Mistake(
        "gives-up-when-a-size-runs-out",
        N_("A size that has run out stops the other sizes"),
        N_(
            "When no paper of one size is left, the sizes after it are not tried at that cell."
            " Skip only that size: often a break or a return should be a continue."
        ),
        [
            partial(fewest, sides_to_try=partial(until_one_runs_out, SIDES[::-1])),
            partial(fewest, sides_to_try=partial(until_one_runs_out, SIDES)),
            partial(fewest, sides_to_try=lambda _bare, _corner, stock: takewhile(stock.get, SIDES)),
        ],
        [written(*FIVE_ONES, (2, 0, 2)), written(*FIVE_TWOS, (6, 0, 2), (7, 1, 3))],
    ),
    Mistake(
        "short-of-the-edge",
        N_("Papers cannot reach the last row or column"),
        N_(
            "A paper that ends exactly at the board's edge is refused. One of side k fits at row r,"
            " counted from 0, if r + k <= 10, and the same goes for columns."
        ),
        [
            lambda case: -1 if reaches_the_far_edge(case) else answer(case),
            lambda case: -1 if any(case.board[-1]) else answer(case),
            lambda case: -1 if any(row[-1] for row in case.board) else answer(case),
            partial(fewest, sides_to_try=short_of_the_far_edge),
        ],
        written((8, 8, 2)),
    ),
)


class PaperCover(Problem):
    name, title = "paper-cover", N_("Pasting Coloured Paper")
    judge = BOJ(17136, seconds=1)
    rules = (
        N_("You have square papers with sides of 1, 2, 3, 4 and 5 cells: five of each size."),
        N_(
            "Cover every 1 of a board of 10 by 10 cells. Papers follow the grid, and may not"
            " overlap, cover a 0 or stick out."
        ),
        N_("The answer is the fewest papers that do so, or -1 if it cannot be done."),
    )
    format = Grid("board", BOARD, BOARD, Int(0, 1))
    example = written((1, 1, 3), (2, 4, 2), (4, 3, 2), (7, 7, 1))
    traps = {
        "nothing-to-cover": written(),
        "the-last-cell": written((9, 9, 1)),
        "the-last-corner": written((5, 5, 5)),
        "five-of-a-size": written(*FIVE_ONES),
        "six-of-a-size": written(*((0, n, 1) for n in range(6))),
        "six-twos": written(*((3 * (n // 3), 3 * (n % 3), 2) for n in range(6))),
        "fits-but-none-is-left": written(*FIVE_TWOS, (6, 0, 2), (7, 1, 3)),
        "largest-first-fails": written((0, 0, 6)),
        "one-hole": written((0, 0, 9), (1, 1, 9), (9, 0, 1)),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Papers")

    def solve(self, case: Case) -> int:
        return fewest(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Noise cannot be covered. Papers pushed together can, and seldom in the obvious way."""
        if size >= Size.LARGE and rng.random() < 0.5:
            holes = rng.sample(cells := cells_of(0, 0, BOARD), rng.randint(1, 5))
            return case.replace(board=board_of([(*one, 1) for one in cells if one not in holes]))
        if size > Size.TINY and rng.random() < 0.15:
            return case.replace(board=board_of(using_up_a_size(rng)))
        reach, may_overlap = rng.randint(min(4 + size, BOARD), BOARD), rng.random() < 0.25
        top, left = (rng.choice((0, BOARD - reach)) for _axis in range(2))
        sides = rng.choice((SIDES, SIDES, SIDES[2:], SIDES[1:-1], SIDES[3:]))
        papers: list[Paper] = []
        covered: set[tuple[int, int]] = set()
        for side in rng.choices(sides, k=rng.randint(size, 2 + 3 * size)):
            for _try in range(8):
                row, column = (start + rng.randint(0, reach - side) for start in (top, left))
                if may_overlap or covered.isdisjoint(cells_of(row, column, side)):
                    papers.append((row, column, side))
                    covered.update(cells_of(row, column, side))
                    break
        return case.replace(board=board_of(papers))

    def steps(self, case: Case) -> Iterator[Frame]:
        size, shown = (BOARD, BOARD), [one.id for one in SITUATIONS if one.holds(case)]
        marked = (cell for cell in cells_of(0, 0, BOARD) if case.board[cell[0]][cell[1]])
        tiles = dict.fromkeys(marked, Tile(ground=MARKED))
        caption = _("Cells to cover: {count}. There are five papers of each size.")
        yield Frame(caption.format(count=len(tiles)), tiles, size, score=0)
        if (papers := best_cover(case)) is None:
            caption = _("Five papers of each size cannot cover these cells: the answer is -1.")
            yield Frame(caption, tiles, size, score=-1, situations=shown)
            return
        bare, sides, used = ones(case), list[int](), ""
        for letter, (row, column, side) in zip(ascii_uppercase, papers, strict=False):
            corner = row * ROW + column
            caption = _("Lay paper {letter}, {side}x{side}, on the first bare cell: {cell}.")
            caption = caption.format(letter=letter, side=side, cell=(row, column))
            if not (larger := [n for n in SIDES if n > side and fits(bare, corner, n)]):
                caption += " " + _("No larger one fits there.")
            elif all(sides.count(n) == COPIES for n in larger):
                caption += " " + _("The larger ones that fit there are used up.")
            else:
                caption += " " + _("A larger one fits there, but leads to no best cover.")
            bare ^= SQUARES[side] << corner
            sides.append(side)
            paper = Tile(letter, ground=Piece("", "", colour=COLOURS[side]))
            tiles = tiles | dict.fromkeys(cells_of(row, column, side), paper)
            used = ", ".join(f"{n}x{n}: {sides.count(n)}" for n in SIDES if n in sides)
            yield Frame(caption, tiles, size, lines=[used], score=len(sides))
        caption = _("Each letter is one paper. No cover takes fewer than {count}.")
        caption = caption.format(count=len(papers))
        yield Frame(caption, tiles, size, lines=[used], score=len(papers), situations=shown)
