def solve(words):
    values, score, tiles = list(map(int, words[1:])), 0, 0
    for lying, places in (2, values[2::3]), (3, values[1::3]):
        lines = []  # as bits, from the far side
        for kind, place in zip(values[::3], places, strict=True):
            bits = (3 if kind == lying else 1) << place
            level = max((n + 1 for n, line in enumerate(lines) if line & bits), default=0)
            lines += [0, 0]
            for n in range(level, level + 1 + (kind == 5 - lying)):
                lines[n] |= bits
            score += lines.count(15)
            lines = [line for line in lines if 0 < line < 15][-4:]
        tiles += sum(line.bit_count() for line in lines)
    return f"{score} {tiles}"
