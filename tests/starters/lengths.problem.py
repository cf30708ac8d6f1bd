"""Lengths by every kind of formula, lists that may be empty, and an answer that may be too."""

from gridsiege.spec import Grid, Int, Judge, Line, OneOf, Problem, Records, Row, Text, in_lines

FORMULAS = """
    n; 2**n; n**2; 3**n; 2**n - 1; 2**(n + 1); n * (n - 1) // 2; -(-n // 2); n / 2; n / 2 * 2;
    (n - m) % 3; n % 2; abs(n - m); max(n, m, 2); min(n, m) + 1; 9 - (n + m); n + (m == 2);
    n if m > 1 else 1; 1 << n; n & 1; (n - m) // 2 + 2; 12 // (m * 2)
"""


class Lengths(Problem):
    judge = Judge(cases=4, tagged=True)
    format = (
        Line(n=Int(0, 4, "N"), m=Int(1, 3, "M")),
        Text("maybe", "n", "ab"),
        *(Row(f"row{n}", one.strip(), Int(1, 9)) for n, one in enumerate(FORMULAS.split(";"))),
        Grid("narrow", "m", "n", OneOf(".", "#"), packed=True),
        Grid("flat", "n", "m", Int(1, 9)),
        Records("pairs", "n", a=Int(1, 9), b=Int(1, 9)),
        Line(last=Int(1, 9)),
    )

    def solve(self, case):
        return in_lines(f"{one.a} {one.b}" for one in case.pairs)
