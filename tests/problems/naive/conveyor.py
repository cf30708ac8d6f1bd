def solve(words):
    """The cells stay still, and the two ends move backwards round them."""
    n, k, *cells = map(int, words)
    robots, step = [], 0
    while cells.count(0) < k:
        step += 1
        start, end = -step % (2 * n), (n - 1 - step) % (2 * n)
        robots = [cell for cell in robots if cell != end]
        for index, cell in enumerate(robots):
            ahead = (cell + 1) % (2 * n)
            if cells[ahead] and ahead not in robots:
                robots[index] = ahead
                cells[ahead] -= 1
        robots = [cell for cell in robots if cell != end]
        if cells[start]:
            robots.append(start)
            cells[start] -= 1
    return step
