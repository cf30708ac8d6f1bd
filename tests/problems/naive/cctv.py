OFFSETS = {1: [0], 2: [0, 2], 3: [0, 1], 4: [0, 1, 2], 5: [0, 1, 2, 3]}


def solve(words):
    _n, m, *cells = map(int, words)
    office = {complex(*divmod(place, m)): held for place, held in enumerate(cells)}

    def fewest(blind, cameras):
        if not cameras:
            return len(blind)
        options = set()
        for turn in range(4):
            seen = set()
            for offset in OFFSETS[office[cameras[0]]]:
                cell = cameras[0]
                while office.get(cell, 6) != 6:
                    seen.add(cell)
                    cell += 1j ** (turn + offset)
            options.add(blind - seen)
        return min(fewest(rest, cameras[1:]) for rest in options)

    empty = frozenset(cell for cell in office if not office[cell])
    return fewest(empty, [cell for cell in office if office[cell] in OFFSETS])
