def settle(blocks):
    """Each is a set of (height, place), and goes down one cell at a time."""
    taken, is_moving = set().union(*blocks), True
    while is_moving:
        is_moving = False
        for n, block in enumerate(blocks):
            lower = {(h - 1, p) for h, p in block}
            if block and min(lower)[0] >= 0 and not (lower - block) & taken:
                taken, blocks[n], is_moving = taken - block | lower, lower, True
    return [h for h, _p in taken]


def solve(words):
    values, score, tiles = list(map(int, words[1:])), 0, 0
    for lying, places in (2, values[2::3]), (3, values[1::3]):
        blocks = []
        for kind, place in zip(values[::3], places, strict=True):
            blocks.append({(4, place), (4 + (kind == 5 - lying), place + (kind == lying))})
            heights = settle(blocks)
            while full := {h for h in heights if heights.count(h) == 4}:
                score += len(full)
                blocks = [{one for one in block if one[0] not in full} for block in blocks]
                heights = settle(blocks)
            over = max([3, *heights]) - 3
            blocks = [{(h - over, p) for h, p in block if h >= over} for block in blocks if block]
        tiles += sum(map(len, blocks))
    return f"{score} {tiles}"
