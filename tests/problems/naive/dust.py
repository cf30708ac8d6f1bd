def solve(words):
    r, c, t, *rest = map(int, words)
    a = [rest[i * c : i * c + c] for i in range(r)]
    top = [row[0] for row in a].index(-1)
    for _ in range(t):
        for i, j, share in [
            (i, j, a[i][j] // 5) for i in range(r) for j in range(c) if a[i][j] > 4
        ]:
            for y, x in (i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1):
                if 0 <= y < r and 0 <= x < c and a[y][x] != -1:
                    a[y][x] += share
                    a[i][j] -= share
        for half in a[: top + 1], a[:top:-1]:  # the purifier is in the last row of each
            for i in range(len(half) - 2, 0, -1):
                half[i][0] = half[i - 1][0]
            half[0][:-1] = half[0][1:]
            for i in range(len(half) - 1):
                half[i][-1] = half[i + 1][-1]
            half[-1][1:] = [0, *half[-1][1:-1]]
    return sum(map(sum, a)) + 2
