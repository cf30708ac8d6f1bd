"""Which edits a person would write."""

import json

import pytest
from support import ROOT

from gridsiege.programs.habits.common import readable
from gridsiege.programs.source import Source, language_of
from gridsiege.programs.syntax.code import Code
from gridsiege.repair.contrivance import Habits

TRAIL, TOUR, FILM = "1949-trail/wrong.py", "2105-dessert-tour/wrong.py", "2112-film/wrong.cpp"
PAPER = "17136-paper-cover/wrong.java"


def is_contrived(path, text, edited):
    sources = (Source(path.name, language_of(path), one) for one in (text, edited))
    before, after = (Code(source, readable(source).tree) for source in sources)
    return Habits(before).is_contrived(after)


def judged(name, old, new):
    path = ROOT / "tests" / "reported" / name
    text = path.read_text("utf-8")
    assert old in text
    return is_contrived(path, text, text.replace(old, new, 1))


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (TRAIL, "before - K", "land[r][c] - can_dig"),
        (TRAIL, "1, False)", "1, length)"),
        (TRAIL, "before - K", "seen[r][c]"),
        (TRAIL, "0 <= r < N and", "r and"),
        (TRAIL, "length > best", "N == 2"),
        (TRAIL, "length > best", "length > 1000000000"),
        (TRAIL, "before - K", "before * 1"),
        (TRAIL, "best = length", "best = best"),
        (TRAIL, "        best = length", "        pass\n    best = length"),
        (TOUR, "nr = r + DR[d]", "nr = 1000000000"),
        (TOUR, "closed = True", "closed = False"),
        (TOUR, "if closed:", "if eaten[0]:"),
        (TOUR, "    if closed:", "    closed = False\n    if closed:"),
        (TOUR, "    if closed:", "    return\n    if closed:"),
        (TOUR, "if closed:", "if closed:\n        go(nr, nc, d + 1, count + 1)"),
        (FILM, "kind == -1", "kind != -1"),
        (FILM, "if (left > 0)", "if (left)"),
        (FILM, "left - 1", "left - passes() * (row > 0)"),
        (PAPER, "fits(r, c, size))", "size < size)"),
    ],
)
def test_no_person_writes_this(name, old, new):
    assert judged(name, old, new)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (TRAIL, "before - K", "land[r][c] - 1"),
        (TRAIL, "length > best", "N == 1"),
        (TRAIL, "not inside(nr, nc) or", "not inside(nr, nc) or not land[nr][nc] or"),
        (TOUR, "        closed = True\n", ""),
        (TOUR, "d == 3", "d == 2"),
        (
            FILM,
            "if (search(row + 1, left)) return true;",
            "{ if (search(row + 1, left)) return true; }",
        ),
        (FILM, "run = 1;", "run = 0;"),
    ],
)
def test_a_person_may_write_this(name, old, new):
    assert not judged(name, old, new)


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("int f(int n, int on) { if (on) f(1, 0), f(2, 1); return n - 2; }", "- 2", "- on", True),
        ("int f(int n) { int sum = n > 1; sum += n == 2; return sum; }", "==", "!=", False),
        ("int f(int n) { if (n) return n - 1; if (n > 5) n++; }", "n > 5", "!n", False),
        ("void f(int i, int n) { f(i + 1, n + i); }", "}", "f(i + 1, n); }", False),
        ("void f(int i, int n) { f(i + 1, n + i); }", "}", "f(i + 1, n + i); }", True),
    ],
    ids=["an int flag", "sums truths", "tests numbers", "skips", "repeats"],
)  # fmt: skip
def test_the_programs_own_idiom_counts(text, old, new, expected):
    assert is_contrived(ROOT / "a.cpp", text, text.replace(old, new)) == expected


@pytest.mark.thorough
def test_no_true_fix_of_the_benchmark_is_contrived():
    for file in sorted((ROOT / "benchmarks" / "slips").glob("*/slips.json")):
        listed = json.loads(file.read_text("utf-8"))
        right = (path := file.parent / listed["program"]).read_text("utf-8")
        for slip in listed["slips"]:
            lines = right.split("\n")
            for edit in slip["edits"]:
                lines[edit["line"] - 1] = lines[edit["line"] - 1].replace(edit["old"], edit["new"])
            assert not is_contrived(path, "\n".join(lines), right), (file, slip)
