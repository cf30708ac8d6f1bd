import re


def solve(words):
    """Peels the board from the outside, and keeps the marbles as a string."""
    n, rest = int(words[0]), words[2:]
    rows, line = [rest[n * row : n * row + n] for row in range(n)], ""
    while rows:
        line += "".join(rows[0])
        rows = list(zip(*rows[1:], strict=True))[::-1]
    line, score = line[::-1].replace("0", ""), 0
    for way, reach in zip(rest[n * n :: 2], rest[n * n + 1 :: 2], strict=True):
        for far in range(int(reach), 0, -1):
            place = (2 * far - 1) ** 2 - 1 + far - 1 + 2 * far * "3241".index(way)
            line = line[:place] + line[place + 1 :]
        while found := re.findall("1{4,}|2{4,}|3{4,}", line):
            score += sum(map(int, "".join(found)))
            line = re.sub("1{4,}|2{4,}|3{4,}", "", line)
        line = "".join(f"{len(run)}{run[0]}" for run in re.findall("1+|2+|3+", line))[: n * n - 1]
    return score
