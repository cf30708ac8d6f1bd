def solve(words):
    """The marbles creep a cell at a time on the flat board. A fallen one is None."""
    width, board = int(words[1]), "".join(words[2:])
    positions = {(board.index("R"), board.index("B"))}
    seen = set(positions)
    for tilts in range(1, 11):
        reached = set()
        for start in positions:
            for step in 1, -1, width, -width:
                marbles, before = list(start), None
                while marbles != before:
                    before = marbles[:]
                    for n, at in enumerate(marbles):
                        if at and board[at + step] != "#" and at + step not in marbles:
                            marbles[n] = None if board[at + step] == "O" else at + step
                if marbles[1] and not marbles[0]:
                    return tilts
                if marbles[1]:
                    reached.add(tuple(marbles))
        positions = reached - seen
        seen |= reached
    return -1
