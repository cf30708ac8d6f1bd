def solve(words):
    """Keeps each disc as a list, with 0 for what is erased."""
    n, m, _t, *rest = map(int, words)
    discs = [rest[m * i : m * i + m] for i in range(n)]
    for start in range(n * m, len(rest), 3):
        x, d, k = rest[start : start + 3]
        for i in range(x - 1, n, x):
            cut = k if d else m - k
            discs[i] = discs[i][cut:] + discs[i][:cut]
        padded = [[0] * m, *discs, [0] * m]
        kept = [
            [
                0 if v in (row[j - 1], row[j + 1 - m], padded[i][j], padded[i + 2][j]) else v
                for j, v in enumerate(row)
            ]
            for i, row in enumerate(discs)
        ]
        if kept == discs and (left := [v for row in discs for v in row if v]):
            mean = sum(left) / len(left)
            kept = [[v and v + (v < mean) - (v > mean) for v in row] for row in discs]
        discs = kept
    return sum(map(sum, discs))
