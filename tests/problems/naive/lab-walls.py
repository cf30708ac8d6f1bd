from itertools import combinations


def solve(words):
    _n, m, *lab = map(int, words)
    # A spare column keeps a shift by one from wrapping round.
    bits = [1 << place + place // m for place in range(len(lab))]
    empty = [bit for bit, held in zip(bits, lab, strict=True) if held == 0]
    viruses = sum(bit for bit, held in zip(bits, lab, strict=True) if held == 2)
    most = 0
    for walls in combinations(empty, 3):
        safe, front = sum(empty) - sum(walls), viruses
        while front := (front << 1 | front >> 1 | front << m + 1 | front >> m + 1) & safe:
            safe -= front
        most = max(most, safe.bit_count())
    return most
