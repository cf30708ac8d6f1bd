def solve(words):
    _n, *rest = map(int, words)
    marked = set()
    for start in range(0, len(rest), 4):
        x, y, d, g = rest[start : start + 4]
        points = [complex(x, y), complex(x, y) + (1, -1j, -1, 1j)[d]]
        for _ in range(g):
            end = points[-1]
            points += [end + (point - end) * 1j for point in points[-2::-1]]
        marked.update(points)
    return sum({point + 1, point + 1j, point + 1 + 1j} <= marked for point in marked)
