def solve(words):
    """Keeps each pupil's seat as a complex number, and measures distances."""
    n, *rest = map(int, words)
    lines = [rest[start : start + 5] for start in range(0, len(rest), 5)]
    free, seats = {complex(r, c) for r in range(n) for c in range(n)}, {}

    def friends(seat, liked):
        return sum(abs(seats[one] - seat) == 1 for one in liked if one in seats)

    for pupil, *liked in lines:
        _friends, _free, row, column = min(
            (-friends(z, liked), -len(free & {z + 1, z - 1, z + 1j, z - 1j}), z.real, z.imag)
            for z in free
        )
        seats[pupil] = complex(row, column)
        free.remove(seats[pupil])
    return sum(10 ** friends(seats[pupil], liked) // 10 for pupil, *liked in lines)
