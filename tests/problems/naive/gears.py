from collections import deque


def solve(words):
    gears = [deque(word) for word in words[:4]]
    for number, way in zip(map(int, words[5::2]), map(int, words[6::2]), strict=True):
        grips = [gears[i][2] != gears[i + 1][6] for i in range(3)]
        for i, gear in enumerate(gears):
            if all(grips[min(i, number - 1) : max(i, number - 1)]):
                gear.rotate(way if (i - number) % 2 else -way)
    return int("".join(gear[0] for gear in reversed(gears)), 2)
