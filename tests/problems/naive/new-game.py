def solve(words):
    n, k, *rest = map(int, words)
    colour = {complex(i % n + 1, i // n + 1): rest[i] for i in range(n * n) if rest[i] != 2}
    at = [complex(c, r) for r, c in zip(rest[n * n :: 3], rest[n * n + 1 :: 3], strict=True)]
    way = [(1, -1, -1j, 1j)[d - 1] for d in rest[n * n + 2 :: 3]]
    level, seen = [0] * k, set()
    for turn in range(1, 1001):
        for i in range(k):
            if at[i] + way[i] not in colour:
                way[i] = -way[i]
            if (to := at[i] + way[i]) not in colour:
                continue
            riders = [j for j in range(k) if at[j] == at[i] and level[j] >= level[i]]
            for j in sorted(riders, key=level.__getitem__, reverse=colour[to] == 1):
                level[j], at[j] = at.count(to), to
            if at.count(to) >= 4:
                return turn
        if (state := (*at, *way, *level)) in seen:
            break
        seen.add(state)
    return -1
