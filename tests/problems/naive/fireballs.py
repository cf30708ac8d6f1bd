from itertools import groupby


def solve(words):
    n, _m, k, *rest = map(int, words)
    balls = [rest[i : i + 5] for i in range(0, len(rest), 5)]
    for _ in range(k):
        flown = []
        for r, c, m, s, d in balls:
            down, right = (d in (3, 4, 5)) - (d in (7, 0, 1)), (0 < d < 4) - (d > 4)
            flown.append([(r + down * s) % n, (c + right * s) % n, m, s, d])
        balls = []
        for cell, group in groupby(sorted(flown), key=lambda ball: ball[:2]):
            group = list(group)
            m, s, odd = map(sum, zip(*((m, s, d % 2) for _, _, m, s, d in group), strict=True))
            if len(group) == 1:
                balls += group
            elif m >= 5:
                ways = range(0 < odd < len(group), 8, 2)
                balls += [[*cell, m // 5, s // len(group), d] for d in ways]
    return sum(ball[2] for ball in balls)
