"""Starters with a solution put in that prints back what was read, and gives prepared answers."""

import json
import re
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from support import ROOT, SHARED

from gridsiege import problems
from gridsiege.spec import Grid, Line, Neighbours, Records, Size
from gridsiege.spec.derived import answer_of, format_of, input_text
from gridsiege.spec.reading import Input
from gridsiege.spec.sampling import random_case, traps
from gridsiege.starters import WRITERS, starter
from gridsiege.starters.answers import Layout
from gridsiege.starters.kinds import Kind
from gridsiege.starters.remarks import Remarks

_FILES = [*ROOT.glob("tests/stored/*.problem.py"), *ROOT.glob("tests/starters/*.problem.py")]
USERS = [problems.load_own(str(file)) for file in sorted(_FILES)]
EVERY = [*problems.everything(), *USERS]

JAVA_SUPPORT = """
public class Probe {
    public static int turn;

    public static void echo(Object value) {
        Class<?> type = value == null ? null : value.getClass();
        if (type != null && type.getPackage() == String.class.getPackage()) {
            System.err.print(value + " ");
            return;
        }
        System.err.print("[ ");
        if (type != null && type.isArray()) {
            for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) {
                echo(java.lang.reflect.Array.get(value, i));
            }
        }
        System.err.print("] ");
    }
}
"""
CPP_SUPPORT = """
#include <algorithm>
#include <cmath>
#include <iostream>
#include <string>
#include <vector>
namespace Probe {
int turn;
template <class T> void echo(const T& value) { std::cerr << value << " "; }
template <class T> void echo(const std::vector<T>& values) {
    echo("[");
    for (const T& value : values) echo(value);
    echo("]");
}
void cells(const std::vector<std::string>& rows) {
    echo("[");
    for (const std::string& row : rows) echo(std::vector<char>(row.begin(), row.end()));
    echo("]");
}
}
"""
PYTHON_SUPPORT = """
class Probe:
    turn = -1

    def echo(value):
        from sys import stderr
        if not isinstance(value, list):
            return print(value if isinstance(value, str) else f"{value}n", end=" ", file=stderr)
        Probe.echo("[")
        for one in value:
            Probe.echo(one)
        Probe.echo("]")
"""


class Trial(NamedTuple):
    """An input, and what a probed starter must print for it."""

    text: str
    cases: list
    output: str


@cache
def own_cases(problem):
    rng = Random(7)
    sizes = [Size.TINY, Size.SMALL, Size.MEDIUM] * 4 if problem.file else [Size.SMALL] * 2
    return [*list(traps(problem).values())[:2], *(random_case(problem, rng, one) for one in sizes)]


@cache
def answers(problem):
    """A probed starter gives these in turn, whatever it reads."""
    return [answer_of(problem, case) for case in own_cases(problem)]


@cache
def trials(problem):
    cases, most = own_cases(problem), problem.judge.cases
    groups = [cases[n : n + most] for n in range(0, len(cases), most)]
    inputs = [(input_text(problem, group), group) for group in groups]
    inputs.append((inputs[0][0].replace("\n", " \r\n"), groups[0]))  # as a judge's files may be
    if not problem.file:
        files = sorted((SHARED / "samples" / str(problem.judge.number)).glob("*.in"))
        files += sorted((SHARED / "cases" / problem.name).glob("*.in"))
        inputs += [(text, Input(problem, text).cases) for text in map(Path.read_text, files)]
    given = answers(problem)
    return [
        Trial(text, group, problem.judge.output_text([*islice(cycle(given), len(group))]))
        for text, group in inputs
    ]


def assert_right(problem, trial, output, echo, language):
    """All of the input came back, value for value, and the output has the judge's lines."""
    wanted = [word for case in trial.cases for word in _echo(problem, case, language) if word]
    assert echo.split() == wanted, (problem.name, trial.text)
    assert _lines(output) == _lines(trial.output), (problem.name, trial.text)


def _lines(text):
    return [line.split() for line in text.rstrip().splitlines()]


def _echo(problem, case, language):
    for part in format_of(problem).parts:
        for name in part.names:
            value = getattr(case, name)
            value = ((), *value) if isinstance(part, Neighbours) else value
            is_marked = language == "python" and not _mixes_numbers_with_words(part)
            yield from _words(value, "n" * is_marked)


def _mixes_numbers_with_words(part):
    """Such a list holds strings. Elsewhere Python's echo marks a number, which must be one."""
    if isinstance(part, Line | Records):
        return False
    return any(one.signs for one in part.domains) or type(getattr(part, "diagonal", 0)) is str


def _words(value, mark):
    if isinstance(value, tuple | bytes):
        return ["[", *(word for one in value for word in _words(one, mark)), "]"]
    return [f"{value}{mark}" if isinstance(value, int) else value]


def probed(problem, language):
    """The starter as it is handed out, but for the line of its TODO."""
    writer = WRITERS[language](problem, Remarks("en"))
    lines = [*_echoing(writer, language), _answering(writer, language)]
    text, count = re.subn(
        r"(?m)^( +)(?://|#) TODO.*",
        lambda found: "\n".join(found[1] + line for line in lines),
        starter(problem, language).text,
    )
    assert count == 1
    return text


def _echoing(writer, language):
    echo = "Probe::echo" if language == "cpp" else "Probe.echo"
    for part in writer.format.parts:
        for name, kind, _remark in writer.variables(part):
            if isinstance(part, Records) and language != "python":
                fields = " ".join(f"{echo}(each.{one.name});" for one in writer.fields(part))
                yield f'{echo}("["); for ({writer.class_names[part.name]} each : {name})'
                yield f'{{ {echo}("["); {fields} {echo}("]"); }} {echo}("]");'
            elif (
                language == "cpp" and isinstance(part, Grid) and part.packed and not kind.is_number
            ):
                yield f"Probe::cells({name});"
            else:
                yield f"{echo}({name});"


def _answering(writer, language):
    """The answers are literals of the type that the starter chose, which must hold them."""
    kind, layout = writer.answer

    def literal(text):
        if kind is Kind.WORD:
            return json.dumps(text)
        return text + "L" * (kind is Kind.LONG and language != "python")

    def value(answer):
        if layout is Layout.SINGLE:
            return literal(answer)
        items = ", ".join(
            map(literal, answer.splitlines() if layout is Layout.LINES else answer.split())
        )
        return {"java": "Arrays.asList({})", "cpp": "{{{}}}", "python": "[{}]"}[language].format(
            items
        )

    values = list(map(value, answers(writer.problem)))
    if language == "python":
        return f"Probe.turn += 1; answer = [{', '.join(values)}][Probe.turn % {len(values)}]"
    choices = " ".join(f"case {n}: answer = {one}; break;" for n, one in enumerate(values))
    turn = "Probe::turn" if language == "cpp" else "Probe.turn"
    return f"switch ({turn}++ % {len(values)}) {{ {choices} }}"
