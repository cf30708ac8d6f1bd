"""A program that hangs or is too slow gets the line where its time goes, or nothing."""

import json
from textwrap import dedent

import pytest
from support import FAULTS, NEEDS, ROOT, gridsiege, needs_cpu_time, saved

from gridsiege import problems
from gridsiege.check import hot_spot
from gridsiege.check.input_list import InputList
from gridsiege.check.setup import Setup, Submitted
from gridsiege.check.tester import Tester as ProgramTester
from gridsiege.programs.profiling import read_samples
from gridsiege.programs.runner import Run
from gridsiege.programs.self_test import confine
from gridsiege.programs.supervisor import Supervisor

JAVA = "import java.util.*; public class Solution {{ {} }}"
MAIN = "public static void main(String[] arguments) throws Exception"


def program(name, suffix, kind, text, is_quick=False):
    """A line that may be named has the word `suspect`. With a `kind`, one must be."""
    text = JAVA.format(dedent(text)) if suffix == ".java" else dedent(text)
    marks = [*NEEDS[suffix], *[pytest.mark.thorough] * (not is_quick)]
    return pytest.param(suffix, kind, text, id=name + suffix, marks=marks)


PROGRAMS = [
    program("pinball", ".py", "stuck", (FAULTS / "endless" / "pinball.py").read_text(), True),
    program("mutual recursion", ".py", "function", """
        def choose(row):  # suspect
            if row < 60:
                for kind in range(3): inject(row + 1)
        def inject(row): choose(row)  # suspect
        for depth in range(60, -1, -20):
            choose(depth)
    """, True),
    program("a library call after a busy loop", ".py", "operation", """
        import itertools
        for step in range(100_000): pass
        for case in range(1): sum(itertools.repeat(1))  # suspect
    """, True),
    program("a library call in a loop, beside a busier loop", ".py", "stuck", """
        numbers = list(range(300_000))
        for start in range(10**6):  # suspect
            for step in range(300): pass
            -1 in numbers
    """),
    program("a long loop inside the endless one", ".py", "stuck", """
        while 1:  # suspect
            for cell in range(5000):
                if cell < 0: break
            else: continue
    """),
    program("a search that marks nothing", ".py", "stuck", """
        queue = [(0, 0)]
        for r, c in queue:  # suspect
            for d in range(4): queue.append((r + d, [0] * 200))
    """),
    program("orders within a loop over starts", ".py", "loop", """
        from itertools import permutations
        for start in range(10**6):
            for order in permutations(range(7)):  # suspect
                for place in order: pass
    """),
    program("a generator that is left suspended", ".py", "stuck", """
        def numbers():
            while True: yield 1
        source = numbers()
        for _ in range(10**9): next(source)  # suspect
    """),
    program("a comprehension", ".py", None, "[0 for a in range(10**12) if a < 0]"),
    program("a thread", ".py", "stuck", """
        import threading
        def main():
            left = 5
            while left > 0: pass  # suspect
        threading.Thread(target=main).start()
    """),
    program("reading past the end", ".py", "stuck", """
        import sys
        while sys.stdin.readline() != "0 0": pass  # suspect
    """),
    program("too deep for the usual limit", ".py", "function", """
        def search(depth):  # suspect
            return depth < 1500 and (search(depth + 1) or search(depth + 1))
        search(0)
    """),
    program("printing", ".py", "stuck", "while True: print(1)  # suspect"),
    program("sleeping", ".py", None, "import time; time.sleep(99)"),
    program("finishing at once", ".py", None, "for step in range(500_000): pass", True),
    program("labels", ".java", "stuck", f"""
        static int sum; {MAIN} {{
            cases: for (int t = 0; t < 50; t++)
                moves: do {{ // suspect
                    for (int d : new int[4]) if (d > 0) continue cases; else if (d < 0) break moves;
                }} while (sum == 0);for (;;) {{}}
        }}
    """, True),
    program("no pruning", ".java", "function", f"""
        static int[] film = new int[40]; {MAIN} {{ search(0); }}
        @SuppressWarnings("all")
        static boolean search(int row) {{ // suspect
            if (row == 40) {{ for (int cell : film) if (cell > 5) return true; return false; }}
            for (film[row] = 0; film[row] < 3; film[row]++) if (search(row + 1)) return true;
            return false;
        }}
    """),
    program("a search that marks nothing", ".java", "stuck", f"""
        {MAIN} {{
            Queue<int[]> queue = new LinkedList<>(); queue.add(new int[2]);
            while (!queue.isEmpty()) {{ // suspect
                int[] at = queue.poll();
                for (int d = 0; d < 4; d++) queue.add(new int[] {{at[0] + d, at[1]}});
            }}
        }}
    """),
    program("a lambda in a thread", ".java", "stuck", f"""
        {MAIN} {{
            new Thread(null, () -> {{
                for (int i = 0, j = 0; i < 5; j++); // suspect
            }}, "", 1 << 26).start();
        }}
    """),
    program("printing", ".java", "stuck", f"""
        {MAIN} {{ while (true) System.out.println(1); }} // suspect
    """),
    program("macros", ".cpp", "stuck", """
        #include <cstdio>
        #define REP(i, n) for (int i = 0; i < n; i++)
        #define int long long
        constexpr int twice(int n) { for (int i = 0; i < 1; i++) n *= 2; return n; }
        volatile int board[twice(2)];
        signed main() {
            REP(t, 50) {
                while (!board[0]) // suspect
                    for (int r = 0; r < 4; r++) REP(c, 4) { if (board[c]) goto done; }
            }
            done: return 0;
        }
    """, True),
    program("a recursive lambda", ".cpp", "function", """
        #include <bits/stdc++.h>
        int main() {
            std::vector<int> papers(5);
            std::function<void(int)> cover = [&](int cell) { // suspect
                if (cell < 100) for (int& left : papers) left--, cover(cell + 1), left++;
            };
            cover(0);
        }
    """),
    program("a search that marks nothing", ".cpp", "stuck", """
        #include <queue>
        int main() {
            std::queue<std::pair<int, int>> waiting; waiting.push({0, 0});
            while (!waiting.empty()) { // suspect
                auto at = waiting.front(); waiting.pop();
                for (int d = 0; d < 4; d++) waiting.push({at.first + d, at.second});
            }
        }
    """),
    program("an endless macro", ".cpp", None, """
        #define FOREVER for (;;)
        volatile int sum;
        int main() { for (int i = 0; i < 1000000; i++) sum = i; FOREVER { sum = 1; } }
    """),
    program("no pruning", ".c", "function", """
        volatile int film[40];
        void search(int row) { // suspect
            if (row < 40) for (film[row] = 0; film[row] < 3; film[row]++) search(row + 1);
        }
        int main(void) { int t = 50; while (t--) search(0); }
    """, True),
    program("printing", ".c", "stuck", """
        #include <stdio.h>
        int main(void) { int n = 1; do printf("%d\\n", n); while (n); } // suspect
    """),
]  # fmt: skip


