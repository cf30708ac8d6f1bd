def solve(words):
    """The die is two belts of four faces, which share the top (0) and the bottom (2)."""
    n, m, x, y, _k, *rest = map(int, words)
    cells, across, along, printed = rest[: n * m], [0] * 4, [0] * 4, []
    for command in rest[n * m :]:
        row, column = x + (command == 4) - (command == 3), y + (command == 1) - (command == 2)
        if 0 <= row < n and 0 <= column < m:
            x, y = row, column
            belt, other = (across, along) if command < 3 else (along, across)
            belt[:] = belt[1:] + belt[:1] if command % 2 else belt[3:] + belt[:3]
            if cells[x * m + y]:
                belt[2], cells[x * m + y] = cells[x * m + y], 0
            else:
                cells[x * m + y] = belt[2]
            other[::2] = belt[::2]
            printed.append(str(belt[0]))
    return " ".join(printed)
