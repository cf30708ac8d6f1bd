"""What the writers of Java and C++ share."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from gridsiege.spec.formula import Formula
from gridsiege.spec.parts.part import Part
from gridsiege.spec.parts.records import Records
from gridsiege.starters.kinds import Kind
from gridsiege.starters.lengths import Arithmetic, Length
from gridsiege.starters.writer import Writer, indented


class BracesWriter(Writer):
    """Writes a language that declares its variables and has C's loops."""

    arithmetic: ClassVar[Arithmetic]
    modifier = ""
    """What stands before the declaration of each variable."""

    def type_of(self, kind: Kind) -> str:
        raise NotImplementedError

    def declared_type(self, part: Part, kind: Kind) -> str:
        """Of the variable that holds a part, whose values are of this kind."""
        raise NotImplementedError

    def record(self, name: str, fields: Sequence[str]) -> list[str]:
        """A type with these declarations in it."""
        raise NotImplementedError

    def declarations(self) -> Iterator[str]:
        """A type for each kind of record, and then the variables."""
        for part in self.format.parts:
            if isinstance(part, Records):
                fields = [
                    (f"{self.type_of(f.kind)} {f.name};", f.remark) for f in self.fields(part)
                ]
                yield from self.record(self.class_names[part.name], self.remarked(fields))
                yield ""
        yield from self.remarked([
            (f"{self.modifier}{self.declared_type(part, one.kind)} {one.name};", one.remark)
            for part in self.format.parts
            for one in self.variables(part)
        ])  # fmt: skip

    def length(self, formula: Formula) -> str:
        text = Length(formula, self.scope, self.names, self.arithmetic).text()
        return (
            text if min(self.outcomes(formula)) >= 0 else f"{self.arithmetic.library}max(0, {text})"
        )

    def comparable(self, formula: Formula) -> str:
        """A length that can stand beside < or >."""
        text = self.length(formula)
        return f"({text})" if set(text) & set("<>&|^") else text

    def loop(self, index: str, length: Formula, body: Iterable[str]) -> list[str]:
        return block(f"for (int {index} = 0; {index} < {self.comparable(length)}; {index}++)", body)

    def each_case(self, body: Iterable[str]) -> list[str]:
        return block("for (int tc = 1; tc <= T; tc++)", body)

    @property
    def tag(self) -> str:
        """The number of the case, as an expression."""
        return "tc" if self.judge.cases > 1 else "1"


def block(head: str, body: Iterable[str], end: str = "}") -> list[str]:
    return [f"{head} {{", *indented(body), end]
