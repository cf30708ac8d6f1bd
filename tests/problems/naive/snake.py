def solve(words):
    """The body is the end of the head's trail, which is a list of complex numbers."""
    n, k = int(words[0]), int(words[1])
    apples = {complex(int(words[3 + 2 * i]), int(words[2 + 2 * i])) for i in range(k)}
    turns = dict(zip(words[3 + 2 * k :: 2], words[4 + 2 * k :: 2], strict=True))
    trail, way = [1 + 1j], 1
    while True:
        head, length = trail[-1] + way, 1 + len(apples.intersection(trail))
        if head in trail[-length:] or not (0 < head.real <= n and 0 < head.imag <= n):
            return len(trail)
        way *= {"D": 1j, "L": -1j, None: 1}[turns.get(str(len(trail)))]
        trail.append(head)
