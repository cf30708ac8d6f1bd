"""Call the code of a user's problem file, and keep its faults from passing for anyone else's."""

import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from functools import wraps
from inspect import unwrap
from itertools import count, islice
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from types import FrameType
from typing import Any

from gridsiege.base.errors import ProblemError
from gridsiege.base.language import _
from gridsiege.base.text import shorten
from gridsiege.spec import Case, Frame, Mistake, Problem, Situation
from gridsiege.spec.derived import format_of, on_one_line

_LEAST_PATIENCE_SECONDS = 10.0
_MOST_FRAMES = 100_000
_POLL_SECONDS = 0.1
"""Waits are this short because Windows takes no Ctrl-C during one."""
_LEAST_CPU_SHARE = 0.01
"""A call that gets less of a core is waiting for something. A busy machine still gives more."""


class GuardedCalls:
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

            @wraps(method)
            def run(*arguments: Any) -> Any:
                result = method(*arguments)
                return list(islice(result or (), _MOST_FRAMES)) if name == "steps" else result

            if getattr(type(declared), name) is not getattr(Problem, name):
                setattr(problem, name, self._guarded(f"{name}()", run, problem, is_right, wanted))

        for name in "solve", "answer_quickly":
            replace(name, _is_answer, _("a whole number, a string or a list of those"))
        for name in "broken_promise", "ambiguity":
            replace(name, lambda one: not one or isinstance(one, str), _("a reason, or None"))
        for name in "shaped", "mended":
            replace(name, lambda one: _fits(problem, one), _("a case, made with case.replace()"))
        replace("steps", lambda all_: all(isinstance(one, Frame) for one in all_), "Frame")

    def guarded_situation(self, situation: Situation, problem: Problem) -> Situation:
        def is_settled(result: object) -> bool:
            """A generator or a function would count as true on every case."""
            return not (isinstance(result, Iterator) or callable(result))

        name = _("the situation “{id}”").format(id=situation.id)
        holds = self._guarded(name, situation.holds, problem, is_settled, _("True or False"))
        return situation._replace(holds=holds)

    def guarded_mistake(self, mistake: Mistake, problem: Problem) -> Mistake:
        def is_right(answer: object) -> bool:
            return answer is None or _is_answer(answer)

        name = _("the mistake “{id}”").format(id=mistake.id)
        wanted = _("a whole number, a string or a list of those")
        forms = [self._guarded(name, form, problem, is_right, wanted) for form in mistake.forms]
        return Mistake(mistake.id, mistake.title, mistake.advice, forms, mistake.examples)

    def _guarded(
        self,
        name: str,
        function: Callable[..., Any],
        problem: Problem,
        is_right: Callable[[Any], bool],
        wanted: str,
    ) -> Callable[..., Any]:
        """`function` takes a case, and `wanted` describes the results that are right."""

        def guarded(*arguments: Any) -> Any:
            def what() -> str:
                case = next(one for one in arguments if isinstance(one, Case))
                shown = shorten(on_one_line(format_of(problem).text(case)), 200)
                return _("{function} on “{input}”").format(function=name, input=shown)

            result = self.call(what, lambda: function(*arguments))
            if not is_right(result):
                cause = _("{what} gave {result}; expected {wanted}")
                cause = cause.format(what=what(), result=shorten(repr(result)), wanted=wanted)
                code = getattr(unwrap(function), "__code__", None)
                raise ProblemError(cause, code and code.co_firstlineno, self.file)
            return result

        return guarded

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
    return all(type(one) in (int, str) for one in tokens)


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
