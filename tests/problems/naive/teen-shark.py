DOWN, RIGHT = (0, -1, -1, 0, 1, 1, 1, 0, -1), (0, 0, -1, -1, -1, 0, 1, 1, 1)


def ahead(place, way, far=1):
    row, column = place // 4 + DOWN[way] * far, place % 4 + RIGHT[way] * far
    return 4 * row + column if 0 <= row < 4 and 0 <= column < 4 else None


def eat(fish, ways, shark):
    fish, ways = fish[:], ways[:]
    eaten, fish[shark] = fish[shark], 0
    for number in sorted(filter(None, fish)):
        at = fish.index(number)
        while (to := ahead(at, ways[at])) in (None, shark):
            ways[at] = ways[at] % 8 + 1
        fish[at], fish[to], ways[at], ways[to] = fish[to], fish[at], ways[to], ways[at]
    line = (ahead(shark, ways[shark], far) for far in (1, 2, 3))
    meals = [eat(fish, ways, to) for to in line if to is not None and fish[to]]
    return eaten + max(meals, default=0)


def solve(words):
    values = list(map(int, words))
    return eat(values[::2], values[1::2], 0)
