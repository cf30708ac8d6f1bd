"""A starter in Python 3.7, which PyPy runs too."""

import builtins
import keyword
import re
from collections.abc import Iterator, Sequence

from gridsiege.spec.formula import Formula
from gridsiege.spec.parts.grid import Grid
from gridsiege.spec.parts.records import Records
from gridsiege.spec.parts.row import Row, Text
from gridsiege.starters.answers import Layout
from gridsiege.starters.writer import Variable, Writer, indented

_MANY_LINES = 20_000
"""From here on, the time that `input` takes for a line begins to matter."""


class PythonWriter(Writer):
    """The values are arguments of `solve`, since Python would not let it change a global one."""

    comment_mark = "#"
    taken = frozenset([*keyword.kwlist, *dir(builtins), "sys", "words"])

    def spelled(self, name: str) -> str:
        return name

    def program(self, stem: str) -> Iterator[str]:
        if self._reads_many_lines() and "sys" not in self.judge.site.refused_modules:
            yield from ("import sys", "", "input = sys.stdin.readline")
        variables = (one for part in self.format.parts for one in self.variables(part))
        call = f"solve({', '.join(one.name for one in variables)})"
        kind, layout = self.answer
        start = "[]" if layout is not Layout.SINGLE else "0" if kind.is_number else '""'
        body = [*self._legend(), f"answer = {start}", "", *self.task(), "", "return answer"]
        yield from ("", "", f"def {call}:", *indented(body), "", "")
        case = [*self.reading(), self._printing(call)]
        if self.judge.cases > 1:
            case = ["T = int(input())", "for tc in range(1, T + 1):", *indented(case)]
        yield from case

    def _reads_many_lines(self) -> bool:
        heights = (part.lengths[0] for part in self.format.parts if part.lengths)
        return self.judge.cases * sum(max(self.outcomes(one)) for one in heights) >= _MANY_LINES

    def _legend(self) -> Iterator[str]:
        for part in self.format.parts:
            for one in self.variables(part):
                if not isinstance(part, Records):
                    yield self.comment(f"{one.name} - {one.remark}")
                    continue
                fields = self.fields(part)
                names = ", ".join(field.name for field in fields)
                yield self.comment(f"{one.name} - [{names}], {one.remark}")
                for field in fields:
                    yield self.comment(f"{field.name} - {field.remark}").replace("#", "#    ", 1)

    def _printing(self, call: str) -> str:
        tag = 'f"#{tc}", ' if self.judge.cases > 1 else '"#1", '
        tag *= self.judge.tagged
        if self.answer.layout is not Layout.LINES:
            return f"print({tag}{'*' * (self.answer.layout is Layout.ONE_LINE)}{call})"
        return f'print({tag}"\\n".join(map(str, {call})))' if tag else f'print(*{call}, sep="\\n")'

    def read_line(self, variables: Sequence[Variable]) -> Iterator[str]:
        names = ", ".join(one.name for one in variables)
        numbers = [one.name for one in variables if one.kind.is_number]
        if len(variables) == 1:
            yield f"{names} = int(input())" if numbers else f"{names} = input().strip()"
        elif len(numbers) == len(variables):
            yield f"{names} = map(int, input().split())"
        else:
            yield f"{names} = input().split()"
            yield from (f"{name} = int({name})" for name in numbers)

    def read_text(self, part: Text, name: str) -> list[str]:
        return [f"{name} = input().strip()"]

    def read_row(self, part: Row, row: Variable) -> list[str]:
        return [f"{row.name} = {_list(row.kind.is_number)}"]

    def read_grid(self, part: Grid, grid: Variable) -> list[str]:
        row = _list(grid.kind.is_number, part.packed)
        return [f"{grid.name} = [{row} for _ in {self._range(part.height)}]"]

    def read_records(self, part: Records, name: str) -> Iterator[str]:
        are_numbers = [one.kind.is_number for one in self.fields(part)]
        if len(set(are_numbers)) == 1:
            yield f"{name} = [{_list(are_numbers[0])} for _ in {self._range(part.height)}]"
            return
        values = [
            f"int(words[{place}])" if is_number else f"words[{place}]"
            for place, is_number in enumerate(are_numbers)
        ]
        yield from (f"{name} = []", f"for _ in {self._range(part.height)}:")
        yield from indented(["words = input().split()", f"{name}.append([{', '.join(values)}])"])

    def read_neighbours(self, name: str, count: str) -> list[str]:
        return [f"{name} = [[]] + [{_list(True)}[1:] for _ in range({count})]"]

    def _range(self, length: Formula) -> str:
        text = length.text(self.names) if length.names else str(length({}))
        return f"range(int({text}))" if re.search(r"(?<!/)/(?!/)|\.", text) else f"range({text})"

    def harmless(self, comment: str) -> str:
        """In a file's first lines, "coding:" names its encoding."""
        return re.sub(r"(?<=coding)(?=[:=])", " ", comment)


def _list(of_numbers: bool, is_packed: bool = False) -> str:
    items = "input().strip()" if is_packed else "input().split()"
    return f"list(map(int, {items}))" if of_numbers else f"list({items})" if is_packed else items
