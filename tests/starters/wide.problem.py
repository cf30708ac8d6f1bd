"""Values and answers that no int holds, and cells of every kind."""

from gridsiege.spec import BOJ, Grid, Int, Line, OneOf, Problem, Records, Row, Word


class Wide(Problem):
    title = "큰 수"
    judge = BOJ(31999, 1)
    format = (
        Line(power=Int(31, 40), top=Int(0, "2**power"), least=Int(-(2**63), -(2**62))),
        Line(huge=Int(10**25, 10**30), edge=Int(2**31 - 1, 2**31), name=Word("xyz", 1, 5)),
        Row("amounts", "min(top * 1000 + 1, 3)", Int("top", "top * 1000")),
        Row("mixed", 4, Int(-99, 99), OneOf("plus", "-")),
        Grid("costs", 2, 2, Int(1, 9), diagonal=10**12),
        Grid("links", 2, 2, Int(1, 9), diagonal="-"),
        Grid("signs", 2, 2, OneOf(0, "#"), packed=True),
        Grid("letters", 2, 2, OneOf("a", "b")),
        Grid("names", 1, 2, Word("ab", 1, 3)),
        Records("spans", 2, last=Int("first", "first * first"), first=Int(10**5, 10**6)),
    )

    def solve(self, case):
        return case.least
