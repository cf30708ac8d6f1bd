"""What is said of an edited text, and the patch that makes it."""

import pytest
from support import saved

from gridsiege.check.fix import Fix, Repair
from gridsiege.programs.loading import load
from gridsiege.repair.patch import edits_between, proposal_between
from gridsiege.reports.fix import blocks

TEXT = """\
n = int(input())  # 크기
best = 0
for i in range(n):
    count = 0
    if i < n - 1:
        count += grid[i][j]
    best = max(best, count)
print(best)
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "new",
    [
        TEXT,
        "import sys\n" + TEXT + "print()\n",
        TEXT.partition("\n")[2].replace("print(best)\n", ""),
        TEXT.replace("best = 0", "best = -1  # 최대\nj = 0"),
    ],
    ids=["the same", "longer", "shorter", "altered"],
)
def test_a_whole_text_is_saved_in_the_files_own_form(tmp_path, encoding, ending, new):
    (path := tmp_path / "a.py").write_bytes(TEXT.replace("\n", ending).encode(encoding))
    source = load(path)
    edits = edits_between(source, new.rstrip())
    assert source.saved(edits) == new.replace("\n", ending).encode(encoding)
    assert bool(proposal_between(source, new).patch) == (new != TEXT)


def test_a_character_that_the_encoding_lacks_does_no_harm(tmp_path):
    source = load(saved(tmp_path / "a.py", TEXT, "cp949"))
    assert b"+best = 0  # ?" in proposal_between(source, TEXT.replace("t = 0", "t = 0  # 🙂")).patch


@pytest.mark.parametrize(
    ("old", "new", "line", "sentence"),
    [
        ("i < n", "i <= n", 5, "Write “i <= n - 1” in place of “i < n - 1”."),
        ("n - 1", "n", 5, "Write “n” in place of “n - 1”."),
        ("range(n)", "range(n + 1)", 3, "Write “range(n + 1)” in place of “range(n)”."),
        ("[i][j]", "[j][i]", 6, "Swap “i” and “j”."),
        ("n - 1:", "n - 1 and j > 0:", 5, "Also check “j > 0”."),
        ("if i", "if j > 0 and i", 5, "Also check “j > 0”."),
        ("    if i < n - 1:\n        count += grid[i][j]\n", "", 5, "Remove “if i < n - 1: ...”."),
        ("    count = 0\n", "", 4, "Remove “count = 0”."),
        ("    best =", "    j = 0\n    best =", 7, "Add “j = 0” just above line 7."),
        ("    best =", "        j = 0\n    best =", 7, "Add “j = 0” just below line 6."),
        (
            "for i in range(n):\n    count = 0\n",
            "count = 0\nfor i in range(n):\n",
            4,
            "Move “count = 0” to just above line 3.",
        ),
        (
            "    best = max",
            "best = max",
            7,
            "Indent “best = max(best, count)” less, so that it comes after the block above.",
        ),
    ],
)
def test_the_sentence_says_what_the_diff_shows(tmp_path, old, new, line, sentence):
    source = load(saved(tmp_path / "a.py", TEXT))
    assert proposal_between(source, TEXT.replace(old, new)).sentences == [(line, sentence)]


def test_a_moved_line_is_shown_between_its_neighbours(tmp_path):
    source = load(saved(tmp_path / "a.py", TEXT))
    moved = TEXT.replace("best = 0\n", "").replace("print", "best = 0\nprint")
    fix = Fix(proposal_between(source, moved), 1, False, 0)
    (shown,) = blocks(Repair((fix,)))
    assert shown.blocks[0].text.split("\n") == [
        "  1 | n = int(input())  # 크기",
        "- 2 | best = 0",
        "  3 | for i in range(n):",
        "  ...",
        "  7 |     best = max(best, count)",
        "+   | best = 0",
        "  8 | print(best)",
    ]
    assert shown.blocks[1].text == "Move “best = 0” to just above line 8."
