def solve(words):
    """One quarter turn at a time, on the flat room."""
    _n, m, r, c, d, *room = map(int, words)
    at, steps = r * m + c, [-m, 1, m, -1]
    while True:
        room[at] = 2
        if all(room[at + step] for step in steps):
            at -= steps[d]
            if room[at] == 1:
                return room.count(2)
        else:
            d = (d - 1) % 4
            if not room[at + steps[d]]:
                at += steps[d]
