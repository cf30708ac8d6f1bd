"""Load a user's own problem file, and check what it declares."""

import inspect
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from gridsiege.base.errors import InputError, ProblemError, reason_for
from gridsiege.base.language import _
from gridsiege.base.text import decode
from gridsiege.problems import OWN_SUFFIX, declared_in
from gridsiege.problems.own.guarded import GuardedCalls
from gridsiege.spec import Judge, Mistake, Problem, Situation
from gridsiege.spec.derived import format_of
from gridsiege.spec.reading import written_cases

_PUBLIC_VALUES = (
    "name", "judge", "format", "title", "rules", "legend", "promises", "example", "traps",
    "score_label", "reference",
)  # fmt: skip


def load_file(file: str) -> Problem:
    try:
        text = decode(Path(file).read_bytes()).removeprefix("\ufeff")
    except OSError as error:
        raise InputError(reason_for(error), file=file) from None
    except InputError as error:
        raise ProblemError(error.cause, file=file) from None
    module = ModuleType("problem_file")
    module.__file__ = str(Path(file).absolute())
    sys.modules[module.__name__] = module  # where dataclasses look for it
    calls = GuardedCalls(file)
    calls.call(lambda: _("loading it"), lambda: exec(compile(text, file, "exec"), vars(module)))
    kinds = [kind for kind in declared_in(module) if not kind.__subclasses__()]
    if len(kinds) != 1:
        cause = _("expected one class that derives from Problem, and found {count}")
        raise ProblemError(cause.format(count=len(kinds)), file=file)
    declared: Problem = calls.call(lambda: _("loading it"), kinds[0])
    _complete(declared, file)
    # Only public members are copied, so that a name which the author chose means nothing to us.
    problem = Problem()
    vars(problem).update({name: getattr(declared, name) for name in _PUBLIC_VALUES}, file=file)
    calls.patience = max(calls.patience, 2 * problem.judge.seconds_for("python"))
    calls.call(lambda: _("reading its format"), lambda: format_of(problem))
    calls.guard(declared, problem)
    vars(problem)["cpu_clock"] = calls.cpu_seconds
    if problem.reference:
        from gridsiege.problems.own.reference import Reference

        reference = Reference(problem, Path(file).parent / problem.reference, calls.patience)
        vars(problem)["solve"] = vars(declared)["solve"] = reference.answer
        vars(problem)["cpu_clock"] = lambda: reference.cpu_seconds
    situations = _declared_list(declared, "situations", Situation, file)
    problem.situations = [calls.guarded_situation(one, problem) for one in situations]
    mistakes = _declared_list(declared, "mistakes", Mistake, file)
    problem.mistakes = [calls.guarded_mistake(one, problem) for one in mistakes]
    examples = [(one.id, text) for one in problem.mistakes for text in one.examples]
    for name, written in ("example", problem.example), *problem.traps.items(), *examples:
        with _blaming(file, name):
            if written:
                written_cases(problem, written)
    return problem


def _complete(problem: Problem, file: str) -> None:
    """Check what it declares, and fill in what it leaves out."""
    problem.name = getattr(problem, "name", Path(file).name[: -len(OWN_SUFFIX)])
    problem.title = problem.title or problem.name
    paragraphs = (type(problem).__doc__ or "").split("\n\n")
    problem.rules = problem.rules or [" ".join(one.split()) for one in paragraphs if one.strip()]
    for name in "rules", "legend", "promises":
        if isinstance(sentence := getattr(problem, name), str):
            setattr(problem, name, [sentence])
    wanted: dict[str, Any] = {"judge": Judge, "format": object, "traps": dict}
    wanted |= dict.fromkeys(("name", "title", "example", "reference", "score_label"), str)
    for name, kind in wanted.items():
        if not hasattr(problem, name) or not isinstance(getattr(problem, name), kind):
            cause = _("its “{name}” is missing, or is not of the type {kind}")
            raise ProblemError(cause.format(name=name, kind=kind.__name__), file=file)
    if (type(problem).solve is Problem.solve) != bool(problem.reference):
        raise ProblemError(_("it needs either a solve() or a reference, not both"), file=file)


def _declared_list(declared: Problem, name: str, kind: type, file: str) -> list[Any]:
    """A member of that name that holds no `kind` is the author's, for ends of their own."""
    given = inspect.getattr_static(declared, name)
    items: list[Any] = (
        list(given) if isinstance(given, list | tuple) and type(given) is not kind else [given]
    )
    values = given.values() if isinstance(given, dict) else items
    if not any(isinstance(one, kind) for one in values):
        return []
    if not (all(isinstance(one, kind) for one in items) and all(map(_is_well_formed, items))):
        form = "ID, TEXT, FUNCTION" if kind is Situation else "ID, TITLE, ADVICE, FUNCTION"
        cause = _("its “{name}” must be a list of {form}, where ID is a word such as “no-road”")
        raise ProblemError(cause.format(name=name, form=f"{kind.__name__}({form})"), file=file)
    ids = [one.id for one in items]
    if repeated := next((one for one in ids if ids.count(one) > 1), None):
        cause = _("two of its “{name}” have the ID {id}")
        raise ProblemError(cause.format(name=name, id=repeated), file=file)
    return items


def _is_well_formed(one: Situation | Mistake) -> bool:
    """An ID becomes part of a file's name."""
    texts, functions = (
        ([one.text], (one.holds,))
        if isinstance(one, Situation)
        else ([one.title, one.advice, *one.examples], one.forms)
    )
    is_word = isinstance(one.id, str) and re.fullmatch(r"\w[\w-]{0,59}", one.id)
    is_text = all(isinstance(text, str) for text in texts)
    return bool(is_word and is_text and functions and all(map(callable, functions)))


@contextmanager
def _blaming(file: str, what: str) -> Iterator[None]:
    try:
        yield
    except ProblemError:
        raise
    except (InputError, AttributeError) as error:
        cause = _("its case “{name}” is not valid: {reason}").format(name=what, reason=error)
        raise ProblemError(cause, file=file) from None
