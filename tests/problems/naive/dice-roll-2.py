def solve(words):
    """Cells are complex numbers, and the die is known by its bottom, front and right faces."""
    n, m, k, *rest = map(int, words)
    board = {complex(at % m, at // m): number for at, number in enumerate(rest[: n * m])}
    at, way, bottom, front, right, total = 0, 1, 6, 3, 5, 0
    for _ in range(k):
        if at + way not in board:
            way, front, right = -way, 7 - front, 7 - right
        at, bottom, front = at + way, front, 7 - bottom
        region = [at]
        for cell in region:
            for near in cell + 1, cell - 1, cell + 1j, cell - 1j:
                if board.get(near) == board[at] and near not in region:
                    region.append(near)
        total += board[at] * len(region)
        if bottom > board[at]:
            way, front, right = way * 1j, right, 7 - front
        elif bottom < board[at]:
            way, front, right = way * -1j, 7 - right, front
    return total
