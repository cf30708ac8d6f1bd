def solve(words):
    n, _m, fuel, *rest = map(int, words)
    roads = {complex(i // n + 1, i % n + 1) for i in range(n * n) if not rest[i]}
    taxi, *ends = (complex(*rest[i : i + 2]) for i in range(n * n, len(rest), 2))
    people = dict(zip(ends[::2], ends[1::2], strict=True))

    def distance(start, end):
        reached, steps = {start}, 0
        while end not in reached:
            wider = reached | {one + 1j**turn for one in reached for turn in range(4)} & roads
            if wider == reached:
                return 10**9
            reached, steps = wider, steps + 1
        return steps

    while people:
        start = min(people, key=lambda one: (distance(taxi, one), one.real, one.imag))
        fuel -= distance(taxi, start)
        taxi = people.pop(start)
        if fuel < (length := distance(start, taxi)):
            return -1
        fuel += length
    return fuel
