"""A starter in C++14, with no header or extension that Visual Studio lacks."""

import re
from collections.abc import Iterator, Sequence

from gridsiege.spec.formula import Formula
from gridsiege.spec.parts.graph import Neighbours
from gridsiege.spec.parts.grid import Grid
from gridsiege.spec.parts.part import Part
from gridsiege.spec.parts.records import Records
from gridsiege.spec.parts.row import Row, Text
from gridsiege.starters.answers import Layout
from gridsiege.starters.braces import BracesWriter, block
from gridsiege.starters.cpp_names import TAKEN
from gridsiege.starters.kinds import Kind
from gridsiege.starters.lengths import Arithmetic
from gridsiege.starters.writer import Variable

_TYPES = {Kind.INT: "int", Kind.LONG: "long long", Kind.CHARACTER: "char"}
_LIKE_A_MACRO = "[A-Z]{3}[A-Z0-9]*"


class CppWriter(BracesWriter):
    """The values are global, so that any function which the student adds can use them."""

    taken = TAKEN | {"degree", "digit"}
    arithmetic = Arithmetic("", "long long")

    def is_taken(self, name: str) -> bool:
        return name in self.taken or bool(re.fullmatch(_LIKE_A_MACRO, name))

    def program(self, stem: str) -> Iterator[str]:
        code = [*self.declarations(), "", *self._solve(), "", *block("int main()", self._main())]
        needs_cmath = any(re.search(r"\b(abs|floor|pow)\(", line) for line in self.reading())
        headers = ["algorithm", *["cmath"] * needs_cmath, "iostream", "string", "vector"]
        yield from (f"#include <{header}>" for header in headers)
        yield from ("using namespace std;", "", *code)

    def type_of(self, kind: Kind) -> str:
        return _type(kind)

    def record(self, name: str, fields: Sequence[str]) -> list[str]:
        return block(f"struct {name}", fields, "};")

    def declared_type(self, part: Part, kind: Kind) -> str:
        match part:
            case Text():
                return "string"
            case Row():
                return f"vector<{_type(kind)}>"
            case Grid() if part.packed and not kind.is_number:
                return "vector<string>"
            case Grid():
                return f"vector<vector<{_type(kind)}>>"
            case Records():
                return f"vector<{self.class_names[part.name]}>"
            case Neighbours():
                return "vector<vector<int>>"
        return _type(kind)

    def _solve(self) -> list[str]:
        kind, layout = self.answer
        result = _type(kind) if layout is Layout.SINGLE else f"vector<{_type(kind)}>"
        start = " = 0" if result in _TYPES.values() else ""
        body = [f"{result} answer{start};", "", *self.task(), "", "return answer;"]
        return block(f"{result} solve()", body)

    def _main(self) -> Iterator[str]:
        yield from ("ios::sync_with_stdio(false);", "cin.tie(nullptr);", "")
        case = [*self.reading(), "", *self._printing()]
        yield from ("int T;", "cin >> T;", *self.each_case(case)) if self.judge.cases > 1 else case
        yield "return 0;"

    def _printing(self) -> Iterator[str]:
        (kind, layout), is_tagged = self.answer, self.judge.tagged
        tag = f' << "#" << {self.tag} << " "' * is_tagged
        if layout is Layout.SINGLE:
            yield f'cout{tag} << solve() << "\\n";'
            return
        yield f"vector<{_type(kind)}> answer = solve();"
        if is_tagged:
            yield f"cout{tag};"
        after = '"\\n"' if layout is Layout.LINES else '" "'
        yield from block(f"for ({_type(kind)} value : answer)", [f"cout << value << {after};"])
        if layout is Layout.ONE_LINE:
            yield 'cout << "\\n";'
        elif is_tagged:
            yield 'if (answer.empty()) cout << "\\n";'

    def read_line(self, variables: Sequence[Variable]) -> list[str]:
        return [" >> ".join(["cin", *(one.name for one in variables)]) + ";"]

    def read_text(self, part: Text, name: str) -> list[str]:
        is_ever_empty = min(self.outcomes(part.width)) <= 0
        return [f"{name}.clear();"] * is_ever_empty + self._read_string(name, part.width)

    def _read_string(self, name: str, length: Formula) -> list[str]:
        """`cin` would pass over an empty line, and take the next word."""
        if min(self.outcomes(length)) > 0:
            return [f"cin >> {name};"]
        return [f"if ({self.comparable(length)} > 0) cin >> {name};"]

    def read_row(self, part: Row, row: Variable) -> Iterator[str]:
        yield f"{row.name}.resize({self.length(part.width)});"
        yield from self.loop("i", part.width, [f"cin >> {row.name}[i];"])

    def read_grid(self, part: Grid, grid: Variable) -> Iterator[str]:
        name, rows, columns = grid.name, *map(self.length, part.lengths)
        if part.packed and not grid.kind.is_number:
            yield f'{name}.assign({rows}, "");'
            yield from self.loop("i", part.height, self._read_string(f"{name}[i]", part.width))
            return
        yield f"{name}.assign({rows}, vector<{_type(grid.kind)}>({columns}));"
        cell = [f"cin >> {name}[i][j];"]
        if part.packed:
            cell = ["char digit;", "cin >> digit;", f"{name}[i][j] = digit - '0';"]
        yield from self.loop("i", part.height, self.loop("j", part.width, cell))

    def read_records(self, part: Records, name: str) -> Iterator[str]:
        yield f"{name}.resize({self.length(part.height)});"
        fields = [one._replace(name=f"{name}[i].{one.name}") for one in self.fields(part)]
        yield from self.loop("i", part.height, self.read_line(fields))

    def read_neighbours(self, name: str, count: str) -> Iterator[str]:
        yield f"{name}.resize({count} + 1);"
        row = block("for (int j = 0; j < degree; j++)", [f"cin >> {name}[i][j];"])
        body = ["int degree;", "cin >> degree;", f"{name}[i].resize(degree);", *row]
        yield from block(f"for (int i = 1; i <= {count}; i++)", body)

    def harmless(self, comment: str) -> str:
        """A backslash at the end, or its trigraph, would put the next line into the comment."""
        return comment + " ." * comment.endswith(("\\", "??/"))


def _type(kind: Kind) -> str:
    return _TYPES.get(kind, "string")
