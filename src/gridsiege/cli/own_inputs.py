"""The inputs that `check --case` names."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from gridsiege.base.errors import InputError, ProblemError, RefusedInput
from gridsiege.base.language import _
from gridsiege.base.text import decode
from gridsiege.cli import console
from gridsiege.cli.inputs import read_for_folder, read_input, tell
from gridsiege.spec.case import Cases
from gridsiege.spec.derived import answer_of, input_text
from gridsiege.spec.folder import Folder
from gridsiege.spec.problem import Problem
from gridsiege.spec.reading import Input


def own_inputs(problem: Problem, words: Sequence[str]) -> dict[str, Cases]:
    """A correct program may fail outside the judge's limits, so such an input is not run."""
    if problem.folder:
        return dict(_for_folder(problem, problem.folder, words))
    usable = {}
    for file in _files(words):
        given = read_input(problem, file)
        if reason := _objection(problem, given):
            _say_not_tried(file, reason)
        elif not any(map(problem.ambiguity, given.cases)):
            usable[file] = tuple(given.cases)
            answers = [answer_of(problem, case) for case in given.cases]
            tell(given.disagreements(answers), file)
            _compare(Path(file), partial(_has_same_words, problem.judge.output_text(answers)))
    return usable


def _for_folder(
    problem: Problem, folder: Folder, words: Sequence[str]
) -> Iterator[tuple[str, Cases]]:
    for file in _files(words):
        try:
            text = read_for_folder(problem, file)
        except RefusedInput as error:
            _say_not_tried(file, error.cause)
        else:
            _compare(Path(file), partial(folder.accepts, text, folder.solved(text).answer))
            yield file, (text,)


def _say_not_tried(file: str, reason: str) -> None:
    text = _("{file}: not tried, as the judge could not give it: {reason}")
    console.warn(text.format(file=file, reason=reason))


def _has_same_words(expected: str, output: str) -> bool:
    return output.split() == expected.split()


def _files(words: Sequence[str]) -> Iterator[str]:
    for word in words:
        if not Path(word).is_dir():
            yield word
        elif inside := sorted(Path(word).glob("*.in")):
            yield from map(str, inside)
        else:
            raise InputError(_("there is no .in file in this folder"), file=word)


def _objection(problem: Problem, given: Input) -> str | None:
    try:
        Input(problem, input_text(problem, given.cases), strict=True)
    except ProblemError:
        raise
    except InputError as error:
        return error.cause
    return None


def _compare(file: Path, is_right: Callable[[str], bool]) -> None:
    for beside in (file.with_suffix(".out"), file.with_suffix(".ans")) * (file.suffix == ".in"):
        if beside.is_file() and not is_right(decode(beside.read_bytes()).lstrip("\ufeff")):
            text = _("{file}: this is not the answer to its input, so the solver's is used")
            console.warn(text.format(file=beside))
