from functools import cache

VALUE = [*range(0, 42, 2), 0, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35]
RED = [*range(1, 22), 21, 23, 24, 30, 26, 30, 28, 29, 30, 31, 32, 20]
BLUE, GOAL = {5: 22, 10: 25, 15: 27}, 21


@cache
def end(cell, throw):
    cell = BLUE.get(cell, RED[cell])
    for _ in range(throw - 1):
        cell = RED[cell]
    return cell


def solve(words):
    scores = {(0, 0, 0, 0): 0}
    for throw in map(int, words):
        later = {}
        for cells, score in scores.items():
            for i, cell in enumerate(cells):
                if cell != GOAL and ((to := end(cell, throw)) == GOAL or to not in cells):
                    key = tuple(sorted((to, *cells[:i], *cells[i + 1 :])))
                    later[key] = max(later.get(key, 0), score + VALUE[to])
        scores = later
    return max(scores.values())