@pytest.fixture(scope="module")
def setup():
    with Supervisor() as supervisor:
        confine(supervisor, [])
        yield Setup(InputList(problems.load("pinball"), 1), supervisor, workers=1)


@needs_cpu_time
@pytest.mark.parametrize(("suffix", "kind", "text"), PROGRAMS)
def test_the_true_line_or_none(setup, tmp_path, suffix, kind, text):
    tester = ProgramTester(setup, Submitted(saved(tmp_path / f"Solution{suffix}", text)))
    late = Run(0, "time", "", "", seconds=9, cpu_seconds=9, is_fresh=True)
    question = tester.corpus.probes[0]
    spot = hot_spot.find_hot_spot(tester, tester.judged(question, late, is_final=True))
    assert (spot and spot.kind) == kind
    assert not spot or "suspect" in tester.program.source.line(spot.line)


def test_a_line_that_was_cut_off_is_no_sample():
    (sample,) = read_samples("20 1 2 3 4\n30 1 2 3 5", place_count=1)
    assert sample.seconds == 0.02 and sample.counts[0].turns == 4


def test_the_sentence_rounds_down():
    sentence = hot_spot.HotSpot("function", 7, 48_765_432, 1.0, 1.0).sentence
    assert "over 90%" in sentence and "line 7" in sentence and "48,000,000 times" in sentence


@pytest.mark.thorough
def test_a_right_but_slow_program_gets_its_line_unless_spoilers_are_off():
    slow = "check", "pipe-push", ROOT / "tests" / "reported" / "17070-pipe-push" / "wrong.py"
    assert "Your line 32\nwhile queue:" in gridsiege(*slow).stdout
    (result,) = json.loads(gridsiege(*slow, "--json", "--no-spoilers").stdout)["results"]
    assert result["warnings"] == ["slow"] and not result["suspects"]
