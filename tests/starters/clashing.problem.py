"""Names and words that a language, its library or a starter itself has a use for."""

from gridsiege.spec import Grid, Int, Judge, Line, Neighbours, OneOf, Problem, Records, Row, Text


class Clashing(Problem):
    title = "Huffman coding: \\users {x}"
    legend = ("A path is C:\\users\\", "Is it ??/", "두 줄로 된\n설명 */ 입니다")
    judge = Judge(cases=3)
    format = (
        Line(count=Int(2, 3, "T"), size=Int(1, 3, "i"), y1=Int(0, 9), answer=Int(0, 9, "N")),
        Line(**{"class": Int(0, 9, "N"), "int": Int(0, 9, "A[i]"), "개수": Int(1, 2)}),
        Line(end=Int(0, 9, "EOF"), br=Int(0, 9), st=Int(0, 9), input=Int(0, 9), _x=Int(0, 9)),
        Line(top_left=Int(0, 9), topLeft=Int(0, 9), tc=Int(0, 9), row=Int(1, "size")),
        Row("list", "개수", Int(0, 9)),
        Row("map", "count", OneOf("/", "\\")),
        Row("solve", "size", OneOf("위", "아래")),
        Text("string", 2, "a\\"),
        Grid("line", 2, "size", OneOf(".", "#"), packed=True),
        Grid("digit", 2, "size", Int(0, 9), packed=True),
        Grid("격자", 1, 2, Int(0, 9)),
        Records("strings", 2, new=Int(0, 9), size=Int(1, "row", "new"), words=OneOf("L", "R")),
        Records("mains", "count", this=Int(0, 9, "Main")),
        Records("words", 1, index=Int(0, 9, "i"), time=OneOf("am", "pm")),
        Neighbours("degree", "count"),
    )

    def solve(self, case):
        return [case.count, *case.list]
