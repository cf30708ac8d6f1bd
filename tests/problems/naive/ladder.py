def solve(words):
    n, _m, h, *rest = map(int, words)
    given = set(zip(rest[::2], rest[1::2], strict=True))
    # From the order of the walkers, and whether the last place has a rung, to the fewest added.
    home = bytes(range(n))
    states = {(home, False): 0}
    for a in range(1, h + 1):
        for b in range(1, n):
            before, states = states, {}
            for (order, beside), added in before.items():
                options = [] if (a, b) in given else [((order, False), added)]
                cost = added + ((a, b) not in given)
                if cost <= 3 and not (beside and b > 1):
                    swapped = order[: b - 1] + order[b - 1 : b + 1][::-1] + order[b + 1 :]
                    options.append(((swapped, True), cost))
                for state, count in options:
                    if count < states.get(state, 4):
                        states[state] = count
    return min((added for (order, _), added in states.items() if order == home), default=-1)
