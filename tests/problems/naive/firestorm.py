def solve(words):
    """Keeps only the cells with ice, and joins lumps as sets."""
    power, _count, *rest = map(int, words)
    n = 2**power
    ice = {divmod(place, n): value for place, value in enumerate(rest[: n * n]) if value}

    def around(r, c):
        return {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}

    for level in rest[n * n :]:
        s = 2**level
        ice = {(r - r % s + c % s, c - c % s + s - 1 - r % s): v for (r, c), v in ice.items()}
        ice = {cell: v - (len(around(*cell) & ice.keys()) < 3) for cell, v in ice.items()}
        ice = {cell: v for cell, v in ice.items() if v}
    lumps = []
    for cell in ice:
        touching = [lump for lump in lumps if lump & around(*cell)]
        lumps = [lump for lump in lumps if lump not in touching] + [{cell}.union(*touching)]
    return f"{sum(ice.values())} {max(map(len, lumps), default=0)}"
