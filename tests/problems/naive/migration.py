def solve(words):
    n, least, most, *people = map(int, words)
    borders = [(a, a + 1) for a in range(n * n) if (a + 1) % n]
    borders += [(a, a + n) for a in range(n * n - n)]
    days = 0
    while opened := [(a, b) for a, b in borders if least <= abs(people[a] - people[b]) <= most]:
        unions = [{a} for a in range(n * n)]
        for a, b in opened:
            for member in (joined := unions[a] | unions[b]):
                unions[member] = joined
        people = [sum(people[a] for a in union) // len(union) for union in unions]
        days += 1
    return days
