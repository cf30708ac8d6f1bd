def solve(words):
    n, m, k, *rest = map(int, words)
    grid, facing, orders = rest[: n * n], rest[n * n :][:m], rest[n * n + m :]
    at = {s: divmod(grid.index(s + 1), n) for s in range(m)}
    scent, seen = {}, set()
    for second in range(1, 1001):
        scent = {cell: (s, left - 1) for cell, (s, left) in scent.items() if left > 1}
        scent |= {cell: (s, k) for s, cell in at.items()}
        if (state := (frozenset(scent.items()), *facing)) in seen:
            break
        seen.add(state)
        winners = {}
        for s, (r, c) in sorted(at.items(), reverse=True):
            ranked = []
            for rank, d in enumerate(orders[16 * s + 4 * facing[s] - 4 :][:4]):
                to = r + (d == 2) - (d == 1), c + (d == 4) - (d == 3)
                if min(to) >= 0 and max(to) < n and scent.get(to, (s,))[0] == s:
                    ranked.append((to in scent, rank, to, d))
            _, _, to, facing[s] = min(ranked)
            winners[to] = s
        at = {s: cell for cell, s in winners.items()}
        if len(at) == 1:
            return second
    return -1
