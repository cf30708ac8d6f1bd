from itertools import permutations


def solve(words):
    _n, first, *numbers = words[:-4]
    signs = "".join(sign * int(count) for sign, count in zip("+-*/", words[-4:], strict=True))
    results = []
    for order in set(permutations(signs)):
        value = first
        for sign, number in zip(order, numbers, strict=True):
            value = int(eval(f"{value} {sign} {number}"))
        results.append(value)
    return f"{max(results)} {min(results)}"
