"""The problem that the manual teaches with, and programs for it."""

import re

from support import ROOT, saved

EIGHT_WAYS = """n, m = map(int, input().split())
field = [input().split() for _ in range(n)]
def drain(r, c):
    if not (0 <= r < n and 0 <= c < m and field[r][c] == "1"):
        return 0
    field[r][c] = "0"
    for down in -1, 0, 1:
        for right in -1, 0, 1:
            drain(r + down, c + right)
    return 1
print(sum(drain(r, c) for r in range(n) for c in range(m)))
"""


def documented_ponds(folder, page="problem-files.md"):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return saved(folder / "ponds.problem.py", re.search(r"```python\n(.*?)```", text, re.S)[1])
