from itertools import combinations


def solve(words):
    n, m, *lab = map(int, words)
    # A spare column keeps a shift by one from wrapping round.
    bits = [1 << place + place // n for place in range(n * n)]
    empty, _walls, viruses = (
        [bit for bit, held in zip(bits, lab, strict=True) if held == kind] for kind in range(3)
    )
    floor, times = sum(empty + viruses), []
    for woken in combinations(viruses, m):
        full, before, time = sum(woken), 0, 0
        while sum(empty) & ~full and full != before:
            before, time = full, time + 1
            full |= (full << 1 | full >> 1 | full << n + 1 | full >> n + 1) & floor
        if full != before:
            times.append(time)
    return min(times, default=-1)
