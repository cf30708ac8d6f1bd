def solve(words):
    """Keeps the clouds as a grid, which it shifts whole."""
    n, _m, *rest = map(int, words)
    water = [rest[n * r : n * r + n] for r in range(n)]
    cloud = [[r >= n - 2 and c < 2 for c in range(n)] for r in range(n)]
    cells = [(r, c) for r in range(n) for c in range(n)]
    for d, s in zip(rest[n * n :: 2], rest[n * n + 1 :: 2], strict=True):
        up = s * ((d in (2, 3, 4)) - (d in (6, 7, 8))) % n
        left = s * ((d in (8, 1, 2)) - (d in (4, 5, 6))) % n
        cloud = [row[left:] + row[:left] for row in cloud[up:] + cloud[:up]]
        wet = {(r, c) for r, c in cells if water[r][c] or cloud[r][c]}
        for r, c in cells:
            if cloud[r][c]:
                water[r][c] += 1 + sum((r + a, c + b) in wet for a in (-1, 1) for b in (-1, 1))
            cloud[r][c] = not cloud[r][c] and water[r][c] > 1
            water[r][c] -= 2 * cloud[r][c]
    return sum(map(sum, water))
