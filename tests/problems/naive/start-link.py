def solve(words):
    n, *cells = map(int, words)

    def place(player, start, link, lead):
        if max(len(start), len(link)) > n // 2:
            return sum(cells)
        if player == n:
            return abs(lead)
        gains = [cells[player * n + other] + cells[other * n + player] for other in range(n)]
        return min(
            place(player + 1, [*start, player], link, lead + sum(gains[one] for one in start)),
            place(player + 1, start, [*link, player], lead - sum(gains[one] for one in link)),
        )

    return place(1, [0], [], 0)
