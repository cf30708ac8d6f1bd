from collections import Counter

WAYS = -1, -1 - 1j, -1j, 1 - 1j, 1, 1 + 1j, 1j, -1 + 1j
GRID = {complex(x, y) for x in range(1, 5) for y in range(1, 5)}


def solve(words):
    _m, rounds, *rest, row, column = map(int, words)
    fish = [(complex(rest[i + 1], rest[i]), rest[i + 2] - 1) for i in range(0, len(rest), 3)]
    shark, smells = complex(column, row), [set(), set()]
    for _ in range(rounds):
        free, swum = GRID - smells[-1] - smells[-2] - {shark}, []
        for at, d in fish:
            ways = (e % 8 for e in range(d, d - 8, -1))
            swum.append(next(((at + WAYS[e], e) for e in ways if at + WAYS[e] in free), (at, d)))
        counts, walks = Counter(at for at, _d in swum), [[shark]]
        for _ in range(3):
            walks = [[*w, w[-1] + s] for w in walks for s in (-1j, -1, 1j, 1) if w[-1] + s in GRID]
        walk = min(walks, key=lambda w: -sum(counts[at] for at in set(w[1:])))[1:]
        smells.append(counts.keys() & walk)
        fish, shark = fish + [one for one in swum if one[0] not in walk], walk[-1]
    return len(fish)
