"""What the writers of all languages share: a format as named and typed variables."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, NamedTuple

from gridsiege.spec.derived import format_of
from gridsiege.spec.domains import OneOf
from gridsiege.spec.formula import Formula
from gridsiege.spec.parts.graph import Neighbours
from gridsiege.spec.parts.grid import Grid
from gridsiege.spec.parts.line import Line
from gridsiege.spec.parts.part import Part
from gridsiege.spec.parts.records import Records
from gridsiege.spec.parts.row import Row, Text
from gridsiege.spec.problem import Problem
from gridsiege.starters.answers import answer_form
from gridsiege.starters.kinds import Kind, kind_of, outcomes, scope_of
from gridsiege.starters.names import Namer, camel_case, class_name_for
from gridsiege.starters.remarks import Remarks

_OWN_NAMES = "answer", "solve", "main", "i", "j", "value"
_NAMES_FOR_CASES = "T", "tc"
_COMMENT_WIDTH = 90


class Variable(NamedTuple):
    """A variable of the program, or a field of a record."""

    name: str
    kind: Kind
    """Of its value, or of each of its values."""
    remark: str


class Writer:
    """Writes one problem's starter. A subclass has a language's words."""

    comment_mark = "//"
    taken: ClassVar[frozenset[str]]
    """Keywords, and names that the language's library or the subclass's own code uses."""

    def __init__(self, problem: Problem, remarks: Remarks) -> None:
        self.problem, self.judge, self.remarks = problem, problem.judge, remarks
        self.format, self.answer = format_of(problem), answer_form(problem)
        self.scope = scope_of(self.format.parts)
        self.stem = self.judge.site.java_class or "Main"
        self._namer = Namer(self.is_taken, self.spelled)
        self._namer.given |= {*_OWN_NAMES, *_NAMES_FOR_CASES * (self.judge.cases > 1)}
        self.names = self._name_values(self.format.letters, self._namer)
        for part in self.format.parts:
            if not isinstance(part, Line):
                self.names[part.names[0]] = self._namer.name(part.names[0], noun=_noun_for(part))
        self.class_names = {
            part.name: self._namer.name(class_name_for(part.name), noun="item")
            for part in self.format.parts
            if isinstance(part, Records)
        }

    def text(self, stem: str) -> str:
        """For a file of this name, without its suffix."""
        heading = self.comments(self.remarks.heading(self.problem))
        return "".join(f"{line}\n" for line in (*heading, *self.program(stem)))

    # What a language supplies

    def program(self, stem: str) -> Iterable[str]:
        raise NotImplementedError

    def read_line(self, variables: Sequence[Variable]) -> Iterable[str]:
        raise NotImplementedError

    def read_text(self, part: Text, name: str) -> Iterable[str]:
        raise NotImplementedError

    def read_row(self, part: Row, row: Variable) -> Iterable[str]:
        raise NotImplementedError

    def read_grid(self, part: Grid, grid: Variable) -> Iterable[str]:
        raise NotImplementedError

    def read_records(self, part: Records, name: str) -> Iterable[str]:
        raise NotImplementedError

    def read_neighbours(self, name: str, count: str) -> Iterable[str]:
        raise NotImplementedError

    def harmless(self, comment: str) -> str:
        """The text, changed where the language would see more in it than a comment."""
        raise NotImplementedError

    def is_taken(self, name: str) -> bool:
        return name in self.taken

    def spelled(self, name: str) -> str:
        return camel_case(name)

    # What it may use

    def variables(self, part: Part) -> list[Variable]:
        scope, remarks = self.scope, self.remarks
        if isinstance(part, Line):
            return [
                Variable(
                    self.names[key],
                    kind_of([domain], scope),
                    remarks.single(key, domain, self.names, self.format.parts),
                )
                for key, domain in part.fields.items()
            ]
        domains = [] if isinstance(part, Records) else list(part.domains)
        if isinstance(part, Grid) and part.diagonal is not None:
            domains.append(OneOf(part.diagonal))
        remark = remarks.several(part, self.names)
        return [Variable(self.names[part.names[0]], kind_of(domains, scope), remark)]

    def fields(self, part: Records) -> list[Variable]:
        letters = {key: domain.letter or key for key, domain in part.fields.items()}
        namer = Namer(self.is_taken, self.spelled)
        namer.given |= set(self.class_names.values())
        names = self.names | self._name_values(letters, namer)
        scope = scope_of([Line(**part.fields)], self.scope)
        return [
            Variable(names[key], kind_of([one], scope), self.remarks.single(key, one, names))
            for key, one in part.fields.items()
        ]

    def reading(self) -> Iterator[str]:
        """The lines that read one case."""
        for part in self.format.parts:
            variables = self.variables(part)
            match part:
                case Line():
                    yield from self.read_line(variables)
                case Text():
                    yield from self.read_text(part, variables[0].name)
                case Row():
                    yield from self.read_row(part, variables[0])
                case Grid():
                    yield from self.read_grid(part, variables[0])
                case Records():
                    yield from self.read_records(part, variables[0].name)
                case Neighbours():
                    yield from self.read_neighbours(variables[0].name, self.names[part.count])

    def outcomes(self, length: Formula) -> list[int]:
        return outcomes(length, self.scope)

    def task(self) -> list[str]:
        return self.comments(self.remarks.task(self.problem, self.answer.layout))

    def comments(self, sentences: Iterable[str]) -> list[str]:
        lines = (line for sentence in sentences for line in _wrapped(sentence))
        return list(map(self.comment, lines))

    def comment(self, text: str) -> str:
        return f"{self.comment_mark} {self.harmless(' '.join(text.split()))}"

    def remarked(self, lines: Sequence[tuple[str, str]]) -> list[str]:
        """Lines of code, each with its comment, and those one below the other."""
        width = max(len(code) for code, _remark in lines)
        return [f"{code:{width}}  {self.comment(remark)}" for code, remark in lines]

    @staticmethod
    def _name_values(letters: dict[str, str], namer: Namer) -> dict[str, str]:
        return {key: namer.name(letter, key, noun="value") for key, letter in letters.items()}


def _noun_for(part: Part) -> str:
    if isinstance(part, Grid):
        return "grid"
    return "text" if isinstance(part, Text) else "list"


def _wrapped(sentence: str) -> list[str]:
    """A Korean letter is as wide as two others."""
    columns = sum(1 if letter.isascii() else 2 for letter in sentence)
    return textwrap.wrap(sentence, _COMMENT_WIDTH * len(sentence) // columns)


def indented(lines: Iterable[str]) -> list[str]:
    return [line and f"    {line}" for line in lines]
