# The ball is never stopped where it started.
DR, DC = (-1, 1, 0, 0), (0, 0, -1, 1)
TURNS = {1: (1, 3, 0, 2), 2: (3, 0, 1, 2), 3: (2, 0, 3, 1), 4: (1, 2, 3, 0), 5: (1, 0, 3, 2)}


def play(r, c, d):
    score = 0
    while True:  # suspect
        r, c = r + DR[d], c + DC[d]
        cell = board[r][c]
        if cell == -1:
            return score
        if 1 <= cell <= 5:
            d = TURNS[cell][d]
            score += 1
        for hole, pair in holes.items():
            if hole == cell:
                r, c = pair[0] if pair[1] == (r, c) else pair[1]


for t in range(1, int(input()) + 1):
    n = int(input())
    board = [[5] * (n + 2)]
    board += [[5, *map(int, input().split()), 5] for _ in range(n)] + [[5] * (n + 2)]
    holes = {}
    for r in range(n + 2):
        for c in range(n + 2):
            if board[r][c] > 5:
                holes.setdefault(board[r][c], []).append((r, c))
    best = 0
    for r in range(1, n + 1):
        for c in range(1, n + 1):
            for d in range(4):
                if board[r][c] == 0:
                    best = max(best, play(r, c, d))
    print(f"#{t} {best}")
