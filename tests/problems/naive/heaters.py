def solve(words):
    r, c, k, *rest = map(int, words)
    a = {complex(i // c, i % c): rest[i] for i in range(r * c)}
    rest = rest[r * c + 1 :]
    # A wall is known by its middle.
    walls = {
        complex(rest[i] - 1, rest[i + 1] - 1) + (0.5j if rest[i + 2] else -0.5)
        for i in range(0, len(rest), 3)
    }
    near = {
        p: [p + d for d in (1, -1, 1j, -1j) if p + d in a and p + d / 2 not in walls] for p in a
    }

    def blow(p, d, warmth, seen):
        if warmth and p not in seen:
            seen[p] = warmth
            for q in p, p + d * 1j, p - d * 1j:
                if (q == p or q in near[p]) and q + d in near[q]:
                    blow(q + d, d, warmth - 1, seen)
        return seen

    ways = {1: 1j, 2: -1j, 3: -1, 4: 1}
    winds = [blow(p + ways[a[p]], ways[a[p]], 5, {}) for p in a if a[p] in ways]
    t = dict.fromkeys(a, 0)
    for count in range(1, 101):
        for wind in winds:
            for p in wind:
                t[p] += wind[p]
        t = {p: t[p] + sum([int((t[q] - t[p]) / 4) for q in near[p]]) for p in a}
        for p in a:
            t[p] -= t[p] > 0 and (p.real in (0, r - 1) or p.imag in (0, c - 1))
        if all(t[p] >= k for p in a if a[p] == 5):
            return count
    return 101
