"""Each slip has its mending among the changes on offer."""

import pytest

from gridsiege.programs.source import Source
from gridsiege.programs.syntax.code import Code
from gridsiege.repair.change import edits_of
from gridsiege.repair.numbers import value_of
from gridsiege.repair.operators import changes_to


def variants(language, text):
    source = Source("a", language, text)
    changes = changes_to(Code(source, source.tree))
    return [source.edited(edits_of([one])).text for one in changes]


def java(members):
    return f"import java.util.*; class A {{ static int[] a; static int[][] g; {members} }}"


@pytest.mark.parametrize(
    ("language", "text", "mending"),
    [
        ("java", java("void f() { g = new int[16][16]; }"), "new int[17][17]"),
        (
            "java",
            java("void f(int r, int c) { if (g[r][c] == 0) f(r + 1, c + 1); }"),
            "g[r + 1][c + 1] == 0",
        ),
        ("java", java("void f(int i, int n) { f(i + 1, n + a[i]); }"), "f(i + 1, n);"),
        ("java", java("int f(int x) { return a[x] == x ? x : a[a[x]]; }"), ": f(a[x]);"),
        ("java", java("void f(List<int[]> e) { for (int[] x : e) a = x; }"), "one[2] - other[2]"),
        ("java", java("int f(int x, int y) { return Math.floorDiv(x, y); }"), "return x / y;"),
        ("java", java("void f(int i, int d) { a[i] = -d; }"), "a[i] = -a[i + 1]"),
        ("java", java("boolean f(int d) { return d > 1; }"), "Math.abs(d) > 1"),
        ("java", java("boolean f(int c) { return c < g.length; }"), "c < g[0].length"),
        ("python", "g = [[0]]\nn = len(g)\nprint(g[0][0] < n)\n", "< len(g[0])"),
        (
            "python",
            "h, w = 2, 3\ng = [[0] * w for _ in range(h)]\nfor r in range(w): print(g[r][h - 1])\n",
            "[0] * h for _ in range(w)]\nfor r in range(h): print(g[r][w - 1])",
        ),
        ("cpp", "int n; void f() { while (turn()) { n++; } }", "do { n++; } while (turn());"),
        ("cpp", "int f() { static int n = 0; return ++n; }", "{ int n = 0;"),
        (
            "cpp",
            "int t[9], s; void f(int v, int w) { if (t[w] == s) return; if (t[v]) w++; }",
            "t[v] != s",
        ),
    ],
)
def test_a_mending_is_on_offer(language, text, mending):
    assert mending not in text and any(mending in one for one in variants(language, text))


def test_no_needless_term_is_offered():
    offered = variants("python", "n = 3\nprint(n - 1)\n")
    assert "n = 3\nprint(n)\n" in offered and not any(
        "* 1" in one or "- 0" in one for one in offered
    )


def test_a_reset_goes_before_a_loop_that_has_no_use_for_it():
    members = "static int n; void f() { for (int i = 0; i < 3; i++) a[i] = i; n++; }"
    offered = variants("java", java(members))
    assert any("n = 0; for" in one for one in offered)
    assert not any("{ n = 0; a[i]" in one for one in offered)


def test_c_calls_no_function_above_its_declaration():
    text = "int n; void f() { if (n) n++; } bool g() { return n; }"
    text += "void h() { if (g()) f(); if (n) n--; }"
    lines = [one.split("bool g") for one in variants("cpp", text)]
    assert any("n && g()" in parts[-1] for parts in lines)
    assert not any("g()" in parts[0] for parts in lines)


STARTS = {
    "python": "best = {}\nprint(best)\n",
    "java": java("void f() { long best = {}; g(best); }"),
    "cpp": "void f() { long best = {}; g(best); }",
}
SPELLINGS = {
    "python": "0xfffff 0XF_FFFF 0o3777777 0b11111111111111111111 1_048_575 1.048575e6 2**20-1"
    " int(1048575e0) (1<<20)-1",
    "java": "0xfffff 0xF_FFFF 03777777 0b11111111111111111111 1_048_575L 1048575f"
    " (int)1.048575e6 (1L<<20)-1",
    "cpp": "0xfffffu 03777777 0b11111111111111111111 1'048'575 1048575LL 1048575.f 1.048575e6"
    " (int)1.048575e6 static_cast<int>(1048575e0) (1LL<<20)-1",
}


@pytest.mark.parametrize(
    ("language", "number"), [(name, one) for name in STARTS for one in SPELLINGS[name].split()]
)
def test_every_way_to_write_a_number_is_a_number(language, number):
    assert value_of(number) == 1048575
    for text in number, f"-{number}":
        offered = variants(language, STARTS[language].replace("{}", text))
        assert STARTS[language].replace("{}", "-1000000000") in offered


@pytest.mark.parametrize("text", ["n", "e1", "0.5", "f(1)", "9**9**9", "1 < 2", "1e999", "True"])
def test_what_is_no_whole_number_has_no_value(text):
    assert value_of(text) is None


def test_a_macro_is_a_number_in_any_spelling():
    offered = variants("cpp", "#define LOW -0xff // small\n#define N (1 << 4)\nint a[N];")
    assert any("LOW -2550 //" in one for one in offered) and any("N 32\n" in one for one in offered)
