def solve(words):
    n, _m, k, *rest = map(int, words)
    soil = [5] * (n * n)
    trees = [(rest[i + 2], rest[i] - 1, rest[i + 1] - 1) for i in range(n * n, len(rest), 3)]
    for _ in range(k):
        old, trees, extra = sorted(trees), [], rest[: n * n]
        for age, r, c in old:
            if soil[r * n + c] < age:
                extra[r * n + c] += age // 2
                continue
            soil[r * n + c] -= age
            trees.append((age + 1, r, c))
            if age % 5 == 4:
                for y in range(max(r - 1, 0), min(r + 2, n)):
                    trees += [(1, y, x) for x in range(n) if max(abs(y - r), abs(x - c)) == 1]
        soil = [a + b for a, b in zip(soil, extra, strict=True)]
    return len(trees)
