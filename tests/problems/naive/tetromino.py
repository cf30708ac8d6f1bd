from functools import cache


@cache
def pieces():
    """Grown a cell at a time, from their first cell in reading order."""
    grown = {frozenset([(0, 0)])}
    for _cell in range(3):
        grown = {
            piece | {new}
            for piece in grown
            for r, c in piece
            for new in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))
            if new > (0, 0) and new not in piece
        }
    return grown


def solve(words):
    n, m, *cells = map(int, words)
    width, best = m + 3, 0
    flat = [one for r in range(n) for one in (*cells[r * m : r * m + m], -4000, -4000, -4000)]
    for piece in pieces():
        shifted = (flat[r * width + c :] for r, c in piece)
        best = max(best, *map(sum, zip(*shifted, strict=False)))
    return best
