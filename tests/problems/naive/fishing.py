def solve(words):
    r, c, _m, *rest = map(int, words)
    ways = {1: (-1, 0), 2: (1, 0), 3: (0, 1), 4: (0, -1)}
    sharks = [[*rest[i : i + 3], *ways[rest[i + 3]], rest[i + 4]] for i in range(0, len(rest), 5)]
    total = 0
    for column in range(1, c + 1):
        if here := [one for one in sharks if one[1] == column]:
            total += min(here)[5]
            sharks.remove(min(here))
        kept = {}
        for y, x, speed, dy, dx, size in sorted(sharks, key=lambda one: one[5]):
            for _ in range(speed):
                if not (1 <= y + dy <= r and 1 <= x + dx <= c):
                    dy, dx = -dy, -dx
                y, x = y + dy, x + dx
            kept[y, x] = [y, x, speed, dy, dx, size]
        sharks = list(kept.values())
    return total
