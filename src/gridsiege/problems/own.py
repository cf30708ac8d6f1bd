"""Load a user's own problem file, and keep its faults from passing for anyone else's."""

import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from itertools import count, islice
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from types import FrameType, ModuleType
from typing import Any

from gridsiege.base.errors import InputError, ProblemError, reason_for
from gridsiege.base.language import _
from gridsiege.base.text import decode, shorten
from gridsiege.problems import OWN_SUFFIX, declared_in
from gridsiege.spec import Case, Frame, Judge, Problem
from gridsiege.spec.case import answer_text
from gridsiege.spec.derived import format_of, on_one_line
from gridsiege.spec.reading import written_cases

_LEAST_PATIENCE_SECONDS = 10.0
_MOST_FRAMES = 100_000
_POLL_SECONDS = 0.1
"""Waits are this short because Windows takes no Ctrl-C during one."""
_LEAST_CPU_SHARE = 0.01
"""A call that gets less of a core is waiting for something. A busy machine still gives more."""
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
    calls = _GuardedCalls(file)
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
        from gridsiege.problems.reference import Reference

        reference = Reference(problem, Path(file).parent / problem.reference, calls.patience)
        vars(problem)["solve"] = vars(declared)["solve"] = reference.answer
        vars(problem)["cpu_clock"] = lambda: reference.cpu_seconds
    for name, written in {"example": problem.example, **problem.traps}.items():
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


@contextmanager
def _blaming(file: str, what: str) -> Iterator[None]:
    try:
        yield
    except ProblemError:
        raise
    except (InputError, AttributeError) as error:
        cause = _("its case “{name}” is not valid: {reason}").format(name=what, reason=error)
        raise ProblemError(cause, file=file) from None


class _GuardedCalls:
    """Runs the file's code on a thread of its own, so that we outlive a call that never ends."""

    def __init__(self, file: str) -> None:
        self.file, self.patience = file, _LEAST_PATIENCE_SECONDS
        self._calls: SimpleQueue[Callable[[], Any]] = SimpleQueue()
        self._results: SimpleQueue[tuple[Any, BaseException | None]] = SimpleQueue()
        self._lock, self._stuck = Lock(), list[ProblemError]()
        self._thread = Thread(target=self._serve, daemon=True)
        self._thread.start()

    def guard(self, declared: Problem, problem: Problem) -> None:
        """Give `problem` each method of `declared`, wrapped to check how the call went."""

        def replace(name: str, is_right: Callable[[Any], bool], wanted: str) -> None:
            method = getattr(declared, name)

            def run(*arguments: Any) -> Any:
                result = method(*arguments)
                return list(islice(result or (), _MOST_FRAMES)) if name == "steps" else result

            def guarded(*arguments: Any) -> Any:
                def what() -> str:
                    case = next(one for one in arguments if isinstance(one, Case))
                    shown = shorten(on_one_line(format_of(problem).text(case)), 200)
                    return _("{method}() on “{input}”").format(method=name, input=shown)

                result = self.call(what, lambda: run(*arguments))
                if not is_right(result):
                    cause = _("{what} gave {result}; expected {wanted}")
                    cause = cause.format(what=what(), result=shorten(repr(result)), wanted=wanted)
                    raise ProblemError(cause, method.__code__.co_firstlineno, self.file)
                return result

            if getattr(type(declared), name) is not getattr(Problem, name):
                setattr(problem, name, guarded)

        for name in "solve", "answer_quickly":
            replace(name, _is_answer, _("a whole number, a string or a list of those"))
        for name in "broken_promise", "ambiguity":
            replace(name, lambda one: not one or isinstance(one, str), _("a reason, or None"))
        for name in "shaped", "mended":
            replace(name, lambda one: _fits(problem, one), _("a case, made with case.replace()"))
        replace("steps", lambda all_: all(isinstance(one, Frame) for one in all_), "Frame")

    def call(self, what: Callable[[], str], function: Callable[[], Any]) -> Any:
        """Run `function`. `what` describes the call, and is needed only if it fails."""
        with self._lock, redirect_stdout(sys.stderr):  # its prints are no part of an answer
            if self._stuck:
                raise self._stuck[0]
            started = self.cpu_seconds()
            self._calls.put(function)
            try:
                result, error = self._wait(started)
            except Empty:
                cause = _("{what} has not ended after {seconds:g} s")
                cause = cause.format(what=what(), seconds=self.patience)
                frame = sys._current_frames()[self._thread.ident or 0]
                line = self._line(list(traceback.walk_stack(frame))[::-1])
                self._stuck.append(ProblemError(cause, line, self.file))
                raise self._stuck[0] from None
        if error is None:
            return result
        if isinstance(error, SyntaxError) and error.filename == self.file:
            raise ProblemError(f"{type(error).__name__}: {error.msg}", error.lineno, self.file)
        cause = _("{what} raised {kind}: {text}")
        cause = cause.format(what=what(), kind=type(error).__name__, text=shorten(str(error), 200))
        raise ProblemError(
            cause, self._line(list(traceback.walk_tb(error.__traceback__))), self.file
        )

    def _wait(self, started: float) -> tuple[Any, BaseException | None]:
        """Raises `Empty` once the call has used up its CPU time, or has long used next to none."""
        for polls in count(1):
            with suppress(Empty):
                return self._results.get(timeout=_POLL_SECONDS)
            used, waited = self.cpu_seconds() - started, polls * _POLL_SECONDS
            is_blocked = waited >= self.patience and used < waited * _LEAST_CPU_SHARE
            if used >= self.patience or is_blocked:
                break
        raise Empty

    def cpu_seconds(self) -> float:
        """That of the file's thread on Linux, and that of the whole process elsewhere."""
        if sys.platform == "linux":
            return time.clock_gettime(time.pthread_getcpuclockid(self._thread.ident or 0))
        return time.process_time()

    def _line(self, frames: list[tuple[FrameType, int]]) -> int | None:
        own = [line for frame, line in frames if frame.f_code.co_filename == self.file]
        return own[-1] if own else None

    def _serve(self) -> None:
        while True:
            function = self._calls.get()
            try:
                self._results.put((function(), None))
            except BaseException as error:
                self._results.put((None, error))


def _is_answer(answer: object) -> bool:
    """Not True or 0.5: how those are spelled is for the author to say."""
    tokens: Any = answer if isinstance(answer, list | tuple) else [answer]
    return all(type(one) in (int, str) for one in tokens) and bool(answer_text(tokens))


def _fits(problem: Problem, case: object) -> bool:
    if not isinstance(case, Case):
        return False
    try:
        format = format_of(problem)
        format.freeze(values := format.values(case))
        format.out_of_range(values, refit=True)
    except (TypeError, ValueError, AttributeError):
        return False
    return True
