from functools import cache
from itertools import groupby


@cache
def pushed(row):
    """A run of equal tiles gives half as many doubles, and then the odd one."""
    tiles = []
    for tile, run in groupby(filter(None, row)):
        pairs, odd = divmod(len(list(run)), 2)
        tiles += [2 * tile] * pairs + [tile] * odd
    return tuple(tiles + [0] * (len(row) - len(tiles)))


def solve(words):
    """Only pushes left, and turns the board for the other directions."""
    n, *cells = map(int, words)
    boards = {tuple(tuple(cells[row * n : row * n + n]) for row in range(n))}
    for _ in range(5):
        reached = set()
        for board in boards:
            for _ in range(4):
                board = tuple(zip(*board[::-1], strict=True))
                after = tuple(map(pushed, board))
                reached.add(min(after, after[::-1]))  # a mirror image plays alike
        boards = reached
    return max(max(map(max, board)) for board in boards)
