def settled(rows):
    """Rows from the floor up, all starting at the left. Gives the new row of bowls."""
    new = [row[:] for row in rows]
    for i, row in enumerate(rows):
        for j, mine in enumerate(row):
            for y, x in (i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1):
                if 0 <= y < len(rows) and 0 <= x < len(rows[y]) and rows[y][x] < mine:
                    new[i][j] -= (mine - rows[y][x]) // 5
                    new[y][x] += (mine - rows[y][x]) // 5
    return [row[j] for j in range(len(rows[0])) for row in new if j < len(row)]


def solve(words):
    n, k, *a = map(int, words)
    count = 0
    while max(a) - min(a) > k:
        least = min(a)
        a = [x + 1 if x == least else x for x in a]
        rows = [a[1:], a[:1]]
        while len(rows[0]) - (width := len(rows[1])) >= len(rows):
            rows = [rows[0][width:]] + [[row[j] for row in rows] for j in range(width)[::-1]]
        a, q = settled(rows), n // 4
        a = settled([a[3 * q :], a[:q][::-1], a[q : 2 * q], a[2 * q : 3 * q][::-1]])
        count += 1
    return count
