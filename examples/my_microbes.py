"""Microbe Isolation (SWEA 2382), with a common mistake."""

STEPS = {1: (-1, 0), 2: (1, 0), 3: (0, -1), 4: (0, 1)}
BACK = {1: 2, 2: 1, 3: 4, 4: 3}

for test in range(1, int(input()) + 1):
    side, hours, count = map(int, input().split())
    colonies = {}
    for _ in range(count):
        row, column, size, way = map(int, input().split())
        colonies[row, column] = size, way
    for _ in range(hours):
        moved = {}
        for (row, column), (size, way) in colonies.items():
            row, column = row + STEPS[way][0], column + STEPS[way][1]
            if {row, column} & {0, side - 1}:
                size, way = size // 2, BACK[way]
            there, its_way = moved.get((row, column), (0, way))
            if size:
                moved[row, column] = there + size, way if size > there else its_way
        colonies = moved
    print(f"#{test}", sum(size for size, _ in colonies.values()))
