"""What the writers of Java and C++ share."""

from collections.abc import Iterable
from typing import ClassVar

from gridsiege.spec.formula import Formula
from gridsiege.starters.lengths import Arithmetic, Length
from gridsiege.starters.writer import Writer, indented


class BracesWriter(Writer):
    """Writes a language that declares its variables and has C's loops."""

    arithmetic: ClassVar[Arithmetic]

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
