"""A starter in Java 8."""

import re
from collections.abc import Iterator, Sequence

from gridsiege.spec.parts.graph import Neighbours
from gridsiege.spec.parts.grid import Grid
from gridsiege.spec.parts.part import Part
from gridsiege.spec.parts.records import Records
from gridsiege.spec.parts.row import Row, Text
from gridsiege.starters.answers import Layout
from gridsiege.starters.braces import BracesWriter, block
from gridsiege.starters.kinds import Kind
from gridsiege.starters.lengths import Arithmetic
from gridsiege.starters.writer import Variable

_TAKEN = """
    abstract assert boolean break byte case catch char class const continue default do double else
    enum extends false final finally float for goto if implements import instanceof int interface
    long native new null package private protected public record return short static strictfp super
    switch synchronized this throw throws transient true try var void volatile while yield
    args br st line java ArrayDeque ArrayList Array Arrays BufferedReader Character Collections
    Comparable Deque Exception HashMap HashSet IOException InputStreamReader Integer LinkedList List
    Long Main Map Math Object PriorityQueue Queue Set Solution Stack String StringBuilder
    StringTokenizer System
"""
_TYPES = {Kind.INT: "int", Kind.LONG: "long", Kind.CHARACTER: "char"}
_BOXES = {Kind.INT: "Integer", Kind.LONG: "Long"}
_PARSERS = {
    Kind.INT: "Integer.parseInt({})",
    Kind.LONG: "Long.parseLong({})",
    Kind.CHARACTER: "{}.charAt(0)",
}
_SPLIT_LINE = "st = new StringTokenizer(br.readLine());"
_WHOLE_LINE = "br.readLine().trim()"


class JavaWriter(BracesWriter):
    """The values are static fields, so that any method which the student adds can use them."""

    taken = frozenset(_TAKEN.split())
    arithmetic = Arithmetic("Math.", "long")
    modifier = "static "

    def program(self, stem: str) -> Iterator[str]:
        yield from ("import java.io.*;", "import java.util.*;", "")
        # The judge fixes the class's name, and only a public class must be named like its file.
        head = "public " * (stem == self.stem) + f"class {self.stem}"
        main = block("public static void main(String[] args) throws IOException", self._main())
        yield from block(head, [*self.declarations(), "", *self._solve(), "", *main])

    def type_of(self, kind: Kind) -> str:
        return _type(kind)

    def record(self, name: str, fields: Sequence[str]) -> list[str]:
        return block(f"static class {name}", fields)

    def declared_type(self, part: Part, kind: Kind) -> str:
        match part:
            case Text():
                return "String"
            case Row():
                return f"{_type(kind)}[]"
            case Grid():
                return f"{_type(_cell(part, kind))}[][]"
            case Records():
                return f"{self.class_names[part.name]}[]"
            case Neighbours():
                return "int[][]"
        return _type(kind)

    def _solve(self) -> list[str]:
        kind, layout = self.answer
        if layout is Layout.SINGLE:
            result, start = _type(kind), "0" if kind in _BOXES else '""'
        else:
            result, start = f"List<{_BOXES.get(kind, 'String')}>", "new ArrayList<>()"
        body = [f"{result} answer = {start};", "", *self.task(), "", "return answer;"]
        return block(f"static {result} solve()", body)

    def _main(self) -> Iterator[str]:
        case = [*self.reading(), "", *self._printing()]
        yield "BufferedReader br = new BufferedReader(new InputStreamReader(System.in));"
        if any(_SPLIT_LINE in line for line in case):
            yield "StringTokenizer st;"
        yield ""
        if self.judge.cases > 1:
            case = [f"int T = {_parsed(Kind.INT, _WHOLE_LINE)};", *self.each_case(case)]
        yield from case

    def _printing(self) -> Iterator[str]:
        (kind, layout), is_tagged = self.answer, self.judge.tagged
        tag = f'"#" + {self.tag} + " "'
        if layout is Layout.SINGLE:
            yield f"System.out.println({f'{tag} + ' * is_tagged}solve());"
            return
        yield f"List<{_BOXES.get(kind, 'String')}> answer = solve();"
        if is_tagged:
            yield f"System.out.print({tag});"
        printing = "println(value)" if layout is Layout.LINES else 'print(value + " ")'
        yield from block(f"for ({_type(kind)} value : answer)", [f"System.out.{printing};"])
        if layout is Layout.ONE_LINE:
            yield "System.out.println();"
        elif is_tagged:
            yield "if (answer.isEmpty()) System.out.println();"

    def read_line(self, variables: Sequence[Variable]) -> list[str]:
        if len(variables) == 1:
            return [f"{variables[0].name} = {_parsed(variables[0].kind, _WHOLE_LINE)};"]
        return [_SPLIT_LINE, *(f"{one.name} = {_parsed(one.kind)};" for one in variables)]

    def read_text(self, part: Text, name: str) -> list[str]:
        return [f"{name} = {_WHOLE_LINE};"]

    def read_row(self, part: Row, row: Variable) -> Iterator[str]:
        yield f"{row.name} = new {_type(row.kind)}[{self.length(part.width)}];"
        yield _SPLIT_LINE
        yield from self.loop("i", part.width, [f"{row.name}[i] = {_parsed(row.kind)};"])

    def read_grid(self, part: Grid, grid: Variable) -> Iterator[str]:
        cell, rows, columns = _cell(part, grid.kind), *map(self.length, part.lengths)
        yield f"{grid.name} = new {_type(cell)}[{rows}][{columns}];"
        if not part.packed:
            start, value = _SPLIT_LINE, _parsed(cell)
        else:
            start = f"String line = {_WHOLE_LINE};"
            value = "line.charAt(j)" + " - '0'" * cell.is_number
        row = self.loop("j", part.width, [f"{grid.name}[i][j] = {value};"])
        yield from self.loop("i", part.height, [start, *row])

    def read_records(self, part: Records, name: str) -> Iterator[str]:
        record = self.class_names[part.name]
        yield f"{name} = new {record}[{self.length(part.height)}];"
        fields = [one._replace(name=f"{name}[i].{one.name}") for one in self.fields(part)]
        body = [f"{name}[i] = new {record}();", *self.read_line(fields)]
        yield from self.loop("i", part.height, body)

    def read_neighbours(self, name: str, count: str) -> Iterator[str]:
        yield f"{name} = new int[{count} + 1][];"
        number = _parsed(Kind.INT)
        row = block(f"for (int j = 0; j < {name}[i].length; j++)", [f"{name}[i][j] = {number};"])
        body = [_SPLIT_LINE, f"{name}[i] = new int[{number}];", *row]
        yield from block(f"for (int i = 1; i <= {count}; i++)", body)

    def harmless(self, comment: str) -> str:
        """javac takes a backslash and a u for an escape, even in a comment."""
        comment = re.sub(r"\\(?=u)", r"\\ ", comment)
        return re.sub(r"[^ -~]", "?", comment) if self.remarks.is_ascii else comment


def _type(kind: Kind) -> str:
    return _TYPES.get(kind, "String")


def _cell(part: Grid, kind: Kind) -> Kind:
    return Kind.CHARACTER if part.packed and not kind.is_number else kind


def _parsed(kind: Kind, word: str = "st.nextToken()") -> str:
    return _PARSERS.get(kind, "{}").format(word)
