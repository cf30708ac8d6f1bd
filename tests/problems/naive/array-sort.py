from collections import Counter


def solve(words):
    r, c, k, *rest = map(int, words)
    cells = {(i // 3 + 1, i % 3 + 1): value for i, value in enumerate(rest)}
    for second in range(101):
        if cells.get((r, c)) == k:
            return second
        axis = max(y for y, _ in cells) < max(x for _, x in cells)
        counts = Counter((cell[axis], value) for cell, value in cells.items())
        cells, lengths = {}, {}
        for count, (line, value) in sorted(zip(counts.values(), counts, strict=True)):
            for one in value, count:
                lengths[line] = place = lengths.get(line, 0) + 1
                if place <= 100:
                    cells[(place, line) if axis else (line, place)] = one
    return -1
