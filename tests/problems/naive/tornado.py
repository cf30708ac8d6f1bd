PATTERN = [[0, 0, 2, 0, 0], [0, 10, 7, 1, 0], [5, 0, 0, 0, 0], [0, 10, 7, 1, 0], [0, 0, 2, 0, 0]]


def solve(words):
    """Turns left wherever it has not been, and counts the sand that stays."""
    n, *values = map(int, words)
    sand = {divmod(place, n): value for place, value in enumerate(values)}
    row = column = n // 2
    down, right, pattern, seen = 0, -1, PATTERN, {(row, column)}
    while (row, column) != (0, 0):
        row, column = row + down, column + right
        seen.add((row, column))
        whole = rest = sand.pop((row, column), 0)
        for place in range(25 if whole else 0):
            cell = row + place // 5 - 2, column + place % 5 - 2
            share = whole * pattern[place // 5][place % 5] // 100
            sand[cell], rest = sand.get(cell, 0) + share, rest - share
        sand[row + down, column + right] = sand.get((row + down, column + right), 0) + rest
        if (row - right, column + down) not in seen:
            down, right, pattern = -right, down, list(zip(*pattern, strict=True))[::-1]
    return sum(value for cell, value in sand.items() if min(cell) < 0 or max(cell) >= n)
