def solve(words):
    n, m, *cells = map(int, words)
    houses = [divmod(place, n) for place, cell in enumerate(cells) if cell == 1]
    choices = [(0, [2 * n] * len(houses))]
    for r, c in (divmod(place, n) for place, cell in enumerate(cells) if cell == 2):
        ways = [abs(r - hr) + abs(c - hc) for hr, hc in houses]
        choices += [(kept + 1, list(map(min, near, ways))) for kept, near in choices if kept < m]
    return min(sum(near) for _kept, near in choices)
