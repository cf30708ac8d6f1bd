def solve(words):
    n, length, *cells = map(int, words)

    def is_passable(line):
        free = 1  # Level cells so far. Below 0, a ramp down still needs that many.
        for step in map(int.__sub__, line[1:], line):
            if step == 0:
                free += 1
            elif step == 1 and free >= length:
                free = 1
            elif step == -1 and free >= 0:
                free = 1 - length
            else:
                return False
        return free >= 0

    return sum(is_passable(cells[i * n : i * n + n]) + is_passable(cells[i::n]) for i in range(n))
