"""The words of a starter's comments."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gridsiege.base.language import N_, translated
from gridsiege.spec.domains import Domain, Int, OneOf, Word
from gridsiege.spec.formula import Formula
from gridsiege.spec.parts.graph import Neighbours
from gridsiege.spec.parts.grid import Grid
from gridsiege.spec.parts.part import Part
from gridsiege.spec.parts.records import Records
from gridsiege.spec.parts.row import Row, Text
from gridsiege.spec.problem import Problem
from gridsiege.starters.answers import Layout
from gridsiege.starters.names import camel_case

Names = Mapping[str, str]
"""The program's name for each value of the format."""

_COMMON_NAMES = (
    N_("row"), N_("column"), N_("direction"), N_("distance"), N_("speed"), N_("size"), N_("kind"),
    N_("age"), N_("mass"), N_("energy"), N_("fuel"), N_("seconds"), N_("hours"), N_("years"),
)  # fmt: skip
"""Names of values that mean the same in any problem, and so can be translated."""
_MOST_TURNS = 3
"""A row with more domains than this is described by the ends of them all."""


class Remarks(NamedTuple):
    """Words in one language, which need not be that of the messages."""

    language: str
    is_ascii: bool = False

    def say(self, message: str, **values: object) -> str:
        return translated(message, self.language).format(**values)

    def heading(self, problem: Problem) -> list[str]:
        """The first line lets `check` tell the problem. The others say what the values mean."""
        title = translated(problem.title, self.language) if problem.title else problem.name
        title = title if self._can_show(title) else problem.name
        # A bare title would pass for a sequel's, if the next comment began with a digit.
        label = problem.judge.label
        first = f"{label} {title}" if label else self.say(N_("{title} problem"), title=title)
        legend = (translated(one, self.language) for one in problem.legend if one)
        return [first, *filter(self._can_show, legend)]

    def task(self, problem: Problem, layout: Layout) -> list[str]:
        """What stands at the place for the solution."""
        lines = [self.say(N_("TODO: write your solution here."))]
        if layout is Layout.LINES:
            lines.append(self.say(N_("Each item of answer is printed on a line of its own.")))
        elif layout is Layout.ONE_LINE:
            lines.append(self.say(N_("The items of answer are printed on one line.")))
        if problem.judge.cases > 1:
            text = N_("This runs once for each case, so reset any global variable that you add.")
            lines.append(self.say(text))
        return lines

    def single(self, key: str, domain: Domain, names: Names, parts: Sequence[Part] = ()) -> str:
        """Of a value of a line. It may be the length of one of `parts`."""
        role = next(filter(None, (self._role(key, part, names) for part in parts)), "")
        is_renamed = camel_case(key) != camel_case(names[key])
        letter = domain.letter if domain.letter != names[key] else ""
        own = self.say(key) if key in _COMMON_NAMES else key.replace("_", " ")
        meaning = ", ".join(filter(None, (letter, role or own * is_renamed)))
        return f"{meaning}: " * bool(meaning) + self._limits(domain, names)

    def several(self, part: Part, names: Names) -> str:
        """Of a part that is no single line."""
        match part:
            case Text():
                text = N_("{length} characters, each {limits}")
                limits = self._in_turn(part.domains, names)
                return self.say(text, length=_shown(part.width, names), limits=limits)
            case Row():
                text, limits = (
                    N_("{length} values, each {limits}"),
                    self._in_turn(part.domains, names),
                )
                return self.say(text, length=_shown(part.width, names), limits=limits)
            case Grid():
                rows, columns = _shown(part.height, names), _shown(part.width, names)
                text = N_("{rows} rows and {columns} columns, each cell {limits}")
                text = self.say(
                    text, rows=rows, columns=columns, limits=self._limits(part.cell, names)
                )
                if part.diagonal is None:
                    return text
                return f"{text}; " + self.say(N_("{value} on the diagonal"), value=part.diagonal)
            case Records():
                return self.say(N_("{count} of them"), count=_shown(part.height, names))
        assert isinstance(part, Neighbours)
        text = N_("{name}[v] lists the neighbours of vertex v, for v from 1 to {count}")
        return self.say(text, name=names[part.name], count=names[part.count])

    def _can_show(self, text: str) -> bool:
        return text.isascii() or not self.is_ascii

    def _role(self, key: str, part: Part, names: Names) -> str:
        match part:
            case Grid() if part.height.name == part.width.name == key:
                return self.say(N_("side of {name}"), name=names[part.name])
            case Grid() if part.height.name == key:
                return self.say(N_("rows of {name}"), name=names[part.name])
            case Grid() if part.width.name == key:
                return self.say(N_("columns of {name}"), name=names[part.name])
            case Row() | Records() if key in (part.height.name, part.width.name):
                return self.say(N_("length of {name}"), name=names[part.name])
            case Neighbours() if part.count == key:
                return self.say(N_("number of vertices"))
        return ""

    def _in_turn(self, domains: Sequence[Domain], names: Names) -> str:
        fixed = [one.options({}) for one in domains if isinstance(one, Int) and not one.names]
        if len(fixed) == len(domains) > _MOST_TURNS:
            domains = [Int(min(one[0] for one in fixed), max(one[-1] for one in fixed))]
        limits = [self._limits(domain, names) for domain in domains]
        if len(limits) == 1:
            return limits[0]
        return self.say(N_("{limits} in turn"), limits=", ".join(f"({one})" for one in limits))

    def _choices(self, choices: Sequence[int | str]) -> str:
        if len(choices) <= 2:
            return self.say(N_(" or ")).join(map(str, choices))
        return self.say(N_("one of {choices}"), choices=" ".join(map(str, choices)))

    def _limits(self, domain: Domain, names: Names) -> str:
        if isinstance(domain, OneOf):
            return self._choices(domain.choices)
        if isinstance(domain, Word):
            text = N_("a word of {least} to {most} characters of {alphabet}")
            least, most = (_shown(end, {}) for end in (domain.length.least, domain.length.most))
            return self.say(text, least=least, most=most, alphabet=domain.alphabet)
        assert isinstance(domain, Int)
        if not domain.names and domain.options({}) == range(2):
            return self._choices((0, 1))
        ends = {"least": _shown(domain.least, names), "most": _shown(domain.most, names)}
        if domain.step == 1:
            return self.say(N_("{least} to {most}"), **ends)
        return self.say(N_("{least} to {most} in steps of {n}"), **ends, n=domain.step)


def _shown(formula: Formula, names: Names) -> str:
    """A number of four digits gets a comma, or `check` could take it for a problem's."""
    if isinstance(formula.source, int):
        return f"{formula.source:,}"
    return formula.text(names).replace("**", "^").replace("//", "/")
