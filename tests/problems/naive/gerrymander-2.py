from itertools import product


def solve(words):
    n, *cells = map(int, words)
    gaps = []
    for d1, d2 in product(range(1, n), repeat=2):
        for x, y in product(range(n - d1 - d2), range(d1, n - d2)):
            sums, left, right = [0] * 5, y + 1, y + 1
            for r in range(n):
                if x <= r <= x + d1 + d2:
                    left, right = y - d1 + abs(r - x - d1), y + d2 - abs(r - x - d2) + 1
                elif r > x:
                    right = left
                row = cells[r * n : r * n + n]
                sums[0 if r < x + d1 else 2] += sum(row[:left])
                sums[1 if r <= x + d2 else 3] += sum(row[right:])
                sums[4] += sum(row[left:right])
            gaps.append(max(sums) - min(sums))
    return min(gaps)
