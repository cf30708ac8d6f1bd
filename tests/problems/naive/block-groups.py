def solve(words):
    """Grows a group from every coloured block, and drops the blocks a cell at a time."""
    n, _m, *rest = map(int, words)
    blocks, score = {divmod(place, n): one for place, one in enumerate(rest)}, 0

    def ranked(start):
        group = [start]
        for r, c in group:
            for near in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                if blocks.get(near) in (0, blocks[start]) and near not in group:
                    group.append(near)
        coloured = [cell for cell in group if blocks[cell]]
        return len(group), -len(coloured), min(coloured), group

    def fall():
        for r, c in sorted(blocks, reverse=True):
            while blocks[r, c] >= 0 and r + 1 < n and (r + 1, c) not in blocks:
                blocks[r + 1, c] = blocks.pop((r, c))
                r += 1

    while (best := max((ranked(one) for one in blocks if blocks[one] > 0), default=[0]))[0] > 1:
        score += best[0] ** 2
        blocks = {cell: one for cell, one in blocks.items() if cell not in best[-1]}
        fall()
        blocks = {(n - 1 - c, r): one for (r, c), one in blocks.items()}
        fall()
    return score
