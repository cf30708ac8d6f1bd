"""The inputs that `check --case` names."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from gridsiege.base.errors import InputError
from gridsiege.base.language import _
from gridsiege.base.text import decode
from gridsiege.cli import console
from gridsiege.cli.inputs import name_of, text_of
from gridsiege.service.own_inputs import is_answer, read_own
from gridsiege.spec.case import Cases
from gridsiege.spec.problem import Problem


def own_inputs(problem: Problem, words: Sequence[str]) -> dict[str, Cases]:
    usable: dict[str, Cases] = {}
    for file in _files(words):
        own = read_own(problem, name := name_of(file), text_of(problem, file))
        for remark in own.remarks:
            console.warn(remark)
        if name in own.usable:
            _compare_with_files_beside(problem, Path(file), own.usable[name])
        usable |= own.usable
    return usable


def _files(words: Sequence[str]) -> Iterator[str]:
    for word in words:
        if not Path(word).is_dir():
            yield word
        elif inside := sorted(Path(word).glob("*.in")):
            yield from map(str, inside)
        else:
            raise InputError(_("there is no .in file in this folder"), file=word)


def _compare_with_files_beside(problem: Problem, file: Path, cases: Cases) -> None:
    if file.suffix != ".in":
        return
    for beside in filter(Path.is_file, map(file.with_suffix, (".out", ".ans"))):
        if not is_answer(problem, cases, decode(beside.read_bytes()).lstrip("\ufeff")):
            text = _("{file}: this is not the answer to its input, so the solver's is used")
            console.warn(text.format(file=beside))
