"""Reading a reply, and dropping the needless parts of its program."""

from textwrap import indent

import pytest
from support import STUDENTS

from gridsiege.programs.loading import load
from gridsiege.programs.source import Source
from gridsiege.repair.model.differences import edits_towards
from gridsiege.repair.model.reading import program_in, seems_abridged, without_thoughts
from gridsiege.repair.model.statements import words_of
from gridsiege.repair.model.trimming import fewest, trimmed

OLD = "count = int(input())\nnumbers = list(map(int, input().split()))\nprint(min(numbers))\n"
NEW, DRAFT = OLD.replace("min", "max"), OLD.replace("min", "sum")
ORIGINAL = Source("a.py", "python", OLD)
REPLIES = {
    "prose": f"Sure! The bug is `min`.\n\n```python\n{NEW}```\nGood luck!",
    "no label": f"```\n{NEW}```",
    "wrong label": f"```text\n{NEW}```",
    "tildes": f"~~~py\n{NEW}~~~",
    "CRLF": f"Fixed:\n```python\n{NEW}```\n".replace("\n", "\r\n"),
    "original first": f"Yours:\n```\n{OLD}```\nMine:\n```\n{NEW}```",
    "original last": f"```\n{NEW}```\nIt was:\n```\n{OLD}```",
    "second thoughts": f"```\n{DRAFT}```\nWait, no:\n```\n{NEW}```",
    "snippets around": f"```\nmin(x)\n```\n```\n{NEW}```\n```\nprint(input())\n```\n```\n1 2\n```",
    "thoughts": f"<think>\n```\n{DRAFT}\n</think>\n```python\n{NEW}```",
    "thoughts with no start": f"```\n{DRAFT}\n</think>```python\n{NEW}```",
    "in a list": "1. Use this:\n\n" + indent(f"```python\n{NEW}```", "   "),
    "in tags": f"<div>\n```python\n{NEW}```\n</div>",
    "fences that share a line": f"Here: ```python\n{NEW.rstrip()}```\nDone.",
    "no closing fence": f"```python\n{NEW}",
    "no fence": NEW,
}


@pytest.mark.parametrize("reply", REPLIES.values(), ids=REPLIES)
def test_the_program_is_found(reply):
    assert program_in(without_thoughts(reply), ORIGINAL).text.strip() == NEW.strip()


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "You should read the input and print the largest.",
        "```python\nprint(max(numbers))\n```",
        f"<think>\n```\n{DRAFT}```\nBut what if",
        f"```\n{NEW * 1000}```",
    ],
    ids=["empty", "prose", "snippet", "only thoughts", "huge"],
)
def test_no_program_is_found(reply):
    assert program_in(without_thoughts(reply), ORIGINAL) is None


@pytest.mark.parametrize("gap", ["# ... rest unchanged", "...", "# 이하 동일"])
def test_an_abridged_program_is_known(gap):
    short = "count = int(input())\n{}\nprint(max(numbers))\n"
    assert seems_abridged(Source("a.py", "python", short.format(gap)), ORIGINAL)
    assert not seems_abridged(Source("a.py", "python", short.format("# largest")), ORIGINAL)
    assert not seems_abridged(Source("a.py", "python", NEW + gap), ORIGINAL)


JAVA = """\
package week3;
public class Boj1 {
\tstatic int[] d={0,1};
\tpublic static void main(String[] a) {
\t\tint s=0; // 합
\t\tfor(int i=0;i<9;i++) s+=i; // 더하기
\t\tif(s>0) {
\t\t\ts--;
\t\t}
\t\tSystem.out.println(s);
\t}
}
"""
TIDIED_JAVA = """\
import java.util.*;

/** Adds up. */
public class Main
{
    static int[] d = { 0, 1 };

    public static void main(String[] args)
    {
        int total = 0;
        for (int index = 0; index <= 9; index++) total += index; // FIXED
        if (total > 0)
        {
            total--;
            total *= 2;
        }
        System.out.println(total);
    }
}
"""
PYTHON = "def f(a):\n  s=0  # 합\n  for x in a:\n    s+=x\n    s%=7\n  return min(s,1)\n"
TIDIED_PYTHON = '''\
import sys


def f(values):
    """Adds up."""
    total = 0
    for x in values:
        # Add it.
        total += x
    total %= 7
    return max(
        total, 1
    )
'''
CPP = "#include <cstdio>\n#define N 9\nint main(){\n  int n=1;\n  n++;\n  return n;\n}\n"
LOOP = "void f(){\n for(;;i++)\n  if(i<n)\n   s+=i;\n}\n"
TIDIED_LOOP = "void f() { for (;; ++i) if (i <= n) s = s + i; }"
TIDIED_CPP = "#include <cstdio>\n#include <map>\n#define N 10\nint main() { int n = 1; return n; }"


@pytest.mark.parametrize(
    ("language", "old", "new", "is_right", "change"),
    [
        ("java", JAVA, TIDIED_JAVA, lambda text: "<=" in text, ("i<9", "i <= 9")),
        ("java", JAVA, TIDIED_JAVA, lambda text: "*=" in text, ("s--;", "s--;\n\t\t\ts *= 2;")),
        ("python", PYTHON, TIDIED_PYTHON, lambda text: "max" in text, ("min", "max")),
        ("python", PYTHON, TIDIED_PYTHON, lambda text: " %= " in text, ("    s%=7", "  s %= 7")),
        ("cpp", CPP, TIDIED_CPP, lambda text: "10" in text, ("N 9", "N 10")),
        ("cpp", LOOP, TIDIED_LOOP, lambda text: "<=" in text, ("i<n", "i <= n")),
        ("cpp", CPP, TIDIED_CPP, lambda text: "++" not in text, ("  n++;\n", "")),
    ],
    ids=["altered", "added", "like a renaming", "dedented", "macro", "bare body", "removed"],
)
def test_only_the_needed_change_is_left(language, old, new, is_right, change):
    old, new = (Source("a", language, text) for text in (old, new))
    assert trimmed(old, new, lambda one: is_right(one.text)).text == old.text.replace(*change)


@pytest.mark.parametrize("suffix", [".py", ".java", ".cpp"])
def test_all_edits_together_give_the_other_program(suffix):
    programs = [load(path) for path in sorted(STUDENTS.glob(f"*/*/*{suffix}"))[:8]]
    assert len(programs) == 8
    for old, new in zip(programs, programs[1:], strict=False):
        assert words_of(old.rewritten(edits_towards(old, new))) == words_of(new), new.name


def test_parts_that_only_go_together_are_dropped():
    def suffice(parts):
        return {2, 11} <= set(parts) and (5 in parts) == (6 in parts)

    assert fewest(list(range(13)), suffice) == [2, 11]
