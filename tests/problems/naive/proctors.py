def solve(words):
    """After the chief, an assistant starts at every C-th person."""
    _n, *rooms, b, c = map(int, words)
    return len(rooms) + sum(len(range(b, people, c)) for people in rooms)
